"""Excel workbooks (XLSX): each visible sheet is a heading with its tables under it."""

import re
from collections.abc import Iterator

from docling.backend.msexcel_backend import MsExcelDocumentBackend
from docling.datamodel.base_models import InputFormat
from docling_core.types.doc import DocItem, TableItem, TextItem
from openpyxl.worksheet.worksheet import Worksheet

from pressmark.v1.content_pb2 import Block, Location, ParsedDocument, ParseStatus
from pressmark_server.parse.docling_blocks import open_backend, to_grid, withholds_text
from pressmark_server.parse.office_parts import parts_match
from pressmark_server.parse.outline import heading
from pressmark_server.parse.tables import Cell, Grid, cell_range, table_block

# A formula that is followed by no value. One whose result is the empty string has the type "str".
_UNCOMPUTED_FORMULA = rb'<c (?![^>]*t="str")[^>]*><f(?:[^>]*/>|[^>]*>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
_NUMBER = re.compile(r"\W{0,3}\d[\d\W]*")
_YEAR = re.compile(r"(?:19|20)\d\d")


def read(content: bytes) -> ParsedDocument:
    backend = open_backend(MsExcelDocumentBackend, InputFormat.XLSX, content)
    source = backend.convert()
    assert backend.workbook is not None
    document = ParsedDocument(content_withheld=withholds_text(source))
    for group in (child.resolve(source) for child in source.body.children):
        if group.label != "sheet" or not isinstance(sheet := backend.workbook[group.name], Worksheet):
            continue
        if sheet.sheet_state != "visible":
            continue
        grids = list(_grids([child.resolve(source) for child in group.children]))
        document.content_withheld |= _drop_hidden_cells(sheet, grids)
        document.blocks.extend(_sheet_blocks(sheet.title, grids))
    if parts_match(content, r"xl/worksheets/[^/]*\.xml", _UNCOMPUTED_FORMULA):
        document.parse_status = ParseStatus.PARSE_STATUS_PARTIAL
        document.findings.add(
            message="Some formulas have no stored result, so their cells were read as empty.",
            next_action="Open the workbook in a spreadsheet program and save it again.",
        )
    return document


def _grids(items: list[DocItem]) -> Iterator[Grid]:
    """Docling gives a place on a sheet as a box counted in cells, and a table's merged title as text before it."""
    grid = Grid()
    for item in items:
        if isinstance(item, TextItem):
            box = item.prov[0].bbox
            grid.add(Cell(item.text, int(box.t), int(box.l)))
        elif isinstance(item, TableItem):
            box = item.prov[0].bbox
            table = to_grid(item.data, int(box.t), int(box.l))
            if any(row != box.t - 1 for row in grid.rows):
                yield grid
                grid = Grid()
            yield Grid(grid.rows | table.rows)
            grid = Grid()
    yield grid


def _drop_hidden_cells(sheet: Worksheet, grids: list[Grid]) -> bool:
    """Returns whether the hidden rows and columns had any text."""
    hidden_rows = {number - 1 for number, row in sheet.row_dimensions.items() if row.hidden}
    hidden_columns = {
        number - 1
        for columns in sheet.column_dimensions.values()
        if columns.hidden and columns.min and columns.max
        for number in range(columns.min, columns.max + 1)
    }
    dropped = False
    for grid in grids:
        for row, places in list(grid.rows.items()):
            for column in list(places) if row in hidden_rows else hidden_columns.intersection(places):
                del places[column]
                dropped = True
            if not places:
                del grid.rows[row]
    return dropped


def _rejoined(grids: list[Grid]) -> list[Grid]:
    """Docling ends a table at any empty row. What follows is more of it if it has numbers where a header would be."""
    joined: list[Grid] = []
    for grid in grids:
        if joined and grid.rows and _continues(joined[-1], grid):
            joined[-1].rows.update(grid.rows)
        elif grid.rows:
            joined.append(grid)
    return joined


def _continues(above: Grid, below: Grid) -> bool:
    # Docling adds cells row by row, so the rows are in order.
    (bottom, last), (top, first) = next(reversed(above.rows.items())), next(iter(below.rows.items()))
    numbers = {column for column, cell in first.items() if _NUMBER.fullmatch(cell.text)}
    is_header_alone = len(above.rows) == 1 and len(last) > 1
    return (
        top > bottom
        and first.keys() == last.keys()
        and bool(numbers)
        and not all(_YEAR.fullmatch(first[column].text) for column in numbers)
        and (is_header_alone or all(_NUMBER.fullmatch(last[column].text) for column in numbers))
    )


def _sheet_blocks(name: str, grids: list[Grid]) -> list[Block]:
    def locate(*corners: int) -> Location:
        return Location(sheet=name, cell_range=cell_range(*corners))

    blocks = [block for grid in _rejoined(grids) if (block := table_block(grid, locate, first_row_is_header=True))]
    title = heading(name, 1)
    title.location.sheet = name
    return [title, *blocks] if blocks else []
