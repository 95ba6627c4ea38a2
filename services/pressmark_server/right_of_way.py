"""Searches come first. Bulk work in the same process pauses for them, but never for long, so that it always ends."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

_Item = TypeVar("_Item")

LOOK_SECONDS = 0.001
# About two searches. Under a steady stream of them, the embedder so keeps half of its time.
_PATIENCE_SECONDS = 0.015
# This many documents or chunks hold the event loop for about two milliseconds at each of their steps.
_STRIDE = 12

_searches: set[object] = set()


@contextmanager
def searching() -> Iterator[None]:
    _searches.add(search := object())
    try:
        yield
    finally:
        _searches.remove(search)


def must_wait(since: float) -> bool:
    """For work that has been ready since a moment of `time.monotonic`. Any thread may ask."""
    return bool(_searches) and time.monotonic() < since + _PATIENCE_SECONDS


async def paced(items: Iterable[_Item]) -> AsyncIterator[_Item]:
    """Between strides, the tasks that the items have woken run, and then any search."""
    for count, item in enumerate(items):
        if count and count % _STRIDE == 0:
            since = time.monotonic()
            await asyncio.sleep(0)
            while must_wait(since):
                await asyncio.sleep(LOOK_SECONDS)
        yield item


async def gather_paced(calls: Iterable[Awaitable[_Item]]) -> list[_Item]:
    """Like `asyncio.gather`, but it starts them a stride at a time."""
    started = []
    try:
        async for call in paced(calls):
            started.append(asyncio.ensure_future(call))
    except asyncio.CancelledError:
        asyncio.gather(*started, return_exceptions=True).cancel()
        raise
    return await asyncio.gather(*started)
