"""Time zones, by name."""

from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from pressmark_server.errors import invalid

# In the zone database, but no place's name. OpenSearch 3.5 refuses these, and takes all the others.
_NOT_ZONES = {"Factory", "localtime", "ROC", "EST", "HST", "MST"}


def zone_named(name: str) -> ZoneInfo:
    """In any letter case. No name means UTC."""
    if known := _zones().get(name.strip().lower() or "utc"):
        return ZoneInfo(known)
    raise invalid("time_zone is not the IANA name of a time zone, such as Asia/Shanghai")


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones() - _NOT_ZONES}
