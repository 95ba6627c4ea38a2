"""One OpenSearch node on loopback, with everything that it writes in one folder."""

import socket
import sys
import time
from collections.abc import Mapping
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Self

import yaml
from urllib3.util import make_headers

from pressmark.v1.errors_pb2 import ErrorReason
from pressmark_server.errors import ServiceError
from pressmark_server.local import security
from pressmark_server.local.child import Child, ending
from pressmark_server.local.install import Installation
from pressmark_server.local.unprivileged import drop_root

_HOST = "127.0.0.1"
_PORTS_FILE = "logs/http.ports"
# A start takes about 10 s on two cores; replaying a long translog on a busy machine takes longer.
_START_SECONDS = 300
_POLL_SECONDS = 0.05

_JVM_FLAGS = [
    "-Xms1g",
    "-Xmx1g",
    "-XX:MaxDirectMemorySize=512m",
    # The JVM shares its cores with the embedder, and this collector has no background threads.
    "-XX:+UseSerialGC",
    # Only Linux has these. They matter most in a virtual machine, where each miss of the TLB is slow.
    *["-XX:+UseTransparentHugePages"] * (sys.platform == "linux"),
    "-XX:+ExitOnOutOfMemoryError",
    "-XX:-UsePerfData",
    # Lucene's SIMD vector scoring. It needs the optimizing compiler, so tiered compilation must not be cut short.
    "--add-modules=jdk.incubator.vector",
    "--enable-native-access=ALL-UNNAMED",
    # These are what OpenSearch's own start script sets.
    "-Dio.netty.noUnsafe=true",
    "-Dio.netty.noKeySetOptimization=true",
    "-Dio.netty.recycler.maxCapacityPerThread=0",
    "-Dio.netty.allocator.numDirectArenas=0",
    "-Djava.locale.providers=SPI,CLDR",
    "-Dlog4j.shutdownHookEnabled=false",
    "-Dlog4j2.disable.jmx=true",
    "-Dopensearch.distribution.type=tar",
    "-Dorg.apache.lucene.store.MMapDirectory.sharedArenaMaxPermits=1",
]

_LOG_CONFIG = """\
appender.console.type = Console
appender.console.name = console
appender.console.layout.type = PatternLayout
appender.console.layout.pattern = [%d{ISO8601}][%p][%c{1.}] %m%n
rootLogger.level = warn
rootLogger.appenderRef.console.ref = console
# It would log an error for each time that we ask whether the node is ready.
logger.logins.name = org.opensearch.security.auth.BackendRegistry
logger.logins.level = fatal
"""


class OpenSearchNode:
    """Takes a free port at its first start, and the same one after `stop`. `options` override opensearch.yml.

    As a context manager it is launched on entry and stopped on exit; `wait` says when it answers. A node of a secured
    installation answers only to `login`.
    """

    def __init__(self, installation: Installation, folder: Path, options: Mapping[str, object] | None = None) -> None:
        self._installation = installation
        self._folder = folder.resolve()
        self._options = options or {}
        self._port = 0
        self._jvm: Child | None = None
        self.log_path = self._folder / "logs" / "opensearch.log"

    def __enter__(self) -> Self:
        self.launch()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def login(self) -> tuple[str, str] | None:
        """The user and the password."""
        return security.login(self._folder) if self._installation.secured else None

    def launch(self) -> None:
        """Starts the JVM and returns at once."""
        config = self._write_config()
        home = self._installation.home
        command: list[str | Path] = [
            *drop_root(self._folder),
            self._installation.java,
            *_JVM_FLAGS,
            *self._flags_of_version(),
            f"-Djava.io.tmpdir={self._folder / 'tmp'}",
            f"-Djdk.net.hosts.file={config / 'hosts'}",
            f"-Dopensearch.path.home={home}",
            f"-Dopensearch.path.conf={config}",
            "-cp",
            home / "lib" / "*",
            "org.opensearch.bootstrap.OpenSearch",
        ]
        # The JVM inherits no secrets and no JAVA_TOOL_OPTIONS; the locale lets it open a folder with any name.
        self._jvm = Child(command, env={"LC_ALL": "C.UTF-8"}, log_path=self.log_path, cwd=self._folder)

    def wait(self) -> str:
        """Returns the node's URL once every index can be searched."""
        deadline = time.monotonic() + _START_SECONDS
        while not self._is_ready():
            self.check_running()
            if time.monotonic() > deadline:
                raise self._failure(f"was not ready after {_START_SECONDS} s")
            time.sleep(_POLL_SECONDS)
        return node_url(self._folder)

    def check_running(self) -> None:
        if self._jvm is None:
            raise self._failure("has not been started")
        if (status := self._jvm.process.poll()) is not None:
            raise self._failure(ending(status))

    def stop(self) -> None:
        if self._jvm:
            jvm, self._jvm = self._jvm, None
            jvm.stop()

    def _failure(self, what: str) -> ServiceError:
        return ServiceError(ErrorReason.ERROR_REASON_UNAVAILABLE, f"OpenSearch {what}; its log is {self.log_path}")

    def _flags_of_version(self) -> list[str]:
        """OpenSearch 2 confines itself with Java's security manager, and 3 with an agent of its own."""
        if self._installation.version.startswith("2."):
            return ["-Djava.security.manager=allow"]
        agent = self._installation.home / "agent" / "opensearch-agent.jar"
        return [f"-javaagent:{agent}", "--sun-misc-unsafe-memory-access=allow"]

    def _is_ready(self) -> bool:
        headers = make_headers(basic_auth=":".join(self.login)) if self.login else {}
        try:
            self._port = _port_of(self._folder)
            with closing(HTTPConnection(_HOST, self._port, timeout=5)) as connection:
                connection.request("GET", "/_cluster/health?wait_for_status=yellow&timeout=1s", headers=headers)
                return connection.getresponse().status == 200
        except (OSError, HTTPException):
            return False

    def _write_config(self) -> Path:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for name in ("config", "data", "logs", "tmp"):
            (self._folder / name).mkdir(exist_ok=True)
        (self._folder / _PORTS_FILE).unlink(missing_ok=True)
        config = self._folder / "config"
        options = {
            "node.name": self._folder.name,
            "node.portsfile": True,
            "discovery.type": "single-node",
            "network.host": _HOST,
            "http.port": self._port,
            "transport.port": 0,
            "path.data": [str(self._folder / "data")],
            "path.logs": str(self._folder / "logs"),
            # By default a disk that is 95% full turns read-only, though on a laptop that can leave 50 GB.
            "cluster.routing.allocation.disk.threshold_enabled": False,
            # Two cores get one by default, and then the catalog's refreshes queue behind those of the chunks.
            "thread_pool.refresh.max": 4,
            # The cores are shared, so handing a search's segments to other threads only adds waiting.
            "search.concurrent_segment_search.mode": "none",
            "task_resource_tracking.enabled": False,
            **(security.lock(self._folder, config) if self._installation.secured else {}),
            **self._options,
        }
        (config / "opensearch.yml").write_text(yaml.safe_dump(options))
        (config / "log4j2.properties").write_text(_LOG_CONFIG)
        # With a hosts file of its own, the JVM never asks a name server, not even for this machine's name.
        (config / "hosts").write_text(f"{_HOST} localhost {socket.gethostname()}\n")
        return config


def node_url(folder: Path) -> str:
    """Where the node that is running in this folder listens."""
    return f"http://{_HOST}:{_port_of(folder)}"


def _port_of(folder: Path) -> int:
    return int((folder / _PORTS_FILE).read_text().split()[0].rpartition(":")[2])
