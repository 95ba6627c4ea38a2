"""Text to vectors on this machine, with queries ahead of documents."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from pressmark_server.models.files import ModelFiles
from pressmark_server.models.names import ModelName
from pressmark_server.models.streams import Streams
from pressmark_server.models.tokenizer import Tokenizer


class Embedder:
    def __init__(self, model: str, cache_dir: Path | None) -> None:
        files = ModelFiles(ModelName.parse(model), cache_dir)
        if files.name.digest:
            files.pinned()
        self.tokenizer = Tokenizer(model, cache_dir)
        self._streams = Streams(files, "embed")
        self.dimension = self._streams.encoder.shape[0]

    async def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One unit vector for each text, in order. Calls are served in turn; cancelling one drops its queued work."""
        return await self._embed([self.tokenizer.document_prefix + text for text in texts], urgent=False)

    async def embed_query(self, text: str) -> NDArray[np.float32]:
        """The unit vector of as much of `text` as fits the window. It waits for one running batch at most."""
        vector: NDArray[np.float32] = (await self._embed([self.tokenizer.query_prefix + text], urgent=True))[0]
        return vector

    def close(self) -> None:
        self._streams.close()

    async def _embed(self, texts: Sequence[str], *, urgent: bool) -> NDArray[np.float32]:
        if sum(map(len, texts)) <= self.tokenizer.window:  # Quicker than handing it to a thread.
            ids = [self.tokenizer.encode(text) for text in texts]
        else:
            ids = await asyncio.to_thread(lambda: [self.tokenizer.encode(text) for text in texts])
        vectors = await self._streams.run(ids, urgent=urgent)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors
