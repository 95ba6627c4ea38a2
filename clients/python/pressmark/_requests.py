"""From the clients' arguments to request messages."""

import uuid
from collections.abc import Iterable, Mapping
from datetime import date, datetime
from pathlib import Path
from typing import Any, TypeAlias, TypedDict, Unpack

from google.protobuf.field_mask_pb2 import FieldMask
from google.protobuf.json_format import ParseDict, ParseError
from google.protobuf.struct_pb2 import Struct
from google.protobuf.timestamp_pb2 import Timestamp

from pressmark.errors import InvalidRequestError
from pressmark.v1.document_pb2 import Access, Authority, Guards, Labels, Validity
from pressmark.v1.document_service_pb2 import IngestRequest, UpdateDocumentRequest
from pressmark.v1.errors_pb2 import ErrorReason
from pressmark.v1.parse_service_pb2 import ParseOptions, ParseRequest

Names: TypeAlias = str | Iterable[str]
"""One group or user, or several."""
When: TypeAlias = datetime | date | str
"""A datetime with a time zone; or a date, or one as people write it, which is read in the source's time zone."""

# The most that the server returns at once.
PAGE_SIZE = 1000


class GuardOptions(TypedDict, total=False):
    """The keyword arguments that every change to a document takes."""

    request_id: str | None
    sequence: int
    if_revision: int | None
    replace_scheduled: bool


class LabelOptions(TypedDict, total=False):
    """The keyword arguments that set labels."""

    allow: Names | None
    deny: Names | None
    allow_users: Names | None
    deny_users: Names | None
    metadata: Mapping[str, Any] | None
    authority: Authority.ValueType | None
    effective_time: When | None
    expire_time: When | None


class UpdateOptions(LabelOptions, GuardOptions, total=False):
    """The keyword arguments of `update`."""

    revision: int


class IngestOptions(LabelOptions, GuardOptions, total=False):
    """The keyword arguments of `ingest` and `ingest_request`."""

    filename: str | None
    version_label: str
    replaces: Names
    options: ParseOptions | None
    source_id: str
    batch_id: str
    url: str
    fetch_time: datetime | None


def ingest_request(
    document_id: str,
    content: bytes | Path,
    *,
    filename: str | None = None,
    allow: Names | None = None,
    deny: Names | None = None,
    allow_users: Names | None = None,
    deny_users: Names | None = None,
    metadata: Mapping[str, Any] | None = None,
    authority: Authority.ValueType | None = None,
    effective_time: When | None = None,
    expire_time: When | None = None,
    version_label: str = "",
    replaces: Names = (),
    options: ParseOptions | None = None,
    source_id: str = "",
    batch_id: str = "",
    url: str = "",
    fetch_time: datetime | None = None,
    **guards: Unpack[GuardOptions],
) -> IngestRequest:
    """One item for `ingest_many`. A Path is read now. `filename` defaults to the Path's name, else to the id."""
    validity = _validity(effective_time, expire_time) if effective_time or expire_time else None
    return IngestRequest(
        document_id=document_id,
        filename=filename or (content.name if isinstance(content, Path) else document_id),
        content=_read(content),
        labels=_labels(_access(allow, deny, allow_users, deny_users), metadata, authority, validity),
        version_label=version_label,
        replaces=_names(replaces),
        options=options,
        source_id=source_id,
        batch_id=batch_id,
        url=url,
        fetch_time=_timestamp(fetch_time, "fetch_time"),
        request_id=guards.get("request_id") or "",
        guards=_guards(**guards),
    )


def update_request(document_id: str, **options: Unpack[UpdateOptions]) -> UpdateDocumentRequest:
    _refuse_unknown(options, UpdateOptions)
    revision = options.get("revision", 0)
    labels, mask = _given_labels(options, with_validity=bool(revision))
    if not mask.paths:
        raise _invalid("nothing to update: give access lists, metadata, an authority, or a revision and its times")
    guards: Any = {name: value for name, value in options.items() if name in GuardOptions.__annotations__}
    return UpdateDocumentRequest(
        document_id=document_id, labels=labels, update_mask=mask, revision=revision, **guarded(guards)
    )


