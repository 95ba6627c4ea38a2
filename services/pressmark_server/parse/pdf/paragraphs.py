"""Where, in a stack of lines, one paragraph ends and the next begins."""

import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median_low

from pressmark_server.parse.pdf import wording
from pressmark_server.parse.pdf.geometry import Rect, box_of
from pressmark_server.parse.pdf.page import Line, Style, usual_style
from pressmark_server.parse.pdf.parts import Paragraph, Role
from pressmark_server.parse.pdf.stacks import Stack

# In font sizes, set on the DP-Bench pages and on Chinese reports.
MIN_SIZE_STEP = 0.08
MIN_EXTRA_SPACE = 0.28
MIN_INDENT = 0.7
# Room for this much more than the next word shows that a line was ended on purpose.
MIN_SPARE_ROOM = 2
# Lines of a narrower stack are labels or addresses, and say nothing of where the column ends.
MIN_COLUMN_WIDTH = 12
MIN_PAGE_NUMBER_GAP = 3
# English is often set ragged, though not to less than this share of the column. Titles are wrapped by hand.
MIN_RAGGED_SHARE = 0.6
MIN_TITLE_POINTS = 14

_BLANK_TO_FILL = re.compile("_{5,}")
# "Table 2 shows" starts a sentence.
_REFERS_TO_FIGURE = re.compile(r"[\d.-]*(?<!\.) (?:[a-z]{2,}|[是中所为列显给])")


def paragraphs_of(stack: Stack, column: Rect, usual_gap: float) -> Iterator[Paragraph]:
    """`column` is as wide as the text around the stack, and `usual_gap` is the page's, between wrapped lines."""
    gaps = [lower.box.top - upper.box.bottom for upper, lower in pairwise(stack.lines)]
    lines = [stack.lines[0]]
    for index, line in enumerate(stack.lines[1:]):
        around = [
            gaps[i]
            for i in range(max(0, index - 2), min(len(gaps), index + 3))
            if i != index and _same_size(stack.lines[i], stack.lines[i + 1])
        ]
        usual = min(around) if len(around) > 1 else min([*around, max(usual_gap, 0.3 * line.style.size)])
        if _starts_paragraph(lines, line, gaps[index] - max(usual, 0), column):
            yield _paragraph(lines, column)
            lines = []
        lines.append(line)
    yield _paragraph(lines, column)


def usual_line_gap(stacks: list[Stack]) -> float:
    gaps = [
        lower.box.top - upper.box.bottom
        for stack in stacks
        for upper, lower in pairwise(stack.lines)
        if upper.box.right > stack.box.right - 3 * upper.style.size and not wording.SENTENCE_END.search(upper.text)
    ]
    return median_low(gaps) if gaps else 0


def _same_size(one: Line, other: Line) -> bool:
    return abs(one.style.size - other.style.size) <= MIN_SIZE_STEP * max(one.style.size, other.style.size)


def _starts_paragraph(lines: list[Line], line: Line, extra_space: float, column: Rect) -> bool:
    last, size = lines[-1], line.style.size
    ended = bool(wording.SENTENCE_END.search(last.text)) or last.text.endswith((":", "：", ";", "；"))
    is_short = _has_room(last, line, column)
    if last.style.tagged_level != line.style.tagged_level or _is_contents_entry(last) or not _same_size(last, line):
        return True
    if line.text[0].islower() and not (ended or is_short or wording.starts_item(line.text)):
        # A formula in the line may have pushed it down.
        return extra_space > size
    if extra_space > MIN_EXTRA_SPACE * size:
        return True
    is_heading_end = len(lines) <= 2 and _is_uniform(lines) and _is_uniform([line])
    if _is_restyled(last, line) and (is_short or is_heading_end or (ended and line.style.bold)):
        return True
    indent = (line.box.left - last.box.left) / size
    if _is_labelled(line.text, after_a_stop=ended or is_short or indent < -MIN_INDENT):
        return True
    if abs(last.box.x - line.box.x) < 0.3 * size and abs(indent) > 0.3:
        # Centred lines are short without being last.
        return ended and is_short
    if ended:
        hangs = len(lines) == 1 and wording.starts_item(last.text)
        return is_short or (indent > MIN_INDENT and not hangs) or (indent < -MIN_INDENT and len(lines) > 1)
    is_title = (last.style.bold and line.style.bold) or size >= MIN_TITLE_POINTS
    is_chinese = wording.is_wide(last.text[-1])
    return is_short and (is_chinese or (not is_title and last.box.width < MIN_RAGGED_SHARE * column.width))


