"""PDFs that have a text layer. Every page is read, or named in a finding."""

from itertools import groupby

import pypdfium2
import pypdfium2.raw as pdfium
from docling.backend.docling_parse_backend import ThreadedDoclingParseDocumentBackend
from docling.backend.pdf_backend import PdfPageBackend
from docling.datamodel.backend_options import ThreadedDoclingParseBackendOptions
from docling.datamodel.base_models import InputFormat

from pressmark.v1.content_pb2 import Finding, Location, ParsedDocument, ParseStatus
from pressmark_server.parse import rejection
from pressmark_server.parse.docling_blocks import open_backend, to_box
from pressmark_server.parse.pdf_layout import Line, Paragraph, page_paragraphs, to_blocks
from pressmark_server.parse.pdf_text import is_garbled, repaired

# A scanner may stamp a page number or its own name on a page that is otherwise one picture.
MAX_STAMP_CHARACTERS = 30
MIN_SCAN_SHARE_OF_PAGE = 0.8
# The text layer of a crooked scan leans by a few degrees; watermarks and margin notes by far more.
MAX_SKEW_DEGREES = 10

# The pool has a process for each core already. Docling's PDFium backend is faster, but loses text that is drawn
# twice for bold, repeats the text under a watermark, and gives no font sizes.
_OPTIONS = ThreadedDoclingParseBackendOptions.model_validate(
    {"parser_threads": 1, "render_pages": False, "include_bitmap_images": False}
)
_NOT_COMMENTS = (pdfium.FPDF_ANNOT_LINK, pdfium.FPDF_ANNOT_WIDGET)
_DAMAGED = "damaged"
_GARBLED = "text in a font that cannot be decoded"
_SCANNED = "a picture with no text layer"
_BLANK = "blank, damaged or drawn without text"


def read(content: bytes) -> ParsedDocument:
    document = ParsedDocument(content_withheld=_has_comments_or_attachments(content))
    backend = open_backend(ThreadedDoclingParseDocumentBackend, InputFormat.PDF, content, _OPTIONS)
    pages: dict[int, list[Paragraph]] = {}
    # A page that the backend never returns is damaged.
    faults: list[str | None] = [_DAMAGED] * backend.page_count()
    try:
        for page in backend.iter_pages():
            if page.is_valid():
                lines = _lines(page)
                faults[page.page_no - 1] = fault = _fault(page, lines)
                if not fault:
                    pages[page.page_no] = page_paragraphs(lines, page.get_size().width)
            page.unload()
    finally:
        backend.unload()
    if all(faults):
        raise _rejection(faults)
    if any(faults):
        document.parse_status = ParseStatus.PARSE_STATUS_PARTIAL
        document.findings.extend(_findings(faults))
    document.blocks.extend(to_blocks([paragraph for number in sorted(pages) for paragraph in pages[number]]))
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


def _lines(page: PdfPageBackend) -> list[Line]:
    return [
        Line(
            text=repaired(cell.text, cell.rect.width / max(cell.rect.height, 1)),
            location=Location(page=page.page_no, box=to_box(cell.rect.to_bounding_box())),
            size=max(cell.rect.height, 1),
            is_turned=MAX_SKEW_DEGREES < cell.rect.angle_360 < 360 - MAX_SKEW_DEGREES,
        )
        for cell in page.get_text_cells()
        if cell.text.strip()
    ]


def _fault(page: PdfPageBackend, lines: list[Line]) -> str | None:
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
    return _GARBLED if is_garbled(text) else None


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
