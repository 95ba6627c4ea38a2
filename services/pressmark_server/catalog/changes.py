"""The rules for callers' changes. Each edits a record in memory and returns the call's answer."""

from pressmark.v1.document_pb2 import Access, Labels
from pressmark.v1.document_service_pb2 import RollbackAccess
from pressmark.v1.job_pb2 import Job, JobKind, JobState, Outcome
from pressmark_server.catalog import garbage, guards, jobs, review, versions
from pressmark_server.catalog.guards import CONTENT, Call
from pressmark_server.catalog.record import expiry, latest, seconds, timestamp, version_numbered
from pressmark_server.catalog.v1.record_pb2 import Record, Step, Version
from pressmark_server.errors import invalid, not_found, wrong_state

# The labels that belong to the document, where validity belongs to one revision.
SHARED_LABELS = ("access", "metadata", "authority")
_REMEMBERED_CALLS = 100
_CATALOG_OUT_OF_REACH = "a tombstone with the document's id, and earlier records in snapshots and unmerged segments"


class OriginalNeeded(Exception):
    """The upload would be accepted, once its bytes are stored under a name that the record can take."""


def ingest(record: Record, call: Call, upload: Version, now: float) -> Job:
    """`upload.original` names the bytes if the caller has stored them."""
    version = _with_newest_labels(record, call, upload)
    current = latest(record)
    is_same_upload = current is not None and versions.as_uploaded(current) == versions.as_uploaded(version)
    same = is_same_upload and current is not None and current.parser_version == version.parser_version
    if guards.is_late(record, call, tie_is_late=not is_same_upload):
        return _stale(record, call)
    guards.check_revision(record, call)
    if same and record.job.state not in (JobState.JOB_STATE_FAILED, JobState.JOB_STATE_CANCELLED):
        guards.note_sequence(record, call, CONTENT, *SHARED_LABELS)
        return _answer(record.job, Outcome.OUTCOME_UNCHANGED)
    guards.check_not_scheduled(record, call, seconds(version.revision.labels.validity.effective_time), now)
    if current and is_same_upload:
        versions.carry_replacements(current, version)
    if not versions.borrow_blobs(record, version) and not garbage.may_be_named(record, version.original):
        raise OriginalNeeded
    guards.note_sequence(record, call, CONTENT, *SHARED_LABELS)
    return _add_revision(record, call, JobKind.JOB_KIND_INGEST, version, now)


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
    revision.labels.ClearField("validity")
    revision.ClearField("replaces")
    if not revision.review.approved or versions.audience(version) != versions.audience(earlier):
        revision.ClearField("review")
    versions.apply_validity(revision, now)
    return _add_revision(record, call, JobKind.JOB_KIND_ROLLBACK, version, now)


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
    return _add_revision(record, call, JobKind.JOB_KIND_REPROCESS, version, now)


def update(record: Record, call: Call, labels: Labels, fields: list[str], number: int, now: float) -> Job:
    """Changes only `fields`. `number` is the revision whose validity is meant."""
    sequence = call.guards.sequence
    fields = [field for field in fields if not sequence or sequence >= record.sequences.get(field, 0)]
    if not fields:
        return _stale(record, call)
    guards.check_revision(record, call)
    if not record.versions:
        raise not_found("The document")
    if "validity" in fields:
        versions.set_validity(record, number, labels, now)
    for version in record.versions:
        if version.revision.number in (record.active, record.revisions):
            for field in set(fields).intersection(SHARED_LABELS):
                versions.copy_label(labels, version.revision.labels, field)
    if "authority" in fields:
        _judge_again(record)
    if "access" in fields:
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


def cancel(record: Record, job_id: str, now: float) -> Job:
    job = record.job
    if job.id == job_id and jobs.is_unpublished(record):
        interrupt(record)
        jobs.end(job, JobState.JOB_STATE_CANCELLED, now)
        jobs.settle(record, now)
    if job.id != job_id or job.state != JobState.JOB_STATE_CANCELLED:
        raise wrong_state("only the job of a revision that is still waiting to be published can be cancelled")
    return job


def expire(record: Record, by: str, since: float, now: float) -> None:
    """Ends the revisions that were accepted before the document `by`, which replaces this one, was published."""
    for version in record.versions:
        revision = version.revision
        in_use = revision.number in (record.active, record.revisions)
        if in_use and seconds(revision.create_time) <= since < expiry(revision):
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


def _add_revision(record: Record, call: Call, kind: JobKind.ValueType, version: Version, now: float) -> Job:
    record.revisions += 1
    job = _start(record, call, kind, now)
    revision = version.revision
    revision.number, revision.trace_id = record.revisions, job.id
    revision.create_time.CopyFrom(job.create_time)
    revision.ClearField("publish_time")
    if not revision.HasField("effective_time"):
        versions.apply_validity(revision, now)
    record.versions.append(version)
    _add_access(record, revision.labels.access)
    job.access_narrowed = len(record.access) > 1
    if record.HasField("job"):
        jobs.archive(record, record.job, now)
    record.job.CopyFrom(job)
    versions.forget_old(record, call.kept_revisions, now)
    return _accepted(record, job, now)


def _start(record: Record, call: Call, kind: JobKind.ValueType, now: float) -> Job:
    record.tenant, record.document_id = call.tenant, call.document_id
    interrupt(record)
    job = jobs.new_job(record, kind, call.requester, now)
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


def _stale(record: Record, call: Call) -> Job:
    job = Job(document_id=call.document_id, revision=record.revisions, state=JobState.JOB_STATE_SUPERSEDED)
    return _answer(job, Outcome.OUTCOME_STALE)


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
            versions.copy_label(today, version.revision.labels, field)
    return version


def _judge_again(record: Record) -> None:
    """A new authority can lift the hold on a draft. It must not make a published draft official unreviewed."""
    published = version_numbered(record, record.active)
    if published and review.needs_review(published):
        raise invalid("the published file is marked as a draft; upload it as official, and a reviewer will decide")
    if review.is_held(record, record.revisions) and not review.needs_review(record.versions[-1]):
        record.job.state, record.job.next_action = JobState.JOB_STATE_RECEIVED, ""


def _add_access(record: Record, access: Access) -> None:
    others = [other for other in record.access if other != access] if record.active else []
    del record.access[:]
    record.access.extend([*others, access])
