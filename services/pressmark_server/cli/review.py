"""`pressmark review`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from pressmark import Job, JobState
from pressmark_server.cli import options, wording
from pressmark_server.cli.connection import find_server
from pressmark_server.cli.terminal import as_dict, as_json, count, say


@click.group()
def review() -> None:
    """See and decide on the documents that a finding has held."""


@review.command("list")
@options.data
@options.tenant
@options.json_output
def list_held(data: Path | None, tenant: str | None, json_output: bool) -> None:
    """List the held documents, each with its revision and findings."""
    with find_server(data, tenant, "reviewer").client() as client:
        held = list(client.list_held())
    if json_output:
        click.echo(as_json({"documents": list(map(as_dict, held))}))
        return
    for document in held:
        say(f"{document.id}  revision {document.latest.number}", bold=True)
        for found in document.job.findings:
            say(f"  {'holds' if found.holds else 'note '}  {wording.finding(found)}")
    say(f"{count(len(held), 'document')} held.")


def _decision(command: Callable[..., None]) -> click.Command:
    for option in (
        options.json_output,
        options.tenant,
        options.data,
        click.argument("revision", type=click.IntRange(1, 2**63 - 1)),
        click.argument("document_id", type=options.TEXT, metavar="ID"),
    ):
        command = option(command)
    return review.command()(command)


_note = click.option("--note", type=options.TEXT, default="", help="Kept with the revision, for its writer to read.")


@_decision
@_note
def approve(document_id: str, revision: int, note: str, data: Path | None, tenant: str | None, **shown: Any) -> None:
    """Publish a held revision, and wait until it is searchable."""
    with find_server(data, tenant, "reviewer").client() as client:
        job = client.wait(client.approve(document_id, revision, note=note))
    _show(job, **shown)
    if job.state not in (JobState.JOB_STATE_READY, JobState.JOB_STATE_SCHEDULED):
        raise SystemExit(1)


@_decision
@_note
def reject(document_id: str, revision: int, note: str, data: Path | None, tenant: str | None, **shown: Any) -> None:
    """Refuse a held revision. The one published before it goes on serving."""
    with find_server(data, tenant, "reviewer").client() as client:
        _show(client.reject(document_id, revision, note=note), **shown)


@_decision
def show(document_id: str, revision: int, data: Path | None, tenant: str | None, json_output: bool) -> None:
    """Print a held revision as it was read."""
    with find_server(data, tenant, "reviewer").client() as client:
        document = client.get_parsed_document(document_id, revision=revision)
    if json_output:
        click.echo(as_json(document))
        return
    for block in document.blocks:
        say(wording.place([block.location]), dim=True)
        for line in block.text.splitlines():
            say(line)


def _show(job: Job, json_output: bool) -> None:
    if json_output:
        click.echo(as_json(job))
    else:
        outcome = wording.trouble(job) if job.HasField("error") else wording.state(job)
        say(f"{job.document_id}, revision {job.revision}: {outcome}")
