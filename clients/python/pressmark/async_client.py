"""The asyncio client. Its methods are those of `Client`, and are documented there."""

import asyncio
import inspect
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from pathlib import Path
from typing import Any, Self, TypeVar, Unpack

import grpc

from pressmark import _requests, _transfers
from pressmark._retries import Refresh, Retries, Watch, at_rest
from pressmark.channel import DEFAULT_TIMEOUT, CallOptions, call_options, channel_options
from pressmark.errors import PressmarkError
from pressmark.v1 import content_pb2, document_pb2, parse_service_pb2
from pressmark.v1 import document_service_pb2 as documents
from pressmark.v1 import index_service_pb2 as index
from pressmark.v1 import job_service_pb2 as jobs
from pressmark.v1 import review_service_pb2 as reviews
from pressmark.v1 import search_service_pb2 as searches
from pressmark.v1.document_pb2 import Revision
from pressmark.v1.document_service_pb2_grpc import DocumentServiceStub
from pressmark.v1.index_service_pb2_grpc import IndexServiceStub
from pressmark.v1.job_pb2 import Job, JobState
from pressmark.v1.job_service_pb2_grpc import JobServiceStub
from pressmark.v1.parse_service_pb2 import ParseOptions
from pressmark.v1.parse_service_pb2_grpc import ParseServiceStub
from pressmark.v1.review_service_pb2_grpc import ReviewServiceStub
from pressmark.v1.search_service_pb2_grpc import SearchServiceStub

_T = TypeVar("_T")


