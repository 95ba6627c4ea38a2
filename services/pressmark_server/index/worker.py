"""The worker: it claims the records that are due, and takes for each the step that the catalog's rules pick."""

import asyncio
import random
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress

import structlog

from pressmark_server.catalog import jobs, work
from pressmark_server.catalog.v1.record_pb2 import Step
from pressmark_server.enums import word
from pressmark_server.errors import ServiceError, unavailable
from pressmark_server.index.backlog import BACKLOG_SECONDS, measure_backlog
from pressmark_server.index.blame import SpareFailed, as_failure
from pressmark_server.index.build import Builder
from pressmark_server.index.governor import TAKE_OVER_SECONDS, Governor
from pressmark_server.index.lease import Lease
from pressmark_server.index.queue import Queue, Ticket
from pressmark_server.index.rebuild import Rebuilds
from pressmark_server.index.stores import Stores
from pressmark_server.index.tidy import Tidier
from pressmark_server.logs import describe_fault
from pressmark_server.parse.service import Parser
from pressmark_server.telemetry import metrics
from pressmark_server.telemetry.traces import span

# How soon a worker sees what was accepted. Under `pressmark up`, the API wakes it at once.
_POLL_SECONDS = 0.25
_TEND_SECONDS = 1.0
_FIRST_SWEEP_SECONDS = 600
_TRIM_SECONDS = 3600
_EXPIRE_SECONDS = 600
_HAND_BACK_SECONDS = 3
# With the pauses between them, this many failures outlast the election of a new primary shard.
_SPARE_FAILURES = 6
# While no caller waits, a failure that may pass gets about ten minutes to do so.
_PATIENT_SPARE_FAILURES = 25

_log = structlog.get_logger()


