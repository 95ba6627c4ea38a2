"""Text to vectors at an endpoint."""

import asyncio
import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from cachetools import TTLCache
from numpy.typing import NDArray

from pressmark_server.models.endpoint import Endpoint, TooMuch
from pressmark_server.models.names import ModelName
from pressmark_server.models.tokenizer import Tokenizer

# Several times what a worker has in hand at once, for longer than it pauses between tries.
_KEPT_VECTORS, _KEPT_SECONDS = 8192, 3600


class RemoteEmbedder:
    """Loading it makes no request, so a process starts while the endpoint is down."""

    def __init__(self, name: ModelName, endpoint: Endpoint, cache_dir: Path | None) -> None:
        self.dimension = name.dimension or 0
        self.tokenizer = Tokenizer(str(name), cache_dir)
        self._model, self._endpoint = name.remote, endpoint
        self._batch_size = endpoint.batch_size
        # What a call that failed had been given, for its next try. Once a call returns, the index keeps its vectors.
        self._paid_for: TTLCache[bytes, NDArray[np.float32]] = TTLCache(_KEPT_VECTORS, _KEPT_SECONDS)

    async def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One unit vector for each text, in order."""
        inputs = [self.tokenizer.document_prefix + text for text in texts]
        found = {text: kept for text in inputs if (kept := self._paid_for.pop(_digest(text), None)) is not None}
        wanted = [text for text in dict.fromkeys(inputs) if text not in found]
        batches = [wanted[start : start + self._batch_size] for start in range(0, len(wanted), self._batch_size)]
        try:
            # A failure does not cancel the other batches, whose answers are paid for either way.
            for outcome in await asyncio.gather(
                *(self._fetch(each, found) for each in batches), return_exceptions=True
            ):
                if outcome:
                    raise outcome
        except BaseException:
            self._paid_for.update((_digest(text), vector) for text, vector in found.items())
            raise
        return np.array([found[text] for text in inputs], np.float32).reshape(len(texts), self.dimension)

    async def embed_query(self, text: str) -> NDArray[np.float32]:
        """The unit vector of as much of `text` as fits the window."""
        text = self.tokenizer.query_prefix + text
        while (count := self.tokenizer.count(text)) > self.tokenizer.window:
            text = text[: len(text) * self.tokenizer.window // count]
        vector: NDArray[np.float32] = self._checked(await self._endpoint.embed_query(self._model, text))[0]
        return vector

    def close(self) -> None:
        self._paid_for.clear()

    async def _fetch(self, batch: list[str], found: dict[str, NDArray[np.float32]]) -> None:
        try:
            vectors = await self._endpoint.embed_documents(self._model, batch)
        except TooMuch:
            if len(batch) == 1:
                raise
            half = (len(batch) + 1) // 2
            await self._fetch(batch[:half], found)
            await self._fetch(batch[half:], found)
            # Every text was taken in the end, so it was the batch that was too large.
            self._batch_size = min(self._batch_size, half)
        else:
            found.update(zip(batch, self._checked(vectors), strict=True))

    def _checked(self, vectors: NDArray[np.float32]) -> NDArray[np.float32]:
        if vectors.shape[1] != self.dimension:
            raise self._endpoint.fault(f"gives {vectors.shape[1]} dimensions where {self.dimension} are expected")
        return vectors


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()
