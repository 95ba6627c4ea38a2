"""How text looks once its own formatting, its styles and the document's defaults are all applied."""

import re
from functools import cache
from typing import NamedTuple

from pressmark_server.parse.office_parts import Element, is_true

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
VALUE = f"{W}val"

# Formatting by the name of its element, such as "b" or "sz".
Format = dict[str, str]

_HEADING_NAME = re.compile(r"(?:heading|标题|標題) ?([1-9])")
_BODY_OUTLINE_LEVEL = "9"


class Style(NamedTuple):
    # Its own name and those of the styles that it is based on, in lower case.
    names: tuple[str, ...]
    format: Format


class Styles:
    def __init__(self, root: Element) -> None:
        self._elements = {style.get(f"{W}styleId", ""): style for style in root.iterfind(f"{W}style")}
        self._defaults = format_of(root.find(f"{W}docDefaults/{W}rPrDefault/{W}rPr"))
        defaults = root.iterfind(f"{W}style[@{W}type='paragraph'][@{W}default]")
        self._default_id = next((s.get(f"{W}styleId", "") for s in defaults if is_true(s.get(f"{W}default"))), "")
        self.style = cache(self._resolve)

    def of_paragraph(self, paragraph: Element) -> Style:
        own = format_of(paragraph.find(f"{W}pPr"))
        style = self.style(own.get("pStyle", self._default_id))
        return Style(style.names, self._defaults | style.format | own)

    def of_run(self, properties: Element | None, paragraph: Style) -> Format:
        own = format_of(properties)
        return paragraph.format | self.style(own.get("rStyle", "")).format | own if own else paragraph.format

    def _resolve(self, style_id: str) -> Style:
        chain: list[Element] = []
        element = self._elements.get(style_id)
        while element is not None and element not in chain:
            chain.append(element)
            element = self._elements.get(value(element, "basedOn"))
        merged: Format = {}
        for element in reversed(chain):
            if named := _HEADING_NAME.fullmatch(value(element, "name").lower()):
                merged["outlineLvl"] = str(int(named[1]) - 1)
            merged |= format_of(element.find(f"{W}pPr")) | format_of(element.find(f"{W}rPr"))
        if not chain and (named := _HEADING_NAME.fullmatch(style_id.lower())):
            merged["outlineLvl"] = str(int(named[1]) - 1)
        return Style(tuple(value(element, "name").lower() for element in chain), merged)


def format_of(properties: Element | None) -> Format:
    if properties is None:
        return {}
    return {
        str(child.tag)[len(W) :]: child.get(VALUE, "1") for child in [*properties, *properties.iterfind(_NUMBERING)]
    }


_NUMBERING = f"{W}numPr/*"


def outline_level(style: Style) -> int:
    """From 1 for a heading, and 0 for body text."""
    level = style.format.get("outlineLvl", _BODY_OUTLINE_LEVEL)
    return 0 if level == _BODY_OUTLINE_LEVEL else int(level) + 1


def value(element: Element, path: str, default: str = "") -> str:
    """The value of the child at a path such as "tcPr/gridSpan"."""
    found = element.find(W + path.replace("/", f"/{W}"))
    return default if found is None else found.get(VALUE, "1")
