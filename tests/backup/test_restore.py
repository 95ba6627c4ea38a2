"""One installation is backed up, goes on changing, loses OpenSearch, and is restored."""

import asyncio
import json
import threading
import uuid
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from lab import Lab

from pressmark import (
    Access,
    ChunkStatus,
    Client,
    Connector,
    ErrorReason,
    JobState,
    NotFoundError,
    Outcome,
    SyncState,
    UnavailableError,
)
from pressmark.v1.evaluation_service_pb2 import Question
from pressmark_server.backup import indices
from pressmark_server.catalog.record import document_key
from pressmark_server.catalog.store import Catalog
from pressmark_server.cli.main import main
from pressmark_server.errors import ServiceError, unavailable
from pressmark_server.index.build import Builder
from pressmark_server.index.question_sets import QuestionSets
from pressmark_server.index.tidy import Tidier
from pressmark_server.settings.connectors import Allowance

READY, HELD = JobState.JOB_STATE_READY, JobState.JOB_STATE_NEEDS_REVIEW
ALL_ROLES = ["reader", "writer", "reviewer", "admin", "operator"]
RULE = "# {}\n\nA single refund above {} yuan needs a manual review by the finance team.\n"
UNTOUCHED = {"kept", "reborn", "edited", "rules/a", "kb/synced.md"}


def put(client, name, *, text=None, allow=("support", "sales"), **options):
    content = (text or f"The note on {name} says quokka.").encode()
    return client.ingest(name, content, filename="note.md", allow=allow, **options)


def found(client):
    return {hit.document_id for hit in client.search("quokka refund", top_k=50).hits}


def synced(client):
    client.sync_source("kb")
    return Lab.eventually(lambda: (sync := client.get_sync("kb")).state == SyncState.SYNC_STATE_COMPLETE and sync)


class World(SimpleNamespace):
    def start(self):
        allowances = [Allowance(folders=[str(self.home / "kb")])]
        self.lab = Lab(self.url, self.home, index_prefix=self.prefix, kept_revisions=1, sync_allowances=allowances)
        self.stop = self.opened.enter_context(ExitStack())
        self.stop.callback(self.lab.close)
        self.admin = self.as_member("support", roles=ALL_ROLES)

    def as_member(self, group, tenant="acme", roles=("reader",)):
        return self.stop.enter_context(Client(self.lab.target, token=self.lab.folder.token(tenant, [group], roles)))

    def command(self, *arguments):
        env = {
            "PRESSMARK_DATA": None,
            "PRESSMARK_OPENSEARCH_URL": self.url,
            "PRESSMARK_INDEX_PREFIX": self.prefix,
            "PRESSMARK_BLOB_URL": self.lab.settings.blob_url,
        }
        result = CliRunner().invoke(main, [*arguments, str(self.home / "backups"), "--json"], env=env)
        assert result.exit_code == 0, result.output or result.exception
        return json.loads(result.stdout)

    def notes(self):
        return sorted((self.lab.folder.path / "blobs").glob("*-revocations/*/*"))


def fill(world):
    admin, other = world.admin, world.as_member("support", "gone", ALL_ROLES)
    support = Access(allow=["support", "sales"])
    for source in ("rules", "shrunk", "removed"):
        admin.create_source(source, default_access=support)
    admin.create_source("kb", default_access=support, connector=Connector(folder=str(world.home / "kb")))
    other.create_source("theirs", default_access=support)
    names = ["kept", "deleted", "narrowed", "moved", "uploaded", "expired", "replaced", "reborn", "edited"]
    names += ["outdated", "crashed"]
    jobs = [put(admin, name) for name in names]
    jobs += [put(admin, f"{source}/a", source_id=source) for source in ("shrunk", "removed")]
    jobs += [put(admin, "rules/a", text=RULE.format("Refunds", 3000), source_id="rules")]
    jobs += [put(admin, "scheduled", effective_time=datetime.now(UTC) + timedelta(days=1))]
    for job in jobs:
        admin.wait(job)
    other.wait(put(other, "theirs"))
    admin.wait(put(admin, "rules/held", text=RULE.format("Returns", 2000), source_id="rules"))
    synced(admin)
    for name in ("kb/synced.md", "kb/unwanted.md"):
        admin.wait(admin.get_document(name).job)
    questions = [Question(question="Which?", relevant={name: 1}, evidence=["says quokka"]) for name in names[:2]]
    admin.store_question_set("daily", questions, groups="support")
    other.store_question_set("daily", [Question(question="Which?", relevant={"theirs": 1})], groups="support")
    world.notes_of_first_ingests = world.notes()
    admin.delete("kb/unwanted.md")
    admin.delete("reborn")
    admin.wait(put(admin, "reborn"))
    world.first_job, world.hit = jobs[0], admin.search("note on kept").hits[0]


