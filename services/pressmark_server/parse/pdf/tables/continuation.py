"""A table that goes on from one page to the next."""

from bisect import bisect_left

from pressmark_server.parse.pdf import wording
from pressmark_server.parse.pdf.parts import Table
from pressmark_server.parse.pdf.tables.cells import by_row, moved
from pressmark_server.parse.tables import Cell

# In points. Columns without rules are as wide as their text, which differs from page to page.
MAX_COLUMN_SHIFT = 20
MAX_RULE_SHIFT = 2.5
MAX_HEADER_ROWS = 4
# No row has more cells than this.
MAX_CELLS_IN_ROW = 100


def is_same_table(start: Table, rest: Table) -> bool:
    if rest.captions and not (_says_continued(rest) or _texts(rest) == _texts(start)[-len(rest.captions) :]):
        return False
    if _repeated_rows(start, rest) and len(start.columns) == len(rest.columns):
        return True
    last, first = by_row(start.cells[-MAX_CELLS_IN_ROW:])[-1], by_row(rest.cells)[0]
    is_new_header = len(first) >= len(last) - 1 and _values(last) >= len(last) / 2 and _values(first) == 0
    return _same_columns(start, rest, last, first) and not (
        is_new_header and len(first) > 1 and not _is_cut(start, first)
    )


def append_rows(start: Table, rest: Table) -> None:
    rows = by_row(rest.cells)[_repeated_rows(start, rest) :]
    edges = _shared_edges(start, rest)
    rows = [[moved(cell, edges) for cell in row] for row in rows]
    if rows and _is_cut(start, rows[0]):
        ends = [cell for cell in rows[0] if cell.column in start.open_columns]
        rows[0] = [cell for cell in rows[0] if cell not in ends]
        for cell in ends:
            index = next(i for i in reversed(range(len(start.cells))) if start.cells[i].column == cell.column)
            start.cells[index] = start.cells[index]._replace(
                text=wording.unwrapped([start.cells[index].text, cell.text])
            )
    start.cells += [cell._replace(row=cell.row + len(start.rows)) for row in rows for cell in row]
    start.bands |= {row + len(start.rows) for row in rest.bands}
    start.rows += rest.rows
    start.open_columns = {edges[column] for column in rest.open_columns}


def _texts(table: Table) -> list[str]:
    return [caption.text for caption in table.captions]


def _says_continued(table: Table) -> bool:
    return any(map(wording.CONTINUED.search, _texts(table)))


def _values(row: list[Cell]) -> int:
    return sum(bool(wording.VALUE.fullmatch(cell.text)) for cell in row)


def _repeated_rows(start: Table, rest: Table) -> int:
    header = by_row(start.cells[: MAX_HEADER_ROWS * MAX_CELLS_IN_ROW])[:MAX_HEADER_ROWS]
    same = [[c.text for c in a] == [c.text for c in b] for a, b in zip(header, by_row(rest.cells), strict=False)]
    return [*same, False].index(False)


def _is_cut(start: Table, row: list[Cell]) -> bool:
    """Whether the row is the end of the last one: it has gaps, and text where that one's ran to the edge."""
    has_gaps = sum(cell.column_span for cell in row) < len(start.columns) - 1
    going_on = sum(cell.column in start.open_columns for cell in row)
    return has_gaps and (going_on == len(row) or (going_on > len(row) / 2 and not _values(row)))


def _shifted(start: Table, rest: Table) -> list[float]:
    """Left and right pages may have different margins."""
    return [x + start.columns[0] - rest.columns[0] for x in rest.columns]


def _is_aligned(start: Table, rest: Table) -> bool:
    xs = _shifted(start, rest)
    return len(xs) == len(start.columns) and all(
        abs(a - b) <= MAX_COLUMN_SHIFT for a, b in zip(start.columns, xs, strict=True)
    )


def _same_columns(start: Table, rest: Table, last: list[Cell], first: list[Cell]) -> bool:
    """Where cells are merged, each page has edges that the other lacks. The rows on both sides of the break decide."""
    xs = _shifted(start, rest)

    def all_in(wanted: list[float], edges: list[float]) -> bool:
        return all(any(abs(x - edge) <= MAX_RULE_SHIFT for edge in edges) for x in wanted)

    return _is_aligned(start, rest) or (
        all_in(xs[-1:], start.columns[-1:])
        and (
            all_in([start.columns[c.column] for c in last], xs) or all_in([xs[c.column] for c in first], start.columns)
        )
    )


def _shared_edges(start: Table, rest: Table) -> list[int]:
    """Gives the start the column edges that only the rest has. Returns the number there of each of the rest's."""
    if len(start.columns) == len(rest.columns) and (_is_aligned(start, rest) or _repeated_rows(start, rest)):
        return list(range(len(rest.columns)))
    xs, old = _shifted(start, rest), start.columns
    if added := [x for x in xs if all(abs(x - edge) > MAX_RULE_SHIFT for edge in old)]:
        start.columns = sorted(old + added)
        edges = [bisect_left(start.columns, x) for x in old]
        start.cells = [moved(cell, edges) for cell in start.cells]
        start.open_columns = {edges[column] for column in start.open_columns}
    return [min(range(len(start.columns)), key=lambda index: abs(start.columns[index] - x)) for x in xs]
