"""From the clients' arguments to request messages."""

import uuid
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeAlias, TypedDict

from google.protobuf.field_mask_pb2 import FieldMask
from google.protobuf.json_format import ParseDict, ParseError
from google.protobuf.struct_pb2 import Struct

from pressmark.errors import InvalidRequestError
from pressmark.v1.document_pb2 import Access, Authority, Labels
from pressmark.v1.document_service_pb2 import DeleteRequest, IngestRequest, UpdateDocumentRequest
from pressmark.v1.errors_pb2 import ErrorReason
from pressmark.v1.parse_service_pb2 import ParseRequest

Names: TypeAlias = str | Iterable[str]
"""One group or user, or several."""

# The most that the server returns at once.
PAGE_SIZE = 1000


class UpdateOptions(TypedDict, total=False):
    """The keyword arguments of `update`."""

    allow: Names
    deny: Names
    allow_users: Names
    deny_users: Names
    metadata: Mapping[str, Any] | None
    authority: Authority.ValueType | None
    request_id: str | None


class IngestOptions(UpdateOptions, total=False):
    """The keyword arguments of `ingest` and `ingest_request`."""

    filename: str | None
    version_label: str


def ingest_request(
    document_id: str,
    content: bytes | Path,
    *,
    filename: str | None = None,
    allow: Names = (),
    deny: Names = (),
    allow_users: Names = (),
    deny_users: Names = (),
    metadata: Mapping[str, Any] | None = None,
    authority: Authority.ValueType | None = None,
    version_label: str = "",
    request_id: str | None = None,
) -> IngestRequest:
    """One item for `ingest_many`. A Path is read now. `filename` defaults to the Path's name, else to the id."""
    return IngestRequest(
        document_id=document_id,
        filename=filename or (content.name if isinstance(content, Path) else document_id),
        content=_read(content),
        labels=_labels(_access(allow, deny, allow_users, deny_users), metadata, authority),
        version_label=version_label,
        request_id=request_id or "",
    )


def update_request(
    document_id: str,
    *,
    allow: Names | None = None,
    deny: Names | None = None,
    allow_users: Names | None = None,
    deny_users: Names | None = None,
    metadata: Mapping[str, Any] | None = None,
    authority: Authority.ValueType | None = None,
    request_id: str | None = None,
) -> UpdateDocumentRequest:
    lists = (allow, deny, allow_users, deny_users)
    access = _access(*lists) if any(names is not None for names in lists) else None
    given = {"access": access, "metadata": metadata, "authority": authority}
    paths = [field for field, value in given.items() if value is not None]
    if not paths:
        raise _invalid("nothing to update: give access lists, metadata or an authority")
    return UpdateDocumentRequest(
        document_id=document_id,
        labels=_labels(access, metadata, authority),
        update_mask=FieldMask(paths=paths),
        request_id=request_id or new_request_id(),
    )


def delete_request(document_id: str, request_id: str | None) -> DeleteRequest:
    return DeleteRequest(document_id=document_id, request_id=request_id or new_request_id())


def parse_request(content: bytes | Path, filename: str | None) -> ParseRequest:
    return ParseRequest(
        filename=filename or (content.name if isinstance(content, Path) else ""), content=_read(content)
    )


def new_request_id() -> str:
    return uuid.uuid4().hex


def _read(content: bytes | Path) -> bytes:
    if isinstance(content, Path):
        return content.read_bytes()
    if isinstance(content, bytes | bytearray | memoryview):
        return bytes(content)
    raise TypeError(f"content must be bytes or a Path, not {type(content).__name__}: use text.encode() or Path(name)")


def _labels(access: Access | None, metadata: Mapping[str, Any] | None, authority: Authority.ValueType | None) -> Labels:
    return Labels(access=access, metadata=_struct(metadata), authority=authority or Authority.AUTHORITY_UNSPECIFIED)


def _access(*lists: Names | None) -> Access:
    allow, deny, allow_users, deny_users = ([names] if isinstance(names, str) else names for names in lists)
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
