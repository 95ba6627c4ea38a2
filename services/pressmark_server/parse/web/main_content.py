"""A page without its menus, banners, adverts and other furniture.

An element goes only on evidence against it: its tag, its name, or its share of links. Being short is no evidence.
"""

import re
from itertools import takewhile

from pressmark_server.parse.web import furniture_words as words
from pressmark_server.parse.web.facts import is_trail
from pressmark_server.parse.web.questions import is_question
from pressmark_server.parse.web.tables import holds_data
from pressmark_server.parse.web.tree import BLOCK_TAGS, HEADINGS, Element, size_of

# In bytes: a row of buttons, and two or three sentences.
_LONGEST_CONTROL, _LONGEST_NOTICE = 80, 300
_CONTENT_TAGS = {"main", "article", "section"}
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
    page = _Page(body)
    return page.remove_furniture() + page.remove_surroundings() + page.remove_stranded_headings()


class _Page:
    def __init__(self, body: Element) -> None:
        self._body = body
        self._full_size = {element: element.size for element in body.walk()}
        self._prose: dict[Element, int] = {}
        self._valued: set[Element] = set()
        self._introduced = _introduced(body)
        self._weigh(body)
        mains = [element for element in body.walk() if element.tag == "main" or element.get("role") == "main"]
        main = max(mains, key=lambda main: main.size, default=body)
        self._main = main if main.size and 4 * main.size >= self._prose[body] else body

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
        self._valued.discard(element)
        if any(child in self._valued for child in children) or _is_structured(element):
            self._valued.add(element)

    def _has_lines(self, element: Element) -> bool:
        return element.tag in BLOCK_TAGS or self._prose[element] > 0

    def remove_furniture(self) -> int:
        """What is furniture wherever it stands."""
        frames = {self._main, *self._main.ancestors()}
        removed = self._body.remove_where(lambda element: element not in frames and self._is_furniture(element))
        self._weigh(self._body)
        return removed

    def _is_furniture(self, element: Element) -> bool:
        if element.tag == "button":
            return not (is_question(element) or "aria-expanded" in element.attributes or _in(element, HEADINGS))
        if element.size == self._body.size:
            return False
        if (
            element.size <= _LONGEST_CONTROL
            and element.tag in ("div", "p")
            and words.CONTROLS.fullmatch(element.text())
        ):
            return not _in_content_structure(element) and not _in(element, {"li", "dd"})
        if element.tag == "h1":
            return _names_the_site(element)
        if element.tag in ("nav", "dialog") or element.get("role") in words.ROLES or is_trail(element):
            return not self._holds_the_article(element)
        # Other products have prices too, but come with links to them.
        is_valued = element in self._valued and element.link_size <= _LINKS_BESIDE_AN_ARTICLE * element.size
        if is_valued or element.tag in (*HEADINGS, "tr", "td", "th") or holds_data(element):
            return False
        is_suspect = self._is_named(element, words.ANYWHERE) or _asks_for_input(element) or _interrupts(element)
        if not is_suspect or _is_named_after_its_heading(element):
            return False
        return not self._holds_the_article(element) and not _in_content_structure(element)

    def _is_named(self, element: Element, named: re.Pattern[str]) -> bool:
        """A name that could also be a topic, or one on a single paragraph, needs links to bear it out."""
        names = words.names_with(element, named)
        if element.tag != "p" and any(words.is_plainly(name, named) for name in names):
            return True
        return bool(names) and (not element.size or self._share_of_links(element) > _LINKS_BESIDE_AN_ARTICLE)

    def _holds_the_article(self, element: Element) -> bool:
        """Whatever its name. The comments under an article may be longer than it is, but have no main heading."""
        others = self._prose[self._body] - self._prose[element]
        if self._prose[element] < others or not (self._prose[element] or 2 * element.link_size < element.size):
            return False
        has_title = any(inner.tag == "h1" and not _names_the_site(inner) for inner in element.walk())
        return has_title or (others < _SHORTEST_ARTICLE <= self._prose[element] and "comment" not in element.names)

    def remove_surroundings(self) -> int:
        """What is furniture because of where it stands."""
        core = self._core()
        is_article = self._prose[core] >= _SHORTEST_ARTICLE
        title = self._title(core)
        frames_of_core = {core, *core.ancestors()}
        frames = {*frames_of_core, *([title, *title.ancestors()] if title else ())}

        def goes(element: Element) -> bool:
            if element in frames or _in_content_structure(element):
                return False
            if element in self._valued:
                return self._leads_away(element)
            above = set(element.ancestors())
            if self._main not in above and not (title and {title, title.parent} & (above - frames_of_core)):
                return element.tag in ("header", "footer") or not words.CALLOUT.search(element.names)
            if core is not self._body and core in above:
                return self._is_intruder(element)
            return title not in above and self._is_surrounding(element, is_article and core is not self._body)

        return self._body.remove_where(goes)

    def remove_stranded_headings(self) -> int:
        """Those that headed nothing but furniture. One with a phone number or a price in it says something itself."""
        stranded = set()
        for parent in self._body.walk():
            heads_furniture, heads_content = False, False
            for child in reversed(parent.children):
                if isinstance(child, str):
                    heads_content |= bool(child.strip())
                elif child.tag in HEADINGS:
                    if (
                        heads_furniture
                        and not heads_content
                        and child.tag != "h1"
                        and not re.search(r"\d{3}", child.text())
                    ):
                        stranded.add(child)
                    else:
                        heads_content = True
                elif child.size:
                    heads_content = True
                else:
                    heads_furniture |= self._full_size[child] > 0
        return self._body.remove_where(stranded.__contains__)

    def _core(self) -> Element:
        """The smallest element that holds most of the running text, or the whole page if there is little."""
        core = self._main
        while True:
            best = max(core.elements(), key=lambda child: self._prose[child], default=None)
            if not best or best.tag in ("p", "pre", "ul", "ol", "blockquote") or holds_data(best):
                return core
            if self._prose[best] < max(_SHORTEST_ARTICLE, _CORE_SHARE * self._prose[core], self._prose[self._main] / 3):
                return core
            core = best

    def _title(self, core: Element) -> Element | None:
        """The main heading in the core, or the last one above it. One in a banner is likely to name the site."""
        before = takewhile(lambda element: element is not core, self._body.walk())
        above = [
            one for one in before if one.tag == "h1" and (self._main in one.ancestors() or not _in(one, {"header"}))
        ]
        headings = (element for element in (*core.walk(), *above[::-1]) if element.tag == "h1" and element.size)
        return min(
            headings, key=lambda heading: _in(heading, {"header"}) and not _in(heading, _CONTENT_TAGS), default=None
        )

    def _share_of_links(self, element: Element) -> float:
        """Furniture that is gone counts too, so that its heading follows it."""
        full_size = self._full_size.get(element, 0)
        return (element.link_size + full_size - element.size) / full_size if full_size else 0

    def _is_intruder(self, element: Element) -> bool:
        """In the content, a list of links may be the author's own."""
        if element.tag not in BLOCK_TAGS or not element.size or _is_named_after_its_heading(element):
            return False
        if element.tag in ("aside", "footer") or self._is_named(element, words.BESIDE):
            return self._share_of_links(element) > _LINKS_BESIDE_AN_ARTICLE
        return self._leads_away(element)

    def _leads_away(self, element: Element) -> bool:
        return self._share_of_links(element) > _LINKS_BESIDE_AN_ARTICLE and bool(words.LEADS_AWAY.match(element.text()))

    def _is_surrounding(self, element: Element, beside_article: bool) -> bool:
        if not element.size:
            return beside_article
        if _in(element, {"p", "li", "dd", *HEADINGS}) or _is_named_after_its_heading(element):
            return False
        is_edge = (
            element.tag in ("header", "footer") or self._is_named(element, words.FOOTER) or _is_site_notice(element)
        )
        if is_edge and not _in(element, _CONTENT_TAGS) and element.size < self._body.size:
            return True
        if element.tag == "aside" or self._is_named(element, words.BESIDE):
            if words.CALLOUT.search(element.names):
                return self._share_of_links(element) > _LINKS_IN_A_MENU
            return beside_article or self._share_of_links(element) > _LINKS_BESIDE_AN_ARTICLE
        if element.tag not in BLOCK_TAGS or element.size == self._body.size:
            return False
        if self._is_intruder(element) or (
            beside_article and not self._prose[element] and words.LEADS_AWAY.match(element.text())
        ):
            return True
        links = sum(inner.tag == "a" for inner in element.walk())
        if beside_article and not _in(element, {"main", "article"}):
            return self._share_of_links(element) > (_LINKS_BESIDE_AN_ARTICLE if links > 1 else _LINKS_IN_A_MENU)
        # A heading of its own makes a list of links a section, such as the downloads of a product.
        is_section = not beside_article and element in self._introduced and not words.COLUMN.search(element.names)
        return links > 2 and self._share_of_links(element) > _LINKS_IN_A_MENU and not is_section


