"""OpenTelemetry spans, from a call through its job. They are sent only if the standard variables name a collector."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from opentelemetry import trace
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

HEADER = "traceparent"

_W3C = TraceContextTextMapPropagator()
_NO_SPAN = nullcontext(trace.INVALID_SPAN)
_tracer: trace.Tracer | None = None


@contextmanager
def sending_traces(service: str) -> Iterator[None]:
    """What is still waiting is sent at the end."""
    global _tracer
    if not (os.environ.get("OTEL_EXPORTER_OTLP_ENDPOINT") or os.environ.get("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")):
        yield
        return
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    os.environ.setdefault("OTEL_SERVICE_NAME", service)
    provider = TracerProvider(shutdown_on_exit=False)
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    _tracer = provider.get_tracer("pressmark")
    try:
        yield
    finally:
        _tracer = None
        provider.shutdown()


def span(
    name: str, parent: str | None = None, kind: trace.SpanKind = trace.SpanKind.INTERNAL
) -> AbstractContextManager[trace.Span]:
    """A child of the current span or, if `parent` is given, of that `traceparent`. An empty one starts a trace."""
    return _span(_tracer, name, parent, kind) if _tracer else _NO_SPAN


def traceparent() -> str:
    """Names the current span, for work that goes on elsewhere. It is empty if there is none."""
    carrier: dict[str, str] = {}
    if _tracer:
        _W3C.inject(carrier)
    return carrier.get(HEADER, "")


@contextmanager
def _span(tracer: trace.Tracer, name: str, parent: str | None, kind: trace.SpanKind) -> Iterator[trace.Span]:
    context = None if parent is None else _W3C.extract({HEADER: parent})
    # An exception's message may quote a document, so only its type is recorded.
    with tracer.start_as_current_span(
        name, context, kind, record_exception=False, set_status_on_exception=False
    ) as new:
        try:
            yield new
        except Exception as error:
            new.set_status(trace.StatusCode.ERROR, type(error).__name__)
            raise
