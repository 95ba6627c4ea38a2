"""Times Pressmark and Haystack in turn, on the same documents, model and OpenSearch: peer.py FOLDER

FOLDER is a question set (see question_sets.py), or holds files of any kind. The last line is JSON, with ratios that are
above 1 where Pressmark wins. docs/benchmarks.md has the method.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain, cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import click
from any_node import opensearch
from peering import timing
from peering.own_rows import Rows, Writer, growth, repeated_work
from peering.peer_process import running_peer
from peering.timing import seconds
from question_sets import connect, fresh_server, ingest
from score_search import read_lines, score

from pressmark import Client, JobState, ingest_request
from pressmark_server.storage.batcher import slices

Side = Callable[..., Any]

WARM_UP_FILES, WARM_UP_SEARCHES, TURN_QUERIES = 150, 2500, 50
ROWS = {
    "first_ingest": "First ingest, times the peer's speed",
    "search_median": "Search latency, times the peer's speed",
    "search_throughput": "Searches a second at 16 clients, times the peer's",
    "edited": "Ingest after an edit, times our first ingest's speed",
    "unchanged": "Ingest with nothing changed, the same",
    "ingest_growth": "Ten times the documents: time for each, times the small run's",
    "search_growth": "Ten times the documents: search latency, the same",
    "short": "One short document, seconds",
    "memory_small": "Memory up to 2,000 chunks, GB",
    "memory": "Memory up to 20,000 chunks, GB",
}


def set_as_files(folder: Path, home: Path) -> list[Path]:
    documents = {home / f"{each['id']}.md": each["markdown"] for each in read_lines(folder / "documents.jsonl")}
    for path, text in documents.items():
        path.write_text(text)
    return list(documents)


def read_by_both(folder: Path, peer: Side, url: str) -> list[Path]:
    """Says what it leaves out: what the peer cannot read here, and what Pressmark refuses or holds."""
    found = [path for path in sorted(folder.rglob("*")) if path.is_file()]
    paths = list({path.stem: path for path in map(Path, peer("readable", found))}.values())
    with fresh_server(PRESSMARK_OPENSEARCH_URL=url) as server, connect(server, "trial") as client:
        jobs = [client.ingest(path.stem, path, allow="everyone") for path in paths]
        both = [
            path for path, job in zip(paths, jobs, strict=True) if client.wait(job).state == JobState.JOB_STATE_READY
        ]
    groups = {
        "Timed": both,
        "Left out, as the peer fails on them or a name repeats": set(found) - set(paths),
        "Left out, as Pressmark does not publish them": set(paths) - set(both),
    }
    for label, some in groups.items():
        print(f"{label}: {dict(Counter(path.suffix for path in some))}")
    return both


class Ours:
    """Called like the peer."""

    def __init__(self, client: Client) -> None:
        self._client = client

    def __call__(self, method: str, items: list[Any]) -> Any:
        if method == "ingest":
            return seconds(
                lambda: ingest(self._client, [ingest_request(path.stem, path, allow="everyone") for path in items])
            )
        return getattr(timing, method)(self._search, items)

    def _search(self, query: str, top_k: int) -> list[dict[str, str]]:
        found = self._client.search(query, top_k).hits
        return [{"document_id": hit.document_id, "text": hit.chunk.text} for hit in found]


@contextmanager
def filled(peer: Side, url: str, paths: list[Path]) -> Iterator[tuple[list[Side], list[float]]]:
    """Both sides, and the seconds of their ingests. The peer's comes first, while no server of ours is running."""
    theirs = peer("ingest", paths)
    try:
        with fresh_server(PRESSMARK_OPENSEARCH_URL=url) as server:
            # Tenants share no parse result or vector, so the first saves the second no work.
            with connect(server, "warm-up") as client:
                Ours(client)("ingest", few_of(paths))
            with connect(server, "timed") as client:
                yield [ours := Ours(client), peer], [ours("ingest", paths), theirs]
    finally:
        peer("drop")


def few_of(paths: list[Path]) -> list[Path]:
    return paths[:: max(1, len(paths) // WARM_UP_FILES)]


def one_round(sides: list[Side], ingests: list[float], questions: list[Any]) -> dict[str, float]:
    queries = [each["question"] for each in questions]
    runs = [side("hits", queries) for side in sides]
    # The sides take short turns, so that a slow moment of the machine falls on both.
    turns = [[side("latencies", some) for side in sides] for some in slices(queries, TURN_QUERIES)]
    medians = [median(chain(*times)) for times in zip(*turns, strict=True)]
    rates = [side("throughput", queries) for side in sides]
    for name, took, run, latency, rate in zip(("Pressmark", "Peer"), ingests, runs, medians, rates, strict=True):
        quality = score(questions, run) if "relevant" in questions[0] else ""
        print(f"{name:10}ingest {took:.1f} s, search {latency * 1000:.1f} ms, {rate:.0f}/s", quality, flush=True)
    return {
        "first_ingest": ingests[1] / ingests[0],
        "search_median": medians[1] / medians[0],
        "search_throughput": rates[0] / rates[1],
    }


def side_by_side(peer: Side, url: str, paths: list[Path], questions: list[Any], rounds: int) -> Rows:
    queries = [each["question"] for each in questions]
    print("The peer embeds in", peer("tune", few_of(paths), queries), flush=True)
    # A new JVM spends a core on compiling what it runs. One that has served for a while does not.
    with filled(peer, url, paths) as (sides, _):
        for side in sides:
            side("latencies", list(islice(cycle(queries), WARM_UP_SEARCHES)))
    ratios = []
    for _ in range(rounds):
        with filled(peer, url, paths) as (sides, ingests):
            ratios.append(one_round(sides, ingests, questions))
    return {row: [each[row] for each in ratios] for row in ratios[0]}


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--rounds", default=3, show_default=True, type=click.IntRange(1))
@click.option("--peer-only", is_flag=True, help="Leave out the rows that compare Pressmark with itself.")
def main(folder: Path, rounds: int, peer_only: bool) -> None:
    is_set = (folder / "documents.jsonl").exists()
    with TemporaryDirectory() as name, opensearch() as url:
        home = Path(name)
        with running_peer(url, home / "peer.log") as peer:
            paths = set_as_files(folder, home) if is_set else read_by_both(folder, peer, url)
            questions = read_lines(folder / "questions.jsonl") if is_set else [{"question": p.stem} for p in paths]
            rows = side_by_side(peer, url, paths, questions, rounds)
        if is_set and not peer_only:
            writer = Writer(" ".join(path.read_text() for path in paths))
            with fresh_server(PRESSMARK_OPENSEARCH_URL=url) as server:
                rows |= repeated_work(server, writer, rounds)
    if is_set and not peer_only:
        rows |= growth(writer, [each["question"] for each in questions])
    for row, label in ROWS.items():
        if values := rows.get(row):
            print(f"{label:64}{median(values):7.2f}  ({min(values):.2f} to {max(values):.2f}, of {len(values)})")
    print(json.dumps({row: round(median(values), 2) for row, values in rows.items()}))


if __name__ == "__main__":
    main()
