"""Excel workbooks (XLSX), row by row as they are unpacked, so that only the cells with values take memory."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cache
from typing import NamedTuple

from pressmark.v1.content_pb2 import Block, BlockType, Location, ParsedDocument
from pressmark_server.parse import limits
from pressmark_server.parse.drawings import chart_title, description, graphic_block, kept_picture, shape_text
from pressmark_server.parse.number_formats import BUILT_IN_FORMATS, DAYS_FROM_1900_TO_1904, GENERAL, displayed
from pressmark_server.parse.office_parts import RELATIONSHIP, Element, Package, attribute, is_true, local_name
from pressmark_server.parse.pictures import image_block
from pressmark_server.parse.runs import Run, join_runs
from pressmark_server.parse.sheet_layout import Area
from pressmark_server.parse.tables import Cell, cell_range
from pressmark_server.parse.workbook.blocks import workbook_document
from pressmark_server.parse.workbook.formulas import Calculator, Result
from pressmark_server.parse.workbook.sheet import LAST_COLUMN, UNCOMPUTED, Place, Sheet

_DAY_ZERO = datetime.fromisoformat("1899-12-30")
_EMPTY_CELL = re.compile(rb'<c r="[^>]*+(?<=/)>')
_EMPTY_ROW = re.compile(rb'<row r="[^>]*+(?:(?<=/)>|></row>)')
_ESCAPED = re.compile(r"_x(00[\dA-F]{2})_")
_PRINT_CODE = re.compile(r'&(?:"[^"]*"|K[\dA-F+-]{6}|\d+|[A-Z])')
_SHEET_PARTS = ("row", "col", "mergeCell", "oddHeader", "oddFooter", "oleObject")


class _Style(NamedTuple):
    code: str = GENERAL
    bold: bool = False
    struck: bool = False


def read(content: bytes) -> ParsedDocument:
    package = Package(content)
    book = package.xml(package.main_part())
    links = package.links(package.main_part())
    listed = book.findall("{*}sheets/{*}sheet")
    parts = {
        entry.get("name", ""): links[entry.get(f"{RELATIONSHIP}id", "")].part
        for entry in listed
        if entry.get("state", "visible") == "visible"
    }
    _check_size(package, list(parts.values()))
    reader = _Reader(package, book, Calculator(content))
    return workbook_document((reader.sheet(*named) for named in parts.items()), len(listed) - len(parts))


def _check_size(package: Package, parts: list[str]) -> None:
    """Counting the ends of cells takes a twentieth of the time that reading them does."""
    count = 0
    for part in parts:
        for piece in package.pieces(part):
            limits.check_cells(count := count + piece.count(b"</c>") + piece.count(b":c>"))


def _without_empty_rows(xml: bytes) -> bytes:
    """Formatting a whole column can store a million rows that hold nothing."""
    return _EMPTY_ROW.sub(b"", _EMPTY_CELL.sub(b"", xml))


class _Reader:
    def __init__(self, package: Package, book: Element, calculator: Calculator) -> None:
        self._package = package
        self._calculator = calculator
        self._date_1904 = is_true(attribute(book, "{*}workbookPr", "date1904"))
        # XlsxWriter stores 0 for every formula, and asks for this.
        self._zero_is_no_result = is_true(attribute(book, "{*}calcPr", "fullCalcOnLoad"))
        self._styles = _styles(package.linked_xml(package.main_part(), "styles"))
        shared = package.linked(package.main_part(), "sharedStrings")
        self._strings = [_string(item) for part in shared for item in package.stream(part, "si")]

    def sheet(self, name: str, part: str) -> Sheet:
        sheet = Sheet(name, has_pivot_table=bool(self._package.linked(part, "pivotTable")))
        waiting: dict[Place, _Style] = {}
        row = -1
        for element in self._package.stream(part, *_SHEET_PARTS, sieve=_without_empty_rows):
            kind = local_name(element)
            if kind == "row" and next(element.iterancestors("{*}from", "{*}to"), None) is None:
                row = int(element.get("r", row + 2)) - 1
                if is_true(element.get("hidden")) or element.get("ht") == "0":
                    sheet.hidden_rows.add(row)
                self._read_row(sheet, element, row, waiting)
            elif kind == "col" and (is_true(element.get("hidden")) or element.get("width") == "0"):
                last = min(int(element.get("max", "0")), LAST_COLUMN)
                sheet.hidden_columns.update(range(max(int(element.get("min", "1")) - 1, 0), last))
            elif kind == "mergeCell":
                sheet.merged.append(_area(element.get("ref", "")))
            elif kind in ("oddHeader", "oddFooter"):
                sheet.page_headers += filter(str.strip, _PRINT_CODE.split(element.text or ""))
            elif kind == "oleObject":
                sheet.omissions["embedded_object"] = 1
        if waiting:
            self._compute(sheet, waiting)
        self._read_linked_parts(sheet, part)
        return sheet

    def _read_row(self, sheet: Sheet, cells: Element, row: int, waiting: dict[Place, _Style]) -> None:
        column = -1
        for cell in cells:
            name = cell.get("r")
            column = _column(name.rstrip("0123456789")) if name else column + 1
            stored, formula = None, None
            for child in cell:
                ending = str(child.tag)[-2:]
                if ending == "}v":
                    stored = child.text or ""
                elif ending == "}f":
                    formula = child.text or ""
                elif ending == "is":
                    stored = _string(child)
            if not stored and formula is None:
                continue
            kind, style = cell.get("t", "n"), self._styles.get(cell.get("s", "0"), _PLAIN)
            if formula is not None:
                sheet.formula_count += 1
                sheet.gathering_count += bool(_GATHERS.search(formula))
                is_empty_text = stored == "" and kind == "str"
                if (not stored and not is_empty_text) or (stored == "0" and self._zero_is_no_result):
                    waiting[row, column] = style
                    continue
            if kind == "e":
                sheet.errors.append((row, column))
            if stored:
                self._add(sheet, row, column, self._value(kind, stored), style)

    def _value(self, kind: str, stored: str) -> Result:
        if kind == "n":
            return float(stored)
        if kind == "s":
            return self._strings[int(stored)]
        if kind == "d":
            moment = datetime.fromisoformat(stored if "-" in stored else f"1899-12-30T{stored.lstrip('T')}")
            return (moment.replace(tzinfo=None) - _DAY_ZERO) / timedelta(
                days=1
            ) - DAYS_FROM_1900_TO_1904 * self._date_1904
        return is_true(stored) if kind == "b" else stored

    def _add(self, sheet: Sheet, row: int, column: int, value: Result, style: _Style) -> None:
        text = str(value).upper() if isinstance(value, bool) else displayed(value, style.code, self._date_1904)
        if value and not text:
            sheet.omissions["hidden_cell"] += 1
        sheet.grid.add(Cell(join_runs([Run(text, True)]) if style.struck else text, row, column, bold=style.bold))

    def _compute(self, sheet: Sheet, waiting: dict[Place, _Style]) -> None:
        for (place, style), result in zip(
            waiting.items(), self._calculator.results(sheet.name, [*waiting]), strict=True
        ):
            if result is None:
                sheet.uncomputed.append(place)
            self._add(sheet, *place, UNCOMPUTED if result is None else result, _PLAIN if result is None else style)

    def _read_linked_parts(self, sheet: Sheet, part: str) -> None:
        package = self._package
        sheet.tables = [_area(package.xml(table).get("ref", "")) for table in package.linked(part, "table")]
        sheet.omissions["comment"] += len(package.linked_xml(part, "comments").findall(".//{*}comment"))
        for drawing in package.linked(part, "drawing"):
            for anchor in package.xml(drawing):
                place = int(anchor.findtext("{*}from/{*}row") or 0), int(anchor.findtext("{*}from/{*}col") or 0)
                location = Location(sheet=sheet.name, cell_range=cell_range(*place, *place))
                if not sheet.is_shown(place) or is_true(attribute(anchor, ".//{*}cNvPr", "hidden")):
                    sheet.omissions["hidden_shape"] += 1
                else:
                    sheet.drawings += self._shapes(drawing, anchor, location)

    def _shapes(self, part: str, anchor: Element, location: Location) -> Iterator[Block]:
        for shape in anchor.iter("{*}pic", "{*}sp", "{*}graphicFrame"):
            chart = self._package.links(part).get(attribute(shape, ".//{*}chart", f"{RELATIONSHIP}id"))
            if chart:
                # Its values are cells of the workbook, which are read where they stand unless they are hidden.
                titles = map(chart_title, self._package.xml(chart.part).iterfind("{*}chart"))
                yield image_block(description(shape) or next(titles, ""), location)
            elif local_name(shape) == "pic":
                yield image_block(description(shape), location, kept_picture(self._package, part, shape))
            elif text := shape_text(shape):
                yield Block(type=BlockType.BLOCK_TYPE_PARAGRAPH, text=text, location=location)
            elif diagram := graphic_block(self._package, part, shape, location):
                yield diagram


_PLAIN = _Style()
_GATHERS = re.compile(r"(?:SUM|COUNT|AVERAGE|MIN|MAX)\w*\([^()]*!|^[^(]*!")


def _styles(root: Element) -> dict[str, _Style]:
    own = {int(code.get("numFmtId", "0")): code.get("formatCode", "") for code in root.iterfind("{*}numFmts/*")}
    codes = BUILT_IN_FORMATS | own
    fonts = dict(enumerate((_has(font, "b"), _has(font, "strike")) for font in root.iterfind("{*}fonts/*")))
    return {
        str(index): _Style(
            codes.get(int(style.get("numFmtId", "0"))) or GENERAL,
            *fonts.get(int(style.get("fontId", "0")), (False, False)),
        )
        for index, style in enumerate(root.iterfind("{*}cellXfs/*"))
    }


def _has(font: Element, path: str) -> bool:
    found = font.find(f"{{*}}{path}")
    return found is not None and is_true(found.get("val", "1"))


def _string(item: Element) -> str:
    """Without the pronunciation that Japanese and Chinese Excel keep beside the text."""
    if len(item) == 1 and str(item[0].tag).endswith("}t"):
        text = item[0].text or ""
    else:
        text = (item.findtext("{*}t") or "") + join_runs(
            Run(
                run.findtext("{*}t") or "",
                struck=_has(run, "rPr/{*}strike"),
                raised=attribute(run, "{*}rPr/{*}vertAlign", "val") == "superscript",
            )
            for run in item.iterfind("{*}r")
        )
    return _ESCAPED.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text


@cache
def _column(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(letters.upper()[::-1])) - 1


def _area(name: str) -> Area:
    corners = [(int(row) - 1, _column(letters)) for letters, row in re.findall(r"([A-Za-z]+)\$?(\d+)", name)]
    return Area(*corners[0], *corners[-1])
