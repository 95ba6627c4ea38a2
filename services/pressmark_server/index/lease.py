"""One worker's hold on one record."""

import asyncio
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import stamina

from pressmark.v1.job_pb2 import Progress
from pressmark_server.catalog import garbage, work
from pressmark_server.catalog.v1.record_pb2 import Parsed, Record
from pressmark_server.errors import ServiceError
from pressmark_server.index.stores import Stores

_Answer = TypeVar("_Answer")

_PROGRESS_SECONDS = 1.0
_OUTAGE_PAUSE_SECONDS = 0.25


class Lease:
    """`record` is the record as this worker's own, acknowledged claim left it."""

    def __init__(self, stores: Stores, key: str) -> None:
        self._stores, self.key = stores, key
        self._seconds = stores.settings.lease_seconds
        self._holder = secrets.token_hex(8)
        self.record = Record()
        self.claim_time = 0.0
        self.progress = Progress()
        self._parsed: Parsed | None = None
        self._parse_time = 0.0

    @property
    def parsed(self) -> Parsed | None:
        """The parse result, which the next write saves together with the time that it was set."""
        return self._parsed

    @parsed.setter
    def parsed(self, parsed: Parsed) -> None:
        self._parsed, self._parse_time = parsed, time.time()

    async def claim(self) -> bool:
        live = (await self._stores.generations.recent()).live

        def rule(record: Record) -> bool:
            self.record, self.claim_time = record, time.time()
            return work.claim(record, self._holder, live, self._seconds, self.claim_time)

        return await self._persist(rule)

    async def keep(self) -> None:
        """Renews the lease and saves progress, until it raises LeaseLost."""

        def renew(record: Record) -> None:
            work.renew(record, self._holder, self._seconds, time.time())
            self._save_progress(record)

        renewed, saved = time.monotonic(), 0
        while True:
            await asyncio.sleep(min(_PROGRESS_SECONDS, self._seconds / 6))
            # Only a long document's progress is worth a write of its own.
            done = self.progress.parsed_pages + self.progress.indexed_chunks
            progressed = saved != done < self.progress.total_pages + self.progress.total_chunks
            if progressed or time.monotonic() - renewed >= self._seconds / 3:
                renewed, saved = time.monotonic(), done
                await self._persist(renew)

    async def end(self, rule: Callable[[Record, float], _Answer]) -> _Answer:
        """Applies a rule if the lease is still ours, else raises LeaseLost."""

        def guarded(record: Record) -> _Answer:
            self.check(record)
            return rule(record, time.time())

        return await self._persist(guarded)

    def check(self, record: Record) -> None:
        work.check_lease(record, self._holder)
        self._save_progress(record)

    async def report_strays(self) -> None:
        """After a lost lease: if this worker had stalled, its last writes came too late for the record to expect."""

        def rule(record: Record) -> None:
            now, number = time.time(), self.record.lease.number
            if not garbage.names_build(record, number, now):
                garbage.report_strays(record, now + self._seconds)

        with suppress(ServiceError):
            await self._stores.catalog.change(self.key, rule)

    def _save_progress(self, record: Record) -> None:
        work.note_progress(record, self._parsed, self.progress)
        if self._parsed:
            work.note_parsed(record, self._parse_time)

    @stamina.retry(
        on=lambda error: isinstance(error, ServiceError) and error.failure.retryable,
        attempts=None,
        timeout=None,
        wait_max=_OUTAGE_PAUSE_SECONDS,
        wait_jitter=_OUTAGE_PAUSE_SECONDS,
    )
    async def _persist(self, rule: Callable[[Record], _Answer]) -> _Answer:
        """Outlasts an outage of the catalog, which would otherwise look like this worker's death."""
        return await self._stores.catalog.change(self.key, rule)
