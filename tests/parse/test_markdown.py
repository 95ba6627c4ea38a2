import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pressmark.v1.content_pb2 import BlockType
from pressmark_server.parse.markdown import read


def outline(text):
    return [(BlockType.Name(block.type).removeprefix("BLOCK_TYPE_"), block.text) for block in read(text).blocks]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_blocks_are_typed_slices_of_the_original(line_end):
    parts = [
        ("HEADING", "## The *S-42* [rules](rules.md) 𠮷"),
        ("PARAGRAPH", "One\u2028line,\nand another."),
        ("LIST", "- one\n\n- two\n  - deeper"),
        ("CODE", "```bash title=x\n# not a heading\n```"),
        ("IMAGE", "![A *torn* box](box.png)"),
        ("TABLE", "| Part | Price |\n|---|---|\n| `S-42` | 1 \\| 2 |"),
        ("PARAGRAPH", "[rules]: https://example.com/rules"),
    ]
    parts = [(kind, text.replace("\n", line_end)) for kind, text in parts]
    text = (line_end * 2).join(text for _, text in parts)
    assert outline(text) == parts
    heading, _, _, code, image, table, _ = blocks = read(text).blocks
    assert [block.location.line for block in blocks] == [1, 3, 6, 11, 15, 17, 21]
    assert "".join(block.space_before + block.text for block in blocks) == text
    assert (heading.heading_level, heading.heading_path) == (2, ["The S-42 rules 𠮷"])
    assert (code.code_language, image.image.alt_text) == ("bash", "A torn box")
    header, row = table.table.rows
    assert [cell.text for cell in [*header.cells, *row.cells]] == ["Part", "Price", "S-42", "1 | 2"]
    assert (text[row.location.span.start : row.location.span.end], row.location.line) == ("| `S-42` | 1 \\| 2 |", 19)


def test_table_knows_the_title_and_unit_lines_above_it():
    text = "Some words.\n\n**表 1 收入**\n\n单位：万元\n\n| 年 | 收入 |\n|---|---|\n| 2024 | 7 |"
    table = read(text).blocks[-1].table
    assert (table.title, table.notes) == ("表 1 收入", ["单位：万元"])
    assert text[table.title_location.span.start : table.title_location.span.end] == "**表 1 收入**\n\n单位：万元"


@pytest.mark.parametrize(
    ("above", "title"),
    [("各分部的收入如下：", "各分部的收入如下："), ("Fees by zone", "Fees by zone"), ("We ship daily.", "")],
)
def test_line_that_introduces_a_table_is_its_title(above, title):
    assert read(f"{above}\n\n| a |\n|---|\n| 7 |").blocks[-1].table.title == title


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_front_matter_becomes_metadata_as_typed(line_end):
    document = read("---\nVersion: 1.10\ntags: [a, no]\nowner:\n  team: 售后\n---\nText.".replace("\n", line_end))
    assert dict(document.metadata) == {"version": "1.10", "tags": "a, no", "owner.team": "售后"}
    assert [(block.text, block.location.line) for block in document.blocks] == [("Text.", 7)]


@pytest.mark.parametrize("lines", ["title: Returns: a guide", "a: &a [x, x]\nb: [*a, *a]", "a: " + "[" * 2000])
def test_front_matter_that_cannot_be_used_stays_as_text(lines):
    document = read(f"---\n{lines}\n---\n# Title")
    assert [block.text for block in document.blocks] == [f"---\n{lines}\n---", "# Title"]
    assert not document.metadata
    assert "front matter" in document.findings[0].message


def test_text_between_two_rules_is_not_front_matter():
    assert outline("---\n\n# Title\n\nNote: keep it\n\n---\n") == [
        ("HEADING", "# Title"),
        ("PARAGRAPH", "Note: keep it"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "before\n\n<!-- secret\n\n# secret -->\n\nafter",
        "before <!-- secret --> after",
        "# before <!-- secret -->\n\nafter",
        "- before\n  <!-- secret -->\n- after",
        "| before |\n|---|\n| <!-- secret --> after |",
        "<div>before <!-- secret\n\n# secret --> after",
        "before\n\n[//]: # (secret)\n\nafter",
        'before\n\n<div style="display: none"><div>secret</div>\n\n# secret\n\n</div>\n\nafter',
        "before <span hidden>secret</span> after",
        "before\n\n<script>secret()</script>\n\nafter",
    ],
)
def test_comments_and_hidden_elements_are_withheld(text):
    document = read(text)
    assert document.content_withheld
    assert "secret" not in str(document)
    assert re.findall("before|after", " ".join(block.text for block in document.blocks)) == ["before", "after"]


