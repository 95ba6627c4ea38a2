"""Embedding chunks and writing them. Many documents share each lookup, model call, bulk request and refresh."""

import asyncio
import hashlib
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from weakref import WeakValueDictionary

from pressmark.v1.content_pb2 import Chunk
from pressmark.v1.document_pb2 import Labels
from pressmark.v1.job_pb2 import Progress
from pressmark_server.access.identity import allowed, denied
from pressmark_server.catalog.record import seconds
from pressmark_server.chunk.chunker import embedded_text
from pressmark_server.errors import ServiceError, unavailable
from pressmark_server.index.analysis import text_source
from pressmark_server.index.chunks import BuildId, ChunkStore, passage_hash
from pressmark_server.index.generations import Generation
from pressmark_server.models.shelf import Embedders
from pressmark_server.storage.batcher import Batcher
from pressmark_server.storage.cluster import Cluster, Json, NotThere, failure
from pressmark_server.storage.indices import pack
from pressmark_server.telemetry.metrics import CHUNKS

# Under a second of the model's time on two cores. Another tenant's upload waits for three such batches.
_BATCH_TOKENS = 20_000
# A long document hands in this much at a time, so that short ones get in between.
_PIECE_TOKENS = 10_000
_PIECES_AT_ONCE = 6
# Of all tenants together. More would only queue at the model, and crowd OpenSearch.
_BATCHES_AT_ONCE = 4
# Each refresh makes a segment, whose vector graph a merge must build again. A busy tenant's documents share one.
_REFRESH_SECONDS = 2.0


@dataclass
class Draft:
    """A build that is about to be written."""

    id: BuildId
    tenant: str
    title: str
    labels: Labels
    chunks: Sequence[Chunk]
    facets: Sequence[str]
    abandoned: bool = False

    @cached_property
    def shared(self) -> Json:
        """The fields that all its chunks have alike."""
        validity = self.labels.validity
        return {
            "key": self.id.key,
            "build": str(self.id),
            "tenant": self.tenant,
            "allow": allowed(self.labels.access),
            "deny": denied(self.labels.access),
            "authority": str(self.labels.authority),
            "expire_time": seconds(validity.expire_time) if validity.HasField("expire_time") else None,
            "facets": self.facets,
        }


@dataclass(frozen=True)
class _Piece:
    draft: Draft
    ordinals: range
    weight: int


def _pieces(draft: Draft) -> list[_Piece]:
    # Each chunk carries its access lists and facets, which can be far larger than its text, so each counts as a token.
    names = len(draft.shared["allow"]) + len(draft.shared["deny"]) + len(draft.facets)
    pieces, start, weight = [], 0, 0
    for end, chunk in enumerate(draft.chunks, 1):
        weight += chunk.token_count + names
        if weight >= _PIECE_TOKENS or end == len(draft.chunks):
            pieces.append(_Piece(draft, range(start, end), weight))
            start, weight = end, 0
    return pieces


