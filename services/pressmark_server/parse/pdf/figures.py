"""Pictures within a document: their text, and the blocks that stand for them.

OpenCV and OpenVINO take a third of a second to import and most files need neither, so they are imported late.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from PIL.Image import Image as Pixels

from pressmark.v1.content_pb2 import Block, Box, Image, ImageKind, OcrLine, OcrStatus, ParsedDocument, QualityFlag
from pressmark_server.parse import raster
from pressmark_server.parse.pdf import wording
from pressmark_server.parse.pdf.blocks import to_blocks
from pressmark_server.parse.pdf.geometry import Rect, around, clusters_of
from pressmark_server.parse.pdf.page import Page
from pressmark_server.parse.pdf.results import PictureText, Reading
from pressmark_server.parse.pictures import Picture
from pressmark_server.parse.rejection import Rejection

# In points. Anything smaller is an icon, a bullet or a symbol.
MIN_SIDE, MIN_AREA = 14, 3600
# In pixels: two characters of the smallest print that can be read.
MIN_WIDTH, MIN_HEIGHT = 24, 12
# Lines cover this share of a picture of text, or one of them is a phrase of this many words. A chart has only labels.
MIN_TEXT_SHARE, MIN_PHRASE_WORDS = 0.1, 5
MIN_TEXT_CHARACTERS = 4
# In pixels: the lines of a page-wide screenshot still show.
THUMBNAIL_SIDE = 384
# Text stands on an even ground: half of the picture lies within so many of 256 greys, as a photograph's does not.
MIN_GROUND_SHARE, GROUND_SPREAD = 0.5, 40


def figure_boxes(page: Page) -> Iterator[Rect]:
    """A picture may be stored in slices. One that lies under the page's own text is a background or a scan."""
    for slices in clusters_of(page.pictures, 0.5):
        left, top, right, bottom = around(slices)
        box = Rect(max(left, 0), max(top, 0), min(right, page.width), min(bottom, page.height))
        is_large = min(box.width, box.height) >= MIN_SIDE and box.area >= MIN_AREA
        if is_large and not any(box.holds(line.box) for line in page.lines):
            yield page.to_shown.of(box)


@contextmanager
def tolerating_failure() -> Iterator[None]:
    """One picture that a library fails on is flagged, and does not cost the document. A passed limit still does."""
    try:
        yield
    except (MemoryError, Rejection):
        raise
    except Exception as error:
        # Its message may quote the file.
        logging.getLogger(__name__).warning("A picture was not read (%s).", type(error).__name__)


def holds_text(thumbnail: Pixels) -> bool:
    """Reading every photograph and chart of a PDF would take several times as long as its text does."""
    if _lacks_ground(thumbnail):
        return False
    from pressmark_server.parse.ocr.glance import is_mostly_text

    thumbnail.thumbnail((THUMBNAIL_SIDE, THUMBNAIL_SIDE))
    return is_mostly_text(thumbnail, THUMBNAIL_SIDE)


def is_photograph(picture: Picture) -> bool:
    with tolerating_failure():
        return _lacks_ground(raster.pixels_of(picture))
    return False


def _lacks_ground(pixels: Pixels) -> bool:
    greys = pixels.convert("L").histogram()
    return max(sum(greys[grey : grey + GROUND_SPREAD]) for grey in range(256)) < MIN_GROUND_SHARE * sum(greys)


def read_picture(picture: Picture) -> PictureText | None:
    with tolerating_failure():
        return read_pixels(raster.pixels_of(picture))
    return None


def read_pixels(pixels: Pixels) -> PictureText:
    if pixels.width < MIN_WIDTH or pixels.height < MIN_HEIGHT:
        return PictureText(Reading(Rect(0, 0, *pixels.size), [], []), "")
    from pressmark_server.parse.pdf.scans import read_scan

    scan = read_scan(pixels, 1, 1, None)
    assert scan.layout and scan.reading
    parts = (
        part for block in to_blocks([scan.layout], []) for part in (block.table.title, *block.table.notes, block.text)
    )
    return PictureText(scan.reading, "\n".join(filter(None, parts)), bool(scan.fault and not scan.reading.lines))


def fill_image(image: Image, reading: Reading, text: str) -> None:
    image.ocr_text = text
    image.ocr_lines.extend(
        OcrLine(text=line.text, confidence=line.confidence, box=Box(**line.box._asdict()))
        for line in sorted(reading.lines, key=lambda line: line.box.top)
    )
    if length := sum(len(line.text) for line in reading.lines):
        image.ocr_confidence = sum(line.confidence * len(line.text) for line in reading.lines) / length


def describe(block: Block, content: PictureText | None, document: ParsedDocument) -> None:
    """Text that is in doubt stays out of the block, and so out of search: the document is sound without it."""
    block.image.kind = ImageKind.IMAGE_KIND_FIGURE
    if not content or content.is_lost:
        block.quality_flags.append(QualityFlag.QUALITY_FLAG_PICTURE_NOT_READ)
        return
    reading = content.reading
    fill_image(block.image, reading, content.text)
    is_text = sum(line.box.area for line in reading.lines) >= MIN_TEXT_SHARE * reading.whole.area or any(
        wording.length(line.text) >= MIN_PHRASE_WORDS for line in reading.lines
    )
    if not is_text or len(content.text) < MIN_TEXT_CHARACTERS:
        return
    block.image.kind = ImageKind.IMAGE_KIND_SCREENSHOT
    if any(spot.is_grave for spot in reading.spots):
        block.quality_flags.append(QualityFlag.QUALITY_FLAG_LOW_OCR_CONFIDENCE)
        document.ocr_status = max(document.ocr_status, OcrStatus.OCR_STATUS_LOW_CONFIDENCE)
    else:
        block.text = "\n".join(filter(None, [block.text, content.text]))
        document.ocr_status = max(document.ocr_status, OcrStatus.OCR_STATUS_SUCCESS)
