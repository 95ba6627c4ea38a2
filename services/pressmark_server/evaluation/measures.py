"""How well a list of hits answers a question. docs/evaluation.md defines each measure."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean, median
from typing import NamedTuple

from pressmark.v1.evaluation_service_pb2 import Question
from pressmark.v1.search_service_pb2 import Hit

TOP_K = 20
"""How many hits to ask for, so that there are mostly ten documents among them."""
_DEPTH = 10
# About 1,000 tokens of Chinese or English. A budget in bytes gives larger chunks no advantage.
_BUDGET_BYTES = 4000
_SENTENCE_END = re.compile(r"(?<=[。！？；])|(?<=[.!?;])\s+|\n")


class Outcome(NamedTuple):
    """One question's value of each measure, and how long its search took."""

    values: dict[str, float]
    milliseconds: float


def letters(text: str) -> str:
    """What is compared of a text: no case, width, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text)).casefold()


def sentences(text: str) -> list[str]:
    """A line, such as a table's row, is a sentence too."""
    return [sentence.strip() for sentence in _SENTENCE_END.split(text) if letters(sentence)]


def recall(question: Question, hits: Sequence[Hit]) -> float:
    wanted = {document for document, grade in question.relevant.items() if grade}
    return len(wanted.intersection(_documents(hits))) / len(wanted)


def ndcg(question: Question, hits: Sequence[Hit]) -> float:
    def gain(grades: Iterable[int]) -> float:
        return sum(grade / math.log2(place + 1) for place, grade in enumerate(grades, 1))

    best = sorted(question.relevant.values(), reverse=True)[:_DEPTH]
    return gain(question.relevant.get(document, 0) for document in _documents(hits)) / gain(best)


def answered(question: Question, hits: Sequence[Hit]) -> float:
    # A table's row counts however it is rendered, if all its cells are there.
    wanted = [[letters(cell) for cell in evidence.split(" | ")] for evidence in question.evidence]
    room = _BUDGET_BYTES
    for hit in hits:
        shown = hit.chunk.text.encode()[:room]
        room -= len(shown)
        if shown and question.relevant.get(hit.document_id):
            text = letters(shown.decode(errors="ignore"))
            if not wanted or any(all(cell in text for cell in cells) for cells in wanted):
                return 1
    return 0


def repeated(_: Question, hits: Sequence[Hit]) -> float:
    seen: set[str] = set()
    again = total = 0
    for hit in hits[:_DEPTH]:
        parts = [letters(sentence) for sentence in sentences(hit.chunk.text)]
        again += sum(len(part) for part in parts if part in seen)
        total += sum(map(len, parts))
        seen.update(parts)
    return again / total if total else 0


MEASURES: dict[str, Callable[[Question, Sequence[Hit]], float]] = {
    "recall@10": recall,
    "ndcg@10": ndcg,
    "answered": answered,
    "repeated": repeated,
}


def judge(question: Question, hits: Sequence[Hit], seconds: float) -> Outcome:
    return Outcome({name: measure(question, hits) for name, measure in MEASURES.items()}, seconds * 1000)


def figures(outcomes: Sequence[Outcome]) -> dict[str, float]:
    """The mean of each measure, and the median latency."""
    means = {name: fmean(outcome.values[name] for outcome in outcomes) for name in MEASURES}
    return means | {"median_ms": median(outcome.milliseconds for outcome in outcomes)}


def flaw(question: Question) -> str:
    """Why a question cannot be scored, if it cannot."""
    if not question.question.strip():
        return "has no question"
    if any(grade < 0 for grade in question.relevant.values()):
        return "has a grade below 0"
    return "" if any(question.relevant.values()) else "names no document that answers it"


def _documents(hits: Sequence[Hit]) -> list[str]:
    """Each is ranked by its first hit."""
    return list(dict.fromkeys(hit.document_id for hit in hits))[:_DEPTH]
