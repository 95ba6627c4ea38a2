"""A Pressmark in this process, with two workers, and places on this machine for it to sync from."""

import hashlib
import threading
import time
from contextlib import ExitStack, closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from lab import Lab

from pressmark import Access, Connector, Standing, SyncState, at_rest
from pressmark_server.connectors import folder
from pressmark_server.index import worker
from pressmark_server.settings.connectors import Allowance

UNDER_WAY = (SyncState.SYNC_STATE_QUEUED, SyncState.SYNC_STATE_RUNNING)


@pytest.fixture(scope="module")
def server(opensearch_url, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(worker, "_TEND_SECONDS", 0.25)
        patch.setattr(folder, "SETTLE_SECONDS", 0.02)
        limits = {"max_file_mb": 2, "max_page_mb": 1}
        with closing(Lab(opensearch_url, tmp_path_factory.mktemp("lab"), crawl_delay_seconds=0, **limits)) as lab:
            yield lab


@pytest.fixture
def allow(server, tenant):
    """Lets this test's tenant reach some places."""
    return lambda **places: server.settings.sync_allowances.append(Allowance(tenants={tenant}, **places))


@pytest.fixture
def admin(connect):
    return connect(groups=["support"], roles=["admin", "writer", "reader"])


class Connected:
    """A source with a connector."""

    def __init__(self, server, client, source_id, connector):
        self._server, self._client, self.id = server, client, source_id
        client.create_source(source_id, default_access=Access(allow=["support", "sales"]), connector=connector)

    def sync(self, **options):
        self._client.sync_source(self.id, **options)
        return self.ended()

    def ended(self):
        return self.reached(lambda sync: sync.state not in UNDER_WAY)

    def reached(self, test):
        self.last = self._server.eventually(lambda: test(sync := self._client.get_sync(self.id)) and sync)
        return self.last

    @property
    def counts(self):
        return {field.name: number for field, number in self.last.counts.ListFields()}

    def revisions(self):
        """The latest of each of its documents, by name."""
        documents = [each for each in self._client.list_documents() if each.id.startswith(f"{self.id}/")]
        return {each.id.partition("/")[2]: each.latest.number for each in documents}

    def skipped(self):
        """The last sync's reasons, by name."""
        log = self._client.list_log(batch_id=self.last.batch_id, standings=[Standing.STANDING_SKIPPED])
        return {entry.job.document_id.partition("/")[2]: entry.job.error.message for entry in log}

    def search(self, query):
        self._server.eventually(lambda: all(at_rest(each.job) for each in self._client.list_documents()))
        return self._client.search(query).hits


@pytest.fixture
def connected(server, admin):
    return lambda source_id="kb", **connector: Connected(server, admin, source_id, Connector(**connector))


class Site(ThreadingHTTPServer):
    """Serves `pages`, by path: a body, or (status, headers, body), or a function that gives either."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Visit)
        self.pages, self.visits, self.port = {}, [], self.server_address[1]
        self.url = f"http://127.0.0.1:{self.port}"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def handle_error(self, *_):
        """The crawler hangs up on what it does not want."""

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Visit(BaseHTTPRequestHandler):
    def do_GET(self):
        page = self.server.pages.get(self.path, (404, {}, ""))
        page = page() if callable(page) else page
        status, headers, body = page if isinstance(page, tuple) else (200, {}, page)
        body = body.encode() if isinstance(body, str) else body
        etag = f'"{hashlib.sha256(repr(page).encode()).hexdigest()}"'
        if status == 200 and self.headers["If-None-Match"] == etag:
            status, body = 304, b""
        self.server.visits.append((self.path, status, time.monotonic()))
        self.send_response(status)
        for name, value in {"Content-Type": "text/html", "ETag": etag, **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def new_site():
    with ExitStack() as sites:
        yield lambda: sites.enter_context(Site())


@pytest.fixture
def site(new_site, allow):
    site = new_site()
    allow(networks=["127.0.0.1"], ports={site.port})
    return site
