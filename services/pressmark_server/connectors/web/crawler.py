"""The web connector: it follows links from the start URLs, then takes what else the sitemaps list."""

import asyncio
import hashlib
from collections import deque
from collections.abc import Iterable
from functools import partial

from aiohttp import ClientResponse
from yarl import URL

from pressmark.v1.connector_pb2 import WebSite
from pressmark.v1.content_pb2 import Verdict
from pressmark.v1.errors_pb2 import ErrorReason
from pressmark.v1.parse_service_pb2 import ParseOptions, ParseRequest
from pressmark_server.access.limits import for_tenant
from pressmark_server.connectors.exclusions import Exclusions
from pressmark_server.connectors.files import unreadable, unsupported
from pressmark_server.connectors.guards import Guard
from pressmark_server.connectors.mirror import Mirror, Problem
from pressmark_server.connectors.v1.state_pb2 import Note
from pressmark_server.connectors.web import content
from pressmark_server.connectors.web.fetcher import AGENT, REDIRECTS, Fetcher, Reply, Unreachable, open_fetcher
from pressmark_server.connectors.web.sitemaps import listed_pages
from pressmark_server.connectors.web.urls import Scope, resolve
from pressmark_server.errors import ServiceError
from pressmark_server.parse.service import Parser

_DEFAULT_MAX_PAGES = 5000
_GONE, _MOVED_FOR_GOOD = (404, 410), (301, 308)
_CHECK_SITE = "Check the site. If the URL is not meant to be synced, exclude it."


async def sync_site(site: WebSite, exclusions: Exclusions, guard: Guard, mirror: Mirror, parser: Parser) -> None:
    async with open_fetcher(mirror.settings, guard) as fetcher:
        await _Crawl(Scope(site, exclusions), site.max_pages or _DEFAULT_MAX_PAGES, fetcher, parser, mirror).run()


