import random
from datetime import date, datetime, time
from io import BytesIO

import openpyxl
import pptx
import pytest
import xlsxwriter
from openpyxl.comments import Comment
from openpyxl.styles import Font
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from xlfmt import format_value

from pressmark.v1.content_pb2 import ParseStatus, SheetKind, TableQuality, Verdict
from pressmark_server.parse.number_formats import displayed


def workbook(*rows, merged=(), bold=()):
    book = openpyxl.Workbook()
    book.active.title = "Fees"
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    for row in bold:
        for cell in book.active[row]:
            cell.font = Font(bold=True)
    return book


@pytest.fixture
def layout(published):
    """Each block: a paragraph's text, or a table's title and notes, its header rows and how many other rows it has."""

    def summary(block):
        table, count = block.table, block.table.header_row_count
        lines = [*([] if table.title_made_up else [table.title]), *table.notes]
        header = [",".join(cell.text for cell in row.cells) for row in table.rows[:count]]
        return (lines, header, len(table.rows) - count) if table.rows else block.text

    return lambda *rows, **looks: [summary(block) for block in published("a.xlsx", workbook(*rows, **looks)).blocks[1:]]


def test_table_has_title_notes_header_and_cell_ranges(published):
    rows = ["Fees 2027"], ["Unit: yuan"], ["Zone", "Item", "Fee"], ["North", "Box", 5], [None, "Crate", 9]
    document = published("prices.xlsx", workbook(*rows, merged=["A1:C1", "A4:A5"]))
    _, block = document.blocks
    assert document.title == "prices"
    assert block.heading_path == ["Fees"]
    assert block.text == "| Zone | Item | Fee |\n| --- | --- | --- |\n| North | Box | 5 |\n| North | Crate | 9 |"
    assert (block.table.title, block.table.notes) == ("Fees 2027", ["Unit: yuan"])
    assert block.table.title_location.cell_range == "A1:C2"
    assert [(row.location.sheet, row.location.cell_range) for row in block.table.rows] == [
        ("Fees", "A3:C3"),
        ("Fees", "A4:C4"),
        ("Fees", "A5:C5"),
    ]
    assert [row.cells[0].row_span for row in block.table.rows] == [0, 2, 0]
    assert not document.content_withheld


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (0.075, "0.0%", "7.5%"),
        (399, '"¥"#,##0', "¥399"),
        (1234.5, "_ [$¥-804]* #,##0.00_ ;_ [$¥-804]* \\-#,##0.00_ ", "¥1,234.50"),
        (-3.005, "#,##0.00_);[Red]\\(#,##0.00\\)", "(3.01)"),
        (123456, '0\\.0,"万"', "12.3万"),
        (3.5, 'General"元"', "3.5元"),
        (427, "000000", "000427"),
        (0.1 + 0.2, "General", "0.3"),
        (202603010000123, "General", "202603010000123"),
        (True, "General", "TRUE"),
        (date(2027, 3, 9), "mm-dd-yy", "2027-03-09"),
        (date(2027, 3, 9), "dd.mm.yyyy", "09.03.2027"),
        (date(2027, 3, 9), '[$-804]yyyy"年"m"月"d"日"\\ aaaa;@', "2027年3月9日 星期二"),
        (datetime.fromisoformat("2027-03-09 23:59:45"), "yyyy/m/d h:mm", "2027/3/9 23:59"),
        (time(14, 5), '上午/下午h"时"mm"分"', "下午2时05分"),
        (1.5, "[h]:mm", "36:00"),
    ],
)
@pytest.mark.parametrize("saved_as", ["usual", "1904", "iso dates"])
def test_values_read_as_displayed(published, value, code, shown, saved_as):
    book = workbook(["Item", "Value"], ["Box", value])
    book.active["B2"].number_format = code
    book.epoch = CALENDAR_MAC_1904 if saved_as == "1904" else book.epoch
    book.iso_dates = saved_as == "iso dates"
    assert published("a.xlsx", book).blocks[1].table.rows[1].cells[1].text == shown


@pytest.mark.parametrize(
    "code",
    ["0", "0.0%", "#,##0.00_);(#,##0.00)", '"¥"#,##0', '0.00" kg"', "$#,##0.000", '[>=1000]0.0,"K";0', '0"."0', "0.0,"],
)
def test_quick_way_to_write_amounts_agrees_with_the_library(code):
    chance = random.Random(1)
    for _ in range(300):
        value = round(chance.uniform(-1, 9) * 10 ** chance.randint(-3, 9), chance.randint(0, 4))
        assert displayed(float(value), code) == format_value(value, code)


