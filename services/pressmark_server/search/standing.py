"""Explain's first half: what a document's record alone says about why a search cannot return it."""

from datetime import UTC

from google.protobuf.timestamp_pb2 import Timestamp

from pressmark.v1.document_pb2 import Access, Authority
from pressmark.v1.job_pb2 import JobState
from pressmark.v1.search_service_pb2 import ExplainResponse, Fate, Filter
from pressmark_server.access.identity import Identity, admits, allowed, denied
from pressmark_server.catalog.record import active, authority, expiry
from pressmark_server.catalog.v1.record_pb2 import Record, Version
from pressmark_server.enums import word
from pressmark_server.search.filters import DocumentFilter
from pressmark_server.search.recall import Question

_SHOWN_NAMES = 10


def lost(fate: Fate.ValueType, message: str, next_action: str = "") -> ExplainResponse:
    return ExplainResponse(fate=fate, message=message, next_action=next_action)


def obstacle(record: Record, question: Question, given: Filter, now: float) -> ExplainResponse | None:
    if not record.revisions:
        message = "No document with this id was ever accepted in this tenant."
        return lost(Fate.FATE_NEVER_INGESTED, message, "Check the id, letter case included, or ingest the file.")
    if not record.versions:
        return lost(Fate.FATE_DELETED, "The document was deleted.", "Ingest it again if it should answer.")
    if not (version := active(record)):
        return _unpublished(record)
    return (
        _expired(version, now)
        or _denied(record, question.caller)
        or _other_authority(version, question)
        or _filtered(record.document_id, version, question, given)
    )


def notes(record: Record) -> list[str]:
    if not record.active or record.active == record.revisions:
        return []
    newer = _unpublished(record)
    return [f"Revision {record.active} is the published one. {newer.message} {newer.next_action}".strip()]


def _unpublished(record: Record) -> ExplainResponse:
    job, name = record.job, f"Revision {record.revisions}"
    match job.state:
        case JobState.JOB_STATE_FAILED:
            return lost(Fate.FATE_FAILED, f"{name} failed: {job.error.message.rstrip('.')}.", job.next_action)
        case JobState.JOB_STATE_CANCELLED:
            return lost(Fate.FATE_FAILED, f"{name} was cancelled before it was published.", "Ingest the file again.")
        case JobState.JOB_STATE_NEEDS_REVIEW:
            reasons = dict.fromkeys(finding.message for finding in job.findings if finding.holds)
            return lost(Fate.FATE_HELD, " ".join([f"{name} is held for review.", *reasons]), job.next_action)
        case JobState.JOB_STATE_SCHEDULED:
            message = f"{name} takes effect at {_time(record.versions[-1].revision.effective_time)}."
            return lost(Fate.FATE_NOT_YET_EFFECTIVE, message, "Wait until then, or give it an earlier effective time.")
    setback = f" Its last try failed: {job.error.message.rstrip('.')}." if job.HasField("error") else ""
    return lost(Fate.FATE_PROCESSING, f"{name} is still being processed.{setback}", "Wait for its job.")


def _expired(version: Version, now: float) -> ExplainResponse | None:
    revision = version.revision
    if now < expiry(revision):
        return None
    when = _time(revision.expire_time)
    if revision.replaced_by:
        message = f"The document {revision.replaced_by} replaced it at {when}."
        return lost(Fate.FATE_EXPIRED, message, "Look for the answer in that document.")
    message = f"Revision {revision.number} expired at {when}."
    return lost(Fate.FATE_EXPIRED, message, "Ingest a newer version, or give this one a later expiry time.")


def _denied(record: Record, person: Identity) -> ExplainResponse | None:
    for place, access in enumerate(record.access):
        if not admits(access, person):
            pending = " That list came with an upload that is not published, and applies at once." if place else ""
            next_action = "Change the document's access if they should read it. Names must match in letter case."
            return lost(Fate.FATE_DENIED, _refusal(access, person) + pending, next_action)
    return None


def _refusal(access: Access, person: Identity) -> str:
    if barred := person.principals.intersection(denied(access)):
        return f"Its access list denies {_names(sorted(barred))}, and a denial wins."
    return f"Its access list allows only {_names(allowed(access))}."


def _other_authority(version: Version, question: Question) -> ExplainResponse | None:
    if authority(version) in question.authorities:
        return None
    own, *asked = (word(Authority, each) for each in (authority(version), *question.authorities))
    message = f"Its authority is {own}, and the search asks only for {', '.join(asked)}."
    return lost(Fate.FATE_FILTERED_OUT, message, f"Add {own} to the search's authorities, or relabel the document.")


def _filtered(document_id: str, version: Version, question: Question, given: Filter) -> ExplainResponse | None:
    if not question.filter or question.filter.passes(document_id, version):
        return None
    parts = map(DocumentFilter, given.all_of.filters or [given])
    fields = sorted({field for part in parts if not part.passes(document_id, version) for field in part.fields})
    next_action = 'Loosen the filter, or correct the document\'s labels. Letter case counts, and "3" is not 3.'
    return lost(Fate.FATE_FILTERED_OUT, f"It does not pass the filter on {', '.join(fields)}.", next_action)


def _names(principals: list[str]) -> str:
    shown = [f"the {'group' if name[0] == 'g' else 'user'} {name[2:]}" for name in principals[:_SHOWN_NAMES]]
    more = len(principals) - len(shown)
    return ", ".join(shown) + (f" and {more} more" if more else "")


def _time(time: Timestamp) -> str:
    return f"{time.ToDatetime(UTC):%Y-%m-%d %H:%M:%S} UTC"
