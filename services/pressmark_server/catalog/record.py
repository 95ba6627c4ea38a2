"""What a record says. Nothing here changes one."""

import hashlib
import math

from google.protobuf.message import Message
from google.protobuf.timestamp_pb2 import Timestamp

from pressmark.v1.content_pb2 import SourceType
from pressmark.v1.document_pb2 import Authority, Document, Labels, Revision, Validity
from pressmark_server.access.identity import Identity, admits
from pressmark_server.catalog.v1.record_pb2 import Record, Version

# A search that takes longer starts again, so what it reads need be kept no longer.
SEARCH_SECONDS = 5.0
# The most that the clocks of two Pressmark processes may differ.
CLOCK_SKEW_SECONDS = 2.0


def document_key(tenant: str, document_id: str) -> str:
    return hashlib.sha256(f"{len(tenant)}:{tenant}{document_id}".encode()).hexdigest()[:32]


def timestamp(time: float) -> Timestamp:
    stamp = Timestamp()
    stamp.FromMicroseconds(int(time * 1e6))
    return stamp


def seconds(stamp: Timestamp) -> float:
    return stamp.seconds + stamp.nanos / 1e9


def latest(record: Record) -> Version | None:
    return record.versions[-1] if record.versions else None


def version_numbered(record: Record, number: int) -> Version | None:
    return next((version for version in reversed(record.versions) if version.revision.number == number), None)


def active(record: Record) -> Version | None:
    return version_numbered(record, record.active)


def expiry(revision: Revision) -> float:
    return seconds(revision.expire_time) if revision.HasField("expire_time") else math.inf


def takes_effect_later(revision: Revision, now: float) -> bool:
    """A revision with no time of its own never waits, even if the clock that accepted it was ahead of this one."""
    return seconds(revision.effective_time) > max(now, seconds(revision.create_time))


def readable(record: Record, caller: Identity, now: float) -> Version | None:
    """The version that the caller may read. A pending revision can narrow who reads it, never widen it."""
    version = active(record)
    if version and record.tenant == caller.tenant and now < expiry(version.revision):
        return version if all(admits(access, caller) for access in record.access) else None
    return None


def authority(version: Version) -> Authority.ValueType:
    """An exception that was made once, in a ticket, is not policy."""
    if version.parsed.summary.source_type == SourceType.SOURCE_TYPE_TICKET:
        return Authority.AUTHORITY_CASE
    return version.revision.labels.authority or Authority.AUTHORITY_OFFICIAL


def chunk_labels(version: Version) -> Labels:
    """What a version's chunks must carry, for searches to filter by. The rest is fixed for a revision."""
    revision = version.revision
    expire_time = revision.expire_time if revision.HasField("expire_time") else None
    return Labels(
        access=revision.labels.access,
        metadata=revision.labels.metadata,
        authority=authority(version),
        validity=Validity(effective_time=revision.effective_time, expire_time=expire_time),
    )


def digest(message: Message) -> bytes:
    return hashlib.sha256(message.SerializeToString(deterministic=True)).digest()[:16]


def uncut_access(version: Version) -> bytes:
    """The digest of its access as that was last given, whatever a narrower source has cut from it since."""
    today = digest(version.revision.labels.access)
    return version.cut.before if version.cut.after == today else today


def current_generations(record: Record) -> set[str]:
    """The generations that have the active revision's chunks, with its labels as they are now."""
    version = active(record)
    labels = digest(chunk_labels(version)) if version else None
    return {generation for generation, build in record.builds.items() if build.labels == labels}


def has_stale_labels(record: Record) -> bool:
    return len(current_generations(record)) < len(record.builds)


def version_label(version: Version) -> str:
    given = version.revision.version_label or version.given_label
    return given or version.parsed.summary.metadata.get("version") or str(version.revision.number)


def public_revision(version: Version) -> Revision:
    """A version as callers see it, with its defaults filled in."""
    revision = Revision()
    revision.CopyFrom(version.revision)
    revision.version_label = version_label(version)
    revision.labels.authority = authority(version)
    return revision


def public_document(record: Record, generation: str) -> Document:
    published = active(record)
    return Document(
        id=record.document_id,
        latest=public_revision(record.versions[-1]),
        active=public_revision(published) if published else None,
        chunk_count=record.builds[generation].chunk_count if generation in record.builds else 0,
        job=record.job,
    )
