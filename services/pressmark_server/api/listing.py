"""A page of a tenant's documents."""

from typing import NamedTuple

from pressmark.v1.document_pb2 import Document
from pressmark.v1.job_pb2 import JobState
from pressmark_server.api.pages import page_size, page_token, place_of
from pressmark_server.catalog import fields
from pressmark_server.catalog.policy import source_of
from pressmark_server.catalog.record import public_document
from pressmark_server.catalog.v1.record_pb2 import Record
from pressmark_server.index.stores import Stores
from pressmark_server.storage.cluster import Json


class Wanted(NamedTuple):
    """Which documents to list. An empty field stands for any value."""

    tenant: str
    source_id: str
    state: JobState.ValueType
    id_prefix: str


async def list_documents(
    stores: Stores, wanted: Wanted, size: int, token: str, only_sources: list[str] | None = None
) -> tuple[list[Document], str, int]:
    """A page in order of id, the next page's token, and the count. Documents of no source pass `only_sources`."""

    def is_still_wanted(record: Record) -> bool:
        source_id = source_of(record)
        is_open = not source_id or only_sources is None or source_id in only_sources
        fits = wanted.source_id in ("", source_id) and wanted.state in (0, record.job.state)
        return bool(record.versions) and is_open and fits

    size, after = page_size(size), place_of(token, "documents", *wanted)
    query = _query(wanted, only_sources)
    body: Json = {"query": query, "size": size + 1, "sort": ["document_id"]}
    await stores.catalog.refresh(None)
    hits = await stores.catalog.search(body | ({"search_after": [after]} if after else {}))
    records = await stores.catalog.get_many([hit["_id"] for hit in hits[:size]])
    serving = (await stores.generations.recent()).serving
    documents = [public_document(record, serving.name) for record in records if is_still_wanted(record)]
    following = hits[size - 1]["sort"][0] if len(hits) > size else None
    total = await stores.catalog.count(query) if after or following else len(documents)
    return documents, page_token(following, "documents", *wanted), total


def _query(wanted: Wanted, only_sources: list[str] | None) -> Json:
    state = JobState.Name(wanted.state) if wanted.state else None
    clauses = [fields.matching(flags="present", tenant=wanted.tenant, source_id=wanted.source_id or None, state=state)]
    if wanted.id_prefix:
        clauses.append({"prefix": {"document_id": wanted.id_prefix}})
    if only_sources is not None:
        clauses.append({"terms": {"source_id": ["", *only_sources]}})
    return {"bool": {"filter": clauses}}
