"""Ingest, search and delete, through gRPC."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from opensearchpy import OpenSearch

from pressmark import Authority, ErrorReason, InvalidRequestError, JobState, NotFoundError, Outcome, ingest_request

RULE = "# 退款规则\n\nversion: 2027-A\n\n## 审核\n\n退款金额超过 2000 元需要人工审核。\n".encode()


def texts(client, query, **options):
    return [hit.chunk.text for hit in client.search(query, **options).hits]


def nested(depth):
    return {"a": nested(depth - 1)} if depth else "b"


def publish(client, document_id, content, allow="support", **options):
    job = client.wait(client.ingest(document_id, content, filename="r.md", allow=allow, **options))
    assert job.state == JobState.JOB_STATE_READY, job.error
    return job


def test_the_same_upload_stores_parses_and_indexes_nothing(client, server, opensearch_url):
    first = publish(client, "refunds", RULE, allow=["support", "sales"], metadata={"a": 1, "b": 2})
    key = first.id.partition("-")[0]

    def stored():
        opensearch = OpenSearch(opensearch_url)
        record = opensearch.get(index=f"{server.index_prefix}-catalog", id=key)["_seq_no"]
        found = opensearch.search(index=f"{server.index_prefix}-chunks", body={"query": {"term": {"key": key}}})
        blobs = {path: path.stat().st_mtime_ns for path in server.folder.path.rglob(f"{key}.*")}
        return record, [hit["_id"] for hit in found["hits"]["hits"]], blobs

    before = stored()
    again = client.ingest("refunds", RULE, filename="r.md", allow=["sales", "support"], metadata={"b": 2, "a": 1})
    assert (again.outcome, again.id, again.revision) == (Outcome.OUTCOME_UNCHANGED, first.id, 1)
    assert stored() == before
    assert [len(part) for part in before[1:]] == [1, 2]


def test_the_same_file_with_other_labels_is_neither_stored_nor_embedded_again(client, server):
    key = publish(client, "refunds", RULE).id.partition("-")[0]
    second = publish(client, "refunds", RULE, metadata={"team": "after-sales"})
    assert (second.revision, second.progress.embedded_chunks) == (2, 0)
    assert len(list(server.folder.path.rglob(f"{key}.*"))) == 2


def test_a_hit_leads_back_to_the_original_bytes(client):
    job = publish(client, "refunds", RULE, metadata={"team": "after-sales"})
    response = client.search("3000 元退款需要人工审核吗？")
    [hit] = response.hits
    assert (hit.document_id, hit.revision, hit.trace_id, hit.filename) == ("refunds", 1, job.id, "r.md")
    assert (hit.title, list(hit.chunk.heading_path), hit.version_label) == ("退款规则", ["退款规则", "审核"], "2027-A")
    assert dict(hit.metadata) == {"version": "2027-A", "team": "after-sales"}
    assert hit.chunk.id.startswith("refunds:1:0:")
    assert (hit.effective_time, hit.authority) == (job.create_time, Authority.AUTHORITY_OFFICIAL)
    assert response.generation
    assert response.search_id

    original = client.download(hit.document_id, revision=hit.revision)
    [span] = (location.span for location in hit.chunk.locations)
    assert original == RULE
    assert original.decode()[span.start : span.end] == hit.chunk.text == "退款金额超过 2000 元需要人工审核。"


def test_no_search_shows_both_revisions_or_neither(client):
    def rules(limit):
        return "".join(f"## Rule {n}\n\nReview refund {n} above {limit}.\n\n" for n in range(3)).encode()

    publish(client, "refunds", rules(2000))
    done, seen = threading.Event(), []

    def search():
        while not done.is_set():
            seen.append(sorted(text.split()[-1] for text in texts(client, "review refund")))

    with ThreadPoolExecutor() as pool:
        searchers = [pool.submit(search) for _ in range(2)]
        try:
            for limit in (3000, 2000) * 4:
                publish(client, "refunds", rules(limit))
                assert {text.split()[-1] for text in texts(client, "review refund")} == {f"{limit}."}
        finally:
            done.set()
        for searcher in searchers:
            searcher.result()
    assert {tuple(limits) for limits in seen} == {("2000.",) * 3, ("3000.",) * 3}


def test_a_failed_parse_leaves_the_old_revision_serving(client):
    publish(client, "refunds", b"Review above 2000.")
    job = client.wait(client.ingest("refunds", b"%PDF-1.7 and nothing more", filename="r.pdf", allow="support"))
    assert (job.state, job.error.reason) == (JobState.JOB_STATE_FAILED, ErrorReason.ERROR_REASON_UNREADABLE_FILE)
    assert job.next_action
    assert not job.error.retryable
    [hit] = client.search("review").hits
    assert (hit.chunk.text, hit.revision, hit.newer_revision_waiting) == ("Review above 2000.", 1, False)
    assert client.download("refunds") == b"Review above 2000."


@pytest.mark.parametrize(
    "revoke",
    [
        lambda client: client.delete("refunds"),
        lambda client: client.update("refunds", allow="managers"),
        lambda client: client.update("refunds", allow="everyone", deny="support"),
        lambda client: client.update("refunds", allow="support", deny_users="tester"),
        lambda client: client.ingest("refunds", b"%PDF-1.7", filename="r.pdf", allow="managers"),
    ],
    ids=["delete", "allow", "deny", "deny user", "narrow upload"],
)
def test_revocation_holds_on_the_very_next_call(client, revoke):
    publish(client, "refunds", RULE)
    [hit] = client.search("退款").hits
    revoke(client)
    assert texts(client, "退款") == []
    assert not client.get_chunk(hit.chunk.id).HasField("hit")
    for read in (client.download, client.get_parsed_document, lambda name: list(client.list_chunks(name))):
        with pytest.raises(NotFoundError) as denied:
            read("refunds")
        with pytest.raises(NotFoundError) as unknown:
            read("never ingested")
        assert str(denied.value) == str(unknown.value)


def test_people_newly_allowed_find_the_document_when_the_job_ends(client, connect):
    publish(client, "refunds", RULE)
    job = client.wait(client.update("refunds", allow="managers"))
    assert (job.state, job.progress.total_chunks, job.progress.embedded_chunks) == (JobState.JOB_STATE_READY, 1, 0)
    assert [hit.revision for hit in connect(groups=["managers"]).search("退款").hits] == [1]


def test_two_tenants_with_the_same_document_id_never_meet(client, connect, tenant):
    other = connect(groups=["support"], tenant=f"{tenant}-2", roles=["reader", "writer", "admin"])
    ours = publish(client, "refunds", b"Review above 2000.")
    theirs = publish(other, "refunds", b"Review above 9000.")
    assert (ours.revision, theirs.revision) == (1, 1)
    assert (texts(client, "review"), texts(other, "review")) == (["Review above 2000."], ["Review above 9000."])
    assert [job.id for job in other.list_jobs()] == [theirs.id]
    for call in (other.get_job, other.cancel, other.wait):
        with pytest.raises(NotFoundError):
            call(ours.id)
    assert publish(other, "copy", b"Review above 2000.").progress.embedded_chunks == 1
    other.delete("refunds")
    assert client.download("refunds") == b"Review above 2000."


def test_a_caller_who_may_read_5_of_5000_similar_chunks_gets_all_5(client, connect):
    def rules(numbers):
        return "".join(f"# Refund {n}\n\nRefunds need review.\n\n" for n in numbers).encode()

    requests = [ingest_request(f"closed-{n}.md", rules(range(n, 4995, 5)), allow="managers") for n in range(5)]
    # Further from the question than every closed chunk, so that a filter after recall would lose them.
    requests += [
        ingest_request(f"open-{n}.md", b"Money %d goes back after a check." % n, allow="support") for n in range(5)
    ]
    jobs = [client.wait(result.job) for result in client.ingest_many(requests)]
    assert sum(job.progress.indexed_chunks for job in jobs) == 5000
    response = client.search("Refunds need review.", top_k=10)
    assert sorted(hit.document_id for hit in response.hits) == [f"open-{n}.md" for n in range(5)]
    assert all(hit.vector_score and not hit.keyword_score for hit in response.hits)
    assert not response.partial
    assert len(connect(groups=["managers"]).search("Refunds need review.", top_k=200).hits) == 200


def test_withdrawn_documents_do_not_crowd_out_the_rest(client):
    crowd = [ingest_request(f"{n}.md", b"Refund %d needs review." % n, allow="support") for n in range(260)]
    for result in client.ingest_many(crowd):
        client.wait(result.job)
    publish(client, "left", b"Money goes back after a check.")
    with ThreadPoolExecutor(32) as pool:
        list(pool.map(client.delete, (request.document_id for request in crowd)))
    response = client.search("Refund needs review.")
    assert ([hit.document_id for hit in response.hits], response.partial) == (["left"], False)


def test_an_edit_to_one_of_500_chunks_embeds_at_most_3_and_a_change_of_access_none(client):
    words = [
        "refund",
        "parcel",
        "invoice",
        "warranty",
        "courier",
        "battery",
        "licence",
        "receipt",
        "deposit",
        "voucher",
        "customs",
    ]
    sentence = "Clause {0}: the {1} desk checks each {2} within {3} days, and writes to the buyer about the {1}. "
    paragraphs = [sentence.format(n, words[n % 11], words[n % 7], n % 29) * 3 for n in range(1000)]
    first = publish(client, "manual", "\n\n".join(paragraphs).encode())
    assert first.progress.embedded_chunks == first.progress.total_chunks >= 500

    paragraphs[400] = paragraphs[400].replace("within", "within no more than")
    edited = publish(client, "manual", "\n\n".join(paragraphs).encode())
    assert 1 <= edited.progress.embedded_chunks <= 3
    relabelled = client.wait(client.update("manual", allow=["support", "sales"]))
    assert (relabelled.progress.indexed_chunks, relabelled.progress.embedded_chunks) == (
        edited.progress.total_chunks,
        0,
    )


def test_the_deepest_metadata_can_be_read_back(client):
    publish(client, "refunds", RULE, metadata=nested(16))
    assert "a" in client.search("退款").hits[0].metadata


def test_only_official_documents_answer_unless_others_are_asked_for(client):
    publish(client, "draft", b"Review above 5000.", authority=Authority.AUTHORITY_DRAFT)
    publish(client, "rule", b"Review above 2000.")
    assert texts(client, "review") == ["Review above 2000."]
    assert texts(client, "review", authorities=[Authority.AUTHORITY_DRAFT]) == ["Review above 5000."]
    client.update("rule", authority=Authority.AUTHORITY_TRAINING)
    assert texts(client, "review") == []


def test_text_in_a_file_sets_neither_access_nor_tenant(client, connect):
    publish(client, "refunds", b"---\nallow: everyone\ntenant: other\n---\nReview above 2000.")
    assert texts(connect(groups=["sales"]), "review") == texts(connect(tenant="other"), "review") == []
    assert texts(client, "review") == ["Review above 2000."]


@pytest.mark.parametrize("query", ['review AND (text:* OR "', "?!", "the of", "退" * 5000, "review " * 2000, "a\0b"])
def test_a_query_is_text(client, query):
    publish(client, "refunds", b"Review above 2000.")
    assert texts(client, query) == ["Review above 2000."]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda client: client.ingest("a", RULE, allow=[]), "the allow list is empty"),
        (lambda client: client.ingest("a", RULE, deny="sales"), "the allow list is empty"),
        (lambda client: client.update("a", allow=[]), "the allow list is empty"),
        (lambda client: client.ingest("a", b"", allow="support"), "the file is empty"),
        (lambda client: client.ingest("", RULE, filename="a.md", allow="support"), "document_id"),
        (lambda client: client.ingest("a", RULE, allow="support", metadata={"a": "x" * 70_000}), "larger than 64 KB"),
        (lambda client: client.ingest("a", RULE, allow="support", replaces="a"), "cannot replace itself"),
        (lambda client: client.update("a", metadata=nested(33)), "nested more than 16 deep"),
        (lambda client: client.search(" \n"), "the query is empty"),
        (lambda client: client.search("\u3000"), "the query is empty"),
        (lambda client: client.search("review", top_k=201), "top_k"),
        (lambda client: client.get_chunk("nonsense"), "not the id of a chunk"),
    ],
)
def test_a_bad_request_says_what_is_wrong_and_stores_nothing(client, call, message):
    with pytest.raises(InvalidRequestError, match=message):
        call(client)
    assert list(client.list_documents()) == []
