"""The stated limits of what a file may hold. A reader checks each before it does the work that the limit bounds."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from pressmark.v1.errors_pb2 import ErrorReason
from pressmark_server.parse.rejection import Rejection

if TYPE_CHECKING:
    from pressmark_server.settings import Settings


class Limits(NamedTuple):
    """The settings of the same names. A parser process gets these and no others, which may hold credentials."""

    max_unpacked_mb: int
    max_pages: int
    max_cells: int
    max_nesting: int

    @classmethod
    def of(cls, settings: "Settings") -> "Limits":
        return cls(*(getattr(settings, name) for name in cls._fields))


_in_force: ContextVar[Limits] = ContextVar("limits")


@cache
def default_limits() -> Limits:
    # A parser process is given its limits, and starts a third sooner without this import.
    from pressmark_server.settings import Settings

    return Limits.of(Settings.model_construct())


@contextmanager
def applied(limits: Limits) -> Iterator[None]:
    token = _in_force.set(limits)
    try:
        yield
    finally:
        _in_force.reset(token)


def in_force() -> Limits:
    return _in_force.get(None) or default_limits()


def renew_time() -> None:
    """Starts the time limit anew, so that it holds for each page or picture and not for all of them together."""
    # A parser process gives its timer the limit as an interval too.
    if seconds := signal.getitimer(signal.ITIMER_REAL)[1]:
        signal.setitimer(signal.ITIMER_REAL, seconds, seconds)


def check_unpacked(size_bytes: int) -> None:
    _check(size_bytes / 2**20, "max_unpacked_mb", "unpacks to more than the limit of {:,} MB")


def check_pages(count: int) -> None:
    _check(count, "max_pages", "has more than the limit of {:,} pages or slides")


def check_cells(count: int) -> None:
    _check(count, "max_cells", "has more than the limit of {:,} cells")


def check_nesting(depth: int) -> None:
    _check(depth, "max_nesting", "is nested more deeply than the limit of {:,} levels")


def _check(amount: float, setting: str, fault: str) -> None:
    if amount > (limit := getattr(in_force(), setting)):
        raise Rejection(
            ErrorReason.ERROR_REASON_FILE_TOO_LARGE,
            f"The file {fault.format(limit)}.",
            f"Split or simplify the file, or raise PRESSMARK_{setting.upper()}.",
        )
