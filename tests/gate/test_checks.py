"""The gate, through the service."""

import json
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from opensearchpy import OpenSearch

from pressmark import Authority, JobState, ingest_request
from pressmark.v1.correction_pb2 import BlockCorrection
from pressmark.v1.source_pb2 import Preset
from pressmark_server.catalog.record import document_key

HELD, READY = JobState.JOB_STATE_NEEDS_REVIEW, JobState.JOB_STATE_READY


def rule(amount, title="Refund policy"):
    return f"# {title}\n\nKeep the receipt.\n\nRefunds above {amount} yuan need a manual review.\n"


@pytest.fixture
def client(connect):
    client = connect(groups=["support"], roles=["reader", "writer", "reviewer", "admin"])
    client.create_source("rules")
    return client


@pytest.fixture
def put(client):
    def job(name, text, source_id="rules", filename="file.md", **options):
        return client.wait(
            client.ingest(name, text.encode(), filename=filename, allow=["support"], source_id=source_id, **options)
        )

    return job


def of_kind(job, kind):
    return [finding for finding in job.findings if finding.kind == kind]


def test_a_conflict_is_held_with_both_places_and_no_text(put):
    put("old", rule("3,000"))
    job = put("new", "# Handbook\n\nAny refund over 5000 yuan must be reviewed manually.\n")
    (finding,) = job.findings
    assert (job.state, finding.kind, finding.location.line) == (HELD, "conflict", 3)
    other = finding.other
    assert (other.document_id, other.revision, other.location.line, other.block_id) == ("old", 1, 5, "b3")
    assert "000" not in str(finding) and "efund" not in str(finding)
    # What is held does not hold the published document's next revision, or another that agrees with it.
    assert put("old", rule("3000") + "\nThank you.").state == READY
    assert put("third", rule("three thousand", "FAQ")).state == READY


def test_rows_conflict_unless_metadata_gives_another_region(put):
    def prices(name, price, region):
        return put(name, f"item,price\nLamp,20\nKettle,{price}\n", filename="prices.csv", metadata={"region": region})

    prices("east", 30, "华东")
    assert prices("north", 32, "North China").state == READY
    (finding,) = prices("east-2", 35, "East China").findings
    assert (finding.row, finding.location.cell_range, finding.other.document_id) == (3, "A3:B3", "east")


def test_only_what_readers_could_get_at_the_same_time_conflicts(put, client, connect, tenant):
    client.create_source("other")
    tomorrow = datetime.now(UTC) + timedelta(days=1)
    put("elsewhere", rule(1), source_id="other")
    put("loose", rule(2), source_id="")
    put("training", rule(3), authority=Authority.AUTHORITY_TRAINING)
    put("deleted", rule(4))
    client.delete("deleted")
    stranger = connect(roles=["writer", "admin"], tenant=f"{tenant}-2")
    stranger.create_source("rules")
    stranger.wait(stranger.ingest("theirs", rule(5).encode(), filename="f.md", allow=["x"], source_id="rules"))
    assert put("a", rule(6)).state == READY
    assert put("a", rule(7)).state == READY
    assert put("b", rule(8), replaces=["a"], expire_time=tomorrow).state == READY
    assert put("c", rule(9), effective_time=tomorrow).state == JobState.JOB_STATE_SCHEDULED
    assert {finding.other.document_id for finding in put("d", rule(10)).findings} == {"b", "c"}


def test_of_files_that_arrive_together_one_is_published(client):
    labels = {"filename": "f.md", "allow": ["support"], "source_id": "rules"}
    results = client.ingest_many(ingest_request(f"d{n}", rule(n).encode(), **labels) for n in range(1, 6))
    assert sorted(client.wait(result.job).state for result in results) == sorted([READY, *[HELD] * 4])


def test_the_corrected_text_is_what_later_files_are_compared_with(put, client):
    put("old", rule(3000))
    put("new", rule(5000))
    text = "Exchanges above 700 yuan need a second signature."
    client.wait(client.approve("new", 1, blocks=[BlockCorrection(block_id="b3", text=text)]))
    assert put("same", rule(3000, "FAQ")).state == READY
    (finding,) = put("third", text.replace("700", "900")).findings
    assert finding.other.document_id == "new"


def test_a_purge_erases_the_fingerprints(put, client, server, opensearch_url, tenant):
    def count():
        with closing(OpenSearch(opensearch_url)) as opensearch:
            query = {"query": {"term": {"key": document_key(tenant, "a")}}}
            return opensearch.count(index=f"{server.index_prefix}-fingerprints", body=query)["count"]

    put("a", rule(1))
    assert count() == 1
    (report,) = (one for one in client.wait(client.delete("a")).purge_report if one.store == "fingerprints")
    assert (report.removed, report.remaining, count()) == (1, 0, 0)


@pytest.mark.parametrize("source_id", ["rules", ""])
def test_the_same_file_under_another_id_is_noted(put, source_id):
    assert not put("first", rule(1), source_id).findings
    job = put("second", rule(1), source_id)
    (finding,) = job.findings
    assert (job.state, finding.kind, finding.other.document_id) == (READY, "duplicate_file", "first")


def test_personal_data_is_found_in_a_ticket_and_in_any_file_of_a_ticket_source(put, client):
    client.create_source("tickets", preset=Preset.PRESET_TICKET)
    messages = [{"role": "customer", "text": "My name is Alice, call 13800138000."}, {"role": "agent", "text": "Done."}]
    job = put("t", json.dumps({"ticket_id": "T-1", "messages": messages}), "", "t.json")
    (finding,) = of_kind(job, "personal_data")
    assert (finding.location.message, finding.message) == (1, "This seems to hold personal data: name.")
    note = "# Call\n\nShe is on 13800138000.\n"
    (finding,) = of_kind(put("note", note, "tickets"), "personal_data")
    assert finding.holds and finding.location.line == 3 and "138" not in str(finding)
    assert not of_kind(put("plain", note), "personal_data")
