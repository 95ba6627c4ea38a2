"""What a reviewer is shown of an Office file or an e-mail: a JSON object that GetImage gives under one fixed id.

It is made whole on each request and kept nowhere, so a look costs one conversion and leaves nothing to erase.
"""

import re
from base64 import b64encode
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from typing import Any

import orjson
import pypdfium2

from pressmark.v1.content_pb2 import ImageContent, SourceType
from pressmark_server.parse import libreoffice
from pressmark_server.parse.mail.lines import as_lines
from pressmark_server.parse.previews import MOST_LINES, PRINTED

# The pages come in one answer. A hundred of text are about 10 MB; photographs reach the limit of bytes sooner.
MOST_PAGES, _MOST_PICTURE_BYTES = 100, 16 * 2**20
# In pixels: small print is legible in a zoomed pane.
_LONG_SIDE = 1400


def of(source_type: SourceType.ValueType, content: bytes) -> ImageContent | None:
    if source_type == SourceType.SOURCE_TYPE_EMAIL:
        lines = as_lines(content)
        likeness = {"lines": list(islice(lines, MOST_LINES)), "more": next(lines, None) is not None}
    elif source_type not in PRINTED:
        return None
    elif libreoffice.program():
        likeness = _printed(content, *PRINTED[source_type])
    else:
        likeness = {"needs_libreoffice": True}
    return ImageContent(media_type="application/json", data=orjson.dumps(likeness))


def _printed(content: bytes, extension: str, program: str) -> dict[str, Any]:
    options = {
        # Without them, the slides that follow would have the wrong numbers.
        "ExportHiddenSlides": {"type": "boolean", "value": "true"},
        "PageRange": {"type": "string", "value": f"1-{MOST_PAGES + 1}"},
    }
    printed = libreoffice.convert(content, extension, f"pdf:{program}_pdf_Export:{orjson.dumps(options).decode()}")
    pages: list[dict[str, Any]] = []
    size = 0
    with pypdfium2.PdfDocument(printed) as pdf:
        while len(pages) < min(len(pdf), MOST_PAGES) and size < _MOST_PICTURE_BYTES:
            page = pdf[len(pages)]
            pixels = page.render(_LONG_SIDE / max(page.get_size())).to_pil()
            # The quickest method of encoding.
            pixels.save(saved := BytesIO(), "WEBP", method=0)
            picture = b64encode(saved.getvalue()).decode()
            size += len(picture)
            pages.append({"size": page.get_size(), "picture": picture, "lines": list(_lines(page))})
            page.close()
        return {"pages": pages, "more": len(pages) < len(pdf)}


def _lines(page: pypdfium2.PdfPage) -> Iterator[tuple[str, tuple[float, float, float, float]]]:
    """Each with its left, top, right and bottom, in points from the top left corner."""
    layer, height = page.get_textpage(), page.get_height()
    for line in re.finditer(r"[^\r\n]+", layer.get_text_range()):
        if boxes := [layer.get_rect(index) for index in range(layer.count_rects(line.start(), len(line[0])))]:
            lefts, bottoms, rights, tops = zip(*boxes, strict=True)
            yield line[0], (min(lefts), height - max(tops), max(rights), height - min(bottoms))
