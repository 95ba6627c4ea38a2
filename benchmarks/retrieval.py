"""Scores search through the service, each set on a fresh server: retrieval.py SET_FOLDER..."""

import time
from pathlib import Path
from statistics import mean, median

import click
from question_sets import connect, fresh_server, ingest, uploads
from score_search import read_lines, score

from pressmark import ChunkProfile


def measure(folder: Path, profile: ChunkProfile) -> dict[str, float]:
    questions, run, seconds = read_lines(folder / "questions.jsonl"), [], []
    with fresh_server() as server, connect(server, "benchmark") as client:
        ingest(client, uploads(folder, profile))
        for question in questions:
            started = time.perf_counter()
            hits = client.search(question["question"], top_k=20).hits
            seconds.append(time.perf_counter() - started)
            run.append([{"document_id": hit.document_id, "text": hit.chunk.text} for hit in hits])
    return {**score(questions, run), "median ms": median(seconds) * 1000}


def show(name: str, figures: dict[str, float]) -> None:
    print(f"{name:14}", *(f"{label} {value:.3f}" for label, value in figures.items()), sep="  ", flush=True)


@click.command()
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--chunk-size", default=0)
@click.option("--chunk-overlap", default=0)
def main(folders: list[Path], chunk_size: int, chunk_overlap: int) -> None:
    results = []
    for folder in folders:
        results.append(measure(folder, ChunkProfile(max_tokens=chunk_size, overlap_percent=chunk_overlap)))
        show(folder.name, results[-1])
    show("mean", {label: mean(result[label] for result in results) for label in results[0]})


if __name__ == "__main__":
    main()
