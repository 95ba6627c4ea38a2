"""How a line is printed: its size, its weight and its sharpness."""

import re
from typing import NamedTuple

import cv2
import numpy as np

from pressmark_server.parse.ocr.detection import Strip
from pressmark_server.parse.ocr.networks import Pixels

# In font sizes, as in Times, Arial and SimSun.
HAN_HEIGHT, CAPITAL_HEIGHT, SMALL_HEIGHT = 0.94, 0.71, 0.5
# The size as a share of the strip's height. It bounds a measure that other lines or specks have spoilt.
MIN_SIZE, MAX_SIZE = 0.4, 1.05

_HAN = re.compile(r"[\u3400-\u9fff]")
_ASCENDS = re.compile(r"[^acegmnopqrsuvwxyz\W]|[(/$%]")


class Lettering(NamedTuple):
    """In pixels."""

    size: float
    stroke: float
    # How far the edge of a stroke takes from paper to ink.
    edge: float
    # Where the print starts and ends along the strip.
    start: float
    end: float
    # How far the middle of the print lies below that of the strip.
    sag: float = 0


def lettering_of(grey: Pixels, strip: Strip, text: str) -> Lettering:
    cut = strip.cut_from(grey, max(2, round(strip.length)), max(4, round(strip.height))).astype(np.float32)
    darkness = np.abs(cut - np.median(cut[[0, 1, -2, -1]]))
    darkness = np.minimum(darkness / max(float(np.quantile(darkness, 0.98)), 1), 1)
    _, _, stats, _ = cv2.connectedComponentsWithStats((darkness > 0.4).astype(np.uint8))
    # The lines above and below reach into the margin, but not to the middle.
    marks = [(x, y, x + w, y + h) for x, y, w, h, _ in stats[1:].tolist() if abs((y + h / 2) / len(cut) - 0.5) < 0.38]
    if not marks:
        return Lettering(MIN_SIZE * strip.height, 0, 0, strip.start, strip.end)
    lefts, tops, rights, bottoms = np.array(marks).T
    size, middle = _size_and_middle(tops, bottoms, text)
    size = float(np.clip(size, MIN_SIZE * strip.height, MAX_SIZE * strip.height))
    darkness = darkness[tops.min() : bottoms.max()]
    slopes = cv2.magnitude(cv2.Sobel(darkness, -1, 1, 0), cv2.Sobel(darkness, -1, 0, 1)) / 8
    stroke = float(2 * darkness[darkness > 0.2].sum() / max(slopes.sum(), 1))
    edge = 1 / max(float(np.quantile(slopes, 0.98)), 0.01)
    return Lettering(
        size, stroke, edge, strip.start + float(lefts.min()), strip.start + float(rights.max()), middle - len(cut) / 2
    )


def _size_and_middle(tops: Pixels, bottoms: Pixels, text: str) -> tuple[float, float]:
    top = float(np.quantile(tops, 0.05))
    if _HAN.search(text):
        bottom = float(np.quantile(bottoms, 0.9))
        return (bottom - top) / HAN_HEIGHT, (top + bottom) / 2
    baseline = float(np.median(bottoms))
    size = (baseline - top) / (CAPITAL_HEIGHT if _ASCENDS.search(text) else SMALL_HEIGHT)
    return size, baseline - CAPITAL_HEIGHT * size / 2
