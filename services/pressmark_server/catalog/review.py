"""The rules for holding a revision, and for a reviewer's decision on it."""

from pressmark.v1.content_pb2 import Finding, ParseStatus
from pressmark.v1.document_pb2 import Authority, Review
from pressmark.v1.errors_pb2 import ErrorReason, Failure
from pressmark.v1.job_pb2 import Job, JobState
from pressmark.v1.review_service_pb2 import Correction, SuggestedAction
from pressmark_server.catalog import corrections, jobs, policy, versions
from pressmark_server.catalog.labels import add_access, is_official
from pressmark_server.catalog.record import active, authority, seconds, timestamp
from pressmark_server.catalog.v1.record_pb2 import Record, Version
from pressmark_server.errors import ServiceError, invalid, not_found, wrong_state

_DRAFT_AS_OFFICIAL = Finding(
    kind="draft_as_official",
    message="The file is marked as a draft, but was sent as official.",
    next_action="Send the final version, or give it the authority draft.",
    holds=True,
)
_CORRECTIONS_NOT_CARRIED = Finding(
    kind="corrections_not_carried",
    message="A reviewer corrected the text of the revision before it, and those corrections do not carry over.",
    next_action="Check what changed, and make again the corrections that it still needs.",
    holds=True,
)
# The starts of the kinds of finding that no correction of a few blocks mends.
_GRAVE_KINDS = (_DRAFT_AS_OFFICIAL.kind, "conflict", "low_quality", "little_text", "empty_pages")


def is_official_draft(version: Version) -> bool:
    return version.parsed.summary.draft and authority(version) == Authority.AUTHORITY_OFFICIAL


def findings(version: Version) -> list[Finding]:
    """The parser's and the gate's, and those that depend on its labels and its source's policy."""
    return [
        *version.parsed.summary.findings,
        *version.inspection,
        *[_DRAFT_AS_OFFICIAL] * is_official_draft(version),
        *[_CORRECTIONS_NOT_CARRIED] * version.lacks_corrections,
        *policy.findings(version),
    ]


def needs_review(version: Version) -> bool:
    return not version.revision.review.approved and any(finding.holds for finding in findings(version))


def is_held(record: Record, number: int) -> bool:
    return record.job.state == JobState.JOB_STATE_NEEDS_REVIEW and record.job.revision == number


def suggested_action(version: Version) -> SuggestedAction.ValueType:
    """A finding that only notes a place, such as a cell with #DIV/0!, is still for the reviewer to look at."""
    found = findings(version)
    kinds = {finding.kind for finding in found if finding.holds} - {policy.ALWAYS, policy.SAMPLED}
    if not (kinds or any(finding.location.ByteSize() for finding in found)):
        return SuggestedAction.SUGGESTED_ACTION_APPROVE
    is_partial = version.parsed.summary.parse_status == ParseStatus.PARSE_STATUS_PARTIAL
    if is_partial or any(kind.startswith(_GRAVE_KINDS) for kind in kinds):
        return SuggestedAction.SUGGESTED_ACTION_REJECT
    return SuggestedAction.SUGGESTED_ACTION_CORRECT


def judge_again(record: Record) -> None:
    """New labels can lift a hold. They must not give a published revision what would have held it."""
    published = active(record)
    if published and needs_review(published):
        if is_official_draft(published):
            raise invalid("the published file is marked as a draft; upload it as official, and a reviewer will decide")
        why = next(finding.message for finding in findings(published) if finding.holds)
        raise invalid(f"the published revision would have been held with these labels. {why}")
    if is_held(record, record.revisions):
        del record.job.findings[:]
        record.job.findings.extend(findings(record.versions[-1]))
        if not needs_review(record.versions[-1]):
            record.job.state, record.job.next_action = JobState.JOB_STATE_RECEIVED, ""


def check_may_become_official(record: Record) -> None:
    """A reviewer has seen, or is looking at, another authority. And the gate seeks no conflicts for a case."""
    for version in versions.in_use(record):
        revision = version.revision
        is_reviewed = revision.review.approved or is_held(record, revision.number)
        if not is_official(revision.labels) and (is_reviewed or revision.labels.authority == Authority.AUTHORITY_CASE):
            raise invalid(
                f"revision {revision.number} was not checked as official, "
                "so only a reviewer or a new upload can make it official"
            )


def seen(record: Record, number: int) -> Version:
    """The revision that a reviewer names, unless a newer one has come."""
    if not record.versions:
        raise not_found("The document")
    version = record.versions[-1]
    if version.revision.number != number:
        message = f"the latest revision is {version.revision.number}, not {number}; look at that one first"
        raise ServiceError(ErrorReason.ERROR_REASON_REVISION_MISMATCH, message)
    return version


def decide(record: Record, number: int, review: Review, asked: Correction, now: float) -> Job:
    """The same decision again changes nothing, so a retry is safe."""
    version, job = seen(record, number), record.job
    revision, made = version.revision, corrections.real_changes(version, asked)
    if not is_held(record, number):
        blocks = [block for each in version.corrections if each.revision == number for block in each.blocks]
        is_retry = (revision.review.reviewer, revision.review.approved) == (review.reviewer, review.approved)
        if is_retry and not made.fields and list(made.blocks) in ([], blocks):
            return job
        raise wrong_state(f"revision {number} is not waiting for a review")
    revision.review.CopyFrom(review)
    revision.review.create_time.CopyFrom(timestamp(now))
    if made.blocks or made.fields:
        _correct(record, version, made)
    if review.approved:
        job.state, job.next_action = JobState.JOB_STATE_RECEIVED, ""
    else:
        job.error.CopyFrom(Failure(reason=ErrorReason.ERROR_REASON_REJECTED, message="a reviewer rejected the file"))
        job.next_action = "Read the findings and the revision's review, mend the file, and upload it again."
        jobs.end(job, JobState.JOB_STATE_FAILED, now)
    jobs.settle(record, now)
    return job


def _correct(record: Record, version: Version, made: Correction) -> None:
    revision = version.revision
    made.reviewer, made.revision = revision.review.reviewer, revision.number
    made.create_time.CopyFrom(revision.review.create_time)
    corrections.add(version, made)
    revision.review.corrected.extend([*["blocks"] * bool(made.blocks), *made.fields])
    if "validity" in made.fields:
        versions.apply_validity(version, seconds(revision.create_time))
    elif corrections.VERSION_LABEL in made.fields:
        revision.ClearField("version_label")
        versions.apply_start(version, seconds(revision.create_time))
    if "access" in made.fields:
        add_access(record, revision.labels.access)
        record.job.access_narrowed = len(record.access) > 1
