"""Explain: runs a search as someone else, and follows one document through it."""

import time
import unicodedata

import structlog

from pressmark.v1.search_service_pb2 import ExplainRequest, ExplainResponse, Fate, Hit
from pressmark_server.access.identity import Identity
from pressmark_server.catalog.record import active, current_generations, document_key
from pressmark_server.catalog.v1.record_pb2 import Record
from pressmark_server.index.chunks import BuildId
from pressmark_server.index.generations import Generation
from pressmark_server.index.stores import Stores
from pressmark_server.search import standing
from pressmark_server.search.hits import scored_hit
from pressmark_server.search.ranking import Candidate
from pressmark_server.search.searcher import Answer, Searcher, question_of
from pressmark_server.search.shortlist import StartOver
from pressmark_server.search.standing import lost
from pressmark_server.storage.batcher import slices

_PAGE = 500
_NOT_INDEXED = lost(
    Fate.FATE_PROCESSING,
    "The index has yet to catch up with it: its labels have changed, or the index is still being filled.",
    "Wait for the update's job, or for the rebuild.",
)
_TEXT_MISSING = lost(
    Fate.FATE_NO_MATCH,
    "No chunk of the published revision contains those words.",
    "Try fewer words, since they must stand in one chunk. Then look at the parse result for what was left out.",
)
_NO_KEYWORD = lost(
    Fate.FATE_NO_MATCH,
    "The search matched keywords alone, and it has none of the query's words.",
    "Search by meaning too, or use the document's own words.",
)

_log = structlog.get_logger()


class Explainer:
    def __init__(self, stores: Stores, searcher: Searcher) -> None:
        self._stores, self._searcher = stores, searcher

    async def explain(self, admin: Identity, request: ExplainRequest) -> ExplainResponse:
        person = Identity(request.user, admin.tenant, frozenset(request.groups), frozenset({"reader"}))
        question, given = question_of(person, request.search), request.search.filter
        record = await self._stores.catalog.get(document_key(admin.tenant, request.document_id))

        async def follow(answer: Answer) -> ExplainResponse:
            nonlocal record
            before, record = record, await self._stores.catalog.get(record.key)
            if found := standing.obstacle(record, question, given, time.time()):
                return found
            if record.builds != before.builds:
                raise StartOver
            version = active(record)
            assert version is not None
            _log.info("revision opened", by=admin.subject, tenant=admin.tenant, trace_id=version.revision.trace_id)
            response = ExplainResponse(notes=answer.response.warnings)
            response.MergeFrom(await self._follow(record, request.containing, answer))
            return response

        response = standing.obstacle(record, question, given, time.time())
        response = response or await self._searcher.examine(question, request.search, follow)
        response.job_id = record.job.id
        response.notes.extend(standing.notes(record))
        return response

    async def _follow(self, record: Record, containing: str, answer: Answer) -> ExplainResponse:
        shortlist, generation = answer.shortlist, answer.shortlist.generation
        if generation.name not in record.builds:
            return _NOT_INDEXED
        build = BuildId(record.key, record.builds[generation.name].number)
        refs = await self._refs(generation, build, record.builds[generation.name].chunk_count, containing)
        if not refs:
            return _TEXT_MISSING
        for rank, hit in enumerate(answer.response.hits, 1):
            if hit.document_id == record.document_id and not refs.isdisjoint(_refs_in(hit, build)):
                return ExplainResponse(fate=Fate.FATE_RETURNED, message=f"It is hit number {rank}.", rank=rank, hit=hit)

        reranked = answer.contenders if answer.response.reranked else []
        order = [*reranked, *(each for each in await shortlist.verify_all() if each not in reranked)]
        rank, best = next(((rank, each) for rank, each in enumerate(order, 1) if each.ref in refs), (0, None))
        if not (best := best or await shortlist.score_apart(list(refs))):
            return _NO_KEYWORD if generation.name in current_generations(record) else _NOT_INDEXED
        [chunk] = await self._stores.chunks.get(generation, [best.ref])
        if not chunk:
            raise StartOver
        found = _why_not(best, rank, answer)
        found.MergeFrom(ExplainResponse(rank=rank, hit=scored_hit(record, chunk, best)))
        return found

    async def _refs(self, generation: Generation, build: BuildId, count: int, containing: str) -> set[str]:
        """Of the build's chunks that have these words."""
        refs = [build.ref(ordinal) for ordinal in range(count)]
        if not (words := _folded(containing)):
            return set(refs)
        found = set()
        for page in slices(refs, _PAGE):
            for ref, chunk in zip(page, await self._stores.chunks.get(generation, page), strict=True):
                if not chunk:
                    raise StartOver
                if words in _folded("".join([*chunk.heading_path, chunk.text])):
                    found.add(ref)
        return found


def _why_not(best: Candidate, rank: int, answer: Answer) -> ExplainResponse:
    selection, selected = answer.shortlist.selection, answer.selected
    place = f"number {rank} among the candidates" if rank else "not among the candidates"
    if answer.response.reranked and best not in answer.contenders:
        message = f"Its best chunk is {place}, and only the best {len(answer.contenders)} are reranked."
        return lost(Fate.FATE_OUTRANKED, message, "Raise top_k, narrow the filter, or ask in the document's words.")
    if best in selected:
        message = f"It is hit number {selected.index(best) + 1}, and does not fit in what is left of the token budget."
        found = lost(Fate.FATE_OVER_BUDGET, message, "Raise token_budget.")
    elif not selection.is_relevant(best):
        message = f"Its relevance is {best.relevance:.3f}, and the search asks for {selection.min_relevance:.3f}."
        found = lost(Fate.FATE_BELOW_MIN_RELEVANCE, message, "Lower min_relevance, or ask in the document's words.")
    elif 0 < selection.max_per_document <= sum(each.build == best.build for each in selected):
        message = f"Better chunks of the same document take the {selection.max_per_document} that it may have."
        found = lost(Fate.FATE_CAPPED, message, "Raise max_per_document, or let hits grow to their sections.")
    else:
        message = f"Its best chunk scores {best.score:.3f} and is {place}. The search returns {selection.top_k}"
        message += f", the last of which scores {selected[-1].score:.3f}." if selected else "."
        found = lost(Fate.FATE_OUTRANKED, message, "Raise top_k, rerank, set max_per_document, or narrow the filter.")
    found.last_score = selected[-1].score if selected else 0
    return found


def _refs_in(hit: Hit, build: BuildId) -> list[str]:
    """A chunk's id is `document:revision:ordinal:hash`."""
    return [build.ref(int(chunk_id.rsplit(":", 2)[1])) for chunk_id in hit.passage.chunk_ids or [hit.chunk.id]]


def _folded(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())
