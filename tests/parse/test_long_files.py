"""Files that take more than one step of a parser process."""

import asyncio
import signal
from contextlib import nullcontext
from threading import Lock

import pytest

from pressmark_server.parse import limits, steps
from pressmark_server.parse.limits import default_limits
from pressmark_server.parse.pipeline import parse_file
from pressmark_server.parse.pool import ParserPool
from pressmark_server.parse.process import ParserProcess
from pressmark_server.settings import Settings


@pytest.fixture
def scan(printed, image_file):
    return image_file(
        *(printed(f"Room {number} is shut on Sundays.", size=(440, 140)) for number in range(7)), kind="TIFF"
    )


def test_pages_are_shared_among_the_processes_and_read_as_in_one(monkeypatch, scan):
    def perform(process, task, content):
        # PDFium and OpenVINO's requests are for one thread at a time.
        with lock:
            users.add(process)
            return steps.perform(task, content, default_limits(), nullcontext)

    async def all_steps(pool):
        return [step async for step in pool.steps("a.tif", scan, None)]

    lock, users = Lock(), set()
    monkeypatch.setattr(steps, "STEP_SECONDS", 0)
    monkeypatch.setattr(ParserProcess, "perform", perform)
    monkeypatch.setattr("loky.cpu_count", lambda: 3)
    with ParserPool(Settings()) as pool:
        *progress, last = asyncio.run(all_steps(pool))
    assert [(step.pages_read, step.page_count) for step in progress] == [(read, 7) for read in range(1, 8)]
    assert last.response == parse_file("a.tif", scan)
    assert len(users) == 3


def test_each_recognised_page_has_the_whole_time_limit(monkeypatch, scan):
    timers = []
    monkeypatch.setattr(limits.signal, "getitimer", lambda _: (0.1, 120))
    monkeypatch.setattr(limits.signal, "setitimer", lambda *timer: timers.append(timer))
    parse_file("a.tif", scan)
    assert timers == [(signal.ITIMER_REAL, 120, 120)] * 7
