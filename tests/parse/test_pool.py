import asyncio
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from pressmark.v1.content_pb2 import SourceType, Verdict
from pressmark.v1.errors_pb2 import ErrorReason
from pressmark.v1.parse_service_pb2 import ParseOptions
from pressmark_server.errors import ServiceError
from pressmark_server.parse.pool import ParserPool
from pressmark_server.settings import Settings

# Takes many seconds and several hundred megabytes to read.
HUGE_CSV = b"1,2,3,4,5\n" * 1_000_000
OFFICE = Path(__file__).parent.parent / "data" / "office"
NEEDS_DOCLING = (OFFICE / "refunds.odt").read_bytes()


@contextmanager
def pool_and_process(**settings):
    others = set(psutil.Process().children())
    with ParserPool(Settings(**settings)) as pool:
        [process] = set(psutil.Process().children()) - others
        yield pool, process


def parse(pool, filename="a.md", content=b"Text."):
    return asyncio.run(pool.parse(filename, content))


def test_concurrent_files_each_get_their_own_answer():
    async def parse_all(pool):
        return await asyncio.gather(*(pool.parse("a.md", f"Rule {n}.".encode()) for n in range(500)))

    with ParserPool(Settings()) as pool:
        responses = asyncio.run(parse_all(pool))
    assert [response.document.blocks[0].text for response in responses] == [f"Rule {n}." for n in range(500)]


@pytest.mark.parametrize(
    ("limit", "names"), [({"parse_seconds": 1}, "time limit of 1 s"), ({"parse_memory_mb": 150}, "limit of 150 MB")]
)
def test_process_past_a_limit_is_killed_and_replaced(limit, names):
    with pool_and_process(**limit) as (pool, process):
        [finding] = parse(pool, "a.csv", HUGE_CSV).document.findings
        assert finding.reason == ErrorReason.ERROR_REASON_PARSE_LIMIT
        assert names in finding.message
        assert not process.is_running()
        assert parse(pool).verdict == Verdict.VERDICT_PUBLISH


def test_importing_docling_is_not_parse_time():
    with ParserPool(Settings(parse_seconds=1)) as pool:
        assert parse(pool, "a.odt", NEEDS_DOCLING).verdict == Verdict.VERDICT_PUBLISH


def test_process_that_keeps_much_memory_is_recycled():
    with pool_and_process(parse_memory_mb=480) as (pool, process):
        parse(pool)
        assert process.is_running()
        assert parse(pool, "a.odt", NEEDS_DOCLING).verdict == Verdict.VERDICT_PUBLISH
        assert not process.is_running()


def test_file_past_the_size_limit_is_rejected():
    with ParserPool(Settings(max_file_mb=1)) as pool:
        assert parse(pool, "a.csv", HUGE_CSV).document.findings[0].reason == ErrorReason.ERROR_REASON_FILE_TOO_LARGE


def test_limits_and_options_reach_the_process():
    export = b"question\nWhere is my parcel?\n"
    with ParserPool(Settings(max_cells=3)) as pool:
        assert "limit of 3 cells" in parse(pool, "a.csv", b"a,b\n1,2\n").document.findings[0].message
        response = asyncio.run(pool.parse("a.csv", export, ParseOptions(ticket_fields={"customer": ["question"]})))
    assert response.document.source_type == SourceType.SOURCE_TYPE_TICKET


def test_stuck_libreoffice_and_its_files_end_with_the_process(monkeypatch, tmp_path):
    (program := tmp_path / "soffice").write_text(f"#!/bin/sh\necho $$ > {tmp_path}/pid\nexec /bin/sleep 60\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pool_and_process(parse_seconds=1) as (pool, process):
        parse(pool)
        folder = Path(process.environ()["TMPDIR"])
        [finding] = parse(pool, "a.doc", (OFFICE / "refunds.doc").read_bytes()).document.findings
        assert "time limit" in finding.message
        assert not folder.exists()
    with suppress(psutil.NoSuchProcess):
        _, alive = psutil.wait_procs([psutil.Process(int((tmp_path / "pid").read_text()))], timeout=1)
        assert all(orphan.status() == psutil.STATUS_ZOMBIE for orphan in alive)


def test_process_killed_from_outside_is_not_the_files_fault():
    with pool_and_process() as (pool, process):
        process.kill()
        assert parse(pool).verdict == Verdict.VERDICT_PUBLISH


def test_process_has_no_credentials_and_ignores_ctrl_c(monkeypatch):
    monkeypatch.setenv("PRESSMARK_TOKEN", "made-up")
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "made-up")
    with pool_and_process() as (pool, process):
        parse(pool)
        assert "made-up" not in process.environ().values()
        process.send_signal(signal.SIGINT)
        parse(pool)
        assert process.is_running()


def test_closing_ends_running_and_waiting_calls():
    async def close_while_busy(pool):
        calls = [asyncio.ensure_future(pool.parse("a.csv", HUGE_CSV)) for _ in range(psutil.cpu_count() + 1)]
        await asyncio.sleep(0)
        pool.close()
        return await asyncio.gather(*calls, pool.parse("a.md", b"Text."), return_exceptions=True)

    with pool_and_process() as (pool, process):
        errors = asyncio.run(close_while_busy(pool))
    assert {(type(error), error.reason) for error in errors} == {(ServiceError, ErrorReason.ERROR_REASON_UNAVAILABLE)}
    assert not process.is_running()


PARENT = """
import asyncio, sys
from pressmark_server.parse.pool import ParserPool
from pressmark_server.settings import Settings

async def main():
    pool = ParserPool(Settings())
    await pool.parse("a.html", b"<p>Text.</p>")
    busy = asyncio.ensure_future(pool.parse("a.csv", b"1,2,3,4,5\\n" * 1_000_000))
    await asyncio.sleep(0.2)
    print("docling" in sys.modules, flush=True)
    await busy

asyncio.run(main())
"""


def test_parent_never_imports_docling_and_its_death_ends_a_busy_process():
    with subprocess.Popen([sys.executable, "-c", PARENT], stdout=subprocess.PIPE) as parent:
        imported = parent.stdout.readline()
        [process] = psutil.Process(parent.pid).children()
        parent.kill()
    assert imported == b"False\n"
    _, alive = psutil.wait_procs([process], timeout=5)
    assert all(orphan.status() == psutil.STATUS_ZOMBIE for orphan in alive)
