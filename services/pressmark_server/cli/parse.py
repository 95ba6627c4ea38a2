"""`pressmark parse`."""

from pathlib import Path

import click

from pressmark import Verdict
from pressmark_server.cli import wording
from pressmark_server.cli.terminal import count, progress_bar, say


@click.command()
@click.argument("files", type=click.Path(readable=False, path_type=Path), nargs=-1, required=True)
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True, help="The folder to write to.")
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["markdown", "json"], case_sensitive=False),
    default="markdown",
    show_default=True,
    help="JSON has the verdict, blocks, findings and chunks.",
)
def parse(files: tuple[Path, ...], out: Path, output_format: str) -> None:
    """Read files as ingest would, with no server.

    Writes STEM.md or STEM.json for every file, even one that it refuses. The exit status is 1 if it refuses any.
    """
    from pressmark_server.cli.converting import convert, output_paths

    outputs = output_paths(files, out, ".json" if output_format == "json" else ".md")
    refused = 0
    with progress_bar() as bar:
        task = bar.add_task("Parsing", total=len(outputs), detail="")
        try:
            out.mkdir(parents=True, exist_ok=True)
            reports = convert(outputs, on_done=lambda: bar.advance(task))
        except OSError as error:
            raise click.ClickException(str(error)) from error
    for file, output in outputs.items():
        if output.stem != file.stem:
            say(f"note     {file}: written to {output.name}, because {file.stem}{output.suffix} is taken", fg="yellow")
        report = reports[file]
        refused += report.verdict == Verdict.VERDICT_REJECT
        for found in report.document.findings:
            label, colour = ("refused", "red") if found.reason else ("note", "yellow")
            say(f"{label:<8} {file}: {wording.finding(found)}", fg=colour)
    say(f"Wrote {count(len(outputs), 'file')} to {out}" + (f"; {refused:,} refused." if refused else "."), bold=True)
    if refused:
        raise SystemExit(1)
