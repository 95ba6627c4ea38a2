"""`pressmark review`."""

import re
from collections.abc import Iterable
from datetime import UTC
from functools import partial
from typing import Any

import click

from pressmark import Access, Authority, Client, Finding, Job, JobState
from pressmark.v1.correction_pb2 import BlockCorrection, CellCorrection
from pressmark.v1.review_service_pb2 import ReviewItem, SuggestedAction
from pressmark_server.cli import options, wording
from pressmark_server.cli.calling import subcommand
from pressmark_server.cli.terminal import count, say, say_json
from pressmark_server.enums import word

_text = partial(click.option, type=options.TEXT)
_note = _text("--note", default="", help="Kept with the revision, for its writer to read.")
_as_group = _text("--group", "groups", multiple=True, help="Review as a member of this group, on the local server.")
_id = click.argument("document_id", type=options.TEXT, metavar="ID")
_revision = partial(click.argument, "revision", type=click.IntRange(1, 2**63 - 1))


@click.group()
def review() -> None:
    """See, correct and decide on the documents that are held."""


_command = partial(subcommand, review, "reviewer")


@_command("list", _as_group)
@_text("--source", "source_id", default="", help="Only this source's documents.")
def list_held(client: Client, source_id: str, json_output: bool) -> None:
    """List the held documents, each with its revision and findings."""
    held = list(client.list_held(source_id=source_id))
    if json_output:
        say_json({"documents": held})
        return
    for document in held:
        source = f"  source {document.latest.source_id}" * bool(document.latest.source_id)
        say(f"{document.id}  revision {document.latest.number}{source}", bold=True)
        _show_findings(document.job.findings)
    say(f"{count(len(held), 'document')} held.")
    say("A source that names its reviewers shows only to them; on the local server, give --group.", dim=True, err=True)


@_command("show", _id, _revision(required=False), _as_group)
def show(client: Client, document_id: str, revision: int | None, json_output: bool) -> None:
    """Print a held revision as it was read, with its findings, its changes and who will be able to read it."""
    item = client.get_review(document_id, revision=revision or 0)
    if json_output:
        say_json(item)
        return
    for block in item.parsed.blocks:
        say(f"[{block.id}] {wording.place([block.location])}", dim=True)
        for line in block.text.splitlines():
            say(line)
    say()
    _show_changes(item)
    seen = item.revision
    say(f"{document_id}  revision {seen.number}", bold=True)
    say(f"  version {seen.version_label}, in force from {wording.local_time(seen.effective_time)}")
    facts = {
        "in force until": wording.local_time(seen.expire_time) if seen.HasField("expire_time") else "",
        "authority": word(Authority, seen.labels.authority),
        "readers": wording.readers(seen.labels.access),
        "replaces": ", ".join(seen.replaces),
    }
    for name, value in facts.items():
        if value:
            say(f"  {name}: {value}")
    _show_findings(item.findings)
    say(f"Suggested: {word(SuggestedAction, item.suggested_action)}")


def _cell(
    _context: click.Context, _option: click.Parameter, values: tuple[tuple[str, str, str], ...]
) -> list[BlockCorrection]:
    corrections = []
    for block_id, place, text in values:
        if not (found := re.fullmatch(r"(\d{1,6})[,，] ?(\d{1,6})", place)):
            raise click.BadParameter("write the cell as ROW,COLUMN, each counted from 1, header rows included")
        cell = CellCorrection(row=int(found[1]), column=int(found[2]), text=text)
        corrections.append(BlockCorrection(block_id=block_id, cell=cell))
    return corrections


