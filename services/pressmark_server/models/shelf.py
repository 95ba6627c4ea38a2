"""The embedders that a process has loaded: one for each model that a live generation uses."""

import asyncio
from collections.abc import Collection
from pathlib import Path

import structlog

from pressmark_server.errors import unavailable
from pressmark_server.models.embedder import Embedder
from pressmark_server.models.reranker import Reranker
from pressmark_server.settings import Settings

_log = structlog.get_logger()


class Embedders:
    def __init__(self, cache_dir: Path | None) -> None:
        self._cache_dir = cache_dir
        self._loads: dict[str, asyncio.Task[Embedder | None]] = {}
        self._reranker: asyncio.Task[Reranker] | None = None

    async def reranker(self) -> Reranker:
        """Loaded, and downloaded if need be, when it is first asked for."""
        model = Settings().reranker
        load = self._reranker = self._reranker or asyncio.create_task(
            asyncio.to_thread(Reranker, model, self._cache_dir)
        )
        try:
            return await asyncio.shield(load)
        except Exception:
            _log.exception("model not loaded", model=model)
            self._reranker = None
            raise unavailable(f"The model {model}") from None

    async def get(self, model: str) -> Embedder:
        load = self._start(model)
        if embedder := await asyncio.shield(load):
            return embedder
        if self._loads.get(model) is load:
            del self._loads[model]
        raise unavailable(f"The model {model}")

    def keep(self, models: Collection[str]) -> None:
        """Starts loading these models, so that no search has to wait for one, and frees the others."""
        for model in models:
            self._start(model)
        for model in [model for model, load in self._loads.items() if load.done() and model not in models]:
            if embedder := self._loads.pop(model).result():
                embedder.close()

    async def close(self) -> None:
        await asyncio.gather(*self._loads.values())
        self.keep(())

    def _start(self, model: str) -> asyncio.Task[Embedder | None]:
        if model not in self._loads:
            self._loads[model] = asyncio.create_task(asyncio.to_thread(self._load, model))
        return self._loads[model]

    def _load(self, model: str) -> Embedder | None:
        try:
            return Embedder(model, self._cache_dir)
        except Exception:  # The hub, its transports, the tokenizer and OpenVINO have no common base.
            _log.exception("model not loaded", model=model)
            return None
