"""From the lines and rules of one page to its paragraphs and tables, in reading order. Needs no other page."""

import math
import re
from bisect import bisect
from typing import NamedTuple

from pressmark_server.parse.pdf import wording
from pressmark_server.parse.pdf.geometry import Rect, around, clusters_of
from pressmark_server.parse.pdf.order import in_reading_order
from pressmark_server.parse.pdf.page import Page, usual_style
from pressmark_server.parse.pdf.paragraphs import paragraphs_of, usual_line_gap
from pressmark_server.parse.pdf.parts import PageLayout, Paragraph, Part, Role, Table
from pressmark_server.parse.pdf.stacks import Stack, stacks_of, whole_lines
from pressmark_server.parse.pdf.tables.search import TableSearch

# Set on the DP-Bench pages. A larger picture is the page's background, or the scan that the text was read from.
MAX_FIGURE_SHARE_OF_PAGE = 0.5
MIN_CURVES_IN_FIGURE = 6
MAX_LABEL_WORDS = 12
# These two keep a map or a plan, with thousands of each, from taking time by the square.
MAX_CURVES = 1500
NEIGHBOURS = 60

MAX_FOOTNOTE_SIZE = 0.92
# In points.
MAX_INDENT = 40
MIN_FIGURE_SIDE = 60

_NOTE_MARK = re.compile(r"\(?[\d⁰¹²³⁴-⁹*†‡①-⑳]")


class _Figure(NamedTuple):
    box: Rect


def lay_out(page: Page) -> PageLayout:
    search = TableSearch(page)
    search.run()
    turned = set(page.turned_lines)
    stacks = stacks_of(whole_lines([line for line in search.lines if line not in turned]), page.rules)
    boxes = sorted([stack.box for stack in stacks] + [table.box for table in search.tables], key=lambda box: box.top)
    gap = usual_line_gap(stacks)
    paragraphs = [p for stack in stacks for p in paragraphs_of(stack, _column(stack, boxes, page), gap)]
    figures = _figures(page, search.charts)
    _mark_labels(paragraphs, figures)
    footnotes = _footnotes(paragraphs, search.tables, page)
    body: list[Part] = [*(p for p in paragraphs if p.role != Role.FOOTNOTE), *search.tables]
    asides = [Paragraph([line.text], line.box, line.style, Role.LABEL) for line in search.lines if line in turned]
    parts = [*_ordered(body, figures), *asides, *in_reading_order(footnotes)]
    return PageLayout(page.number, page.width, page.height, page.turns_to_shown, parts)


def _column(stack: Stack, others: list[Rect], page: Page) -> Rect:
    """The stack's box, widened to that of what is above and below it if it is too short to show its own width."""
    box, size = stack.box, stack.lines[0].style.size
    if sum(line.box.right > box.right - size for line in stack.lines) > 2:
        return box
    place = bisect(others, box.top, key=lambda other: other.top)
    others = others[max(0, place - NEIGHBOURS) : place + NEIGHBOURS]
    limit = min((o.left for o in others if o.left > box.right and o.y_overlap(box) > 0), default=math.inf)
    column = around([box, *(o for o in others if o.right < limit and abs(o.left - box.left) < MAX_INDENT)])
    if all(other.right <= column.right for other in others) and len(page.lines) < NEIGHBOURS:
        # Where all lines are short, the longest is no measure. The margins are then taken to be about alike.
        longest = sum(line.box.right > column.right - size for line in page.lines)
        return column if longest > 2 else column._replace(right=max(column.right, 0.9 * page.width - column.left))
    return column


def _ordered(parts: list[Part], figures: list[Rect]) -> list[Part]:
    """A picture holds its place in a column, so that the text beside it is not taken for a band of its own."""
    clear = [_Figure(box) for box in figures if not any(box.grown(-4).touches(part.box) for part in parts)]
    items: list[Part | _Figure] = [*parts, *clear]
    return [item for item in in_reading_order(items) if not isinstance(item, _Figure)]


def _figures(page: Page, charts: list[Rect]) -> list[Rect]:
    drawn = [
        around(curves) for curves in clusters_of(page.curves[:MAX_CURVES], 10) if len(curves) >= MIN_CURVES_IN_FIGURE
    ]
    largest = MAX_FIGURE_SHARE_OF_PAGE * page.width * page.height
    boxes = (*page.pictures, *charts, *drawn)
    return [box for box in boxes if min(box.width, box.height) >= MIN_FIGURE_SIDE and box.area < largest]


def _mark_labels(paragraphs: list[Paragraph], figures: list[Rect]) -> None:
    for paragraph in paragraphs:
        box = paragraph.box
        is_inside = any(figure.holds(box) and figure.height > 4 * box.height for figure in figures)
        is_tick = all(map(wording.VALUE.fullmatch, paragraph.lines))
        if is_tick or (is_inside and wording.length(paragraph.text) <= MAX_LABEL_WORDS):
            paragraph.role = Role.LABEL


def _footnotes(paragraphs: list[Paragraph], tables: list[Table], page: Page) -> list[Paragraph]:
    """Marks and returns the small print at the foot of a column that starts with a note mark, and all below it."""
    upper = [line for line in page.lines if line.box.y < 0.7 * page.height]
    words = [word for line in upper or page.lines for word in line.words]
    limit = MAX_FOOTNOTE_SIZE * usual_style(words).size if words else 0
    for first in paragraphs:
        if first.box.top > page.height / 2 and first.style.size < limit and _NOTE_MARK.match(first.lines[0]):
            # The end of a note from the page before has no mark.
            above = (p for p in paragraphs if p.style.size == first.style.size and p.box.touches(first.box, limit))
            column = around(p.box for p in above if p.role != Role.CAPTION)._replace(bottom=page.height)
            below = [p for p in paragraphs if p.box.top >= column.top and p.box.x_overlap(column) > 0]
            is_last = all(p.style.size < limit or (len(p.lines) == 1 and p.box.top > 0.9 * page.height) for p in below)
            if is_last and len(first.lines[0]) > 8 and not any(table.box.touches(column) for table in tables):
                for paragraph in below:
                    paragraph.role = Role.FOOTNOTE
    return [paragraph for paragraph in paragraphs if paragraph.role == Role.FOOTNOTE]
