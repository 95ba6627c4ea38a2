"""The keyword query and the vector query, both filtered inside, in one round trip, and fused by score."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pressmark.v1.document_pb2 import Authority
from pressmark_server.access.identity import Identity
from pressmark_server.index.chunks import BuildId
from pressmark_server.index.generations import Generation
from pressmark_server.search.ranking import Candidate, keyword_query
from pressmark_server.storage.cluster import Cluster, Json, whole

_ANSWER = ",".join(f"responses.{part}" for part in ["status", "error.type", "timed_out", "_shards.failed", "hits.hits"])


@dataclass(frozen=True)
class Question:
    caller: Identity
    text: str
    vector: NDArray[np.float32]
    authorities: Collection[Authority.ValueType]


async def recall(
    cluster: Cluster,
    generation: Generation,
    question: Question,
    depth: int,
    pins: Mapping[str, BuildId | None],
    now: float,
) -> list[Candidate]:
    """Up to `depth` chunks from each query. A document in `pins` is searched in that build alone, or not at all."""
    only = _filter(question, pins, now)
    queries = [
        keyword_query(question.text, only),
        # Inside the clause, the filter comes before recall. Beside it, it would come after.
        {"knn": {"vector": {"vector": question.vector, "k": depth, "filter": only}}},
    ]
    shape = {"size": depth, "stored_fields": "_none_", "docvalue_fields": ["ref"], "track_total_hits": False}
    header = {"index": generation.alias, "allow_partial_search_results": False}
    lines = [line for query in queries for line in (header, {**shape, "query": query})]
    answer = await cluster.call_lines("/_msearch", lines, filter_path=_ANSWER)
    by_keyword, by_vector = (whole(response).get("hits", {}).get("hits", []) for response in answer["responses"])

    candidates: dict[str, Candidate] = {}

    def candidate(hit: Json) -> Candidate:
        ref = hit["fields"]["ref"][0]
        return candidates.get(ref) or candidates.setdefault(ref, Candidate(ref, BuildId.parse(ref)))

    for hit in by_keyword:
        candidate(hit).keyword_score = hit["_score"]
    for hit in by_vector:
        candidate(hit).cosine = hit["_score"] - 1 if hit["_score"] >= 1 else 1 - 1 / hit["_score"]
    return list(candidates.values())


def _filter(question: Question, pins: Mapping[str, BuildId | None], now: float) -> Json:
    principals = sorted(question.caller.principals)
    wanted = [
        {"term": {"tenant": question.caller.tenant}},
        {"terms": {"allow": principals}},
        {"terms": {"authority": [str(authority) for authority in question.authorities]}},
    ]
    # In whole seconds, so that OpenSearch can cache the filter. The records have the last word.
    unwanted: list[Json] = [{"terms": {"deny": principals}}, {"range": {"expire_time": {"lte": int(now)}}}]
    if pins:
        pinned = {"terms": {"build": [str(build) for build in pins.values() if build]}}
        unwanted.append({"bool": {"filter": {"terms": {"key": list(pins)}}, "must_not": pinned}})
    return {"bool": {"filter": wanted, "must_not": unwanted}}
