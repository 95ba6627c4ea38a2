"""Compares the vector query with exact search, for callers who may read ever less: filtered_recall.py SET_FOLDER...

The index has the product's mapping and settings, and the product's own query searches it. Its vectors are those of
real passages, each copied many times with noise. The questions are real. It exits with 1 below the floor.
"""

import asyncio
import random
import secrets
import time
from contextlib import closing
from pathlib import Path

import click
import numpy as np
from any_node import opensearch
from numpy.typing import NDArray
from score_search import read_lines

from pressmark import Authority, IndexProfile
from pressmark_server.access.identity import Identity
from pressmark_server.index.analysis import DEFAULT_ANALYZER
from pressmark_server.index.chunks import BuildId
from pressmark_server.index.generations import Generation, Generations
from pressmark_server.models.embedder import Embedder
from pressmark_server.search.recall import DEPTH, Question, recall
from pressmark_server.settings import Settings
from pressmark_server.storage.cluster import Cluster, Json, failure

Vectors = NDArray[np.float32]

FLOOR = 0.98
SHARES = (1, 0.1, 0.01, 0.001)
COPIES = 25
# The noise's length, beside a vector's 1. A copy's cosine is then 0.93 to its passage, and 0.86 to another copy.
NOISE = 0.4
PASSAGE_BYTES = 600
BULK = 2000
TENANT, BUILD = "benchmark", BuildId("k", 1)


async def embed(folders: list[Path], passage_count: int, question_count: int) -> tuple[Vectors, Vectors]:
    passages = {
        f"{document['title']}\n{paragraph}".encode()[:PASSAGE_BYTES].decode(errors="ignore")
        for folder in folders
        for document in read_lines(folder / "documents.jsonl")
        for paragraph in document["markdown"].split("\n\n")
        if not paragraph.startswith("#")
    }
    questions = [each["question"] for folder in folders for each in read_lines(folder / "questions.jsonl")]
    sample, settings = random.Random(0).sample, Settings()
    with closing(Embedder(settings.model, settings.cache_dir)) as embedder:
        real = await embedder.embed(sample(sorted(passages), min(passage_count, len(passages))))
        asked = [await embedder.embed_query(text) for text in sample(questions, min(question_count, len(questions)))]
    return real, np.stack(asked)


def noisy(originals: Vectors, generator: np.random.Generator) -> Vectors:
    """A unit vector near to each, rounded as a worker rounds it."""
    vectors = generator.standard_normal(originals.shape, np.float32) * (NOISE / originals.shape[1] ** 0.5)
    vectors += originals
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors.round(5)


def with_noise(real: Vectors, count: int) -> tuple[Vectors, dict[str, NDArray[np.bool_]]]:
    """The chunks' vectors, and which of them each group may read: chunks at random, or all copies of some passages."""
    generator = np.random.default_rng(0)
    origins = generator.permutation(count) % len(real)
    vectors = noisy(real[origins], generator)
    places = {"scattered": generator.permutation(count) / count, "by passage": origins / len(real)}
    groups = {f"{share:.1%} {how}": place < share for how, place in places.items() for share in SHARES}
    del groups["100.0% by passage"]
    return vectors, groups


async def fill(
    cluster: Cluster, generation: Generation, vectors: Vectors, groups: dict[str, NDArray[np.bool_]]
) -> None:
    shared = {"tenant": TENANT, "authority": str(Authority.AUTHORITY_OFFICIAL)}
    for start in range(0, len(vectors), BULK):
        lines: list[Json] = []
        for number in range(start, min(start + BULK, len(vectors))):
            ref, allow = BUILD.ref(number), [f"g:{name}" for name in groups if groups[name][number]]
            source = {**shared, "ref": ref, "allow": allow, "vector": vectors[number]}
            lines += [{"index": {"_index": generation.alias, "_id": ref}}, source]
        for outcome in await cluster.bulk(lines):
            if "error" in outcome:
                raise failure(outcome)
    await cluster.refresh(generation.alias)


async def measure(
    cluster: Cluster, generation: Generation, group: str, readable: list[str], questions: Vectors, cosines: Vectors
) -> dict[int, float]:
    """The share of the exact best 10, and of the exact best `DEPTH`, that are among as many of the query's best.

    `cosines` has a row for each question, and a column for each ref in `readable`.
    """
    caller, allowed = Identity("", TENANT, frozenset([group]), frozenset()), set(readable)
    shares: dict[int, list[float]] = {10: [], DEPTH: []}
    for vector, row in zip(questions, cosines, strict=True):
        (embedded := asyncio.Future()).set_result(vector)
        question = Question(caller, None, embedded, [Authority.AUTHORITY_OFFICIAL])
        found = await recall(cluster, generation, question, DEPTH, {}, time.time())
        refs = [each.ref for each in sorted(found, key=lambda each: -each.cosine)]
        assert allowed.issuperset(refs), "the query returned a chunk that the caller may not read"
        distances = -row
        nearest = np.argpartition(distances, min(DEPTH, len(row)) - 1)[:DEPTH]
        exact = [readable[place] for place in sorted(nearest, key=distances.__getitem__)]
        for best, measured in shares.items():
            measured.append(np.isin(exact[:best], refs[:best]).mean())
    return {best: float(np.mean(measured)) for best, measured in shares.items()}


async def run(url: str, folders: list[Path], chunks: int, question_count: int) -> float:
    real, questions = await embed(folders, chunks // COPIES, question_count)
    vectors, groups = with_noise(real, chunks)
    # A lease is also the deadline of a request, and the merge takes minutes.
    cluster = Cluster(Settings(opensearch_url=url, lease_seconds=3600))
    generations, worst = Generations(cluster, f"recall-{secrets.token_hex(4)}"), 1.0
    await generations.create_first(IndexProfile(analyzer=DEFAULT_ANALYZER, shards=1), real.shape[1])
    generation = (await generations.now()).serving
    try:
        await fill(cluster, generation, vectors, groups)
        # Each segment's graph is searched apart, so one large graph is the hardest case.
        await cluster.call("POST", f"/{generation.index}/_forcemerge", max_num_segments="1")
        await cluster.refresh(generation.alias)
        print(f"{chunks:,} chunks from {len(real):,} passages, in one segment; {len(questions)} questions")
        for group, mask in groups.items():
            readable = [BUILD.ref(number) for number in np.flatnonzero(mask)]
            shares = await measure(cluster, generation, group, readable, questions, questions @ vectors[mask].T)
            print(
                f"{group:>17}", *(f"recall@{best} {share:.4f}" for best, share in shares.items()), sep="  ", flush=True
            )
            worst = min(worst, *shares.values())
    finally:
        await cluster.call("DELETE", f"/{generation.index}")
        await cluster.close()
    return worst


@click.command()
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--chunks", type=click.IntRange(1000), default=100_000, show_default=True)
@click.option("--questions", type=click.IntRange(1), default=200, show_default=True)
def main(folders: list[Path], chunks: int, questions: int) -> None:
    with opensearch() as url:
        worst = asyncio.run(run(url, folders, chunks, questions))
    if worst < FLOOR:
        raise SystemExit(f"{worst:.4f} is below the floor of {FLOOR}")


if __name__ == "__main__":
    main()
