"""What makes one chunk a better answer than another. docs/benchmarks.md says how the weights were chosen."""

import math
from dataclasses import dataclass

from pressmark_server.index.chunks import BuildId

# The best keyword match of a search counts as much as a cosine that is 0.2 higher.
_KEYWORD_WEIGHT, _COSINE_WEIGHT = 0.4, 2.0
# A best match that covers less than this is chance, as with a question in another language, and counts for less.
_FAIR_COVERAGE = 0.09
# How far a chunk that the vector query missed is taken to lie below the last one that it found.
_MISSED_COSINE = 0.04
# The answer often stands beside the passage that matches best, so a chunk makes up this share of its gap to that one.
_SIBLING_SHARE = 0.3
# For each unit of the reranker's log odds. With the reranker's order alone, fewer questions were answered.
_RERANKER_WEIGHT = 0.05
# Where the best chunk is as likely to answer as not, and how quickly that changes with the cosine.
_EVEN_COSINE, _COSINE_STEEPNESS, _EVEN_COVERAGE = 0.75, 19, 0.18


@dataclass(slots=True)
class Candidate:
    ref: str
    build: BuildId
    keyword_score: float | None = None
    coverage: float = 0
    """The keyword score as a share of the question's full score."""
    cosine: float | None = None
    score: float = 0
    relevance: float = 0
    """From 0 to 1. Unlike the score, it means the same from query to query."""


def rank(candidates: list[Candidate], depth: int) -> list[Candidate]:
    """Best first, by both queries' scores. Each query was asked for `depth` chunks."""
    coverages = [each.coverage for each in candidates if each.keyword_score is not None]
    least_coverage = min(coverages) if len(coverages) >= depth else 0
    best_coverage = max([*coverages, _FAIR_COVERAGE])
    cosines = [each.cosine for each in candidates if each.cosine is not None]
    missed_cosine = min(cosines) - _MISSED_COSINE if cosines else 0
    best: dict[BuildId, float] = {}
    for each in candidates:
        cosine = missed_cosine if each.cosine is None else each.cosine
        each.score = _COSINE_WEIGHT * cosine + _KEYWORD_WEIGHT * (each.coverage or least_coverage) / best_coverage
        each.relevance = _relevance(cosine, each.coverage)
        best[each.build] = max(each.score, best.get(each.build, each.score))
    for each in candidates:
        each.score += _SIBLING_SHARE * (best[each.build] - each.score)
    return _best_first(candidates)


def rerank(candidates: list[Candidate], scores: list[float]) -> list[Candidate]:
    """Best first, given the reranker's score for each, from 0 to 1."""
    for each, score in zip(candidates, scores, strict=True):
        each.score += _RERANKER_WEIGHT * math.log((score + 1e-6) / (1 - score + 1e-6))
        each.relevance = (each.relevance + score) / 2
    return _best_first(candidates)


def _relevance(cosine: float, coverage: float) -> float:
    """Either the meaning or the words can make a chunk relevant."""
    by_meaning = 1 / (1 + math.exp(_COSINE_STEEPNESS * (_EVEN_COSINE - cosine)))
    return max(by_meaning, coverage**3 / (coverage**3 + _EVEN_COVERAGE**3))


def _best_first(candidates: list[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda each: (-each.score, each.ref))
