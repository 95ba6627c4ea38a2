"""A child process that cannot outlive this one."""

import os
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

# The shell leaves a watcher behind and then becomes the command. The watcher reads a pipe that only we hold open, so
# it wakes however we die, `kill -9` included, and kills its process group: the command and whatever that started.
_WATCHED = 'exec 3<&0 </dev/null; { read -r _ <&3; kill -s KILL 0; } & exec "$@" 3<&-'
# A clean stop takes a second or two; this allows for a busy machine.
_STOP_SECONDS = 30
_LAST_WORDS_BYTES = 2000


class Child:
    """Has a session of its own, so that Ctrl-C reaches only its parent, which then stops things in order."""

    def __init__(
        self, command: Sequence[str | Path], *, env: Mapping[str, str], log_path: Path, cwd: Path | None = None
    ) -> None:
        self._log_path = log_path
        read_end, write_end = os.pipe()
        self._pipe = os.fdopen(write_end, "wb")
        with os.fdopen(read_end, "rb") as watched, log_path.open("wb") as log:
            self.process = subprocess.Popen(
                ["/bin/sh", "-c", _WATCHED, "pressmark-watcher", *command],
                stdin=watched,
                stdout=log,
                stderr=log,
                env=env,
                cwd=cwd,
                start_new_session=True,
            )

    def last_words(self) -> str:
        return self._log_path.read_bytes()[-_LAST_WORDS_BYTES:].decode(errors="replace")

    def stop(self) -> None:
        """Asks the command to stop, then kills what is left of it."""
        self.process.terminate()
        try:
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(_STOP_SECONDS)
        finally:
            self._pipe.close()
            self.process.wait()
