"""Jobs are counted once wherever they are. There is no worker here: each test moves them itself."""

import asyncio
import time
import uuid

import pytest

from pressmark import ErrorReason, Failure, JobKind, JobState, Standing
from pressmark_server.access.identity import Identity
from pressmark_server.catalog import job_fields, jobs, notes, work
from pressmark_server.catalog.log import JobLog
from pressmark_server.catalog.record import document_key
from pressmark_server.catalog.store import Catalog
from pressmark_server.reports import census
from pressmark_server.reports.batches import Batches
from pressmark_server.settings import Settings
from pressmark_server.storage.cluster import Cluster


class Books:
    async def open(self, url):
        self.cluster, self.prefix = Cluster(Settings(opensearch_url=url)), f"census-{uuid.uuid4().hex[:8]}"
        self.catalog = Catalog(self.cluster, self.prefix)
        self.log = JobLog(self.cluster, self.catalog, self.prefix)
        self.batches = Batches(census.Census(self.cluster, self.catalog, self.log))
        await asyncio.gather(self.catalog.create(2), self.log.create())

    async def close(self):
        await self.log.close()
        await self.cluster.call("DELETE", f"/{self.prefix}-*")
        await self.cluster.close()

    async def add(self, tenant, name):
        """A job of the batch "b", which supersedes the document's last."""

        def rule(record):
            record.tenant, record.document_id = tenant, name
            record.revisions += 1
            if record.HasField("job"):
                jobs.archive(record, record.job, time.time())
            record.job.CopyFrom(jobs.new_job(record, JobKind.JOB_KIND_INGEST, "tester", time.time()))
            record.job.batch_id, record.job.state = "b", JobState.JOB_STATE_NEEDS_REVIEW

        await self.catalog.change(document_key(tenant, name), rule)

    async def tidy(self, tenant, name, stages=3):
        """A worker that dies after it has claimed the record, copied its outbox, or finished."""
        key, now = document_key(tenant, name), time.time()
        assert await self.catalog.change(key, lambda record: work.claim(record, "worker", [], 15, now))
        claimed = await self.catalog.get(key)
        if stages > 1:
            await self.log.copy_outbox(claimed)
        if stages > 2:
            await self.catalog.change(key, lambda record: work.finish_tidying(record, claimed, now, [], now))

    async def counts(self, tenant):
        counts = (await self.batches.get(tenant, "b")).counts
        return counts.total, counts.superseded, counts.needs_review


@pytest.fixture(scope="module")
def run():
    with asyncio.Runner() as runner:
        yield runner.run


@pytest.fixture(scope="module")
def books(run, opensearch_url):
    run((books := Books()).open(opensearch_url))
    yield books
    run(books.close())


def test_a_job_is_counted_and_listed_once_at_each_stage_of_its_move(run, books, tenant, monkeypatch):
    for stages in range(4):
        for _ in range(3):
            run(books.add(tenant, f"d{stages}"))
        if stages:
            run(books.tidy(tenant, f"d{stages}", stages))
    # As if the workers had died long ago.
    monkeypatch.setattr(census, "CLOCK_SKEW_SECONDS", -60)
    monkeypatch.setattr(census, "_PAGE", 3)
    assert run(books.counts(tenant)) == (12, 8, 4)

    listed, after = [], None
    while not listed or after:
        found, after = run(books.log.page(tenant, None, [], 5, after))
        listed += [(job.document_id, job.id[-1]) for job in found]
    assert listed == [(f"d{stages}", number) for stages in (3, 2, 1, 0) for number in "321"]


def test_a_job_that_moves_between_the_two_snapshots_is_counted_once(run, books, tenant, monkeypatch):
    run(books.add(tenant, "d"))
    refresh = books.log.refresh

    async def after_a_move():
        await books.add(tenant, "d")
        await books.tidy(tenant, "d")
        await refresh()

    monkeypatch.setattr(books.log, "refresh", after_a_move)
    assert run(books.counts(tenant)) == (1, 1, 0)


def test_the_log_forgets_what_is_old_but_a_document_keeps_its_latest_job(run, books, tenant):
    for _ in range(2):
        run(books.add(tenant, "old"))
        run(books.add(tenant, "new"))
    run(books.tidy(tenant, "old"))
    between = time.time()
    run(books.tidy(tenant, "new"))
    run(books.log.forget(before=between))
    assert run(books.counts(tenant)) == (3, 1, 2)
    assert run(books.log.find(tenant, jobs.job_id(document_key(tenant, "old"), 1))) is None


def test_a_refusal_is_logged_unless_a_retry_may_succeed_and_erased_with_its_tenant(run, books, tenant):
    full = Failure(reason=ErrorReason.ERROR_REASON_QUEUE_FULL, retryable=True)
    for name in (tenant, f"{tenant}-2"):
        caller = Identity("tester", name, frozenset(), frozenset())
        run(books.log.note(caller, notes.skipped("waits", full)))
        run(books.log.note(caller, notes.skipped("长" * 50_000, Failure(message="too long")), batch_id="b" * 50_000))
    run(books.log.erase(tenant))
    skipped = job_fields.having(standing=Standing.Name(Standing.STANDING_SKIPPED))
    [kept], _ = run(books.log.page(f"{tenant}-2", None, skipped, 5, None))
    assert kept.error.message == "too long"
    assert run(books.log.page(tenant, None, [], 5, None)) == ([], None)
