"""How deep each heading is: by the file's own outline or tags, else by its numbering, size and weight."""

import re

from pressmark_server.parse.pdf import wording
from pressmark_server.parse.pdf.parts import PageLayout, Paragraph, Role

DEEPEST_LEVEL = 6
# Converters round one size to 15.8 here and 16.1 there. Half a point in 10.5 is a real step.
MIN_SIZE_STEP = 0.03

_CONTENTS = re.compile(r"目\s*[录次]|(?i:(?:table of )?contents)")


class _Heading:
    def __init__(self, paragraph: Paragraph, declared: int) -> None:
        self.declared = declared
        self.style = paragraph.style
        self.numbering = wording.numbering(paragraph.text)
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
            # Reports start again with 1、 inside （1） and 一、 inside 1、, and keep all those in the body's size.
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
    if peers:
        del above[peers[-1] :]
    while not peers and above and not heading.is_under(above[-1], follows_it):
        above.pop()
        follows_it = False
