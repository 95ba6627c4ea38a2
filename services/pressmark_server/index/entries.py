"""A small index of JSON entries that are seldom written. It is created by its first write."""

from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from typing import NamedTuple

from pressmark_server.storage.cluster import Cluster, Json, NotThere
from pressmark_server.storage.indices import StoreIndex, if_unchanged


class Entry(NamedTuple):
    source: Json
    """Empty if there is none."""
    condition: Json
    """For a write that must fail if someone else wrote since."""


class Entries:
    def __init__(self, cluster: Cluster, index: str, searchable: Iterable[str] = ()) -> None:
        self._cluster, self._index = cluster, StoreIndex(cluster, index)
        self._properties = {field: {"type": "keyword"} for field in ("key", *searchable)}

    async def get(self, key: str) -> Entry:
        """As of now."""
        try:
            found = await self._cluster.call("GET", f"/{self._index.alias}/_doc/{key}", preference="_primary")
        except NotThere:
            return Entry({}, {"op_type": "create"})
        return Entry(found["_source"], if_unchanged(found))

    async def put(self, key: str, source: Json, condition: Json) -> bool:
        """Whether the condition held. If so, `find` sees the entry."""
        source = {**source, "key": key}
        with suppress(NotThere):
            return await self._index.write(key, source, condition)
        await self._index.create(self._properties, {"dynamic": False})
        return await self._index.write(key, source, condition)

    async def find(self, query: Json, fields: Iterable[str]) -> AsyncIterator[Json]:
        """The key and these fields of each match, in order of key."""
        with suppress(NotThere):
            async for hit in self._index.find(query, ["key", *fields]):
                yield hit["_source"]

    async def delete(self, key: str) -> bool:
        """Whether there was one. Unlike a deletion by query, it cannot conflict with a write."""
        with suppress(NotThere):
            await self._cluster.call("DELETE", f"/{self._index.alias}/_doc/{key}", refresh="true")
            return True
        return False
