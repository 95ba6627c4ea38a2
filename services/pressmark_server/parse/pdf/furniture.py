"""Running headers, footers and page numbers."""

import re
from collections import defaultdict
from collections.abc import Iterator

from pressmark_server.parse.pdf.parts import PageLayout, Paragraph, Part, Role

# Of the page's height. Word's default header and footer lie in the outer 9%; books with wide margins reach 14%.
MARGIN_SHARE = 0.15
# In points, from page to page.
MAX_SHIFT = 6
# A chapter's running header repeats on every other page, and not throughout.
MAX_PAGES_APART = 2

_NUMBER = r"(?:\d{1,4}|[ivx]{1,6})"
_PAGE_NUMBER = re.compile(
    rf"[-–—·|\[( ]*(?:(?i:page|p\.)\s*|[A-Z]{{1,2}}-)?{_NUMBER}(?:\s*(?:/|of)\s*\d+)?[-–—·|\]) ]*"
    r"|(?:[第共]\s*\d+\s*页[\s,，/]*){1,2}"
)


def drop_furniture(pages: list[PageLayout]) -> None:
    places: defaultdict[str, list[tuple[PageLayout, Part, list[int]]]] = defaultdict(list)
    dropped: set[int] = set()
    for page in pages:
        for part in _in_margins(page):
            text = " ".join(part.lines if isinstance(part, Paragraph) else (cell.text for cell in part.cells))
            if _PAGE_NUMBER.fullmatch(text) and _is_outermost(part, page) and len(page.parts) > 1:
                dropped.add(id(part))
            numbers = [int(number) for number in re.findall(r"\d{1,9}", text)]
            places[re.sub(r"[\d\s]+", "", text)].append((page, part, numbers))
    for seen in places.values():
        repeated = [
            part
            for index, (page, part, _) in enumerate(seen)
            if any(_repeats(seen[index], other) for other in seen[max(0, index - 4) : index + 5])
        ]
        if len(repeated) >= (2 if len(pages) <= 4 else 3):
            dropped |= set(map(id, repeated))
    for page in pages:
        _drop_from_the_edges(page, dropped)


def _in_margins(page: PageLayout) -> Iterator[Part]:
    margin = MARGIN_SHARE * page.height
    for part in page.parts:
        box = part.box
        is_aside = isinstance(part, Paragraph) and part.role == Role.LABEL and box.height > box.width
        at_side = box.right < 0.1 * page.width or box.left > 0.9 * page.width
        if box.bottom < margin or box.top > page.height - margin or (is_aside and at_side):
            yield part


def _is_outermost(part: Part, page: PageLayout) -> bool:
    """Whether it stands clear of the text, unlike a figure in a chart or the number of a chapter."""
    sizes = [other.style.size for other in page.parts if isinstance(other, Paragraph) and other is not part]
    is_large = isinstance(part, Paragraph) and part.style.size > 1.3 * max(sizes, default=12)
    return not is_large and sum(_is_beyond(other, part, page) for other in page.parts) <= 2


def _is_beyond(other: Part, part: Part, page: PageLayout) -> bool:
    return other.box.bottom < part.box.y if part.box.y < page.height / 2 else other.box.top > part.box.y


def _repeats(one: tuple[PageLayout, Part, list[int]], other: tuple[PageLayout, Part, list[int]]) -> bool:
    """Whether both stand at one height on pages near each other, with no numbers changed but that of the page."""
    (page, part, numbers), (other_page, other_part, other_numbers) = one, other
    apart = other_page.number - page.number
    shift = part.box.top - other_part.box.top
    return (
        0 < abs(apart) <= MAX_PAGES_APART
        and min(abs(shift), abs(shift - page.height + other_page.height)) <= MAX_SHIFT
        and len(numbers) == len(other_numbers)
        and all(b - a in (0, apart) for a, b in zip(numbers, other_numbers, strict=True))
    )


def _drop_from_the_edges(page: PageLayout, dropped: set[int]) -> None:
    page.parts = [part for part in page.parts if id(part) not in dropped]
