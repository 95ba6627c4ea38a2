"""`pressmark delete`."""

import click

from pressmark import Client, JobState, NotFoundError
from pressmark_server.cli import options, wording
from pressmark_server.cli.calling import calling
from pressmark_server.cli.terminal import say, say_json


@click.command()
@click.argument("document_id", type=options.TEXT, metavar="ID")
@calling("writer")
def delete(client: Client, document_id: str, json_output: bool) -> None:
    """Withdraw a document, and wait until its stored copies are erased."""
    known = _exists(client, document_id)
    job = client.delete(document_id)
    if known:
        say(f"{document_id} is withdrawn: no call returns it now. Erasing its stored copies…", err=json_output)
    else:
        say(f"There is no document {document_id}; `pressmark status` lists the ids. Checking the stores…", err=True)
    job = client.wait(job)
    erased = job.state == JobState.JOB_STATE_READY and not any(store.remaining for store in job.purge_report)
    if json_output:
        say_json(job)
    else:
        for store in job.purge_report:
            beyond = f"; out of reach: {store.out_of_reach}" if store.out_of_reach else ""
            say(f"  {store.store}: {store.removed:,} removed, {store.remaining:,} left{beyond}")
        if job.state != JobState.JOB_STATE_READY:
            say(f"The erasure did not finish: {wording.trouble(job)}", fg="red")
    if not erased:
        raise SystemExit(1)


def _exists(client: Client, document_id: str) -> bool:
    """Delete takes an unknown id without complaint, but a mistyped one must not look like success."""
    try:
        client.get_document(document_id)
    except NotFoundError:
        return False
    return True
