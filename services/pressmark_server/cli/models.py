"""`pressmark models`."""

import click

from pressmark_server.cli import options
from pressmark_server.cli.terminal import say, say_json


@click.group()
def models() -> None:
    """Manage the models on this machine."""


@models.command()
@click.argument("names", type=options.TEXT, nargs=-1, metavar="[MODEL]...")
@click.option("--reranker", is_flag=True, help="Also PRESSMARK_RERANKER. The default one is for non-commercial use.")
@options.json_output
def pull(names: tuple[str, ...], reranker: bool, json_output: bool) -> None:
    """Download models into PRESSMARK_CACHE_DIR, for an installation that will have no network.

    With no MODEL, it is the one in PRESSMARK_MODEL. It needs no server.
    """
    from pressmark_server.models import pull

    settings, pulled = options.load_settings(None), []
    for name in [*(names or [settings.model]), *[settings.reranker] * reranker]:
        files = pull.pull(name, settings.cache_dir)
        size = sum(path.stat().st_size for path in files)
        pulled.append({"model": name, "size_bytes": size, "files": [str(path) for path in files]})
        if not json_output:
            say(f"{name}  {size / 1e6:,.0f} MB")
    if json_output:
        say_json({"models": pulled})
    elif not settings.cache_dir:
        say("They are in this user's caches. Set PRESSMARK_CACHE_DIR to get one folder that can be copied.")
