"""Rebuilds, and races between them and everything else."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from pressmark import (
    Authority,
    ChunkProfile,
    ChunkStatus,
    ConflictError,
    GenerationState,
    IndexProfile,
    InvalidRequestError,
    JobState,
    NotFoundError,
    Question,
)
from pressmark.v1.search_service_pb2 import SearchRequest
from pressmark.v1.search_service_pb2_grpc import SearchServiceStub
from pressmark_server.catalog.record import document_key
from pressmark_server.errors import unavailable
from pressmark_server.evaluation import gate
from pressmark_server.evaluation.gate import RebuildGate
from pressmark_server.index import worker
from pressmark_server.index.build import Builder
from pressmark_server.index.question_sets import QuestionSets
from pressmark_server.models.pull import pull
from pressmark_server.search import shortlist
from pressmark_server.settings import Settings
from pressmark_server.settings.models import DEFAULT_MODEL

A, B, C = b"Review above 1000.", b"Review above 2000.", b"Review above 3000."


def send(client, content, document_id="r"):
    return client.ingest(document_id, content, filename="r.md", allow="support")


def shown(client):
    return sorted(hit.chunk.text.encode() for hit in client.search("review").hits)


@pytest.fixture
def reaches(server, operator):
    def wait(generation, state):
        def look():
            return [each for each in operator.list_generations() if (each.name, each.state) == (generation.name, state)]

        return server.eventually(look)[0]

    return wait


def test_a_rebuild_changes_the_profile_and_can_be_undone(client, server, operator, reaches, key):
    client.wait(
        send(client, b"Parcels are reviewed on Monday. " * 2 + b"\n\n" + b"Invoices are reviewed on Friday. " * 2)
    )
    [before] = client.search("parcel").hits
    [old] = operator.list_generations()
    blobs = server.blobs(key)

    new = operator.start_rebuild(IndexProfile(chunk_profile=ChunkProfile(max_tokens=32), analyzer="standard", shards=1))
    new = reaches(new, GenerationState.GENERATION_STATE_SERVING)
    assert (new.profile.model, new.indexed_documents) == (old.profile.model, new.total_documents)
    response = server.eventually(lambda: (found := client.search("parcel")).generation == new.name and found)
    assert [(hit.revision, hit.keyword_score) for hit in response.hits] == [(1, 0), (1, 0)]
    assert server.blobs(key) == blobs
    assert client.get_chunk(before.chunk.id).status == ChunkStatus.CHUNK_STATUS_CURRENT
    assert client.get_document("r").chunk_count == 2

    client.wait(send(client, B))
    assert reaches(old, GenerationState.GENERATION_STATE_STANDBY).HasField("drop_time")
    with pytest.raises(ConflictError, match="is serving"):
        operator.drop_generation(new.name)
    operator.promote(old.name)
    assert (client.search("review").generation, shown(client)) == (old.name, [B])


def test_the_command_changes_only_the_part_of_the_chunk_profile_that_it_names(server, operator, run):
    [old] = operator.list_generations()

    def rebuild(*options):
        env = {"PRESSMARK_TARGET": server.target, "PRESSMARK_TOKEN": server.folder.token("ops", roles=["operator"])}
        return run("rebuild", *options, **env).output

    assert "serving" in rebuild("--chunk-size", 300)
    assert "chunk size 300, overlap 20%" in rebuild("--chunk-overlap", 20)
    operator.promote(old.name)


@pytest.fixture
def variant(tmp_path):
    """Makes another model: a folder of the default one's files, with a change to one of them."""

    def make(filename, **changes):
        files = pull(DEFAULT_MODEL, Settings().cache_dir)
        for path in files:
            link = tmp_path / path.relative_to(files[0].parent)
            link.parent.mkdir(exist_ok=True)
            link.symlink_to(path)
        content = json.loads((tmp_path / filename).read_bytes()) | changes
        (tmp_path / filename).unlink()
        (tmp_path / filename).write_text(json.dumps(content))
        return str(tmp_path)

    return make


def test_each_generation_embeds_documents_and_queries_with_its_own_model(client, operator, reaches, variant):
    client.wait(send(client, A))
    [old] = operator.list_generations()
    model = variant("config.json", num_hidden_layers=3)
    new = reaches(
        operator.start_rebuild(IndexProfile(model=model), standby=True), GenerationState.GENERATION_STATE_STANDBY
    )
    for generation, expected in [(new, new.profile.model), (old, DEFAULT_MODEL)]:
        operator.promote(generation.name)
        # The very text that was embedded, so only the same model gives the same vector.
        [hit] = client.search(f"r\n{A.decode()}").hits
        assert (hit.chunk.embedding_version, hit.vector_score) == (expected, pytest.approx(1, abs=0.002))


