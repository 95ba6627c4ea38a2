"""Scores search through the service, each set on a fresh server: retrieval.py SET_FOLDER..."""

import sys
import time
from pathlib import Path
from statistics import mean, median

from question_sets import connect, fresh_server, ingest, uploads
from score_search import read_lines, score


def measure(folder: Path) -> dict[str, float]:
    questions, run, seconds = read_lines(folder / "questions.jsonl"), [], []
    with fresh_server() as server, connect(server, "benchmark") as client:
        ingest(client, uploads(folder))
        for question in questions:
            started = time.perf_counter()
            hits = client.search(question["question"], top_k=20).hits
            seconds.append(time.perf_counter() - started)
            run.append([{"document_id": hit.document_id, "text": hit.chunk.text} for hit in hits])
    return {**score(questions, run), "median ms": median(seconds) * 1000}


def show(name: str, figures: dict[str, float]) -> None:
    print(f"{name:14}", *(f"{label} {value:.3f}" for label, value in figures.items()), sep="  ", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    results = []
    for folder in map(Path, sys.argv[1:]):
        results.append(measure(folder))
        show(folder.name, results[-1])
    show("mean", {label: mean(result[label] for result in results) for label in results[0]})
