"""PDFs that have a text layer. Every page is read, or named in a finding."""

import re
import unicodedata
from itertools import groupby

import pypdfium2
import pypdfium2.raw as pdfium
from docling.backend.pypdfium2_backend import PyPdfiumDocumentBackend, PyPdfiumPageBackend
from docling.datamodel.base_models import InputFormat

from pressmark.v1.content_pb2 import Finding, Location, ParsedDocument, ParseStatus
from pressmark_server.parse import rejection
from pressmark_server.parse.docling_blocks import open_backend, to_box
from pressmark_server.parse.pdf_layout import Line, page_paragraphs, to_blocks

# Sound pages have a few private-use bullets; a font without a Unicode map gives little else.
MAX_UNMAPPED_SHARE = 0.3
# A scanner may stamp a page number or its own name on a page that is otherwise one picture.
MAX_STAMP_CHARACTERS = 30
MIN_SCAN_SHARE_OF_PAGE = 0.8

_UNMAPPED = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd-\uffff]")
# Ligatures, and the radicals that fonts give in place of the Han characters that look the same.
_LOOKALIKES = re.compile(r"[\ufb00-\ufb06\u2e80-\u2fdf]")
_NOT_COMMENTS = (pdfium.FPDF_ANNOT_LINK, pdfium.FPDF_ANNOT_WIDGET)
_DAMAGED = "damaged"
_GARBLED = "text in a font that cannot be decoded"
_SCANNED = "a picture with no text layer"
_BLANK = "blank, damaged or drawn without text"


def read(content: bytes) -> ParsedDocument:
    document = ParsedDocument(content_withheld=_has_comments_or_attachments(content))
    backend = open_backend(PyPdfiumDocumentBackend, InputFormat.PDF, content)
    paragraphs = []
    faults: list[str | None] = []
    try:
        for index in range(backend.page_count()):
            page = backend.load_page(index)
            lines = _lines(page) if page.is_valid() else []
            faults.append(_fault(page, lines))
            if faults[-1] is None:
                paragraphs += page_paragraphs(lines, page.get_size().width)
            page.unload()
    finally:
        backend.unload()
    if all(faults):
        raise _rejection(faults)
    if any(faults):
        document.parse_status = ParseStatus.PARSE_STATUS_PARTIAL
        document.findings.extend(_findings(faults))
    document.blocks.extend(to_blocks(paragraphs))
    return document


def _has_comments_or_attachments(content: bytes) -> bool:
    """Opens the file with PDFium itself, which unlike Docling also tells a password from damage."""
    try:
        pdf = pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise rejection.password_protected() from error
        raise rejection.unreadable("The PDF is damaged or incomplete.") from error
    with pdf:
        return pdf.count_attachments() > 0 or any(_has_comment(pdf, index) for index in range(len(pdf)))


def _has_comment(pdf: pypdfium2.PdfDocument, index: int) -> bool:
    page = pdfium.FPDF_LoadPage(pdf, index)
    found = False
    for number in range(pdfium.FPDFPage_GetAnnotCount(page)):
        annotation = pdfium.FPDFPage_GetAnnot(page, number)
        found |= pdfium.FPDFAnnot_GetSubtype(annotation) not in _NOT_COMMENTS
        pdfium.FPDFPage_CloseAnnot(annotation)
    pdfium.FPDF_ClosePage(page)
    return found


def _lines(page: PyPdfiumPageBackend) -> list[Line]:
    return [
        Line(
            _LOOKALIKES.sub(lambda match: unicodedata.normalize("NFKC", match[0]), cell.text),
            Location(page=page.page_no, box=to_box(cell.rect.to_bounding_box())),
        )
        for cell in page.get_text_cells()
        if cell.text.strip()
    ]


def _fault(page: PyPdfiumPageBackend, lines: list[Line]) -> str | None:
    if not page.is_valid():
        return _DAMAGED
    text = "".join("".join(line.text for line in lines).split())
    if len(text) <= MAX_STAMP_CHARACTERS:
        size = page.get_size()
        pictured = sum(rectangle.area() for rectangle in page.get_bitmap_rects())
        if pictured and not text:
            return _SCANNED
        if pictured >= MIN_SCAN_SHARE_OF_PAGE * size.width * size.height and len(lines) == 1:
            return _SCANNED
    if not text:
        return _BLANK
    return _GARBLED if len(_UNMAPPED.findall(text)) > MAX_UNMAPPED_SHARE * len(text) else None


def _findings(faults: list[str | None]) -> list[Finding]:
    findings = []
    for fault, run in groupby(enumerate(faults, 1), key=lambda numbered: numbered[1]):
        if fault:
            pages = [page for page, _ in run]
            which = f"Page {pages[0]} was" if len(pages) == 1 else f"Pages {pages[0]} to {pages[-1]} were"
            findings.append(
                Finding(
                    message=f"{which} not read: {fault}.",
                    next_action="If there is text to be found there, run OCR on the file or export it again.",
                    location=Location(page=pages[0]),
                )
            )
    return findings


def _rejection(faults: list[str | None]) -> rejection.Rejection:
    if _SCANNED in faults:
        return rejection.needs_ocr("a scanned PDF with no text layer")
    if _GARBLED in faults:
        return rejection.unreadable(f"The PDF has only {_GARBLED}.", "Run OCR on it, or export it again.")
    if _DAMAGED in faults:
        return rejection.unreadable("The pages of the PDF are damaged.")
    return rejection.empty(f"The PDF has no text: its pages are {_BLANK}.")
