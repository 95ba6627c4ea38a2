"""A model behind OpenAI's embeddings API."""

import asyncio
import threading
import time
from email.utils import formatdate
from functools import cache

import numpy as np
import pytest

from pressmark_server.errors import ServiceError
from pressmark_server.models import endpoint, remote
from pressmark_server.models.shelf import Embedders
from pressmark_server.settings import Settings

MODEL = "endpoint:gpu/acme/embed?query_prefix=q:+&document_prefix=d:+&dimension=256"
TEXTS = [f"Parcel {number} may be returned within {number} days." for number in range(10)]
# Loading the vocabulary takes longer than any of these tests.
load_tokenizer = cache(remote.Tokenizer)
SENT = [f"d: {text}" for text in TEXTS]


@pytest.fixture
def api(embedding_server):
    with embedding_server() as server:
        yield server


@pytest.fixture
def using(api, monkeypatch):
    """Runs a coroutine function on the shelf of a process that knows the endpoint."""
    monkeypatch.setattr(remote, "Tokenizer", load_tokenizer)

    def run(scenario, others=None, **options):
        async def on_shelf():
            gpu = {"url": api.url, "api_key": "made-up", "batch_size": 4, **options}
            shelf = Embedders(Settings(endpoints={"gpu": gpu, **(others or {})}))
            try:
                return await scenario(shelf)
            finally:
                await shelf.close()

        return asyncio.run(on_shelf())

    return run


async def embed(shelf):
    return await (await shelf.get(MODEL)).embed(TEXTS)


async def failure(call):
    with pytest.raises(ServiceError) as raised:
        await call
    return raised.value.failure


def test_vectors_are_matched_by_index_and_sent_in_batches(using, api, embedder):
    vectors = using(embed)
    expected = asyncio.run(embedder.embed(SENT))[:, :256]
    similarity = vectors @ (expected / np.linalg.norm(expected, axis=1, keepdims=True)).T
    assert list(similarity.argmax(axis=1)) == list(range(10))
    assert similarity.diagonal() == pytest.approx(1, abs=0.001)
    assert sorted(len(request["input"]) for request in api.requests) == [2, 4, 4]
    assert {(each["path"], each["model"], each["key"]) for each in api.requests} == {
        ("/v1/embeddings", "acme/embed", "Bearer made-up")
    }


def test_a_long_query_is_cut_to_the_window(using, api, embedder):
    async def scenario(shelf):
        return await (await shelf.get(MODEL)).embed_query("refund " * 2000)

    assert using(scenario).shape == (256,)
    assert api.embedded[0].startswith("q: refund")
    assert 400 < embedder.tokenizer.count(api.embedded[0]) <= 512


def test_pinning_learns_the_dimension_and_checks_one_that_is_given(using):
    async def scenario(shelf):
        assert await shelf.pin(MODEL.removesuffix("&dimension=256")) == (MODEL, 256)
        assert "gives 256 dimensions" in (await failure(shelf.pin(MODEL.replace("256", "300")))).message
        assert "no endpoint named cpu" in (await failure(shelf.pin("endpoint:cpu/m"))).message

    using(scenario)


def test_a_key_goes_only_to_its_own_endpoint(using, api, embedding_server):
    with embedding_server() as other:

        async def scenario(shelf):
            await shelf.pin(MODEL.replace("gpu", "open"))
            api.interfere = lambda texts: (307, {"Location": f"{other.url}/embeddings"}, {})
            assert "HTTP 307" in (await failure(embed(shelf))).message

        using(scenario, others={"open": {"url": other.url}})
    assert [(request["key"], request["input"]) for request in other.requests] == [(None, ["Pressmark"])]


@pytest.mark.parametrize("retry_after", [lambda: "0.3", lambda: formatdate(time.time() + 1.3, usegmt=True)])
def test_a_rate_limit_is_waited_out(using, api, monkeypatch, retry_after):
    monkeypatch.setattr(endpoint, "_FIRST_PAUSE_SECONDS", 0.01)
    times = []

    def limit(texts):
        times.append(time.monotonic())
        return (429, {"Retry-After": retry_after()}, {}) if len(times) == 1 else None

    api.interfere = limit
    using(embed, concurrency=1)
    assert times[1] - times[0] >= 0.3
    assert sorted(api.embedded) == SENT


def test_a_batch_that_is_too_large_is_split_and_stays_small(using, api):
    api.interfere = lambda texts: (413, {}, {}) if len(texts) > 2 else None

    async def scenario(shelf):
        await embed(shelf)
        api.requests.clear()
        await embed(shelf)

    using(scenario)
    assert [len(request["input"]) for request in api.requests] == [2] * 5


def test_a_call_that_failed_resumes_without_paying_twice(using, api):
    async def scenario(shelf):
        api.interfere = lambda texts: (500, {}, {}) if SENT[5] in texts else None
        assert (await failure(embed(shelf))).retryable
        api.interfere = lambda texts: None
        return await embed(shelf)

    assert using(scenario).shape == (10, 256)
    assert sorted(api.embedded) == SENT


@pytest.mark.parametrize(
    ("status", "data", "words", "retryable"),
    [
        (401, "made-up Parcel", "HTTP 401", True),
        (400, "made-up Parcel", "refused a text", False),
        (200, [], "one vector for each", True),
        (200, [{"index": 1, "embedding": [1] * 256}], "one vector for each", True),
        (200, [{"index": 0, "embedding": [0] * 256}], "one vector for each", True),
        (200, [{"index": 0, "embedding": "AAAA"}], "one vector for each", True),
        (200, [{"index": 0, "embedding": [1] * 3}], "gives 3 dimensions where 256", True),
    ],
)
def test_a_wrong_answer_is_named_and_not_quoted(using, api, status, data, words, retryable):
    api.interfere = lambda texts: (status, {}, {"data": data})
    found = using(lambda shelf: failure(embed(shelf)), batch_size=1)
    assert (words in found.message, found.retryable) == (True, retryable)
    assert "made-up" not in found.message
    assert "Parcel" not in found.message


@pytest.mark.parametrize("trouble", ["hangs", "limits"])
def test_queries_fail_at_once_while_it_is_in_trouble(using, api, trouble):
    over = threading.Event()
    api.interfere = lambda texts: (trouble == "limits" or over.wait(30)) and (429, {"Retry-After": "60"}, {})

    async def scenario(shelf):
        return [(await failure((await shelf.get(MODEL)).embed_query("refund"))).retryable for _ in range(3)]

    assert using(scenario, query_seconds=0.5) == [True] * 3
    over.set()
    assert len(api.requests) == 1
