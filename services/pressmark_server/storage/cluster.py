"""Requests to OpenSearch, with every kind of failure turned into an exception.

OpenSearch's own explanations can quote a document, so only an error's type is passed on.
"""

from collections.abc import AsyncIterator, Iterable, Mapping
from typing import Any, TypeAlias

import orjson
from opensearchpy import AsyncOpenSearch, JSONSerializer, TransportError

from pressmark.v1.errors_pb2 import ErrorReason
from pressmark_server.errors import ServiceError, unavailable

Json: TypeAlias = dict[str, Any]

_CONNECTIONS = 64
_PAGE = 1000
# The pinned replication type makes a refresh reach the replicas.
INDEX_SETTINGS: Json = {"replication.type": "DOCUMENT", "auto_expand_replicas": "0-1"}


class NotThere(ServiceError):
    """There is no such index or alias."""

    def __init__(self) -> None:
        super().__init__(ErrorReason.ERROR_REASON_UNAVAILABLE, "An index has just been dropped; try again")


class Refused(ServiceError):
    """OpenSearch will not do this, however often it is asked."""

    def __init__(self, kind: str) -> None:
        super().__init__(ErrorReason.ERROR_REASON_INTERNAL, f"OpenSearch refused a request: {kind}")
        self.kind = kind


class _Orjson(JSONSerializer):
    def loads(self, s: str) -> Any:
        return orjson.loads(s)


class Cluster:
    def __init__(self, urls: str, timeout: float) -> None:
        # No retries: a conditional write that had succeeded would come back as a conflict.
        self._client = AsyncOpenSearch(
            urls.split(","), maxsize=_CONNECTIONS, timeout=timeout, max_retries=0, serializer=_Orjson()
        )

    async def close(self) -> None:
        await self._client.close()

    async def call(self, method: str, path: str, body: Json | None = None, **params: str) -> Json:
        return await self._send(method, path, _dump(body) if body else None, params)

    async def call_lines(self, path: str, lines: Iterable[Json], **params: str) -> Json:
        """A request whose body is one JSON object a line."""
        return await self._send("POST", path, b"\n".join(map(_dump, lines)) + b"\n", params)

    async def bulk(self, lines: Iterable[Json], **params: str) -> list[Json]:
        """The outcome of each `index` action. It is the caller's to look for failed ones."""
        answer = await self.call_lines("/_bulk", lines, filter_path="items.*.status,items.*.error.type", **params)
        return [outcome for item in answer["items"] for outcome in item.values()]

    async def search(self, index: str, body: Json) -> Json:
        return whole(await self.call("POST", f"/{index}/_search", body, allow_partial_search_results="false"))

    async def count(self, index: str, query: Json) -> int:
        answer = await self.search(index, {"query": query, "size": 0, "track_total_hits": True})
        return int(answer["hits"]["total"]["value"])

    async def term_counts(self, index: str, field: str, query: Json) -> AsyncIterator[tuple[str, int]]:
        """Each value of a keyword field among the matches, in order, with how many have it."""
        composite: Json = {"size": _PAGE, "sources": [{"term": {"terms": {"field": field}}}]}
        while True:
            answer = await self.search(index, {"query": query, "size": 0, "aggs": {"terms": {"composite": composite}}})
            buckets = answer.get("aggregations", {}).get("terms", {}).get("buckets", [])
            for bucket in buckets:
                yield bucket["key"]["term"], bucket["doc_count"]
            if len(buckets) < _PAGE:
                return
            composite["after"] = buckets[-1]["key"]

    async def refresh(self, index: str) -> None:
        whole(await self.call("POST", f"/{index}/_refresh"))

    async def create(self, index: str, body: Json) -> None:
        """Does nothing if the index exists."""
        try:
            await self.call("PUT", f"/{index}", body)
        except Refused as refused:
            if refused.kind != "resource_already_exists_exception":
                raise

    async def _send(self, method: str, path: str, body: bytes | None, params: Mapping[str, str]) -> Json:
        try:
            answer: Json = await self._client.transport.perform_request(method, path, params=dict(params), body=body)
        except TransportError as error:
            info = error.info if isinstance(error.info, dict) else {}
            raise failure({"status": error.status_code, "error": info.get("error")}) from None
        return answer


def failure(outcome: Json) -> ServiceError:
    """The exception for a request, or one item of a request, that has an `error` and perhaps a `status`."""
    status, error = outcome.get("status"), outcome.get("error")
    kind = error.get("type", "") if isinstance(error, dict) else ""
    if status == 404 or kind == "index_not_found_exception":
        return NotThere()
    if status in (400, 401, 403, 413) and kind not in ("cluster_block_exception", "index_closed_exception"):
        return Refused(kind or f"HTTP {status}")
    return unavailable("OpenSearch")


def whole(answer: Json) -> Json:
    """OpenSearch answers 200 even when some shards failed or ran out of time."""
    if "error" in answer:
        raise failure(answer)
    if answer.get("timed_out") or answer.get("failures") or answer.get("_shards", {}).get("failed"):
        raise unavailable("OpenSearch")
    return answer


def _dump(value: Json) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY)
