"""The fields of a parse result and its pictures, as a caller gets them."""

import hashlib
from io import BytesIO
from pathlib import Path

import docx
import pypdfium2
import pytest
from PIL import Image

from pressmark import (
    BlockType,
    ErrorReason,
    ImageKind,
    JobState,
    NotFoundError,
    OcrStatus,
    Outcome,
    ParseOptions,
    ParseStatus,
    PdfPipeline,
    PressmarkError,
    SourceType,
)
from pressmark.v1.content_pb2 import QualityFlag, SpeakerRole, TableQuality

DATA = Path(__file__).parent.parent / "data"
MESSAGE = "Error 4012: the card was not accepted."


@pytest.fixture
def parsed(client, connect):
    def document(filename, content=None):
        content = (DATA / filename).read_bytes() if content is None else content
        job = client.wait(client.ingest("d", content, filename=filename, allow="support"))
        if job.state == JobState.JOB_STATE_NEEDS_REVIEW:
            return connect(roles=["reviewer"]).get_parsed_document("d", revision=job.revision)
        return client.get_parsed_document("d", revision=job.revision)

    return document


@pytest.fixture
def screenshot(printed, image_file):
    return image_file(printed(MESSAGE, size=(520, 140)))


def manual(picture, comment=""):
    document = docx.Document()
    paragraph = document.add_paragraph("When a payment fails, the till shows this.")
    document.add_picture(BytesIO(picture))._inline.docPr.set("descr", "The till's screen")
    document.add_paragraph("Figure 1: A refused card")
    if comment:
        document.add_comment(paragraph.runs, comment)
    document.save(saved := BytesIO())
    return saved.getvalue()


def test_scanned_pdf(parsed, client):
    document = parsed("pdf-one-scanned-page.pdf")
    assert (document.title, document.language, document.parser) == ("设备采购合同", "zh", "pdfium")
    assert (document.source_type, document.quality_score) == (SourceType.SOURCE_TYPE_PDF, 1)
    assert (document.parse_status, document.ocr_status) == (
        ParseStatus.PARSE_STATUS_SUCCESS,
        OcrStatus.OCR_STATUS_SUCCESS,
    )
    assert document.file_hash == hashlib.sha256((DATA / "pdf-one-scanned-page.pdf").read_bytes()).hexdigest()
    assert document.parser_version

    [page] = document.scanned_pages
    [block] = [block for block in document.blocks if "三十个月" in block.text]
    [line] = [line for line in page.ocr_lines if "三十个月" in line.text]
    assert (page.kind, page.location.page, block.location.page) == (ImageKind.IMAGE_KIND_SCANNED_PAGE, 2, 2)
    assert page.related_block_id == next(block.id for block in document.blocks if block.location.page == 2)
    assert line.text in page.ocr_text
    assert min(page.ocr_confidence, line.confidence) > 0.95
    assert block.location.box.top < (line.box.top + line.box.bottom) / 2 < block.location.box.bottom
    assert Image.open(BytesIO(client.get_image("d", page.id).data)).size == pytest.approx((1654, 2339), abs=2)


def test_chunk_of_a_paragraph_over_two_pages_names_both(parsed, client):
    [block] = [block for block in parsed("pdf-chinese-sentence-over-pages.pdf").blocks if block.continuations]
    [chunk] = [chunk for chunk in client.list_chunks("d") if block.text in chunk.text]
    assert block.location in chunk.locations
    assert block.continuations[0].location in chunk.locations


def test_workbook_table(parsed):
    [block] = [block for block in parsed("xlsx-title-and-unit-line.xlsx").blocks if block.table.rows]
    table = block.table
    assert (table.id, table.sheet, table.quality) == ("t1", block.location.sheet, TableQuality.TABLE_QUALITY_COMPLETE)
    assert all([table.sheet, table.title, table.notes, block.location.cell_range, not table.title_made_up])
    assert (table.header_row_count, table.row_count) == (1, len(table.rows) - 1)
    assert block.structure_summary == f"{table.row_count} rows, {len(table.rows[0].cells)} columns, 1 header row"

    [table] = [block.table for block in parsed("xlsx-two-level-header.xlsx").blocks if block.table.rows]
    assert table.header_row_count == 2
    assert max(cell.column_span for cell in table.rows[0].cells) > 1
    assert max(cell.row_span for cell in table.rows[0].cells) == 2


def test_pdf_table(parsed):
    [table] = [block.table for block in parsed("pdf-table-over-two-pages.pdf").blocks if block.table.rows]
    assert (table.id, table.row_count, table.quality) == ("t1", 68, TableQuality.TABLE_QUALITY_COMPLETE)
    assert {row.location.page for row in table.rows} == {1, 2}


