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


def test_questions_on_consecutive_lines_are_separate_pairs():
    blocks = read("常见问题\n问：能退吗？\n答：能。\n问：多久？答：七日。").blocks
    assert [(block.type, block.text) for block in blocks] == [
        (BlockType.BLOCK_TYPE_PARAGRAPH, "常见问题"),
        (BlockType.BLOCK_TYPE_FAQ, "问：能退吗？\n答：能。"),
        (BlockType.BLOCK_TYPE_FAQ, "问：多久？答：七日。"),
    ]


def test_nothing_is_hidden_in_plain_text():
    document = read("<!-- shown -->")
    assert [block.text for block in document.blocks] == ["<!-- shown -->"]
    assert not document.content_withheld


def test_blank_file_has_no_blocks():
    assert not read(" \r\n\u3000\n").blocks