def change(world):
    admin = world.admin
    admin.delete("deleted", sequence=50)
    admin.update("narrowed", allow=["sales"])
    admin.update("moved", allow=["managers"])
    admin.update("expired", revision=1, expire_time=datetime.now(UTC))
    admin.cancel(admin.get_document("scheduled").job)
    admin.update_source("shrunk", default_access=Access(allow=["sales"]), widest_access=Access(allow=["sales"]))
    admin.delete_source("removed", delete_documents=True)
    admin.erase_tenant("gone")
    admin.wait(put(admin, "uploaded", text="A quokka for other eyes.", allow=["managers", "sales"]))
    admin.wait(put(admin, "newcomer", replaces=["replaced"]))
    world.lost_job = admin.wait(put(admin, "edited", text="An edit that is lost."))
    world.lost_hit = admin.search("edit lost").hits[0]
    # What the workers do once later revisions have pushed the first one out.
    blobs, key = world.lab.stores.blobs, document_key("acme", "outdated")
    for name in world.lab.run(blobs.names(key)):
        world.lab.run(blobs.delete(key, name))

    async def die(*_):
        raise unavailable("OpenSearch")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Catalog, "_stamp_and_write", die)
        with pytest.raises(ServiceError):
            world.lab.run(world.lab.stores.catalog.change(document_key("acme", "crashed"), give_to_managers))


def give_to_managers(record):
    for access in (record.access[0], record.versions[-1].revision.labels.access):
        access.CopyFrom(Access(allow=["managers"]))


@pytest.fixture(scope="module")
def world(opensearch_url, tmp_path_factory):
    home = tmp_path_factory.mktemp("restore")
    (home / "kb").mkdir()
    (home / "kb/synced.md").write_text("The quokka is synced.")
    (home / "kb/unwanted.md").write_text("Nobody wants this other quokka.")
    with ExitStack() as opened, pytest.MonkeyPatch.context() as patch:
        world = World(url=opensearch_url, home=home, prefix=f"backup-{uuid.uuid4().hex[:8]}", opened=opened)
        world.start()
        fill(world)
        world.command("backup")
        change(world)
        world.indices = set(world.lab.opensearch.indices.get(index=f"{world.prefix}-*"))
        world.stop.close()  # It deletes every index.
        world.report = world.command("restore")

        may_repair, repair = threading.Event(), Builder.repair

        async def later(*arguments):
            while not may_repair.is_set():
                await asyncio.sleep(0.05)
            await repair(*arguments)

        patch.setattr(Builder, "repair", later)
        world.start()
        world.early_search = world.admin.search("quokka")
        world.early_download = world.admin.download("kept")
        may_repair.set()
        Lab.eventually(lambda: not world.admin.search("quokka").partial)
        yield world


def test_a_restore_brings_back_all_but_what_was_deleted_or_narrowed_since(world):
    support, sales, managers = map(world.as_member, ("support", "sales", "managers"))
    assert found(support) == UNTOUCHED
    assert found(sales) == UNTOUCHED | {"narrowed", "uploaded", "shrunk/a"}
    # Not the text from before the upload that let them in, nor by a write that never landed.
    assert found(managers) == {"moved"}
    for closed in ("deleted", "narrowed", "moved", "uploaded", "expired", "replaced", "crashed", "removed/a"):
        with pytest.raises(NotFoundError):
            support.download(closed)
    assert support.download("edited") == b"The note on edited says quokka."
    assert support.get_chunk(world.hit.chunk.id).status == ChunkStatus.CHUNK_STATUS_CURRENT


def test_the_report_names_each_document_that_differs(world):
    fates = ("deleted", "narrowed", "expired", "cancelled", "lost")
    assert {fate: {each["document_id"] for each in world.report[fate]} for fate in fates} == {
        "deleted": {"deleted", "removed/a", "theirs"},
        "narrowed": {"narrowed", "moved", "uploaded", "crashed", "shrunk/a"},
        "expired": {"expired", "replaced"},
        "cancelled": {"scheduled"},
        "lost": {"outdated"},
    }
    assert world.report["newer"] == 1


