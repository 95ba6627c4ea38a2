from io import BytesIO
from pathlib import Path

import pypdfium2
import pytest

from pressmark.v1.content_pb2 import ParseStatus


def test_columns_are_read_one_after_the_other_as_paragraphs(published):
    document = published("pdf-two-columns.pdf")
    title, *paragraphs = document.blocks
    assert [" ".join(block.text.split()[:2]) for block in paragraphs] == [
        "The trial",
        "Through the",
        "Voles were",
        "By the",
        "Costs favoured",
        "The growers",
    ]
    assert all(block.text.endswith(".") and "\n" not in block.text for block in paragraphs)
    assert paragraphs[-1].heading_path == [document.title] == ["Notes from the orchard trial"]
    assert title.location.page == 1
    assert title.location.box.bottom < paragraphs[0].location.box.top
    assert paragraphs[0].location.box.right < paragraphs[-1].location.box.left
    assert document.parse_status == ParseStatus.PARSE_STATUS_SUCCESS
    assert not document.content_withheld


@pytest.mark.parametrize(
    ("filename", "words"),
    [
        ("pdf-hyphenated-line-end.pdf", "apply for reimbursement of rail fares"),
        ("pdf-fake-bold-doubled.pdf", "\n开课以后不再办理退款。"),
        ("pdf-kangxi-radicals.pdf", "工人每月可以领用一副手套"),
        ("pdf-table-over-two-pages.pdf", "\nZC81001 空气压缩机 动力站 53545\n"),
    ],
)
def test_text_reads_as_the_page_shows_it(texts, filename, words):
    assert words in "\n".join(texts(filename))


@pytest.mark.parametrize(
    ("filename", "cause"), [("pdf-one-scanned-page.pdf", "no text layer"), ("pdf-damaged-page.pdf", "damaged")]
)
def test_page_that_was_not_read_is_named(published, filename, cause):
    document = published(filename)
    [finding] = document.findings
    assert document.parse_status == ParseStatus.PARSE_STATUS_PARTIAL
    assert finding.location.page == 2
    assert cause in finding.message
    assert {block.location.page for block in document.blocks} == {1, 3}


def test_comment_on_a_page_is_withheld(published):
    with pypdfium2.PdfDocument(Path(__file__).parent.parent / "data" / "pdf-two-columns.pdf") as pdf:
        page = pdf[0]
        pypdfium2.raw.FPDFPage_CloseAnnot(pypdfium2.raw.FPDFPage_CreateAnnot(page, pypdfium2.raw.FPDF_ANNOT_TEXT))
        pdf.save(saved := BytesIO())
    assert published("a.pdf", saved.getvalue()).content_withheld
