"""How files travel: alone, in pieces or in batches."""

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from pressmark._requests import IngestOptions, ingest_request, new_request_id
from pressmark.errors import AuthenticationError, PermissionDeniedError, PressmarkError
from pressmark.v1.document_service_pb2 import (
    BatchIngestRequest,
    BatchIngestResponse,
    IngestRequest,
    IngestResult,
    UploadRequest,
)
from pressmark.v1.errors_pb2 import Failure

# Under gRPC's usual 4 MB, which a proxy on the way may keep although the server takes 16.
MESSAGE_BYTES = 3 * 2**20
# BatchIngest's limit.
BATCH_FILES = 500
_PIECE_BYTES = 2**20


class Upload:
    """A file too large for one message. It can be iterated once for each attempt."""

    def __init__(self, header: IngestRequest, source: bytes | Path) -> None:
        self._header = header
        self._source = source
        self._read_error: OSError | None = None
        size = source.stat().st_size if isinstance(source, Path) else len(source)
        # Added to the deadline, so that any size gets through a link of 1 MB a second.
        self.extra_seconds = size / 2**20

    def __iter__(self) -> Iterator[UploadRequest]:
        yield UploadRequest(header=self._header)
        try:
            with self._source.open("rb") if isinstance(self._source, Path) else io.BytesIO(self._source) as file:
                while piece := file.read(_PIECE_BYTES):
                    yield UploadRequest(data=piece)
        except OSError as error:
            self._read_error = error
            raise

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Raises the error of a read that failed, of which gRPC makes only a cancelled call."""
        try:
            yield
        finally:
            if self._read_error:
                raise self._read_error from None


class Batch:
    """The files of one BatchIngest call. Those that fail for a passing reason stay in `request` for another."""

    def __init__(self, requests: list[IngestRequest]) -> None:
        self.results = [IngestResult() for _ in requests]
        self._requests = requests
        self._open = list(range(len(requests)))

    @property
    def request(self) -> BatchIngestRequest:
        return BatchIngestRequest(requests=[self._requests[index] for index in self._open])

    def settle(self, response: BatchIngestResponse) -> bool:
        """Records an answer, and says whether nothing is left to send again."""
        for index, result in zip(self._open, response.results, strict=True):
            self.results[index] = result
        self._open = [index for index in self._open if self.results[index].failure.retryable]
        return not self._open


def plan_one(document_id: str, content: bytes | Path, options: IngestOptions) -> IngestRequest | Upload:
    if isinstance(content, Path) and content.is_file() and content.stat().st_size > MESSAGE_BYTES:
        # An unreadable file fails here, before any call is made.
        content.open("rb").close()
        options = {**options, "filename": options.get("filename") or content.name}
        return Upload(_stamped(ingest_request(document_id, b"", **options)), content)
    return _whole_or_in_pieces(ingest_request(document_id, content, **options))


def plan_many(requests: Iterable[IngestRequest]) -> Iterator[Batch | Upload]:
    """Keeps the order. No batch names a document twice, so that a retry cannot overtake a later version."""
    waiting: dict[str, IngestRequest] = {}
    size = 0
    for item in map(_whole_or_in_pieces, requests):
        if waiting and (
            isinstance(item, Upload)
            or item.document_id in waiting
            or len(waiting) == BATCH_FILES
            or size + item.ByteSize() > MESSAGE_BYTES
        ):
            yield Batch(list(waiting.values()))
            waiting, size = {}, 0
        if isinstance(item, Upload):
            yield item
        else:
            waiting[item.document_id] = item
            size += item.ByteSize()
    if waiting:
        yield Batch(list(waiting.values()))


def refusal(error: PressmarkError) -> IngestResult:
    """The server's refusal of one upload, as a batch would report it. An error that any file would meet is raised."""
    if not error.reason or isinstance(error, AuthenticationError | PermissionDeniedError):
        raise error
    return IngestResult(failure=Failure(reason=error.reason, message=error.message, retryable=error.retryable))


def _whole_or_in_pieces(request: IngestRequest) -> IngestRequest | Upload:
    request = _stamped(request)
    if request.ByteSize() <= MESSAGE_BYTES:
        return request
    content = request.content
    request.ClearField("content")
    return Upload(request, content)


def _stamped(request: IngestRequest) -> IngestRequest:
    """A copy with a request id. The caller's message keeps none, so sending it again is a new write."""
    copy = IngestRequest(request_id=new_request_id())
    copy.MergeFrom(request)
    return copy
