"""Every release must open the data set of each earlier format, and work beside a later release of its own."""

import shutil
import uuid
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner
from google.protobuf.unknown_fields import UnknownFieldSet
from lab import Lab

from pressmark import GenerationState, JobState, NotFoundError, Outcome
from pressmark_server.catalog import fields
from pressmark_server.catalog.record import document_key
from pressmark_server.cli.main import main
from pressmark_server.errors import ServiceError
from pressmark_server.index import intake, mapping
from pressmark_server.index.tidy import Tidier
from pressmark_server.parse.remote import RemoteParser
from pressmark_server.storage.formats import FORMAT

KEPT = sorted(Path(__file__).parent.glob("format-*"))
READY = JobState.JOB_STATE_READY
ALL_ROLES = ["reader", "writer", "reviewer", "admin", "operator"]
# Field 1000, with the number 7.
UNKNOWN = b"\xc0\x3e\x07"


@pytest.fixture(scope="module", params=KEPT, ids=lambda folder: folder.name)
def server(request, opensearch_url, tmp_path_factory):
    home, prefix = tmp_path_factory.mktemp("kept"), f"kept-{uuid.uuid4().hex[:8]}"
    blob_url = shutil.copytree(request.param / "blobs", home / "blobs").as_uri()
    stores = {"OPENSEARCH_URL": opensearch_url, "INDEX_PREFIX": prefix, "BLOB_URL": blob_url, "DATA": None}
    env = {f"PRESSMARK_{name}": value for name, value in stores.items()}
    result = CliRunner().invoke(main, ["restore", str(request.param / "backups")], env=env, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    with closing(Lab(opensearch_url, home, index_prefix=prefix, blob_url=blob_url)) as lab:
        lab.eventually(lambda: not lab.run(lab.stores.generations.now()).serving.meta["incomplete"])
        yield lab


@pytest.fixture
def old(connect):
    """A caller of the data set's tenant."""
    return connect(["support"], ALL_ROLES, "acme")


@pytest.fixture
def admin(connect):
    return connect(["support"], ALL_ROLES)


def put(client, name="a", text="Review above 3000.", **options):
    return client.wait(client.ingest(name, text.encode(), filename="a.md", allow=["support"], **options))


def test_there_is_a_data_set_for_each_format():
    assert {folder.name for folder in KEPT} == {f"format-{number}" for number in range(1, FORMAT + 1)}


def test_the_kept_data_set_opens(old):
    assert {hit.document_id: hit.chunk.text for hit in old.search("退款 hotline parcel leaflet").hits} == {
        "refunds": "超过 3000 元的退款需要人工审核。",
        "hours": "The hotline is open from 8:00 to 22:00.",
    }
    assert [revision.number for revision in old.list_revisions("refunds")] == [3, 2, 1]
    assert old.get_job(old.list_revisions("refunds")[-1].trace_id).batch_id == "first"
    assert old.get_source("policies").default_access.allow == ["support"]
    assert [(each.id, each.question_count) for each in old.list_question_sets()] == [("daily", 1)]
    assert old.get_document("narrowed-since").active.labels.access.allow == ["managers"]
    for deleted in ("withdrawn", "deleted-since"):
        with pytest.raises(NotFoundError):
            old.get_document(deleted)
    late = old.ingest("withdrawn", b"Late.", filename="a.md", allow=["support"], sequence=6)
    assert late.outcome == Outcome.OUTCOME_STALE

    assert [document.id for document in old.list_held()] == ["parcels"]
    assert old.wait(old.approve("parcels", 1)).state == READY
    assert old.wait(old.rollback("refunds", 1)).state == READY
    assert "1000" in old.download("refunds").decode()


def test_a_new_parser_reprocesses_nothing_until_a_caller_uploads_again_or_asks(server, admin, monkeypatch):
    put(admin, "a"), put(admin, "b")
    parsed, parse = [], RemoteParser.parse

    async def counted(parser, request, *rest):
        parsed.append(request.content)
        return await parse(parser, request, *rest)

    monkeypatch.setattr(RemoteParser, "parse", counted)
    monkeypatch.setattr(intake, "PARSER_VERSION", "a later one")
    server.run(Tidier(server.stores).sweep())
    admin.wait(admin.update("a", metadata={"team": "x"}))
    name = admin.start_rebuild(standby=True).name
    server.eventually(
        lambda: any(
            each.name == name and each.indexed_documents == each.total_documents for each in admin.list_generations()
        )
    )
    admin.drop_generation(name)
    assert (parsed, [admin.get_document(name).latest.number for name in "ab"]) == ([], [1, 1])

    assert (put(admin, "b").revision, len(parsed)) == (2, 1)
    assert (put(admin, "b").revision, len(parsed)) == (2, 1)
    assert (admin.wait(admin.reprocess("a")).revision, len(parsed)) == (2, 2)


def test_fields_that_a_newer_release_wrote_survive_a_rewrite(server, admin, tenant):
    def unknown(*messages):
        return [[field.field_number for field in UnknownFieldSet(message)] for message in messages]

    def parts(record):
        return record, record.versions[0], record.versions[0].revision

    admin.create_source("kb")
    put(admin)
    stores, key = server.stores, document_key(tenant, "a")
    server.run(stores.catalog.change(key, lambda record: [part.MergeFromString(UNKNOWN) for part in parts(record)]))
    server.run(stores.sources.change(tenant, "kb", lambda entry: entry.source.MergeFromString(UNKNOWN)))

    admin.wait(admin.update("a", metadata={"team": "x"}))
    assert put(admin, text="Review above 4000.").state == READY
    admin.update_source("kb", display_name="Knowledge")
    assert unknown(*parts(server.run(stores.catalog.get(key))), admin.get_source("kb")) == [[1000]] * 4


def test_a_newer_release_adds_its_searchable_fields_and_this_one_goes_on(server, admin, monkeypatch):
    stores, new, properties = server.stores, {"type": "keyword"}, mapping.chunk_properties
    with monkeypatch.context() as newer:
        newer.setitem(fields.RECORD_MAPPING, "colour", new)
        newer.setitem(fields.RECORD_MAPPING["jobs"]["properties"], "colour", new)
        newer.setattr(mapping, "chunk_properties", lambda *given: properties(*given) | {"colour": new})
        catalog_id = server.run(stores.catalog.open())
        assert server.run(stores.catalog.create(1)) == catalog_id
        server.run(stores.log.create())
        server.run(stores.generations.bring_up_to_date())
    chunks = server.run(stores.generations.now()).serving.index
    found = server.opensearch.indices.get_mapping(index=[stores.catalog.index, stores.log.index, chunks])
    catalog, log, chunks = (
        found[index]["mappings"]["properties"] for index in (stores.catalog.index, stores.log.index, chunks)
    )
    assert all(
        each["colour"] == new for each in (catalog, catalog["jobs"]["properties"], log["jobs"]["properties"], chunks)
    )

    assert server.run(stores.catalog.create(1)) == catalog_id
    assert put(admin).state == READY and admin.search("review").hits


def test_a_generation_with_unknown_fields_serves_and_keeps_them(server, admin):
    generations = server.stores.generations
    serving = server.run(generations.now()).serving
    profile = serving.meta["profile"] | {"colour": "red"}
    server.run(generations.annotate(serving, profile=profile, shape="round"))
    assert put(admin).state == READY and admin.search("review").hits
    assert admin.list_generations()[-1].state == GenerationState.GENERATION_STATE_SERVING
    server.run(generations.annotate(server.run(generations.now()).serving, served=True))
    meta = server.run(generations.now()).serving.meta
    assert (meta["profile"], meta["shape"]) == (profile, "round")


def test_every_index_has_a_format_and_a_newer_one_is_refused(server):
    stores, client = server.stores, server.opensearch.indices
    metas = {
        index: state["mappings"]["_meta"]
        for index, state in client.get_mapping(index=f"{server.settings.index_prefix}-*").items()
    }
    assert all(1 <= meta["format"] <= FORMAT for meta in metas.values())
    serving = server.run(stores.generations.now()).serving
    for index, opening in (
        (stores.catalog.index, lambda: stores.catalog.create(1)),
        (stores.log.index, stores.log.create),
        (serving.index, stores.generations.now),
    ):
        client.put_mapping(index=index, body={"_meta": metas[index] | {"format": FORMAT + 1}})
        try:
            with pytest.raises(ServiceError, match="a newer release"):
                server.run(opening())
        finally:
            client.put_mapping(index=index, body={"_meta": metas[index]})
