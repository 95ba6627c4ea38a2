"""Running headers, footers and page numbers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from pressmark_server.parse.pdf.parts import PageLayout, Paragraph, Part, Role

# Of the page's height. Word's default header and footer lie in the outer 9%; books with wide margins reach 14%.
MARGIN_SHARE = 0.15
HEADER_SHARE = 0.09
# In points, from page to page. A cover page often has its header a little higher than the rest.
MAX_SHIFT = 8
# A chapter's running header repeats on every other page, and not throughout.
MAX_PAGES_APART = 2
# The first line of the body also repeats now and then, but at its height most pages have something else.
MIN_REPEATED_SHARE = 0.6
# A longer number is that of an invoice or a year, even if it rises by one with each page.
MAX_PAGE_NUMBER = 1500
# Furniture is never set larger than the text by this much. A title that every slide or form repeats is.
TITLE_SIZE = 1.25

_PAGE_NUMBER = re.compile(
    r"[-–—·|\[ ]*(?:(?i:page|p\.)\s*|[A-Z]{1,2}-|\d{1,2} ?- ?)?(\d{1,4}|[ivx]{1,6})(?:\s*(?:/|of)\s*\d+)?[-–—·|\] ]*"
    r"|(?:[第共]\s*\d+\s*页[\s,，/]*){1,2}"
)
# In "第 3 页", "Page 3 of 8" and "- 3 -". One such as "2-3" starts anew in each chapter.
_PRINTED_NUMBER = re.compile(r"第\s*(\d+)|^[^\d共]*(\d+)(?!\d|\s*-\s*\d)")


class _Candidate(NamedTuple):
    page: PageLayout
    part: Part
    numbers: list[int]
    # How far its middle is below the top edge or, if negative, above the bottom edge.
    height: int


def drop_furniture(pages: list[PageLayout], body_size: float) -> None:
    dropped: set[int] = set()
    by_wording: defaultdict[str, list[_Candidate]] = defaultdict(list)
    for page in pages:
        for part in _in_margins(page):
            if isinstance(part, Paragraph) and part.style.size > TITLE_SIZE * body_size and part.role != Role.LABEL:
                continue
            text = " ".join(part.lines if isinstance(part, Paragraph) else (cell.text for cell in part.cells))
            if _is_page_number(text, part, page, len(pages)):
                dropped.add(id(part))
            height = round(part.box.y if part.box.y < page.height / 2 else part.box.y - page.height)
            numbers = [int(number) for number in re.findall(r"\d{1,9}", text)]
            by_wording[re.sub(r"[\d\s]+", "", text)].append(_Candidate(page, part, numbers, height))
    dropped |= _running(list(by_wording.values()), pages, dropped)
    for page in pages:
        page.parts = [part for part in page.parts if id(part) not in dropped]


def printed_number(page: PageLayout) -> int:
    """The page's own number, or 0 if it shows none or several."""
    texts = [(part.text, part) for part in _in_margins(page) if isinstance(part, Paragraph)]
    numbers = [_PRINTED_NUMBER.search(text) for text, part in texts if _is_page_number(text, part, page, 2)]
    return int(numbers[0][1] or numbers[0][2]) if len(numbers) == 1 and numbers[0] else 0


def _in_margins(page: PageLayout) -> Iterator[Part]:
    margin = MARGIN_SHARE * page.height
    for part in page.parts:
        box = part.box
        is_upright = isinstance(part, Paragraph) and part.role == Role.LABEL and box.height > box.width
        at_side = box.right < 0.1 * page.width or box.left > 0.9 * page.width
        if box.bottom < margin or box.top > page.height - margin or (is_upright and at_side):
            yield part


def _is_page_number(text: str, part: Part, page: PageLayout, page_count: int) -> bool:
    """It stands at the edge of the text, unlike a figure in a chart."""
    if not (found := _PAGE_NUMBER.fullmatch(text)) or len(page.parts) == 1 == page_count:
        return False
    if (found[1] or "").isdecimal() and int(found[1]) > max(MAX_PAGE_NUMBER, page.number):
        return False
    box, at_top = part.box, part.box.y < page.height / 2
    return sum(other.box.bottom < box.y if at_top else other.box.top > box.y for other in page.parts) <= 2


def _running(groups: list[list[_Candidate]], pages: list[PageLayout], page_numbers: set[int]) -> set[int]:
    """The ids of the parts that repeat, at a height where little else stands."""
    repeated = [
        [one for i, one in enumerate(group) if any(_repeats(one, other) for other in group[max(0, i - 4) : i + 5])]
        for group in groups
    ]
    known = page_numbers | {id(one.part) for group in repeated for one in group}

    @cache
    def is_outside_the_body(height: int) -> bool:
        found = [[p for p in page.parts if p.box.top <= height % page.height <= p.box.bottom] for page in pages]
        running = sum(any(id(part) in known for part in parts) for parts in found)
        return running >= max(MIN_REPEATED_SHARE * sum(map(bool, found)), min(3, len(pages) / 2))

    return {
        id(one.part)
        for group in repeated
        for one in group[_is_title(group) :]
        if any(is_outside_the_body(one.height + shift) for shift in (0, -MAX_SHIFT // 2, MAX_SHIFT // 2))
    }


def _repeats(one: _Candidate, other: _Candidate) -> bool:
    """Whether both stand at one height on pages near each other, with no number changed but that of the page."""
    apart = other.page.number - one.page.number
    limit = max(MAX_PAGE_NUMBER, one.page.number)
    return (
        0 < abs(apart) <= MAX_PAGES_APART
        and abs(one.height - other.height) <= MAX_SHIFT
        and len(one.numbers) == len(other.numbers)
        and all(a == b or (b - a == apart and a <= limit) for a, b in zip(one.numbers, other.numbers, strict=True))
    )


def _is_title(group: list[_Candidate]) -> bool:
    """What stands where the body could start, and is the same on each page, is worth keeping once."""
    is_low = bool(group) and group[0].height > HEADER_SHARE * group[0].page.height
    return is_low and group[0].numbers == group[-1].numbers