def test_a_model_with_no_known_pooling_is_refused(operator, variant):
    with pytest.raises(InvalidRequestError, match="names no known pooling"):
        operator.start_rebuild(IndexProfile(model=variant("1_Pooling/config.json", pooling_mode_cls_token=False)))


def test_the_previous_generation_goes_when_its_time_is_up(server, operator, monkeypatch):
    monkeypatch.setattr(server.settings, "standby_seconds", 0.1)
    new = operator.start_rebuild()
    server.eventually(lambda: [generation.name for generation in operator.list_generations()] == [new.name])
    server.eventually(lambda: len(server.opensearch.indices.get(index=f"{server.settings.index_prefix}-chunks.*")) == 1)


def test_an_incomplete_generation_does_not_serve(client, operator, pause, reaches, key):
    client.wait(send(client, A))
    with pause(Builder, "_build", lambda _, lease, *__: lease.key == key) as point:
        new = operator.start_rebuild()
        point.reached()
        assert operator.start_rebuild().name == new.name
        with pytest.raises(ConflictError, match="still filling"):
            operator.start_rebuild(IndexProfile(shards=2))
        with pytest.raises(ConflictError, match="still lacks documents"):
            operator.promote(new.name)
        assert shown(client) == [A]
    reaches(new, GenerationState.GENERATION_STATE_SERVING)


def test_a_profile_that_cannot_work_is_refused(operator):
    with pytest.raises(InvalidRequestError, match="analyzer"):
        operator.start_rebuild(IndexProfile(analyzer="nonsense"))
    with pytest.raises(InvalidRequestError, match="model"):
        operator.start_rebuild(IndexProfile(model="unpinned/model"))
    assert len(operator.list_generations()) == 1


def test_a_publish_prepared_before_a_generation_was_registered_reaches_it(
    client, server, operator, pause, reaches, key
):
    published = []

    def is_publish(write):
        if publishes := write[0].key == key and write[0].active:
            published.append(set(write[0].builds))
        return publishes

    with pause(server.stores.catalog, "_write", is_publish) as point:
        job = send(client, A)
        point.reached()
        new = reaches(operator.start_rebuild(), GenerationState.GENERATION_STATE_SERVING)
    job = client.wait(job)
    assert new.name not in published[0]
    # Built by the job itself, and not by a repair after a time without it.
    assert (job.state, job.progress.indexed_chunks) == (JobState.JOB_STATE_READY, 2)
    assert shown(client) == [A]


def test_a_search_whose_generation_is_dropped_starts_over(client, operator, pause, reaches):
    client.wait(send(client, A))
    [old] = operator.list_generations()
    new = reaches(operator.start_rebuild(standby=True), GenerationState.GENERATION_STATE_STANDBY)
    with ThreadPoolExecutor() as pool:
        with pause(shortlist, "recall") as point:
            request = SearchRequest(query="review")
            # The bare call, which unlike the client does not try again.
            search = pool.submit(client._stub(SearchServiceStub).Search, request, **client._options(60))
            point.reached()
            operator.promote(new.name)
            operator.drop_generation(old.name)
        assert (search.result().generation, len(search.result().hits)) == (new.name, 1)


def test_a_stalled_write_to_a_dropped_index_creates_none(client, server, operator, pause, reaches):
    spare = reaches(operator.start_rebuild(standby=True), GenerationState.GENERATION_STATE_STANDBY)
    with pause(server.stores.cluster, "bulk", lambda lines: spare.name in lines[0]["index"]["_index"]) as point:
        job = send(client, A)
        point.reached()
        operator.drop_generation(spare.name)
    job = client.wait(job)
    assert (job.state, job.attempts, shown(client)) == (JobState.JOB_STATE_READY, 1, [A])
    assert not server.opensearch.indices.get(index=f"{server.settings.index_prefix}-*{spare.name}")


def test_a_flip_and_a_drop_cannot_both_happen_to_one_generation(client, server, operator, pause, reaches):
    client.wait(send(client, A))
    spare = reaches(operator.start_rebuild(standby=True), GenerationState.GENERATION_STATE_STANDBY)
    with ThreadPoolExecutor() as pool:
        with pause(server.stores.generations, "drop") as point:
            drop = pool.submit(operator.drop_generation, spare.name)
            point.reached()
            operator.promote(spare.name)
        with pytest.raises(ConflictError):
            drop.result()
    assert (client.search("review").generation, shown(client)) == (spare.name, [A])


