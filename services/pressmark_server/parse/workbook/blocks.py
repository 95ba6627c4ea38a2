"""From sheets to a document."""

import re
from collections.abc import Iterable

from pressmark.v1.content_pb2 import Block, Location, ParsedDocument, SheetKind
from pressmark_server.parse import previews
from pressmark_server.parse.drafts import is_draft_mark
from pressmark_server.parse.omissions import Omissions, hold_as_partial
from pressmark_server.parse.outline import heading
from pressmark_server.parse.sheet_layout import column_blocks
from pressmark_server.parse.tables import cell_range
from pressmark_server.parse.workbook.regions import regions_of
from pressmark_server.parse.workbook.sheet import Place, Sheet

_NAMED_KINDS = {
    SheetKind.SHEET_KIND_NOTES: r"说明|說明|备注|须知|注释|\b(?:notes?|read ?me|instructions?|about|legend)\b",
    SheetKind.SHEET_KIND_SUMMARY: r"汇总|匯總|总表|总览|概览|摘要|透视|summary|overview|dashboard|pivot|\btotals\b",
    SheetKind.SHEET_KIND_CALCULATION: r"计算|計算|测算|试算|\bcalc|\bworkings\b",
}
# A price list with a column of totals has a formula in a quarter of its cells; a model has one in most of them.
CALCULATION_FORMULA_SHARE = 1 / 3


def workbook_document(sheets: Iterable[Sheet], hidden_sheets: int) -> ParsedDocument:
    document = ParsedDocument()
    for sheet in sheets:
        _add_sheet(document, sheet)
    Omissions(hidden_sheet=hidden_sheets).record(document)
    return document


def _add_sheet(document: ParsedDocument, sheet: Sheet) -> None:
    def locate(*corners: int) -> Location:
        return Location(sheet=sheet.name, cell_range=cell_range(*corners))

    grid = sheet.visible_grid()
    document.previews.append(previews.of_sheet(sheet.name, grid))
    blocks = [
        block
        for region in regions_of(grid, sheet.tables)
        for block in column_blocks(region, locate, sheet.omissions, sheet.tables)
    ]
    kind = _kind(sheet, blocks, sum(map(len, grid.rows.values())))
    # Adding blocks to the document copies them, and the largest sheets leave no memory for the cells beside that.
    grid.rows.clear()
    sheet.grid.rows.clear()
    tables = [block.table for block in blocks if block.table.rows]
    marks = [*sheet.page_headers, *(table.title for table in tables[:1]), *(block.text for block in sheet.drawings)]
    document.draft |= any(map(is_draft_mark, marks))
    for table in tables:
        table.sheet_kind = kind
        if not table.title:
            table.title, table.title_made_up = sheet.name, True
            table.title_location.sheet = sheet.name
    if blocks or sheet.drawings:
        title = heading(sheet.name, 1)
        title.location.sheet = sheet.name
        document.blocks.extend([title, *blocks, *sheet.drawings])
    sheet.omissions["header_or_footer"] += len(sheet.page_headers)
    sheet.omissions.record(document, Location(sheet=sheet.name))

    def shown(places: list[Place]) -> list[Place]:
        return list(filter(sheet.is_shown, places))

    if places := shown(sheet.uncomputed):
        hold_as_partial(
            document,
            "uncomputed_formula",
            f"Formulas that have no stored result could not be computed: {len(places)} on this sheet.",
            "Open the workbook in a spreadsheet program, check the formulas and save it again.",
            locate(*places[0], *places[0]),
        )
    if places := shown(sheet.errors):
        document.findings.add(
            kind="cell_error",
            message=f"Cells show an error in place of a value: {len(places)} on this sheet.",
            next_action="Mend the formulas if their values matter.",
            location=locate(*places[0], *places[0]),
        )


def _kind(sheet: Sheet, blocks: list[Block], cell_count: int) -> SheetKind.ValueType:
    for kind, names in _NAMED_KINDS.items():
        if re.search(names, sheet.name.replace("_", " "), re.I):
            return kind
    if 2 * sum(len(block.text) for block in blocks if not block.table.rows) > sum(len(b.text) for b in blocks):
        return SheetKind.SHEET_KIND_NOTES
    if sheet.has_pivot_table or 2 * sheet.gathering_count > sheet.formula_count:
        return SheetKind.SHEET_KIND_SUMMARY
    if sheet.formula_count > cell_count * CALCULATION_FORMULA_SHARE:
        return SheetKind.SHEET_KIND_CALCULATION
    return SheetKind.SHEET_KIND_DATA
