"""Batches, the log and traces, as callers meet them."""

from datetime import UTC, datetime, timedelta

import grpc
import pytest

from pressmark import (
    Authority,
    ErrorReason,
    InvalidRequestError,
    NotFoundError,
    PermissionDeniedError,
    Standing,
    TraceStep,
    ingest_request,
)
from pressmark.v1.job_service_pb2 import ListBatchesRequest
from pressmark.v1.job_service_pb2_grpc import JobServiceStub
from pressmark.v1.source_pb2 import ReviewPolicy

INTERNAL = "# Limits\n\n## Margins（仅内部使用）\n\nReview above 9000."
DRAFT = "---\nstatus: draft\n---\nReview above 5000."
BROKEN = "%PDF-1.7 and nothing more"


def counts(message):
    return {field.name: value for field, value in message.ListFields()}


def steps(trace):
    assert all(event.message.endswith(".") and event.time.seconds for event in trace.events)
    return " ".join(TraceStep.Name(event.step).removeprefix("TRACE_STEP_").lower() for event in trace.events)


def test_a_batch_counts_each_file_once_whatever_came_of_it(client, admin, put):
    put("same", "Nothing changes.")
    put("late", "The newer text.", sequence=5)
    tomorrow = datetime.now(UTC) + timedelta(days=1)
    files = {
        "good": ("Refunds take three days.", {}),
        "held": (INTERNAL, {}),
        "later": ("Prices rise.", {"effective_time": tomorrow}),
        "broken": (BROKEN, {"filename": "broken.pdf"}),
        "same": ("Nothing changes.", {}),
        "late": ("The older text.", {"sequence": 4}),
        "empty": ("", {}),
    }
    requests = [
        ingest_request(name, text.encode(), **{"filename": "rules.md", **options}, allow="support", batch_id="一月")
        for name, (text, options) in files.items()
    ]
    for request in requests:
        request.request_id = "first"
    for _retry in range(2):
        for result in client.ingest_many(requests):
            if result.HasField("job"):
                client.wait(result.job)
        client.record_skips("一月", {"setup.exe": "it is a program"})
    put("good", "Refunds take three days.", batch_id="一月")

    batch = client.get_batch("一月")
    parts = {"published": 1, "needs_review": 1, "scheduled": 1, "failed": 1, "unchanged": 1, "stale": 1, "skipped": 2}
    assert counts(batch.counts) == {"total": 8, **parts, "parsed": 3, "unresolved": 1}
    assert (batch.requesters, batch.owners) == (["tester"], ["tester"])
    assert "writer" in batch.requester_roles and not batch.HasField("end_time")
    assert all(word in batch.next_action for word in ("held", "failed", "skipped"))
    assert {(each.standing, each.reason, each.count) for each in batch.reasons} == {
        (Standing.STANDING_FAILED, ErrorReason.ERROR_REASON_UNREADABLE_FILE, 1),
        (Standing.STANDING_SKIPPED, ErrorReason.ERROR_REASON_EMPTY_FILE, 1),
        (Standing.STANDING_SKIPPED, ErrorReason.ERROR_REASON_UNSPECIFIED, 1),
    }

    log = {entry.job.document_id: entry for entry in admin.list_log(batch_id="一月")}
    assert set(log) == {*files, "setup.exe"}
    assert log["setup.exe"].last_event.message == "The file was not taken: it is a program."
    assert f"{tomorrow:%Y-%m-%d}" in log["later"].last_event.message
    assert all(log[name].job.owner == "tester" and log[name].job.next_action for name in ("held", "broken"))
    assert steps(admin.get_trace(log["late"].job)) == "stale"
    assert {job.document_id for job in client.list_jobs(batch_id="一月")} == {"good", "held", "later", "broken"}

    put("broken", "Mended.")
    admin.wait(admin.approve("held", 1))
    client.cancel(log["later"].job)
    batch = client.get_batch("一月")
    parts = {"published": 2, "cancelled": 1, "failed": 1, "unchanged": 1, "stale": 1, "skipped": 2}
    assert counts(batch.counts) == {"total": 8, **parts, "parsed": 3}
    assert batch.end_time.ToDatetime() > batch.start_time.ToDatetime() and not batch.owners
    cancelled = admin.get_trace(log["later"].job)
    assert (steps(cancelled), cancelled.events[-1].actor) == (
        "received started parsed passed scheduled cancelled",
        "tester",
    )


