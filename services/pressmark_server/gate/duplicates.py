"""The same file under another id of the same tenant."""

import asyncio
from collections import defaultdict

from pressmark.v1.content_pb2 import Counterpart, Finding
from pressmark_server.catalog.record import seconds
from pressmark_server.catalog.store import Catalog
from pressmark_server.catalog.v1.record_pb2 import Record, Version
from pressmark_server.storage.batcher import Batcher
from pressmark_server.storage.cluster import Json

_BATCH = 500


class Duplicates:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._first_with = Batcher(self._firsts, limit=_BATCH)

    async def find(self, record: Record, version: Version) -> list[Finding]:
        """Only the later copies are noted. A worker refreshes the catalog to find work, so it sees all earlier ones."""
        revision = version.revision
        key = await self._first_with((record.tenant, revision.file_hash))
        if not key or key == record.key:
            return []
        other = await self._catalog.get(key)
        first = other.versions[-1].revision if other.versions else None
        if (
            not first
            or first.file_hash != revision.file_hash
            or seconds(first.create_time) > seconds(revision.create_time)
        ):
            return []
        return [
            Finding(
                kind="duplicate_file",
                message="The same file is already here under another id.",
                next_action="If both are meant for the same readers, delete one: searches return both.",
                other=Counterpart(document_id=other.document_id, revision=first.number),
            )
        ]

    async def _firsts(self, files: list[tuple[str, str]]) -> list[str | None]:
        """For each tenant and file hash, the key of the record that took it first."""
        hashes: defaultdict[str, set[str]] = defaultdict(set)
        for tenant, file_hash in files:
            hashes[tenant].add(file_hash)
        answers = await asyncio.gather(*(self._catalog.search(_first_of_each(*pair)) for pair in hashes.items()))
        keys = {
            (tenant, hit["fields"]["file_hash"][0]): hit["_id"]
            for tenant, hits in zip(hashes, answers, strict=True)
            for hit in hits
        }
        return [keys.get(file) for file in files]


def _first_of_each(tenant: str, hashes: set[str]) -> Json:
    query = {"bool": {"filter": [{"term": {"tenant": tenant}}, {"terms": {"file_hash": list(hashes)}}]}}
    return {"query": query, "collapse": {"field": "file_hash"}, "sort": ["accepted", "key"], "size": len(hashes)}
