"""Search: recall from the index, then let the catalog decide what may be shown."""

import asyncio
import secrets
import time
from contextlib import suppress

from pressmark.v1.content_pb2 import Chunk
from pressmark.v1.document_pb2 import Authority
from pressmark.v1.search_service_pb2 import SearchRequest, SearchResponse
from pressmark_server.access.identity import Identity
from pressmark_server.catalog.record import CLOCK_SKEW_SECONDS, SEARCH_SECONDS, authority, readable
from pressmark_server.catalog.v1.record_pb2 import Record
from pressmark_server.errors import unavailable
from pressmark_server.index.chunks import BuildId
from pressmark_server.index.generations import Generation
from pressmark_server.index.stores import Stores
from pressmark_server.search.hits import make_hit
from pressmark_server.search.ranking import Candidate, rank
from pressmark_server.search.recall import Question, recall
from pressmark_server.storage.cluster import NotThere

_DEFAULT_TOP_K = 10
_DEPTH = 100
# How deep each round looks, in depths. Most searches end in the first, and nearly all the rest in the second.
_ROUNDS = (1, 1, 1, 4, 16, 32)
_STARTS = 3


class _StartOver(Exception):
    """What the search had read is no longer there."""


class Searcher:
    def __init__(self, stores: Stores) -> None:
        self._stores = stores

    async def search(self, caller: Identity, request: SearchRequest) -> SearchResponse:
        generations, authorities = self._stores.generations, request.authorities or [Authority.AUTHORITY_OFFICIAL]
        for start in range(_STARTS):
            generation = (await (generations.now() if start else generations.recent())).serving
            vector = await (await self._stores.embedders.get(generation.profile.model)).embed_query(request.query)
            search = _Search(self._stores, generation, Question(caller, request.query, vector, list(authorities)))
            with suppress(NotThere, _StartOver):
                return await search.run(request.top_k or _DEFAULT_TOP_K, settle_for_late=start > 0)
        raise unavailable("The index")


class _Search:
    """One try. Each document's record is read once, and that reading fixes which of its builds may be shown."""

    def __init__(self, stores: Stores, generation: Generation, question: Question) -> None:
        self._stores, self._generation, self._question = stores, generation, question
        self._started, self._deadline = time.time(), time.monotonic() + SEARCH_SECONDS
        self._records: dict[str, Record] = {}
        self._pins: dict[str, BuildId | None] = {}
        self._chunks: dict[str, Chunk | None] = {}

    async def run(self, top_k: int, *, settle_for_late: bool) -> SearchResponse:
        """A search that is late may have read some shards before a build was collected, and some after."""
        sound: list[Candidate] = []
        for number, depths in enumerate(_ROUNDS):
            pinned, depth = dict(self._pins), max(_DEPTH, top_k) * depths
            found = await recall(self._stores.cluster, self._generation, self._question, depth, pinned, self._started)
            ranked = rank(found, depth)
            # The best keyword match scales every score, so it must be sound too.
            best_keyword = sorted(ranked, key=lambda each: each.keyword_score or 0)[-1:]
            deciding = ranked[:top_k] + best_keyword
            await asyncio.gather(self._read_records(ranked if number else deciding), self._read_chunks(ranked[:top_k]))
            is_late = time.monotonic() > self._deadline
            if is_late and not settle_for_late:
                raise _StartOver
            if all(self._is_sound(each, pinned) for each in deciding):
                return self._respond(ranked[:top_k], partial=is_late)
            sound = [each for each in ranked if self._is_sound(each, pinned)]
            if is_late:
                break
        sound = rank(sound, depth)[:top_k]
        await self._read_chunks(sound)
        return self._respond(sound, partial=True)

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
        version = readable(record, self._question.caller, time.time())
        if not version or authority(version) not in self._question.authorities:
            return None
        if self._generation.name not in record.builds:
            raise _StartOver
        return BuildId(record.key, record.builds[self._generation.name].number)

    async def _read_chunks(self, candidates: list[Candidate]) -> None:
        refs = [each.ref for each in candidates if each.ref not in self._chunks]
        self._chunks.update(zip(refs, await self._stores.chunks.get(self._generation, refs), strict=True))

    def _respond(self, candidates: list[Candidate], *, partial: bool) -> SearchResponse:
        response = SearchResponse(search_id=secrets.token_hex(8), generation=self._generation.name, partial=partial)
        for each in candidates:
            if (chunk := self._chunks[each.ref]) is None:
                raise _StartOver
            hit = make_hit(self._records[each.build.key], chunk)
            hit.score, hit.keyword_score, hit.vector_score = each.score, each.keyword_score or 0, each.cosine or 0
            response.hits.append(hit)
        return response
