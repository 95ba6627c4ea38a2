"""A Pressmark inside the test's own process, on real OpenSearch and gRPC, so that a test can stop it at any point.

The pause points are patched in here. The server's code has none, so no setting can switch one on.
"""

import asyncio
import threading
import time
import uuid
from contextlib import AsyncExitStack, suppress

from opensearchpy import OpenSearch

from pressmark_server import roles
from pressmark_server.api.server import api_services, serve_api
from pressmark_server.index.stores import open_stores
from pressmark_server.local.folder import DataFolder
from pressmark_server.parse.remote import connect_parser, serve_parser
from pressmark_server.roles import work
from pressmark_server.settings import Settings

# Only a hang should reach it. A start loads the model, and the first one downloads it, beside other tests.
PATIENCE = 180


class Lab:
    """One API and two workers on three shards. Has `target` and `folder`, like `server`."""

    def __init__(self, opensearch_url, home, **settings):
        self.folder = DataFolder(home / "data")
        self.opensearch = OpenSearch(opensearch_url, timeout=60)
        self.settings = Settings(
            listen="127.0.0.1:0",
            opensearch_url=opensearch_url,
            blob_url=(self.folder.path / "blobs").as_uri(),
            index_prefix=f"races-{uuid.uuid4().hex[:8]}",
            issuers=[self.folder.issuer()],
            shards=3,
            lease_seconds=8,
        )
        self.settings = Settings(**{**dict(self.settings), **settings})
        self._loop, self._open = asyncio.new_event_loop(), AsyncExitStack()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self.run(self._start())

    async def _start(self):
        enter = self._open.enter_async_context
        parser = await enter(connect_parser(self.settings, await enter(serve_parser(self.settings, "127.0.0.1:0"))))
        self.stores = await enter(open_stores(self.settings))
        for _ in range(2):
            await enter(roles._running(work(self.stores, parser)))
        self.target = await enter(serve_api(self.settings, self.settings.listen, api_services(self.stores, parser)))

    def close(self):
        self.run(self._open.aclose())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self.opensearch.indices.delete(index=f"{self.settings.index_prefix}-*")

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(PATIENCE)

    def builds(self, key):
        """The numbers of a document's builds that any generation has chunks of."""
        indices = f"{self.settings.index_prefix}-chunks.*"
        self.opensearch.indices.refresh(index=indices)
        hits = self.opensearch.search(index=indices, body={"query": {"term": {"key": key}}, "size": 1000})["hits"][
            "hits"
        ]
        return {int(hit["_source"]["build"].partition("-")[2]) for hit in hits}

    def blobs(self, key):
        return [path.read_bytes() for path in (self.folder.path / "blobs").rglob(f"{key}.*")]

    @staticmethod
    def eventually(look):
        deadline = time.monotonic() + PATIENCE
        while not (found := look()):
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.05)
        return found


class Pause:
    def __init__(self):
        self.is_reached, self.is_released, self.is_left = threading.Event(), threading.Event(), threading.Event()

    def reached(self):
        assert self.is_reached.wait(PATIENCE), "the pause point was never reached"

    async def hold(self):
        """Like a stopped process, it does not even notice being cancelled."""
        self.is_reached.set()
        while not self.is_released.is_set():
            with suppress(asyncio.CancelledError):
                await asyncio.sleep(0.01)
