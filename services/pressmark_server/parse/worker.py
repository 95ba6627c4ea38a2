"""The program that a parser process runs: `python -m pressmark_server.parse.worker SOCKET_FD SECONDS`."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection

from pressmark_server.parse.pipeline import parse_file


def serve(connection: Connection, seconds: float) -> None:
    @contextmanager
    def time_limit() -> Iterator[None]:
        # Unhandled, the alarm ends the process even inside native code.
        signal.setitimer(signal.ITIMER_REAL, seconds)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)

    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    while True:
        filename = connection.recv_bytes().decode()
        connection.send_bytes(parse_file(filename, connection.recv_bytes(), time_limit).SerializeToString())


def _exit_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    serve(Connection(int(sys.argv[1])), float(sys.argv[2]))
