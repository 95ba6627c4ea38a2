"""Whether a picture is worth reading, at a tenth of the cost of reading it."""

import cv2
import numpy as np
from PIL.Image import Image

from pressmark_server.parse.ocr.detection import find_bands, strips_of

# Set on the figures of the DP-Bench pages, to pass tables, screens and passages, and few charts.
MIN_COVERED_SHARE = 0.2
# Or most of the text is in lines of this many heights, which is about five words.
MIN_LONG_SHARE, MIN_LONG_LENGTH = 0.7, 8


def is_mostly_text(picture: Image, side: int) -> bool:
    """The picture is in RGB, and fits a square of that side. Each new size costs OpenVINO more than the look itself."""
    pixels = cv2.cvtColor(np.asarray(picture), cv2.COLOR_RGB2BGR)
    canvas = cv2.copyMakeBorder(pixels, 0, side - picture.height, 0, side - picture.width, cv2.BORDER_REPLICATE)
    strips = strips_of(find_bands(canvas, 1))
    long = sum(strip.length for strip in strips if strip.length > MIN_LONG_LENGTH * strip.height)
    is_covered = (
        sum(strip.length * strip.height for strip in strips) > MIN_COVERED_SHARE * picture.width * picture.height
    )
    return is_covered or long > MIN_LONG_SHARE * sum(strip.length for strip in strips)
