"""The rows that compare Pressmark with itself. The documents are made of a set's words, in random order."""

import random
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from statistics import median

import psutil
from question_sets import connect, fresh_server, ingest

from peering.timing import TOP_K, seconds
from pressmark import IngestRequest, ingest_request
from pressmark_server.local.process import LocalServer

Rows = dict[str, list[float]]


class Writer:
    """Each section is one chunk, of 450 bytes, which is the usual size in the question sets."""

    def __init__(self, text: str) -> None:
        self._words, self._random = [word[:20] for word in text.split() if word[0].isalpha()], random.Random(0)

    def sections(self, count: int) -> list[str]:
        return [f"## Part {number}\n\n{self.paragraph()}\n\n" for number in range(count)]

    def paragraph(self) -> str:
        return " ".join(self._random.choices(self._words, k=150)).encode()[:450].decode(errors="ignore")

    @staticmethod
    def upload(name: str, sections: list[str]) -> IngestRequest:
        return ingest_request(name, "".join(sections).encode(), filename=f"{name}.md", allow="everyone")


def repeated_work(server: LocalServer, writer: Writer, rounds: int) -> Rows:
    """50 documents of 100 chunks: edited, unchanged; then short ones alone."""
    documents = {f"long-{number}": writer.sections(100) for number in range(50)}
    rows: Rows = {"edited": [], "unchanged": []}
    with connect(server, "repeated") as client:

        def send() -> float:
            return seconds(ingest, client, [writer.upload(*document) for document in documents.items()])

        first = send()
        assert len(list(client.list_chunks("long-0"))) <= 110, "the sections are too long for one chunk each"
        for _ in range(rounds):
            for sections in documents.values():
                sections[50] = f"## Part 50\n\n{writer.paragraph()}\n\n"
            rows["edited"].append(first / send())
            rows["unchanged"].append(first / send())
        rows["short"] = [seconds(ingest, client, [writer.upload(f"short-{n}", writer.sections(1))]) for n in range(20)]
    return rows


def growth(writer: Writer, queries: list[str]) -> Rows:
    """A `pressmark up` with its own OpenSearch takes 2,000 chunks, then 18,000 more."""
    with fresh_server(PRESSMARK_OPENSEARCH_URL="") as server, connect(server, "growth") as client:

        def step(numbers: range) -> tuple[float, float]:
            requests = [writer.upload(f"document-{number}", writer.sections(10)) for number in numbers]
            each = seconds(ingest, client, requests) / len(numbers)
            # The JVM compiles the search's code during the first two passes.
            return each, [median(seconds(client.search, query, TOP_K) for query in queries) for _ in range(3)][-1]

        with memory_of(server) as samples:
            step(range(100))
            small, half = step(range(100, 200)), len(samples)
            large = step(range(200, 2000))
    return {
        "ingest_growth": [large[0] / small[0]],
        "search_growth": [large[1] / small[1]],
        "memory_small": [max(samples[:half])],
        "memory": [max(samples)],
    }


@contextmanager
def memory_of(server: LocalServer) -> Iterator[list[float]]:
    """The proportional set size of all its processes in GB, every two seconds."""
    samples, done, main = [], threading.Event(), psutil.Process(server.process.pid)

    def sample() -> None:
        while not done.wait(2):
            with suppress(psutil.NoSuchProcess):
                samples.append(sum(each.memory_full_info().pss for each in [main, *main.children(True)]) / 1e9)

    threading.Thread(target=sample, daemon=True).start()
    try:
        yield samples
    finally:
        done.set()
