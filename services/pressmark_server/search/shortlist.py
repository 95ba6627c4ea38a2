"""Recall from the index, then let the catalog decide what may be shown."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from pressmark.v1.content_pb2 import Chunk
from pressmark_server.catalog.record import CLOCK_SKEW_SECONDS, SEARCH_SECONDS, authority, readable
from pressmark_server.catalog.v1.record_pb2 import Record
from pressmark_server.index.chunks import BuildId
from pressmark_server.index.generations import Generation
from pressmark_server.index.stores import Stores
from pressmark_server.search.ranking import Candidate, rank
from pressmark_server.search.recall import DEPTH, Question, recall
from pressmark_server.search.selection import Selection

# How deep each round looks, in depths. Most searches end in the first, and nearly all the rest in the second.
_ROUNDS = (1, 1, 2, 8, 32, 64)
_DEEPEST = DEPTH * _ROUNDS[-1]


class StartOver(Exception):
    """What the search had read is no longer there."""


class Shortlist:
    """One try at a search. Each document's record is read once, and that fixes which of its builds may be shown."""

    def __init__(self, stores: Stores, generation: Generation, question: Question, selection: Selection) -> None:
        self._stores, self.generation, self.question, self.selection = stores, generation, question, selection
        self._started, self._deadline = time.time(), time.monotonic() + SEARCH_SECONDS
        self._depth = max(DEPTH, selection.top_k, selection.rerank_depth)
        self._records: dict[str, Record] = {}
        self._pins: dict[str, BuildId | None] = {}
        self._chunks: dict[str, Chunk | None] = {}
        self.ranked: list[Candidate] = []
        """All that were recalled. Only those that `draw` returns may be shown."""
        self.partial = False

    async def draw(self, *, settle_for_late: bool) -> list[Candidate]:
        """The contenders. One that is late may have read some shards before a build was collected, and some after."""
        for number, depths in enumerate(_ROUNDS):
            pinned, depth = dict(self._pins), min(self._depth * depths, _DEEPEST)
            self.ranked = await self._recall(depth, pinned)
            contenders = self.selection.contenders(self.ranked)
            # The best keyword match scales every score, so it must be sound too.
            deciding = contenders + sorted(self.ranked, key=lambda each: each.keyword_score or 0)[-1:]
            await asyncio.gather(
                self._read_records(self.ranked if number else deciding), self.read(each.ref for each in contenders)
            )
            self.partial = self._is_late()
            if self.partial and not settle_for_late:
                raise StartOver
            if all(self._is_sound(each, pinned) for each in deciding):
                return contenders
            if self.partial:
                break
        self.partial = True
        self.ranked = rank([each for each in self.ranked if self._is_sound(each, pinned)], depth)
        contenders = self.selection.contenders(self.ranked)
        await self.read(each.ref for each in contenders)
        return contenders

    async def verify_all(self) -> list[Candidate]:
        """Those of `ranked` that could be shown."""
        await self._read_records(self.ranked)
        return [each for each in self.ranked if self._pins[each.build.key] == each.build]

    async def score_apart(self, refs: list[str]) -> Candidate | None:
        """The best of some chunks that were not recalled, scored as if they had been."""
        cluster = self._stores.cluster
        found = await recall(cluster, self.generation, self.question, self._depth, {}, self._started, among=refs)
        others = [replace(each) for each in self.ranked]
        own = {each.ref for each in found}
        return next((each for each in rank(others + found, self._depth) if each.ref in own), None)

    async def read(self, refs: Iterable[str]) -> None:
        unread = [ref for ref in dict.fromkeys(refs) if ref not in self._chunks]
        self._chunks.update(zip(unread, await self._stores.chunks.get(self.generation, unread), strict=True))

    def chunk(self, ref: str) -> Chunk:
        """One that has been read. Its record must have named its build, and let the caller read it."""
        build = BuildId.parse(ref)
        if self._pins.get(build.key) != build or (chunk := self._chunks[ref]) is None:
            raise StartOver
        return chunk

    def record(self, build: BuildId) -> Record:
        return self._records[build.key]

    def chunk_count(self, build: BuildId) -> int:
        return self.record(build).builds[self.generation.name].chunk_count

    async def _recall(self, depth: int, pins: dict[str, BuildId | None]) -> list[Candidate]:
        """If a few documents take all the places and the cap leaves too few hits, it looks again without them."""
        selection, further = self.selection, depth
        aside: list[Candidate] = []
        while True:
            unwanted = pins | dict.fromkeys(each.build.key for each in aside)
            found = await recall(self._stores.cluster, self.generation, self.question, further, unwanted, self._started)
            ranked = rank(aside + found, depth)
            is_enough = len(selection.capped(ranked[: len(aside) + further])) >= selection.top_k
            if is_enough or len(found) < further or self._is_late():
                return ranked
            counts = Counter(each.build.key for each in ranked)
            aside = [each for each in ranked if counts[each.build.key] >= selection.max_per_document]
            further = max(further, min(2 * further, _DEEPEST))

    def _is_late(self) -> bool:
        return time.monotonic() > self._deadline

    def _is_sound(self, candidate: Candidate, pinned: dict[str, BuildId | None]) -> bool:
        key = candidate.build.key
        if self._pins.get(key) != candidate.build:
            return False
        # If it was published during the search, some shards may have been read before they had the whole build.
        return key in pinned or self._records[key].publish_time < self._started - CLOCK_SKEW_SECONDS

    async def _read_records(self, candidates: list[Candidate]) -> None:
        unread = {each.build.key for each in candidates}.difference(self._records)
        for record in await self._stores.catalog.get_many(list(unread)):
            self._records[record.key] = record
            self._pins[record.key] = self._build_to_show(record)

    def _build_to_show(self, record: Record) -> BuildId | None:
        question = self.question
        version = readable(record, question.caller, time.time())
        if not version or authority(version) not in question.authorities:
            return None
        if question.filter and not question.filter.passes(record.document_id, version):
            return None
        if self.generation.name in record.builds:
            return BuildId(record.key, record.builds[self.generation.name].number)
        if self.generation.serving and not self.generation.meta.get("incomplete"):
            raise StartOver
        return None
