"""JSON and JSON Lines: each record is a block of `name: value` lines."""

import re
from collections.abc import Iterator
from functools import lru_cache

from pressmark.v1.content_pb2 import BlockType, Location, ParsedDocument, QualityFlag, SourceType
from pressmark_server.parse import rejection, tickets
from pressmark_server.parse.json_values import Value, as_text, entries, leaves, words_of
from pressmark_server.parse.outline import heading
from pressmark_server.parse.removals import withhold
from pressmark_server.parse.ticket_fields import hold_if_tickets

# What stands beside a list, such as a currency and a region, heads its records if it fits what is embedded of headings.
_LONGEST_SHARED_TERMS = 200
_SECRET_NAME = re.compile(
    r"(?:\b(?:password|passwd|pwd|passphrase|secret|(?:api|access|secret|private) ?key|(?:api|access|auth|refresh"
    r"|bearer|bot) token)|密码|口令|[密私]钥)(?: hash)?$"
)
_PASSWORD_IN_URL = re.compile(r"(://[^\s:/@]*+:)[^\s/@]++(?=@)")


def json_type(text: str) -> SourceType.ValueType:
    """By the first value alone, so that the reader can say where a later one is broken."""
    try:
        first = next(entries(text), None)
    except rejection.Rejection:
        first = None
    if first is None or not (_holds_fields(first.value) or _is_json(text)):
        return SourceType.SOURCE_TYPE_UNSPECIFIED
    return SourceType.SOURCE_TYPE_TICKET if tickets.are_tickets(first.value) else SourceType.SOURCE_TYPE_RECORDS


def _holds_fields(value: Value) -> bool:
    return bool(value) and (isinstance(value, dict) or _is_record_list(value))


def _is_json(text: str) -> bool:
    """Prose can open with "[1]"."""
    try:
        return bool(list(entries(text)))
    except rejection.Rejection:
        return False


def read(text: str) -> ParsedDocument:
    document = ParsedDocument()
    values = [entry._replace(value=_with_named_rows(entry.value)) for entry in entries(text)]
    if len(values) == 1:
        found = [(terms, fields, 0) for terms, fields in _records(values[0].value)]
    else:
        found = [("", list(leaves(value)), line) for value, line in values]
    above = ""
    for number, (terms, fields, line) in enumerate(found, 1):
        location = Location(record=number, line=line)
        if fields and terms != above:
            document.blocks.append(heading(above := terms, 1))
            document.blocks[-1].location.CopyFrom(location)
        if fields:
            block = document.blocks.add(type=BlockType.BLOCK_TYPE_RECORD, location=location, text=_lines(fields))
            if any(_is_secret(*field) for field in fields):
                block.quality_flags.append(QualityFlag.QUALITY_FLAG_REDACTED)
    everything = [field for value, _ in values for field in leaves(value)]
    withhold(document, "secret", sum(_is_secret(*field) for field in everything))
    hold_if_tickets(document, {words_of(name) for name, _ in everything})
    return document


def _records(value: Value, name: str = "", terms: str = "") -> Iterator[tuple[str, list[tuple[str, str]]]]:
    """Each record's fields, with the terms that it stands under. An object is one record unless it wraps some."""
    if isinstance(value, list) and (not name or _is_record_list(value)):
        yield from ((terms, list(leaves(item, name))) for item in value)
    elif isinstance(value, dict) and (groups := _groups(value)):
        own = list(leaves({key: item for key, item in value.items() if key not in groups}, name))
        shared = "; ".join(filter(None, [terms, *_lines(own).splitlines()]))
        if len(shared) <= _LONGEST_SHARED_TERMS and any(map(_wraps_records, groups.values())):
            terms = shared
        elif own:
            yield terms, own
        for key, item in groups.items():
            yield from _records(item, f"{name}.{as_text(key)}" if name else as_text(key), terms)
    else:
        yield terms, list(leaves(value, name))


def _groups(fields: dict[str, Value]) -> dict[str, Value]:
    """The fields that are records, as the sections of settings are. A row's one object, such as its size, is not."""
    groups = {key: item for key, item in fields.items() if _holds_fields(item)}
    return groups if 2 * len(groups) > len(fields) or any(map(_wraps_records, groups.values())) else {}


def _wraps_records(value: Value) -> bool:
    """As an API's answer does, in {"data": {"list": [...]}}."""
    return _is_record_list(value) or (isinstance(value, dict) and any(map(_wraps_records, value.values())))


def _with_named_rows(value: Value) -> Value:
    """Database tools give the names once, as in {"columns": ["sku", "price"], "rows": [["A", 1]]}."""
    if not isinstance(value, dict) or not isinstance(names := value.get("columns"), list):
        return value
    for key, rows in value.items():
        lists = [row for row in rows if isinstance(row, list)] if isinstance(rows, list) else []
        if lists and lists == rows and all(len(row) == len(names) for row in lists):
            named: Value = [dict(zip(_unique(names), row, strict=True)) for row in lists]
            return {name: item for name, item in value.items() if name not in ("columns", "index")} | {key: named}
    return value


def _unique(names: list[Value]) -> list[str]:
    texts = list(map(as_text, names))
    return texts if len(set(texts)) == len(texts) else [f"{text}[{number}]" for number, text in enumerate(texts, 1)]


def _is_record_list(value: Value) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict) for item in value)


def _lines(fields: list[tuple[str, str]]) -> str:
    shown = ((name, _shown(name, value)) for name, value in fields)
    return "\n".join(f"{name}: {value}" if name else value for name, value in shown)


def _is_secret(name: str, value: str) -> bool:
    return _shown(name, value) != value


def _shown(name: str, value: str) -> str:
    if _names_a_secret(name) and value not in ("true", "false"):
        return "[SECRET]"
    return _PASSWORD_IN_URL.sub(r"\1[SECRET]", value) if "@" in value else value


@lru_cache(maxsize=4096)
def _names_a_secret(name: str) -> bool:
    return _SECRET_NAME.search(words_of(name)) is not None
