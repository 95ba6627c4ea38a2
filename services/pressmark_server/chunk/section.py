"""Cutting one section into passages, by the rule for each type of block."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from pressmark.v1.content_pb2 import BlockType
from pressmark_server.chunk.flow import Extent, Flow, Placed
from pressmark_server.chunk.packing import pack
from pressmark_server.chunk.prose import CODE, LINES, LIST, NUMBERED, PROSE, Breaks, Piece, ProseCutter
from pressmark_server.models.tokenizer import Tokenizer

# How much of a chunk may be repeated text. At two thirds, repeating at most triples what is embedded.
_MOST_REPEATED = 2 / 3
# A code or a name of a few words.
_MOST_FOR_A_ROW_NAME = 1 / 8
_KEPT_WHOLE = (BlockType.BLOCK_TYPE_CODE, BlockType.BLOCK_TYPE_FAQ, BlockType.BLOCK_TYPE_RECORD)
_CLAUSE_PARTS = (BlockType.BLOCK_TYPE_PARAGRAPH, BlockType.BLOCK_TYPE_LIST)
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_UNLABELLED = re.compile(r"\|[ \t]*\|")
_FIRST_LINE = re.compile(r"[^\r\n]+")
_QUESTION = re.compile(r".+?(?=\s{0,8}[*_]{0,2}(?:\bA\d*|\bAnswer|回?答案?\d*)[*_]{0,2}[:：])|[^\r\n]+", re.DOTALL)


class Passage(NamedTuple):
    """A chunk to be: its own text, under what it repeats (a table's caption and header, or a question)."""

    lead: Sequence[Extent]
    body: Extent


class SectionCutter:
    """`target` is the usual limit of a passage in tokens, and `room` is what the ceiling leaves for one."""

    def __init__(self, flow: Flow, tokenizer: Tokenizer, target: int, room: int, overlap_percent: int) -> None:
        self._flow = flow
        self._prose = ProseCutter(flow.text, tokenizer)
        self._target = min(target, room)
        self._room = room
        self._overlap = self._target * overlap_percent // 100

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
        match kind:
            case BlockType.BLOCK_TYPE_FAQ:
                return self._under_its_opening(whole, _QUESTION, PROSE)
            case BlockType.BLOCK_TYPE_RECORD:
                return self._under_its_opening(whole, _FIRST_LINE, LINES)
            case BlockType.BLOCK_TYPE_CODE | BlockType.BLOCK_TYPE_LIST:
                breaks = CODE if kind == BlockType.BLOCK_TYPE_CODE else LIST
                return self._prose.cut(whole, self._target, breaks, whole_up_to=self._room)
        return self._running_text(whole)

    def _running_text(self, whole: Piece) -> Sequence[Piece | Passage]:
        """With an overlap, each part after the first starts with the end of the one before."""
        pieces = self._prose.cut(whole, self._target - self._overlap, whole_up_to=self._room)
        if not self._overlap or not pieces:
            return pieces
        overlapping = (
            Extent(self._prose.start_of_ending(before, min(self._overlap, self._room - piece.size)) or start, end)
            for before, piece in pairwise(pieces)
            for start, end in [piece.extent]
        )
        return [pieces[0], *(Passage((), extent) for extent in overlapping)]

    def _under_its_opening(self, whole: Piece, opening: re.Pattern[str], breaks: Breaks) -> Sequence[Piece | Passage]:
        """Each part of an answer repeats the question, and each part of a record its first field."""
        start, end = whole.extent
        found = opening.match(self._flow.text, start, end)
        lead = self._prose.measure(Extent(start, found.end() if found else end))
        if lead.extent.end == end or not self._repeatable([lead]):
            return self._prose.cut(whole, self._target, breaks)
        return self._under([lead], self._prose.measure(Extent(lead.extent.end, end)), breaks)

    def _table(self, table: Placed, whole: Piece) -> Sequence[Piece | Passage]:
        caption = [self._prose.measure(table.caption)] if table.caption else []
        header = [self._prose.measure(table.head)] if table.head else []
        if whole.size <= min(self._target + _size(caption + header), self._room):
            return [whole]
        repeated_caption = caption if _size(caption) <= self._room * _MOST_REPEATED / 2 else []
        lead = repeated_caption + header
        space = self._room - _size(lead) if self._repeatable(lead) else -1
        rows = [self._prose.measure(row) for row in table.rows]
        passages: list[Passage] = []
        # What no passage holds in full is given once, on its own. The parts of a wide row share out all of its header,
        # but in Markdown there is a delimiter line too, and a row may have fewer cells.
        has_header = any(row.size <= space for row in rows) or (rows and not self._flow.is_sliced)
        for part in ([] if repeated_caption else caption) + ([] if has_header else header):
            passages += self._under([], part)
        columns: list[list[Piece]] = []
        for fits, run in groupby(rows, key=lambda row: row.size <= space):
            if fits:
                passages += self._rows_under(lead, list(run), space)
            else:
                columns = columns or [self._cells(line) for line in table.header]
                for row in run:
                    passages += self._wide_row(row.extent, repeated_caption, columns)
        return passages

    def _rows_under(self, lead: list[Piece], rows: list[Piece], space: int) -> Iterator[Passage]:
        """A row with an empty first cell mostly belongs to the row above. It stays with that, or else repeats it."""
        limit, above = min(self._target, space), [part.extent for part in lead]
        groups: list[list[Piece]] = []
        for row in rows:
            if groups and _UNLABELLED.match(self._flow.text, *row.extent) and self._labels(groups[-1][0], row, space):
                groups[-1].append(row)
            else:
                groups.append([row])
        for whole, run in groupby(groups, key=lambda group: len(group) == 1 or _size(group) <= limit):
            if whole:
                joined = self._prose.join(list(map(self._across, run)), limit)
                yield from (Passage(above, piece.extent) for piece in joined)
                continue
            for first, *rest in run:
                opening, *later = self._prose.join(rest, min(limit, space - first.size))
                yield Passage(above, self._across([first, opening]).extent)
                yield from (Passage([*above, first.extent], piece.extent) for piece in later)

    def _labels(self, first: Piece, row: Piece, space: int) -> bool:
        is_short = first.size <= min(self._target, space - row.size)
        return is_short and not _UNLABELLED.match(self._flow.text, *first.extent)

    def _wide_row(self, row: Extent, caption: list[Piece], header: list[list[Piece]]) -> Iterator[Passage]:
        """A row that does not fit under the header is cut between columns, each part under its own header cells.

        Each part also repeats the row's first cell, which mostly names the row, unless that is long.
        """
        cells = self._cells(row)
        sizes = [
            cell.size + sum(_size(line[column : column + 1]) for line in header) for column, cell in enumerate(cells)
        ]
        named = int(len(cells) > 1 and sizes[0] <= self._room * _MOST_FOR_A_ROW_NAME)
        for group in pack(sizes[named:], self._room - _size(caption) - sum(sizes[:named]), lambda column: column):
            start, stop = group.start + named, group.stop + named
            above = (part for line in header for part in (line[:named], line[start:stop]))
            lead = caption + [self._across(part) for part in (*above, cells[:named]) if part]
            body = self._across(cells[start:stop])
            if _size(lead) + body.size <= self._room:
                yield Passage([part.extent for part in lead], body.extent)
            elif self._repeatable(lead):
                yield from self._under(lead, body)
            else:
                yield from (passage for part in (*lead[len(caption) :], body) for passage in self._under(caption, part))

    def _cells(self, line: Extent) -> list[Piece]:
        """The cells of a pipe table's line, each with the border that ends it."""
        borders = (border.end() for border in _CELL_BORDER.finditer(self._flow.text, line.start + 1, line.end - 1))
        return [self._prose.measure(Extent(*cell)) for cell in pairwise([line.start, *borders, line.end])]

    def _across(self, cells: list[Piece]) -> Piece:
        return Piece(Extent(cells[0].extent.start, cells[-1].extent.end), _size(cells))

    def _under(self, lead: list[Piece], body: Piece, breaks: Breaks = PROSE) -> list[Passage]:
        limit = min(self._target, self._room - _size(lead))
        return [Passage([part.extent for part in lead], piece.extent) for piece in self._prose.cut(body, limit, breaks)]

    def _repeatable(self, lead: list[Piece]) -> bool:
        return _size(lead) <= self._room * _MOST_REPEATED


def _size(pieces: Sequence[Piece]) -> int:
    return sum(piece.size for piece in pieces)


def _numbering_style(label: str) -> str:
    """The same for 第三条 and 第十二条, or for (a) and (b)."""
    return re.sub(r"[\d〇零一二三四五六七八九十百千]+|(?<=[(（])\w+", "0", re.sub(r"[\s*_]", "", label))