class _Crawl:
    def __init__(self, scope: Scope, max_pages: int, fetcher: Fetcher, parser: Parser, mirror: Mirror) -> None:
        self._scope, self._max_pages, self._fetcher = scope, max_pages, fetcher
        self._parser, self._mirror = parser, mirror
        self._waiting: deque[URL] = deque()
        self._met: set[URL] = set()
        self._visited: set[URL] = set()
        self._is_past_limit = False
        # A page that is no document, such as a list of links, has refused. What it leads to may still be there.
        self._was_refused = False
        # The start URLs, and where they redirect to.
        self._starts = set(scope.starts)
        # The title's digest of each URL that is a document, and the first URL to have each text.
        self._documents: dict[URL, bytes] = {}
        self._texts: dict[bytes, URL] = {}
        # None while the crawl goes by its notes, and so cannot tell.
        self._only_in_sitemap: bool | None = False

    async def run(self) -> None:
        await self._crawl(self._scope.starts)
        self._only_in_sitemap, has_sitemap = True, False
        for site in dict.fromkeys(url.origin() for url in self._scope.starts):
            async for links in listed_pages(site, self._fetcher, self._miss):
                urls = await asyncio.to_thread(self._within_scope, links, site)
                has_sitemap |= bool(urls)
                await self._crawl(urls)

        unvisited = await self._mirror.unvisited()
        if not (has_sitemap or self._mirror.request.allow_empty) and any(note.only_in_sitemap for note in unvisited):
            action = "Check the sitemap. If it is meant to be gone or empty, sync with allow_empty."
            self._mirror.miss(Problem("The site's sitemap no longer lists any page.", action))
        if self._mirror.is_partial or self._was_refused:
            # The pages that were known can still say for themselves whether they have changed or gone.
            self._only_in_sitemap = None
            await self._crawl(filter(self._scope.admits, (URL(note.name) for note in unvisited)))
        await self._mirror.finish(is_bare=self._is_bare())

    def _is_bare(self) -> bool:
        """Whether nothing is left but the start pages, as under maintenance. For one page to go is an ordinary edit."""
        if not self._documents:
            return True
        return self._starts.issuperset(self._documents) and len(self._mirror.missing) > 1

    async def _crawl(self, urls: Iterable[URL]) -> None:
        self._add(urls)
        while self._waiting:
            await self._visit(self._waiting.popleft())

    def _add(self, urls: Iterable[URL]) -> None:
        for url in urls:
            if url in self._met:
                continue
            if len(self._met) < self._max_pages:
                self._met.add(url)
                self._waiting.append(url)
            elif not self._is_past_limit:
                self._is_past_limit = True
                message = f"The site has more than {self._max_pages:,} URLs within the scope."
                self._mirror.miss(Problem(message, "Raise max_pages, narrow the scope, or exclude some."))

    def _within_scope(self, links: Iterable[str], base: URL) -> list[URL]:
        urls = dict.fromkeys(filter(None, (resolve(link, base) for link in links)))
        return [url for url in urls if self._scope.admits(url) and content.is_worth_fetching(url)]

    def _miss(self, url: URL, why: str) -> None:
        self._mirror.miss(Problem(f"{url} was not read: {why}.", _CHECK_SITE))

    async def _visit(self, url: URL, *, is_canonical: bool = False) -> None:
        if url in self._visited:
            return
        self._visited.add(url)
        [before] = await self._mirror.notes([str(url)])
        try:
            robots = await self._fetcher.robots(url)
            if not await asyncio.to_thread(robots.can_fetch, str(url), AGENT):
                await self._rule_out(url, "the site's robots.txt forbids it")
                return
            validators = _validators(before) if self._mirror.trusts(before) else {}
            reply = await self._fetcher.get(url, self._most_bytes, validators)
            if reply.head.status == 200:
                await self._take(url, reply, before, is_canonical)
            elif reply.head.status == 304 and validators:
                await self._take_unchanged(url, before)
            else:
                await self._take_refusal(url, reply)
        except Unreachable as error:
            self._miss(url, str(error))
            await self._mirror.skip(str(url), unreadable(str(error)))

    def _most_bytes(self, head: ClientResponse) -> int:
        if not (name := content.filename(head)):
            return 0
        settings = self._mirror.settings
        file_mb = for_tenant(settings, self._mirror.tenant).max_file_mb
        return (min(settings.max_page_mb, file_mb) if name.endswith(content.PAGE) else file_mb) * 2**20

    async def _take_refusal(self, url: URL, reply: Reply) -> None:
        """Raises Unreachable unless the URL is known to be no document, and to lead nowhere new."""
        status, had_document = reply.head.status, self._mirror.has(str(url))
        if status not in REDIRECTS:
            if had_document and status not in _GONE:
                raise Unreachable(f"the site answered {status}")
            self._was_refused |= status not in _GONE
            await self._rule_out(url, f"the site answered {status}")
            return
        target = reply.redirect
        is_followed = bool(target and self._scope.admits(target))
        if target and is_followed:
            self._add([target])
            self._starts.update([target] * (url in self._starts))
        if had_document and status not in _MOVED_FOR_GOOD:
            raise Unreachable("it redirects for the time being, perhaps to a sign-in page")
        if is_followed:
            await self._mirror.rule_out(str(url))
        else:
            await self._rule_out(url, f"it redirects out of the scope, to {target or 'no web address'}")

    async def _take_unchanged(self, url: URL, before: Note) -> None:
        self._add(map(URL, before.links))
        note = Note()
        note.CopyFrom(before)
        if await self._is_document(url, note, before):
            await self._mirror.keep(note, before)

    async def _take(self, url: URL, reply: Reply, before: Note, is_canonical: bool) -> None:
        head, name = reply.head, content.filename(reply.head)
        if not name:
            await self._mirror.rule_out(str(url), unsupported("this kind of file from a web site"))
            return
        is_page = name.endswith(content.PAGE)
        if reply.is_cut:
            why = f"it is larger than the operator's limit of {self._most_bytes(head) // 2**20} MB"
            await self._pass_over(url, is_page, ErrorReason.ERROR_REASON_FILE_TOO_LARGE, why)
            return
        body = await asyncio.to_thread(content.as_declared, reply.body, name, head.charset)
        note = Note(name=str(url), etag=_header(head, "ETag"), last_modified=_header(head, "Last-Modified"))
        if is_page:
            if not await self._read_page(url, head, ParseRequest(filename=name, content=body), note, is_canonical):
                return
        elif "noindex" in content.directives(head):
            await self._mirror.rule_out(str(url), _no_document("the site marks it noindex"))
            return
        else:
            note.digest = (await asyncio.to_thread(hashlib.sha256, body)).digest()
        if await self._is_document(url, note, before):
            await self._mirror.bring(note, before, name, body, str(url))

    async def _read_page(
        self, url: URL, head: ClientResponse, file: ParseRequest, note: Note, is_canonical: bool
    ) -> bool:
        """Follows its links and completes its note. Returns whether it may be a document."""
        file.options.CopyFrom(ParseOptions(find_links=True))
        try:
            parsed = await self._mirror.patiently(partial(self._parser.parse, file))
        except ServiceError as error:
            raise Unreachable(error.message) from None
        base = resolve(parsed.links.base, url) or url
        directives = content.directives(head, parsed.links.robots)
        canonicals = self._within_scope(filter(None, [parsed.links.canonical]), base)
        targets = [] if "nofollow" in directives else parsed.links.targets
        links = [*canonicals, *await asyncio.to_thread(self._within_scope, targets, base)]
        self._add(links)
        note.links.extend(map(str, links[: self._max_pages + 1]))
        note.digest = content.text_digest(parsed.document)
        note.title_digest = hashlib.sha256(parsed.document.title.encode()).digest()

        if "noindex" in directives:
            await self._mirror.rule_out(str(url), _no_document("the site marks it noindex"))
        elif parsed.verdict == Verdict.VERDICT_REJECT:
            finding = next(finding for finding in parsed.document.findings if finding.reason)
            # A page that has lost its text, as many do when their site fails, may have lost its links too.
            hides_links = not parsed.HasField("links") or self._mirror.has(str(url))
            await self._pass_over(url, hides_links, finding.reason, finding.message.rstrip("."))
        elif canonicals and not is_canonical and await self._repeats(url, note, canonicals[0]):
            await self._mirror.rule_out(str(url), _no_document(f"it names {canonicals[0]} as its canonical address"))
        else:
            return True
        return False

    async def _repeats(self, url: URL, note: Note, canonical: URL) -> bool:
        """Some sites name their home page, or a dead address, as every page's canonical one. That is not believed."""
        if canonical == url or canonical not in self._met:
            return False
        await self._visit(canonical, is_canonical=True)
        return canonical not in self._starts and self._documents.get(canonical) == note.title_digest

    async def _is_document(self, url: URL, note: Note, before: Note) -> bool:
        """It is, unless an earlier URL had the same content."""
        if (first := self._texts.setdefault(note.digest, url)) != url:
            await self._mirror.rule_out(str(url), _no_document(f"it has the same content as {first}"))
            return False
        self._documents[url] = note.title_digest
        note.only_in_sitemap = before.only_in_sitemap if self._only_in_sitemap is None else self._only_in_sitemap
        return True

    async def _pass_over(self, url: URL, hides_links: bool, reason: ErrorReason.ValueType, why: str) -> None:
        if hides_links:
            self._miss(url, why)
        await self._mirror.skip(str(url), ServiceError(reason, why))

    async def _rule_out(self, url: URL, why: str) -> None:
        """For a start URL, all that it led to is then out of sight."""
        if url in self._starts:
            self._miss(url, why)
        await self._mirror.rule_out(str(url), _no_document(why))


def _no_document(why: str) -> ServiceError:
    return ServiceError(ErrorReason.ERROR_REASON_UNSPECIFIED, why)


def _validators(note: Note) -> dict[str, str]:
    headers = {"If-None-Match": note.etag, "If-Modified-Since": note.last_modified}
    return {name: value for name, value in headers.items() if value}


def _header(head: ClientResponse, name: str) -> str:
    """Unless it could not be sent back."""
    value = head.headers.get(name, "")
    return value if value.isascii() and value.isprintable() else ""
