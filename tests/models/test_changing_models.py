"""One installation, from the command line: it starts on an endpoint, and is rebuilt onto other models and chunks."""

import itertools
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from click.testing import CliRunner

from pressmark import Client, JobState
from pressmark.v1.search_service_pb2 import SearchMode, SearchRequest
from pressmark.v1.search_service_pb2_grpc import SearchServiceStub
from pressmark_server.cli.main import main
from pressmark_server.settings.models import DEFAULT_MODEL

GOODS = ["bicycle", "piano", "sofa", "camera", "tent", "kettle", "guitar", "mattress", "printer", "telescope"]
GOODS += ["drill", "canoe", "lamp", "helmet", "violin", "oven", "carpet", "watch", "saddle", "aquarium"]


def rule(item):
    return (
        f"A customer who has bought a {item} from any of our shops, and who still has both the receipt and the box "
        f"that the {item} came in, may bring it back to the counter within {len(item)} weeks for a refund of the price."
    )


@pytest.fixture(scope="module")
def api(embedding_server):
    with embedding_server() as server:
        yield server


@pytest.fixture(scope="module")
def server(new_server, api, embedding_server):
    def noise(texts):
        vectors = np.random.default_rng().normal(size=(len(texts), 8)).tolist()
        return 200, {}, {"data": [{"index": index, "embedding": vector} for index, vector in enumerate(vectors)]}

    with embedding_server() as broken:
        broken.interfere = noise
        endpoints = {"gpu": {"url": api.url, "api_key": "made-up-key"}, "broken": {"url": broken.url}}
        env = {"PRESSMARK_MODEL": "endpoint:gpu/granite", "PRESSMARK_ENDPOINTS": json.dumps(endpoints)}
        with new_server(env) as server:
            with Client(server.target, token=server.folder.token("default", roles=["writer"])) as client:
                for job in [client.ingest(f"{item}.md", rule(item).encode(), allow="everyone") for item in GOODS]:
                    client.wait(job)
            yield server


@pytest.fixture
def run(server):
    def run(*arguments, exit_code=0):
        env = {"PRESSMARK_TARGET": None, "PRESSMARK_TOKEN": None}
        result = CliRunner().invoke(main, [*map(str, arguments), "--data", str(server.folder.path)], env=env)
        assert result.exit_code == exit_code, result.output
        return json.loads(result.stdout) if "--json" in arguments else result.output

    return run


@pytest.fixture
def client(connect):
    return connect(tenant="default")


@pytest.fixture
def questions(tmp_path):
    rows = [f'Can I return a {item}?,{item}.md,"{rule(item)}"' for item in GOODS]
    (path := tmp_path / "returns.csv").write_text("\n".join(["question,document,evidence", *rows, "Pets?,pets.md,"]))
    return path


def test_a_first_install_takes_its_model_from_the_settings(run, server, api):
    listed = run("generations", "--json")
    assert listed["generations"][-1]["profile"]["model"] == "endpoint:gpu/granite?dimension=256"
    assert api.requests[0]["key"] == "Bearer made-up-key"
    assert "made-up-key" not in json.dumps(listed) + server.log_path.read_text()


def test_eval_prints_the_figures(run, questions):
    figures = run("eval", questions, "--json")
    assert (figures["questions"], figures["unanswered"]) == (21, ["Pets?"])
    assert [figures[name] for name in ("recall@10", "ndcg@10", "answered", "repeated")] == [0.952, 0.952, 0.952, 0]
    assert 0 < figures["median_ms"] <= figures["p95_ms"]
    assert "Check the ids" in run("eval", questions, "--tenant", "other")


def test_a_broken_model_is_refused_with_no_question_set(run):
    refused = run("rebuild", "--model", "endpoint:broken/noise", "--json", exit_code=1)
    assert refused["state"] == "GENERATION_STATE_REFUSED"
    assert [row["measure"] for row in refused["report"]["comparisons"] if row["worse"]] == ["found_by_meaning"]
    run("generations", "--drop", refused["name"])


