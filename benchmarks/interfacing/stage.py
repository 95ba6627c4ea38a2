"""What the parts share: the server, people who use it, and the inputs, each made when a part first needs it."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles

import grpc
import httpx2
from costs import Costs, listed
from large_files import word_file
from peering.timing import seconds
from question_sets import ingest, uploads
from score_search import read_lines
from sync_speed import write_files

from interfacing.ways import CommandLine, Console, Grpc, Python, Way
from pressmark import Client, IngestRequest, JobState
from pressmark_server.local.process import LocalServer
from pressmark_server.settings import Settings

ROLES = ["reader", "writer", "reviewer", "admin"]
# Each run of a command starts a process, and they differ little.
COMMAND_RUNS = 3


def percentile_95(times: Sequence[float]) -> float:
    return quantiles(times, n=20)[-1]


def show(label: str, times: Sequence[float], remark: str = "") -> None:
    spread = f"  95%: {percentile_95(times) * 1000:,.1f} ms" if len(times) >= 20 else ""
    count = f"  of {len(times)}" if len(times) > 1 else ""
    print(f"{label:64}{median(times) * 1000:10,.1f} ms{spread}{count}  {remark}".rstrip(), flush=True)


def few_for(way: Way, inputs: Sequence[object]) -> Sequence[object]:
    return inputs[:COMMAND_RUNS] if isinstance(way, CommandLine) else inputs


@dataclass(frozen=True)
class Person:
    """One of a tenant, with every role, at each interface."""

    client: Client
    command_line: CommandLine
    console: Console
    ways: list[Way]

    def change(self, make: Callable[..., str | None], *arguments: object) -> tuple[float, float]:
        """The seconds until a way has answered, and until its job is ready."""
        started = time.perf_counter()
        job_id = make(*arguments)
        answered = time.perf_counter() - started
        if job_id and (job := self.client.wait(job_id)).state != JobState.JOB_STATE_READY:
            raise SystemExit(f"A job is not ready:\n{job}")
        return answered, time.perf_counter() - started


def show_changes(label: str, way: Way, changes: Sequence[tuple[float, float]]) -> None:
    answered, ready = zip(*changes, strict=True)
    remark = "" if isinstance(way, CommandLine) else f"(accepted after {median(answered) * 1000:,.1f} ms)"
    show(f"{label}, {way.name}", ready, remark)


class Stage:
    def __init__(
        self, server: LocalServer, running: ExitStack, scratch: Path, set_folder: Path, files: Path | None, scale: float
    ) -> None:
        self.server, self.scratch, self.files, self.costs = server, scratch, files, Costs(server, Settings())
        self._running, self._set_folder, self._scale = running, set_folder, scale

    def scaled(self, count: int, least: int = 1) -> int:
        return max(least, round(count * self._scale))

    def person(self, tenant: str, groups: Sequence[str] = ()) -> Person:
        folder, target, opened = self.server.folder, self.server.target, self._running.enter_context
        token = folder.token(tenant, groups, ROLES)
        client = opened(Client(target, token=token))
        channel = opened(grpc.insecure_channel(target, [("grpc.enable_http_proxy", 0)]))
        http = opened(httpx2.Client(base_url=folder.console_file.read_text(), trust_env=False, timeout=120))
        command_line, console = CommandLine(folder.path, tenant, groups), Console(http, token, client)
        return Person(client, command_line, console, [Grpc(channel, token), Python(client), console, command_line])

    def queries(self, count: int) -> list[str]:
        questions = cycle(read_lines(self._set_folder / "questions.jsonl"))
        return [each["question"] for each in islice(questions, self.scaled(count, least=2))]

    def small_files(self, name: str, count: int) -> Path:
        write_files(self.scratch / name, count)
        return self.scratch / name

    @cached_property
    def set_uploads(self) -> list[IngestRequest]:
        requests = uploads(self._set_folder)
        return requests[: self.scaled(len(requests))]

    @cached_property
    def with_set(self) -> Person:
        """Of the tenant `set`, which has the set's documents."""
        person, before = self.person("set"), self.costs.disk()
        took = seconds(ingest, person.client, self.set_uploads)
        documents = list(person.client.list_documents())
        chunks, size = sum(each.chunk_count for each in documents), sum(each.latest.size_bytes for each in documents)
        show(f"Ingest of {len(documents):,} documents, {chunks:,} chunks, {size:,} bytes", [took])
        grown = {store: now - before[store] for store, now in self.costs.disk().items()}
        print(f"Disk for each document: {listed(grown, 'KB', len(documents) * 1000)}")
        return person

    @cached_property
    def with_large(self) -> tuple[Person, Path, str]:
        """Of a tenant that has one long Word file; the file; and its size in words."""
        person, path, pages = self.person("large"), self.scratch / "large.docx", self.scaled(200)
        path.write_bytes(word_file(pages))
        _, took = person.change(Python(person.client).upload, path)
        size = f"{person.client.get_document(path.name).chunk_count:,} chunks"
        show(f"Ingest of a Word file of {pages} pages, {size}", [took])
        return person, path, size

    @cached_property
    def with_many(self) -> tuple[Person, Path, int]:
        """Of a tenant that has many small files; their folder; and how many."""
        person, count = self.person("many"), self.scaled(10_000)
        folder = self.small_files("many", count)
        with self.costs.cpu() as cpu:
            took = seconds(person.command_line.run, "ingest", folder, "--allow=everyone", "--batch=many")
        show(f"{count:,} small files, command line", [took])
        print(f"CPU for each: {listed(cpu, 'ms', count / 1000)}")
        return person, folder, count
