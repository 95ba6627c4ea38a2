"""A ruled grid that holds several tables, as the list of shareholders in a Chinese company's report does."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from pressmark_server.parse.pdf import wording
from pressmark_server.parse.pdf.page import Style
from pressmark_server.parse.pdf.parts import Paragraph, Role, Table
from pressmark_server.parse.pdf.tables.cells import by_row
from pressmark_server.parse.tables import Cell

# Two cells of words are more often a name and its value.
MIN_COLUMN_NAMES = 3


def sections_of(table: Table) -> Iterator[Table]:
    """Each further table starts at a band, which is its title. A unit line above the grid holds for them all."""
    bands = list(_opening_bands(table))
    if not bands:
        yield table
        return
    units = [caption for caption in table.captions if wording.UNIT_NOTE.match(caption.text)]
    rows = {row[0].row: row for row in by_row(table.cells)}
    captions, caption_page = table.captions, 0
    for start, end in pairwise([-1, *(band.row for band in bands), len(table.rows)]):
        if start >= 0:
            box = table.rows[start][1]
            title = Paragraph([rows[start][0].text], box, Style(0), Role.CAPTION)
            captions = [title, *(replace(unit, box=box) for unit in units)]
            caption_page = table.rows[start][0]
        first = start + 1
        cells = [cell._replace(row=row - first) for row in range(first, end) for cell in rows.get(row, ())]
        yield Table(
            cells, table.columns, table.rows[first:end], table.box, captions=captions, caption_page=caption_page
        )


def _opening_bands(table: Table) -> Iterator[Cell]:
    """Those over column names that are parted otherwise than the rows above. Other bands only label a group of rows."""
    above: set[tuple[int, int]] = set()
    rows = by_row(table.cells)
    for row, below in pairwise(rows[:-1]):
        if len(row) > 1:
            above |= _extents(row)
        elif row[0].row in table.bands and above and _extents(below) - above and _names_columns(below, table):
            yield row[0]
            above = set()


def _extents(row: list[Cell]) -> set[tuple[int, int]]:
    return {(cell.column, cell.column_span) for cell in row}


def _names_columns(row: list[Cell], table: Table) -> bool:
    is_full = sum(cell.column_span for cell in row) == len(table.columns) - 1
    return is_full and len(row) >= MIN_COLUMN_NAMES and not any(wording.VALUE.fullmatch(cell.text) for cell in row)
