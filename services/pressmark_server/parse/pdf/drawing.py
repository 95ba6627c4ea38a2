"""The objects that a page draws: its rules, curves and pictures, and how its text is painted."""

import ctypes
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from pressmark_server.parse.pdf.geometry import Rect

# Word draws a border as a filled rectangle, up to 3 points thick.
MAX_RULE_THICKNESS = 3.2
# A stroke that is this close to level or upright is so.
MAX_SLANT = 0.8
# Text is printed again within this distance to look bold. The narrowest letter of small print is twice as wide.
MAX_OVERPRINT_OFFSET = 0.7
# A longer path is artwork, or text turned into outlines. A whole table drawn as one path stays below it.
MAX_PATH_SEGMENTS = 4000
WHITE = 0xFFFFFF

Point = tuple[float, float]


@dataclass
class Drawing:
    """Boxes are in the space of the matrix that `read_drawing` was given."""

    rules: list[Rect] = field(default_factory=list)
    # These show only on a shaded ground.
    white_rules: list[Rect] = field(default_factory=list)
    shades: list[tuple[Rect, int]] = field(default_factory=list)
    curves: list[Rect] = field(default_factory=list)
    pictures: list[Rect] = field(default_factory=list)
    # The handles, as bytes, of the text objects that are printed twice.
    overprinted: set[bytes] = field(default_factory=set)


def read_drawing(page: pypdfium2.PdfPage, to_page: pypdfium2.PdfMatrix) -> Drawing:
    """Call this before the page's text is loaded, for the sake of `_keep_text_without_glyphs`."""
    drawing = Drawing()
    sides = [ctypes.c_float() for _ in range(4)]
    last_text, last_bounds = b"", (0.0, 0.0, 0.0, 0.0)
    top_level = (pdfium.FPDFPage_GetObject(page.raw, i) for i in range(pdfium.FPDFPage_CountObjects(page.raw)))
    for item, kind, matrix in _objects(top_level, to_page):
        pdfium.FPDFPageObj_GetBounds(item, *sides)
        bounds = (sides[0].value, sides[1].value, sides[2].value, sides[3].value)
        if kind == pdfium.FPDF_PAGEOBJ_TEXT:
            if all(abs(a - b) < MAX_OVERPRINT_OFFSET for a, b in zip(bounds, last_bounds, strict=True)):
                drawing.overprinted |= {last_text, bytes(item)}
            last_text, last_bounds = bytes(item), bounds
            if bounds[0] == bounds[2] and bounds[1] == bounds[3]:
                _keep_text_without_glyphs(item)
        elif kind == pdfium.FPDF_PAGEOBJ_IMAGE:
            box = Rect(*matrix.on_rect(*bounds))
            if min(box.width, box.height) <= MAX_RULE_THICKNESS:
                _add_rectangle(drawing, box, 0)
            else:
                drawing.pictures.append(box)
        elif kind == pdfium.FPDF_PAGEOBJ_PATH:
            _add_path(drawing, item, matrix, Rect(*matrix.on_rect(*bounds)))
    return drawing


def paint(getter: Any, item: Any) -> tuple[int, int]:
    """The colour as 0xRRGGBB, and its opacity up to 255."""
    red, green, blue, alpha = ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint(255)
    getter(item, red, green, blue, alpha)
    return red.value << 16 | green.value << 8 | blue.value, alpha.value


@contextmanager
def switched_off(items: Sequence[pypdfium2.PdfObject]) -> Iterator[None]:
    """While it lasts, the page is drawn without them."""
    for item in items:
        pdfium.FPDFPageObj_SetIsActive(item, False)
    yield
    for item in items:
        pdfium.FPDFPageObj_SetIsActive(item, True)