def test_markdown(parsed):
    text = "---\nowner: Li\n---\n# 退款\n\n- One\n- Two\n\n"
    text += "```sh\nls\n```\n\n<!-- ask Li -->\n\n![](a.png)\n\nQ: When?\nA: Soon.\n"
    document = parsed("a.md", text.encode())
    _, items, code, picture, faq = document.blocks
    assert [block.id for block in document.blocks] == ["b1", "b2", "b3", "b4", "b5"]
    assert (dict(document.metadata), document.ocr_status) == ({"owner": "Li"}, OcrStatus.OCR_STATUS_NOT_NEEDED)
    assert (items.type, items.heading_path, items.structure_summary) == (BlockType.BLOCK_TYPE_LIST, ["退款"], "2 lines")
    assert (items.location.line, text[items.location.span.start : items.location.span.end]) == (6, items.text)
    assert (code.code_language, faq.type) == ("sh", BlockType.BLOCK_TYPE_FAQ)
    assert QualityFlag.QUALITY_FLAG_NO_ALT_TEXT in picture.quality_flags
    assert [(removal.kind, removal.count) for removal in document.removals] == [("front_matter", 1), ("comment", 1)]


def test_web_page_slides_records_and_tickets(parsed):
    page = b'<link rel="canonical" href="https://example.com/fees"><h1 id="fees">Fees</h1><p>A box costs 5.</p>'
    document = parsed("a.html", page)
    assert (document.url, document.blocks[1].location.anchor) == ("https://example.com/fees", "fees")
    assert parsed("pptx-speaker-notes.pptx").blocks[0].location.slide == 1
    [_, second] = parsed("a.jsonl", b'{"item": "Box", "fee": 5}\n{"item": "Crate", "fee": 9}\n').blocks
    assert (second.type, second.location.record) == (BlockType.BLOCK_TYPE_RECORD, 2)
    ticket = (
        b'{"id": 1, "messages": [{"role": "customer", "text": "Where is it?"}, {"role": "agent", "text": "Sent."}]}'
    )
    answer = parsed("a.json", ticket).blocks[-1]
    assert (answer.speaker_role, answer.location.message) == (SpeakerRole.SPEAKER_ROLE_AGENT, 2)


def test_screenshot_is_found_and_fetched_by_those_who_may_download(parsed, client, connect, screenshot):
    _, block, caption = parsed("a.docx", manual(screenshot)).blocks
    image = block.image
    assert (image.kind, image.alt_text, image.ocr_text) == (
        ImageKind.IMAGE_KIND_SCREENSHOT,
        "The till's screen",
        MESSAGE,
    )
    assert (image.related_block_id, image.location.paragraph) == (caption.id, 2)
    assert MESSAGE in client.search("error 4012").hits[0].chunk.text
    assert client.get_image("d", image.id).data == screenshot

    for caller, image_id in ((client, "other"), (connect(groups=["sales"]), image.id)):
        with pytest.raises(NotFoundError):
            caller.get_image("d", image_id)
    client.delete("d")
    with pytest.raises(NotFoundError):
        client.get_image("d", image.id)


def test_picture_is_withheld_with_its_original(parsed, client, connect, screenshot):
    image = parsed("a.docx", manual(screenshot, comment="Ask Li.")).blocks[1].image
    with pytest.raises(PressmarkError) as refused:
        client.get_image("d", image.id)
    assert refused.value.reason == ErrorReason.ERROR_REASON_ORIGINAL_WITHHELD
    assert connect(roles=["admin"]).get_image("d", image.id).data == screenshot


def test_job_counts_the_pages_of_a_long_scan(client):
    source, scan = pypdfium2.PdfDocument(DATA / "pdf-rotated-scan.pdf"), pypdfium2.PdfDocument.new()
    scan.import_pages(source, [0] * 30)
    scan.save(saved := BytesIO())
    job = client.ingest("d", saved.getvalue(), filename="a.pdf", allow="support")
    parsing = next(seen for seen in client.watch(job) if seen.progress.parsed_pages)
    assert (parsing.state, parsing.progress.total_pages) == (JobState.JOB_STATE_PARSING, 30)
    assert 0 < parsing.progress.parsed_pages < 30
    client.delete("d")


def test_choosing_docling_parses_the_same_file_anew(parsed, client):
    parsed("pdf-two-columns.pdf")
    options = ParseOptions(pdf_pipeline=PdfPipeline.PDF_PIPELINE_DOCLING)
    job = client.ingest("d", DATA / "pdf-two-columns.pdf", allow="support", options=options)
    assert job.outcome != Outcome.OUTCOME_UNCHANGED
    assert client.wait(job).error.reason == ErrorReason.ERROR_REASON_UNSUPPORTED_FORMAT
