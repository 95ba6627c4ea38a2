"""Excel 97-2003 workbooks (XLS), through xlrd."""

from io import StringIO

import xlrd
from xlrd.biffh import XLRDError, error_text_from_code

from pressmark.v1.content_pb2 import ParsedDocument
from pressmark_server.parse import limits, rejection
from pressmark_server.parse.number_formats import BUILT_IN_FORMATS, GENERAL, displayed
from pressmark_server.parse.runs import Run, join_runs
from pressmark_server.parse.sheet_layout import Area
from pressmark_server.parse.tables import Cell
from pressmark_server.parse.workbook.blocks import workbook_document
from pressmark_server.parse.workbook.sheet import Sheet


def read(content: bytes) -> ParsedDocument:
    try:
        book = xlrd.open_workbook(file_contents=content, formatting_info=True, ragged_rows=True, logfile=StringIO())
    except XLRDError as error:
        # It has one type for all its errors.
        if "encrypted" in str(error):
            raise rejection.password_protected() from error
        raise
    visible = [source for source in book.sheets() if not source.visibility]
    limits.check_cells(sum(len(_filled(source, row)) for source in visible for row in range(source.nrows)))
    return workbook_document((_sheet(book, source) for source in visible), book.nsheets - len(visible))


def _filled(source: xlrd.sheet.Sheet, row: int) -> list[int]:
    empty = (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK)
    return [column for column, kind in enumerate(source.row_types(row)) if kind not in empty]


def _sheet(book: xlrd.Book, source: xlrd.sheet.Sheet) -> Sheet:
    sheet = Sheet(
        source.name,
        merged=[Area(top, left, bottom - 1, right - 1) for top, bottom, left, right in source.merged_cells],
        hidden_rows={row for row, info in source.rowinfo_map.items() if info.hidden},
        hidden_columns={column for column, info in source.colinfo_map.items() if info.hidden or not info.width},
    )
    sheet.omissions["comment"] += len(source.cell_note_map)
    for row in range(source.nrows):
        for column in _filled(source, row):
            cell, style = source.cell(row, column), book.xf_list[source.cell_xf_index(row, column)]
            if cell.ctype == xlrd.XL_CELL_ERROR:
                text = error_text_from_code[int(cell.value)]
                sheet.errors.append((row, column))
            elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
                text = str(bool(cell.value)).upper()
            else:
                text = displayed(cell.value, _code(book, style.format_key), bool(book.datemode))
                sheet.omissions["hidden_cell"] += bool(cell.value) and not text
            font = book.font_list[style.font_index]
            sheet.grid.add(Cell(join_runs([Run(text, bool(font.struck_out))]), row, column, bold=font.weight > 400))
    return sheet


def _code(book: xlrd.Book, key: int) -> str:
    """xlrd fills in the built-in formats that a file leaves out as American Excel shows them."""
    own = book.format_map[key].format_str if key in book.format_map else None
    return own if own and own != xlrd.formatting.std_format_strings.get(key) else BUILT_IN_FORMATS.get(key, GENERAL)
