"""Which neighbouring pieces share a chunk."""

import bisect
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise

# Even cuts all move when the text changes, so they are for runs that make no more chunks than one edit may change.
_MOST_EVEN_GROUPS = 3


def pack(sizes: Sequence[int], limit: int, fingerprint: Callable[[int], int]) -> list[range]:
    """Consecutive groups of pieces, each within `limit` unless it is a single piece.

    `fingerprint` hashes the content of the piece with a given index.
    """
    fewest = _fill(sizes, limit)
    if len(fewest) <= 1:
        starts = fewest
    elif len(fewest) <= _MOST_EVEN_GROUPS:
        tightest = bisect.bisect_left(range(limit), True, key=lambda size: len(_fill(sizes, size)) <= len(fewest))
        starts = _fill(sizes, tightest)
    else:
        starts = _join_by_content(sizes, limit, fingerprint)
    return [range(start, stop) for start, stop in pairwise([*starts, len(sizes)])]


def _fill(sizes: Sequence[int], limit: int) -> list[int]:
    """Where groups start when each takes all that it can."""
    starts: list[int] = []
    used = 0
    for index, size in enumerate(sizes):
        if not starts or used + size > limit:
            starts.append(index)
            used = 0
        used += size
    return starts


def _join_by_content(sizes: Sequence[int], limit: int, fingerprint: Callable[[int], int]) -> list[int]:
    """Closes the gaps between pieces in the order of their fingerprints, wherever the two sides fit together.

    Filling from the left would let one longer sentence shift every later cut. This order does not depend on
    position, so the effect of an edit dies out among its neighbours.
    """
    before = [0, *accumulate(sizes)]
    stop_of = {index: index + 1 for index in range(len(sizes))}
    start_of = {index + 1: index for index in range(len(sizes))}
    for gap in sorted(range(1, len(sizes)), key=fingerprint):
        start, stop = start_of[gap], stop_of[gap]
        if before[stop] - before[start] <= limit:
            del start_of[gap], stop_of[gap]
            stop_of[start], start_of[stop] = stop, start
    return list(stop_of)
