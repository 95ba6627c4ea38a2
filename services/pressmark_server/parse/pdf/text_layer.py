"""A PDF page's own text and drawing, as positioned lines and rules."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from pressmark_server.parse.pdf import characters, tags
from pressmark_server.parse.pdf.covers import Covers
from pressmark_server.parse.pdf.drawing import Drawing, paint, read_drawing
from pressmark_server.parse.pdf.geometry import Affine, Rect
from pressmark_server.parse.pdf.page import Line, Page, Style, Word
from pressmark_server.parse.pdf.rules import visible_rules
from pressmark_server.parse.pdf.unseen import Unseen
from pressmark_server.parse.pdf.wording import is_wide

# In font sizes. A space is about 0.25 wide, or 0.6 in a typewriter face; Word leaves 0.25 between Han and Latin.
MAX_GAP_IN_WORD = 0.18
MIN_UNTYPED_SPACE = 0.45
MAX_GAP_IN_LINE = 0.75
ASCENT, DESCENT = 0.8, 0.2
# The text layer of a crooked scan leans by a few degrees; watermarks by far more.
MAX_SKEW_DEGREES = 10
# Slanted labels on a chart are smaller than this, and a watermark is larger or pale.
MIN_WATERMARK_SIZE = 16
MIN_LEVEL_WATERMARK_SIZE = 36
# Of 255. Word's default watermark is silver (192) at half opacity.
MAX_PALE_INK = 80
# Each is compared with every curve of a page, and outlined text has thousands.
SAMPLED_WORDS = 20

_BOLD = re.compile(r"(?i:bold|black|heavy|demi|semib|-medi\b|-medi(?=ital)|cmbx|sfbx)|[-,.](?:Bd|B|BI|SB)(?:It)?$")
_ITALIC = re.compile(r"(?i:ital|obli|cmti|cmmi|sfti)|(?:It|\.B?I)$")
_ITALIC_FLAG, _BOLD_FLAG = 1 << 6, 1 << 18
_HYPHEN_AT_LINE_END = 2

# Gives letters by font and code. It is called only for a page with a glyph that PDFium cannot name.
Ligatures = Callable[[], dict[tuple[str, int], str]]


class _Space(IntEnum):
    """What PDFium gives before a character. It makes up all but a typed space."""

    NONE = 0
    LINE_BREAK = 1
    INFERRED = 2
    TYPED = 3


class _Run(NamedTuple):
    """What the characters of one text object share."""

    style: Style
    # The clockwise quarter turns by which it is turned on the page as shown.
    turns: int
    # Where its baseline lies, on the page turned so that it reads level. None if it leans.
    baseline: float | None
    is_watermark: bool
    is_invisible: bool
    may_be_unseen: bool


@dataclass(slots=True)
class _OpenWord:
    text: str
    left: float
    top: float
    right: float
    bottom: float
    run: _Run
    after_space: bool


def read_page(source: pypdfium2.PdfPage, number: int, ligatures: Ligatures, covers: Covers | None) -> Page:
    width, height = source.get_size()
    to_shown = _to_shown(source)
    drawing = read_drawing(source, to_shown)
    text = source.get_textpage()
    reader = _TextReader(source, text.raw, to_shown, drawing, ligatures, covers)
    drawn = reader.words()
    text.close()
    is_transcript = _lie_on_artwork([word for word in drawn if word.run.is_invisible], drawing, width, height)
    words = [word for word in drawn if is_transcript or not word.run.is_invisible]

    counts: Counter[int] = Counter()
    for word in words:
        counts[word.run.turns] += len(word.text)
    turns = max(counts, key=counts.__getitem__, default=0)
    held = _turned_size(turns, width, height)
    page = Page(number, *held, to_shown=Affine.turning(turns, *held), has_hidden_text=len(words) < len(drawn))
    page.has_hidden_text |= reader.has_covered_text
    page.absent_fonts = reader.absent_fonts
    for own in counts:
        size = _turned_size(own, width, height)
        lines = _lines([word for word in words if word.run.turns == own], Rect(0, 0, *size))
        if own == turns:
            page.lines = lines
        else:
            page.turned_lines += [
                Line([Word(line.text, line.box.turned(own - turns, *size), line.style)]) for line in lines
            ]
    page.rules, page.curves, page.pictures = (
        [box.turned(-turns, width, height) for box in boxes]
        for boxes in (visible_rules(drawing, width, height), drawing.curves, drawing.pictures)
    )
    return page


def _lie_on_artwork(words: list[_OpenWord], drawing: Drawing, width: float, height: float) -> bool:
    """Invisible words over a picture or over outlines are their transcript. Beside a logo, they are hidden text."""
    artwork = drawing.pictures + drawing.curves
    boxes = [
        Rect(w.left, w.top, w.right, w.bottom).turned(w.run.turns, *_turned_size(w.run.turns, width, height))
        for w in words[:: len(words) // SAMPLED_WORDS + 1]
    ]
    return 2 * sum(any(box.touches(piece) for piece in artwork) for box in boxes) > len(boxes)


def _turned_size(turns: int, width: float, height: float) -> tuple[float, float]:
    return (height, width) if turns % 2 else (width, height)


def _to_shown(source: pypdfium2.PdfPage) -> pypdfium2.PdfMatrix:
    """From the file's own space to points from the top left corner of the page as a viewer shows it."""
    left, bottom, right, top = source.get_bbox()
    upright = pypdfium2.PdfMatrix(1, 0, 0, -1, -left, top)
    return _turned(upright, source.get_rotation() // 90, right - left, top - bottom)


def _turned(matrix: pypdfium2.PdfMatrix, turns: int, width: float, height: float) -> pypdfium2.PdfMatrix:
    for _ in range(turns % 4):
        matrix = matrix.multiply(pypdfium2.PdfMatrix(0, 1, -1, 0, height, 0))
        width, height = height, width
    return matrix


class _TextReader:
    """Reads words in the order they are drawn, each placed on the page turned so that the word is level."""

    def __init__(
        self,
        page: pypdfium2.PdfPage,
        text: Any,
        to_shown: pypdfium2.PdfMatrix,
        drawing: Drawing,
        ligatures: Ligatures,
        covers: Covers | None,
    ) -> None:
        self._ligatures = ligatures
        self._covers = covers
        self._unseen = Unseen(page, text, to_shown, drawing)
        self.has_covered_text = False
        self._text = text
        self._height = page.get_height()
        self._overprinted = drawing.overprinted
        self._levels = tags.heading_levels(page)
        self._frames = [_turned(to_shown, -turns, *page.get_size()) for turns in range(4)]
        self._fonts: dict[bytes, tuple[str, bool, bool]] = {}
        self.absent_fonts: set[str] = set()

    def words(self) -> list[_OpenWord]:
        words: list[_OpenWord] = []
        for character, box, run, space in self._characters():
            last = words[-1] if words and words[-1].run.turns == run.turns else None
            spaced = not last or _is_spaced(last, character, box, run, space)
            if last and not spaced and _is_same_word(last, box, run):
                last.text += character
                last.right = max(box.right, last.right)
            else:
                words.append(_OpenWord(character, *box, run, spaced))
        return words

    def _characters(self) -> Iterator[tuple[str, Rect, _Run, _Space]]:
        text, box = self._text, pdfium.FS_RECTF()
        handle, run, space = b"", None, _Space.NONE
        for index in range(pdfium.FPDFText_CountChars(text)):
            code = pdfium.FPDFText_GetUnicode(text, index)
            character = chr(code) if code < 0x110000 else "\ufffd"
            if character.isspace() and (code >= 0x20 or character in "\t\r\n"):
                inferred = _Space.INFERRED if code == 0x20 else _Space.LINE_BREAK
                space = max(space, inferred if pdfium.FPDFText_IsGenerated(text, index) else _Space.TYPED)
                continue
            item = pdfium.FPDFText_GetTextObject(text, index)
            pdfium.FPDFText_GetLooseCharBox(text, index, box)
            if self._covers is not None and self._covers.hide(box):
                self.has_covered_text, space = True, _Space.TYPED
                continue
            if run is None or bytes(item) != handle:
                handle, run = bytes(item), self._run(item, index, box)
                a, b, c, d, e, f = self._frames[run.turns].get()
            if run.is_watermark:
                continue
            if run.may_be_unseen and self._unseen.hides(index, run.style.color):
                self.has_covered_text, space = True, _Space.TYPED
                continue
            if code == _HYPHEN_AT_LINE_END and pdfium.FPDFText_IsHyphen(text, index):
                character = "-"
            elif code < 0x20 or 0x7F <= code < 0xA0:
                character = self._ligatures().get((run.style.font, code), character)
            left, right = a * box.left + c * box.top + e, a * box.right + c * box.bottom + e
            size, baseline = run.style.size, run.baseline
            if baseline is None:
                baseline = (b * (box.left + box.right) + d * (box.top + box.bottom)) / 2 + f + (0.5 - DESCENT) * size
            place = Rect(min(left, right), baseline - ASCENT * size, max(left, right), baseline + DESCENT * size)
            yield character, place, run, space
            space = _Space.NONE

    def _run(self, item: Any, index: int, box: Any) -> _Run:
        pdfium.FPDFText_GetMatrix(self._text, index, matrix := pdfium.FS_MATRIX())
        shown = pypdfium2.PdfMatrix.from_raw(matrix).multiply(self._frames[0])
        nominal = pdfium.FPDFText_GetFontSize(self._text, index)
        degrees = math.degrees(math.atan2(shown.b * nominal, shown.a * nominal))
        turns = round(degrees / 90) % 4
        lean = abs((degrees + 45) % 90 - 45)
        size = abs(nominal * (shown.a * shown.d - shown.b * shown.c)) / (math.hypot(shown.a, shown.b) or 1)
        name, bold, italic = self._font(item)
        if not name or size < 2:
            # A Type 3 font has a scale of its own, so its nominal size says nothing.
            drawn = abs(box.right - box.left) if (turns % 2) != (self._frames[0].a == 0) else abs(box.top - box.bottom)
            size = size if size > max(drawn / 3, 2) else max(drawn, 1)
        mode = pdfium.FPDFTextObj_GetTextRenderMode(item)
        bold = bold or mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE or bytes(item) in self._overprinted
        color, opacity = paint(pdfium.FPDFPageObj_GetFillColor, item)
        level = self._levels.get(pdfium.FPDFPageObj_GetMarkedContentID(item), 0) if self._levels else 0
        style = Style(round(size, 1), name, bold, italic, color, level)

        x, y = ctypes.c_double(), ctypes.c_double()
        pdfium.FPDFText_GetCharOrigin(self._text, index, x, y)
        baseline = self._frames[turns].on_point(x.value, y.value)[1] if lean < 0.2 else None
        is_slanted = lean > MAX_SKEW_DEGREES
        is_central = abs(self._frames[0].on_point(x.value, y.value)[1] / self._height - 0.5) < 0.25
        watermark = _is_watermark(style, opacity, is_slanted) or (is_central and tags.is_pagination(item))
        is_invisible = mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE
        return _Run(style, turns, baseline, watermark, is_invisible, self._unseen.may_hide(color))

    def _font(self, item: Any) -> tuple[str, bool, bool]:
        font = pdfium.FPDFTextObj_GetFont(item)
        if (key := bytes(font)) not in self._fonts:
            pdfium.FPDFFont_GetBaseFontName(font, buffer := ctypes.create_string_buffer(256), len(buffer))
            name = buffer.value.decode("latin-1").rpartition("+")[2]
            flags = max(pdfium.FPDFFont_GetFlags(font), 0)
            bold, italic = _BOLD.search(name) or flags & _BOLD_FLAG, _ITALIC.search(name) or flags & _ITALIC_FLAG
            if name and not pdfium.FPDFFont_GetIsEmbedded(font):
                self.absent_fonts.add(name)
            self._fonts[key] = name, bool(bold), bool(italic)
        return self._fonts[key]


def _is_spaced(last: _OpenWord, character: str, box: Rect, run: _Run, space: _Space) -> bool:
    size = max(run.style.size, last.run.style.size)
    gap = (box.left - last.right) / size
    if abs(last.bottom - box.bottom) > size or not -1.5 < gap < MAX_GAP_IN_LINE:
        return True
    if wide := is_wide(character) + is_wide(last.text[-1]):
        return gap > MIN_UNTYPED_SPACE or (space == _Space.TYPED and gap > 0.1 * wide)
    return space >= _Space.INFERRED or (gap > MAX_GAP_IN_WORD and (space > _Space.NONE or run.style != last.run.style))


def _is_same_word(last: _OpenWord, box: Rect, run: _Run) -> bool:
    size = run.style.size
    is_next = last.left - 0.1 * size < box.left < last.right + MAX_GAP_IN_WORD * size
    return is_next and last.run.style == run.style and abs(last.bottom - box.bottom) < 0.25 * size


def _is_watermark(style: Style, opacity: int, is_slanted: bool) -> bool:
    ink = (255 - min(style.color.to_bytes(3))) * opacity / 255
    if is_slanted:
        return style.size >= MIN_WATERMARK_SIZE or ink <= MAX_PALE_INK or opacity < 255
    # White text stands on a dark ground.
    return style.size >= MIN_LEVEL_WATERMARK_SIZE and MAX_PALE_INK / 4 < ink <= MAX_PALE_INK


def _lines(drawn: list[_OpenWord], paper: Rect) -> list[Line]:
    lines: list[list[Word]] = []
    for word in _once(drawn):
        if not word.box.touches(paper):
            continue
        if lines and _follows(lines[-1], word):
            if len(lines[-1]) == 1:
                lines[-1][0] = _raised_if_note_mark(word, lines[-1][0])
            lines[-1].append(_raised_if_note_mark(lines[-1][-1], word))
        else:
            lines.append([word])
    return [Line(words) for words in lines]


def _once(drawn: list[_OpenWord]) -> Iterator[Word]:
    """Each word once, though it may be drawn again for bold or for a shadow. PDFium drops only the closest copies."""
    seen: dict[tuple[str, int], list[_OpenWord]] = {}
    for word in drawn:
        style = word.run.style
        reach, band = min(0.15 * style.size, 0.4 * (word.right - word.left)), round(word.top / 10)
        earlier = (other for near in (band - 1, band, band + 1) for other in seen.get((word.text, near), ()))
        if any(abs(other.left - word.left) < reach and abs(other.top - word.top) < reach for other in earlier):
            continue
        seen.setdefault((word.text, band), []).append(word)
        if text := characters.repaired(word.text, style.font):
            yield Word(text, Rect(word.left, word.top, word.right, word.bottom), style, word.after_space)


def _follows(line: list[Word], word: Word) -> bool:
    # An index may stand under an exponent, so the last word of full size is the measure.
    last = max(line[-1:-4:-1], key=lambda other: other.style.size)
    small, large = sorted((last.style.size, word.style.size))
    gap = word.box.left - line[-1].box.right
    is_next = word.box.left > last.box.left - 0.1 * large and -2 * large < gap < MAX_GAP_IN_LINE * large
    return is_next and last.box.y_overlap(word.box) > 0.3 * small and large < 2.2 * small


def _raised_if_note_mark(beside: Word, word: Word) -> Word:
    """Written level, a note mark or an exponent would change the number before it."""
    is_raised = (
        word.style.size < 0.85 * beside.style.size and word.box.bottom < beside.box.bottom - 0.25 * beside.style.size
    )
    return word._replace(text=characters.raised(word.text)) if is_raised else word
