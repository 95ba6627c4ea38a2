"""What makes one chunk a better answer than another: the keyword query, and the fusion of scores."""

import re
from dataclasses import dataclass
from itertools import islice

from pressmark_server.index.chunks import BuildId
from pressmark_server.storage.cluster import Json

# A query has at most 1,024 clauses, and each of these makes one for each of the two text fields.
_MAX_WORDS = 420
_WORD = re.compile(r"[A-Za-z0-9]{1,255}|\S")
# The best BM25 score of a search counts as much as a cosine that is 0.2 higher.
_KEYWORD_WEIGHT, _COSINE_WEIGHT = 0.4, 2.0


@dataclass
class Candidate:
    ref: str
    build: BuildId
    keyword_score: float | None = None
    cosine: float | None = None
    score: float = 0
    relevance: float = 0
    """From 0 to 1. Unlike the score, it means the same from query to query."""


def keyword_query(text: str, only: Json) -> Json:
    words = text[: max(word.end() for word in islice(_WORD.finditer(text), _MAX_WORDS))]
    matches = [{"match": {field: words}} for field in ("text", "text.plain")]
    return {"bool": {"should": matches, "minimum_should_match": 1, "filter": only}}


def rank(candidates: list[Candidate], depth: int) -> list[Candidate]:
    """Best first. A chunk that one query missed gets that query's lowest score, which is the most it could have."""
    keyword_scores = [each.keyword_score for each in candidates if each.keyword_score is not None]
    least_keyword = min(keyword_scores) if len(keyword_scores) >= depth else 0
    best_keyword = max(keyword_scores, default=0) or 1
    least_cosine = min((each.cosine for each in candidates if each.cosine is not None), default=0)
    for each in candidates:
        cosine = least_cosine if each.cosine is None else each.cosine
        each.score = _COSINE_WEIGHT * cosine + _KEYWORD_WEIGHT * (each.keyword_score or least_keyword) / best_keyword
        each.relevance = max(0, cosine)
    return sorted(candidates, key=lambda each: (-each.score, each.ref))


def rerank(candidates: list[Candidate], scores: list[float]) -> list[Candidate]:
    """Best first, given the reranking model's score for each."""
    for each, score in zip(candidates, scores, strict=True):
        each.score = each.relevance = score
    return sorted(candidates, key=lambda each: -each.score)
