"""What only the file's own objects can tell, because PDFium passes over it in silence."""

import logging
import re
import zlib
from functools import cached_property
from io import BytesIO

import pypdf
from pypdf.generic import ArrayObject, StreamObject

# pypdf's warnings quote the file.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)

_PIECE_BYTES = 1 << 20
_SHOWS_TEXT = re.compile(rb"\([^)]*[^\s)][^)]*\)\s*Tj|[0-9A-Fa-f]>\s*Tj")


class Streams:
    def __init__(self, content: bytes) -> None:
        self._content = content

    @cached_property
    def _pages(self) -> list[pypdf.PageObject]:
        try:
            return list(pypdf.PdfReader(BytesIO(self._content)).pages)
        except Exception:
            # PDFium opens files that pypdf cannot. Nothing more is then known of them.
            return []

    def is_damaged(self, index: int) -> bool:
        """Whether a page's content is missing or cannot all be inflated. PDFium draws what it gets, if anything."""
        if (
            index >= len(self._pages)
            or (contents := self._pages[index].raw_get("/Contents") if "/Contents" in self._pages[index] else None)
            is None
        ):
            return False
        try:
            contents = contents.get_object()
            streams = [item.get_object() for item in contents] if isinstance(contents, ArrayObject) else [contents]
            return not all(isinstance(stream, StreamObject) and _is_whole(stream) for stream in streams)
        except Exception:
            return True


def _is_whole(stream: StreamObject) -> bool:
    filters = stream.get("/Filter", [])
    data = stream._data
    for name in (
        filters.get_object() if isinstance(filters.get_object() if filters else [], list) and filters else [filters]
    ):
        if name == "/ASCII85Decode":
            data = pypdf.filters.ASCII85Decode.decode(data)
        elif name == "/FlateDecode":
            # Without the zlib header and checksum, which some writers get wrong.
            inflater, data = zlib.decompressobj(-15), data[2:]
            is_empty = not data
            while inflater.decompress(data, _PIECE_BYTES):
                data = inflater.unconsumed_tail
            return is_empty or inflater.eof
    return True