def _is_labelled(text: str, after_a_stop: bool) -> bool:
    """Whether a line starts an item or caption. A number or dash can also come first by the chance of wrapping."""
    if wording.BULLET.match(text) and text[0] not in "-–—*o":
        return True
    labels = (wording.BULLET, wording.ITEM_NUMBER, wording.CLAUSE_NUMBER, wording.CAPTION, wording.SOURCE_NOTE)
    return after_a_stop and any(label.match(text) for label in labels)


def _is_contents_entry(line: Line) -> bool:
    *title, page = line.words
    is_far = bool(title) and page.box.left - title[-1].box.right > MIN_PAGE_NUMBER_GAP * page.style.size
    return (is_far and page.text.isdecimal()) or bool(wording.CONTENTS_ENTRY.search(line.text))


def _has_room(last: Line, line: Line, column: Rect) -> bool:
    """Whether the line's first word would have fitted on the line before."""
    word = line.words[0]
    first = re.match(r"[!-~]+|.", word.text)
    needed = word.box.width * (len(first[0]) if first else 1) / len(word.text)
    return column.right - last.box.right > needed + MIN_SPARE_ROOM * last.style.size


def _look(style: Style) -> tuple[bool, bool, int]:
    return style.bold, style.italic, style.color


def _is_restyled(last: Line, line: Line) -> bool:
    ends = last.words[-1].style, line.words[0].style
    is_other_font = (
        last.style.font != line.style.font
        and len({w.style.font for w in last.words}) == 1
        and not wording.is_wide(line.text[0])
        and all(w.style.font != last.style.font for w in line.words)
    )
    return is_other_font or (_look(ends[0]) != _look(ends[1]) and _look(last.style) != _look(line.style))


def _is_uniform(lines: list[Line]) -> bool:
    words = [word for line in lines for word in line.words if any(map(str.isalpha, word.text))]
    if not words:
        return True
    usual = usual_style(words)
    odd = sum(len(w.text) for w in words if (w.style.bold, w.style.color) != (usual.bold, usual.color))
    return odd <= 0.1 * sum(len(word.text) for word in words)


def _paragraph(lines: list[Line], column: Rect) -> Paragraph:
    style = usual_style(word for line in lines for word in line.words)
    left = lines[0].box.left
    margin = lines[1].box.left if len(lines) > 1 else column.left
    slack = max(3 * style.size, 0 if wording.is_wide(lines[-1].text[-1]) else 0.15 * column.width)
    return Paragraph(
        [_BLANK_TO_FILL.sub("____", line.text) for line in lines],
        box_of(lines),
        style,
        _role(lines),
        left,
        is_uniform=_is_uniform(lines),
        ends_full=column.width > MIN_COLUMN_WIDTH * style.size and lines[-1].box.right > column.right - slack,
        is_indented=left > margin + MIN_INDENT * style.size,
    )


def _role(lines: list[Line]) -> Role:
    first = lines[0].text
    if _is_contents_entry(lines[-1]):
        return Role.CONTENTS_ENTRY
    if (label := wording.CAPTION.match(first)) and not _REFERS_TO_FIGURE.match(first, label.end()):
        return Role.CAPTION
    if wording.SOURCE_NOTE.match(first):
        return Role.CAPTION
    if wording.starts_item(first):
        return Role.LIST_ITEM
    return Role.CODE if all(word.style.is_typewriter for line in lines for word in line.words) else Role.BODY
