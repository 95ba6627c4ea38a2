"""The rules for changing a source. Each edits its entry in memory, and changes nothing if it is applied again."""

from pressmark.v1.source_pb2 import Source
from pressmark_server.catalog.record import timestamp
from pressmark_server.errors import not_found, wrong_state
from pressmark_server.sources import definitions
from pressmark_server.sources.v1.entry_pb2 import Entry, Removal


def is_present(entry: Entry) -> bool:
    return entry.HasField("source") and not entry.HasField("removal")


def create(entry: Entry, source: Source, now: float) -> None:
    if is_present(entry):
        if _settings(entry.source) != _settings(source):
            raise wrong_state(f"there is already a source {source.id!r}; update it, or choose another id")
        return
    if entry.unsettled:
        raise wrong_state(f"the source {source.id!r} is still being removed; try again in a minute")
    entry.CopyFrom(Entry(source=_settings(source)))
    entry.source.create_time.CopyFrom(timestamp(now))
    entry.source.update_time.CopyFrom(timestamp(now))


def update(entry: Entry, given: Source, paths: list[str], requester: str, now: float) -> None:
    if not is_present(entry):
        raise not_found(f"The source {given.id!r}")
    source = definitions.updated(entry.source, given, paths, requester)
    if source == entry.source:
        return
    if given.etag not in ("", entry.source.etag):
        raise wrong_state("the source has changed since that etag; get it again")
    entry.unsettled |= source.HasField("widest_access") and source.widest_access != entry.source.widest_access
    entry.source.CopyFrom(source)
    entry.source.update_time.CopyFrom(timestamp(now))


def remove(entry: Entry, delete_documents: bool, requester: str, now: float) -> None:
    if is_present(entry):
        removal = Removal(delete_documents=delete_documents, requester=requester)
        entry.CopyFrom(Entry(source=Source(update_time=timestamp(now)), removal=removal, unsettled=True))
    elif entry.unsettled and entry.removal.delete_documents != delete_documents:
        raise wrong_state("the source is already being removed, with the other choice for its documents")


def _settings(source: Source) -> Source:
    return Source(**{field.name: value for field, value in source.ListFields() if field.name not in definitions.STAMPS})
