"""From a template to a response. Every value is escaped: no template marks one as safe."""

import time
from collections.abc import Mapping
from typing import Any

import jinja2
from aiohttp import web
from google.protobuf.message import Message
from yarl import URL

from pressmark.v1.document_pb2 import Document
from pressmark.v1.job_pb2 import Job, JobState, Standing
from pressmark_server.catalog.policy import ALWAYS, SAMPLED
from pressmark_server.console.wording import Words, enum_name


def link(path: str, **query: str | int | None) -> str:
    """Ids go in the query, because they may hold "/" and ".."."""
    return str(URL(path).with_query({name: value for name, value in query.items() if value}))


def options(message: Message, field: str) -> list[tuple[int, str]]:
    """The number and name of each value that a field of an enum can be set to."""
    enum = message.DESCRIPTOR.fields_by_name[field].enum_type
    assert enum is not None
    return [(value.number, value.name) for value in enum.values if value.number]


def is_working(job: Job) -> bool:
    return job.state in (JobState.JOB_STATE_RECEIVED, JobState.JOB_STATE_PARSING, JobState.JOB_STATE_INDEXING)


def is_serving(document: Document) -> bool:
    return document.HasField("active") and not 0 < document.active.expire_time.seconds <= time.time()


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("pressmark_server.console"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals.update(
    link=link,
    enum_name=enum_name,
    options=options,
    is_working=is_working,
    is_serving=is_serving,
    JobState=JobState,
    Standing=Standing,
    routine_findings=(ALWAYS, SAMPLED),
)


def render(request: web.Request, template: str, values: Mapping[str, Any], status: int = 200) -> web.Response:
    text = _TEMPLATES.get_template(f"{template}.html").render(values, t=Words.of(request), request=request)
    return web.Response(text=text, content_type="text/html", status=status)


def go_to(path: str, **query: str | int | None) -> web.Response:
    """The answer to a form. The query's `done` names the message that the next page shows."""
    return web.json_response({"next": link(path, **query)})
