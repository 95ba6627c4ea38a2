"""Two processes on one machine tell each other what they write, so that neither has to wait for its next look."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

import orjson

from pressmark_server.catalog.store import Catalog

# The keys of the largest write fit many times. A process that lags by more is told nothing until it catches up.
_MOST_BYTES = 4 * 2**20


@asynccontextmanager
async def ringing(catalog: Catalog, wire: socket.socket) -> AsyncIterator[None]:
    reader, writer = await asyncio.open_unix_connection(sock=wire.dup(), limit=_MOST_BYTES)

    def ring(keys: list[str], is_work: bool) -> None:
        if not writer.is_closing() and writer.transport.get_write_buffer_size() < _MOST_BYTES:
            writer.write(orjson.dumps([keys, is_work]) + b"\n")

    async def listen() -> None:
        async for line in reader:
            catalog.wake(*orjson.loads(line))

    catalog.after_write, listening = ring, asyncio.create_task(listen())
    with closing(writer):
        try:
            yield
        finally:
            listening.cancel()
            await asyncio.gather(listening, return_exceptions=True)
