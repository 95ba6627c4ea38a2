"""A job's steps, in words."""

from google.protobuf.timestamp_pb2 import Timestamp

from pressmark.v1.errors_pb2 import ErrorReason
from pressmark.v1.job_pb2 import Job, JobKind, Standing, TraceStep
from pressmark.v1.report_service_pb2 import TraceEvent
from pressmark_server.catalog import history
from pressmark_server.catalog.record import seconds

_RECEIVED = {
    JobKind.JOB_KIND_INGEST: "The file was uploaded and stored as revision {}.",
    JobKind.JOB_KIND_UPDATE: "A change of access or other labels was accepted.",
    JobKind.JOB_KIND_DELETE: "A request to delete the document was accepted.",
    JobKind.JOB_KIND_ROLLBACK: "A rollback was accepted as revision {}.",
    JobKind.JOB_KIND_REPROCESS: "A request to read the file again was accepted as revision {}.",
}
_SENTENCES = {
    TraceStep.TRACE_STEP_FILE_REUSED: "It uses the file of an earlier upload.",
    TraceStep.TRACE_STEP_STARTED: "A worker began on it.",
    TraceStep.TRACE_STEP_RETRIED: "An attempt was cut short, and the job went back in the queue{meanwhile}.",
    TraceStep.TRACE_STEP_PARSED: "The file was parsed, with {findings}.",
    TraceStep.TRACE_STEP_PASSED: "The checks found no reason to hold it.",
    TraceStep.TRACE_STEP_HELD: "It was held for a reviewer, because of: {held_for}.",
    TraceStep.TRACE_STEP_HELD_BY_POLICY: "It was held for a reviewer, only because of its source's review policy.",
    TraceStep.TRACE_STEP_APPROVED: "A reviewer approved it{corrected}.",
    TraceStep.TRACE_STEP_REJECTED: "A reviewer rejected it, so it was not published.",
    TraceStep.TRACE_STEP_SCHEDULED: "It began to wait for its effective time, {effective}.",
    TraceStep.TRACE_STEP_PUBLISHED: "It was indexed and published, as {passages}.",
    TraceStep.TRACE_STEP_RELABELLED: "The change is fully in effect.",
    TraceStep.TRACE_STEP_FAILED: "It failed{because}.",
    TraceStep.TRACE_STEP_CANCELLED: "It was cancelled, so it was not published.",
    TraceStep.TRACE_STEP_SUPERSEDED: "A later change to the document took its place before it finished.",
    TraceStep.TRACE_STEP_REPLACED: "Searches stopped showing it, because another was published in its place.",
    TraceStep.TRACE_STEP_EXPIRED: "Searches stopped showing it, because it expired.",
    TraceStep.TRACE_STEP_DELETED: "The document was deleted, and left every search.",
    TraceStep.TRACE_STEP_PURGED: "The document's stored files and passages were erased.",
    TraceStep.TRACE_STEP_UNCHANGED: "The same file and labels were already there, so nothing changed.",
    TraceStep.TRACE_STEP_STALE: "A newer version had already come, so nothing changed{because}.",
    TraceStep.TRACE_STEP_SKIPPED: "The file was not taken{because}.",
}
_ENDINGS = {
    Standing.STANDING_DELETED: TraceStep.TRACE_STEP_PURGED,
    Standing.STANDING_FAILED: TraceStep.TRACE_STEP_FAILED,
    Standing.STANDING_SUPERSEDED: TraceStep.TRACE_STEP_SUPERSEDED,
    Standing.STANDING_CANCELLED: TraceStep.TRACE_STEP_CANCELLED,
    Standing.STANDING_UNCHANGED: TraceStep.TRACE_STEP_UNCHANGED,
    Standing.STANDING_STALE: TraceStep.TRACE_STEP_STALE,
    Standing.STANDING_SKIPPED: TraceStep.TRACE_STEP_SKIPPED,
}


def event(job: Job, step: TraceStep.ValueType, time: Timestamp, actor: str = "", related: str = "") -> TraceEvent:
    kinds = [f"{_words(kind)} ({count})" for kind, count in sorted(job.history.finding_counts.items())]
    chunks, corrected = job.progress.total_chunks, job.history.corrected
    because = f": {job.error.message.rstrip('.')}" if job.error.message else ""
    message = _SENTENCES[step].format(
        findings=f"these findings: {', '.join(kinds)}" if kinds else "no findings",
        held_for=", ".join(map(_words, job.history.held_for)),
        passages=f"{chunks:,} passage{'s' * (chunks != 1)}",
        effective=job.history.effective_time.ToJsonString(),
        corrected=f", after correcting: {', '.join(map(_words, corrected))}" if corrected else "",
        because=because,
        # The error of a job that has ended is its last, which may be another.
        meanwhile="" if job.HasField("end_time") else because,
    )
    return TraceEvent(step=step, time=time, actor=actor, message=message, related_job_id=related)


def own_events(job: Job) -> list[TraceEvent]:
    """The steps that the job itself took, in order."""
    ending = _ending(job)
    if ending and not job.state:
        return [event(job, ending, job.create_time, job.requester, job.history.origin_job_id)]
    message = _RECEIVED[job.kind].format(job.revision)
    events = [
        TraceEvent(step=TraceStep.TRACE_STEP_RECEIVED, time=job.create_time, actor=job.requester, message=message)
    ]
    events += [event(job, taken.step, taken.time, taken.actor) for taken in job.history.milestones]
    if job.history.origin_job_id:
        events.append(event(job, TraceStep.TRACE_STEP_FILE_REUSED, job.create_time, related=job.history.origin_job_id))
    if job.kind == JobKind.JOB_KIND_DELETE:
        events.append(event(job, TraceStep.TRACE_STEP_DELETED, job.create_time, job.requester))
    parsed = history.milestone(job, TraceStep.TRACE_STEP_PARSED)
    went_on = history.milestone(job, TraceStep.TRACE_STEP_SCHEDULED, TraceStep.TRACE_STEP_PUBLISHED)
    if parsed and went_on and not history.milestone(job, TraceStep.TRACE_STEP_APPROVED):
        when = went_on if history.milestone(job, *history.HOLDS) else parsed
        events.append(event(job, TraceStep.TRACE_STEP_PASSED, when.time))
    if ending and not history.milestone(job, ending):
        events.append(event(job, ending, job.end_time))
    # A worker's clock may be behind the one that accepted the job.
    return sorted(events, key=lambda each: (max(seconds(each.time), seconds(job.create_time)), each.step))


def _ending(job: Job) -> TraceStep.ValueType | None:
    standing = history.standing(job)
    if job.error.reason == ErrorReason.ERROR_REASON_REJECTED and job.state:
        return TraceStep.TRACE_STEP_REJECTED
    if job.kind == JobKind.JOB_KIND_UPDATE and standing == Standing.STANDING_PUBLISHED:
        return TraceStep.TRACE_STEP_RELABELLED
    return _ENDINGS.get(standing)


def _words(kind: str) -> str:
    return kind.replace("_", " ")
