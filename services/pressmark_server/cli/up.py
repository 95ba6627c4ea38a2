"""`pressmark up`: the whole service on this machine."""

import shlex
import signal
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from pressmark import Client, PressmarkError
from pressmark_server.errors import ServiceError
from pressmark_server.local.folder import DataFolder


@click.command()
@click.argument("folder", required=False, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--data",
    envvar="PRESSMARK_DATA",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where everything is kept. By default, in the user's data folder.",
)
@click.option("--listen", metavar="HOST:PORT", help="Where to serve. By default PRESSMARK_LISTEN, else 127.0.0.1:7373.")
def up(folder: Path | None, data: Path | None, listen: str | None) -> None:
    """Run Pressmark and its OpenSearch until Ctrl-C. The files in FOLDER are ingested for everyone to read."""
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        from pressmark_server.local.launcher import run
        from pressmark_server.logs import configure_logging
        from pressmark_server.settings import Settings

        configure_logging()
        settings = Settings(listen=listen) if listen else Settings()
        data_folder = DataFolder(data)
        run(settings, data_folder, when_serving=partial(_welcome, folder, data_folder))


def _welcome(files: Path | None, folder: DataFolder, target: str) -> None:
    click.echo(f"Pressmark is serving at {target}, with its data in {folder.path}")
    if files:
        _ingest(files, folder, target)
    data = "" if folder.path == DataFolder(None).path else f" --data {shlex.quote(str(folder.path))}"
    command = "pressmark"
    click.echo(
        "\nIn another terminal, try:\n"
        f'  {command} search "your question"{data}\n'
        f"  {command} ingest PATH --allow everyone{data}\n"
        f"  {command} token --tenant default --role reader{data}\n"
        "Ctrl-C stops it."
    )


def _ingest(files: Path, folder: DataFolder, target: str) -> None:
    from pressmark_server.cli.ingest import ingest_paths

    try:
        with Client(target, token=partial(folder.token, roles=["writer"])) as client:
            ingest_paths(client, [files], allow=["everyone"])
    except (PressmarkError, ServiceError, click.ClickException) as error:
        click.echo(f"{files} was not ingested: {error}", file=sys.stderr)
