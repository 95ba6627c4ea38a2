"""Starts OpenSearch and the three roles on this machine, and stops them in order."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, suppress

from pressmark_server.errors import invalid
from pressmark_server.local.folder import DataFolder
from pressmark_server.local.install import fetch_opensearch
from pressmark_server.local.node import OpenSearchNode
from pressmark_server.models.pull import pull
from pressmark_server.settings import Settings

_WATCH_SECONDS = 0.5


def run(settings: Settings, folder: DataFolder, while_serving: Callable[[str], AbstractContextManager[None]]) -> None:
    """Serves until SIGINT or SIGTERM. `while_serving` gets the address, and is left before anything stops."""
    with ExitStack() as running:
        running.enter_context(folder.claimed())
        _check_address(settings.listen)
        node = None
        if not settings.opensearch_url:
            node = running.enter_context(OpenSearchNode(fetch_opensearch(settings), folder.path / "opensearch"))

        # The slow imports and the model's download overlap with the start of the JVM.
        from pressmark_server import roles
        from pressmark_server.listening import cancel_on_signal

        pull(settings.model, settings.cache_dir)
        local = {
            "opensearch_url": node.wait() if node else settings.opensearch_url,
            "blob_url": settings.blob_url or (folder.path / "blobs").as_uri(),
            "issuers": [*settings.issuers, folder.issuer()],
        }
        if "index_prefix" not in settings.model_fields_set:
            local["index_prefix"] = folder.index_prefix()

        async def serve() -> None:
            cancel_on_signal()
            async with roles.everything(settings.model_copy(update=local)) as target:
                with folder.announced(target), while_serving(target):
                    while True:
                        await asyncio.sleep(_WATCH_SECONDS)
                        if node:
                            node.check_running()

        with suppress(asyncio.CancelledError):
            asyncio.run(serve())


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