FEES = ["Item", "Fee"], ["Box", 5], ["Bag", 1]
DAYS = ["Zone", "Days"], ["North", 2], ["South", 3]
WIDE = ["Item", "Size", "Fee"], ["Box", "L", 5], ["Bag", "S", 1]
OWNERS = ["Task", "Owner"], ["Pack", "Li"], ["Ship", "Wu"]
FEES_READ, DAYS_READ = ([], ["Item,Fee"], 2), ([], ["Zone,Days"], 2)


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([*FEES, [], ["Crate", 9], [], *DAYS], [([], ["Item,Fee"], 3), DAYS_READ]),
        ([*FEES, [], ["Crate", "on request"], ["Tub", 2]], [([], ["Item,Fee"], 4)]),
        ([*FEES, [], ["Crate", "N/A"]], [([], ["Item,Fee"], 3)]),
        ([FEES[0], [], *FEES[1:]], [FEES_READ]),
        ([*FEES, *FEES], [([], ["Item,Fee"], 4)]),
        ([*OWNERS, [], ["Bill", "Ma"], ["Call", "Lu"]], [([], ["Task,Owner"], 4)]),
        ([*FEES, [], *OWNERS], [FEES_READ, ([], ["Task,Owner"], 2)]),
        ([*OWNERS, [], *FEES], [([], ["Task,Owner"], 2), FEES_READ]),
        (
            [*OWNERS, [], ["Sites"], ["Site", "City"], ["Depot", "Leeds"]],
            [([], ["Task,Owner"], 2), (["Sites"], ["Site,City"], 1)],
        ),
        ([["华东"], *FEES, ["华南"], *FEES], [(["华东"], ["Item,Fee"], 2), (["华南"], ["Item,Fee"], 2)]),
        ([[*a, None, *b] for a, b in zip(FEES, DAYS, strict=True)], [FEES_READ, DAYS_READ]),
        ([[*a[:2], None, a[2], a[2]] for a in WIDE], [([], ["Item,Size,Fee,Fee"], 2)]),
    ],
)
def test_where_one_table_ends_and_the_next_begins(layout, rows, expected):
    assert layout(*rows) == expected


@pytest.mark.parametrize(
    ("above", "below", "lines"),
    [
        ([["价目表"], ["地区：华东", None, "单位：元"]], [], ["价目表", "地区：华东 单位：元"]),
        (
            [["Prices"], [], ["Currency", "EUR"], ["Valid until", date(2027, 6, 30)], []],
            [],
            ["Prices", "Currency EUR", "Valid until 2027-06-30"],
        ),
        ([["Region:", "North"], ["Contact:", "Li"]], [], ["Region: North", "Contact: Li"]),
        ([[None, None, "单位：万元"]], [["注：不含运费。"]], ["单位：万元", "注：不含运费。"]),
        ([], [[], ["All prices in USD"]], ["All prices in USD"]),
        ([], [[], ["以上价格有效期至2027年6月30日"]], ["以上价格有效期至2027年6月30日"]),
    ],
)
def test_terms_above_or_below_go_with_the_table(layout, above, below, lines):
    assert layout(*above, *WIDE, *below) == [(lines, ["Item,Size,Fee"], 2)]


def test_terms_at_the_top_of_a_sheet_hold_for_each_table_without_its_own(layout):
    rows = ["Budget"], ["单位：万元"], [], ["Goods"], *FEES, [], ["Post"], *FEES, [], ["Days"], ["单位：天"], *DAYS
    assert [lines for lines, _, _ in layout(*rows)] == [
        ["Budget", "单位：万元", "Goods"],
        ["Budget", "单位：万元", "Post"],
        ["Budget", "Days", "单位：天"],
    ]


@pytest.mark.parametrize(
    ("top", "merged", "header"),
    [
        (
            [["Shop", "H1", None, "H2"], [None, "In", "Out", "In", "Out"]],
            ["A1:A2", "B1:C1", "D1:E1"],
            ["Shop,H1,H1,H2,H2", "Shop,In,Out,In,Out"],
        ),
        (
            [[None, 2025, None, 2026], ["Shop", "In", "Out", "In", "Out"]],
            [],
            [",2025,2025,2026,2026", "Shop,In,Out,In,Out"],
        ),
        (
            [["In CHF", None, "H1", None, "H2"], [None, "In", "Out", "In", "Out"]],
            [],
            ["In CHF,H1,H1,H2,H2", ",In,Out,In,Out"],
        ),
        ([[None, "Sales"], ["Shop", "a", "b", "c", "d"]], ["B1:E1"], [",Sales,Sales,Sales,Sales", "Shop,a,b,c,d"]),
        ([["Shop", "a", "b", "c", "d"], [None, "(kg)", "(kg)", "元", "%"]], [], ["Shop,a,b,c,d", ",(kg),(kg),元,%"]),
        ([["Shop", "1月", "2月", "3月", "4月"]], [], ["Shop,1月,2月,3月,4月"]),
        ([["Shop", 2023, 2024, 2025, 2026]], [], ["Shop,2023,2024,2025,2026"]),
        ([["Weight", 0.5, 1, 2, 5]], [], ["Weight,0.5,1,2,5"]),
    ],
)
def test_headers_of_several_levels_or_of_numbers(layout, top, merged, header):
    assert layout(*top, ["North", 7, 8, 9, 10], ["South", 6, 7, 8, 9], merged=merged) == [([], header, 2)]