class Worker:
    def __init__(self, stores: Stores, parser: Parser) -> None:
        self._stores = stores
        self._queue = Queue(stores.catalog, stores.settings.lease_seconds)
        self._rebuilds, self._tidier = Rebuilds(stores), Tidier(stores)
        builder = Builder(stores, parser)
        self._steps: dict[Step.ValueType, Callable[[Lease], Awaitable[None]]] = {
            Step.STEP_INGEST: builder.ingest,
            Step.STEP_REPAIR: builder.repair,
            Step.STEP_REPLACE: builder.replace,
            Step.STEP_TIDY: self._tidier.tidy,
        }

    async def run(self, *chores: Callable[[], Awaitable[None]]) -> None:
        """Works until it is cancelled, then hands back its leases. Each chore is done about once a second."""
        wake, sweep_seconds = self._stores.catalog.work_added, self._stores.settings.sweep_seconds
        async with asyncio.TaskGroup() as tasks:
            for chore in (self._rebuilds.tend, *chores):
                tasks.create_task(_repeat(chore, _TEND_SECONDS, _TEND_SECONDS))
            tasks.create_task(_repeat(self._tidier.sweep, min(sweep_seconds, _FIRST_SWEEP_SECONDS), sweep_seconds))
            tasks.create_task(_repeat(self._stores.searches.expire, _EXPIRE_SECONDS, _EXPIRE_SECONDS))
            tasks.create_task(_repeat(self._tidier.trim_log, _FIRST_SWEEP_SECONDS, _TRIM_SECONDS))
            tasks.create_task(_repeat(Governor(self._stores).settle_sources, TAKE_OVER_SECONDS, TAKE_OVER_SECONDS))
            if self._stores.settings.metrics_listen:
                tasks.create_task(_repeat(self._measure_backlog, 0, BACKLOG_SECONDS))
            while True:
                wake.clear()
                tickets = []
                with _surviving("the queue was not read"):
                    tickets = await self._queue.take((await self._stores.generations.recent()).live)
                for ticket in tickets:
                    tasks.create_task(self._work_on(ticket))
                if not tickets:
                    with suppress(TimeoutError):
                        async with asyncio.timeout(_POLL_SECONDS * random.uniform(0.5, 1)):
                            await wake.wait()

    async def _measure_backlog(self) -> None:
        await measure_backlog(self._stores)

    async def _work_on(self, ticket: Ticket) -> None:
        lease = Lease(self._stores, ticket.key)
        try:
            with _surviving("a record was not worked on"):
                if await lease.claim():
                    await self._take_step(lease)
                    self._stores.catalog.work_added.set()
                    return
            # The search was behind the record, or the record cannot be read: do not spin on it.
            await asyncio.sleep(_POLL_SECONDS)
        finally:
            self._queue.release(ticket)

    async def _take_step(self, lease: Lease) -> None:
        record = lease.record
        step = word(Step, record.lease.step)
        waiting = {Step.STEP_TIDY: jobs.purges(record), Step.STEP_REPAIR: list(record.updates)}
        job = [record.job, *waiting.get(record.lease.step, [])][-1]
        structlog.contextvars.bind_contextvars(trace_id=job.id, tenant=record.tenant, step=step)
        # A chore, such as a rebuild's, belongs to no call.
        parent = job.traceparent if jobs.is_open(job) else ""
        with span(step, parent) as traced, metrics.STEP_SECONDS.labels(step).time():
            outcome = await self._try_step(lease)
            traced.set_attributes({"pressmark.job": job.id, "pressmark.outcome": outcome})
        metrics.STEPS.labels(step, outcome).inc()

    async def _try_step(self, lease: Lease) -> str:
        try:
            try:
                await self._check_deaths(lease)
                await _while_kept(lease, self._steps[lease.record.lease.step](lease))
                _log.info("step done", chunks=lease.progress.total_chunks, embedded=lease.progress.embedded_chunks)
                return "done"
            except work.LeaseLost:
                raise
            except Exception as error:
                await self._set_back(lease, error)
                return "failed"
        except work.LeaseLost:
            _log.info("step overtaken")
            await lease.report_strays()
            return "overtaken"
        except asyncio.CancelledError:
            with suppress(TimeoutError, work.LeaseLost, ServiceError):
                async with asyncio.timeout(_HAND_BACK_SECONDS):
                    await lease.end(lambda record, now: work.set_back(record, unavailable("The worker").failure, now))
            raise

    async def _check_deaths(self, lease: Lease) -> None:
        """A document that kills each worker which builds it for a new generation must not go on doing so."""
        record = lease.record
        if record.lease.step == Step.STEP_REPAIR and record.trouble.deaths >= work.MAX_ATTEMPTS:
            for generation in (await self._stores.generations.now()).live.values():
                if generation.name not in record.builds:
                    await self._rebuilds.give_up(generation, f"the document of job {record.job.id} kills its workers")

    async def _set_back(self, lease: Lease, error: Exception) -> None:
        failure, in_spare = as_failure(error), isinstance(error, SpareFailed)
        _log.warning("step failed", problem=failure.message, **({} if failure.retryable else describe_fault(error)))
        await lease.end(lambda record, now: work.set_back(record, failure, now, in_spare=in_spare))
        record = lease.record
        only_filling = record.lease.step == Step.STEP_REPAIR and not record.updates
        limit = _PATIENT_SPARE_FAILURES if only_filling and failure.retryable else _SPARE_FAILURES
        if isinstance(error, SpareFailed) and record.trouble.spare_failures + 1 >= limit:
            problem = f"the document of job {record.job.id} failed {limit} times: {failure.message}"
            await self._rebuilds.give_up(error.generation, problem)


async def _while_kept(lease: Lease, step: Awaitable[None]) -> None:
    """Runs a step, and stops it as soon as a lost lease has made it void."""
    stepping, keeping = asyncio.ensure_future(step), asyncio.create_task(lease.keep())
    try:
        await asyncio.wait([stepping, keeping], return_when=asyncio.FIRST_COMPLETED)
        # Tidying counts without the lease. If each change stopped it, a busy document's purge would never end.
        await (stepping if stepping.done() or lease.record.lease.step == Step.STEP_TIDY else keeping)
    finally:
        stepping.cancel()
        keeping.cancel()
        await asyncio.gather(stepping, keeping, return_exceptions=True)


async def _repeat(chore: Callable[[], Awaitable[None]], first_pause: float, pause: float) -> None:
    """The pauses vary, so that workers which start together drift apart."""
    await asyncio.sleep(first_pause * random.uniform(0.5, 1))
    while True:
        with _surviving(f"the {chore.__name__} did not finish"):
            await chore()
        await asyncio.sleep(pause * random.uniform(0.5, 1))


@contextmanager
def _surviving(event: str) -> Iterator[None]:
    try:
        yield
    except ServiceError as error:
        _log.warning(event, problem=error.message)
    except Exception as error:
        _log.error(event, **describe_fault(error))
