"""Jobs that have left their record, and calls that started none. The log holds nothing of any document's text."""

import asyncio
import contextvars
import time
from collections.abc import Sequence

import structlog

from pressmark.v1.job_pb2 import Job, JobKind, Outcome
from pressmark_server.access.identity import Identity
from pressmark_server.catalog import fields, job_fields, jobs, notes
from pressmark_server.catalog.record import document_key
from pressmark_server.catalog.store import Catalog
from pressmark_server.catalog.v1.record_pb2 import Record
from pressmark_server.errors import ServiceError, not_found
from pressmark_server.storage.batcher import Batcher
from pressmark_server.storage.cluster import Cluster, Json
from pressmark_server.storage.indices import StoreIndex, pack, unpack

_BATCH = 1000
# Long enough for a caller that sends one file at a time to fill a bulk request.
_WRITE_BEHIND_SECONDS = 1
_BEYOND = {"asc": "gt", "desc": "lt"}
_log = structlog.get_logger()


class JobLog:
    def __init__(self, cluster: Cluster, catalog: Catalog, prefix: str) -> None:
        self._cluster, self._catalog = cluster, catalog
        self._entries = StoreIndex(cluster, f"{prefix}-log")
        self.index = self._entries.name
        self._read = Batcher(self._entries.read, limit=_BATCH, lanes=2)
        self._write = Batcher(self._write_many, limit=_BATCH, lanes=2)
        self._behind: dict[str, tuple[str, Job]] = {}
        self._catch_up = Batcher(self._write_behind, limit=_BATCH)
        self._timer: asyncio.Task[None] | None = None

    async def create(self) -> None:
        # Whoever reads refreshes first.
        await self._entries.create(fields.LOG_MAPPING, refresh_interval="30s")

    async def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        await self._catch_up(None)

    async def copy_outbox(self, record: Record) -> None:
        """A job in the outbox has ended, so copying it twice, or late, changes nothing."""
        await asyncio.gather(*(self._write((record.tenant, job)) for job in record.outbox))

    async def note(
        self, caller: Identity, note: Job, *, batch_id: str = "", source_id: str = "", owner: str = ""
    ) -> None:
        """Logs an answer that started no job, as made by `notes`. Calls that run together share one request.

        An unchanged file outside a batch is counted nowhere, so its caller is not kept waiting for the write.
        """
        if not notes.is_worth_logging(note, batch_id):
            return
        entry = notes.entry(note, caller, batch_id, source_id, owner, time.time())
        if batch_id or note.outcome != Outcome.OUTCOME_UNCHANGED:
            await self._write((caller.tenant, entry))
            return
        self._behind[entry.id] = caller.tenant, entry
        self._timer = self._timer or asyncio.create_task(self._catch_up_soon(), context=contextvars.Context())

    async def refresh(self) -> None:
        await self._catch_up(None)
        await self._entries.refresh()

    async def get(self, tenant: str, job_id: str) -> Job:
        if job := await self.find(tenant, job_id):
            return job
        raise not_found("The job")

    async def find(self, tenant: str, job_id: str) -> Job | None:
        """A job as of now. The record is read first, because a job leaves it only once it is in the log."""
        if not (key := jobs.key_of(job_id)):
            return None
        job = jobs.find_job(await self._catalog.get(key), job_id) or _job(await self._read(job_id))
        return job if job and document_key(tenant, job.document_id) == key else None

    async def page(
        self, tenant: str, key: str | None, filters: Sequence[Json], size: int, after: str | None, order: str = "desc"
    ) -> tuple[list[Job], str | None]:
        """The jobs that passed `job_fields` filters a moment ago, wherever they are, and where the next page starts."""
        scope = fields.matching(tenant=tenant, key=key)
        wanted = [*filters, *([job_fields.within("place", **{_BEYOND[order]: after})] if after else [])]
        # The catalog first: a job that has left its record by then is in the log.
        await self._catalog.refresh(None)
        first = {"terms": {"field": "jobs.place", "size": size + 1, "order": {"_key": order}}}
        kept = await self._cluster.search(self._catalog.index, fields.over_jobs(scope, wanted, {"first": first}))
        await self.refresh()
        body = {"query": {"bool": {"filter": [scope, *wanted]}}, "sort": [{"jobs.place": order}], "size": size + 1}
        logged = await self._cluster.search(self.index, {**body, "_source": False, "track_total_hits": False})
        places = sorted(
            {bucket["key"] for bucket in fields.jobs_result(kept)["first"]["buckets"]}
            | {hit["sort"][0] for hit in logged["hits"]["hits"]},
            reverse=order == "desc",
        )
        found = await asyncio.gather(*(self.find(tenant, job_fields.id_at(place)) for place in places[:size]))
        return [job for job in found if job], places[size - 1] if len(places) > size else None

    async def forget(self, before: float) -> None:
        """Deletes every tenant's entries that were written before a time."""
        await self._delete({"range": {"written": {"lt": before}}})

    async def erase(self, tenant: str) -> None:
        """Deletes a tenant's entries, but for its Deletes, whose purge reports show what was erased."""
        deletes = job_fields.having(kind=JobKind.Name(JobKind.JOB_KIND_DELETE))
        await self._delete({"bool": {"filter": fields.matching(tenant=tenant), "must_not": deletes}})

    async def _delete(self, query: Json) -> None:
        await self._catch_up(None)
        await self._entries.delete_all(query)

    async def _catch_up_soon(self) -> None:
        await asyncio.sleep(_WRITE_BEHIND_SECONDS)
        self._timer = None
        await self._catch_up(None)

    async def _write_behind(self, asked: list[None]) -> list[None]:
        entries, self._behind = self._behind.values(), {}
        try:
            await asyncio.gather(*map(self._write, entries))
        except ServiceError as error:
            _log.warning("unchanged uploads were not logged", problem=error.message)
        return asked

    async def _write_many(self, entries: list[tuple[str, Job]]) -> list[Exception | None]:
        return await self._entries.write_many([(job.id, stored(tenant, job, time.time())) for tenant, job in entries])


def stored(tenant: str, job: Job, now: float) -> Json:
    """An entry as OpenSearch has it."""
    searchable = {"key": jobs.key_of(job.id), "tenant": tenant, "written": now, "jobs": job_fields.of_job(job)}
    return {**searchable, "job": pack(job)}


def _job(found: Json) -> Job | None:
    return unpack(Job, found["_source"]["job"]) if found["found"] else None
