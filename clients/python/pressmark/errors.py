"""The exceptions that the client raises."""

from typing import ClassVar, cast

import grpc
from google.rpc.error_details_pb2 import ErrorInfo, RetryInfo
from grpc_status import rpc_status

from pressmark.v1.errors_pb2 import ErrorReason

_PASSING_REASONS = {
    ErrorReason.ERROR_REASON_UNAVAILABLE,
    ErrorReason.ERROR_REASON_CONTENDED,
    ErrorReason.ERROR_REASON_QUEUE_FULL,
    ErrorReason.ERROR_REASON_RATE_LIMITED,
}


class PressmarkError(Exception):
    """A call failed.

    `reason` is the server's ErrorReason; it is unspecified when the failure did not come from the server.
    `code` is the gRPC status, and `retry_after` the seconds that the server asked the caller to wait, if it did.
    """

    _usual_code: ClassVar[grpc.StatusCode] = grpc.StatusCode.UNKNOWN

    def __init__(
        self,
        message: str,
        reason: ErrorReason.ValueType = ErrorReason.ERROR_REASON_UNSPECIFIED,
        code: grpc.StatusCode | None = None,
        retry_after: float | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.reason = reason
        self.code = code or self._usual_code
        self.retry_after = retry_after

    @property
    def retryable(self) -> bool:
        """Whether the same call can succeed later."""
        # gRPC answers CANCELLED to a call that reaches a server just as it stops.
        return self.reason in _PASSING_REASONS or self.code in (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.CANCELLED)


class InvalidRequestError(PressmarkError):
    """A field is missing or wrong, or the file is empty or too large."""

    _usual_code = grpc.StatusCode.INVALID_ARGUMENT


class AuthenticationError(PressmarkError):
    """The token is missing, expired or not trusted."""

    _usual_code = grpc.StatusCode.UNAUTHENTICATED


class PermissionDeniedError(PressmarkError):
    """The token lacks the role for this call, or the original is withheld from readers."""


class NotFoundError(PressmarkError):
    """There is no such document, revision or job, or the caller may not read it."""


class ConflictError(PressmarkError):
    """The document changed meanwhile, or is not in the state that the call needs."""


class ResourceExhaustedError(PressmarkError):
    """The tenant is past one of its limits, or a message is larger than the server takes."""


class UnavailableError(PressmarkError):
    """The server, or something that it needs, did not answer."""

    _usual_code = grpc.StatusCode.UNAVAILABLE


class DeadlineError(PressmarkError):
    """Time ran out. A write may have been accepted all the same, and a job goes on."""

    _usual_code = grpc.StatusCode.DEADLINE_EXCEEDED


_BY_CODE: dict[grpc.StatusCode, type[PressmarkError]] = {
    grpc.StatusCode.INVALID_ARGUMENT: InvalidRequestError,
    grpc.StatusCode.OUT_OF_RANGE: InvalidRequestError,
    grpc.StatusCode.UNAUTHENTICATED: AuthenticationError,
    grpc.StatusCode.PERMISSION_DENIED: PermissionDeniedError,
    grpc.StatusCode.NOT_FOUND: NotFoundError,
    grpc.StatusCode.ABORTED: ConflictError,
    grpc.StatusCode.FAILED_PRECONDITION: ConflictError,
    grpc.StatusCode.RESOURCE_EXHAUSTED: ResourceExhaustedError,
    grpc.StatusCode.UNAVAILABLE: UnavailableError,
    grpc.StatusCode.DEADLINE_EXCEEDED: DeadlineError,
}
_BY_NAME = {name.removeprefix("ERROR_REASON_"): reason for name, reason in ErrorReason.items()}


def from_rpc_error(error: grpc.RpcError) -> PressmarkError:
    """The exception for a failed gRPC call, sync or async."""
    call = cast(grpc.Call, error)
    info, retry = ErrorInfo(), RetryInfo()
    if status := rpc_status.from_call(call):
        for detail in status.details:
            detail.Unpack(info if detail.Is(ErrorInfo.DESCRIPTOR) else retry)
    name = info.reason if info.domain == "pressmark" else ""
    return _BY_CODE.get(call.code(), PressmarkError)(
        call.details() or call.code().name,
        _BY_NAME.get(name, ErrorReason.ERROR_REASON_UNSPECIFIED),
        call.code(),
        retry.retry_delay.ToTimedelta().total_seconds() if retry.HasField("retry_delay") else None,
    )
