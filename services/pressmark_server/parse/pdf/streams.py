"""What only the file's own objects can tell, because PDFium passes over it in silence."""

import logging
import re
import zlib
from collections.abc import Iterator
from functools import cached_property
from io import BytesIO
from typing import Any

from pypdf import PageObject, PdfReader
from pypdf.filters import ASCII85Decode
from pypdf.generic import ArrayObject, StreamObject

# pypdf's warnings quote the file.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)

_PIECE_BYTES = 1 << 20
# Word gives a blank page one space to show. Anything longer, or bytes that are no operators, was meant to be seen.
_NOT_BLANK = re.compile(rb"\([^)]{4,}\)\s*Tj|(?:[\x80-\xff][^()]{0,8}){8}")
_LIGATURE_NAME = re.compile(r"/([A-Za-z](?:_[A-Za-z])+|f[fil]|ff[il])(?:\.\w+)?")


class Streams:
    """pypdf raises anything at all on a damaged file, so each question has an answer for that."""

    def __init__(self, content: bytes, page_count: int) -> None:
        self._content = content
        self._page_count = page_count

    @cached_property
    def _pages(self) -> list[PageObject]:
        """Empty if pypdf does not see the pages that PDFium does."""
        try:
            pages = list(PdfReader(BytesIO(self._content)).pages)
        except Exception:
            return []
        return pages if len(pages) == self._page_count else []

    def is_damaged(self, index: int, looks_blank: bool) -> bool:
        """Whether some of a page's content is missing or corrupt. PDFium draws what it gets, if anything."""
        if not self._pages:
            return looks_blank
        if "/Contents" not in self._pages[index]:
            return False
        try:
            streams = _items(self._pages[index]["/Contents"])
            is_whole = all(_is_whole(stream) for stream in streams)
            return not is_whole or (looks_blank and any(_NOT_BLANK.search(stream.get_data()) for stream in streams))
        except Exception:
            return True

    def ligatures(self, index: int) -> dict[tuple[str, int], str]:
        """By font and code, the letters of glyphs with names such as "f_i", for which PDFium gives the bare code."""
        try:
            fonts: Any = self._pages[index]["/Resources"]
            return dict(found for font in fonts["/Font"].values() for found in _ligatures(font.get_object()))
        except Exception:
            return {}


def _items(one_or_many: Any) -> list[Any]:
    found = one_or_many.get_object()
    return [item.get_object() for item in found] if isinstance(found, ArrayObject) else [found]


def _is_whole(stream: StreamObject) -> bool:
    # The base class gives the bytes as stored. pypdf's own inflating hides faults, as PDFium's does.
    data = StreamObject.get_data(stream)
    for name in _items(stream.get("/Filter", ArrayObject())):
        if name == "/ASCII85Decode":
            data = ASCII85Decode.decode(data)
        elif name == "/FlateDecode" and data.strip():
            return inflates_to_its_end(data) or _ends_with_an_operator(stream)
    return True


def inflates_to_its_end(data: bytes) -> bool:
    inflater = zlib.decompressobj()
    while not inflater.eof and inflater.decompress(data, _PIECE_BYTES):
        data = inflater.unconsumed_tail
    return inflater.eof


def _ends_with_an_operator(stream: StreamObject) -> bool:
    """Some writers leave out the end of the compressed stream, though all the content is there."""
    return stream.get_data().rstrip().endswith((b"Q", b"EMC"))


def _ligatures(font: Any) -> Iterator[tuple[tuple[str, int], str]]:
    encoding = font.get("/Encoding", ArrayObject()).get_object()
    code = 0
    for entry in _items(encoding["/Differences"]) if isinstance(encoding, dict) and "/Differences" in encoding else ():
        if isinstance(entry, int):
            code = entry
            continue
        if letters := _LIGATURE_NAME.fullmatch(entry):
            yield (font.get("/BaseFont", "/")[1:].rpartition("+")[2], code), letters[1].replace("_", "")
        code += 1
