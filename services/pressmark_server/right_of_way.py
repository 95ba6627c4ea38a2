"""Searches come first. A large upload to the same process pauses for them, but never for long."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

_Item = TypeVar("_Item")

_LOOK_SECONDS = 0.001
# The longest pause, which is a few searches, and how long a whole batch goes on pausing.
_PATIENCE_SECONDS, _MOST_SECONDS = 0.04, 1.0
# This many documents or chunks hold the event loop for about two milliseconds at each of their steps.
_STRIDE = 8
# So few are more likely single calls that came together, and never wait.
_HANDFUL = 4

_searches: set[object] = set()


@contextmanager
def searching() -> Iterator[None]:
    _searches.add(search := object())
    try:
        yield
    finally:
        _searches.remove(search)


async def give_way(items: int) -> None:
    """Before work on this many items."""
    if items > _HANDFUL:
        until = time.monotonic() + _PATIENCE_SECONDS
        await asyncio.sleep(0)
        while _searches and time.monotonic() < until:
            await asyncio.sleep(_LOOK_SECONDS)


async def paced(items: Iterable[_Item]) -> AsyncIterator[_Item]:
    """Between strides, the tasks that the items have woken run, and then any search."""
    last_pause = time.monotonic() + _MOST_SECONDS
    for count, item in enumerate(items):
        if count % _STRIDE == _HANDFUL:
            await (give_way(_STRIDE) if time.monotonic() < last_pause else asyncio.sleep(0))
        yield item


async def gather_paced(calls: Iterable[Awaitable[_Item]]) -> list[_Item]:
    """Like `asyncio.gather`, but it starts them a stride at a time."""
    started = []
    try:
        async for call in paced(calls):
            started.append(asyncio.ensure_future(call))
    except asyncio.CancelledError:
        for task in started:
            task.cancel()
        raise
    return await asyncio.gather(*started)
