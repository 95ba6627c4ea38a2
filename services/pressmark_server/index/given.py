"""Checking the labels that a caller or a reviewer gives, and putting them in the form that is stored."""

from collections.abc import Iterable

from google.protobuf.struct_pb2 import Value
from google.protobuf.timestamp_pb2 import Timestamp

from pressmark.v1.document_pb2 import Labels
from pressmark.v1.source_pb2 import Source
from pressmark_server.access.identity import normalize
from pressmark_server.errors import invalid
from pressmark_server.sources.dates import resolve_dates

_MAX_METADATA_BYTES = 64 * 1024
# Protobuf refuses to read back a record whose metadata is about twice as deep.
_MAX_METADATA_DEPTH = 16


def check_mask(paths: list[str], labels: Labels) -> None:
    known = list(Labels.DESCRIPTOR.fields_by_name)
    if not paths or not set(paths).issubset(known):
        raise invalid(f"update_mask must name one or more of: {', '.join(known)}")
    if "access" in paths and not labels.HasField("access"):
        raise invalid("labels.access is required: say who may read the document")


def tidy_labels(labels: Labels) -> None:
    if labels.metadata.ByteSize() > _MAX_METADATA_BYTES:
        raise invalid(f"labels.metadata is larger than {_MAX_METADATA_BYTES // 1024} KB")
    if _depth(labels.metadata.fields.values()) > _MAX_METADATA_DEPTH:
        raise invalid(f"labels.metadata is nested more than {_MAX_METADATA_DEPTH} deep")
    if labels.HasField("access"):
        normalize(labels.access)
    for stamp in (labels.validity.effective_time, labels.validity.expire_time):
        check_time(stamp, "labels.validity")


def check_time(stamp: Timestamp, field: str) -> None:
    try:
        stamp.ToDatetime()
    except (ValueError, OverflowError):
        raise invalid(f"{field} has a time outside the years 1 to 9999") from None


def with_dates(given: Labels, source: Source | None) -> Labels:
    """A copy whose bare dates have been read in the source's time zone."""
    labels = Labels()
    labels.CopyFrom(given)
    resolve_dates(labels.validity, source.time_zone if source else "UTC")
    return labels


def _depth(values: Iterable[Value]) -> int:
    inner = (_depth([*value.struct_value.fields.values(), *value.list_value.values]) + 1 for value in values)
    return max(inner, default=0)
