"""Search latency, recall, disk and memory at 100,000 and 1,000,000 synthetic chunks: million_chunks.py SET_FOLDER...

The chunks are copies of 4,000 real ones, 100 to a document, and each copy's vector is its original's with noise. They
and their records are made by the product's own code, but no worker takes part. The questions are real, and are asked
through gRPC of a `pressmark up`.

Merges would build each vector graph several times over, so there are none: each 100,000 chunks are flushed as a few
large segments, which leaves about as many as merging does. The fill rate is therefore not that of an ingest.
"""

import asyncio
import random
import time
from collections import deque
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median, quantiles

import click
import numpy as np
from any_node import opensearch
from costs import Costs, listed
from filtered_recall import COPIES, TENANT, Vectors, measure, noisy
from large_tenant import begin_upload
from peering.timing import seconds
from question_sets import fresh_server
from score_search import read_lines

from pressmark import Chunk, Client, SourceType
from pressmark.v1.job_pb2 import Progress
from pressmark_server.catalog import work
from pressmark_server.catalog.record import chunk_labels, digest, document_key
from pressmark_server.catalog.store import Catalog
from pressmark_server.catalog.v1.record_pb2 import Build, Parsed, Record
from pressmark_server.chunk.chunker import Chunker, embedded_text
from pressmark_server.index import writer
from pressmark_server.index.chunks import BuildId, passage_hash
from pressmark_server.index.facets import chunk_terms
from pressmark_server.index.generations import Generation, Generations
from pressmark_server.local.process import LocalServer
from pressmark_server.models.embedder import Embedder
from pressmark_server.parse.pipeline import parse_file
from pressmark_server.settings import Settings
from pressmark_server.storage.cluster import Cluster, Json, failure

ORIGINALS, DOCUMENT_CHUNKS, BULK_DOCUMENTS, STEP = 4000, 100, 10, 100_000
# Two for each of two cores, so that neither waits for the next.
BULKS_AT_ONCE = 4
# The members of each group may read every so-manyth document.
GROUPS = {f"one-in-{every}": every for every in (1, 10, 100, 1000)}
# The JVM compiles the search's code meanwhile.
WARM_UP_SECONDS = 10
# Room in the heap for a whole step. The breaker would take that and the bulks' garbage for a lack of memory.
NODE = {"indices.memory.index_buffer_size": "30%", "indices.breaker.total.use_real_memory": False}
CHEAP_FILL = {
    "merge.policy.segments_per_tier": 1000,
    "translog.durability": "async",
    "translog.flush_threshold_size": "2gb",
}


@dataclass(frozen=True)
class Material:
    """Real chunks and real questions, with their vectors."""

    chunks: list[Chunk]
    vectors: Vectors
    questions: list[str]
    question_vectors: Vectors
    window: int


async def read_material(folders: list[Path], chunk_count: int, question_count: int) -> Material:
    documents = [each for folder in folders for each in read_lines(folder / "documents.jsonl")]
    questions = [each["question"] for folder in folders for each in read_lines(folder / "questions.jsonl")]
    chance, settings = random.Random(0), Settings()
    chance.shuffle(documents)
    chunks, questions = [], chance.sample(questions, min(question_count, len(questions)))
    with closing(Embedder(settings.model, settings.cache_dir)) as embedder:
        while documents and len(chunks) < chunk_count:
            parsed = parse_file("original.md", documents.pop()["markdown"].encode()).document
            chunks += Chunker(embedder.tokenizer).chunk(parsed)
        vectors = await embedder.embed([embedded_text("", chunk) for chunk in chunks])
        asked = np.stack([await embedder.embed_query(text) for text in questions])
        return Material(chunks, vectors, questions, asked, embedder.tokenizer.window)


