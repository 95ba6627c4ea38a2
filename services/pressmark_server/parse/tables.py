"""Table blocks from grids of cells, and the pipe text that they carry."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pressmark.v1.content_pb2 import Block, BlockType, Location, Table, TableCell
from pressmark_server.parse import limits

# A title, a unit line, a date and a remark or two. A longer run of lone cells is a column of data.
MAX_LINES_ABOVE_HEADER = 6


class Cell(NamedTuple):
    """A cell of a source table, at the row and column of its top left corner, counted from 0."""

    text: str
    row: int
    column: int
    row_span: int = 1
    column_span: int = 1
    is_header: bool = False
    bold: bool = False


# The location of the rectangle from a first row and column to a last row and column.
Locate = Callable[[int, int, int, int], Location]


@dataclass
class Grid:
    """The cells that have text, by the places that they cover. Empty rows and columns take no room."""

    rows: dict[int, dict[int, Cell]] = field(default_factory=dict)

    def add(self, cell: Cell) -> None:
        if text := " ".join(cell.text.split()):
            if text != cell.text:
                # Otherwise the cell goes on sharing its text with others that have the same.
                cell = Cell(text, *cell[1:])
            for row in range(cell.row, cell.row + cell.row_span):
                places = self.rows.setdefault(row, {})
                for column in range(cell.column, cell.column + cell.column_span):
                    places[column] = cell

    def columns(self, rows: Sequence[int]) -> list[int]:
        return sorted({column for row in rows for column in self.rows[row]})

    def cells(self, row: int) -> list[Cell]:
        """The row's cells from left to right, a merged one once."""
        return list(dict.fromkeys(cell for _, cell in sorted(self.rows[row].items())))


def table_block(
    grid: Grid, locate: Locate, *, title: str = "", first_row_is_header: bool = False, header_rows: int | None = None
) -> Block | None:
    """The grid as a block: a paragraph if it is a single cell, and nothing if it is empty.

    `header_rows` is for a caller that has already counted them.
    """
    rows = sorted(grid.rows)
    if not rows:
        return None
    columns = grid.columns(rows)
    limits.check_cells(len(rows) * len(columns))
    whole = locate(rows[0], columns[0], rows[-1], columns[-1])
    if all(grid.cells(row) == grid.cells(rows[0])[:1] for row in rows):
        text = f"{title}\n{grid.cells(rows[0])[0].text}".strip()
        return Block(type=BlockType.BLOCK_TYPE_PARAGRAPH, text=text, location=whole)

    block = Block(type=BlockType.BLOCK_TYPE_TABLE, location=whole)
    above = _lines_above_header(grid, rows, columns) if first_row_is_header else []
    lines = ([title] if title else []) + [grid.cells(row)[0].text for row in above]
    if lines:
        block.table.title, block.table.notes[:] = lines[0], lines[1:]
        block.table.title_location.CopyFrom(locate(above[0], columns[0], above[-1], columns[-1]) if above else whole)
    rows = rows[len(above) :]
    columns = grid.columns(rows)
    block.table.header_row_count = (
        _header_row_count(grid, rows, first_row_is_header) if header_rows is None else header_rows
    )
    _fill_rows(block.table, grid, rows, columns, locate)
    block.text = pipe_text(block.table)
    return block


def pipe_text(table: Table) -> str:
    """A remark that is merged across a whole row of data is given once."""
    lines = []
    for number, row in enumerate(table.rows):
        texts = [cell.text.replace("|", r"\|") for cell in row.cells]
        if number >= table.header_row_count and texts and row.cells[0].column_span == len(texts):
            texts[1:] = [""] * (len(texts) - 1)
        lines.append(f"| {' | '.join(texts)} |")
    if table.header_row_count:
        lines.insert(table.header_row_count, "|" + " --- |" * len(table.rows[0].cells))
    return "\n".join(lines)


def running_text(block: Block) -> str:
    """A block as it can stand inside a table's cell."""
    if not block.table.rows:
        return block.text
    rows = (", ".join(cell.text for cell in row.cells if cell.text) for row in block.table.rows)
    return " ".join(filter(None, [block.table.title, *block.table.notes, "; ".join(rows)]))


def cell_range(first_row: int, first_column: int, last_row: int, last_column: int) -> str:
    """A spreadsheet's name for a rectangle, such as "A2:D9"."""
    first, last = f"{_letters(first_column)}{first_row + 1}", f"{_letters(last_column)}{last_row + 1}"
    return first if first == last else f"{first}:{last}"


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _lines_above_header(grid: Grid, rows: list[int], columns: list[int]) -> list[int]:
    """The rows at the top that hold one cell each, if a header and data follow."""
    for count, row in enumerate(rows[: MAX_LINES_ABOVE_HEADER + 1]):
        first, *others = grid.cells(row)
        # Over a column of row labels the header is often blank, and what is left of it is no title.
        heads_the_values = first.column > columns[0] and len(columns) == 1 + first.column_span
        if others or heads_the_values or first.row_span > 1:
            return rows[:count] if count + 1 < len(rows) else []
    return []


def _header_row_count(grid: Grid, rows: list[int], first_row_is_header: bool) -> int:
    """The rows that the source marks, and those that a header cell reaches down into. One row is always data."""
    count = int(first_row_is_header)
    while count < len(rows):
        cells = grid.cells(rows[count])
        continues_header = count > 0 and any(cell.row <= rows[0] for cell in cells)
        if not continues_header and not all(cell.is_header for cell in cells):
            return count
        count += 1
    return min(1, count, len(rows) - 1)


def _fill_rows(table: Table, grid: Grid, rows: list[int], columns: list[int], locate: Locate) -> None:
    corners: dict[Cell, tuple[TableCell, int, int]] = {}
    for row_index, row in enumerate(rows):
        places = grid.rows[row]
        cells = table.rows.add(location=locate(row, columns[0], row, columns[-1])).cells
        for column_index, column in enumerate(columns):
            source = places.get(column)
            cell = cells.add(text=source.text if source else "")
            if source and source.row_span * source.column_span > 1:
                # Measured in the rows and columns that are left, which may be fewer than in the source.
                corner, top, left = corners.setdefault(source, (cell, row_index, column_index))
                corner.row_span, corner.column_span = row_index - top + 1, column_index - left + 1
