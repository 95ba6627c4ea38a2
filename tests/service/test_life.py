"""A document's life: guards, dates, history, citations and erasure."""

import base64
import time
from datetime import UTC, datetime, timedelta

import pytest
from opensearchpy import OpenSearch, helpers

from pressmark import (
    ChunkStatus,
    ConflictError,
    ErrorReason,
    InvalidRequestError,
    JobKind,
    JobState,
    NotFoundError,
    Outcome,
    RollbackAccess,
)

A, B, C = b"Review above 1000.", b"Review above 2000.", b"Review above 3000."
BROKEN = b"%PDF-1.7"


def shown(client):
    return [hit.chunk.text.encode() for hit in client.search("review").hits]


def put(client, content, document_id="r", allow="support", **options):
    return client.wait(client.ingest(document_id, content, filename="r.md", allow=allow, **options))


def soon(seconds):
    return datetime.now(UTC) + timedelta(seconds=seconds)


def test_wide_then_narrow_that_fails_then_wide_that_waits_keeps_the_old_text_narrow(client, connect):
    manager = connect(groups=["managers"])
    put(client, A, allow="everyone")
    failed = put(client, BROKEN, allow="managers")
    waiting = put(client, B, allow="everyone", effective_time=soon(3600))
    assert (failed.state, waiting.state) == (JobState.JOB_STATE_FAILED, JobState.JOB_STATE_SCHEDULED)
    assert failed.access_narrowed
    assert (shown(client), shown(manager)) == ([], [A])
    assert client.cancel(waiting).access_narrowed
    assert shown(client) == []
    client.wait(client.update("r", allow="everyone"))
    assert shown(client) == [A]


def test_a_metadata_update_does_not_copy_a_pending_revisions_access(client, connect):
    put(client, A)
    put(client, B, allow="everyone", effective_time=soon(3600))
    client.wait(client.update("r", metadata={"team": "after-sales"}))
    assert shown(connect(groups=["sales"])) == []
    assert list(client.get_document("r").active.labels.access.allow) == ["support"]
    [hit] = client.search("review").hits
    assert (hit.metadata["team"], hit.newer_revision_waiting) == ("after-sales", True)


def test_an_unchanged_upload_still_records_its_sequence(client):
    put(client, A, sequence=1)
    assert put(client, A, sequence=3).outcome == Outcome.OUTCOME_UNCHANGED
    assert put(client, B, sequence=2).outcome == Outcome.OUTCOME_STALE
    assert put(client, B, sequence=3).outcome == Outcome.OUTCOME_STALE
    assert put(client, A, sequence=3).outcome == Outcome.OUTCOME_UNCHANGED
    assert shown(client) == [A]


def test_a_b_a_gives_three_revisions(client):
    put(client, A)
    pending = client.ingest("r", B, filename="r.md", allow="support")
    assert (pending.revision, put(client, A).revision) == (2, 3)
    assert [revision.number for revision in client.list_revisions("r")] == [3, 2, 1]
    assert shown(client) == [A]


def test_content_and_access_are_judged_apart_through_a_delete_too(client, connect):
    manager = connect(groups=["managers"])
    put(client, A, sequence=1)
    client.update("r", allow="managers", sequence=7)
    client.update("r", metadata={"a": "b"}, sequence=9)
    assert client.update("r", allow="everyone", sequence=6).outcome == Outcome.OUTCOME_STALE
    assert put(client, B, sequence=2).state == JobState.JOB_STATE_READY
    assert (shown(client), shown(manager)) == ([], [B])

    assert client.delete("r", sequence=1).outcome == Outcome.OUTCOME_STALE
    client.delete("r", sequence=4)
    assert put(client, C, sequence=3).outcome == Outcome.OUTCOME_STALE
    put(client, C, sequence=5)
    assert (shown(client), shown(manager)) == ([], [C])


def test_a_delete_that_overtakes_the_first_upload_still_wins(client):
    client.delete("r", sequence=2)
    assert put(client, A, sequence=1).outcome == Outcome.OUTCOME_STALE
    assert list(client.list_documents()) == []


