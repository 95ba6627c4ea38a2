"""Turns a picture so that its lines run level and the right way up."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from pressmark_server.parse.ocr.detection import Bands, find_bands, strips_of
from pressmark_server.parse.ocr.networks import Pixels
from pressmark_server.parse.ocr.recognition import confidence_of, read_strip

# In degrees. The first moves the end of a line by a pixel or two. Past the second, the detector does better anew.
MIN_SKEW, MAX_SKEW_FOR_DETECTOR = 0.1, 3
# The start of a few long lines is read both ways up. Their length is in line heights.
SAMPLED_LINES, SAMPLE_LENGTH = 4, 8
# Print that is upside down was not seen to read better than this.
SURELY_UPRIGHT = 0.98
# Most pictures are upright, so the other way has to read better by this much.
UPSIDE_DOWN_LEAD = 0.05


class Straightened(NamedTuple):
    pixels: Pixels
    bands: Bands
    # An affine matrix, from these pixels to those of the picture as it came.
    to_original: NDArray[np.float64]


def straighten(pixels: Pixels) -> Straightened:
    bands = find_bands(pixels)
    degrees = bands.direction()
    quarters = 90 * round(degrees / 90)
    if abs(degrees - quarters) < MIN_SKEW:
        degrees = quarters
    level, matrix = _turned(pixels, degrees)
    bands = Bands(_turned(bands.chances, degrees)[0], bands.scale)
    if _is_upside_down(level, bands):
        degrees += 180
        level, matrix = _turned(pixels, degrees)
    if abs(degrees) > MAX_SKEW_FOR_DETECTOR:
        bands = find_bands(level, bands.scale)
    return Straightened(level, bands, np.asarray(cv2.invertAffineTransform(matrix), np.float64))


def _turned(pixels: Pixels, degrees: float) -> tuple[Pixels, NDArray[np.float64]]:
    """Anticlockwise, on a canvas that holds all of it."""
    size = np.array(pixels.shape[1::-1])
    matrix = np.asarray(cv2.getRotationMatrix2D(((size - 1) / 2).tolist(), degrees, 1), np.float64)
    if not degrees:
        return pixels, matrix
    canvas = (np.abs(matrix[:, :2]) @ size).round().astype(int)
    matrix[:, 2] += (canvas - size) / 2
    paper = np.atleast_1d(np.median(pixels[::16, ::16], axis=(0, 1))).tolist()
    return cv2.warpAffine(pixels, matrix, canvas.tolist(), flags=cv2.INTER_CUBIC, borderValue=paper), matrix


def _is_upside_down(pixels: Pixels, bands: Bands) -> bool:
    longest = sorted((strip for strip in strips_of(bands) if not strip.is_upright), key=lambda strip: -strip.length)
    samples = [s._replace(end=min(s.end, s.start + SAMPLE_LENGTH * s.height)) for s in longest[:SAMPLED_LINES]]

    def confidence(upside_down: bool) -> float:
        return sum(confidence_of(read_strip(pixels, strip, upside_down)) for strip in samples) / len(samples)

    if not samples or (upright := confidence(False)) > SURELY_UPRIGHT:
        return False
    return confidence(True) > upright + UPSIDE_DOWN_LEAD
