"""What the stores in OpenSearch have in common: an index with a write alias, and messages packed into its entries."""

from base64 import b64decode, b64encode
from collections.abc import AsyncIterator
from typing import TypeVar

from google.protobuf.message import Message

from pressmark_server.storage.cluster import INDEX_SETTINGS, Cluster, Json, failure, whole

_Message = TypeVar("_Message", bound=Message)

DELETES_OUT_OF_REACH = "snapshots, and deleted entries in segment and translog files until OpenSearch rewrites them"
_PAGE = 1000
# Few enough to delete well within one request's deadline.
_DELETED_AT_ONCE = 10_000


class StoreIndex:
    """Writes go through `alias`, so that one to an index which has been dropped fails, rather than create it."""

    def __init__(self, cluster: Cluster, name: str) -> None:
        self._cluster, self.name, self.alias = cluster, name, f"{name}-write"

    async def create(self, properties: Json, mappings: Json | None = None, **settings: object) -> None:
        body = {
            "settings": {**INDEX_SETTINGS, **settings},
            "mappings": {"dynamic": "strict", "properties": properties, **(mappings or {})},
            "aliases": {self.alias: {}},
        }
        await self._cluster.create(self.name, body)

    async def refresh(self) -> None:
        await self._cluster.refresh(self.name)

    async def read(self, keys: list[str]) -> list[Json | Exception]:
        """What is found under each key as of now, or the error, as a `Batcher` wants it."""
        answers = await self._cluster.get_many(self.name, list(set(keys)))
        by_key = {found["_id"]: failure(found) if "error" in found else found for found in answers}
        return [by_key[key] for key in keys]

    async def find(self, query: Json, fields: list[str]) -> AsyncIterator[Json]:
        """The hits as of the last refresh, in order of their field `key`."""
        body = {"query": query, "size": _PAGE, "sort": ["key"], "_source": fields}
        while True:
            hits = (await self._cluster.search(self.name, body))["hits"]["hits"]
            for hit in hits:
                yield hit
            if len(hits) < _PAGE:
                return
            body["search_after"] = hits[-1]["sort"]

    async def write(self, key: str, source: Json | None, condition: Json, *, refresh: bool = True) -> bool:
        """Whether the condition held. With no `source`, the entry is deleted."""
        target = {"_index": self.alias, "_id": key, **condition}
        lines = [{"delete": target}] if source is None else [{"index": target}, source]
        [outcome] = await self._cluster.bulk(lines, require_alias="true", refresh=str(refresh).lower())
        if "error" in outcome and outcome["status"] != 409:
            raise failure(outcome)
        return "error" not in outcome

    async def write_many(self, entries: list[tuple[str, Json]]) -> list[Exception | None]:
        """Writes each source under its key, on no condition, and returns the error of each that failed."""
        lines = [line for key, source in entries for line in ({"index": {"_index": self.alias, "_id": key}}, source)]
        outcomes = await self._cluster.bulk(lines, require_alias="true")
        return [failure(outcome) if "error" in outcome else None for outcome in outcomes]

    async def delete_all(self, query: Json) -> None:
        """Returns once a fresh search finds no match."""
        body = {"query": query, "max_docs": _DELETED_AT_ONCE, "conflicts": "proceed"}
        while True:
            await self.refresh()
            if not whole(await self._cluster.call("POST", f"/{self.name}/_delete_by_query", body))["total"]:
                return


def if_unchanged(found: Json) -> Json:
    """The condition for a write that must fail if someone else has written since this read."""
    if not found["found"]:
        return {"op_type": "create"}
    return {"if_seq_no": found["_seq_no"], "if_primary_term": found["_primary_term"]}


def pack(message: Message) -> str:
    """For a field of the type `binary`."""
    return b64encode(message.SerializeToString()).decode()


def unpack(kind: type[_Message], packed: str) -> _Message:
    return kind.FromString(b64decode(packed))


def message_in(found: Json, kind: type[_Message]) -> _Message:
    """The field `message` of a hit or a read. Where nothing was found, it is empty."""
    return unpack(kind, found["_source"]["message"]) if "_source" in found else kind()
