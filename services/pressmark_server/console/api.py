"""The gRPC API, called with one person's token. The console has no other way to the documents."""

from collections.abc import Awaitable
from functools import partial
from typing import Any, TypeVar

import grpc

from pressmark.channel import call_options
from pressmark.v1.document_service_pb2_grpc import DocumentServiceStub
from pressmark.v1.job_service_pb2_grpc import JobServiceStub
from pressmark.v1.report_service_pb2_grpc import ReportServiceStub
from pressmark.v1.review_service_pb2_grpc import ReviewServiceStub
from pressmark.v1.search_service_pb2_grpc import SearchServiceStub
from pressmark.v1.source_pb2 import Source
from pressmark.v1.source_service_pb2 import ListSourcesRequest
from pressmark.v1.source_service_pb2_grpc import SourceServiceStub

# About two screens of rows.
PAGE_SIZE = 25
# Narrowing or removing a large source takes the longest. A worker finishes that if the call is broken off.
_CALL_SECONDS = 300

_Answer = TypeVar("_Answer")


class _SignedChannel:
    def __init__(self, channel: grpc.aio.Channel, token: str) -> None:
        self._channel, self._options = channel, call_options(token, _CALL_SECONDS)

    def __getattr__(self, kind_of_call: str) -> Any:
        method = getattr(self._channel, kind_of_call)
        return lambda *arguments, **options: partial(method(*arguments, **options), **self._options)


class Api:
    def __init__(self, channel: grpc.aio.Channel, token: str) -> None:
        signed: grpc.aio.Channel = _SignedChannel(channel, token)  # type: ignore[assignment]
        self.documents = DocumentServiceStub(signed)
        self.jobs = JobServiceStub(signed)
        self.review = ReviewServiceStub(signed)
        self.search = SearchServiceStub(signed)
        self.reports = ReportServiceStub(signed)
        self.sources = SourceServiceStub(signed)

    async def all_sources(self) -> dict[str, Source]:
        found: dict[str, Source] = {}
        request = ListSourcesRequest(page_size=1000)
        while True:
            listed = await self.sources.ListSources(request)
            found |= {source.id: source for source in listed.sources}
            if not listed.next_page_token:
                return found
            request.page_token = listed.next_page_token


async def if_there(call: Awaitable[_Answer]) -> _Answer | None:
    """None for what does not exist, or is closed to this person."""
    try:
        return await call
    except grpc.aio.AioRpcError as error:
        if error.code() == grpc.StatusCode.NOT_FOUND:
            return None
        raise
