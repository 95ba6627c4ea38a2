"""A page without its menus, banners, adverts and other furniture.

An element goes only on evidence against it: its tag, its name, or its share of links. Being short is no evidence.
"""

import re

from pressmark_server.parse.web.blocks import holds_data
from pressmark_server.parse.web.facts import is_trail
from pressmark_server.parse.web.questions import is_question
from pressmark_server.parse.web.tree import BLOCK_TAGS, HEADINGS, Element, size_of

_FURNITURE_ROLES = {
    "navigation",
    "banner",
    "contentinfo",
    "dialog",
    "alertdialog",
    "search",
    "menu",
    "menubar",
    "toolbar",
}
# Names that mean furniture wherever they stand.
_FURNITURE = re.compile(
    r"\b(?:nav|navbar|navigation|(?:main|top|sub|side|site|foot) ?(?:nav|menu)|top ?bar|toolbar|pager|pagination|skip"
    r"|comments?|commentlist|disqus|respond|share|sharing|sharedaddy|bdsharebuttonbox|social|related|relatedposts"
    r"|ads?|adsbygoogle|advert\w*|sponsored|outbrain|taboola|newsletter|subscribe|popup|modal|back ?to ?top"
    r"|(?:cookies?|consent|gdpr) (?:banner|bar|notice|consent|popup|law|message|dialog|notification)|onetrust)\b"
)
# Names that mean furniture only beside the content: in it, a menu may be a restaurant's, and a banner a notice.
_FURNITURE_BESIDE = re.compile(
    r"\b(?:menu|header|masthead|footer|foot|bottom|copyright|side ?bar|side|aside|widget|banner|promo|recommend\w*|hot"
    r"|popular|trending|tags?|login|signup|search|cookies?|consent|gdpr|author|bio|meta|byline|qrcode|logo)\b"
)
# A class such as "has-sidebar" or "tag-social" tells a state or a topic, not what the element is.
_QUALIFIED_NAME = re.compile(r"(?:^|\| )(?:has|no|with|is|tag|category|topic|format|type|status|author) [^|]*")
_CONTENT_NAME = re.compile(r"\b(?:faqs?|specs?|specifications?|params?|parameters?|price|pricing)\b")
_RELATED_HEADING = re.compile(
    r"\W*(?:related|more (?:from|on|stories|like)|you (?:may|might)|read (?:more|next)|recommended|most (?:read|popular)"
    r"|相关(?:阅读|文章|新闻|推荐|链接|内容|稿件)|(?:推荐|延伸|扩展)阅读|猜你喜欢|热门|上一篇|下一篇)",
    re.I,
)
_SENTENCE_MARK = re.compile(r"[。，！？；]|[.,!?;](?:\s|$)")

# These were set on two thirds of the pages of the benchmark, and checked on the rest.
# A line of running text has at least this many bytes.
_SHORTEST_PROSE = 50
# A page with this many bytes of running text in one place is an article. Beside it, less evidence is enough.
_SHORTEST_ARTICLE = 600
# The share of its parent's running text that an element must have to count as the place of the article.
_CORE_SHARE = 0.7
_LINKS_IN_A_MENU = 0.6
_LINKS_BESIDE_AN_ARTICLE = 0.2


def keep_main_content(body: Element) -> int:
    """Prunes the tree, and returns how many elements with text it took out."""
    removed = _Page(body).remove_furniture()
    removed += _Page(body).remove_surroundings()
    return sum(element.size > 0 for element in removed)


