"""Which paragraphs are headings, and of what level. Both depend on the styles of the whole document."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from pressmark_server.parse.pdf import wording
from pressmark_server.parse.pdf.page import Style
from pressmark_server.parse.pdf.parts import PageLayout, Paragraph, Part, Role
from pressmark_server.parse.pdf.tags import Bookmark

# Set on the DP-Bench pages and on Chinese reports. Sizes are in those of the body text, and lengths in words.
LARGER = 1.1
MUCH_LARGER = 1.35
SMALLER = 0.9
MAX_WORDS = 18
MAX_LARGE_WORDS = 30
MAX_PLAIN_WORDS = 12
MARGIN_SHARE = 0.085
DEEPEST_LEVEL = 6


class _Rank(NamedTuple):
    """What tells the level of a heading."""

    # As the file's bookmarks or tags give it, or 0.
    declared: int
    size: float
    numbering: int | None
    bold: bool
    italic: bool


def mark_headings(pages: list[PageLayout], bookmarks: list[Bookmark]) -> None:
    body = _body_style(pages)
    marks: defaultdict[int, dict[str, int]] = defaultdict(dict)
    for mark in bookmarks:
        marks[mark.page][_letters(mark.title)] = mark.level
    above: list[tuple[_Rank, int]] = []
    for page in pages:
        for index, part in enumerate(page.parts):
            if not isinstance(part, Paragraph):
                continue
            text = wording.unwrapped(part.lines)
            if part.role == Role.CODE and part.style.font == body.font:
                part.role = Role.BODY
            declared = _declared_level(part, text, marks[page.number])
            if declared or _looks_like_heading(part, text, body, page, index):
                style = part.style
                rank = _Rank(declared, style.size, wording.heading_rank(text), style.bold, style.italic)
                part.role, part.heading_level = Role.HEADING, _level(rank, above)


def _body_style(pages: list[PageLayout]) -> Style:
    counts: Counter[Style] = Counter()
    for part in (part for page in pages for part in page.parts):
        if isinstance(part, Paragraph):
            # Notes and labels decide only where there is nothing else.
            weight = 10 if part.role in (Role.BODY, Role.LIST_ITEM, Role.CODE) else 1
            counts[part.style] += weight * sum(map(len, part.lines)) * min(len(part.lines), 2)
    return max(counts, key=counts.__getitem__, default=Style(0))


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text)).casefold()


def _declared_level(paragraph: Paragraph, text: str, marks: dict[str, int]) -> int:
    if wording.length(text) > MAX_LARGE_WORDS or paragraph.role == Role.CAPTION or not (letters := _letters(text)):
        return 0
    return marks.pop(letters, 0) or paragraph.style.tagged_level


def _looks_like_heading(paragraph: Paragraph, text: str, body: Style, page: PageLayout, index: int) -> bool:
    style, box = paragraph.style, paragraph.box
    size, words = style.size / body.size, wording.length(text)
    if paragraph.role not in (Role.BODY, Role.LIST_ITEM) or not _reads_like_heading(text):
        return False
    following = page.parts[index + 1] if index + 1 < len(page.parts) else None
    if size >= MUCH_LARGER:
        return words <= MAX_LARGE_WORDS and len(paragraph.lines) <= 4
    in_margin = box.bottom < MARGIN_SHARE * page.height or box.top > (1 - MARGIN_SHARE) * page.height
    if words > MAX_WORDS or len(paragraph.lines) > 3 or in_margin:
        return False
    numbering = wording.heading_rank(text)
    is_sentence = text.endswith(("。", "；", ";")) or (text.endswith(".") and words > 5)
    if is_sentence or text[0].islower():
        return False
    if size >= LARGER:
        return True
    if not paragraph.is_uniform and numbering is None:
        return False
    leads = _leads(paragraph, following)
    if size < SMALLER:
        return leads and size > 0.75 and text.isupper() and _is_text(following)
    if style.bold and not body.bold:
        return leads
    if words > MAX_PLAIN_WORDS or text.endswith((":", "：", ".")) or not leads:
        return False
    is_set_off = style.color != body.color or style.italic != body.italic or style.font != body.font
    if wording.is_wide(text[-1]):
        return (
            numbering is not None
            and (numbering <= 5 or 7 <= numbering <= 9 or is_set_off)
            and not re.search("[，：:]", text)
        )
    is_set_off = is_set_off or text.isupper() or (numbering is not None and numbering in (1, 7, 8, 9))
    return is_set_off and _is_text(following) and (paragraph.role == Role.BODY or style != following.style)


def _reads_like_heading(text: str) -> bool:
    letters = sum(map(str.isalpha, text))
    return (
        letters >= max(2, 0.4 * len(text.replace(" ", "")))
        and not wording.BULLET.match(text)
        and not wording.CONTENTS_ENTRY.search(text)
        and not wording.UNIT_NOTE.match(text)
        and not re.search(r"[=∑∫∂@□☑]|https?:|www\.|[,，、]$", text)
    )


def _is_text(part: Part | None) -> bool:
    return isinstance(part, Paragraph) and part.role != Role.LABEL and wording.length(" ".join(part.lines)) > 8


def _leads(paragraph: Paragraph, following: Part | None) -> bool:
    """Whether something stands under it that it could be the heading of."""
    if following is None:
        return wording.heading_rank(paragraph.lines[0]) is not None
    if isinstance(following, Paragraph) and following.role == Role.LABEL:
        return False
    return following.box.top >= paragraph.box.y


def _level(rank: _Rank, above: list[tuple[_Rank, int]]) -> int:
    """Closes the open headings that this one is not under, and opens it."""
    peers = [index for index, (other, _) in enumerate(above) if _are_peers(other, rank)]
    if peers:
        level = above[peers[-1]][1]
        del above[peers[-1] :]
    else:
        while above and not _is_under(rank, above[-1][0]):
            above.pop()
        level = min(above[-1][1] + 1, DEEPEST_LEVEL) if above else 1
    above.append((rank, level))
    return level


def _are_peers(one: _Rank, other: _Rank) -> bool:
    if one.declared and other.declared:
        return one.declared == other.declared
    if one.numbering != other.numbering:
        return False
    return abs(one.size - other.size) < 0.3 and (one.numbering is not None or one[3:] == other[3:])


def _is_under(rank: _Rank, other: _Rank) -> bool:
    if rank.declared and other.declared:
        return rank.declared > other.declared
    if abs(rank.size - other.size) >= 0.3 and (rank.numbering is None or other.numbering is None):
        return rank.size < other.size
    if rank.numbering is not None and other.numbering is not None:
        return rank.numbering > other.numbering or rank.size < other.size
    return rank.bold <= other.bold
