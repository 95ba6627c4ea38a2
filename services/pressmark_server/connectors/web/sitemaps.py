"""The pages that a site lists in its sitemaps."""

import asyncio
import gzip
import io
import zlib
from codecs import BOM_UTF8
from collections import deque
from collections.abc import AsyncIterator, Callable
from xml.parsers import expat

from yarl import URL

from pressmark_server.connectors.web.fetcher import AGENT, Fetcher, Unreachable
from pressmark_server.connectors.web.urls import resolve

# The protocol's own limit, unpacked.
_MOST_BYTES = 50 * 2**20
# Each may list 50,000 pages, but blogs make one for each month or category.
_MOST_SITEMAPS = 500
# The extensions for news and video go five deep.
_MOST_NESTING = 20


async def listed_pages(site: URL, fetcher: Fetcher, on_failure: Callable[[URL, str], None]) -> AsyncIterator[list[str]]:
    """Those of each sitemap that robots.txt names, else of the one in the usual place. A site need not have any."""
    try:
        robots = await fetcher.robots(site)
    except Unreachable as error:
        on_failure(site, str(error))
        return
    named = dict.fromkeys(filter(None, (resolve(link, site) for link in robots.sitemaps)))
    usual = site / "sitemap.xml"
    tops = list(named) or [usual] * robots.can_fetch(str(usual), AGENT)
    waiting, seen = deque(tops), set(tops)
    for _ in range(_MOST_SITEMAPS):
        if not waiting:
            return
        url = waiting.popleft()
        try:
            reply = await fetcher.follow(url, _MOST_BYTES)
            # Many sites answer for a missing file with a page.
            if url in tops and (not reply.body or b"<html" in reply.body[:1024].lower()):
                continue
            sitemaps, pages = await asyncio.to_thread(read_sitemap, reply.body)
        except Unreachable as error:
            on_failure(url, str(error))
            continue
        for inner in filter(None, (resolve(link, url) for link in sitemaps)):
            if inner not in seen and len(seen) <= _MOST_SITEMAPS:
                seen.add(inner)
                waiting.append(inner)
        yield pages
    if waiting:
        on_failure(waiting[0], f"the site has more than {_MOST_SITEMAPS} sitemaps")


def read_sitemap(content: bytes) -> tuple[list[str], list[str]]:
    """The further sitemaps, and the pages. No tree is built, and no entity is expanded."""
    found: dict[str, list[str]] = {"sitemap": [], "url": []}
    path: list[str] = []
    text: list[str] = []

    def start(tag: str, _: object) -> None:
        path.append(tag.rpartition(":")[2])
        text.clear()
        if len(path) > _MOST_NESTING:
            refuse()

    def end(_: str) -> None:
        if path.pop() == "loc" and len(path) == 2 and path[1] in found:
            found[path[1]].append("".join(text).strip())

    def refuse(*_: object) -> None:
        raise expat.ExpatError

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler, parser.buffer_text = text.append, refuse, True
    try:
        if content.startswith(b"\x1f\x8b"):
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(_MOST_BYTES + 1)
        if len(content) > _MOST_BYTES:
            raise Unreachable(f"it is larger than {_MOST_BYTES // 2**20} MB")
        # Scripts often leave a blank line before the XML declaration.
        parser.Parse(content.removeprefix(BOM_UTF8).lstrip(), True)
    except (expat.ExpatError, ValueError, LookupError, OSError, EOFError, zlib.error):
        raise Unreachable("it is missing, or is not a sitemap in well-formed XML and UTF-8") from None
    return found["sitemap"], found["url"]
