"""What is printed on a straightened picture besides its lines: the rules of tables, and what was missed."""

from typing import NamedTuple

import cv2
import numpy as np

from pressmark_server.parse.ocr.detection import Strip
from pressmark_server.parse.ocr.networks import Pixels

# Of 255: how much darker than the paper around it a faint rule is. The grain of paper and of JPEG stays below it.
MIN_INK = 36
# The rest are in heights of the usual strip, which is about 1.4 font sizes.
MIN_RULE_LENGTH, MAX_RULE_THICKNESS, MAX_RULE_BREAK = 1.6, 0.25, 0.15
# From a small digit to a line of large print.
MIN_STRAY_HEIGHT, MAX_STRAY_HEIGHT = 0.3, 1.2
# More strays than this are the grain of a photograph.
MAX_STRAYS = 40
# Blur spreads the ink thin. A smudge takes this share of a strip's height to go from paper to its darkest.
MIN_SMUDGE_INK, MIN_SMUDGE_EDGE = 24, 0.15
# As a share of the usual paper's lightness.
MIN_SMUDGE_PAPER = 0.9


class Rule(NamedTuple):
    """It has no width or no height."""

    left: float
    top: float
    right: float
    bottom: float


class Ink:
    def __init__(self, pixels: Pixels, line_height: float) -> None:
        self._line_height = line_height
        self.grey = cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)
        side = max(3, round(line_height / 2))
        # The picture as it would be without its print, shadows and shading included.
        self.paper = cv2.morphologyEx(self.grey, cv2.MORPH_CLOSE, np.ones((side, side), np.uint8))
        self._mask = (cv2.subtract(self.paper, self.grey) > MIN_INK).astype(np.uint8)
        self.ruled = np.zeros_like(self._mask)

    def find_rules(self, strips: list[Strip]) -> list[Rule]:
        """Also marks them in `ruled`."""
        # The strokes of large print are long too, and blurred print runs together.
        cores = np.zeros_like(self._mask)
        for strip in strips:
            cv2.fillPoly(cores, [strip._replace(height=0.7 * strip.height).outline()], (1,))
        level = self._strokes(self._mask, cores, self.ruled)
        upright = self._strokes(self._mask.T, cores.T, self.ruled.T)
        reach = MAX_RULE_THICKNESS * self._line_height
        rules = [Rule(start, at, end, at) for at, start, end in _met(level, upright, reach)]
        return rules + [Rule(at, start, at, end) for at, start, end in _met(upright, level, reach)]

    def _strokes(self, mask: Pixels, cores: Pixels, ruled: Pixels) -> list[Rule]:
        """The bounds of the level ones."""
        length, gap = (round(share * self._line_height) | 1 for share in (MIN_RULE_LENGTH, MAX_RULE_BREAK))
        # Thickened, so that a hairline may lean a little.
        long = cv2.morphologyEx(cv2.dilate(mask, np.ones((3, 1))), cv2.MORPH_OPEN, np.ones((1, length)))
        long = cv2.morphologyEx(long, cv2.MORPH_CLOSE, np.ones((1, gap)))
        count, labels, stats, _ = cv2.connectedComponentsWithStats(long)
        strokes = []
        for label, (left, top, width, height, area) in zip(range(1, count), stats[1:].tolist(), strict=True):
            window = np.s_[top : top + height, left : left + width]
            stroke = labels[window] == label
            if area / width <= MAX_RULE_THICKNESS * self._line_height + 2 and cores[window][stroke].mean() < 0.7:
                ruled[window] |= stroke
                strokes.append(Rule(left, top, left + width, top + height))
        return strokes

    def strays(self, strips: list[Strip]) -> list[Strip]:
        """Print of the usual size that no strip covers, such as a lone digit in a table."""
        rest = cv2.subtract(self._mask, cv2.dilate(self.ruled, np.ones((3, 3))))
        for strip in strips:
            cv2.fillPoly(rest, [strip.outline()], (0,))
        unit = self._line_height
        joined = cv2.morphologyEx(rest, cv2.MORPH_CLOSE, np.ones((round(unit / 6) | 1, round(unit / 2) | 1)))
        strays = [
            Strip(left - unit / 4, left + width + unit / 4, np.array([top + height / 2]), max(unit, 1.3 * height))
            for left, top, width, height, _ in cv2.connectedComponentsWithStats(joined)[2][1:].tolist()
            if MIN_STRAY_HEIGHT * unit < height < MAX_STRAY_HEIGHT * unit and width > height / 5
        ]
        return strays if len(strays) <= MAX_STRAYS else []

    def fills(self, strip: Strip) -> bool:
        """Whether there is ink all along it, and higher than a dash or a row of dots is."""
        grey = strip.cut_from(self.grey, 8, 16)
        paper = np.quantile(
            strip._replace(start=strip.start - strip.height, end=strip.end + strip.height).cut_from(self.grey, 32, 16),
            0.9,
        )
        inked = grey[2:-2] < paper - MIN_INK
        return bool(inked.any(axis=0).all() and inked.any(axis=1).mean() > 0.4)

    def smudges(self, read: list[Strip]) -> list[Strip]:
        """Blurred marks of the size of print, outside what was read."""
        unit = self._line_height
        paper = cv2.morphologyEx(self.grey, cv2.MORPH_CLOSE, np.ones((round(MAX_STRAY_HEIGHT * unit) | 1, 1)))
        darkness = cv2.subtract(paper, self.grey)
        # In a photograph, everything is soft.
        rest = ((darkness > MIN_SMUDGE_INK) & (paper > MIN_SMUDGE_PAPER * np.median(paper[::8, ::8]))).astype(np.uint8)
        for strip in read:
            cv2.fillPoly(rest, [strip.outline()], (0,))
        smudges = []
        for left, top, width, height, area in cv2.connectedComponentsWithStats(rest)[2][1:].tolist():
            if MIN_STRAY_HEIGHT * unit < min(width, height, area / width) and height < MAX_STRAY_HEIGHT * unit:
                mark = darkness[max(0, top - 2) : top + height + 2, left : left + width].astype(np.int16)
                if mark.max() > max(MIN_INK, MIN_SMUDGE_EDGE * unit * np.abs(np.diff(mark, axis=0)).max()):
                    smudges.append(Strip(left, left + width, np.array([top + height / 2]), height))
        return smudges


def _met(strokes: list[Rule], crossing: list[Rule], reach: float) -> list[tuple[float, float, float]]:
    """The middle, start and end of each stroke. In a photo strokes lean, so each is drawn out to those it touches."""
    met = []
    for left, top, right, bottom in strokes:
        touched = sorted(
            (other.top + other.bottom) / 2
            for other in crossing
            if max(other.top - right, left - other.bottom, other.left - bottom, top - other.right) < reach
        )
        start = touched[0] if touched and touched[0] < left + 2 * reach else left
        end = touched[-1] if touched and touched[-1] > right - 2 * reach else right
        met.append(((top + bottom) / 2, start, max(start, end)))
    return met
