"""The jobs in a record: how they start, end and are found."""

from collections.abc import Iterator

from pressmark.v1.job_pb2 import Job, JobKind, JobState
from pressmark_server.catalog import history
from pressmark_server.catalog.record import has_stale_labels, timestamp
from pressmark_server.catalog.v1.record_pb2 import Record

WORKING = frozenset({JobState.JOB_STATE_RECEIVED, JobState.JOB_STATE_PARSING, JobState.JOB_STATE_INDEXING})
# A record stays small even if updates come faster than a worker can finish them.
_MAX_UPDATES = 32


def job_id(key: str, number: int) -> str:
    return f"{key}-{number}"


def key_of(job_id: str) -> str:
    return job_id.partition("-")[0]


def new_job(record: Record, kind: JobKind.ValueType, requester: str, now: float) -> Job:
    record.jobs += 1
    return Job(
        id=job_id(record.key, record.jobs),
        kind=kind,
        document_id=record.document_id,
        revision=record.revisions,
        requester=requester,
        owner=requester,
        state=JobState.JOB_STATE_RECEIVED,
        create_time=timestamp(now),
    )


def purges(record: Record) -> list[Job]:
    """The Deletes whose erasure is not yet done."""
    return [entry.purge for entry in record.retired if entry.HasField("purge")]


def all_jobs(record: Record) -> Iterator[Job]:
    """Every job that the record holds. Any other job of the document is in the log."""
    if record.HasField("job"):
        yield record.job
    yield from record.updates
    yield from purges(record)
    yield from record.outbox


def find_job(record: Record, job_id: str) -> Job | None:
    return next((job for job in all_jobs(record) if job.id == job_id), None)


def is_open(job: Job) -> bool:
    return bool(job.id) and not job.HasField("end_time")


def is_unpublished(record: Record) -> bool:
    """Whether the latest revision may yet be published."""
    return is_open(record.job) and record.job.revision != record.active


def end(job: Job, state: JobState.ValueType, now: float) -> None:
    job.state = state
    job.end_time.CopyFrom(timestamp(now))
    if state != JobState.JOB_STATE_FAILED:
        job.ClearField("error")
        job.next_action = ""


def archive(record: Record, job: Job, now: float) -> None:
    """Sends a job on its way to the log, which must never hold anything of the document: not even a finding."""
    logged = record.outbox.add()
    logged.CopyFrom(job)
    logged.ClearField("findings")
    if is_open(logged):
        end(logged, JobState.JOB_STATE_SUPERSEDED, now)


def settle(record: Record, now: float) -> None:
    """Ends the jobs that have nothing left to wait for. Every rule that changes a record calls this last."""
    history.observe(record, now)
    if is_open(record.job) and record.job.revision == record.active and not record.replacing:
        end(record.job, JobState.JOB_STATE_READY, now)
    if not record.updates:
        return
    findable = not has_stale_labels(record) if record.active else record.job.state not in WORKING
    while len(record.updates) > (0 if findable else _MAX_UPDATES):
        update = record.updates.pop(0)
        if findable:
            end(update, JobState.JOB_STATE_READY, now)
        archive(record, update, now)
