"""The log's entries for calls that started no job. Each has a job's form, so that it is listed and counted like one."""

import hashlib

from pressmark.v1.errors_pb2 import Failure
from pressmark.v1.job_pb2 import Job, JobHistory, Outcome
from pressmark_server.access.identity import Identity
from pressmark_server.catalog.record import document_key, timestamp

# A refused request may be of any size. This is the limit of the longest field that a note takes from one.
_MAX_CHARACTERS = 1024
_DAY_SECONDS = 24 * 3600


def unchanged(document_id: str, job_id: str = "", revision: int = 0) -> Job:
    """`job_id` is the job that brought the file."""
    origin = JobHistory(origin_job_id=job_id)
    return Job(outcome=Outcome.OUTCOME_UNCHANGED, document_id=document_id, revision=revision, history=origin)


def stale(document_id: str, message: str = "") -> Job:
    reason = Failure(message=message) if message else None
    return Job(outcome=Outcome.OUTCOME_STALE, document_id=document_id, error=reason)


def skipped(document_id: str, failure: Failure) -> Job:
    return Job(outcome=Outcome.OUTCOME_SKIPPED, document_id=document_id, error=failure)


def of_answer(answer: Job) -> Job:
    """For a call that was answered as unchanged or stale."""
    if answer.outcome == Outcome.OUTCOME_STALE:
        return stale(answer.document_id, answer.error.message)
    note = unchanged(answer.document_id, answer.id, answer.revision)
    note.batch_id = answer.batch_id
    return note


def is_worth_logging(note: Job, batch_id: str) -> bool:
    """A call that may succeed when it is repeated has had no answer yet. A batch's own file is already counted."""
    return not note.error.retryable and not (batch_id and note.batch_id == batch_id)


def entry(note: Job, caller: Identity, batch_id: str, source_id: str, owner: str, now: float) -> Job:
    """The same answer for the same document has the same id within a batch, or else a day, and so is logged once."""
    job = Job()
    job.CopyFrom(note)
    job.document_id, job.batch_id = note.document_id[:_MAX_CHARACTERS], batch_id[:_MAX_CHARACTERS]
    job.source_id, job.requester, job.owner = source_id[:_MAX_CHARACTERS], caller.subject, owner or caller.subject
    job.requester_roles.extend(sorted(caller.roles))
    job.create_time.CopyFrom(timestamp(now))
    job.end_time.CopyFrom(job.create_time)
    occasion = job.batch_id or (now // _DAY_SECONDS, job.requester, job.revision, job.error.reason)
    digest = hashlib.sha256(repr((occasion, job.outcome)).encode()).hexdigest()[:16]
    job.id = f"{document_key(caller.tenant, job.document_id)}-n{digest}"
    return job
