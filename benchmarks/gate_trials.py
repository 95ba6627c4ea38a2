"""What the rebuild gate makes of other chunk sizes and models: gate_trials.py SET_FOLDER [--size N]... [--model M]...

Each is built on standby beside the default. The sample's figures are what the gate has without a question set, and the
set's figures show what the change really does.
"""

import time
from pathlib import Path

import click
from question_sets import connect, fresh_server, ingest, uploads

from pressmark import ChunkProfile, Client, GateReport, GenerationState, IndexProfile
from pressmark_server.evaluation.question_files import read_questions

_UNDER_WAY = (GenerationState.GENERATION_STATE_FILLING, GenerationState.GENERATION_STATE_CHECKING)


def trial(operator: Client, profile: IndexProfile) -> GateReport:
    generation = operator.start_rebuild(profile, standby=True)
    while generation.state in _UNDER_WAY:
        time.sleep(1)
        generation = operator.list_generations()[0]
    operator.drop_generation(generation.name)
    return generation.report


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--size", "sizes", type=int, multiple=True, help="A chunk size; 0 is the default.")
@click.option("--model", "models", multiple=True)
@click.option("--documents", type=int, help="Only so many of the set's documents, and the questions about them.")
def main(folder: Path, sizes: list[int], models: list[str], documents: int | None) -> None:
    requests = uploads(folder)[:documents]
    ids = {request.document_id for request in requests}
    profiles = {f"size {size}": IndexProfile(chunk_profile=ChunkProfile(max_tokens=size)) for size in sizes}
    profiles |= {model.partition("@")[0]: IndexProfile(model=model) for model in models}
    with (
        fresh_server() as server,
        connect(server, "benchmark") as client,
        Client(server.target, token=server.folder.token("benchmark", roles=["admin", "operator"])) as operator,
    ):
        ingest(client, requests)
        operator.store_question_set("set", [each for each in read_questions(folder) if ids.issuperset(each.relevant)])
        for name, profile in profiles.items():
            deciding = [row for row in trial(operator, profile).comparisons if row.HasField("margin")]
            shown = (f"{row.measure} {row.old:.2f} > {row.new:.2f}{' WORSE' * row.worse}" for row in deciding)
            print(name, *shown, sep="  ", flush=True)


if __name__ == "__main__":
    main()
