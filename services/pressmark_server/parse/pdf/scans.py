"""A picture of a page, recognised and laid out like a page that has text."""

import re
from collections.abc import Iterator
from itertools import pairwise

from PIL.Image import Image

from pressmark_server.parse import limits
from pressmark_server.parse.ocr.concerns import Stake
from pressmark_server.parse.ocr.detection import weighted_median
from pressmark_server.parse.ocr.doubts import MAX_RISK, doubts_in, risk_of
from pressmark_server.parse.ocr.flaws import flaws_of, looks_printed
from pressmark_server.parse.ocr.recognition import confidence_of
from pressmark_server.parse.ocr.sheet import Sheet, TextLine, read_sheet
from pressmark_server.parse.pdf import wording
from pressmark_server.parse.pdf.geometry import Affine, Rect
from pressmark_server.parse.pdf.layout import lay_out
from pressmark_server.parse.pdf.page import Line, Page, Style, Word
from pressmark_server.parse.pdf.parts import PageLayout, Table
from pressmark_server.parse.pdf.results import PageResult, Reading, ReadLine, Spot
from pressmark_server.parse.pdf.scan_styles import styles_of
from pressmark_server.parse.pdf.tables.cells import has_header, with_header_marked
from pressmark_server.parse.pdf.triage import Fault, has_body

# In points. A picture that is of no paper size is laid out as if its usual text were of this size.
USUAL_SIZE = 11
# The long sides of A6 and A3.
MIN_PAPER_SIDE, MAX_PAPER_SIDE = 400, 1200
# In font sizes: how wide a character is, at most, and the gap that parts two words though no space was read.
WIDE, NARROW, MIN_GAP = 1, 0.6, 1.2
# A narrower gap is one space, however it measures.
SPACE = 0.3

# Alone on a line, it is the number of a page or a paragraph, or a speck.
_BARE_NUMBER = re.compile(r"\W*\w{1,2}\W*")


def read_scan(picture: Image, number: int, unit: float, points: float | None) -> PageResult:
    """A pixel measures `unit` in the boxes of the result and, if that is known, `points` on paper."""
    limits.renew_time()
    sheet = read_sheet(picture)
    a, b, c, d, e, f = sheet.to_original.flatten().tolist()
    usual = weighted_median([line.lettering.size for line in sheet.lines], [line.strip.length for line in sheet.lines])
    if points and MIN_PAPER_SIDE < points * max(picture.size) < MAX_PAPER_SIDE:
        scale = points * (a * a + b * b) ** 0.5
    else:
        scale = USUAL_SIZE / (usual or USUAL_SIZE)
    to_shown = Affine(*(unit * value for value in (a / scale, b / scale, c, d / scale, e / scale, f)))
    height, width = sheet.pixels.shape[:2]
    page = Page(number, width * scale, height * scale, to_shown=to_shown)
    page.rules = [_scaled(rule, scale) for rule in sheet.rules]
    for line, style in zip(sheet.lines, styles_of(sheet.lines, scale), strict=True):
        if line.strip.is_upright:
            page.turned_lines.append(Line([Word(line.text, _box(line, scale), style)]))
        else:
            page.lines += _pieces(_words(line, style, scale))
    layout = lay_out(page)
    lines = [
        ReadLine(line.text, confidence_of(line.characters), to_shown.of(_box(line, scale))) for line in sheet.lines
    ]
    spots = [spot._replace(box=to_shown.of(spot.box)) for spot in _spots(sheet, layout, scale)]
    reading = Reading(Rect(0, 0, picture.width * unit, picture.height * unit), lines, spots)
    is_lost = not has_body(page.lines, page) and looks_printed(sheet)
    return PageResult(number, layout, Fault.SCANNED if is_lost else None, reading=reading)


def _scaled(sides: tuple[float, float, float, float], scale: float) -> Rect:
    return Rect(*(side * scale for side in sides))


def _box(line: TextLine, scale: float, start: int = 0, end: int | None = None) -> Rect:
    """Around the characters `[start, end)`."""
    characters, size = line.characters[start:end], line.lettering.size
    first = characters[0].place - size / 2 if start else line.lettering.start
    last = characters[-1].place + size / 2 if characters[-1] is not line.characters[-1] else line.lettering.end
    first, last = sorted((first, last))
    middles = [line.strip.middle_at(place) for place in (first, (first + last) / 2, last)]
    low, high = min(middles) - 0.6 * size, max(middles) + 0.6 * size
    return _scaled((low, first, high, last) if line.strip.is_upright else (first, low, last, high), scale)


def _words(line: TextLine, style: Style, scale: float) -> list[Word]:
    """All level with the line's start, though it may lean or bend: that is where the lines of a paragraph align."""
    strip = line.strip
    middle = (strip.middle_at(strip.start + min(strip.length / 2, 2 * strip.height)) + line.lettering.sag) * scale
    words: list[Word] = []
    spaced = True
    for character in line.characters:
        if character.text.isspace():
            spaced = True
            continue
        is_wide = wording.is_wide(character.text[0])
        place, half = character.place * scale, style.size * (WIDE if is_wide else NARROW) / 2
        box = Rect(place - half, middle - style.size / 2, place + half, middle + style.size / 2)
        gap = (box.left - words[-1].box.right) / style.size if words else 0
        if not spaced and gap < MIN_GAP:
            last = words.pop()
            words.append(last._replace(text=last.text + character.text, box=last.box._replace(right=box.right)))
        else:
            if SPACE < gap < MIN_GAP:
                box = box._replace(left=words[-1].box.right + SPACE * style.size)
            words.append(Word(character.text, box, style, spaced or not is_wide))
        spaced = False
    # The model places a character only to a step, and the ink shows just where the line starts and ends.
    start, end = line.lettering.start * scale, line.lettering.end * scale
    words[0] = words[0]._replace(box=words[0].box._replace(left=min(start, words[0].box.right - 1)))
    words[-1] = words[-1]._replace(box=words[-1].box._replace(right=max(end, words[-1].box.left + 1)))
    return words


def _pieces(words: list[Word]) -> Iterator[Line]:
    """The detector may run across a narrow gutter. Layout joins the pieces again if there is none."""
    cuts = [n for n, (a, b) in enumerate(pairwise(words), 1) if b.box.left - a.box.right > 1.5 * b.style.size]
    return (Line(words[start:end]) for start, end in pairwise([0, *cuts, len(words)]))


def _spots(sheet: Sheet, layout: PageLayout, scale: float) -> Iterator[Spot]:
    tables = [part for part in layout.parts if isinstance(part, Table)]
    headers = [row for table in tables for row in _header_rows(table)]
    for line in sheet.lines:
        box = _box(line, scale)
        if _BARE_NUMBER.fullmatch(line.text) and not any(table.box.holds(box) for table in tables):
            continue
        if doubts := [Spot(stake, _box(line, scale, start, end)) for stake, start, end in doubts_in(line.characters)]:
            yield from doubts
        elif any(row.holds(box) for row in headers) and any(
            character.text.isalnum() and risk_of(character) >= MAX_RISK for character in line.characters
        ):
            yield Spot(Stake.TABLE_HEADER, box)
    yield from (Spot(flaw, _scaled(bounds, scale)) for flaw, bounds in flaws_of(sheet))


def _header_rows(table: Table) -> list[Rect]:
    if not has_header(table.cells):
        return []
    rows = {table.cells[0].row} | {cell.row for cell in with_header_marked(table.cells) if cell.is_header}
    return [table.rows[row][1] for row in rows if row < len(table.rows)]
