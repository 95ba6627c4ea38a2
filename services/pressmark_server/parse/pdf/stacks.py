"""Whole lines from their pieces, and stacks of lines that follow each other closely in one column."""

import re
from bisect import bisect
from dataclasses import dataclass
from itertools import pairwise

from pressmark_server.parse.pdf import wording
from pressmark_server.parse.pdf.geometry import Rect, around, rows_of
from pressmark_server.parse.pdf.page import Line

# In font sizes, set on the DP-Bench pages. Justified text opens gaps as wide as a gutter, but not line after line.
MIN_GUTTER = 0.6
MAX_JUSTIFIED_GAP = 2.6
MAX_GAP_AFTER_MARKER = 5
GUTTER_REACH = 6
MAX_INDENT = 3.1
# Double spacing leaves a little over one size between lines, and Chinese official documents about as much.
MAX_LINE_GAP = 1.45
MIN_DROP_CAPITAL = 2

_NUMBER = re.compile(r"\d{1,4}(?:\.\d{1,2})?|[ivx]{1,4}")
_FORMULA_NUMBER = re.compile(r"\([\d.]{1,6}\)")


@dataclass
class Stack:
    lines: list[Line]
    box: Rect


def whole_lines(pieces: list[Line]) -> list[Line]:
    rows = rows_of(_with_drop_capitals_set_in(pieces))
    pages = _pages_of_entries(rows)
    lines: list[Line] = []
    for index, row in enumerate(rows):
        lines.append(row[0])
        for piece in row[1:]:
            if piece in pages or _is_one_line(lines[-1], piece, rows, index):
                first = piece.words[0]
                apart = first.box.left - lines[-1].box.right > 0.15 * first.style.size
                lines[-1] = Line([*lines[-1].words, first._replace(after_space=apart), *piece.words[1:]])
            else:
                lines.append(piece)
    return lines


def _pages_of_entries(rows: list[list[Line]]) -> set[Line]:
    """The numbers that end the lines of a table of contents. They rise down the page, as those of an axis do not."""
    ends = [
        row[-1]
        for row in rows
        if len(row) > 1 and _NUMBER.fullmatch(row[-1].text) and any(map(str.isalpha, row[-2].text))
    ]
    numbers = [int(end.text) if end.text.isdecimal() else 0 for end in ends]
    rising = sum(a <= b for a, b in pairwise(numbers))
    return set(ends) if rising >= max(2, 0.8 * (len(ends) - 1)) else set()


def _with_drop_capitals_set_in(lines: list[Line]) -> list[Line]:
    for capital in [line for line in lines if len(line.text) == 1 and line.text.isupper()]:
        beside = [
            line
            for line in lines
            if MIN_DROP_CAPITAL * line.style.size < capital.style.size
            and line.box.y_overlap(capital.box) > line.style.size / 2
            and abs(line.box.left - capital.box.right) < 2 * line.style.size
        ]
        if len(beside) > 1:
            first = min(beside, key=lambda line: line.box.top)
            moved = {
                id(line): line.words[0]._replace(box=line.words[0].box._replace(left=capital.box.left))
                for line in beside
            }
            moved[id(first)] = moved[id(first)]._replace(text=capital.text + first.words[0].text)
            lines = [Line([moved[id(o)], *o.words[1:]]) if id(o) in moved else o for o in lines if o is not capital]
    return lines


def _is_one_line(start: Line, piece: Line, rows: list[list[Line]], index: int) -> bool:
    size = max(start.style.size, piece.style.size)
    gap = Rect(start.box.right, piece.box.top, piece.box.left, piece.box.bottom)
    if gap.width < MIN_GUTTER * size:
        return True
    if gap.width < MAX_GAP_AFTER_MARKER * size and (wording.is_marker(start.text) or _NUMBER.fullmatch(start.text)):
        return not _NUMBER.fullmatch(piece.text)
    if _FORMULA_NUMBER.fullmatch(piece.text) and "=" in start.text:
        return True
    near = [line.box for row in rows[max(0, index - 2) : index + 3] for line in row]
    is_bridged = any(box.left < gap.left and gap.right < box.right and box.y_overlap(gap) > -size for box in near)
    limit = MAX_JUSTIFIED_GAP * size * (2 if is_bridged else 1)
    return gap.width <= limit and not _is_gutter(gap, size, rows, index)


def _is_gutter(gap: Rect, size: float, rows: list[list[Line]], index: int) -> bool:
    """Whether the gap goes on through the lines above and below, with text on both sides."""
    on_left = on_right = 0.0
    for others in (rows[max(0, index - 12) : index][::-1], rows[index + 1 : index + 13]):
        left, right = gap.left, gap.right
        for row in others:
            if -row[0].box.y_overlap(gap) > GUTTER_REACH * size:
                break
            after = bisect([line.box.x for line in row], gap.x)
            left = max([left, *(line.box.right for line in row[:after])])
            right = min([right, *(line.box.left for line in row[after:])])
            if right - left < MIN_GUTTER * size:
                break
            on_left += after > 0
            if after < len(row) and (offset := abs(row[after].box.left - gap.right)) < MAX_INDENT * size:
                # A river in justified text wanders, and does not last.
                on_right += 1 if offset < 0.1 * size or offset > 0.9 * size else 0.5
    return min(on_left, on_right) >= (1 if gap.width > 1.5 * size else 2)


def stacks_of(lines: list[Line], rules: list[Rect]) -> list[Stack]:
    """A stack ends where it would fork into two columns or meet another, or at a rule."""
    lines = sorted(lines, key=lambda line: line.box.y)
    floors = [rule for rule in rules if rule.width]
    below: list[list[int]] = [[] for _ in lines]
    above: list[list[int]] = [[] for _ in lines]
    for index, line in enumerate(lines):
        for other in range(index + 1, len(lines)):
            box = lines[other].box
            if box.top - line.box.bottom > MAX_LINE_GAP * line.style.size:
                break
            nearest = lines[below[index][0]].box if below[index] else box
            if box.x_overlap(line.box) > 0 and box.level_with(nearest):
                below[index].append(other)
                above[other].append(index)
    stacks: dict[int, list[Line]] = {}
    for index, line in enumerate(lines):
        previous = above[index][0] if len(above[index]) == 1 else None
        if previous is not None and len(below[previous]) == 1 and not _is_ruled_off(lines[previous], line, floors):
            stacks[index] = stacks.pop(previous)
            stacks[index].append(line)
        else:
            stacks[index] = [line]
    return [Stack(stack, around(line.box for line in stack)) for stack in stacks.values()]


def _is_ruled_off(upper: Line, lower: Line, floors: list[Rect]) -> bool:
    """An underline does not count: it lies within its line's box."""
    top, bottom = upper.box.bottom + 0.25 * upper.style.size, lower.box.top
    return any(top < rule.top < bottom and rule.x_overlap(lower.box) > lower.box.width / 2 for rule in floors)
