"""Search, from the request to the response: embed, shortlist, rerank, select, grow, highlight."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
import structlog
from numpy.typing import NDArray

from pressmark.v1.document_pb2 import Authority
from pressmark.v1.search_service_pb2 import Passage, SearchMode, SearchRequest, SearchResponse
from pressmark_server.access.identity import Identity
from pressmark_server.chunk.chunker import embedded_text
from pressmark_server.errors import ServiceError, invalid, unavailable
from pressmark_server.index.generations import Generation
from pressmark_server.index.stores import Stores
from pressmark_server.search.filters import DocumentFilter
from pressmark_server.search.highlights import highlights
from pressmark_server.search.hits import make_hit, scored_hit
from pressmark_server.search.keywords import Keywords
from pressmark_server.search.passages import Passages
from pressmark_server.search.ranking import Candidate, rerank
from pressmark_server.search.recall import Question
from pressmark_server.search.selection import Selection
from pressmark_server.search.shortlist import Shortlist, StartOver
from pressmark_server.storage.cluster import NotThere
from pressmark_server.telemetry.metrics import FALLBACKS

_Result = TypeVar("_Result")

_DEFAULT_TOP_K = 10
_DEFAULT_BUDGET = 4000
# The reranker reads each chunk anew, so more would hold it for many seconds.
_MOST_RERANKED = 100
_STARTS = 3
_BY_KEYWORD = "The embedding model is unavailable, so this search matched keywords alone."
_NOT_RERANKED = "The reranking model is unavailable, so the hits are in their usual order."
_PARTIAL = "Some hits may be missing, because many documents changed during the search, or it ran out of time."
_INCOMPLETE = "The index is still being filled, so some documents cannot be found yet."

_log = structlog.get_logger()


@dataclass
class Answer:
    """A response, and how it came about."""

    response: SearchResponse
    shortlist: Shortlist
    contenders: list[Candidate]
    """Verified, and in their final order."""
    selected: list[Candidate]
    """The hits, before the budget and before merging."""


def question_of(caller: Identity, request: SearchRequest) -> Question:
    """All but the vector. It refuses what the rules in the .proto file cannot."""
    if request.query.isspace():
        raise invalid("query: the query is empty")
    if request.rerank and request.top_k > _MOST_RERANKED:
        raise invalid(f"top_k: at most {_MOST_RERANKED} hits can be reranked")
    return Question(
        caller,
        text=None if request.mode == SearchMode.SEARCH_MODE_VECTOR else request.query,
        vector=None,
        authorities=list(request.authorities or [Authority.AUTHORITY_OFFICIAL]),
        filter=DocumentFilter(request.filter) if request.HasField("filter") else None,
    )


class Searcher:
    def __init__(self, stores: Stores) -> None:
        self._stores = stores

    async def search(
        self, caller: Identity, request: SearchRequest, generation: Generation | None = None
    ) -> SearchResponse:
        """In the serving generation, or in the one given. That is a trial, so it fails where a model is down."""

        async def respond(answer: Answer) -> SearchResponse:
            return answer.response

        return await self.examine(question_of(caller, request), request, respond, generation)

    async def examine(
        self,
        question: Question,
        request: SearchRequest,
        look: Callable[[Answer], Awaitable[_Result]],
        trial: Generation | None = None,
    ) -> _Result:
        """Searches, and looks at the answer. Both start over if what they read is dropped meanwhile."""
        generations = self._stores.generations
        for start in range(_STARTS):
            generation = trial or (await (generations.now() if start else generations.recent())).serving
            with suppress(NotThere, StartOver):
                search = _Search(self._stores, generation, request, is_trial=trial is not None)
                return await look(await search.run(question, settle_for_late=start > 0))
        raise unavailable("The index")


class _Search:
    def __init__(self, stores: Stores, generation: Generation, request: SearchRequest, *, is_trial: bool) -> None:
        self._stores, self._generation, self._request, self._is_trial = stores, generation, request, is_trial
        self._response = SearchResponse(
            search_id=secrets.token_hex(12),
            generation=generation.name,
            mode=request.mode or SearchMode.SEARCH_MODE_HYBRID,
        )

    async def run(self, question: Question, *, settle_for_late: bool) -> Answer:
        request, response = self._request, self._response
        selection = Selection(
            top_k=request.top_k or _DEFAULT_TOP_K,
            max_per_document=request.max_per_document,
            min_relevance=request.min_relevance,
            rerank_depth=self._stores.settings.rerank_depth if request.rerank else 0,
        )
        shortlist = Shortlist(self._stores, self._generation, await self._with_vector(question), selection)
        contenders = await shortlist.draw(settle_for_late=settle_for_late)
        for is_so, warning in ((shortlist.partial, _PARTIAL), (self._generation.meta.get("incomplete"), _INCOMPLETE)):
            if is_so:
                response.partial = True
                response.warnings.append(warning)
        if request.rerank:
            contenders = await self._rerank(shortlist, contenders)
        selected = selection.hits(contenders)
        for candidate, passage in await self._grow(shortlist, selected):
            response.hits.append(
                scored_hit(shortlist.record(candidate.build), shortlist.chunk(candidate.ref), candidate)
            )
            if passage:
                response.hits[-1].passage.CopyFrom(passage)
        if request.highlight and response.hits:
            await self._highlight()
        return Answer(response, shortlist, contenders, selected)

    async def _with_vector(self, question: Question) -> Question:
        if self._response.mode == SearchMode.SEARCH_MODE_KEYWORD:
            return question
        vector = asyncio.create_task(self._embed())
        # The search may have failed before it does, which asyncio would log as a fault.
        vector.add_done_callback(lambda task: task.cancelled() or task.exception())
        if question.text is None and await vector is None:
            return replace(question, text=self._request.query)
        return replace(question, vector=vector)

    async def _embed(self) -> NDArray[np.float32] | None:
        try:
            embedder = await self._stores.embedders.get(self._generation.profile.model)
            return await embedder.embed_query(self._request.query)
        except ServiceError as error:
            self._do_without(error, _BY_KEYWORD)
            self._response.mode = SearchMode.SEARCH_MODE_KEYWORD
            return None

    async def _rerank(self, shortlist: Shortlist, contenders: list[Candidate]) -> list[Candidate]:
        hits = (make_hit(shortlist.record(each.build), shortlist.chunk(each.ref)) for each in contenders)
        texts = [embedded_text(hit.title, hit.chunk) for hit in hits]
        try:
            scores = await (await self._stores.embedders.reranker()).score(self._request.query, texts) if texts else []
        except ServiceError as error:
            self._do_without(error, _NOT_RERANKED)
            return contenders
        self._response.reranked = True
        return rerank(contenders, scores)

    def _do_without(self, error: ServiceError, warning: str) -> None:
        if self._is_trial:
            raise error
        _log.warning("searched without a model", problem=error.message)
        FALLBACKS.inc()
        self._response.warnings.append(warning)

    async def _grow(self, shortlist: Shortlist, hits: list[Candidate]) -> Sequence[tuple[Candidate, Passage | None]]:
        request = self._request
        if not (request.expansion or request.token_budget):
            return [(hit, None) for hit in hits]
        passages = Passages(shortlist, request.token_budget or _DEFAULT_BUDGET)
        admitted = passages.admit(hits)
        if len(admitted) < len(hits):
            self._response.warnings.append(f"The token budget holds only {len(admitted)} of {len(hits)} hits.")
        await passages.grow(admitted, request.expansion)
        return passages.merge(admitted)

    async def _highlight(self) -> None:
        hits = self._response.hits
        marked = [(hit.chunk.text, hit.highlights) for hit in hits]
        marked += [(hit.passage.text, hit.passage.highlights) for hit in hits if hit.HasField("passage")]
        texts = [text for text, _ in marked]
        found = await highlights(self._stores.cluster, self._generation, Keywords(self._request.query).words, texts)
        for (_, target), spans in zip(marked, found, strict=True):
            target.extend(spans)
