"""The searchable fields of one job. They are the same in its record and in the log, under `jobs`."""

from google.protobuf.timestamp_pb2 import Timestamp

from pressmark.v1.content_pb2 import SourceType
from pressmark.v1.errors_pb2 import ErrorReason
from pressmark.v1.job_pb2 import Job, JobKind, JobState, Standing, TraceStep
from pressmark_server.catalog import history
from pressmark_server.enums import word
from pressmark_server.storage.cluster import Json

_KEYWORDS = (
    # Sorts by time, and ends with the job's id.
    "place",
    # These two are absent from a call that started no job.
    *("kind", "state"),
    *("standing", "batch", "source", "owner", "requester", "roles"),
    # The owner, while the job needs one.
    "waits_for",
    "marks",
    # These are present once a file has been judged.
    *("quality", "format", "language", "parser_version"),
)
MAPPING: Json = {
    **{name: {"type": "keyword"} for name in _KEYWORDS},
    **{name: {"type": "date", "format": "epoch_millis"} for name in ("created", "ended")},
    "revision": {"type": "long"},
}
_JUDGED_KINDS = (JobKind.JOB_KIND_INGEST, JobKind.JOB_KIND_REPROCESS)
_WITH_REASON = (Standing.STANDING_FAILED, Standing.STANDING_SKIPPED)
# Each is named for its field of QualityCounts.
_COUNTED_STEPS = {
    TraceStep.TRACE_STEP_HELD: "held",
    TraceStep.TRACE_STEP_HELD_BY_POLICY: "held_by_policy",
    TraceStep.TRACE_STEP_APPROVED: "approved",
    TraceStep.TRACE_STEP_REJECTED: "rejected",
}


def having(**terms: str | list[str] | None) -> list[Json]:
    """The filters for the jobs whose fields have these values, or one of them. An empty value stands for any."""
    return [
        {"terms": {f"jobs.{field}": [value] if isinstance(value, str) else value}}
        for field, value in terms.items()
        if value
    ]


def within(field: str, **bounds: int | str) -> Json:
    """The filter for a range, whose bounds are named as OpenSearch names them."""
    return {"range": {f"jobs.{field}": bounds}}


def present(field: str) -> Json:
    return {"exists": {"field": f"jobs.{field}"}}


def place_from(time: Timestamp) -> str:
    """What sorts after the places of the jobs that came before a time, and before the rest."""
    return f"{max(0, time.seconds * 10**6 + time.nanos // 1000):018}"


def id_at(place: str) -> str:
    return place.partition("/")[2]


def of_job(job: Job, *, is_latest: bool = False) -> Json:
    """`is_latest` says that it is the work on its document's latest revision."""
    standing = history.standing(job)
    steps = {milestone.step for milestone in job.history.milestones}
    marks = {
        "parsed": TraceStep.TRACE_STEP_PARSED in steps,
        "published": TraceStep.TRACE_STEP_PUBLISHED in steps,
        "unresolved": is_latest and standing == Standing.STANDING_FAILED,
        "handed_over": job.history.HasField("log_time"),
        f"reason:{Standing.Name(standing)}:{ErrorReason.Name(job.error.reason)}": standing in _WITH_REASON,
    }
    source: Json = {
        "place": f"{place_from(job.create_time)}/{job.id}",
        "kind": job.kind and JobKind.Name(job.kind),
        "state": job.state and JobState.Name(job.state),
        "standing": Standing.Name(standing),
        "revision": job.revision,
        "batch": job.batch_id,
        "source": job.source_id,
        "owner": job.owner,
        "requester": job.requester,
        "roles": list(job.requester_roles),
        "waits_for": (marks["unresolved"] or standing == Standing.STANDING_NEEDS_REVIEW) and job.owner,
        "marks": [mark for mark, holds in marks.items() if holds],
        "created": job.create_time.ToMilliseconds(),
        "ended": job.end_time.ToMilliseconds(),
    }
    if job.kind in _JUDGED_KINDS and (marks["parsed"] or standing == Standing.STANDING_FAILED):
        source |= {
            "quality": _quality(job, steps),
            "format": job.history.format and word(SourceType, job.history.format),
            "language": job.history.language,
            "parser_version": job.history.parser_version,
        }
    return {field: value for field, value in source.items() if value}


def _quality(job: Job, steps: set[TraceStep.ValueType]) -> list[str]:
    """What the file counts towards: fields of QualityCounts, and FIELD:KEY for its maps."""
    counted = ["files", *(name for step, name in _COUNTED_STEPS.items() if step in steps)]
    if job.state == JobState.JOB_STATE_FAILED and job.error.reason != ErrorReason.ERROR_REASON_REJECTED:
        counted += ["failed", f"failures:{word(ErrorReason, job.error.reason)}"]
    return counted + [f"findings:{kind}" for kind in job.history.finding_counts]
