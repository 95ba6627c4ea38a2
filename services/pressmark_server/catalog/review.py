"""The rules for holding a revision, and for a reviewer's decision on it."""

from pressmark.v1.content_pb2 import Finding
from pressmark.v1.document_pb2 import Authority, Review
from pressmark.v1.errors_pb2 import ErrorReason, Failure
from pressmark.v1.job_pb2 import Job, JobState
from pressmark_server.catalog import jobs
from pressmark_server.catalog.record import authority, timestamp
from pressmark_server.catalog.v1.record_pb2 import Record, Version
from pressmark_server.errors import ServiceError, not_found, wrong_state

_DRAFT_AS_OFFICIAL = Finding(
    kind="draft_as_official",
    message="The file is marked as a draft, but was sent as official.",
    next_action="Send the final version, or give it the authority draft.",
    holds=True,
)


def is_official_draft(version: Version) -> bool:
    return version.parsed.summary.draft and authority(version) == Authority.AUTHORITY_OFFICIAL


def findings(version: Version) -> list[Finding]:
    """The parser's, and the one that depends on the caller's labels."""
    return [*version.parsed.summary.findings, *[_DRAFT_AS_OFFICIAL] * is_official_draft(version)]


def needs_review(version: Version) -> bool:
    return not version.revision.review.approved and any(finding.holds for finding in findings(version))


def is_held(record: Record, number: int) -> bool:
    return record.job.state == JobState.JOB_STATE_NEEDS_REVIEW and record.job.revision == number


def decide(record: Record, number: int, review: Review, now: float) -> Job:
    """The same decision again changes nothing, so a retry is safe."""
    if not record.versions:
        raise not_found("The document")
    revision, job = record.versions[-1].revision, record.job
    if revision.number != number:
        message = f"the latest revision is {revision.number}, not {number}; look at that one first"
        raise ServiceError(ErrorReason.ERROR_REASON_REVISION_MISMATCH, message)
    if not is_held(record, number):
        if (revision.review.reviewer, revision.review.approved) == (review.reviewer, review.approved):
            return job
        raise wrong_state(f"revision {number} is not waiting for a review")
    revision.review.CopyFrom(review)
    revision.review.create_time.CopyFrom(timestamp(now))
    if review.approved:
        job.state, job.next_action = JobState.JOB_STATE_RECEIVED, ""
    else:
        job.error.CopyFrom(Failure(reason=ErrorReason.ERROR_REASON_REJECTED, message="a reviewer rejected the file"))
        job.next_action = "Read the findings and the revision's review, mend the file, and upload it again."
        jobs.end(job, JobState.JOB_STATE_FAILED, now)
    jobs.settle(record, now)
    return job
