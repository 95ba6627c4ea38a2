"""The worker and the parse service of `pressmark up`, in a process of their own, so that searches pass them."""

import asyncio
import os
import socket
import sys
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from select import select
from typing import Self

from pressmark.v1.errors_pb2 import ErrorReason
from pressmark_server.errors import ServiceError
from pressmark_server.listening import run_until_stopped
from pressmark_server.local.child import Child, ending
from pressmark_server.logs import configure_logging
from pressmark_server.settings import Settings
from pressmark_server.telemetry import metrics
from pressmark_server.telemetry.traces import sending_traces

# A quarter of a core that something else wants too. With less, a busy machine would make files run out of time.
_NICENESS = 5
_POLL_SECONDS = 0.02
_SHARE_METRICS_SECONDS = 0.5


class Background:
    """It is launched at once, so that its imports overlap with the start of OpenSearch, and then waits for `start`."""

    def __init__(self, private: Path) -> None:
        self._metrics_path = private / "metrics"
        self.parse_target = f"unix:{private}/parse"
        self.wire, theirs = socket.socketpair()
        with theirs:
            command = [sys.executable, "-P", "-m", __name__, str(theirs.fileno())]
            self._child = Child(command, env=os.environ, log_path=None, pass_fds=[theirs.fileno()])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self.wire:
            self._child.stop()

    async def start(self, settings: Settings) -> None:
        """Returns when it is at work."""
        self.check_running()
        metrics.read_workers_from(self._metrics_path)
        with suppress(ConnectionError), Connection(os.dup(self.wire.fileno())) as connection:
            connection.send((settings, self.parse_target, self._metrics_path))
        while not select([self.wire], [], [], 0)[0]:
            self.check_running()
            await asyncio.sleep(_POLL_SECONDS)
        self.wire.recv(1)

    def check_running(self) -> None:
        if (status := self._child.process.poll()) is not None:
            raise ServiceError(ErrorReason.ERROR_REASON_UNAVAILABLE, f"The worker {ending(status)}")


def main(wire: socket.socket) -> None:
    from pressmark_server import roles

    configure_logging()
    with Connection(os.dup(wire.fileno())) as connection:
        settings, parse_target, metrics_path = connection.recv()

    async def work() -> None:
        async with roles.behind(settings, parse_target, wire):
            while settings.metrics_listen:
                with suppress(OSError):
                    metrics.write_workers_to(metrics_path)
                await asyncio.sleep(_SHARE_METRICS_SECONDS)
            await asyncio.Future()

    with sending_traces("pressmark"):
        run_until_stopped(work())


def _step_back() -> None:
    os.nice(_NICENESS)
    # Linux shares the cores among sessions first, and this process leads one.
    with suppress(OSError):
        Path("/proc/self/autogroup").write_text(str(_NICENESS))


if __name__ == "__main__":
    _step_back()
    main(socket.socket(fileno=int(sys.argv[1])))
