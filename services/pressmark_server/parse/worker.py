"""A parser process's program: `python -m pressmark_server.parse.worker SOCKET_FD TEMP_FOLDER SECONDS LIMIT...`."""

import os
import shutil
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection

from pressmark_server.parse.limits import Limits
from pressmark_server.parse.steps import perform
from pressmark_server.parse.v1.steps_pb2 import Task


def serve(connection: Connection, folder: str, seconds: float, limits: Limits) -> None:
    @contextmanager
    def time_limit() -> Iterator[None]:
        # Unhandled, the alarm ends the process even inside native code.
        signal.setitimer(signal.ITIMER_REAL, seconds, seconds)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)

    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, args=[folder], daemon=True).start()
    while True:
        task = Task.FromString(connection.recv_bytes())
        connection.send_bytes(perform(task, connection.recv_bytes(), limits, time_limit).SerializeToString())


def _exit_with_parent(folder: str) -> None:
    os.read(sys.stdin.fileno(), 1)
    shutil.rmtree(folder, ignore_errors=True)
    # This process leads a group of its own, with any LibreOffice that it started.
    os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    # An idle process may see the connection close before it sees that its parent has died.
    with suppress(EOFError, ConnectionError):
        serve(Connection(int(sys.argv[1])), sys.argv[2], float(sys.argv[3]), Limits(*map(int, sys.argv[4:])))
    _exit_with_parent(sys.argv[2])
