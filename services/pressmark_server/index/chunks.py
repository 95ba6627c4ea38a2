"""Reading and deleting stored chunks. A chunk never changes, and belongs to one build of one document."""

import hashlib
from collections import Counter
from collections.abc import AsyncIterator, Collection
from typing import NamedTuple, Self

from pressmark.v1.content_pb2 import Chunk
from pressmark_server.index.generations import Generation
from pressmark_server.storage.cluster import Cluster, Json, failure, whole
from pressmark_server.storage.indices import unpack


class BuildId(NamedTuple):
    key: str
    number: int

    def __str__(self) -> str:
        return f"{self.key}-{self.number}"

    def ref(self, ordinal: int) -> str:
        """The name of one of its chunks in the index."""
        return f"{self}-{ordinal}"

    @classmethod
    def parse(cls, text: str) -> Self:
        """From a build's id, or from the ref of one of its chunks."""
        parts = text.split("-")
        return cls(parts[0], int(parts[1]))


def passage_hash(chunk: Chunk) -> str:
    """The last part of a chunk's id. It lets a citation find the same passage in a later build."""
    return hashlib.sha256("\0".join([*chunk.heading_path, chunk.text]).encode()).hexdigest()[:16]


class ChunkStore:
    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster

    async def get(self, generation: Generation, refs: list[str]) -> list[Chunk | None]:
        answers = await self._cluster.get_many(generation.alias, refs)
        for found in answers:
            if "error" in found:
                raise failure(found)
        return [_chunk(found) if found["found"] else None for found in answers]

    async def find(self, generation: Generation, build: BuildId, passage: str, ordinal: int) -> Chunk | None:
        """The build's chunk with that passage hash; of several, the one at that ordinal."""
        wanted = [{"term": {"build": str(build)}}, {"term": {"passage": passage}}]
        query = {"bool": {"filter": wanted, "should": {"term": {"ordinal": ordinal}}}}
        answer = await self._cluster.search(generation.alias, {"query": query, "size": 1, "_source": ["chunk"]})
        return next(map(_chunk, answer["hits"]["hits"]), None)

    async def count_builds(self, generation: Generation, keys: Collection[str]) -> Counter[BuildId]:
        return Counter({build: count async for build, count in self.builds(generation, keys)})

    async def builds(self, generation: Generation, keys: Collection[str] | None) -> AsyncIterator[tuple[BuildId, int]]:
        """Refreshes, then gives each build of these documents, or of all, with how many chunks a search can see."""
        await self._cluster.refresh(generation.alias)
        query: Json = {"match_all": {}} if keys is None else {"terms": {"key": list(keys)}}
        async for build, count in self._cluster.term_counts(generation.alias, "build", query):
            yield BuildId.parse(build), count

    async def count_tenant(self, generation: Generation, tenant: str) -> int:
        await self._cluster.refresh(generation.alias)
        return await self._cluster.count(generation.alias, {"term": {"tenant": tenant}})

    async def delete(self, generation: Generation, builds: Collection[BuildId]) -> None:
        body = {"query": {"terms": {"build": [str(build) for build in builds]}}}
        whole(await self._cluster.call("POST", f"/{generation.alias}/_delete_by_query", body, conflicts="proceed"))


def _chunk(found: Json) -> Chunk:
    return unpack(Chunk, found["_source"]["chunk"])
