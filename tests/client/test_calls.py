import asyncio
import datetime
import inspect
import re
import tracemalloc
from pathlib import Path

import grpc
import pytest

import pressmark
from pressmark import (
    AsyncClient,
    AuthenticationError,
    Authority,
    Client,
    ErrorReason,
    InvalidRequestError,
    JobState,
    NotFoundError,
    Outcome,
    PermissionDeniedError,
    Verdict,
    ingest_request,
)
from pressmark.v1.document_service_pb2 import BatchIngestRequest

RULE = b"# Refunds\n\nA refund above 3000 needs a review."


def padded(megabytes):
    """A large file that is quick to index."""
    return (
        b"<html><body><p>" + b"Refunds need a review. " * 100 + b"</p>" + b" " * (megabytes * 2**20) + b"</body></html>"
    )


def test_both_clients_take_the_same_arguments():
    def surface(cls):
        methods = {name: member for name, member in vars(cls).items() if not name.startswith("_")}
        return {name: list(inspect.signature(member).parameters.values()) for name, member in methods.items()}

    assert surface(AsyncClient) == surface(Client)


@pytest.mark.parametrize("page", ["README.md", "docs/python-client.md"])
def test_the_manuals_first_example_runs(server, tenant, capsys, page):
    manual = (Path(__file__).parents[2] / page).read_text()
    example = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1].replace("localhost:7373", server.target)
    exec(example, {"token": server.folder.token(tenant, ["support"], ["reader", "writer"])})
    assert "Review above 3000." in capsys.readouterr().out


def test_a_hit_leads_back_to_the_chunk_the_parse_result_and_the_original(client, tmp_path):
    (tmp_path / "refunds.md").write_bytes(RULE)
    job = client.ingest("r", tmp_path / "refunds.md", allow="support", metadata={"tags": ["a"]}, version_label="2027-A")
    job = client.wait(job)
    assert (job.state, job.outcome) == (JobState.JOB_STATE_READY, Outcome.OUTCOME_ACCEPTED)
    assert client.get_job(job.id).state == client.wait(job.id).state == JobState.JOB_STATE_READY

    [hit] = client.search("refund", top_k=1).hits
    assert (hit.filename, hit.version_label, list(hit.metadata["tags"])) == ("refunds.md", "2027-A", ["a"])
    assert hit.chunk.id in [chunk.id for chunk in client.list_chunks("r")]
    assert client.get_parsed_document("r", revision=hit.revision).title == "Refunds"
    assert client.download("r", revision=hit.revision) == RULE
    with pytest.raises(NotFoundError):
        client.download("r", revision=hit.revision + 1)

    client.delete("r")
    assert not client.search("refund").hits


def test_wait_returns_a_failed_job(client):
    job = client.wait(client.ingest("broken.pdf", b"%PDF-1.7 and nothing more", allow="support"))
    assert job.state == JobState.JOB_STATE_FAILED
    assert job.error.reason == ErrorReason.ERROR_REASON_UNREADABLE_FILE


def test_wait_makes_no_call_for_a_job_at_rest(client, relayed, relay):
    client.wait(client.ingest("r.md", RULE, allow="support"))
    again = relayed.ingest("r.md", RULE, allow="support")
    assert relayed.wait(again).outcome == Outcome.OUTCOME_UNCHANGED
    assert list(relay.calls) == ["Ingest"]


def test_update_changes_only_what_it_is_given(client):
    client.wait(client.ingest("r.md", RULE, allow="support", deny="interns", metadata={"team": "a"}))
    client.wait(client.update("r.md", authority=Authority.AUTHORITY_DRAFT))
    labels = client.get_document("r.md").active.labels
    assert (labels.access.allow, labels.access.deny, labels.metadata["team"]) == (["support"], ["interns"], "a")
    assert not client.search("refund").hits
    assert client.search("refund", authorities=[Authority.AUTHORITY_DRAFT]).hits

    client.wait(client.update("r.md", allow="managers", metadata={}))
    labels = client.get_document("r.md").active.labels
    assert (labels.access.allow, labels.access.deny, len(labels.metadata)) == (["managers"], [], 0)
    assert labels.authority == Authority.AUTHORITY_DRAFT


def test_parse_stores_nothing(client):
    response = client.parse(RULE, filename="r.md")
    assert response.verdict == Verdict.VERDICT_PUBLISH
    assert "above 3000" in response.chunks[0].text
    assert list(client.list_documents()) == []


def test_a_large_path_is_streamed_without_being_read_whole(client, tmp_path):
    content = padded(20)
    (tmp_path / "large.html").write_bytes(content)
    tracemalloc.start()
    job = client.ingest("large", tmp_path / "large.html", allow="support")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < len(content) / 2
    assert client.wait(job).state == JobState.JOB_STATE_READY
    assert client.download("large") == content


