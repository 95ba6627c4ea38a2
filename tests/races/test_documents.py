"""Races between callers, workers and searches over one document."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import pytest

from pressmark import (
    ConflictError,
    ErrorReason,
    InvalidRequestError,
    JobState,
    ResourceExhaustedError,
    ingest_request,
)
from pressmark._retries import Retries
from pressmark_server.api import uploads
from pressmark_server.catalog import work
from pressmark_server.errors import unavailable
from pressmark_server.index import intake
from pressmark_server.index.lease import Lease
from pressmark_server.index.tidy import Tidier
from pressmark_server.index.worker import Worker
from pressmark_server.index.writer import ChunkWriter
from pressmark_server.parse.pool import ParserPool
from pressmark_server.search import shortlist

A, B, C = b"Review above 1000.", b"Review above 2000.", b"Review above 3000."


def send(client, content, document_id="r", allow="support"):
    return client.ingest(document_id, content, filename="r.md", allow=allow)


def shown(client):
    return sorted(hit.chunk.text.encode() for hit in client.search("review", top_k=50).hits)


@contextmanager
def no_retries():
    """So that a client hands over a refusal that it would otherwise wait out."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Retries, "next_pause", lambda *_: None)
        yield


@pytest.fixture(params=["before it reads the record", "before it writes the record"])
def stalled_publish(request, server, pause, key, monkeypatch):
    """Stops the next worker that is about to publish "r". Leaving the block waits until that worker has finished."""
    finished, take_step = set(), Worker._take_step

    async def watched(worker, lease):
        await take_step(worker, lease)
        finished.add((lease.key, lease.record.lease.number))

    def is_publish(write):
        return write[0].key == key and write[0].active == write[0].revisions

    @contextmanager
    def stalling():
        monkeypatch.setattr(Worker, "_take_step", watched)
        number = server.run(server.stores.catalog.get(key)).leases + 1
        if "reads" in request.param:
            stall = pause(ChunkWriter, "write", lambda _, __, draft, ___: draft.id.key == key, after=True)
        else:
            stall = pause(server.stores.catalog, "_write", is_publish)
        with stall as point:
            yield point
        server.eventually(lambda: (key, number) in finished)

    return stalling


def test_a_slow_old_job_cannot_replace_a_newer_revision(client, stalled_publish):
    with stalled_publish() as point:
        old = send(client, B)
        point.reached()
        client.wait(send(client, C))
    assert client.wait(old).state == JobState.JOB_STATE_SUPERSEDED
    assert shown(client) == [C]


def test_a_job_that_finishes_after_a_delete_brings_nothing_back(client, stalled_publish):
    with stalled_publish() as point:
        old = send(client, B)
        point.reached()
        client.delete("r")
    assert client.wait(old).state == JobState.JOB_STATE_SUPERSEDED
    assert (shown(client), list(client.list_documents())) == ([], [])


def test_a_job_cancelled_between_claim_and_publish_is_never_published(client, stalled_publish):
    client.wait(send(client, A))
    with stalled_publish() as point:
        job = send(client, B)
        point.reached()
        client.cancel(job)
    assert client.wait(job.id).state == JobState.JOB_STATE_CANCELLED
    assert shown(client) == [A]


def test_ingest_update_cancel_still_gives_the_chunks_the_new_labels(client, connect, pause, key):
    client.wait(send(client, A))
    # Both workers are stopped, so that revision 2 is still unpublished when it is cancelled.
    with pause(Worker, "_take_step", lambda _, lease: lease.key == key) as first:
        job = send(client, B)
        first.reached()
        with pause(Worker, "_take_step", lambda _, lease: lease.key == key) as second:
            update = client.update("r", allow="managers")
            second.reached()
            client.cancel(job)
    assert client.wait(update).state == JobState.JOB_STATE_READY
    assert (shown(client), shown(connect(groups=["managers"]))) == ([], [A])


def test_a_write_that_timed_out_is_not_applied_again_over_a_newer_one(client, server, pause, key, monkeypatch):
    write, lost = server.stores.catalog._write, []

    async def lose_the_first_answer(item):
        written = await write(item)
        if item[0].key == key and not lost:
            lost.append(True)
            raise unavailable("OpenSearch")
        return written

    monkeypatch.setattr(server.stores.catalog, "_write", lose_the_first_answer)
    retry = pause(server.stores.catalog, "change", lambda *call: bool(lost) and call[1].__name__ == "once")
    with ThreadPoolExecutor() as pool:
        with retry as point:
            first = pool.submit(send, client, A)
            point.reached()
            client.wait(send(client, B))
        assert first.result().revision == 1
    assert [revision.number for revision in client.list_revisions("r")] == [2, 1]
    assert shown(client) == [B]


def test_an_ingest_during_a_purge_keeps_all_that_is_its_own(client, server, pause, key):
    client.wait(send(client, A))
    with pause(Tidier, "_collect_chunks", lambda _, lease: lease.key == key) as point:
        purge = client.delete("r")
        point.reached()
        client.wait(send(client, B))
    assert client.wait(purge).state == JobState.JOB_STATE_READY
    assert (shown(client), client.download("r"), len(server.builds(key))) == ([B], B, 1)
    assert not any(A in blob for blob in server.blobs(key))


