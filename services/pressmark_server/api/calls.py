"""What happens around every call: the token, the role, the tenant's limits, validation, and the error's form.

A servicer has one method for each RPC, of the same name, which takes the caller and the request.
"""

import math
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import timedelta
from typing import Any, TypeAlias

import grpc
import protovalidate
import structlog
from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass
from google.rpc.error_details_pb2 import ErrorInfo, RetryInfo
from google.rpc.status_pb2 import Status
from opentelemetry.trace import SpanKind

from pressmark.v1.errors_pb2 import ErrorReason
from pressmark_server.access.claims import bad_token
from pressmark_server.access.identity import Identity
from pressmark_server.access.limits import RateLimited, Rates
from pressmark_server.access.tokens import Verifier
from pressmark_server.api.permissions import ROLES
from pressmark_server.errors import ServiceError, invalid
from pressmark_server.listening import Handler
from pressmark_server.logs import describe_fault
from pressmark_server.telemetry import metrics, traces

_Context: TypeAlias = "grpc.aio.ServicerContext[Any, Any]"

_CODES = {
    ErrorReason.ERROR_REASON_INVALID_REQUEST: grpc.StatusCode.INVALID_ARGUMENT,
    ErrorReason.ERROR_REASON_EMPTY_FILE: grpc.StatusCode.INVALID_ARGUMENT,
    ErrorReason.ERROR_REASON_FILE_TOO_LARGE: grpc.StatusCode.INVALID_ARGUMENT,
    ErrorReason.ERROR_REASON_BAD_TOKEN: grpc.StatusCode.UNAUTHENTICATED,
    ErrorReason.ERROR_REASON_MISSING_ROLE: grpc.StatusCode.PERMISSION_DENIED,
    ErrorReason.ERROR_REASON_ORIGINAL_WITHHELD: grpc.StatusCode.PERMISSION_DENIED,
    ErrorReason.ERROR_REASON_NOT_FOUND: grpc.StatusCode.NOT_FOUND,
    ErrorReason.ERROR_REASON_UNAVAILABLE: grpc.StatusCode.UNAVAILABLE,
    ErrorReason.ERROR_REASON_CONTENDED: grpc.StatusCode.ABORTED,
    ErrorReason.ERROR_REASON_QUEUE_FULL: grpc.StatusCode.RESOURCE_EXHAUSTED,
    ErrorReason.ERROR_REASON_RATE_LIMITED: grpc.StatusCode.RESOURCE_EXHAUSTED,
    ErrorReason.ERROR_REASON_TENANT_FULL: grpc.StatusCode.RESOURCE_EXHAUSTED,
    ErrorReason.ERROR_REASON_REVISION_MISMATCH: grpc.StatusCode.FAILED_PRECONDITION,
    ErrorReason.ERROR_REASON_REVISION_SCHEDULED: grpc.StatusCode.FAILED_PRECONDITION,
    ErrorReason.ERROR_REASON_WRONG_STATE: grpc.StatusCode.FAILED_PRECONDITION,
    ErrorReason.ERROR_REASON_BLOB_LOST: grpc.StatusCode.DATA_LOSS,
}
_UPLOADS = {"DocumentService.Ingest", "DocumentService.BatchIngest", "DocumentService.Upload", "ParseService.Parse"}
_QUEUE_FULL_SECONDS = 2
_SHOWN_VIOLATIONS = 3
_VALIDATOR = protovalidate.Validator()
_log = structlog.get_logger()


def validate(request: Message) -> None:
    """Holds a request to the rules in its .proto file."""
    if violations := _VALIDATOR.collect_violations(request)[:_SHOWN_VIOLATIONS]:
        raise invalid("; ".join(map(_describe, violations)))


def _describe(violation: protovalidate.Violation) -> str:
    path, message = violation.proto.field, violation.proto.message
    return f"{'.'.join(part.field_name for part in path.elements)}: {message}" if path else message


def handlers(service: ServiceDescriptor, servicer: object, verifier: Verifier, rates: Rates) -> dict[str, Handler]:
    return {
        method.name: _handler(method, getattr(servicer, method.name), verifier, rates) for method in service.methods
    }


