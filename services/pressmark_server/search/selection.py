"""Which of the ranked candidates become hits."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from pressmark_server.search.ranking import Candidate


@dataclass(frozen=True)
class Selection:
    top_k: int
    max_per_document: int
    """0 for no limit."""
    min_relevance: float
    rerank_depth: int
    """0 for no reranking."""

    def hits(self, ranked: list[Candidate]) -> list[Candidate]:
        return self.capped([each for each in ranked if self.is_relevant(each)])[: self.top_k]

    def is_relevant(self, candidate: Candidate) -> bool:
        """In the 32 bits that the caller sees, so that a hit passes a minimum equal to its own relevance."""
        return not self.min_relevance or float(np.float32(candidate.relevance)) >= self.min_relevance

    def contenders(self, ranked: list[Candidate]) -> list[Candidate]:
        """Those that may become hits. Reranking judges relevance anew, and may prefer another chunk of a document."""
        if not self.rerank_depth:
            return self.hits(ranked)
        refs = {each.ref for each in (*ranked[: self.rerank_depth], *self.capped(ranked)[: self.top_k])}
        return [each for each in ranked if each.ref in refs]

    def capped(self, ranked: list[Candidate]) -> list[Candidate]:
        if not self.max_per_document:
            return ranked
        kept, counts = [], Counter[str]()
        for each in ranked:
            counts[each.build.key] += 1
            if counts[each.build.key] <= self.max_per_document:
                kept.append(each)
        return kept
