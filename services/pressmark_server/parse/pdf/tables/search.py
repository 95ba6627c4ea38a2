"""Finds the tables on a page: first those with a grid of rules, then those between level rules, then bare ones."""

from itertools import pairwise
from statistics import median

from pressmark_server.parse.pdf import wording
from pressmark_server.parse.pdf.geometry import Rect, around, box_of, rows_of
from pressmark_server.parse.pdf.page import Line, Page, Word
from pressmark_server.parse.pdf.parts import Table
from pressmark_server.parse.pdf.tables.aligned import AlignedTable, Row
from pressmark_server.parse.pdf.tables.judging import MIN_PROSE_WORDS, is_table
from pressmark_server.parse.pdf.tables.lattice import lattices
from pressmark_server.parse.pdf.tables.phrases import phrases_of
from pressmark_server.parse.pdf.tables.runs import aligned_runs, grown, rule_stacks, ruled_runs

# Set on the ICDAR 2013 and DP-Bench pages: the share of an area that the lines and slices of a chart cover.
MAX_CURVED_SHARE = 0.05
# In points. Smaller curves are bullets and ticks.
MIN_CURVE_SIDE = 15
# A grid that is no table is a chart if it has this many lines each way, and else a frame.
MIN_GRIDLINES = 5
MIN_LINES_IN_COLUMN = 5


class TableSearch:
    """After `run`, `lines` holds the text that is in no table, and `charts` the places where rules make none."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._walls = [rule for rule in page.rules if rule.height]
        self.lines = page.lines + page.turned_lines
        self.tables: list[Table] = []
        self.charts: list[Rect] = []

    def run(self) -> None:
        self._find_lattices()
        for stack in rule_stacks(self._page.rules):
            self._find_between(stack)
        for zone in self._zones():
            for rows in aligned_runs(self._rows(zone)):
                self._add_if_table(rows, is_ruled=False)

    def _find_lattices(self) -> None:
        for lattice in lattices(self._page.rules, self._words):
            if not lattice.cells or any(lattice.box.holds(table.box) for table in self.tables):
                continue
            box = lattice.box
            if self._is_drawn_on(box) or not lattice.is_table():
                if min(len(lattice.xs), len(lattice.ys)) >= MIN_GRIDLINES:
                    self.charts.append(box)
            elif lattice.lacks_rules():
                self._add_aligned(self._grown(self._rows(box), box))
            elif len({cell[0] for cell in lattice.cells}) > 1 or (lattice.is_closed() and self._stands_alone(box)):
                rows = [box._replace(top=top, bottom=bottom) for top, bottom in pairwise(lattice.ys)]
                self._add(
                    Table(
                        lattice.table_cells(),
                        lattice.xs,
                        self._on_page(rows),
                        box,
                        lattice.open_columns(),
                        lattice.bands(),
                    ),
                    lattice.words,
                )

    def _stands_alone(self, box: Rect) -> bool:
        """Whether a single ruled row is more than the header of bare rows below it."""
        rows = self._rows(box)
        return not rows or self._grown(rows, box)[-1] is rows[-1]

    def _find_between(self, stack: list[Rect]) -> None:
        zone = around(stack)
        for run in ruled_runs(self._rows(zone), stack):
            # A table before it may have grown over these rows.
            if not any(table.box.touches(box_of(row)) for table in self.tables for row in run):
                self._add_if_table(self._grown(run, zone), is_ruled=True)

    def _grown(self, run: list[Row], zone: Rect) -> list[Row]:
        return grown(run, self._rows(zone._replace(top=0, bottom=self._page.height)))

    def _zones(self) -> list[Rect]:
        """The page and, if it has two columns, each of them, where a table may stand beside prose."""
        whole = Rect(0, 0, self._page.width, self._page.height)
        prose = [line.box for line in self.lines if wording.length(line.text) >= MIN_PROSE_WORDS]
        narrow = [box for box in prose if box.width < whole.width / 2]
        left, right = [b.right for b in narrow if b.x < whole.x], [b.left for b in narrow if b.x > whole.x]
        if min(len(left), len(right)) < MIN_LINES_IN_COLUMN:
            return [whole]
        middle = (median(left) + median(right)) / 2
        return [whole, whole._replace(right=middle), whole._replace(left=middle)]

    def _words(self, zone: Rect) -> list[Word]:
        return [word for line in self.lines if zone.touches(line.box) for word in line.words if zone.holds(word.box)]

    def _rows(self, zone: Rect) -> list[Row]:
        walls = [wall for wall in self._walls if zone.touches(wall)]
        rows = (
            phrases_of(row, [w for w in walls if w.top < row[0].box.y < w.bottom]) for row in rows_of(self._words(zone))
        )
        return [row for row in rows if row]

    def _is_drawn_on(self, box: Rect) -> bool:
        inner = [curve for curve in self._page.curves if box.holds(curve) and curve.area < 0.9 * box.area]
        large = [
            curve for curve in inner if max(curve.width, curve.height) > MIN_CURVE_SIDE and not _is_corner(curve, box)
        ]
        return sum(curve.area for curve in large) > MAX_CURVED_SHARE * box.area

    def _add_if_table(self, rows: list[Row], is_ruled: bool) -> None:
        box = box_of(phrase for row in rows for phrase in row)
        half = self._page.width * self._page.height / 2
        is_on_picture = not is_ruled and any(
            picture.holds(box) and picture.area < half for picture in self._page.pictures
        )
        is_in_chart = is_on_picture or self._is_drawn_on(box) or any(chart.touches(box) for chart in self.charts)
        if not is_in_chart and is_table(rows, is_ruled):
            self._add_aligned(rows)

    def _add_aligned(self, rows: list[Row]) -> None:
        table = AlignedTable(rows, self._page.rules)
        cells, boxes = table.cells()
        # Phrases lack the dots that lead from a label to its value, and those go with the table.
        starts = {word.box[:2] for row in rows for phrase in row for word in phrase.words}
        words = (word for line in self.lines if line.box.touches(table.box) for word in line.words)
        inside = [word for word in words if word.box[:2] in starts or not word.text.strip(".…·_")]
        self._add(Table(cells, table.xs, self._on_page(boxes), table.box), inside)

    def _on_page(self, boxes: list[Rect]) -> list[tuple[int, Rect]]:
        return [(self._page.number, box) for box in boxes]

    def _add(self, table: Table, words: list[Word]) -> None:
        self.tables.append(table)
        taken = set(map(id, words))
        rests = ((line, [word for word in line.words if id(word) not in taken]) for line in self.lines)
        self.lines = [line if len(rest) == len(line.words) else Line(rest) for line, rest in rests if rest]


def _is_corner(curve: Rect, box: Rect) -> bool:
    """The top left cell of a Chinese table is often halved by a slanted stroke."""
    return abs(curve.left - box.left) < 3 and abs(curve.top - box.top) < 3
