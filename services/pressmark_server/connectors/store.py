"""Sync records and notes in OpenSearch. Both are read in real time, and neither can be overwritten by a late write."""

import hashlib
from collections.abc import Callable
from typing import TypeVar

from pressmark.v1.errors_pb2 import ErrorReason
from pressmark.v1.source_pb2 import Source
from pressmark_server.catalog.fields import matching
from pressmark_server.catalog.record import document_key
from pressmark_server.connectors import schedule
from pressmark_server.connectors.v1.state_pb2 import Note, SyncRecord
from pressmark_server.errors import ServiceError
from pressmark_server.index.stores import Stores
from pressmark_server.storage.batcher import Batcher
from pressmark_server.storage.cluster import Json, failure
from pressmark_server.storage.indices import StoreIndex, if_unchanged, message_in, pack

_Answer = TypeVar("_Answer")

_PAGE = 1000
# Every worker may try to claim a record at once, and all but one then leave it alone.
_CONFLICTS = 10
_KEYWORD, _BINARY = {"type": "keyword"}, {"type": "binary"}
_RECORD_MAPPING: Json = {"key": _KEYWORD, "tenant": _KEYWORD, "due": {"type": "double"}, "message": _BINARY}
_NOTE_MAPPING: Json = {"owner": _KEYWORD, "document_id": _KEYWORD, "message": _BINARY}


class SyncStore:
    def __init__(self, stores: Stores) -> None:
        self._cluster, self._sources = stores.cluster, stores.sources
        self._records = StoreIndex(stores.cluster, f"{stores.settings.index_prefix}-syncs")
        self._notes = StoreIndex(stores.cluster, f"{stores.settings.index_prefix}-sync-notes")
        self._is_created = False
        self._read = Batcher(self._read_many, limit=_PAGE, lanes=2)
        self._write_note = Batcher(self._write_notes, limit=_PAGE, lanes=2)

    async def get(self, key: str) -> SyncRecord:
        """As of now. A source that has none gets an empty one."""
        return message_in(await self._read(key), SyncRecord)

    async def change(
        self, tenant: str, source_id: str, rule: Callable[[SyncRecord, Source | None], _Answer]
    ) -> _Answer:
        """Brings the record in line with its source, then applies a rule; again if someone else wrote first."""
        key = document_key(tenant, source_id)
        for _ in range(_CONFLICTS):
            # The record first: then whoever writes it last has seen the source last.
            found = await self._read(key)
            source = await self._sources.find(tenant, source_id)
            before, record = message_in(found, SyncRecord), message_in(found, SyncRecord)
            record.key, record.tenant = key, tenant
            schedule.follow(record, source)
            answer = rule(record, source)
            if record == before or not (record.life or found["found"]):
                return answer
            if await self._write(record, found):
                if before.life not in (0, record.life):
                    await self.drop_notes(owner_of(before))
                return answer
        raise ServiceError(ErrorReason.ERROR_REASON_CONTENDED, "too many calls are changing this sync; try again")

    async def due(self, now: float, busy_tenants: list[str], most: int) -> list[SyncRecord]:
        """As of the last refresh: for each other tenant, the one that has waited longest."""
        wanted = {"filter": {"range": {"due": {"lte": now}}}, "must_not": {"terms": {"tenant": busy_tenants}}}
        body = {"query": {"bool": wanted}, "collapse": {"field": "tenant"}, "sort": ["due"], "size": most}
        await self._create()
        hits = (await self._cluster.search(self._records.name, body))["hits"]["hits"]
        return [message_in(hit, SyncRecord) for hit in hits]

    async def records(self, tenant: str | None = None) -> list[SyncRecord]:
        await self._create()
        await self._records.refresh()
        keys = [key async for key, _ in self._cluster.term_counts(self._records.name, "key", matching(tenant=tenant))]
        return [record for key in keys if (record := await self.get(key)).life]

    async def notes(self, owner: str, document_ids: list[str]) -> list[Note]:
        """An empty one for each document that has none."""
        found = await self._get(self._notes, [_note_id(owner, each) for each in document_ids]) if document_ids else []
        if errors := [each for each in found if isinstance(each, Exception)]:
            raise errors[0]
        return [message_in(each, Note) for each in found if not isinstance(each, Exception)]

    async def noted(self, owner: str) -> set[str]:
        """The ids of the documents that have a note."""
        await self._notes.refresh()
        return {
            each async for each, _ in self._cluster.term_counts(self._notes.name, "document_id", matching(owner=owner))
        }

    async def set_note(self, owner: str, document_id: str, note: Note | None, sequence: int) -> None:
        """None removes it. Nothing happens if a sync with a higher sequence has written it."""
        target = {"_id": _note_id(owner, document_id), "version": sequence, "version_type": "external_gte"}
        if note:
            source = {"owner": owner, "document_id": document_id, "message": pack(note)}
            await self._write_note([{"index": {"_index": self._notes.alias, **target}}, source])
        else:
            await self._write_note([{"delete": {"_index": self._notes.alias, **target}}])

    async def drop_notes(self, owner: str) -> None:
        await self._notes.delete_all(matching(owner=owner))

    async def drop_stray_notes(self) -> None:
        """Those that a sync wrote after its source was removed."""
        await self._notes.refresh()
        async for owner, _ in self._cluster.term_counts(self._notes.name, "owner", matching()):
            if owner_of(await self.get(owner.partition("-")[0])) != owner:
                await self.drop_notes(owner)

    async def _create(self) -> None:
        if not self._is_created:
            await self._records.create(_RECORD_MAPPING)
            await self._notes.create(_NOTE_MAPPING)
            self._is_created = True

    async def _get(self, index: StoreIndex, ids: list[str]) -> list[Json | Exception]:
        await self._create()
        return await index.read(ids)

    async def _read_many(self, keys: list[str]) -> list[Json | Exception]:
        return await self._get(self._records, keys)

    async def _write(self, record: SyncRecord, found: Json) -> bool:
        source = {"key": record.key, "tenant": record.tenant, "due": schedule.due_time(record), "message": pack(record)}
        # Workers should see at once what they may claim. A lease can wait for the periodic refresh.
        return await self._records.write(
            record.key, source if record.life else None, if_unchanged(found), refresh=not record.HasField("lease")
        )

    async def _write_notes(self, actions: list[list[Json]]) -> list[Exception | None]:
        outcomes = await self._cluster.bulk((line for action in actions for line in action), require_alias="true")
        return [failure(each) if "error" in each and each["status"] != 409 else None for each in outcomes]


def owner_of(record: SyncRecord) -> str:
    """What its notes are kept under."""
    return f"{record.key}-{record.life}"


def _note_id(owner: str, document_id: str) -> str:
    return hashlib.sha256(f"{owner}/{document_id}".encode()).hexdigest()[:32]
