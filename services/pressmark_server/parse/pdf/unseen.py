"""Text that the page's own drawing hides: white on white, or in a black box.

Colours and boxes pick the suspects, so that most pages are never drawn. The pixels decide.
"""

import ctypes
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium
from PIL import Image, ImageChops, ImageStat

from pressmark_server.parse.pdf.covers import MAX_SHOWING_THROUGH, scale_of
from pressmark_server.parse.pdf.drawing import Drawing, paint, switched_off
from pressmark_server.parse.pdf.geometry import Rect

# Of 255, in every channel. The palest grey that Word offers is 242, and its darkest but black are 13 to 64.
MIN_WHITE, MAX_BLACK = 240, 64
# Text with a channel above this is meant to be read on a dark ground.
MAX_DARK_TEXT = 160
# In points. Boxes are looked up by the bands of the page that they cross.
_BAND = 20


class _Boxes:
    def __init__(self, boxes: Iterable[Rect], height: float) -> None:
        self._bands: defaultdict[int, list[Rect]] = defaultdict(list)
        for box in boxes:
            for band in range(int(max(box.top, 0) // _BAND), int(min(box.bottom, height) // _BAND) + 1):
                self._bands[band].append(box)

    def around(self, place: Rect) -> Rect | None:
        return next((box for box in self._bands.get(int(place.y // _BAND), ()) if box.holds(place)), None)


class Unseen:
    def __init__(self, page: pypdfium2.PdfPage, text: Any, to_shown: pypdfium2.PdfMatrix, drawing: Drawing) -> None:
        self._page, self._text, self._to_shown, self._drawing = page, text, to_shown, drawing
        self._scale = scale_of(page)
        self._black = [box for box, color in drawing.shades if max(color.to_bytes(3)) <= MAX_BLACK]
        self._grounds: dict[bool, _Boxes] = {}
        self._pixels: dict[bool, tuple[Image.Image, Image.Image]] = {}

    def may_hide(self, color: int) -> bool:
        return _is_white(color) or (bool(self._black) and max(color.to_bytes(3)) <= MAX_DARK_TEXT)

    def hides(self, index: int, color: int) -> bool:
        """Whether the page looks the same without a character of a colour that `may_hide`."""
        is_white = _is_white(color)
        left, right, bottom, top = sides = [ctypes.c_double() for _ in range(4)]
        pdfium.FPDFText_GetCharBox(self._text, index, *sides)
        place = Rect(*self._to_shown.on_rect(left.value, bottom.value, right.value, top.value))
        ground = self._ground(is_white).around(place)
        if bool(ground) == is_white:
            return False
        if ground:
            # A box need not take in the tails of the letters.
            inside = ground.grown(-1)
            place = Rect(*map(max, place[:2], inside[:2]), *map(min, place[2:], inside[2:]))
        x, y, u, v = (int(side * self._scale) for side in place)
        bare, ink = (pixels.crop((x, y, max(x, u) + 1, max(y, v) + 1)) for pixels in self._without(is_white))
        # Text in a font that this machine lacks leaves no ink either, so the ground has to be of its colour too.
        darkest, lightest = ImageStat.Stat(bare).extrema[0]
        is_alike = lightest >= MIN_WHITE if is_white else darkest <= MAX_BLACK
        return is_alike and ImageStat.Stat(ink).extrema[0][1] <= MAX_SHOWING_THROUGH

    def _ground(self, is_white: bool) -> _Boxes:
        """What white text would show on, or what dark text would not."""
        if is_white not in self._grounds:
            drawing = self._drawing
            shown_on = [*(box for box, color in drawing.shades if not _is_white(color)), *drawing.pictures]
            self._grounds[is_white] = _Boxes(shown_on if is_white else self._black, self._page.get_height())
        return self._grounds[is_white]

    def _without(self, is_white: bool) -> tuple[Image.Image, Image.Image]:
        """The page in grey without its white text, or without all the other, and the difference that this makes."""
        if is_white not in self._pixels:
            texts = self._page.get_objects([pdfium.FPDF_PAGEOBJ_TEXT])
            layer = [one for one in texts if _is_white(paint(pdfium.FPDFPageObj_GetFillColor, one)[0]) == is_white]
            whole = self._page.render(self._scale, grayscale=True).to_pil()
            with switched_off(layer):
                bare = self._page.render(self._scale, grayscale=True).to_pil()
            self._pixels[is_white] = bare, ImageChops.difference(whole, bare)
        return self._pixels[is_white]


def _is_white(color: int) -> bool:
    return min(color.to_bytes(3)) >= MIN_WHITE
