"""Finding the server, and a token for it."""

import os
import shlex
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import click
import grpc

from pressmark import Client
from pressmark.channel import channel_options, protection, tls


@dataclass(frozen=True)
class Server:
    target: str
    token: Callable[[], str]
    credentials: grpc.ChannelCredentials | None = None

    def client(self) -> Client:
        return Client(self.target, token=self.token, credentials=self.credentials, plaintext=not self.credentials)

    def channel(self) -> grpc.Channel:
        if self.credentials:
            return grpc.secure_channel(self.target, self.credentials, channel_options(self.target))
        return grpc.insecure_channel(self.target, channel_options(self.target))


def find_server(data: Path | None, tenant: str | None, role: str, groups: Sequence[str] = ()) -> Server:
    """The server that the environment names, else the one running in the data folder."""
    target, token = os.environ.get("PRESSMARK_TARGET"), os.environ.get("PRESSMARK_TOKEN")
    if token and (tenant or groups):
        raise click.UsageError("PRESSMARK_TOKEN already says who you are: unset it, or leave out --tenant and --group")
    if target and token:
        return Server(target, lambda: token, _credentials(target))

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


def _credentials(target: str) -> grpc.ChannelCredentials | None:
    files = [os.environ.get(f"PRESSMARK_{name}") for name in ("CA", "CLIENT_CERT", "CLIENT_KEY")]
    try:
        given = tls(*files) if any(files) else None
    except OSError as error:
        raise click.ClickException(f"cannot read {error.filename}: {error.strerror}") from None
    except ValueError:
        raise click.ClickException("PRESSMARK_CLIENT_KEY needs PRESSMARK_CLIENT_CERT") from None
    return protection(target, given, click.BOOL(os.environ.get("PRESSMARK_ALLOW_PLAINTEXT") or "false"))


def _same_address(one: str, other: str) -> bool:
    return one.replace("localhost:", "127.0.0.1:") == other.replace("localhost:", "127.0.0.1:")
