"""Syncing a folder or a bucket, and what holds for every sync."""

import json
import os
import shutil

import pytest
from seaweed import BUCKET, KEY_ID, SECRET, seaweed
from structlog.testing import capture_logs

from pressmark import Access, ConflictError, Connector, InvalidRequestError, NotFoundError, Standing, SyncState
from pressmark_server.catalog.record import document_key
from pressmark_server.connectors import folder as folder_connector
from pressmark_server.connectors import schedule
from pressmark_server.connectors.mirror import Mirror
from pressmark_server.connectors.store import SyncStore
from pressmark_server.index.intake import Intake

COMPLETE, INCOMPLETE, FAILED = (
    SyncState.SYNC_STATE_COMPLETE,
    SyncState.SYNC_STATE_INCOMPLETE,
    SyncState.SYNC_STATE_FAILED,
)
REFUNDS, SHIPPING = "Refunds above 3000 need a review.", "Shipping takes five days."


@pytest.fixture
def files(folder, allow, tmp_path):
    allow(folders=[str(tmp_path)])
    return folder({"refunds.md": REFUNDS, "物流/shipping.md": SHIPPING})


@pytest.fixture
def kb(connected, files):
    return connected(folder=str(files))


@pytest.fixture
def edit_record(server, tenant):
    return lambda rule: server.run(SyncStore(server.stores).change(tenant, "kb", lambda record, _: rule(record)))


def is_refunds(_intake, _caller, request, *_):
    return request.document_id == "kb/refunds.md"


def expire_lease(record):
    record.lease.until = 0


def stored(server, tenant):
    """How many records and notes the source "kb" has."""
    prefix, key = server.settings.index_prefix, document_key(tenant, "kb")
    server.opensearch.indices.refresh(index=f"{prefix}-sync*")
    query = {"bool": {"should": [{"term": {"key": key}}, {"prefix": {"owner": key}}]}}
    return server.opensearch.count(index=f"{prefix}-sync*", body={"query": query})["count"]


def test_a_folder_s_changes_become_the_source_s(kb, files, admin, monkeypatch):
    assert admin.get_sync("kb").state == SyncState.SYNC_STATE_UNSPECIFIED
    assert kb.sync().state == COMPLETE and kb.counts == {"added": 2}
    assert kb.search("refund review")[0].document_id == "kb/refunds.md"
    assert admin.get_document("kb/refunds.md").latest.fetch_time.seconds >= kb.last.start_time.seconds

    with monkeypatch.context() as patch:
        patch.delattr(folder_connector, "_read")
        assert kb.sync().state == COMPLETE and kb.counts == {"unchanged": 2}
    assert admin.get_batch(kb.last.batch_id).counts.unchanged == 2

    before = (files / "refunds.md").stat()
    (files / "refunds.md").write_text(REFUNDS.replace("3000", "5000"))
    os.utime(files / "refunds.md", ns=(before.st_atime_ns, before.st_mtime_ns))
    (files / "物流/shipping.md").rename(files / "shipping.md")
    assert kb.sync().state == COMPLETE and kb.counts == {"added": 1, "changed": 1, "deleted": 1}
    assert kb.revisions() == {"refunds.md": 2, "shipping.md": 1}
    assert "5000" in kb.search("refund review")[0].chunk.text
    assert admin.get_batch(kb.last.batch_id).counts.total == 3

    (files / "refunds.md").touch()
    kb.sync()
    assert kb.counts == {"unchanged": 2} and not kb.last.HasField("next_run_time")


def test_what_is_no_document_is_passed_over_and_stops_nothing(connected, files, folder, tmp_path, server, admin):
    long_name = "/".join(["深" * 80] * 5) + "/a.md"
    folder({"~$refunds.docx": "lock", ".git/a.md": "x", "#recycle/a.md": "x", "drafts/a.md": "x", long_name: "Deep."})
    folder({"film.mp4": "x", "a.pdf.part": "x", "empty.md": "", "large.txt": "x" * 2**21 + "x", "broken.pdf": "text"})
    folder({"data/.pressmark": "", "data/key.txt": "secret"})
    (tmp_path / "pay.md").write_text("Salaries are secret.")
    links = {"out.md": "../pay.md", "key.txt": "data/key.txt", "up": "..", "alias.md": "refunds.md", "dead.md": "none"}
    for name, target in links.items():
        (files / name).symlink_to(target)
    os.mkfifo(files / "pipe.md")

    kb = connected(folder=str(files), exclude=["drafts"])
    assert kb.sync().state == COMPLETE and kb.counts == {"added": 5, "skipped": 9}
    reasons = kb.skipped()
    words = {"film.mp4": ".mp4", "a.pdf.part": ".part", "empty.md": "empty", "large.txt": "larger", "up": "folders"}
    words |= {"out.md": "leads out", "key.txt": "leads out", "dead.md": "broken link", "pipe.md": "ordinary"}
    assert reasons.keys() == words.keys() and all(words[name] in reasons[name] for name in words)
    assert not any("secret" in hit.chunk.text for hit in kb.search("secret"))
    assert max(len(f"kb/{name}".encode()) for name in kb.revisions()) <= 1024
    counts = admin.get_batch(kb.last.batch_id).counts
    assert (counts.total, counts.failed, counts.skipped) == (14, 1, 9)