def test_until_the_chunks_are_back_a_search_says_that_it_is_partial(world):
    assert world.early_search.partial and "still being filled" in world.early_search.warnings[0]
    assert world.early_download == b"The note on kept says quokka."


def test_sources_questions_the_log_and_the_review_queue_are_back(world):
    admin = world.admin
    assert [source.id for source in admin.list_sources()] == ["kb", "rules", "shrunk"]
    assert admin.get_source("shrunk").widest_access.allow == ["sales"]
    assert [each.question_count for each in admin.list_question_sets()] == [2]
    assert admin.get_job(world.first_job.id).state == READY
    assert [document.id for document in admin.list_held()] == ["rules/held"]
    assert admin.get_document("scheduled").job.state == JobState.JOB_STATE_CANCELLED


def test_an_erased_tenant_stays_erased(world):
    gone = world.as_member("support", "gone", ALL_ROLES)
    assert (found(gone), list(gone.list_sources()), gone.list_question_sets()) == (set(), [], [])


def test_a_deleted_document_is_purged_again_and_a_late_upload_is_stale(world):
    async def evidence():
        sets = [stored async for _, stored in QuestionSets(world.lab.stores).everything()]
        return [list(question.evidence) for question in sets[0].questions]

    Lab.eventually(lambda: world.lab.run(evidence()) == [["says quokka"], []])
    assert world.lab.blobs(document_key("acme", "deleted")) == []
    assert put(world.admin, "deleted", sequence=49).outcome == Outcome.OUTCOME_STALE


def test_a_sync_does_not_bring_back_what_a_person_deleted(world):
    counts = synced(world.admin).counts
    assert (counts.added, counts.unchanged, counts.skipped) == (0, 1, 1)


def test_the_gate_still_knows_what_the_restored_documents_say(world):
    job = world.admin.wait(put(world.admin, "rules/b", text=RULE.format("Money", 5000), source_id="rules"))
    assert job.state == HELD
    assert {finding.other.document_id for finding in job.findings if finding.holds} == {"rules/a", "rules/held"}


def test_a_document_whose_blobs_were_collected_asks_for_its_file(world):
    assert world.admin.get_document("outdated").job.error.reason == ErrorReason.ERROR_REASON_BLOB_LOST
    assert world.admin.wait(put(world.admin, "outdated", allow=["others"])).state == READY


def test_no_job_id_is_used_again_and_later_blobs_are_swept_but_no_note(world):
    lab, notes = world.lab, world.notes()
    lab.run(Tidier(lab.stores).sweep())
    Lab.eventually(lambda: not lab.blobs(document_key("acme", "newcomer")))
    Lab.eventually(lambda: len(lab.blobs(document_key("acme", "edited"))) == 2)
    assert world.notes() == notes
    assert world.admin.update("edited", metadata={"a": 1}).id != world.lost_job.id


def test_a_citation_of_a_lost_revision_is_not_current_when_its_number_is_used_again(world):
    job = world.admin.wait(put(world.admin, "edited", text="Another quokka."))
    assert (world.lost_hit.document_id, world.lost_hit.revision) == ("edited", job.revision)
    assert world.admin.get_chunk(world.lost_hit.chunk.id).status == ChunkStatus.CHUNK_STATUS_REPLACED


def test_only_revocations_are_noted_and_no_note_has_text(world):
    assert world.notes_of_first_ingests == []
    notes = world.notes()
    world.admin.wait(put(world.admin, "plain", allow=["others"]))
    world.admin.wait(put(world.admin, "plain", text="Another text.", allow=["others"]))
    world.admin.wait(world.admin.update("plain", allow=["others", "guests"], metadata={"a": 1}))
    assert world.notes() == notes
    assert not any(word in note.read_bytes() for note in notes for word in (b"quokka", b"note.md"))


def test_a_delete_that_cannot_be_noted_fails_and_changes_nothing(world):
    [folder] = (world.lab.folder.path / "blobs").glob("*-revocations")
    away = folder.rename(folder.with_name("away"))
    try:
        with pytest.raises(UnavailableError, match="blob store"):
            world.admin.delete("kept")
    finally:
        away.rename(folder)
    assert "kept" in found(world.admin)


def test_every_index_is_either_copied_or_derived(world):
    names = {index.removeprefix(f"{world.prefix}-").partition(".")[0] for index in world.indices}
    assert set(indices.COPIED) <= names <= {*indices.COPIED, *indices.DERIVED, "chunks"}
