"""PDFs. Every page is read, or named in a finding. docs/pdf.md has the steps and why they are these."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby

import pypdfium2
import pypdfium2.raw as pdfium

from pressmark.v1.content_pb2 import Finding, Location, ParsedDocument, ParseStatus
from pressmark_server.parse import limits, rejection
from pressmark_server.parse.pdf import tags
from pressmark_server.parse.pdf.blocks import to_blocks
from pressmark_server.parse.pdf.layout import lay_out
from pressmark_server.parse.pdf.parts import PageLayout
from pressmark_server.parse.pdf.streams import Streams
from pressmark_server.parse.pdf.text_layer import read_page
from pressmark_server.parse.pdf.triage import Fault, drop_garbled_lines, fault_of

_NOT_COMMENTS = (pdfium.FPDF_ANNOT_LINK, pdfium.FPDF_ANNOT_WIDGET)


@dataclass
class PageResult:
    number: int
    layout: PageLayout | None
    fault: Fault | None
    # Whether it has comments or invisible text, which are not read.
    withholds: bool = False


def read(content: bytes) -> ParsedDocument:
    with _open(content) as pdf:
        limits.check_pages(len(pdf))
        results = list(read_pages(content, range(len(pdf))))
        withheld = pdf.count_attachments() > 0 or any(result.withholds for result in results)
        bookmarks = tags.bookmarks(pdf)
    document = ParsedDocument(content_withheld=withheld)
    document.blocks.extend(to_blocks([result.layout for result in results if result.layout], bookmarks))
    if not document.blocks:
        raise _rejection({result.fault for result in results})
    document.findings.extend(_findings(results))
    if document.findings:
        document.parse_status = ParseStatus.PARSE_STATUS_PARTIAL
    return document


def read_pages(content: bytes, indexes: range) -> Iterator[PageResult]:
    """All the work that is done page by page. Any process can do any range."""
    with _open(content) as pdf:
        streams = Streams(content, len(pdf))
        for index in indexes:
            yield _read_page(pdf, index, streams)


def _open(content: bytes) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise rejection.password_protected() from error
        raise rejection.unreadable("The PDF is damaged or incomplete.") from error


def _read_page(pdf: pypdfium2.PdfDocument, index: int, streams: Streams) -> PageResult:
    try:
        source = pdf[index]
        has_comments = _remove_all_but_fields(source)
        if pdfium.FPDFPage_GetAnnotCount(source):
            # What was typed into a form is no part of the page until it is flattened and loaded again.
            pdfium.FPDFPage_Flatten(source, pdfium.FLAT_NORMALDISPLAY)
            source.close()
            source = pdf[index]
        page = read_page(source, index + 1, cache(lambda: streams.ligatures(index)))
        source.close()
    except pypdfium2.PdfiumError:
        return PageResult(index + 1, None, Fault.DAMAGED)
    looks_blank = not (page.lines or page.pictures or page.curves or page.rules or page.has_hidden_text)
    fault = fault_of(page, streams.is_damaged(index, looks_blank))
    if fault == Fault.GARBLED:
        drop_garbled_lines(page)
    layout = None if fault == Fault.SCANNED else lay_out(page)
    return PageResult(index + 1, layout, fault, has_comments or page.has_hidden_text)


def _remove_all_but_fields(page: pypdfium2.PdfPage) -> bool:
    """Removes annotations from the copy in memory, and says whether any was a comment."""
    has_comments = False
    for number in reversed(range(pdfium.FPDFPage_GetAnnotCount(page))):
        annotation = pdfium.FPDFPage_GetAnnot(page, number)
        kind = pdfium.FPDFAnnot_GetSubtype(annotation)
        pdfium.FPDFPage_CloseAnnot(annotation)
        has_comments |= kind not in _NOT_COMMENTS
        if kind != pdfium.FPDF_ANNOT_WIDGET:
            pdfium.FPDFPage_RemoveAnnot(page, number)
    return has_comments


def _findings(results: list[PageResult]) -> Iterator[Finding]:
    for fault, run in groupby(results, key=lambda result: result.fault):
        if fault:
            pages = [result.number for result in run]
            which = f"Page {pages[0]} was" if len(pages) == 1 else f"Pages {pages[0]} to {pages[-1]} were"
            yield Finding(
                message=f"{which} not read{'' if fault == Fault.SCANNED else ' in full'}: {fault.value}.",
                next_action="If there is text to be found there, run OCR on the file or export it again.",
                location=Location(page=pages[0]),
                kind=f"{fault.name.lower()}_page",
                holds=True,
            )


def _rejection(faults: set[Fault | None]) -> rejection.Rejection:
    if Fault.SCANNED in faults:
        return rejection.needs_ocr("a scanned PDF with no text layer")
    if Fault.GARBLED in faults:
        return rejection.unreadable(f"The PDF has only {Fault.GARBLED.value}.", "Run OCR on it, or export it again.")
    if Fault.DAMAGED in faults:
        return rejection.unreadable("The pages of the PDF are damaged.")
    return rejection.empty("The PDF has no text: its pages are blank.")