def test_a_file_that_is_being_written_waits_for_the_next_sync(kb, files, pause, admin):
    kb.sync()
    (files / "refunds.md").write_text("Refunds above")
    with pause(folder_connector, "_read_settled") as point:
        admin.sync_source("kb")
        point.reached()
        (files / "refunds.md").write_text("Refunds above 5000 need a review.")
    kb.ended()
    assert "being written" in kb.skipped()["refunds.md"] and kb.revisions()["refunds.md"] == 1
    kb.sync()
    assert kb.counts == {"changed": 1, "unchanged": 1}


def test_a_listing_that_failed_or_is_empty_deletes_nothing_that_it_did_not_see(kb, files, folder, monkeypatch):
    folder({"old.md": "An old rule."})
    kb.sync()
    (files / "old.md").unlink()
    real = os.scandir

    def scandir(path):  # Permissions do not stop root.
        if str(path).endswith("物流"):
            raise PermissionError(13, "Permission denied", str(path))
        return real(path)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", scandir)
        assert kb.sync().state == INCOMPLETE and "物流" in kb.last.problem and kb.last.next_action
    assert kb.counts == {"unchanged": 1, "skipped": 1, "deleted": 1, "kept": 1}

    shutil.rmtree(files)
    assert kb.sync(allow_empty=True).state == FAILED and "No such file" in kb.last.problem
    folder({".DS_Store": "x", "mounted.flag": "x", "NOT_MOUNTED": ""})
    assert kb.sync().state == INCOMPLETE and "empty" in kb.last.problem and kb.counts["kept"] == 2
    assert len(kb.revisions()) == 2
    assert kb.sync(allow_empty=True).state == COMPLETE and kb.revisions() == {}


def test_a_subfolder_that_is_suddenly_empty_loses_nothing_until_that_is_confirmed(kb, files, folder):
    folder({f"{name}/deep/{number}.md": f"Rule {number}." for name in ("volume", "removed") for number in (1, 2)})
    kb.sync()
    shutil.rmtree(files / "volume"), shutil.rmtree(files / "removed")
    folder({"volume/NOT_MOUNTED.flag": "x"})
    assert kb.sync().state == INCOMPLETE and kb.last.problem.startswith("volume has suddenly come back empty")
    assert kb.counts == {"unchanged": 2, "skipped": 1, "deleted": 2, "kept": 2}
    assert kb.sync(allow_empty=True).state == COMPLETE and len(kb.revisions()) == 2


def test_a_source_that_moves_to_other_readers_takes_its_documents_along(kb, files, folder, admin):
    folder({"secret.md": "For sales alone."})
    kb.sync()
    admin.update("kb/secret.md", allow=["sales"])
    for access in (Access(allow=["support"]), Access(allow=["legal"])):
        kb.sync()
        admin.update_source("kb", default_access=access, widest_access=access)
    (files / "refunds.md").write_text("Refunds above 5000 need a review.")
    kb.sync()
    allowed = {each.id: list(each.latest.labels.access.allow) for each in admin.list_documents()}
    assert allowed == {"kb/refunds.md": ["legal"], "kb/物流/shipping.md": ["legal"], "kb/secret.md": []}


def test_a_sync_leaves_alone_what_it_did_not_bring(kb, files, admin, connected):
    admin.ingest("kb/refunds.md", b"Uploaded by hand.", filename="refunds.md", allow=["support"])
    admin.ingest("kb/extra.md", b"Uploaded into the source.", filename="extra.md", source_id="kb")
    twin = connected("twin", folder=str(files))
    twin.sync(), kb.sync()
    assert kb.counts == {"added": 1, "skipped": 1} and "other means" in kb.skipped()["refunds.md"]

    admin.ingest("kb/物流/shipping.md", b"Corrected by hand.", filename="shipping.md", source_id="kb")
    shutil.rmtree(files / "物流")
    assert kb.sync().state == COMPLETE
    assert kb.revisions() == {"refunds.md": 1, "extra.md": 1, "物流/shipping.md": 2}
    assert len(twin.revisions()) == 2


