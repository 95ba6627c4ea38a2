"""Who searched, and which chunks they got. It holds ids, and neither a query nor any text of a document."""

import asyncio
import contextvars
import time
from contextlib import suppress

import structlog

from pressmark.v1.search_service_pb2 import LoggedHit, LoggedSearch, SearchResponse
from pressmark_server.access.identity import Identity
from pressmark_server.catalog.record import seconds, timestamp
from pressmark_server.errors import ServiceError, not_found
from pressmark_server.storage.batcher import slices
from pressmark_server.storage.cluster import Cluster, Json
from pressmark_server.storage.indices import StoreIndex, pack, unpack

# The searches of this long share one write, which no answer waits for. A process that is killed loses them.
_GATHER_SECONDS = 1.0
_BATCH = 1000
# Some minutes of a busy process, in about 100 MB. While OpenSearch refuses writes for longer, the oldest are lost.
_MOST_UNWRITTEN = 50_000
_DAY_SECONDS = 86_400

_log = structlog.get_logger()


class SearchLog:
    def __init__(self, cluster: Cluster, prefix: str, kept_days: float) -> None:
        self._index, self._kept_seconds = StoreIndex(cluster, f"{prefix}-searches"), kept_days * _DAY_SECONDS
        self._unwritten: dict[str, Json] = {}
        self._writer: asyncio.Task[None] | None = None
        self._writing = asyncio.Lock()

    async def create(self) -> None:
        properties = {"tenant": {"type": "keyword"}, "time": {"type": "double"}, "search": {"type": "binary"}}
        await self._index.create(properties, refresh_interval="-1")

    async def close(self) -> None:
        await self._flush()
        if self._writer:
            self._writer.cancel()
            with suppress(asyncio.CancelledError):
                await self._writer

    def add(self, caller: Identity, response: SearchResponse) -> None:
        search = _entry(caller, response)
        self._unwritten[search.search_id] = {
            "tenant": caller.tenant,
            "time": seconds(search.create_time),
            "search": pack(search),
        }
        if len(self._unwritten) > _MOST_UNWRITTEN:
            del self._unwritten[lost := next(iter(self._unwritten))]
            _log.error("search not logged", search_id=lost)
        if not self._writer or self._writer.done():
            self._writer = asyncio.create_task(self._keep_writing(), context=contextvars.Context())

    async def get(self, tenant: str, search_id: str) -> LoggedSearch:
        source = self._unwritten.get(search_id) or await self._read(search_id)
        if not source or source["tenant"] != tenant or source["time"] < time.time() - self._kept_seconds:
            raise not_found("The search")
        return unpack(LoggedSearch, source["search"])

    async def expire(self) -> None:
        await self._index.delete_all({"range": {"time": {"lt": time.time() - self._kept_seconds}}})

    async def erase_tenant(self, tenant: str) -> None:
        async with self._writing:
            self._unwritten = {name: source for name, source in self._unwritten.items() if source["tenant"] != tenant}
        await self._index.delete_all({"term": {"tenant": tenant}})

    async def _keep_writing(self) -> None:
        while self._unwritten:
            await asyncio.sleep(_GATHER_SECONDS)
            await self._flush()

    async def _flush(self) -> None:
        """What fails stays for the next time."""
        async with self._writing:
            try:
                for batch in slices(list(self._unwritten.items()), _BATCH):
                    await self._write(batch)
            except ServiceError as error:
                _log.warning("searches not yet logged", count=len(self._unwritten), problem=error.message)

    async def _write(self, batch: list[tuple[str, Json]]) -> None:
        for (name, _), error in zip(batch, await self._index.write_many(batch), strict=True):
            if error:
                raise error
            self._unwritten.pop(name, None)

    async def _read(self, search_id: str) -> Json | None:
        [found] = await self._index.read([search_id])
        if isinstance(found, Exception):
            raise found
        source: Json | None = found.get("_source")
        return source


def _entry(caller: Identity, response: SearchResponse) -> LoggedSearch:
    return LoggedSearch(
        search_id=response.search_id,
        caller=caller.subject,
        create_time=timestamp(time.time()),
        generation=response.generation,
        mode=response.mode,
        reranked=response.reranked,
        partial=response.partial,
        hits=[
            LoggedHit(
                document_id=hit.document_id,
                revision=hit.revision,
                chunk_ids=hit.passage.chunk_ids or [hit.chunk.id],
                trace_id=hit.trace_id,
            )
            for hit in response.hits
        ],
    )
