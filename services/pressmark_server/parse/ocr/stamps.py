"""Stamps in coloured ink."""

import math

import cv2
import numpy as np

from pressmark_server.parse.ocr.networks import Pixels

# Of 255: how far the strongest colour of red or blue ink stands above the weakest, and of tinted paper does not.
MIN_COLOUR = 50
# Of the page's width. A Chinese company seal is 40 mm across, a fifth of A4.
MIN_SIDE, MAX_SIDE = 0.06, 0.4
# A logo or a photograph is solid, and a stamp is a frame with lettering in it.
MAX_INKED_SHARE = 0.5
# Colour is looked for in every second pixel.
STRIDE = 2

# Left, top, right and bottom.
Bounds = tuple[int, int, int, int]


def find_stamps(pixels: Pixels) -> list[tuple[Bounds, bool]]:
    """Each one, and whether it is round."""
    blue, green, red = cv2.split(pixels[::STRIDE, ::STRIDE])
    colour = cv2.subtract(cv2.max(blue, red), cv2.min(cv2.min(blue, red), green))
    mask = cv2.morphologyEx((colour > MIN_COLOUR).astype(np.uint8), cv2.MORPH_CLOSE, np.ones((5, 5)))
    stamps = []
    for outline in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, width, height = cv2.boundingRect(outline)
        if MIN_SIDE * min(mask.shape) < min(width, height) and max(width, height) < MAX_SIDE * min(mask.shape):
            window = np.s_[top : top + height, left : left + width]
            if (colour[window] > MIN_COLOUR).mean() < MAX_INKED_SHARE:
                hull = cv2.convexHull(outline)
                is_round = abs(cv2.contourArea(hull) / math.prod(cv2.minAreaRect(hull)[1]) - math.pi / 4) < 0.04
                bounds = left * STRIDE, top * STRIDE, (left + width) * STRIDE, (top + height) * STRIDE
                stamps.append((bounds, is_round))
    return stamps


def lift_seals(pixels: Pixels, stamps: list[tuple[Bounds, bool]]) -> None:
    """Red ink is white in red light, and the black print under it is not. A square stamp may say VOID, and stays."""
    for (left, top, right, bottom), is_round in stamps:
        if is_round:
            window = pixels[max(0, top - STRIDE) : bottom + STRIDE, max(0, left - STRIDE) : right + STRIDE]
            window[:] = window.max(axis=2, keepdims=True)
