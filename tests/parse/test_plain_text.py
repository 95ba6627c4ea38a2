import pytest

from pressmark.v1.content_pb2 import BlockType
from pressmark_server.parse.plain_text import read


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_paragraphs_are_slices_of_the_original(line_end):
    text = "\n　　早班车七点发车，\n途经𠮷祥路。\n\n\n        An indent is not code.\n".replace("\n", line_end)
    blocks = read(text).blocks
    assert [block.text for block in blocks] == [f"早班车七点发车，{line_end}途经𠮷祥路。", "An indent is not code."]
    assert [text[block.location.span.start : block.location.span.end] for block in blocks] == [b.text for b in blocks]
    assert [(block.type, block.location.line) for block in blocks] == [
        (BlockType.BLOCK_TYPE_PARAGRAPH, 2),
        (BlockType.BLOCK_TYPE_PARAGRAPH, 6),
    ]


def test_underlined_and_hashed_lines_are_headings():
    blocks = read("Returns\n=======\n\n## 例外\n\nNone.").blocks
    assert [(block.heading_level, block.heading_path) for block in blocks] == [(1, ["Returns"]), (2, ["例外"]), (0, [])]


@pytest.mark.parametrize(
    ("text", "paths"),
    [
        (
            "售后规则\n第一章 退货\n一、期限\n七日。\n二、例外\n无。\n第二章 换货\n十五日。",
            ["售后规则/第一章 退货/一、期限", "售后规则/第一章 退货/二、例外", "售后规则/第二章 换货"],
        ),
        ("1. Returns\nSeven days.\n\n2. Repairs\n\nOne year.", ["1. Returns", "2. Repairs"]),
        ("【退货】\n七日。\n【换货】\n十五日。", ["【退货】", "【换货】"]),
        ("Bring:\n1. Receipt\n2. Box\n3. Card\n\nThen queue.", ["", "", ""]),
        ("一、收货七日内可以退货，运费自理。\n二、十五日内可以换货。", [""]),
    ],
)
def test_short_numbered_lines_with_text_under_them_are_headings(published, text, paths):
    blocks = published("a.txt", text).blocks
    assert ["/".join(block.heading_path) for block in blocks if not block.heading_level] == paths
    assert all(text[block.location.span.start : block.location.span.end] == block.text for block in blocks)


def test_nothing_is_hidden_in_plain_text():
    document = read("<!-- shown -->")
    assert [block.text for block in document.blocks] == ["<!-- shown -->"]
    assert not document.content_withheld


def test_blank_file_has_no_blocks():
    assert not read(" \r\n\u3000\n").blocks


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("The bus leaves at seven.", "utf-16-le"), ("バスは七時に出発します。", "iso2022_jp")],
)
def test_other_encodings_that_are_also_valid_utf8(texts, text, encoding):
    assert text.encode(encoding).isascii()
    assert texts("a.txt", text.encode(encoding)) == [text]