def test_ingest_many_keeps_the_order_and_the_limits(relayed, relay):
    requests = [ingest_request(f"empty-{number}.md", b"", allow="support") for number in range(501)]
    requests += [
        ingest_request("twice.md", b"First.", allow="support"),
        ingest_request("large.html", padded(4), allow="support"),
        ingest_request("large-and-unlabelled.html", padded(4)),
        ingest_request("twice.md", b"Second.", allow="support"),
        ingest_request("twice.md", b"Third.", allow="support"),
    ]
    *empty, first, large, unlabelled, second, third = relayed.ingest_many(iter(requests))
    assert [result.failure.reason for result in empty] == [ErrorReason.ERROR_REASON_EMPTY_FILE] * 501
    assert [result.job.revision for result in (first, second, third)] == [1, 2, 3]
    assert large.job.document_id == "large.html"
    assert unlabelled.failure.reason == ErrorReason.ERROR_REASON_INVALID_REQUEST
    assert [len(BatchIngestRequest.FromString(sent).requests) for [sent] in relay.calls["BatchIngest"]] == [
        500,
        2,
        1,
        1,
    ]


def test_sending_the_same_request_object_again_is_a_new_write(client):
    request = ingest_request("r.md", RULE, allow="support")
    client.ingest_many([request])
    client.delete("r.md")
    assert client.ingest_many([request])[0].job.revision == 3


def test_lists_go_through_every_page(client, monkeypatch):
    monkeypatch.setattr(pressmark._requests, "PAGE_SIZE", 2)
    sections = "".join(f"# Rule {number}\n\nText {number}.\n\n" for number in range(5)).encode()
    names = [f"{letter}.md" for letter in "abcde"]
    for result in client.ingest_many(ingest_request(name, sections, allow="support") for name in names):
        client.wait(result.job)
    assert [document.id for document in client.list_documents()] == names
    assert [chunk.heading_path[-1] for chunk in client.list_chunks("a.md")] == [f"Rule {n}" for n in range(5)]


def test_a_token_with_3000_groups_works(client, open_client, server, tenant):
    groups = [f"cn=department-{number},ou=groups,dc=example,dc=com" for number in range(3000)]
    client.wait(client.ingest("r.md", RULE, allow=groups[-1]))
    assert open_client(token=server.folder.token(tenant, groups, ["reader"])).search("refund").hits


def test_the_token_function_may_be_async(server, tenant):
    async def token():
        return server.folder.token(tenant, roles=["reader"])

    async def search():
        async with AsyncClient(server.target, token=token) as client:
            return await client.search("refund")

    assert asyncio.run(search()).search_id


def test_refusals_carry_their_reason(client, open_client, server, tenant):
    reader = open_client(token=server.folder.token(tenant, roles=["reader"]))
    for call, kind, reason in [
        (lambda: client.ingest("r.md", b"", allow="support"), InvalidRequestError, "EMPTY_FILE"),
        (lambda: client.ingest("r.md", RULE), InvalidRequestError, "INVALID_REQUEST"),
        (lambda: client.update("r.md"), InvalidRequestError, "INVALID_REQUEST"),
        (lambda: client.update("r.md", metadata={"on": datetime.date.min}), InvalidRequestError, "INVALID_REQUEST"),
        (lambda: client.get_document("missing"), NotFoundError, "NOT_FOUND"),
        (lambda: client.wait("missing"), NotFoundError, "NOT_FOUND"),
        (lambda: reader.ingest("r.html", padded(4), allow="support"), PermissionDeniedError, "MISSING_ROLE"),
        (lambda: open_client(token="nonsense").search("refund"), AuthenticationError, "BAD_TOKEN"),
    ]:
        with pytest.raises(kind) as raised:
            call()
        assert ErrorReason.Name(raised.value.reason) == f"ERROR_REASON_{reason}"
        assert not raised.value.retryable


def test_a_malformed_token_is_not_quoted(open_client):
    with pytest.raises(AuthenticationError) as raised:
        open_client(token="secret\nvalue").search("refund")
    assert "secret" not in str(raised.value)
    assert raised.value.code == grpc.StatusCode.UNAUTHENTICATED


def test_a_string_is_neither_content_nor_a_path():
    with pytest.raises(TypeError, match="bytes or a Path"):
        ingest_request("r", "refunds.md", allow="support")


def test_refresh_brings_many_jobs_up_to_date_in_one_call(client, relayed, relay):
    jobs = [client.ingest(f"{number}.md", RULE, allow="support") for number in range(3)]
    ended = [client.wait(job) for job in jobs]
    assert relayed.refresh([*jobs, ended[0]]) == [*ended, ended[0]]
    assert len(relay.calls["BatchGetJobs"]) == 1
