"""The blocking client."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, Self, TypeVar, Unpack

import grpc

from pressmark import _requests, _transfers
from pressmark._retries import Refresh, Retries, Watch, at_rest
from pressmark.channel import DEFAULT_TIMEOUT, CallOptions, call_options, channel_options
from pressmark.errors import PressmarkError
from pressmark.v1 import document_service_pb2 as documents
from pressmark.v1 import index_service_pb2 as index
from pressmark.v1 import job_service_pb2 as jobs
from pressmark.v1 import review_service_pb2 as reviews
from pressmark.v1 import search_service_pb2 as searches
from pressmark.v1.content_pb2 import Chunk, ImageContent, ParsedDocument
from pressmark.v1.document_pb2 import Authority, Document, Revision
from pressmark.v1.document_service_pb2_grpc import DocumentServiceStub
from pressmark.v1.index_service_pb2_grpc import IndexServiceStub
from pressmark.v1.job_pb2 import Job, JobState
from pressmark.v1.job_service_pb2_grpc import JobServiceStub
from pressmark.v1.parse_service_pb2 import ParseOptions, ParseResponse
from pressmark.v1.parse_service_pb2_grpc import ParseServiceStub
from pressmark.v1.review_service_pb2_grpc import ReviewServiceStub
from pressmark.v1.search_service_pb2_grpc import SearchServiceStub

_Response = TypeVar("_Response")


class Client:
    """A connection to Pressmark, which threads can share.

    `token` is a JWT, or a function that is asked for one before each attempt. `timeout` is the deadline of each call
    in seconds, retries included. Without `credentials`, such as `grpc.ssl_channel_credentials()`, nothing is encrypted.
    """

    def __init__(
        self,
        target: str,
        *,
        token: str | Callable[[], str],
        timeout: float = DEFAULT_TIMEOUT,
        credentials: grpc.ChannelCredentials | None = None,
    ) -> None:
        self._token, self._timeout = token, timeout
        if credentials is None:
            self._channel = grpc.insecure_channel(target, channel_options(target))
        else:
            self._channel = grpc.secure_channel(target, credentials, channel_options(target))
        self._documents, self._jobs = DocumentServiceStub(self._channel), JobServiceStub(self._channel)
        self._search, self._parse = SearchServiceStub(self._channel), ParseServiceStub(self._channel)
        self._index, self._reviews = IndexServiceStub(self._channel), ReviewServiceStub(self._channel)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._channel.close()

    def ingest(self, document_id: str, content: bytes | Path, **options: Unpack[_requests.IngestOptions]) -> Job:
        """Stores a file as the document's next revision, and returns its job at once. A large file is streamed.

        The options are those of `ingest_request`; `allow` or `allow_users` is required.
        """
        plan = _transfers.plan_one(document_id, content, options)
        return self._upload(plan) if isinstance(plan, _transfers.Upload) else self._call(self._documents.Ingest, plan)

    def ingest_many(self, requests: Iterable[documents.IngestRequest]) -> list[documents.IngestResult]:
        """Ingests any number of files in few round trips. Each result, in order, has a `job` or a `failure`."""
        results = []
        for plan in _transfers.plan_many(requests):
            if isinstance(plan, _transfers.Batch):
                results += self._send_batch(plan)
                continue
            try:
                results.append(documents.IngestResult(job=self._upload(plan)))
            except PressmarkError as error:
                results.append(_transfers.refusal(error))
        return results

    def update(self, document_id: str, **options: Unpack[_requests.UpdateOptions]) -> Job:
        """Changes the labels that are given. Giving any of the four access lists replaces all four."""
        return self._call(self._documents.UpdateDocument, _requests.update_request(document_id, **options))

    def delete(self, document_id: str, **guards: Unpack[_requests.GuardOptions]) -> Job:
        """Withdraws a document at once. The job erases its stored copies."""
        return self._call(
            self._documents.Delete, documents.DeleteRequest(document_id=document_id, **_requests.guarded(guards))
        )

    def wait(self, job: Job | str, timeout: float | None = None) -> Job:
        """The job once it is at rest, which includes failed. Raises DeadlineError after `timeout` seconds."""
        if isinstance(job, Job) and at_rest(job):
            return job
        return deque(self.watch(job, timeout), maxlen=1).pop()

    def watch(self, job: Job | str, timeout: float | None = None) -> Iterator[Job]:
        """The job as it is now, then each change until it is at rest. It outlasts a restart of the server."""
        watch = Watch(job, timeout, self._timeout)
        while not watch.done:
            stream = self._jobs.WatchJob(
                jobs.WatchJobRequest(job_id=watch.job_id), **self._options(watch.stream_timeout)
            )
            try:
                yield from filter(watch.is_news, stream)
            except grpc.RpcError as failure:
                time.sleep(watch.pause_after(failure))
            finally:
                stream.cancel()

    def get_job(self, job_id: str) -> Job:
        """A job as of now."""
        return self._call(self._jobs.GetJob, jobs.GetJobRequest(job_id=job_id))

    def refresh(self, known: Iterable[Job]) -> list[Job]:
        """The same jobs as of now, in few round trips. Those that were already at rest come back as they are."""
        refresh = Refresh(known)
        for request in refresh.requests():
            refresh.take(self._call(self._jobs.BatchGetJobs, request))
        return refresh.jobs

    def get_document(self, document_id: str) -> Document:
        """A document's status, without its content."""
        return self._call(self._documents.GetDocument, documents.GetDocumentRequest(document_id=document_id))

    def list_documents(self) -> Iterator[Document]:
        """The status of each of the tenant's documents, in order of id."""
        request = documents.ListDocumentsRequest(page_size=_requests.PAGE_SIZE)
        return self._list(self._documents.ListDocuments, request, "documents")

    def list_chunks(self, document_id: str) -> Iterator[Chunk]:
        """The chunks of the published revision, in order. It fails rather than mix two revisions."""
        request = documents.ListChunksRequest(document_id=document_id, page_size=_requests.PAGE_SIZE)
        return self._list(self._documents.ListChunks, request, "chunks")

    def get_parsed_document(self, document_id: str, *, revision: int = 0) -> ParsedDocument:
        """The published parse result. With a hit's `revision`, raises NotFoundError if that has been replaced."""
        request = documents.GetParsedDocumentRequest(document_id=document_id, revision=revision)
        return self._call(self._documents.GetParsedDocument, request)

    def get_image(self, document_id: str, image_id: str, *, revision: int = 0) -> ImageContent:
        """A picture or scanned page of the published revision, by the `Image.id` in its parse result."""
        request = documents.GetImageRequest(document_id=document_id, image_id=image_id, revision=revision)
        return self._call(self._documents.GetImage, request)

    def download(self, document_id: str, *, revision: int = 0) -> bytes:
        """The published original. With a hit's `revision`, raises NotFoundError if that has been replaced."""
        return b"".join(self.stream_download(document_id, revision=revision))

    def stream_download(self, document_id: str, *, revision: int = 0) -> Iterator[bytes]:
        """`download`, piece by piece. It is retried only until the first piece has come."""
        request = documents.DownloadRequest(document_id=document_id, revision=revision)
        retries = Retries(self._timeout)
        while True:
            stream = self._documents.Download(request, **self._options(retries.remaining))
            try:
                for piece in stream:
                    retries.allowed = False
                    yield piece.data
                return
            except grpc.RpcError as failure:
                time.sleep(retries.pause_after(failure))
            finally:
                stream.cancel()

    def search(
        self, query: str, top_k: int = 10, *, authorities: Iterable[Authority.ValueType] = ()
    ) -> searches.SearchResponse:
        """The passages that the caller may read, best first. Only official documents answer by default."""
        return self._call(
            self._search.Search, searches.SearchRequest(query=query, top_k=top_k, authorities=authorities)
        )

    def parse(
        self, content: bytes | Path, *, filename: str | None = None, options: ParseOptions | None = None
    ) -> ParseResponse:
        """How `ingest` would read and chunk a file of up to 16 MB. Nothing is stored."""
        return self._call(self._parse.Parse, _requests.parse_request(content, filename, options))

    def rollback(
        self,
        document_id: str,
        revision: int,
        *,
        access: documents.RollbackAccess.ValueType = documents.ROLLBACK_ACCESS_UNSPECIFIED,
        **guards: Unpack[_requests.GuardOptions],
    ) -> Job:
        """Makes an earlier revision the next one. If its access differs from today's, `access` says which to keep."""
        request = documents.RollbackRequest(
            document_id=document_id, revision=revision, access=access, **_requests.guarded(guards)
        )
        return self._call(self._documents.Rollback, request)

    def reprocess(self, document_id: str, **guards: Unpack[_requests.GuardOptions]) -> Job:
        """Parses the latest revision's original again, as the next revision."""
        return self._call(
            self._documents.Reprocess, documents.ReprocessRequest(document_id=document_id, **_requests.guarded(guards))
        )

    def cancel(self, job: Job | str) -> Job:
        """Stops a revision that is not yet published. Raises ConflictError if it is too late."""
        return self._call(self._jobs.CancelJob, jobs.CancelJobRequest(job_id=job if isinstance(job, str) else job.id))

    def list_jobs(
        self, *, document_id: str = "", state: JobState.ValueType = JobState.JOB_STATE_UNSPECIFIED
    ) -> Iterator[Job]:
        """The tenant's jobs, or one document's, newest first."""
        request = jobs.ListJobsRequest(document_id=document_id, state=state, page_size=_requests.PAGE_SIZE)
        return self._list(self._jobs.ListJobs, request, "jobs")

    def list_revisions(self, document_id: str) -> list[Revision]:
        """The revisions that are kept, newest first."""
        response = self._call(self._documents.ListRevisions, documents.ListRevisionsRequest(document_id=document_id))
        return list(response.revisions)

    def get_chunk(self, chunk_id: str) -> searches.GetChunkResponse:
        """Whether a hit's chunk still stands, was replaced, or is withdrawn."""
        return self._call(self._search.GetChunk, searches.GetChunkRequest(chunk_id=chunk_id))

    def list_held(self) -> Iterator[Document]:
        """The documents that need review. Each one's job has the findings."""
        return self._list(self._reviews.ListHeld, reviews.ListHeldRequest(page_size=_requests.PAGE_SIZE), "documents")

    def approve(self, document_id: str, revision: int, *, note: str = "") -> Job:
        """Lets a held revision be published. Raises ConflictError if a newer one has come."""
        request = reviews.ApproveRequest(document_id=document_id, revision=revision, note=note)
        return self._call(self._reviews.Approve, request)

    def reject(self, document_id: str, revision: int, *, note: str = "") -> Job:
        """Fails a held revision's job."""
        request = reviews.RejectRequest(document_id=document_id, revision=revision, note=note)
        return self._call(self._reviews.Reject, request)

    def start_rebuild(self, profile: index.IndexProfile | None = None, *, standby: bool = False) -> index.Generation:
        """Starts filling a fresh index, which serves once it is complete, unless `standby`."""
        return self._call(self._index.StartRebuild, index.StartRebuildRequest(profile=profile, standby=standby))

    def list_generations(self) -> list[index.Generation]:
        """Every generation with its progress, newest first."""
        response = self._call(self._index.ListGenerations, index.ListGenerationsRequest())
        return list(response.generations)

    def promote(self, generation: str) -> index.Generation:
        """Makes a complete generation serve. Promoting the previous one undoes a rebuild."""
        return self._call(self._index.Promote, index.PromoteRequest(generation=generation))

    def drop_generation(self, generation: str) -> None:
        """Deletes a generation that is not serving."""
        self._call(self._index.DropGeneration, index.DropGenerationRequest(generation=generation))

    def erase_tenant(self, tenant: str) -> index.EraseTenantResponse:
        """Deletes every document of a tenant. Call it again until `purging` is 0."""
        return self._call(self._index.EraseTenant, index.EraseTenantRequest(tenant=tenant))

    def _list(self, rpc: Callable[..., Any], request: Any, field: str) -> Iterator[Any]:
        while True:
            page = self._call(rpc, request)
            yield from getattr(page, field)
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token

    def _upload(self, upload: _transfers.Upload) -> Job:
        def send(upload: _transfers.Upload, **options: Unpack[CallOptions]) -> Job:
            return self._documents.Upload(iter(upload), **options)

        with upload.reading():
            return self._call(send, upload, upload.extra_seconds)

    def _send_batch(self, batch: _transfers.Batch) -> list[documents.IngestResult]:
        retries = Retries(self._timeout)
        while not batch.settle(self._call(self._documents.BatchIngest, batch.request)):
            if (pause := retries.next_pause()) is None:
                break
            time.sleep(pause)
        return batch.results

    def _call(self, rpc: Callable[..., _Response], request: object, extra_seconds: float = 0) -> _Response:
        retries = Retries(self._timeout + extra_seconds)
        while True:
            try:
                return rpc(request, **self._options(retries.remaining))
            except grpc.RpcError as failure:
                time.sleep(retries.pause_after(failure))

    def _options(self, timeout: float) -> CallOptions:
        return call_options(self._token() if callable(self._token) else self._token, timeout)
