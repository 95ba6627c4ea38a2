import errno
import io
import threading
from pathlib import Path

import grpc
import pytest
from lab import PATIENCE
from soaking.roles import free_ports

import pressmark
from pressmark import (
    Client,
    ConflictError,
    DeadlineError,
    ErrorReason,
    Failure,
    IngestResult,
    Job,
    JobState,
    NotFoundError,
    Outcome,
    PressmarkError,
    UnavailableError,
    ingest_request,
)
from pressmark.v1.document_service_pb2 import BatchIngestRequest, BatchIngestResponse
from pressmark_server.local.process import LocalServer

RULE = b"A refund above 3000 needs a review."
LARGE = b"<html><body><p>" + b"Refunds need a review. " * 100 + b"</p>" + b" " * 2**22 + b"</body></html>"


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(pressmark._retries, "_PAUSES", (0.01,) * 5)


def stall(_answers, context):
    """A connection that has died without a word."""
    ended = threading.Event()
    if context.add_callback(ended.set):
        ended.wait()
    yield from ()


@pytest.mark.parametrize(("method", "content"), [("Ingest", RULE), ("Upload", LARGE)], ids=["whole", "streamed"])
def test_a_write_whose_answer_was_lost_counts_once(relayed, relay, method, content):
    relay.cut(method)
    job = relayed.ingest("r.html", content, allow="support")
    first, second = relay.calls[method]
    assert first == second
    assert (job.revision, job.outcome) == (1, Outcome.OUTCOME_ACCEPTED)


def test_a_delete_whose_answer_was_lost_counts_once(relayed, relay):
    relayed.ingest("r.md", RULE, allow="support")
    relay.cut("Delete")
    assert relayed.delete("r.md").revision == 2


def test_each_attempt_asks_for_a_token(open_client, relay, server, tenant):
    tokens = iter(["expired", server.folder.token(tenant, roles=["reader"])])
    relay.fail("Search")
    assert open_client(relay.target, token=lambda: next(tokens)).search("refund").search_id


def test_retries_run_out(relayed, relay):
    relay.fail("Search", times=10)
    with pytest.raises(UnavailableError) as raised:
        relayed.search("refund")
    assert raised.value.retryable
    assert len(relay.calls["Search"]) == 6


def test_a_delay_that_the_server_names_uses_up_no_attempt(relayed, relay):
    relay.fail("Ingest", times=8, code=grpc.StatusCode.RESOURCE_EXHAUSTED, reason="QUEUE_FULL", retry_ms=5)
    assert relayed.ingest("r.md", RULE, allow="support").revision == 1


def test_a_delay_past_the_deadline_is_left_to_the_caller(open_client, relay):
    relay.fail("Delete", code=grpc.StatusCode.RESOURCE_EXHAUSTED, reason="QUEUE_FULL", retry_ms=60_500)
    with pytest.raises(PressmarkError) as raised:
        open_client(relay.target, timeout=60).delete("r.md")
    assert (raised.value.reason, raised.value.retry_after) == (ErrorReason.ERROR_REASON_QUEUE_FULL, 60.5)


def test_only_a_passing_conflict_is_retried(relayed, relay):
    relay.fail("Delete", code=grpc.StatusCode.ABORTED, reason="CONTENDED")
    relay.fail("Delete", code=grpc.StatusCode.FAILED_PRECONDITION)
    with pytest.raises(ConflictError):
        relayed.delete("r.md")
    assert len(relay.calls["Delete"]) == 2


def test_a_batch_sends_again_only_what_failed_for_a_passing_reason(relayed, relay):
    def contended(answers, _context):
        response = BatchIngestResponse.FromString(next(answers))
        failure = Failure(reason=ErrorReason.ERROR_REASON_CONTENDED, retryable=True)
        response.results[1].CopyFrom(IngestResult(failure=failure))
        yield response.SerializeToString()

    relay.faults["BatchIngest"].append(contended)
    results = relayed.ingest_many(ingest_request(name, RULE, allow="support") for name in ("a.md", "b.md", "c.md"))
    first, second = (BatchIngestRequest.FromString(sent) for [sent] in relay.calls["BatchIngest"])
    assert list(second.requests) == [first.requests[1]]
    assert [result.job.document_id for result in results] == ["a.md", "b.md", "c.md"]


def test_a_call_that_gets_no_answer_meets_its_deadline(open_client, relay):
    relay.faults["Search"].append(stall)
    with pytest.raises(DeadlineError):
        open_client(relay.target, timeout=0.2).search("refund")


def test_a_download_that_has_begun_is_not_started_again(client, relayed, relay):
    client.wait(client.ingest("r.html", LARGE, allow="support"))
    relay.fail("Download")
    relay.cut("Download", after=1)
    with pytest.raises(UnavailableError):
        relayed.download("r.html")
    assert len(relay.calls["Download"]) == 2


def test_a_file_that_breaks_off_is_not_stored_in_part(client, tmp_path):
    class Breaking(io.BytesIO):
        def read(self, size):
            if self.tell():
                raise OSError(errno.EIO, "Input/output error")
            return super().read(size)

    class OnABadDisk(type(Path())):
        def open(self, *_args):
            return Breaking(LARGE)

    (tmp_path / "r.html").write_bytes(LARGE)
    with pytest.raises(OSError, match="Input/output error"):
        client.ingest("r.html", OnABadDisk(tmp_path / "r.html"), allow="support")
    client.wait(client.ingest("later.md", RULE, allow="support"))
    with pytest.raises(NotFoundError):
        client.get_document("r.html")


def test_wait_outlasts_more_failures_than_a_call_does(client, relayed, relay):
    job = client.ingest("r.md", RULE, allow="support")
    relay.fail("WatchJob", times=10)
    job = relayed.wait(job)
    assert (job.state, job.outcome) == (JobState.JOB_STATE_READY, Outcome.OUTCOME_ACCEPTED)


def test_watch_renews_a_stream_that_has_gone_quiet_and_repeats_nothing(client, open_client, relay):
    job = client.wait(client.ingest("r.md", RULE, allow="support"))

    def parsing_then_quiet(answers, context):
        yield Job(id=job.id, state=JobState.JOB_STATE_PARSING).SerializeToString()
        yield from stall(answers, context)

    relay.faults["WatchJob"] += [parsing_then_quiet] * 2
    states = [update.state for update in open_client(relay.target, timeout=3).watch(job.id)]
    assert states == [JobState.JOB_STATE_PARSING, JobState.JOB_STATE_READY]


def test_wait_gives_up_at_its_timeout_or_when_the_server_stays_away(open_client, relay):
    relay.fail("WatchJob", times=1000)
    with pytest.raises(DeadlineError, match="goes on"):
        open_client(relay.target).wait("job", timeout=0.2)
    with pytest.raises(UnavailableError):
        open_client(relay.target, timeout=3).wait("job")


def test_wait_outlasts_a_restart_of_the_server(new_server, opensearch_url, tmp_path):
    listen = ["--listen", f"127.0.0.1:{free_ports(1)[0]}"]
    with (
        new_server(arguments=listen) as first,
        Client(first.target, token=first.folder.token(roles=["writer"]), timeout=PATIENCE) as client,
    ):
        job = client.ingest("r.md", RULE, allow="support")
        first.stop()
        env = {"PRESSMARK_OPENSEARCH_URL": opensearch_url, "PRESSMARK_INDEX_PREFIX": first.index_prefix}
        second = LocalServer(first.folder.path, tmp_path / "up.log", env=env, arguments=listen)
        try:
            assert client.wait(job).state == JobState.JOB_STATE_READY
        finally:
            second.stop()
