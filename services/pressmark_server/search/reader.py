"""Every read of content other than a search. Each passes the same check as a hit does."""

import re
import time
from collections.abc import Awaitable
from typing import NamedTuple, TypeVar

import structlog

from pressmark.v1.content_pb2 import Chunk, Image, ImageContent, ParsedDocument
from pressmark.v1.errors_pb2 import ErrorReason
from pressmark.v1.parse_service_pb2 import ParseRequest
from pressmark.v1.search_service_pb2 import ChunkStatus, GetChunkResponse
from pressmark_server.access.identity import Identity
from pressmark_server.catalog.record import active, document_key, readable, version_numbered
from pressmark_server.catalog.review import is_held
from pressmark_server.catalog.v1.record_pb2 import Record, Version
from pressmark_server.errors import ServiceError, invalid, not_found, unavailable
from pressmark_server.index.chunks import BuildId
from pressmark_server.index.generations import Generation
from pressmark_server.index.stores import Stores
from pressmark_server.parse.previews import LIKENESS_ID
from pressmark_server.parse.service import Parser
from pressmark_server.search.hits import make_hit

_Content = TypeVar("_Content")

_CHUNK_ID = re.compile(r"(.+):(\d{1,18}):(\d{1,9}):([0-9a-f]{16})", re.DOTALL)
_log = structlog.get_logger()


class ChunkPage(NamedTuple):
    chunks: list[Chunk]
    total: int
    revision: int
    edition: str
    """Pages of the same edition fit together."""


class _Opened(NamedTuple):
    record: Record
    version: Version
    privileged: bool
    """The caller is an admin, or a reviewer of this held revision."""


class Reviewed(NamedTuple):
    record: Record
    version: Version
    parsed: ParsedDocument
    published: ParsedDocument | None


class Reader:
    def __init__(self, stores: Stores, parser: Parser) -> None:
        self._stores, self._parser = stores, parser

    async def parsed(self, caller: Identity, document_id: str, number: int) -> ParsedDocument:
        record, version, _ = await self._open(caller, document_id, number)
        return await self._parsed(record, version)

    async def for_review(self, caller: Identity, document_id: str, number: int) -> Reviewed:
        """A revision, by default the latest, with the published one's parse result to compare it with."""
        record = await self._stores.catalog.get(document_key(caller.tenant, document_id))
        version, published = version_numbered(record, number or record.revisions), active(record)
        if not (version and await self._is_privileged(caller, record, version)):
            raise not_found("A held revision of that document")
        parsed = await self._parsed(record, version)
        if not published or published.revision.number == version.revision.number:
            return Reviewed(record, version, parsed, None)
        return Reviewed(record, version, parsed, await self._parsed(record, published))

    async def original(self, caller: Identity, document_id: str, number: int) -> bytes:
        return await self._original(await self._open(caller, document_id, number))

    async def image(self, caller: Identity, document_id: str, number: int, image_id: str) -> ImageContent:
        """It is taken out of the original anew, so that there is no other copy to guard or to erase."""
        opened = await self._open(caller, document_id, number)
        file = ParseRequest(filename=opened.version.revision.filename, content=await self._original(opened))
        document = await self._parsed(opened.record, opened.version)
        if image_id == LIKENESS_ID and opened.privileged:
            return await self._parser.fetch_image(file, Image(id=LIKENESS_ID))
        for image in (*(block.image for block in document.blocks), *document.scanned_pages, *document.previews):
            if image.id == image_id:
                return await self._parser.fetch_image(file, image)
        raise not_found("The picture")

    async def chunks(self, caller: Identity, document_id: str, start: int, size: int) -> ChunkPage:
        record = (await self._open(caller, document_id, 0)).record
        generation, build = await self._served_build(record)
        total = record.builds[generation.name].chunk_count
        refs = [f"{build}-{ordinal}" for ordinal in range(start, min(start + size, total))]
        found = [chunk for chunk in await self._stores.chunks.get(generation, refs) if chunk is not None]
        if len(found) < len(refs):
            raise unavailable("The index")
        return ChunkPage(found, total, record.active, edition=f"{record.active}/{generation.name}")

    async def resolve(self, caller: Identity, chunk_id: str) -> GetChunkResponse:
        if not (parts := _CHUNK_ID.fullmatch(chunk_id)):
            raise invalid("chunk_id is not the id of a chunk")
        record = await self._stores.catalog.get(document_key(caller.tenant, parts[1]))
        if not readable(record, caller, time.time()):
            return GetChunkResponse(status=ChunkStatus.CHUNK_STATUS_WITHDRAWN)
        generation, build = await self._served_build(record)
        chunk = await self._stores.chunks.find(generation, build, parts[4], int(parts[3]))
        may_be_another = not chunk and 0 < record.reused_from <= record.active
        current = int(parts[2]) == record.active and not may_be_another
        return GetChunkResponse(
            status=ChunkStatus.CHUNK_STATUS_CURRENT if current else ChunkStatus.CHUNK_STATUS_REPLACED,
            hit=make_hit(record, chunk) if chunk else None,
            revision=record.active,
        )

    async def _open(self, caller: Identity, document_id: str, number: int) -> _Opened:
        """To a reader, a document that is denied looks like one that does not exist."""
        record = await self._stores.catalog.get(document_key(caller.tenant, document_id))
        version = version_numbered(record, number or record.active)
        if version and await self._is_privileged(caller, record, version):
            return _Opened(record, version, privileged=True)
        if not (
            version
            and "reader" in caller.roles
            and version.revision.number == record.active
            and readable(record, caller, time.time())
        ):
            raise not_found("The document, or that revision of it,")
        return _Opened(record, version, privileged=False)

    async def _is_privileged(self, caller: Identity, record: Record, version: Version) -> bool:
        """Each use of a privilege is logged."""
        revision = version.revision
        privileged = "admin" in caller.roles or (
            is_held(record, revision.number) and await self._stores.sources.reviews(caller, revision.source_id)
        )
        if privileged:
            _log.info("revision opened", by=caller.subject, tenant=caller.tenant, trace_id=revision.trace_id)
        return privileged

    async def _parsed(self, record: Record, version: Version) -> ParsedDocument:
        if not version.HasField("parsed"):
            raise not_found("A parse result for that revision")
        return await self._unless_erased(record, version, self._stores.parsed(record.key, version))

    async def _original(self, opened: _Opened) -> bytes:
        record, version, privileged = opened
        if version.parsed.summary.content_withheld and not privileged:
            message = "the original holds more than readers may see, such as comments, hidden sheets or corrected text"
            raise ServiceError(ErrorReason.ERROR_REASON_ORIGINAL_WITHHELD, message)
        return await self._unless_erased(record, version, self._stores.original(record.key, version))

    async def _served_build(self, record: Record) -> tuple[Generation, BuildId]:
        generation = (await self._stores.generations.recent()).serving
        if generation.name not in record.builds:
            raise unavailable("The index")
        return generation, BuildId(record.key, record.builds[generation.name].number)

    async def _unless_erased(self, record: Record, version: Version, reading: Awaitable[_Content]) -> _Content:
        try:
            return await reading
        except ServiceError:
            if version_numbered(await self._stores.catalog.get(record.key), version.revision.number):
                raise
            raise not_found("The document, or that revision of it,") from None
