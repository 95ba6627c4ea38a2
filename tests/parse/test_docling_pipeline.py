"""What surrounds Docling's PDF models. The models themselves are not installed, so their answer is written here."""

from pathlib import Path
from types import SimpleNamespace

import pytest
from docling_core.types.doc import BoundingBox, CoordOrigin, DoclingDocument, ProvenanceItem, Size, TableCell, TableData

from pressmark import ErrorReason, ParseOptions, PdfPipeline, Verdict
from pressmark_server.parse.pdf import neural
from pressmark_server.parse.pipeline import parse_file

DATA = Path(__file__).parent.parent / "data"
DOCLING = ParseOptions(pdf_pipeline=PdfPipeline.PDF_PIPELINE_DOCLING)


def parse(filename):
    return parse_file(filename, (DATA / filename).read_bytes(), DOCLING)


def place(page, start=0):
    box = BoundingBox(l=70, t=700, r=500, b=650, coord_origin=CoordOrigin.BOTTOMLEFT)
    return ProvenanceItem(page_no=page, bbox=box, charspan=(start, start + 1))


@pytest.fixture
def answer(monkeypatch):
    document = DoclingDocument(name="file")
    for page in (1, 2, 3):
        document.add_page(page, Size(width=600, height=800))
    converter = SimpleNamespace(convert=lambda *_, **__: SimpleNamespace(document=document))
    monkeypatch.setattr(neural, "_converter", lambda: converter)
    return document


def test_without_the_models_a_pdf_is_refused_and_other_files_are_read(monkeypatch, tmp_path):
    monkeypatch.setattr(neural.settings, "cache_dir", tmp_path)
    [finding] = parse("pdf-two-columns.pdf").document.findings
    assert finding.reason == ErrorReason.ERROR_REASON_UNSUPPORTED_FORMAT
    assert "pressmark[docling]" in finding.next_action
    assert parse("md-faq.md").verdict == Verdict.VERDICT_PUBLISH


def test_its_items_become_located_blocks(answer):
    answer.add_heading("Fees", prov=place(1))
    answer.add_text("text", "They are paid monthly.", prov=place(1)).prov.append(place(2, start=9))
    cells = [
        TableCell(
            text=text,
            start_row_offset_idx=row,
            end_row_offset_idx=row + 1,
            start_col_offset_idx=column,
            end_col_offset_idx=column + 1,
        )
        for row, texts in enumerate([["Item", "Fee"], ["Box", "5"]])
        for column, text in enumerate(texts)
    ]
    answer.add_table(TableData(table_cells=cells, num_rows=2, num_cols=2), prov=place(2))
    document = parse("pdf-chinese-sentence-over-pages.pdf").document
    _, paragraph, table = document.blocks
    assert (document.parser, paragraph.heading_path, paragraph.location.box.top) == ("docling", ["Fees"], 100)
    assert [(rest.offset, rest.location.page) for rest in paragraph.continuations] == [(9, 2)]
    assert (table.location.page, table.table.rows[1].cells[1].text) == (2, "5")


def test_pages_that_it_misses_are_read_the_default_way(answer):
    answer.add_text("text", "Only the first page.", prov=place(1))
    first, *rest = parse("pdf-one-scanned-page.pdf").document.blocks
    assert (first.text, {block.location.page for block in rest}) == ("Only the first page.", {2, 3})


def test_its_success_does_not_hide_a_damaged_page(answer):
    for page in (1, 2, 3):
        answer.add_text("text", f"Section {page} is in order.", prov=place(page))
    assert parse("pdf-damaged-page.pdf").verdict == Verdict.VERDICT_REVIEW
