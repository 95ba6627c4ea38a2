"""Times Pressmark and Haystack in turn, on the same documents, model and OpenSearch: peer.py FOLDER

FOLDER is a question set (see question_sets.py), or holds files of any kind. The last line is JSON, with ratios that are
above 1 where Pressmark wins. docs/benchmarks.md has the method.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import click
from peering.own_rows import Rows, Writer, growth, repeated_work
from peering.peer_process import running_peer
from peering.timing import seconds, time_searches
from question_sets import connect, fresh_server, ingest
from score_search import read_lines, score

from pressmark import Client, JobState, ingest_request
from pressmark_server.local.install import fetch_opensearch
from pressmark_server.local.node import OpenSearchNode
from pressmark_server.settings import Settings

WARM_UP_FILES = 150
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


@contextmanager
def opensearch(home: Path) -> Iterator[str]:
    if url := Settings().opensearch_url:
        yield url
    else:
        with OpenSearchNode(fetch_opensearch(Settings()), home / "opensearch") as node:
            yield node.wait()


def set_as_files(folder: Path, home: Path) -> list[Path]:
    documents = {home / f"{each['id']}.md": each["markdown"] for each in read_lines(folder / "documents.jsonl")}
    for path, text in documents.items():
        path.write_text(text)
    return list(documents)


def read_by_both(folder: Path, peer: Callable[..., Any], url: str) -> list[Path]:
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


def our_round(client: Client, paths: list[Path], queries: list[str]) -> dict[str, Any]:
    def search(query: str, top_k: int) -> list[dict[str, str]]:
        return [{"document_id": hit.document_id, "text": hit.chunk.text} for hit in client.search(query, top_k).hits]

    took = seconds(lambda: ingest(client, [ingest_request(path.stem, path, allow="everyone") for path in paths]))
    return {"ingest": took, **time_searches(search, queries)}


def side_by_side(peer: Callable[..., Any], url: str, paths: list[Path], questions: list[Any], rounds: int) -> Rows:
    queries, few = [each["question"] for each in questions], paths[:: max(1, len(paths) // WARM_UP_FILES)]
    print("The peer embeds in", peer("tune", few, queries), flush=True)
    peer("round", few, queries)
    rows: Rows = {name: [] for name in list(ROWS)[:3]}
    for _ in range(rounds):
        with fresh_server(PRESSMARK_OPENSEARCH_URL=url) as server:
            # Tenants share no parse result or vector, so the second does all the work itself.
            with connect(server, "warm-up") as client:
                our_round(client, few, queries)
            with connect(server, "timed") as client:
                ours = our_round(client, paths, queries)
        theirs = peer("round", paths, queries)
        for name, side in (("Pressmark", ours), ("Peer", theirs)):
            quality = score(questions, side["run"]) if "relevant" in questions[0] else ""
            times = f"ingest {side['ingest']:.1f} s, search {side['median'] * 1000:.1f} ms, {side['throughput']:.0f}/s"
            print(f"{name:10}{times}", quality, flush=True)
        rows["first_ingest"].append(theirs["ingest"] / ours["ingest"])
        rows["search_median"].append(theirs["median"] / ours["median"])
        rows["search_throughput"].append(ours["throughput"] / theirs["throughput"])
    return rows


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--rounds", default=2, show_default=True, type=click.IntRange(1))
@click.option("--peer-only", is_flag=True, help="Leave out the rows that compare Pressmark with itself.")
def main(folder: Path, rounds: int, peer_only: bool) -> None:
    is_set = (folder / "documents.jsonl").exists()
    with TemporaryDirectory() as name, opensearch(home := Path(name)) as url:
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
