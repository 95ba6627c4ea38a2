import re
from io import BytesIO

import pptx
import pytest
from lxml import etree
from PIL import Image
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Pt

from pressmark.v1.content_pb2 import BlockType


@pytest.fixture
def deck():
    return pptx.Presentation()


@pytest.fixture
def shapes(deck):
    """Those of a slide that has only its title."""
    shapes = deck.slides.add_slide(deck.slide_layouts[5]).shapes
    shapes.title.text = "Refunds"
    return shapes


def add_text(shapes, text, *box):
    shape = shapes.add_textbox(*map(Pt, box))
    shape.text = text
    return shape


def test_slides_are_sections_and_hidden_ones_are_withheld(published, deck):
    for title, body in [("Refunds", "Seven days"), ("secret", "secret"), ("", "No title here")]:
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text, slide.placeholders[1].text = title, body
    deck.slides[0].notes_slide.notes_text_frame.text = "Not for sale goods."
    deck.slides[1].notes_slide.notes_text_frame.text = "secret"
    deck.slides[1].element.set("show", "0")

    document = published("a.pptx", deck)
    assert [(block.text, block.location.slide, block.heading_path) for block in document.blocks] == [
        ("Refunds", 1, ["Refunds"]),
        ("- Seven days", 1, ["Refunds"]),
        ("Not for sale goods.", 1, ["Refunds"]),
        ("- No title here", 3, []),
    ]
    assert document.blocks[0].location.box.left == deck.slides[0].shapes.title.left.pt
    assert [(removal.kind, removal.location.slide) for removal in document.removals] == [("hidden_slide", 2)]
    assert document.content_withheld


@pytest.mark.parametrize(
    "boxes",
    [
        pytest.param(
            [(50, 150, 280, 30), (50, 190, 280, 200), (380, 150, 280, 30), (380, 190, 280, 200), (50, 450, 610, 30)],
            id="columns",
        ),
        pytest.param([(50, 150, 100, 30), (250, 150, 400, 60), (50, 220, 100, 30), (250, 220, 400, 100)], id="labels"),
        pytest.param([(50, 150, 280, 90), (380, 146, 280, 90), (50, 250, 280, 90), (380, 250, 280, 90)], id="grid"),
    ],
)
def test_shapes_are_read_by_place_and_not_by_when_they_were_drawn(texts, deck, shapes, boxes):
    for number, box in reversed(list(enumerate(boxes))):
        add_text(shapes, f"Step {number}", *box)
    read = re.split(r"\n| \| ", "\n".join(texts("a.pptx", deck)[1:]))
    assert read == [f"Step {number}" for number in range(len(boxes))]


def test_group_stays_together_where_it_was_moved_to(published, deck, shapes):
    group = shapes.add_group_shape()
    add_text(group.shapes, "Second", 0, 0, 100, 20)
    add_text(group.shapes, "Third", 0, 40, 100, 20)
    group.top = Pt(300)
    add_text(shapes, "First", 0, 200, 100, 20)
    blocks = published("a.pptx", deck).blocks[1:]
    assert [(block.text, block.location.box.top) for block in blocks] == [
        ("First", 200),
        ("Second", 300),
        ("Third", 340),
    ]


def test_hidden_shapes_and_those_beside_the_slide_are_withheld(published, deck, shapes):
    add_text(shapes, "secret", 50, 200, 100, 20).element.nvSpPr.cNvPr.set("hidden", "1")
    add_text(shapes, "secret", 900, 200, 100, 20)
    document = published("a.pptx", deck)
    assert [block.text for block in document.blocks] == ["Refunds"]
    assert document.content_withheld


def test_large_text_box_at_the_top_stands_in_for_a_title(published, deck):
    shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
    add_text(shapes, "七日内退货", 50, 100, 600, 300)
    add_text(shapes, "退货规则", 50, 20, 600, 50).text_frame.paragraphs[0].runs[0].font.size = Pt(32)
    assert published("a.pptx", deck).blocks[-1].heading_path == ["退货规则"]


