"""The tables and lines of text on a sheet or in a CSV file, which mark neither where one ends nor what is its title."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pressmark.v1.content_pb2 import Block, BlockType
from pressmark_server.parse.captions import REMARK, TERM_NAME, is_term
from pressmark_server.parse.omissions import Omissions
from pressmark_server.parse.table_headers import (
    MAX_HEADER_ROWS,
    SAMPLE_ROWS,
    Row,
    contrasts,
    has_usual_names,
    headed_tables,
    header_row_count,
    is_bold,
    is_lone,
    reads_as_names,
)
from pressmark_server.parse.tables import MAX_LINES_ABOVE_HEADER, Grid, Locate

# Each chunk repeats a table's title and notes, and the chunker gives up on that at about 160 tokens.
MAX_REPEATED_BYTES = 480
# The longest value in a list of names or codes. Lone cells that are longer are sentences.
LONGEST_LIST_VALUE = 40

_REMARK = re.compile(rf"{REMARK}|[*※]|\(\w\)", re.I)
_SENTENCE_END = (".", "。", "；", ";", "!", "！", "?", "？")


class Area(NamedTuple):
    """A table that the file itself declares."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass
class _Piece:
    """A table with the lines above and below it, each by its row number. Without rows, it is only lines."""

    above: list[int] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)
    below: list[int] = field(default_factory=list)


def column_blocks(grid: Grid, locate: Locate, omissions: Omissions, declared: Sequence[Area] = ()) -> Iterator[Block]:
    """For tables that stand one below the other."""
    pieces = list(_Walk(grid, omissions, declared).pieces())
    for piece in pieces:
        _take_first_label(grid, piece)
        yield from _blocks(grid, piece, _inherited_lines(grid, pieces[0], piece), locate)


