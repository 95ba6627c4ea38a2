"""`pressmark search`."""

from pathlib import Path

import click

from pressmark import Hit
from pressmark_server.cli import options, wording
from pressmark_server.cli.connection import find_server
from pressmark_server.cli.terminal import as_json, say


@click.command()
@click.argument("query", type=options.TEXT, nargs=-1, required=True, metavar="QUERY")
@click.option("--group", "groups", type=options.TEXT, multiple=True, help="Search as a member of it. Repeatable.")
@click.option("--top-k", "-k", type=click.IntRange(1, 200), default=5, show_default=True, help="How many hits.")
@click.option(
    "--authority",
    "authorities",
    type=options.AUTHORITY,
    multiple=True,
    help="A kind of document that may answer. Repeatable.  [default: official]",
)
@options.data
@options.tenant
@options.json_output
def search(
    query: tuple[str, ...],
    groups: tuple[str, ...],
    top_k: int,
    authorities: tuple[str, ...],
    data: Path | None,
    tenant: str | None,
    json_output: bool,
) -> None:
    """Find the passages that answer QUERY."""
    with find_server(data, tenant, "reader", groups).client() as client:
        kinds = [options.AUTHORITIES[name] for name in authorities]
        response = client.search(" ".join(query), top_k, authorities=kinds)
    if json_output:
        click.echo(as_json(response))
        return
    for rank, hit in enumerate(response.hits, 1):
        _show(rank, hit)
    if not response.hits:
        say("No hits. A search sees only what its groups may read; on the local server, name them with --group.")
    if response.partial:
        say("Documents changed during the search, so some hits may be missing.", fg="yellow")


def _show(rank: int, hit: Hit) -> None:
    path = list(hit.chunk.heading_path)
    say(f"{rank}. " + " › ".join(path if path[:1] == [hit.title] else [hit.title, *path]), bold=True)
    source = [
        hit.document_id,
        wording.place(hit.chunk.locations),
        f"version {hit.version_label}",
        "a newer revision is on its way" if hit.newer_revision_waiting else "",
    ]
    say("   " + " · ".join(filter(None, source)), fg="cyan")
    for line in hit.chunk.text.splitlines():
        say(f"   {line}".rstrip())
    say()