def _introduced(body: Element) -> set[Element]:
    """The elements that open with a heading, or come straight after one or after a colon."""
    introduced: set[Element] = set()
    leads_in = False

    def visit(element: Element) -> None:
        nonlocal leads_in
        if leads_in or next((child.tag for child in element.elements() if child.size), "") in HEADINGS:
            introduced.add(element)
        for child in element.children:
            if isinstance(child, Element):
                visit(child)
            elif child.strip():
                leads_in = child.rstrip().endswith((":", "："))
        leads_in = leads_in or element.tag in HEADINGS

    visit(body)
    return introduced


def _names_the_site(heading: Element) -> bool:
    leads_home = any(inner.get("href") in ("/", "/index.html") for inner in heading.walk())
    return leads_home or any("logo" in element.names.split() for element in (heading, heading.parent) if element)


def _is_site_notice(element: Element) -> bool:
    is_line = element.tag in BLOCK_TAGS and not any(child.tag in BLOCK_TAGS for child in element.elements())
    text = element.text() if is_line and element.size <= _LONGEST_NOTICE else ""
    return bool(words.SITE_NOTICE.search(text)) and not text.endswith("。")


def _interrupts(element: Element) -> bool:
    """It floats over the page, or asks for consent to cookies. A privacy policy speaks of them with no button."""
    if words.FLOATS.search(element.get("style")):
        return True
    is_short = element.size <= _LONGEST_NOTICE and any(child.tag == "button" for child in element.elements())
    is_box = is_short and element.tag != "main" and not any(child.tag == "h1" for child in element.elements())
    return is_box and bool(words.COOKIE_NOTICE.search(element.text()))