@pytest.mark.parametrize(
    "text", ["Type `<!-- x -->` here", "```\n<!-- x -->\n```", "\\<!-- x -->", "An arrow <!-- x", "A <script> tag"]
)
def test_what_only_looks_like_a_comment_is_kept(text):
    document = read(text)
    assert [block.text for block in document.blocks] == [text]
    assert not document.content_withheld


def test_comment_that_never_closes_is_reported():
    document = read("Shown.\n\n<!-- secret\n\nsecret")
    assert [block.text for block in document.blocks] == ["Shown."]
    assert "never closed" in document.findings[0].message


def test_bytes_of_an_embedded_picture_are_not_text():
    document = read(f"![Chart](data:image/png;base64,{'iVBO' * 500})")
    assert document.blocks[0].image.alt_text == "Chart"
    assert "iVBO" not in str(document)


@pytest.mark.parametrize("text", ["word " * 300, "Refunds take five days.", "退款需要五天。", "17"])
def test_sentence_or_page_number_above_a_rule_is_not_a_heading(text):
    assert [kind for kind, _ in outline(text + "\n---")] == ["PARAGRAPH"]


def test_anchors_on_lines_of_their_own_are_not_text():
    assert outline('One.\n<a name="x1"></a>\n\n<a name="x2"></a>\n# Two') == [
        ("PARAGRAPH", "One."),
        ("HEADING", "# Two"),
    ]


def test_front_matter_may_be_toml():
    document = read("+++\nversion = 1.10\ndraft = true\n+++\nText.")
    assert (dict(document.metadata), len(document.blocks)) == ({"version": "1.10", "draft": "true"}, 1)


MARKUP = ["\n", "\n\n", "\r", "\r\n", " ", "    ", "#", "# ", "---", "===", "```", "- ", "1. ", "> ", "|", "|---|"]
WORDS = ["word", "字", "Q: ", "A: ", "[a]: b", "<div>", "![x](y)", "\x00", "\x0c", "\u3000"]


@settings(derandomize=True, database=None, deadline=None, max_examples=500)
@given(st.lists(st.sampled_from(MARKUP + WORDS), max_size=30).map("".join))
def test_no_word_is_lost_or_repeated(text):
    text = "\n\nStart\n\n" + text
    blocks = read(text).blocks
    assert all(text[block.location.span.start : block.location.span.end] == block.text for block in blocks)
    assert re.findall(r"\w", "".join(block.text for block in blocks)) == re.findall(r"\w", text)


@pytest.mark.parametrize(
    ("text", "headings"),
    [("#退货\n\n正文。\n\n##运费\n八元。\n", ["退货", "运费"]), ("#退货\n\n正文。\n\n##话题## 很热。\n", [])],
)
def test_chinese_headings_need_no_space_but_a_tag_is_none(published, text, headings):
    assert [block.heading_path[-1] for block in published("a.md", text).blocks if block.heading_level] == headings


@pytest.mark.parametrize(("marks", "title"), [("##", "Returns"), ("#", "Scope")])
def test_title_in_front_matter_gives_way_only_to_a_first_level_heading(published, marks, title):
    assert published("a.md", f"---\ntitle: Returns\n---\n{marks} Scope\n\nAll goods.\n").title == title


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        ("Shares | |", "Name | Granted | Vested", 2),
        ("Use | 2026 | 2027", "| (USD m) | (USD m)", 2),
        ("Use | Then | Now", "Repairs | none | none", 1),
    ],
)
def test_names_and_units_under_the_delimiter_line_are_header(published, first, second, count):
    [block] = published("a.md", f"| {first} |\n|-|-|-|\n| {second} |\n| Ann | 4 | 5 |\n").blocks
    assert block.table.header_row_count == count


def test_row_with_more_cells_than_the_header_is_noted(published):
    document = published("a.md", "| Item | Fee |\n|-|-|\n| Box | 2 | 5 |\n")
    assert [finding.kind for finding in document.findings] == ["doubtful_table"]
