import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import grpc
import httpx2
import pytest
from lab import Lab
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from programs import fetch_program
from prometheus_client.parser import text_string_to_metric_families
from soaking.roles import free_ports

from pressmark import JobState, NotFoundError, ingest_request
from pressmark.v1.document_service_pb2_grpc import DocumentServiceStub
from pressmark_server.local.child import Child
from pressmark_server.telemetry import metrics

DASHBOARD = Path(__file__).parents[2] / "deploy/chart/monitoring/dashboard.json"
eventually = Lab.eventually


@pytest.fixture(scope="module")
def collector():
    """An OTLP endpoint on loopback, which keeps the `spans` that it gets."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            sent = ExportTraceServiceRequest.FromString(self.rfile.read(int(self.headers["content-length"])))
            server.spans += [span for each in sent.resource_spans for scope in each.scope_spans for span in scope.spans]
            self.send_response(200)
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.spans = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def metrics_address():
    return f"127.0.0.1:{free_ports(1)[0]}"


@pytest.fixture(scope="module")
def server(new_server, collector, metrics_address):
    env = {
        "PRESSMARK_METRICS_LISTEN": metrics_address,
        "OTEL_EXPORTER_OTLP_ENDPOINT": f"http://127.0.0.1:{collector.server_address[1]}",
        "OTEL_BSP_SCHEDULE_DELAY": "100",
        "no_proxy": "127.0.0.1",
    }
    with new_server(env) as server:
        yield server


@pytest.fixture
def metric(server, metrics_address):
    def read(name, **labels):
        scraped = httpx2.get(f"http://{metrics_address}/metrics", trust_env=False, timeout=60)
        families = text_string_to_metric_families(scraped.text)
        samples = [sample for family in families for sample in family.samples if sample.name == f"pressmark_{name}"]
        return sum(sample.value for sample in samples if labels.items() <= sample.labels.items())

    return read


def work(client):
    for edit in ("one", "two"):
        client.wait(client.ingest("r", f"# A\n\nKept.\n\n# B\n\n{edit}".encode(), filename="r.md", allow="support"))
    client.search("kept")
    with pytest.raises(NotFoundError):
        client.get_document("unknown")


def test_calls_steps_and_reused_vectors_are_counted(client, metric):
    def counts():
        return [
            metric("chunks_total", vector="embedded"),
            metric("chunks_total", vector="reused"),
            metric("calls_total", method="DocumentService.GetDocument", code="NOT_FOUND"),
            metric("calls_total", method="SearchService.Search", code="OK"),
            metric("call_seconds_count", method="SearchService.Search"),
            metric("parse_seconds_count", verdict="publish"),
            metric("steps_total", step="ingest", outcome="done"),
        ]

    def added():
        return [now - then for now, then in zip(counts(), before, strict=True)]

    before = counts()
    work(client)
    eventually(lambda: sum(added()) >= 11)  # A call is counted just after its answer has left.
    assert added() == [3, 1, 1, 1, 1, 2, 2]


def test_the_backlog_shows_what_is_stuck_and_what_is_held(server, client, metric):
    held = client.wait(client.ingest("held", b"---\nstatus: draft\n---\nText.", filename="h.md", allow="support"))
    assert held.state == JobState.JOB_STATE_NEEDS_REVIEW
    for name in ("relabelled", "deleted"):
        client.wait(client.ingest(name, b"Text.", filename="t.md", allow="support"))
    deleting = client.delete("deleted")
    blobs = server.folder.path / "blobs"
    away = blobs.rename(blobs.with_suffix(".away"))
    try:
        updating = client.update("relabelled", metadata={"team": "a"})
        eventually(lambda: metric("backlog_age_seconds") > 1 and metric("purge_backlog_age_seconds") > 1)
        assert [metric(f"{kind}_documents") for kind in ("backlog", "purge_backlog", "held")] == [1, 1, 1]
    finally:
        away.rename(blobs)
    client.wait(updating), client.wait(deleting)
    eventually(lambda: metric("backlog_documents") == metric("purge_backlog_age_seconds") == 0)


def test_a_worker_that_cannot_read_the_backlog_stops_reporting_it(monkeypatch):
    backlog = metrics.Backlog()
    assert not list(backlog.collect())
    backlog.report({"backlog_documents": 7})
    assert [family.samples[0].value for family in backlog.collect()] == [7]
    monkeypatch.setattr(metrics, "_STALE_SECONDS", 0)
    assert not list(backlog.collect())


def test_the_callers_trace_goes_on_through_the_job(server, client, tenant, collector):
    trace_id, parent_id = "5a" * 16, "7b" * 8
    token = server.folder.token(tenant, roles=["writer"])
    headers = [("authorization", f"Bearer {token}"), ("traceparent", f"00-{trace_id}-{parent_id}-01")]
    with grpc.insecure_channel(server.target, [("grpc.enable_http_proxy", 0)]) as channel:
        request = ingest_request("secret-name", b"Secret words.", filename="secret.md", allow="support")
        job = client.wait(DocumentServiceStub(channel).Ingest(request, metadata=headers))
    client.search("secret question")

    def traced():
        spans = {span.name: span for span in collector.spans if span.trace_id.hex() == trace_id}
        return {"ingest", "pressmark.v1.DocumentService/Ingest"} <= spans.keys() and spans

    spans = eventually(traced)
    names = {span.span_id.hex(): name for name, span in spans.items()} | {parent_id: "caller"}
    call = "pressmark.v1.DocumentService/Ingest"
    parents = {name: names[span.parent_span_id.hex()] for name, span in spans.items()}
    assert parents == {call: "caller", "ingest": call, "parse": "ingest", "gate": "ingest", "build": "ingest"}
    assert job.id in str(spans["ingest"].attributes)
    eventually(lambda: any(span.name.endswith("/Search") for span in collector.spans))
    assert "secret" not in str(collector.spans).lower()


@pytest.mark.platform
def test_prometheus_scrapes_them_and_every_panel_has_data(client, metrics_address, tmp_path):
    address = f"127.0.0.1:{free_ports(1)[0]}"
    scrape = {"job_name": "pressmark", "scrape_interval": "1s", "static_configs": [{"targets": [metrics_address]}]}
    (tmp_path / "prometheus.yml").write_text(json.dumps({"scrape_configs": [scrape]}))
    command = [fetch_program("prometheus", "2.34.0"), f"--web.listen-address={address}"]
    prometheus = Child(command, env={}, log_path=tmp_path / "log", cwd=tmp_path)

    def has_data(query):
        query = query.replace("$namespace", ".*").replace("$__rate_interval", "1m")
        with suppress(httpx2.TransportError):
            answer = httpx2.get(f"http://{address}/api/v1/query", params={"query": query}, trust_env=False)
            return answer.is_success and answer.json()["data"]["result"]

    try:
        eventually(lambda: has_data("up == 1"))
        work(client)
        for panel in json.loads(DASHBOARD.read_text())["panels"]:
            for target in panel["targets"]:
                eventually(lambda query=target["expr"]: has_data(query))
    finally:
        prometheus.stop()
