"""One parser process, as its parent sees it.

It is a plain subprocess because the pools built on `multiprocessing` hand their workers the parent's
environment, credentials included, and import the parent's main module in each of them.
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from typing import NamedTuple

import psutil

from pressmark_server import errors
from pressmark_server.parse import rejection
from pressmark_server.parse.limits import Limits
from pressmark_server.parse.v1.steps_pb2 import Step, Task
from pressmark_server.settings import Settings

# Python allocates about a gigabyte a second at most, so a process passes its limit by some 50 MB before it is seen.
MEMORY_CHECK_SECONDS = 0.05
# Docling leaks. A process that keeps this share of its limit is replaced, so that the next file has the rest.
RECYCLE_MEMORY_SHARE = 0.25
# What Python needs to find its packages and LibreOffice. Nothing else is handed down.
_INHERITED = ("HOME", "LANG", "LC_ALL", "LD_LIBRARY_PATH", "PATH", "PYTHONHOME", "PYTHONPATH", "PYTHONUSERBASE")
_FIXED = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "RAYON_NUM_THREADS": "1", "HF_HUB_OFFLINE": "1"}
# Left alone, glibc keeps the buffers of every page that OCR has read: some 250 MB in each process.
_FIXED["MALLOC_MMAP_THRESHOLD_"] = str(4_000_000)


class _Running(NamedTuple):
    child: subprocess.Popen[bytes]
    watched: psutil.Process
    connection: Connection
    # For its temporary files, which a killed process cannot remove.
    folder: str


class ParserProcess:
    """Started when needed and replaced when it dies. One thread uses it at a time; any thread may shut it down."""

    def __init__(self, settings: Settings) -> None:
        self._seconds = settings.parse_seconds
        self._memory_mb = settings.parse_memory_mb
        self._limits = Limits.of(settings)
        self._running: _Running | None = None
        self._shut_down = False
        self._lock = threading.Lock()

    def perform(self, task: Task, content: bytes) -> Step:
        # A first death may be no fault of the file: the process may have been killed from outside.
        for _ in range(2):
            running = self.start()
            try:
                return self._exchange(running, task, content)
            except (EOFError, OSError, psutil.Error):
                status = running.child.wait()
                self.stop()
            if status == -signal.SIGALRM:
                raise rejection.past_limit(f"the time limit of {self._seconds:g} s", "PRESSMARK_PARSE_SECONDS")
        if self._shut_down or status >= 0:
            raise errors.unavailable("The parser")
        if status == -signal.SIGKILL:
            raise rejection.past_limit("the memory limit of the machine or container", "that limit")
        raise rejection.unreadable("The file crashes the parser, and is probably damaged.")

    def start(self) -> _Running:
        with self._lock:
            if self._shut_down:
                raise errors.unavailable("The parser")
            if not self._running:
                try:
                    self._running = _spawn(self._seconds, self._limits)
                except OSError as error:
                    raise errors.unavailable("The parser") from error
            return self._running

    def stop(self) -> None:
        with self._lock:
            running, self._running = self._running, None
        if running:
            # The whole group, so that LibreOffice ends with the process that started it.
            with running.child, running.connection, suppress(ProcessLookupError, PermissionError):
                os.killpg(running.child.pid, signal.SIGKILL)
            shutil.rmtree(running.folder, ignore_errors=True)

    def shut_down(self) -> None:
        with self._lock:
            self._shut_down = True
            if self._running:
                self._running.child.kill()

    def _exchange(self, running: _Running, task: Task, content: bytes) -> Step:
        connection = running.connection
        connection.send_bytes(task.SerializeToString())
        connection.send_bytes(content)
        while not connection.poll(MEMORY_CHECK_SECONDS):
            if _memory_mb(running.watched) > self._memory_mb:
                self.stop()
                raise rejection.past_limit(f"the memory limit of {self._memory_mb} MB", "PRESSMARK_PARSE_MEMORY_MB")
        step = Step.FromString(connection.recv_bytes())
        with suppress(psutil.Error):
            if running.watched.memory_info().rss / 2**20 > self._memory_mb * RECYCLE_MEMORY_SHARE:
                self.stop()
        return step


def _spawn(seconds: float, limits: Limits) -> _Running:
    ours, theirs = Pipe()
    folder = tempfile.mkdtemp(prefix="pressmark-parser-")
    with theirs:
        arguments = map(str, [theirs.fileno(), folder, seconds, *limits])
        child = subprocess.Popen(
            [sys.executable, "-P", "-m", "pressmark_server.parse.worker", *arguments],
            pass_fds=[theirs.fileno()],
            env={name: os.environ[name] for name in _INHERITED if name in os.environ} | _FIXED | {"TMPDIR": folder},
            # Never written to: it closes when this process dies, however it dies, and the child then exits.
            stdin=subprocess.PIPE,
            # The libraries' warnings and tracebacks quote documents.
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            # Out of reach of the terminal's Ctrl-C.
            process_group=0,
        )
    return _Running(child, psutil.Process(child.pid), ours, folder)


def _memory_mb(process: psutil.Process) -> float:
    """With that of any LibreOffice that it runs."""
    held = process.memory_info().rss
    for descendant in process.children(recursive=True):
        with suppress(psutil.Error):
            held += descendant.memory_info().rss
    return held / 2**20