def published(number: int, originals: list[Chunk], generation: Generation) -> tuple[Record, writer.Draft]:
    name, now = f"{number}.md", time.time() - 3600
    record = Record(key=document_key(TENANT, name), tenant=TENANT, document_id=name)
    allow = [group for group, every in GROUPS.items() if number % every == 0]
    begin_upload(record, number // 250, generation.name, now, allow)
    parsed = Parsed()
    parsed.summary.title, parsed.summary.source_type = f"Document {number}", SourceType.SOURCE_TYPE_MARKDOWN
    work.note_progress(record, parsed, Progress())

    chunks = [Chunk() for _ in originals]
    for ordinal, (chunk, original) in enumerate(zip(chunks, originals, strict=True)):
        chunk.CopyFrom(original)
        chunk.id = f"{name}:1:{ordinal}:{passage_hash(chunk)}"
    version, build = record.versions[-1], BuildId(record.key, record.lease.number)
    labels = chunk_labels(version)
    draft = writer.Draft(build, TENANT, parsed.summary.title, labels, chunks, chunk_terms(name, version))
    builds = {generation.name: Build(number=build.number, chunk_count=len(chunks), labels=digest(labels))}
    work.publish(record, builds, [generation.name], now)
    return record, draft


def bulk_lines(generation: Generation, draft: writer.Draft, vectors: Vectors, window: int) -> list[Json]:
    sources = [writer.chunk_source(draft, ordinal, window) for ordinal in range(len(draft.chunks))]
    return [
        line
        for source, vector in zip(sources, vectors, strict=True)
        for line in ({"index": {"_index": generation.alias, "_id": source["ref"]}}, source | {"vector": vector})
    ]


class Collection:
    """The index as it grows, and its vectors for exact search."""

    def __init__(self, cluster: Cluster, catalog: Catalog, generation: Generation, material: Material, size: int):
        self._cluster, self._catalog, self._generation, self._material = cluster, catalog, generation, material
        self._generator = np.random.default_rng(0)
        self._vectors = np.empty((size, material.vectors.shape[1]), np.float32)
        self.refs: list[str] = []

    async def fill(self, size: int, deadline: float) -> None:
        sent: deque[asyncio.Task[None]] = deque()
        while len(self.refs) < size and time.monotonic() < deadline:
            documents = await asyncio.to_thread(self._next_documents)
            if len(sent) == BULKS_AT_ONCE:
                await sent.popleft()
            sent.append(asyncio.create_task(self._write(*documents)))
        await asyncio.gather(*sent)
        await self._cluster.call("POST", f"/{self._generation.index}/_flush")
        await self._cluster.refresh(self._generation.alias)
        await self._catalog.refresh(None)

    async def recall(self, group: str) -> tuple[int, dict[int, float]]:
        """How many chunks the group may read, and the vector query's recall among them."""
        places = np.flatnonzero(np.arange(len(self.refs)) // DOCUMENT_CHUNKS % GROUPS[group] == 0)
        refs, questions = [self.refs[place] for place in places], self._material.question_vectors
        cosines = questions @ self._vectors[places].T
        return len(refs), await measure(self._cluster, self._generation, group, refs, questions, cosines)

    def _next_documents(self) -> tuple[list[Record], list[Json]]:
        material, records, lines = self._material, [], []
        for origins in self._generator.integers(len(material.chunks), size=(BULK_DOCUMENTS, DOCUMENT_CHUNKS)):
            start, vectors = len(self.refs), noisy(material.vectors[origins], self._generator)
            originals = [material.chunks[origin] for origin in origins]
            record, draft = published(start // DOCUMENT_CHUNKS, originals, self._generation)
            records.append(record)
            lines += bulk_lines(self._generation, draft, vectors, material.window)
            self.refs += map(draft.id.ref, range(DOCUMENT_CHUNKS))
            self._vectors[start : len(self.refs)] = vectors
        return records, lines

    async def _write(self, records: list[Record], lines: list[Json]) -> None:
        """The records first, because the server's sweep collects the chunks that none names."""
        await self._catalog.restore(records)
        for outcome in await self._cluster.bulk(lines):
            if "error" in outcome:
                raise failure(outcome)


async def report(server: LocalServer, costs: Costs, collection: Collection, questions: list[str]) -> None:
    size, disk = len(collection.refs), costs.disk()
    print(f"\n{size:,} synthetic chunks in {len(costs.segments('chunks'))} segments; {len(questions)} questions")
    print(f"Disk: {disk['chunks'] / size:,.0f} bytes for each chunk")
    for place, group in enumerate(GROUPS):
        readable, shares = await collection.recall(group)
        with Client(server.target, token=server.folder.token(TENANT, [group], ["reader"])) as client:

            def search(query: str) -> None:
                answer = client.search(query)
                if answer.warnings or not answer.hits:
                    raise SystemExit(f"A search gave {len(answer.hits)} hits. {' '.join(answer.warnings)}")

            warm = time.monotonic() + (0 if place else WARM_UP_SECONDS)
            while time.monotonic() < warm:
                search(random.choice(questions))
            with costs.cpu() as cpu:
                times = [seconds(search, query) * 1000 for query in questions]
        print(
            f"May read {readable / size:6.1%}: median {median(times):.1f} ms, 95% {quantiles(times, n=20)[-1]:.1f} ms;",
            *(f"recall@{best} {share:.4f};" for best, share in shares.items()),
            f"CPU for each search: {listed(cpu, 'ms', len(times) / 1000)}",
            flush=True,
        )
    print(f"Memory: {listed(costs.memory(), 'GB', 1e9)}\n", flush=True)


async def run(server: LocalServer, url: str, material: Material, size: int, fill_seconds: float) -> None:
    # A lease is also the deadline of a request, and a flush can take long.
    settings = Settings(opensearch_url=url, lease_seconds=3600)
    cluster, costs, spent = Cluster(settings), Costs(server, settings), 0.0
    try:
        await (catalog := Catalog(cluster, server.index_prefix)).open()
        generation = (await Generations(cluster, server.index_prefix).now()).serving
        await cluster.call("PUT", f"/{generation.index}/_settings", {"index": CHEAP_FILL})
        collection = Collection(cluster, catalog, generation, material, size)
        while (before := len(collection.refs)) < size and spent < fill_seconds:
            started = time.monotonic()
            with costs.cpu() as cpu:
                await collection.fill(min(before + STEP, size), started + fill_seconds - spent)
            took, added = time.monotonic() - started, len(collection.refs) - before
            spent += took
            jvm = f"{cpu['JVM'] / added * 1000:.2f} ms of the JVM's CPU for each"
            print(f"{before + added:9,} chunks after {spent:.0f} s: {added / took:,.0f} a second, {jvm}", flush=True)
            if not before or before + added == size or spent >= fill_seconds:
                await report(server, costs, collection, material.questions)
    finally:
        await cluster.close()


@click.command()
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--chunks", type=click.IntRange(1000), default=1_000_000, show_default=True, help="In whole thousands.")
@click.option("--questions", type=click.IntRange(2), default=100, show_default=True)
@click.option(
    "--fill-seconds",
    type=click.IntRange(1),
    default=680,
    show_default=True,
    help="After so much filling, measure what there is.",
)
def main(folders: list[Path], chunks: int, questions: int, fill_seconds: int) -> None:
    chunks -= chunks % (BULK_DOCUMENTS * DOCUMENT_CHUNKS)
    material = asyncio.run(read_material(folders, min(ORIGINALS, chunks // COPIES), questions))
    length = mean(len(chunk.text.encode()) for chunk in material.chunks)
    tokens = mean(chunk.token_count for chunk in material.chunks)
    print(f"{len(material.chunks):,} real chunks, of {length:.0f} bytes and {tokens:.0f} tokens on average", flush=True)
    with opensearch(NODE) as url, fresh_server(PRESSMARK_OPENSEARCH_URL=url) as server:
        asyncio.run(run(server, url, material, chunks, fill_seconds))


if __name__ == "__main__":
    main()
