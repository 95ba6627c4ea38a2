"""Every Prometheus metric. docs/monitoring.md says what each is for."""

from collections.abc import Iterator
from contextlib import contextmanager

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics, start_http_server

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

# The whole installation's, as a worker last saw it. Other roles leave them out, rather than report 0.
BACKLOG = {
    name: Gauge(f"pressmark_{name}", meaning, registry=None)
    for name, meaning in {
        "backlog_documents": "Documents whose upload or new labels wait for a worker, or are being worked on",
        "backlog_age_seconds": "How long the first of them has waited",
        "purge_backlog_documents": "Deleted documents that are not yet erased",
        "purge_backlog_age_seconds": "How long ago the first of them was deleted",
        "held_documents": "Documents that wait for a reviewer",
        "backlog_read_timestamp_seconds": "When this worker last read these figures",
    }.items()
}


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
