"""Subcommands that all call the server in one role."""

from collections.abc import Callable, Sequence
from functools import reduce, wraps
from pathlib import Path
from typing import Any

import click

from pressmark_server.cli import options
from pressmark_server.cli.connection import find_server


def subcommand(
    group: click.Group, role: str, name: str, *parameters: Callable[..., Any]
) -> Callable[[Callable[..., None]], click.Command]:
    """The function gets a client, then `json_output` and its parameters. One named `groups` goes into the token."""

    def register(function: Callable[..., None]) -> click.Command:
        @wraps(function)
        def run(data: Path | None, tenant: str | None, groups: Sequence[str] = (), **given: Any) -> None:
            with find_server(data, tenant, role, groups).client() as client:
                function(client, **given)

        decorators = reversed([*parameters, options.data, options.tenant, options.json_output])
        return group.command(name)(reduce(lambda decorated, decorator: decorator(decorated), decorators, run))

    return register