class _Walk:
    """Goes down the rows, and starts a table at each header."""

    def __init__(self, grid: Grid, omissions: Omissions, declared: Sequence[Area]) -> None:
        self._grid = grid
        self._numbers = sorted(grid.rows)
        self._omissions = omissions
        self._tops = {area.top for area in declared if area.left in grid.rows.get(area.top, ())}

    def pieces(self) -> Iterator[_Piece]:
        piece, lines = _Piece(), list[int]()
        for index, number in enumerate(self._numbers):
            if self._is_line(index, in_table=bool(piece.rows) and not lines):
                lines.append(number)
                continue
            if not piece.rows:
                piece = self._start(lines, number)
            elif self._repeats_header(piece, number) and not lines:
                self._omissions["repeated_header"] += 1
            elif self._starts_table(piece, lines, index):
                if self._is_preamble(piece, number):
                    following = piece.above + piece.rows + lines
                else:
                    following = self._end(piece, lines, number)
                    yield piece
                piece = self._start(following, number)
            else:
                piece.rows += [*lines, number]
            lines = []
        if piece.rows:
            piece.below += self._end(piece, lines, None)
            yield piece
        elif lines:
            yield self._only_lines(lines)

    def _following(self, index: int) -> list[Row]:
        return [self._grid.rows[number] for number in self._numbers[index + 1 : index + 1 + SAMPLE_ROWS]]

    def _is_line(self, index: int, in_table: bool) -> bool:
        """A lone cell, or a few that give terms, such as "Currency | EUR" or "编制单位：… | 单位：元"."""
        number = self._numbers[index]
        row = self._grid.rows[number]
        if is_lone(row):
            return True
        # Such as 制表人：… | 审核人：…, in fewer cells than the table's rows have.
        signs_off = index + 1 == len(self._numbers) and _starts(row) != _starts(
            self._grid.rows[self._numbers[index - 1]]
        )
        if (in_table and self._numbers[index - 1] == number - 1 and not signs_off) or number in self._tops:
            return False
        texts = [cell.text for cell in self._grid.cells(number)]
        labels = [text for text in texts if is_term(text) or re.match(r"[^\d:：]{1,20}[:：](?!//)", text)]
        below = self._following(index)
        # Labels without values, over as many cells.
        bare = sum(text.endswith((":", "：")) for text in texts)
        if below and _starts(row) == _starts(below[0]) and 2 * bare > len(texts):
            return False
        if len(labels) == len(texts) and (signs_off or not in_table):
            return True
        # "In CHF | 2023 | 2022" is the top of a header.
        if len(texts) > 2 and len(texts) > 2 * len(labels):
            return False
        is_narrow = len(texts) < max((len(_starts(other)) for other in below), default=0)
        is_pair = len(texts) == 2 and _names_a_term(texts[0])
        return is_narrow and (is_pair or bool(labels)) and not (in_table and texts[0] not in labels and not is_pair)

    def _start(self, lines: list[int], number: int) -> _Piece:
        """A lone cell over the values is the top of the header, not a title: the corner beside it is blank."""
        piece = _Piece(lines, [number])
        while piece.above and piece.above[-1] == piece.rows[0] - 1 and is_lone(row := self._grid.rows[piece.above[-1]]):
            cell, header = row[min(row)], self._grid.rows[piece.rows[0]]
            over_values = cell.column > min(header) and (cell.column_span > 1 or len(header) == 2)
            if cell is not header.get(cell.column) and (not over_values or cell.row_span > 1 or is_term(cell.text)):
                break
            piece.rows.insert(0, piece.above.pop())
        return piece

    def _repeats_header(self, piece: _Piece, number: int) -> bool:
        """Printed reports repeat the header on each page. With a header of several rows, a new table starts."""
        first, row = self._grid.rows[piece.rows[0]], self._grid.rows[number]
        if len(piece.rows) < 2 or first.keys() != row.keys() or any(row[c].text != first[c].text for c in row):
            return False
        return header_row_count([self._grid.rows[n] for n in piece.rows[: MAX_HEADER_ROWS + SAMPLE_ROWS]]) == 1

    def _starts_table(self, piece: _Piece, lines: list[int], index: int) -> bool:
        number = self._numbers[index]
        row, last = self._grid.rows[number], self._grid.rows[piece.rows[-1]]
        if number in self._tops:
            return True
        set_apart = number > piece.rows[-1] + 1
        stands_out = is_bold(row) and not is_bold(last)
        first = self._grid.rows[piece.rows[0]]
        is_same_header = len(piece.rows) > 1 and all(c in first and first[c].text == row[c].text for c in row)
        if self._is_plain_header(piece, index):
            return True
        if not (set_apart or stands_out or is_same_header):
            return False
        named = {column for top in piece.rows[: MAX_HEADER_ROWS - 1] for column in _starts(self._grid.rows[top])}
        if set_apart and 2 * len(_starts(row) - named - _starts(last)) > len(_starts(row)) and len(piece.rows) > 1:
            return True
        below = self._following(index)
        if not below or not reads_as_names(row) or (len(piece.rows) == 1 and row.keys() <= first.keys()):
            return False
        before = [self._grid.rows[n] for n in piece.rows[max(len(piece.rows) - SAMPLE_ROWS, 1) :]]
        if is_same_header and row.keys() == first.keys():
            return True
        heads_values = contrasts(row, below[:2])
        if contrasts(row, before) or (heads_values and (len(before) > 1 or not contrasts(last, below[:2]))):
            return set_apart or heads_values
        is_wider = not row.keys() <= first.keys() | last.keys()
        dropped = first.keys() - row.keys()
        was_full = len(before) > 2 and all(dropped <= other.keys() for other in before)
        is_narrower = bool(dropped) and was_full and len(below) > 1 and all(map(dropped.isdisjoint, below[:2]))
        has_groups = any(is_lone(self._grid.rows[n]) for n in piece.rows[1 : MAX_HEADER_ROWS + 1])
        is_titled = bool(lines) and lines[0] > piece.rows[-1] + 1 and not has_groups
        return set_apart and (stands_out or is_wider or is_narrower or is_titled)

    def _is_plain_header(self, piece: _Piece, index: int) -> bool:
        """One that only its words tell from data: in a table of text, or with no empty row above it."""
        row, first, last = (self._grid.rows[n] for n in (self._numbers[index], piece.rows[0], piece.rows[-1]))
        if len(piece.rows) < 2 or index + 1 == len(self._numbers):
            return False
        if self._numbers[index] > piece.rows[-1] + 1:
            shares_a_name = any(column in first and first[column].text == cell.text for column, cell in row.items())
            is_header = has_usual_names(row) or (shares_a_name and has_usual_names(first))
        else:
            is_header = has_usual_names(row) and contrasts(row, [last]) and contrasts(row, self._following(index)[:1])
        return is_header and reads_as_names(row) and not has_usual_names(last)

    def _is_preamble(self, piece: _Piece, next_table: int) -> bool:
        """A few names beside their values, such as "Currency | EUR", that are no table but head a wider one."""
        if len(piece.rows) > MAX_LINES_ABOVE_HEADER or len(_starts(self._grid.rows[next_table])) < 3:
            return False
        pairs = [self._grid.cells(number) for number in piece.rows]
        return all(len(cells) == 2 for cells in pairs) and any(_names_a_term(cells[0].text) for cells in pairs[1:])

    def _end(self, piece: _Piece, lines: list[int], next_table: int | None) -> list[int]:
        """Gives the table those of the lines under it that are its own, and returns the others."""
        previous = piece.rows[-1]
        for count, number in enumerate(lines):
            text, cell = _line(self._grid, number), self._grid.cells(number)[0]
            touches_next = next_table is not None and next_table - number == len(lines) - count
            if cell.row < number:
                (piece.below or piece.rows).append(number)
            elif _REMARK.match(text) and (number == previous + 1 or not touches_next):
                piece.below.append(number)
            elif touches_next or (next_table is not None and number > previous + 1):
                return lines[count:]
            elif piece.below or is_term(text) or cell.column_span > 1 or not _is_value(text):
                piece.below.append(number)
            elif number == previous + 1:
                piece.rows.append(number)
            else:
                return lines[count:]
            previous = number
        return []

    def _only_lines(self, lines: list[int]) -> _Piece:
        """Short values in one column are a list under a header. Anything else is text."""
        rows = [self._grid.rows[number] for number in lines]
        is_list = len(rows) > 2 and all(row.keys() == rows[0].keys() and _is_value(row[min(row)].text) for row in rows)
        return _Piece(rows=lines) if is_list and len(rows[0]) == 1 else _Piece(above=lines)


