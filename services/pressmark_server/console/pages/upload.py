"""Uploading files, and following what becomes of each."""

import asyncio
import uuid
from collections.abc import AsyncIterator
from datetime import datetime
from tempfile import TemporaryFile
from typing import IO
from urllib.parse import parse_qsl

from aiohttp import BodyPartReader, MultipartReader, web

from pressmark.v1.document_pb2 import Guards, Labels, Validity
from pressmark.v1.document_service_pb2 import IngestRequest, UploadRequest
from pressmark.v1.job_pb2 import Job, JobState, Outcome
from pressmark.v1.job_service_pb2 import GetJobRequest
from pressmark.v1.source_service_pb2 import GetTenantPolicyRequest
from pressmark_server.access.limits import for_tenant
from pressmark_server.console.forms import BadField, Form
from pressmark_server.console.rendering import link
from pressmark_server.console.visit import Visit, page
from pressmark_server.index.room import check_size

_PIECE_BYTES = 2**20
_FIELD = "field:"

routes = web.RouteTableDef()


@routes.get("/upload")
@page
async def show(visit: Visit) -> web.Response:
    visit.require("DocumentService.Upload")
    return visit.render(
        "upload",
        sources=await visit.api.all_sources(),
        policy=await visit.api.sources.GetTenantPolicy(GetTenantPolicyRequest()),
        batch=f"{datetime.now(visit.words.zone):%Y-%m-%d %H:%M} {visit.caller.subject}"[:64],
        labels=Labels(),
        megabytes=for_tenant(visit.site.settings, visit.caller.tenant).max_file_mb,
    )


@routes.post("/upload")
@page
async def receive(visit: Visit) -> web.Response:
    """The API is called only once the whole file is here, so a dropped connection publishes no part of one."""
    visit.require("DocumentService.Upload")
    if visit.request.content_type != "multipart/form-data":
        raise web.HTTPUnsupportedMediaType
    with TemporaryFile() as file:
        try:
            parts = await visit.request.multipart()
            fields = await (await _next_part(parts)).text()
            content = await _next_part(parts)
            while piece := await content.read_chunk(_PIECE_BYTES):
                await asyncio.to_thread(file.write, piece)
                check_size(file.tell(), visit.site.settings, visit.caller.tenant)
            await parts.next()
        except ValueError:
            raise BadField("error.unreadable_form") from None
        job = await visit.api.documents.Upload(_messages(_header(Form(dict(parse_qsl(fields)))), file))
    row = f"upload-{uuid.uuid4().hex}"
    return web.json_response(
        {"id": row, "next": link("/upload/status", row=row, job=job.id, outcome=Outcome.Name(job.outcome))}
    )


@routes.get("/upload/status")
@page
async def status(visit: Visit) -> web.Response:
    """An upload that was stale has no job."""
    job = Job(state=JobState.JOB_STATE_SUPERSEDED)
    if job_id := visit.query.text("job"):
        job = await visit.api.jobs.GetJob(GetJobRequest(job_id=job_id))
    return visit.render("upload_status", job=job, outcome=visit.query.text("outcome"))


async def _next_part(parts: MultipartReader) -> BodyPartReader:
    if not isinstance(part := await parts.next(), BodyPartReader):
        raise BadField("error.unreadable_form")
    return part


def _header(form: Form) -> IngestRequest:
    dates = Validity(effective_date=form.text("effective"), expire_date=form.text("expire"))
    labels = Labels(
        access=form.access(), authority=form.choice("authority"), validity=dates if dates.ByteSize() else None
    )
    if not (labels.HasField("access") or form.text("source_id")):
        raise BadField("upload.no_readers")
    for name in form.fields:
        if name.startswith(_FIELD) and form.text(name):
            labels.metadata[name.removeprefix(_FIELD)] = form.text(name)
    return IngestRequest(
        document_id=form.exact("document_id" if form.text("document_id") else "filename"),
        filename=form.text("filename"),
        labels=labels,
        version_label=form.text("version_label"),
        guards=Guards(replace_scheduled="replace_scheduled" in form.fields),
        replaces=form.names("replaces"),
        source_id=form.text("source_id"),
        batch_id=form.text("batch_id"),
    )


async def _messages(header: IngestRequest, file: IO[bytes]) -> AsyncIterator[UploadRequest]:
    yield UploadRequest(header=header)
    file.seek(0)
    while piece := await asyncio.to_thread(file.read, _PIECE_BYTES):
        yield UploadRequest(data=piece)
