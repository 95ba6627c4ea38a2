import time
from contextlib import ExitStack

import pytest

from pressmark import JobState
from pressmark.errors import NotFoundError, UnavailableError

WAIT_SECONDS = 180
on_a_folder = pytest.mark.parametrize("cluster", ["folder"], indirect=True)


def ingest(client, text):
    return client.ingest("refunds", text.encode(), filename="refunds.md", allow=["support"])


def found(client):
    return [hit.chunk.text for hit in client.search("review").hits]


def watch_until(client, job, condition):
    return next(update for update in client.watch(job, WAIT_SECONDS) if condition(update))


def assert_ready_at_first_attempt(client, job, text):
    job = client.wait(job, WAIT_SECONDS)
    assert (job.state, job.attempts, job.HasField("error")) == (JobState.JOB_STATE_READY, 1, False)
    assert found(client) == [text]


def test_a_document_is_ingested_found_downloaded_and_purged(cluster, client):
    text = "Review above 3000, says quokka."
    assert client.wait(ingest(client, text), WAIT_SECONDS).state == JobState.JOB_STATE_READY
    assert found(client) == [text]
    assert client.download("refunds") == text.encode()
    assert b"quokka" in cluster.stored_bytes()

    deletion = client.delete("refunds")
    assert found(client) == []
    with pytest.raises(NotFoundError):
        client.download("refunds")
    with cluster.without_blobs():
        with pytest.raises(UnavailableError):
            ingest(client, "Nowhere to store this.")
        # A purge that cannot reach the blobs must not report them gone.
        watch_until(client, deletion, lambda job: "blob store" in job.error.message)
    report = {each.store: (each.removed, each.remaining) for each in client.wait(deletion, WAIT_SECONDS).purge_report}
    assert (report["catalog"], report["blobs"], report["chunks"][1]) == ((1, 0), (2, 0), 0)
    assert b"quokka" not in cluster.stored_bytes()


def test_an_outage_of_the_blob_store_uses_up_no_attempt(cluster, client):
    with ExitStack() as outage:
        with ExitStack() as stalls:
            for worker in cluster.deployment.all("worker"):
                stalls.enter_context(worker.stalled())
            job = ingest(client, "Review above 2000.")
            outage.enter_context(cluster.without_blobs())
        waiting = watch_until(client, job, lambda job: "blob store" in job.error.message)
        assert waiting.error.retryable
    assert_ready_at_first_attempt(client, job, "Review above 2000.")


@on_a_folder
def test_an_outage_of_the_parse_service_uses_up_no_attempt(cluster, client):
    (parse,) = cluster.deployment.all("parse")
    parse.stop()
    try:
        job = ingest(client, "Review above 1000.")
        assert watch_until(client, job, lambda job: "parse service" in job.error.message).error.retryable
    finally:
        parse.launch()
    assert_ready_at_first_attempt(client, job, "Review above 1000.")


@on_a_folder
def test_an_outage_of_opensearch_that_outlasts_the_lease_uses_up_no_attempt(cluster, client):
    (parse,) = cluster.deployment.all("parse")
    with ExitStack() as outage:
        with parse.stalled():
            job = ingest(client, "Review above 500.")
            watch_until(client, job, lambda job: job.state == JobState.JOB_STATE_PARSING)
            outage.enter_context(cluster.without_opensearch())
        with pytest.raises(UnavailableError):
            found(client)
        time.sleep(cluster.lease_seconds)
    assert_ready_at_first_attempt(client, job, "Review above 500.")
