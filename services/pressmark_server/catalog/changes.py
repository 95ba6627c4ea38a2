"""The rules for callers' changes. Each edits a record in memory and returns the call's answer."""

from dataclasses import dataclass

from pressmark.v1.document_pb2 import Access, Authority, Guards, Labels, Revision
from pressmark.v1.document_service_pb2 import RollbackAccess
from pressmark.v1.errors_pb2 import ErrorReason
from pressmark.v1.job_pb2 import Job, JobKind, JobState, Outcome
from pressmark_server.catalog import garbage, jobs, review
from pressmark_server.catalog.record import authority, expiry, latest, seconds, timestamp, version_numbered
from pressmark_server.catalog.v1.record_pb2 import Record, Step, Version
from pressmark_server.errors import ServiceError, invalid, not_found, wrong_state

# The labels that belong to the document, where validity belongs to one revision.
SHARED_LABELS = ("access", "metadata", "authority")
_CONTENT = "content"
_REMEMBERED_CALLS = 100
_CATALOG_OUT_OF_REACH = "a tombstone with the document's id, and earlier records in snapshots and unmerged segments"


@dataclass(frozen=True)
class Call:
    """A caller's request to change one document. `request` is a hash that only a retry of it shares."""

    tenant: str
    document_id: str
    requester: str
    request: int
    guards: Guards
    kept_revisions: int


class OriginalNeeded(Exception):
    """The upload would be accepted, once its bytes are stored under a name that the record can take."""


def earlier_answer(record: Record, call: Call) -> str | None:
    """The id of the job that this very call has already started."""
    numbers = (answered.job for answered in record.answered if answered.request == call.request)
    return next((jobs.job_id(record.key, number) for number in numbers), None)


def ingest(record: Record, call: Call, upload: Version, now: float) -> Job:
    """`upload.original` names the bytes if the caller has stored them."""
    version = _with_newest_labels(record, call, upload)
    current = latest(record)
    is_same_upload = current is not None and _upload(current) == _upload(version)
    same = is_same_upload and current is not None and current.parser_version == version.parser_version
    if _is_late(record, call, tie_is_late=not is_same_upload):
        return _stale(record, call)
    _check_revision(record, call)
    if same and record.job.state not in (JobState.JOB_STATE_FAILED, JobState.JOB_STATE_CANCELLED):
        _note_sequence(record, call, _CONTENT, *SHARED_LABELS)
        return _answer(record.job, Outcome.OUTCOME_UNCHANGED)
    _check_not_scheduled(record, call, seconds(version.revision.labels.validity.effective_time), now)
    if current and is_same_upload:
        _carry_replacements(current, version)
    if not _borrow_blobs(record, version) and not garbage.may_be_named(record, version.original):
        raise OriginalNeeded
    _note_sequence(record, call, _CONTENT, *SHARED_LABELS)
    return _add_revision(record, call, JobKind.JOB_KIND_INGEST, version, now)


def rollback(record: Record, call: Call, number: int, whose: RollbackAccess.ValueType, now: float) -> Job:
    if _is_late(record, call):
        return _stale(record, call)
    _check_revision(record, call)
    earlier = version_numbered(record, number)
    if not earlier:
        raise not_found(f"Revision {number} of that document")
    _check_not_scheduled(record, call, now, now)
    version = _with_newest_labels(record, call, earlier)
    revision = version.revision
    if not whose and any(access != revision.labels.access for access in record.access):
        raise invalid(f"revision {number} had other access than the document has today: say in `access` which to keep")
    if whose == RollbackAccess.ROLLBACK_ACCESS_CURRENT:
        if len(record.access) > 1:
            raise wrong_state("an unpublished upload has other access than the published one: set the access first")
        revision.labels.access.CopyFrom(record.access[0])
    else:
        _note_sequence(record, call, "access")
    _note_sequence(record, call, _CONTENT, "metadata", "authority")
    revision.labels.ClearField("validity")
    revision.ClearField("replaces")
    if not revision.review.approved or _audience(version) != _audience(earlier):
        revision.ClearField("review")
    _apply_validity(revision, now)
    return _add_revision(record, call, JobKind.JOB_KIND_ROLLBACK, version, now)


def reprocess(record: Record, call: Call, parser_version: str, now: float) -> Job:
    """It says nothing new about content or labels, so it has no use for a sequence."""
    _check_revision(record, call)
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
    _check_revision(record, call)
    if not record.versions:
        raise not_found("The document")
    if "validity" in fields:
        _set_validity(record, number, labels, now)
    for version in record.versions:
        if version.revision.number in (record.active, record.revisions):
            for field in set(fields).intersection(SHARED_LABELS):
                _copy_label(labels, version.revision.labels, field)
    if "authority" in fields:
        _judge_again(record)
    if "access" in fields:
        del record.access[:]
        record.access.append(labels.access)
        record.job.access_narrowed = False
    _note_sequence(record, call, *fields)
    record.updates.append(job := _start(record, call, JobKind.JOB_KIND_UPDATE, now))
    return _accepted(record, job, now)


def delete(record: Record, call: Call, now: float) -> Job:
    """Leaves a tombstone, so that numbers never start again and a late upload is known for what it is."""
    if _is_late(record, call, tie_is_late=False):
        return _stale(record, call)
    _check_revision(record, call)
    _note_sequence(record, call, _CONTENT, *SHARED_LABELS)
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
    access_is_newer = record.sequences.get("access", 0) > record.sequences.get(_CONTENT, 0)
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
        _apply_validity(revision, now)
    record.versions.append(version)
    _add_access(record, revision.labels.access)
    job.access_narrowed = len(record.access) > 1
    if record.HasField("job"):
        jobs.archive(record, record.job, now)
    record.job.CopyFrom(job)
    _forget_old_versions(record, call.kept_revisions, now)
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


