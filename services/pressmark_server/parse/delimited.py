"""CSV and TSV, read as a sheet is.

Docling's CSV backend takes the separator from the first line, which may be a title, and drops blank lines, after
which no row's number is known. So this calls the `csv` module, which that backend wraps.
"""

import csv
import re
import sys
from collections import Counter
from collections.abc import Iterator
from io import StringIO
from itertools import islice

from pressmark.v1.content_pb2 import Location, ParsedDocument
from pressmark_server.parse import limits, previews, rejection
from pressmark_server.parse.omissions import Omissions
from pressmark_server.parse.sheet_layout import column_blocks
from pressmark_server.parse.tables import MAX_LINES_ABOVE_HEADER, Cell, Grid, cell_range

# In order of preference when two fit equally: a comma is the likeliest to be part of a value.
SEPARATORS = "\t;,|"
# Enough rows for the table to outnumber any lines above it.
SAMPLE_ROWS = 200
# Excel obeys such a first line, and does not show it.
_SEPARATOR_LINE = re.compile(r'"?sep=([^"\r\n])"?(?:\r\n?|\n)', re.I)

csv.field_size_limit(sys.maxsize)


def read(text: str) -> ParsedDocument:
    omissions, grid = Omissions(), _grid(text)
    preview = previews.of_sheet("", grid)
    blocks = list(column_blocks(grid, lambda *corners: Location(cell_range=cell_range(*corners)), omissions))
    document = ParsedDocument(blocks=blocks, previews=[preview])
    omissions.record(document)
    return document


def _grid(text: str) -> Grid:
    if declared := _SEPARATOR_LINE.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(SEPARATORS, key=lambda candidate: _fit(text, candidate))
    # Counting takes a twentieth of the time that reading does.
    count = 0
    for values in _rows(text, separator):
        limits.check_cells(count := count + len(values) - values.count(""))
    grid = Grid()
    for row, values in enumerate(_rows(text, separator)):
        for column, value in enumerate(values):
            value = value.strip()
            # ="007" is how an export keeps Excel from dropping the zeros.
            grid.add(Cell(value[2:-1] if value[:2] == '="' and value[-1] == '"' else value, row, column))
    return grid


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    rows_read = 0
    try:
        for values in csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True):
            yield values
            rows_read += 1
    except csv.Error as error:
        raise rejection.unreadable(
            f"Row {rows_read + 1} has a quoted value that does not end where its cell does.",
            "Close the quotation mark, and double any quotation mark inside a value.",
        ) from error


def _fit(text: str, separator: str) -> tuple[int, bool]:
    """How many rows the separator splits into the same number of cells, unless it leaves too many of them whole."""
    rows = islice(csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True), SAMPLE_ROWS)
    widths = Counter(len(row) for row in rows if any(row))
    lone = widths.pop(1, 0)
    if not widths or widths.total() < min(lone, 2) or lone > max(widths.total(), MAX_LINES_ABOVE_HEADER):
        return 0, separator == ","
    return max(widths.values()), False
