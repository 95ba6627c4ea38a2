"""Parsing for async callers, in warm processes that a bad file can only take down one at a time."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from queue import LifoQueue
from typing import Self

from pressmark.v1.parse_service_pb2 import ParseOptions, ParseResponse
from pressmark_server import errors
from pressmark_server.parse import rejection
from pressmark_server.parse.process import ParserProcess
from pressmark_server.settings import Settings


class ParserPool:
    """Up to one parser process for each core. One starts at once, and the others when files queue up."""

    def __init__(self, settings: Settings) -> None:
        self._max_file_mb = settings.max_file_mb
        self._processes = [ParserProcess(settings) for _ in range(_usable_cores())]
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
        try:
            future = self._threads.submit(self._parse, filename, content, options or ParseOptions())
        except RuntimeError:
            raise errors.unavailable("The parser") from None
        return await asyncio.wrap_future(future)

    def close(self) -> None:
        """Ends the processes now. Calls that are running or waiting raise UNAVAILABLE."""
        for process in self._processes:
            process.shut_down()
        self._threads.shutdown()
        for process in self._processes:
            process.stop()

    def _parse(self, filename: str, content: bytes, options: ParseOptions) -> ParseResponse:
        process = self._idle.get()
        try:
            if len(content) > self._max_file_mb * 2**20:
                raise rejection.too_large(self._max_file_mb)
            return process.parse(filename, content, options)
        except rejection.Rejection as rejected:
            return rejected.response(content)
        finally:
            self._idle.put(process)


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