def _is_late(record: Record, call: Call, tie_is_late: bool = True) -> bool:
    sequence, seen = call.guards.sequence, record.sequences.get(_CONTENT, 0)
    return sequence > 0 and (sequence < seen or (sequence == seen and tie_is_late))


def _note_sequence(record: Record, call: Call, *fields: str) -> None:
    for field in fields:
        if call.guards.sequence > record.sequences.get(field, 0):
            record.sequences[field] = call.guards.sequence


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
            _copy_label(today, version.revision.labels, field)
    return version


def _copy_label(source: Labels, target: Labels, field: str) -> None:
    if field == "authority":
        target.authority = source.authority
    else:
        getattr(target, field).CopyFrom(getattr(source, field))


def _check_revision(record: Record, call: Call) -> None:
    number = record.revisions if record.versions else 0
    if call.guards.HasField("if_revision") and call.guards.if_revision != number:
        found = f"the latest revision is {number}" if number else "there is no such document"
        raise ServiceError(
            ErrorReason.ERROR_REASON_REVISION_MISMATCH, f"if_revision is {call.guards.if_revision}, but {found}"
        )


def _check_not_scheduled(record: Record, call: Call, effective: float, now: float) -> None:
    """Only one revision can be pending, so this year's rule and next year's must not drop each other unasked."""
    if not jobs.is_unpublished(record) or call.guards.replace_scheduled:
        return
    revision = record.versions[-1].revision
    if seconds(revision.effective_time) > max(now, seconds(revision.create_time)):
        why = f"waits to take effect at {revision.effective_time.ToJsonString()};"
    elif effective > now:
        why = "is not yet published; wait for its job, or"
    else:
        return
    message = f"revision {revision.number} {why} set replace_scheduled to drop it"
    raise ServiceError(ErrorReason.ERROR_REASON_REVISION_SCHEDULED, message)


def _upload(version: Version) -> tuple[object, ...]:
    """What two uploads must share to be the same."""
    revision, labels = version.revision, version.revision.labels
    return (
        (revision.file_hash, revision.filename, version.given_label, list(revision.replaces)),
        (labels.access, labels.metadata, labels.authority or Authority.AUTHORITY_OFFICIAL, labels.validity),
        (version.options.chunk_profile, version.options.ticket_fields, version.options.pdf_pipeline),
    )


def _carry_replacements(current: Version, version: Version) -> None:
    """The same upload, read by a newer parser, neither comes back from being replaced nor replaces anything again."""
    version.has_replaced = current.has_replaced
    if current.revision.replaced_by:
        version.revision.replaced_by = current.revision.replaced_by
        version.revision.effective_time.CopyFrom(current.revision.effective_time)
        version.revision.expire_time.CopyFrom(current.revision.expire_time)


def _borrow_blobs(record: Record, version: Version) -> bool:
    """Takes what a kept revision has already stored and parsed of the same file. Returns whether it had the bytes."""
    if record.job.error.reason == ErrorReason.ERROR_REASON_BLOB_LOST:
        return False
    for other in reversed(record.versions):
        # A parse shows that the stored bytes were sound.
        if other.revision.file_hash == version.revision.file_hash and other.HasField("parsed"):
            version.original = other.original
            if _reading(other) == _reading(version):
                version.parsed.CopyFrom(other.parsed)
                if other.revision.review.approved and _audience(other) == _audience(version):
                    version.revision.review.CopyFrom(other.revision.review)
            return True
    return False


def _reading(version: Version) -> tuple[object, ...]:
    """What decides how a file's bytes are parsed."""
    options = version.options
    return version.revision.filename, version.parser_version, options.ticket_fields, options.pdf_pipeline


def _audience(version: Version) -> tuple[object, ...]:
    """What a reviewer's approval took for granted."""
    return version.revision.labels.access, authority(version)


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


def _set_validity(record: Record, number: int, labels: Labels, now: float) -> None:
    version = version_numbered(record, number) if number in (record.active, record.revisions) else None
    if not version:
        raise invalid("to change validity, `revision` must name the published or the latest revision")
    if number == record.active and seconds(labels.validity.effective_time) > now:
        raise invalid(f"revision {number} is already published, so it cannot take effect in the future")
    _copy_label(labels, version.revision.labels, "validity")
    _apply_validity(version.revision, seconds(version.revision.create_time))


def _apply_validity(revision: Revision, accepted: float) -> None:
    validity = revision.labels.validity
    given = validity.HasField("effective_time")
    revision.effective_time.CopyFrom(validity.effective_time if given else timestamp(accepted))
    revision.ClearField("expire_time")
    revision.ClearField("replaced_by")
    if validity.HasField("expire_time"):
        revision.expire_time.CopyFrom(validity.expire_time)


def _forget_old_versions(record: Record, kept: int, now: float) -> None:
    earlier = [place for place, old in enumerate(record.versions[:-1]) if old.revision.number != record.active]
    if forgotten := earlier[: max(0, len(earlier) - kept)]:
        for place in reversed(forgotten):
            del record.versions[place]
        garbage.retire(record, [], now)
