"""A child process that cannot outlive this one."""

import os
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import nullcontext, suppress
from pathlib import Path

# The shell leaves a watcher behind and then becomes the command. The watcher reads a pipe that only we hold open, so
# it wakes however we die, `kill -9` included, and kills its process group: the command and whatever that started.
_WATCHED = 'exec 3<&0 </dev/null; { read -r _ <&3; kill -s KILL 0; } & exec "$@" 3<&-'
# A clean stop takes a second or two; this allows for a busy machine.
STOP_SECONDS = 30
_LAST_WORDS_BYTES = 2000


class Child:
    """Has a session of its own, so that Ctrl-C reaches only its parent, which then stops things in order.

    With no `log_path`, it writes where this process does.
    """

    def __init__(
        self,
        command: Sequence[str | Path],
        *,
        env: Mapping[str, str],
        log_path: Path | None,
        cwd: Path | None = None,
        pass_fds: Sequence[int] = (),
    ) -> None:
        self._log_path = log_path
        read_end, write_end = os.pipe()
        self._pipe = os.fdopen(write_end, "wb")
        with os.fdopen(read_end, "rb") as watched, log_path.open("wb") if log_path else nullcontext() as log:
            self.process = subprocess.Popen(
                ["/bin/sh", "-c", _WATCHED, "pressmark-watcher", *command],
                stdin=watched,
                stdout=log,
                stderr=log,
                env=env,
                cwd=cwd,
                pass_fds=pass_fds,
                start_new_session=True,
            )

    def last_words(self) -> str:
        return self._log_path.read_bytes()[-_LAST_WORDS_BYTES:].decode(errors="replace") if self._log_path else ""

    def stop(self) -> None:
        """Asks the command to stop, then kills what is left of it."""
        self.process.terminate()
        try:
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(STOP_SECONDS)
        finally:
            self._pipe.close()
            self.process.wait()


def ending(status: int) -> str:
    return f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
