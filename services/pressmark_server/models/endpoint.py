"""Requests to one server with OpenAI's embeddings API, within its limits.

Its answers can quote the text or the key, so only their status is passed on.
"""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress

import httpx2
import numpy as np
import orjson
from numpy.typing import NDArray

from pressmark.v1.errors_pb2 import ErrorReason
from pressmark_server.errors import ServiceError
from pressmark_server.retry_after import seconds_to_wait
from pressmark_server.settings.models import EndpointSettings

# A slow CPU server needs about a minute for a full batch of long texts.
_BATCH_SECONDS = 120
# Rate limits are mostly by the minute. After this the job goes back to the queue, and is tried again later.
_PATIENCE_SECONDS = 300
# After a query has failed, the next ones fail at once for this long, so that searches do not each wait for a time-out.
_REST_SECONDS = 5
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.5, 30
# How servers refuse too many texts, or too many tokens.
_TOO_MUCH = (400, 413, 422)


class TooMuch(ServiceError):
    def __init__(self, endpoint: str, status: int) -> None:
        message = f"The endpoint {endpoint} refused a text (HTTP {status}); check the model's name and window"
        super().__init__(ErrorReason.ERROR_REASON_INVALID_REQUEST, message)


class Endpoint:
    """Shared by all the models that name it, as its limits are."""

    def __init__(self, name: str, settings: EndpointSettings) -> None:
        self._name, self._query_seconds = name, settings.query_seconds
        self.batch_size = settings.batch_size
        url = httpx2.URL(str(settings.url))
        self._url = url.copy_with(path=url.path.rstrip("/").removesuffix("/embeddings") + "/embeddings")
        headers = {"Authorization": f"Bearer {settings.api_key.get_secret_value().strip()}"} if settings.api_key else {}
        # A redirect would take the text to a server that the settings do not name.
        self._client = httpx2.AsyncClient(headers=headers, follow_redirects=False, timeout=None)
        self._turn = asyncio.Semaphore(settings.concurrency)
        self._limited_until = self._resting_until = 0.0

    async def embed_documents(self, model: str, texts: Sequence[str]) -> NDArray[np.float32]:
        """Waits for its turn, and for as long as the server asks."""
        async with self._turn:
            deadline, pause = time.monotonic() + _PATIENCE_SECONDS, _FIRST_PAUSE_SECONDS
            while self._limited_until < deadline:
                if (wait := self._limited_until - time.monotonic()) > 0:
                    await asyncio.sleep(wait)
                elif (vectors := await self._post(model, texts, _BATCH_SECONDS, pause)) is not None:
                    return vectors
                else:
                    pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)
        raise self.fault("is limiting requests")

    async def embed_query(self, model: str, text: str) -> NDArray[np.float32]:
        """Waits for nothing but one answer."""
        if time.monotonic() < max(self._resting_until, self._limited_until):
            raise self.fault("is unavailable")
        try:
            vectors = await self._post(model, [text], self._query_seconds, _FIRST_PAUSE_SECONDS)
        except ServiceError as error:
            # One caller's refused query says nothing about the next.
            if error.failure.retryable:
                self._resting_until = time.monotonic() + _REST_SECONDS
            raise
        if vectors is None:
            raise self.fault("is limiting requests")
        return vectors

    def fault(self, what: str) -> ServiceError:
        """A wrong key or a swapped model is no fault of the document's, so its job waits as it does in an outage."""
        return ServiceError(ErrorReason.ERROR_REASON_UNAVAILABLE, f"The endpoint {self._name} {what}; try again")

    async def close(self) -> None:
        await self._client.aclose()

    async def _post(self, model: str, texts: Sequence[str], seconds: float, pause: float) -> NDArray[np.float32] | None:
        """None if the server asks for a pause."""
        body = {"model": model, "input": texts, "encoding_format": "float"}
        try:
            async with asyncio.timeout(seconds):
                response = await self._client.post(self._url, json=body)
        except (httpx2.HTTPError, TimeoutError) as error:
            raise self.fault(f"did not answer ({type(error).__name__})") from None
        status, retry_after = response.status_code, response.headers.get("Retry-After", "")
        if status == 429 or (status == 503 and retry_after):
            asked = min(seconds_to_wait(retry_after), _PATIENCE_SECONDS)
            self._limited_until = max(self._limited_until, time.monotonic() + max(asked, pause))
            return None
        if status in _TOO_MUCH:
            raise TooMuch(self._name, status)
        if status != 200:
            raise self.fault(f"answered HTTP {status}")
        with suppress(ValueError, TypeError, KeyError):
            return _unit_vectors(response.content, len(texts))
        raise self.fault("did not give one vector for each text")


def _unit_vectors(content: bytes, count: int) -> NDArray[np.float32]:
    """A server may answer in any order."""
    items = sorted(orjson.loads(content)["data"], key=lambda item: item["index"])
    vectors = np.array([item["embedding"] for item in items], np.float32)
    if [item["index"] for item in items] != list(range(count)) or vectors.ndim != 2:
        raise ValueError
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    if not (np.isfinite(lengths).all() and lengths.all()):
        raise ValueError
    vectors /= lengths
    return vectors
