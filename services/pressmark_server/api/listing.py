"""A page of a tenant's documents."""

from pressmark.v1.document_pb2 import Document
from pressmark_server.api.pages import page_size, page_token, place_of
from pressmark_server.catalog import fields
from pressmark_server.catalog.record import public_document
from pressmark_server.index.stores import Stores


async def list_documents(stores: Stores, tenant: str, flag: str, size: int, token: str) -> tuple[list[Document], str]:
    """Those whose records have a flag, in order of id, and the next page's token."""
    size, after = page_size(size), place_of(token, flag, tenant)
    body = {"query": fields.flagged(flag, tenant), "size": size + 1, "sort": ["document_id"]}
    await stores.catalog.refresh(None)
    hits = await stores.catalog.search(body | ({"search_after": [after]} if after else {}))
    records = await stores.catalog.get_many([hit["_id"] for hit in hits[:size]])
    serving = (await stores.generations.recent()).serving
    documents = [public_document(record, serving.name) for record in records if flag in fields.flags(record)]
    return documents, page_token(hits[size - 1]["sort"][0] if len(hits) > size else None, flag, tenant)
