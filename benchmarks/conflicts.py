"""Measures the conflict check through the service, each set as one source: conflicts.py SET_FOLDER...

It counts the set's own documents that are held for a conflict, then plants changed amounts, dates and negations
(see plantings.py) and counts those that are held for a conflict with the very document that they were made from.
"""

import time
from collections import Counter
from pathlib import Path

import click
from plantings import FORMS, KINDS, plant
from question_sets import fresh_server
from score_search import read_lines

from pressmark import Client, Job, JobState, at_rest, ingest_request


def settle(client: Client, source_id: str, files: dict[str, str]) -> list[Job]:
    requests = [
        ingest_request(f"{source_id}/{name}", text.encode(), filename="file.md", allow="everyone", source_id=source_id)
        for name, text in files.items()
    ]
    jobs = [result.job for result in client.ingest_many(requests)]
    while working := [job for job in jobs if not at_rest(job)]:
        client.wait(working[-1])
        jobs = client.refresh(jobs)
    return jobs


def conflicts_of(job: Job) -> set[str]:
    return {finding.other.document_id.partition("/")[2] for finding in job.findings if finding.kind == "conflict"}


def measure(client: Client, folder: Path, most_documents: int | None, count: int, seed: int) -> Counter[str]:
    documents = list(read_lines(folder / "documents.jsonl"))[:most_documents]
    source_id = client.create_source(folder.name.lower()).id
    started = time.perf_counter()
    jobs = settle(client, source_id, {each["id"]: each["markdown"] for each in documents})
    counts = Counter({"held": sum(map(bool, map(conflicts_of, jobs))), "of held": len(jobs)})
    counts["seconds"] = round(time.perf_counter() - started)

    published = [each for each, job in zip(documents, jobs, strict=True) if job.state == JobState.JOB_STATE_READY]
    plantings = list(plant(published, count, seed))
    jobs = settle(client, source_id, {f"planted-{number}": each.markdown for number, each in enumerate(plantings)})
    for planting, job in zip(plantings, jobs, strict=True):
        for group in ("caught", planting.kind, planting.form):
            counts[group] += planting.against in conflicts_of(job)
            counts[f"of {group}"] += 1
    return counts


def show(name: str, counts: Counter[str]) -> None:
    groups = (group for group in ("held", "caught", *KINDS, *FORMS) if counts[f"of {group}"])
    shares = (f"{g} {counts[g]}/{counts[f'of {g}']} ({counts[g] / counts[f'of {g}']:.1%})" for g in groups)
    print(f"{name:12}", *shares, f"ingested in {counts['seconds']} s", sep="  ", flush=True)


@click.command()
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--documents", type=int, help="Only so many of each set.")
@click.option("--plantings", default=20, show_default=True, help="Of each kind in each form, in each set.")
@click.option("--seed", default=2, show_default=True, help="The thresholds were chosen with the plantings of seed 1.")
def main(folders: list[Path], documents: int | None, plantings: int, seed: int) -> None:
    total: Counter[str] = Counter()
    with fresh_server() as server:
        token = server.folder.token("benchmark", roles=["writer", "admin"])
        with Client(server.target, token=token) as client:
            for folder in folders:
                show(folder.name, counts := measure(client, folder, documents, plantings, seed))
                total.update(counts)
    show("all", total)


if __name__ == "__main__":
    main()