def test_automatic_numbers(texts, deck, shapes):
    for paragraph in add_text(shapes, "Ask\nWait", 50, 200, 100, 20).text_frame.paragraphs:
        settings = paragraph._p.get_or_add_pPr()
        etree.SubElement(settings, settings.tag.replace("pPr", "buAutoNum"), type="alphaLcParenR", startAt="2")
    assert texts("a.pptx", deck)[1] == "b) Ask\nc) Wait"


def test_table_carries_merged_cells_and_its_unit_line(published, deck, shapes):
    table = shapes.add_table(3, 2, Pt(50), Pt(200), Pt(400), Pt(100)).table
    for cell, text in zip(table.iter_cells(), ["Zone", "Fee", "North", "5", "", "6"], strict=True):
        cell.text = text
    table.cell(1, 0).merge(table.cell(2, 0))
    add_text(shapes, "单位：元", 350, 170, 100, 20)
    _, block = published("a.pptx", deck).blocks
    assert (block.text, block.table.notes) == (
        "| Zone | Fee |\n| --- | --- |\n| North | 5 |\n| North | 6 |",
        ["单位：元"],
    )


def test_chart_is_a_table_of_its_values_as_displayed(published, deck, shapes):
    data = CategoryChartData(number_format="0.0%")
    year = data.add_category("2026")
    for half in ("H1", "H2"):
        year.add_sub_category(half)
    data.add_series("Shops", [0.075, None])
    data.add_series("Web", [0.1, 0.25])
    chart = shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, Pt(50), Pt(150), Pt(400), Pt(300), data).chart
    chart.chart_title.text_frame.text = "Returns"
    chart.value_axis.axis_title.text_frame.text = "Share of orders"
    _, block = published("a.pptx", deck).blocks
    assert (block.table.title, block.table.notes) == ("Returns", ["Share of orders"])
    assert block.text == "|  | Shops | Web |\n| --- | --- | --- |\n| 2026 H1 | 7.5% | 10.0% |\n| 2026 H2 |  | 25.0% |"


def test_picture_is_a_block_with_its_description(published, deck, shapes):
    Image.new("RGB", (4, 4)).save(saved := BytesIO(), "PNG")
    shapes.add_picture(saved, 0, 0)
    shapes.add_picture(saved, 0, 0).element.nvPicPr.cNvPr.set("descr", "A dented box")
    blocks = published("a.pptx", deck).blocks[1:]
    assert {block.type for block in blocks} == {BlockType.BLOCK_TYPE_IMAGE}
    assert [block.image.alt_text for block in blocks] == ["", "A dented box"]


def test_draft_stamp(published, deck, shapes):
    assert not published("a.pptx", deck).draft
    add_text(shapes, "DRAFT", 200, 200, 300, 100)
    assert published("a.pptx", deck).draft


def test_text_boxes_in_a_grid_keep_their_rows_and_columns(texts, deck, shapes):
    for top, row in [(150, ["Basic", "Pro"]), (220, ["$9", "$29"]), (290, ["5 users", "20 users"])]:
        for left, text in zip((50, 350), row, strict=True):
            add_text(shapes, text, left, top, 200, 40)
    add_text(shapes, "Billed monthly", 50, 400, 200, 40)
    assert texts("a.pptx", deck)[1:] == ["Basic | Pro\n$9 | $29\n5 users | 20 users", "Billed monthly"]


def test_a_later_slide_does_not_name_the_deck(published, deck):
    add_text(deck.slides.add_slide(deck.slide_layouts[6]).shapes, "Welcome to the talk.", 50, 300, 400, 40)
    deck.slides.add_slide(deck.slide_layouts[5]).shapes.title.text = "Bad news"
    assert published("talk.pptx", deck).title == "talk"
