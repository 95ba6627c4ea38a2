"""The options that bound a stretch of time."""

from datetime import UTC, datetime, timedelta

import click

from pressmark_server.cli import options

_DAYS_AGO = {"today": 0, "今天": 0, "yesterday": 1, "昨天": 1}

since = click.option(
    "--since", type=options.TEXT, metavar="TIME", help="From this date or time on, or from `today` or `yesterday`."
)
before = click.option("--before", type=options.TEXT, metavar="TIME", help="Up to this date or time, and without it.")


def local_zone() -> str:
    from tzlocal import get_localzone_name

    return get_localzone_name() or "UTC"


def read(text: str | None, time_zone: str) -> datetime | None:
    from pressmark_server.catalog.zones import zone_named
    from pressmark_server.sources.dates import UnclearDate, read_date

    if text is None:
        return None
    zone = zone_named(time_zone)
    if (days := _DAYS_AGO.get(text.strip().lower())) is not None:
        return datetime.now(zone).replace(hour=0, minute=0, second=0, microsecond=0) - timedelta(days=days)
    try:
        return read_date(text, zone.key).ToDatetime(UTC)
    except UnclearDate as problem:
        raise click.UsageError(f"the date {text!r} {problem}") from None
