"""A small index of JSON entries that are seldom written. It is created by its first write."""

from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from typing import NamedTuple

from pressmark_server.storage.cluster import INDEX_SETTINGS, Cluster, Json, NotThere, failure

_PAGE = 1000


class Entry(NamedTuple):
    source: Json
    """Empty if there is none."""
    condition: Json
    """For a write that must fail if someone else wrote since."""


class Entries:
    def __init__(self, cluster: Cluster, index: str, searchable: Iterable[str] = ()) -> None:
        self._cluster, self._index, self._alias = cluster, index, f"{index}-write"
        self._properties = {field: {"type": "keyword"} for field in ("key", *searchable)}

    async def get(self, key: str) -> Entry:
        """As of now."""
        try:
            found = await self._cluster.call("GET", f"/{self._alias}/_doc/{key}", preference="_primary")
        except NotThere:
            return Entry({}, {"op_type": "create"})
        return Entry(found["_source"], {"if_seq_no": found["_seq_no"], "if_primary_term": found["_primary_term"]})

    async def put(self, key: str, source: Json, condition: Json) -> bool:
        """Whether the condition held. If so, `find` sees the entry."""
        lines = [{"index": {"_index": self._alias, "_id": key, **condition}}, {**source, "key": key}]
        [outcome] = await self._cluster.bulk(lines, require_alias="true", refresh="true")
        if outcome["status"] == 404:
            mappings = {"dynamic": False, "properties": self._properties}
            body = {"settings": INDEX_SETTINGS, "mappings": mappings, "aliases": {self._alias: {}}}
            await self._cluster.create(self._index, body)
            [outcome] = await self._cluster.bulk(lines, require_alias="true", refresh="true")
        if "error" in outcome and outcome["status"] != 409:
            raise failure(outcome)
        return "error" not in outcome

    async def find(self, query: Json, fields: Iterable[str]) -> AsyncIterator[Json]:
        """The key and these fields of each match, in order of key."""
        body = {"query": query, "size": _PAGE, "sort": ["key"], "_source": ["key", *fields]}
        with suppress(NotThere):
            while hits := (await self._cluster.search(self._alias, body))["hits"]["hits"]:
                for hit in hits:
                    yield hit["_source"]
                if len(hits) < _PAGE:
                    return
                body["search_after"] = hits[-1]["sort"]

    async def delete(self, key: str) -> bool:
        """Whether there was one. Unlike a deletion by query, it cannot conflict with a write."""
        with suppress(NotThere):
            await self._cluster.call("DELETE", f"/{self._alias}/_doc/{key}", refresh="true")
            return True
        return False
