"""What a write to a record takes away from readers, told from the record before and after it."""

import math
from collections.abc import Iterator

from pressmark.v1.document_pb2 import Access
from pressmark.v1.job_pb2 import JobState
from pressmark_server.access.identity import EVERYONE, allowed, denied
from pressmark_server.catalog import jobs, versions
from pressmark_server.catalog.record import active, expiry, seconds, version_numbered
from pressmark_server.catalog.v1.record_pb2 import Record
from pressmark_server.catalog.v1.revocation_pb2 import Deleted, Narrowed, Revocation, Shortened

_CANCELLED = JobState.JOB_STATE_CANCELLED


def revoked(before: Record, after: Record) -> Revocation | None:
    if not before.versions:
        return None
    if not after.versions:
        note = Revocation(deleted=deletion(after))
    else:
        is_cancelled = jobs.is_unpublished(before) and after.job.state == _CANCELLED
        note = Revocation(
            narrowed=_narrowed(before, after),
            shortened=_shortened(before, after),
            cancelled=after.job.revision * is_cancelled,
        )
    if not note.ListFields():
        return None
    note.after, note.tenant, note.id = before.stamp, after.tenant, after.document_id
    return note


def deletion(tombstone: Record) -> Deleted:
    return Deleted(revisions=tombstone.revisions, sequences=tombstone.sequences)


def _narrowed(before: Record, after: Record) -> Narrowed | None:
    lists = [new for new in after.access if not any(_covers(new, old) for old in before.access)]
    # A publish leaves only the latest revision's list, so that list counts even while the others hide it.
    was_coming, coming = (record.versions[-1].revision.labels.access for record in (before, after))
    if not _covers(coming, was_coming) and coming not in lists:
        lists.append(coming)
    if not lists:
        return None
    narrowed = Narrowed(access=lists, sequence=after.sequences.get("access", 0))
    if len(after.access) == 1:
        narrowed.given_to.extend(
            version.revision.trace_id
            for version in versions.in_use(after)
            if version.revision.labels.access == after.access[0] and version.revision.number <= before.revisions
        )
    return narrowed


def _covers(wide: Access, narrow: Access) -> bool:
    """Whether the first surely admits all whom the second does. Who is in a group is not known here."""
    return wide == narrow or (
        (EVERYONE in wide.allow or set(allowed(narrow)).issubset(allowed(wide)))
        and set(denied(wide)).issubset(denied(narrow))
    )


def _shortened(before: Record, after: Record) -> Iterator[Shortened]:
    for version in versions.in_use(after):
        revision = version.revision
        if expiry(revision) == math.inf:
            continue
        is_published = revision.number == after.active
        earlier = [version_numbered(before, revision.number), active(before) if is_published else None]
        if any(expiry(revision) < expiry(other.revision) for other in earlier if other):
            yield Shortened(
                accepted=seconds(revision.create_time),
                is_published=is_published,
                expire_time=expiry(revision),
                replaced_by=revision.replaced_by,
            )
