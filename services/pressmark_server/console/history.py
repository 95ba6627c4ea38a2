"""What has come of the calls about a document or in a batch."""

from collections.abc import Sequence
from typing import NamedTuple

from pressmark.v1.job_service_pb2 import ListJobsRequest
from pressmark.v1.report_service_pb2 import ListLogRequest, LogEntry
from pressmark_server.console.api import PAGE_SIZE
from pressmark_server.console.visit import Visit


class History(NamedTuple):
    entries: Sequence[LogEntry]
    next_page_token: str


async def history(visit: Visit, *, document_id: str = "", batch_id: str = "") -> History:
    """The log, which also has the calls that started no job. For those who may not read it, the jobs alone."""
    page = visit.query.text("page")
    if visit.may("ReportService.ListLog"):
        request = ListLogRequest(document_id=document_id, batch_id=batch_id, page_size=PAGE_SIZE, page_token=page)
        request.standings.extend(filter(None, [visit.query.choice("standing")]))
        logged = await visit.api.reports.ListLog(request)
        return History(logged.entries, logged.next_page_token)
    listed = await visit.api.jobs.ListJobs(
        ListJobsRequest(document_id=document_id, batch_id=batch_id, page_size=PAGE_SIZE, page_token=page)
    )
    return History([LogEntry(job=job) for job in listed.jobs], listed.next_page_token)
