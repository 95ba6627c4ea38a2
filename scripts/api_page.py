"""Prints docs/api.md, from the protos' comments and the server's table of roles."""

import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from google.protobuf import descriptor_pb2 as pb
from service_config import is_safe_to_repeat, methods

from pressmark_server.api.permissions import ROLES

OPENING = """# API

<!-- Made by `make docs` from protos/pressmark/v1. -->

The package is `pressmark.v1`. Every call needs the header `authorization: Bearer TOKEN`, and a token with any one of
the call's [roles](identity.md). "Retried" marks the calls that the [service config](clients.md#retries) repeats.
The [protos](../protos/pressmark/v1) also give each field's limits. [Clients](clients.md) shows a first call."""

PACKAGE = ".pressmark.v1."
RETRIED = {f"{method.containing_service.name}.{method.name}" for method in methods() if is_safe_to_repeat(method)}
# The table has a column for the roles. A sentence that says more than that stays.
ONLY_ROLES = re.compile(r" ?Needs the role `\w+`(?: or `\w+`)*\.")

Place = tuple[int, ...]


def link(type_name: str) -> str:
    name = type_name.removeprefix(PACKAGE)
    return f"[{name}](#{name.lower().replace('.', '')})" if name != type_name else name.rpartition(".")[2]


def type_of(field: pb.FieldDescriptorProto, message: pb.DescriptorProto) -> str:
    for entry in message.nested_type:
        if entry.options.map_entry and field.type_name.endswith(f".{entry.name}"):
            return "map of " + " to ".join(type_of(part, entry) for part in entry.field)
    name = link(field.type_name) or field.Type.Name(field.type).removeprefix("TYPE_").lower()
    if field.proto3_optional:
        return f"optional {name}"
    if field.HasField("oneof_index"):
        return f"{name}, one of `{message.oneof_decl[field.oneof_index].name}`"
    return f"repeated {name}" if field.label == field.LABEL_REPEATED else name


def section(title: str, comment: str, columns: list[str], rows: Iterable[list[str]]) -> str:
    lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in (columns, *rows)]
    table = "\n".join([lines[0], "|---" * len(columns) + "|", *lines[1:]]) if lines[1:] else ""
    return "\n\n".join(filter(None, [f"### {title}", comment, table]))


class Proto:
    """One file. A place in it is a path of field numbers and indices, as in SourceCodeInfo."""

    def __init__(self, file: pb.FileDescriptorProto) -> None:
        self._file = file
        self._comments = {
            tuple(spot.path): " ".join(f"{spot.leading_comments} {spot.trailing_comments}".split())
            for spot in file.source_code_info.location
        }

    def _each(self, parent, field: str, place: Place = ()) -> Iterator[tuple]:
        """The items of a repeated field, each with its comment and its place."""
        number = parent.DESCRIPTOR.fields_by_name[field].number
        for index, item in enumerate(getattr(parent, field)):
            yield item, self._comments.get((*place, number, index), ""), (*place, number, index)

    def services(self) -> Iterator[str]:
        for service, about, place in self._each(self._file, "service"):
            rows = [
                [
                    f"`{rpc.name}`",
                    f"{'stream of ' * rpc.client_streaming}{link(rpc.input_type)}"
                    f" → {'stream of ' * rpc.server_streaming}{link(rpc.output_type)}",
                    ", ".join(sorted(ROLES[f"{service.name}.{rpc.name}"])),
                    "yes" if f"{service.name}.{rpc.name}" in RETRIED else "",
                    ONLY_ROLES.sub("", comment),
                ]
                for rpc, comment, _ in self._each(service, "method", place)
            ]
            yield section(service.name, about, ["RPC", "Messages", "Roles", "Retried", "Meaning"], rows)

    def types(self) -> Iterator[str]:
        return self._types(self._file, "message_type", (), "")

    def _types(self, parent, field: str, within: Place, prefix: str) -> Iterator[str]:
        for message, about, place in self._each(parent, field, within):
            if not message.options.map_entry:
                fields = self._each(message, "field", place)
                rows = [[f"`{one.name}`", type_of(one, message), comment] for one, comment, _ in fields]
                yield section(prefix + message.name, about, ["Field", "Type", "Meaning"], rows)
                yield from self._types(message, "nested_type", place, f"{prefix}{message.name}.")
        for enum, about, place in self._each(parent, "enum_type", within):
            rows = [[f"`{value.name}`", comment] for value, comment, _ in self._each(enum, "value", place)]
            yield section(prefix + enum.name, about, ["Value", "Meaning"], rows)


if __name__ == "__main__":
    command = [Path(sys.executable).with_name("buf"), "build", "protos", "--as-file-descriptor-set", "-o", "-"]
    files = pb.FileDescriptorSet.FromString(subprocess.check_output(command, cwd=Path(__file__).parents[1])).file
    protos = [Proto(file) for file in sorted(files, key=lambda file: file.name) if file.package == "pressmark.v1"]
    services = [part for proto in protos for part in proto.services()]
    types = sorted(part for proto in protos for part in proto.types())
    print(OPENING, "## Services", *services, "## Messages and enums", *types, sep="\n\n")
