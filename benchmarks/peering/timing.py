"""How both sides' searches are timed. It needs only the standard library, so that the peer's environment can use it."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

CLIENTS, TOP_K, SCORED_K = 16, 10, 20
Search = Callable[[str, int], list[dict[str, str]]]


def seconds(work: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def throughput(search: Search, queries: list[str]) -> float:
    with ThreadPoolExecutor(CLIENTS) as clients:
        return len(queries) / seconds(lambda: list(clients.map(search, queries, [TOP_K] * len(queries))))


def latencies(search: Search, queries: list[str]) -> list[float]:
    return [seconds(search, query, TOP_K) for query in queries]


def hits(search: Search, queries: list[str]) -> list[Any]:
    return [search(query, SCORED_K) for query in queries]
