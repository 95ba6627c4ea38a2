"""A gRPC server, with health and reflection, for as long as a block runs."""

import asyncio
import signal
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any, TypeAlias

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from pressmark_server.errors import invalid

Handler: TypeAlias = "grpc.RpcMethodHandler[Any, Any]"

# Calls that are running get this long to finish at a stop.
_GRACE_SECONDS = 2


@asynccontextmanager
async def listening(
    listen: str, services: dict[str, dict[str, Handler]], options: Sequence[tuple[str, int]]
) -> AsyncIterator[str]:
    """Yields the address, with the port filled in if `listen` asked for port 0."""
    # By default gRPC lets a second server share the port, and take half of the calls.
    server = grpc.aio.server(options=[*options, ("grpc.so_reuseport", 0)])
    server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(*service) for service in services.items()])
    checks = health.aio.HealthServicer()
    health_pb2_grpc.add_HealthServicer_to_server(checks, server)
    reflection.enable_server_reflection([*services, health.SERVICE_NAME, reflection.SERVICE_NAME], server)
    try:
        port = server.add_insecure_port(listen)
    except RuntimeError:
        raise invalid(f"cannot listen on {listen}: it must be a free HOST:PORT of this machine") from None
    await server.start()
    try:
        for name in services:
            await checks.set(name, health_pb2.HealthCheckResponse.SERVING)
        yield listen if listen.startswith("unix:") else f"{listen.rpartition(':')[0]}:{port}"
    finally:
        await checks.enter_graceful_shutdown()
        await server.stop(_GRACE_SECONDS)


def cancel_on_signal() -> None:
    """Makes SIGINT and SIGTERM cancel the current task, which then stops its roles in order."""
    task = asyncio.current_task()
    assert task is not None
    for stop in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(stop, task.cancel)
