"""The one exception that the service raises on purpose."""

from pressmark.v1.errors_pb2 import ErrorReason, Failure

_PASSING = {
    ErrorReason.ERROR_REASON_UNAVAILABLE,
    ErrorReason.ERROR_REASON_CONTENDED,
    ErrorReason.ERROR_REASON_QUEUE_FULL,
    ErrorReason.ERROR_REASON_RATE_LIMITED,
}


class ServiceError(Exception):
    """A failure whose message is fit for the caller and the log: it quotes no document and no token."""

    def __init__(self, reason: ErrorReason.ValueType, message: str) -> None:
        super().__init__(reason, message)
        self.reason = reason
        self.message = message

    def __str__(self) -> str:
        return self.message

    @property
    def failure(self) -> Failure:
        return Failure(reason=self.reason, message=self.message, retryable=self.reason in _PASSING)


def invalid(message: str) -> ServiceError:
    return ServiceError(ErrorReason.ERROR_REASON_INVALID_REQUEST, message)


def not_found(what: str) -> ServiceError:
    return ServiceError(ErrorReason.ERROR_REASON_NOT_FOUND, f"{what} was not found")


def unavailable(what: str) -> ServiceError:
    return ServiceError(ErrorReason.ERROR_REASON_UNAVAILABLE, f"{what} is unavailable; try again")


def wrong_state(message: str) -> ServiceError:
    return ServiceError(ErrorReason.ERROR_REASON_WRONG_STATE, message)
