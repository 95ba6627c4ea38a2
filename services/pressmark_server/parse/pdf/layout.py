"""From the lines and rules of one page to its paragraphs and tables, in reading order. Needs no other page."""

import re

from pressmark_server.parse.pdf.geometry import Rect, around, clusters_of
from pressmark_server.parse.pdf.order import in_reading_order
from pressmark_server.parse.pdf.page import Page, usual_style
from pressmark_server.parse.pdf.paragraphs import paragraphs_of, usual_line_gap
from pressmark_server.parse.pdf.parts import PageLayout, Paragraph, Part, Role, Table
from pressmark_server.parse.pdf.stacks import Stack, stacks_of, whole_lines
from pressmark_server.parse.pdf.table_search import TableSearch

# Set on the DP-Bench pages. A larger picture is the page's background, or the scan that the text was read from.
MAX_FIGURE_SHARE_OF_PAGE = 0.5
MIN_CURVES_IN_FIGURE = 6
MAX_CURVES = 1500
MAX_FOOTNOTE_SIZE = 0.92

_NOTE_MARK = re.compile(r"\(?[\d⁰¹²³⁴-⁹*†‡①-⑳]")


def lay_out(page: Page) -> PageLayout:
    search = TableSearch(page)
    search.run()
    turned = [line for line in search.lines if line in page.turned_lines]
    stacks = stacks_of(whole_lines([line for line in search.lines if line not in turned]), page.rules)
    gap = usual_line_gap(stacks)
    paragraphs = [p for stack in stacks for p in paragraphs_of(stack, _column(stack, stacks), gap)]
    _mark_labels(paragraphs, [*search.charts, *_figures(page)], page)
    footnotes = _footnotes(paragraphs, search.tables, page)
    body: list[Part] = [*(p for p in paragraphs if p.role != Role.FOOTNOTE), *search.tables]
    asides = [Paragraph([line.text], line.box, line.style, Role.LABEL) for line in turned]
    parts = [*in_reading_order(body), *asides, *in_reading_order(footnotes)]
    return PageLayout(page.number, page.width, page.height, page.turns_to_shown, parts)


def _column(stack: Stack, stacks: list[Stack]) -> Rect:
    """The stack's box, widened to that of the text above and below it if it is too short to show its own width."""
    box = stack.box
    if sum(line.box.right > box.right - line.style.size for line in stack.lines) > 2:
        return box
    beside = [o.box.left for o in stacks if o.box.left > box.right and o.box.y_overlap(box) > 0]
    limit = min(beside, default=float("inf"))
    near = [
        o.box for o in stacks if o.box.x_overlap(box) > 0 and o.box.right < limit and abs(o.box.left - box.left) < 40
    ]
    return around([box, *near])


def _figures(page: Page) -> list[Rect]:
    drawn = clusters_of(page.curves[:MAX_CURVES], 10)
    return page.pictures + [around(curves) for curves in drawn if len(curves) >= MIN_CURVES_IN_FIGURE]


def _mark_labels(paragraphs: list[Paragraph], figures: list[Rect], page: Page) -> None:
    figures = [box for box in figures if box.area < MAX_FIGURE_SHARE_OF_PAGE * page.width * page.height]
    for paragraph in paragraphs:
        box = paragraph.box
        if any(figure.holds(box) and figure.height > 4 * box.height for figure in figures):
            paragraph.role = Role.LABEL


def _footnotes(paragraphs: list[Paragraph], tables: list[Table], page: Page) -> list[Paragraph]:
    """Marks and returns the small print at the foot of a column that starts with a note mark, and all below it."""
    words = [word for line in page.lines if line.box.y < 0.7 * page.height for word in line.words]
    limit = MAX_FOOTNOTE_SIZE * usual_style(words).size if words else 0
    for first in paragraphs:
        if first.box.top > page.height / 2 and first.style.size < limit and _NOTE_MARK.match(first.lines[0]):
            column = first.box._replace(bottom=page.height)
            below = [p for p in paragraphs if p.box.top >= column.top and p.box.x_overlap(column) > 0]
            is_last = all(p.style.size < limit or len(p.lines) == 1 and p.box.top > 0.9 * page.height for p in below)
            if is_last and len(first.lines[0]) > 8 and not any(table.box.touches(column) for table in tables):
                for paragraph in below:
                    paragraph.role = Role.FOOTNOTE
    return [paragraph for paragraph in paragraphs if paragraph.role == Role.FOOTNOTE]
