"""JSON and JSON Lines as values, with numbers as they were typed."""

import json
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from pressmark_server.parse import rejection
from pressmark_server.parse.limits import check_nesting
from pressmark_server.parse.slices import LINE_END

Value: TypeAlias = "dict[str, Value] | list[Value] | str | bool | None"
# The padding of fixed-width fields, and a terminal's colour codes in a pasted log.
_NOT_TEXT = re.compile(r"\x00|\x1b\[[\d;]*m")
_SPACE = re.compile(r"\s*")


class Entry(NamedTuple):
    value: Value
    line: int


def _fields(pairs: list[tuple[str, Value]]) -> dict[str, Value]:
    """A name that is given twice keeps both of its values."""
    fields = dict(pairs)
    if len(fields) == len(pairs):
        return fields
    grouped: dict[str, list[Value]] = {name: [] for name in fields}
    for name, value in pairs:
        grouped[name].append(value)
    return {name: values if len(values) > 1 else values[0] for name, values in grouped.items()}


_DECODER = json.JSONDecoder(object_pairs_hook=_fields, parse_float=str, parse_int=str, parse_constant=str, strict=False)


def entries(text: str) -> Iterator[Entry]:
    """The one value of a JSON file, or each value of a JSON Lines file."""
    line, counted, end = 1, 0, 0
    while (space := _SPACE.match(text, end)) and (start := space.end()) < len(text):
        line, counted = line + len(LINE_END.findall(text, counted, start)), start
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            line += len(LINE_END.findall(text, start, error.pos))
            raise rejection.unreadable(
                f"Line {line} is not valid JSON.", "Correct it. JSON has no comments and no comma after the last item."
            ) from error
        except RecursionError:
            check_nesting(sys.getrecursionlimit())
            raise
        _check_depth(value)
        yield Entry(value, line)


def _check_depth(value: Value) -> None:
    level, depth = [value], 0
    while level := [item for item in level if isinstance(item, dict | list)]:
        check_nesting(depth := depth + 1)
        level = [inner for item in level for inner in _items(item)]


def _items(value: Value) -> Iterable[Value]:
    return value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()


def leaves(value: Value, name: str = "") -> Iterator[tuple[str, str]]:
    """Each value that is not empty, under its dotted name. A list of plain values is one value."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from leaves(item, f"{name}.{as_text(key)}" if name else as_text(key))
    elif isinstance(value, list) and any(isinstance(item, dict | list) for item in value):
        for number, item in enumerate(value, 1):
            yield from leaves(item, f"{name}[{number}]")
    elif text := as_text(value):
        yield name, text


def as_text(value: Value) -> str:
    if isinstance(value, str):
        # An escape can name half of a surrogate pair, which no record can hold.
        whole = value.encode(errors="replace").decode()
        return unicodedata.normalize("NFC", _NOT_TEXT.sub("", whole)).strip()
    if isinstance(value, bool):
        return str(value).lower()
    return ", ".join(filter(None, map(as_text, _items(value))))


@lru_cache(maxsize=4096)
def words_of(name: str) -> str:
    """A field's name however it is spelled: "Ticket ID", "ticket_id" and "ticketId" all give "ticket id"."""
    return " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|[_.-]|\[\d+\]", " ", name).lower().split())
