"""The OpenSearch nodes, and what is done to them and to Pressmark's processes."""

import asyncio
import os
import random
import signal
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from opensearchpy import OpenSearch

from pressmark_server.local.install import fetch_opensearch
from pressmark_server.local.node import OpenSearchNode
from pressmark_server.settings import Settings
from soaking.roles import Deployment, Role, free_ports

LEASE_SECONDS = 4
# Long enough for the others to elect a manager, promote replicas and take writes without it.
_NODE_AWAY_SECONDS = 20
# For tiny indices that change all the time, on cores that a dozen processes share. By default the one refresh thread
# of a two-core node loses to the search threads, and spends its turn unmapping files: a refresh then takes seconds.
_CROWDED = {
    "thread_pool.search.size": 2,
    "node.store.allow_mmap": False,
    "search.concurrent_segment_search.mode": "none",
    "task_resource_tracking.enabled": False,
}


@contextmanager
def opensearch(home: Path, count: int) -> Iterator[dict[str, OpenSearchNode]]:
    """The nodes of one cluster, by URL."""
    ports = free_ports(count)
    joined = {
        "discovery.type": "zen",
        "discovery.seed_hosts": [f"127.0.0.1:{port}" for port in ports],
        "cluster.initial_cluster_manager_nodes": [f"node-{port}" for port in ports],
    }
    installation, options = fetch_opensearch(Settings()), _CROWDED | (joined if count > 1 else {})
    with ExitStack() as running:
        nodes = [
            OpenSearchNode(installation, home / f"node-{port}", {**options, "transport.port": port}) for port in ports
        ]
        for node in nodes:
            running.enter_context(node)
        yield {node.wait(): node for node in nodes}


class Faults:
    """A fault is named by its signal and its victim, such as "SIGSTOP worker". Each heals before it returns."""

    def __init__(self, deployment: Deployment, nodes: dict[str, OpenSearchNode], seed: int) -> None:
        self._deployment, self._nodes, self._random = deployment, nodes, random.Random(seed)
        self._busy: defaultdict[Role, asyncio.Lock] = defaultdict(asyncio.Lock)
        # A process that starts while OpenSearch is away exits, and leaves its restart to its supervisor.
        self._restarting = asyncio.Lock()
        self.counts = Counter[str]()

    async def inflict(self, fault: str) -> None:
        name, victim = fault.split()
        if victim == "opensearch":
            async with self._restarting:
                await self._restart_node(signal.Signals[name])
        else:
            role = self._random.choice(self._deployment.all(victim))
            async with self._busy[role]:
                await (self._stall(role) if name == "SIGSTOP" else self._kill(role))
        self.counts[fault] += 1

    async def _stall(self, role: Role) -> None:
        """Always past the lease, and mostly past the time by which a record expects the last late write."""
        with role.stalled():
            await asyncio.sleep(LEASE_SECONDS * self._random.uniform(1.25, 3.5))

    async def _kill(self, role: Role) -> None:
        if role.process.poll() is not None:
            raise RuntimeError(f"a {role.role} process ended by itself")
        async with self._restarting:
            role.process.kill()
            await asyncio.to_thread(role.stop)
            role.launch()
            await asyncio.to_thread(role.wait)

    async def _restart_node(self, how: signal.Signals) -> None:
        """The cluster manager's, which is the worst to lose."""
        url, pid = await asyncio.to_thread(self._find_manager)
        node = self._nodes[url]
        os.kill(pid, how)
        await asyncio.to_thread(node.stop)
        await asyncio.sleep(_NODE_AWAY_SECONDS if len(self._nodes) > 1 else 0)
        node.launch()
        await asyncio.to_thread(node.wait)

    def _find_manager(self) -> tuple[str, int]:
        """Waits until every shard has all its copies, so that no fault takes the last one."""
        with closing(OpenSearch(list(self._nodes), timeout=130)) as cluster:
            wanted = f"wait_for_status=green&wait_for_nodes={len(self._nodes)}&timeout=120s"
            cluster.transport.perform_request("GET", f"/_cluster/health?{wanted}")
            nodes = cluster.cat.nodes(h="http_address,pid,cluster_manager", format="json")
        (manager,) = (node for node in nodes if node["cluster_manager"] == "*")
        return f"http://{manager['http_address']}", int(manager["pid"])
