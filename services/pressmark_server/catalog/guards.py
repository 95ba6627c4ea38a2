"""What stops a call that is repeated, late, or made on a wrong view of the document."""

from dataclasses import dataclass

from pressmark.v1.document_pb2 import Guards
from pressmark.v1.errors_pb2 import ErrorReason
from pressmark.v1.source_pb2 import Source
from pressmark_server.catalog import jobs
from pressmark_server.catalog.record import takes_effect_later
from pressmark_server.catalog.v1.record_pb2 import Record
from pressmark_server.errors import ServiceError

CONTENT = "content"


@dataclass(frozen=True)
class Call:
    """A caller's request to change one document. `request` is a hash that only a retry of it shares."""

    tenant: str
    document_id: str
    requester: str
    request: int
    guards: Guards
    kept_revisions: int
    roles: tuple[str, ...] = ()
    batch_id: str = ""
    traceparent: str = ""
    source: Source | None = None
    """The source that the upload names, or that the document has, as of now."""


def earlier_answer(record: Record, call: Call) -> str | None:
    """The id of the job that this very call has already started."""
    numbers = (answered.job for answered in record.answered if answered.request == call.request)
    return next((jobs.job_id(record.key, number) for number in numbers), None)


def is_late(record: Record, call: Call, tie_is_late: bool = True) -> bool:
    sequence, seen = call.guards.sequence, record.sequences.get(CONTENT, 0)
    return sequence > 0 and (sequence < seen or (sequence == seen and tie_is_late))


def note_sequence(record: Record, call: Call, *fields: str) -> None:
    for field in fields:
        if call.guards.sequence > record.sequences.get(field, 0):
            record.sequences[field] = call.guards.sequence


def check_revision(record: Record, call: Call) -> None:
    number = record.revisions if record.versions else 0
    if call.guards.HasField("if_revision") and call.guards.if_revision != number:
        found = f"the latest revision is {number}" if number else "there is no such document"
        raise ServiceError(
            ErrorReason.ERROR_REASON_REVISION_MISMATCH, f"if_revision is {call.guards.if_revision}, but {found}"
        )


def check_not_scheduled(record: Record, call: Call, effective: float, now: float) -> None:
    """Only one revision can be pending, so this year's rule and next year's must not drop each other unasked."""
    if not jobs.is_unpublished(record) or call.guards.replace_scheduled:
        return
    revision = record.versions[-1].revision
    if takes_effect_later(revision, now):
        why = f"waits to take effect at {revision.effective_time.ToJsonString()};"
    elif effective > now:
        why = "is not yet published; wait for its job, or"
    else:
        return
    message = f"revision {revision.number} {why} set replace_scheduled to drop it"
    raise ServiceError(ErrorReason.ERROR_REASON_REVISION_SCHEDULED, message)
