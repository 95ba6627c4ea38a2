"""Sync records and notes in OpenSearch. Both are read in real time, and neither can be overwritten by a late write."""

import hashlib
from base64 import b64decode, b64encode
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
from pressmark_server.storage.cluster import INDEX_SETTINGS, Json, failure, whole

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
        self._records = f"{stores.settings.index_prefix}-syncs"
        self._notes = f"{stores.settings.index_prefix}-sync-notes"
        self._is_created = False
        self._read = Batcher(self._read_many, limit=_PAGE, lanes=2)
        self._write_note = Batcher(self._write_notes, limit=_PAGE, lanes=2)

    async def get(self, key: str) -> SyncRecord:
        """As of now. A source that has none gets an empty one."""
        return SyncRecord.FromString(_message(await self._read(key)))

    async def change(
        self, tenant: str, source_id: str, rule: Callable[[SyncRecord, Source | None], _Answer]
    ) -> _Answer:
        """Brings the record in line with its source, then applies a rule; again if someone else wrote first."""
        key = document_key(tenant, source_id)
        for _ in range(_CONFLICTS):
            # The record first: then whoever writes it last has seen the source last.
            found = await self._read(key)
            source = await self._sources.find(tenant, source_id)
            before, record = SyncRecord.FromString(_message(found)), SyncRecord.FromString(_message(found))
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
        hits = (await self._cluster.search(self._records, body))["hits"]["hits"]
        return [SyncRecord.FromString(_message(hit)) for hit in hits]

    async def records(self, tenant: str | None = None) -> list[SyncRecord]:
        await self._create()
        await self._cluster.refresh(self._records)
        keys = [key async for key, _ in self._cluster.term_counts(self._records, "key", matching(tenant=tenant))]
        return [record for key in keys if (record := await self.get(key)).life]

    async def notes(self, owner: str, document_ids: list[str]) -> list[Note]:
        """An empty one for each document that has none."""
        found = await self._get(self._notes, [_note_id(owner, each) for each in document_ids]) if document_ids else []
        if errors := [each for each in found if isinstance(each, Exception)]:
            raise errors[0]
        return [Note.FromString(_message(each)) for each in found if not isinstance(each, Exception)]

    async def noted(self, owner: str) -> set[str]:
        """The ids of the documents that have a note."""
        await self._cluster.refresh(self._notes)
        return {each async for each, _ in self._cluster.term_counts(self._notes, "document_id", matching(owner=owner))}

    async def set_note(self, owner: str, document_id: str, note: Note | None, sequence: int) -> None:
        """None removes it. Nothing happens if a sync with a higher sequence has written it."""
        target = {"_id": _note_id(owner, document_id), "version": sequence, "version_type": "external_gte"}
        if note:
            source = {"owner": owner, "document_id": document_id, "message": _encoded(note)}
            await self._write_note([{"index": {"_index": f"{self._notes}-write", **target}}, source])
        else:
            await self._write_note([{"delete": {"_index": f"{self._notes}-write", **target}}])

    async def drop_notes(self, owner: str) -> None:
        while True:
            await self._cluster.refresh(self._notes)
            body = {"query": matching(owner=owner), "max_docs": 10 * _PAGE, "conflicts": "proceed"}
            if not whole(await self._cluster.call("POST", f"/{self._notes}/_delete_by_query", body))["total"]:
                return

    async def drop_stray_notes(self) -> None:
        """Those that a sync wrote after its source was removed."""
        await self._cluster.refresh(self._notes)
        async for owner, _ in self._cluster.term_counts(self._notes, "owner", matching()):
            if owner_of(await self.get(owner.partition("-")[0])) != owner:
                await self.drop_notes(owner)

    async def _create(self) -> None:
        if not self._is_created:
            for index, properties in ((self._records, _RECORD_MAPPING), (self._notes, _NOTE_MAPPING)):
                mappings = {"dynamic": "strict", "properties": properties}
                body = {"settings": INDEX_SETTINGS, "mappings": mappings, "aliases": {f"{index}-write": {}}}
                await self._cluster.create(index, body)
            self._is_created = True

    async def _get(self, index: str, ids: list[str]) -> list[Json | Exception]:
        await self._create()
        answer = await self._cluster.call(
            "POST", f"/{index}/_mget", {"ids": ids}, _source_includes="message", preference="_primary"
        )
        return [failure(found) if "error" in found else found for found in answer["docs"]]

    async def _read_many(self, keys: list[str]) -> list[Json | Exception]:
        return await self._get(self._records, keys)

    async def _write(self, record: SyncRecord, found: Json) -> bool:
        target: Json = {"_index": f"{self._records}-write", "_id": record.key}
        if found["found"]:
            target |= {"if_seq_no": found["_seq_no"], "if_primary_term": found["_primary_term"]}
        source = {"key": record.key, "tenant": record.tenant, "due": schedule.due_time(record)}
        lines: list[Json] = [{"index" if found["found"] else "create": target}, {**source, "message": _encoded(record)}]
        # Workers should see at once what they may claim. A lease can wait for the periodic refresh.
        refresh = "false" if record.HasField("lease") else "true"
        [outcome] = await self._cluster.bulk(
            lines if record.life else [{"delete": target}], require_alias="true", refresh=refresh
        )
        if "error" in outcome and outcome["status"] != 409:
            raise failure(outcome)
        return "error" not in outcome

    async def _write_notes(self, actions: list[list[Json]]) -> list[Exception | None]:
        outcomes = await self._cluster.bulk((line for action in actions for line in action), require_alias="true")
        return [failure(each) if "error" in each and each["status"] != 409 else None for each in outcomes]


def owner_of(record: SyncRecord) -> str:
    """What its notes are kept under."""
    return f"{record.key}-{record.life}"


def _note_id(owner: str, document_id: str) -> str:
    return hashlib.sha256(f"{owner}/{document_id}".encode()).hexdigest()[:32]


def _encoded(message: SyncRecord | Note) -> str:
    return b64encode(message.SerializeToString()).decode()


def _message(found: Json) -> bytes:
    return b64decode(found["_source"]["message"]) if "_source" in found else b""
