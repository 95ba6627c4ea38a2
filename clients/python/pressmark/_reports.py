"""The log and the quality report."""

from collections.abc import Iterable
from datetime import datetime

from pressmark._calls import Call, Calls, Pages, call, listing
from pressmark._requests import _timestamp
from pressmark.v1 import report_service_pb2 as reports
from pressmark.v1.job_pb2 import Job, Standing
from pressmark.v1.report_service_pb2_grpc import ReportServiceStub


class ReportCalls(Calls):
    @listing
    def list_log(
        self,
        *,
        document_id: str = "",
        batch_id: str = "",
        source_id: str = "",
        owner: str = "",
        standings: Iterable[Standing.ValueType] = (),
        start_time: datetime | None = None,
        end_time: datetime | None = None,
    ) -> Pages[reports.LogEntry]:
        """What has come of each call, newest first: the jobs, and the files that were unchanged, stale or skipped."""
        request = reports.ListLogRequest(
            document_id=document_id,
            batch_id=batch_id,
            source_id=source_id,
            owner=owner,
            standings=standings,
            start_time=_timestamp(start_time, "start_time"),
            end_time=_timestamp(end_time, "end_time"),
        )
        return Pages(self._stub(ReportServiceStub).ListLog, request, "entries")

    @call
    def get_trace(self, job: Job | str) -> Call[reports.Trace]:
        """The story of a job, or of a hit's `trace_id`, on to whatever later replaced or purged its revision."""
        request = reports.GetTraceRequest(trace_id=job if isinstance(job, str) else job.id)
        return Call(self._stub(ReportServiceStub).GetTrace, request)

    @call
    def get_quality_report(
        self,
        *,
        start_time: datetime | None = None,
        end_time: datetime | None = None,
        interval: reports.Interval.ValueType = reports.Interval.INTERVAL_DAY,
        time_zone: str = "UTC",
        dimensions: Iterable[reports.Dimension.ValueType] = (),
        source_id: str = "",
    ) -> Call[reports.QualityReport]:
        """Failures, holds and findings, and the rates that jumped. By default: the last 30 periods, every dimension."""
        request = reports.GetQualityReportRequest(
            start_time=_timestamp(start_time, "start_time"),
            end_time=_timestamp(end_time, "end_time"),
            interval=interval,
            time_zone=time_zone,
            dimensions=dimensions,
            source_id=source_id,
        )
        return Call(self._stub(ReportServiceStub).GetQualityReport, request)
