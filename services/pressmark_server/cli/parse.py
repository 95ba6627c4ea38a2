"""`pressmark parse`."""

from collections import Counter
from pathlib import Path

import click

from pressmark import Verdict
from pressmark_server.cli import parse_options, wording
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
@parse_options.chunk_size
@parse_options.chunk_overlap
@parse_options.ticket_fields
@parse_options.docling
def parse(
    files: tuple[Path, ...],
    out: Path,
    output_format: str,
    chunk_size: int | None,
    chunk_overlap: int | None,
    ticket_fields: Path | None,
    docling: bool,
) -> None:
    """Read files as ingest would, with no server.

    Writes STEM.md or STEM.json for every file, even one that it refuses. The exit status is 1 if it refuses any.
    """
    from pressmark_server.cli.converting import convert, output_paths

    options = parse_options.from_command_line(chunk_size, chunk_overlap, ticket_fields, docling)
    outputs = output_paths(files, out, ".json" if output_format == "json" else ".md")
    with progress_bar() as bar:
        task = bar.add_task("Parsing", total=len(outputs), detail="")
        try:
            out.mkdir(parents=True, exist_ok=True)
            reports = convert(outputs, options, on_done=lambda: bar.advance(task))
        except OSError as error:
            raise click.ClickException(str(error)) from error
    for file, output in outputs.items():
        if output.stem != file.stem:
            say(f"note     {file}: written to {output.name}, because {file.stem}{output.suffix} is taken", fg="yellow")
        for found in reports[file].document.findings:
            label, colour = ("refused", "red") if found.reason else ("held" if found.holds else "note", "yellow")
            say(f"{label:<8} {file}: {wording.finding(found)}", fg=colour)
    verdicts = Counter(report.verdict for report in reports.values())
    held, refused = verdicts[Verdict.VERDICT_REVIEW], verdicts[Verdict.VERDICT_REJECT]
    counts = "".join(f"; {n:,} {what}" for n, what in ((held, "would be held for review"), (refused, "refused")) if n)
    say(f"Wrote {count(len(outputs), 'file')} to {out}{counts}.", bold=True)
    if refused:
        raise SystemExit(1)
