"""How revisions compare, what a new one takes over from those that are kept, and when each is in force."""

from collections.abc import Iterable
from contextlib import suppress
from zoneinfo import ZoneInfo

from google.protobuf.timestamp_pb2 import Timestamp

from pressmark.v1.content_pb2 import ParsedDocument
from pressmark.v1.document_pb2 import Labels
from pressmark.v1.errors_pb2 import ErrorReason
from pressmark.v1.source_pb2 import VersionRule
from pressmark_server.catalog import corrections, garbage, ordering
from pressmark_server.catalog.labels import copy_label, label_of
from pressmark_server.catalog.record import authority, seconds, takes_effect_later, timestamp, version_numbered
from pressmark_server.catalog.v1.record_pb2 import Record, Stated, Version
from pressmark_server.errors import invalid


def rivals(record: Record) -> list[Version]:
    numbers = record.versions[-1].rivals if record.versions else ()
    return [version for version in record.versions if version.revision.number in numbers]


def in_use(record: Record) -> list[Version]:
    """The versions that readers get, or may yet get with no further call."""
    numbers = (record.active, record.revisions)
    return [version for version in record.versions if version.revision.number in numbers] + rivals(record)


def newer_than(version: Version, published: Version | None, pending: Iterable[Version], now: float) -> Version | None:
    """One that it must not replace. A revision that waits for its date is dropped only if the caller asks for that."""
    others = [other for other in pending if not takes_effect_later(other.revision, now)]
    return next((other for other in (*others, published) if other and ordering.is_older(version, other)), None)


def why_stale(newer: Version) -> str:
    return f"by its source's version rule, the file is older than revision {newer.revision.number}"


def summary_of(document: ParsedDocument) -> ParsedDocument:
    summary = ParsedDocument()
    summary.CopyFrom(document)
    for field in ("blocks", "scanned_pages", "previews"):
        summary.ClearField(field)
    # Copied once more, because a message keeps the memory of a field that was cleared.
    return ParsedDocument.FromString(summary.SerializeToString())


def as_uploaded(version: Version) -> tuple[object, ...]:
    """What two uploads must share to be the same."""
    revision, labels = version.revision, version.revision.labels
    return (
        (revision.file_hash, revision.filename, version.given_label, list(revision.replaces)),
        (revision.source_id, revision.url),
        [label_of(labels, field) for field in Labels.DESCRIPTOR.fields_by_name],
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
    if other := same_file(record, version):
        version.original = other.original
        if _reading(other) == _reading(version):
            version.parsed.CopyFrom(other.parsed)
            if other.HasField("stated") and other.policy.time_zone == version.policy.time_zone != "":
                version.stated.CopyFrom(other.stated)
            if _approval_covers(record, other, version):
                version.revision.review.CopyFrom(other.revision.review)
    return other is not None


def _approval_covers(record: Record, approved: Version, upload: Version) -> bool:
    """Last year's price sheet, sent again by mistake, was approved for last year."""
    revision = approved.revision
    is_current = revision.review.approved and revision.number in (record.active, record.revisions)
    return is_current and audience(approved) == audience(upload) and revision.replaces == upload.revision.replaces


def same_file(record: Record, version: Version) -> Version | None:
    """The last kept revision with these bytes and a parse result, which shows that the stored bytes were sound."""
    parsed = (other for other in reversed(record.versions) if other.HasField("parsed"))
    return next((other for other in parsed if other.revision.file_hash == version.revision.file_hash), None)


def _reading(version: Version) -> tuple[object, ...]:
    """What decides how a file's bytes are parsed."""
    options = version.options
    return version.revision.filename, version.parser_version, options.ticket_fields, options.pdf_pipeline


def audience(version: Version) -> tuple[object, ...]:
    """What a reviewer's approval took for granted."""
    return version.revision.source_id, version.revision.labels.access, authority(version)


def set_validity(record: Record, number: int, labels: Labels, now: float) -> None:
    version = version_numbered(record, number) if number in (record.active, record.revisions) else None
    if not version:
        raise invalid("to change validity, `revision` must name the published or the latest revision")
    copy_label(labels, version.revision.labels, "validity")
    apply_validity(version, seconds(version.revision.create_time))
    if number == record.active and takes_effect_later(version.revision, now):
        raise invalid(f"revision {number} is already published, so it cannot take effect in the future")


def take_stated(version: Version, read: Stated) -> None:
    """A reviewer who leaves out the cover page does not take away the version and the date that it gave."""
    stated = Stated()
    stated.CopyFrom(read)
    if corrections.of_blocks(version):
        stated.version_label = stated.version_label or version.stated.version_label
        if version.stated.HasField("effective_time") and not stated.HasField("effective_time"):
            stated.effective_time.CopyFrom(version.stated.effective_time)
    if not version.HasField("stated") or version.stated != stated:
        version.stated.CopyFrom(stated)
        version.stated.SetInParent()
        apply_start(version, seconds(version.revision.create_time))


def apply_start(version: Version, accepted: float) -> None:
    """Sets its effective time and version label: the caller's, else the file's, else what the version rule gives."""
    revision, rule = version.revision, version.policy.version_rule
    is_rollback, start = version.HasField("rolled_back_date"), timestamp(accepted)
    if rule == VersionRule.VERSION_RULE_FETCH_TIME and revision.HasField("fetch_time") and not is_rollback:
        start = min(revision.fetch_time, start, key=seconds)
    if revision.labels.validity.HasField("effective_time") or not is_rollback:
        revision.effective_time.CopyFrom(ordering.stated_time(version) or start)
    else:
        revision.effective_time.CopyFrom(start)
    if rule and not (is_rollback and revision.version_label):
        revision.version_label = ordering.stated_label(version) or _label_by_rule(version, start)


def _label_by_rule(version: Version, fetched: Timestamp) -> str:
    rule, zone = version.policy.version_rule, ZoneInfo(version.policy.time_zone)
    with suppress(OverflowError):  # The first and the last day of the calendar are not in every zone.
        if rule == VersionRule.VERSION_RULE_FETCH_TIME:
            return fetched.ToDatetime(zone).isoformat(timespec="seconds")
        if rule == VersionRule.VERSION_RULE_EFFECTIVE_DATE and (stated := ordering.stated_time(version)):
            return stated.ToDatetime(zone).date().isoformat()
    return ""


def apply_validity(version: Version, accepted: float) -> None:
    revision, validity = version.revision, version.revision.labels.validity
    apply_start(version, accepted)
    revision.ClearField("expire_time")
    revision.ClearField("replaced_by")
    if validity.HasField("expire_time"):
        revision.expire_time.CopyFrom(validity.expire_time)


def forget_old(record: Record, kept: int, now: float) -> None:
    needed = {version.revision.number for version in in_use(record)}
    earlier = [place for place, old in enumerate(record.versions) if old.revision.number not in needed]
    if forgotten := earlier[: max(0, len(earlier) - kept)]:
        for place in reversed(forgotten):
            del record.versions[place]
        garbage.retire(record, [], now)
