"""The rules for callers' changes. Each edits a record in memory and returns the call's answer."""

from pressmark.v1.document_pb2 import Labels
from pressmark.v1.document_service_pb2 import RollbackAccess
from pressmark.v1.errors_pb2 import ErrorReason
from pressmark.v1.job_pb2 import Job, JobKind, JobState, Outcome, TraceStep
from pressmark.v1.source_pb2 import VersionRule
from pressmark_server.catalog import (
    bounds,
    corrections,
    garbage,
    guards,
    history,
    jobs,
    ordering,
    policy,
    review,
    versions,
)
from pressmark_server.catalog.guards import CONTENT, Call
from pressmark_server.catalog.labels import SHARED_LABELS, add_access, copy_label, is_official
from pressmark_server.catalog.record import active, expiry, latest, seconds, timestamp, version_numbered
from pressmark_server.catalog.v1.record_pb2 import Record, Step, Version
from pressmark_server.errors import ServiceError, invalid, not_found, wrong_state

_NEVER_PUBLISHED = (JobState.JOB_STATE_FAILED, JobState.JOB_STATE_CANCELLED, JobState.JOB_STATE_SUPERSEDED)
# Each is a file that a worker may have to parse before it can judge the latest.
_MAX_RIVALS = 8
_REMEMBERED_CALLS = 100
_CATALOG_OUT_OF_REACH = (
    "a tombstone and revocation notes with the document's id and access lists, "
    "and earlier records in backups, snapshots and unmerged segments"
)


class OriginalNeeded(Exception):
    """The upload would be accepted, once its bytes are stored under a name that the record can take."""


def ingest(record: Record, call: Call, upload: Version, now: float) -> Job:
    """`upload.original` names the bytes if the caller has stored them. Its source has already given it its defaults."""
    policy.check_source(record, upload)
    version = _with_newest_labels(record, call, _with_corrections(record, call, upload))
    current = latest(record)
    is_same_upload = current is not None and versions.as_uploaded(current) == versions.as_uploaded(version)
    same = is_same_upload and current is not None and current.parser_version == version.parser_version
    if guards.is_late(record, call, tie_is_late=not is_same_upload):
        return _stale(record, call)
    guards.check_revision(record, call)
    if current and same and record.job.state not in _NEVER_PUBLISHED:
        guards.note_sequence(record, call, CONTENT, *SHARED_LABELS)
        _note_fetch(current, version)
        return _answer(record.job, Outcome.OUTCOME_UNCHANGED)
    has_bytes = versions.borrow_blobs(record, version)
    pending = [*versions.rivals(record), current] if current and jobs.is_unpublished(record) else []
    if newer := versions.newer_than(version, active(record), pending, now):
        return _stale(record, call, versions.why_stale(newer))
    guards.check_not_scheduled(record, call, seconds(ordering.stated_time(version) or timestamp(0)), now)
    if ordering.needs_the_file(version):
        version.rivals.extend(other.revision.number for other in pending)
    if len(version.rivals) > _MAX_RIVALS:
        message = f"more than {_MAX_RIVALS} uploads of this document are waiting to be put in order; try again"
        raise ServiceError(ErrorReason.ERROR_REASON_QUEUE_FULL, message)
    if not has_bytes and not garbage.may_be_named(record, version.original):
        raise OriginalNeeded
    if current and is_same_upload:
        versions.carry_replacements(current, version)
    guards.note_sequence(record, call, CONTENT, *SHARED_LABELS)
    return add_revision(record, call, JobKind.JOB_KIND_INGEST, version, now)


def rollback(record: Record, call: Call, number: int, whose: RollbackAccess.ValueType, now: float) -> Job:
    if guards.is_late(record, call):
        return _stale(record, call)
    guards.check_revision(record, call)
    earlier = version_numbered(record, number)
    if not earlier:
        raise not_found(f"Revision {number} of that document")
    guards.check_not_scheduled(record, call, now, now)
    version = _with_newest_labels(record, call, earlier)
    revision = version.revision
    if not whose and any(access != revision.labels.access for access in record.access):
        raise invalid(f"revision {number} had other access than the document has today: say in `access` which to keep")
    if whose == RollbackAccess.ROLLBACK_ACCESS_CURRENT:
        if len(record.access) > 1:
            raise wrong_state("an unpublished upload has other access than the published one: set the access first")
        revision.labels.access.CopyFrom(record.access[0])
    else:
        guards.note_sequence(record, call, "access")
    guards.note_sequence(record, call, CONTENT, "metadata", "authority")
    if call.source:
        policy.govern_again(version, call.source)
    version.rolled_back_date.CopyFrom(ordering.stated_time(earlier) or timestamp(0))
    version.rolled_back_date.SetInParent()
    version.ClearField("rivals")
    revision.labels.ClearField("validity")
    revision.ClearField("replaces")
    is_as_approved = revision.review.approved and versions.audience(version) == versions.audience(earlier)
    if not is_as_approved or corrections.are_lacking(record, version):
        revision.ClearField("review")
    versions.apply_validity(version, now)
    return add_revision(record, call, JobKind.JOB_KIND_ROLLBACK, version, now)


