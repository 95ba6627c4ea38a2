"""The documents, each one's history, the trace of one job, and what a writer can do to a document."""

from aiohttp import web
from google.protobuf.field_mask_pb2 import FieldMask

from pressmark.v1 import document_service_pb2 as documents
from pressmark.v1.document_pb2 import Access, Guards, Labels
from pressmark.v1.job_service_pb2 import CancelJobRequest
from pressmark.v1.report_service_pb2 import GetTraceRequest
from pressmark_server.console.api import PAGE_SIZE, if_there
from pressmark_server.console.forms import Form
from pressmark_server.console.history import history
from pressmark_server.console.rendering import go_to
from pressmark_server.console.visit import Visit, page

routes = web.RouteTableDef()


@routes.get("/documents")
@page
async def listing(visit: Visit) -> web.Response:
    query = visit.query
    asked = documents.ListDocumentsRequest(
        page_size=PAGE_SIZE,
        page_token=query.text("page"),
        id_prefix=query.text("id"),
        source_id=query.text("source"),
        state=query.choice("state"),
    )
    found = await visit.api.documents.ListDocuments(asked)
    return visit.render("documents", asked=asked, found=found, sources=await visit.api.all_sources())


@routes.get("/documents/item")
@page
async def show(visit: Visit) -> web.Response:
    """A document that was deleted, or never accepted, still has a history."""
    api, name = visit.api, visit.query.exact("id")
    document = await if_there(api.documents.GetDocument(documents.GetDocumentRequest(document_id=name)))
    calls = await history(visit, document_id=name)
    if not document:
        if not calls.entries:
            raise web.HTTPNotFound
        return visit.render("document_gone", name=name, history=calls)
    return visit.render(
        "document",
        document=document,
        history=calls,
        revisions=(await api.documents.ListRevisions(documents.ListRevisionsRequest(document_id=name))).revisions,
        trace=await api.reports.GetTrace(GetTraceRequest(trace_id=document.job.id)),
        sources=await api.all_sources(),
        rollback=documents.RollbackRequest(),
    )


@routes.get("/documents/trace")
@page
async def trace(visit: Visit) -> web.Response:
    request = GetTraceRequest(trace_id=visit.query.text("id"))
    return visit.render("trace", trace=await visit.api.reports.GetTrace(request))


@routes.post("/documents/access")
@page
async def change_access(visit: Visit) -> web.Response:
    form = await visit.form()
    request = documents.UpdateDocumentRequest(
        document_id=form.exact("id"),
        labels=Labels(access=form.access() or Access()),
        update_mask=FieldMask(paths=["access"]),
        guards=_as_seen(form),
    )
    await visit.api.documents.UpdateDocument(request)
    return _back(form, "access_changed")


@routes.post("/documents/cancel")
@page
async def cancel(visit: Visit) -> web.Response:
    form = await visit.form()
    await visit.api.jobs.CancelJob(CancelJobRequest(job_id=form.text("job")))
    return _back(form, "cancelled")


@routes.post("/documents/reprocess")
@page
async def reprocess(visit: Visit) -> web.Response:
    form = await visit.form()
    await visit.api.documents.Reprocess(documents.ReprocessRequest(document_id=form.exact("id"), guards=_as_seen(form)))
    return _back(form, "started")


@routes.post("/documents/rollback")
@page
async def roll_back(visit: Visit) -> web.Response:
    form = await visit.form()
    request = documents.RollbackRequest(
        document_id=form.exact("id"), revision=form.number("to"), access=form.choice("access"), guards=_as_seen(form)
    )
    await visit.api.documents.Rollback(request)
    return _back(form, "started")


@routes.post("/documents/delete")
@page
async def delete(visit: Visit) -> web.Response:
    form = await visit.form()
    await visit.api.documents.Delete(documents.DeleteRequest(document_id=form.exact("id"), guards=_as_seen(form)))
    return _back(form, "deleted")


def _as_seen(form: Form) -> Guards:
    """Nobody acts on a revision that came after their page was shown."""
    return Guards(if_revision=form.number("revision"))


def _back(form: Form, done: str) -> web.Response:
    return go_to("/documents/item", id=form.exact("id"), done=done)
