"""OpenDocument spreadsheets (ODS), which store each value as it is displayed too."""

from pressmark.v1.content_pb2 import Location, ParsedDocument
from pressmark_server.parse import limits
from pressmark_server.parse.office_parts import ODF, Element, Package, attribute, opendocument_text
from pressmark_server.parse.pictures import image_block
from pressmark_server.parse.sheet_layout import Area
from pressmark_server.parse.tables import Cell
from pressmark_server.parse.workbook.blocks import workbook_document
from pressmark_server.parse.workbook.sheet import LAST_COLUMN, UNCOMPUTED, Sheet

_TABLE, _STYLE, _FONT = f"{{{ODF}:table:1.0}}", f"{{{ODF}:style:1.0}}", f"{{{ODF}:xsl-fo-compatible:1.0}}"


def read(content: bytes) -> ParsedDocument:
    root = Package(content).xml("content.xml")
    styles = {style.get(f"{_STYLE}name"): style for style in root.iter(f"{_STYLE}style")}

    def styles_with(path: str, name: str, value: str) -> set[str | None]:
        return {key for key, style in styles.items() if attribute(style, path, name) == value}

    hiding = styles_with("{*}table-properties", f"{_TABLE}display", "false")
    bold = styles_with("{*}text-properties", f"{_FONT}font-weight", "bold")
    tables = root.findall("{*}body/{*}spreadsheet/{*}table")
    visible = [table for table in tables if table.get(f"{_TABLE}style-name") not in hiding]
    limits.check_cells(
        sum(
            _times(row, "rows-repeated") * _times(cell, "columns-repeated")
            for table in visible
            for row in table.iter(f"{_TABLE}table-row")
            for cell in row
            if len(cell)
        )
    )
    return workbook_document((_sheet(table, bold) for table in visible), len(tables) - len(visible))


def _sheet(table: Element, bold: set[str | None]) -> Sheet:
    sheet = Sheet(table.get(f"{_TABLE}name", ""))
    sheet.omissions["comment"] += len(table.findall(".//{*}annotation"))
    for frame in table.iterfind(".//{*}frame[{*}image]"):
        sheet.drawings.append(image_block(frame.findtext("{*}desc") or "", Location(sheet=sheet.name)))
    column = 0
    for columns in table.iter(f"{_TABLE}table-column"):
        end = min(column + _times(columns, "columns-repeated"), LAST_COLUMN)
        sheet.hidden_columns.update(range(column, end) if _is_hidden(columns) else ())
        column = end
    top = 0
    for cells in table.iter(f"{_TABLE}table-row"):
        rows = range(top, top + _times(cells, "rows-repeated"))
        for row in rows if any(map(len, cells)) else ():
            sheet.hidden_rows.update([row] if _is_hidden(cells) else ())
            _read_row(sheet, cells, row, bold)
        top = rows.stop
    return sheet


def _read_row(sheet: Sheet, cells: Element, row: int, bold: set[str | None]) -> None:
    left = 0
    for cell in cells:
        columns = range(left, left + _times(cell, "columns-repeated"))
        text = " ".join(map(opendocument_text, cell.iterfind("{*}p")))
        if cell.get(f"{_TABLE}formula"):
            sheet.formula_count += 1
            if cell.find("{*}p") is None and not any(name.endswith("}value-type") for name in cell.attrib):
                text = UNCOMPUTED
                sheet.uncomputed.append((row, left))
        height, width = _times(cell, "rows-spanned"), _times(cell, "columns-spanned")
        for column in columns if text else ():
            sheet.grid.add(Cell(text, row, column, bold=cell.get(f"{_TABLE}style-name") in bold))
            if height * width > 1:
                sheet.merged.append(Area(row, column, row + height - 1, column + width - 1))
        left = columns.stop


def _times(element: Element, name: str) -> int:
    return max(int(element.get(f"{_TABLE}number-{name}", "1")), 1)


def _is_hidden(element: Element) -> bool:
    return element.get(f"{_TABLE}visibility", "visible") != "visible"
