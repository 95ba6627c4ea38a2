"""Ingesting many files: sent in batches, with a bounded number waiting at the server."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

from pressmark import (
    Client,
    ConflictError,
    Failure,
    IngestRequest,
    IngestResult,
    InvalidRequestError,
    Job,
    NotFoundError,
    ResourceExhaustedError,
    at_rest,
    ingest_request,
)
from pressmark_server.cli.inputs import Input, unreadable
from pressmark_server.connectors.walk import unicode_name

# Sent between two looks at the jobs: one full BatchIngest.
_GROUP_FILES = 500
# Enough to keep a worker's batches full while the next group is read and sent.
_WAITING_JOBS = 1500
_REFRESHED_JOBS = 100
# A larger file is streamed from disk instead of being read into a batch.
_BATCHED_BYTES = 2**20


def send(
    client: Client, inputs: Sequence[Input], labels: dict[str, Any], on_change: Callable[[Job], None]
) -> Iterator[tuple[Input, IngestResult]]:
    """Each input with what became of it, once its job is at rest. `labels` are keyword arguments of `Client.ingest`."""
    waiting: deque[tuple[Input, IngestResult]] = deque()
    for start in range(0, len(inputs), _GROUP_FILES):
        waiting += _submit(client, inputs[start : start + _GROUP_FILES], labels)
        more_to_send = start + _GROUP_FILES < len(inputs)
        while len(waiting) > (_WAITING_JOBS if more_to_send else 0):
            item, result = waiting.popleft()
            if result.HasField("job") and not at_rest(result.job):
                for job in client.watch(result.job):
                    on_change(job)
                result = IngestResult(job=job)
                _refresh(client, [following for _, following in islice(waiting, _REFRESHED_JOBS)])
            yield item, result


def _refresh(client: Client, results: list[IngestResult]) -> None:
    """Jobs end in groups, so one call for the next few saves a stream for each."""
    started = [result.job for result in results if result.HasField("job")]
    for job, now in zip(started, client.refresh(started), strict=True):
        job.CopyFrom(now)


def _submit(client: Client, group: Sequence[Input], labels: dict[str, Any]) -> list[tuple[Input, IngestResult]]:
    results = {item: IngestResult(failure=unreadable(item.problem)) for item in group if item.problem}
    unread = list(results)
    batched: list[Input] = []

    def small_files() -> Iterator[IngestRequest]:
        """Read only as the client asks for them, so that one batch is in memory at a time."""
        for item in (item for item in group if not item.problem):
            options = {**labels, "filename": unicode_name(item.path.name)}
            try:
                if item.path.stat().st_size > _BATCHED_BYTES:
                    results[item] = IngestResult(job=client.ingest(item.document_id, item.path, **options))
                else:
                    yield ingest_request(item.document_id, item.path, **options)
                    batched.append(item)
            except OSError as error:
                results[item] = IngestResult(failure=unreadable(error))
                unread.append(item)
            except (ConflictError, InvalidRequestError, NotFoundError, ResourceExhaustedError) as error:
                failure = Failure(reason=error.reason, message=error.message, retryable=error.retryable)
                results[item] = IngestResult(failure=failure)

    answers = client.ingest_many(small_files())
    results.update(zip(batched, answers, strict=True))
    if unread and (batch_id := labels.get("batch_id")):
        skips = {item.document_id: results[item].failure.message for item in unread}
        client.record_skips(batch_id, skips, source_id=labels.get("source_id", ""))
    return [(item, results[item]) for item in group]
