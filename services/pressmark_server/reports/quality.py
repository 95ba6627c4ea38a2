"""The quality report."""

import asyncio
import time
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import TypeAlias
from zoneinfo import ZoneInfo

from pressmark.v1 import report_service_pb2 as pb
from pressmark.v1.report_service_pb2 import Dimension, Interval
from pressmark_server.catalog import job_fields
from pressmark_server.catalog.record import seconds, timestamp
from pressmark_server.catalog.zones import zone_named
from pressmark_server.enums import word
from pressmark_server.errors import invalid
from pressmark_server.reports import alerts
from pressmark_server.reports.census import Census
from pressmark_server.reports.periods import start_of
from pressmark_server.storage.cluster import Json

# Counts by the job field `quality`, in each period. The periods before the report's have negative numbers.
_Series: TypeAlias = defaultdict[int, Counter[str]]

_FIELDS = {
    Dimension.DIMENSION_FORMAT: "format",
    Dimension.DIMENSION_SOURCE: "source",
    Dimension.DIMENSION_LANGUAGE: "language",
    Dimension.DIMENSION_PARSER_VERSION: "parser_version",
}
_DEFAULT_PERIODS, _MAX_PERIODS = 30, 400


async def quality_report(census: Census, tenant: str, request: pb.GetQualityReportRequest) -> pb.QualityReport:
    zone, interval = zone_named(request.time_zone), request.interval or Interval.INTERVAL_DAY
    bounds = _bounds(request, interval, zone)
    starts = bounds[alerts.EARLIER_PERIODS : -1]
    dimensions = sorted(set(request.dimensions) or _FIELDS)
    filters = [
        job_fields.present("quality"),
        job_fields.within("created", gte=int(bounds[0] * 1000), lt=int(bounds[-1] * 1000)),
        *job_fields.having(source=request.source_id),
    ]
    async with census.of(tenant) as jobs:
        counted = await asyncio.gather(
            *(jobs.combinations(filters, _sources(dimension, interval, zone)) for dimension in dimensions)
        )
    report = pb.QualityReport(
        start_time=timestamp(starts[0]), end_time=timestamp(bounds[-1]), interval=interval, time_zone=zone.key
    )
    by_dimension = [_by_value(buckets, bounds) for buckets in counted]
    found = _fill(report.overall, _together(by_dimension[0].values(), len(starts)), starts)
    groups = []
    for dimension, by_value in zip(dimensions, by_dimension, strict=True):
        for value, series in by_value.items():
            groups.append(group := pb.QualityGroup(dimension=dimension, value=value))
            found += _fill(group, series, starts)
    groups.sort(key=lambda group: (group.dimension, -group.counts.files, group.value))
    report.groups.extend(group for group in groups if group.counts.files)
    report.alerts.extend(sorted(found, key=lambda alert: (-alert.start_time.seconds, alert.p_value)))
    return report


def _bounds(request: pb.GetQualityReportRequest, interval: Interval.ValueType, zone: ZoneInfo) -> list[float]:
    """The start of each period, from those that alerts compare with, and the end of the last."""
    end = seconds(request.end_time) if request.HasField("end_time") else time.time()
    try:
        first = start_of(end - 1e-3, interval, zone, 1 - _DEFAULT_PERIODS)
        if request.HasField("start_time"):
            first = seconds(request.start_time)
        if first >= end:
            raise invalid("start_time must be before end_time, which is now unless it is set")
        bounds = [start_of(first, interval, zone, later) for later in range(-alerts.EARLIER_PERIODS, 1)]
        while bounds[-1] < end:
            if (periods := len(bounds) - alerts.EARLIER_PERIODS) > _MAX_PERIODS:
                raise invalid(f"a report has at most {_MAX_PERIODS} periods: shorten it, or choose a longer interval")
            bounds.append(start_of(first, interval, zone, periods))
    except (ValueError, OverflowError, OSError):
        raise invalid("start_time or end_time is outside the calendar") from None
    return bounds


def _sources(dimension: Dimension.ValueType, interval: Interval.ValueType, zone: ZoneInfo) -> Json:
    length = word(Interval, interval)
    return {
        "start": {"date_histogram": {"field": "jobs.created", "calendar_interval": length, "time_zone": zone.key}},
        "value": {"terms": {"field": f"jobs.{_FIELDS[dimension]}", "missing_bucket": True}},
        "quality": {"terms": {"field": "jobs.quality"}},
    }


def _by_value(buckets: list[Json], bounds: list[float]) -> defaultdict[str, _Series]:
    found: defaultdict[str, _Series] = defaultdict(lambda: defaultdict(Counter))
    for bucket in buckets:
        key = bucket["key"]
        number = bisect_right(bounds, key["start"] / 1000) - 1 - alerts.EARLIER_PERIODS
        found[key["value"] or ""][number][key["quality"]] += bucket["doc_count"]
    return found


def _together(groups: Iterable[_Series], periods: int) -> _Series:
    """The sum of one dimension's groups, with every period of the report."""
    whole: _Series = defaultdict(Counter, {number: Counter() for number in range(periods)})
    for series in groups:
        for number, counts in series.items():
            whole[number].update(counts)
    return whole


def _fill(group: pb.QualityGroup, series: _Series, starts: list[float]) -> list[pb.QualityAlert]:
    """Gives a group its counts, and returns its alerts."""
    total: Counter[str] = Counter()
    for number in sorted(number for number in series if number >= 0):
        _set_counts(group.periods.add(start_time=timestamp(starts[number])).counts, series[number])
        total.update(series[number])
    _set_counts(group.counts, total)
    found = [(starts[number], alert) for number, alert in alerts.jumps(series) if number >= 0]
    for start, alert in found:
        alert.dimension, alert.value = group.dimension, group.value
        alert.start_time.CopyFrom(timestamp(start))
        alert.message = alerts.sentence(alert)
    return [alert for _, alert in found]


def _set_counts(counts: pb.QualityCounts, by_name: Counter[str]) -> None:
    counts.SetInParent()
    for name, count in by_name.items():
        field, is_map, key = name.partition(":")
        if is_map:
            getattr(counts, field)[key] = count
        else:
            setattr(counts, field, count)
