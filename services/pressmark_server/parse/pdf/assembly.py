"""The results of all the pages as one document."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from pressmark.v1.content_pb2 import (
    Block,
    Box,
    Image,
    ImageKind,
    Location,
    OcrStatus,
    ParsedDocument,
    ParseStatus,
    QualityFlag,
)
from pressmark_server.parse import rejection
from pressmark_server.parse.descriptions import locations_in
from pressmark_server.parse.pdf import findings
from pressmark_server.parse.pdf.blocks import to_blocks
from pressmark_server.parse.pdf.figures import describe, fill_image
from pressmark_server.parse.pdf.geometry import Rect
from pressmark_server.parse.pdf.results import Figure, PageResult
from pressmark_server.parse.pdf.tags import Bookmark
from pressmark_server.parse.pdf.triage import Fault
from pressmark_server.parse.pictures import MAX_REPEATS, image_block


def document_of(results: list[PageResult], bookmarks: list[Bookmark], file_id: str) -> ParsedDocument:
    document = ParsedDocument(content_withheld=any(result.withholds for result in results))
    # While the pages still have their numbers.
    document.findings.extend(findings.of_pages(results))
    blocks = list(to_blocks([result.layout for result in results if result.layout], bookmarks))
    if not blocks:
        raise _rejection(results)
    document.findings.extend(findings.of_thin_text(blocks, len(results)))
    _flag_doubts(blocks, results)
    document.blocks.extend(_with_figures(blocks, results, file_id, document))
    document.scanned_pages.extend(_scanned_pages(results, file_id))
    document.ocr_status = max(document.ocr_status, *map(_ocr_status, results))
    if any(result.fault for result in results):
        document.parse_status = ParseStatus.PARSE_STATUS_PARTIAL
    return document


def _ocr_status(result: PageResult) -> OcrStatus.ValueType:
    if result.fault in (Fault.SCANNED, Fault.GARBLED):
        return OcrStatus.OCR_STATUS_FAILED
    if not result.reading:
        return OcrStatus.OCR_STATUS_NOT_NEEDED
    is_doubtful = any(spot.is_grave for spot in result.reading.spots)
    return OcrStatus.OCR_STATUS_LOW_CONFIDENCE if is_doubtful else OcrStatus.OCR_STATUS_SUCCESS


def _rect(box: Box) -> Rect:
    return Rect(box.left, box.top, box.right, box.bottom)


def _flag_doubts(blocks: list[Block], results: list[PageResult]) -> None:
    doubts = {r.number: [spot.box for spot in r.reading.spots if spot.is_grave] for r in results if r.reading}
    for block in blocks if doubts else ():
        if any(doubt.touches(_rect(at.box), -1) for at in locations_in(block) for doubt in doubts.get(at.page, ())):
            block.quality_flags.append(QualityFlag.QUALITY_FLAG_LOW_OCR_CONFIDENCE)


def _scanned_pages(results: list[PageResult], file_id: str) -> Iterator[Image]:
    for result in results:
        if reading := result.reading:
            location = Location(page=result.number, box=Box(**reading.whole._asdict()))
            image = Image(id=f"{file_id}-{result.number}", kind=ImageKind.IMAGE_KIND_SCANNED_PAGE, location=location)
            fill_image(
                image, reading, "\n".join(line.text for line in sorted(reading.lines, key=lambda line: line.box.top))
            )
            yield image


def _with_figures(
    blocks: list[Block], results: list[PageResult], file_id: str, document: ParsedDocument
) -> Iterator[Block]:
    """Each comes before the first block below it. A logo that stands on page after page comes once."""

    def look(figure: Figure) -> tuple[object, ...]:
        return *map(round, figure.box), figure.content and figure.content.text

    by_page: defaultdict[int, list[Block]] = defaultdict(list)
    for block in blocks:
        by_page[block.location.page].append(block)
    counts = Counter(look(figure) for result in results for figure in result.figures)
    seen = set()
    for result in results:
        page = by_page[result.number]
        for number, figure in enumerate(sorted(result.figures, key=lambda figure: figure.box.top), 1):
            if figure.content and counts[look(figure)] > MAX_REPEATS and look(figure) in seen:
                continue
            seen.add(look(figure))
            block = image_block("", Location(page=result.number, box=Box(**figure.box._asdict())))
            block.image.id = f"{file_id}-{result.number}-{number}"
            describe(block, figure.content, document)
            boxes = enumerate(_rect(other.location.box) for other in page)
            below = (index for index, box in boxes if box.top > figure.box.y and box.x_overlap(figure.box) > 0)
            page.insert(next(below, len(page)), block)
        yield from page


def _rejection(results: list[PageResult]) -> rejection.Rejection:
    faults = {result.fault for result in results}
    if Fault.SCANNED in faults:
        return rejection.unreadable("No text could be recognised in the scan.", findings.RESCAN)
    if Fault.GARBLED in faults:
        return rejection.unreadable(f"The PDF has only {Fault.GARBLED.value}.", "Export it again, with its fonts.")
    if Fault.DAMAGED in faults:
        return rejection.unreadable("The pages of the file are damaged.")
    return rejection.empty("The file has no text: its pages are blank, or pictures without any.")
