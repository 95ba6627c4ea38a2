"""Times the lists and the quality report of one large tenant, through gRPC: large_tenant.py [DOCUMENTS]

The tenant is synthetic. No file is parsed and no chunk is stored: each record is taken through the workers' own rules
in memory, and written with the server's own searchable fields. Each document also has two entries in the log, its
first upload and an unchanged answer to a sync. The uploads are spread over 60 days, 20 sources and batches of 250.
"""

import random
import sys
import time
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import islice
from statistics import median

from any_node import opensearch
from opensearchpy import OpenSearch, helpers
from peering.timing import seconds
from question_sets import fresh_server

from pressmark import Client, ErrorReason, Failure, Finding, Job, JobKind, JobState, SourceType, Standing
from pressmark.v1.job_pb2 import Progress
from pressmark_server.access.identity import Identity
from pressmark_server.catalog import fields, jobs, log, notes, work
from pressmark_server.catalog.record import chunk_labels, digest, document_key
from pressmark_server.catalog.v1.record_pb2 import Build, Parsed, Record

TENANT, DAY, RUNS, PAGE = "synthetic", 24 * 3600, 5, 100
FORMATS = [getattr(SourceType, f"SOURCE_TYPE_{name}") for name in ("PDF", "DOCX", "XLSX", "HTML", "MARKDOWN", "IMAGE")]
KINDS = ["garbled_text", "internal_only", "doubtful_header", "low_confidence", "hidden_text", "duplicate"]


def begin_upload(record: Record, batch: int, generation: str, now: float, allow: list[str]) -> None:
    """One more revision, which a worker has claimed."""
    record.revisions += 1
    job = record.job
    job.CopyFrom(jobs.new_job(record, JobKind.JOB_KIND_INGEST, "loader", now))
    job.batch_id, job.source_id = f"batch-{batch}", f"source-{batch % 20}"
    version = record.versions.add(parser_version=str(batch // 300))
    revision = version.revision
    revision.number, revision.trace_id, revision.source_id = record.revisions, job.id, job.source_id
    revision.filename, revision.file_hash = record.document_id, random.randbytes(32).hex()
    revision.labels.access.allow.extend(allow)
    work.claim(record, "synthetic", [generation], 15, now)


def upload(record: Record, batch: int, generation: str, now: float) -> None:
    """One revision, of which 3% fail, 5% are held and the rest are published."""
    begin_upload(record, batch, generation, now, ["everyone"])
    version, fate = record.versions[-1], random.random()
    if fate < 0.03:
        work.fail(record, Failure(reason=ErrorReason.ERROR_REASON_UNREADABLE_FILE, message="synthetic"), "", [], now)
    else:
        parsed = Parsed()
        parsed.summary.source_type, parsed.summary.language = random.choice(FORMATS), random.choice(["zh", "en"])
        for kind in random.sample(KINDS, random.randint(fate < 0.08, 2)):
            parsed.summary.findings.append(Finding(kind=kind, message="synthetic", holds=fate < 0.08))
        work.note_progress(record, parsed, Progress())
        work.note_parsed(record, now)
        if fate < 0.08:
            work.put_to_rest(record, JobState.JOB_STATE_NEEDS_REVIEW, "Review it.", now)
        else:
            work.publish(record, {generation: Build(labels=digest(chunk_labels(version)))}, [generation], now)
    record.ClearField("retired")


def entries(documents: int, prefix: str, generation: str) -> Iterator[dict[str, object]]:
    now, syncer = time.time(), Identity("syncer", TENANT, frozenset(), frozenset({"admin"}))

    def logged(job: Job) -> dict[str, object]:
        return {"_index": f"{prefix}-log", "_id": job.id, "_source": log.stored(TENANT, job, now - DAY)}

    for number in range(documents):
        name = f"folder-{number % 97}/{number}.pdf"
        record = Record(format=1, key=document_key(TENANT, name), tenant=TENANT, document_id=name)
        upload(record, number // 250, generation, now - (60 - 30 * number / documents) * DAY)
        jobs.archive(record, record.job, now - 30 * DAY)
        yield logged(record.outbox.pop())
        upload(record, (documents + number) // 250, generation, now - (30 - 29 * number / documents) * DAY)
        source = {**fields.of_record(record), "record": b64encode(record.SerializeToString()).decode()}
        yield {"_index": f"{prefix}-catalog", "_id": record.key, "_source": source}
        yield logged(notes.entry(notes.unchanged(name, record.job.id, 2), syncer, "sync", "", "", now - DAY))


def measure(client: Client) -> None:
    def page(items: Iterator[object]) -> list[object]:
        return list(islice(items, PAGE))

    first = next(client.list_log(batch_id="batch-0")).job
    calls: dict[str, Callable[[], object]] = {
        "documents": lambda: page(client.list_documents()),
        "held": lambda: page(client.list_held()),
        "jobs": lambda: page(client.list_jobs()),
        "failed jobs": lambda: page(client.list_jobs(state=JobState.JOB_STATE_FAILED)),
        "batches": lambda: page(client.list_batches()),
        "the largest batch": lambda: client.get_batch("sync"),
        "log": lambda: page(client.list_log()),
        "log, filtered": lambda: page(client.list_log(source_id="source-1", standings=[Standing.STANDING_FAILED])),
        "trace": lambda: client.get_trace(first),
        "report, 30 days": lambda: client.get_quality_report(time_zone="Asia/Shanghai"),
        "report, 365 days": lambda: client.get_quality_report(start_time=datetime.now(UTC) - timedelta(days=365)),
    }
    print(f"{'seconds':<20} {'first':>6} {'median':>6} of {RUNS} more")
    for name, call in calls.items():
        times = []
        for run in range(RUNS + 1):
            # A write to each index, so that no answer comes from OpenSearch's cache of requests.
            client.wait(client.ingest("real", f"{name} {run}".encode(), filename="real.txt", allow="everyone"))
            client.record_skips("real", {"real": name})
            times.append(seconds(call))
        print(f"{name:<20} {times[0]:6.2f} {median(times[1:]):6.2f}")
    skips = {f"{number}.exe": "synthetic" for number in range(10_000)}
    print(f"{'logging 10,000 skips':<20} {seconds(lambda: client.record_skips('skips', skips)):6.2f}")


def main(documents: int, opensearch_url: str) -> None:
    random.seed(0)
    with (
        fresh_server(PRESSMARK_OPENSEARCH_URL=opensearch_url) as server,
        closing(OpenSearch(opensearch_url.split(","), timeout=120)) as cluster,
    ):
        token = server.folder.token(TENANT, roles=["writer", "reviewer", "admin", "operator"])
        with Client(server.target, token=token) as client:
            [generation] = client.list_generations()
            helpers.bulk(cluster, entries(documents, server.index_prefix, generation.name), chunk_size=3000)
            cluster.indices.refresh(index=f"{server.index_prefix}-*")
            counts = client.get_batch("sync").counts
            print(f"{counts.unchanged:,} synthetic documents, and {2 * counts.unchanged:,} entries in the log")
            measure(client)


if __name__ == "__main__":
    if len(sys.argv) > 2 or not all(argument.isdecimal() for argument in sys.argv[1:]):
        sys.exit(__doc__)
    with opensearch() as url:
        main(int(sys.argv[1]) if sys.argv[1:] else 100_000, url)
