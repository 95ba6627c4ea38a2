"""The blocking client."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Self, TypeVar, Unpack

import grpc

from pressmark import _requests, _transfers
from pressmark._retries import Retries, Watch, at_rest
from pressmark.channel import DEFAULT_TIMEOUT, CallOptions, call_options, channel_options
from pressmark.errors import PressmarkError
from pressmark.v1 import document_service_pb2 as documents
from pressmark.v1.content_pb2 import Chunk, ParsedDocument
from pressmark.v1.document_pb2 import Authority, Document
from pressmark.v1.document_service_pb2_grpc import DocumentServiceStub
from pressmark.v1.job_pb2 import Job
from pressmark.v1.job_service_pb2 import GetJobRequest, WatchJobRequest
from pressmark.v1.job_service_pb2_grpc import JobServiceStub
from pressmark.v1.parse_service_pb2 import ParseResponse
from pressmark.v1.parse_service_pb2_grpc import ParseServiceStub
from pressmark.v1.search_service_pb2 import SearchRequest, SearchResponse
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

    def delete(self, document_id: str, *, request_id: str | None = None) -> Job:
        """Withdraws a document at once. The job erases its stored copies."""
        return self._call(self._documents.Delete, _requests.delete_request(document_id, request_id))

    def wait(self, job: Job | str, timeout: float | None = None) -> Job:
        """The job once it is at rest, which includes failed. Raises DeadlineError after `timeout` seconds."""
        if isinstance(job, Job) and at_rest(job):
            return job
        return deque(self.watch(job, timeout), maxlen=1).pop()

    def watch(self, job: Job | str, timeout: float | None = None) -> Iterator[Job]:
        """The job as it is now, then each change until it is at rest. It outlasts a restart of the server."""
        watch = Watch(job, timeout, self._timeout)
        while not watch.done:
            stream = self._jobs.WatchJob(WatchJobRequest(job_id=watch.job_id), **self._options(watch.stream_timeout))
            try:
                yield from filter(watch.is_news, stream)
            except grpc.RpcError as failure:
                time.sleep(watch.pause_after(failure))
            finally:
                stream.cancel()

    def get_job(self, job_id: str) -> Job:
        """A job as of now."""
        return self._call(self._jobs.GetJob, GetJobRequest(job_id=job_id))

    def get_document(self, document_id: str) -> Document:
        """A document's status, without its content."""
        return self._call(self._documents.GetDocument, documents.GetDocumentRequest(document_id=document_id))

    def list_documents(self) -> Iterator[Document]:
        """The status of each of the tenant's documents, in order of id."""
        request = documents.ListDocumentsRequest(page_size=_requests.PAGE_SIZE)
        while True:
            page = self._call(self._documents.ListDocuments, request)
            yield from page.documents
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token

    def list_chunks(self, document_id: str) -> Iterator[Chunk]:
        """The chunks of the published revision, in order. It fails rather than mix two revisions."""
        request = documents.ListChunksRequest(document_id=document_id, page_size=_requests.PAGE_SIZE)
        while True:
            page = self._call(self._documents.ListChunks, request)
            yield from page.chunks
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token

    def get_parsed_document(self, document_id: str, *, revision: int = 0) -> ParsedDocument:
        """The published parse result. With a hit's `revision`, raises NotFoundError if that has been replaced."""
        request = documents.GetParsedDocumentRequest(document_id=document_id, revision=revision)
        return self._call(self._documents.GetParsedDocument, request)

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

    def search(self, query: str, top_k: int = 10, *, authorities: Iterable[Authority.ValueType] = ()) -> SearchResponse:
        """The passages that the caller may read, best first. Only official documents answer by default."""
        return self._call(self._search.Search, SearchRequest(query=query, top_k=top_k, authorities=authorities))

    def parse(self, content: bytes | Path, *, filename: str | None = None) -> ParseResponse:
        """How `ingest` would read and chunk a file of up to 16 MB. Nothing is stored."""
        return self._call(self._parse.Parse, _requests.parse_request(content, filename))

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
