"""A report's periods, by the calendar of a time zone."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from pressmark.v1.report_service_pb2 import Interval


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
