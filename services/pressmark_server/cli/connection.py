"""Finding the server, and a token for it."""

import os
import shlex
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import click

from pressmark import Client


@dataclass(frozen=True)
class Server:
    target: str
    token: Callable[[], str]

    def client(self) -> Client:
        return Client(self.target, token=self.token)


def find_server(data: Path | None, tenant: str | None, role: str, groups: Sequence[str] = ()) -> Server:
    """The server that the environment names, else the one running in the data folder."""
    target, token = os.environ.get("PRESSMARK_TARGET"), os.environ.get("PRESSMARK_TOKEN")
    if token and (tenant or groups):
        raise click.UsageError("PRESSMARK_TOKEN already says who you are: unset it, or leave out --tenant and --group")
    if target and token:
        return Server(target, lambda: token)

    from pressmark_server.local.folder import LOCAL_TENANT, DataFolder

    folder = DataFolder(data)
    local = folder.target()
    if target and not (local and _same_address(target, local)):
        raise click.ClickException(
            f"PRESSMARK_TARGET is not the address of a server running in {folder.path}, so it needs PRESSMARK_TOKEN too"
        )
    if not local:
        command = f"pressmark up --data {shlex.quote(str(data))}" if data else "pressmark up"
        raise click.ClickException(
            f"no server is running in {folder.path}. Start one with `{command}`, "
            "or set PRESSMARK_TARGET and PRESSMARK_TOKEN"
        )

    def local_token() -> str:
        # Asked before each call: once the folder's server has stopped, anyone may be listening at its address.
        if folder.target() != local:
            raise click.ClickException("the server has stopped. Start it, then run this command again")
        return token or folder.token(tenant or LOCAL_TENANT, groups, [role])

    return Server(local, local_token)


def _same_address(one: str, other: str) -> bool:
    return one.replace("localhost:", "127.0.0.1:") == other.replace("localhost:", "127.0.0.1:")
