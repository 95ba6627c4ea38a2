"""Whether a page's text layer can be trusted. This is the one place that decides it."""

import re
from collections import defaultdict
from enum import Enum

from pressmark_server.parse.pdf.characters import is_garbled
from pressmark_server.parse.pdf.page import Line, Page

# A scanner or a filing system may stamp a line on a page that is otherwise one picture, or print in its margins.
MAX_STAMP_CHARACTERS = 30
MIN_SCAN_SHARE_OF_PAGE = 0.8
# A court's header, a page number and an electronic signature together stay under this. So does a slide on a backdrop.
MAX_OVERLAY_CHARACTERS = 400
MARGIN_SHARE = 0.1
MIN_PICTURE_SHARE_OF_EMPTY_BODY = 0.3
# Text that was turned into outlines has a curve or more for each word; a logo has few.
MIN_OUTLINE_CURVES = 50
# Bullets and large brackets are unmapped too, but stand alone. Lost text comes in runs, of a sentence or more.
MIN_GARBLED_LINE = 8
MIN_GARBLED_CHARACTERS = 24
# OCR may add a space or two to a running header that the text layer has too.
MAX_MISREAD_GAIN = 1.1

# What OCR makes of rings, strokes and boxes.
_SHAPES = re.compile(r"[0OoQ1Il口\W]*")


class Fault(Enum):
    """Why a page's text layer does not give all its text."""

    DAMAGED = "damaged"
    GARBLED = "text in a font that cannot be decoded"
    SCANNED = "a picture in which no text could be recognised"


def fault_of(page: Page, is_damaged: bool) -> Fault | None:
    """None for a page with good text, and for one that is really blank."""
    if is_damaged:
        return Fault.DAMAGED
    lines = page.lines + page.turned_lines
    garbled = sum(len(line.text) for line in lines if len(line.text) >= MIN_GARBLED_LINE and is_garbled(line.text))
    if garbled >= MIN_GARBLED_CHARACTERS or is_garbled(" ".join(line.text for line in lines)):
        return Fault.GARBLED
    return Fault.SCANNED if _is_picture(page, lines) else None


def is_for_ocr(page: Page, fault: Fault | None) -> bool:
    """Garbled text is drawn right if the file has its font. If not it is drawn as nonsense, which OCR would read."""
    return fault == Fault.SCANNED or (
        fault == Fault.GARBLED
        and not any(
            line.style.font in page.absent_fonts and len(line.text) >= MIN_GARBLED_LINE and is_garbled(line.text)
            for line in page.lines
        )
    )


def may_overlay_a_scan(page: Page) -> bool:
    """Whether it is a picture with a few lines over it. Only the pixels can tell a stamped scan from a slide."""
    characters = sum(len(line.text) for line in page.lines + page.turned_lines)
    return _pictured_share(page) >= MIN_SCAN_SHARE_OF_PAGE and characters <= MAX_OVERLAY_CHARACTERS


def is_drawing(page: Page, recognised: list[str], has_illegible_text: bool) -> bool:
    """Whether its outlines are only shapes. They are sharp, so OCR finds any text in them, if only as illegible."""
    if page.pictures or (has_illegible_text and len(page.curves) >= MIN_OUTLINE_CURVES):
        return False
    found = sum(len(text) for text in recognised if not _SHAPES.fullmatch(text))
    return found <= MAX_MISREAD_GAIN * sum(len(line.text) for line in page.lines + page.turned_lines)


def drop_garbled_lines(page: Page) -> None:
    """A font that cannot be decoded may give a short line that looks sound by chance, so all its lines go."""
    by_font: defaultdict[str, str] = defaultdict(str)
    for line in page.lines + page.turned_lines:
        by_font[line.style.font] += line.text
    fonts = {font for font, text in by_font.items() if is_garbled(text)}
    page.lines, page.turned_lines = (
        [line for line in lines if line.style.font not in fonts and not is_garbled(line.text)]
        for lines in (page.lines, page.turned_lines)
    )


def has_body(lines: list[Line], page: Page) -> bool:
    """Whether any of the lines is more than a header, a footer or a scanner's stamp in the margin."""
    return any(MARGIN_SHARE < line.box.y / page.height < 1 - MARGIN_SHARE for line in lines)


def _pictured_share(page: Page) -> float:
    return sum(picture.area for picture in page.pictures) / (page.width * page.height)


def _is_picture(page: Page, lines: list[Line]) -> bool:
    if not lines:
        return bool(page.pictures or page.curves)
    pictured = _pictured_share(page)
    if not has_body(lines, page):
        return pictured >= MIN_PICTURE_SHARE_OF_EMPTY_BODY or len(page.curves) >= MIN_OUTLINE_CURVES
    return len(lines) == 1 and len(lines[0].text) <= MAX_STAMP_CHARACTERS and pictured >= MIN_SCAN_SHARE_OF_PAGE
