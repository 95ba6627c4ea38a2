"""`pressmark sync`."""

import time
from pathlib import Path

import click
from google.protobuf.message import Message
from google.protobuf.timestamp_pb2 import Timestamp

from pressmark import Client, NotFoundError
from pressmark.v1.connector_pb2 import Sync, SyncState
from pressmark.v1.job_pb2 import Batch
from pressmark_server.cli import options, wording
from pressmark_server.cli.connection import find_server
from pressmark_server.cli.terminal import one_line, progress_bar, say, say_json
from pressmark_server.enums import word

_POLL_SECONDS = 0.25
_UNDER_WAY = (SyncState.SYNC_STATE_QUEUED, SyncState.SYNC_STATE_RUNNING)


@click.command()
@click.argument("source", type=options.TEXT)
@click.option("--full", is_flag=True, help="Read every file again: retry failed ones, and bring back deleted ones.")
@click.option("--allow-empty", is_flag=True, help="The place is meant to be empty: delete its documents.")
@click.option("--status", is_flag=True, help="Start nothing; show the running or the last sync.")
@options.data
@options.tenant
@options.json_output
def sync(
    source: str, full: bool, allow_empty: bool, status: bool, data: Path | None, tenant: str | None, json_output: bool
) -> None:
    """Sync a source from its folder, bucket or web site, and wait until its changes have come to rest.

    Stopping this command does not stop the sync. The exit status is 1 if it was incomplete, or it or a file failed.
    """
    if status and (full or allow_empty):
        raise click.UsageError("--status starts no sync, so it takes neither --full nor --allow-empty")
    with find_server(data, tenant, "admin").client() as client:
        if status:
            result = client.get_sync(source)
            batch = _batch_of(client, result)
        else:
            result, batch = _follow(client, client.sync_source(source, full=full, allow_empty=allow_empty))
    if json_output:
        say_json({"sync": result, "batch": batch})
    else:
        _report(result, batch)
    if not status and (result.state != SyncState.SYNC_STATE_COMPLETE or batch.counts.failed):
        raise SystemExit(1)


def _follow(client: Client, result: Sync) -> tuple[Sync, Batch]:
    with progress_bar() as bar:
        task = bar.add_task("Syncing", total=None, detail="waiting for a worker")
        while result.state in _UNDER_WAY:
            time.sleep(_POLL_SECONDS)
            result = client.get_sync(result.source_id)
            if result.state == SyncState.SYNC_STATE_RUNNING:
                counts = result.counts
                found = counts.added + counts.changed + counts.unchanged + counts.skipped
                bar.update(task, completed=found, detail=one_line(result.problem))
        while (batch := _batch_of(client, result)).counts.working:
            done = batch.counts.total - batch.counts.working
            bar.update(task, description="Indexing", completed=done, total=batch.counts.total, detail="")
            time.sleep(_POLL_SECONDS)
    return result, batch


def _batch_of(client: Client, result: Sync) -> Batch:
    """A sync that has found nothing has none."""
    try:
        return client.get_batch(result.batch_id) if result.batch_id else Batch()
    except NotFoundError:
        return Batch()


def _report(result: Sync, batch: Batch) -> None:
    state = word(SyncState, result.state) if result.state else "never synced"
    say(f"{result.source_id}: {state}", bold=True)
    lines = {
        "started": _time(result.start_time),
        "ended": _time(result.end_time),
        "found": _tally(result.counts, "added", "changed", "unchanged", "skipped", "deleted", "kept"),
        "jobs": _tally(batch.counts, "working", "published", "needs_review", "scheduled", "failed"),
        "batch": batch.id,
        "problem": result.problem,
        "to do": " ".join(filter(None, (result.next_action, batch.next_action))),
        "next": _time(result.next_run_time),
    }
    for name, value in lines.items():
        if value:
            say(f"  {name:8} {value}", fg="red" if name == "problem" else None)


def _tally(counts: Message, *names: str) -> str:
    return ", ".join(f"{number:,} {name.replace('_', ' ')}" for name in names if (number := getattr(counts, name)))


def _time(stamp: Timestamp) -> str:
    return wording.local_time(stamp) if stamp.seconds else ""