def _starts(row: Row) -> set[int]:
    return {cell.column for cell in row.values()}


def _names_a_term(text: str) -> bool:
    return bool(re.fullmatch(TERM_NAME, text.rstrip(":："), re.I))


def _is_value(text: str) -> bool:
    return len(text) <= LONGEST_LIST_VALUE and not text.endswith(_SENTENCE_END)


def _line(grid: Grid, number: int) -> str:
    """A cell that is merged over several rows is in the first of them."""
    above = grid.rows.get(number - 1, {})
    return " ".join(cell.text for cell in grid.cells(number) if cell is not above.get(cell.column))


def _take_first_label(grid: Grid, piece: _Piece) -> None:
    """With no header between them, the label of a table's first group of rows looks like a title."""
    labels = [grid.cells(number)[0] for number in piece.rows if is_lone(grid.rows[number])]
    if labels and piece.above and not header_row_count([grid.rows[number] for number in piece.rows]):
        line = grid.cells(piece.above[-1])[0]
        if (line.column, line.bold) == (labels[0].column, labels[0].bold) and piece.above[-1] == piece.rows[0] - 1:
            piece.rows.insert(0, piece.above.pop())


def _inherited_lines(grid: Grid, first: _Piece, piece: _Piece) -> list[int]:
    """The lines at the top of a sheet that hold for a later table too."""
    if piece is first:
        return []
    titles = [index for index, number in enumerate(first.above) if not is_term(_line(grid, number))]
    own_terms = [is_term(_line(grid, number)) for number in piece.above]
    if not all(own_terms):
        # Each has a title of its own, and what stands above the first of those is the sheet's.
        lines = first.above[: titles[-1]] if titles else []
    else:
        ours, theirs = ({cell.text for n in one.rows[:2] for cell in grid.cells(n)} for one in (piece, first))
        names = {cell.text for cell in grid.cells(piece.rows[0])}
        lines = first.above if names <= theirs or 2 * len(ours & theirs) > len(ours) else []
    return [number for number in lines if not (any(own_terms) and is_term(_line(grid, number)))]


def _blocks(grid: Grid, piece: _Piece, inherited: list[int], locate: Locate) -> Iterator[Block]:
    texts = {number: text for number in inherited + piece.above + piece.below if (text := _line(grid, number))}
    repeated = _repeated(texts, piece, inherited) if piece.rows else []

    def paragraphs(numbers: list[int]) -> Iterator[Block]:
        for number in numbers:
            if number in texts and number not in repeated:
                location = locate(number, min(grid.rows[number]), number, max(grid.rows[number]))
                yield Block(type=BlockType.BLOCK_TYPE_PARAGRAPH, text=texts[number], location=location)

    yield from paragraphs(piece.above)
    if piece.rows:
        lone = [number for number in repeated if number < piece.rows[0] and is_lone(grid.rows[number])]
        titles = [number for number in lone if not is_term(texts[number])][:1]
        title = texts[titles[0]] if titles else ""
        notes = [texts[number] for number in repeated if number not in titles]
        for block in headed_tables(Grid({number: grid.rows[number] for number in piece.rows}), locate, title, notes):
            if repeated:
                columns = grid.columns(repeated)
                block.table.title_location.CopyFrom(locate(repeated[0], columns[0], repeated[-1], columns[-1]))
            yield block
    yield from paragraphs(piece.below)


def _repeated(texts: dict[int, str], piece: _Piece, inherited: list[int]) -> list[int]:
    """What goes with each chunk, while there is room: terms first, then the nearest lines above, then remarks."""
    near = piece.above[-MAX_LINES_ABOVE_HEADER:]
    remarks = [number for number in piece.below if _REMARK.match(texts.get(number, ""))]
    terms = [number for number, text in texts.items() if is_term(text)]
    chosen, room = set(), MAX_REPEATED_BYTES
    for number in dict.fromkeys([*terms, *near[::-1], *inherited]):
        if number in texts and (size := len(texts[number].encode())) <= room:
            chosen.add(number)
            room -= size
    # Remarks refer to one another, so they stay together.
    rest = [number for number in piece.below if number in texts and number not in chosen]
    if (remarks or piece.below[:1] == [piece.rows[-1] + 1]) and sum(len(texts[n].encode()) for n in rest) <= room:
        chosen.update(rest)
    return sorted(chosen)
