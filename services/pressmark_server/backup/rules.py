"""The rules that make a record from a backup fit for today. Each edits it in memory."""

from collections.abc import Collection, Iterable
from enum import StrEnum

from google.protobuf.field_mask_pb2 import FieldMask

from pressmark.v1.document_pb2 import Guards
from pressmark.v1.errors_pb2 import ErrorReason, Failure
from pressmark.v1.job_pb2 import JobState
from pressmark.v1.source_pb2 import Source
from pressmark_server.catalog import changes, governance, jobs, versions
from pressmark_server.catalog.guards import Call
from pressmark_server.catalog.record import expiry, seconds, timestamp
from pressmark_server.catalog.revocation_store import Noted
from pressmark_server.catalog.v1.record_pb2 import Record
from pressmark_server.catalog.v1.revocation_pb2 import Narrowed, Revocation, Shortened
from pressmark_server.sources import entries, revocations
from pressmark_server.sources.v1.entry_pb2 import Entry

# The requester of a restore's jobs.
SUBJECT = "pressmark-restore"
_LOST = Failure(
    reason=ErrorReason.ERROR_REASON_BLOB_LOST,
    message="it was restored from a backup, and its file was no longer in the blob store",
)


class Fate(StrEnum):
    """How a document differs from its backup."""

    DELETED = "deleted"
    NARROWED = "narrowed"
    EXPIRED = "expired"
    CANCELLED = "cancelled"
    LOST = "lost"


def revive(record: Record, notes: Iterable[Noted], blobs: Collection[str], now: float) -> set[Fate]:
    """`notes` are those that it may lack, oldest first. `blobs` are the names that the blob store has for it."""
    was_present = bool(record.versions)
    changes.interrupt(record)
    record.ClearField("builds")
    # Whatever was handed out since the backup is below this, since no record is written each millisecond. So it is
    # all garbage, and no job, parse result or build ever takes the name of one that a caller or a backup knows.
    floor = int(now * 1000)
    record.jobs, record.leases, record.epoch = (max(each, floor) for each in (record.jobs, record.leases, record.epoch))
    # Not so the revisions, whose numbers people read.
    record.reused_from = record.reused_from or record.revisions + 1
    fates: set[Fate] = set()
    for note, is_confirmed in notes:
        record.stamp = max(record.stamp, note.after)
        if note.HasField("deleted"):
            _delete(record, note, now)
        elif record.versions:
            fates |= _withdraw(record, note, is_confirmed, now)
    if not record.versions:
        return {Fate.DELETED} if was_present else set()
    if _drop_lost(record, blobs, now):
        fates.add(Fate.LOST)
    jobs.settle(record, now)
    return fates


def revive_source(entry: Entry, notes: Iterable[Revocation], copied: float, now: float) -> None:
    """`copied` is when the backup began. The catalog's copy may not agree with a source that changed after that."""
    entry.unsettled |= seconds(entry.source.update_time) >= copied
    for note in notes:
        if note.HasField("removed") and entries.is_present(entry):
            entries.remove(entry, note.removed.delete_documents, SUBJECT, now)
        elif entries.is_present(entry):
            FieldMask(paths=revocations.LISTS).MergeMessage(note.lists, entry.source, replace_message_field=True)
            entry.source.update_time.CopyFrom(timestamp(now))
            entry.unsettled = True


def _delete(record: Record, note: Revocation, now: float) -> None:
    """Also of a document that the backup does not have: a question may quote it, and a late upload must be stale."""
    if record.versions or not jobs.purges(record):
        changes.delete(record, Call(note.tenant, note.id, SUBJECT, 0, Guards(), 0), now)
    record.revisions = max(record.revisions, note.deleted.revisions)
    for field, sequence in note.deleted.sequences.items():
        _raise_sequence(record, field, sequence)


def _withdraw(record: Record, note: Revocation, is_confirmed: bool, now: float) -> set[Fate]:
    fates = set()
    if note.HasField("narrowed") and _narrow(record, note.narrowed, is_confirmed, now):
        fates.add(Fate.NARROWED)
    if sum(_shorten(record, shortened) for shortened in note.shortened):
        fates.add(Fate.EXPIRED)
    if jobs.is_unpublished(record) and record.job.revision <= note.cancelled:
        changes.cancel(record, record.job.id, SUBJECT, now)
        fates.add(Fate.CANCELLED)
    return fates


def _narrow(record: Record, narrowed: Narrowed, is_confirmed: bool, now: float) -> bool:
    """Someone new gets in only if these very revisions are known to have been given to them."""
    _raise_sequence(record, "access", narrowed.sequence)
    in_use = versions.in_use(record)
    lists = [*record.access, *(version.revision.labels.access for version in in_use)]
    before = [access.SerializeToString() for access in lists]
    if is_confirmed and all(version.revision.trace_id in narrowed.given_to for version in in_use):
        for access in lists:
            access.CopyFrom(narrowed.access[0])
    else:
        for access in narrowed.access:
            governance.confine(record, Source(widest_access=access), now)
    is_changed = before != [access.SerializeToString() for access in lists]
    if all(access == record.access[0] for access in record.access):
        del record.access[1:]
    return is_changed


def _shorten(record: Record, shortened: Shortened) -> bool:
    is_changed = False
    for revision in (version.revision for version in versions.in_use(record)):
        accepted = seconds(revision.create_time)
        is_meant = accepted == shortened.accepted or (shortened.is_published and accepted < shortened.accepted)
        if is_meant and shortened.expire_time < expiry(revision):
            revision.expire_time.CopyFrom(timestamp(shortened.expire_time))
            revision.replaced_by = shortened.replaced_by
            is_changed = True
    return is_changed


def _raise_sequence(record: Record, field: str, sequence: int) -> None:
    if sequence > record.sequences.get(field, 0):
        record.sequences[field] = sequence


def _drop_lost(record: Record, blobs: Collection[str], now: float) -> bool:
    """Forgets the revisions whose blobs have been collected since. Returns whether readers are the worse for it."""
    lost = {
        version.revision.number
        for version in record.versions
        if any(name and name not in blobs for name in (version.original, version.parsed.blob))
    }
    latest = record.versions[-1]
    is_missed = record.active in lost
    if is_missed:
        record.active = 0
    if latest.revision.number in lost:
        # It stays, with a failed job that says what to do. Nothing is borrowed from a version that is not parsed.
        latest.ClearField("parsed")
        is_missed |= jobs.is_unpublished(record)
        if is_missed:
            record.job.error.CopyFrom(_LOST)
            record.job.next_action = "Upload the file again."
            jobs.end(record.job, JobState.JOB_STATE_FAILED, now)
    for place in reversed(range(len(record.versions) - 1)):
        if record.versions[place].revision.number in lost:
            del record.versions[place]
    latest.rivals[:] = [number for number in latest.rivals if number not in lost]
    return is_missed