def test_if_revision_is_a_precondition(client):
    assert put(client, A, if_revision=0).revision == 1
    for call in (
        lambda: put(client, B, if_revision=0),
        lambda: client.update("r", allow="sales", if_revision=2),
        lambda: client.delete("r", if_revision=2),
    ):
        with pytest.raises(ConflictError, match="the latest revision is 1") as raised:
            call()
        assert raised.value.reason == ErrorReason.ERROR_REASON_REVISION_MISMATCH
    assert put(client, B, if_revision=1).revision == 2


def test_a_request_id_counts_once_and_only_for_the_same_request(client):
    first = put(client, A, request_id="x")
    put(client, B)
    assert put(client, A, request_id="x").id == first.id
    assert shown(client) == [B]
    assert client.delete("r", request_id="x").kind == JobKind.JOB_KIND_DELETE


def test_a_future_revision_waits_and_then_takes_over_by_itself(client):
    put(client, A)
    waiting = put(client, B, effective_time=soon(3600))
    assert (waiting.state, shown(client)) == (JobState.JOB_STATE_SCHEDULED, [A])
    with pytest.raises(ConflictError, match="replace_scheduled"):
        put(client, C)

    when = soon(1)
    client.update("r", revision=2, effective_time=when)
    while (job := client.get_job(waiting.id)).state == JobState.JOB_STATE_SCHEDULED:
        time.sleep(0.05)
    assert client.wait(job).end_time.ToDatetime(UTC) >= when
    [hit] = client.search("review").hits
    assert (hit.revision, hit.effective_time.ToDatetime(UTC)) == (2, when)

    replaced = put(client, A, effective_time=soon(3600))
    put(client, C, replace_scheduled=True)
    assert (client.get_job(replaced.id).state, shown(client)) == (JobState.JOB_STATE_SUPERSEDED, [C])


def test_an_expired_revision_leaves_search_and_stays_for_audit(client, connect):
    put(client, A, expire_time=soon(3600))
    assert shown(client) == [A]
    client.update("r", revision=1, expire_time=soon(0))
    assert shown(client) == []
    with pytest.raises(NotFoundError):
        client.download("r")
    assert connect(roles=["admin"]).download("r") == A
    client.wait(client.update("r", revision=1))
    assert shown(client) == [A]
    with pytest.raises(InvalidRequestError, match="must name the published or the latest revision"):
        client.update("r", expire_time=soon(0))
    with pytest.raises(InvalidRequestError, match="time zone"):
        put(client, B, expire_time=datetime(2030, 1, 1))  # noqa: DTZ001


def test_a_replaced_document_expires_before_the_job_is_ready_and_only_if_it_succeeds(client):
    put(client, A, "old")
    assert put(client, BROKEN, "new", replaces="old").state == JobState.JOB_STATE_FAILED
    assert shown(client) == [A]
    assert put(client, B, "new", replaces=["old", "unknown"]).state == JobState.JOB_STATE_READY
    assert shown(client) == [B]
    assert client.get_document("old").active.replaced_by == "new"
    assert put(client, A, "old").outcome == Outcome.OUTCOME_UNCHANGED
    assert [document.id for document in client.list_documents()] == ["new", "old"]


def test_rollback_asks_whose_access_to_keep(client, connect):
    manager = connect(groups=["managers"])
    put(client, A)
    put(client, B, allow="managers")
    with pytest.raises(InvalidRequestError, match="which to keep"):
        client.rollback("r", 1)
    job = client.wait(client.rollback("r", 1, access=RollbackAccess.ROLLBACK_ACCESS_CURRENT))
    assert (job.kind, job.revision, shown(client), shown(manager)) == (JobKind.JOB_KIND_ROLLBACK, 3, [], [A])
    client.wait(client.rollback("r", 1, access=RollbackAccess.ROLLBACK_ACCESS_EARLIER))
    assert (shown(client), shown(manager)) == ([A], [])


