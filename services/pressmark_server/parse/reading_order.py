"""The order in which people read the shapes of a slide."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

# Text boxes are drawn larger than their text, so neighbours overlap a little. This much of each side is ignored.
OVERLAP_SHARE = 0.15
# Columns of cards or text are about equally wide, and labels are much narrower than what they label.
COLUMN_WIDTH_RATIO = 1.6
# A column's heading is much less tall than its text. The rows of a grid are alike.
HEADING_HEIGHT_RATIO = 1.3


class Rectangle(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


def reading_order(boxes: Sequence[Rectangle]) -> list[int]:
    """Indexes: row by row and from left to right, but a column that has a heading is read to its end first."""
    return _ordered(boxes, list(range(len(boxes))))


def grids(boxes: Sequence[Rectangle | None]) -> list[list[list[int]]]:
    """Indexes of boxes in reading order, as rows, with rows of the same columns together. None stands alone."""

    def in_line(one: int, other: int, across: bool) -> bool:
        first, second = boxes[one], boxes[other]
        return bool(first and second and len(_cut([first, second], [0, 1], across)) == 1)

    rows: list[list[int]] = []
    for index in range(len(boxes)):
        if rows and in_line(index - 1, index, across=False) and not in_line(index - 1, index, across=True):
            rows[-1].append(index)
        else:
            rows.append([index])
    found: list[list[list[int]]] = []
    for above, row in pairwise([[], *rows]):
        if 1 < len(row) == len(above) and all(in_line(*pair, across=True) for pair in zip(above, row, strict=True)):
            found[-1].append(row)
        else:
            found.append([row])
    return found


def _ordered(boxes: Sequence[Rectangle], indexes: list[int]) -> list[int]:
    bands: list[list[int]] = []
    for band in _cut(boxes, indexes, across=False):
        if bands and _form_columns(boxes, bands[-1], band):
            bands[-1] += band
        else:
            bands.append(band)
    parts = bands if len(bands) > 1 else _cut(boxes, indexes, across=True)
    if len(parts) == 1:
        return sorted(indexes, key=lambda index: (boxes[index].top, boxes[index].left))
    return [index for part in parts for index in _ordered(boxes, part)]


def _cut(boxes: Sequence[Rectangle], indexes: list[int], across: bool) -> list[list[int]]:
    """The groups between which a straight line passes, from left to right or from top to bottom."""
    spans = []
    for index in indexes:
        start, end = boxes[index][0::2] if across else boxes[index][1::2]
        margin = min(end - start, *_size(boxes[index])) * OVERLAP_SHARE
        spans.append((start + margin, end - margin, index))
    groups: list[list[int]] = []
    reach = float("-inf")
    for start, end, index in sorted(spans):
        if start > reach:
            groups.append([])
        groups[-1].append(index)
        reach = max(reach, end)
    return groups


def _size(box: Rectangle) -> tuple[float, float]:
    return box.right - box.left, box.bottom - box.top


def _form_columns(boxes: Sequence[Rectangle], upper: list[int], lower: list[int]) -> bool:
    columns = _cut(boxes, upper + lower, across=True)
    if len(columns) < 2 or len(_cut(boxes, upper, across=True)) != len(columns):
        return False
    widths = sorted(max(boxes[i].right for i in column) - min(boxes[i].left for i in column) for column in columns)
    first, second = sorted(max(_size(boxes[index])[1] for index in band) for band in (upper, lower))
    is_started = len(upper) > len(columns)
    is_even = all(wider <= narrower * COLUMN_WIDTH_RATIO for narrower, wider in pairwise(widths))
    return is_even and (is_started or second >= first * HEADING_HEIGHT_RATIO)
