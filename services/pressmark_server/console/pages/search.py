"""Searching as the person who has signed in, explaining a search by someone else, and looking up an earlier one."""

import asyncio

from aiohttp import web
from google.protobuf.struct_pb2 import Value

from pressmark.v1.document_pb2 import Authority
from pressmark.v1.report_service_pb2 import GetTraceRequest, Trace
from pressmark.v1.search_service_pb2 import Condition, ExplainRequest, Filter, GetSearchRequest, SearchRequest
from pressmark_server.console.api import if_there
from pressmark_server.console.emphasis import highlighted
from pressmark_server.console.forms import Form
from pressmark_server.console.rendering import link
from pressmark_server.console.visit import Visit, page

routes = web.RouteTableDef()


@routes.get("/search")
@page
async def search(visit: Visit) -> web.Response:
    if not visit.may("SearchService.Search"):
        raise web.HTTPFound("/search/explain")
    asked = _search(visit.query)
    return visit.render(
        "search",
        found=await visit.api.search.Search(asked) if asked.query else None,
        sources=await visit.api.all_sources() if visit.may("SourceService.ListSources") else {},
        highlighted=highlighted,
    )


@routes.get("/search/explain")
@page
async def explain(visit: Visit) -> web.Response:
    visit.require("SearchService.Explain")
    query = visit.query
    asked = ExplainRequest(
        search=_search(query),
        document_id=query.exact("document"),
        groups=query.names("groups"),
        user=query.text("user"),
        containing=query.text("containing"),
    )
    answer = await visit.api.search.Explain(asked) if asked.search.query and asked.document_id else None
    return visit.render("explain", answer=answer, sources=await visit.api.all_sources(), highlighted=highlighted)


@routes.get("/search/earlier")
@page
async def look_up(visit: Visit) -> web.Response:
    visit.require("SearchService.GetSearch")
    api, search_id = visit.api, visit.query.text("id")
    logged = await if_there(api.search.GetSearch(GetSearchRequest(search_id=search_id))) if search_id else None

    async def trace_of(trace_id: str) -> Trace | None:
        return await if_there(api.reports.GetTrace(GetTraceRequest(trace_id=trace_id)))

    if search_id and not logged and await trace_of(search_id):
        raise web.HTTPFound(link("/documents/trace", id=search_id))
    ids = list(dict.fromkeys(hit.trace_id for hit in logged.hits)) if logged else []
    traces = await asyncio.gather(*map(trace_of, ids))
    return visit.render("earlier_search", logged=logged, traces=dict(zip(ids, traces, strict=True)))


def _search(query: Form) -> SearchRequest:
    request = SearchRequest(query=query.text("q"), highlight=True)
    if "unofficial" in query.fields:
        request.authorities.extend(filter(None, Authority.values()))
    if source := query.text("source"):
        request.filter.CopyFrom(Filter(condition=Condition(field="source_id", equals=Value(string_value=source))))
    return request
