import asyncio
import json
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from pressmark_server.errors import ServiceError
from pressmark_server.models.eight_bits import load_scales
from pressmark_server.models.embedder import Embedder
from pressmark_server.models.names import ModelName
from pressmark_server.settings import Settings
from pressmark_server.settings.models import DEFAULT_MODEL

CACHE_DIR = Settings().cache_dir
REFERENCE = json.loads(Path(__file__).with_name("reference_vectors.json").read_bytes())
# Two texts fill a batch, and there are many batches for each core.
BACKLOG_BATCHES = 20 * os.cpu_count()
BACKLOG = ["Parcels may be returned within seven days. " * 45] * 2 * BACKLOG_BATCHES


@pytest.fixture
def batches(embedder, monkeypatch):
    """The length of the first text of each batch that the real encoder has started."""
    started, encoder = [], embedder._streams.encoder
    run = encoder.run
    monkeypatch.setattr(encoder, "run", lambda *batch: started.append(len(batch[1][0])) or run(*batch))
    return started


async def start_backlog(embedder, batches):
    task = asyncio.create_task(embedder.embed(BACKLOG))
    while not batches:
        await asyncio.sleep(0.001)
    return task


def least_likeness_to_reference(embedder):
    assert REFERENCE["model"] == DEFAULT_MODEL
    texts, expected = list(REFERENCE["vectors"]), np.array(list(REFERENCE["vectors"].values()))
    together = asyncio.run(embedder.embed(texts))
    alone = np.array([asyncio.run(embedder.embed_query(text)) for text in texts])
    for vectors in (together, alone):
        assert (vectors.dtype, vectors.shape) == (np.float32, (len(texts), embedder.dimension))
        assert np.allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    return min((vectors * expected).sum(axis=1).min() for vectors in (together, alone))


def test_exact_vectors_match_sentence_transformers():
    with closing(Embedder(f"{DEFAULT_MODEL}?exact=true", CACHE_DIR)) as embedder:
        assert least_likeness_to_reference(embedder) > 0.9995


def test_vectors_in_eight_bits_stay_close_to_them(embedder):
    assert len(load_scales(ModelName.parse(DEFAULT_MODEL))) == 32
    assert least_likeness_to_reference(embedder) > 0.997


def test_no_texts_give_no_vectors(embedder):
    assert asyncio.run(embedder.embed([])).shape == (0, embedder.dimension)


@pytest.mark.parametrize("text", ["a </s> b", "<s><pad><mask>", "＜/s＞"])
def test_special_token_strings_stay_text(embedder, text):
    start, *inner, end = embedder.tokenizer.encode(text)
    assert (start, end) == (0, 2)
    assert not {0, 1, 2, 250001} & set(inner)
    assert embedder.tokenizer.count(text) == len(inner) + 2


def test_count_is_not_truncated(embedder):
    assert embedder.tokenizer.count("day " * 1000) > len(embedder.tokenizer.encode("day " * 1000)) == 512


def test_query_overtakes_queued_documents_and_cancelling_drops_them(embedder, batches):
    async def scenario():
        backlog = await start_backlog(embedder, batches)
        await embedder.embed_query("refund")
        backlog.cancel()
        # Documents are served in turn, so this returns only after whatever is left of the backlog.
        await embedder.embed(["refund"])

    asyncio.run(scenario())
    assert len(batches) < BACKLOG_BATCHES / 2


def test_documents_are_served_in_turn(embedder, batches):
    async def scenario():
        await asyncio.gather(await start_backlog(embedder, batches), embedder.embed(["refund"]))

    asyncio.run(scenario())
    assert batches.index(min(batches)) > BACKLOG_BATCHES - os.cpu_count()


def test_closing_fails_waiting_and_later_calls():
    embedder = Embedder(DEFAULT_MODEL, CACHE_DIR)

    async def scenario():
        backlog = asyncio.create_task(embedder.embed(BACKLOG))
        while embedder._streams._queue.empty():
            await asyncio.sleep(0.001)
        embedder.close()
        return await asyncio.gather(backlog, embedder.embed_query("refund"), return_exceptions=True)

    assert [type(result) for result in asyncio.run(scenario())] == [ServiceError, ServiceError]


def test_model_must_be_pinned():
    with pytest.raises(ServiceError, match="repository@commit"):
        Embedder(DEFAULT_MODEL.partition("@")[0] + "@main", CACHE_DIR)


OFFLINE_RUN = """
import asyncio, os, sys

def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        os.write(1, b"network ")
        raise OSError("no network in this test")

sys.addaudithook(refuse)
import pressmark_server.models.tokenizer
assert "openvino" not in sys.modules
from pressmark_server.models.embedder import Embedder
from pressmark_server.settings.models import DEFAULT_MODEL
from pressmark_server.settings import Settings

embedder = Embedder(DEFAULT_MODEL, Settings().cache_dir)
print(len(asyncio.run(embedder.embed_query("refund"))))
"""


def test_nothing_connects_once_the_model_is_cached(embedder):
    """OpenVINO keeps quiet when CI is set, so the run is made without it."""
    hushing = ("CI", "TF_BUILD", "JENKINS_URL", "HF_HUB_OFFLINE", "HF_HUB_DISABLE_TELEMETRY", "DO_NOT_TRACK")
    env = {name: value for name, value in os.environ.items() if name not in hushing}
    run = subprocess.run([sys.executable, "-c", OFFLINE_RUN], env=env, capture_output=True, text=True, timeout=120)
    assert run.stdout == f"{embedder.dimension}\n", run.stderr


def test_queries_that_share_a_batch_each_get_their_own_vector(embedder):
    queries = [f"{subject} {'again ' * number}" for number in range(10) for subject in ("refunds", "年假", "printer")]

    async def together():
        return await asyncio.gather(*map(embedder.embed_query, queries))

    alone = [asyncio.run(embedder.embed_query(query)) for query in queries]
    similarity = np.array(asyncio.run(together())) @ np.array(alone).T
    assert similarity.diagonal().min() > 0.9995