@pytest.fixture
def unfit(client, server, operator, reaches, monkeypatch):
    """A generation that has the documents "r" and "other", and then failed to take "late". Its index stays blocked."""
    monkeypatch.setattr(worker, "_SPARE_FAILURES", 2)
    client.wait(send(client, A))
    client.wait(send(client, B, "other"))
    spare = reaches(operator.start_rebuild(standby=True), GenerationState.GENERATION_STATE_STANDBY)
    block(server, spare, True)
    job = client.wait(send(client, C, "late"), timeout=60)
    assert (job.state, job.attempts, shown(client)) == (JobState.JOB_STATE_READY, 1, [A, B, C])
    assert job.id in reaches(spare, GenerationState.GENERATION_STATE_UNFIT).problem
    return spare


def block(server, generation, is_blocked):
    index = f"{server.settings.index_prefix}-chunks.{generation.name}"
    server.opensearch.indices.put_settings(index=index, body={"index.blocks.write": is_blocked})


def test_a_spare_generation_that_always_fails_stops_neither_uploads_nor_purges(client, server, operator, unfit, key):
    assert client.wait(client.delete("r"), timeout=60).state == JobState.JOB_STATE_READY
    assert (server.builds(key), len(operator.list_generations())) == (set(), 1)


def test_an_unfit_generation_is_purged_and_goes_on_from_what_it_has(
    client, server, operator, reaches, unfit, key, tenant
):
    block(server, unfit, False)
    with pytest.raises(ConflictError, match="is unfit"):
        operator.promote(unfit.name, force=True)
    client.wait(client.delete("other"))
    assert not server.builds(document_key(tenant, "other"))
    builds = server.builds(key)

    assert operator.start_rebuild().name == unfit.name
    reaches(unfit, GenerationState.GENERATION_STATE_SERVING)
    assert (client.search("review").generation, shown(client)) == (unfit.name, [A, C])
    assert server.builds(key) == builds


def test_an_outage_of_the_blob_store_is_not_held_against_a_rebuild(client, server, operator, reaches, key, monkeypatch):
    client.wait(send(client, A))
    monkeypatch.setattr(worker, "_SPARE_FAILURES", 1)
    monkeypatch.setattr(worker, "_PATIENT_SPARE_FAILURES", 1)
    get, failures = server.stores.blobs.get, []

    async def fail_twice(owner, name):
        if owner == key and len(failures) < 2:
            failures.append(name)
            raise unavailable("The blob store")
        return await get(owner, name)

    monkeypatch.setattr(server.stores.blobs, "get", fail_twice)
    spare = operator.start_rebuild(standby=True)
    assert operator.start_rebuild(standby=True).name == spare.name
    reaches(spare, GenerationState.GENERATION_STATE_STANDBY)
    assert len(failures) == 2


def test_a_forced_incomplete_generation_answers_with_what_it_has(client, server, operator, pause, key):
    client.wait(send(client, A))
    client.wait(send(client, B, "other"))
    # After the build, so that the index has chunks which their record does not name yet.
    with pause(Builder, "_build", lambda _, lease, *__: lease.key == key, after=True) as point:
        new = operator.start_rebuild()
        point.reached()
        server.eventually(lambda: (now := operator.list_generations()[0]).indexed_documents == now.total_documents - 1)
        assert operator.promote(new.name, force=True).state == GenerationState.GENERATION_STATE_SERVING
        found = client.search("review")
        assert (found.generation, found.partial, shown(client)) == (new.name, True, [B])
    server.eventually(lambda: not client.search("review").partial)
    assert shown(client) == [A, B]


@pytest.fixture
def admin(connect, tenant, operator):
    yield connect(roles=["admin"])
    operator.erase_tenant(tenant)


