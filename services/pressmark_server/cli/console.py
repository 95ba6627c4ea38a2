"""`pressmark console`: a link that signs a browser in."""

import os
import ssl
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import click

from pressmark.channel import is_loopback
from pressmark_server.cli import options

if TYPE_CHECKING:
    from pressmark_server.local.folder import DataFolder

_ROLES = ("reader", "writer", "reviewer", "admin")
_WAIT_SECONDS = 60


@click.command()
@options.data
@options.tenant
@click.option("--group", "groups", type=options.TEXT, multiple=True, help="A group to search as. Repeatable.")
@click.option(
    "--role",
    "roles",
    type=click.Choice(_ROLES, case_sensitive=False),
    multiple=True,
    help="Repeatable.  [default: all]",
)
@click.option("--subject", type=options.TEXT, help="The name that uploads and decisions carry.  [default: local]")
def console(
    data: Path | None, tenant: str | None, groups: tuple[str, ...], roles: tuple[str, ...], subject: str | None
) -> None:
    """Print a link that signs one browser in to the console. It works once, within 10 minutes.

    It is for the local server, unless PRESSMARK_CONSOLE_URL and PRESSMARK_TOKEN name another console and a person.
    """
    from pressmark_server.local.folder import DataFolder

    url, token = os.environ.get("PRESSMARK_CONSOLE_URL"), os.environ.get("PRESSMARK_TOKEN")
    if not token:
        click.echo(local_link(DataFolder(data), tenant, groups, roles, subject))
    elif tenant or groups or roles or subject:
        raise click.UsageError("PRESSMARK_TOKEN already says who you are: unset it, or give no options but --data")
    else:
        click.echo(_link(url or _address(DataFolder(data)), token))


def local_link(
    folder: "DataFolder",
    tenant: str | None = None,
    groups: Sequence[str] = (),
    roles: Sequence[str] = (),
    subject: str | None = None,
) -> str:
    from pressmark_server.local.folder import LOCAL_TENANT

    return _link(_address(folder), folder.token(tenant or LOCAL_TENANT, groups, roles or _ROLES, subject or "local"))


def _address(folder: "DataFolder") -> str:
    if not folder.target():
        raise click.ClickException(
            f"no server is running in {folder.path}. Start one with `pressmark up`, "
            "or set PRESSMARK_CONSOLE_URL and PRESSMARK_TOKEN"
        )
    return folder.console_file.read_text()


def _link(url: str, token: str) -> str:
    import httpx2

    is_local = is_loopback(urlsplit(url).netloc)
    if not (
        is_local or url.startswith("https://") or click.BOOL(os.environ.get("PRESSMARK_ALLOW_PLAINTEXT") or "false")
    ):
        raise click.ClickException(
            f"{url} would get your token unencrypted: use https, or PRESSMARK_ALLOW_PLAINTEXT=true"
        )
    try:
        trusted = ssl.create_default_context(cafile=os.environ.get("PRESSMARK_CA") or None)
        if own := os.environ.get("PRESSMARK_TLS_CERT"):
            # A server knows its own certificate, whoever signed it.
            trusted.load_verify_locations(own)
            trusted.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
        answer = httpx2.post(
            f"{url.rstrip('/')}/links",
            data={"token": token},
            verify=trusted,
            trust_env=not is_local,
            timeout=_WAIT_SECONDS,
        ).json()
    except (httpx2.HTTPError, httpx2.InvalidURL, OSError, ValueError) as error:
        raise click.ClickException(f"no console answered at {url}: {error}") from None
    if "link" not in answer:
        raise click.ClickException(answer.get("detail") or "the console made no link")
    return str(answer["link"])
