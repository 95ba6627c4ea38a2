"""How deep each heading is: by the file's own outline or tags, else by its numbering, size and weight."""

import re

from pressmark_server.parse.pdf import wording
from pressmark_server.parse.pdf.parts import PageLayout, Paragraph, Role
from pressmark_server.parse.pdf.wording import Numbering

DEEPEST_LEVEL = 6
# Converters round one size to 15.8 here and 16.1 there. Half a point in 10.5 is a real step.
MIN_SIZE_STEP = 0.03

_CONTENTS = re.compile(r"目\s*[录次]|(?i:(?:table of )?contents)")
_COUNTED = (Numbering.HAN_OR_ROMAN, Numbering.BRACKETED_HAN, Numbering.PLAIN, Numbering.BRACKETED)
_HAN_DIGITS = " 一二三四五六七八九"


class _Heading:
    def __init__(self, paragraph: Paragraph, declared: int) -> None:
        self.declared = declared
        self.style = paragraph.style
        self.numbering = wording.numbering(paragraph.text)
        self.ordinal = _ordinal(paragraph.text) if self.numbering in _COUNTED else 0
        self.is_capitals = paragraph.text.isupper()
        self.level = 0

    def is_sized_like(self, other: "_Heading") -> bool:
        return abs(self.style.size - other.style.size) <= MIN_SIZE_STEP * self.style.size

    def is_peer_of(self, other: "_Heading") -> bool:
        if self.declared and other.declared:
            return self.declared == other.declared
        if self.numbering != other.numbering or not self.is_sized_like(other):
            return False
        return self.numbering is not None or (self.style[1:], self.is_capitals) == (other.style[1:], other.is_capitals)

    def is_under(self, other: "_Heading", follows_it: bool) -> bool:
        if self.declared and other.declared:
            return self.declared > other.declared
        is_smaller = not self.is_sized_like(other) and self.style.size < other.style.size
        if self.numbering is not None and other.numbering is not None:
            return self.numbering > other.numbering or is_smaller
        if not self.is_sized_like(other):
            return is_smaller
        if self.style.bold != other.style.bold:
            return other.style.bold
        is_plainer = self.style.italic > other.style.italic or self.is_capitals < other.is_capitals
        return follows_it or is_plainer or other.numbering is not None


def set_levels(pages: list[PageLayout]) -> None:
    parts = [part for page in pages for part in page.parts]
    headings = [(i, part) for i, part in enumerate(parts) if isinstance(part, Paragraph) and part.role == Role.HEADING]
    # Some writers put every bookmark at the top level, which says nothing.
    has_depth = len({paragraph.level for _, paragraph in headings} - {0}) > 1
    above: list[_Heading] = []
    last = -2
    for index, paragraph in headings:
        heading = _Heading(paragraph, paragraph.level * has_depth)
        if _CONTENTS.fullmatch(paragraph.text) and above:
            # It is set as large as a title, but nothing after its list belongs to it.
            paragraph.level = max(2, above[-1].level)
            continue
        _close_sections(above, heading, follows_it=index == last + 1)
        paragraph.level = heading.level = min(above[-1].level + 1, DEEPEST_LEVEL) if above else 1
        above.append(heading)
        last = index


def _close_sections(above: list[_Heading], heading: _Heading, follows_it: bool) -> None:
    peers = [index for index, other in enumerate(above) if heading.is_peer_of(other)]
    if heading.ordinal and not heading.declared:
        # Reports start a count again inside one of the same kind and style. Each number follows its own forerunner.
        counts = [index for index, other in enumerate(above) if other.numbering == heading.numbering]
        if heading.ordinal == 1 and counts == [len(above) - 1] and heading.style.size <= above[-1].style.size:
            return
        peers = [index for index in counts if above[index].ordinal == heading.ordinal - 1] or peers
    if peers:
        del above[peers[-1] :]
    while not peers and above and not heading.is_under(above[-1], follows_it):
        above.pop()
        follows_it = False


def _ordinal(text: str) -> int:
    """The number that a heading starts with, up to 99, or else 0."""
    if found := re.match(r"[(（]?(?:(\d+)|([二三四五六七八九]?十)?([一二三四五六七八九]?))", text):
        tens = max(1, _HAN_DIGITS.find(found[2][0])) if found[2] else 0
        return int(found[1]) if found[1] else 10 * tens + _HAN_DIGITS.find(found[3])
    return 0