def test_a_sync_does_not_undo_what_people_did(kb, files, admin):
    kb.sync()
    admin.update("kb/refunds.md", allow=["sales"], metadata={"region": "north"})
    admin.delete("kb/物流/shipping.md")
    (files / "refunds.md").write_text("Refunds above 5000 need a review.")
    (files / "物流/shipping.md").touch()
    kb.sync()
    labels = admin.get_document("kb/refunds.md").latest.labels
    assert kb.revisions() == {"refunds.md": 2} and "was deleted" in kb.skipped()["物流/shipping.md"]
    assert (list(labels.access.allow), labels.metadata["region"]) == (["sales"], "north")
    kb.sync(full=True)
    assert kb.counts == {"added": 1, "unchanged": 1}

    admin.update_source("kb", default_access=Access(allow=["support"]))
    kb.sync()
    allowed = {each.id: list(each.latest.labels.access.allow) for each in admin.list_documents()}
    assert allowed == {"kb/refunds.md": ["sales"], "kb/物流/shipping.md": ["support"]}
    assert kb.counts == {"unchanged": 2}


def test_access_that_is_narrowed_while_a_file_is_on_its_way_stays_narrow(kb, files, admin, pause):
    kb.sync()
    (files / "refunds.md").write_text("Refunds above 5000 need a review.")
    with pause(Intake, "ingest", is_refunds) as slow:
        admin.sync_source("kb")
        slow.reached()
        admin.update("kb/refunds.md", allow=["sales"])
    kb.ended()
    latest = admin.get_document("kb/refunds.md").latest
    assert (latest.number, list(latest.labels.access.allow)) == (2, ["sales"])


def test_only_an_allowed_folder_is_synced_and_only_while_it_is_allowed(kb, files, connect, server, admin, allow):
    access, other = Access(allow=["support"]), connect(roles=["admin"], tenant="another")
    with pytest.raises(InvalidRequestError, match="has not allowed"):
        other.create_source("kb", default_access=access, connector=Connector(folder=str(files)))
    with pytest.raises(NotFoundError):
        other.sync_source("kb")
    with pytest.raises(InvalidRequestError, match="has not allowed"):
        admin.update_source("kb", connector=Connector(folder=f"{files}/../.."))
    admin.create_source("plain")
    with pytest.raises(ConflictError, match="no connector"):
        admin.sync_source("plain")

    server.settings.sync_allowances.pop()
    assert kb.sync().state == FAILED and "has not allowed" in kb.last.problem and kb.revisions() == {}


def test_a_schedule_runs_once_across_all_workers(connected, files, admin, edit_record):
    kb = connected(folder=str(files), interval={"seconds": 3600})
    first = kb.ended()
    assert kb.counts == {"added": 2} and first.next_run_time.seconds == first.end_time.seconds + 3600

    def an_hour_passes(record):
        record.sync.end_time.seconds -= 3600

    for text in ("Refunds above 4000.", "Refunds above 5000."):
        (files / "refunds.md").write_text(text)
        edit_record(an_hour_passes)
        assert kb.ended().batch_id != first.batch_id and kb.counts == {"changed": 1, "unchanged": 1}
    assert [batch.counts.total for batch in admin.list_batches(source_id="kb")] == [1, 1, 2]
    logged = [entry.job for entry in admin.list_log(standings=[Standing.STANDING_UNCHANGED])]
    days = {job.create_time.ToDatetime().date() for job in logged}
    assert [job.document_id for job in logged] == ["kb/物流/shipping.md"] * len(days) and days


def test_another_worker_takes_over_and_the_first_one_s_late_write_loses(kb, files, admin, pause, edit_record):
    with pause(Intake, "ingest", is_refunds) as stalled:
        admin.sync_source("kb")
        stalled.reached()
        first = admin.get_sync("kb").batch_id
        (files / "refunds.md").write_text("Refunds above 5000 need a review.")
        kb.reached(lambda sync: sync.batch_id != first or edit_record(expire_lease))
        assert kb.ended().state == COMPLETE
        # With the document deleted, the late write would look like a first one.
        (files / "refunds.md").unlink()
        kb.sync()
    assert kb.revisions() == {"物流/shipping.md": 1}


def test_a_sync_that_keeps_killing_its_worker_is_given_up(kb, edit_record):
    def third_death(record):
        record.deaths, record.lease.holder = schedule.MOST_DEATHS - 1, "dead"

    edit_record(third_death)
    assert kb.reached(lambda sync: sync.state == FAILED).problem.startswith("3 workers")
    assert kb.sync().state == COMPLETE