def corrected_labels(options: LabelOptions) -> tuple[Labels, FieldMask]:
    _refuse_unknown(options, LabelOptions)
    return _given_labels(options, with_validity=False)


def _given_labels(options: LabelOptions, with_validity: bool) -> tuple[Labels, FieldMask]:
    """The labels that are not None. Any of the four access lists stands for all four, and either time for both."""
    lists = options.get("allow"), options.get("deny"), options.get("allow_users"), options.get("deny_users")
    times = options.get("effective_time"), options.get("expire_time")
    access = _access(*lists)
    validity = _validity(*times) if with_validity or any(times) else None
    metadata, authority = options.get("metadata"), options.get("authority")
    given = {"access": access, "metadata": metadata, "authority": authority, "validity": validity}
    paths = [field for field, value in given.items() if value is not None]
    return _labels(access, metadata, authority, validity), FieldMask(paths=paths)


def _refuse_unknown(options: Mapping[str, object], known: type) -> None:
    if unknown := options.keys() - known.__annotations__.keys():
        raise TypeError(f"got an unexpected keyword argument {min(unknown)!r}")


def guarded(guards: GuardOptions) -> dict[str, Any]:
    """The fields that every request for a change has."""
    return {"request_id": guards.get("request_id") or new_request_id(), "guards": _guards(**guards)}


def _guards(
    *, request_id: str | None = None, sequence: int = 0, if_revision: int | None = None, replace_scheduled: bool = False
) -> Guards:
    return Guards(sequence=sequence, if_revision=if_revision, replace_scheduled=replace_scheduled)


def parse_request(content: bytes | Path, filename: str | None, options: ParseOptions | None) -> ParseRequest:
    return ParseRequest(
        filename=filename or (content.name if isinstance(content, Path) else ""),
        content=_read(content),
        options=options,
    )


def new_request_id() -> str:
    return uuid.uuid4().hex


def _read(content: bytes | Path) -> bytes:
    if isinstance(content, Path):
        return content.read_bytes()
    if isinstance(content, bytes | bytearray | memoryview):
        return bytes(content)
    raise TypeError(f"content must be bytes or a Path, not {type(content).__name__}: use text.encode() or Path(name)")


def _labels(
    access: Access | None,
    metadata: Mapping[str, Any] | None,
    authority: Authority.ValueType | None,
    validity: Validity | None,
) -> Labels:
    authority = authority or Authority.AUTHORITY_UNSPECIFIED
    return Labels(access=access, metadata=_struct(metadata), authority=authority, validity=validity)


def _validity(effective: When | None, expire: When | None) -> Validity:
    fields: dict[str, Any] = {}
    for end, when in (("effective", effective), ("expire", expire)):
        if isinstance(when, str | date) and not isinstance(when, datetime):
            fields[f"{end}_date"] = str(when)
        elif when:
            fields[f"{end}_time"] = _timestamp(when, f"{end}_time")
    return Validity(**fields)


def _timestamp(time: datetime | None, name: str) -> Timestamp | None:
    if time is None:
        return None
    if not (isinstance(time, datetime) and time.tzinfo):
        raise _invalid(f"{name} must be a datetime with a time zone")
    stamp = Timestamp()
    stamp.FromDatetime(time)
    return stamp


def _names(names: Names | None) -> Iterable[str] | None:
    return [names] if isinstance(names, str) else names


def _access(*lists: Names | None) -> Access | None:
    """An empty list is not a missing one, which a source would fill with its default."""
    if all(names is None for names in lists):
        return None
    allow, deny, allow_users, deny_users = map(_names, lists)
    return Access(allow=allow, deny=deny, allow_users=allow_users, deny_users=deny_users)


def _struct(metadata: Mapping[str, Any] | None) -> Struct | None:
    if metadata is None or isinstance(metadata, Struct):
        return metadata
    try:
        return ParseDict(dict(metadata), Struct())
    except (ParseError, TypeError) as error:
        raise _invalid(f"metadata must hold only JSON values: {error}") from None


def _invalid(message: str) -> InvalidRequestError:
    return InvalidRequestError(message, ErrorReason.ERROR_REASON_INVALID_REQUEST)
