from contextlib import closing

import pytest
from lab import Lab

from pressmark import Client, GenerationState
from pressmark_server.catalog.record import document_key


@pytest.fixture(scope="module")
def server(opensearch_url, tmp_path_factory):
    with closing(Lab(opensearch_url, tmp_path_factory.mktemp("lab"))) as lab:
        yield lab


@pytest.fixture
def key(tenant):
    """The key of this test's document "r"."""
    return document_key(tenant, "r")


@pytest.fixture
def operator(server):
    """An operator's client. Afterwards only the serving generation is left."""
    with Client(server.target, token=server.folder.token("ops", roles=["operator"])) as client:
        yield client
        for generation in client.list_generations():
            if generation.state != GenerationState.GENERATION_STATE_SERVING:
                client.drop_generation(generation.name)