@pytest.mark.parametrize("stored", [False, True], ids=["before it is stored", "after it is stored"])
def test_an_upload_that_stalls_until_after_the_purge_is_whole_and_leaves_no_stray(client, server, pause, key, stored):
    client.wait(send(client, A))
    with ThreadPoolExecutor() as pool:
        with pause(server.stores.blobs, "put", lambda owner, *_: owner == key, after=stored) as point:
            upload = pool.submit(send, client, B)
            point.reached()
            client.wait(client.delete("r"))
        assert client.wait(upload.result()).state == JobState.JOB_STATE_READY
    assert (client.download("r"), server.blobs(key).count(B)) == (B, 1)


def test_the_sweep_finds_what_was_written_late(client, server, key):
    client.wait(send(client, A))
    index = f"{server.settings.index_prefix}-chunks"
    [chunk] = server.opensearch.search(index=index, body={"query": {"term": {"key": key}}})["hits"]["hits"]
    client.wait(send(client, B))
    server.eventually(lambda: len(server.builds(key)) == 1 and not server.run(server.stores.catalog.get(key)).retired)
    builds, blobs, unknown = server.builds(key), sorted(server.blobs(key)), "f" * 32

    server.opensearch.index(index=index, id=chunk["_id"], body=chunk["_source"])
    for owner, name in [(key, "o0-late"), (key, "p2"), (unknown, "o0-never-accepted")]:
        if name not in server.run(server.stores.blobs.names(owner)):
            server.run(server.stores.blobs.put(owner, name, C))
    server.run(Tidier(server.stores).sweep())
    server.eventually(
        lambda: (server.builds(key), sorted(server.blobs(key)), server.blobs(unknown)) == (builds, blobs, [])
    )
    assert shown(client) == [B]


@pytest.mark.parametrize("first", [True, False], ids=["the first", "a later one"])
def test_a_search_across_shards_during_a_publish_shows_one_whole_revision(
    client, server, pause, key, monkeypatch, first
):
    def rules(limit):
        return sorted(b"Review %d above %d." % (number, limit) for number in range(12))

    def manual(limit):
        return b"".join(b"# Rule\n\n%s\n\n" % rule for rule in rules(limit))

    if not first:
        client.wait(send(client, manual(2000)))
    cluster = server.stores.cluster
    bulk = cluster.bulk

    async def in_halves(lines, **params):
        """What a search sees when it reads some shards before their refresh and some after."""
        if "vector" not in lines[1] or lines[1]["key"] != key:
            return await bulk(lines, **params)
        early = await bulk(lines[:12], refresh="true", **params)
        return early + await cluster.second_half(lines[12:], **params)

    monkeypatch.setattr(cluster, "bulk", in_halves)
    monkeypatch.setattr(cluster, "second_half", bulk, raising=False)
    with ThreadPoolExecutor() as pool:
        with pause(shortlist, "recall", after=True) as recalled:
            with pause(cluster, "second_half") as half_written:
                job = send(client, manual(3000))
                half_written.reached()
                search = pool.submit(shown, client)
                recalled.reached()
            client.wait(job)
        assert search.result() == rules(3000)


def test_a_file_that_kills_its_worker_each_time_runs_out_of_attempts(client, server, key, monkeypatch):
    """Death is played by a worker that does nothing, and whose lease has at once run out."""
    client.wait(send(client, A))
    take_step = Worker._take_step

    async def die_on_it(worker, lease):
        if lease.key != key or not lease.record.job.attempts or lease.record.job.HasField("end_time"):
            return await take_step(worker, lease)
        return await server.stores.catalog.change(key, lambda record: setattr(record.lease, "until", 0))

    monkeypatch.setattr(Worker, "_take_step", die_on_it)
    job, innocent = send(client, B), send(client, C, "other")
    job = client.wait(job, timeout=60)
    assert (job.state, job.attempts) == (JobState.JOB_STATE_FAILED, 5)
    assert (job.error.reason, job.error.retryable) == (ErrorReason.ERROR_REASON_TOO_MANY_ATTEMPTS, False)
    assert job.next_action
    assert client.wait(innocent).attempts == 1
    assert shown(client) == [A, C]


def test_a_passing_failure_uses_no_attempt_and_goes_on_from_the_stored_vectors(client, key, pause, monkeypatch):
    write, failures = ChunkWriter.write, []

    async def fail_twice(writer, generation, draft, progress, **options):
        await write(writer, generation, draft, progress, **options)
        if draft.id.key == key and len(failures) < 2:
            failures.append(progress.embedded_chunks)
            raise unavailable("OpenSearch")

    monkeypatch.setattr(ChunkWriter, "write", fail_twice)
    with pause(ChunkWriter, "write", lambda _, __, draft, ___: draft.id.key == key and len(failures) == 2) as third:
        job = send(client, A)
        third.reached()
        assert client.get_job(job.id).error.retryable
    job = client.wait(job)
    assert (job.state, job.attempts, job.HasField("error")) == (JobState.JOB_STATE_READY, 1, False)
    assert [*failures, job.progress.embedded_chunks] == [1, 0, 0]


