"""Tables whose cells are fenced by rules or shading."""

from bisect import bisect
from collections.abc import Callable, Iterator
from itertools import pairwise, product

from pressmark_server.parse.pdf import wording
from pressmark_server.parse.pdf.geometry import Groups, Rect, around, clusters_of, rows_of, runs_of
from pressmark_server.parse.pdf.page import Line, Word
from pressmark_server.parse.pdf.tables.phrases import cell_text, phrases_of
from pressmark_server.parse.tables import Cell

# Rules closer than this meet, and parallel ones are one double rule. No row of text is lower.
MAX_RULE_GAP = 3.5
# The rest were set on the ICDAR 2013 tables and on Chinese annual reports.
MIN_FENCED_SHARE = 0.6
MIN_FILLED_SHARE = 0.3
MAX_CUT_WORDS_SHARE = 0.1
MIN_NOTE_WORDS = 12
# Graph paper, or a plan.
MAX_PLACES = 20_000


# A cell's first row, first column, last row and last column.
Extent = tuple[int, int, int, int]


class Lattice:
    """The cells that a set of touching rules makes, with the words in them."""

    def __init__(self, rules: list[Rect], xs: list[float], ys: list[float], words: list[Word]) -> None:
        self.xs, self.ys = xs, ys
        self._rules = rules
        self._extents = _extents(rules, xs, ys)
        self.cells: dict[Extent, list[Word]] = {}
        for word in words:
            place = bisect(ys, word.box.y) - 1, bisect(xs, word.box.x) - 1
            if extent := self._extents.get(place):
                self.cells.setdefault(extent, []).append(word)
        self._peel_captions()

    @property
    def words(self) -> list[Word]:
        return [word for words in self.cells.values() for word in words]

    @property
    def box(self) -> Rect:
        return around(map(self._cell_box, self.cells))._replace(left=self.xs[0], right=self.xs[-1])

    def _cell_box(self, extent: Extent) -> Rect:
        top, left, bottom, right = extent
        return Rect(self.xs[left], self.ys[top], self.xs[right + 1], self.ys[bottom + 1])

    def _peel_captions(self) -> None:
        """Leaves out a caption and notes that share the table's frame."""
        for edge, label in ((0, wording.CAPTION), (-1, wording.SOURCE_NOTE)):
            while len(extents := sorted(self.cells)) > 2:
                extent = extents[edge]
                alone = sum(other[0] <= extent[0] <= other[2] for other in extents) == 1
                text = cell_text(self.cells[extent])
                is_note = label.match(text) or wording.length(text) > MIN_NOTE_WORDS or text.startswith("*")
                if not (alone and is_note and extent[3] - extent[1] >= max(1, len(self.xs) - 4)):
                    break
                del self.cells[extent]

    def is_table(self) -> bool:
        """Charts have gridlines and bars too, but little text, which pays no heed to them."""
        rows, columns = ({extent[axis] for extent in self.cells} for axis in (0, 1))
        if len(columns) < 2 or len(rows) == len(self.cells):
            return False
        cut = sum(
            word.box.x_overlap(self._cell_box(extent)) < 0.7 * word.box.width
            or word.box.y_overlap(self._cell_box(extent)) < 0.7 * word.box.height
            for extent, words in self.cells.items()
            for word in words
        )
        every = set(self._extents.values())
        is_form = all(extent in self.cells for extent in every if extent[0] == 0 and extent[1] > 0) and 0 in rows
        labels = [extent in self.cells for extent in every if extent[1] == 0]
        is_form |= len(labels) > 2 and sum(labels) >= 0.9 * len(labels)
        is_filled = is_form or len(self.cells) >= MIN_FILLED_SHARE * len(every)
        return is_filled and cut <= MAX_CUT_WORDS_SHARE * len(self.words)

    def is_closed(self) -> bool:
        """Whether both sides have a border."""
        upright = [rule.left for rule in self._rules if rule.height]
        return max(min(upright) - self.xs[0], self.xs[-1] - max(upright)) < MAX_RULE_GAP

    def lacks_rules(self) -> bool:
        """Whether the cells hold whole rows or columns, so that only the text's alignment can part them."""
        stacked: dict[int, int] = {}
        beside = lines = 0
        for (top, _, bottom, _), words in self.cells.items():
            rows = [phrases_of(row, []) for row in rows_of(words)]
            values = [[bool(wording.VALUE.fullmatch(phrase.text)) for phrase in row] for row in rows if row]
            lines += len(rows)
            beside += sum(len(row) > 1 and row[-1] for row in values)
            count = sum(row[-1] for row in values)
            if count >= max(2, 0.6 * len(rows)) and " " in cell_text(words) and top == bottom:
                stacked[top] = max(stacked.get(top, 0), count)
        bands = len({extent[0] for extent in self.cells})
        return max(sum(stacked.values()), self._unruled_rows()) >= max(3, bands) or beside >= max(3, 0.15 * lines)

    def _unruled_rows(self) -> int:
        """How many lines of the first column start anew inside their cell, level with a new start in the next."""
        count = 0
        for (top, left, bottom, right), words in self.cells.items():
            if left == 0 and (beside := self.cells.get((top, right + 1, bottom, right + 1))):
                starts = [row[0].box for row in rows_of(beside) if not row[0].text[0].islower()]
                room = self.xs[right + 1] - self.xs[0]
                for last, line in pairwise(map(Line, rows_of(words))):
                    is_new = last.box.width < 0.6 * room and not line.text[0].islower()
                    count += is_new and any(abs(start.y - line.box.y) < 1 for start in starts)
        return count

    def table_cells(self) -> list[Cell]:
        extents = sorted(self.cells)
        first = extents[0][0]
        cells = []
        for extent in extents:
            top, left, bottom, right = extent
            # A label across the whole table names the rows below it, and is no value of each column.
            is_label = top > first and top == bottom and (left, right) == (0, len(self.xs) - 2)
            cells.append(
                Cell(cell_text(self.cells[extent]), top, left, bottom - top + 1, 1 if is_label else right - left + 1)
            )
        return cells

    def bands(self) -> set[int]:
        return {top for top, left, bottom, right in self.cells if (top, left, right) == (bottom, 0, len(self.xs) - 2)}

    def open_columns(self) -> set[int]:
        """Where the last row's text runs to the right edge of its cell."""
        found = set()
        for extent, words in self.cells.items():
            if extent[2] == len(self.ys) - 2 and not wording.SENTENCE_END.search(text := cell_text(words)):
                line, box = Line(rows_of(words)[-1]), self._cell_box(extent)
                is_full = box.width - line.box.width < (2.2 if wording.is_wide(text[-1]) else 4) * line.style.size
                if is_full and not wording.VALUE.fullmatch(text):
                    found.add(extent[1])
        return found


