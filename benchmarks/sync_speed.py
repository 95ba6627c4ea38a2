"""Times a second sync of a folder in which nothing has changed: sync_speed.py [FILES]

It makes the files itself, 10,000 unless told otherwise. The time runs from SyncSource until GetSync shows the end.
"""

import json
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from question_sets import fresh_server

from pressmark import Access, Client, Connector, Sync, SyncState

FILES_IN_A_FOLDER = 100
RUNS = 3


def write_files(root: Path, count: int) -> None:
    for number in range(count):
        path = root / f"part-{number // FILES_IN_A_FOLDER}" / f"rule-{number}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"# Rule {number}\n\nOrders of the kind {number} ship within five days.\n")


def timed_sync(client: Client) -> tuple[Sync, float]:
    started = time.perf_counter()
    sync = client.sync_source("rules")
    while sync.state in (SyncState.SYNC_STATE_QUEUED, SyncState.SYNC_STATE_RUNNING):
        time.sleep(0.1)
        sync = client.get_sync("rules")
    if sync.state != SyncState.SYNC_STATE_COMPLETE:
        raise SystemExit(f"The sync did not complete:\n{sync}")
    return sync, time.perf_counter() - started


def sync_repeatedly(client: Client, root: Path, count: int) -> None:
    """The folder has `count` files. It becomes the source `rules`."""
    client.create_source("rules", default_access=Access(allow=["everyone"]), connector=Connector(folder=str(root)))
    started = time.perf_counter()
    sync, seconds = timed_sync(client)
    print(f"first sync       {seconds:6.2f} s  {sync.counts.added:,} added", flush=True)
    while client.get_batch(sync.batch_id).counts.working:
        time.sleep(0.5)
    print(f"until searchable {time.perf_counter() - started:6.2f} s")
    for _ in range(RUNS):
        sync, seconds = timed_sync(client)
        counts = client.get_batch(sync.batch_id).counts
        print(f"nothing changed  {seconds:6.2f} s  {counts.unchanged:,} unchanged, {counts.parsed} parsed")
        if not counts.total == counts.unchanged == count:
            raise SystemExit(f"Not every file was found unchanged:\n{counts}")


def main(count: int) -> None:
    with TemporaryDirectory() as root:
        write_files(Path(root), count)
        with (
            fresh_server(PRESSMARK_SYNC_ALLOWANCES=json.dumps([{"folders": [root]}])) as server,
            Client(server.target, token=server.folder.token(roles=["admin"])) as client,
        ):
            sync_repeatedly(client, Path(root), count)


if __name__ == "__main__":
    if len(sys.argv) > 2 or not all(map(str.isdecimal, sys.argv[1:])):
        sys.exit(__doc__)
    main(int(sys.argv[1]) if sys.argv[1:] else 10_000)