def test_a_trace_leads_from_upload_to_purge_and_erasure_leaves_only_the_proof(
    server, client, admin, put, connect, tenant
):
    first = put("r", INTERNAL, batch_id="a")
    admin.wait(admin.approve("r", 1))
    assert admin.get_trace(first).serving
    dropped = put("r", DRAFT, batch_id="a")
    second = put("r", "Review above 3000.", batch_id="a")
    deletion = client.delete("r", batch_id="b")
    assert steps(admin.get_trace(second)).endswith("passed published deleted")
    client.wait(deletion)

    trace = admin.get_trace(first)
    assert steps(trace) == "received started parsed held approved published replaced deleted purged"
    assert [event.actor for event in trace.events if event.actor] == ["tester", "wang", "tester", "tester"]
    assert [event.related_job_id for event in trace.events[-3:]] == [second.id, deletion.id, deletion.id]
    assert "internal only" in trace.events[3].message and not trace.serving
    trace = admin.get_trace(dropped)
    assert steps(trace) == "received started parsed held superseded deleted purged"
    assert trace.events[4].related_job_id == second.id
    assert steps(admin.get_trace(deletion)) == "received deleted purged"

    assert counts(client.get_batch("a").counts) == {"total": 3, "published": 2, "superseded": 1, "parsed": 3}
    assert counts(client.get_batch("b").counts) == {"total": 1, "deleted": 1}
    quality = admin.get_quality_report().overall.counts
    assert (quality.files, quality.held, quality.approved) == (3, 2, 1)
    kept = b"".join(entry.SerializeToString() for entry in admin.list_log())
    assert not any(text.encode() in kept for text in ("Margins", "Review above", "rules.md", "support"))

    client.record_skips("a", {"private-name.exe": "it is a program"})
    assert not connect(roles=["operator"], tenant="operators").erase_tenant(tenant).purging
    [proof] = admin.list_log()
    assert (proof.job.id, proof.job.purge_report) == (deletion.id, client.get_job(deletion.id).purge_report)


def test_a_trace_tells_of_rejection_a_lifted_hold_and_replacement_by_another_document(client, admin, put):
    rejected = put("a", INTERNAL)
    admin.reject("a", 1, note="Not for support.")
    trace = admin.get_trace(rejected)
    assert (steps(trace), trace.standing) == ("received started parsed held rejected", Standing.STANDING_FAILED)

    draft = put("b", DRAFT)
    update = client.wait(client.update("b", authority=Authority.AUTHORITY_DRAFT))
    put("c", "The final rule.", replaces=["b"])
    trace = admin.get_trace(draft)
    assert steps(trace) == "received started parsed held passed published replaced"
    assert (trace.events[-1].related_document_id, trace.serving) == ("c", False)
    assert steps(admin.get_trace(update)) == "received relabelled"
    quality = admin.get_quality_report().overall.counts
    assert (quality.files, quality.held, quality.rejected, quality.failed) == (3, 2, 1, 0)


def test_a_search_id_leads_to_the_batch_even_after_a_rollback_and_a_reprocess(client, admin, put):
    put("r", "Refunds take three days.", batch_id="january")
    put("r", "Refunds take nine days.", batch_id="february")
    client.wait(client.rollback("r", 1))
    client.wait(client.reprocess("r"))
    [hit] = admin.get_search(client.search("refunds").search_id).hits
    trace = admin.get_trace(hit.trace_id)
    assert (trace.supplying_batch_id, trace.serving) == ("january", True)
    assert steps(trace).startswith("received file_reused")
    assert client.get_batch(trace.supplying_batch_id).counts.published == 1


