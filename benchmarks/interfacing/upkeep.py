"""Looking after what is there: access, purges, rebuilds, syncs and lists."""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice

from costs import listed
from peering.timing import seconds
from sync_speed import sync_repeatedly

from interfacing.stage import Stage, show, show_changes
from interfacing.ways import Python, run
from pressmark import Client

PAGES = ["/documents", "/batches", "/review", "/quality", "/sources", "/upload"]


def access(stage: Stage) -> None:
    """Those who lose access do so once the change is accepted. Those who gain it wait for the job."""
    person, path, size = stage.with_large
    for place, way in enumerate(person.ways):
        show_changes(f"New access for {size}", way, [person.change(way.change_access, path, f"group-{place}")])


def purge(stage: Stage) -> None:
    """A purge mostly waits for running searches to end, so the small ones run together."""
    person, path, size = stage.with_large
    python, paths = Python(person.client), [stage.scratch / f"purged-{place}.md" for place in range(len(person.ways))]
    for each in paths:
        each.write_text(f"The file {each.name} is to be erased.")
        person.change(python.upload, each)
    with ThreadPoolExecutor(len(paths)) as threads:
        purges = list(threads.map(person.change, [way.delete for way in person.ways], paths))
    for way, times in zip(person.ways, purges, strict=True):
        show_changes("Purge of one chunk", way, [times])
    show_changes(f"Purge of {size}", python, [person.change(python.delete, path)])


def rebuild(stage: Stage) -> None:
    """With the same model, so the vectors are reused. The old generation is dropped, or it would get every write."""
    folder, _ = stage.server.folder, stage.with_set
    with stage.costs.cpu() as cpu:
        took = seconds(run, "rebuild", "--data", folder.path)
    with Client(stage.server.target, token=folder.token(roles=["operator"])) as client:
        new, old = client.list_generations()
        client.drop_generation(old.name)
    # For a second, the worker may still write to it and have to try again.
    time.sleep(1)
    chunks = new.report.new_cost.chunks
    show(f"Rebuild of {new.total_documents:,} documents, {chunks:,} chunks, command line", [took])
    print(f"CPU for each chunk: {listed(cpu, 'ms', chunks / 1000)}")


def sync(stage: Stage) -> None:
    person, count = stage.person("sync"), stage.scaled(1000)
    sync_repeatedly(person.client, stage.small_files("synced", count), count)
    show(f"Sync of {count:,} unchanged files, command line", [seconds(person.command_line.run, "sync", "rules")])


def lists(stage: Stage) -> None:
    person, _, count = stage.with_many
    client, console, runs = person.client, person.console, range(stage.scaled(3))
    for way in person.ways:
        if way is not console:
            show(f"List of all {count:,} documents, {way.name}", [seconds(way.list_documents) for _ in runs])
    calls = {
        "The newest 1,000 jobs": lambda: list(islice(client.list_jobs(), 1000)),
        "The newest 1,000 log entries": lambda: list(islice(client.list_log(), 1000)),
        "Batches": lambda: list(client.list_batches()),
        "Quality report": client.get_quality_report,
    }
    for label, call in calls.items():
        show(f"{label}, Python", [seconds(call) for _ in runs])
    document, batch = next(client.list_documents()), next(client.list_batches())
    items = {"/documents/item": document.id, "/documents/trace": document.job.id, "/batches/item": batch.id}
    for path, query in [*((path, {}) for path in PAGES), *((path, {"id": name}) for path, name in items.items())]:
        show(f"Console page {path}", [seconds(partial(console.page, path, **query)) for _ in runs])
