"""The keyword query and the vector query, both filtered inside, side by side."""

import asyncio
import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np
from cachetools import TTLCache
from numpy.typing import NDArray

from pressmark.v1.document_pb2 import Authority
from pressmark_server.access.identity import Identity
from pressmark_server.index.chunks import BuildId
from pressmark_server.index.generations import Generation
from pressmark_server.search.filters import DocumentFilter
from pressmark_server.search.keywords import Keywords
from pressmark_server.search.ranking import Candidate
from pressmark_server.storage.cluster import Cluster, Json

DEPTH = 50
# The most near chunks that the walk through the graph keeps. With 100 it finds 0.88 of the nearest among 100,000, and
# with 256 0.97, which is below the floor of benchmarks/filtered_recall.py. A denser graph would slow every ingest.
_WIDEST_WALK = 512
# Only the order of an index's size counts, so once it is this large, it need not be asked for with each search.
_STEADY_SIZE = 1000
_sizes: TTLCache[str, int] = TTLCache(maxsize=16, ttl=5)


@dataclass(frozen=True)
class Question:
    caller: Identity
    text: str | None
    """For the keyword query, if there is to be one."""
    vector: asyncio.Future[NDArray[np.float32] | None] | None
    """For the vector query, if there is to be one. The keyword query does not wait for it."""
    authorities: Collection[Authority.ValueType]
    filter: DocumentFilter | None = None


async def recall(
    cluster: Cluster,
    generation: Generation,
    question: Question,
    depth: int,
    pins: Mapping[str, BuildId | None],
    now: float,
    among: list[str] | None = None,
) -> list[Candidate]:
    """Up to `depth` chunks from each query, of all or of those whose refs are in `among`.

    A document in `pins` is searched in that build alone, or not at all.
    """
    only, size = _filter(question, pins, now, among), await _size(cluster, generation)

    async def scores(query: Json) -> dict[str, float]:
        body = {"size": depth, "stored_fields": "_none_", "docvalue_fields": ["ref"], "track_total_hits": False}
        answer = await cluster.search(generation.alias, {**body, "query": query})
        return {hit["fields"]["ref"][0]: hit["_score"] for hit in answer["hits"]["hits"]}

    async def by_keyword() -> dict[str, Candidate]:
        if question.text is None:
            return {}
        keywords = Keywords(question.text)
        found = await scores(keywords.query(only))
        factor, full_score = cluster.bm25_factor, keywords.full_score(size)
        return {
            ref: Candidate(ref, BuildId.parse(ref), keyword_score=score / factor, coverage=score / factor / full_score)
            for ref, score in found.items()
        }

    async def by_vector() -> dict[str, float]:
        if question.vector is None or (vector := await question.vector) is None:
            return {}
        walk = {"ef_search": max(depth, min(2 * math.isqrt(size) + DEPTH, _WIDEST_WALK))}
        # Inside the clause, the filter comes before recall. Beside it, it would come after.
        nearest = {"vector": vector, "k": depth, "filter": only, "method_parameters": walk}
        return await scores({"knn": {"vector": nearest}})

    candidates, nearness = await asyncio.gather(by_keyword(), by_vector())
    for ref, score in nearness.items():
        candidate = candidates.get(ref) or candidates.setdefault(ref, Candidate(ref, BuildId.parse(ref)))
        candidate.cosine = score - 1 if score >= 1 else 1 - 1 / score
    return list(candidates.values())


async def _size(cluster: Cluster, generation: Generation) -> int:
    """It says how high a BM25 score can be, and how wide a walk must be. Lucene knows it without counting."""
    if not (size := _sizes.get(generation.alias, 0)):
        size = await cluster.count(generation.alias, {"match_all": {}})
        if size >= _STEADY_SIZE:
            _sizes[generation.alias] = size
    return size


def _filter(question: Question, pins: Mapping[str, BuildId | None], now: float, among: list[str] | None) -> Json:
    principals = sorted(question.caller.principals)
    wanted: list[Json] = [
        {"term": {"tenant": question.caller.tenant}},
        {"terms": {"allow": principals}},
        {"terms": {"authority": [str(authority) for authority in question.authorities]}},
    ]
    if question.filter:
        wanted.append(question.filter.query)
    if among is not None:
        wanted.append({"ids": {"values": among}})
    # In whole seconds, so that OpenSearch can cache the filter. The records have the last word.
    unwanted: list[Json] = [{"terms": {"deny": principals}}, {"range": {"expire_time": {"lte": int(now)}}}]
    if pins:
        pinned = {"terms": {"build": [str(build) for build in pins.values() if build]}}
        unwanted.append({"bool": {"filter": {"terms": {"key": list(pins)}}, "must_not": pinned}})
    return {"bool": {"filter": wanted, "must_not": unwanted}}
