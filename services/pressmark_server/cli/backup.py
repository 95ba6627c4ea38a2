"""`pressmark backup` and `pressmark restore`. They go to the stores themselves, so they need no token."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from pressmark_server.cli import options
from pressmark_server.cli.terminal import count, say, say_json

if TYPE_CHECKING:
    from pressmark_server.backup.restore import Restored
    from pressmark_server.settings import Settings
    from pressmark_server.storage.cluster import Cluster

_Answer = TypeVar("_Answer")

_SHOWN_IDS = 10
_FATES = {
    "deleted": "Deleted since the backup, and still deleted",
    "narrowed": "Narrowed since, and still narrow (set their access again if too few can read them)",
    "expired": "Given an earlier end since, which they keep",
    "cancelled": "With a revision that was cancelled since",
    "lost": "Not restored, because their files have left the blob store (upload them again)",
}


@click.command()
@click.argument("place")
@click.option(
    "--keep-days",
    type=click.FloatRange(0, 36_500),
    default=30,
    show_default=True,
    help="Then remove this installation's backups in PLACE that are older.",
)
@options.data
@options.json_output
def backup(place: str, keep_days: float, data: Path | None, json_output: bool) -> None:
    """Add a backup of what is in OpenSearch to PLACE, a folder or s3://BUCKET/FOLDER.

    The service can go on running. The blob store is not copied, and a restore needs it. The settings come from the
    environment, as for `pressmark serve`; with --data, or if they name no stores, they are the local server's.
    """
    from pressmark_server.backup.archive import Archive, Manifest
    from pressmark_server.backup.save import back_up, prune

    async def work(cluster: "Cluster", settings: "Settings", blob_url: str) -> tuple[Manifest, list[str]]:
        archive = Archive(place, create=True)
        made = await back_up(cluster, settings.index_prefix, blob_url, archive)
        return made, await prune(archive, made, keep_days)

    made, removed = _with_stores(data, work, beside_server=True)
    if json_output:
        say_json({"backup": made.name, "entries": made.entries, "removed": removed})
    else:
        say(f"Backed up {count(made.entries['catalog'], 'record')} as {made.name} in {place}")
        if removed:
            say(f"Removed {count(len(removed), 'backup')} older than {keep_days:g} days")


@click.command()
@click.argument("place")
@click.option("--backup", "name", metavar="NAME", help="Which one.  [default: the newest]")
@click.option("--replace", is_flag=True, help="Drop the indices that are there, even if they have data.")
@options.data
@options.json_output
def restore(place: str, name: str | None, replace: bool, data: Path | None, json_output: bool) -> None:
    """Put a backup in PLACE back into OpenSearch, without what was deleted or narrowed since.

    Stop the service first. Once it is started again, its workers rebuild the chunks. The settings are those of
    `pressmark backup`.
    """
    from pressmark_server.backup.archive import Archive
    from pressmark_server.backup.restore import Restore, choose

    archive = Archive(place)
    chosen = asyncio.run(choose(archive, name))

    async def work(cluster: "Cluster", settings: "Settings", blob_url: str) -> "Restored":
        return await Restore(cluster, settings, blob_url, archive, chosen).run(replace=replace)

    _report(_with_stores(data, work, beside_server=False), json_output)


def _report(restored: "Restored", json_output: bool) -> None:
    if json_output:
        fates = {
            str(fate): [{"tenant": tenant, "document_id": document_id} for tenant, document_id in sorted(documents)]
            for fate, documents in restored.fates.items()
        }
        say_json({"backup": restored.backup, "documents": restored.documents, "newer": restored.newer, **fates})
        return
    say(f"Restored {count(restored.documents, 'document')} from {restored.backup}", bold=True)
    for fate, documents in restored.fates.items():
        if documents:
            say(f"{_FATES[fate]}: {len(documents):,}{', all listed by --json' * (len(documents) > _SHOWN_IDS)}")
            for tenant, document_id in sorted(documents)[:_SHOWN_IDS]:
                say(f"  {tenant}: {document_id}")
    if restored.newer:
        say(f"First uploaded after the backup, and so not restored: {restored.newer:,}. The workers erase their files.")
    say("Start the service. Searches are marked partial until `pressmark generations` shows every document indexed.")


def _with_stores(
    data: Path | None, work: Callable[["Cluster", "Settings", str], Awaitable[_Answer]], *, beside_server: bool
) -> _Answer:
    from pressmark_server.local.folder import DataFolder
    from pressmark_server.local.install import fetch_opensearch
    from pressmark_server.local.launcher import in_folder
    from pressmark_server.local.node import OpenSearchNode
    from pressmark_server.logs import configure_logging
    from pressmark_server.storage.checks import check_cluster
    from pressmark_server.storage.cluster import Cluster

    async def connected(settings: "Settings") -> _Answer:
        assert settings.blob_url
        cluster = Cluster(settings)
        try:
            await check_cluster(cluster, settings.index_prefix)
            return await work(cluster, settings, settings.blob_url)
        finally:
            await cluster.close()

    configure_logging()
    settings, folder = options.load_settings(None), DataFolder(data)
    with ExitStack() as held:
        if data or not (settings.opensearch_url and settings.blob_url):
            if not folder.path.is_dir():
                raise click.ClickException(
                    f"there is no data folder {folder.path}; "
                    "give --data, or set PRESSMARK_OPENSEARCH_URL and PRESSMARK_BLOB_URL"
                )
            if not folder.target():
                held.enter_context(folder.claimed())
                if not settings.opensearch_url:
                    node = OpenSearchNode(fetch_opensearch(settings, secured=True), folder.path / "opensearch")
                    held.enter_context(node).wait()
            elif not beside_server:
                raise click.ClickException(f"Pressmark is running in {folder.path}; stop it first")
            settings = in_folder(settings, folder)
        return asyncio.run(connected(settings))
