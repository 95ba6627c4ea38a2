"""`pressmark search`, and the commands that look into one: `explain` and `searched`."""

import re
from datetime import UTC
from itertools import pairwise
from pathlib import Path
from typing import Any

import click

from pressmark import Client, Hit
from pressmark.v1.search_service_pb2 import Fate
from pressmark_server.cli import options, wording
from pressmark_server.cli.calling import calling
from pressmark_server.cli.connection import find_server
from pressmark_server.cli.search_options import client_arguments, search_options
from pressmark_server.cli.terminal import one_line, say, say_json
from pressmark_server.enums import word


@click.command()
@click.option("--highlight", is_flag=True, help="Mark the query's words.")
@search_options
def search(groups: tuple[str, ...], data: Path | None, tenant: str | None, json_output: bool, **asked: Any) -> None:
    """Find the passages that answer QUERY."""
    with find_server(data, tenant, "reader", groups).client() as client:
        response = client.search(**client_arguments(**asked))
    if json_output:
        say_json(response)
        return
    for rank, hit in enumerate(response.hits, 1):
        _show(f"{rank}. ", hit)
    if not response.hits:
        say("No hits. A search sees only what its groups may read; on the local server, name them with --group.")
        say("`pressmark explain ID QUERY` says why a document is not found.")
    for warning in response.warnings:
        say(warning, fg="yellow")


@click.command()
@click.argument("document_id", type=options.TEXT, metavar="ID")
@click.option("--user", type=options.TEXT, default="", help="Search as this user, if access lists name users.")
@click.option("--containing", type=options.TEXT, default="", help="A few words of the passage that should be found.")
@search_options
def explain(data: Path | None, tenant: str | None, json_output: bool, **asked: Any) -> None:
    """Say why a search for QUERY does or does not return the document ID."""
    with find_server(data, tenant, "admin").client() as client:
        found = client.explain(**client_arguments(**asked))
    if json_output:
        say_json(found)
        return
    fate = word(Fate, found.fate, " ").capitalize()
    say(f"{fate}. {found.message}", fg="green" if found.fate == Fate.FATE_RETURNED else "yellow")
    for line in filter(None, [found.next_action, *found.notes]):
        say(line)
    if found.HasField("hit"):
        hit = found.hit
        scores = f"BM25 {hit.keyword_score:.2f}, cosine {hit.vector_score:.3f}"
        say(f"Score {hit.score:.3f} ({scores}), relevance {hit.relevance:.3f}.")
        say()
        _show("", hit)


@click.command()
@click.argument("search_id", type=options.TEXT)
@calling("admin")
def searched(client: Client, search_id: str, json_output: bool) -> None:
    """Show which chunks an earlier search returned, and the jobs that ingested them."""
    logged = client.get_search(search_id)
    if json_output:
        say_json(logged)
        return
    say(f"{logged.caller} at {logged.create_time.ToDatetime(UTC):%Y-%m-%d %H:%M:%S} UTC, in {logged.generation}")
    for rank, hit in enumerate(logged.hits, 1):
        say(f"{rank}. {hit.document_id} · revision {hit.revision} · job {hit.trace_id}", bold=True)
        for chunk_id in hit.chunk_ids:
            say(f"   {chunk_id}")


def _show(label: str, hit: Hit) -> None:
    grown = hit.HasField("passage")
    shown, spans = (hit.passage, hit.passage.highlights) if grown else (hit.chunk, hit.highlights)
    path = list(shown.heading_path)
    say(label + " › ".join(path if path[:1] == [hit.title] else [hit.title, *path]), bold=True)
    source = [
        hit.document_id,
        wording.place(shown.locations),
        f"version {hit.version_label}",
        "a newer revision is on its way" if hit.newer_revision_waiting else "",
    ]
    say("   " + " · ".join(filter(None, source)), fg="cyan")
    cuts = [0, *(end for span in spans for end in (span.start, span.end)), len(shown.text)]
    marked = "".join(
        _safe(shown.text[start:end], marked=bool(number % 2)) for number, (start, end) in enumerate(pairwise(cuts))
    )
    for line in marked.split("\n"):
        click.echo(f"   {line}".rstrip())
    say()


def _safe(text: str, *, marked: bool) -> str:
    safe = "\n".join(map(one_line, re.split(r"\r\n?|\n", text)))
    return click.style(safe, reverse=True) if marked else safe
