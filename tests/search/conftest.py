import asyncio
import uuid
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from pressmark import Client, ingest_request
from pressmark_server.catalog.store import Catalog
from pressmark_server.index.chunks import ChunkStore
from pressmark_server.index.generations import Generations
from pressmark_server.settings import Settings
from pressmark_server.storage.cluster import Cluster


class Shelf:
    """A tenant whose documents the tests of one module share."""

    def __init__(self, server, clients):
        self.tenant, self._server, self._clients = f"shelf-{uuid.uuid4().hex[:12]}", server, clients
        self.client, self.admin = self.connect(["support"], ["reader", "writer"]), self.connect([], ["admin"])

    def connect(self, groups, roles=("reader",)):
        token = self._server.folder.token(self.tenant, groups, roles, "tester")
        return self._clients.enter_context(Client(self._server.target, token=token))

    def add(self, documents):
        """Each is a text, or a text and its labels."""
        requests = []
        for name, document in documents.items():
            text, labels = (document, {}) if isinstance(document, str) else document
            requests.append(ingest_request(name, text.encode(), **{"filename": "f.md", "allow": "support", **labels}))
        results = self.client.ingest_many(requests)
        assert not [result.failure for result in results if result.HasField("failure")]
        for result in results:
            self.client.wait(result.job)


@pytest.fixture(scope="module")
def new_shelf(server):
    with ExitStack() as clients:
        yield lambda: Shelf(server, clients)


@pytest.fixture
def in_process(server, opensearch_url):
    """Runs a coroutine function on the server's indices, in this process, where a test can supply the models."""

    async def run(work):
        cluster, prefix = Cluster(Settings(opensearch_url=opensearch_url)), server.index_prefix
        stores = SimpleNamespace(
            settings=Settings(),
            cluster=cluster,
            catalog=Catalog(cluster, prefix),
            generations=Generations(cluster, prefix),
            chunks=ChunkStore(cluster),
        )
        try:
            return await work(stores)
        finally:
            await cluster.close()

    return lambda work: asyncio.run(run(work))
