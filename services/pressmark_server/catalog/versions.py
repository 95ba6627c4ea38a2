"""How revisions compare, what a new one takes over from those that are kept, and when each is in force."""

from pressmark.v1.document_pb2 import Authority, Labels, Revision
from pressmark.v1.errors_pb2 import ErrorReason
from pressmark_server.catalog import garbage
from pressmark_server.catalog.record import authority, seconds, timestamp, version_numbered
from pressmark_server.catalog.v1.record_pb2 import Record, Version
from pressmark_server.errors import invalid


def copy_label(source: Labels, target: Labels, field: str) -> None:
    if field == "authority":
        target.authority = source.authority
    else:
        getattr(target, field).CopyFrom(getattr(source, field))


def as_uploaded(version: Version) -> tuple[object, ...]:
    """What two uploads must share to be the same."""
    revision, labels = version.revision, version.revision.labels
    return (
        (revision.file_hash, revision.filename, version.given_label, list(revision.replaces)),
        (labels.access, labels.metadata, labels.authority or Authority.AUTHORITY_OFFICIAL, labels.validity),
        (version.options.chunk_profile, version.options.ticket_fields, version.options.pdf_pipeline),
    )


def carry_replacements(current: Version, version: Version) -> None:
    """The same upload, read by a newer parser, neither comes back from being replaced nor replaces anything again."""
    version.has_replaced = current.has_replaced
    if current.revision.replaced_by:
        version.revision.replaced_by = current.revision.replaced_by
        version.revision.effective_time.CopyFrom(current.revision.effective_time)
        version.revision.expire_time.CopyFrom(current.revision.expire_time)


def borrow_blobs(record: Record, version: Version) -> bool:
    """Takes what a kept revision has already stored and parsed of the same file. Returns whether it had the bytes."""
    if record.job.error.reason == ErrorReason.ERROR_REASON_BLOB_LOST:
        return False
    for other in reversed(record.versions):
        # A parse shows that the stored bytes were sound.
        if other.revision.file_hash == version.revision.file_hash and other.HasField("parsed"):
            version.original = other.original
            if _reading(other) == _reading(version):
                version.parsed.CopyFrom(other.parsed)
                if other.revision.review.approved and audience(other) == audience(version):
                    version.revision.review.CopyFrom(other.revision.review)
            return True
    return False


def _reading(version: Version) -> tuple[object, ...]:
    """What decides how a file's bytes are parsed."""
    options = version.options
    return version.revision.filename, version.parser_version, options.ticket_fields, options.pdf_pipeline


def audience(version: Version) -> tuple[object, ...]:
    """What a reviewer's approval took for granted."""
    return version.revision.labels.access, authority(version)


def set_validity(record: Record, number: int, labels: Labels, now: float) -> None:
    version = version_numbered(record, number) if number in (record.active, record.revisions) else None
    if not version:
        raise invalid("to change validity, `revision` must name the published or the latest revision")
    if number == record.active and seconds(labels.validity.effective_time) > now:
        raise invalid(f"revision {number} is already published, so it cannot take effect in the future")
    copy_label(labels, version.revision.labels, "validity")
    apply_validity(version.revision, seconds(version.revision.create_time))


def apply_validity(revision: Revision, accepted: float) -> None:
    validity = revision.labels.validity
    given = validity.HasField("effective_time")
    revision.effective_time.CopyFrom(validity.effective_time if given else timestamp(accepted))
    revision.ClearField("expire_time")
    revision.ClearField("replaced_by")
    if validity.HasField("expire_time"):
        revision.expire_time.CopyFrom(validity.expire_time)


def forget_old(record: Record, kept: int, now: float) -> None:
    earlier = [place for place, old in enumerate(record.versions[:-1]) if old.revision.number != record.active]
    if forgotten := earlier[: max(0, len(earlier) - kept)]:
        for place in reversed(forgotten):
            del record.versions[place]
        garbage.retire(record, [], now)
