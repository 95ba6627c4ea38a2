"""Prints docs/settings.md, from the settings class."""

import sys

from pydantic.fields import FieldInfo

from pressmark_server.settings import Settings
from pressmark_server.settings.group import Group

OPENING = """# Settings

<!-- Made by `make docs` from services/pressmark_server/settings. -->

Each is an environment variable, and an empty one counts as unset. The commands that call a server have
[a few of their own](command-line.md)."""


def row(name: str, field: FieldInfo) -> str:
    default = field.default
    shown = "" if default in (None, [], {}) else f"`{str(default).lower() if isinstance(default, bool) else default}`"
    return f"| `PRESSMARK_{name.upper()}` | {shown} | {' '.join(field.description.split())} |"


def section(group: type[Group]) -> str:
    title = sys.modules[group.__module__].__doc__.rstrip(".")
    rows = [row(name, field) for name, field in group.model_fields.items()]
    return "\n".join([f"## {title}", "", "| Variable | Default | Meaning |", "|---|---|---|", *rows])


if __name__ == "__main__":
    print(OPENING, *(section(group) for group in Settings.__bases__ if issubclass(group, Group)), sep="\n\n")