def lattices(rules: list[Rect], words_in: Callable[[Rect], list[Word]]) -> Iterator[Lattice]:
    """The smallest first, so that a table comes before a frame around it."""
    for cluster in sorted(clusters_of(rules, MAX_RULE_GAP), key=lambda cluster: around(cluster).area):
        box = around(cluster)
        xs = runs_of([box.left, box.right, *(rule.left for rule in cluster if rule.height)], MAX_RULE_GAP)
        ys = runs_of([box.top, box.bottom, *(rule.top for rule in cluster if rule.width)], MAX_RULE_GAP)
        if len(xs) > 2 and len(ys) > 1 and len(xs) * len(ys) <= MAX_PLACES:
            yield Lattice(cluster, xs, ys, words_in(box))


def _extents(rules: list[Rect], xs: list[float], ys: list[float]) -> dict[tuple[int, int], Extent]:
    """For each place in the grid, the cell that covers it."""
    walls = _fences([(rule.left, rule.top, rule.bottom) for rule in rules if rule.height], xs, ys)
    floors = _fences([(rule.top, rule.left, rule.right) for rule in rules if rule.width], ys, xs)
    height, width = len(ys) - 1, len(xs) - 1
    groups = Groups(height * width)
    for row, column in product(range(height), range(width)):
        if column and (column, row) not in walls:
            groups.join(row * width + column, row * width + column - 1)
        if row and (row, column) not in floors:
            groups.join(row * width + column, (row - 1) * width + column)
    extents: dict[tuple[int, int], Extent] = {}
    for members in groups.members():
        places = [divmod(member, width) for member in members]
        rows, columns = zip(*places, strict=True)
        top, left, bottom, right = min(rows), min(columns), max(rows), max(columns)
        if len(places) == (bottom - top + 1) * (right - left + 1):
            extents |= dict.fromkeys(places, (top, left, bottom, right))
            continue
        # An area that is no rectangle is read row by row.
        for row, column in places:
            start = (
                column if (row, column - 1) not in extents or (column, row) in walls else extents[row, column - 1][1]
            )
            end = next((end for end in range(column, width - 1) if (end + 1, row) in walls), width - 1)
            extents[row, column] = (row, start, row, end)
    return extents


def _fences(rules: list[tuple[float, float, float]], across: list[float], along: list[float]) -> set[tuple[int, int]]:
    """Which stretches of the grid's lines are drawn: the number of the line, and of the stretch along it."""
    fences = set()
    for place, start, end in rules:
        line = min(range(len(across)), key=lambda index: abs(across[index] - place))
        for stretch, (low, high) in enumerate(pairwise(along)):
            if min(end + 1, high) - max(start - 1, low) >= MIN_FENCED_SHARE * (high - low):
                fences.add((line, stretch))
    return fences
