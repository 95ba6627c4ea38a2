"""`pressmark eval` and `pressmark questions`."""

import math
import re
import time
from pathlib import Path

import click

from pressmark import Client
from pressmark.v1.evaluation_service_pb2 import Question, QuestionSet
from pressmark_server.cli import options
from pressmark_server.cli.calling import calling
from pressmark_server.cli.connection import find_server
from pressmark_server.cli.terminal import count, progress_bar, say, say_json
from pressmark_server.evaluation import measures

_SHOWN = 5

_file = click.argument("file", type=click.Path(exists=True, path_type=Path))
_groups = click.option("--group", "groups", type=options.TEXT, multiple=True, help="Ask as a member of it. Repeatable.")


@click.command("eval")
@_file
@_groups
@click.option("--rerank", is_flag=True, help="Rerank each search.")
@options.data
@options.tenant
@options.json_output
def evaluate(
    file: Path, groups: tuple[str, ...], rerank: bool, data: Path | None, tenant: str | None, json_output: bool
) -> None:
    """Ask the questions in FILE, and say how well the hits answer them.

    FILE is JSON Lines, or a CSV file or workbook with the columns "question", "document" and, if wanted, "evidence".
    """
    asked = _read(file)
    with find_server(data, tenant, "reader", groups).client() as client:
        outcomes, warnings = _ask(client, asked, rerank)
    times = sorted(outcome.milliseconds for outcome in outcomes)
    figures = measures.figures(outcomes) | {"p95_ms": times[math.ceil(0.95 * len(times)) - 1]}
    unanswered = [
        each.question for each, outcome in zip(asked, outcomes, strict=True) if not outcome.values["answered"]
    ]
    if not figures["recall@10"]:
        warnings.append("No question found its document. Check the ids, and that the groups may read them.")
    if json_output:
        rounded = {name: round(value, 3) for name, value in figures.items()}
        say_json({"questions": len(asked), **rounded, "unanswered": unanswered, "warnings": warnings})
        return
    say(count(len(asked), "question"), bold=True)
    for name, value in figures.items():
        say(f"  {name:12}{value:9.{1 if name.endswith('_ms') else 3}f}")
    if unanswered:
        say(f"{len(unanswered):,} unanswered" + "; --json lists them all" * (len(unanswered) > _SHOWN), bold=True)
    for question in unanswered[:_SHOWN]:
        say(f"  {question}")
    for warning in warnings:
        say(warning, fg="yellow")


@click.group()
def questions() -> None:
    """Manage the question sets that every rebuild is checked with. It needs the role `admin`."""


@questions.command()
@_file
@click.option("--name", type=options.TEXT, help="Replaces the set of that name.  [default: the file's name]")
@_groups
@options.data
@options.tenant
@options.json_output
def store(
    file: Path, name: str | None, groups: tuple[str, ...], data: Path | None, tenant: str | None, json_output: bool
) -> None:
    """Store the questions in FILE, which is as for `pressmark eval`."""
    name = name or re.sub(r"[^\w.-]+", "-", file.resolve().stem)[:64]
    with find_server(data, tenant, "admin").client() as client:
        response = client.store_question_set(name, _read(file), groups=groups)
    if json_output:
        say_json(response)
        return
    say(_describe(response.question_set))
    if unreachable := response.unreachable_documents:
        shown = ", ".join(unreachable[:_SHOWN]) + " and more" * (len(unreachable) > _SHOWN)
        say(f"These documents are unknown, unpublished, not official or closed to those groups: {shown}", fg="yellow")


@questions.command("list")
@calling("admin")
def list_sets(client: Client, json_output: bool) -> None:
    """List the stored sets."""
    stored = client.list_question_sets()
    if json_output:
        say_json({"question_sets": stored})
    else:
        for line in map(_describe, stored) if stored else ["No question set is stored."]:
            say(line)


@questions.command()
@click.argument("name", type=options.TEXT)
@calling("admin")
def delete(client: Client, name: str, json_output: bool) -> None:
    """Delete a stored set."""
    client.delete_question_set(name)
    if json_output:
        say_json({"deleted": name})


def _read(file: Path) -> list[Question]:
    from pressmark_server.evaluation.question_files import read_questions

    return read_questions(file)


def _ask(client: Client, asked: list[Question], rerank: bool) -> tuple[list[measures.Outcome], list[str]]:
    """One search at a time, so that the latency is that of an idle server."""
    outcomes, warnings = [], set[str]()
    with progress_bar() as bar:
        task = bar.add_task("Asking", total=len(asked), detail="")
        for question in asked:
            started = time.perf_counter()
            response = client.search(question.question, measures.TOP_K, rerank=rerank)
            outcomes.append(measures.judge(question, response.hits, time.perf_counter() - started))
            warnings.update(response.warnings)
            bar.advance(task)
    return outcomes, sorted(warnings)


def _describe(stored: QuestionSet) -> str:
    return f"{stored.id}  {count(stored.question_count, 'question')}  as {', '.join(stored.groups) or 'everyone'}"
