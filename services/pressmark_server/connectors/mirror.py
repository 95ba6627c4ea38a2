"""One sync's changes to its source's documents. A connector says what it finds, and this decides what follows."""

import asyncio
import hashlib
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from pressmark.v1.connector_pb2 import Sync, SyncState
from pressmark.v1.errors_pb2 import ErrorReason
from pressmark.v1.job_pb2 import Job, Outcome
from pressmark.v1.source_pb2 import Source
from pressmark_server.catalog import fields, notes
from pressmark_server.catalog.record import document_key
from pressmark_server.catalog.v1.record_pb2 import Record
from pressmark_server.connectors import schedule
from pressmark_server.connectors.documents import Documents
from pressmark_server.connectors.store import SyncStore, owner_of
from pressmark_server.connectors.v1.state_pb2 import Note, SyncRecord
from pressmark_server.errors import ServiceError, wrong_state
from pressmark_server.index.intake import Intake
from pressmark_server.index.stores import Stores
from pressmark_server.storage.batcher import slices

_Answer = TypeVar("_Answer")

_AT_ONCE = 500
_RETRY_SECONDS = 1.0
# As long as a job waits for a store to come back. A full queue is waited out however long it takes.
_OUTAGE_SECONDS = 600
# The contract's limit on a document's id, and on its file name.
_ID_BYTES = 1024
_ID_HASH_CHARACTERS = 32


class Problem(Exception):
    """What a sync reports. Raised, it ends the sync."""

    def __init__(self, message: str, next_action: str) -> None:
        super().__init__(message, next_action)
        self.message, self.next_action = message, next_action


