"""Gives an ODT file what Docling does not find in it: automatic numbers as displayed, and headings with no style."""

import re
from collections.abc import Iterator

from pressmark.v1.content_pb2 import Block
from pressmark_server.parse.captions import is_caption
from pressmark_server.parse.list_numbers import list_number
from pressmark_server.parse.office_parts import ODF, Element, local_name, opendocument_text
from pressmark_server.parse.word.headings import find_headings
from pressmark_server.parse.word.numbering import BULLET
from pressmark_server.parse.word.paragraph import Item, Paragraph, Role

_TEXT = f"{{{ODF}:text:1.0}}"
# By the first character of OpenDocument's name, which is the list's first number.
_NUMBER_STYLES = {"": "none", "a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_NUMBER_STYLES |= {"一": "chineseCounting", "壹": "chineseLegalSimplified", "甲": "ideographTraditional"}
_NUMBER_STYLES |= {"①": "decimalEnclosedCircle"}
# Docling writes these itself, and keeps their lists together.
_PLAIN_LABEL = re.compile(rf"\d+\.|{BULLET}|")
# Styles are based on one another, and a damaged file may have them in a circle.
_DEEPEST_STYLE = 10
# LibreOffice's 12 points, for text whose styles name no size.
_USUAL_HALF_POINTS = 24


def write_outline(content: Element, styles: Element) -> None:
    """Changes `content`, the root of content.xml. `styles` is that of styles.xml."""
    kinds = ("{*}style", "{*}list-style", "{*}outline-style")
    named = {_own(one).get("name", ""): one for root in (styles, content) for one in root.iter(*kinds)}
    for body in content.iterfind("{*}body/{*}text"):
        labels = _number(body, named, next(styles.iter("{*}outline-style"), None))
        _mark_headings(list(_flow(body)), named, labels)
        for paragraph, label in labels.items():
            paragraph.text = f"{label} {paragraph.text or ''}"


def _own(element: Element) -> dict[str, str]:
    """Its attributes, without their namespaces."""
    return {str(name).rpartition("}")[2]: str(value) for name, value in element.attrib.items()}


def _flow(parent: Element) -> Iterator[Element]:
    for child in parent:
        yield from _flow(child) if local_name(child) == "section" else [child]


class _Counter:
    def __init__(self, style: Element | None) -> None:
        self._levels = {int(level.get(f"{_TEXT}level", "0")): level for level in ([] if style is None else style)}
        self._counts: dict[int, int] = {}

    def next_label(self, depth: int, start: str | None) -> str:
        settings = {at: _own(level) for at, level in self._levels.items() if at <= depth}
        if "num-format" not in (own := settings.get(depth, {})):
            return BULLET if own else ""
        count = self._counts[depth] + 1 if depth in self._counts else int(own.get("start-value", "1"))
        self._counts = {at: n for at, n in self._counts.items() if at < depth} | {depth: int(start or count)}
        numbers = (
            list_number(self._counts.get(at, 1), _NUMBER_STYLES.get(level.get("num-format", "")[:1], "decimal"))
            for at, level in settings.items()
            if at > depth - int(own.get("display-levels", "1"))
        )
        return f"{own.get('num-prefix', '')}{'.'.join(filter(None, numbers))}{own.get('num-suffix', '')}".strip()


def _number(body: Element, named: dict[str, Element], outline: Element | None) -> dict[Element, str]:
    """The label of each numbered paragraph. Their lists are taken apart, so that Docling adds no numbers of its own."""
    chapters = _Counter(outline)
    labels = {
        heading: chapters.next_label(int(heading.get(f"{_TEXT}outline-level", "1")), None)
        for heading in _flow(body)
        if local_name(heading) == "h" and heading.get(f"{_TEXT}is-list-header") != "true"
    }
    # By the ids of lists and the names of their styles, either of which a later list may continue.
    counters: dict[str, _Counter] = {}
    for top in [one for one in body.iter(f"{_TEXT}list") if next(one.iterancestors("{*}list"), None) is None]:
        own = _own(top)
        style = own.get("style-name", "")
        continued = own.get("continue-list") or (style if own.get("continue-numbering") == "true" else None)
        counter = counters[continued] if continued in counters else _Counter(named.get(style))
        counters[style] = counters[own.get("id", style)] = counter
        items = dict(_items(top, counter, 1))
        if continued or top.find(".//{*}h") is not None or not all(map(_PLAIN_LABEL.fullmatch, items.values())):
            labels |= items
            for paragraph in items:
                top.addprevious(paragraph)
            top.clear()
    return {paragraph: label for paragraph, label in labels.items() if label}


def _items(items: Element, counter: _Counter, depth: int) -> Iterator[tuple[Element, str]]:
    for item in items:
        for index, child in enumerate(item):
            if local_name(child) == "list":
                yield from _items(child, counter, depth + 1)
            elif index == 0 and local_name(item) == "list-item":
                yield child, counter.next_label(depth, item.get(f"{_TEXT}start-value"))
            else:
                yield child, ""


def _mark_headings(flow: list[Element], named: dict[str, Element], labels: dict[Element, str]) -> None:
    items: dict[Element, Item] = {
        element: _paragraph(element, named, labels.get(element, "")) if local_name(element) in ("p", "h") else Block()
        for element in flow
        if opendocument_text(element).strip()
    }
    find_headings(list(items.values()))
    title: Element | None = None
    for element, item in items.items():
        is_title = isinstance(item, Paragraph) and item.role == Role.TITLE
        if is_title and title is not None:
            # A further line of the title.
            element.tag, element.text = f"{_TEXT}span", f" {element.text or ''}"
            title.append(element)
            continue
        title = element if is_title else None
        if isinstance(item, Paragraph) and item.heading_level:
            element.tag = f"{_TEXT}h"
            element.attrib.clear()
            element.set(f"{_TEXT}outline-level", str(item.heading_level))


def _paragraph(element: Element, named: dict[str, Element], label: str) -> Paragraph:
    words, look = opendocument_text(element).strip(), _look(element, named)
    spans = [look | _look(span, named) for span in element.iterfind("{*}span")]
    has_bare_text = any((text or "").strip() for text in (element.text, *(child.tail for child in element)))
    looks = spans + [look] * (has_bare_text or not spans)
    script = "-asian" if re.search("[\u3400-\u9fff]", words) else ""
    sizes = (re.fullmatch(r"([\d.]+)pt", one.get(f"font-size{script}", one.get("font-size", ""))) for one in looks)
    level = int(element.get(f"{_TEXT}outline-level", "1")) if local_name(element) == "h" else 0
    return Paragraph(
        words=words,
        annotated=words,
        label=label,
        list_depth=0,
        role=Role.TITLE if "Title" in look else Role.CAPTION if is_caption(words) and not level else Role.TEXT,
        outline_level=level,
        half_points=min(2 * float(size[1]) if size else _USUAL_HALF_POINTS for size in sizes),
        bold=all("bold" in (one.get("font-weight"), one.get(f"font-weight{script}")) for one in looks),
        centred=look.get("text-align") == "center",
    )


def _look(element: Element, named: dict[str, Element]) -> dict[str, str]:
    """The properties that its styles give it, and the name of each of those styles."""
    look: dict[str, str] = {}
    name = element.get(f"{_TEXT}style-name", "")
    for _ in range(_DEEPEST_STYLE):
        if (style := named.get(name)) is None or not name:
            break
        look = {name: "", **{key: value for group in style for key, value in _own(group).items()}, **look}
        name = _own(style).get("parent-style-name", "")
    return look
