"""What the security plugin costs the OpenSearch of `pressmark up`, at a start and for each request.

python benchmarks/locked_node.py [REQUESTS]
"""

import asyncio
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from pressmark_server.local.install import fetch_opensearch
from pressmark_server.local.node import OpenSearchNode
from pressmark_server.settings import Settings
from pressmark_server.storage.cluster import Cluster

_DOCUMENTS = 200


def jvm() -> psutil.Process:
    return next(child for child in psutil.Process().children() if child.name() == "java")


def cpu_seconds() -> float:
    return sum(jvm().cpu_times()[:2])


async def cpu_of_requests(url: str, login: tuple[str, str] | None, rounds: int) -> float:
    """The JVM's seconds for one request. A round is the kinds of request that a search makes; as many warm it up."""
    user, password = login or (None, None)
    cluster = Cluster(Settings(opensearch_url=url, opensearch_username=user, opensearch_password=password))
    await cluster.create("words", {"aliases": {"live": {}}})
    documents = ([{"index": {"_index": "live", "_id": f"{n}"}}, {"text": f"rule {n}"}] for n in range(_DOCUMENTS))
    await cluster.bulk((line for lines in documents for line in lines), refresh="true")
    for _ in ("warming up", "measuring"):
        before = cpu_seconds()
        for number in range(rounds):
            query = {"query": {"match": {"text": f"rule {number % _DOCUMENTS}"}}, "_source": False}
            await cluster.call_lines("/_msearch", [{"index": "live"}, query] * 2)
            await cluster.call("POST", "/live/_mget", {"ids": [f"{n}" for n in range(10)]})
    await cluster.close()
    return (cpu_seconds() - before) / rounds / 2


def main(requests: int) -> None:
    for secured in (False, True):
        installation = fetch_opensearch(Settings(), secured=secured)
        with TemporaryDirectory() as folder:
            for start in ("first", "warm"):
                began = time.monotonic()
                with OpenSearchNode(installation, Path(folder) / "node") as node:
                    url = node.wait()
                    line = f"{start} start {time.monotonic() - began:.1f} s, {cpu_seconds():.1f} s of CPU"
                    if start == "warm":
                        each = asyncio.run(cpu_of_requests(url, node.login, requests // 2))
                        line += f"; {each * 1000:.2f} ms of CPU a request; {jvm().memory_info().rss / 2**20:.0f} MB"
                    print(f"{'locked' if secured else 'open'}: {line}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20_000)
