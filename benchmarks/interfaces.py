"""Times everyday work through each interface, on a `pressmark up` with its own OpenSearch: interfaces.py SET_FOLDER"""

import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice, takewhile
from pathlib import Path
from statistics import median, quantiles

from peering.timing import seconds
from question_sets import connect, fresh_server, ingest, uploads
from score_search import read_lines

from pressmark import Client, Field
from pressmark_server.local.process import LocalServer

SEARCHES = {
    "plain": {},
    "with a filter": {"where": Field("quality_score") >= 0.5},
    "with highlights": {"highlight": True},
    "grown to sections": {"expand": "section"},
}


def show(label: str, times: list[float]) -> None:
    spread = f"  95%: {quantiles(times, n=20)[-1] * 1000:.1f} ms of {len(times)}" if len(times) >= 20 else ""
    print(f"{label:44}{median(times) * 1000:9.1f} ms{spread}", flush=True)


def each(search: Callable[..., object], queries: list[str], **options: object) -> list[float]:
    return [seconds(lambda query=query: search(query, **options)) for query in queries]


def commands(server: LocalServer, query: str) -> None:
    python, data = [sys.executable], ["--data", server.folder.path, "--tenant", "one"]
    pressmark = [*python, "-m", "pressmark_server"]
    lines = {
        "Python alone": [*python, "-c", ""],
        "pressmark --help": [*pressmark, "--help"],
        "pressmark search": [*pressmark, "search", query, *data],
        "pressmark status": [*pressmark, "status", *data],
    }
    for label, line in lines.items():
        show(
            label, [seconds(lambda line=line: subprocess.run(line, check=True, capture_output=True)) for _ in range(5)]
        )


def during_ingest(server: LocalServer, client: Client, folder: Path, queries: list[str]) -> list[float]:
    """Twenty searches a second at most, so that the ingest keeps most of the machine."""
    times = []
    with connect(server, "two") as other, ThreadPoolExecutor(1) as thread:
        ingesting = thread.submit(ingest, other, uploads(folder))
        for query in takewhile(lambda _: not ingesting.done(), cycle(queries)):
            times.append(seconds(client.search, query))
            time.sleep(0.05)
        ingesting.result()
    return times


def main(folder: Path) -> None:
    queries = [question["question"] for question in read_lines(folder / "questions.jsonl")]
    with fresh_server(PRESSMARK_OPENSEARCH_URL="") as server, connect(server, "one") as client:
        ingest(client, uploads(folder))
        # The JVM compiles the search's code meanwhile.
        each(client.search, list(islice(cycle(queries), 900)))
        for label, options in SEARCHES.items():
            show(f"Search, {label}", each(client.search, queries, **options))
        show("Search, reranked", each(client.search, queries[:21], rerank=True)[1:])
        groups = [f"group-{number:04}" for number in range(3000)]
        with Client(server.target, token=server.folder.token("one", groups, ["reader"])) as member:
            show("Search, with a token of 3,000 groups", each(member.search, queries))
        show("Search, during another tenant's ingest", during_ingest(server, client, folder, queries))
        commands(server, queries[0])


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