@_command("approve", _id, _revision(), _as_group)
@_note
@_text("--text", nargs=2, multiple=True, metavar="BLOCK TEXT", help="Correct a block's text. Repeatable.")
@_text(
    "--cell", nargs=3, multiple=True, metavar="BLOCK ROW,COLUMN TEXT", callback=_cell, help="Correct a table's cell."
)
@_text("--leave-out", multiple=True, metavar="BLOCK", help="Leave a block out. Repeatable.")
@_text("--allow", multiple=True, metavar="GROUP", help="Who may read it, in place of the upload's access. Repeatable.")
@_text("--deny", multiple=True, metavar="GROUP", help="Who may not; it goes with --allow. Repeatable.")
@_text(
    "--metadata", multiple=True, metavar="KEY=VALUE", callback=options.metadata_pairs, help="Add or correct a field."
)
@click.option("--authority", type=options.AUTHORITY, help="Correct its authority.")
@_text("--version-label", default="", help="Give or correct its version.")
@_text("--effective", metavar="DATE", help="Give or correct when it takes effect.")
@_text("--expires", metavar="DATE", help="Give or correct when readers stop getting it.")
def approve(client: Client, document_id: str, revision: int, json_output: bool, **given: Any) -> None:
    """Publish a held revision with any corrections, and wait until it is searchable. `show` prints the blocks' ids."""
    blocks = [BlockCorrection(block_id=block_id, text=text) for block_id, text in given["text"]] + given["cell"]
    blocks += [BlockCorrection(block_id=block_id, leave_out=True) for block_id in given["leave_out"]]
    job = client.approve(
        document_id,
        revision,
        note=given["note"],
        blocks=blocks,
        version_label=given["version_label"],
        allow=given["allow"] or None,
        deny=given["deny"] or None,
        authority=options.AUTHORITIES.get(given["authority"]),
        **_merged_labels(client, document_id, revision, given),
    )
    _finish(client, job, json_output)


def _merged_labels(client: Client, document_id: str, revision: int, given: dict[str, Any]) -> dict[str, Any]:
    """The server replaces metadata and validity whole, so what is not corrected is sent back as it is."""
    merged: dict[str, Any] = {}
    if given["metadata"] or given["effective"] or given["expires"]:
        labels = client.get_review(document_id, revision=revision).revision.labels
        if given["metadata"]:
            labels.metadata.update(given["metadata"])
            merged["metadata"] = labels.metadata
        if given["effective"] or given["expires"]:
            merged |= {field.name: stamp.ToDatetime(UTC) for field, stamp in labels.validity.ListFields()}
            corrected = {"effective_time": given["effective"], "expire_time": given["expires"]}
            merged |= {name: when for name, when in corrected.items() if when}
    return merged


@_command("reject", _id, _revision(), _as_group)
@_note
def reject(client: Client, document_id: str, revision: int, note: str, json_output: bool) -> None:
    """Refuse a held revision. The one published before it goes on serving."""
    _show(client.reject(document_id, revision, note=note), json_output)


@_command("faq", _id, _revision(), _as_group)
@_text("--question", required=True)
@_text("--answer", required=True)
@_text("--source", "source_id", default="", help="The source of FAQ entries. Required if the ticket has a source.")
@_text("--entry-id", default="", help="The new document's id.  [default: faq/ and a hash of the question]")
@_text("--allow", multiple=True, metavar="GROUP", help="Who may read it.  [default: the source's, else the ticket's]")
def faq(
    client: Client, document_id: str, revision: int, allow: tuple[str, ...], json_output: bool, **entry: Any
) -> None:
    """Make an official FAQ entry from a ticket, in your own words."""
    job = client.create_faq_entry(document_id, revision, access=Access(allow=allow) if allow else None, **entry)
    _finish(client, job, json_output)


def _finish(client: Client, job: Job, json_output: bool) -> None:
    _show(job := client.wait(job), json_output)
    if job.state not in (JobState.JOB_STATE_READY, JobState.JOB_STATE_SCHEDULED):
        raise SystemExit(1)


def _show(job: Job, json_output: bool) -> None:
    if json_output:
        say_json(job)
    else:
        outcome = wording.trouble(job) if job.HasField("error") else wording.state(job)
        say(f"{job.document_id}, revision {job.revision}: {outcome}")


def _show_findings(findings: Iterable[Finding]) -> None:
    for found in findings:
        say(f"  {'holds' if found.holds else 'note '}  {wording.finding(found)}")


def _show_changes(item: ReviewItem) -> None:
    if item.HasField("changes"):
        changes = item.changes
        tally = f"{changes.added_count:,} added, {changes.changed_count:,} changed, {changes.removed_count:,} removed"
        say(f"Since revision {item.document.active.number}: {tally}", bold=True)
        for change in changes.changes:
            if change.HasField("before"):
                say(f"  - {change.before.text}", fg="red")
            if change.HasField("after"):
                say(f"  + {change.after.text}", fg="green")
