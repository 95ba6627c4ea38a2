"""The parts of an original that GetImage can show to someone who compares it with its parse result."""

from collections.abc import Iterable, Iterator
from itertools import islice

import orjson

from pressmark.v1.content_pb2 import Box, Image, Location, SourceType
from pressmark_server.parse import pictures
from pressmark_server.parse.tables import Grid

# More than anyone compares by eye, and few enough to add only milliseconds to a parse.
_MOST_CELLS = 10_000
# A browser lays out this many in about a second.
MOST_LINES = 10_000
# No parse result names it, and only a reviewer or an admin gets it. See `likeness`.
LIKENESS_ID = "likeness"
# The formats whose likeness is printed, with their extension and the part of LibreOffice that opens them.
PRINTED = {
    SourceType.SOURCE_TYPE_DOCX: ("docx", "writer"),
    SourceType.SOURCE_TYPE_DOC: ("doc", "writer"),
    SourceType.SOURCE_TYPE_ODT: ("odt", "writer"),
    SourceType.SOURCE_TYPE_PPTX: ("pptx", "impress"),
    SourceType.SOURCE_TYPE_PPT: ("ppt", "impress"),
    SourceType.SOURCE_TYPE_ODP: ("odp", "impress"),
}


def of_pages(file_id: str, sizes: Iterable[tuple[int, tuple[float, float]]]) -> Iterator[Image]:
    """Takes each page's number with its width and height."""
    for page, (width, height) in sizes:
        yield Image(id=f"{file_id}-{page}", location=Location(page=page, box=Box(right=width, bottom=height)))


def of_sheet(name: str, grid: Grid) -> Image:
    cells = ((row, column, cell.text) for row in sorted(grid.rows) for column, cell in grid.rows[row].items())
    shown = list(islice(cells, _MOST_CELLS))
    content = orjson.dumps({"cells": shown, "more": next(cells, None) is not None})
    return Image(id=pictures.keep(content), location=Location(sheet=name))
