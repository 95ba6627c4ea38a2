"""Commands that call the server in one role."""

from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any

import click

from pressmark_server.cli import options
from pressmark_server.cli.connection import find_server


def calling(role: str) -> options.Decorator:
    """The function gets a client, then `json_output` and its parameters. One named `groups` goes into the token."""

    def with_client(function: Callable[..., None]) -> Callable[..., None]:
        @wraps(function)
        def run(data: Path | None, tenant: str | None, groups: Sequence[str] = (), **given: Any) -> None:
            with find_server(data, tenant, role, groups).client() as client:
                function(client, **given)

        return run

    return options.together(options.data, options.tenant, options.json_output, with_client)


def subcommand(group: click.Group, role: str, name: str, *parameters: options.Decorator) -> options.Decorator:
    return options.together(group.command(name), *parameters, calling(role))