def reprocess(record: Record, call: Call, parser_version: str, now: float) -> Job:
    """It says nothing new about content or labels, so it has no use for a sequence."""
    guards.check_revision(record, call)
    if not record.versions:
        raise not_found("The document")
    if record.job.state == JobState.JOB_STATE_CANCELLED:
        raise wrong_state(f"revision {record.revisions} was cancelled; roll back to the one that you want first")
    version = Version()
    version.CopyFrom(record.versions[-1])
    version.ClearField("parsed")
    version.revision.ClearField("review")
    version.parser_version = parser_version
    if call.source:
        policy.govern_again(version, call.source)
    return add_revision(record, call, JobKind.JOB_KIND_REPROCESS, version, now)


def update(record: Record, call: Call, labels: Labels, fields: list[str], number: int, now: float) -> Job:
    """Changes only `fields`. `number` is the revision whose validity is meant."""
    sequence = call.guards.sequence
    fields = [field for field in fields if not sequence or sequence >= record.sequences.get(field, 0)]
    if not fields:
        return _stale(record, call)
    guards.check_revision(record, call)
    if not record.versions:
        raise not_found("The document")
    if call.source and "access" in fields:
        bounds.confine_given(labels.access, call.source)
    if call.source and "authority" in fields and is_official(labels):
        bounds.check_authority(labels, call.source)
        review.check_may_become_official(record)
    if "validity" in fields:
        versions.set_validity(record, number, labels, now)
    for version in versions.in_use(record):
        for field in set(fields).intersection(SHARED_LABELS):
            copy_label(labels, version.revision.labels, field)
    if fields != ["access"]:
        review.judge_again(record)
    if "access" in fields:
        for version in versions.in_use(record):
            version.ClearField("cut")
        del record.access[:]
        record.access.append(labels.access)
        record.job.access_narrowed = False
    guards.note_sequence(record, call, *fields)
    record.updates.append(job := _start(record, call, JobKind.JOB_KIND_UPDATE, now))
    return _accepted(record, job, now)


def delete(record: Record, call: Call, now: float) -> Job:
    """Leaves a tombstone, so that numbers never start again and a late upload is known for what it is."""
    if guards.is_late(record, call, tie_is_late=False):
        return _stale(record, call)
    guards.check_revision(record, call)
    guards.note_sequence(record, call, CONTENT, *SHARED_LABELS)
    record.revisions += 1
    job = _start(record, call, JobKind.JOB_KIND_DELETE, now)
    job.purge_report.add(store="catalog", removed=len(record.versions), out_of_reach=_CATALOG_OUT_OF_REACH)
    for ended in (record.job, *record.updates):
        if ended.id:
            jobs.archive(record, ended, now)
    entry = garbage.retire(record, (build.number for build in record.builds.values()), now)
    entry.until = max(other.until for other in record.retired)
    entry.purge.CopyFrom(job)
    # Access that is newer than the Delete still has to beat an upload that falls between the two.
    access_is_newer = record.sequences.get("access", 0) > record.sequences.get(CONTENT, 0)
    del record.access[: -1 if access_is_newer else None]
    for field in ("versions", "active", "builds", "job", "updates"):
        record.ClearField(field)
    return _accepted(record, job, now)


def cancel(record: Record, job_id: str, by: str, now: float) -> Job:
    job = record.job
    if job.id == job_id and jobs.is_unpublished(record):
        interrupt(record)
        history.mark(job, TraceStep.TRACE_STEP_CANCELLED, now, actor=by)
        jobs.end(job, JobState.JOB_STATE_CANCELLED, now)
        jobs.settle(record, now)
    if job.id != job_id or job.state != JobState.JOB_STATE_CANCELLED:
        raise wrong_state("only the job of a revision that is still waiting to be published can be cancelled")
    return job


