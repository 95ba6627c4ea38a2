"""What is wrong with a scan as a picture."""

from collections.abc import Iterator

import cv2
import numpy as np

from pressmark_server.parse.ocr.concerns import Flaw
from pressmark_server.parse.ocr.doubts import MAX_RISK, risk_of
from pressmark_server.parse.ocr.ink import MIN_INK
from pressmark_server.parse.ocr.sheet import Sheet, TextLine
from pressmark_server.parse.ocr.stamps import Bounds

# In font sizes: how wide the edge of a stroke is. The first three were set with benchmarks/scans.py.
MIN_BLURRED_EDGE = 0.13
# A sharp edge measures 2, and so is wide for small print.
MIN_BLURRED_PIXELS = 3
# With this share of its letters in doubt, a page also has wrong ones that the model is sure of.
MAX_UNSURE_SHARE, MAX_UNSURE_SHARE_OF_LINE = 0.04, 0.4
MIN_UNSURE_CHARACTERS = 4
# A logo in this share of the page, at its head, is lettered freely.
HEAD_SHARE = 0.08
# Paper under some lines is this much darker than under the others. White print has a ground darker than the second.
MAX_SHADOW_SHARE, MIN_PAPER = 0.72, 50
# One line of text covers more of a page than the first, and dense print less than the second.
MIN_PRINTED_SHARE, MAX_PRINTED_SHARE = 0.001, 0.35
MIN_WHITE = 160


def flaws_of(sheet: Sheet) -> Iterator[tuple[Flaw, Bounds]]:
    lost = [strip.outline() for strip in sheet.illegible]
    body = [line for line in sheet.lines if line.strip.middle_at(line.strip.start) > HEAD_SHARE * len(sheet.pixels)]
    lost += [line.strip.outline() for line in body if _unsure([line], MAX_UNSURE_SHARE_OF_LINE)]
    yield from ((Flaw.ILLEGIBLE, _around([outline])) for outline in lost)
    if not sheet.lines:
        return
    for flaw, lines in (
        (Flaw.ILLEGIBLE, _unsure(body, MAX_UNSURE_SHARE)),
        (Flaw.BLUR, _blurred(sheet.lines)),
        (Flaw.SHADOW, _shaded(sheet)),
    ):
        if lines:
            yield flaw, _around([line.strip.outline() for line in lines])
    boxes = [_around([line.strip.outline()]) for line in sheet.lines]
    for left, top, right, bottom in sheet.stamps:
        if any(box[0] < right and left < box[2] and top < (box[1] + box[3]) / 2 < bottom for box in boxes):
            yield Flaw.STAMP, (left, top, right, bottom)


def looks_printed(sheet: Sheet) -> bool:
    """Whether it is light paper with marks inside its margins, as a blank page and a photograph are not."""
    grey = cv2.cvtColor(sheet.pixels[::2, ::2], cv2.COLOR_BGR2GRAY)
    rows, columns = (side // 8 for side in grey.shape)
    grey = grey[rows : len(grey) - rows, columns : grey.shape[1] - columns]
    paper = float(np.median(grey))
    return paper > MIN_WHITE and MIN_PRINTED_SHARE < (grey < paper - MIN_INK).mean() < MAX_PRINTED_SHARE


def _around(outlines: list[np.ndarray]) -> Bounds:
    left, top, width, height = cv2.boundingRect(np.concatenate(outlines))
    return left, top, left + width, top + height


def _unsure(lines: list[TextLine], share: float) -> list[TextLine]:
    doubted = [[risk_of(c) >= MAX_RISK for c in line.characters if c.text.isalnum()] for line in lines]
    if sum(map(sum, doubted)) < max(MIN_UNSURE_CHARACTERS, share * sum(map(len, doubted))):
        return []
    return [line for line, flags in zip(lines, doubted, strict=True) if any(flags)]


def _blurred(lines: list[TextLine]) -> list[TextLine]:
    blurred = [
        line for line in lines if line.lettering.edge > max(MIN_BLURRED_EDGE * line.lettering.size, MIN_BLURRED_PIXELS)
    ]
    return blurred if len(blurred) > len(lines) / 4 else []


def _shaded(sheet: Sheet) -> list[TextLine]:
    """A shaded table header is as dark as a shadow, but lies under few of the lines, and short ones."""
    papers = [line.strip.cut_from(sheet.paper, 8, 2).min() for line in sheet.lines]
    lightest = max(np.median(line.strip.cut_from(sheet.paper, 8, 2).max(axis=1)) for line in sheet.lines)
    shaded = [
        line for line, paper in zip(sheet.lines, papers, strict=True) if MIN_PAPER < paper < MAX_SHADOW_SHARE * lightest
    ]
    return (
        shaded if sum(line.strip.length for line in shaded) > sum(line.strip.length for line in sheet.lines) / 5 else []
    )
