"""Which of a page's tables hold data, and their rows and cells."""

import re
from functools import partial
from itertools import pairwise, takewhile
from operator import is_not

from pressmark_server.parse.web.tree import Element, number_in

_SIGNS = {"✓": re.compile(r"\b(?:check|tick|yes)\b"), "✗": re.compile(r"\b(?:times|xmark|cross|close)\b")}
_DRAWN_CELL = re.compile(r"\b(?:(?:grid)?cell|(?:column|row)header|t[dh])\b")
# No cell of a table of data is as long as this many bytes, about a page. An article in a frame is.
_LONGEST_CELL = 3000
# Browsers clamp a span to this.
_WIDEST_SPAN = 1000


def join_split_tables(body: Element) -> None:
    """To keep a header in sight, a page makes it a table of its own, just before the table of its rows."""
    for parent in list(body.walk()):
        filled = parent.filled()
        for head, rest in pairwise(map(_sole_table, filled)) if len(filled) > 1 else ():
            if head and rest and _is_header_of(rows_of(head), rows_of(rest)):
                rest.children[:0], head.children = head.children, []
                for group in rest.elements():
                    group.parent = rest
                for changed in (head, rest):
                    for element in takewhile(partial(is_not, parent), (changed, *changed.ancestors())):
                        element.measure()


def _sole_table(part: Element | str) -> Element | None:
    """The table that is all there is in it."""
    if isinstance(part, str):
        return None
    if part.tag == "table":
        return part
    return next((_sole_table(child) for child in part.elements() if child.size == part.size), None)


def _is_header_of(head: list[Element], rows: list[Element]) -> bool:
    is_header = all(cell.tag == "th" for row in head for cell in cells_of(row))
    return bool(head and rows) and is_header and all(cell.tag == "td" for cell in cells_of(rows[0]))


def holds_data(element: Element) -> bool:
    """A table that only arranges the page would turn a whole article into one cell."""
    if element.is_data is None:
        element.is_data = (
            element.tag == "table" and element.get("role") not in ("presentation", "none") and _is_grid(element)
        )
    return element.is_data


def _is_grid(table: Element) -> bool:
    rows = [
        cells for row in rows_of(table) if (cells := [cell for cell in cells_of(row) if cell.size or icon_of(cell)])
    ]
    if any(cell.tag == "th" for cells in rows for cell in cells):
        return True
    is_frame = any(inner.tag in ("h1", "h2") for inner in table.walk()) or any(
        cell.size > _LONGEST_CELL
        or 2 * sum(inner.size for inner in cell.elements() if inner.tag == "table") > table.size
        for cells in rows
        for cell in cells
    )
    return not is_frame and 2 * sum(len(cells) > 1 for cells in rows) > len(rows)


def rows_of(table: Element) -> list[Element]:
    """The foot comes last wherever it is written."""
    groups = sorted(table.elements(), key=lambda group: group.tag == "tfoot")
    return [row for group in groups for row in group.elements() if row.tag == "tr"]


def cells_of(row: Element) -> list[Element]:
    return [cell for cell in row.elements() if cell.tag in ("td", "th")]


def is_drawn_row(element: Element) -> bool:
    """A row of a table that is made of boxes."""
    cells = [child for child in element.children if not isinstance(child, str) or child.strip()]
    return len(cells) > 2 and all(
        isinstance(cell, Element) and _DRAWN_CELL.search(f"{cell.get('role')} {cell.names}") for cell in cells
    )


def icon_of(cell: Element) -> str:
    """What a cell says that has only a tick or a cross in it."""
    for inner in list(cell.walk())[1:]:
        if label := inner.get("aria-label") or inner.get("title"):
            return label
        if sign := next((sign for sign, names in _SIGNS.items() if names.search(inner.names)), ""):
            return sign
    return ""


def spans_of(cell: Element, rows_left: int) -> tuple[int, int]:
    down, across = number_in(cell.get("rowspan"), 1) or rows_left, number_in(cell.get("colspan"), 1) or 1
    return min(down, rows_left), min(across, _WIDEST_SPAN)
