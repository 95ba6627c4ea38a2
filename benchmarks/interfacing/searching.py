"""Searches, on an idle server and on a busy one."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle

from costs import listed
from peering.timing import CLIENTS, seconds, throughput
from question_sets import connect, ingest

from interfacing.stage import Stage, few_for, percentile_95, show
from pressmark import Field

OPTIONS = {
    "with a filter": {"where": Field("quality_score") >= 0.5},
    "with highlights": {"highlight": True},
    "grown to neighbours": {"expand": "neighbors"},
    "grown to sections": {"expand": "section"},
    "for 200 hits": {"top_k": 200},
}
GROUPS = [f"group-{number:04}" for number in range(3000)]
# Twenty searches a second at most, so that an ingest keeps most of the machine.
PAUSE_SECONDS = 0.05


def search(stage: Stage) -> None:
    person, queries = stage.with_set, stage.queries(150)
    client = person.client
    # The JVM compiles the search's code meanwhile.
    throughput(client.search, stage.queries(1500))
    for label, asker in {"Search": person, "Search with 3,000 groups": stage.person("set", GROUPS)}.items():
        for way in asker.ways:
            show(f"{label}, {way.name}", [seconds(way.search, query) for query in few_for(way, queries)])
    for label, options in OPTIONS.items():
        show(f"Search {label}, Python", [seconds(partial(client.search, query, **options)) for query in queries])

    reranked, few = partial(client.search, rerank=True), stage.queries(20)
    show("Search reranked, Python, loading the model", [seconds(reranked, few[0])])
    with stage.costs.cpu() as cpu:
        show("Search reranked, Python", [seconds(reranked, query) for query in few])
    print(f"CPU for each: {listed(cpu, 'ms', len(few) / 1000)}")

    many = stage.queries(900)
    with stage.costs.cpu() as cpu:
        print(f"Searches a second, {CLIENTS} clients: {throughput(client.search, many):.0f}")
    print(f"CPU for each: {listed(cpu, 'ms', len(many) / 1000)}")
    print(f"Memory: {listed(stage.costs.memory(), 'GB', 1e9)}")


def during_ingest(stage: Stage) -> None:
    """Other tenants ingest the set, one after another, until enough searches have been made."""
    client, queries, enough = stage.with_set.client, stage.queries(200), threading.Event()

    def paced(query: str) -> float:
        time.sleep(PAUSE_SECONDS)
        return seconds(client.search, query)

    def ingest_as(tenant: str) -> int:
        with connect(stage.server, tenant) as other:
            return sum(job.progress.total_chunks for job in ingest(other, stage.set_uploads))

    def keep_ingesting() -> int:
        rounds = 0
        while not enough.is_set():
            ingest_as(f"busy-{(rounds := rounds + 1)}")
        return rounds

    idle, busy = list(map(paced, queries)), []
    with ThreadPoolExecutor(1) as thread:
        started, ingesting, asked = time.perf_counter(), thread.submit(keep_ingesting), cycle(queries)
        try:
            while not ingesting.done():
                busy.append(paced(next(asked)))
                if len(busy) >= len(queries):
                    enough.set()
        finally:
            enough.set()
        rounds = ingesting.result()
    show("Ingest of the set, during searches", [(time.perf_counter() - started) / rounds])
    show("Search when idle, at the same pace", idle)
    show("Search during an ingest", busy)
    print(f"The 95th percentile is {percentile_95(busy) / percentile_95(idle):.2f} times the idle one")

    with stage.costs.cpu() as cpu:
        started, chunks = time.perf_counter(), ingest_as("alone")
        show(f"Ingest of the set, alone, {chunks:,} chunks", [time.perf_counter() - started])
    print(f"CPU for each chunk: {listed(cpu, 'ms', chunks / 1000)}")
