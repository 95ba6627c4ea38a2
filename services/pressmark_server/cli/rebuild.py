"""`pressmark rebuild` and `pressmark generations`."""

import time
from pathlib import Path
from typing import Any

import click

from pressmark import Client, Generation, GenerationState, IndexProfile
from pressmark_server.cli import options, parse_options
from pressmark_server.cli.connection import find_server
from pressmark_server.cli.terminal import as_dict, as_json, progress_bar, say

_POLL_SECONDS = 0.5


@click.command()
@click.option("--model", type=options.TEXT, metavar="REPOSITORY@COMMIT", help="Another embedding model.")
@parse_options.chunk_size
@parse_options.chunk_overlap
@click.option("--analyzer", type=options.TEXT, help="Another OpenSearch analyzer for keywords.")
@click.option("--shards", type=click.IntRange(1, 1024), help="Another number of shards.")
@click.option("--standby", is_flag=True, help="Do not switch to it; `pressmark generations --promote` does that.")
@options.data
@options.json_output
def rebuild(
    data: Path | None,
    json_output: bool,
    standby: bool,
    chunk_size: int | None,
    chunk_overlap: int | None,
    **profile: Any,
) -> None:
    """Fill a fresh index from the stored parse results, and switch searches to it.

    Searches and writes go on meanwhile. Stopping this command does not stop the rebuild; running it again picks it up.
    """
    if chunk_size is not None or chunk_overlap is not None:
        profile["chunk_profile"] = parse_options.from_command_line(chunk_size, chunk_overlap, None).chunk_profile
    with find_server(data, None, "operator").client() as client:
        generation = _follow(client, client.start_rebuild(IndexProfile(**profile), standby=standby))
    if json_output:
        click.echo(as_json(generation))
    else:
        say(_describe(generation))
    if generation.state == GenerationState.GENERATION_STATE_UNFIT:
        raise SystemExit(1)


@click.command()
@click.option("--promote", type=options.TEXT, metavar="NAME", help="Serve from it. The previous one undoes a rebuild.")
@click.option("--drop", type=options.TEXT, metavar="NAME", help="Delete it. This also stops its rebuild.")
@options.data
@options.json_output
def generations(promote: str | None, drop: str | None, data: Path | None, json_output: bool) -> None:
    """List the generations of the index, after promoting or dropping one if asked."""
    with find_server(data, None, "operator").client() as client:
        if promote:
            client.promote(promote)
        if drop:
            client.drop_generation(drop)
        listed = client.list_generations()
    if json_output:
        click.echo(as_json({"generations": [as_dict(generation) for generation in listed]}))
    else:
        for generation in listed:
            say(_describe(generation))


def _follow(client: Client, generation: Generation) -> Generation:
    name = generation.name
    with progress_bar() as bar:
        task = bar.add_task("Rebuilding", detail=name)
        while generation.state == GenerationState.GENERATION_STATE_FILLING:
            bar.update(task, completed=generation.indexed_documents, total=generation.total_documents)
            time.sleep(_POLL_SECONDS)
            if not (found := [each for each in client.list_generations() if each.name == name]):
                raise click.ClickException(f"generation {name} was dropped")
            generation = found[0]
    return generation


def _describe(generation: Generation) -> str:
    state, profile = GenerationState.Name(generation.state).removeprefix("GENERATION_STATE_"), generation.profile
    parts = [
        f"{generation.name}  {state.lower()}",
        generation.problem or f"{generation.indexed_documents:,} of {generation.total_documents:,} documents",
        profile.model.partition("@")[0],
        f"chunk size {profile.chunk_profile.max_tokens or 'default'}, analyzer {profile.analyzer}",
    ]
    if generation.HasField("drop_time"):
        parts.append(f"kept until {generation.drop_time.ToDatetime():%Y-%m-%d %H:%M} UTC")
    return "  ".join(parts)
