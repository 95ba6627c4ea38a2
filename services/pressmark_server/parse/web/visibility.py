"""A page without what a browser would not show. Style sheets are read only if they are in the page itself."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from selectolax.lexbor import LexborHTMLParser

from pressmark.v1.content_pb2 import ParsedDocument
from pressmark_server.parse.removals import record_removal, withhold
from pressmark_server.parse.web.questions import is_question
from pressmark_server.parse.web.tree import Element, build

_HIDING_STYLE = re.compile(
    r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)|mso-hide\s*:\s*all"
    r"|(?:left|top|text-indent)\s*:\s*-\d{4})",
    re.I,
)
# Also used on a box whose children set a size of their own, or that fades in.
_VANISHING_STYLE = re.compile(r"(?<![\w-])(?:font-size|opacity)\s*:\s*0(?:\.0+)?[a-z%]*\s*(?:[;!]|$)", re.I)
_SHOWING_STYLE = re.compile(r"(?<![\w-])(?:display\s*:\s*(?!none|\s)|visibility\s*:\s*visible)", re.I)
# What the common style sheets call it. A page's own sheets are mostly in other files.
_HIDING_CLASSES = {"hidden", "hide", "d-none", "is-hidden", "sr-only", "visually-hidden", "screen-reader-text"}
_SHOWN_ON_WIDE_SCREENS = re.compile(r"\b(?:d-)?(?:sm|md|lg|xl)[:-](?:block|flex|grid|inline|table)")
_SIMPLE_SELECTOR = re.compile(r"[.#]?[\w-]++(?:(?:\s*+>\s*+[.#]?|\s++[.#]?|[.#])[\w-]++)*+")
# The tag, classes and id that an element must have, then those of each of the ancestors that it must have.
_Selector = list[frozenset[str]]
# By a part of the element that they select, then by a part of the outermost element that they name.
_Rules = dict[str, dict[str, list[_Selector]]]
_OPENERS = ("aria-controls", "data-target", "data-bs-target", "data-tab", "href")
_PANEL = re.compile(r"\b(?:tabs? ?(?:pane|panel|content)|accordion (?:body|content|collapse|panel))\b")


def visible_body(page: LexborHTMLParser, document: ParsedDocument) -> Element:
    """Records what it leaves out in `document`."""
    if page.root is None or page.body is None:
        return Element("body", {})
    comments = (node.comment_content for node in page.root.traverse(include_text=True) if node.is_comment_node)
    withhold(document, "comment", sum(bool(comment and comment.strip()) for comment in comments))
    record_removal(
        document, "script_or_embed", len(page.body.css("script, noscript, iframe, object, select, textarea"))
    )
    body = build(page.body)
    sheet = _StyleSheet(
        "\n".join(style.text() for style in page.css("style") if "print" not in style.attrs.sget("media"))
    )
    hidden = {element for element in body.walk() if element is not body and _is_hidden(element, sheet)}
    hidden -= set(_opened_by_a_click(body, hidden))
    withhold(document, "hidden_element", body.remove_where(hidden.__contains__) + len(page.css("template")))
    return body


class _StyleSheet:
    """The rules that hide by tag, class and id alone, on a screen of any width."""

    def __init__(self, css: str) -> None:
        self._hiding: _Rules = {}
        self._showing: _Rules = {}
        heads: list[str] = []
        for text, brace in re.findall(r"([^{}]*+)([{}]|$)", re.sub(r"/\*.*?(?:\*/|\Z)", "", css, flags=re.S)):
            if brace == "{":
                heads.append(text.rpartition(";")[2].strip())
            elif heads:
                selectors = heads.pop()
                if _HIDING_STYLE.search(text) and not heads:
                    self._add(self._hiding, selectors)
                elif _SHOWING_STYLE.search(text) and not any(re.search("print|max-width", head) for head in heads):
                    self._add(self._showing, selectors)

    def _add(self, rules: _Rules, selectors: str) -> None:
        for selector in filter(_SIMPLE_SELECTOR.fullmatch, map(str.strip, selectors.split(","))):
            steps = [re.findall(r"[.#]?[\w-]+", step) for step in selector.replace(">", " ").split()]
            alike = rules.setdefault(steps[-1][-1], {}).setdefault(steps[0][-1], [])
            alike.append([frozenset(step) for step in reversed(steps)])

    def hides(self, element: Element) -> bool:
        if not _HIDING_CLASSES.isdisjoint(element.get("class").split()):
            return not _SHOWN_ON_WIDE_SCREENS.search(element.get("class"))
        hiding = _weight(self._hiding, element)
        return hiding > 0 and hiding > _weight(self._showing, element)


def _weight(rules: _Rules, element: Element) -> int:
    """That of the most specific rule that selects the element, or 0."""
    selectors = (
        selector
        for part in rules.keys() & _parts(element)
        for outer in set().union(*map(_parts, (element, *element.ancestors())))
        for selector in rules[part].get(outer, ())
    )
    return max(
        (
            sum(10 if part[0] in ".#" else 1 for step in selector for part in step)
            for selector in selectors
            if _selects(selector, element)
        ),
        default=0,
    )


def _selects(selector: _Selector, element: Element) -> bool:
    above = map(_parts, element.ancestors())
    return selector[0] <= _parts(element) and all(any(step <= parts for parts in above) for step in selector[1:])


def _parts(element: Element) -> set[str]:
    return {element.tag, f"#{element.get('id')}", *(f".{name}" for name in element.get("class").split())}


def _is_hidden(element: Element, sheet: _StyleSheet) -> bool:
    style = element.get("style")
    if _HIDING_STYLE.search(style) or (_VANISHING_STYLE.search(style) and not element.elements()):
        return True
    if element.get("aria-hidden") == "true":
        # So are ticks and other signs marked, and, while a dialog is open, the whole page behind it.
        return bool(re.search(r"\w", element.text())) and not any(
            inner.tag in ("main", "h1") for inner in element.walk()
        )
    if element.tag == "dialog":
        return "open" not in element.attributes
    if "hidden" in element.attributes:
        return element.get("hidden") != "until-found"
    return element.tag == "template" or (sheet.hides(element) and not _SHOWING_STYLE.search(style))


def _is_switch(link: Element) -> bool:
    """An ordinary link to a hidden element does not show it."""
    around = " ".join(element.names for element in (link, *islice(link.ancestors(), 2)))
    return (
        link.get("role") == "tab"
        or any("toggle" in name for name in link.attributes)
        or bool(re.search(r"\btabs?\b", around))
    )


def _opened_by_a_click(body: Element, hidden: set[Element]) -> Iterator[Element]:
    """The other tabs, and the folded answers of an FAQ, are for everyone to read."""
    opened = {
        element.get(attribute).removeprefix("#")
        for element in body.walk()
        if element not in hidden
        for attribute in _OPENERS
        if element.get(attribute) and (attribute != "href" or _is_switch(element))
    } - {""}
    for element in body.walk():
        if element.get("role") == "tabpanel" or element.get("id") in opened or _PANEL.search(element.names):
            yield element
        filled = [child for child in element.elements() if child.size]
        for index, (before, child) in enumerate(pairwise(filled), 2):
            if child in hidden and before not in hidden and is_question(before):
                # An answer that is hidden beside one that is shown is an old answer.
                following = next((later for later in filled[index : index + 3] if later not in hidden), None)
                if following is None or is_question(following):
                    yield child
