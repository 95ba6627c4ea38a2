"""Installs the peer, once, into Pressmark's cache, and runs it."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import platformdirs

from pressmark_server.settings import Settings

HERE = Path(__file__).parent
NO_TELEMETRY = {"HAYSTACK_TELEMETRY_ENABLED": "false", "HF_HUB_DISABLE_TELEMETRY": "1", "ORT_DISABLE_TELEMETRY": "1"}


def install() -> Path:
    """Returns its Python. With torch it takes several GB."""
    home = (Settings().cache_dir or platformdirs.user_cache_path("pressmark")) / "peer"
    uv, python = [sys.executable, "-m", "uv", "--quiet"], home / "bin" / "python"
    if not python.exists():
        subprocess.run([*uv, "venv", "--python", sys.executable, home], check=True)
    subprocess.run([*uv, "pip", "install", "--python", python, "-r", HERE / "requirements.txt"], check=True)
    return python


@contextmanager
def running_peer(opensearch_url: str, log_path: Path) -> Iterator[Callable[..., Any]]:
    """Yields a function that calls a method of haystack_side.Peer."""
    command = [install(), HERE / "haystack_side.py", opensearch_url, Settings().model]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        log_path.open("w") as log,
        subprocess.Popen(command, env=os.environ | NO_TELEMETRY, stderr=log, **pipes) as peer,
    ):

        def call(*request: object) -> Any:
            print(json.dumps(request, default=str), file=peer.stdin, flush=True)
            if not (answer := peer.stdout.readline()):
                raise SystemExit(f"The peer failed:\n{log_path.read_text()[-3000:]}")
            return json.loads(answer)

        yield call
