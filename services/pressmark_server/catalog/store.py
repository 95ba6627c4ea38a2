"""The catalog in OpenSearch: read in real time, and written whole, on condition that it has not changed."""

import asyncio
import random
import secrets
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from inspect import isawaitable
from typing import TypeVar, overload

from google.protobuf.message import DecodeError

from pressmark.v1.errors_pb2 import ErrorReason
from pressmark_server.catalog import fields
from pressmark_server.catalog.revocation_store import Revocations
from pressmark_server.catalog.revocations import revoked
from pressmark_server.catalog.v1.record_pb2 import Record
from pressmark_server.errors import ServiceError, wrong_state
from pressmark_server.right_of_way import paced
from pressmark_server.storage.batcher import Batcher
from pressmark_server.storage.cluster import INDEX_SETTINGS, Cluster, Json, failure
from pressmark_server.storage.formats import FORMAT, check_format
from pressmark_server.storage.indices import if_unchanged, pack, unpack

_Answer = TypeVar("_Answer")

_BATCH = 500
# Decoding more at once would hold up the searches.
_READ_TOGETHER = 100
_BATCH_BYTES = 4 * 2**20
# Of those who write one record at once, one wins each round. This allows for a few dozen.
_CONFLICTS = 50
_WRITE = "write"


@dataclass
class _Stored:
    record: Record
    condition: Json


