"""The tasks of a parser process. A long file is read in steps of a few seconds, which any process can take."""

import pickle
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial

from pressmark_server.parse import pipeline, rejection
from pressmark_server.parse.identify import paged_format, split_name
from pressmark_server.parse.limits import Limits, applied, renew_time
from pressmark_server.parse.v1.steps_pb2 import Step, Task
from pressmark_server.parse.web.links import add_links

# Long enough for sending and opening the file to be a small part of it, and short enough for other files to wait.
STEP_SECONDS = 3


def perform(task: Task, content: bytes, limits: Limits, time_limit: Callable[[], AbstractContextManager[None]]) -> Step:
    parse = partial(pipeline.parse_file, task.filename, content, task.options, limits, time_limit)
    if task.HasField("fetch"):
        with time_limit(), applied(limits):
            return Step(image=pipeline.fetch_image(task.filename, content, task.fetch))
    if task.HasField("assemble"):
        pages = [page for part in task.assemble.parts for page in pickle.loads(part)]
        return Step(response=parse(sorted(pages, key=lambda page: page.number)))
    source_type = paged_format(split_name(task.filename)[1].lower(), content)
    if not source_type or task.options.pdf_pipeline or task.options.HasField("ticket_fields"):
        response = parse()
        if task.options.find_links:
            with time_limit():
                add_links(response, content)
        return Step(response=response)

    reader = pipeline.reader_module(source_type)
    pages = []
    try:
        with time_limit(), applied(limits), pipeline.as_rejection(source_type):
            count = reader.count_pages(content)
            end = time.monotonic() + STEP_SECONDS
            for page in reader.read_pages(content, range(task.read.start, task.read.stop or count)):
                pages.append(page)
                renew_time()
                if time.monotonic() > end:
                    break
    except rejection.Rejection as rejected:
        return Step(response=rejected.response(content, source_type))
    if len(pages) == count:
        return Step(response=parse(pages))
    return Step(page_count=count, pages_read=len(pages), pages=pickle.dumps(pages))