def _handler(method: MethodDescriptor, serve: Callable[..., Any], verifier: Verifier, rates: Rates) -> Handler:
    name = f"{method.containing_service.name}.{method.name}"
    roles, uploads = ROLES[name], name in _UPLOADS

    async def counted(caller: Identity, parts: AsyncIterator[Message]) -> AsyncIterator[Message]:
        async for part in parts:
            rates.count_upload(caller.tenant, part.ByteSize())
            yield part

    @asynccontextmanager
    async def admitted(request: Any, context: _Context) -> AsyncIterator[Identity]:
        try:
            caller = await verifier.verify(_bearer_token(context))
            if caller.roles.isdisjoint(roles):
                message = f"{method.name} needs the role {' or '.join(sorted(roles))}"
                raise ServiceError(ErrorReason.ERROR_REASON_MISSING_ROLE, message)
            rates.admit(caller.tenant, writes=roles == {"writer"}, uploads=uploads)
            if not method.client_streaming:
                if uploads:
                    rates.count_upload(caller.tenant, request.ByteSize())
                validate(request)
            yield caller
        except ServiceError as error:
            await _abort(context, error)
        except Exception as error:
            _log.error("call failed", rpc=name, **describe_fault(error))
            await _abort(context, ServiceError(ErrorReason.ERROR_REASON_INTERNAL, "a fault in Pressmark; see its log"))

    async def answer(request: Any, context: _Context) -> Any:
        with _observed(name, context):
            async with admitted(request, context) as caller:
                return await serve(caller, counted(caller, request) if method.client_streaming else request)

    async def stream(request: Any, context: _Context) -> None:
        with _observed(name, context):
            async with admitted(request, context) as caller:
                async for response in serve(caller, request):
                    await context.write(response)

    codecs = GetMessageClass(method.input_type).FromString, GetMessageClass(method.output_type).SerializeToString
    if method.server_streaming:
        return grpc.unary_stream_rpc_method_handler(stream, *codecs)
    if method.client_streaming:
        return grpc.stream_unary_rpc_method_handler(answer, *codecs)
    return grpc.unary_unary_rpc_method_handler(answer, *codecs)


@contextmanager
def _observed(name: str, context: _Context) -> Iterator[None]:
    started, code = time.perf_counter(), grpc.StatusCode.CANCELLED
    parent = next((str(value) for header, value in context.invocation_metadata() or () if header == traces.HEADER), "")
    with traces.span(f"pressmark.v1.{name.replace('.', '/')}", parent, SpanKind.SERVER) as span:
        try:
            yield
            code = grpc.StatusCode.OK
        except grpc.aio.AbortError:
            code = context.code()
            raise
        finally:
            span.set_attribute("rpc.grpc.status_code", code.value[0])
            metrics.CALLS.labels(name, code.name).inc()
            metrics.CALL_SECONDS.labels(name).observe(time.perf_counter() - started)


def _bearer_token(context: _Context) -> str:
    for header, value in context.invocation_metadata() or ():
        if header == "authorization" and isinstance(value, str) and value[:7].lower() == "bearer ":
            return value[7:].strip()
    raise bad_token("send the header `authorization: Bearer TOKEN`")


async def _abort(context: _Context, error: ServiceError) -> None:
    code = _CODES.get(error.reason, grpc.StatusCode.INTERNAL)
    status = Status(code=code.value[0], message=error.message)
    reason = ErrorReason.Name(error.reason).removeprefix("ERROR_REASON_")
    status.details.add().Pack(ErrorInfo(reason=reason, domain="pressmark"))
    # gRPC's own retries read the pushback trailer, not RetryInfo. A negative one means never.
    pushback = [] if error.failure.retryable else [("grpc-retry-pushback-ms", "-1")]
    if error.reason == ErrorReason.ERROR_REASON_QUEUE_FULL or isinstance(error, RateLimited):
        seconds = error.wait_seconds if isinstance(error, RateLimited) else _QUEUE_FULL_SECONDS
        status.details.add().Pack(RetryInfo(retry_delay=timedelta(seconds=seconds)))
        pushback = [("grpc-retry-pushback-ms", str(math.ceil(seconds * 1000)))]
    await context.abort(code, error.message, (("grpc-status-details-bin", status.SerializeToString()), *pushback))
