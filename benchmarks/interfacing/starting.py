"""How long the commands and the server take to start."""

import time
from contextlib import closing, suppress
from functools import partial
from http.client import HTTPConnection
from urllib.parse import urlsplit

import grpc
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub
from peering.timing import seconds

from interfacing.stage import COMMAND_RUNS, Stage, show
from interfacing.ways import run
from pressmark_server.local.node import node_url
from pressmark_server.local.process import LocalServer
from pressmark_server.settings import Settings

POLL_SECONDS = 0.05


def commands(stage: Stage) -> None:
    """Each does a small job. Those that change something are timed in the other parts."""
    person, query = stage.with_set, stage.queries(1)[0]
    document, data = next(person.client.list_documents()), ["--data", stage.server.folder.path]
    file = next(stage.small_files("parsed", 1).rglob("*.md"))
    in_tenant = [
        ["search", query],
        ["explain", document.id, query],
        ["searched", person.client.search(query).search_id],
        ["status", document.id],
        ["log", document.id],
        ["trace", document.job.id],
        *map(str.split, ["batches", "report", "source list", "review list", "questions list", "console", "mcp"]),
        ["token", "--role=reader"],
    ]
    lines = {
        "Python alone": partial(run, program=["-c", ""]),
        "pressmark --help": partial(run, "--help"),
        **{f"pressmark {line[0]}": partial(person.command_line.run, *line) for line in in_tenant},
        "pressmark generations": partial(run, "generations", *data),
        "pressmark doctor": partial(run, "doctor", *data),
        "pressmark backup": partial(run, "backup", stage.scratch / "backup", *data),
        "pressmark parse": partial(run, "parse", file, "--out", stage.scratch / "out"),
    }
    for label, line in lines.items():
        show(label, [seconds(line) for _ in range(stage.scaled(COMMAND_RUNS))])


def restart(stage: Stage) -> None:
    """On the data that the other parts have left."""
    old, has_own_node = stage.server, not Settings().opensearch_url
    old.stop()
    started = time.perf_counter()
    server = LocalServer(old.folder.path, old.log_path, env={"PRESSMARK_INDEX_PREFIX": old.index_prefix})
    try:
        while has_own_node and not _opensearch_answers(server) and server.process.poll() is None:
            time.sleep(POLL_SECONDS)
        answered = time.perf_counter()
        with server, grpc.insecure_channel(server.target, [("grpc.enable_http_proxy", 0)]) as channel:
            while HealthStub(channel).Check(HealthCheckRequest()).status != HealthCheckResponse.SERVING:
                time.sleep(POLL_SECONDS)
            show("A warm `pressmark up`, until OpenSearch answers", [answered - started])
            show("From then until health says SERVING", [time.perf_counter() - answered])
    finally:
        server.stop()


def _opensearch_answers(server: LocalServer) -> bool:
    """With any status, so before its indices are ready."""
    with suppress(OSError, IndexError):  # The file that names the port can be missing, empty or left from before.
        address = urlsplit(node_url(server.folder.path / "opensearch")).netloc
        with closing(HTTPConnection(address, timeout=5)) as connection:
            connection.request("GET", "/")
            connection.getresponse()
        return True
    return False
