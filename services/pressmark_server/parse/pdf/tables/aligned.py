"""The cells of a table that has few rules or none, from how its text lines up."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median

from pressmark_server.parse.pdf import wording
from pressmark_server.parse.pdf.geometry import Rect, box_of
from pressmark_server.parse.pdf.page import Line
from pressmark_server.parse.pdf.tables.phrases import cell_text
from pressmark_server.parse.tables import Cell

# Set on the ICDAR 2013 tables. Spanning cells cross a gap between columns, but in few of the rows.
MAX_CROSSING_SHARE = 0.34
MAX_HEADER_LINES = 8
MAX_LINES_IN_ROW = 10
# In font sizes: how far a header may be from the middle of its columns, and how much more a row is spaced than a line.
MAX_OFF_CENTRE = 1.5
MIN_ROW_SPACING = 0.25

Row = list[Line]


@dataclass
class _Entry:
    """Text in a range of columns, and of lines or rows."""

    phrases: list[Line]
    left: int
    right: int
    top: int = 0
    bottom: int = 0

    @property
    def text(self) -> str:
        return " ".join(phrase.text for phrase in self.phrases)

    @property
    def box(self) -> Rect:
        return box_of(self.phrases)

    @property
    def is_value(self) -> bool:
        return bool(wording.VALUE.fullmatch(self.text))


def column_gaps(rows: list[Row]) -> list[float]:
    """Where, across the page, one column ends and the next begins."""
    rows = [row for row in rows if len(row) > 1]
    steps = sorted(step for row in rows for phrase in row for step in ((phrase.box.left, 1), (phrase.box.right, -1)))
    gaps: list[float] = []
    depth = peak = 0
    valley: tuple[int, float, float] | None = None
    for (x, step), (next_x, _) in pairwise(steps):
        depth += step
        if valley and depth > valley[0] and valley[0] <= MAX_CROSSING_SHARE * depth:
            gaps.append(valley[2])
            valley, peak = None, 0
        peak = max(peak, depth)
        if depth <= MAX_CROSSING_SHARE * peak:
            here = (depth, x - next_x, (x + next_x) / 2)
            valley = min(valley or here, here)
    # A header at the left of its column and figures at the right are one column: no row has both.
    for gap in gaps[::-1]:
        index = gaps.index(gap)
        if not any({index, index + 1} <= {bisect(gaps, phrase.box.x) for phrase in row} for row in rows):
            gaps.remove(gap)
    return gaps


class AlignedTable:
    def __init__(self, rows: list[Row], rules: list[Rect]) -> None:
        self._gaps = column_gaps(rows)
        self.box = box_of(phrase for row in rows for phrase in row)
        self.xs = [self.box.left, *self._gaps, self.box.right]
        self._size = median(phrase.style.size for row in rows for phrase in row)
        self._boxes = [box_of(row) for row in rows]
        self._floors = [rule for rule in rules if rule.width and rule.touches(self.box)]
        self._spans = self._column_spans(rows)
        self._lines = [self._entries(row) for row in rows]

    def _column_spans(self, rows: list[Row]) -> list[Rect]:
        """The part of each column that its own text takes."""
        spans = []
        for left, right in pairwise(self.xs):
            own = [p for row in rows for p in row if left <= p.box.left and p.box.right <= right]
            spans.append(box_of(own) if own else Rect(left, 0, right, 0))
        return spans

    def _entries(self, row: Row) -> list[_Entry]:
        entries: list[_Entry] = []
        for phrase in (piece for whole in row for piece in self._cut_at_gaps(whole, len(row))):
            covered = [index for index, span in enumerate(self._spans) if span.x_overlap(phrase.box) > 1]
            covered = covered or [bisect(self._gaps, phrase.box.x)]
            if entries and covered[0] <= entries[-1].right:
                last = entries[-1]
                if covered[-1] <= last.left:
                    last.phrases.append(phrase)
                    continue
                # Both reach into one column. It goes to the later if that has no other.
                last.right = min(last.right, covered[-1] - 1)
                covered = [last.right + 1, covered[-1]]
            entries.append(_Entry([phrase], covered[0], covered[-1]))
        return entries

    def _cut_at_gaps(self, phrase: Line, row_length: int) -> Iterator[Line]:
        """The headers of narrow columns can stand as close as words do."""
        words, start = phrase.words, 0
        for index, (last, word) in enumerate(pairwise(words), 1):
            column = bisect(self._gaps, word.box.x)
            if column != bisect(self._gaps, last.box.x) and last.box.right < self._spans[column].left:
                is_apart = word.box.left - last.box.right > 0.42 * word.style.size and row_length > 1
                if is_apart or (abs(word.box.left - self._spans[column].left) < 0.5 and not word.text.islower()):
                    yield Line(words[start:index])
                    start = index
        yield Line(words[start:]) if start else phrase

    def cells(self) -> tuple[list[Cell], list[Rect]]:
        """The cells, and the box of each row."""
        count = self._header_line_count()
        header = self._header(count)
        depth = max((entry.bottom + 1 for entry in header), default=0)
        boxes = [self.box._replace(bottom=self._boxes[count - 1].bottom)] * depth
        cells = [_cell(entry, is_header=True) for entry in header]
        for row, record in enumerate(self._records(count), depth):
            boxes.append(self.box._replace(top=self._boxes[record[0]].top, bottom=self._boxes[record[-1]].bottom))
            entries = sorted((entry for line in record for entry in self._lines[line]), key=lambda entry: entry.left)
            for left, same in groupby(entries, key=lambda entry: entry.left):
                cells.append(
                    _cell(_Entry([phrase for entry in same for phrase in entry.phrases], left, left, row, row))
                )
        return sorted(cells, key=lambda cell: (cell.row, cell.column)), boxes

    def _floors_under(self, line: int) -> list[Rect]:
        """The rules between a line and the next."""
        below = self._boxes[line + 1].y if line + 1 < len(self._boxes) else self._boxes[line].y
        return [rule for rule in self._floors if self._boxes[line].y < rule.top < below]

    def _is_ruled_under(self, line: int) -> bool:
        floors = self._floors_under(line)
        return all(any(rule.x_overlap(span) > 0.5 * span.width for rule in floors) for span in self._spans)

    def _header_line_count(self) -> int:
        limit = min(MAX_HEADER_LINES, len(self._lines) - 1)
        labelled = (line for line in range(1, limit + 1) if self._lines[line][0].left == 0)
        first_data = next((line for line in labelled if any(e.is_value for e in self._lines[line][1:])), None)
        for line in range(limit if first_data is None else min(limit, first_data + 1)):
            if self._is_ruled_under(line) and any(len(entries) > 1 for entries in self._lines[: line + 1]):
                return line + 1
        while first_data and first_data > 1 and self._lines[first_data - 1][-1].left == 0:
            first_data -= 1
        return first_data if first_data and first_data <= 3 else min(1, limit)

    def _header(self, count: int) -> list[_Entry]:
        """Lines over the same columns are one cell. A cell over several columns is a level above their own headers."""
        cells: list[_Entry] = []
        for line in range(count):
            if line < count - 1:
                self._spread(line)
            for entry in self._lines[line]:
                over = [cell for cell in cells if cell.left <= entry.right and entry.left <= cell.right]
                last = over[-1] if over else None
                ruled = line and any(rule.x_overlap(entry.phrases[0].box) > 0 for rule in self._floors_under(line - 1))
                if last and (last.left, last.right) == (entry.left, entry.right) and not ruled:
                    last.phrases += entry.phrases
                else:
                    entry.top = entry.bottom = max((cell.bottom + 1 for cell in over), default=0)
                    cells.append(entry)
        depth = max((cell.bottom for cell in cells), default=0)
        for cell in cells:
            if not any(o.top > cell.top and o.left <= cell.right and cell.left <= o.right for o in cells):
                cell.top = cell.bottom = depth
        return cells

    def _spread(self, line: int) -> None:
        """Widens each header to the columns that its own rule underlines, or else that it is centred over."""
        entries = self._lines[line]
        for entry in entries:
            others = [other for other in entries if other is not entry]
            columns = self._underlined(line, entry, others) or self._centred_over(line, entry, others)
            if columns and not any(other.left <= columns[-1] and columns[0] <= other.right for other in others):
                entry.left, entry.right = min(entry.left, columns[0]), max(entry.right, columns[-1])

    def _underlined(self, line: int, entry: _Entry, others: list[_Entry]) -> list[int]:
        for rule in self._floors_under(line):
            if rule.left < entry.box.x < rule.right and not any(rule.x_overlap(other.box) > 0 for other in others):
                return [index for index, span in enumerate(self._spans) if rule.left < span.x < rule.right]
        return []

    def _centred_over(self, line: int, entry: _Entry, others: list[_Entry]) -> list[int]:
        x = entry.box.x
        below = [e for e in self._lines[line + 1] if e.left <= entry.right and entry.left <= e.right]
        is_wrapped = any(e.text[0].islower() or e.text[0] in "(（%" for e in below)
        keeps_to_column = entry.left == entry.right and abs(self._spans[entry.left].x - x) <= self._size
        is_crowded = 3 * sum(bool(other.left) for other in self._lines[line]) > len(self._spans)
        if entry.left == entry.right == 0 or is_wrapped or (keeps_to_column and is_crowded):
            return []
        nearest = [
            index
            for index, span in enumerate(self._spans)
            if index and all(abs(span.x - x) < abs(span.x - other.box.x) for other in others if other.left)
        ]
        middle = (self._spans[nearest[0]].left + self._spans[nearest[-1]].right) / 2 if nearest else x
        return nearest if abs(middle - x) <= MAX_OFF_CENTRE * self._size else []

    def _records(self, start: int) -> list[list[int]]:
        """The lines of each row of the body."""
        lines = range(start, len(self._lines))
        ruled = {line for line in lines[:-1] if self._is_ruled_under(line)}
        spaces = {line: self._boxes[line].top - self._boxes[line - 1].bottom for line in lines[1:]}
        labelled = [space for line, space in spaces.items() if self._lines[line][0].left == 0 and self._lines[line][1:]]
        row_space = median(labelled) if labelled else 0
        has_values = sum(any(e.is_value for e in self._lines[line][1:]) for line in lines) > len(lines) / 3
        if not has_values and spaces:
            row_space = max(row_space, sorted(spaces.values())[-1 - len(spaces) // 8])
        starts = sum(self._starts_afresh(line) for line in lines)
        is_fenced = len(ruled) >= max(1, 0.6 * starts - 1) and len(ruled) + 1 >= len(lines) / MAX_LINES_IN_ROW
        records: list[list[int]] = []
        for line in lines:
            if records and line - 1 not in ruled:
                is_tight = spaces[line] < row_space - MIN_ROW_SPACING * self._size
                if self._continues(records[-1], line, is_tight, is_fenced):
                    records[-1].append(line)
                    continue
            records.append([line])
        return records

    def _starts_afresh(self, line: int) -> bool:
        """Whether a line has a label and more, none of which reads like the rest of a sentence."""
        entries = self._lines[line]
        return entries[0].left == 0 and len(entries) > 1 and not any(entry.text[0].islower() for entry in entries)

    def _continues(self, record: list[int], line: int, is_tight: bool, is_fenced: bool) -> bool:
        """`is_tight`: it is closer to the line before than rows are. `is_fenced`: rules seem to part all the rows."""
        entries = self._lines[line]
        earlier = {entry.left: entry for before in record for entry in self._lines[before]}
        space = (self._boxes[line].top - self._boxes[line - 1].bottom) / self._size
        if any(e.left in earlier and e.is_value and (earlier[e.left].is_value or e.left == 0) for e in entries):
            return False
        if space < -0.15:
            # Cells of one row that are centred on each other.
            return True
        has_value = any(entry.is_value for entry in entries)
        if entries[0].left > 0:
            return is_fenced or (space < 1 and (is_tight or not has_value or list(earlier) == [0]))
        if space > 1 or 0 not in earlier:
            return is_fenced and 0 not in earlier
        wraps = all(self._could_wrap(earlier[entry.left], entry) for entry in entries if entry.left in earlier)
        label, before = entries[0], earlier[0]
        if len(entries) > 1 and len(earlier) > 1:
            goes_on = [entry.text[0].islower() or wording.is_wide(entry.text[0]) for entry in entries]
            is_lower = all(entry.text[0].islower() for entry in entries)
            return (
                not has_value
                and (is_fenced or wraps)
                and (is_lower or (is_fenced and wraps) or ((is_tight or is_fenced) and any(goes_on)))
            )
        if before.phrases[0].style.bold != label.phrases[0].style.bold or before.text.endswith((":", "：")):
            return False
        goes_on_label = (
            label.text[0].islower() or label.text[0] == "(" or before.text.endswith((",", "-", " and", " of"))
        )
        return goes_on_label or is_fenced or (wraps and is_tight)

    def _could_wrap(self, before: _Entry, entry: _Entry) -> bool:
        """Whether the entry's first word would not have fitted on the line before."""
        needed = before.phrases[-1].box.width + entry.phrases[0].words[0].box.width + 1.5 * self._size
        return needed > self._spans[entry.left].width


def _cell(entry: _Entry, is_header: bool = False) -> Cell:
    text = cell_text([word for phrase in entry.phrases for word in phrase.words])
    return Cell(text, entry.top, entry.left, 1, entry.right - entry.left + 1, is_header)
