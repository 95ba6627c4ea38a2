"""A sheet as it is displayed, whichever format it was stored in."""

from dataclasses import dataclass, field

from pressmark.v1.content_pb2 import Block
from pressmark_server.parse import limits
from pressmark_server.parse.omissions import Omissions
from pressmark_server.parse.sheet_layout import Area
from pressmark_server.parse.tables import Cell, Grid

Place = tuple[int, int]

# Stands in a cell whose formula has no result, where a blank would read as nothing to pay.
UNCOMPUTED = "#UNCOMPUTED!"
LAST_COLUMN = 2**14


@dataclass
class Sheet:
    """Rows and columns count from 0."""

    name: str
    grid: Grid = field(default_factory=Grid)
    merged: list[Area] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    tables: list[Area] = field(default_factory=list)
    drawings: list[Block] = field(default_factory=list)
    omissions: Omissions = field(default_factory=Omissions)
    page_headers: list[str] = field(default_factory=list)
    has_pivot_table: bool = False
    formula_count: int = 0
    # Formulas that read other sheets.
    gathering_count: int = 0
    # Formulas that have no stored result and could not be computed.
    uncomputed: list[Place] = field(default_factory=list)
    # Cells that show an error such as #REF!.
    errors: list[Place] = field(default_factory=list)

    def is_shown(self, place: Place) -> bool:
        return place[0] not in self.hidden_rows and place[1] not in self.hidden_columns

    def visible_grid(self) -> Grid:
        """With merged cells in all their places, and without hidden rows and columns."""
        self._merge()
        rows = self.grid.rows
        self.omissions["hidden_row"] += sum(rows.pop(row, None) is not None for row in self.hidden_rows)
        emptied = set()
        for places in rows.values() if self.hidden_columns else ():
            for column in places.keys() & self.hidden_columns:
                del places[column]
                emptied.add(column)
        self.omissions["hidden_column"] += len(emptied)
        return Grid({number: places for number, places in rows.items() if places})

    def _merge(self) -> None:
        rows = self.grid.rows
        # A merge may run on to the sheet's edge, where it has nothing to label.
        last_row, last_column = max(rows, default=0), max(map(max, rows.values()), default=0)
        covered = 0
        for top, left, bottom, right in self.merged:
            if corner := rows.get(top, {}).get(left):
                height, width = min(bottom, last_row) - top + 1, min(right, last_column) - left + 1
                limits.check_cells(covered := covered + height * width)
                self.omissions["covered_cell"] += sum(
                    rows.get(row, {}).get(column, corner).text != corner.text
                    for row in range(top, top + height)
                    for column in range(left, left + width)
                )
                self.grid.add(Cell(corner.text, top, left, height, width, bold=corner.bold))
