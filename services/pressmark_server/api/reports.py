"""ReportService."""

from pressmark.v1 import report_service_pb2 as pb
from pressmark.v1.job_pb2 import Standing
from pressmark_server.access.identity import Identity
from pressmark_server.api.pages import page_size, page_token, place_of
from pressmark_server.catalog import job_fields
from pressmark_server.catalog.record import document_key
from pressmark_server.index.stores import Stores
from pressmark_server.reports.census import Census
from pressmark_server.reports.quality import quality_report
from pressmark_server.reports.traces import Traces, log_entry


class ReportService:
    def __init__(self, stores: Stores) -> None:
        self._log, self._traces = stores.log, Traces(stores.catalog, stores.log)
        self._census = Census(stores.cluster, stores.catalog, stores.log)

    async def ListLog(self, caller: Identity, request: pb.ListLogRequest) -> pb.ListLogResponse:
        standings = [Standing.Name(standing) for standing in request.standings]
        filters = job_fields.having(
            batch=request.batch_id, source=request.source_id, owner=request.owner, standing=standings
        )
        if request.HasField("start_time"):
            filters.append(job_fields.within("place", gte=job_fields.place_from(request.start_time)))
        if request.HasField("end_time"):
            filters.append(job_fields.within("place", lt=job_fields.place_from(request.end_time)))
        key = document_key(caller.tenant, request.document_id) if request.document_id else None
        listing = ("log", caller.tenant, key, filters)
        size, after = page_size(request.page_size), place_of(request.page_token, *listing)
        found, following = await self._log.page(caller.tenant, key, filters, size, after)
        entries = [entry for entry in map(log_entry, found) if not standings or entry.standing in request.standings]
        return pb.ListLogResponse(entries=entries, next_page_token=page_token(following, *listing))

    async def GetTrace(self, caller: Identity, request: pb.GetTraceRequest) -> pb.Trace:
        return await self._traces.get(caller.tenant, request.trace_id)

    async def GetQualityReport(self, caller: Identity, request: pb.GetQualityReportRequest) -> pb.QualityReport:
        return await quality_report(self._census, caller.tenant, request)