def test_after_a_delete_the_same_upload_is_new_and_the_past_is_gone(client, connect):
    put(client, A)
    client.delete("r")
    again = put(client, A)
    assert (again.outcome, again.revision, shown(client)) == (Outcome.OUTCOME_ACCEPTED, 3, [A])
    with pytest.raises(NotFoundError):
        client.rollback("r", 1)
    with pytest.raises(NotFoundError):
        connect(roles=["admin"]).download("r", revision=1)


def test_reprocess_parses_again_and_embeds_nothing(client, server):
    key = put(client, A).id.partition("-")[0]
    job = client.wait(client.reprocess("r"))
    assert (job.state, job.revision, job.progress.embedded_chunks) == (JobState.JOB_STATE_READY, 2, 0)
    assert sorted(path.suffix[1] for path in server.folder.path.rglob(f"{key}.*")) == ["o", "p", "p"]


def test_ten_earlier_revisions_are_kept_and_only_an_admin_opens_them(client, connect):
    put(client, A)
    for number in range(2, 15):
        client.ingest("r", BROKEN + b"%d" % number, filename="r.pdf", allow="support")
    assert [revision.number for revision in client.list_revisions("r")] == [*range(14, 3, -1), 1]
    assert connect(roles=["admin"]).download("r", revision=5) == BROKEN + b"5"
    with pytest.raises(NotFoundError):
        client.download("r", revision=5)


def test_jobs_are_listed_newest_first_wherever_they_are_kept(client, monkeypatch):
    monkeypatch.setattr("pressmark._requests.PAGE_SIZE", 2)
    made = [put(client, A), put(client, BROKEN), put(client, A, "other"), client.wait(client.update("r", allow="a"))]
    made.append(put(client, B, effective_time=soon(3600)))
    assert [job.id for job in client.list_jobs()] == [job.id for job in reversed(made)]
    assert [job.id for job in client.list_jobs(document_id="other")] == [made[2].id]
    assert [job.id for job in client.list_jobs(state=JobState.JOB_STATE_FAILED)] == [made[1].id]
    assert client.cancel(made[4]).state == client.cancel(made[4]).state == JobState.JOB_STATE_CANCELLED
    for too_late in made[2:4]:
        with pytest.raises(ConflictError):
            client.cancel(too_late)


def test_a_citation_is_current_replaced_or_withdrawn(client):
    put(client, b"# A\n\nReview above 1000.\n\n# B\n\nReview within a day.")
    limit, delay = (chunk.id for chunk in client.list_chunks("r"))
    found = client.get_chunk(limit)
    assert (found.status, found.hit.chunk.id) == (ChunkStatus.CHUNK_STATUS_CURRENT, limit)

    put(client, b"# A\n\nReview above 2000.\n\n# B\n\nReview within a day.")
    changed, same = client.get_chunk(limit), client.get_chunk(delay)
    assert (changed.status, changed.revision, changed.HasField("hit")) == (ChunkStatus.CHUNK_STATUS_REPLACED, 2, False)
    assert (same.status, same.hit.chunk.text) == (ChunkStatus.CHUNK_STATUS_REPLACED, "Review within a day.")

    client.delete("r")
    assert client.get_chunk(delay) == client.get_chunk(f"unknown{delay[1:]}")
    assert client.get_chunk(delay).status == ChunkStatus.CHUNK_STATUS_WITHDRAWN


def test_a_lost_original_fails_the_job_and_the_same_upload_mends_it(client, server):
    key = put(client, A).id.partition("-")[0]
    for path in server.folder.path.rglob(f"{key}.*"):
        path.unlink()
    job = client.wait(client.reprocess("r"))
    assert (job.error.reason, shown(client)) == (ErrorReason.ERROR_REASON_BLOB_LOST, [A])
    assert put(client, A).state == JobState.JOB_STATE_READY
    assert client.download("r") == A


