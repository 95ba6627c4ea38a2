"""The models that a process has loaded: an embedder for each live generation, and the reranker once it is wanted."""

import asyncio
import time
from collections.abc import Callable, Collection
from functools import partial
from typing import Generic, NamedTuple, TypeVar

import structlog

from pressmark_server.errors import ServiceError, invalid, unavailable
from pressmark_server.models.embedder import Embedder
from pressmark_server.models.endpoint import Endpoint
from pressmark_server.models.files import ModelFiles
from pressmark_server.models.names import ModelName
from pressmark_server.models.remote import RemoteEmbedder
from pressmark_server.models.reranker import Reranker
from pressmark_server.settings import Settings

# A load that failed is not tried again sooner, or each search would wait for a download to fail.
_RETRY_SECONDS = 10

_Model = TypeVar("_Model", bound=Embedder | RemoteEmbedder | Reranker)
_log = structlog.get_logger()


class Pinned(NamedTuple):
    name: str
    """With a folder's digest or an endpoint's dimension, so that a change to either is noticed."""
    dimension: int


class _Load(Generic[_Model]):
    """A model that is being loaded in a thread, or has been."""

    def __init__(self, name: str, load: Callable[[], _Model]) -> None:
        self._name, self._load = name, load
        self.problem, self._retry_time = "", 0.0
        self.task = asyncio.create_task(asyncio.to_thread(self._try))

    async def get(self, *, eager: bool = False) -> _Model:
        if self.task.done() and not self.task.result() and (eager or time.monotonic() > self._retry_time):
            self.task = asyncio.create_task(asyncio.to_thread(self._try))
        if model := await asyncio.shield(self.task):
            return model
        raise unavailable(f"The model {self._name}")

    def close(self) -> None:
        if model := self.task.result():
            model.close()

    def _try(self) -> _Model | None:
        try:
            return self._load()
        except Exception as error:  # The hub, its transports, the tokenizer and OpenVINO have no common base.
            _log.exception("model not loaded", model=self._name)
            unknown = f"the model {self._name} could not be loaded ({type(error).__name__}); the server's log says why"
            self.problem = error.message if isinstance(error, ServiceError) else unknown
            self._retry_time = time.monotonic() + _RETRY_SECONDS
            return None


class Embedders:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._endpoints = {name: Endpoint(name, endpoint) for name, endpoint in settings.endpoints.items()}
        self._loads: dict[str, _Load[Embedder | RemoteEmbedder]] = {}
        self._reranker: _Load[Reranker] | None = None

    async def get(self, model: str) -> Embedder | RemoteEmbedder:
        return await self._start(model).get()

    async def reranker(self) -> Reranker:
        """Loaded, and downloaded if need be, when it is first asked for."""
        name = self._settings.reranker
        self._reranker = self._reranker or _Load(name, partial(Reranker, name, self._settings.cache_dir))
        return await self._reranker.get()

    async def pin(self, model: str) -> Pinned:
        """Tries a model out for a new generation. If it cannot be used, the error says why."""
        name = ModelName.parse(model)
        if name.endpoint:
            dimension = (await self._endpoint(name).embed_documents(name.remote, ["Pressmark"])).shape[1]
            if name.dimension not in (None, dimension):
                raise invalid(f"the model gives {dimension} dimensions, and its name says {name.dimension}")
            name = name.model_copy(update={"dimension": dimension})
        elif name.is_folder:
            name = await asyncio.to_thread(lambda: ModelFiles(name, None).pinned())
        load = self._start(str(name))
        try:
            embedder = await load.get(eager=True)
        except ServiceError:
            raise invalid(load.problem) from None
        return Pinned(str(name), embedder.dimension)

    def keep(self, models: Collection[str]) -> None:
        """Starts loading these models, so that no search has to wait for one, and frees the others."""
        for model in models:
            self._start(model)
        for model in [model for model, load in self._loads.items() if load.task.done() and model not in models]:
            self._loads.pop(model).close()

    async def close(self) -> None:
        for load in [*self._loads.values(), self._reranker]:
            if load:
                await load.task
                load.close()
        for endpoint in self._endpoints.values():
            await endpoint.close()

    def _start(self, model: str) -> _Load[Embedder | RemoteEmbedder]:
        if model not in self._loads:
            self._loads[model] = _Load(model, partial(self._load, model))
        return self._loads[model]

    def _load(self, model: str) -> Embedder | RemoteEmbedder:
        name = ModelName.parse(model)
        if name.endpoint:
            return RemoteEmbedder(name, self._endpoint(name), self._settings.cache_dir)
        return Embedder(model, self._settings.cache_dir)

    def _endpoint(self, name: ModelName) -> Endpoint:
        if name.endpoint not in self._endpoints:
            raise invalid(f"PRESSMARK_ENDPOINTS has no endpoint named {name.endpoint}")
        return self._endpoints[name.endpoint]
