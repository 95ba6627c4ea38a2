"""A report's periods, by the calendar of a time zone."""

from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from pressmark.v1.report_service_pb2 import Interval
from pressmark_server.errors import invalid

# In the zone database, but not places, and unknown to OpenSearch.
_NOT_ZONES = {"Factory", "localtime", "ROC", "EST", "HST", "MST"}


def zone_named(name: str) -> ZoneInfo:
    if known := _zones().get(name.strip().lower() or "utc"):
        return ZoneInfo(known)
    raise invalid('time_zone must be an IANA name, such as "Asia/Shanghai" or "UTC"')


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones() - _NOT_ZONES}


def start_of(time: float, interval: Interval.ValueType, zone: ZoneInfo, later: int = 0) -> float:
    """The start of the period that has `time` in it, or of the one so many periods `later`."""
    local = datetime.fromtimestamp(time, UTC).astimezone(zone).replace(minute=0, second=0, microsecond=0)
    if interval == Interval.INTERVAL_HOUR:
        return local.timestamp() + 3600 * later
    day = local.replace(hour=0, fold=0)
    if interval == Interval.INTERVAL_MONTH:
        year, month = divmod(12 * day.year + day.month - 1 + later, 12)
        return day.replace(year=year, month=month + 1, day=1).timestamp()
    days = 7 * later - day.weekday() if interval == Interval.INTERVAL_WEEK else later
    return (day + timedelta(days=days)).timestamp()
