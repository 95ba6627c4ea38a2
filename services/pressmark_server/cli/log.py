"""`pressmark batches`, `pressmark log` and `pressmark trace`."""

from itertools import islice

import click

from pressmark import Batch, Client, ErrorReason, Job, LogEntry, Standing, Trace, TraceStep
from pressmark.v1.report_service_pb2 import TraceEvent
from pressmark_server.cli import options, times, wording
from pressmark_server.cli.calling import calling
from pressmark_server.cli.terminal import count, say, say_json
from pressmark_server.enums import by_word, word

_STANDINGS = by_word(Standing, "-")
_COLOURS = {Standing.STANDING_FAILED: "red", Standing.STANDING_NEEDS_REVIEW: "yellow"}
_INDENT = " " * 21
_WHOLE_ID = " Give the whole id, as `pressmark status` shows it: a synced file's starts with its source."
_limit = click.option("--limit", type=click.IntRange(1), default=50, show_default=True, help="How many to show.")
_source = click.option("--source", type=options.TEXT, default="", metavar="ID", help="Only this source's.")


@click.command()
@click.argument("batch_id", type=options.TEXT, required=False, metavar="[NAME]")
@_source
@_limit
@calling("writer")
def batches(client: Client, batch_id: str | None, source: str, limit: int, json_output: bool) -> None:
    """Show what has come of each batch of uploads, or of one."""
    every = client.list_batches(source_id=source) if batch_id is None else [client.get_batch(batch_id)]
    found = list(islice(every, limit + 1))
    if json_output:
        say_json({"batches": found[:limit], "more": len(found) > limit})
        return
    for batch in found[:limit]:
        _show_batch(batch, in_full=batch_id is not None)
    _close_list(len(found), limit, "There are no batches.")


@click.command()
@click.argument("document_id", type=options.TEXT, default="", metavar="[ID]")
@click.option("--batch", type=options.TEXT, default="", metavar="NAME", help="Only this batch's.")
@_source
@click.option("--owner", type=options.TEXT, default="", help="Only those that this person is responsible for.")
@click.option(
    "--only", type=click.Choice(list(_STANDINGS), case_sensitive=False), multiple=True, help="Only these. Repeatable."
)
@times.since
@times.before
@_limit
@calling("admin")
def log(
    client: Client,
    document_id: str,
    batch: str,
    source: str,
    owner: str,
    only: tuple[str, ...],
    since: str | None,
    before: str | None,
    limit: int,
    json_output: bool,
) -> None:
    """Show what has come of each upload or other change, newest first. With an ID, only that document's."""
    zone = times.local_zone()
    entries = client.list_log(
        document_id=document_id,
        batch_id=batch,
        source_id=source,
        owner=owner,
        standings=[_STANDINGS[name] for name in only],
        start_time=times.read(since, zone),
        end_time=times.read(before, zone),
    )
    found = list(islice(entries, limit + 1))
    if json_output:
        say_json({"entries": found[:limit], "more": len(found) > limit})
        return
    for entry in found[:limit]:
        _show_entry(entry)
    _close_list(len(found), limit, "The log has no such entries." + _WHOLE_ID * bool(document_id))


@click.command()
@click.argument("trace_id", type=options.TEXT, metavar="ID")
@click.option("--search", is_flag=True, help="ID is a search's: trace the upload behind each document that it found.")
@calling("admin")
def trace(client: Client, trace_id: str, search: bool, json_output: bool) -> None:
    """Tell the story of one job, from its upload to whatever replaced or erased it.

    ID is the trace id that `pressmark log` and each hit show.
    """
    ids = [hit.trace_id for hit in client.get_search(trace_id).hits] if search else [trace_id]
    found = list(map(client.get_trace, dict.fromkeys(ids)))
    if json_output:
        say_json({"traces": found})
        return
    for each in found:
        _show_trace(each)
    if not found:
        say("That search found nothing.")


def _show_batch(batch: Batch, *, in_full: bool) -> None:
    parts = ((name, getattr(batch.counts, name.replace("-", "_"))) for name in _STANDINGS)
    tally = ", ".join(f"{number:,} {name.replace('-', ' ')}" for name, number in parts if number)
    say(
        f"{wording.local_time(batch.start_time)}  {batch.id}  ({count(batch.counts.total, 'file')}: {tally})", bold=True
    )
    details = []
    if in_full:
        details = [
            f"by {', '.join(batch.requesters)}, as {', '.join(batch.requester_roles) or 'no role'}",
            *(f"source: {source}" for source in batch.source_ids),
            f"ended {wording.local_time(batch.end_time)}" if batch.HasField("end_time") else "not yet ended",
            f"{batch.counts.parsed:,} parsed",
        ]
        for reason in batch.reasons:
            why = word(ErrorReason, reason.reason, " ") if reason.reason else "passed over"
            details.append(f"{reason.count:,} {_standing(reason.standing)}: {why}")
    if batch.next_action:
        details.append(f"for {', '.join(batch.owners or batch.requesters)}: {batch.next_action}")
    for detail in details + ["`pressmark log --batch NAME` lists its files."] * in_full:
        say(_INDENT + detail)


def _show_entry(entry: LogEntry) -> None:
    job = entry.job
    heading = f"{wording.local_time(job.create_time)}  {_standing(entry.standing):<12} {job.document_id}"
    say(heading, bold=True, fg=_COLOURS.get(entry.standing))
    for detail in [_sentence(entry.last_event, job), *wording.to_do(job)]:
        say(_INDENT + detail)
    say(f"{_INDENT}by {job.requester}{f', batch {job.batch_id}' if job.batch_id else ''}, trace {job.id}", dim=True)


def _show_trace(found: Trace) -> None:
    job = found.job
    revision = f", revision {job.revision}" if job.revision else ""
    serving = "searches show it" if found.serving else "searches do not show it"
    say(f"{job.document_id}{revision}: {_standing(found.standing)}; {serving}", bold=True)
    facts = {"trace": job.id, "batch": found.supplying_batch_id, "source": job.source_id}
    say(", ".join(f"{name} {value}" for name, value in facts.items() if value))
    for event in found.events:
        asides = {"by": event.actor, "trace": event.related_job_id, "document": event.related_document_id}
        aside = ", ".join(f"{name} {value}" for name, value in asides.items() if value)
        step = word(TraceStep, event.step, " ")
        say(f"{wording.local_time(event.time)}  {step:<14} {_sentence(event, job)}{f' ({aside})' if aside else ''}")
    for action in wording.to_do(job):
        say(action, fg="yellow")


def _sentence(event: TraceEvent, job: Job) -> str:
    """The server writes the effective time in UTC, in which the first of March may be the last of February."""
    effective = job.history.effective_time
    if event.step != TraceStep.TRACE_STEP_SCHEDULED:
        return event.message
    return event.message.replace(effective.ToJsonString(), wording.local_time(effective))


def _standing(standing: Standing.ValueType) -> str:
    return word(Standing, standing, " ")


def _close_list(found: int, limit: int, if_none: str) -> None:
    if not found:
        say(if_none)
    elif found > limit:
        say(f"There are more than these {limit:,}. Raise --limit to see them.")
