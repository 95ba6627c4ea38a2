"""The parse service, and the client that the API and the workers reach it with.

It holds no credentials and stores nothing, and so asks for no token: keep it off any public network.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import grpc

from pressmark.channel import channel_options
from pressmark.v1.errors_pb2 import ErrorReason
from pressmark.v1.parse_service_pb2 import ParseRequest, ParseResponse
from pressmark.v1.parse_service_pb2_grpc import ParseServiceStub
from pressmark_server.errors import ServiceError, unavailable
from pressmark_server.listening import listening
from pressmark_server.parse import rejection
from pressmark_server.parse.pool import ParserPool
from pressmark_server.settings import Settings

# A file can wait long behind others, so a call has no deadline. Pings find a parse service that has stopped answering.
_PING_MS = 20_000


class RemoteParser:
    def __init__(self, channel: grpc.aio.Channel) -> None:
        self._stub = ParseServiceStub(channel)

    async def parse(self, request: ParseRequest) -> ParseResponse:
        try:
            return await self._stub.Parse(request)
        except grpc.aio.AioRpcError as error:
            if error.code() == grpc.StatusCode.RESOURCE_EXHAUSTED:
                return rejection.past_limit("the parse service's limit of size", "its PRESSMARK_MAX_FILE_MB").response(
                    b""
                )
            if error.code() in (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.CANCELLED):
                raise unavailable("The parse service") from None
            message = f"the parse service failed ({error.code().name})"
            raise ServiceError(ErrorReason.ERROR_REASON_INTERNAL, message) from None


@asynccontextmanager
async def connect_parser(target: str) -> AsyncIterator[RemoteParser]:
    options = {
        **dict(channel_options(target)),
        "grpc.enable_http_proxy": 0,
        "grpc.lb_policy_name": "round_robin",
        "grpc.keepalive_time_ms": _PING_MS,
        "grpc.http2.max_pings_without_data": 0,
    }
    async with grpc.aio.insecure_channel(target, list(options.items())) as channel:
        yield RemoteParser(channel)


@asynccontextmanager
async def serve_parser(settings: Settings, listen: str) -> AsyncIterator[str]:
    """Yields the address that it listens on."""

    async def parse(request: ParseRequest, context: grpc.aio.ServicerContext[object, object]) -> ParseResponse:
        try:
            return await pool.parse(request.filename, request.content, request.options)
        except ServiceError as error:
            await context.abort(grpc.StatusCode.UNAVAILABLE, error.message)

    handler = grpc.unary_unary_rpc_method_handler(parse, ParseRequest.FromString, ParseResponse.SerializeToString)
    options = [
        ("grpc.max_receive_message_length", (settings.max_file_mb + 1) * 2**20),
        ("grpc.http2.min_ping_interval_without_data_ms", _PING_MS // 2),
    ]
    with ParserPool(settings) as pool:
        async with listening(listen, {"pressmark.v1.ParseService": {"Parse": handler}}, options) as address:
            yield address
