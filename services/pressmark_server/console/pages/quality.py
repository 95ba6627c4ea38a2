"""The quality report, as charts and tables. No rate is shown without its denominator."""

import math
from typing import NamedTuple

from aiohttp import web

from pressmark.v1.report_service_pb2 import (
    GetQualityReportRequest,
    Interval,
    QualityCounts,
    QualityGroup,
    QualityReport,
)
from pressmark_server.console.visit import Visit, page
from pressmark_server.console.wording import Words

# What is shown of a time such as "2027-03-01 09:00".
_LABELS = {Interval.INTERVAL_HOUR: slice(11, 16), Interval.INTERVAL_MONTH: slice(0, 7)}
_DAY = slice(5, 10)

routes = web.RouteTableDef()


class Column(NamedTuple):
    label: str
    caption: str
    shares: list[tuple[str, float]]
    """From the bottom: each one's tone and height."""


class Chart(NamedTuple):
    columns: list[Column]
    unit: str

    @property
    def top(self) -> int:
        """A round number, whose half is whole."""
        highest = max(sum(height for _, height in column.shares) for column in self.columns)
        step = 2 * 10 ** int(math.log10(max(highest / 2, 1)))
        return int(max(1, math.ceil(round(highest / step, 6))) * step)


@routes.get("/quality")
@page
async def show(visit: Visit) -> web.Response:
    """The tiles and charts are of all the files, or of the one group that the query names."""
    query = visit.query
    asked = GetQualityReportRequest(
        interval=query.choice("interval") or Interval.INTERVAL_DAY,
        time_zone=str(visit.words.zone),
        source_id=query.text("source"),
    )
    report = await visit.api.reports.GetQualityReport(asked)
    named = (query.choice("dimension"), query.exact("value"))
    chosen = next((group for group in report.groups if (group.dimension, group.value) == named), report.overall)
    return visit.render(
        "quality",
        asked=asked,
        report=report,
        chosen=chosen,
        over_time=_over_time(report, chosen, visit.words),
        is_hourly=asked.interval == Interval.INTERVAL_HOUR,
        sources=await visit.api.all_sources(),
    )


def _over_time(report: QualityReport, group: QualityGroup, words: Words) -> dict[str, Chart]:
    by_start = {period.start_time.seconds: period.counts for period in group.periods}
    files, rates = Chart([], ""), Chart([], "%")
    for period in report.overall.periods:
        counts = by_start.get(period.start_time.seconds, QualityCounts())
        label = words.time(period.start_time)[_LABELS.get(report.interval, _DAY)]
        caption = words("quality.column", time=label, files=counts.files, failed=counts.failed, held=counts.held)
        troubled = [("bad", counts.failed), ("warn", counts.held)]
        others = max(0, counts.files - counts.failed - counts.held)
        files.columns.append(Column(label, caption, [*troubled, ("quiet", others)]))
        rates.columns.append(Column(label, caption, [(tone, 100 * n / (counts.files or 1)) for tone, n in troubled]))
    return {"quality.files_over_time": files, "quality.rates_over_time": rates}
