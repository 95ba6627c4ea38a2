"""The parse service, and the client that the API and the workers reach it with.

It holds no credentials and stores nothing, and so asks for no token: only the other roles may be able to reach it,
which mutual TLS sees to.
"""

from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager

import grpc

from pressmark.channel import channel_options
from pressmark.v1.content_pb2 import Image, ImageContent
from pressmark.v1.errors_pb2 import ErrorReason
from pressmark.v1.job_pb2 import Progress
from pressmark.v1.parse_service_pb2 import ParseRequest, ParseResponse
from pressmark_server.errors import ServiceError, invalid, unavailable
from pressmark_server.listening import Handler, listening
from pressmark_server.parse import rejection
from pressmark_server.parse.pool import ParserPool
from pressmark_server.parse.service import LocalParser, image_in, response_of
from pressmark_server.parse.v1.steps_pb2 import FetchImageRequest, Step
from pressmark_server.settings import Settings
from pressmark_server.tls import Certificates, check_plaintext

# A file can wait long behind others, so a call has no deadline. Pings find a parse service that has stopped answering.
_PING_MS = 20_000
_SERVICE = "pressmark_server.parse.v1.Parser"
_Context = grpc.aio.ServicerContext[object, object]


class ParserAway(ServiceError):
    """`why` is gRPC's account, for the operator."""

    def __init__(self, why: str) -> None:
        super().__init__(ErrorReason.ERROR_REASON_UNAVAILABLE, unavailable("The parse service").message)
        self.why = why


class RemoteParser:
    def __init__(self, channel: Callable[[], grpc.aio.Channel]) -> None:
        self._channel = channel

    async def parse(self, request: ParseRequest, progress: Progress | None = None) -> ParseResponse:
        call = self._channel().unary_stream(f"/{_SERVICE}/Parse", ParseRequest.SerializeToString, Step.FromString)(
            request
        )
        try:
            return await response_of(call, progress)
        except grpc.aio.AioRpcError as error:
            if error.code() == grpc.StatusCode.RESOURCE_EXHAUSTED:
                too_large = rejection.past_limit("the parse service's limit of size", "its PRESSMARK_MAX_FILE_MB")
                return too_large.response(b"")
            raise _failure(error) from None
        finally:
            call.cancel()

    async def fetch_image(self, file: ParseRequest, image: Image) -> ImageContent:
        fetch = self._channel().unary_unary(
            f"/{_SERVICE}/FetchImage", FetchImageRequest.SerializeToString, Step.FromString
        )
        try:
            return image_in(await fetch(FetchImageRequest(file=file, image=image)))
        except grpc.aio.AioRpcError as error:
            raise _failure(error) from None


def _failure(error: grpc.aio.AioRpcError) -> ServiceError:
    if error.code() in (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.CANCELLED):
        return ParserAway(error.details() or error.code().name)
    return ServiceError(ErrorReason.ERROR_REASON_INTERNAL, f"the parse service failed ({error.code().name})")


@asynccontextmanager
async def connect_parser(settings: Settings, target: str) -> AsyncIterator[RemoteParser]:
    options = {
        **dict(channel_options(target)),
        "grpc.enable_http_proxy": 0,
        "grpc.keepalive_time_ms": _PING_MS,
        "grpc.http2.max_pings_without_data": 0,
    }
    certificates = client_certificates(settings, target)

    def connect() -> grpc.aio.Channel:
        if certificates:
            pems = certificates.pems
            credentials = grpc.ssl_channel_credentials(pems.ca, pems.key, pems.cert)
            channel = grpc.aio.secure_channel(target, credentials, list(options.items()))
        else:
            channel = grpc.aio.insecure_channel(target, list(options.items()))
        opened.push_async_callback(channel.close, None)
        return channel

    async with AsyncExitStack() as opened:
        latest = connect()

        def current() -> grpc.aio.Channel:
            """A channel cannot change its certificate. The old one stays open for the files that it is carrying."""
            nonlocal latest
            if certificates and certificates.renew():
                latest = connect()
            return latest

        yield RemoteParser(current)


def client_certificates(settings: Settings, target: str) -> Certificates | None:
    """None means plaintext. It raises where that is not allowed."""
    if target.startswith("unix:"):
        return None
    if settings.parse_ca:
        return Certificates(settings.parse_ca, settings.parse_client_cert, settings.parse_client_key)
    if settings.parse_client_cert or settings.parse_client_key:
        raise invalid("PRESSMARK_PARSE_CLIENT_CERT and PRESSMARK_PARSE_CLIENT_KEY need PRESSMARK_PARSE_CA")
    check_plaintext(settings, target, "give the parse service a certificate and set PRESSMARK_PARSE_CA")
    return None


@asynccontextmanager
async def serve_parser(settings: Settings, listen: str) -> AsyncIterator[str]:
    """Yields the address that it listens on."""
    with ParserPool(settings) as pool:
        async with serve_pool(pool, settings, listen) as address:
            yield address


def serve_pool(pool: ParserPool, settings: Settings, listen: str) -> AbstractAsyncContextManager[str]:
    async def parse(request: ParseRequest, context: _Context) -> AsyncIterator[Step]:
        async with _answering_errors(context):
            async for step in LocalParser(pool).steps(request):
                yield step

    async def fetch_image(request: FetchImageRequest, context: _Context) -> Step:
        async with _answering_errors(context):
            return await pool.fetch_image(request.file.filename, request.file.content, request.image)

    handlers: dict[str, Handler] = {
        "Parse": grpc.unary_stream_rpc_method_handler(parse, ParseRequest.FromString, Step.SerializeToString),
        "FetchImage": grpc.unary_unary_rpc_method_handler(
            fetch_image, FetchImageRequest.FromString, Step.SerializeToString
        ),
    }
    options = [
        ("grpc.max_receive_message_length", (settings.max_file_mb + 1) * 2**20),
        ("grpc.http2.min_ping_interval_without_data_ms", _PING_MS // 2),
    ]
    return listening(settings, listen, {_SERVICE: handlers}, options)


@asynccontextmanager
async def _answering_errors(context: _Context) -> AsyncIterator[None]:
    try:
        yield
    except ServiceError as error:
        await context.abort(grpc.StatusCode.UNAVAILABLE, error.message)
