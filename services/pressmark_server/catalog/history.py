"""What a job remembers of its own course. It is noted in writes that happen anyway, and holds no text of the file."""

from collections import Counter
from pathlib import PurePosixPath

from pressmark.v1.content_pb2 import SourceType
from pressmark.v1.job_pb2 import Job, JobKind, JobState, Milestone, Outcome, Standing, TraceStep
from pressmark_server.catalog import policy
from pressmark_server.catalog.record import seconds, timestamp
from pressmark_server.catalog.v1.record_pb2 import Record, Version
from pressmark_server.enums import by_word

HOLDS = (TraceStep.TRACE_STEP_HELD, TraceStep.TRACE_STEP_HELD_BY_POLICY)
# The findings that say nothing of the file, only that its source's files are reviewed.
_POLICY_KINDS = frozenset({policy.ALWAYS, policy.SAMPLED})
_OUTCOMES = {
    Outcome.OUTCOME_UNCHANGED: Standing.STANDING_UNCHANGED,
    Outcome.OUTCOME_STALE: Standing.STANDING_STALE,
    Outcome.OUTCOME_SKIPPED: Standing.STANDING_SKIPPED,
}
_STATES = {
    JobState.JOB_STATE_NEEDS_REVIEW: Standing.STANDING_NEEDS_REVIEW,
    JobState.JOB_STATE_SCHEDULED: Standing.STANDING_SCHEDULED,
    JobState.JOB_STATE_READY: Standing.STANDING_PUBLISHED,
    JobState.JOB_STATE_FAILED: Standing.STANDING_FAILED,
    JobState.JOB_STATE_SUPERSEDED: Standing.STANDING_SUPERSEDED,
    JobState.JOB_STATE_CANCELLED: Standing.STANDING_CANCELLED,
}
# For a file that no reader has named the format of, because it failed or has not been parsed.
_EXTENSIONS = {
    **by_word(SourceType),
    **dict.fromkeys(("png", "jpg", "jpeg", "webp", "tif", "tiff"), SourceType.SOURCE_TYPE_IMAGE),
    **dict.fromkeys(("json", "jsonl", "ndjson"), SourceType.SOURCE_TYPE_RECORDS),
    "eml": SourceType.SOURCE_TYPE_EMAIL,
    "htm": SourceType.SOURCE_TYPE_HTML,
    "md": SourceType.SOURCE_TYPE_MARKDOWN,
    "tsv": SourceType.SOURCE_TYPE_CSV,
    "txt": SourceType.SOURCE_TYPE_TEXT,
    "xlsm": SourceType.SOURCE_TYPE_XLSX,
}


def milestone(job: Job, *steps: TraceStep.ValueType) -> Milestone | None:
    return next((taken for taken in job.history.milestones if taken.step in steps), None)


def mark(job: Job, step: TraceStep.ValueType, now: float, actor: str = "") -> Milestone:
    """Only the first time counts, so a rule that is applied again changes nothing."""
    return milestone(job, step) or job.history.milestones.add(step=step, time=timestamp(now), actor=actor)


def standing(job: Job) -> Standing.ValueType:
    if job.outcome in _OUTCOMES:
        return _OUTCOMES[job.outcome]
    if job.kind == JobKind.JOB_KIND_DELETE and job.state == JobState.JOB_STATE_READY:
        return Standing.STANDING_DELETED
    return _STATES.get(job.state, Standing.STANDING_WORKING)


def observe(record: Record, now: float) -> None:
    """Copies to the latest job what its revision shows, so that the job can still tell it once the revision is gone."""
    job = record.job
    if not record.versions or record.versions[-1].revision.trace_id != job.id:
        return
    version = record.versions[-1]
    _describe_file(job, version)
    if job.kind != JobKind.JOB_KIND_INGEST and not job.history.origin_job_id:
        same_file = (other for other in record.versions[:-1] if other.original == version.original)
        job.history.origin_job_id = next((other.revision.trace_id for other in same_file), "")
    if not milestone(job, *HOLDS):
        _observe_gate(job, now)
    elif version.revision.HasField("review"):
        review = version.revision.review
        decision = TraceStep.TRACE_STEP_APPROVED if review.approved else TraceStep.TRACE_STEP_REJECTED
        mark(job, decision, seconds(review.create_time), review.reviewer)
        job.history.corrected[:] = review.corrected
    if job.state == JobState.JOB_STATE_SCHEDULED:
        mark(job, TraceStep.TRACE_STEP_SCHEDULED, now)
        job.history.effective_time.CopyFrom(version.revision.effective_time)
    if job.revision == record.active:
        mark(job, TraceStep.TRACE_STEP_PUBLISHED, now)


def _describe_file(job: Job, version: Version) -> None:
    summary, extension = version.parsed.summary, PurePosixPath(version.revision.filename).suffix[1:].lower()
    job.history.format = summary.source_type or _EXTENSIONS.get(extension, SourceType.SOURCE_TYPE_UNSPECIFIED)
    job.history.language = summary.language
    job.history.parser_version = summary.parser_version or version.parser_version


def _observe_gate(job: Job, now: float) -> None:
    """A hold fixes the counts: they say what the file was like before a reviewer corrected it."""
    of_file = [finding for finding in job.findings if finding.kind and finding.kind not in _POLICY_KINDS]
    job.history.finding_counts.clear()
    job.history.finding_counts.update(Counter(finding.kind for finding in of_file))
    if job.state == JobState.JOB_STATE_NEEDS_REVIEW:
        job.history.held_for.extend(sorted({finding.kind for finding in of_file if finding.holds}))
        mark(job, TraceStep.TRACE_STEP_HELD if job.history.held_for else TraceStep.TRACE_STEP_HELD_BY_POLICY, now)
