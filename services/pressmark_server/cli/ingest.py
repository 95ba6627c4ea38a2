"""`pressmark ingest`."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from pressmark import Client, IngestResult, Job, JobState, Outcome
from pressmark_server.cli import options, parse_options, wording
from pressmark_server.cli.connection import find_server
from pressmark_server.cli.inputs import Input, find_inputs
from pressmark_server.cli.sending import send
from pressmark_server.cli.terminal import as_dict, count, one_line, progress_bar, say, say_json
from pressmark_server.connectors.walk import unicode_name

_HELD = "held for review"
_STANDINGS = ("ingested", "unchanged", "scheduled", _HELD, "stale", "failed")


@click.command()
@click.argument("paths", type=click.Path(exists=True, readable=False, path_type=Path), nargs=-1, required=True)
@click.option(
    "--allow",
    type=options.TEXT,
    metavar="GROUP",
    multiple=True,
    help="Who may read the files; `everyone` is the whole tenant. Repeatable. "
    "[required, unless the source has a default]",
)
@click.option("--deny", type=options.TEXT, metavar="GROUP", multiple=True, help="Who may not. Repeatable.")
@click.option(
    "--metadata",
    type=options.TEXT,
    metavar="KEY=VALUE",
    multiple=True,
    callback=options.metadata_pairs,
    help="Returned with each hit. Repeatable.",
)
@click.option("--authority", type=options.AUTHORITY, help="[default: the source's, else official]")
@click.option("--version-label", type=options.TEXT, default="", help="Your name for this version, such as 2027-A.")
@click.option("--effective", "effective_time", type=options.TEXT, metavar="DATE", help="When the files take effect.")
@click.option("--expires", "expire_time", type=options.TEXT, metavar="DATE", help="When readers stop getting them.")
@click.option(
    "--replaces",
    type=options.TEXT,
    metavar="ID",
    multiple=True,
    help="A document that the file takes the place of, once it is published. Repeatable.",
)
@click.option("--replace-scheduled", is_flag=True, help="Drop a revision that waits for its effective date.")
@click.option("--source", "source_id", type=options.TEXT, default="", help="The registered source that they come from.")
@click.option("--batch", "batch_id", type=options.TEXT, default="", help="The batch to count them in.")
@parse_options.chunk_size
@parse_options.chunk_overlap
@parse_options.ticket_fields
@parse_options.docling
@options.data
@options.tenant
@options.json_output
def ingest(
    paths: tuple[Path, ...],
    data: Path | None,
    tenant: str | None,
    authority: str | None,
    chunk_size: int | None,
    chunk_overlap: int | None,
    ticket_fields: Path | None,
    docling: bool,
    **rest: Any,
) -> None:
    """Ingest files and folders, and wait until they are searchable.

    A file's id is its path under the folder given; a file given by itself has its name. The exit status is 1 unless
    every file is searchable, or waits for its effective date.
    """
    if not (rest["allow"] or (rest["source_id"] and not rest["deny"])):
        raise click.MissingParameter(param_hint="'--allow'", param_type="option")
    rest["allow"], rest["deny"] = rest["allow"] or None, rest["deny"] or None
    rest["options"] = parse_options.from_command_line(chunk_size, chunk_overlap, ticket_fields, docling)
    with find_server(data, tenant, "writer").client() as client:
        if not ingest_paths(client, paths, authority=options.AUTHORITIES.get(authority or ""), **rest):
            raise SystemExit(1)


def ingest_paths(
    client: Client, paths: Sequence[Path], *, allow: Sequence[str] | None, json_output: bool = False, **labels: Any
) -> bool:
    """Ingests with a progress bar, prints what came of it, and says whether there were files and all made it."""
    inputs = find_inputs(paths)
    results = []
    with progress_bar() as bar:
        task = bar.add_task("Ingesting", total=len(inputs), detail="")

        def show(job: Job) -> None:
            done, total = job.progress.indexed_chunks, job.progress.total_chunks
            unit = "chunk" if total else "page"
            if not total:
                done, total = job.progress.parsed_pages, job.progress.total_pages
            stage = f"{done:,} of {count(total, unit)}" if total else wording.state(job)
            bar.update(task, detail=one_line(f"{job.document_id}: {stage}"))

        for result in send(client, inputs, {"allow": allow, **labels}, show):
            results.append(result)
            bar.advance(task)
    if json_output:
        say_json({"results": [_entry(*result) for result in results]})
    elif results:
        _report(results)
    if not results:
        say("There are no files to ingest. Hidden files and Pressmark's data folders are passed over.", err=True)
    return bool(results) and all(_made_it(result) for _, result in results)


def _made_it(result: IngestResult) -> bool:
    return result.job.state in (JobState.JOB_STATE_READY, JobState.JOB_STATE_SCHEDULED)


def _standing(result: IngestResult) -> str:
    job = result.job
    if job.state == JobState.JOB_STATE_READY:
        return "unchanged" if job.outcome == Outcome.OUTCOME_UNCHANGED else "ingested"
    if job.outcome == Outcome.OUTCOME_STALE:
        return "stale"
    return {JobState.JOB_STATE_NEEDS_REVIEW: _HELD, JobState.JOB_STATE_SCHEDULED: "scheduled"}.get(job.state, "failed")


def _entry(item: Input, result: IngestResult) -> dict[str, Any]:
    return {"path": unicode_name(str(item.path)), "document_id": item.document_id, **as_dict(result)}


def _report(results: Sequence[tuple[Input, IngestResult]]) -> None:
    for item, result in results:
        for remark in wording.open_remarks(result.job):
            say(f"note    {item.document_id}: {remark}", fg="yellow")
    for item, result in results:
        standing, job = _standing(result), result.job
        if standing == _HELD:
            say(f"held    {item.document_id}: revision {job.revision} needs `pressmark review`", fg="yellow")
        elif standing == "scheduled":
            say(f"waits   {item.document_id}: revision {job.revision} takes effect on its date")
        elif not _made_it(result):
            why = wording.trouble(job) if result.HasField("job") else result.failure.message
            say(f"{standing:<7} {item.document_id}: {why}", fg="red")
    tally = Counter(_standing(result) for _, result in results)
    parts = ", ".join(f"{tally[standing]:,} {standing}" for standing in _STANDINGS if tally[standing])
    say(f"{count(len(results), 'file')}: {parts}.", bold=True)
