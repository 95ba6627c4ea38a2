"""What a filter can ask about a document, as terms of one keyword field, so that no metadata key adds to the mapping.

A term is a hash of the field's name, a letter for the type, and the value. Numbers and times are spelled so that
their terms sort as they do, which makes a range of values a range of terms.
"""

import hashlib
import re
import struct
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from google.protobuf.struct_pb2 import Value

from pressmark.v1.content_pb2 import SourceType
from pressmark_server.catalog.record import version_label
from pressmark_server.catalog.v1.record_pb2 import Version
from pressmark_server.enums import by_word

METADATA = "metadata."
UNLISTED = "unlisted"
"""Stands on the chunks of a document in place of more metadata than they can carry."""
FORMATS = {number: name for name, number in by_word(SourceType).items()}
# Of 33 bytes each, so at most 18 KB of JSON on a chunk: about five times its vector.
_MAX_METADATA_TERMS = 500
_DATE = re.compile(r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?(?:[T ](\d\d:\d\d.{0,20}))?", re.ASCII)
_NUMBER = re.compile(r"-?\d{1,15}(\.\d{1,15})?", re.ASCII)
_BOOLEANS = {"true": True, "false": False}
_EPOCH, _MICROSECOND, _DAY = datetime.fromtimestamp(0, UTC), timedelta(microseconds=1), 86_400_000_000
_SIGN = 1 << 63


class Kind(StrEnum):
    TEXT = "s"
    NUMBER = "n"
    TIME = "t"
    BOOLEAN = "b"
    OBJECT = "o"


class Facet(NamedTuple):
    kind: Kind
    code: int
    """Of 64 bits."""


FIELDS = {
    **dict.fromkeys(["document_id", "source_id", "filename", "version_label", "language", "format"], Kind.TEXT),
    "quality_score": Kind.NUMBER,
    **dict.fromkeys(["effective_time", "expire_time", "create_time"], Kind.TIME),
}


def chunk_terms(document_id: str, version: Version) -> list[str]:
    """What each of a version's chunks carries."""
    metadata = {term(*each) for each in _metadata(version, lambda _: True)}
    own = [term(*each) for each in _own(document_id, version)]
    return [*own, *(metadata if len(metadata) <= _MAX_METADATA_TERMS else [UNLISTED])]


def record_terms(document_id: str, version: Version, fields: Iterable[str]) -> set[str]:
    """At least all that a version has in these fields."""
    paths = [field.removeprefix(METADATA) for field in fields if field.startswith(METADATA)]
    metadata = _metadata(version, lambda key: any(path.startswith(key) for path in paths))
    return {term(*each) for each in (*_own(document_id, version), *metadata)}


def term(field: str, facet: Facet) -> str:
    return f"{prefix(field)}{facet.kind}{facet.code:016x}"


def prefix(field: str) -> str:
    return f"{_hash(field):016x}"


def scalar(value: str | float | bool) -> Facet:
    if isinstance(value, str):
        return Facet(Kind.TEXT, _hash(value))
    if isinstance(value, bool):
        return Facet(Kind.BOOLEAN, int(value))
    # Adding zero turns -0 into 0. The bits of a negative double sort backwards.
    bits = int.from_bytes(struct.pack(">d", value + 0.0))
    return Facet(Kind.NUMBER, bits ^ (2 * _SIGN - 1 if bits & _SIGN else _SIGN))


def period(text: str) -> range | None:
    """The codes of a whole day, or of one instant, if the text is a date or a time that begins with its year."""
    if parts := _DATE.fullmatch(text.strip()):
        year, month, day, clock = parts.groups()
        with suppress(ValueError):
            time = datetime.fromisoformat(f"{year}-{month:0>2}-{day:0>2}T{clock or '00:00'}")
            start = _SIGN + (time.replace(tzinfo=time.tzinfo or UTC) - _EPOCH) // _MICROSECOND
            return range(start, start + (1 if clock else _DAY))
    return None


def _own(document_id: str, version: Version) -> Iterator[tuple[str, Facet]]:
    revision, summary = version.revision, version.parsed.summary
    texts = {
        "document_id": document_id,
        "source_id": revision.source_id,
        "filename": revision.filename,
        "version_label": version_label(version),
        "language": summary.language,
        "format": FORMATS.get(summary.source_type, ""),
    }
    yield from ((field, scalar(text)) for field, text in texts.items() if text)
    # It is stored in 32 bits, where 0.9 is less than 0.9.
    yield "quality_score", scalar(round(summary.quality_score, 6))
    for field in ("effective_time", "expire_time", "create_time"):
        if revision.HasField(field):
            yield field, Facet(Kind.TIME, _SIGN + getattr(revision, field).ToMicroseconds())


def _metadata(version: Version, is_wanted: Callable[[str], bool]) -> Iterator[tuple[str, Facet]]:
    """What a hit shows: the file's own, overlaid with the caller's."""
    given = version.revision.labels.metadata.fields
    for key in filter(is_wanted, given):
        yield from _typed(METADATA + key, given[key])
    for key, text in version.parsed.summary.metadata.items():
        if key not in given and is_wanted(key):
            yield from ((METADATA + key, facet) for facet in _untyped(text))


def _typed(field: str, value: Value) -> Iterator[tuple[str, Facet]]:
    match value.WhichOneof("kind"):
        case "string_value":
            yield from ((field, facet) for facet in _text(value.string_value))
        case "number_value":
            yield field, scalar(value.number_value)
        case "bool_value":
            yield field, scalar(value.bool_value)
        case "list_value":
            for item in value.list_value.values:
                yield from _typed(field, item)
        case "struct_value":
            yield field, Facet(Kind.OBJECT, 0)
            for key, inner in value.struct_value.fields.items():
                yield from _typed(f"{field}.{key}", inner)


def _text(text: str) -> Iterator[Facet]:
    yield scalar(text)
    if time := period(text):
        yield Facet(Kind.TIME, time.start)


def _untyped(text: str) -> Iterator[Facet]:
    """A file's own metadata is all text, so what reads as a number or a boolean counts as that too."""
    yield from _text(text)
    if _NUMBER.fullmatch(text):
        yield scalar(float(text))
    elif text.lower() in _BOOLEANS:
        yield scalar(_BOOLEANS[text.lower()])


def _hash(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest())
