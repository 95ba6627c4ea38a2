"""What a page says about itself: its title, address and place in its site."""

import re
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser

from pressmark.v1.content_pb2 import ParsedDocument
from pressmark_server.parse.web.tree import Element

_META = {
    "description": ("description", "og:description"),
    "author": ("author",),
    "site": ("og:site_name",),
    "published": ("article:published_time", "pubdate", "publishdate"),
    "modified": ("article:modified_time",),
}
_ADDRESS = re.compile(r"https?://[^/\s?#]+(?P<path>[^\s?#]*)[^\s#]*", re.I)
# Browsers write this comment into a page that they save.
_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(\S+)")
_BREADCRUMBS = re.compile(r"bread ?crumb|\bcrumbs?\b|面包屑", re.I)
_YOU_ARE_HERE = re.compile(r"(?:您|你)?(?:当前|现在|所在)?(?:所在)?的?位置\s*[:：]|You are here:?", re.I)
# A trail of five or six names.
_LONGEST_TRAIL = 300


def describe(page: LexborHTMLParser, source: str, body: Element, document: ParsedDocument) -> None:
    tags = {
        (tag.attrs.sget("name") or tag.attrs.sget("property")).lower(): " ".join(tag.attrs.sget("content").split())
        for tag in page.css("meta[content]")
    }
    facts = {key: next(filter(None, map(tags.get, names)), "") for key, names in _META.items()}
    addresses = [link.attrs.sget("href").strip() for link in page.css("link[rel=canonical i][href]")]
    addresses += [tags.get("og:url", ""), *_SAVED_FROM.findall(source, 0, 2000)]
    address = next(filter(None, map(_ADDRESS.match, addresses)), None)
    document.url = facts["url"] = address[0] if address else ""
    trail = next(filter(None, map(_trail, filter(is_trail, body.walk()))), [])
    facts["site_path"] = " > ".join(trail or filter(None, unquote(address["path"] if address else "").split("/")))
    title = page.css_first("head > title")
    facts["page_title"] = (" ".join(title.text().split()) if title else "") or tags.get("og:title", "")
    document.metadata.update({key: value for key, value in facts.items() if value})


def is_trail(element: Element) -> bool:
    """Whether it is the breadcrumbs that lead from the home page to this one."""
    if not 0 < element.size <= _LONGEST_TRAIL:
        return False
    if _BREADCRUMBS.search(f"{element.names} {element.get('aria-label')} {element.get('itemtype')}"):
        return not any(inner.tag == "h1" for inner in element.walk())
    opening = next((child for child in element.children if isinstance(child, str) and child.strip()), "")
    return bool(element.link_size and _YOU_ARE_HERE.match(opening.strip()))


def _trail(element: Element) -> list[str]:
    names: list[str] = []
    for child in element.children:
        if isinstance(child, str):
            names += re.split(r"\s*(?:[>›»→|/＞]|->)\s*", _YOU_ARE_HERE.sub("", " ".join(child.split())))
        else:
            names += [child.text()] if child.tag == "a" else _trail(child)
    return [name for name in names if re.search(r"\w", name)]