def expire(record: Record, by: str, since: float, now: float) -> None:
    """Ends the revisions that were accepted before the document `by`, which replaces this one, was published."""
    for version in versions.in_use(record):
        revision = version.revision
        if seconds(revision.create_time) <= since < expiry(revision):
            revision.expire_time.CopyFrom(timestamp(since))
            revision.replaced_by = by
            interrupt(record)
    jobs.settle(record, now)


def interrupt(record: Record) -> None:
    """Clears the lease, so that a worker which still holds its lease has seen every change."""
    if record.lease.step == Step.STEP_INGEST:
        record.job.attempts -= 1
        record.job.state = JobState.JOB_STATE_RECEIVED
    garbage.abandon_lease(record)
    record.ClearField("trouble")


def add_revision(record: Record, call: Call, kind: JobKind.ValueType, version: Version, now: float) -> Job:
    if not version.HasField("parsed"):
        corrections.drop_blocks(version)
    version.lacks_corrections = corrections.are_lacking(record, version)
    record.revisions += 1
    job = _start(record, call, kind, now, version)
    revision = version.revision
    revision.number, revision.trace_id = record.revisions, job.id
    revision.create_time.CopyFrom(job.create_time)
    revision.ClearField("publish_time")
    if not revision.HasField("effective_time"):
        versions.apply_validity(version, now)
    record.versions.append(version)
    add_access(record, revision.labels.access)
    job.access_narrowed = len(record.access) > 1
    if record.HasField("job"):
        jobs.archive(record, record.job, now)
    record.job.CopyFrom(job)
    versions.forget_old(record, call.kept_revisions, now)
    return _accepted(record, job, now)


def _start(record: Record, call: Call, kind: JobKind.ValueType, now: float, version: Version | None = None) -> Job:
    record.tenant, record.document_id = call.tenant, call.document_id
    interrupt(record)
    job = jobs.new_job(record, kind, call.requester, now)
    job.batch_id, job.requester_roles[:], job.traceparent = call.batch_id, call.roles, call.traceparent
    if (version := version or latest(record)) and version.revision.source_id:
        job.source_id, job.owner = version.revision.source_id, (call.source or version.policy).owner
    record.answered.add(request=call.request, job=record.jobs)
    del record.answered[:-_REMEMBERED_CALLS]
    return job


def _accepted(record: Record, job: Job, now: float) -> Job:
    jobs.settle(record, now)
    return _answer(jobs.find_job(record, job.id) or job, Outcome.OUTCOME_ACCEPTED)


def _answer(job: Job, outcome: Outcome.ValueType) -> Job:
    answer = Job(outcome=outcome)
    answer.MergeFrom(job)
    return answer


def _stale(record: Record, call: Call, why: str = "") -> Job:
    job = Job(document_id=call.document_id, revision=record.revisions, state=JobState.JOB_STATE_SUPERSEDED)
    if why:
        job.error.message = why
    return _answer(job, Outcome.OUTCOME_STALE)


def _note_fetch(current: Version, upload: Version) -> None:
    """The file was still the same then, so whatever was fetched before that is older."""
    fetched, by_fetch = upload.revision.fetch_time, upload.policy.version_rule == VersionRule.VERSION_RULE_FETCH_TIME
    if by_fetch and seconds(fetched) > seconds(ordering.fetch_time(current)):
        current.revision.fetch_time.CopyFrom(fetched)


def _with_corrections(record: Record, call: Call, upload: Version) -> Version:
    earlier = versions.same_file(record, upload)
    if not (earlier and earlier.corrections):
        return upload
    version = Version()
    version.CopyFrom(upload)
    corrections.carry(earlier, version, record.access[-1])
    if call.source:
        bounds.confine(version.revision.labels.access, call.source)
    return version


def _with_newest_labels(record: Record, call: Call, given: Version) -> Version:
    """A copy in which labels that a later event has already set keep their values."""
    version = Version()
    version.CopyFrom(given)
    today = Labels()
    today.CopyFrom((latest(record) or given).revision.labels)
    if record.access:
        today.access.CopyFrom(record.access[-1])
    for field in SHARED_LABELS:
        if 0 < call.guards.sequence < record.sequences.get(field, 0):
            copy_label(today, version.revision.labels, field)
    return version
