"""`pressmark token`."""

from datetime import timedelta
from pathlib import Path

import click

from pressmark_server.cli import options

_ROLES = ("reader", "writer", "reviewer", "admin", "operator")


@click.command()
@options.data
@options.tenant
@click.option("--group", "groups", type=options.TEXT, multiple=True, help="A group of the holder. Repeatable.")
@click.option(
    "--role",
    "roles",
    type=click.Choice(_ROLES, case_sensitive=False),
    multiple=True,
    default=["reader"],
    show_default=True,
    help="Repeatable.",
)
@click.option("--subject", type=options.TEXT, default="local", show_default=True, help="The holder's user name.")
@click.option("--hours", type=click.IntRange(1, 24 * 366), default=12, show_default=True, help="How long it lasts.")
def token(
    data: Path | None, tenant: str | None, groups: tuple[str, ...], roles: tuple[str, ...], subject: str, hours: int
) -> None:
    """Print a token for the local server."""
    from pressmark_server.local.folder import LOCAL_TENANT, DataFolder

    click.echo(DataFolder(data).token(tenant or LOCAL_TENANT, groups, roles, subject, timedelta(hours=hours)))
