"""The options that several commands share."""

from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import click

from pressmark import Authority
from pressmark_server.enums import by_word

if TYPE_CHECKING:
    from pressmark_server.settings import Settings

Decorator: TypeAlias = Callable[[Any], Any]


class _Text(click.ParamType[str]):
    """An argument that is sent to the server, and so must be Unicode."""

    name = "text"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        try:
            value.encode()
        except UnicodeEncodeError:
            self.fail("it is not in the encoding of this terminal's locale", param, ctx)
        return value


TEXT = _Text()
AUTHORITIES = by_word(Authority)
AUTHORITY = click.Choice(list(AUTHORITIES), case_sensitive=False)

data = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="PRESSMARK_DATA",
    show_envvar=True,
    help="The local server's data folder, as given to `pressmark up`.",
)
tenant = click.option("--tenant", type=TEXT, help="The tenant on the local server.  [default: default]")
json_output = click.option("--json", "json_output", is_flag=True, help="Print JSON.")


def together(*decorators: Decorator) -> Decorator:
    """As if they were written one above another."""
    return lambda command: reduce(lambda decorated, decorator: decorator(decorated), reversed(decorators), command)


def metadata_pairs(_context: click.Context, _option: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    pairs = [value.partition("=") for value in values]
    if not all(key and equals for key, equals, _ in pairs):
        raise click.BadParameter("write it as KEY=VALUE")
    metadata = {key: value for key, _, value in pairs}
    if len(metadata) < len(pairs):
        raise click.BadParameter("a key is given twice")
    return metadata


def load_settings(listen: str | None) -> "Settings":
    from pydantic import ValidationError
    from pydantic_settings import SettingsError

    from pressmark_server.settings import Settings

    try:
        return Settings(listen=listen) if listen else Settings()
    except ValidationError as error:
        faults = [f"PRESSMARK_{str(fault['loc'][0]).upper()}: {fault['msg']}" for fault in error.errors()]
        raise click.ClickException("\n".join(faults)) from error
    except SettingsError as error:
        name = str(error).split('"')[1]
        raise click.ClickException(f"PRESSMARK_{name.upper()} is not valid JSON") from error
