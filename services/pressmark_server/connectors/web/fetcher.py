"""Polite requests: one at a time, with pauses, as far as robots.txt allows."""

import asyncio
import io
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from importlib.metadata import version

import aiohttp
from protego import Protego
from yarl import URL

from pressmark_server.connectors.guards import Guard, private_address
from pressmark_server.connectors.web.sockets import REFUSED, Sockets, opensearch_addresses
from pressmark_server.connectors.web.urls import resolve
from pressmark_server.retry_after import seconds_to_wait
from pressmark_server.settings import Settings

AGENT = "Pressmark"
REDIRECTS = (301, 302, 303, 307, 308)
_TIMEOUT = aiohttp.ClientTimeout(total=600, sock_connect=10, sock_read=30)
_ATTEMPTS = 3
# A site that asks for a longer pause, or fails this many URLs in a row, is left alone until the next sync.
_LONGEST_PAUSE = 120
_FAILURES_IN_A_ROW = 10
# RFC 9309 asks for at least five redirects to be followed, and 500 KiB to be read.
_MOST_REDIRECTS = 5
_ROBOTS_BYTES = 2**19


class Unreachable(Exception):
    """Nothing is known about the URL, not even that it is gone. The message says why."""


@dataclass
class Reply:
    head: aiohttp.ClientResponse
    body: bytes
    is_cut: bool
    """There was more than the caller would take."""

    @property
    def redirect(self) -> URL | None:
        return resolve(self.head.headers.get("Location", ""), self.head.url)


@dataclass
class _Site:
    robots: Protego | None = None
    crawl_delay: float = 0
    quiet_until: float = 0
    failures: int = 0
    why_closed: str = ""


class Fetcher:
    def __init__(self, session: aiohttp.ClientSession, delay: float) -> None:
        self._session, self._delay = session, delay
        self._sites: defaultdict[URL, _Site] = defaultdict(_Site)

    async def robots(self, url: URL) -> Protego:
        """The rules of the URL's site. If they cannot be fetched, nothing else of it is."""
        site = self._sites[url.origin()]
        if site.robots is None:
            try:
                reply = await self.follow(url.origin() / "robots.txt", _ROBOTS_BYTES)
            except Unreachable as error:
                site.why_closed = site.why_closed or f"the site's robots.txt could not be fetched: {error}"
                raise Unreachable(site.why_closed) from None
            site.robots = await asyncio.to_thread(Protego.parse, reply.body.decode("utf-8-sig", "replace"))
            site.crawl_delay = site.robots.crawl_delay(AGENT) or 0
            self._pause(site, 0)
        return site.robots

    async def follow(self, url: URL, most_bytes: int) -> Reply:
        """For robots.txt and sitemaps, which may be kept anywhere."""
        for _ in range(_MOST_REDIRECTS + 1):
            reply = await self.get(url, lambda _: most_bytes)
            if reply.head.status not in REDIRECTS or not reply.redirect:
                return reply
            url = reply.redirect
        raise Unreachable("it redirects too often")

    async def get(
        self, url: URL, most_bytes: Callable[[aiohttp.ClientResponse], int], headers: Mapping[str, str] | None = None
    ) -> Reply:
        """One URL, not where it redirects. Only a reply of 200 has a body."""
        site = self._sites[url.origin()]
        for attempt in range(_ATTEMPTS):
            if site.why_closed:
                raise Unreachable(site.why_closed)
            await asyncio.sleep(site.quiet_until - time.monotonic())
            asked = 0.0
            try:
                async with self._session.get(url, headers=headers, allow_redirects=False) as head:
                    if head.status < 500 and head.status not in (408, 429):
                        reply = await _read(head, most_bytes(head) if head.status == 200 else 0)
                        site.failures = 0
                        self._pause(site, 0)
                        return reply
                    why = f"the site answered {head.status}"
                    asked = seconds_to_wait(head.headers.get("Retry-After", ""))
            except (aiohttp.ClientError, OSError, UnicodeError) as error:  # The last is for a malformed host name.
                why = _describe(error)
                if getattr(error, "errno", None) == REFUSED:
                    why = site.why_closed = private_address().message
            self._pause(site, max(asked, self._delay * 2 ** (attempt + 1)))
        site.failures += 1
        if site.failures >= _FAILURES_IN_A_ROW:
            site.why_closed = f"the site has failed for {site.failures} URLs in a row"
        raise Unreachable(why)

    def _pause(self, site: _Site, seconds: float) -> None:
        seconds = max(seconds, site.crawl_delay, self._delay)
        if seconds > max(_LONGEST_PAUSE, self._delay * 2**_ATTEMPTS):
            site.why_closed = f"the site asks for a pause of more than {_LONGEST_PAUSE} seconds"
        site.quiet_until = time.monotonic() + seconds


@asynccontextmanager
async def open_fetcher(settings: Settings, guard: Guard) -> AsyncIterator[Fetcher]:
    """It uses no proxy, behind which the guard could not see where a request goes."""
    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(socket_factory=Sockets(guard, await opensearch_addresses(settings))),
        cookie_jar=aiohttp.DummyCookieJar(),
        headers={"User-Agent": f"{AGENT}/{version('pressmark')}"},
        timeout=_TIMEOUT,
        trust_env=False,
    ) as session:
        yield Fetcher(session, settings.crawl_delay_seconds)


async def _read(head: aiohttp.ClientResponse, most_bytes: int) -> Reply:
    """Counts what arrives, unpacked: Content-Length may be missing, or be that of a packed body."""
    body = io.BytesIO()
    while most_bytes and (piece := await head.content.read(2**16)):
        if body.write(piece) and body.tell() > most_bytes:
            return Reply(head, body.getvalue(), is_cut=True)
    return Reply(head, body.getvalue(), is_cut=False)


def _describe(error: Exception) -> str:
    """The errors' own messages may quote the reply."""
    if isinstance(error, aiohttp.ClientConnectorDNSError):
        return "the site's name was not found"
    if isinstance(error, aiohttp.ClientSSLError):
        return "the site's certificate or TLS setup is not trusted"
    if isinstance(error, TimeoutError):
        return "the site did not answer in time"
    return f"the connection failed ({type(error).__name__})"
