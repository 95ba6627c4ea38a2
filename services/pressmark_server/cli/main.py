"""The `pressmark` command. A command imports what is slow to load only when it runs."""

import click

from pressmark import PressmarkError
from pressmark_server.cli import (
    backup,
    console,
    delete,
    doctor,
    evaluate,
    ingest,
    log,
    mcp,
    models,
    parse,
    rebuild,
    report,
    review,
    search,
    serve,
    source,
    status,
    sync,
    token,
    up,
)
from pressmark_server.cli.terminal import one_line
from pressmark_server.errors import ServiceError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except (PressmarkError, ServiceError) as error:
            raise click.ClickException("\n".join(map(one_line, str(error).split("\n")))) from error


@click.group(
    cls=_Commands,
    commands=[
        up.up,
        token.token,
        parse.parse,
        ingest.ingest,
        search.search,
        search.explain,
        search.searched,
        delete.delete,
        sync.sync,
        status.status,
        log.batches,
        log.log,
        log.trace,
        report.report,
        console.console,
        source.source,
        review.review,
        rebuild.rebuild,
        rebuild.generations,
        evaluate.evaluate,
        evaluate.questions,
        models.models,
        mcp.mcp,
        backup.backup,
        backup.restore,
        doctor.doctor,
        serve.serve,
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="pressmark")
def main() -> None:
    """Turns files into searchable passages, each of which says where it came from.

    Start with `pressmark up FOLDER`. The other commands use that server, unless PRESSMARK_TARGET and PRESSMARK_TOKEN
    name another.
    """
