"""`pressmark report`."""

from collections.abc import Iterable, Mapping
from zoneinfo import ZoneInfo

import click
from google.protobuf.timestamp_pb2 import Timestamp

from pressmark import Client, Dimension, Interval, QualityReport
from pressmark.v1.report_service_pb2 import QualityCounts
from pressmark_server.cli import options, times
from pressmark_server.cli.calling import calling
from pressmark_server.cli.terminal import count, one_line, say, say_json
from pressmark_server.enums import by_word

_INTERVALS, _DIMENSIONS = by_word(Interval), by_word(Dimension, "-")
_COLUMNS = ("failed", "held", "held_by_policy", "approved", "rejected")


@click.command()
@times.since
@times.before
@click.option("--interval", type=click.Choice(list(_INTERVALS), case_sensitive=False), default="day", show_default=True)
@click.option("--time-zone", type=options.TEXT, help="Such as Asia/Shanghai.  [default: this machine's]")
@click.option(
    "--by",
    type=click.Choice(list(_DIMENSIONS), case_sensitive=False),
    multiple=True,
    help="Group only by this. Repeatable.",
)
@click.option("--source", type=options.TEXT, default="", metavar="ID", help="Only this source's files.")
@calling("admin")
def report(
    client: Client,
    since: str | None,
    before: str | None,
    interval: str,
    time_zone: str | None,
    by: tuple[str, ...],
    source: str,
    json_output: bool,
) -> None:
    """Show how many files failed, were held or had findings, and which rates jumped.

    It covers the last 30 intervals, unless --since says otherwise.
    """
    zone = time_zone or times.local_zone()
    found = client.get_quality_report(
        start_time=times.read(since, zone),
        end_time=times.read(before, zone),
        interval=_INTERVALS[interval],
        time_zone=zone,
        dimensions={_DIMENSIONS[name] for name in by},
        source_id=source,
    )
    if json_output:
        say_json(found)
    else:
        _show(found, interval)


def _show(found: QualityReport, interval: str) -> None:
    def when(time: Timestamp) -> str:
        return f"{time.ToDatetime(ZoneInfo(found.time_zone)):%Y-%m-%d{' %H:%M' if interval == 'hour' else ''}}"

    whole = found.overall.counts
    stretch = f"from {when(found.start_time)} to before {when(found.end_time)} ({found.time_zone})"
    say(f"{count(whole.files, 'file')} judged {stretch}.", bold=True)
    if not whole.files:
        return
    for alert in found.alerts:
        say(f"alert  {when(alert.start_time)}: {alert.message}", fg="red")
    periods = [(when(period.start_time), period.counts) for period in found.overall.periods if period.counts.files]
    _table(interval, [*periods, ("all", whole)])
    for name, dimension in _DIMENSIONS.items():
        if groups := [group for group in found.groups if group.dimension == dimension]:
            _table(name, ((group.value or "(none)", group.counts) for group in groups))
    _kinds("failures", whole.failures, whole.files)
    _kinds("findings", whole.findings, whole.files)


def _table(title: str, rows: Iterable[tuple[str, QualityCounts]]) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    figures = (Column(name.replace("_", " "), justify="right") for name in ("files", *_COLUMNS))
    table = Table(Column(title, overflow="fold"), *figures, box=None, pad_edge=False)
    for name, counts in rows:
        shares = (_share(getattr(counts, column), counts.files) for column in _COLUMNS)
        table.add_row(one_line(name), f"{counts.files:,}", *shares)
    say()
    Console(markup=False, emoji=False, highlight=False).print(table)


def _kinds(title: str, numbers: Mapping[str, int], files: int) -> None:
    if numbers:
        say()
        say(f"{title}, of {count(files, 'file')}", bold=True)
    for kind, number in sorted(numbers.items(), key=lambda item: (-item[1], item[0])):
        say(f"{_share(number, files):>14}  {kind.replace('_', ' ')}")


def _share(number: int, files: int) -> str:
    return f"{number:,} ({number / files:.1%})" if number else "0"
