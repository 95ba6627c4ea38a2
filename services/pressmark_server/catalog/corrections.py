"""How a reviewer's corrections are recorded, and which later revisions of the same file keep them."""

from pressmark.v1.document_pb2 import Access
from pressmark.v1.review_service_pb2 import Correction
from pressmark_server.catalog.labels import copy_label, label_of
from pressmark_server.catalog.record import active, latest
from pressmark_server.catalog.v1.record_pb2 import Record, Version
from pressmark_server.errors import invalid

VERSION_LABEL = "version_label"
# They are kept in the record, which every search that finds the document reads.
_MAX_BYTES = 256 * 1024


def are_lacking(record: Record, version: Version) -> bool:
    """Whether a new revision could bring back text that a reviewer corrected or left out of the one it replaces."""
    replaced = [other for other in (active(record), latest(record)) if other]
    if version.HasField("rolled_back_date"):
        since = (other for other in record.versions if other.revision.number >= version.revision.number)
        replaced = [other for other in since if other.revision.file_hash == version.revision.file_hash]
    unchecked = any(other.lacks_corrections and not other.revision.review.approved for other in replaced)
    return not of_blocks(version) and (unchecked or any(map(of_blocks, replaced)))


def real_changes(version: Version, asked: Correction) -> Correction:
    """What was asked, without the labels that it leaves as they are, and with what it replaces."""
    made, labels = Correction(blocks=asked.blocks), version.revision.labels
    for field in asked.fields:
        if label_of(asked.labels, field) != label_of(labels, field):
            made.fields.append(field)
            copy_label(labels, made.uploaded_labels, field)
            copy_label(asked.labels, made.labels, field)
    if asked.version_label and asked.version_label != version.given_label:
        made.fields.append(VERSION_LABEL)
        made.uploaded_version_label, made.version_label = version.given_label, asked.version_label
    return made


def add(version: Version, made: Correction) -> None:
    version.corrections.append(made)
    if sum(block.ByteSize() for each in version.corrections for block in each.blocks) > _MAX_BYTES:
        raise invalid(f"a file's corrections may be up to {_MAX_BYTES // 1024} KB; have the file itself mended")
    _relabel(version, made)


def carry(earlier: Version, upload: Version, today: Access) -> None:
    """The same file with the same mistaken label gets the same correction, so that a sync cannot undo a review.

    Access is corrected only to what the document has `today`. Anything else could undo a revocation.
    """
    given = Access()
    given.CopyFrom(upload.revision.labels.access)
    for made in earlier.corrections:
        upload.corrections.append(made)
        _relabel(upload, made)
    if upload.revision.labels.access != today:
        upload.revision.labels.access.CopyFrom(given)


def drop_blocks(version: Version) -> None:
    """They name the blocks of a parse result that this version does not have."""
    for made in version.corrections:
        made.ClearField("blocks")
    kept = [made for made in version.corrections if made.fields]
    del version.corrections[:]
    version.corrections.extend(kept)


def of_blocks(version: Version) -> bool:
    return any(made.blocks for made in version.corrections)


def _relabel(version: Version, made: Correction) -> None:
    labels = version.revision.labels
    for field in made.fields:
        if field == VERSION_LABEL:
            if version.given_label == made.uploaded_version_label:
                version.given_label = made.version_label
        elif label_of(labels, field) == label_of(made.uploaded_labels, field):
            copy_label(made.labels, labels, field)
