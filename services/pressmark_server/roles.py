"""The API and the worker, as roles of a cluster or as the two halves of `pressmark up`."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from socket import socket
from tempfile import TemporaryDirectory

from pressmark_server.api.server import api_services, serve_api
from pressmark_server.catalog.bell import ringing
from pressmark_server.connectors.syncer import Syncer
from pressmark_server.console.server import serve_console
from pressmark_server.errors import ServiceError
from pressmark_server.evaluation.gate import RebuildGate
from pressmark_server.index.stores import Stores, open_stores
from pressmark_server.index.worker import Worker
from pressmark_server.listening import listening
from pressmark_server.parse.pool import ParserPool
from pressmark_server.parse.remote import connect_parser, serve_pool
from pressmark_server.parse.service import LocalParser, Parser
from pressmark_server.settings import Settings

_MODEL_CHECK_SECONDS = 1


@asynccontextmanager
async def api(settings: Settings) -> AsyncIterator[str]:
    async with (
        _stores(settings) as stores,
        connect_parser(settings, settings.parse_target) as parser,
        _api_and_console(stores, parser) as (address, _),
    ):
        yield address


@asynccontextmanager
async def worker(settings: Settings, listen: str) -> AsyncIterator[str]:
    """It listens only for health checks."""
    async with (
        _stores(settings) as stores,
        connect_parser(settings, settings.parse_target) as parser,
        _running(work(stores, parser)),
        listening(settings, listen, {}, []) as address,
    ):
        yield address


@asynccontextmanager
async def in_front(
    settings: Settings, parse_target: str, wire: socket, start_worker: Callable[[Settings], Awaitable[None]]
) -> AsyncIterator[tuple[str, str]]:
    """The API of `pressmark up`. It creates the indices before the worker starts, and yields the console's URL too."""
    async with _stores(settings) as stores, connect_parser(settings, parse_target) as parser:
        await start_worker(settings)
        async with ringing(stores.catalog, wire), _api_and_console(stores, parser) as addresses:
            yield addresses


@asynccontextmanager
async def behind(settings: Settings, parse_target: str, wire: socket) -> AsyncIterator[None]:
    """The worker and the parse service of `pressmark up`. The first byte on the wire says that they are ready."""
    with ParserPool(settings) as pool:
        async with serve_pool(pool, settings, parse_target), _stores(settings) as stores:
            wire.send(b"\n")
            async with ringing(stores.catalog, wire), _running(work(stores, LocalParser(pool))):
                yield


async def work(stores: Stores, parser: Parser) -> None:
    async with Syncer(stores, parser) as syncer:
        await Worker(stores, parser).run(RebuildGate(stores).check, syncer.start_syncs)


@asynccontextmanager
async def _api_and_console(stores: Stores, parser: Parser) -> AsyncIterator[tuple[str, str]]:
    """The console calls the same handlers, on a private socket. It stops last, so it serves while the API drains."""
    settings, services = stores.settings, api_services(stores, parser)
    with TemporaryDirectory(prefix="pressmark-") as private:
        async with (
            serve_api(settings, f"unix:{private}/api", services) as inner,
            serve_console(settings, stores.cluster, inner) as console_url,
            serve_api(settings, settings.listen, services) as address,
        ):
            yield address, console_url


@asynccontextmanager
async def _stores(settings: Settings) -> AsyncIterator[Stores]:
    async def follow_models() -> None:
        while True:
            await asyncio.sleep(_MODEL_CHECK_SECONDS)
            with suppress(ServiceError):
                live = (await stores.generations.recent()).live.values()
                stores.embedders.keep({generation.profile.model for generation in live})

    async with open_stores(settings) as stores, _running(follow_models()):
        yield stores


@asynccontextmanager
async def _running(loop: Coroutine[None, None, None]) -> AsyncIterator[None]:
    """If the loop fails, so does the process, rather than go on looking healthy."""
    owner, task = asyncio.current_task(), asyncio.create_task(loop)
    task.add_done_callback(lambda _: task.cancelled() or (owner and owner.cancel()))
    try:
        yield
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task