class ChunkWriter:
    def __init__(self, cluster: Cluster, store: ChunkStore, embedders: Embedders) -> None:
        self._cluster, self._store, self._embedders = cluster, store, embedders
        self._turn = asyncio.Semaphore(_BATCHES_AT_ONCE)
        # Tenants queue apart, and so take turns at the model.
        self._writers: WeakValueDictionary[tuple[str, str], Batcher[_Piece, int]] = WeakValueDictionary()
        self._counters: WeakValueDictionary[str, Batcher[BuildId, int]] = WeakValueDictionary()

    async def write(self, generation: Generation, draft: Draft, progress: Progress, *, resuming: bool) -> None:
        """Returns once a search can see every chunk. `resuming` looks for the vectors that an earlier try wrote."""
        count = self._counters.setdefault(generation.name, Batcher(partial(self._count, generation), limit=1000))
        write = self._writers.setdefault(
            (generation.name, draft.tenant),
            # Three lanes, so that one batch is looked up, one is embedded and one is written at a time.
            Batcher(
                partial(self._write_in_turn, generation),
                limit=_BATCH_TOKENS,
                lanes=3,
                weight=lambda piece: piece.weight,
            ),
        )
        if resuming:
            await count(draft.id)
        pieces = deque(_pieces(draft))

        async def hand_in() -> None:
            while pieces:
                piece = pieces.popleft()
                embedded = await write(piece)
                progress.embedded_chunks += embedded
                progress.indexed_chunks += len(piece.ordinals)
                CHUNKS.labels("embedded").inc(embedded)
                CHUNKS.labels("reused").inc(len(piece.ordinals) - embedded)

        try:
            async with asyncio.TaskGroup() as tasks:
                for _ in range(min(_PIECES_AT_ONCE, len(pieces))):
                    tasks.create_task(hand_in())
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None
        finally:
            draft.abandoned = True
        await write.lull(_REFRESH_SECONDS)
        # A refresh reports success even when it skipped a shard that was not there.
        if await count(draft.id) != len(draft.chunks):
            raise unavailable("OpenSearch")

    async def _count(self, generation: Generation, builds: list[BuildId]) -> list[int]:
        counts = await self._store.count_builds(generation, {build.key for build in builds})
        return [counts[build] for build in builds]

    async def _write_in_turn(self, generation: Generation, pieces: list[_Piece]) -> list[int | Exception]:
        async with self._turn:
            try:
                return await self._write(generation, pieces)
            except ServiceError as error:
                if error.failure.retryable or len(pieces) == 1:
                    raise
            # An endpoint has refused a text, which must fail only its own document.
            results: list[int | Exception] = []
            for piece in pieces:
                try:
                    results += await self._write(generation, [piece])
                except ServiceError as error:
                    results.append(error)
            return results

    async def _write(self, generation: Generation, pieces: list[_Piece]) -> list[int | Exception]:
        """For each piece, how many of its chunks needed the model."""
        embedder = await self._embedders.get(generation.profile.model)
        window = embedder.tokenizer.window
        sources = [[chunk_source(piece.draft, ordinal, window) for ordinal in piece.ordinals] for piece in pieces]
        texts = {source["embedding_key"]: source["text"] for group in sources for source in group}
        vectors: dict[str, object] = await self._stored_vectors(generation.alias, list(texts))
        if generation.lender and (missing := [key for key in texts if key not in vectors]):
            with suppress(NotThere):
                vectors |= await self._stored_vectors(generation.lender, missing)
        new = {key: text for key, text in texts.items() if key not in vectors}
        # Five decimals are finer than the model's own arithmetic, and a third less JSON for OpenSearch to parse.
        vectors.update(zip(new, (await embedder.embed(list(new.values()))).round(5), strict=True))

        # The model can take longer than a purge waits, so what was given up meanwhile must not be written.
        sources = [[] if piece.draft.abandoned else group for piece, group in zip(pieces, sources, strict=True)]
        lines: list[Json] = []
        for source in (source for group in sources for source in group):
            source["vector"] = vectors[source["embedding_key"]]
            lines += [{"index": {"_index": generation.alias, "_id": source["ref"]}}, source]
        # Without `require_alias`, a write to a dropped generation would create an index.
        outcomes = iter(await self._cluster.bulk(lines, require_alias="true") if lines else [])
        results: list[int | Exception] = []
        for group in sources:
            failed = [outcome for _, outcome in zip(group, outcomes, strict=False) if "error" in outcome]
            embedded = sum(new.pop(source["embedding_key"], None) is not None for source in group)
            results.append(failure(failed[0]) if failed else embedded)
        return results

    async def _stored_vectors(self, alias: str, keys: list[str]) -> dict[str, object]:
        """This one lookup is the embedding cache, resumes a crashed job, and makes a change of labels cheap."""
        body = {
            "query": {"bool": {"filter": {"terms": {"embedding_key": keys}}}},
            "collapse": {"field": "embedding_key"},
            "size": len(keys),
        }
        hits = (await self._cluster.search(alias, body))["hits"]["hits"]
        return {hit["_source"]["embedding_key"]: hit["_source"]["vector"] for hit in hits}


def chunk_source(draft: Draft, ordinal: int, window: int) -> Json:
    """All that is stored of a chunk but its vector."""
    chunk = draft.chunks[ordinal]
    text = embedded_text(draft.title, chunk, window)
    return {
        **draft.shared,
        "ref": draft.id.ref(ordinal),
        "ordinal": ordinal,
        "tokens": chunk.token_count,
        "passage": passage_hash(chunk),
        # With the tenant, so that no tenant can tell from its job's progress what another has stored.
        "embedding_key": hashlib.sha256(f"{len(draft.tenant)}:{draft.tenant}{text}".encode()).hexdigest()[:32],
        **text_source(text),
        "chunk": pack(chunk),
    }
