"""Parsing for async callers, in warm processes that a bad file can only take down one at a time."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from queue import LifoQueue
from typing import Self

import loky

from pressmark.v1.content_pb2 import Image
from pressmark.v1.parse_service_pb2 import ParseOptions, ParseResponse
from pressmark_server import errors
from pressmark_server.parse import rejection
from pressmark_server.parse.process import ParserProcess
from pressmark_server.parse.v1.steps_pb2 import PageRange, Pages, Step, Task
from pressmark_server.settings import Settings


class ParserPool:
    """Up to one parser process for each core. One starts at once, and the others when files queue up."""

    def __init__(self, settings: Settings) -> None:
        self._max_file_mb = settings.max_file_mb
        # Unlike `os.cpu_count`, this honours the affinity mask and a container's CPU limit.
        self._processes = [ParserProcess(settings) for _ in range(loky.cpu_count())]
        # Last in, first out: a trickle of files keeps to the one process that has already imported the readers.
        self._idle: LifoQueue[ParserProcess] = LifoQueue()
        for process in self._processes:
            self._idle.put(process)
        self._threads = ThreadPoolExecutor(len(self._processes), thread_name_prefix="parse")
        self._processes[-1].start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    async def parse(self, filename: str, content: bytes, options: ParseOptions | None = None) -> ParseResponse:
        """The verdict and the document. A bad file is rejected; only a broken or closed pool raises."""
        return [step async for step in self.steps(filename, content, options)][-1].response

    async def steps(self, filename: str, content: bytes, options: ParseOptions | None) -> AsyncIterator[Step]:
        """For a long file, how many of its pages have been read, as that rises. The last has the response.

        Each step goes to the back of the queue, so a long file uses every process and keeps no other file waiting.
        """
        task = partial(Task, filename=filename.encode(errors="replace").decode(), options=options)
        running = {self._submit(task(), content): range(0)}
        waiting: list[range] = []
        parts, read = [], 0
        try:
            while running:
                for done in (await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED))[0]:
                    pages, step = running.pop(done), done.result()
                    if step.HasField("response"):
                        yield step
                        return
                    parts.append(step.pages)
                    read += step.pages_read
                    waiting += filter(None, [(pages or range(step.page_count))[step.pages_read :]])
                    yield Step(page_count=step.page_count, pages_read=read)
                for pages in _shared_out(waiting, len(self._processes) - len(running)):
                    running[self._submit(task(read=PageRange(start=pages.start, stop=pages.stop)), content)] = pages
                waiting = []
        finally:
            for future in running:
                future.cancel()
        yield await self._submit(task(assemble=Pages(parts=parts)), content)

    async def fetch_image(self, filename: str, content: bytes, image: Image) -> Step:
        return await self._submit(Task(filename=filename, fetch=image), content)

    def close(self) -> None:
        """Ends the processes now. Calls that are running or waiting raise UNAVAILABLE."""
        for process in self._processes:
            process.shut_down()
        self._threads.shutdown()
        for process in self._processes:
            process.stop()

    def _submit(self, task: Task, content: bytes) -> asyncio.Future[Step]:
        try:
            return asyncio.wrap_future(self._threads.submit(self._perform, task, content))
        except RuntimeError:
            raise errors.unavailable("The parser") from None

    def _perform(self, task: Task, content: bytes) -> Step:
        process = self._idle.get()
        try:
            if len(content) > self._max_file_mb * 2**20:
                raise rejection.too_large(self._max_file_mb)
            return process.perform(task, content)
        except rejection.Rejection as rejected:
            return Step(response=rejected.response(content))
        finally:
            self._idle.put(process)


def _shared_out(ranges: list[range], processes: int) -> list[range]:
    """Halves the longest until there is one for each process."""
    while 0 < len(ranges) < processes and len(longest := max(ranges, key=len)) > 1:
        middle = len(longest) // 2
        ranges = [*(pages for pages in ranges if pages is not longest), longest[:middle], longest[middle:]]
    return ranges