class _Page:
    def __init__(self, body: Element) -> None:
        self._body = body
        self._prose: dict[Element, int] = {}
        self._valued: set[Element] = set()
        self._weigh(body)
        elements = list(body.walk())
        mains = [element for element in elements if element.tag == "main" or element.get("role") == "main"]
        self._main = max(mains, key=lambda main: main.size, default=None)
        if self._main and 4 * self._main.size < self._prose[body]:
            self._main = None

    def _weigh(self, element: Element) -> None:
        """Notes how much running text each element holds, and which hold a table, an FAQ or a specification."""
        children = element.elements()
        for child in children:
            self._weigh(child)
        inline = [child for child in element.children if isinstance(child, str) or not self._has_lines(child)]
        own = sum(size_of(part) if isinstance(part, str) else part.size - part.link_size for part in inline)
        is_prose = own >= _SHORTEST_PROSE and _SENTENCE_MARK.search(
            "".join(part if isinstance(part, str) else part.text() for part in inline)
        )
        below = sum(self._prose[child] for child in children if self._has_lines(child))
        self._prose[element] = 0 if element.link_size == element.size else below + (own if is_prose else 0)
        if any(child in self._valued for child in children) or _is_structured(element):
            self._valued.add(element)

    def _has_lines(self, element: Element) -> bool:
        return element.tag in BLOCK_TAGS or self._prose[element] > 0

    def remove_furniture(self) -> list[Element]:
        frames = {self._main, *self._main.ancestors()} if self._main else set()
        return self._body.remove_where(lambda element: element not in frames and self._is_furniture(element))

    def _is_furniture(self, element: Element) -> bool:
        if element.tag == "button":
            return not is_question(element) and "aria-expanded" not in element.attributes and not _in(element, HEADINGS)
        if element.size == self._body.size:
            return False
        if element.tag in ("nav", "dialog") or element.get("role") in _FURNITURE_ROLES or is_trail(element):
            return not self._holds_the_article(element)
        if _in(element, {"pre", "code"}) or element.tag in HEADINGS or element.tag in ("tr", "td", "th"):
            return False
        return _is_named(element, _FURNITURE) and not self._holds_the_article(element) and element not in self._valued

    def _holds_the_article(self, element: Element) -> bool:
        """Whatever its name. The comments under an article may be longer than it is, but have no main heading."""
        if 2 * self._prose[element] <= self._prose[self._body]:
            return False
        others = self._prose[self._body] - self._prose[element]
        has_title = any(inner.tag == "h1" for inner in element.walk())
        return has_title or (others < _SHORTEST_ARTICLE <= self._prose[element] and "comment" not in element.names)

    def remove_surroundings(self) -> list[Element]:
        core = self._core()
        is_article = self._prose[core] >= _SHORTEST_ARTICLE
        title = self._title(core)
        path = {core, *core.ancestors()}
        frames = path | ({title, *title.ancestors()} if title else set())

        def goes(element: Element) -> bool:
            if element in frames or element.parent is title:
                return False
            inside = core in element.ancestors()
            if self._main and self._main not in element.ancestors():
                return element not in self._valued
            if inside and (is_article or core is self._main):
                return self._is_intruder(element)
            return self._is_surrounding(element, is_article)

        return self._body.remove_where(goes)

    def _core(self) -> Element:
        """The smallest element that holds most of the running text, or the whole page if there is little."""
        core = whole = self._main or self._body
        while True:
            best = max(core.elements(), key=lambda child: self._prose[child], default=None)
            if not best or best.tag in ("p", "pre", "ul", "ol", "blockquote") or holds_data(best):
                return core
            if self._prose[best] < max(_SHORTEST_ARTICLE, _CORE_SHARE * self._prose[core], self._prose[whole] / 3):
                return core
            core = best

    def _title(self, core: Element) -> Element | None:
        """The main heading in the core, or the last one above it."""
        last = None
        for element in (self._main or self._body).walk():
            if element is core:
                return next((inner for inner in core.walk() if inner.tag == "h1" and inner.size), last)
            if element.tag == "h1" and element.size:
                last = element
        return last

    def _is_intruder(self, element: Element) -> bool:
        """In the content, a list of links may be the author's own."""
        if element.tag not in BLOCK_TAGS or element in self._valued or not element.size:
            return False
        is_linked = element.link_size > _LINKS_IN_A_MENU * element.size
        if element.tag in ("aside", "footer") or _is_named(element, _FURNITURE_BESIDE):
            return element.link_size > _LINKS_BESIDE_AN_ARTICLE * element.size
        return is_linked and _RELATED_HEADING.match(element.text()) is not None

    def _is_surrounding(self, element: Element, is_article: bool) -> bool:
        if element in self._valued or not element.size or _in(element, {"p", "li", "dd", *HEADINGS}):
            return False
        if any(map(holds_data, element.ancestors())):
            return False
        if element.tag in ("header", "footer", "aside") and not _in(element, {"article", "section"}):
            return True
        if _is_named(element, _FURNITURE_BESIDE) and (is_article or element.link_size):
            return True
        if element.tag not in BLOCK_TAGS:
            return False
        if is_article:
            return element.link_size > _LINKS_BESIDE_AN_ARTICLE * element.size
        links = sum(inner.tag == "a" for inner in element.walk())
        return links > 2 and element.link_size > _LINKS_IN_A_MENU * element.size and element.size < self._body.size


def _is_structured(element: Element) -> bool:
    if not element.size or 2 * element.link_size > element.size:
        return False
    is_pair = element.tag in ("details", "dl") and any(map(is_question, element.elements()))
    return is_pair or holds_data(element) or bool(_CONTENT_NAME.search(element.names))


def _is_named(element: Element, names: re.Pattern[str]) -> bool:
    return bool(element.names and names.search(_QUALIFIED_NAME.sub("", element.names)))


def _in(element: Element, tags: set[str] | frozenset[str]) -> bool:
    return any(ancestor.tag in tags for ancestor in element.ancestors())