class Mirror:
    """Files and pages go by name: a path under the folder or prefix, or a URL."""

    def __init__(self, stores: Stores, store: SyncStore, intake: Intake, record: SyncRecord, source: Source) -> None:
        self.settings, self.tenant, self.request = stores.settings, record.tenant, record.lease.request
        self.sync = Sync()
        self.sync.CopyFrom(record.sync)
        self._stores, self._store, self._record, self._source = stores, store, record, source
        self._documents = Documents(stores.catalog, intake, record, source, self._check_lease)
        self._owner, self._defaults = owner_of(record), schedule.defaults(source)
        # By document id: those there at the start, those that are to stay, and those that were seen to be gone.
        self._known: set[str] = set()
        self._found: set[str] = set()
        self._gone: set[str] = set()
        # The starts of the ids that the listing could not see.
        self._unseen: set[str] = set()
        self._first_miss: Problem | None = None
        self._misses = 0
        self._unlogged: list[Job] = []

    async def start(self) -> None:
        async def present() -> set[str]:
            catalog = self._stores.catalog
            await catalog.refresh(None)
            query = fields.matching(tenant=self.tenant, flags="present", source_id=self._source.id)
            return {each async for each, _ in self._stores.cluster.term_counts(catalog.index, "document_id", query)}

        self._known = await self.patiently(present)

    async def notes(self, names: list[str]) -> list[Note]:
        return await self._notes_of(map(self._id, names))

    async def unvisited(self) -> list[Note]:
        """The notes of the documents that nothing has been said of so far."""
        ids = sorted(self.missing - self._gone)
        return [note for some in slices(ids, _AT_ONCE) for note in await self._notes_of(some) if note.name]

    def trusts(self, note: Note) -> bool:
        """Whether its stamp, validators and links may stand in for reading the file."""
        return note.setup == self._record.setup and not self.request.full

    def has(self, name: str) -> bool:
        return self._id(name) in self._known

    def has_under(self, folder: str) -> bool:
        start = self._start_of_id(folder)
        return any(each.startswith(start) for each in self._known)

    @property
    def missing(self) -> set[str]:
        """The ids of the documents that have not been found so far."""
        return self._known - self._found

    @property
    def is_partial(self) -> bool:
        return bool(self._misses)

    def miss(self, problem: Problem, under: str = "") -> None:
        """The listing could not see the names that start with `under`, so that their absence means nothing."""
        self._unseen.add(self._start_of_id(under))
        self._first_miss = self._first_miss or problem
        self._misses += 1

    async def keep(self, note: Note, before: Note | None = None) -> None:
        """It has not changed. If `before` is given, `note` takes its place."""
        document_id = self._id(note.name)
        if before and note != before:
            await self._set_note(document_id, note)
        if document_id not in self._known:
            deleted = "its document was deleted; it comes back when it changes, or with a full sync"
            await self.skip(note.name, wrong_state(deleted))
            return
        self._found.add(document_id)
        self.sync.counts.unchanged += 1
        await self._log(notes.unchanged(document_id))

    async def skip(self, name: str, why: ServiceError) -> None:
        """It is there, but cannot be taken now. A document that it already has stays."""
        self._found.add(self._id(name))
        await self._log_skip(name, why)

    async def rule_out(self, name: str, why: ServiceError | None = None) -> None:
        """It is certainly not a document, or no longer one."""
        if self.has(name):
            self._gone.add(self._id(name))
        elif why:
            await self._log_skip(name, why)

    async def bring(self, note: Note, before: Note, filename: str, content: bytes, url: str = "") -> None:
        """Ingests what has been read, unless its digest shows that nothing has changed."""
        note.setup = self._record.setup
        note.defaults.CopyFrom(self._defaults)
        document_id, given = self._id(note.name), before.defaults if before.HasField("defaults") else self._defaults
        filename = filename.encode()[-_ID_BYTES:].decode(errors="ignore")
        try:
            if note.digest == before.digest and not self.request.full:
                if given != self._defaults:
                    await self.patiently(partial(self._documents.relabel, document_id, given))
                await self.keep(note, before)
                return
            job = await self.patiently(partial(self._documents.ingest, document_id, filename, url, content, given))
        except ServiceError as error:
            await self.skip(note.name, error)
            return
        self._found.add(document_id)
        counts = self.sync.counts
        if job.outcome == Outcome.OUTCOME_STALE:
            counts.skipped += 1
            return
        await self._set_note(document_id, note)
        if job.outcome == Outcome.OUTCOME_UNCHANGED:
            counts.unchanged += 1
        elif self.has(note.name):
            counts.changed += 1
        else:
            counts.added += 1

    async def finish(self, *, is_bare: bool = False) -> None:
        """Deletes what is gone, and says how it went. `is_bare` stands for an empty listing though some was found."""
        # A mount point often holds an empty file that says "not mounted". What is no document does not count.
        has_documents = self.sync.counts.added or not self._found.isdisjoint(self._known)
        is_empty = (is_bare or not has_documents) and not self.request.allow_empty
        unseen, kept = tuple(self._unseen), 0

        def is_gone(document_id: str) -> bool:
            return not is_empty and (document_id in self._gone or not document_id.startswith(unseen))

        # The notes first: one that outlived its document would say that a person had deleted it.
        noted = await self.patiently(partial(self._store.noted, self._owner))
        for some in slices(list(filter(is_gone, noted - self._found)), _AT_ONCE):
            await asyncio.gather(*(self._set_note(each, None) for each in some))
        for some in slices(sorted(self.missing), _AT_ONCE):
            keys = [document_key(self.tenant, each) for each in some]
            records = await self.patiently(partial(self._stores.catalog.get_many, keys))
            missing = list(filter(self._documents.is_synced, records))
            kept += sum(not is_gone(record.document_id) for record in missing)
            await asyncio.gather(*(self._delete(record) for record in missing if is_gone(record.document_id)))
        await self.flush_log()

        problem = self._first_miss
        if is_empty and kept and not problem:
            problem = Problem(
                "The place has suddenly come back empty.",
                "Check that it is mounted or served. If it is meant to be empty, sync with allow_empty.",
            )
        self.sync.counts.kept = kept
        self.sync.state = SyncState.SYNC_STATE_INCOMPLETE if problem else SyncState.SYNC_STATE_COMPLETE
        if problem:
            others = f" Other places that were not seen: {self._misses - 1:,}." * (self._misses > 1)
            spared = f" Documents that were not found, and were not deleted: {kept:,}." * bool(kept)
            self.sync.problem, self.sync.next_action = problem.message + others + spared, problem.next_action

    async def flush_log(self) -> None:
        """Outside a batch the log takes the same answer once a day, so a short interval does not fill it."""
        log = partial(
            self._stores.log.note,
            self._documents.caller,
            batch_id="" if self._record.lease.is_routine else self.sync.batch_id,
            source_id=self._source.id,
            owner=self._source.owner,
        )
        entries, self._unlogged = self._unlogged, []
        await self.patiently(lambda: asyncio.gather(*map(log, entries)))

    async def patiently(self, request: Callable[[], Awaitable[_Answer]]) -> _Answer:
        """Waits out a full queue or an outage, and says so meanwhile."""
        give_up = time.monotonic() + _OUTAGE_SECONDS
        while True:
            try:
                return await request()
            except ServiceError as error:
                if not error.failure.retryable:
                    raise
                if error.reason == ErrorReason.ERROR_REASON_QUEUE_FULL:
                    give_up = time.monotonic() + _OUTAGE_SECONDS
                elif time.monotonic() > give_up:
                    raise Problem(f"{error.message}.", "Sync again once the operator has brought it back.") from None
                self.sync.problem = f"Waiting: {error.message}."
                await asyncio.sleep(_RETRY_SECONDS)
                self.sync.problem = ""

    async def _delete(self, record: Record) -> None:
        with suppress(ServiceError):  # Someone has just changed it. The next sync looks again.
            job = await self.patiently(partial(self._documents.delete, record))
            self.sync.counts.deleted += job.outcome == Outcome.OUTCOME_ACCEPTED

    async def _check_lease(self) -> None:
        schedule.check_holder(await self._store.get(self._record.key), self._record.lease.holder)

    async def _notes_of(self, document_ids: Iterable[str]) -> list[Note]:
        return await self.patiently(partial(self._store.notes, self._owner, list(document_ids)))

    async def _set_note(self, document_id: str, note: Note | None) -> None:
        await self.patiently(partial(self._store.set_note, self._owner, document_id, note, self._record.sequence))

    async def _log_skip(self, name: str, why: ServiceError) -> None:
        self.sync.counts.skipped += 1
        await self._log(notes.skipped(self._id(name), why.failure))

    async def _log(self, entry: Job) -> None:
        self._unlogged.append(entry)
        if len(self._unlogged) >= _AT_ONCE:
            await self.flush_log()

    def _id(self, name: str) -> str:
        """No source's id has a slash, so no two sources share a document."""
        whole, start = f"{self._source.id}/{name}", self._start_of_id(name)
        return whole if start == whole else start + hashlib.sha256(name.encode()).hexdigest()[:_ID_HASH_CHARACTERS]

    def _start_of_id(self, name: str) -> str:
        return f"{self._source.id}/{name}".encode()[: _ID_BYTES - _ID_HASH_CHARACTERS].decode(errors="ignore")