def test_row_that_labels_a_group_goes_with_its_rows(layout):
    rows = [["Box", 5]] * 5
    assert layout(FEES[0], ["华东"], *rows, ["华南"], *rows) == [
        (["华东"], ["Item,Fee"], 5),
        (["华南"], ["Item,Fee"], 5),
    ]


def test_long_table_without_a_header_is_doubtful(published):
    table = published("a.xlsx", workbook(*([f"Box {n}", "North", n] for n in range(20)))).blocks[1].table
    assert (table.header_row_count, table.quality) == (0, TableQuality.TABLE_QUALITY_HEADER_DOUBTFUL)


def test_kinds_of_sheet(published):
    book = workbook(*FEES)
    sheets = {
        "Q1": [["Item", "Sum"], ["All", "=SUM(Fees!B2:B3)"]],
        "Model": [["Base", "Tax", "Total"], [10, "=A2*0.1", "=A2+B2"], [20, "=A3*0.1", "=A3+B3"]],
        "填表说明": [["栏目", "含义"], ["运费", "含税"]],
        "Text": [["Fees are reviewed each year."], ["Ask the depot for a quote."]],
    }
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    blocks = published("a.xlsx", book).blocks
    kinds = [SheetKind.Name(block.table.sheet_kind) for block in blocks if block.table.rows]
    assert kinds == [f"SHEET_KIND_{kind}" for kind in ("DATA", "SUMMARY", "CALCULATION", "NOTES")]
    assert [block.text for block in blocks[-2:]] == ["Fees are reviewed each year.", "Ask the depot for a quote."]


def hidden_row(book):
    book.active.append(["secret", 1])
    book.active.row_dimensions[3].hidden = True


def hidden_column(book):
    book.active["C2"] = book.active["D2"] = "secret"
    book.active.column_dimensions.group("C", "D", hidden=True)


def hidden_sheet(book):
    sheet = book.create_sheet("secret")
    sheet.append(["secret", 1])
    sheet.sheet_state = "veryHidden"


def hidden_cell(book):
    book.active["C2"] = "secret"
    book.active["C2"].number_format = ";;;"


def comment(book):
    book.active["A1"].comment = Comment("secret", "secret")


@pytest.mark.parametrize("hide", [hidden_row, hidden_column, hidden_sheet, hidden_cell, comment])
def test_hidden_parts_are_withheld(published, hide):
    book = workbook(["Item", "Fee"], ["Box", 5])
    hide(book)
    document = published("a.xlsx", book)
    assert document.blocks[-1].text == "| Item | Fee |\n| --- | --- |\n| Box | 5 |"
    assert "secret" not in str(document)
    assert [removal.kind for removal in document.removals] == [hide.__name__]
    assert document.content_withheld


def test_formulas_without_results_are_computed_from_hidden_sheets_too(texts):
    book = workbook(["Item", "Fee"], ["Box", '=VLOOKUP("secret",secret!A:B,2,0)*4'], ["Bag", '=IF(B2>3,"dear","")'])
    hidden_sheet(book)
    assert texts("a.xlsx", book)[1] == "| Item | Fee |\n| --- | --- |\n| Box | 4 |\n| Bag | dear |"