def test_a_bad_chunker_is_refused_and_can_be_forced_and_undone(run, client, questions):
    old = client.search("piano").generation
    refused = run("rebuild", "--chunk-size", 32, "--json", exit_code=1)
    costs = [refused["report"][cost] for cost in ("old_cost", "new_cost")]
    assert (costs[0]["chunks"], "sampled sentences" in refused["problem"]) == ("20", True)
    assert int(costs[1]["chunks"]) >= 40
    assert int(costs[1]["tokens"]) > int(costs[0]["tokens"]) > 20 * 40

    assert "closed to those groups: pets.md" in run("questions", "store", questions)
    assert run("questions", "list") == "returns  21 questions  as everyone\n"
    again = run("rebuild", "--chunk-size", 32, exit_code=1)
    assert ["answered", "0.952", "0.000", "0.050", "worse"] in [line.split() for line in again.splitlines()]
    assert f"--promote {refused['name']} --force" in again
    assert "needs force" in run("generations", "--promote", refused["name"], exit_code=1)
    assert client.search("piano").generation == old

    run("generations", "--promote", refused["name"], "--force")
    assert client.search("piano").generation == refused["name"]
    run("generations", "--promote", old, "--drop", refused["name"])
    assert client.search("piano").generation == old
    run("questions", "delete", "returns")


def test_a_rebuild_with_the_same_model_pays_for_no_text_again(run, client, api):
    api.embedded.clear()
    new = run("rebuild", "--shards", 2, "--standby", "--json")
    client.wait(client.ingest("harp.md", rule("harp").encode(), allow="everyone"))
    assert new["state"] == "GENERATION_STATE_STANDBY"
    # The gate's queries have no title line.
    assert [text for text in api.embedded if "\n" in text] == [f"harp\n{rule('harp')}"]
    run("generations", "--drop", new["name"])


def test_a_text_that_the_endpoint_refuses_fails_only_its_own_document(connect, api, monkeypatch):
    monkeypatch.setattr(api, "interfere", lambda texts: (400, {}, {}) if "forbidden" in "".join(texts) else None)
    client = connect()
    bad, good = [
        client.ingest(f"{word}.md", f"It is {word}.".encode(), allow="everyone") for word in ("forbidden", "so")
    ]
    assert (client.wait(good).state, client.wait(good).attempts) == (JobState.JOB_STATE_READY, 1)
    client.cancel(bad)


def test_a_rebuild_onto_another_dimension_flips_under_searches_and_writes(run, client, api):
    old, over = client.search("piano").generation, threading.Event()

    def search():
        # The bare call, which unlike the client does not try again.
        found = client._stub(SearchServiceStub).Search(SearchRequest(query="piano"), **client._options(60))
        assert (found.mode, found.hits[0].document_id) == (SearchMode.SEARCH_MODE_HYBRID, "piano.md")
        return found.generation

    def keep_searching():
        seen = {search() for _ in itertools.takewhile(lambda _: not over.wait(0.01), itertools.count())}
        return seen | {search()}

    def keep_writing():
        editions = itertools.count()
        while True:
            text = f"{rule('piano')} Edition {next(editions)}."
            assert (
                client.wait(client.ingest("piano.md", text.encode(), allow="everyone")).state
                == JobState.JOB_STATE_READY
            )
            if over.is_set():
                return text

    with ThreadPoolExecutor() as pool:
        searching, writing = pool.submit(keep_searching), pool.submit(keep_writing)
        try:
            new = run("rebuild", "--model", DEFAULT_MODEL, "--json")
        finally:
            over.set()
    assert (new["state"], new["report"]["passed"]) == ("GENERATION_STATE_SERVING", True)
    assert searching.result() == {old, new["name"]}
    assert client.search("piano").hits[0].chunk.text == writing.result()
    run("generations", "--promote", old)


def test_while_the_endpoint_is_down_searches_answer_by_keyword_and_say_so(run, client, api, questions):
    assert client.search("piano").mode == SearchMode.SEARCH_MODE_HYBRID
    api.shutdown()
    api.server_close()
    for mode in ("hybrid", "vector"):
        found = client.search("piano", mode=mode, expand="section", highlight=True)
        assert (found.mode, found.hits[0].document_id) == (SearchMode.SEARCH_MODE_KEYWORD, "piano.md")
    assert "matched keywords alone" in run("search", "piano")
    assert "matched keywords alone" in run("eval", questions)
    assert "matched keywords alone" in run("explain", "piano.md", "piano")
