"""Traces. What happened after a job ended is read from the document's later jobs, so no entry is ever rewritten."""

import asyncio
import time

from pressmark.v1.job_pb2 import Job, JobKind, TraceStep
from pressmark.v1.report_service_pb2 import LogEntry, Trace, TraceEvent
from pressmark_server.catalog import history, job_fields, jobs
from pressmark_server.catalog.log import JobLog
from pressmark_server.catalog.record import expiry, seconds, version_numbered
from pressmark_server.catalog.store import Catalog
from pressmark_server.catalog.v1.record_pb2 import Record
from pressmark_server.reports.events import event, own_events


def log_entry(job: Job) -> LogEntry:
    entry = LogEntry(job=job, standing=history.standing(job), last_event=own_events(job)[-1])
    entry.job.ClearField("findings")
    return entry


class Traces:
    def __init__(self, catalog: Catalog, log: JobLog) -> None:
        self._catalog, self._log = catalog, log

    async def get(self, tenant: str, trace_id: str) -> Trace:
        job = await self._log.get(tenant, trace_id)
        record = await self._catalog.get(jobs.key_of(job.id))
        entry, events = log_entry(job), own_events(job)
        if job.state and job.kind != JobKind.JOB_KIND_DELETE:
            following, replacing, deleting = await asyncio.gather(
                self._first_later(record, job),
                self._first_later(record, job, marks="published"),
                self._first_later(record, job, kind=JobKind.Name(JobKind.JOB_KIND_DELETE)),
            )
            last = events[-1]
            if last.step == TraceStep.TRACE_STEP_SUPERSEDED and following and following.create_time == last.time:
                last.actor, last.related_job_id = following.requester, following.id
            events += _end_of_service(record, job, replacing, deleting) + _erasure(deleting)
        published = version_numbered(record, record.active)
        return Trace(
            job=entry.job,
            standing=entry.standing,
            events=events,
            serving=bool(published and job.revision == record.active and time.time() < expiry(published.revision)),
            supplying_batch_id=await self._supplying_batch(tenant, job),
        )

    async def _first_later(self, record: Record, job: Job, **terms: str) -> Job | None:
        if record.revisions == job.revision:
            return None
        filters = [job_fields.present("state"), job_fields.within("revision", gt=job.revision)]
        found, _ = await self._log.page(
            record.tenant, record.key, filters + job_fields.having(**terms), 1, None, order="asc"
        )
        return found[0] if found else None

    async def _supplying_batch(self, tenant: str, job: Job) -> str:
        """A job's origin is always an earlier job, so the search ends."""
        supplier: Job | None = job
        while supplier and not supplier.batch_id:
            supplier = await self._log.find(tenant, supplier.history.origin_job_id)
        return supplier.batch_id if supplier else ""


def _end_of_service(record: Record, job: Job, replacing: Job | None, deleting: Job | None) -> list[TraceEvent]:
    """What took a published revision out of searches, unless that was the Delete."""
    if not history.milestone(job, TraceStep.TRACE_STEP_PUBLISHED):
        return []
    ends = []
    published = replacing and history.milestone(replacing, TraceStep.TRACE_STEP_PUBLISHED)
    if replacing and published and not (deleting and deleting.revision < replacing.revision):
        ends.append(event(job, TraceStep.TRACE_STEP_REPLACED, published.time, replacing.requester, replacing.id))
    version = version_numbered(record, job.revision)
    if version and expiry(revision := version.revision) <= time.time():
        step = TraceStep.TRACE_STEP_REPLACED if revision.replaced_by else TraceStep.TRACE_STEP_EXPIRED
        ends.append(expired := event(job, step, revision.expire_time))
        expired.related_document_id = revision.replaced_by
    return sorted(ends, key=lambda each: seconds(each.time))[:1]


def _erasure(deleting: Job | None) -> list[TraceEvent]:
    steps = (TraceStep.TRACE_STEP_DELETED, TraceStep.TRACE_STEP_PURGED)
    if not deleting:
        return []
    return [event(deleting, e.step, e.time, e.actor, deleting.id) for e in own_events(deleting) if e.step in steps]
