import hashlib

import docx
import pytest

from pressmark.v1.content_pb2 import ParseStatus, SourceType
from pressmark_server.parse.version import PARSER_VERSION


def test_document_says_how_it_was_read(published):
    document = published("notes.md", "One.\n\nTwo.")
    assert document.file_hash == hashlib.sha256(b"One.\n\nTwo.").hexdigest()
    assert document.parser_version == PARSER_VERSION
    assert document.source_type == SourceType.SOURCE_TYPE_MARKDOWN
    assert document.parse_status == ParseStatus.PARSE_STATUS_SUCCESS
    assert [block.id for block in document.blocks] == ["b1", "b2"]


def test_heading_path_closes_deeper_and_equal_headings(published):
    blocks = published("a.md", "before\n\n# A\n\n### *B*\n\nb\n\n## C\n\nc\n\n# D").blocks
    assert ["/".join(block.heading_path) for block in blocks] == ["", "A", "A/B", "A/B", "A/C", "A/C", "D"]


@pytest.mark.parametrize(
    ("filename", "text", "title"),
    [
        ("a.md", "## Preface\n\n# Refunds\n\n# Other", "Refunds"),
        ("a.md", "## 售后规则\n\n### 例外", "售后规则"),
        ("policies/returns.v2.md", "No heading.", "returns.v2"),
        ("C:\\policies\\returns.TXT", "No heading.", "returns"),
        ("Policy v1.2", "No heading.", "Policy v1.2"),
    ],
)
def test_title_is_first_top_heading_else_file_name(published, filename, text, title):
    assert published(filename, text).title == title


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("S-42 收货七日内可申请退货，见 Pressmark 手册。", "zh"),
        ("Returns (退货) are accepted within seven days.", "en"),
        ("返品は七日以内に受け付けます。", ""),
        ("Возврат в течение семи дней.", ""),
        ("12 34", ""),
    ],
)
def test_language_follows_the_main_script(published, text, language):
    assert published("a.txt", text).language == language


@pytest.mark.parametrize(
    ("text", "metadata"),
    [
        ("# T\n\nVersion: 2.1\nOwner: Acme Inc.\n\nBody.", {"version": "2.1", "owner": "Acme Inc."}),
        ("category: returns\r\nshelf: B4\r\n\r\n# T\r\n\r\nBody.", {"category": "returns", "shelf": "B4"}),
        ("# T\n\n版本：3\n负责人：售后部\n\nBody.", {"版本": "3", "version": "3", "负责人": "售后部"}),
        ("# T\n\n**Version:** 4  \n**Owner**: ops\n\nBody.", {"version": "4", "owner": "ops"}),
        ("---\nVersion: five\n---\n# T\n\nversion: 6\n\nBody.", {"version": "five"}),
    ],
)
def test_metadata_lines_leave_the_text(published, text, metadata):
    document = published("a.md", text)
    assert dict(document.metadata) == metadata
    assert [block.text for block in document.blocks] == ["# T", "Body."]


def test_block_after_removed_metadata_has_no_space_before(published):
    blocks = published("a.md", "# T\n\nversion: 2\n\nOne.\n\nTwo.").blocks
    assert [block.space_before for block in blocks] == ["", "", "\n\n"]


@pytest.mark.parametrize(
    "text",
    [
        "Note: refunds take five days",
        "Q: Can I return it\nA: Yes",
        "Tea: 3 yuan\nCoffee: 5 yuan",
        "Type: espresso\nPrice: 5 yuan",
        "Status: all refunds are paused until May.",
        "状态：退款已暂停。",
        "Version: 2\nRefunds take five days.",
        "Body.\n\nVersion: 2",
        "## Next\n\nVersion: 2",
    ],
)
def test_content_that_looks_like_metadata_stays(published, text):
    document = published("a.md", f"# T\n\n{text}")
    assert not document.metadata
    assert "\n\n".join(block.text for block in document.blocks) == f"# T\n\n{text}"


def test_metadata_lines_may_each_be_a_paragraph(published):
    word = docx.Document()
    word.add_heading("Refunds", 0)
    for line in ("Version: 7", "Limit: 3000 yuan", "Owner: support", "Body."):
        word.add_paragraph(line)
    document = published("a.docx", word)
    assert [document.metadata.get(key) for key in ("version", "limit", "owner")] == ["7", None, "support"]
    assert [block.text for block in document.blocks] == ["Refunds", "Limit: 3000 yuan", "Body."]


@pytest.mark.parametrize("text", ["# Only a heading", "version: 2"])
def test_a_lone_heading_or_label_counts_as_text(texts, text):
    assert texts("a.md", text) == [text]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_offsets_count_code_points_of_the_decoded_text(published, encoding):
    text = "## 售后规则\r\n\r\n收货七日内可申请退货，已激活的授权不能退货。\r\n"
    blocks = published("a.md", text.encode(encoding)).blocks
    assert [text[block.location.span.start : block.location.span.end] for block in blocks] == text.strip().split(
        "\r\n\r\n"
    )


def test_white_space_is_evened_out_except_in_code(texts):
    page = "<p>Seven\u00a0\u00a0days,\u3000no\u200b more.</p><pre>a  b\n\tc</pre><ul><li>One<ul><li>Two</ul></ul>"
    assert texts("a.html", page) == ["Seven days, no more.", "a  b\n\tc", "- One\n  - Two"]


@pytest.mark.parametrize(
    "notice",
    ["© 2025 Acme Ltd.", "Copyright (c) 2025 Acme. All rights reserved.", "青禾超市 版权所有", "版权所有 © 青禾超市"],
)
def test_repeated_copyright_line_moves_to_the_metadata(published, notice):
    text = f"One.\r\n{notice}\r\nTwo.\r\n\r\n{notice}\r\n\r\nThree."
    document = published("a.txt", text)
    slices = [(text[b.location.span.start : b.location.span.end], b.text, b.location.line) for b in document.blocks]
    assert slices == [("One.", "One.", 1), ("Two.", "Two.", 3), ("Three.", "Three.", 7)]
    assert document.metadata["copyright"] == notice
    assert [(removal.kind, removal.count) for removal in document.removals] == [("copyright_line", 1)] * 2


@pytest.mark.parametrize(
    "text",
    [
        "One.\n\n© 2025 Acme Ltd.",
        "Copyright lasts 70 years.\n\nCopyright lasts 50 years.",
        "版权所有者可以起诉。\n\n版权所有者可以起诉。",
        "(c) 2000 units or more\n\n(c) 2000 units or more",
    ],
)
def test_single_notice_and_text_about_copyright_stay(texts, text):
    assert "\n\n".join(texts("a.md", text)) == text
