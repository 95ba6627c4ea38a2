"""`pressmark rebuild` and `pressmark generations`."""

import re
import time
from itertools import groupby
from pathlib import Path
from typing import Any

import click

from pressmark import ChunkProfile, Client, Generation, GenerationState, IndexProfile
from pressmark.v1.index_service_pb2 import GateReport
from pressmark_server.cli import options, parse_options
from pressmark_server.cli.connection import find_server
from pressmark_server.cli.terminal import count, progress_bar, say, say_json
from pressmark_server.enums import word

_POLL_SECONDS = 0.5
_UNDER_WAY = {
    GenerationState.GENERATION_STATE_FILLING: "Rebuilding",
    GenerationState.GENERATION_STATE_CHECKING: "Checking",
}


@click.command()
@click.option(
    "--model", type=options.TEXT, help="Another embedding model: REPOSITORY@COMMIT, a folder or endpoint:NAME/MODEL."
)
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
    """Fill a fresh index from the stored parse results, and switch searches to it unless the gate finds it worse.

    What no option changes stays as it is now; `--chunk-size 0` goes back to the default size.

    Searches and writes go on meanwhile. Stopping this command does not stop the rebuild; running it again picks it up.
    """
    chunks = parse_options.from_command_line(chunk_size, chunk_overlap, None).chunk_profile
    with find_server(data, None, "operator").client() as client:
        if chunk_size is not None or chunk_overlap is not None:
            serving = _serving(client).profile.chunk_profile
            profile["chunk_profile"] = ChunkProfile(
                max_tokens=(serving if chunk_size is None else chunks).max_tokens,
                overlap_percent=(serving if chunk_overlap is None else chunks).overlap_percent,
            )
        generation = _follow(client, client.start_rebuild(IndexProfile(**profile), standby=standby))
    if json_output:
        say_json(generation)
    else:
        _show_report(generation.report)
        say(_describe(generation))
        if generation.state == GenerationState.GENERATION_STATE_REFUSED:
            say(f"To serve from it all the same: pressmark generations --promote {generation.name} --force")
        elif generation.state == GenerationState.GENERATION_STATE_UNFIT:
            say("Mend the cause, and run the same command again. It keeps what has been embedded.")
    if generation.state in (GenerationState.GENERATION_STATE_UNFIT, GenerationState.GENERATION_STATE_REFUSED):
        raise SystemExit(1)


@click.command()
@click.option("--promote", type=options.TEXT, metavar="NAME", help="Serve from it. The previous one undoes a rebuild.")
@click.option("--force", is_flag=True, help="Promote it though it is refused or incomplete.")
@click.option("--report", is_flag=True, help="Show what the gate found.")
@click.option("--drop", type=options.TEXT, metavar="NAME", help="Delete it. This also stops its rebuild.")
@options.data
@options.json_output
def generations(
    promote: str | None, force: bool, report: bool, drop: str | None, data: Path | None, json_output: bool
) -> None:
    """List the generations of the index, after promoting or dropping one if asked."""
    if force and not promote:
        raise click.UsageError("--force goes with --promote")
    with find_server(data, None, "operator").client() as client:
        if promote:
            while not force and _find(client, promote).state == GenerationState.GENERATION_STATE_CHECKING:
                time.sleep(_POLL_SECONDS)
            client.promote(promote, force=force)
        if drop:
            client.drop_generation(drop)
        listed = client.list_generations()
    if json_output:
        say_json({"generations": listed})
    else:
        for generation in listed:
            say(_describe(generation))
            if report:
                _show_report(generation.report)


def _find(client: Client, name: str) -> Generation:
    for generation in client.list_generations():
        if generation.name == name:
            return generation
    raise click.ClickException(f"generation {name} does not exist, or was dropped")


def _serving(client: Client) -> Generation:
    return next(each for each in client.list_generations() if each.state == GenerationState.GENERATION_STATE_SERVING)


def _follow(client: Client, generation: Generation) -> Generation:
    name = generation.name
    with progress_bar() as bar:
        task = bar.add_task("Rebuilding", detail=name)
        while doing := _UNDER_WAY.get(generation.state):
            done, total = generation.indexed_documents, generation.total_documents
            bar.update(task, description=doing, completed=done, total=total)
            time.sleep(_POLL_SECONDS)
            generation = _find(client, name)
    return generation


def _show_report(report: GateReport) -> None:
    if not report.HasField("new_cost"):
        return
    old, new = report.old_cost, report.new_cost
    say(f"{'':20}{'old':>14}{'new':>14}{'margin':>9}", bold=True)
    say(f"{'  chunks':20}{old.chunks:14,}{new.chunks:14,}")
    say(f"{'  tokens':20}{old.tokens:14,}{new.tokens:14,}")
    for (tenant, name), rows in groupby(report.comparisons, lambda row: (row.tenant, row.question_set)):
        for number, row in enumerate(rows):
            if not number:
                asked = count(row.question_count, "question" if name else "sampled sentence")
                say(f"{tenant}/{name}: {asked}" if name else asked, bold=True)
            margin = f"{row.margin:9.3f}" if row.HasField("margin") else ""
            line = f"  {row.measure:18}{row.old:14.3f}{row.new:14.3f}{margin}"
            say(f"{line}  worse" if row.worse else line, fg="red" if row.worse else None)


def _describe(generation: Generation) -> str:
    state, profile = word(GenerationState, generation.state), generation.profile
    overlap = f", overlap {percent}%" if (percent := profile.chunk_profile.overlap_percent) else ""
    parts = [
        f"{generation.name}  {state}",
        generation.problem or f"{generation.indexed_documents:,} of {generation.total_documents:,} documents",
        re.split("[@?]", profile.model)[0],
        f"chunk size {profile.chunk_profile.max_tokens or 'default'}{overlap}, analyzer {profile.analyzer}",
    ]
    if generation.HasField("drop_time"):
        parts.append(f"kept until {generation.drop_time.ToDatetime():%Y-%m-%d %H:%M} UTC")
    return "  ".join(parts)
