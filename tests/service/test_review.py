"""Held revisions, reviewers, and the options that change how a file is read."""

import json

import pytest

from pressmark import (
    Authority,
    ChunkProfile,
    ConflictError,
    ErrorReason,
    InvalidRequestError,
    JobState,
    NotFoundError,
    Outcome,
    ParseOptions,
    PermissionDeniedError,
    TicketFields,
)

OLD = b"Review above 2000."
INTERNAL = "# Limits\n\n## Margins（仅内部使用）\n\nReview above 9000.".encode()
DRAFT = b"---\nstatus: draft\n---\nReview above 5000."


@pytest.fixture
def reviewer(connect):
    return connect(roles=["reviewer"], subject="wang")


def put(client, content, filename="r.md", **options):
    return client.wait(client.ingest("r", content, filename=filename, **{"allow": "support", **options}))


def shown(client, **options):
    return [hit.chunk.text for hit in client.search("review", **options).hits]


def test_a_held_revision_rests_until_it_is_approved(client, reviewer):
    put(client, OLD)
    job = put(client, INTERNAL)
    assert (job.state, shown(client)) == (JobState.JOB_STATE_NEEDS_REVIEW, ["Review above 2000."])
    assert [finding.kind for finding in job.findings if finding.holds] == ["internal_only"]
    assert put(client, INTERNAL).outcome == Outcome.OUTCOME_UNCHANGED

    [held] = reviewer.list_held()
    assert (held.id, held.latest.number, held.job.findings) == ("r", 2, job.findings)
    assert reviewer.download("r", revision=2) == INTERNAL
    for caller, revision in [(reviewer, 1), (reviewer, 0), (client, 2)]:
        with pytest.raises(NotFoundError):
            caller.get_parsed_document("r", revision=revision)

    reviewer.approve("r", 2, note="Support may know.")
    assert reviewer.wait(reviewer.approve("r", 2)).state == JobState.JOB_STATE_READY
    assert (shown(client), list(reviewer.list_held())) == (["Review above 9000."], [])
    review = client.get_document("r").active.review
    assert (review.reviewer, review.approved, review.note) == ("wang", True, "Support may know.")
    with pytest.raises(NotFoundError):
        reviewer.download("r", revision=2)


def test_an_approval_covers_other_metadata_but_not_other_readers(client, reviewer):
    put(client, INTERNAL)
    reviewer.wait(reviewer.approve("r", 1))
    assert put(client, INTERNAL, metadata={"team": "after-sales"}).state == JobState.JOB_STATE_READY
    assert put(client, INTERNAL, allow="everyone").state == JobState.JOB_STATE_NEEDS_REVIEW


def test_a_rejected_revision_leaves_the_old_one_serving_and_rollback_does_not_get_round_it(client, reviewer):
    put(client, OLD), put(client, INTERNAL)
    job = reviewer.reject("r", 2)
    assert (job.state, job.error.reason) == (JobState.JOB_STATE_FAILED, ErrorReason.ERROR_REASON_REJECTED)
    with pytest.raises(ConflictError, match="not waiting for a review"):
        reviewer.approve("r", 2)
    assert client.wait(client.rollback("r", 2)).state == JobState.JOB_STATE_NEEDS_REVIEW
    assert shown(client) == ["Review above 2000."]


def test_a_decision_fails_if_a_newer_revision_has_come(client, reviewer):
    first = put(client, INTERNAL)
    put(client, INTERNAL + b" And more.")
    with pytest.raises(ConflictError, match="the latest revision is 2"):
        reviewer.approve("r", 1)
    assert (client.get_job(first.id).state, shown(client)) == (JobState.JOB_STATE_SUPERSEDED, [])


def test_a_draft_is_held_only_while_it_claims_to_be_official(client):
    job = put(client, DRAFT)
    assert (job.state, job.findings[-1].kind) == (JobState.JOB_STATE_NEEDS_REVIEW, "draft_as_official")
    client.update("r", authority=Authority.AUTHORITY_DRAFT)
    assert client.wait(job.id).state == JobState.JOB_STATE_READY
    assert shown(client, authorities=[Authority.AUTHORITY_DRAFT]) == ["Review above 5000."]
    with pytest.raises(InvalidRequestError, match="marked as a draft"):
        client.update("r", authority=Authority.AUTHORITY_OFFICIAL)


def test_a_ticket_is_held_redacted_and_never_policy(client, reviewer):
    row = {"name": "Maria Lopez", "asked": "Maria Lopez wants a review, call 13812345678.", "done": "Refunded once."}
    options = ParseOptions(ticket_fields=TicketFields(names=["name"], customer=["asked"], conclusion=["done"]))
    job = put(client, json.dumps(row).encode(), "t.jsonl", options=options, authority=Authority.AUTHORITY_OFFICIAL)
    assert job.state == JobState.JOB_STATE_NEEDS_REVIEW
    reviewer.wait(reviewer.approve("r", 1))
    assert shown(client) == []
    text = " ".join(shown(client, authorities=[Authority.AUTHORITY_CASE]))
    assert "wants a review" in text
    assert "Lopez" not in text
    assert "13812345678" not in text
    with pytest.raises(PermissionDeniedError, match="more than readers may see"):
        client.download("r")


def test_a_chunk_profile_makes_a_new_revision_without_a_new_parse(client, server):
    content = " ".join(f"Review order {number} within a day." for number in range(20)).encode()
    assert put(client, content).progress.total_chunks == 1
    options = ParseOptions(chunk_profile=ChunkProfile(max_tokens=40))
    job = put(client, content, options=options)
    chunks = list(client.list_chunks("r"))
    assert (job.revision, max(chunk.token_count for chunk in chunks) <= 40 < len(chunks) * 10) == (2, True)
    assert len(list(server.folder.path.rglob(f"{job.id.partition('-')[0]}.*"))) == 2
    previewed = client.parse(content, filename="r.md", options=options).chunks
    assert [chunk.text for chunk in previewed] == [chunk.text for chunk in chunks]
    with pytest.raises(InvalidRequestError, match="max_tokens"):
        put(client, content, options=ParseOptions(chunk_profile=ChunkProfile(max_tokens=5)))
