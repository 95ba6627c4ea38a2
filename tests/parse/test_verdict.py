import pytest

from pressmark.v1.content_pb2 import Block, BlockType, ParsedDocument, QualityFlag, TableQuality, Verdict
from pressmark_server.parse.verdict import judge

SOUND = "收货七日内可申请退货，已激活的授权不能退货。"


def paragraph(text=SOUND, **location):
    return Block(type=BlockType.BLOCK_TYPE_PARAGRAPH, text=text, location=location)


def numbered(count):
    return [paragraph(f"{number} {SOUND}") for number in range(count)]


def judged(blocks, size_bytes=1000):
    document = ParsedDocument(blocks=blocks)
    verdict = judge(document, size_bytes)
    assert (verdict == Verdict.VERDICT_REVIEW) == any(finding.holds for finding in document.findings)
    assert all(finding.message and finding.next_action for finding in document.findings)
    return document


def findings(blocks, size_bytes=1000):
    return [(finding.kind, finding.holds) for finding in judged(blocks, size_bytes).findings]


@pytest.mark.parametrize(
    "text",
    [
        SOUND,
        "Yes.",
        "Größe: «très» élevée… Ça va? São João, NÃO",
        "\uf0b7 One",
        "返品は七日以内。",
        "鑫淼犇垚燚龘靐齉爨灪",
    ],
)
def test_sound_text_has_no_finding_and_a_full_score(text):
    document = judged([paragraph(text)])
    assert (list(document.findings), document.quality_score) == ([], 1)


@pytest.mark.parametrize(
    "text",
    [
        SOUND.encode().decode("cp1252", "replace"),
        SOUND.encode().decode("latin-1"),
        SOUND.encode().decode("gbk", "ignore"),
        SOUND.encode("gbk").decode("utf-8", "replace"),
        SOUND.encode("gbk").decode("latin-1"),
        SOUND.encode("ascii", "replace").decode(),
        "锟斤拷锟斤拷锟斤拷",
        "烫烫烫烫屯屯屯",
        "????????",
        "(cid:12)(cid:40) (cid:7)",
    ],
)
def test_garbled_text_holds_unless_it_is_a_small_part(text):
    assert findings([paragraph(text)]) == [("garbled_text", True)]
    document = judged([*numbered(60), paragraph(text, line=61)])
    assert [(found.kind, found.holds, found.location.line) for found in document.findings] == [
        ("garbled_text", False, 61)
    ]
    assert document.blocks[-1].quality_flags == [QualityFlag.QUALITY_FLAG_GARBLED]
    assert 0.9 < document.quality_score < 1


def test_little_text_holds_only_a_large_file():
    assert findings([paragraph()], size_bytes=50_000) == []
    assert findings([paragraph()], size_bytes=500_000) == [("little_text", True)]
    assert findings(numbered(40), size_bytes=200_000_000) == []


@pytest.mark.parametrize(
    ("pages", "expected"),
    [([1, 2, 4, 5], []), ([1, 3, 5, 7, 9], [("empty_pages", False)]), ([1, 9], [("empty_pages", True)])],
)
def test_empty_pages(pages, expected):
    assert findings([paragraph(f"Page {page}.", page=page) for page in pages]) == expected


@pytest.mark.parametrize(
    ("others", "expected"), [(40, []), (10, [("repeated_blocks", False)]), (1, [("repeated_blocks", True)])]
)
def test_repeated_blocks(others, expected):
    assert findings([paragraph()] * 9 + numbered(others) + [paragraph("None.")] * 9) == expected


@pytest.mark.parametrize(
    ("quality", "expected"),
    [
        (TableQuality.TABLE_QUALITY_COMPLETE, []),
        (TableQuality.TABLE_QUALITY_HEADER_DOUBTFUL, [("doubtful_table", False)]),
        (TableQuality.TABLE_QUALITY_MERGES_UNRESOLVED, [("doubtful_table", False)]),
        (TableQuality.TABLE_QUALITY_FAILED, [("failed_table", True)]),
    ],
)
def test_table_in_doubt_is_noted_and_a_failed_one_holds(quality, expected):
    assert findings([Block(type=BlockType.BLOCK_TYPE_TABLE, text="| a |", table={"quality": quality})]) == expected


def test_faults_that_only_note_add_up_to_a_low_score():
    table = {"quality": TableQuality.TABLE_QUALITY_MERGES_UNRESOLVED}
    blocks = [Block(text="| a |", table=table, location={"page": page}) for page in (1, 3, 5, 7)]
    assert [found for found in findings(blocks) if found[1]] == [("low_quality", True)]


def test_long_list_of_one_kind_ends_with_a_count():
    table = {"quality": TableQuality.TABLE_QUALITY_FAILED}
    *listed, rest = judged([Block(text="| a |", table=table, location={"line": n}) for n in range(1, 51)]).findings
    assert (len(listed), rest.location.line, rest.holds, "30 more" in rest.message) == (20, 21, True, True)


def test_picture_without_a_description_is_flagged(published):
    document = published("a.html", '<p>Text.</p><img src="a.png"><img src="b.png" alt="The valve">')
    unread, bare = QualityFlag.QUALITY_FLAG_PICTURE_NOT_READ, QualityFlag.QUALITY_FLAG_NO_ALT_TEXT
    assert [set(block.quality_flags) for block in document.blocks] == [set(), {unread, bare}, {unread}]
