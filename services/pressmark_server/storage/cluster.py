"""Requests to OpenSearch, with every kind of failure turned into an exception.

OpenSearch's own explanations can quote a document, so only an error's type is passed on.
"""

import re
from collections.abc import AsyncIterator, Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

import orjson
from opensearchpy import OpenSearchException, TransportError

from pressmark.v1.errors_pb2 import ErrorReason
from pressmark_server.errors import ServiceError, unavailable
from pressmark_server.settings import Settings
from pressmark_server.storage.batcher import Batcher
from pressmark_server.storage.connection import Connection
from pressmark_server.storage.formats import FORMAT, check_format, missing_fields
from pressmark_server.tls import explain

Json: TypeAlias = dict[str, Any]

_PAGE = 1000
# The pinned replication type makes a refresh reach the replicas.
INDEX_SETTINGS: Json = {"replication.type": "DOCUMENT"}


class NotThere(ServiceError):
    """There is no such index or alias."""

    def __init__(self) -> None:
        super().__init__(ErrorReason.ERROR_REASON_UNAVAILABLE, "An index has just been dropped; try again")


class Refused(ServiceError):
    """OpenSearch will not do this, however often it is asked."""

    def __init__(self, kind: str, explanation: str = "") -> None:
        super().__init__(ErrorReason.ERROR_REASON_INTERNAL, f"OpenSearch refused a request: {kind}")
        self.kind, self.explanation = kind, explanation


class Denied(ServiceError):
    """Our credentials or privileges fall short. Like an outage it fails no job, since an operator can mend it."""

    def __init__(self, message: str) -> None:
        super().__init__(ErrorReason.ERROR_REASON_UNAVAILABLE, message)


class Unreachable(ServiceError):
    """No answer came. `why` is for the operator."""

    def __init__(self, why: str) -> None:
        super().__init__(ErrorReason.ERROR_REASON_UNAVAILABLE, unavailable("OpenSearch").message)
        self.why = why


class _Get(NamedTuple):
    index_name: str
    ids: list[str]


class Cluster:
    def __init__(self, settings: Settings) -> None:
        self._connection = Connection(settings)
        self._get = Batcher(self._get_together, limit=_PAGE, lanes=3, weight=lambda get: len(get.ids), urgent=True)
        self.bm25_factor = 1.0
        """What the cluster multiplies BM25 scores by. `check_cluster` finds it out."""
        replicas = settings.replicas
        self._replicas = {"auto_expand_replicas": "0-1"} if replicas is None else {"number_of_replicas": replicas}

    async def close(self) -> None:
        await self._connection.close()

    async def call(self, method: str, path: str, body: Json | None = None, **params: str) -> Json:
        return await self._send(method, path, _dump(body) if body else None, params)

    async def call_lines(self, path: str, lines: Iterable[Json], **params: str) -> Json:
        """A request whose body is one JSON object a line."""
        return await self._send("POST", path, b"\n".join(map(_dump, lines)) + b"\n", params)

    async def bulk(self, lines: Iterable[Json], **params: str) -> list[Json]:
        """The outcome of each `index` action. It is the caller's to look for failed ones."""
        answer = await self.call_lines("/_bulk", lines, filter_path="items.*.status,items.*.error.type", **params)
        return [outcome for item in answer["items"] for outcome in item.values()]

    async def get_many(self, index: str, ids: list[str]) -> list[Json]:
        """Each document as of now, or its `error`. Reads that come together share one request."""
        return await self._get(_Get(index, ids)) if ids else []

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
        """If the index exists, it is only brought `up_to_date`."""
        settings, mappings = {**self._replicas, **body.get("settings", {})}, body.get("mappings", {})
        stamped = {**mappings, "_meta": {"format": FORMAT, **mappings.get("_meta", {})}}
        try:
            await self.call("PUT", f"/{index}", {**body, "settings": settings, "mappings": stamped})
        except Denied as denied:
            message = f"{denied}, for the index {index}; the role's index pattern must fit PRESSMARK_INDEX_PREFIX"
            raise ServiceError(ErrorReason.ERROR_REASON_INTERNAL, message) from None
        except Refused as refused:
            if refused.kind != "resource_already_exists_exception":
                # There is no document here to quote, and the explanation names the cluster's setting or limit.
                message = f"OpenSearch will not create the index {index}: {refused.explanation or refused.kind}"
                raise ServiceError(refused.reason, message) from None
            await self.up_to_date(index, mappings.get("properties", {}))

    async def up_to_date(self, index: str, properties: Json) -> None:
        """Refuses an index of a newer format, and adds the fields that the release which made it did not have."""
        mappings = (await self.call("GET", f"/{index}/_mapping"))[index]["mappings"]
        check_format(mappings.get("_meta", {}).get("format", 0), f"the index {index}")
        if missing := missing_fields(properties, mappings.get("properties", {})):
            await self.call("PUT", f"/{index}/_mapping", {"properties": missing})

    async def _get_together(self, gets: list[_Get]) -> list[list[Json]]:
        # Whole, because OpenSearch has to parse a source to leave anything out, which costs more than sending it.
        docs = [{"_index": get.index_name, "_id": name} for get in gets for name in get.ids]
        # From the primary: a replica may not yet have a write that another reader has already seen.
        found = iter((await self.call("POST", "/_mget", {"docs": docs}, preference="_primary"))["docs"])
        return [[next(found) for _ in get.ids] for get in gets]

    async def _send(self, method: str, path: str, body: bytes | None, params: Mapping[str, str]) -> Json:
        try:
            answer: Json = await self._connection.request(method, path, body, dict(params))
        except TransportError as error:
            if isinstance(error.info, Exception):  # aiohttp's, which wraps the socket's own.
                raise Unreachable(explain(error.info.__cause__ or error.info)) from None
            raise failure({"status": error.status_code, "error": _error_in(error.error)}) from None
        except OpenSearchException:
            raise Unreachable("its answer is not JSON") from None
        return answer


def _error_in(body: str) -> object:
    """A proxy on the way, or the security plugin, may answer with plain text."""
    try:
        return orjson.loads(body)["error"]
    except (ValueError, LookupError, TypeError):
        return None


def failure(outcome: Json) -> ServiceError:
    """The exception for a request, or one item of a request, that has an `error` and perhaps a `status`."""
    status, error = outcome.get("status"), outcome.get("error")
    kind, explanation = (error.get("type", ""), error.get("reason") or "") if isinstance(error, dict) else ("", "")
    if status == 404 or kind == "index_not_found_exception":
        return NotThere()
    if kind in ("cluster_block_exception", "index_create_block_exception", "index_closed_exception"):
        message = "OpenSearch has blocked or closed an index, as it does when a disk is nearly full; try again"
        return ServiceError(ErrorReason.ERROR_REASON_UNAVAILABLE, message)
    if kind == "security_exception" and status != 401:
        action = re.match(r"no permissions for \[((?:indices|cluster):\S+)\] ", explanation)
        return Denied(
            f"Pressmark's role in OpenSearch lacks {f'the privilege {action[1]}' if action else 'a privilege'}"
        )
    if status in (401, 403):
        return Denied(f"OpenSearch does not accept Pressmark's credentials (HTTP {status})")
    if status in (400, 413):
        return Refused(kind or f"HTTP {status}", explanation)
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