class Catalog:
    def __init__(self, cluster: Cluster, prefix: str) -> None:
        self._cluster = cluster
        self.index = f"{prefix}-catalog"
        self._alias = ""
        self.revocations: Revocations | None = None
        """Where each write that takes something away is noted first. It is set once the catalog's id is known."""
        self._read = Batcher(self._read_many, limit=_READ_TOGETHER, lanes=2)
        self._write = Batcher(self._write_many, limit=_BATCH_BYTES, lanes=2, weight=lambda write: write[0].ByteSize())
        self.refresh = Batcher(self._refresh, limit=_BATCH)
        self._watchers: defaultdict[str, set[asyncio.Event]] = defaultdict(set)
        self.work_added = asyncio.Event()
        """Set when this process writes, or hears of, a record that a worker could claim at once."""
        self.after_write: Callable[[list[str], bool], None] = lambda _keys, _is_work: None
        """Gets what `wake` does, to pass it on to another process."""

    async def create(self, shards: int) -> str:
        """Creates the index if need be, and opens it."""
        await self._create(shards, {"id": secrets.token_hex(8)}, self._new_alias(_WRITE))
        return await self.open()

    async def open(self) -> str:
        """Returns its id, which no other installation has."""
        state = await self._state()
        if not (alias := self.write_alias(state)):
            raise wrong_state("a restore has not finished; wait for it, or run `pressmark restore` again")
        self._alias = alias
        return str(state["mappings"]["_meta"]["id"])

    def write_alias(self, state: Json) -> str | None:
        """The one that the service writes through, given what OpenSearch says of the index."""
        return next((alias for alias in state["aliases"] if alias.startswith(f"{self.index}-{_WRITE}")), None)

    async def bar_writes(self) -> None:
        """For good: the next step is to drop the index."""
        if aliases := list((await self._state())["aliases"]):
            actions = [{"remove": {"index": self.index, "aliases": aliases}}]
            await self._cluster.call("POST", "/_aliases", {"actions": actions})

    async def begin_restore(self, shards: int, catalog_id: str) -> None:
        """Creates an index that only this object can write, and no process will open."""
        self._alias = self._new_alias("restore")
        await self._create(shards, {"id": catalog_id, "restored": True}, self._alias)
        if self._alias not in (await self._state())["aliases"]:
            raise wrong_state("another process has just made a catalog; stop it, and restore again")

    async def restore(self, records: Sequence[Record]) -> None:
        await asyncio.gather(*(self._stamp_and_write(record, {}) for record in records))

    async def end_restore(self) -> None:
        await self.refresh(None)
        actions = [
            {"remove": {"index": self.index, "alias": self._alias, "must_exist": True}},
            {"add": {"index": self.index, "alias": self._new_alias(_WRITE)}},
        ]
        await self._cluster.call("POST", "/_aliases", {"actions": actions})

    async def get(self, key: str) -> Record:
        """The record as of now. An unknown document has an empty one."""
        return (await self._read(key)).record

    async def get_many(self, keys: list[str]) -> list[Record]:
        found = []
        for stored in await self._read_many(keys):
            if isinstance(stored, Exception):
                raise stored
            found.append(stored.record)
        return found

    @overload
    async def change(self, key: str, rule: Callable[[Record], Awaitable[_Answer]]) -> _Answer: ...
    @overload
    async def change(self, key: str, rule: Callable[[Record], _Answer]) -> _Answer: ...
    async def change(self, key: str, rule: Callable[[Record], object]) -> object:
        """Applies a rule to the record as it stands, again if someone else wrote first, and returns its answer.

        A write can succeed and still be reported as failed, so a rule must know its own effect when it meets it.
        """
        for conflicts in range(_CONFLICTS):
            stored = await self._read(key)
            record = Record()
            record.CopyFrom(stored.record)
            answer = rule(record)
            if isawaitable(answer):
                answer = await answer
            if record == stored.record or await self._replace(stored, record):
                return answer
            await asyncio.sleep(random.uniform(0, 0.005 * conflicts))
        raise ServiceError(ErrorReason.ERROR_REASON_CONTENDED, "too many calls are changing this document; try again")

    async def count(self, query: Json) -> int:
        return await self._cluster.count(self.index, query)

    async def search(self, body: Json) -> list[Json]:
        """The hits as of the last refresh."""
        hits: list[Json] = (await self._cluster.search(self.index, {"_source": False, **body}))["hits"]["hits"]
        return hits

    async def keys(self, query: Json) -> AsyncIterator[list[str]]:
        """The keys of all the records that match as of now, a page at a time."""
        await self.refresh(None)
        body: Json = {"query": query, "size": _BATCH, "sort": ["key"]}
        while hits := await self.search(body):
            yield [hit["_id"] for hit in hits]
            body["search_after"] = hits[-1]["sort"]

    @contextmanager
    def watching(self, key: str) -> Iterator[asyncio.Event]:
        """An event that is set whenever this process writes the record, or hears that it was written."""
        event = asyncio.Event()
        self._watchers[key].add(event)
        try:
            yield event
        finally:
            self._watchers[key].remove(event)
            if not self._watchers[key]:
                del self._watchers[key]

    def wake(self, keys: list[str], is_work: bool) -> None:
        """These records have been written."""
        if is_work:
            self.work_added.set()
        for key in keys:
            for event in self._watchers.get(key, ()):
                event.set()

    def _new_alias(self, purpose: str) -> str:
        """Never used twice, so a process from before a loss or a restore cannot write what it read or stored then."""
        return f"{self.index}-{purpose}.{secrets.token_hex(4)}"

    async def _create(self, shards: int, meta: Json, alias: str) -> None:
        mappings = {"dynamic": "strict", "_meta": meta, "properties": fields.RECORD_MAPPING}
        # Whoever needs a fresh view refreshes first. The interval is for the count of a tenant's queue.
        settings = {**INDEX_SETTINGS, "number_of_shards": shards, "refresh_interval": "5s"}
        await self._cluster.create(self.index, {"settings": settings, "mappings": mappings, "aliases": {alias: {}}})

    async def _state(self) -> Json:
        state: Json = (await self._cluster.call("GET", f"/{self.index}"))[self.index]
        return state

    async def _replace(self, stored: _Stored, record: Record) -> bool:
        """The note comes first, so that after a crash between the two a restore errs toward closed."""
        if not (self.revocations and (note := revoked(stored.record, record))):
            return await self._stamp_and_write(record, stored.condition)
        name = await self.revocations.add("document", record.key, note)
        is_written = await self._stamp_and_write(record, stored.condition)
        if is_written and note.narrowed.given_to:
            await self.revocations.confirm(record.key, name)
        return is_written

    async def _stamp_and_write(self, record: Record, condition: Json) -> bool:
        record.format, record.stamp = FORMAT, max(record.stamp + 1, time.time_ns() // 1000)
        return await self._write((record, condition))

    async def _refresh(self, asked: list[None]) -> list[None]:
        await self._cluster.refresh(self.index)
        return asked

    async def _read_many(self, keys: list[str]) -> list[_Stored | Exception]:
        return [_stored(found) for found in await self._cluster.get_many(self.index, keys)]

    async def _write_many(self, writes: list[tuple[Record, Json]]) -> list[bool | Exception]:
        lines, sources = [], []
        async for record, condition in paced(writes):
            source = {**fields.of_record(record), "record": pack(record)}
            lines += [{"index": {"_index": self._alias, "_id": record.key, **condition}}, source]
            sources.append(source)
        outcomes = await self._cluster.bulk(lines, require_alias="true")
        keys = [record.key for record, _ in writes]
        is_work = any(source.get("due", float("inf")) <= time.time() for source in sources)
        self.wake(keys, is_work)
        self.after_write(keys, is_work)
        return [_outcome(item) for item in outcomes]


def empty_record(key: str) -> Record:
    return Record(format=FORMAT, key=key)


def decoded(source: Json) -> Record:
    record = unpack(Record, source["record"])
    # During an upgrade, the caller's next try may reach a newer process.
    check_format(record.format, "this document's record", ErrorReason.ERROR_REASON_UNAVAILABLE)
    return record


def _stored(found: Json) -> _Stored | Exception:
    if "error" in found:
        return failure(found)
    try:
        record = decoded(found["_source"]) if found["found"] else empty_record(found["_id"])
    except (DecodeError, ServiceError) as error:
        return error
    return _Stored(record, if_unchanged(found))


def _outcome(item: Json) -> bool | Exception:
    """Whether a write's condition held."""
    if item["status"] == 404:
        message = "the catalog has been lost or restored since this process started; it must be restarted"
        return ServiceError(ErrorReason.ERROR_REASON_UNAVAILABLE, message)
    return item["status"] != 409 and ("error" not in item or failure(item))