def test_after_a_purge_a_marker_is_in_no_index_blob_or_log(client, connect, server, opensearch_url, tenant):
    marker = f"marzipan{tenant[-12:]}"

    def places():
        opensearch, found = OpenSearch(opensearch_url), set()
        opensearch.indices.refresh(index=f"{server.index_prefix}-*")
        query = {"query": {"term": {"tenant": tenant}}}
        for hit in helpers.scan(opensearch, query, index=f"{server.index_prefix}-*"):
            packed = [hit["_source"].get(field, "") for field in ("record", "job", "chunk")]
            if marker in f"{hit} {[base64.b64decode(value) for value in packed]}":
                found.add(hit["_index"].removeprefix(server.index_prefix))
        files = [server.log_path, *(server.folder.path / "blobs").rglob("*.*")]
        return found | {path.suffix[:2] for path in files if path.is_file() and marker.encode() in path.read_bytes()}

    def put_marked(number):
        content = f"---\nowner: {marker}\n---\n# {marker}\n\nReview {marker} {number}.".encode()
        options = {"filename": f"{marker}.md", "metadata": {"a": marker}, "version_label": marker}
        client.wait(client.ingest("r", content, allow=["support", marker], **options))

    put_marked(1)
    assert places() == {"-catalog", "-chunks.first", ".o", ".p"}
    # Nothing slow from here to the Delete: after 7 seconds the replaced chunk is collected, and not by the purge.
    put_marked(2)
    put(client, BROKEN + marker.encode())

    job = client.wait(client.delete("r"))
    assert job.state == JobState.JOB_STATE_READY
    report = {store.store: (store.removed, store.remaining) for store in job.purge_report}
    assert report == {
        "catalog": (3, 0),
        "chunks": (2, 0),
        "blobs": (5, 0),
        "log": (0, 0),
        "fingerprints": (0, 0),
        "questions": (0, 0),
    }
    assert all(store.out_of_reach for store in job.purge_report)
    assert places() == set()


def test_erasing_a_tenant_leaves_the_others(client, connect, tenant):
    operator, other = connect(roles=["operator"], tenant="ops"), connect(groups=["support"], tenant=f"{tenant}-2")
    put(client, A), put(client, B, "second"), put(other, C)
    assert operator.erase_tenant(tenant).deleted == 2
    assert (shown(client), shown(other)) == ([], [C])
    while (progress := operator.erase_tenant(tenant)).purging:
        time.sleep(0.25)
    assert (progress.deleted, progress.chunks_left, shown(other)) == (0, 0, [C])


def test_other_access_at_the_same_sequence_is_not_called_unchanged(client):
    put(client, A, sequence=5)
    assert put(client, A, allow="managers", sequence=5).outcome == Outcome.OUTCOME_STALE
    client.update("r", allow="managers", sequence=5)
    assert put(client, A, sequence=5).outcome == Outcome.OUTCOME_STALE
    assert shown(client) == []


def test_reprocess_and_rollback_do_not_make_a_late_revocation_stale(client):
    put(client, A, sequence=1)
    client.wait(client.reprocess("r", sequence=10))
    client.wait(client.rollback("r", 1, access=RollbackAccess.ROLLBACK_ACCESS_CURRENT, sequence=5))
    assert client.update("r", allow="managers", sequence=4).outcome == Outcome.OUTCOME_ACCEPTED
    assert client.delete("r", sequence=9).outcome == Outcome.OUTCOME_ACCEPTED


def test_a_cancelled_upload_comes_back_neither_by_reprocess_nor_through_its_access(client):
    put(client, A, allow="managers")
    client.cancel(put(client, B, allow="everyone", effective_time=soon(3600)))
    with pytest.raises(ConflictError, match="was cancelled"):
        client.reprocess("r")
    with pytest.raises(ConflictError, match="set the access first"):
        client.rollback("r", 1, access=RollbackAccess.ROLLBACK_ACCESS_CURRENT)


def test_reprocess_does_not_replace_again(client):
    put(client, A, "old"), put(client, B, "new", replaces="old"), put(client, C, "old")
    client.wait(client.reprocess("new"))
    assert sorted(shown(client)) == [B, C]
