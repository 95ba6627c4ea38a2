"""Whether the place that is being read is in an FAQ or a specification, by an element's name or by a heading."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from pressmark.v1.content_pb2 import Region
from pressmark_server.parse.web.tree import Element

_WORDS = {
    Region.REGION_FAQ: re.compile(
        r"\bFAQ(?:s|Page)?\b|\bQ ?& ?A\b|frequently asked|common questions|常见问[题答]|问答", re.I
    ),
    Region.REGION_SPECIFICATION: re.compile(
        r"\b(?:spec(?:ification)?s?|param(?:eter)?s?|attributes)\b|technical (?:data|details)|规格|参数", re.I
    ),
}


class Regions:
    def __init__(self) -> None:
        self._of_element = self._of_heading = Region.REGION_UNSPECIFIED
        self._heading_level = 0

    @property
    def current(self) -> Region.ValueType:
        return self._of_element or self._of_heading

    @contextmanager
    def inside(self, element: Element) -> Iterator[None]:
        outer = self._of_element
        self._of_element = _named(f"{element.names} {element.get('itemtype')}") or outer
        yield
        self._of_element = outer

    def pass_heading(self, title: str, level: int) -> None:
        if (named := _named(title)) or level <= self._heading_level:
            self._of_heading, self._heading_level = named, level


def _named(text: str) -> Region.ValueType:
    return next((region for region, words in _WORDS.items() if words.search(text)), Region.REGION_UNSPECIFIED)
