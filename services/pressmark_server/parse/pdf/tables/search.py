"""Finds the tables on a page: first those with a grid of rules, then those between level rules, then bare ones."""

from bisect import bisect
from collections.abc import Callable, Iterator
from itertools import pairwise
from statistics import median

from pressmark_server.parse.pdf import wording
from pressmark_server.parse.pdf.tables.aligned import AlignedTable, Row, column_gaps
from pressmark_server.parse.pdf.geometry import Rect, box_of, rows_of
from pressmark_server.parse.pdf.tables.lattice import lattices
from pressmark_server.parse.pdf.page import Line, Page, Word
from pressmark_server.parse.pdf.parts import Table
from pressmark_server.parse.pdf.tables.phrases import phrases_of

# All were set on the ICDAR 2013 and DP-Bench pages. Distances are in font sizes, and lengths of text in words.
MIN_RULE_WIDTH = 80
MAX_RULE_END_OFFSET = 12
MAX_ROW_GAP = 2.6
MIN_PROSE_WORDS = 5
MIN_BARE_ROWS = 3
MIN_FILLED_SHARE = 0.55
MAX_CURVED_SHARE = 0.05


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
        for stack in _rule_stacks(self._page.rules):
            self._find_between(stack)
        for zone in self._zones():
            for rows in _aligned_runs(self._rows(zone)):
                if self._is_table(rows, is_ruled=False):
                    self._add_aligned(rows)

    def _find_lattices(self) -> None:
        for lattice in lattices(self._page.rules, self.lines):
            if not lattice.cells or any(lattice.box.holds(table.box) for table in self.tables):
                continue
            box = lattice.box
            if self._is_drawn_on(box) or not lattice.is_table():
                if len(lattice.xs) > 4 and len(lattice.ys) > 4:
                    self.charts.append(box)
            elif lattice.lacks_rules():
                self._add_aligned(self._grown(self._rows(box), box))
            elif len({cell[0] for cell in lattice.cells}) > 1 or (lattice.is_closed() and self._stands_alone(box)):
                rows = [box._replace(top=top, bottom=bottom) for top, bottom in pairwise(lattice.ys)]
                self._add(
                    Table(lattice.table_cells(), lattice.xs, self._on_page(rows), box, lattice.open_columns()),
                    lattice.words,
                )

    def _stands_alone(self, box: Rect) -> bool:
        """Whether a single ruled row is more than the header of bare rows below it."""
        rows = self._rows(box)
        return self._grown(rows, box)[-1] is rows[-1]

    def _find_between(self, stack: list[Rect]) -> None:
        zone = Rect(min(rule.left for rule in stack), 0, max(rule.right for rule in stack), self._page.height)
        rows = self._rows(zone)
        bands: list[list[Row]] = [[] for _ in range(len(stack) + 1)]
        tops = [rule.top for rule in stack]
        for row in rows:
            bands[bisect(tops, row[0].box.y)].append(row)
        run: list[Row] = []
        for band in [*bands[1:-1], None]:
            if band is not None and _could_be_rows(band, zone, follows=bool(run)):
                run += band
                continue
            if run and not any(table.box.touches(box_of(run[0])) for table in self.tables):
                run = self._grown(run, zone)
                if self._is_table(run, is_ruled=True):
                    self._add_aligned(run)
            run = []

    def _grown(self, rows: list[Row], zone: Rect) -> list[Row]:
        """With the rows above and below that keep to the same columns, as where only the header is ruled."""
        box, gaps = box_of(phrase for row in rows for phrase in row), column_gaps(rows)
        others = self._rows(zone._replace(top=0, bottom=self._page.height))
        for step, outside in (
            (1, [r for r in others if r[0].box.y > box.bottom]),
            (-1, [r for r in others[::-1] if r[0].box.y < box.top]),
        ):
            waiting: list[Row] = []
            for row in outside:
                edge = (waiting or rows[::step])[-1]
                crossing = sum(any(p.box.left + 2 < gap < p.box.right - 2 for gap in gaps) for p in row)
                if _are_far(edge, row) or _is_caption(row) or crossing > len(row) // 3 or len(waiting) > 2:
                    break
                waiting.append(row)
                if len({bisect(gaps, p.box.x) for p in row}) > max(1, len(gaps) / 2):
                    rows, waiting = (rows + waiting if step == 1 else waiting[::-1] + rows), []
        return rows

    def _zones(self) -> list[Rect]:
        """The page, and then each of its halves, where a table may stand beside a column of prose."""
        whole = Rect(0, 0, self._page.width, self._page.height)
        prose = [line.box for line in self.lines if wording.length(line.text) >= MIN_PROSE_WORDS]
        narrow = [box for box in prose if box.width < whole.width / 2]
        left, right = [b.right for b in narrow if b.x < whole.x], [b.left for b in narrow if b.x > whole.x]
        if min(len(left), len(right)) < 5:
            return [whole]
        middle = (median(left) + median(right)) / 2
        return [whole._replace(right=middle), whole._replace(left=middle), whole][::-1]

    def _rows(self, zone: Rect) -> list[Row]:
        words = [word for line in self.lines if zone.touches(line.box) for word in line.words if zone.holds(word.box)]
        walls = [wall for wall in self._walls if zone.touches(wall)]
        rows = (phrases_of(row, [w for w in walls if w.top < row[0].box.y < w.bottom]) for row in rows_of(words))
        return [row for row in rows if row]

    def _is_drawn_on(self, box: Rect) -> bool:
        inner = [curve for curve in self._page.curves if box.holds(curve) and curve.area < 0.9 * box.area]
        large = [curve for curve in inner if max(curve.width, curve.height) > 15 and not _is_corner(curve, box)]
        return sum(curve.area for curve in large) > MAX_CURVED_SHARE * box.area

    def _is_table(self, rows: list[Row], is_ruled: bool) -> bool:
        full = [row for row in rows if len(row) > 1]
        is_form = is_ruled and len(rows) > 3 and full == rows[:1] and all(p.style.bold for p in rows[0])
        if len(full) < (1 if is_form else 2 if is_ruled else MIN_BARE_ROWS) or not (gaps := column_gaps(rows)):
            return False
        box = box_of(phrase for row in rows for phrase in row)
        if self._is_drawn_on(box) or any(chart.touches(box) for chart in self.charts):
            return False
        if not is_ruled and any(
            p.holds(box) and p.area < self._page.width * self._page.height / 2 for p in self._page.pictures
        ):
            return False
        columns: list[list[Line]] = [[] for _ in range(len(gaps) + 1)]
        for phrase in (phrase for row in full for phrase in row):
            columns[bisect(gaps, phrase.box.x)].append(phrase)
        crossing = sum(any(p.box.left < gap < p.box.right for gap in gaps) for row in full for p in row)
        filled = sum(len({bisect(gaps, phrase.box.x) for phrase in row}) for row in full)
        if filled < (0.4 if is_ruled else MIN_FILLED_SHARE) * len(full) * len(columns) or crossing > 0.25 * filled:
            return False
        if _is_mostly(columns[0], wording.is_marker) and (
            len(columns) == 2 or _is_mostly(columns[0], wording.is_bullet)
        ):
            return False
        values = sum(_is_mostly(column, wording.VALUE.fullmatch) for column in columns[1:])
        prose = sum(map(_is_prose, columns))
        if is_ruled:
            return prose < len(columns)
        if _is_contents(rows, columns) or any(map(_is_formula, columns)):
            return False
        if values:
            return not _is_prose(columns[-1]) and (not prose or len(full) > 0.6 * len(rows))
        return not prose and (len(columns) > 2 or len(full) > 3) and len(full) > 0.6 * len(rows)

    def _add_aligned(self, rows: list[Row]) -> None:
        table = AlignedTable(rows, self._page.rules)
        cells, boxes = table.cells()
        inside = [word for line in self.lines for word in line.words if table.box.holds(word.box)]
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


