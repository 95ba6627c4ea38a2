"""What a write to a source's entry may take away."""

from pressmark.v1.source_pb2 import Source
from pressmark_server.catalog.v1.revocation_pb2 import Removed, Revocation
from pressmark_server.sources.entries import is_present
from pressmark_server.sources.v1.entry_pb2 import Entry

LISTS = ("default_access", "widest_access", "reviewers")


def revoked(before: Entry, after: Entry) -> Revocation | None:
    """Sources are seldom edited, so any change to a list is noted."""
    if not is_present(before):
        return None
    note = Revocation(after=stamp(before), tenant=after.tenant, id=after.source.id)
    if not is_present(after):
        note.removed.CopyFrom(Removed(delete_documents=after.removal.delete_documents))
        note.removed.SetInParent()
    elif _lists(before.source) != _lists(after.source):
        note.lists.CopyFrom(_lists(after.source))
        note.lists.SetInParent()
    else:
        return None
    return note


def stamp(entry: Entry) -> int:
    return entry.source.update_time.ToMicroseconds()


def _lists(source: Source) -> Source:
    return Source(**{field.name: value for field, value in source.ListFields() if field.name in LISTS})