def test_a_backlog_fills_its_own_queue_and_starves_no_other_tenant(client, connect, server, tenant, monkeypatch):
    write, go_on = ChunkWriter.write, asyncio.Event()

    async def slow_for_one_tenant(writer, generation, draft, *rest, **options):
        while draft.tenant == tenant and not go_on.is_set():
            await asyncio.sleep(0.2)
        await write(writer, generation, draft, *rest, **options)

    monkeypatch.setattr(ChunkWriter, "write", slow_for_one_tenant)
    # Each is as costly as a long document, and together they are more than both workers can hold.
    backlog = client.ingest_many(ingest_request(f"{n}.md", A * 120 + b" " * 2**18, allow="support") for n in range(40))
    try:
        other = connect(groups=["support"], tenant=f"{tenant}-2")
        monkeypatch.setattr(server.settings, "max_queued", 40)
        assert other.wait(send(other, B), timeout=60).state == JobState.JOB_STATE_READY

        def refusal():
            with no_retries():
                try:
                    send(client, b"One more at %f." % time.time(), "extra")
                except ResourceExhaustedError as error:
                    return error
            return None

        full = server.eventually(refusal)
        assert (full.reason, full.retryable, full.retry_after) == (ErrorReason.ERROR_REASON_QUEUE_FULL, True, 2)
        assert client.delete("0.md").id
    finally:
        go_on.set()
    assert {client.wait(result.job).state for result in backlog[1:]} == {JobState.JOB_STATE_READY}


def test_next_years_rule_does_not_drop_this_years_unasked(client, stalled_publish):
    later = datetime.now(UTC) + timedelta(days=365)
    with stalled_publish() as point:
        job = send(client, A)
        point.reached()
        with pytest.raises(ConflictError, match="not yet published"):
            client.ingest("r", B, filename="r.md", allow="support", effective_time=later)
    assert client.wait(job).state == JobState.JOB_STATE_READY


def test_a_newer_parser_does_not_bring_back_a_replaced_document(client, monkeypatch):
    client.wait(send(client, A))
    client.wait(client.ingest("new", B, filename="r.md", allow="support", replaces="r"))
    monkeypatch.setattr(intake, "PARSER_VERSION", "newer")
    assert client.wait(send(client, A)).revision == 2
    assert shown(client) == [B]


def test_chunks_that_wait_for_the_model_are_not_written_after_a_delete(client, server, pause, key, monkeypatch):
    overtaken = []
    monkeypatch.setattr(Lease, "report_strays", lambda lease: asyncio.sleep(0, overtaken.append(lease.key)))
    with pause(ChunkWriter, "_write") as batch:
        send(client, A)
        batch.reached()
        client.delete("r")
        server.eventually(lambda: key in overtaken)
    assert server.builds(key) == set()


def test_an_update_whose_chunks_cannot_be_rebuilt_fails_and_its_access_holds(client, server, key):
    client.wait(send(client, A))
    for name in server.run(server.stores.blobs.names(key)):
        if name.startswith("p"):
            server.run(server.stores.blobs.delete(key, name))
    job = client.wait(client.update("r", allow="managers"), timeout=60)
    assert (job.state, job.error.reason) == (JobState.JOB_STATE_FAILED, ErrorReason.ERROR_REASON_BLOB_LOST)
    assert shown(client) == []
    assert client.wait(client.reprocess("r")).state == JobState.JOB_STATE_READY


def test_a_fault_in_the_parse_service_is_no_outage(client, monkeypatch):
    monkeypatch.setattr(ParserPool, "steps", lambda *_: 1 / 0)
    monkeypatch.setattr(work, "_FIRST_PAUSE_SECONDS", 30)  # So that the first attempt is the one that is seen.
    job = next(job for job in client.watch(send(client, A)) if job.HasField("error"))
    assert (job.error.reason, job.error.retryable, job.attempts) == (ErrorReason.ERROR_REASON_INTERNAL, False, 1)


def test_uploads_share_a_budget_of_memory(client, server, pause, monkeypatch):
    monkeypatch.setattr(server.settings, "max_file_mb", 5)
    monkeypatch.setattr(uploads, "_LARGEST_FILES_AT_ONCE", 1)
    large = b"%PDF-1.7" + b" " * 2**22
    with ThreadPoolExecutor() as pool:
        with pause(server.stores.blobs, "put") as point:
            first = pool.submit(send, client, large)
            point.reached()
            with no_retries(), pytest.raises(ResourceExhaustedError):
                send(client, large, "other")
        assert first.result().id
    assert send(client, large, "other").id
    with pytest.raises(InvalidRequestError, match="limit of 5 MB"):
        send(client, large * 2)
