"""Telling a failure in a generation that is not serving from any other. Only the first may be given up on."""

from collections.abc import Iterator
from contextlib import contextmanager

from pressmark.v1.errors_pb2 import ErrorReason, Failure
from pressmark_server.catalog.work import LeaseLost
from pressmark_server.errors import ServiceError
from pressmark_server.index.generations import Generation


class SpareFailed(Exception):
    def __init__(self, generation: Generation, failure: Failure) -> None:
        super().__init__(generation.name)
        self.generation, self.failure = generation, failure


@contextmanager
def blaming(generation: Generation) -> Iterator[None]:
    try:
        yield
    except LeaseLost:
        raise
    except Exception as error:
        if generation.serving:
            raise
        raise SpareFailed(generation, as_failure(error)) from error


def as_failure(error: Exception) -> Failure:
    if isinstance(error, ServiceError | SpareFailed):
        return error.failure
    return Failure(reason=ErrorReason.ERROR_REASON_INTERNAL, message=f"the worker failed ({type(error).__name__})")
