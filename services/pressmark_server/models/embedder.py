"""Text to vectors, on every core that the process may use, with queries ahead of documents."""

import asyncio
import itertools
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from pathlib import Path
from queue import PriorityQueue
from typing import NamedTuple

import loky
import numpy as np
from numpy.typing import NDArray

from pressmark_server.errors import unavailable
from pressmark_server.models.encoder import Encoder
from pressmark_server.models.tokenizer import Tokenizer

# Padding included. Larger batches measured no faster, and a query may have to wait for one (docs/chunking.md).
BATCH_TOKENS = 512

_STOP, _QUERY, _DOCUMENTS = range(3)


class _Batch(NamedTuple):
    """Sorts into the order of service. No two batches agree in the first three fields."""

    priority: int
    call: int
    number: int
    ids: list[list[int]]
    vectors: Future[NDArray[np.float32]]


class Embedder:
    def __init__(self, model: str, cache_dir: Path | None) -> None:
        # Unlike `os.cpu_count`, this honours the affinity mask and a container's CPU limit.
        cores = loky.cpu_count()
        self.tokenizer = Tokenizer(model, cache_dir)
        self._encoder = Encoder(model, cache_dir, streams=cores)
        self.dimension = self._encoder.dimension
        self._queue: PriorityQueue[_Batch] = PriorityQueue()
        self._calls = itertools.count()
        self._closed = False
        self._closing = threading.Lock()
        # A thread for each stream, because OpenVINO's AsyncInferQueue can hang with a Python callback.
        self._threads = [threading.Thread(target=self._serve, name="embedder", daemon=True) for _ in range(cores)]
        for thread in self._threads:
            thread.start()

    async def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One unit vector for each text, in order. Calls are served in turn; cancelling one drops its queued work."""
        return await self._embed(texts, _DOCUMENTS)

    async def embed_query(self, text: str) -> NDArray[np.float32]:
        """The unit vector of as much of `text` as fits the window. It waits for one running batch at most."""
        vector: NDArray[np.float32] = (await self._embed([text], _QUERY))[0]
        return vector

    def close(self) -> None:
        """Waits for the running batches. Calls that still have work queued fail as unavailable."""
        with self._closing:
            self._closed = True
            for number in range(len(self._threads)):
                self._queue.put(_Batch(_STOP, next(self._calls), number, [], Future()))
        for thread in self._threads:
            thread.join()
        while not self._queue.empty():
            waiting = self._queue.get().vectors
            if waiting.set_running_or_notify_cancel():
                waiting.set_exception(unavailable("the embedder"))

    async def _embed(self, texts: Sequence[str], priority: int) -> NDArray[np.float32]:
        call = next(self._calls)
        if sum(map(len, texts)) <= self.tokenizer.window:  # Quicker than handing it to a thread.
            ids = [self.tokenizer.encode(text) for text in texts]
        else:
            ids = await asyncio.to_thread(lambda: [self.tokenizer.encode(text) for text in texts])
        groups = list(_alike_in_length(ids))
        batches = [
            _Batch(priority, call, number, [ids[row] for row in rows], Future()) for number, rows in enumerate(groups)
        ]
        with self._closing:
            if self._closed:
                raise unavailable("the embedder")
            for batch in batches:
                self._queue.put(batch)
        vectors = np.empty((len(texts), self.dimension), np.float32)
        try:
            for rows, batch in zip(groups, batches, strict=True):
                vectors[rows] = await asyncio.wrap_future(batch.vectors)
        finally:
            for batch in batches:
                batch.vectors.cancel()
        return vectors

    def _serve(self) -> None:
        request = self._encoder.new_request()
        while (batch := self._queue.get()).priority != _STOP:
            if batch.vectors.set_running_or_notify_cancel():
                try:
                    batch.vectors.set_result(self._encoder.run(request, batch.ids))
                except Exception as error:
                    batch.vectors.set_exception(error)


def _alike_in_length(ids: list[list[int]]) -> Iterator[list[int]]:
    """Row numbers in batches that need little padding, longest first, so that the cores finish together."""
    rows = sorted(range(len(ids)), key=lambda row: -len(ids[row]))
    start = 0
    while start < len(rows):
        size = max(1, BATCH_TOKENS // len(ids[rows[start]]))
        yield rows[start : start + size]
        start += size