def _objects(items: Iterator[Any], matrix: pypdfium2.PdfMatrix) -> Iterator[tuple[Any, int, pypdfium2.PdfMatrix]]:
    for item in items:
        kind = pdfium.FPDFPageObj_GetType(item)
        if kind == pdfium.FPDF_PAGEOBJ_FORM:
            inner = [pdfium.FPDFFormObj_GetObject(item, i) for i in range(pdfium.FPDFFormObj_CountObjects(item))]
            yield from _objects(iter(inner), _matrix(item).multiply(matrix))
        else:
            yield item, kind, matrix


def _matrix(item: Any) -> pypdfium2.PdfMatrix:
    pdfium.FPDFPageObj_GetMatrix(item, matrix := pdfium.FS_MATRIX())
    return pypdfium2.PdfMatrix.from_raw(matrix)


def _keep_text_without_glyphs(item: Any) -> None:
    """PDFium skips text that covers no area, as one Chinese character does if neither file nor machine has its font.

    A stroke gives it an area, which the transform makes PDFium measure again.
    """
    pdfium.FPDFTextObj_SetTextRenderMode(item, pdfium.FPDF_TEXTRENDERMODE_STROKE)
    pdfium.FPDFPageObj_SetStrokeWidth(item, 1)
    pdfium.FPDFPageObj_Transform(item, 1, 0, 0, 1, 0, 0)


def _add_path(drawing: Drawing, item: Any, outer: pypdfium2.PdfMatrix, bounds: Rect) -> None:
    filled, stroked = ctypes.c_int(), ctypes.c_int()
    pdfium.FPDFPath_GetDrawMode(item, filled, stroked)
    color, opacity = paint(pdfium.FPDFPageObj_GetStrokeColor if stroked else pdfium.FPDFPageObj_GetFillColor, item)
    if stroked and filled and not opacity:
        stroked.value = 0
        color, opacity = paint(pdfium.FPDFPageObj_GetFillColor, item)
    if not opacity:
        return
    outlines = _outlines(item, _matrix(item).multiply(outer))
    if outlines is None:
        drawing.curves.append(bounds)
    for points in outlines or ():
        edges = [Rect(min(x, u), min(y, v), max(x, u), max(y, v)) for (x, y), (u, v) in pairwise(points)]
        xs, ys = zip(*points, strict=True)
        box = Rect(min(xs), min(ys), max(xs), max(ys))
        if min(box.width, box.height) <= MAX_RULE_THICKNESS:
            _add_rectangle(drawing, box, color)
        elif any(min(edge.width, edge.height) > MAX_SLANT for edge in edges):
            drawing.curves.append(box)
        else:
            if filled:
                _add_rectangle(drawing, box, paint(pdfium.FPDFPageObj_GetFillColor, item)[0])
            for edge in edges if stroked else ():
                _add_rectangle(drawing, edge, color)


def _outlines(item: Any, matrix: pypdfium2.PdfMatrix) -> list[list[Point]] | None:
    """The corners of each part of a path, or None if it is curved."""
    count = pdfium.FPDFPath_CountSegments(item)
    if count > MAX_PATH_SEGMENTS:
        return None
    outlines: list[list[Point]] = []
    x, y = ctypes.c_float(), ctypes.c_float()
    for index in range(count):
        segment = pdfium.FPDFPath_GetPathSegment(item, index)
        kind = pdfium.FPDFPathSegment_GetType(segment)
        if kind == pdfium.FPDF_SEGMENT_BEZIERTO:
            return None
        if kind == pdfium.FPDF_SEGMENT_MOVETO or not outlines:
            outlines.append([])
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        outlines[-1].append(matrix.on_point(x.value, y.value))
    return outlines


def _add_rectangle(drawing: Drawing, box: Rect, color: int) -> None:
    rules = drawing.white_rules if color == WHITE else drawing.rules
    if min(box.width, box.height) > MAX_RULE_THICKNESS:
        drawing.shades.append((box, color))
    elif box.width >= box.height:
        rules.append(Rect(box.left, box.y, box.right, box.y))
    else:
        rules.append(Rect(box.x, box.top, box.x, box.bottom))
