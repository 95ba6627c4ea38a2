"""A page's elements as a small tree that knows how much text, and how much link text, each one holds."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from selectolax.lexbor import LexborNode

from pressmark_server.parse.limits import check_nesting

HEADINGS = frozenset(["h1", "h2", "h3", "h4", "h5", "h6"])
# Those that a browser starts on a line of their own.
BLOCK_TAGS = HEADINGS | {
    *("address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details", "div", "dl", "dt"),
    *("fieldset", "figcaption", "figure", "footer", "form", "header", "hgroup", "hr", "legend", "li", "main", "menu"),
    *("nav", "ol", "p", "pre", "section", "summary", "table", "tbody", "td", "tfoot", "th", "thead", "tr", "ul"),
}
# What is in these is a program, a fallback, a control's state or a second spelling, and never the page's text.
_NOT_TEXT = {
    *("annotation", "annotation-xml", "audio", "canvas", "datalist", "embed", "head", "iframe", "link", "map", "meta"),
    *("noembed", "noframes", "noscript", "object", "rp", "rt", "script", "select", "style", "textarea"),
    *("title", "video"),
}
# A phone number, an e-mail address or a file to download is content, whether or not it can be clicked.
_NOT_A_PAGE = re.compile(r"^(?:tel:|mailto:[^?])|\.(?:pdf|docx?|xlsx?|pptx?|zip|rar|exe|dmg|apk)(?:$|\?)", re.I)


@dataclass(eq=False, slots=True)
class Element:
    tag: str
    attributes: dict[str, str]
    parent: "Element | None" = None
    children: list["Element | str"] = field(default_factory=list)
    # Its classes and id as lower-case words, with a space between words and " | " between names.
    names: str = ""
    # In UTF-8 bytes without white space, by which a Han character weighs about as much as it says.
    size: int = 0
    link_size: int = 0
    # Whether it is a table of data, once `holds_data` has been asked.
    is_data: bool | None = None

    def get(self, attribute: str) -> str:
        return self.attributes.get(attribute, "")

    def elements(self) -> list["Element"]:
        return [child for child in self.children if isinstance(child, Element)]

    def filled(self) -> list["Element | str"]:
        """Its children that have text."""
        return [child for child in self.children if (child.strip() if isinstance(child, str) else child.size)]

    def walk(self) -> Iterator["Element"]:
        """Itself and all the elements in it, in the order of the page."""
        waiting = [self]
        while waiting:
            yield (element := waiting.pop())
            waiting += element.elements()[::-1]

    def ancestors(self) -> Iterator["Element"]:
        element = self
        while element.parent:
            yield (element := element.parent)

    def text(self) -> str:
        """Its words on one line."""
        return " ".join("".join(self._strings()).split())

    def _strings(self) -> Iterator[str]:
        for child in self.children:
            if isinstance(child, str):
                yield child
            else:
                gap = " " if child.tag in BLOCK_TAGS or child.tag == "br" else ""
                yield from (gap, *child._strings(), gap)

    def remove_where(self, test: Callable[["Element"], bool]) -> int:
        """Empties the outermost elements in it that pass the test, and counts those that had text."""
        count = 0
        for child in self.elements():
            if test(child):
                count += child.size > 0
                # It keeps its place, so that the text on its two sides does not run together.
                child.tag = "div" if child.tag in BLOCK_TAGS else "span"
                child.attributes, child.children, child.names = {}, [], ""
                child.measure()
            else:
                count += child.remove_where(test)
        self.measure()
        return count

    def measure(self) -> None:
        self.size = sum(size_of(child) if isinstance(child, str) else child.size for child in self.children)
        is_link = self.tag == "a" and "href" in self.attributes and not _NOT_A_PAGE.search(self.get("href"))
        self.link_size = self.size if is_link else sum(child.link_size for child in self.elements())


def size_of(text: str) -> int:
    return len("".join(text.split()).encode())


def number_in(value: str, default: int) -> int:
    """Of an attribute such as a width or a span. A percentage is none."""
    digits = re.match(r"\s*(\d{1,9})(?![\d%])", value)
    return int(digits[1]) if digits else default


def build(node: LexborNode, parent: Element | None = None, depth: int = 1) -> Element:
    check_nesting(depth)
    attributes = {name: value or "" for name, value in node.attributes.items()}
    element = Element(node.tag or "", attributes, parent, names=_names(attributes))
    for child in node.iter(include_text=True):
        if child.is_text_node:
            element.children.append(child.text_content or "")
        elif child.tag == "svg":
            label = child.attrs.sget("aria-label") or "".join(title.text() for title in child.css("title")[:1])
            element.children.append(Element("svg", {"aria-label": label}, element))
        elif child.is_element_node and child.tag not in _NOT_TEXT:
            element.children.append(build(child, element, depth + 1))
    element.measure()
    return element


def _names(attributes: dict[str, str]) -> str:
    names = " | ".join(f"{attributes.get('class', '')} {attributes.get('id', '')}".split())
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[_\d-]+", " ", names).lower()
