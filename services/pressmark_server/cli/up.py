"""`pressmark up`: the whole service on this machine."""

import os
import shlex
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pressmark import Client, PressmarkError
from pressmark_server.cli.console import local_link
from pressmark_server.cli.ingest import ingest_paths
from pressmark_server.cli.options import load_settings
from pressmark_server.cli.terminal import say

if TYPE_CHECKING:
    from pressmark_server.local.folder import DataFolder

# Closing its client ends an ingest at once, unless it is still reading a slow disk.
_INGEST_STOP_SECONDS = 5


@click.command()
@click.argument("folder", required=False, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--data",
    envvar="PRESSMARK_DATA",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where everything is kept.  [default: PRESSMARK_DATA, else the user's data folder]",
)
@click.option("--listen", metavar="HOST:PORT", help="Where to serve.  [default: PRESSMARK_LISTEN, else 127.0.0.1:7373]")
def up(folder: Path | None, data: Path | None, listen: str | None) -> None:
    """Run Pressmark and its OpenSearch until Ctrl-C.

    The files in FOLDER are ingested for the group `everyone`.
    """
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: os._exit(0))  # Until there is something to stop.
    from pressmark_server.local.folder import DataFolder
    from pressmark_server.local.launcher import run
    from pressmark_server.logs import configure_logging

    configure_logging()
    data_folder = DataFolder(data)
    run(load_settings(listen), data_folder, while_serving=partial(_welcoming, folder, data_folder))


@contextmanager
def _welcoming(files: Path | None, folder: "DataFolder", target: str) -> Iterator[None]:
    """Ingests the files beside the running server, then says what to try."""
    say(f"Pressmark is serving at {target}, with its data in {folder.path}", bold=True)
    client = Client(folder.target() or target, token=partial(folder.token, roles=["writer"]))
    stopping = threading.Event()

    def welcome() -> None:
        try:
            if files:
                ingest_paths(client, [files], allow=["everyone"])
        except (PressmarkError, click.ClickException, OSError, ValueError) as error:  # ValueError: a closed client.
            if not stopping.is_set():
                say(f"{files} was not fully ingested: {error}", fg="red", err=True)
        if not stopping.is_set():
            _suggest(folder)

    thread = threading.Thread(target=welcome, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        client.close()
        thread.join(_INGEST_STOP_SECONDS)


def _suggest(folder: "DataFolder") -> None:
    data = "" if folder.is_default else f" --data {shlex.quote(str(folder.path))}"
    try:
        link = local_link(folder)
        say("Open the console with this link. It works once, within 10 minutes:")
        say(f"  {link}", bold=True)
    except click.ClickException as error:
        say(f"There is no link to the console: {error.message}", fg="red", err=True)
    say("Ctrl-C stops it. In another terminal, try:")
    say(f'  pressmark search "your question"{data}')
    say(f"  pressmark ingest PATH --allow everyone{data}")
    say(f"  pressmark token --tenant default --role reader{data}")
    say(f"  pressmark console{data}    # prints another link")
