"""A Word table as a grid: its merged cells, and rows that an author typed as lines inside one row."""

from collections.abc import Iterator
from itertools import dropwhile, zip_longest
from typing import NamedTuple

from pressmark_server.parse import limits
from pressmark_server.parse.office_parts import Element, is_true
from pressmark_server.parse.table_headers import is_number
from pressmark_server.parse.tables import Cell, Grid
from pressmark_server.parse.word.paragraph import Item, Paragraph, as_text
from pressmark_server.parse.word.styles import value

# Two lines in a cell are as likely a value and a remark.
FEWEST_STACKED_LINES = 3


class Row(NamedTuple):
    element: Element
    cells: list[tuple[Element, list[Item]]]


def table_grid(rows: list[Row]) -> Grid:
    cells: list[Cell] = []
    # For each column, which of the cells is the lowest that starts in it.
    lowest: dict[int, int] = {}
    for number, (row, texts) in enumerate((one, texts) for one in rows for texts in _unstacked(one)):
        column = int(value(row.element, "trPr/gridBefore", "0"))
        is_header = is_true(value(row.element, "trPr/tblHeader"))
        for (element, items), text in zip(row.cells, texts, strict=True):
            span = max(int(value(element, "tcPr/gridSpan", "1")), 1)
            limits.check_cells(len(rows) * (column + span))
            if not text and value(element, "tcPr/vMerge", "restart") != "restart" and column in lowest:
                above = cells[lowest[column]]
                cells[lowest[column]] = above._replace(row_span=number - above.row + 1)
            elif not text and value(element, "tcPr/hMerge", "restart") != "restart" and column and cells:
                cells[-1] = cells[-1]._replace(column_span=cells[-1].column_span + span)
            else:
                bold = all(isinstance(item, Paragraph) and (item.bold or not item.words) for item in items)
                lowest[column] = len(cells)
                cells.append(Cell(text, number, column, 1, span, is_header, bold))
            column += span
    grid = Grid()
    for cell in cells:
        grid.add(cell)
    return grid


def _unstacked(row: Row) -> Iterator[list[str]]:
    """A cell of labels, one under the other, beside cells of as many numbers, is a row for each label."""
    texts = ["\n".join(map(as_text, items)).rstrip() for _, items in row.cells]
    stacks = [[line.strip() for line in text.split("\n")] for text in texts]
    if len(stacks) > 1 and len(stacks[0]) >= FEWEST_STACKED_LINES:
        # A line break in a label may only wrap it.
        labels = [" ".join(as_text(item).split()) for item in row.cells[0][1]]
        for lines in (stacks, _without_padding(stacks), _without_padding([labels, *stacks[1:]])):
            if lines and all(len(stack) <= len(lines[0]) for stack in lines) and _has_values_for_all(lines):
                # A single value holds for all the lines.
                spread = (stack * len(lines[0]) if len(stack) == 1 else stack for stack in lines)
                yield from map(list, zip_longest(*spread, fillvalue=""))
                return
    yield texts


def _has_values_for_all(stacks: list[list[str]]) -> bool:
    labels, *others = stacks
    return any(len(stack) == len(labels) < 2 * sum(map(is_number, stack)) for stack in others)


def _without_padding(stacks: list[list[str]]) -> list[list[str]]:
    """Blank lines keep a value level with a label that wraps. Nothing, if one might stand for a missing value."""
    bodies = [list(dropwhile(lambda line: not line, stack)) for stack in stacks]
    compact = [
        [*stack[: len(stack) - len(body)], *filter(None, body)] for stack, body in zip(stacks, bodies, strict=True)
    ]
    is_certain = all(len(lines) in (len(compact[0]), len(stack)) for lines, stack in zip(compact, stacks, strict=True))
    return compact if is_certain else []
