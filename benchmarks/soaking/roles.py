"""`pressmark serve` as subprocesses, for the soak and for the tests of separate roles."""

import os
import random
import signal
import socket
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import cycle, islice
from pathlib import Path
from typing import Self

from pressmark_server.local.child import Child
from pressmark_server.local.folder import DataFolder

_POLL_SECONDS = 0.05
# A start takes a few seconds; the first one downloads the model.
_START_SECONDS = 300
# Below those that the system hands out by itself, so that no other socket takes one before its server has started.
_PORTS = cycle(random.sample(range(12_000, 32_000), 20_000))


def free_ports(count: int) -> list[int]:
    return list(islice(filter(_is_free, _PORTS), count))


def _is_free(port: int) -> bool:
    with suppress(OSError), socket.create_server(("127.0.0.1", port)):
        return True
    return False


class Role:
    """One process. It keeps its port from start to start, and has a log for each."""

    def __init__(self, role: str, log_stem: Path, env: Mapping[str, str]) -> None:
        self.role, self._log_stem, self._env = role, log_stem, env
        self.address = f"127.0.0.1:{free_ports(1)[0]}"
        self._starts = 0
        self.launch()

    def launch(self) -> None:
        self._starts += 1
        self._log_path = self._log_stem.with_suffix(f".{self._starts}.log")
        command = [sys.executable, "-m", "pressmark_server", "serve", self.role, "--listen", self.address]
        self._child = Child(command, env=self._env, log_path=self._log_path)
        self.process = self._child.process

    def wait(self) -> str:
        """Returns the address once the process serves."""
        deadline = time.monotonic() + _START_SECONDS
        while '"event": "serving"' not in self._log_path.read_text():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"pressmark serve {self.role} did not start:\n{self._child.last_words()}")
            time.sleep(_POLL_SECONDS)
        return self.address

    @contextmanager
    def stalled(self) -> Iterator[None]:
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def stop(self) -> None:
        self._child.stop()


class Deployment:
    """A parse service, APIs and workers. Entering waits until all serve; leaving stops them.

    `env` adds to this process's environment. Blobs go into `blob_folder` unless it says otherwise.
    """

    def __init__(self, home: Path, env: Mapping[str, str], *, apis: int = 1, workers: int = 1) -> None:
        self.folder = DataFolder(home / "data")
        self.index_prefix = self.folder.index_prefix()
        self.blob_folder, self.log_folder = home / "blobs", home / "logs"
        self._counts = {"api": apis, "worker": workers}
        self._env = {
            **os.environ,
            "PRESSMARK_INDEX_PREFIX": self.index_prefix,
            "PRESSMARK_BLOB_URL": self.blob_folder.as_uri(),
            "PRESSMARK_ISSUERS": f"[{self.folder.issuer().model_dump_json()}]",
            **env,
        }
        self._roles: list[Role] = []

    def __enter__(self) -> Self:
        self.log_folder.mkdir()
        try:
            self._env["PRESSMARK_PARSE_TARGET"] = self._launch("parse", 0).wait()
            for role in [self._launch(role, number) for role, count in self._counts.items() for number in range(count)]:
                role.wait()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        for role in reversed(self._roles):
            role.stop()

    def all(self, role: str) -> list[Role]:
        return [each for each in self._roles if each.role == role]

    def _launch(self, role: str, number: int) -> Role:
        self._roles.append(Role(role, self.log_folder / f"{role}-{number}", self._env))
        return self._roles[-1]
