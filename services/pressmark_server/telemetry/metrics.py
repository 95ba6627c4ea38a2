"""Every Prometheus metric. docs/monitoring.md says what each is for."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from prometheus_client import (
    REGISTRY,
    Counter,
    Histogram,
    disable_created_metrics,
    start_http_server,
    write_to_textfile,
)
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.parser import text_string_to_metric_families
from prometheus_client.registry import Collector, CollectorRegistry

from pressmark_server.errors import invalid

disable_created_metrics()  # type: ignore[no-untyped-call]
_QUICK = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15)
_SLOW = (0.05, 0.25, 1, 5, 15, 60, 300, 1800)

CALLS = Counter("pressmark_calls", "Calls that have ended", ["method", "code"])
CALL_SECONDS = Histogram("pressmark_call_seconds", "How long calls took", ["method"], buckets=_QUICK)
FALLBACKS = Counter("pressmark_search_fallbacks", "Searches that had to do without a model")
STEPS = Counter("pressmark_steps", "Workers' steps that have ended", ["step", "outcome"])
STEP_SECONDS = Histogram("pressmark_step_seconds", "How long workers' steps took", ["step"], buckets=_SLOW)
CHUNKS = Counter("pressmark_chunks", "Chunks written, by where their vector came from", ["vector"])
PARSE_SECONDS = Histogram("pressmark_parse_seconds", "How long files took to parse", ["verdict"], buckets=_SLOW)

_BACKLOG = {
    "backlog_documents": "Documents whose upload or new labels wait for a worker, or are being worked on",
    "backlog_age_seconds": "How long the first of them has waited",
    "purge_backlog_documents": "Deleted documents that are not yet erased",
    "purge_backlog_age_seconds": "How long ago the first of them was deleted",
    "held_documents": "Documents that wait for a reviewer",
}
# Several readings in a row have failed by then.
_STALE_SECONDS = 60


class Backlog(Collector):
    """The whole installation's. A process that has no recent figures gives none, since the highest are believed."""

    def __init__(self) -> None:
        self._figures: Mapping[str, float] = {}
        self._read = 0.0

    def report(self, figures: Mapping[str, float]) -> None:
        self._figures, self._read = figures, time.monotonic()

    def collect(self) -> Iterator[GaugeMetricFamily]:
        if time.monotonic() < self._read + _STALE_SECONDS:
            for name, value in self._figures.items():
                yield GaugeMetricFamily(f"pressmark_{name}", _BACKLOG[name], value)


REGISTRY.register(BACKLOG := Backlog())
_OF_WORKERS = (STEPS, STEP_SECONDS, CHUNKS, PARSE_SECONDS, BACKLOG)


class _Written(Collector):
    def __init__(self, path: Path) -> None:
        self._path = path

    def collect(self) -> Iterator[Metric]:
        with suppress(FileNotFoundError):
            yield from text_string_to_metric_families(self._path.read_text())


def write_workers_to(path: Path) -> None:
    """`pressmark up` has two processes and one address, so the worker's metrics go through a file."""
    registry = CollectorRegistry()
    for metric in _OF_WORKERS:
        registry.register(metric)
    write_to_textfile(str(path), registry)


def read_workers_from(path: Path) -> None:
    for metric in _OF_WORKERS:
        REGISTRY.unregister(metric)
    REGISTRY.register(_Written(path))


@contextmanager
def serving_metrics(listen: str | None) -> Iterator[None]:
    if not listen:
        yield
        return
    host, _, port = listen.rpartition(":")
    try:
        server, _ = start_http_server(int(port), host.strip("[]"))
    except (OSError, OverflowError):
        raise invalid(f"cannot serve metrics on {listen}: PRESSMARK_METRICS_LISTEN must be a free HOST:PORT") from None
    try:
        yield
    finally:
        server.shutdown()
        server.server_close()
