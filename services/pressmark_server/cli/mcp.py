"""`pressmark mcp`."""

from contextlib import suppress
from pathlib import Path

import click

from pressmark import Client
from pressmark_server.cli import options
from pressmark_server.cli.connection import find_server


@click.command()
@click.option("--group", "groups", type=options.TEXT, multiple=True, help="Search as a member of it. Repeatable.")
@options.data
@options.tenant
def mcp(groups: tuple[str, ...], data: Path | None, tenant: str | None) -> None:
    """Offer search, citations and ingestion status to an MCP client, over standard input and output."""
    from pressmark_server.cli.mcp_tools import tools

    def connect(role: str) -> Client:
        return find_server(data, tenant, role, groups).client()

    # Wrong options fail now. A missing server does not: an assistant often starts first, and outlives a restart.
    try:
        find_server(data, tenant, "reader", groups)
    except click.UsageError:
        raise
    except click.ClickException as error:
        error.show()
    with suppress(KeyboardInterrupt):
        tools(connect).run()
