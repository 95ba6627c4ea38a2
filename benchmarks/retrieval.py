"""Scores search through the service, each set on a fresh server: retrieval.py SET_FOLDER..."""

import time
from collections import defaultdict
from pathlib import Path
from statistics import mean, median
from typing import Any

import click
from question_sets import connect, fresh_server, ingest, uploads
from score_search import Record, read_lines, score

from pressmark import ChunkProfile, Client, Field

MINIMUMS = (0.3, 0.5)


def quality(client: Client, questions: list[Record], **options: Any) -> dict[str, float]:
    run, seconds = [], []
    for question in questions:
        started = time.perf_counter()
        hits = client.search(question["question"], top_k=20, **options).hits
        seconds.append(time.perf_counter() - started)
        run.append([{"document_id": hit.document_id, "text": hit.chunk.text} for hit in hits])
    return {**score(questions, run), "median ms": median(seconds) * 1000}


def silence(client: Client, questions: list[Record], minimum: float) -> float:
    """The share of questions that get no hit once their labelled documents are filtered out."""
    unanswerable = [(each["question"], ~Field("document_id").one_of(list(each["relevant"]))) for each in questions]
    return mean(not client.search(query, 1, where=where, min_relevance=minimum).hits for query, where in unanswerable)


def measure(folder: Path, profile: ChunkProfile, rerank: bool, relevance: bool) -> dict[str, dict[str, float]]:
    questions = read_lines(folder / "questions.jsonl")
    with fresh_server() as server, connect(server, "benchmark") as client:
        ingest(client, uploads(folder, profile))
        results = {"default": quality(client, questions)}
        if rerank:
            results["reranked"] = quality(client, questions, rerank=True)
        for minimum in MINIMUMS if relevance else ():
            figures = quality(client, questions, min_relevance=minimum)
            results[f"at least {minimum}"] = {**figures, "silent": silence(client, questions, minimum)}
    return results


def show(name: str, way: str, figures: dict[str, float]) -> None:
    print(f"{name:14}{way:14}", *(f"{label} {value:.3f}" for label, value in figures.items()), sep="  ", flush=True)


@click.command()
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--chunk-size", default=0)
@click.option("--chunk-overlap", default=0)
@click.option("--rerank", is_flag=True, help="Also score with reranking.")
@click.option("--relevance", is_flag=True, help="Also score with each of two minimum relevances.")
def main(folders: list[Path], chunk_size: int, chunk_overlap: int, rerank: bool, relevance: bool) -> None:
    profile, results = ChunkProfile(max_tokens=chunk_size, overlap_percent=chunk_overlap), defaultdict(list)
    for folder in folders:
        for way, figures in measure(folder, profile, rerank, relevance).items():
            results[way].append(figures)
            show(folder.name, way, figures)
    for way, rows in results.items():
        show("mean", way, {label: mean(row[label] for row in rows) for label in rows[0]})


if __name__ == "__main__":
    main()
