"""Where the lines of text are."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from pressmark_server.parse.ocr.networks import Pixels, detector

# An A4 page at 100 dots an inch, where the detector finds print of 8 points and more. Time goes by the area.
USUAL_SHORT_SIDE = 832
# In the detector's pixels. Where the middle bands are thinner than the first, lines and cells run together.
MIN_BAND, GOOD_BAND = 3.6, 5.5
MAX_ENLARGEMENT, MAX_ENLARGED_PIXELS = 2.5, 8_000_000
# The detector takes 150 bytes for each pixel, so a long screenshot is done in slices that overlap.
SLICE_PIXELS, SLICE_OVERLAP = 1_200_000, 64
# RapidOCR's own three: the chance that counts as text, the mean chance of a line, and how far a band is widened.
MIN_CHANCE, MIN_MEAN_CHANCE, WIDENING = 0.3, 0.5, 1.6
# In band thicknesses. A shorter band shows no direction, and only a far longer one shows a bend.
MIN_SLOPING_LENGTH, MIN_BENDING_LENGTH = 8, 25
# Printed upright, a "1" or an "l" is narrow too, but no longer than the other lines are high.
MIN_UPRIGHT_LENGTH = 3


class Strip(NamedTuple):
    """The part of a picture that holds one line, with a margin."""

    start: float
    end: float
    # A polynomial that gives the line's middle at each place from `start` to `end`.
    middle: NDArray[np.float64]
    height: float
    # Whether it runs down the picture. `start` and `end` are then rows, and `middle` gives columns.
    is_upright: bool = False

    @property
    def length(self) -> float:
        return self.end - self.start

    def middle_at(self, place: float) -> float:
        return float(np.polyval(self.middle, place))

    def cut_from(self, pixels: Pixels, width: int, height: int) -> Pixels:
        """The line made straight and level, at this size."""
        # Sampling skips pixels, so large print is cut at its own size and then shrunk.
        factor = max(1, round(self.height / height))
        along = np.linspace(self.start, self.end, width * factor, dtype=np.float32)
        offsets = np.linspace(-self.height / 2, self.height / 2, height * factor, dtype=np.float32)[:, None]
        across = np.polyval(self.middle, along).astype(np.float32) + (-offsets if self.is_upright else offsets)
        along = np.tile(along, (len(offsets), 1))
        xs, ys = (across, along) if self.is_upright else (along, across)
        cut = cv2.remap(pixels, xs, ys, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
        return cv2.resize(cut, (width, height), interpolation=cv2.INTER_AREA)

    def outline(self) -> NDArray[np.int32]:
        along = np.linspace(self.start, self.end, 8)
        middle = np.polyval(self.middle, along)
        points = np.c_[np.r_[along, along[::-1]], np.r_[middle - self.height / 2, middle[::-1] + self.height / 2]]
        return np.array((points[:, ::-1] if self.is_upright else points).round(), np.int32, order="C")


class Bands(NamedTuple):
    """The detector's answer."""

    chances: NDArray[np.float32]
    # Its pixels for each of the picture's.
    scale: float

    def outlines(self) -> list[NDArray[np.int32]]:
        mask = (self.chances > MIN_CHANCE).astype(np.uint8)
        found, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        return [np.asarray(outline, np.int32) for outline in found if len(outline) > 3]

    def thickness(self) -> float:
        """That of the usual band, in the detector's pixels."""
        outlines = self.outlines()
        lengths = [cv2.arcLength(outline, True) / 2 for outline in outlines]
        return weighted_median([cv2.contourArea(o) / n + 1 for o, n in zip(outlines, lengths, strict=True)], lengths)

    def direction(self) -> float:
        """By how many degrees, from -45 to 135, most lines are turned clockwise."""
        angles, weights = [], []
        for outline in self.outlines():
            width, height = cv2.minAreaRect(outline)[1]
            if max(width, height) > 3 * min(width, height):
                # The fitted line is finer than the rectangle, whose sides follow the rows of pixels.
                moments = cv2.moments(outline)
                angle = math.degrees(math.atan2(2 * moments["mu11"], moments["mu20"] - moments["mu02"]) / 2)
                angles.append((angle + 45) % 180 - 45)
                weights.append(max(width, height) ** 1.5)
        return weighted_median(angles, weights)


def weighted_median(values: list[float], weights: list[float]) -> float:
    return float(np.quantile(values, 0.5, weights=weights, method="inverted_cdf")) if values else 0


def find_bands(pixels: Pixels, scale: float | None = None) -> Bands:
    """Unless a scale is given, small print is looked at again, larger."""
    if scale:
        return Bands(_chances(pixels, scale), scale)
    bands = find_bands(pixels, min(1, USUAL_SHORT_SIDE / min(pixels.shape[:2])))
    if 0 < (thickness := bands.thickness()) < MIN_BAND:
        largest = min(MAX_ENLARGEMENT, math.sqrt(MAX_ENLARGED_PIXELS / math.prod(pixels.shape[:2])))
        return find_bands(pixels, max(bands.scale, min(bands.scale * GOOD_BAND / thickness, largest)))
    return bands


def _chances(pixels: Pixels, scale: float) -> NDArray[np.float32]:
    size = [max(1, round(side * scale)) for side in pixels.shape[1::-1]]
    small = cv2.resize(pixels, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    height, width = small.shape[:2]
    small = cv2.copyMakeBorder(small, 0, -height % 32, 0, -width % 32, cv2.BORDER_REPLICATE)
    chances = np.empty(small.shape[:2], np.float32)
    rows = max(SLICE_PIXELS // small.shape[1] // 32 * 32, 4 * SLICE_OVERLAP)
    for top in range(0, len(small), rows):
        above = min(top, SLICE_OVERLAP)
        piece = detector().run(small[top - above : top + rows + SLICE_OVERLAP])[0]
        chances[top : top + rows] = piece[above : above + rows]
    detector().release_memory()
    return chances[:height, :width]


def strips_of(bands: Bands) -> list[Strip]:
    mask = cv2.dilate((bands.chances > MIN_CHANCE).astype(np.uint8), np.ones((2, 2), np.uint8))
    count, labels, stats, _ = cv2.connectedComponentsWithStats(mask)
    usual = bands.thickness()
    strips = []
    for label, (left, top, width, height, _) in zip(range(1, count), stats[1:].tolist(), strict=True):
        window = np.s_[top : top + height, left : left + width]
        band = labels[window] == label
        if min(width, height) < 3 or bands.chances[window][band].max() < MIN_MEAN_CHANCE:
            continue
        if height > max(2 * width, MIN_UPRIGHT_LENGTH * usual):
            strips.append(_strip(band.T, top, left, bands.scale)._replace(is_upright=True))
        else:
            strips.append(_strip(band, left, top, bands.scale))
    return strips


def _strip(band: NDArray[np.bool_], start: int, offset: int, scale: float) -> Strip:
    counts = band.sum(axis=0)
    length, thickness = len(counts), float(np.mean(counts[counts >= np.median(counts) * 0.7]))
    middles = (band * np.arange(len(band))[:, None]).sum(axis=0) / counts
    degree = (length > MIN_SLOPING_LENGTH * thickness) + (length > MIN_BENDING_LENGTH * thickness)
    curve = np.polyfit((start + np.arange(length)) / scale, (offset + middles) / scale - 0.5, degree, w=counts)
    margin = WIDENING * length * thickness / (2 * (length + thickness))
    return Strip((start - margin) / scale, (start + length + margin) / scale, curve, (thickness + 2 * margin) / scale)
