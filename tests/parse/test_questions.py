import pytest

from pressmark.v1.content_pb2 import BlockType


@pytest.fixture
def pairs(published):
    def found(filename, text):
        blocks = published(filename, text).blocks
        if not filename.endswith(".html"):
            assert all(text[block.location.span.start : block.location.span.end] == block.text for block in blocks)
        return [block.text for block in blocks if block.type == BlockType.BLOCK_TYPE_FAQ]

    return found


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "pair",
    [
        "**问：能退吗？**\n\n答：能。\n\n七日内。",
        "Q2: And then?\nA2: A refund.",
        "问：多久？答：七日。",
        "Q1. Can I return it?\nYes, within a week.",
        "Q: Can I return it?\n\nYes, within a week.",
        "【问】能退吗\n【答】能。",
        "问题一：能退吗\n回答：能。",
        "**Can I return it?**\n\nYes.",
        "能退吗？\n答：能。",
        "1. 能退吗？\n答：能。",
        "1、问：能退吗？\n答：能。",
    ],
)
def test_question_and_its_whole_answer_are_one_block(pairs, pair, between, line_end):
    text = f"# FAQ\n\n{pair}{between}{pair}\n\n# Next\n\nText.".replace("\n", line_end)
    assert pairs("a.md", text) == [pair.replace("\n", line_end)] * 2


def test_answer_ends_at_a_rule(pairs):
    assert pairs("a.txt", "常见问题\n问：能退吗？\n答：能。\n\n- 七日内\n\n***\n\n其他。") == [
        "问：能退吗？\n答：能。\n\n- 七日内"
    ]


@pytest.mark.parametrize("text", ["Q1: sales rose.\n\nQ2: sales fell.", "Why wait?\n\nBuy it.", "**Why wait?**"])
def test_what_only_looks_like_a_question_is_no_pair(pairs, text):
    assert pairs("a.md", text) == []


def test_labelled_paragraphs_pair_in_any_format(pairs):
    assert pairs("a.html", "<p>问：能退吗？</p><p>答：能。</p><p>问：多久？<br>答：七日。</p>") == [
        "问：能退吗？\n答：能。",
        "问：多久？\n答：七日。",
    ]
