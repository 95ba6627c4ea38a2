"""Cutting text to size at the strongest break that will do: sentence, line, clause, word."""

import bisect
import math
import re
import zlib
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from pressmark_server.chunk.flow import Extent
from pressmark_server.chunk.packing import pack
from pressmark_server.models.tokenizer import Tokenizer

# The longest entry in the XLM-R vocabulary. Only runs of white space or unknown letters get more out of a token.
_MOST_CHARACTERS_A_TOKEN = 16
# A piece is known mainly by how it opens, so that an edit further in leaves the order of packing alone.
# In simulation, that made an edit that changes more than three chunks five times rarer.
_OPENING_CHARACTERS = 12

# Text is cut where a match ends.
Breaks = Sequence[re.Pattern[str]]
_CLOSERS = r"""["'”’」』）)\]】》*_]{0,4}"""
_NOT_ABBREVIATED = "".join(rf"(?<!\b{word})" for word in ("[A-Za-z]", "[DMJS]r", "Ms", "Mrs", "St", "No", "vs", "Fig"))
_NOT_NUMBERING = r"(?<!^\d)(?<!^\d\d)(?<![-* ] \d)"
# The sentence around a remark in brackets goes on. A closing bracket after one letter or number only marks an item.
_NOT_IN_BRACKETS = r"(?![^()（）\n]{1,80}(?<![\s。！？；：;:]\w)(?<![\s。！？；：;:]\d\d)[)）])"
_SENTENCE = re.compile(
    rf"(?:[。！？]{{1,8}}+{_CLOSERS}+|[!?]{_CLOSERS}(?=\s|[\u4e00-\u9fff])"
    rf"|(?=\.){_NOT_ABBREVIATED}{_NOT_NUMBERING}\.{_CLOSERS}(?=\s(?![a-z]))){_NOT_IN_BRACKETS}",
    re.MULTILINE,
)
_BLANK_LINE = re.compile(r"(?:\r\n|\r(?!\n)|\n)[ \t]*[\r\n]")
_LINE = re.compile(r"[\r\n]")
_CLAUSE = re.compile(r"[；，、：]|[;,:.](?=\s)")
_WORD = re.compile(r"\s+")
# An item that answers the one above it is not cut from it.
_MARKER = r"[-*+•] (?![*_]*(?:A\d*|答)[*_]*[:：])|\d+[.)、]|[（(]\w\w?\w?[)）]"
_ITEM = re.compile(rf"[\r\n](?={_MARKER})")

PROSE: Breaks = (_BLANK_LINE, _SENTENCE, _LINE, _CLAUSE, _WORD)
CODE: Breaks = (_BLANK_LINE, _LINE, _WORD)
LINES: Breaks = (_LINE, *PROSE)
# Between the outermost items first, then between those that are indented more and more.
LIST: Breaks = (
    _ITEM,
    *(re.compile(rf"[\r\n](?=[ \t]{{1,{most}}}(?:{_MARKER}))") for most in (*range(2, 17, 2), 64)),
    *PROSE,
)

# The start of a numbered clause or item: 第十条, Article 7, § 3, 4.2, 5., (a).
NUMBERED = re.compile(
    r"[\s*_]{0,8}(?:第[\d〇零一二三四五六七八九十百千]+条|(?:Article|Section|Clause|§) ?\d"
    r"|\d{1,3}(?:\.\d{1,3})+\.?\s|\d{1,3}(?:[.)]\s|、)|[（(]\w{1,3}[)）]|[一二三四五六七八九十]{1,3}、)"
)


class Piece(NamedTuple):
    extent: Extent
    size: int


class ProseCutter:
    """Cuts extents of one text. Sizes are in tokens."""

    def __init__(self, text: str, tokenizer: Tokenizer) -> None:
        self._text = text
        self._tokenizer = tokenizer

    def measure(self, extent: Extent) -> Piece:
        """Text that is far too long for any chunk is not tokenized: its size is only a lower bound."""
        size = math.ceil((extent.end - extent.start) / _MOST_CHARACTERS_A_TOKEN)
        if size <= self._tokenizer.window:
            size = max(size, len(self._tokenizer.tokens(self._text[extent.start : extent.end])))
        return Piece(extent, size)

    def cut(self, piece: Piece, limit: int, breaks: Breaks = PROSE, whole_up_to: int = 0) -> list[Piece]:
        """Pieces within `limit`, but for numbered clauses, which stay whole up to `whole_up_to`."""
        start, end = piece.extent
        if piece.size <= limit or end - start == 1:
            return [piece]
        if piece.size <= whole_up_to and self._is_one_clause(piece.extent):
            return [piece]
        if breaks:
            cuts = [match.end() for match in breaks[0].finditer(self._text, start, end)]
        else:
            count = min(math.ceil(piece.size / limit), end - start)
            cuts = [start + (end - start) * number // count for number in range(1, count)]
        parts = (piece if part == piece.extent else self.measure(part) for part in self._between([start, *cuts, end]))
        return self.join([small for part in parts for small in self.cut(part, limit, breaks[1:], whole_up_to)], limit)

    def join(self, pieces: Sequence[Piece], limit: int) -> list[Piece]:
        """Neighbouring pieces put together, with the white space between them, as far as `limit` allows."""
        if len(pieces) < 2:
            return list(pieces)
        gaps = [0, *(after.extent.start - before.extent.end for before, after in pairwise(pieces))]
        sizes = [piece.size + gap // _MOST_CHARACTERS_A_TOKEN for piece, gap in zip(pieces, gaps, strict=True)]
        return [
            Piece(
                Extent(pieces[group.start].extent.start, pieces[group[-1]].extent.end),
                pieces[group.start].size + sum(sizes[group.start + 1 : group.stop]),
            )
            for group in pack(sizes, limit, lambda index: self._fingerprint(pieces[index].extent))
        ]

    def halve(self, extent: Extent) -> list[Extent]:
        """Shorter extents, at a break if there is one. A single character stays as it is."""
        piece = self.measure(extent)
        halves = [half.extent for half in self.cut(piece, max(1, piece.size // 2))]
        return halves if len(halves) > 1 else list(self._between([extent.start, sum(extent) // 2, extent.end]))

    def start_of_ending(self, piece: Piece, limit: int) -> int | None:
        """Where the longest ending within `limit` starts: at a sentence if one fits, else at a weaker break."""
        start, end = piece.extent
        for starts in (
            *([match.end() for match in pattern.finditer(self._text, start, end - 1)] for pattern in PROSE[1:]),
            range(start + 1, end),
        ):
            index = bisect.bisect_left(starts, True, key=lambda at: self.measure(Extent(at, end)).size <= limit)
            if ending := next(self._between([*starts[index : index + 1], end]), None):
                return ending.start
        return None

    def _fingerprint(self, extent: Extent) -> int:
        text = self._text[extent.start : extent.end]
        return zlib.crc32(text[:_OPENING_CHARACTERS].encode()) << 32 | zlib.crc32(text.encode())

    def _is_one_clause(self, extent: Extent) -> bool:
        return bool(NUMBERED.match(self._text, *extent)) and not _ITEM.search(self._text, *extent)

    def _between(self, cuts: list[int]) -> Iterator[Extent]:
        """What lies between the cuts, without the white space around it."""
        for start, end in pairwise(cuts):
            part = self._text[start:end]
            if kept := len(part.strip()):
                start += len(part) - len(part.lstrip())
                yield Extent(start, start + kept)
