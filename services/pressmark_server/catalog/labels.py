"""Labels, one at a time by name."""

from pressmark.v1.document_pb2 import Access, Authority, Labels
from pressmark_server.catalog.v1.record_pb2 import Record

# The labels that belong to the document, where validity belongs to one revision.
SHARED_LABELS = ("access", "metadata", "authority")


def label_of(labels: Labels, field: str) -> object:
    return labels.authority or Authority.AUTHORITY_OFFICIAL if field == "authority" else getattr(labels, field)


def is_official(labels: Labels) -> bool:
    return label_of(labels, "authority") == Authority.AUTHORITY_OFFICIAL


def copy_label(source: Labels, target: Labels, field: str) -> None:
    if field == "authority":
        target.authority = source.authority
    else:
        getattr(target, field).CopyFrom(getattr(source, field))


def add_access(record: Record, access: Access) -> None:
    """Until the next publish, a reader must pass this list as well as the others."""
    others = [other for other in record.access if other != access] if record.active else []
    del record.access[:]
    record.access.extend([*others, access])