def _rule_stacks(rules: list[Rect]) -> list[list[Rect]]:
    """The sets of level rules that start and end alike, the widest first."""
    stacks: list[list[Rect]] = []
    for rule in sorted((rule for rule in rules if rule.width >= MIN_RULE_WIDTH), key=lambda rule: -rule.width):
        for stack in stacks:
            if max(abs(stack[0].left - rule.left), abs(stack[0].right - rule.right)) <= MAX_RULE_END_OFFSET:
                stack.append(rule)
                break
        else:
            stacks.append([rule])
    return [sorted(stack, key=lambda rule: rule.top) for stack in stacks if len(stack) > 1]


def _could_be_rows(band: list[Row], zone: Rect, follows: bool) -> bool:
    """Whether what lies between two rules belongs to a table, rather than between two."""
    if any(map(_is_caption, band)) or any(_are_far(a, b, 2) for a, b in pairwise(band)):
        return False
    wide = sum(len(row) == 1 and row[0].box.width > 0.7 * zone.width for row in band)
    full = sum(len(row) > 1 for row in band)
    if not full:
        return not wide and len(band) <= 2 and (follows or (len(band) == 1 and band[0][0].box.left > zone.x / 2))
    prose = sum(all(wording.length(phrase.text) >= MIN_PROSE_WORDS for phrase in row) for row in band)
    return wide <= full / 4 and (prose < len(band) / 2 or len(band) < 3)


