"""The characters of one line, each with its place, its confidence and its nearest rival."""

from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from pressmark_server.parse.ocr.detection import Strip
from pressmark_server.parse.ocr.networks import Pixels, alphabet, recogniser

# What the model takes, and how many of those pixels it reads in a step.
LINE_HEIGHT, STEP = 48, 8
# Time goes by the width. Narrowed to this, the pages of benchmarks/scans.py read as well as at full width.
NARROWING = 0.85
# Widths are rounded up to this, because each new one costs OpenVINO as much as reading a line.
WIDTH_STEP = 64
# Over 150 Chinese characters. The model's memory grows by the square of the width.
MAX_WIDTH = 6400


class Character(NamedTuple):
    text: str
    # The place of its middle along the strip, in the picture's pixels.
    place: float
    confidence: float
    # The likeliest other character that could stand in its place or beside it, and the chance of that.
    rival: str
    rival_chance: float


def read_strip(pixels: Pixels, strip: Strip, upside_down: bool = False, stretch: float = NARROWING) -> list[Character]:
    width = min(max(round(stretch * LINE_HEIGHT * strip.length / strip.height), 2 * STEP), MAX_WIDTH)
    cut = strip.cut_from(pixels, width, LINE_HEIGHT)
    cut = cv2.rotate(cut, cv2.ROTATE_180) if upside_down else cut
    # Mid-grey is what the model was trained to find after a line's end.
    padded = cv2.copyMakeBorder(cut, 0, 0, 0, -width % WIDTH_STEP, cv2.BORDER_CONSTANT, value=(128, 128, 128))
    chances = recogniser().run(padded)
    best = chances.argmax(axis=1)
    edges = np.flatnonzero(np.diff(best, prepend=-1, append=-1)).tolist()
    runs = [(start, end) for start, end in pairwise(edges) if best[start]]
    confidences = [float(chances[start:end, best[start]].max()) for start, end in runs]

    # Each step belongs to the nearest character. A neighbour that merely starts early or lingers is no rival.
    bounds = [0, *((end + start + 1) // 2 for (_, end), (start, _) in pairwise(runs)), len(best)]
    chances[:, [0, -1]] = 0
    for start, end in runs:
        chances[max(0, start - 1) : end + 1, best[start]] = 0
    characters = []
    for index, (start, end) in enumerate(runs):
        own = chances[bounds[index] : bounds[index + 1]]
        step, rival = divmod(int(own.argmax()), own.shape[1])
        place = strip.start + (start + end) / 2 * STEP / width * strip.length
        text, rival_text = alphabet()[best[start]], alphabet()[rival]
        characters.append(Character(text, place, confidences[index], rival_text, float(own[step, rival])))
    while characters and characters[-1].text.isspace():
        characters.pop()
    while characters and characters[0].text.isspace():
        del characters[0]
    return characters


def confidence_of(characters: list[Character]) -> float:
    return sum(character.confidence for character in characters) / (len(characters) or 1)
