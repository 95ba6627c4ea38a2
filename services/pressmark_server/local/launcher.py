"""Starts OpenSearch and the three roles on this machine, and stops them in order."""

import asyncio
import os
import shutil
import signal
import socket
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from pydantic import SecretStr

from pressmark.channel import is_loopback
from pressmark_server.errors import invalid
from pressmark_server.listening import run_until_stopped, server_certificates
from pressmark_server.local import security
from pressmark_server.local.background import Background
from pressmark_server.local.child import STOP_SECONDS
from pressmark_server.local.folder import DataFolder
from pressmark_server.local.install import fetch_opensearch
from pressmark_server.local.node import OpenSearchNode, node_url
from pressmark_server.models.pull import pull
from pressmark_server.settings import Settings
from pressmark_server.telemetry.metrics import serving_metrics
from pressmark_server.telemetry.traces import sending_traces

_WATCH_SECONDS = 0.5


def run(settings: Settings, folder: DataFolder, while_serving: Callable[[str], AbstractContextManager[None]]) -> None:
    """Serves until SIGINT or SIGTERM. `while_serving` gets the address, and is left before anything stops."""
    with ExitStack() as running:
        running.enter_context(folder.claimed())
        # Only this user can open it. The data folder's path can be too long for a socket.
        private = Path(running.enter_context(TemporaryDirectory(prefix="pressmark-")))
        _stop_at_signals(private)
        _check_address(settings.listen)
        is_plain_loopback = not server_certificates(settings, settings.listen) and is_loopback(settings.listen)
        if not (is_plain_loopback or settings.listen_socket):
            # Local commands then need no certificate.
            settings = settings.model_copy(update={"listen_socket": f"{private}/api"})
        node = None
        if not settings.opensearch_url:
            installation = fetch_opensearch(settings, secured=True)
            node = running.enter_context(OpenSearchNode(installation, folder.path / "opensearch"))
        background = running.enter_context(Background(private))

        # The slow imports and the model's download overlap with the start of the JVM.
        from pressmark_server import roles

        pull(settings.model, settings.cache_dir)
        if node:
            node.wait()
        local_address = settings.listen_socket and f"unix:{settings.listen_socket}"

        async def serve() -> None:
            api = roles.in_front(
                in_folder(settings, folder), background.parse_target, background.wire, background.start
            )
            async with api as (target, console_url):
                folder.console_file.write_text(console_url)
                with folder.announced(local_address or target), while_serving(target):
                    while True:
                        await asyncio.sleep(_WATCH_SECONDS)
                        if node:
                            node.check_running()
                        background.check_running()

        with serving_metrics(settings.metrics_listen), sending_traces("pressmark"):
            run_until_stopped(serve())


def in_folder(settings: Settings, folder: DataFolder) -> Settings:
    """The settings, with the folder's own stores and key. If they name no OpenSearch, the folder's must be running."""
    local: dict[str, object] = {
        "blob_url": settings.blob_url or (folder.path / "blobs").as_uri(),
        "issuers": [*settings.issuers, folder.issuer()],
    }
    if "index_prefix" not in settings.model_fields_set:
        local["index_prefix"] = folder.index_prefix()
    if not settings.opensearch_url:
        user, password = security.login(node := folder.path / "opensearch")
        local |= {
            "opensearch_url": node_url(node),
            "opensearch_username": user,
            "opensearch_password": SecretStr(password),
        }
    return settings.model_copy(update=local)


def _stop_at_signals(private: Path) -> None:
    """Until it serves. An exception from a signal can land in an import, which may swallow it or make it a crash."""

    def stop(*_: object) -> None:
        try:
            children = psutil.Process().children()
            for child in children:
                child.terminate()
            psutil.wait_procs(children, STOP_SECONDS)
            shutil.rmtree(private)
        finally:
            os._exit(0)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)


def _check_address(listen: str) -> None:
    """Finds a mistyped or taken address now, rather than after the downloads and the start of OpenSearch."""
    host, _, port = listen.rpartition(":")
    if not (host and port.isdecimal() and int(port) < 2**16):
        raise invalid(f"the address to listen on must be HOST:PORT, such as 127.0.0.1:7373, not {listen!r}")
    family = socket.AF_INET6 if host.startswith("[") else socket.AF_INET
    try:
        socket.create_server((host.strip("[]"), int(port)), family=family).close()
    except OSError as error:
        raise invalid(f"cannot listen on {listen}: {error.strerror}; choose another address with --listen") from error
