"""One model at work on every core that the process may use, with urgent batches ahead of the others."""

import asyncio
import itertools
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, PriorityQueue
from typing import NamedTuple

import loky
import numpy as np
from numpy.typing import NDArray

from pressmark_server.errors import unavailable
from pressmark_server.models.encoder import Encoder, padded_length
from pressmark_server.models.files import ModelFiles
from pressmark_server.models.network import Task

# Padding included. Documents gain 6% from the larger size. One search's passages must be spread over the cores.
_BATCH_TOKENS: dict[Task, int] = {"embed": 1024, "score": 512}

_STOP, _URGENT, _IN_TURN = range(3)


class _Batch(NamedTuple):
    """Sorts into the order of service. No two batches agree in the first three fields."""

    priority: int
    call: int
    number: int
    ids: list[list[int]]
    second_from: int | None
    output: Future[NDArray[np.float32]]


class Streams:
    """Each model has threads of its own, so none waits for another's batches: they only share the cores."""

    def __init__(self, files: ModelFiles, task: Task) -> None:
        # Unlike `os.cpu_count`, this honours the affinity mask and a container's CPU limit.
        cores = loky.cpu_count()
        self.encoder = Encoder(files, task, streams=cores)
        self._queue: PriorityQueue[_Batch] = PriorityQueue()
        self._batch_tokens = _BATCH_TOKENS[task]
        self._calls = itertools.count()
        self._closed = False
        self._closing = threading.Lock()
        # A thread for each stream, because OpenVINO's AsyncInferQueue can hang with a Python callback.
        self._threads = [threading.Thread(target=self._serve, name=task, daemon=True) for _ in range(cores)]
        for thread in self._threads:
            thread.start()

    async def run(
        self, ids: list[list[int]], second_from: int | None = None, *, urgent: bool = False
    ) -> NDArray[np.float32]:
        """The output for each row of ids. Calls are served in turn; cancelling one drops its queued work."""
        call, priority = next(self._calls), _URGENT if urgent else _IN_TURN
        groups = list(_alike_in_length(ids, self._batch_tokens))
        batches = [
            _Batch(priority, call, number, [ids[row] for row in rows], second_from, Future())
            for number, rows in enumerate(groups)
        ]
        with self._closing:
            if self._closed:
                raise unavailable("The model")
            for batch in batches:
                self._queue.put(batch)
        output = np.empty((len(ids), *self.encoder.shape), np.float32)
        try:
            for rows, batch in zip(groups, batches, strict=True):
                output[rows] = await asyncio.wrap_future(batch.output)
        finally:
            for batch in batches:
                batch.output.cancel()
        return output

    def close(self) -> None:
        """Waits for the running batches. Calls that still have work queued fail as unavailable."""
        with self._closing:
            self._closed = True
            for number in range(len(self._threads)):
                self._queue.put(_Batch(_STOP, next(self._calls), number, [], None, Future()))
        for thread in self._threads:
            thread.join()
        while not self._queue.empty():
            waiting = self._queue.get().output
            if waiting.set_running_or_notify_cancel():
                waiting.set_exception(unavailable("The model"))

    def _serve(self) -> None:
        request = self.encoder.new_request()
        while (first := self._queue.get()).priority != _STOP:
            batches = [each for each in self._with_other_queries(first) if each.output.set_running_or_notify_cancel()]
            if not batches:
                continue
            try:
                rows = self.encoder.run(request, [ids for each in batches for ids in each.ids], first.second_from)
            except Exception as error:
                for each in batches:
                    each.output.set_exception(error)
                continue
            for each in batches:
                each.output.set_result(rows[: len(each.ids)])
                rows = rows[len(each.ids) :]

    def _with_other_queries(self, first: _Batch) -> list[_Batch]:
        """A query is so short that loading the weights is most of its cost, which those that wait can share."""
        batches, longest = [first], len(first.ids[0])
        with suppress(Empty):
            while first.priority == _URGENT:
                other = self._queue.get_nowait()
                if other.priority == _URGENT:
                    longest = max(longest, len(other.ids[0]))
                if other.priority != _URGENT or longest * (len(batches) + 1) > self._batch_tokens:
                    self._queue.put(other)
                    break
                batches.append(other)
        return batches


def _alike_in_length(ids: list[list[int]], tokens: int) -> Iterator[list[int]]:
    """Row numbers in batches that need little padding, longest first, so that the cores finish together."""
    rows = sorted(range(len(ids)), key=lambda row: -len(ids[row]))
    start = 0
    while start < len(rows):
        size = max(1, tokens // padded_length(len(ids[rows[start]])))
        yield rows[start : start + size]
        start += size