def test_a_repointed_source_stops_its_sync_and_follows_the_new_place(kb, files, folder, admin, pause):
    kb.sync()
    (files / "refunds.md").unlink()
    moved = folder({"refunds.md": REFUNDS}, name="moved")
    with pause(Mirror, "finish") as slow:
        admin.sync_source("kb")
        slow.reached()
        admin.update_source("kb", connector=Connector(folder=str(moved)))
        assert kb.ended().state == COMPLETE
    assert kb.revisions() == {"refunds.md": 1}


def test_a_removed_source_takes_its_state_along_and_its_sync_writes_no_more(kb, files, admin, pause, server, tenant):
    kb.sync()
    assert stored(server, tenant) == 3
    (files / "refunds.md").write_text("Refunds above 5000 need a review.")
    with pause(Intake, "ingest", is_refunds) as slow:
        admin.sync_source("kb")
        slow.reached()
        admin.delete_source("kb", delete_documents=True)
    assert kb.revisions() == {} and stored(server, tenant) == 0


def test_a_new_source_of_the_same_id_does_not_delete_what_the_old_one_left(kb, files, admin, connected):
    kb.sync()
    kb.search("refunds")
    admin.delete_source("kb")
    (files / "refunds.md").unlink()
    again = connected(folder=str(files))
    assert again.sync().state == COMPLETE and again.revisions().keys() == {"refunds.md", "物流/shipping.md"}


def test_erasing_a_tenant_erases_its_syncs(kb, connect, server, tenant):
    kb.sync()
    connect(roles=["operator"], tenant="ops").erase_tenant(tenant)
    assert stored(server, tenant) == 0


def test_a_full_queue_makes_a_sync_wait(kb, admin, server, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(server.settings, "max_queued", 0)
        admin.sync_source("kb")
        assert kb.reached(lambda sync: "already waiting" in sync.problem).state == SyncState.SYNC_STATE_RUNNING
    assert kb.ended().state == COMPLETE and kb.counts == {"added": 2} and not kb.last.problem


def test_the_command_syncs_and_reports(kb, files, run, server, tenant):
    env = {"PRESSMARK_TARGET": server.target, "PRESSMARK_TOKEN": server.folder.token(tenant, roles=["admin"])}
    assert "never synced" in run("sync", "kb", "--status", **env).output
    with capture_logs():  # The server in this process would log into the command's output.
        result = run("sync", "kb", "--json", **env)
    assert result.exit_code == 0 and json.loads(result.stdout)["batch"]["counts"]["published"] == 2
    shutil.rmtree(files)
    files.mkdir()
    result = run("sync", "kb", **env)
    assert result.exit_code == 1 and all(words in result.output for words in ("kb: incomplete", "2 kept", "empty"))


def test_a_bucket_s_changes_become_the_source_s(connected, allow, tmp_path, monkeypatch):
    with seaweed(tmp_path) as (url, bucket):
        for name in [name for name in os.environ if name.startswith("AWS_")]:
            monkeypatch.delenv(name)
        aws = {"ENDPOINT_URL": url, "ALLOW_HTTP": "true", "ACCESS_KEY_ID": KEY_ID, "SECRET_ACCESS_KEY": SECRET}
        for name, value in {**aws, "EC2_METADATA_DISABLED": "true"}.items():
            monkeypatch.setenv(f"AWS_{name}", value)
        allow(buckets=[f"s3://{BUCKET}/kb"])
        odd = "物流/100% [new] #1+2.md"
        objects = {
            "kb/refunds.md": REFUNDS,
            f"kb/{odd}": SHIPPING,
            "kb/.a/b.md": "x",
            "kb/a.exe": "x",
            "kb-old/a.md": "x",
        }
        for key, text in objects.items():
            bucket.put(key, text.encode())
        kb = connected(s3_url=f"s3://{BUCKET}/kb")
        assert kb.sync().state == COMPLETE and kb.counts == {"added": 2, "skipped": 1}
        assert kb.revisions() == {"refunds.md": 1, odd: 1}

        with monkeypatch.context() as patch:
            patch.setenv("AWS_SECRET_ACCESS_KEY", "another-made-up-secret")
            assert kb.sync().state == FAILED and "not listed" in kb.last.problem
        kb.sync()
        assert kb.counts == {"unchanged": 2, "skipped": 1}

        bucket.put("kb/refunds.md", REFUNDS.replace("3000", "5000").encode())
        bucket.delete(f"kb/{odd}")
        kb.sync()
        assert kb.revisions() == {"refunds.md": 2} and "5000" in kb.search("refund review")[0].chunk.text
