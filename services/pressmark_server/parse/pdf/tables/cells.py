"""The cells of a whole table, made ready to be a block."""

import re
from itertools import groupby, pairwise

from pressmark_server.parse.pdf import wording
from pressmark_server.parse.pdf.parts import Table
from pressmark_server.parse.tables import Cell

_YEAR = re.compile(r"(?:19|20)\d\d")


def by_row(cells: list[Cell]) -> list[list[Cell]]:
    return [list(row) for _, row in groupby(cells, key=lambda cell: cell.row)]


def moved(cell: Cell, edges: list[int]) -> Cell:
    left, right = edges[cell.column], edges[cell.column + cell.column_span]
    return cell._replace(column=left, column_span=max(1, right - left))


def without_slivers(table: Table) -> list[Cell]:
    """Rows whose rules do not quite line up make narrow columns that no cell has to itself. They go."""
    edges = list(range(len(table.columns)))
    extents = {(cell.column, cell.column + cell.column_span) for cell in table.cells}
    for column in sorted(edges[:-1], key=lambda index: table.columns[index + 1] - table.columns[index]):
        left, right = edges[column], edges[column + 1]
        if not any((edges[a], edges[b]) == (left, right) for a, b in extents):
            edges = [edge - (edge >= right) for edge in edges]
    return [moved(cell, edges) for cell in table.cells]


def has_header(cells: list[Cell]) -> bool:
    """A table of names and their amounts starts with one of them."""
    return not any(wording.AMOUNT.fullmatch(cell.text) for cell in cells if cell.row == cells[0].row)


def with_header_marked(cells: list[Cell]) -> list[Cell]:
    """In a table of figures, each row of names or years that divides a header above it is a header too."""
    if not has_header(cells):
        return [cell._replace(is_header=False) for cell in cells]
    rows = by_row(cells)
    is_title = len(rows[0]) == 1 and rows[0][0].column == 0
    header: set[int] = set()
    for upper, lower in pairwise(rows[is_title:]):
        divided = (
            sum(cell.column <= other.column < cell.column + cell.column_span for other in lower) > 1
            for cell in upper
            if cell.column > 0
        )
        if any(map(_is_figure, lower)) or not any(divided):
            break
        header.add(lower[0].row)
    data = next((row for row in rows if row[0].row > max(header, default=0) and len(row) > 1), [])
    if not any(map(_is_figure, data)):
        return cells
    return [cell._replace(is_header=True) if cell.row in header else cell for cell in cells]


def _is_figure(cell: Cell) -> bool:
    return bool(wording.VALUE.fullmatch(cell.text)) and not _YEAR.fullmatch(cell.text)
