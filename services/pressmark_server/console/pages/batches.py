"""The batches, and what became of each file of one."""

from aiohttp import web

from pressmark.v1.job_pb2 import Batch, Standing
from pressmark.v1.job_service_pb2 import GetBatchRequest, ListBatchesRequest
from pressmark_server.console.api import PAGE_SIZE
from pressmark_server.console.history import history
from pressmark_server.console.visit import Visit, page

routes = web.RouteTableDef()


@routes.get("/batches")
@page
async def listing(visit: Visit) -> web.Response:
    query = visit.query
    asked = ListBatchesRequest(page_size=PAGE_SIZE, page_token=query.text("page"), source_id=query.text("source"))
    found = await visit.api.jobs.ListBatches(asked)
    return visit.render("batches", asked=asked, found=found, sources=await visit.api.all_sources(), shares=_shares)


@routes.get("/batches/item")
@page
async def show(visit: Visit) -> web.Response:
    batch = await visit.api.jobs.GetBatch(GetBatchRequest(batch_id=visit.query.exact("id")))
    return visit.render("batch", batch=batch, shares=_shares(batch), history=await history(visit, batch_id=batch.id))


def _shares(batch: Batch) -> list[tuple[str, int]]:
    """Each standing that some of its files have, and how many do. They add up to its total."""
    return [
        (name, count)
        for name, number in Standing.items()
        if number and (count := getattr(batch.counts, name.removeprefix("STANDING_").lower()))
    ]