def _aligned_runs(rows: list[Row]) -> Iterator[list[Row]]:
    """The runs of rows that have several phrases, with short lines between them, and with a header above."""
    run: list[Row] = []
    for row in [*rows, None]:
        if row and run and not _are_far(run[-1], row) and not _is_caption(row) and _keeps_to_columns(run, row):
            run.append(row)
            continue
        while run and len(run[-1]) == 1:
            run.pop()
        run = _without_strays(run)
        if len(run) > 1:
            above = rows[max(0, rows.index(run[0]) - 1)]
            yield [above, *run] if above is not run[0] and _is_crowded_header(above, run) else run
        run = [row] if row and len(row) > 1 and not _is_caption(row) else []


def _without_strays(run: list[Row]) -> list[Row]:
    """A page's header or footer has several phrases too, but fewer, and stands further off than rows do."""
    if len(run) > 3:
        gaps = [-box_of(one).y_overlap(box_of(other)) for one, other in pairwise(run)]
        limit, columns = median(gaps) + run[1][0].style.size, median(map(len, run))
        if gaps[-1] > limit and len(run[-1]) < columns:
            run = run[:-1]
        if gaps[0] > limit and len(run[0]) < columns:
            run = run[1:]
    return run


def _keeps_to_columns(run: list[Row], row: Row) -> bool:
    last = max(run[-4:][::-1], key=len)
    if len(last) == 1:
        return False
    crossing = sum(any(p.box.left < a.box.right and b.box.left < p.box.right for p in row) for a, b in pairwise(last))
    return crossing == 0 or (len(row) > 1 and crossing < len(last) / 2)


def _is_crowded_header(row: Row, run: list[Row]) -> bool:
    starts = [word.box.left for phrase in row for word in phrase.words]
    return (
        not _are_far(row, run[0])
        and all(any(abs(p.box.left - x) < 0.5 for x in starts) for p in run[0])
        and len(run[0]) > 2
    )


def _are_far(one: Row, other: Row, times: float = 1) -> bool:
    return -box_of(one).y_overlap(box_of(other)) > times * MAX_ROW_GAP * min(one[0].style.size, other[0].style.size)


def _is_caption(row: Row) -> bool:
    return bool(wording.CAPTION.match(row[0].text) or (wording.SOURCE_NOTE.match(row[0].text) and len(row) < 3))


def _is_mostly(column: list[Line], test: Callable[[str], object]) -> bool:
    return sum(bool(test(phrase.text)) for phrase in column) >= 0.6 * len(column)


def _is_prose(column: list[Line]) -> bool:
    """Lines of prose are long, and fill their column."""
    if not column:
        return False
    width = box_of(column).width
    long = sum(wording.length(p.text) >= MIN_PROSE_WORDS - 1 and p.box.width > 0.75 * width for p in column)
    return long >= 0.5 * len(column)


def _is_formula(column: list[Line]) -> bool:
    return sum(any(sign in phrase.text for sign in "=∑∫∂√") for phrase in column) > 0.25 * len(column)


def _is_contents(rows: list[Row], columns: list[list[Line]]) -> bool:
    """A table of contents has titles, and page numbers that never fall."""
    pages = [int(phrase.text) for phrase in columns[-1] if phrase.text.isdecimal() and len(phrase.text) < 5]
    is_headed = not rows[0][-1].text.isdecimal() and not set(rows[0][-1].text) <= set("ivx")
    return len(columns) <= 3 and not is_headed and len(pages) >= 0.6 * len(columns[-1]) and pages == sorted(pages)
