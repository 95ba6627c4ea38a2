"""The options that give a source its connector."""

import re
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from pathlib import Path
from typing import Any

import click

from pressmark.v1.connector_pb2 import Connector, WebSite
from pressmark_server.cli.options import TEXT, together

_UNITS = {"m": "minutes", "h": "hours", "d": "days"}


def _interval(_context: click.Context, _option: click.Parameter, value: str | None) -> timedelta | None:
    if value is None:
        return None
    if not (found := re.fullmatch(r"(\d{1,6}) ?(m(?:in(?:ute)?s?)?|h(?:ours?)?|d(?:ays?)?)", value.strip().lower())):
        raise click.BadParameter("write it as 15m, 6h or 1d")
    return timedelta(**{_UNITS[found[2][0]]: int(found[1])})


_options = together(
    click.option("--folder", type=TEXT, metavar="PATH", help="Sync from this folder, as the workers see it."),
    click.option("--s3", type=TEXT, metavar="s3://BUCKET/PREFIX", help="Sync from this prefix."),
    click.option("--web", type=TEXT, metavar="URL", multiple=True, help="Crawl from this page. Repeatable."),
    click.option("--scope", type=TEXT, metavar="URL", multiple=True, help="Fetch only what is under it. Repeatable."),
    click.option("--max-pages", type=click.IntRange(1, 100_000), help="The most URLs in one crawl.  [default: 5000]"),
    click.option("--exclude", type=TEXT, metavar="PATTERN", multiple=True, help="Such as 'drafts/*'. Repeatable."),
    click.option("--every", metavar="TIME", callback=_interval, help="Sync by itself: 15m, 6h, 1d."),
)


def connector_options(command: Callable[..., None]) -> Any:
    """The command gets them as one argument, `connector`, which is None if none was given."""

    @_options
    @wraps(command)
    def with_connector(**given: Any) -> None:
        names = ("folder", "s3", "web", "scope", "max_pages", "exclude", "every")
        connector = _connector(**{name: given.pop(name) for name in names})
        command(connector=connector, **given)

    return with_connector


def _connector(
    folder: str | None,
    s3: str | None,
    web: tuple[str, ...],
    scope: tuple[str, ...],
    max_pages: int | None,
    exclude: tuple[str, ...],
    every: timedelta | None,
) -> Connector | None:
    if not (folder or s3 or web or scope or max_pages or exclude or every is not None):
        return None
    if sum(map(bool, (folder, s3, web))) != 1:
        raise click.UsageError("a connector is given whole, with exactly one of --folder, --s3 and --web")
    if (scope or max_pages) and not web:
        raise click.UsageError("--scope and --max-pages go with --web")
    connector = Connector(exclude=exclude)
    if folder:
        connector.folder = str(Path(folder).absolute())
    elif s3:
        connector.s3_url = s3
    else:
        connector.web.CopyFrom(WebSite(start_urls=web, scope=scope, max_pages=max_pages or 0))
    if every is not None:
        connector.interval.FromTimedelta(every)
    return connector