def test_zero_that_a_program_stored_for_a_formula_is_no_result_and_a_text_box_is_text(texts):
    with xlsxwriter.Workbook(saved := BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Item", "Fee"])
        sheet.write_row(1, 0, ["Box", "=2+3"])
        sheet.insert_textbox("D2", "Fees rise in May.")
    assert texts("a.xlsx", saved.getvalue())[1:] == ["| Item | Fee |\n| --- | --- |\n| Box | 5 |", "Fees rise in May."]


@pytest.mark.parametrize("formula", ["=NOSUCH(1)", "=[1]Other!A1", "=B3", "=SUM(("])
def test_formula_that_cannot_be_computed_holds_the_workbook_and_is_no_blank(parse, formula):
    response = parse("a.xlsx", workbook(["Item", "Fee"], ["Box", "=2+3"], ["Bag", formula]))
    [finding] = response.document.findings
    assert (response.verdict, response.document.parse_status) == (
        Verdict.VERDICT_REVIEW,
        ParseStatus.PARSE_STATUS_PARTIAL,
    )
    assert (finding.kind, finding.location.cell_range) == ("uncomputed_formula", "B3")
    assert response.document.blocks[1].text.endswith("| Box | 5 |\n| Bag | #UNCOMPUTED! |")


def test_merge_that_runs_to_the_sheets_edge_covers_only_its_data(texts):
    book = workbook(["Zone", "Fee"], ["North", 5], [None, 6])
    book.active.merged_cells.add("A2:A1048576")
    assert texts("a.xlsx", book)[1] == "| Zone | Fee |\n| --- | --- |\n| North | 5 |\n| North | 6 |"


def test_draft_in_the_page_header(published):
    book = workbook(*FEES)
    book.active.oddHeader.center.text = "草稿"
    assert published("a.xlsx", book).draft


def test_file_that_is_large_for_its_empty_rows_is_sound(texts):
    book = workbook(*FEES)
    for row in range(4, 40_000):
        book.active.row_dimensions[row].height = 10 + row % 97
    assert texts("a.xlsx", book)[1] == "| Item | Fee |\n| --- | --- |\n| Box | 5 |\n| Bag | 1 |"


def test_empty_row_does_not_part_a_table_whose_last_column_is_mostly_empty(layout):
    rows = ["Task", "Owner", "Remark"], ["Pack", "Li", "Daily"], ["Ship", "Wu"], ["Bill", "Ma"], []
    assert layout(*rows, ["Call", "Lu"], ["File", "Xu"], ["Sort", "He"]) == [([], ["Task,Owner,Remark"], 6)]


@pytest.mark.parametrize(
    ("first", "second"),
    [(["Team", "Owner"], ["Region", "Warehouse"]), (["部门", "负责人"], ["部门", "值班员"])],
)
def test_tables_of_words_are_told_apart_by_their_column_names(layout, first, second):
    rows = first, ["Billing", "Ann"], ["Returns", "Bob"], [], second, ["North", "Leeds"]
    assert layout(*rows) == [([], [",".join(first)], 2), ([], [",".join(second)], 1)]


def test_an_empty_row_in_a_table_of_words_starts_nothing(layout):
    rows = ["问题", "答案"], ["能退吗", "可以"], [], ["配送范围", "全国"], ["包邮吗", "不包"]
    assert layout(*rows) == [([], ["问题,答案"], 3)]


def test_a_second_header_needs_no_empty_row(layout):
    rows = ["Plan", "Price"], ["Basic", 5], ["Pro", "Ask us"], ["Team", 9], ["Add-on", "Monthly fee"], ["Backup", 2]
    assert layout(*rows) == [([], ["Plan,Price"], 3), ([], ["Add-on,Monthly fee"], 1)]


def test_terms_in_a_form_above_a_table_are_its_notes(layout):
    rows = ["Customer", "Acme"], ["Currency", "GBP"], [], ["SKU", "Units", "Price"], ["A1", 3, 5]
    assert layout(*rows) == [(["Customer Acme", "Currency GBP"], ["SKU,Units,Price"], 1)]


@pytest.mark.parametrize(
    ("title", "label", "lines"),
    [("Zone 1: near", "Zone 2: far", ["Zone 2: far"]), ("Fees", "Islands", ["Fees", "Islands"])],
)
def test_one_merged_label_starts_a_group_and_replaces_a_title_of_its_own_series(published, title, label, lines):
    deck = pptx.Presentation()
    rows = [[title], ["Item", "Fee"], *[["Box", "5"]] * 5, [label], *[["Box", "9"]] * 5]
    table = deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_table(len(rows), 2, 0, 0, 9999, 9999).table
    for number, row in enumerate(rows):
        for column, text in enumerate(row):
            table.cell(number, column).text = text
        if len(row) == 1:
            table.cell(number, 0).merge(table.cell(number, 1))
    first, second = (block.table for block in published("a.pptx", deck).blocks)
    assert ([first.title, *first.notes], [second.title, *second.notes]) == ([title], lines)


def test_a_remark_merged_across_a_row_is_in_the_text_once(published):
    book = workbook(["Item", "Units", "Fee"], ["Box", 1, 5], ["Islands"], ["Box", 1, 9], merged=["A3:C3"])
    assert "| Islands |  |  |" in published("a.xlsx", book).blocks[1].text
