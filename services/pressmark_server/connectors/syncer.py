"""The worker's chore: it claims the syncs that are due, and runs each for as long as it holds its lease."""

import asyncio
import contextvars
import secrets
import time
from collections import Counter
from contextlib import suppress
from functools import partial
from typing import Self

import structlog

from pressmark.v1.connector_pb2 import Connector, SyncState
from pressmark.v1.source_pb2 import Source
from pressmark_server.connectors import schedule
from pressmark_server.connectors.bucket import sync_bucket
from pressmark_server.connectors.exclusions import Exclusions
from pressmark_server.connectors.folder import sync_folder
from pressmark_server.connectors.guards import Guard
from pressmark_server.connectors.mirror import Mirror, Problem
from pressmark_server.connectors.store import SyncStore
from pressmark_server.connectors.v1.state_pb2 import SyncRecord
from pressmark_server.connectors.web.crawler import sync_site
from pressmark_server.errors import ServiceError
from pressmark_server.index.intake import Intake
from pressmark_server.index.stores import Stores
from pressmark_server.logs import describe_fault
from pressmark_server.parse.service import Parser

# A crawl mostly waits, so several fit in one worker. No tenant may take them all.
_SYNCS = 8
_SYNCS_OF_A_TENANT = 3
# Each renewal also publishes the counts.
_RENEW_SECONDS = 1.0
_SWEEP_SECONDS = 600
_HAND_BACK_SECONDS = 3
_log = structlog.get_logger()


class Syncer:
    """Leaving it stops its syncs, and hands them back."""

    def __init__(self, stores: Stores, parser: Parser) -> None:
        self._stores, self._parser = stores, parser
        self._store, self._intake = SyncStore(stores), Intake(stores)
        self._running: dict[asyncio.Task[None], str] = {}
        self._next_sweep = 0.0

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    async def start_syncs(self) -> None:
        if room := _SYNCS - len(self._running):
            busy = [tenant for tenant, syncs in Counter(self._running.values()).items() if syncs >= _SYNCS_OF_A_TENANT]
            for due in await self._store.due(time.time(), busy, room):
                claim = partial(self._claim, secrets.token_hex(8))
                if claimed := await self._store.change(due.tenant, due.sync.source_id, claim):
                    task = asyncio.create_task(self._hold(*claimed), context=contextvars.Context())
                    self._running[task] = due.tenant
                    task.add_done_callback(self._running.pop)
        if time.monotonic() > self._next_sweep:
            self._next_sweep = time.monotonic() + _SWEEP_SECONDS
            await self.sweep()

    async def sweep(self) -> None:
        """Makes up for an API process that died between changing a source and telling its record."""
        sources = {(record.tenant, record.sync.source_id) for record in await self._store.records()}
        sources |= {(entry.tenant, entry.source.id) async for entry in self._stores.sources.entries("connected")}
        for tenant, source_id in sources:
            await self._store.change(tenant, source_id, lambda *_: None)
        await self._store.drop_stray_notes()

    def _claim(self, holder: str, record: SyncRecord, source: Source | None) -> tuple[SyncRecord, Source] | None:
        is_ours = schedule.claim(record, holder, time.time(), self._stores.settings.lease_seconds)
        return (record, source) if source and is_ours else None

    async def _hold(self, record: SyncRecord, source: Source) -> None:
        mirror = Mirror(self._stores, self._store, self._intake, record, source)
        sync, holder = mirror.sync, record.lease.holder
        change = partial(self._store.change, record.tenant, source.id)
        structlog.contextvars.bind_contextvars(tenant=record.tenant, batch_id=sync.batch_id)
        lease_seconds = self._stores.settings.lease_seconds
        working = asyncio.create_task(self._work(record, source.connector, mirror))
        try:
            while not (await asyncio.wait([working], timeout=min(_RENEW_SECONDS, lease_seconds / 3)))[0]:
                with suppress(ServiceError):  # Each write checks the lease for itself.
                    await change(lambda record, _: schedule.renew(record, holder, sync, time.time() + lease_seconds))
            working.result()
            await change(lambda record, _: schedule.end(record, holder, sync, time.time()))
            _log.info("sync ended", state=SyncState.Name(sync.state))
        except schedule.LeaseLost:
            _log.info("sync overtaken")
        except ServiceError as error:
            _log.warning("a sync's end was not recorded, so it will run again", problem=error.message)
        except asyncio.CancelledError:
            working.cancel()
            with suppress(TimeoutError, ServiceError):
                async with asyncio.timeout(_HAND_BACK_SECONDS):
                    await change(lambda record, _: schedule.hand_back(record, holder))
            raise
        finally:
            working.cancel()
            await asyncio.gather(working, return_exceptions=True)

    async def _work(self, record: SyncRecord, connector: Connector, mirror: Mirror) -> None:
        """Leaves the result in `mirror.sync`."""
        try:
            await self._sync(record, connector, mirror)
        except Exception as error:
            problem, sync = _as_problem(error), mirror.sync
            with suppress(Problem, ServiceError):
                await mirror.flush_log()
            sync.state, sync.problem, sync.next_action = (
                SyncState.SYNC_STATE_FAILED,
                problem.message,
                problem.next_action,
            )

    async def _sync(self, record: SyncRecord, connector: Connector, mirror: Mirror) -> None:
        if record.deaths >= schedule.MOST_DEATHS:
            raise Problem(
                f"{record.deaths} workers in a row died during this sync.", "Ask the operator to see their logs."
            )
        guard, exclusions = Guard(self._stores.settings, record.tenant), Exclusions(connector.exclude)
        await mirror.start()
        if connector.HasField("folder"):
            await sync_folder(connector.folder, exclusions, guard, mirror)
        elif connector.HasField("s3_url"):
            await sync_bucket(connector.s3_url, exclusions, guard, mirror)
        else:
            await sync_site(connector.web, exclusions, guard, mirror, self._parser)


def _as_problem(error: Exception) -> Problem:
    while isinstance(error, ExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, schedule.LeaseLost):
        raise error
    if isinstance(error, Problem):
        return error
    if isinstance(error, ServiceError):
        return Problem(f"It was refused: {error.message}.", "Correct the connector, or ask the operator.")
    _log.error("sync failed", **describe_fault(error))
    return Problem("A fault in Pressmark stopped it.", "Ask the operator to see the worker's log.")
