"""Cutting one section into passages, by the rule for each type of block."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from pressmark.v1.content_pb2 import BlockType
from pressmark_server.chunk.flow import Extent, Flow, Placed
from pressmark_server.chunk.packing import pack
from pressmark_server.chunk.prose import CODE, LIST, NUMBERED, PROSE, Piece, ProseCutter
from pressmark_server.models.tokenizer import Tokenizer

# How much of a chunk may be repeated text. At two thirds, repeating at most triples what is embedded.
_MOST_REPEATED = 2 / 3
_KEPT_WHOLE = (BlockType.BLOCK_TYPE_CODE, BlockType.BLOCK_TYPE_FAQ)
_CLAUSE_PARTS = (BlockType.BLOCK_TYPE_PARAGRAPH, BlockType.BLOCK_TYPE_LIST)
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_QUESTION = re.compile(r".+?(?=\s{0,8}[*_]{0,2}(?:\bA\d*|\bAnswer|回?答案?\d*)[*_]{0,2}[:：])|[^\r\n]+", re.DOTALL)


class Passage(NamedTuple):
    """A chunk to be: its own text, under what it repeats (a table's caption and header, or a question)."""

    lead: Sequence[Extent]
    body: Extent


class SectionCutter:
    """`target` is the usual limit of a passage in tokens, and `room` is what the window leaves for one."""

    def __init__(self, flow: Flow, tokenizer: Tokenizer, target: int, room: int) -> None:
        self._flow = flow
        self._prose = ProseCutter(flow.text, tokenizer)
        self._target = min(target, room)
        self._room = room

    def passages(self) -> Iterator[Passage]:
        """Blocks that need no repeated text are packed with their neighbours."""
        parts = self._cut_blocks(self._without_captions())
        for plain, run in groupby(parts, key=lambda part: isinstance(part, Piece)):
            if plain:
                pieces = self._prose.join([part for part in run if isinstance(part, Piece)], self._target)
                yield from (Passage((), piece.extent) for piece in pieces)
            else:
                yield from (part for part in run if isinstance(part, Passage))

    def halve(self, passage: Passage) -> list[Passage]:
        """For a passage whose parts count more tokens together than apart."""
        halves = self._prose.halve(passage.body)
        if halves == [passage.body]:
            return [Passage((), part) for part in (*passage.lead, passage.body)]
        return [Passage(passage.lead, half) for half in halves]

    def _without_captions(self) -> list[Placed]:
        """Paragraphs that are a table's caption are cut with the table."""
        kept: list[Placed] = []
        for one in self._flow.placed:
            while one.caption and kept and kept[-1].extent.start >= one.caption.start:
                kept.pop()
            kept.append(one)
        return kept

    def _cut_blocks(self, blocks: list[Placed]) -> list[Piece | Passage]:
        """Block by block, but a numbered clause is one unit with the paragraphs and lists that continue it."""
        units: list[list[Placed]] = []
        for one in blocks:
            if units and self._continues(units[-1][0], one):
                units[-1].append(one)
            else:
                units.append([one])
        return [part for unit in units for part in self._cut(unit)]

    def _continues(self, first: Placed, later: Placed) -> bool:
        if first.block.type != BlockType.BLOCK_TYPE_PARAGRAPH or later.block.type not in _CLAUSE_PARTS:
            return False
        clause = NUMBERED.match(self._flow.text, *first.extent)
        if not clause:
            return False
        item = NUMBERED.match(self._flow.text, *later.extent)
        return not item or _numbering_style(item[0]) != _numbering_style(clause[0])

    def _cut(self, unit: list[Placed]) -> Sequence[Piece | Passage]:
        first = unit[0]
        whole = self._prose.measure(Extent((first.caption or first.extent).start, unit[-1].extent.end))
        if whole.size <= self._target:
            return [whole]
        if first.rows:
            return self._table(first, whole)
        kind = first.block.type
        if whole.size <= self._room and (len(unit) > 1 or kind in _KEPT_WHOLE):
            return [whole]
        if len(unit) > 1:
            return [*self._cut([first]), *self._cut_blocks(unit[1:])]
        if kind == BlockType.BLOCK_TYPE_FAQ:
            return self._long_answer(whole)
        breaks = {BlockType.BLOCK_TYPE_CODE: CODE, BlockType.BLOCK_TYPE_LIST: LIST}.get(kind, PROSE)
        return self._prose.cut(whole, self._target, breaks, whole_up_to=self._room)

    def _long_answer(self, pair: Piece) -> Sequence[Piece | Passage]:
        """Each part of the answer repeats the question."""
        start, end = pair.extent
        found = _QUESTION.match(self._flow.text, start, end)
        question = self._prose.measure(Extent(start, found.end() if found else end))
        if question.extent.end == end or not self._repeatable([question]):
            return self._prose.cut(pair, self._target)
        return self._under([question], self._prose.measure(Extent(question.extent.end, end)))

    def _table(self, table: Placed, whole: Piece) -> Sequence[Piece | Passage]:
        caption = [self._prose.measure(table.caption)] if table.caption else []
        header = [self._prose.measure(Extent(table.header[0].start, table.header[-1].end))] if table.header else []
        if whole.size <= min(self._target + _size(caption + header), self._room):
            return [whole]
        repeated_caption = caption if _size(caption) <= self._room * _MOST_REPEATED / 2 else []
        lead = repeated_caption + header
        space = self._room - _size(lead) if self._repeatable(lead) else -1
        rows = [self._prose.measure(row) for row in table.rows]
        passages: list[Passage] = []
        # What no passage holds in full is given once, on its own.
        for part in ([] if repeated_caption else caption) + ([] if any(row.size <= space for row in rows) else header):
            passages += self._under([], part)
        columns: list[list[Piece]] = []
        for fits, run in groupby(rows, key=lambda row: row.size <= space):
            if fits:
                joined = self._prose.join(list(run), min(self._target, space))
                passages += [Passage([part.extent for part in lead], piece.extent) for piece in joined]
            else:
                columns = columns or [self._cells(line) for line in table.header[: table.block.table.header_row_count]]
                for row in run:
                    passages += self._wide_row(row.extent, repeated_caption, columns)
        return passages

    def _wide_row(self, row: Extent, caption: list[Piece], header: list[list[Piece]]) -> Iterator[Passage]:
        """A row that does not fit under the header is cut between columns, each part under its own header cells."""
        cells = self._cells(row)
        sizes = [
            cell.size + sum(_size(line[column : column + 1]) for line in header) for column, cell in enumerate(cells)
        ]
        for group in pack(sizes, self._room - _size(caption), fingerprint=lambda column: column):
            above = (line[group.start : group.stop] for line in header)
            lead = caption + [self._across(line) for line in above if line]
            body = self._across(cells[group.start : group.stop])
            if _size(lead) + body.size <= self._room:
                yield Passage([part.extent for part in lead], body.extent)
            else:
                yield from self._under(lead if self._repeatable(lead) else caption, body)

    def _cells(self, line: Extent) -> list[Piece]:
        """The cells of a pipe table's line, each with the border that ends it."""
        borders = (border.end() for border in _CELL_BORDER.finditer(self._flow.text, line.start + 1, line.end - 1))
        return [self._prose.measure(Extent(*cell)) for cell in pairwise([line.start, *borders, line.end])]

    def _across(self, cells: list[Piece]) -> Piece:
        return Piece(Extent(cells[0].extent.start, cells[-1].extent.end), _size(cells))

    def _under(self, lead: list[Piece], body: Piece) -> list[Passage]:
        limit = min(self._target, self._room - _size(lead))
        return [Passage([part.extent for part in lead], piece.extent) for piece in self._prose.cut(body, limit)]

    def _repeatable(self, lead: list[Piece]) -> bool:
        return _size(lead) <= self._room * _MOST_REPEATED


def _size(pieces: Sequence[Piece]) -> int:
    return sum(piece.size for piece in pieces)


def _numbering_style(label: str) -> str:
    """The same for 第三条 and 第十二条, or for (a) and (b)."""
    return re.sub(r"[\d〇零一二三四五六七八九十百千]+|(?<=[(（])\w+", "0", re.sub(r"[\s*_]", "", label))