def test_a_question_set_gates_promote_and_shows_an_operator_only_figures(client, admin, operator, reaches, tenant):
    rule = "Parcels are reviewed on Monday. Invoices are reviewed on Friday. " * 3
    client.wait(send(client, rule.encode()))
    spare = operator.start_rebuild(IndexProfile(chunk_profile=ChunkProfile(max_tokens=32)), standby=True)
    assert reaches(spare, GenerationState.GENERATION_STATE_STANDBY).report.passed

    question = Question(question="When are parcels reviewed?", relevant={"r": 1}, evidence=[rule])
    assert admin.store_question_set("days", [question]).unreachable_documents == ["r"]
    assert not admin.store_question_set("days", [question], groups="support").unreachable_documents
    with pytest.raises(ConflictError, match=r"still checking|needs force"):
        operator.promote(spare.name)
    refused = reaches(spare, GenerationState.GENERATION_STATE_REFUSED)
    [worse] = [row for row in refused.report.comparisons if row.worse]
    assert (worse.tenant, worse.question_set, worse.measure, worse.old, worse.new) == (tenant, "days", "answered", 1, 0)
    assert "arcels" not in str(refused)

    admin.delete_question_set("days")
    reaches(spare, GenerationState.GENERATION_STATE_STANDBY)


def test_a_write_between_its_two_searches_does_not_fail_the_gate(client, admin, operator, pause, reaches):
    client.wait(send(client, A))
    [old] = operator.list_generations()
    admin.store_question_set(
        "limit", [Question(question="Limit?", relevant={"r": 1}, evidence=["1000"])], groups="support"
    )
    with pause(RebuildGate, "_ask", lambda *asked: asked[-1].name != old.name) as point:
        spare = operator.start_rebuild(standby=True)
        point.reached()
        client.wait(send(client, B))
    assert reaches(spare, GenerationState.GENERATION_STATE_STANDBY).report.passed


def test_a_question_set_is_told_of_a_draft_that_its_searches_cannot_return(client, admin):
    client.wait(client.ingest("r", A, filename="r.md", allow="everyone", authority=Authority.AUTHORITY_DRAFT))
    stored = admin.store_question_set("drafts", [Question(question="Limit?", relevant={"r": 1})])
    assert stored.unreachable_documents == ["r"]


def test_question_sets_are_a_tenants_own_and_are_erased(client, admin, connect, operator, server, tenant):
    client.wait(send(client, A))
    questions = [Question(question="Limit?", relevant={name: 1}, evidence=[f"Words of {name}"]) for name in "rs"]
    admin.store_question_set("limits", questions)
    stranger = connect(roles=["admin"], tenant=f"{tenant}-other")
    assert stranger.list_question_sets() == []
    with pytest.raises(NotFoundError):
        stranger.delete_question_set("limits")
    with pytest.raises(InvalidRequestError, match="question 1 names no document"):
        admin.store_question_set("limits", [Question(question="Limit?", relevant={"r": 0})])

    async def evidence():
        stored = QuestionSets(server.stores).everything()
        return [list(each.evidence) async for owner, found in stored if owner == tenant for each in found.questions]

    client.wait(client.delete("r"))
    assert server.run(evidence()) == [[], ["Words of s"]]
    assert [(each.id, each.question_count) for each in admin.list_question_sets()] == [("limits", 2)]
    operator.erase_tenant(tenant)
    assert (admin.list_question_sets(), server.run(evidence())) == ([], [])


def test_the_gate_runs_once_and_outlives_its_worker(server, operator, pause, reaches, monkeypatch):
    monkeypatch.setattr(server.settings, "lease_seconds", 2)
    attempts, attempt = [], RebuildGate._attempt
    monkeypatch.setattr(RebuildGate, "_attempt", lambda *given: attempts.append(given[1].attempt) or attempt(*given))
    with pause(RebuildGate, "_attempt") as point:
        spare = operator.start_rebuild(standby=True)
        point.reached()
        report = reaches(spare, GenerationState.GENERATION_STATE_STANDBY).report
    server.run(RebuildGate(server.stores).check())
    # The second try began first: the first was held before it did anything.
    assert attempts == [2, 1]
    assert reaches(spare, GenerationState.GENERATION_STATE_STANDBY).report == report


def test_a_check_that_keeps_failing_refuses_and_can_be_run_again(server, operator, reaches, monkeypatch):
    async def fail(*_):
        raise unavailable("The model")

    with monkeypatch.context() as outage:
        outage.setattr(server.settings, "lease_seconds", 4)
        outage.setattr(gate, "MAX_ATTEMPTS", 1)
        outage.setattr(RebuildGate, "_measure", fail)
        refused = reaches(operator.start_rebuild(), GenerationState.GENERATION_STATE_REFUSED)
    assert ("The model is unavailable" in refused.problem, refused.HasField("drop_time")) == (True, True)
    assert operator.start_rebuild().name == refused.name
    reaches(refused, GenerationState.GENERATION_STATE_SERVING)
