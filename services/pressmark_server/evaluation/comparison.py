"""Whether a new generation is worse than the old one, from the same questions asked of both."""

import math
from collections.abc import Iterator, Sequence
from statistics import fmean, stdev
from typing import NamedTuple

from pressmark.v1.index_service_pb2 import Comparison
from pressmark_server.evaluation.measures import Outcome, figures


class Margins(NamedTuple):
    """The bounds on what counts as noise."""

    least: float
    most: float


# Three questions in 300 are about what approximate recall moves. However few there are, one in 20 is too many.
OF_QUESTIONS = Margins(0.01, 0.05)
# A sentence is not a real question, so only what is plainly broken is refused (docs/evaluation.md has the trials).
OF_SAMPLE = Margins(0.15, 0.3)
_DECIDING = ("ndcg@10", "answered")
_STANDARD_ERRORS = 2


def compare(measure: str, old: Sequence[float], new: Sequence[float], margins: Margins) -> Comparison:
    falls = [before - after for before, after in zip(old, new, strict=True)]
    noise = _STANDARD_ERRORS * stdev(falls) / math.sqrt(len(falls)) if len(falls) > 1 else math.inf
    margin = min(max(noise, margins.least), margins.most)
    return Comparison(
        measure=measure,
        question_count=len(falls),
        old=fmean(old),
        new=fmean(new),
        margin=margin,
        worse=round(fmean(falls) - margin, 9) > 0,
    )


def deciding(outcome: Outcome) -> list[float]:
    return [outcome.values[measure] for measure in _DECIDING]


def compare_set(old: Sequence[Outcome], new: Sequence[Outcome]) -> Iterator[Comparison]:
    before, after = figures(old), figures(new)
    for measure in before:
        if measure in _DECIDING:
            values = ([outcome.values[measure] for outcome in outcomes] for outcomes in (old, new))
            yield compare(measure, next(values), next(values), OF_QUESTIONS)
        else:
            yield Comparison(measure=measure, question_count=len(old), old=before[measure], new=after[measure])


def problem(comparisons: Sequence[Comparison]) -> str:
    """Empty if nothing is worse."""
    worse = [each for each in comparisons if each.worse]
    if not worse:
        return ""
    first = worse[0]
    where = f"the question set {first.question_set} of {first.tenant}" if first.question_set else "sampled sentences"
    more = f", and {len(worse) - 1} more" if worse[1:] else ""
    return f"{first.measure} fell from {first.old:.3f} to {first.new:.3f} on {where}{more}"
