"""All that is read from one picture."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image, Resampling

from pressmark_server.parse.ocr.detection import Bands, Strip, strips_of, weighted_median
from pressmark_server.parse.ocr.doubts import doubts_in
from pressmark_server.parse.ocr.ink import Ink, Rule
from pressmark_server.parse.ocr.lettering import Lettering, lettering_of
from pressmark_server.parse.ocr.networks import Pixels
from pressmark_server.parse.ocr.recognition import Character, confidence_of, read_strip
from pressmark_server.parse.ocr.stamps import Bounds, find_stamps, lift_seals
from pressmark_server.parse.ocr.straightening import straighten

# A4 at a little over 200 dots an inch; more reads no better. The others bound a long screenshot, as OpenCV does.
MAX_SHORT_SIDE, MAX_LONG_SIDE, MAX_PIXELS = 1800, 20_000, 16_000_000
# RapidOCR's own floor for a line. Below it, a mark of one or two characters is a speck or part of a drawing.
MIN_CONFIDENCE = 0.5
MIN_SHORT_CONFIDENCE, MAX_SHORT_CHARACTERS = 0.7, 2
# What the detector missed has to read this well to count, and so has a line to be worth a second look.
GOOD_CONFIDENCE = 0.9
# A lone character with strokes this many times the usual thickness is a punch hole, a sticker or a logo.
BLOT_STROKE = 3
# Of 255. Text on a darker ground is light, as on a screen in dark mode, and is turned to dark on light.
MAX_DARK_GROUND = 70
# A line with a doubt is read again, this much wider than it is printed.
SECOND_STRETCH = 1.25
# In its own heights, or in characters: an unreadable strip as long as this was some words, and no mere speck.
MIN_LOST_LENGTH = 4
# In font sizes: how far a character reaches from its middle, and how far apart two are with room for a third.
CHARACTER_REACH, MIN_SKIP = 0.7, 1.65
# In strips' heights.
MAX_LINES_AWAY = 2.5

cv2.setNumThreads(1)


class TextLine(NamedTuple):
    characters: list[Character]
    strip: Strip
    lettering: Lettering

    @property
    def text(self) -> str:
        return "".join(character.text for character in self.characters)


@dataclass
class Sheet:
    """Places are in `pixels`, which is the picture straightened."""

    pixels: Pixels
    # An affine matrix, from there to the pixels of the picture as it came.
    to_original: NDArray[np.float64]
    lines: list[TextLine]
    # What looks like text, and could not be read.
    illegible: list[Strip]
    rules: list[Rule]
    # How light the paper is at each place.
    paper: Pixels
    stamps: list[Bounds]


def read_sheet(picture: Image) -> Sheet:
    """The picture is in RGB."""
    scale = min(
        1,
        MAX_SHORT_SIDE / min(picture.size),
        MAX_LONG_SIDE / max(picture.size),
        (MAX_PIXELS / picture.width / picture.height) ** 0.5,
    )
    size = max(1, round(picture.width * scale)), max(1, round(picture.height * scale))
    pixels = cv2.cvtColor(np.asarray(picture.resize(size, Resampling.LANCZOS)), cv2.COLOR_RGB2BGR)
    found = find_stamps(pixels)
    lift_seals(pixels, found)
    pixels, bands, to_original = straighten(pixels)
    stamps = [_moved(bounds, cv2.invertAffineTransform(to_original)) for bounds, _ in found]
    if not (strips := strips_of(bands)):
        return Sheet(pixels, to_original / scale, [], [], [], cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY), stamps)

    if np.median([strip.cut_from(pixels, 16, 16)[[0, -1]] for strip in strips]) < MAX_DARK_GROUND:
        pixels = 255 - pixels
    ink = Ink(pixels, weighted_median([strip.height for strip in strips], [strip.length for strip in strips]))
    if rules := ink.find_rules(strips):
        strips = _within_cells(bands, [rule for rule in rules if rule.left == rule.right])
        # At the end of a strip, a rule would be read as "1".
        ruled = cv2.dilate(ink.ruled, np.ones((3, 3), np.uint8)).astype(bool)
        pixels[ruled] = ink.paper[ruled][:, None]
        ink.grey[ruled] = ink.paper[ruled]
    sheet = Sheet(pixels, to_original / scale, [], [], rules, ink.paper, stamps)
    for strip in strips:
        characters = _read(pixels, strip)
        is_short = len(characters) <= MAX_SHORT_CHARACTERS
        if confidence_of(characters) >= (MIN_SHORT_CONFIDENCE if is_short else MIN_CONFIDENCE):
            sheet.lines.append(_line(characters, strip, ink))
        elif strip.length > MIN_LOST_LENGTH * strip.height:
            sheet.illegible.append(strip)
    for strip in ink.strays(strips):
        characters = read_strip(pixels, strip)
        if confidence_of(characters) >= GOOD_CONFIDENCE and any(c.text.isalnum() for c in characters):
            sheet.lines.append(_line(characters, strip, ink))
        elif len(characters) > MIN_LOST_LENGTH:
            sheet.illegible.append(strip)
    sheet.illegible += _passed_over(sheet.lines, ink)
    stroke = weighted_median([line.lettering.stroke for line in sheet.lines], [len(line.text) for line in sheet.lines])
    sheet.lines = [line for line in sheet.lines if len(line.text) > 1 or line.lettering.stroke < BLOT_STROKE * stroke]
    return sheet


def _passed_over(lines: list[TextLine], ink: Ink) -> Iterator[Strip]:
    """The model skips a character that is blotted or blurred, and is sure of those on both sides."""
    read = []
    for characters, strip, lettering in lines:
        places = [character.place for character in characters if not character.text.isspace()]
        size, reach = lettering.size, CHARACTER_REACH * lettering.size
        read.append(strip._replace(start=places[0] - reach, end=places[-1] + reach))
        for before, after in pairwise(places):
            middle = (before + after) / 2
            if after - before > MIN_SKIP * size and ink.fills(
                strip._replace(start=middle - size / 4, end=middle + size / 4)
            ):
                yield strip._replace(start=before + size / 2, end=after - size / 2)
    yield from _among(lines, ink.smudges(read))


def _among(lines: list[TextLine], marks: list[Strip]) -> list[Strip]:
    """Those that stand close to a line, as the dirt in a margin does not."""
    return [
        mark
        for mark in marks
        if any(
            max(mark.start - strip.end, strip.start - mark.end) < strip.height
            and abs(strip.middle_at(mark.start) - mark.middle[0]) < MAX_LINES_AWAY * strip.height
            for _, strip, _ in lines
        )
    ]


def _moved(bounds: Bounds, matrix: Pixels) -> Bounds:
    corners = np.array([[[x, y] for x in bounds[::2] for y in bounds[1::2]]], np.float32)
    left, top, width, height = cv2.boundingRect(cv2.transform(corners, matrix))
    return left, top, left + width, top + height


def _within_cells(bands: Bands, walls: list[Rule]) -> list[Strip]:
    """The detector joins the text of neighbouring cells where it comes close, and a strip's margin reaches over."""
    chances = bands.chances.copy()
    for wall in walls:
        left, top, _, bottom = (round(side * bands.scale) for side in wall)
        chances[top:bottom, max(0, left - 1) : left + 2] = 0
    strips = []
    for strip in strips_of(bands._replace(chances=chances)):
        x = (strip.start + strip.end) / 2
        y = strip.middle_at(x)
        beside = [] if strip.is_upright else [wall.left for wall in walls if wall.top < y < wall.bottom]
        start = max([strip.start, *(left for left in beside if left < x - 1)])
        strips.append(strip._replace(start=start, end=min([strip.end, *(left for left in beside if left > x + 1)])))
    return strips


def _read(pixels: Pixels, strip: Strip) -> list[Character]:
    if strip.is_upright:
        # It may run up or down.
        return max((read_strip(pixels, strip, upside_down) for upside_down in (False, True)), key=confidence_of)
    first = read_strip(pixels, strip)
    if not any(doubts_in(first)) or confidence_of(first) < GOOD_CONFIDENCE:
        return first
    # Narrow digits crowd the model's steps. A doubt goes if the line, given room, reads just the same and surely.
    second = read_strip(pixels, strip, stretch=SECOND_STRETCH)
    is_same = [c.text for c in first if not c.text.isspace()] == [c.text for c in second if not c.text.isspace()]
    return second if is_same and not any(doubts_in(second)) else first


def _line(characters: list[Character], strip: Strip, ink: Ink) -> TextLine:
    return TextLine(characters, strip, lettering_of(ink.grey, strip, "".join(c.text for c in characters)))