def test_an_unchanged_upload_outside_a_batch_is_logged_too(client, admin, put):
    job = put("r", "Refunds take three days.")
    for _ in range(3):
        put("r", "Refunds take three days.")
    unchanged, original = admin.list_log(document_id="r")
    assert (unchanged.standing, unchanged.last_event.related_job_id) == (Standing.STANDING_UNCHANGED, job.id)
    assert original.job.id == job.id
    assert [each.id for each in client.list_jobs()] == [job.id]
    between = unchanged.job.create_time.ToDatetime(UTC)
    assert (list(admin.list_log(start_time=between)), list(admin.list_log(end_time=between))) == (
        [unchanged],
        [original],
    )
    assert list(admin.list_log(standings=[Standing.STANDING_PUBLISHED, Standing.STANDING_FAILED])) == [original]


def test_holds_by_policy_are_told_apart_and_wait_for_the_sources_owner(client, admin, put, connect):
    always = ReviewPolicy.REVIEW_POLICY_ALWAYS
    admin.create_source("prices", owner="li", review_policy=always, reviewers={"users": ["wang"]})
    plain = put("plain", "A seat costs 30.", source_id="prices", batch_id="b")
    put("marked", INTERNAL, source_id="prices", batch_id="b")
    put("other", "Refunds take three days.", batch_id="c")
    assert steps(admin.get_trace(plain)) == "received started parsed held_by_policy"
    [batch] = client.list_batches(source_id="prices")
    assert (batch.id, batch.owners, batch.source_ids) == ("b", ["li"], ["prices"])
    assert {entry.job.document_id for entry in admin.list_log(owner="li")} == {"plain", "marked"}
    quality = admin.get_quality_report(source_id="prices").overall.counts
    assert counts(quality) == {"files": 2, "held": 1, "held_by_policy": 1, "findings": {"internal_only": 1}}
    admin.wait(admin.approve("plain", 1, version_label="2027-A"))
    assert "after correcting: version label" in admin.get_trace(plain).events[4].message
    assert connect(roles=["reviewer"], subject="wang").get_job(plain.id).id == plain.id
    with pytest.raises(NotFoundError):
        connect(roles=["reviewer"], subject="zhao").get_job(plain.id)


def test_batches_are_paged_by_their_latest_call(server, client, tenant):
    names = [f"b/{number}" for number in range(7)]
    for name in [*names, names[0]]:
        client.record_skips(name, {"a.exe": "it is a program"})
    listed, request = [], ListBatchesRequest(page_size=2)
    signed = [("authorization", f"Bearer {server.folder.token(tenant, roles=['writer'])}")]
    with grpc.insecure_channel(server.target) as channel:
        while not listed or request.page_token:
            page = JobServiceStub(channel).ListBatches(request, metadata=signed)
            listed += [batch.id for batch in page.batches]
            request.page_token = page.next_page_token
    assert listed == [names[0], *reversed(names[1:])]


def test_the_log_is_for_its_own_tenants_admins(client, admin, put, connect):
    job = put("r", "Refunds take three days.", batch_id="b")
    client.record_skips("b", {"a.exe": "it is a program"})
    skipped = next(admin.list_log()).job
    stranger = connect(roles=["admin"], tenant=f"other-{job.id}")
    assert not [*stranger.list_log(), *stranger.list_batches(), *stranger.get_quality_report().groups]
    for call, name in [(stranger.get_trace, job), (stranger.get_trace, skipped), (stranger.get_batch, "b")]:
        with pytest.raises(NotFoundError):
            call(name)
    for call in (lambda: list(client.list_log()), client.get_quality_report):
        with pytest.raises(PermissionDeniedError):
            call()
    with pytest.raises(InvalidRequestError, match="time zone"):
        admin.list_log(start_time=datetime.fromisoformat("2027-01-01"))
