"""Bringing a source's documents into line with it, after it is narrowed or removed."""

import asyncio
import time
from collections import Counter

import structlog

from pressmark.v1.document_pb2 import Guards
from pressmark.v1.source_pb2 import Source
from pressmark_server.catalog import changes, fields, governance
from pressmark_server.catalog.guards import Call
from pressmark_server.catalog.policy import source_of
from pressmark_server.catalog.record import document_key, seconds
from pressmark_server.catalog.v1.record_pb2 import Record
from pressmark_server.index.stores import Stores
from pressmark_server.sources.v1.entry_pb2 import Entry

# The call that changed a source settles it too. A worker takes over once that call's default deadline has passed.
TAKE_OVER_SECONDS = 30
DELETED, KEPT = "deleted", "kept"
_log = structlog.get_logger()


class Governor:
    def __init__(self, stores: Stores) -> None:
        self._stores = stores

    async def settle(self, entry: Entry) -> Counter[str]:
        """Goes through the source's documents. Any number of processes may do so at once."""
        tenant, source = entry.tenant, entry.source
        done: Counter[str] = Counter()
        async for keys in self._stores.catalog.keys(fields.matching(tenant=tenant, source_id=source.id)):
            done.update(await asyncio.gather(*(self._conform(key, source.id) for key in keys)))

        def finish(now: Entry) -> None:
            now.unsettled &= now.source.etag != source.etag

        await self._stores.sources.change(tenant, source.id, finish)
        _log.info("source settled", tenant=tenant, source=source.id, **{DELETED: done[DELETED], KEPT: done[KEPT]})
        return done

    async def settle_sources(self) -> None:
        """Finishes what a call left undone."""
        async for entry in self._stores.sources.entries("unsettled"):
            if time.time() > seconds(entry.source.update_time) + TAKE_OVER_SECONDS:
                await self.settle(entry)

    async def recheck(self, tenant: str, document_id: str, seen: Source) -> None:
        """Follows a write that went by `seen`. `settle` follows a source's write, so one sees the other."""
        if (await self._stores.sources.entry(tenant, seen.id)).source.etag != seen.etag:
            await self._conform(document_key(tenant, document_id), seen.id)

    async def _conform(self, key: str, source_id: str) -> str:
        async def rule(record: Record) -> str:
            if source_of(record) != source_id:
                return ""
            # Read after the record, so that a source which was made anew is not taken for the removed one.
            entry = await self._stores.sources.entry(record.tenant, source_id)
            requester, now = entry.removal.requester, time.time()
            # A source has no entry at all once its tenant is erased.
            if entry.removal.delete_documents or not entry.HasField("source"):
                changes.delete(
                    record, Call(record.tenant, record.document_id, requester, 0, Guards(), 0, ("admin",)), now
                )
                return DELETED
            if entry.HasField("removal"):
                governance.release(record, requester, now)
            else:
                governance.confine(record, entry.source, now)
            return KEPT

        return await self._stores.catalog.change(key, rule)
