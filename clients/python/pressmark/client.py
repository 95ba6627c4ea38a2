"""The blocking client."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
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
from pressmark.v1.document_service_pb2_grpc import DocumentServiceStub
from pressmark.v1.job_pb2 import Job
from pressmark.v1.job_service_pb2_grpc import JobServiceStub
from pressmark.v1.parse_service_pb2 import ParseOptions, ParseResponse
from pressmark.v1.parse_service_pb2_grpc import ParseServiceStub

_Response = TypeVar("_Response")


class Client(Methods):
    """A connection to Pressmark, which threads can share.

    `token` is a JWT, or a function that is asked for one before each attempt. `timeout` is the deadline of each call
    in seconds, retries included. Beyond this machine it speaks TLS, unless `plaintext` is set. `credentials`, such as
    `pressmark.tls(ca, cert, key)`, are for a private authority or a client certificate.
    """

    def __init__(
        self,
        target: str,
        *,
        token: str | Callable[[], str],
        timeout: float = DEFAULT_TIMEOUT,
        credentials: grpc.ChannelCredentials | None = None,
        plaintext: bool = False,
    ) -> None:
        self._token, self._timeout = token, timeout
        if (credentials := protection(target, credentials, plaintext)) is None:
            self._channel = grpc.insecure_channel(target, channel_options(target))
        else:
            self._channel = grpc.secure_channel(target, credentials, channel_options(target))
        self._stubs = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._channel.close()

    def ingest(self, document_id: str, content: bytes | Path, **options: Unpack[_requests.IngestOptions]) -> Job:
        """Stores a file as the document's next revision, and returns its job at once. A large file is streamed.

        The options are those of `ingest_request`; `allow` or `allow_users` is required, unless `source_id` names a
        source with a default access.
        """
        plan = _transfers.plan_one(document_id, content, options)
        return (
            self._upload(plan)
            if isinstance(plan, _transfers.Upload)
            else self._call(self._stub(DocumentServiceStub).Ingest, plan)
        )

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

    def wait(self, job: Job | str, timeout: float | None = None) -> Job:
        """The job once it is at rest, which includes failed. Raises DeadlineError after `timeout` seconds."""
        if isinstance(job, Job) and at_rest(job):
            return job
        return deque(self.watch(job, timeout), maxlen=1).pop()

    def watch(self, job: Job | str, timeout: float | None = None) -> Iterator[Job]:
        """The job as it is now, then each change until it is at rest. It outlasts a restart of the server."""
        watch = Watch(job, timeout, self._timeout)
        while not watch.done:
            stream = self._stub(JobServiceStub).WatchJob(
                jobs.WatchJobRequest(job_id=watch.job_id), **self._options(watch.stream_timeout)
            )
            try:
                yield from filter(watch.is_news, stream)
            except grpc.RpcError as failure:
                time.sleep(watch.pause_after(failure))
            finally:
                stream.cancel()

    def refresh(self, known: Iterable[Job]) -> list[Job]:
        """The same jobs as of now, in few round trips. Those that were already at rest come back as they are."""
        refresh = Refresh(known)
        for request in refresh.requests():
            refresh.take(self._call(self._stub(JobServiceStub).BatchGetJobs, request))
        return refresh.jobs

    def download(self, document_id: str, *, revision: int = 0) -> bytes:
        """The published original. With a hit's `revision`, raises NotFoundError if that has been replaced."""
        return b"".join(self.stream_download(document_id, revision=revision))

    def stream_download(self, document_id: str, *, revision: int = 0) -> Iterator[bytes]:
        """`download`, piece by piece. It is retried only until the first piece has come."""
        request = documents.DownloadRequest(document_id=document_id, revision=revision)
        retries = Retries(self._timeout)
        while True:
            stream = self._stub(DocumentServiceStub).Download(request, **self._options(retries.remaining))
            try:
                for piece in stream:
                    retries.allowed = False
                    yield piece.data
                return
            except grpc.RpcError as failure:
                time.sleep(retries.pause_after(failure))
            finally:
                stream.cancel()

    def parse(
        self, content: bytes | Path, *, filename: str | None = None, options: ParseOptions | None = None
    ) -> ParseResponse:
        """How `ingest` would read and chunk a file of up to 16 MB. Nothing is stored."""
        return self._call(self._stub(ParseServiceStub).Parse, _requests.parse_request(content, filename, options))

    def _make(self, call: Call[Any]) -> Any:
        return call.unwrap(self._call(call.rpc, call.request))

    def _list(self, pages: Pages[Any]) -> Iterator[Any]:
        while True:
            page = self._call(pages.rpc, pages.request)
            yield from getattr(page, pages.field)
            if not page.next_page_token:
                return
            pages.request.page_token = page.next_page_token

    def _upload(self, upload: _transfers.Upload) -> Job:
        def send(upload: _transfers.Upload, **options: Unpack[CallOptions]) -> Job:
            return self._stub(DocumentServiceStub).Upload(iter(upload), **options)

        with upload.reading():
            return self._call(send, upload, upload.extra_seconds)

    def _send_batch(self, batch: _transfers.Batch) -> list[documents.IngestResult]:
        retries = Retries(self._timeout)
        while not batch.settle(self._call(self._stub(DocumentServiceStub).BatchIngest, batch.request)):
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
