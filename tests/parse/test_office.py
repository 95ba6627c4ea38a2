import docx
import openpyxl
import pptx
import pytest
from openpyxl.comments import Comment

from pressmark.v1.content_pb2 import BlockType, ParseStatus


def workbook(*rows):
    book = openpyxl.Workbook()
    book.active.title = "Fees"
    for row in rows:
        book.active.append(row)
    return book


def test_word_blocks_have_type_path_and_place(published):
    word = docx.Document()
    word.add_heading("Handbook", 0)
    word.add_heading("Refunds", 1)
    paragraph = word.add_paragraph("Review above 3")
    paragraph.add_run("000").bold = True
    paragraph.add_run(" or 10")
    paragraph.add_run("4").font.superscript = True
    word.add_paragraph("Ask", style="List Number")
    word.add_paragraph("Wait", style="List Number")
    table = word.add_table(2, 2)
    for cell, text in zip(table._cells, ["Item", "Fee", "a|b", "5"], strict=True):
        cell.text = text

    document = published("a.docx", word)
    assert [(block.type, block.text) for block in document.blocks[2:]] == [
        (BlockType.BLOCK_TYPE_PARAGRAPH, "Review above 3000 or 10^4"),
        (BlockType.BLOCK_TYPE_LIST, "1. Ask\n2. Wait"),
        (BlockType.BLOCK_TYPE_TABLE, "| Item | Fee |\n| --- | --- |\n| a\\|b | 5 |"),
    ]
    assert document.blocks[-1].heading_path == ["Handbook", "Refunds"]
    assert [block.location.paragraph for block in document.blocks] == [1, 2, 3, 4, 5]
    assert not document.content_withheld


def test_word_hidden_run_is_withheld(published):
    word = docx.Document()
    word.add_paragraph("Shown.").add_run(" Secret.").font.hidden = True
    document = published("a.docx", word)
    assert [block.text for block in document.blocks] == ["Shown."]
    assert document.content_withheld


def test_word_comments_and_tracked_deletions_are_withheld(published):
    document = published("docx-tracked-changes-comments.docx")
    assert [block.text for block in document.blocks[1:]] == [
        "买方应在验收后四十五日内付清货款。",
        "逾期付款的，每日按万分之三支付违约金。",
        "质量保证金为合同总价的百分之五。",
    ]
    assert document.content_withheld


@pytest.mark.parametrize(
    ("filename", "words"),
    [
        ("docx-nested-table.docx", "Outage, 25 minutes"),
        ("docx-footnotes.docx", "the lower rate of 19 pence"),
        ("pptx-chart-values.pptx", "| 小程序 | 6935 |"),
        ("pptx-speaker-notes.pptx", "主管休假时由系统转给上一级。"),
    ],
)
def test_text_outside_the_main_flow_is_kept(texts, filename, words):
    assert words in "\n".join(texts(filename))


def test_sheet_table_has_title_notes_header_and_cell_ranges(published):
    book = workbook(["Fees 2027"], ["Unit: yuan"], ["Zone", "Item", "Fee"], ["North", "Box", 5], [None, "Crate", 9])
    book.active.merge_cells("A1:C1")
    book.active.merge_cells("A4:A5")
    document = published("prices.xlsx", book)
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


def test_empty_rows_do_not_part_a_table_from_its_header(published):
    rows = [["Item", "Fee"], ["Box", 5], [], ["Crate", 9], ["Bag", 1], [], ["Zone", "Days"], ["North", 2]]
    _, first, second = published("a.xlsx", workbook(*rows)).blocks
    assert first.text == "| Item | Fee |\n| --- | --- |\n| Box | 5 |\n| Crate | 9 |\n| Bag | 1 |"
    assert second.text == "| Zone | Days |\n| --- | --- |\n| North | 2 |"


def hide_row(book):
    book.active.append(["secret", 1])
    book.active.row_dimensions[3].hidden = True


def hide_columns(book):
    book.active["C2"] = book.active["D2"] = "secret"
    book.active.column_dimensions.group("C", "D", hidden=True)


def hide_sheet(book):
    sheet = book.create_sheet("secret")
    sheet.append(["secret", 1])
    sheet.sheet_state = "veryHidden"


def add_comment(book):
    book.active["A1"].comment = Comment("secret", "secret")


@pytest.mark.parametrize("hide", [hide_row, hide_columns, hide_sheet, add_comment])
def test_hidden_parts_of_a_workbook_are_withheld(published, hide):
    book = workbook(["Item", "Fee"], ["Box", 5])
    hide(book)
    document = published("a.xlsx", book)
    assert document.blocks[-1].text == "| Item | Fee |\n| --- | --- |\n| Box | 5 |"
    assert "secret" not in str(document)
    assert document.content_withheld


def test_formula_without_a_result_makes_the_workbook_partial(published):
    document = published("a.xlsx", workbook(["Item", "Fee"], ["Box", "=2+3"]))
    assert document.parse_status == ParseStatus.PARSE_STATUS_PARTIAL
    assert "formulas" in document.findings[0].message


def test_slides_are_sections_and_hidden_ones_are_withheld(published):
    deck = pptx.Presentation()
    for title, body in [("Refunds", "Seven days"), ("secret", "secret"), ("", "No title here")]:
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text, slide.placeholders[1].text = title, body
    deck.slides[1].notes_slide.notes_text_frame.text = "secret"
    deck.slides[1].element.set("show", "0")

    document = published("a.pptx", deck)
    assert [(block.text, block.location.slide, block.heading_path) for block in document.blocks] == [
        ("Refunds", 1, ["Refunds"]),
        ("- Seven days", 1, ["Refunds"]),
        ("- No title here", 3, []),
    ]
    assert document.blocks[0].location.box.left == deck.slides[0].shapes.title.left.pt
    assert document.content_withheld
