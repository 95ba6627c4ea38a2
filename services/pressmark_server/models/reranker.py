"""A cross-encoder: it reads a query together with each passage, and says how well the passage answers."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from pressmark_server.errors import invalid
from pressmark_server.models.files import ModelFiles
from pressmark_server.models.names import ModelName
from pressmark_server.models.streams import Streams
from pressmark_server.models.tokenizer import Tokenizer


class Reranker:
    def __init__(self, model: str, cache_dir: Path | None) -> None:
        self._tokenizer = Tokenizer(model, cache_dir)
        self._streams = Streams(ModelFiles(ModelName.parse(model), cache_dir), "score")
        if self._streams.encoder.shape != (1,):
            self.close()
            raise invalid(f"the reranker {model} does not give one score for a pair of texts")

    async def score(self, query: str, texts: Sequence[str]) -> list[float]:
        """From 0 to 1 for each text, in order. Calls are served in turn; cancelling one drops its queued work."""
        pairs = await asyncio.to_thread(self._tokenizer.encode_pairs, query, texts)
        logits = (await self._streams.run(pairs.rows, pairs.second_from))[:, 0].astype(np.float64)
        return [float(score) for score in np.exp(-np.logaddexp(0, -logits))]

    def close(self) -> None:
        self._streams.close()
