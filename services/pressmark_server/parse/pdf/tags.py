"""What a file says about its own structure: tags and bookmarks."""

import ctypes
import re
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

# Real structure trees are a dozen deep.
MAX_TAG_DEPTH = 40


class Bookmark(NamedTuple):
    title: str
    page: int
    # From 1.
    level: int


def bookmarks(pdf: pypdfium2.PdfDocument) -> list[Bookmark]:
    found = []
    for mark in pdf.get_toc():
        if (destination := mark.get_dest()) and (index := destination.get_index()) is not None:
            found.append(Bookmark(_title(mark), index + 1, mark.level + 1))
    return found


def _title(mark: pypdfium2.PdfBookmark) -> str:
    try:
        return str(mark.get_title())
    except UnicodeDecodeError:
        # Some writers cut a long title in the middle of a character.
        return ""


def heading_levels(page: pypdfium2.PdfPage) -> dict[int, int]:
    """For each piece of marked content that is tagged H1 to H6, by its id, that number."""
    levels: dict[int, int] = {}
    if tree := pdfium.FPDF_StructTree_GetForPage(page.raw):
        for index in range(pdfium.FPDF_StructTree_CountChildren(tree)):
            _collect_levels(pdfium.FPDF_StructTree_GetChildAtIndex(tree, index), 0, MAX_TAG_DEPTH, levels)
        pdfium.FPDF_StructTree_Close(tree)
    return levels


def _collect_levels(element: Any, level: int, depth_left: int, levels: dict[int, int]) -> None:
    if not element or not depth_left:
        return
    pdfium.FPDF_StructElement_GetType(element, name := ctypes.create_string_buffer(64), len(name))
    if heading := re.match(r"H([1-6])\0", name.raw.decode("utf-16-le", "replace")):
        level = int(heading[1])
    for index in range(pdfium.FPDF_StructElement_CountChildren(element)):
        if level and (content := pdfium.FPDF_StructElement_GetChildMarkedContentID(element, index)) >= 0:
            levels[content] = level
        _collect_levels(pdfium.FPDF_StructElement_GetChildAtIndex(element, index), level, depth_left - 1, levels)


def is_pagination(item: Any) -> bool:
    """Whether a page object is marked as a header, footer or watermark. PDFium cannot say which."""
    marks = (pdfium.FPDFPageObj_GetMark(item, index) for index in range(pdfium.FPDFPageObj_CountMarks(item)))
    return any(
        pdfium.FPDFPageObjMark_GetParamValueType(mark, b"Subtype") == pdfium.FPDF_OBJECT_NAME and _is_artifact(mark)
        for mark in marks
    )


def _is_artifact(mark: Any) -> bool:
    name = (ctypes.c_ushort * 16)()
    pdfium.FPDFPageObjMark_GetName(mark, name, ctypes.sizeof(name), ctypes.c_ulong())
    return bytes(name).startswith("Artifact".encode("utf-16-le"))
