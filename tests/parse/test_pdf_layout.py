"""From positioned lines and rules to blocks, with no PDF in between."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pressmark.v1.content_pb2 import BlockType
from pressmark_server.parse.pdf.blocks import to_blocks
from pressmark_server.parse.pdf.characters import repaired
from pressmark_server.parse.pdf.geometry import Rect
from pressmark_server.parse.pdf.layout import lay_out
from pressmark_server.parse.pdf.page import Line, Page, Style, Word
from pressmark_server.parse.pdf.wording import unwrapped

PROSE = "The committee meets on the first working day of the month and hears every claim that has come in."
CHINESE = "各部门应当在每月第一个工作日之前把上月的全部单据交到财务部，逾期提交的单据不再办理报销。"


def line(text, x, y, size=10, **style):
    """A Latin letter is half as wide as it is high, a space a quarter, and a Chinese character as wide."""
    words = []
    for word in text.split():
        width = sum(size / 2 if character.isascii() else size for character in word)
        words.append(Word(word, Rect(x, y, x + width, y + size), Style(size, **style)))
        x += width + size / 4
    return Line(words)


def lines(texts, x=50, y=150, step=12, **style):
    return [line(text, x, y + index * step, **style) for index, text in enumerate(texts)]


def page(*content, number=1, rules=(), **more):
    found = [one for part in content for one in (part if isinstance(part, list) else [part])]
    return Page(number, 600, 800, found, rules=list(rules), **more)


def blocks(*pages):
    return list(to_blocks([lay_out(one) for one in pages], []))


def texts(*pages):
    return [block.text for block in blocks(*pages)]


def cells(rows, xs, y=200, step=20):
    return [line(text, x, y + r * step) for r, row in enumerate(rows) for text, x in zip(row, xs, strict=True) if text]


def grid(xs, ys):
    return [Rect(xs[0], y, xs[-1], y) for y in ys] + [Rect(x, ys[0], x, ys[-1]) for x in xs]


def ruled(rows, number=1, xs=(50, 150, 250, 350), more=()):
    ys = [195 + 20 * row for row in range(len(rows) + 1)]
    return page(cells(rows, [x + 3 for x in xs[:-1]]), *more, number=number, rules=grid(xs, ys))


def rows_of(block):
    return [[cell.text for cell in row.cells] for row in block.table.rows]


def column(name, x, y, count=4):
    return lines(
        [f"{name} starts here and runs on along the whole line"]
        + ["and goes on and on in the same way along the line"] * (count - 2)
        + [f"until {name} ends."],
        x,
        y,
    )


def test_columns_are_read_band_by_band():
    wide = line(PROSE, 50, 250)
    found = texts(
        page(
            column("Alpha", 50, 150),
            column("Bravo", 290, 150),
            wide,
            column("Delta", 50, 300),
            column("Gamma", 290, 300),
        )
    )
    assert [text.split()[0] for text in found] == ["Alpha", "Bravo", "The", "Delta", "Gamma"]


def test_column_that_starts_under_a_picture_is_still_read_first():
    found = texts(page(column("Bravo", 290, 150, 8), column("Alpha", 50, 400), pictures=[Rect(50, 150, 260, 390)]))
    assert [text.split()[0] for text in found] == ["Alpha", "Bravo"]


def test_paragraph_goes_on_overleaf_past_a_footnote():
    start = lines(
        [
            PROSE[:-1] + " and",
            "which nobody has withdrawn by noon on the day before, unless the chair decides that the",
        ],
        y=560,
    )
    first = page(start, line("1 The chair is elected each spring.", 50, 660, size=8))
    found = texts(first, page(line("claim can wait.", 50, 150), number=2))
    assert found[0].endswith("decides that the claim can wait.")
    assert found[1:] == ["1 The chair is elected each spring."]


def test_sentence_is_not_joined_across_a_page_that_was_not_read():
    start = lines([PROSE[:-1] + " and", PROSE[:-1].lower() + " and"])
    assert texts(page(start), page(line("may not be paid.", 50, 150), number=3))[1] == "may not be paid."


@pytest.mark.parametrize("step", [13, 22, 30])
def test_chinese_lines_are_joined_however_widely_they_are_spaced(step):
    text = CHINESE.replace("。", "，") * 2 + CHINESE
    assert texts(page(lines([text[start : start + 50] for start in range(0, len(text), 50)], step=step))) == [text]


def test_short_chinese_lines_stay_apart():
    entries = ["地址：青禾市望溪路十八号三层", "电话：八八零零", "联系人：王明"]
    assert texts(page(lines(entries))) == entries


@pytest.mark.parametrize(
    ("wrapped", "known", "text"),
    [
        (["reim-", "bursed"], (), "reimbursed"),
        (["cost-", "effective"], {"cost-effective"}, "cost-effective"),
        (["twenty-four-", "hour"], (), "twenty-four-hour"),
        (["non-", "refundable"], (), "non-refundable"),
        (["Anglo-", "Saxon"], (), "Anglo-Saxon"),
        (["10-", "15 days"], (), "10-15 days"),
        (["in 2021,", "300 were sold"], (), "in 2021, 300 were sold"),
    ],
)
def test_hyphen_at_a_line_end_stays_only_if_the_word_has_one(wrapped, known, text):
    assert unwrapped(wrapped, known) == text


def test_ticked_box_differs_from_an_empty_one():
    assert repaired("\uf052\uf0a3", "Wingdings 2") == "☑□"


def test_list_keeps_its_numbers_and_nesting():
    items = [line("1.", 50, 150), line("Book the room.", 70, 150), line("• Ask at the desk.", 70, 162)]
    [block] = blocks(page(items, line("2.", 50, 174), line("Send the agenda.", 70, 174)))
    assert block.type == BlockType.BLOCK_TYPE_LIST
    assert block.text == "1. Book the room.\n  - Ask at the desk.\n2. Send the agenda."


def outline(*headings, body):
    content = []
    for index, (title, style) in enumerate(headings):
        content += [line(title, 50, 130 + index * 60, **style), line(body, 50, 155 + index * 60)]
    return [(block.heading_level, block.text) for block in blocks(page(content)) if block.heading_level]


def test_levels_follow_size_weight_and_number():
    large, bold = {"size": 18}, {"bold": True}
    headings = [("Handbook", large), ("1 Travel", bold), ("1.1 Rail", bold), ("Night trains", bold), ("2 Meals", bold)]
    assert [level for level, _ in outline(*headings, body=PROSE)] == [1, 2, 3, 4, 2]


def test_chinese_numbering_makes_headings_without_any_style():
    titles = ["第一章 总则", "一、适用范围", "（一）正式员工", "二、报销时限", "第二章 附则"]
    assert outline(*[(title, {}) for title in titles], body=CHINESE) == list(zip([1, 2, 3, 2, 1], titles, strict=True))


def test_count_that_starts_again_is_a_level_deeper():
    titles = ["一、审计报告", "一、审计意见", "二、审计基础", "三、其他信息", "二、财务报表"]
    assert [level for level, _ in outline(*[(t, {"bold": True}) for t in titles], body=CHINESE)] == [1, 2, 2, 2, 1]


@pytest.mark.parametrize(
    "text", ["Figure 2: Claims by month", "Never sign a claim that you made yourself.", "June 2023"]
)
def test_bold_caption_sentence_or_date_is_no_heading(text):
    assert outline((text, {"bold": True}), body=PROSE) == []


def test_running_header_goes_but_a_first_line_that_repeats_stays():
    firsts = ["单位：元", "单位：元", "甲", "乙", "丙", "丁"]
    pages = [
        page(
            line(f"Annual report {n + 40}", 50, 30),
            line(first, 50, 80),
            line(CHINESE, 50, 300),
            line(f"- {n} -", 290, 760),
            number=n,
        )
        for n, first in enumerate(firsts, 1)
    ]
    assert texts(*pages) == [text for first in firsts for text in (first, CHINESE)]


def test_number_of_each_invoice_is_no_page_number():
    pages = [page(line(f"Invoice {20260 + n}", 50, 40), line(PROSE, 50, 300), number=n) for n in (1, 2, 3)]
    assert texts(*pages)[::2] == ["Invoice 20261", "Invoice 20262", "Invoice 20263"]


def test_ruled_table_has_spans_a_header_of_two_rows_a_title_and_a_unit():
    rules = [Rect(50, y, 350, y) for y in (195, 235, 255)] + [Rect(x, 195, x, 255) for x in (50, 150, 350)]
    rules += [Rect(150, 215, 350, 215), Rect(250, 215, 250, 255)]
    text = cells([["项目", "2026年", ""], ["", "金额", "占比"], ["工资", "1,200", "60%"]], [53, 153, 253])
    [block] = blocks(page(line("表1 费用构成", 50, 160), line("单位：万元", 300, 178), text, rules=rules))
    table = block.table
    assert rows_of(block) == [["项目", "2026年", "2026年"], ["项目", "金额", "占比"], ["工资", "1,200", "60%"]]
    assert (table.title, table.notes, table.header_row_count) == ("表1 费用构成", ["单位：万元"], 2)
    assert (table.rows[0].cells[0].row_span, table.rows[0].cells[1].column_span) == (2, 2)
    assert table.title_location.box.top == 160


FARES = [["Route", "Single", "Return"], ["Harbour", "12", "20"], ["Old Town", "8", "14"], ["Airport", "31", "55"]]


@pytest.mark.parametrize(
    "rules",
    [[], [Rect(50, y, 350, y) for y in (195, 215, 275)], grid([50, 150, 250, 350], [195, 215, 275])],
    ids=["bare", "three rules", "no rules between rows"],
)
def test_table_with_few_rules_is_read_by_its_alignment(rules):
    before, table, after = blocks(
        page(line(PROSE, 50, 170), cells(FARES, [53, 153, 253]), line(PROSE, 50, 290), rules=rules)
    )
    assert rows_of(table) == FARES
    assert before.text == after.text == PROSE


def test_rows_of_words_need_no_rules_between_them():
    rows = [["Room", "Use"], ["North", "Store"], ["South", "Office"], ["East", "Kitchen"], ["West", "Archive"]]
    [block] = blocks(page(cells(rows, [53, 153]), rules=grid([50, 150, 250], [195, 215, 295])))
    assert rows_of(block) == rows


def test_caption_under_a_table_is_its_title():
    [block] = blocks(ruled(FARES, more=[line("Table 3: Fares in euros", 50, 285)]))
    assert block.table.title == "Table 3: Fares in euros"


def test_axis_of_a_chart_stays_out_of_the_text_beside_it():
    ticks = lines(["90", "60", "30"], 320, 150)
    assert "line and goes" in (text := texts(page(column("Alpha", 50, 150), ticks))[0])
    assert not re.search(r"\d", text)


def test_wrapped_label_stays_in_its_row():
    rows = [*FARES[:2], ["Old Town and", "", ""], ["the market", "8", "14"], FARES[3]]
    [block] = blocks(page(cells(rows, [53, 153, 253], step=12)))
    assert rows_of(block)[2] == ["Old Town and the market", "8", "14"]


def test_amount_that_a_narrow_cell_wraps_is_whole():
    content = [
        line("项目", 52, 200),
        line("股本", 102, 200),
        line("余额", 52, 220),
        lines(["429,0", "00,00", "0.00"], 102, 220),
    ]
    [block] = blocks(page(*content, rules=grid([50, 100, 130], [195, 215, 260])))
    assert rows_of(block)[1] == ["余额", "429,000,000.00"]


def test_table_of_names_and_amounts_has_no_header():
    [block] = blocks(ruled([["Sales", "1,200"], ["Costs", "800"]], xs=(50, 150, 250)))
    assert block.table.header_row_count == 0


def test_header_that_is_repeated_overleaf_is_kept_once():
    [block] = blocks(ruled(FARES[:2]), ruled([FARES[0], *FARES[2:]], number=2))
    assert rows_of(block) == FARES
    assert [row.location.page for row in block.table.rows] == [1, 1, 2, 2]


def test_row_that_the_page_break_cuts_is_one_row():
    first = ruled([["项目", "本期", "上期"], ["归属于上市公司股东", "5", "4"]])
    [block] = blocks(first, ruled([["的净利润", "", ""], ["总资产", "9", "8"]], number=2))
    assert rows_of(block)[1:] == [["归属于上市公司股东的净利润", "5", "4"], ["总资产", "9", "8"]]


def test_table_with_another_header_overleaf_is_another_table():
    other = [["Room", "Day", "Week"], ["North", "40", "150"]]
    assert [rows_of(block) for block in blocks(ruled(FARES), ruled(other, number=2))] == [FARES, other]


def test_table_of_contents_is_a_list():
    entries = [["Getting started", "3"], ["Travel", "8"], ["Meals", "15"], ["Index", "21"]]
    [block] = blocks(page(cells(entries, [50, 500], step=14)))
    assert (block.type, block.text) == (BlockType.BLOCK_TYPE_LIST, "\n".join(map(" ".join, entries)))


def test_chart_is_no_table():
    rules = grid(range(50, 351, 50), range(200, 401, 40))
    found = blocks(page(cells([["12", "", "30"], ["", "18", "25"]], [55, 155, 255], 210, 40), rules=rules))
    assert {block.type for block in found} == {BlockType.BLOCK_TYPE_PARAGRAPH}


@settings(max_examples=300, deadline=None, derandomize=True)
@given(
    st.dictionaries(
        st.tuples(st.integers(0, 4), st.integers(0, 9)),
        st.tuples(
            st.sampled_from(["{}", "Item {}", "and {} more words here", "合计{}", "• {}", "{}...."]), st.booleans()
        ),
        min_size=1,
    ),
    st.lists(st.tuples(st.booleans(), st.integers(0, 10), st.integers(0, 3), st.integers(4, 10)), max_size=14),
)
def test_no_word_is_lost_wherever_text_and_rules_stand(places, strokes):
    content = [
        line(text.format(f"9{c}{r}9"), 50 + 100 * c, 200 + 14 * r, bold=bold) for (c, r), (text, bold) in places.items()
    ]
    rules = [
        Rect(47 + 100 * start, 198 + 14 * at, 47 + 100 * min(end, 5), 198 + 14 * at)
        if is_level
        else Rect(47 + 100 * (at // 2), 198 + 14 * start, 47 + 100 * (at // 2), 198 + 14 * end)
        for is_level, at, start, end in strokes
    ]
    read = " ".join(" ".join([b.table.title, *b.table.notes, b.text]) for b in blocks(page(content, rules=rules)))
    assert set(re.findall(r"9\d\d9", read)) == {f"9{c}{r}9" for c, r in places}
