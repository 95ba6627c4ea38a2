"""`pressmark status`."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import click
import grpc

from pressmark import Document, JobState
from pressmark_server.cli import options, wording
from pressmark_server.cli.connection import Server, find_server
from pressmark_server.cli.terminal import count, say, say_json

# A health check touches no store, so a server that takes longer than this is not well.
_HEALTH_SECONDS = 5


@click.command()
@click.argument("document_id", type=options.TEXT, required=False, metavar="[ID]")
@options.data
@options.tenant
@options.json_output
def status(document_id: str | None, data: Path | None, tenant: str | None, json_output: bool) -> None:
    """Show the server's health and the documents' states.

    A file that was skipped or deleted is no document: look for it with `pressmark log ID`.
    """
    server = find_server(data, tenant, "writer")
    health = _health(server)
    with server.client() as client:
        documents: Iterable[Document] = []
        if health == "SERVING":
            documents = client.list_documents() if document_id is None else [client.get_document(document_id)]
        if json_output:
            say_json({"target": server.target, "health": health, "documents": list(documents)})
        else:
            say(f"{server.target} is {health.lower().replace('_', ' ')}.", bold=True)
            if health == "SERVING":
                _show(documents, in_full=document_id is not None)
    if health != "SERVING":
        raise SystemExit(1)


def _health(server: Server) -> str:
    from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
    from grpc_health.v1.health_pb2_grpc import HealthStub

    with server.channel() as channel:
        try:
            response = HealthStub(channel).Check(HealthCheckRequest(), _HEALTH_SECONDS)  # type: ignore[attr-defined]
        except grpc.RpcError:
            return "UNREACHABLE"
    return str(HealthCheckResponse.ServingStatus.Name(response.status))


def _show(documents: Iterable[Document], *, in_full: bool) -> None:
    states: Counter[str] = Counter()
    for document in documents:
        job = document.job
        failed = job.state == JobState.JOB_STATE_FAILED
        states[wording.state(job)] += 1
        say(f"{wording.state(job):<12} {document.id}  ({_serving(document)})", fg="red" if failed else None)
        owner = f" (Owner: {job.owner})" if job.next_action else ""
        details = [wording.trouble(job) + owner] if job.error.message or job.next_action else []
        if in_full:
            details += _details(document)
        for detail in details:
            say(f"{'':<12} {detail}")
    if not in_full:
        tally = ", ".join(f"{number:,} {name}" for name, number in states.most_common())
        say(count(states.total(), "document") + (f": {tally}." if tally else "."))


def _serving(document: Document) -> str:
    if not document.HasField("active"):
        return "nothing published"
    published = f"revision {document.active.number}, {count(document.chunk_count, 'chunk')}"
    return published if document.active.number == document.latest.number else f"still serving {published}"


def _details(document: Document) -> list[str]:
    latest, job = document.latest, document.job
    return [
        f"file: {latest.filename}, {count(latest.size_bytes, 'byte')}, version {latest.version_label or latest.number}",
        *(f"{field.name}: {', '.join(names)}" for field, names in latest.labels.access.ListFields()),
        *(f"{name}: {value}" for name, value in (("source", latest.source_id), ("batch", job.batch_id)) if value),
        f"job: {job.id}, which `pressmark trace` explains",
        *(f"note: {remark}" for remark in wording.open_remarks(job)),
    ]
