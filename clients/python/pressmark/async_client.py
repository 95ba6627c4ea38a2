"""The asyncio client. Its methods are those of `Client`, and are documented there."""

import asyncio
import inspect
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from pathlib import Path
from typing import Any, Self, TypeVar, Unpack

import grpc

from pressmark import _requests, _transfers
from pressmark._calls import Call, Pages
from pressmark._methods import Methods
from pressmark._retries import Refresh, Retries, Watch, at_rest
from pressmark.channel import DEFAULT_TIMEOUT, CallOptions, call_options, channel_options, protection
from pressmark.errors import PressmarkError
from pressmark.v1 import document_service_pb2 as documents
from pressmark.v1 import job_service_pb2 as jobs
from pressmark.v1 import parse_service_pb2
from pressmark.v1.document_service_pb2_grpc import DocumentServiceStub
from pressmark.v1.job_pb2 import Job
from pressmark.v1.job_service_pb2_grpc import JobServiceStub
from pressmark.v1.parse_service_pb2 import ParseOptions
from pressmark.v1.parse_service_pb2_grpc import ParseServiceStub

_T = TypeVar("_T")


class AsyncClient(Methods):
    """`Client` for asyncio. Make it inside the event loop that will use it. The token function may be async."""

    def __init__(
        self,
        target: str,
        *,
        token: str | Callable[[], str | Awaitable[str]],
        timeout: float = DEFAULT_TIMEOUT,
        credentials: grpc.ChannelCredentials | None = None,
        plaintext: bool = False,
    ) -> None:
        self._token, self._timeout = token, timeout
        if (credentials := protection(target, credentials, plaintext)) is None:
            channel = grpc.aio.insecure_channel(target, channel_options(target))
        else:
            channel = grpc.aio.secure_channel(target, credentials, channel_options(target))
        self._stubs = {}
        self._documents, self._jobs = DocumentServiceStub(channel), JobServiceStub(channel)
        self._channel, self._parse = channel, ParseServiceStub(channel)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._channel.close(None)

    async def ingest(self, document_id: str, content: bytes | Path, **options: Unpack[_requests.IngestOptions]) -> Job:
        plan = await asyncio.to_thread(_transfers.plan_one, document_id, content, options)
        if isinstance(plan, _transfers.Upload):
            return await self._upload(plan)
        return await self._call(self._documents.Ingest, plan)

    async def ingest_many(self, requests: Iterable[documents.IngestRequest]) -> list[documents.IngestResult]:
        results = []
        for plan in _transfers.plan_many(requests):
            if isinstance(plan, _transfers.Batch):
                results += await self._send_batch(plan)
                continue
            try:
                results.append(documents.IngestResult(job=await self._upload(plan)))
            except PressmarkError as error:
                results.append(_transfers.refusal(error))
        return results

    async def wait(self, job: Job | str, timeout: float | None = None) -> Job:
        if isinstance(job, Job) and at_rest(job):
            return job
        async for update in self.watch(job, timeout):
            last = update
        return last

    async def watch(self, job: Job | str, timeout: float | None = None) -> AsyncIterator[Job]:
        watch = Watch(job, timeout, self._timeout)
        request = jobs.WatchJobRequest(job_id=watch.job_id)
        while not watch.done:
            stream = self._jobs.WatchJob(request, **await self._options(watch.stream_timeout))
            try:
                async for update in stream:
                    if watch.is_news(update):
                        yield update
            except grpc.RpcError as failure:
                await asyncio.sleep(watch.pause_after(failure))
            finally:
                stream.cancel()

    async def refresh(self, known: Iterable[Job]) -> list[Job]:
        refresh = Refresh(known)
        for request in refresh.requests():
            refresh.take(await self._call(self._jobs.BatchGetJobs, request))
        return refresh.jobs

    async def download(self, document_id: str, *, revision: int = 0) -> bytes:
        return b"".join([piece async for piece in self.stream_download(document_id, revision=revision)])

    async def stream_download(self, document_id: str, *, revision: int = 0) -> AsyncIterator[bytes]:
        request = documents.DownloadRequest(document_id=document_id, revision=revision)
        retries = Retries(self._timeout)
        while True:
            stream = self._documents.Download(request, **await self._options(retries.remaining))
            try:
                async for piece in stream:
                    retries.allowed = False
                    yield piece.data
                return
            except grpc.RpcError as failure:
                await asyncio.sleep(retries.pause_after(failure))
            finally:
                stream.cancel()

    async def parse(
        self, content: bytes | Path, *, filename: str | None = None, options: ParseOptions | None = None
    ) -> parse_service_pb2.ParseResponse:
        return await self._call(
            self._parse.Parse,
            await asyncio.to_thread(_requests.parse_request, content, filename, options),
        )

    async def _make(self, call: Call[Any]) -> Any:
        return call.unwrap(await self._call(call.rpc, call.request))

    async def _list(self, pages: Pages[Any]) -> AsyncIterator[Any]:
        while True:
            page = await self._call(pages.rpc, pages.request)
            for item in getattr(page, pages.field):
                yield item
            if not page.next_page_token:
                return
            pages.request.page_token = page.next_page_token

    async def _upload(self, upload: _transfers.Upload) -> Job:
        async def send(upload: _transfers.Upload, **options: Unpack[CallOptions]) -> Job:
            return await self._documents.Upload(_in_thread(upload), **options)

        with upload.reading():
            return await self._call(send, upload, upload.extra_seconds)

    async def _send_batch(self, batch: _transfers.Batch) -> list[documents.IngestResult]:
        retries = Retries(self._timeout)
        while not batch.settle(await self._call(self._documents.BatchIngest, batch.request)):
            if (pause := retries.next_pause()) is None:
                break
            await asyncio.sleep(pause)
        return batch.results

    async def _call(self, rpc: Callable[..., Awaitable[_T]], request: object, extra_seconds: float = 0) -> _T:
        retries = Retries(self._timeout + extra_seconds)
        while True:
            try:
                return await rpc(request, **await self._options(retries.remaining))
            except grpc.RpcError as failure:
                await asyncio.sleep(retries.pause_after(failure))

    async def _options(self, timeout: float) -> CallOptions:
        token = self._token() if callable(self._token) else self._token
        return call_options(await token if inspect.isawaitable(token) else token, timeout)


async def _in_thread(items: Iterable[_T]) -> AsyncIterator[_T]:
    """Keeps the reading of a file off the event loop."""
    iterator = iter(items)
    while (item := await asyncio.to_thread(next, iterator, None)) is not None:
        yield item
