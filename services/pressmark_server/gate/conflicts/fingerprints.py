"""Numbers that two statements share when their words are nearly the same, whatever their values and negations."""

import zlib
from collections.abc import Iterable, Sequence
from hashlib import blake2b

import numpy as np

from pressmark_server.gate.conflicts.phrases import features
from pressmark_server.gate.conflicts.statements import REMARKS, Row, Sentence, Statement

# MinHash, in bands of two. Sentences that share two thirds of their features share two bands 99 times in 100.
_BANDS = 12
SHARED_BY_CANDIDATES = 2
_MULTIPLIERS = [np.uint64(int.from_bytes(blake2b(bytes([n]), digest_size=8).digest()) | 1) for n in range(2 * _BANDS)]
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def digest(parts: Iterable[str]) -> int:
    return int.from_bytes(blake2b("\0".join(parts).encode(), digest_size=8).digest())


def fingerprints(statements: Sequence[Statement]) -> list[list[int]]:
    """For each statement. The first also depends on its context, so that of many like it the right one ranks first."""
    bands = iter(_bands([one.phrase.words for one in statements if isinstance(one, Sentence)]))
    found = []
    for one in statements:
        own = _of_row(one) if isinstance(one, Row) else next(bands)
        context = sorted([*one.context.subject, *(name for _, name in one.context.scopes)])
        found.append([digest([str(own[:_BANDS]), *context]), *own])
    return found


def _of_row(row: Row) -> list[int]:
    """By its first name alone, and by all its words. So a row is found after a column was added, or columns moved."""
    names = [" ".join(cell.words) for name, cell in row.cells.items() if cell.words and name != REMARKS]
    keys = {"first": names[:1], "all": sorted(names)}
    return [digest([kind, str(copy), *key]) for kind, key in keys.items() for copy in range(SHARED_BY_CANDIDATES)]


def _bands(sentences: list[list[str]]) -> list[list[int]]:
    if not sentences:
        return []
    sets = [[zlib.crc32(feature.encode()) for feature in features(words)] or [0] for words in sentences]
    hashes = np.array([value for values in sets for value in values], np.uint64) * _MIXER
    hashes ^= hashes >> np.uint64(32)
    starts = np.cumsum([0, *map(len, sets[:-1])])
    least = np.stack([np.minimum.reduceat(hashes * multiplier, starts) for multiplier in _MULTIPLIERS], axis=1)
    bands: list[list[int]] = (least[:, ::2] * _MIXER + least[:, 1::2]).tolist()
    return bands
