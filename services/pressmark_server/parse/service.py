"""What the API and the workers need of a parser, and the one that the worker of `pressmark up` has at hand."""

import time
from collections.abc import AsyncIterable, AsyncIterator
from typing import Protocol

from pressmark.v1.content_pb2 import Image, ImageContent, Verdict
from pressmark.v1.job_pb2 import Progress
from pressmark.v1.parse_service_pb2 import ParseRequest, ParseResponse
from pressmark_server.errors import not_found
from pressmark_server.parse.pool import ParserPool
from pressmark_server.parse.v1.steps_pb2 import Step
from pressmark_server.telemetry.metrics import PARSE_SECONDS


class Parser(Protocol):
    async def parse(self, request: ParseRequest, progress: Progress | None = None) -> ParseResponse:
        """Keeps the counts of pages in `progress` up to date."""

    async def fetch_image(self, file: ParseRequest, image: Image) -> ImageContent: ...


class LocalParser:
    def __init__(self, pool: ParserPool) -> None:
        self._pool = pool

    async def parse(self, request: ParseRequest, progress: Progress | None = None) -> ParseResponse:
        return await response_of(self.steps(request), progress)

    async def fetch_image(self, file: ParseRequest, image: Image) -> ImageContent:
        return image_in(await self._pool.fetch_image(file.filename, file.content, image))

    async def steps(self, request: ParseRequest) -> AsyncIterator[Step]:
        started = time.monotonic()
        async for step in self._pool.steps(request.filename, request.content, request.options):
            if step.HasField("response"):
                verdict = Verdict.Name(step.response.verdict).removeprefix("VERDICT_").lower()
                PARSE_SECONDS.labels(verdict).observe(time.monotonic() - started)
            yield step


async def response_of(steps: AsyncIterable[Step], progress: Progress | None) -> ParseResponse:
    async for step in steps:
        if step.page_count and progress is not None:
            progress.total_pages, progress.parsed_pages = step.page_count, step.pages_read
    return step.response


def image_in(step: Step) -> ImageContent:
    if not step.HasField("image"):
        raise not_found("The picture")
    return step.image
