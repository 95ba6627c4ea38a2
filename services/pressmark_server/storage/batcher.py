"""Group commit: many callers, each with one item, share one request."""

import asyncio
import contextvars
from collections import deque
from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import Generic, TypeVar

from pressmark_server.right_of_way import give_way, paced

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def slices(items: list[_Item], size: int) -> Iterator[list[_Item]]:
    """For a caller that has more items than one request should hold."""
    return (items[start : start + size] for start in range(0, len(items), size))


class Batcher(Generic[_Item, _Result]):
    """Never waits to fill a batch: items pile up only while all `lanes` are busy.

    `run` gives a result or an exception for each item. An item's batch always starts after the item was handed in.
    A large batch gives way to searches, unless they may be among its callers, which makes it `urgent`.
    """

    def __init__(
        self,
        run: Callable[[list[_Item]], Awaitable[Sequence[_Result | Exception]]],
        *,
        limit: int,
        lanes: int = 1,
        weight: Callable[[_Item], int] = lambda _: 1,
        urgent: bool = False,
    ) -> None:
        self._run, self._limit, self._lanes, self._weight = run, limit, lanes, weight
        self._urgent = urgent
        self._waiting: deque[tuple[_Item, asyncio.Future[_Result]]] = deque()
        self._running: set[asyncio.Task[None]] = set()
        self._lull: asyncio.Task[object] | None = None

    async def __call__(self, item: _Item) -> _Result:
        future: asyncio.Future[_Result] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, future))
        self._running = {lane for lane in self._running if not lane.done()}
        if len(self._running) < self._lanes:
            # A fresh context, or the batch's log lines would carry the trace id of whoever came first.
            self._running.add(asyncio.create_task(self._drain(), context=contextvars.Context()))
        return await future

    async def lull(self, most_seconds: float) -> None:
        """Returns when no item is waiting or running. All who wait for that give up together, after `most_seconds`."""
        if lanes := [lane for lane in self._running if not lane.done()]:
            if not self._lull or self._lull.done():
                self._lull = asyncio.create_task(asyncio.wait(lanes, timeout=most_seconds))
            await asyncio.shield(self._lull)

    async def _drain(self) -> None:
        while batch := self._take():
            if not self._urgent:
                await give_way(len(batch))
            results: Sequence[_Result | Exception]
            try:
                results = await self._run([item for item, _ in batch])
            except Exception as error:
                results = [error] * len(batch)
            answers = zip(batch, results, strict=True)
            if self._urgent:
                for (_, future), result in answers:
                    _settle(future, result)
            else:
                async for (_, future), result in paced(answers):
                    _settle(future, result)

    def _take(self) -> list[tuple[_Item, asyncio.Future[_Result]]]:
        batch, weight = [], 0
        while self._waiting and weight < self._limit:
            item, future = self._waiting.popleft()
            if not future.cancelled():
                batch.append((item, future))
                weight += self._weight(item)
        return batch


def _settle(future: asyncio.Future[_Result], result: _Result | Exception) -> None:
    if future.done():
        return
    if isinstance(result, Exception):
        future.set_exception(result)
    else:
        future.set_result(result)