class AsyncClient:
    """`Client` for asyncio. Make it inside the event loop that will use it. The token function may be async."""

    def __init__(
        self,
        target: str,
        *,
        token: str | Callable[[], str | Awaitable[str]],
        timeout: float = DEFAULT_TIMEOUT,
        credentials: grpc.ChannelCredentials | None = None,
    ) -> None:
        self._token, self._timeout = token, timeout
        if credentials is None:
            self._channel = grpc.aio.insecure_channel(target, channel_options(target))
        else:
            self._channel = grpc.aio.secure_channel(target, credentials, channel_options(target))
        self._documents, self._jobs = DocumentServiceStub(self._channel), JobServiceStub(self._channel)
        self._search, self._parse = SearchServiceStub(self._channel), ParseServiceStub(self._channel)
        self._index, self._reviews = IndexServiceStub(self._channel), ReviewServiceStub(self._channel)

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

    async def update(self, document_id: str, **options: Unpack[_requests.UpdateOptions]) -> Job:
        return await self._call(self._documents.UpdateDocument, _requests.update_request(document_id, **options))

    async def delete(self, document_id: str, **guards: Unpack[_requests.GuardOptions]) -> Job:
        return await self._call(
            self._documents.Delete, documents.DeleteRequest(document_id=document_id, **_requests.guarded(guards))
        )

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

    async def get_job(self, job_id: str) -> Job:
        return await self._call(self._jobs.GetJob, jobs.GetJobRequest(job_id=job_id))

    async def refresh(self, known: Iterable[Job]) -> list[Job]:
        refresh = Refresh(known)
        for request in refresh.requests():
            refresh.take(await self._call(self._jobs.BatchGetJobs, request))
        return refresh.jobs

    async def get_document(self, document_id: str) -> document_pb2.Document:
        return await self._call(self._documents.GetDocument, documents.GetDocumentRequest(document_id=document_id))

    def list_documents(self) -> AsyncIterator[document_pb2.Document]:
        request = documents.ListDocumentsRequest(page_size=_requests.PAGE_SIZE)
        return self._list(self._documents.ListDocuments, request, "documents")

    def list_chunks(self, document_id: str) -> AsyncIterator[content_pb2.Chunk]:
        request = documents.ListChunksRequest(document_id=document_id, page_size=_requests.PAGE_SIZE)
        return self._list(self._documents.ListChunks, request, "chunks")

    async def get_parsed_document(self, document_id: str, *, revision: int = 0) -> content_pb2.ParsedDocument:
        request = documents.GetParsedDocumentRequest(document_id=document_id, revision=revision)
        return await self._call(self._documents.GetParsedDocument, request)

    async def get_image(self, document_id: str, image_id: str, *, revision: int = 0) -> content_pb2.ImageContent:
        request = documents.GetImageRequest(document_id=document_id, image_id=image_id, revision=revision)
        return await self._call(self._documents.GetImage, request)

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

    async def search(
        self, query: str, top_k: int = 10, *, authorities: Iterable[document_pb2.Authority.ValueType] = ()
    ) -> searches.SearchResponse:
        request = searches.SearchRequest(query=query, top_k=top_k, authorities=authorities)
        return await self._call(self._search.Search, request)

    async def parse(
        self, content: bytes | Path, *, filename: str | None = None, options: ParseOptions | None = None
    ) -> parse_service_pb2.ParseResponse:
        return await self._call(
            self._parse.Parse, await asyncio.to_thread(_requests.parse_request, content, filename, options)
        )

    async def rollback(
        self,
        document_id: str,
        revision: int,
        *,
        access: documents.RollbackAccess.ValueType = documents.ROLLBACK_ACCESS_UNSPECIFIED,
        **guards: Unpack[_requests.GuardOptions],
    ) -> Job:
        request = documents.RollbackRequest(
            document_id=document_id, revision=revision, access=access, **_requests.guarded(guards)
        )
        return await self._call(self._documents.Rollback, request)

    async def reprocess(self, document_id: str, **guards: Unpack[_requests.GuardOptions]) -> Job:
        return await self._call(
            self._documents.Reprocess, documents.ReprocessRequest(document_id=document_id, **_requests.guarded(guards))
        )

    async def cancel(self, job: Job | str) -> Job:
        return await self._call(
            self._jobs.CancelJob, jobs.CancelJobRequest(job_id=job if isinstance(job, str) else job.id)
        )

    def list_jobs(
        self, *, document_id: str = "", state: JobState.ValueType = JobState.JOB_STATE_UNSPECIFIED
    ) -> AsyncIterator[Job]:
        request = jobs.ListJobsRequest(document_id=document_id, state=state, page_size=_requests.PAGE_SIZE)
        return self._list(self._jobs.ListJobs, request, "jobs")

    async def list_revisions(self, document_id: str) -> list[Revision]:
        response = await self._call(
            self._documents.ListRevisions, documents.ListRevisionsRequest(document_id=document_id)
        )
        return list(response.revisions)

    async def get_chunk(self, chunk_id: str) -> searches.GetChunkResponse:
        return await self._call(self._search.GetChunk, searches.GetChunkRequest(chunk_id=chunk_id))

    def list_held(self) -> AsyncIterator[document_pb2.Document]:
        return self._list(self._reviews.ListHeld, reviews.ListHeldRequest(page_size=_requests.PAGE_SIZE), "documents")

    async def approve(self, document_id: str, revision: int, *, note: str = "") -> Job:
        request = reviews.ApproveRequest(document_id=document_id, revision=revision, note=note)
        return await self._call(self._reviews.Approve, request)

    async def reject(self, document_id: str, revision: int, *, note: str = "") -> Job:
        request = reviews.RejectRequest(document_id=document_id, revision=revision, note=note)
        return await self._call(self._reviews.Reject, request)

    async def start_rebuild(
        self, profile: index.IndexProfile | None = None, *, standby: bool = False
    ) -> index.Generation:
        return await self._call(self._index.StartRebuild, index.StartRebuildRequest(profile=profile, standby=standby))

    async def list_generations(self) -> list[index.Generation]:
        response = await self._call(self._index.ListGenerations, index.ListGenerationsRequest())
        return list(response.generations)

    async def promote(self, generation: str) -> index.Generation:
        return await self._call(self._index.Promote, index.PromoteRequest(generation=generation))

    async def drop_generation(self, generation: str) -> None:
        await self._call(self._index.DropGeneration, index.DropGenerationRequest(generation=generation))

    async def erase_tenant(self, tenant: str) -> index.EraseTenantResponse:
        return await self._call(self._index.EraseTenant, index.EraseTenantRequest(tenant=tenant))

    async def _list(self, rpc: Callable[..., Any], request: Any, field: str) -> AsyncIterator[Any]:
        while True:
            page = await self._call(rpc, request)
            for item in getattr(page, field):
                yield item
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token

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
