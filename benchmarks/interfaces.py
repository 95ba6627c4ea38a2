"""Times each feature through gRPC, Python, the command line and the console: interfaces.py SET_FOLDER [PART]...

All the parts, or those named, run in a fixed order on one `pressmark up`. That has its own OpenSearch, unless
PRESSMARK_OPENSEARCH_URL names one. SET_FOLDER is a question set (see question_sets.py). A time is a median.
"""

import json
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from interfacing import searching, starting, upkeep, uploading
from interfacing.stage import Stage
from peering.timing import seconds
from question_sets import fresh_server

# The rebuild comes before the parts that add many documents, and the restart, which stops the server, last.
PARTS = {
    "search": searching.search,
    "commands": starting.commands,
    "upload": uploading.one_file,
    "parsers": uploading.parsers,
    "access": upkeep.access,
    "rebuild": upkeep.rebuild,
    "purge": upkeep.purge,
    "busy": searching.during_ingest,
    "huge": uploading.huge_file,
    "sync": upkeep.sync,
    "many": uploading.many_files,
    "lists": upkeep.lists,
    "restart": starting.restart,
}
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command(help=__doc__)
@click.argument("set_folder", type=FOLDER)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--files", type=FOLDER, help="Files of any kind, for the part `parsers`.")
@click.option("--scale", type=click.FloatRange(0, min_open=True), default=1.0, help="Multiplies each size and count.")
def main(set_folder: Path, parts: tuple[str, ...], files: Path | None, scale: float) -> None:
    with ExitStack() as running:
        scratch = running.enter_context(TemporaryDirectory())
        env = {"PRESSMARK_SYNC_ALLOWANCES": json.dumps([{"folders": [scratch]}])}
        stage = Stage(running.enter_context(fresh_server(**env)), running, Path(scratch), set_folder, files, scale)
        for name, part in PARTS.items():
            if name in (parts or PARTS):
                print(f"\n## {name}", flush=True)
                print(f"({seconds(part, stage):.0f} s for this part)")


if __name__ == "__main__":
    main()