def _asks_for_input(element: Element) -> bool:
    """A form to sign in, search or subscribe. One that orders a product may hold its price."""
    is_small_form = element.tag == "form" and element.size < _SHORTEST_ARTICLE
    fields = (inner for inner in element.walk() if inner.tag == "input") if is_small_form else ()
    return any(re.search("mail|password|search", field.get("type") + field.get("name"), re.I) for field in fields)


def _is_named_after_its_heading(element: Element) -> bool:
    """Documentation tools give the section "Sharing a folder" the id "sharing-a-folder"."""
    if not element.get("id") or (element.get("class") or element.tag) != "section":
        return False
    first = next((inner for inner in element.walk() if inner.size and inner.tag not in ("section", "div")), element)
    title = re.findall(r"[^\W\d_]+", first.text().lower()) if first.tag in HEADINGS else None
    return title == element.names.rpartition("|")[2].split() and 2 * element.link_size < element.size


def _in_content_structure(element: Element) -> bool:
    return any(above.tag in ("pre", "code") or holds_data(above) for above in element.ancestors())


def _is_structured(element: Element) -> bool:
    if not element.size or 2 * element.link_size > element.size:
        return False
    is_pair = element.tag in ("details", "dl") and any(map(is_question, element.elements()))
    return is_pair or holds_data(element) or bool(words.STRUCTURED.search(element.names))


def _in(element: Element, tags: set[str] | frozenset[str]) -> bool:
    return any(ancestor.tag in tags for ancestor in element.ancestors())
