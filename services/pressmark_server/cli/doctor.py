"""`pressmark doctor`."""

import asyncio
from dataclasses import asdict
from pathlib import Path

import click

from pressmark_server.cli import options
from pressmark_server.cli.terminal import say, say_json


@click.command()
@click.option("--role", type=click.Choice(["api", "worker"]), default="api", help="Whose settings these are.")
@options.data
@options.json_output
def doctor(role: str, data: Path | None, json_output: bool) -> None:
    """Try the stores, issuers and certificates, and say what to change.

    It takes the settings from the environment, as `pressmark serve` does. With --data, or if they name no OpenSearch,
    it examines the running local server.
    """
    from pressmark_server.doctor import examine
    from pressmark_server.local.folder import DataFolder
    from pressmark_server.local.launcher import in_folder
    from pressmark_server.logs import configure_logging

    configure_logging()
    settings, folder = options.load_settings(None), DataFolder(data)
    if is_local := bool(data or not settings.opensearch_url):
        if not folder.target():
            raise click.ClickException(f"set PRESSMARK_OPENSEARCH_URL, or start the server in {folder.path}")
        settings = in_folder(settings, folder)
    results = asyncio.run(examine(settings, with_api=role == "api", with_parser=not is_local))
    if json_output:
        say_json({"checks": list(map(asdict, results))})
    else:
        for result in results:
            for line in result.message.split("\n"):
                say(f"{'ok ' if result.ok else 'FIX'} {result.check}: {line}", fg=None if result.ok else "red")
    if not all(result.ok for result in results):
        raise SystemExit(1)
