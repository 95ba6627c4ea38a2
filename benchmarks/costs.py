"""What a `pressmark up` and its OpenSearch spend: CPU time, disk and memory."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

import psutil
from opensearchpy import OpenSearch

from pressmark_server.local import background
from pressmark_server.local.launcher import in_folder
from pressmark_server.local.process import LocalServer
from pressmark_server.settings import Settings


class Costs:
    """The OpenSearch must be one node on this machine. `settings` are those that the server was started with."""

    def __init__(self, server: LocalServer, settings: Settings) -> None:
        self._server, self._settings = server, in_folder(settings, server.folder)
        self._main, self._jvm = psutil.Process(server.process.pid), psutil.Process(self._node("")["process"]["id"])

    @contextmanager
    def cpu(self) -> Iterator[dict[str, float]]:
        """Once the block has ended, holds the CPU seconds that each part spent meanwhile."""
        before, spent = self._cpu(), {}
        yield spent
        spent.update({part: seconds - before[part] for part, seconds in self._cpu().items()})

    def disk(self) -> dict[str, int]:
        """Bytes in the serving generation, in the other indices, and in the blob store. Translogs are left out."""
        self._ask("POST", f"/{self._server.index_prefix}-*/_refresh")
        chunks, everything = sum(self.segments("chunks")), sum(self.segments("*"))
        blobs = sum(path.stat().st_size for path in (self._server.folder.path / "blobs").rglob("*") if path.is_file())
        return {"chunks": chunks, "other indices": everything - chunks, "blobs": blobs}

    def segments(self, index: str) -> list[int]:
        """The bytes of each. An index's own figure for its size can be ten seconds old."""
        found = self._ask("GET", f"/_cat/segments/{self._server.index_prefix}-{index}", format="json", bytes="b")
        return [int(segment["size"]) for segment in found]

    def memory(self) -> dict[str, int]:
        """Bytes. The heap in use includes garbage, and the system can take mapped pages back."""
        heap, jvm = self._node("/stats")["jvm"]["mem"], self._jvm.memory_info()
        return {
            "heap in use": heap["heap_used_in_bytes"],
            "heap limit": heap["heap_max_in_bytes"],
            "JVM's own": jvm.rss - jvm.shared,
            "JVM's mapped files": jvm.shared,
            "API": self._main.memory_info().rss,
            "worker": self._worker().memory_info().rss,
        }

    def _cpu(self) -> dict[str, float]:
        """A parser that has ended counts in the times of the worker's children."""
        worker = self._worker()
        parsers = sum(worker.cpu_times()[2:4])
        for child in worker.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                parsers += sum(child.cpu_times()[:4])
        own = {"API": self._main, "worker": worker, "JVM": self._jvm}
        return {name: sum(process.cpu_times()[:2]) for name, process in own.items()} | {"parsers": parsers}

    def _worker(self) -> psutil.Process:
        return next(child for child in self._main.children() if background.__name__ in child.cmdline())

    def _node(self, path: str) -> Any:
        [node] = self._ask("GET", f"/_nodes{path}/jvm,process")["nodes"].values()
        return node

    def _ask(self, method: str, path: str, **params: str) -> Any:
        user, password = self._settings.opensearch_username, self._settings.opensearch_password
        login = (user, password.get_secret_value()) if password else None
        with closing(OpenSearch(self._settings.opensearch_url, http_auth=login, timeout=120)) as opensearch:
            return opensearch.transport.perform_request(method, path, params=params)


def listed(amounts: dict[str, float], unit: str, per: float) -> str:
    """Each amount, divided by `per`."""
    return ", ".join(f"{name} {amount / per:,.2f} {unit}" for name, amount in amounts.items())
