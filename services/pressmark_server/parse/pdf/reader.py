"""A PDF's pages. Every one is read, or named in a finding."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import pypdfium2
import pypdfium2.raw as pdfium
from PIL.Image import Image

from pressmark.v1.content_pb2 import Location, ParsedDocument
from pressmark_server.parse import limits, pictures, previews, rejection
from pressmark_server.parse.pdf import tags
from pressmark_server.parse.pdf.assembly import document_of
from pressmark_server.parse.pdf.covers import Covers, covers_of
from pressmark_server.parse.pdf.damage import has_broken_picture, has_cut_picture
from pressmark_server.parse.pdf.drawing import switched_off
from pressmark_server.parse.pdf.figures import THUMBNAIL_SIDE, figure_boxes, holds_text, read_pixels, tolerating_failure
from pressmark_server.parse.pdf.geometry import Rect
from pressmark_server.parse.pdf.layout import lay_out
from pressmark_server.parse.pdf.page import Page
from pressmark_server.parse.pdf.results import Figure, PageResult, PictureText, Reading
from pressmark_server.parse.pdf.streams import Streams
from pressmark_server.parse.pdf.text_layer import read_page
from pressmark_server.parse.pdf.triage import (
    Fault,
    drop_garbled_lines,
    fault_of,
    is_drawing,
    is_for_ocr,
    may_overlay_a_scan,
)

# Pixels for each point: 200 dots an inch, which reads as well as 300 does. A poster or a plan gets fewer.
SCALE = 200 / 72
MAX_PIXELS = 8_000_000
# OCR has to find this share of a garbled page's characters. It finds fewer where they are drawn as boxes or blanks.
MIN_RECOVERED_SHARE = 0.6
# OCR has to find this many times the characters of a sound text layer to replace it. A slogan on a backdrop adds fewer.
MIN_GAIN = 2

_NOT_COMMENTS = (pdfium.FPDF_ANNOT_LINK, pdfium.FPDF_ANNOT_WIDGET)
# The figures that were read on earlier pages, by their pixels, since a letterhead comes on each.
_Known = dict[str, PictureText]


def read(content: bytes) -> ParsedDocument:
    return assemble(content, list(read_pages(content, range(count_pages(content)))))


def count_pages(content: bytes) -> int:
    with _open(content) as pdf:
        limits.check_pages(count := len(pdf))
    return count


def read_pages(content: bytes, indexes: range) -> Iterator[PageResult]:
    """All the work that is done page by page. Any process can do any range."""
    with _open(content) as pdf:
        streams = Streams(content, len(pdf))
        known: _Known = {}
        for index in indexes:
            try:
                yield _read_page(pdf, index, streams, known)
            except pypdfium2.PdfiumError:
                yield PageResult(index + 1, None, Fault.DAMAGED)


def assemble(content: bytes, results: list[PageResult]) -> ParsedDocument:
    with _open(content) as pdf:
        document = document_of(results, tags.bookmarks(pdf), file_id := pictures.id_of(content))
        printed = (result.number for result in results if result.layout and not result.reading)
        document.previews.extend(previews.of_pages(file_id, ((n, pdf.get_page_size(n - 1)) for n in printed)))
        document.content_withheld |= pdf.count_attachments() > 0
    return document


def picture_at(content: bytes, location: Location) -> Image:
    box = location.box
    with _open(content) as pdf:
        source, _, covers = _load(pdf, location.page - 1)
        if covers:
            covers.blank_out(source)
        return _render(source, Rect(box.left, box.top, box.right, box.bottom))


def _open(content: bytes) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise rejection.password_protected() from error
        raise rejection.unreadable("The PDF is damaged or incomplete.") from error


def _load(pdf: pypdfium2.PdfDocument, index: int) -> tuple[pypdfium2.PdfPage, bool, Covers | None]:
    """The page without its comments, whether it had any, and what they hid."""
    source = pdf[index]
    covers = covers_of(source)
    has_comments = _remove_all_but_fields(source)
    if pdfium.FPDFPage_GetAnnotCount(source):
        # What was typed into a form is no part of the page until it is flattened and loaded again.
        pdfium.FPDFPage_Flatten(source, pdfium.FLAT_NORMALDISPLAY)
        source.close()
        source = pdf[index]
    return source, has_comments, covers


def _read_page(pdf: pypdfium2.PdfDocument, index: int, streams: Streams, known: _Known) -> PageResult:
    source, has_comments, covers = _load(pdf, index)
    page = read_page(source, index + 1, cache(lambda: streams.ligatures(index)), covers)
    if covers:
        covers.blank_out(source)
    looks_blank = not (page.lines or page.pictures or page.curves or page.rules or page.has_hidden_text)
    fault = fault_of(page, streams.is_damaged(index, looks_blank))
    is_scan = is_for_ocr(page, fault) or (not fault and may_overlay_a_scan(page) and _has_text_beneath(source))
    result = _recognised(source, page, fault) if is_scan else None
    if not result:
        if fault == Fault.GARBLED:
            drop_garbled_lines(page)
        result = PageResult(index + 1, lay_out(page), fault)
        result.figures = [_figure(source, box, known) for box in figure_boxes(page)]
    if (is_scan or may_overlay_a_scan(page)) and has_cut_picture(source):
        result.fault = Fault.DAMAGED
    source.close()
    return replace(result, withholds=has_comments or page.has_hidden_text, is_covered=bool(covers))


def _has_text_beneath(source: pypdfium2.PdfPage) -> bool:
    """Whether the page still shows text when its text layer is switched off."""
    with switched_off(list(source.get_objects([pdfium.FPDF_PAGEOBJ_TEXT]))):
        thumbnail = _thumbnail(source, Rect(0, 0, *source.get_size()))
    return holds_text(thumbnail)


def _thumbnail(source: pypdfium2.PdfPage, box: Rect) -> Image:
    return _render(source, box, min(SCALE, THUMBNAIL_SIDE / max(box.width, box.height)))


def _figure(source: pypdfium2.PdfPage, box: Rect, known: _Known) -> Figure:
    with tolerating_failure():
        if holds_text(_thumbnail(source, box)):
            pixels = _render(source, box)
            if (key := pictures.id_of(pixels.tobytes())) not in known:
                known[key] = read_pixels(pixels)
            return Figure(box, known[key])
    return Figure(box, None)


def _recognised(source: pypdfium2.PdfPage, page: Page, fault: Fault | None) -> PageResult | None:
    # OpenCV and OpenVINO take a third of a second to import, and most files need neither.
    from pressmark_server.parse.pdf.scans import read_scan

    pixels = _render(source, Rect(0, 0, *source.get_size()))
    points = source.get_width() / pixels.width
    result = read_scan(pixels, page.number, points, points)
    found = sum(len(line.text) for line in result.reading.lines) if result.reading else 0
    if fault == Fault.SCANNED:
        if not found and has_broken_picture(source):
            result.fault = Fault.DAMAGED
        elif (reading := result.reading) and is_drawing(
            page, [line.text for line in reading.lines], any(spot.is_grave for spot in reading.spots)
        ):
            return PageResult(page.number, lay_out(page), None, reading=Reading(reading.whole, [], []))
        return result
    least = (MIN_RECOVERED_SHARE if fault else MIN_GAIN) * sum(len(line.text) for line in page.lines)
    return result if found >= least else None


def _render(source: pypdfium2.PdfPage, box: Rect, scale: float = SCALE) -> Image:
    width, height = source.get_size()
    scale = min(scale, (MAX_PIXELS / box.area) ** 0.5)
    margins = [max(0, side) for side in (box.left, height - box.bottom, width - box.right, box.top)]
    pixels: Image = source.render(scale, crop=margins).to_pil()
    return pixels.convert("RGB")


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
