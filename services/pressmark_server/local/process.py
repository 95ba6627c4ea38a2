"""`pressmark up` as a subprocess, for tests, benchmarks and the demo."""

import os
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

from pressmark_server.local.child import Child
from pressmark_server.local.folder import DataFolder

_POLL_SECONDS = 0.05


class LocalServer:
    """Starts on a free port, with its output in `log_path`. Entering waits until it serves; leaving stops it.

    `env` adds to this process's environment (an empty value unsets a setting), and `arguments` to the command line.
    """

    def __init__(
        self, data: Path, log_path: Path, *, env: Mapping[str, str] | None = None, arguments: Sequence[str] = ()
    ) -> None:
        self.folder = DataFolder(data)
        self.log_path = log_path
        self.target = ""
        environment = {**os.environ, **(env or {})}
        self.index_prefix = environment.get("PRESSMARK_INDEX_PREFIX") or self.folder.index_prefix()
        command = [sys.executable, "-m", "pressmark_server", "up", "--data", str(data), "--listen", "127.0.0.1:0"]
        self._child = Child([*command, *arguments], env=environment, log_path=log_path)
        self.process = self._child.process

    def __enter__(self) -> Self:
        try:
            while not (target := self.folder.target()):
                if self.process.poll() is not None:
                    raise RuntimeError(f"pressmark up ended before it served:\n{self._child.last_words()}")
                time.sleep(_POLL_SECONDS)
        except BaseException:
            self.stop()
            raise
        self.target = target
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        self._child.stop()
