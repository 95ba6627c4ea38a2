"""Whether a page's text layer can be trusted. This is the one place that decides it."""

from enum import Enum

from pressmark_server.parse.pdf.characters import is_garbled
from pressmark_server.parse.pdf.page import Page

# A scanner may stamp a page number or its own name on a page that is otherwise one picture.
MAX_STAMP_CHARACTERS = 30
MIN_SCAN_SHARE_OF_PAGE = 0.8
# Text that was turned into outlines has a curve or more for each word; a blank page may have a logo's few.
MIN_OUTLINE_CURVES = 50


class Fault(Enum):
    """Why a page's text layer is of no use. OCR can read all but a damaged page."""

    DAMAGED = "damaged"
    GARBLED = "text in a font that cannot be decoded"
    SCANNED = "a picture with no text layer"


def fault_of(page: Page, is_damaged: bool) -> Fault | None:
    """None for a page with good text, and for one that is really blank."""
    if is_damaged:
        return Fault.DAMAGED
    lines = page.lines + page.turned_lines
    text = "".join(word.text for line in lines for word in line.words)
    if not text:
        return Fault.SCANNED if page.pictures or page.curves else None
    if len(text) <= MAX_STAMP_CHARACTERS and len(lines) == 1:
        pictured = sum(picture.area for picture in page.pictures)
        if pictured >= MIN_SCAN_SHARE_OF_PAGE * page.width * page.height or len(page.curves) >= MIN_OUTLINE_CURVES:
            return Fault.SCANNED
    return Fault.GARBLED if is_garbled(text) else None
