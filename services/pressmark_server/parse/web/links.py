"""Where a page leads and what it asks of crawlers, read here so that a crawler need parse no page itself."""

import re

from selectolax.lexbor import LexborHTMLParser

from pressmark.v1.content_pb2 import SourceType
from pressmark.v1.parse_service_pb2 import ParseResponse
from pressmark_server.parse.identify import identify

_REFRESH_TARGET = re.compile(r"[\d.\s]*[;,]\s*(?:url\s*=\s*)?['\"]?([^'\"]+)", re.I)


def add_links(response: ParseResponse, content: bytes) -> None:
    """Also for a page that was refused: one that is all menu has no text, but still leads somewhere."""
    if response.document.source_type != SourceType.SOURCE_TYPE_HTML:
        return
    page = LexborHTMLParser(identify(".html", content)[1])

    def values(selector: str, attribute: str) -> list[str]:
        return list(filter(None, (node.attrs.sget(attribute).strip() for node in page.css(selector))))

    refreshes = map(_REFRESH_TARGET.match, values("meta[http-equiv=refresh i]", "content"))
    targets = [
        *values(":is(a, area):not([rel~=nofollow i]), link[rel~=next i]", "href"),
        *values("frame, iframe", "src"),
        *(refresh[1] for refresh in refreshes if refresh),
    ]
    links = response.links
    links.targets[:] = dict.fromkeys(targets)
    links.base = next(iter(values("base", "href")), "")
    links.canonical = next(iter(values("link[rel~=canonical i]", "href")), "")
    links.robots = ", ".join(values("meta[name=robots i], meta[name=pressmark i]", "content"))
