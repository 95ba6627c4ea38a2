"""A gRPC server, with TLS, health and reflection, for as long as a block runs."""

import asyncio
import gc
import signal
import ssl
import sys
from collections.abc import AsyncIterator, Coroutine, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any, TypeAlias

import grpc
import uvloop
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from pressmark.channel import is_loopback
from pressmark_server.errors import invalid
from pressmark_server.settings import Settings
from pressmark_server.tls import Certificates, check_plaintext

Handler: TypeAlias = "grpc.RpcMethodHandler[Any, Any]"

# What running calls get at any stop but SIGTERM's, such as Ctrl-C.
_QUICK_GRACE_SECONDS = 2
# Kubernetes sends SIGTERM as it begins to take a pod out of its Services, which takes a few seconds to reach all nodes.
_STOP_DELAY_SECONDS = 5
_OBJECTS_BETWEEN_COLLECTIONS = 20_000
_SWITCH_SECONDS = 0.0005
# By default gRPC lets a second server share the port, and take half of the calls.
_OWN_PORT = ("grpc.so_reuseport", 0)


@asynccontextmanager
async def listening(
    settings: Settings, listen: str, services: dict[str, dict[str, Handler]], options: Sequence[tuple[str, int]]
) -> AsyncIterator[str]:
    """Yields the address, with the port filled in if `listen` asked for port 0. At SIGTERM it drains.

    A `unix:` address is for another part of this program, and none of the settings apply to it.
    """
    is_inner = listen.startswith("unix:")
    takes_calls = bool(services) and not is_inner
    certificates = server_certificates(settings, listen) if takes_calls else None
    if takes_calls:
        options = [*options, ("grpc.max_connection_age_ms", round(settings.connection_seconds * 1000))]
    checks, watches = health.aio.HealthServicer(), _Watches()
    server = _server(checks, {name: watches.among(methods) for name, methods in services.items()}, options)
    port = _bind(server, listen, certificates)
    if takes_calls and settings.listen_socket:
        _bind(server, f"unix:{settings.listen_socket}")

    async with AsyncExitStack() as running:
        if settings.health_listen and not is_inner:
            _bind(probed := _server(checks, {}, []), settings.health_listen)
            await probed.start()
            running.push_async_callback(probed.stop, None)
        await server.start()
        running.push_async_callback(server.stop, _QUICK_GRACE_SECONDS)
        running.callback(watches.end)
        running.push_async_callback(checks.enter_graceful_shutdown)
        for name in services:
            await checks.set(name, health_pb2.HealthCheckResponse.SERVING)
        try:
            yield listen if is_inner else f"{listen.rpartition(':')[0]}:{port}"
        except asyncio.CancelledError as stop:
            if takes_calls and stop.args == (signal.SIGTERM,):
                await checks.enter_graceful_shutdown()
                await asyncio.sleep(_stop_delay(settings, listen))
                watches.end()
                await server.stop(settings.stop_grace_seconds)
            raise


def run_until_stopped(main: Coroutine[None, None, None]) -> None:
    """SIGINT and SIGTERM cancel `main`, which then stops its roles in order."""

    async def stoppable() -> None:
        task = asyncio.current_task()
        assert task is not None
        for stop in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(stop, task.cancel, stop)
        await main

    # A search makes thousands of short-lived objects. By default they would set off several collections each time.
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # The model's threads need the interpreter for an instant between batches. By default they would wait 5 ms for it.
    sys.setswitchinterval(_SWITCH_SECONDS)
    with suppress(asyncio.CancelledError):
        uvloop.run(stoppable())


def server_certificates(settings: Settings, listen: str) -> Certificates | None:
    """None means plaintext. It raises where that is not allowed."""
    if settings.tls_cert:
        return Certificates(settings.tls_client_ca, settings.tls_cert, settings.tls_key)
    if settings.tls_key or settings.tls_client_ca:
        raise invalid("PRESSMARK_TLS_KEY and PRESSMARK_TLS_CLIENT_CA need PRESSMARK_TLS_CERT")
    check_plaintext(settings, listen, "set PRESSMARK_TLS_CERT and PRESSMARK_TLS_KEY")
    return None


def https_context(settings: Settings, listen: str) -> ssl.SSLContext | None:
    """The API's certificate for a web server, which asks browsers for none of theirs. None means plaintext."""
    if not (certificates := server_certificates(settings, listen)):
        return None
    context = certificates.load_into(ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER))
    latest = context

    def at_handshake(connection: ssl.SSLSocket | ssl.SSLObject, *_: object) -> None:
        nonlocal latest
        if certificates.renew():
            latest = certificates.load_into(ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER))
        connection.context = latest

    context.sni_callback = at_handshake
    return context


def _server(
    checks: health.aio.HealthServicer, services: dict[str, dict[str, Handler]], options: Sequence[tuple[str, int]]
) -> grpc.aio.Server:
    server = grpc.aio.server(options=[*options, _OWN_PORT])
    server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(*service) for service in services.items()])
    health_pb2_grpc.add_HealthServicer_to_server(checks, server)
    if services:
        reflection.enable_server_reflection([*services, health.SERVICE_NAME, reflection.SERVICE_NAME], server)
    return server


def _bind(server: grpc.aio.Server, listen: str, certificates: Certificates | None = None) -> int:
    try:
        if certificates:
            return server.add_secure_port(listen, _credentials(certificates))
        return server.add_insecure_port(listen)
    except RuntimeError:
        raise invalid(f"cannot listen on {listen}: it must be a free HOST:PORT of this machine") from None


def _credentials(certificates: Certificates) -> grpc.ServerCredentials:
    """gRPC asks before each handshake whether there is a new certificate."""

    def configuration() -> grpc.ServerCertificateConfiguration:
        pems = certificates.pems
        assert pems.key and pems.cert
        return grpc.ssl_server_certificate_configuration([(pems.key, pems.cert)], pems.ca)

    def if_new() -> Any:
        return configuration() if certificates.renew() else None

    return grpc.dynamic_ssl_server_credentials(configuration(), if_new, certificates.pems.ca is not None)


def _stop_delay(settings: Settings, listen: str) -> float:
    if settings.stop_delay_seconds is not None:
        return settings.stop_delay_seconds
    return 0 if is_loopback(listen) else _STOP_DELAY_SECONDS


class _Watches:
    """A Watch call may last for hours, and any replica can take it up, so a stop ends it rather than wait for it."""

    def __init__(self) -> None:
        self._open: set[asyncio.Timeout] = set()
        self._ended = False

    def among(self, methods: dict[str, Handler]) -> dict[str, Handler]:
        return {name: self._endable(each) if name.startswith("Watch") else each for name, each in methods.items()}

    def end(self) -> None:
        self._ended = True
        while self._open:
            self._open.pop().reschedule(0)

    def _endable(self, handler: Any) -> Handler:
        async def watch(request: object, context: grpc.aio.ServicerContext[object, object]) -> None:
            if not self._ended:
                with suppress(TimeoutError):
                    async with asyncio.timeout(None) as limit:
                        self._open.add(limit)
                        try:
                            await handler.unary_stream(request, context)
                            return
                        finally:
                            self._open.discard(limit)
            await context.abort(grpc.StatusCode.UNAVAILABLE, "The server is stopping; try again")

        return grpc.unary_stream_rpc_method_handler(watch, handler.request_deserializer, handler.response_serializer)
