"""Answers a question from the example handbook, on a Pressmark that lasts for this run: demo.py QUESTION"""

import os
import shlex
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from pressmark_server.errors import ServiceError
from pressmark_server.local.install import fetch_opensearch
from pressmark_server.local.process import LocalServer
from pressmark_server.models.pull import pull
from pressmark_server.settings import Settings

HANDBOOK = Path(__file__).parent / "handbook"


def pressmark(data: Path, *arguments: str) -> None:
    click.secho(f"\n$ pressmark {shlex.join(arguments)}", dim=True)
    # The handbook goes to the demo's own server, whichever server this shell's commands would use.
    env = {**os.environ, "PRESSMARK_DATA": str(data), "PRESSMARK_TARGET": "", "PRESSMARK_TOKEN": ""}
    if status := subprocess.call([sys.executable, "-m", "pressmark_server", *arguments], env=env):
        sys.exit(status)


@click.command()
@click.argument("question")
def demo(question: str) -> None:
    """Answer QUESTION from the example handbook."""
    # Fetched here rather than by the server, so that the progress of a first run shows.
    try:
        fetch_opensearch(Settings(), secured=True)
        pull(Settings().model, Settings().cache_dir)
    except ServiceError as error:
        raise click.ClickException(str(error)) from error

    click.echo("Starting Pressmark and OpenSearch in a temporary folder...")
    own_stores = {"PRESSMARK_OPENSEARCH_URL": "", "PRESSMARK_BLOB_URL": ""}
    with TemporaryDirectory() as home, LocalServer(Path(home, "data"), Path(home, "up.log"), env=own_stores) as server:
        pressmark(server.folder.path, "ingest", os.path.relpath(HANDBOOK), "--allow", "everyone")
        pressmark(server.folder.path, "search", question, "--top-k", "2")

    command = shlex.quote(str(Path(sys.executable).with_name("pressmark")))
    click.echo("The demo has stopped and removed its data. To go on with files of your own:\n")
    click.echo(f'  {command} up FOLDER\n  {command} search "your question"    # in another terminal')


if __name__ == "__main__":
    demo()
