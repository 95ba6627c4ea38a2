"""What a page's annotations hide: a filled shape, a black marker, an opaque stamp, a mark for redaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium
from PIL import Image, ImageChops, ImageFilter, ImageStat

from pressmark_server.parse.pdf.drawing import switched_off

# Pixels for each point. A poster or a plan gets fewer.
SCALE, MAX_PIXELS = 2, 4_000_000
# Of 255. Print that keeps less than a tenth of its contrast cannot be read.
MAX_SHOWING_THROUGH = 25
# In points: half the height of the smallest print. A thinner stroke, as of a pen or of a comment's letters, hides none.
MIN_HALF_THICKNESS = 2
MIN_COVERED_SHARE = 0.6

# A field is read as part of the page. The icon or window of a note is not put there to hide anything.
_NO_COVERS = (
    pdfium.FPDF_ANNOT_LINK,
    pdfium.FPDF_ANNOT_WIDGET,
    pdfium.FPDF_ANNOT_TEXT,
    pdfium.FPDF_ANNOT_POPUP,
    pdfium.FPDF_ANNOT_FILEATTACHMENT,
    pdfium.FPDF_ANNOT_SOUND,
)


class Covers:
    """The hidden parts of a page. Sides are in the file's own space."""

    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self._left, self._bottom, self._right, self._top = page.get_bbox()
        self._scale = scale_of(page)
        self._mask = _without_strokes(_opaque(page, self._scale), round(MIN_HALF_THICKNESS * self._scale))
        for annotation in _annotations(page):
            for sides in _undrawn_areas(annotation):
                self._mask.paste(255, self._pixels(*sides))

    def __bool__(self) -> bool:
        return self._mask.getbbox() is not None

    def hide(self, box: Any) -> bool:
        """Whether a character is hidden. Its box has room above and below it, which a cover need not take."""
        room = (box.top - box.bottom) / 4
        part = self._mask.crop(self._pixels(box.left, box.bottom + room, box.right, box.top - room))
        return ImageStat.Stat(part).mean[0] >= MIN_COVERED_SHARE * 255

    def blank_out(self, page: pypdfium2.PdfPage) -> None:
        """Paints the copy in memory white there. OCR would take black for a blot."""
        white = Image.new("RGBA", self._mask.size, "white")
        white.putalpha(self._mask)
        picture = pypdfium2.PdfImage.new(page.pdf)
        picture.set_bitmap(pypdfium2.PdfBitmap.from_pil(white))
        width, height = self._right - self._left, self._top - self._bottom
        picture.set_matrix(pypdfium2.PdfMatrix(width, 0, 0, height, self._left, self._bottom))
        page.insert_obj(picture)

    def _pixels(self, left: float, bottom: float, right: float, top: float) -> tuple[int, int, int, int]:
        x, u = sorted(int((side - self._left) * self._scale) for side in (left, right))
        y, v = sorted(int((self._top - side) * self._scale) for side in (top, bottom))
        width, height = self._mask.size
        x, u = (min(max(side, -1), width) for side in (x, u))
        y, v = (min(max(side, -1), height) for side in (y, v))
        return x, y, u + 1, v + 1


def scale_of(page: pypdfium2.PdfPage) -> float:
    return float(min(SCALE, (MAX_PIXELS / (page.get_width() * page.get_height())) ** 0.5))


def covers_of(page: pypdfium2.PdfPage) -> Covers | None:
    if all(pdfium.FPDFAnnot_GetSubtype(annotation) in _NO_COVERS for annotation in _annotations(page)):
        return None
    return Covers(page) or None


def _annotations(page: pypdfium2.PdfPage) -> Iterator[Any]:
    for number in range(pdfium.FPDFPage_GetAnnotCount(page)):
        annotation = pdfium.FPDFPage_GetAnnot(page, number)
        try:
            yield annotation
        finally:
            pdfium.FPDFPage_CloseAnnot(annotation)


def _opaque(page: pypdfium2.PdfPage, scale: float) -> Image.Image:
    """Where the annotations look the same on white as on black."""
    with _covers_alone(page):
        on_white, on_black = (
            page.render(scale, rotation=-page.get_rotation() % 360, fill_color=(grey, grey, grey, 255)).to_pil()
            for grey in (255, 0)
        )
    red, green, blue = ImageChops.difference(on_white.convert("RGB"), on_black.convert("RGB")).split()
    contrast = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    return contrast.point(lambda value: 255 * (value <= MAX_SHOWING_THROUGH))


@contextmanager
def _covers_alone(page: pypdfium2.PdfPage) -> Iterator[None]:
    flags = [pdfium.FPDFAnnot_GetFlags(annotation) for annotation in _annotations(page)]
    for annotation in _annotations(page):
        if pdfium.FPDFAnnot_GetSubtype(annotation) in _NO_COVERS:
            pdfium.FPDFAnnot_SetFlags(annotation, pdfium.FPDF_ANNOT_FLAG_HIDDEN)
    with switched_off(list(page.get_objects(max_depth=1))):
        yield
    for annotation, own in zip(_annotations(page), flags, strict=True):
        pdfium.FPDFAnnot_SetFlags(annotation, own)


def _without_strokes(mask: Image.Image, radius: int) -> Image.Image:
    cores = mask.filter(ImageFilter.BoxBlur(radius)).point(lambda value: 255 * (value == 255))
    return cores.filter(ImageFilter.BoxBlur(radius)).point(lambda value: 255 * (value > 0))


def _undrawn_areas(annotation: Any) -> Iterator[tuple[float, float, float, float]]:
    """A mark for redaction is an outline until it is applied. PDFium draws no polygon that lacks an appearance."""
    kind = pdfium.FPDFAnnot_GetSubtype(annotation)
    is_bare = pdfium.FPDFAnnot_HasKey(annotation, b"IC") and not pdfium.FPDFAnnot_HasKey(annotation, b"AP")
    if kind != pdfium.FPDF_ANNOT_REDACT and not (kind == pdfium.FPDF_ANNOT_POLYGON and is_bare):
        return
    pdfium.FPDFAnnot_GetRect(annotation, box := pdfium.FS_RECTF())
    yield box.left, box.bottom, box.right, box.top
