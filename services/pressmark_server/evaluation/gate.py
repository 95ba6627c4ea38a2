"""The gate: one worker asks the serving generation and a new one the same questions, and records a verdict.

It promotes nothing. `Rebuilds` acts on the verdict.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

import structlog

from pressmark.v1.document_pb2 import Authority
from pressmark.v1.errors_pb2 import ErrorReason
from pressmark.v1.evaluation_service_pb2 import Question
from pressmark.v1.index_service_pb2 import Comparison, EmbeddingCost, GateReport
from pressmark.v1.search_service_pb2 import Hit, SearchMode, SearchRequest
from pressmark_server.access.identity import Identity
from pressmark_server.catalog.record import timestamp
from pressmark_server.catalog.work import MAX_ATTEMPTS, LeaseLost
from pressmark_server.errors import ServiceError
from pressmark_server.evaluation import comparison, measures
from pressmark_server.evaluation.sample import Probe, sample
from pressmark_server.index.blame import as_failure
from pressmark_server.index.generations import Generation
from pressmark_server.index.question_sets import QuestionSets
from pressmark_server.index.rebuild import Rebuilds
from pressmark_server.index.stores import Stores
from pressmark_server.index.verdicts import Claim, Verdicts
from pressmark_server.search.searcher import Searcher

_Found = TypeVar("_Found")

# Apart, because in a hybrid search the keywords would hide a broken model, and the model a broken analyzer.
_PROBES = {"found_by_keyword": SearchMode.SEARCH_MODE_KEYWORD, "found_by_meaning": SearchMode.SEARCH_MODE_VECTOR}
_PROBE_HITS = 5
_EVERY_AUTHORITY = [authority for authority in Authority.values() if authority]
# One search is tried for this long, which outlasts a rate limit by the minute, before the whole check starts again.
_SEARCH_SECONDS, _PAUSE_SECONDS = 70, 1

_log = structlog.get_logger()


class RebuildGate:
    def __init__(self, stores: Stores) -> None:
        self._stores, self._searcher, self._rebuilds = stores, Searcher(stores), Rebuilds(stores)
        self._verdicts, self._question_sets = Verdicts(stores), QuestionSets(stores)

    async def check(self) -> None:
        """A worker's chore. With no new generation, it costs nothing."""
        roster = await self._stores.generations.recent()
        for new in roster.live.values():
            if new.has_served or await self._verdicts.standing(new, roster.serving):
                continue
            if not await self._rebuilds.lacks_documents(new) and (
                claim := await self._verdicts.claim(new, roster.serving)
            ):
                with suppress(LeaseLost):
                    await self._attempt(claim, roster.serving, new)
                return

    async def _attempt(self, claim: Claim, old: Generation, new: Generation) -> None:
        if claim.attempt > MAX_ATTEMPTS:
            report = GateReport(problem=f"the check failed {MAX_ATTEMPTS} times: {claim.problem or 'its workers died'}")
        else:
            measuring = asyncio.create_task(self._measure(old, new))
            try:
                while not (await asyncio.wait([measuring], timeout=self._stores.settings.lease_seconds / 3))[0]:
                    with suppress(ServiceError):
                        await self._verdicts.renew(claim)
                report = measuring.result()
            except Exception as error:
                await self._verdicts.set_back(claim, as_failure(error).message)
                raise
            finally:
                measuring.cancel()
        report.baseline, report.passed = old.name, not report.problem
        report.create_time.CopyFrom(timestamp(time.time()))
        await self._verdicts.finish(claim, report)
        _log.info("generation checked", generation=new.name, passed=report.passed, problem=report.problem)

    async def _measure(self, old: Generation, new: Generation) -> GateReport:
        comparisons = [each async for each in self._compare_sample(old, new)]
        comparisons += [each async for each in self._compare_sets(old, new)]
        return GateReport(
            problem=comparison.problem(comparisons),
            comparisons=comparisons,
            old_cost=await self._cost(old),
            new_cost=await self._cost(new),
        )

    async def _compare_sample(self, old: Generation, new: Generation) -> AsyncIterator[Comparison]:
        """It is taken from the old generation, so that text which the new one has lost counts against it."""
        if probes := await sample(self._stores, old):
            for measure, mode in _PROBES.items():
                pairs = [await _in_both(old, new, partial(self._finds, probe, mode), bool) for probe in probes]
                before, after = zip(*pairs, strict=True)
                yield comparison.compare(measure, before, after, comparison.OF_SAMPLE)

    async def _compare_sets(self, old: Generation, new: Generation) -> AsyncIterator[Comparison]:
        async for tenant, stored in self._question_sets.everything():
            reader = Identity("", tenant, frozenset(stored.groups), frozenset())
            pairs = [
                await _in_both(old, new, partial(self._ask, reader, question), comparison.deciding)
                for question in stored.questions
            ]
            for compared in comparison.compare_set(*zip(*pairs, strict=True)):
                compared.tenant, compared.question_set = tenant, stored.id
                yield compared

    async def _finds(self, probe: Probe, mode: SearchMode.ValueType, generation: Generation) -> bool:
        """Any document will do, since many may have the sentence."""
        request = SearchRequest(query=probe.sentence, top_k=_PROBE_HITS, mode=mode, authorities=_EVERY_AUTHORITY)
        wanted = measures.letters(probe.sentence)
        hits = await self._search(generation, probe.reader, request)
        return any(wanted in measures.letters(hit.chunk.text) for hit in hits)

    async def _ask(self, reader: Identity, question: Question, generation: Generation) -> measures.Outcome:
        started = time.perf_counter()
        hits = await self._search(generation, reader, SearchRequest(query=question.question, top_k=measures.TOP_K))
        return measures.judge(question, hits, time.perf_counter() - started)

    async def _search(self, generation: Generation, reader: Identity, request: SearchRequest) -> Sequence[Hit]:
        """Not retried with stamina, which logs the arguments, and so the query."""
        deadline = time.monotonic() + _SEARCH_SECONDS
        while True:
            try:
                return (await self._searcher.search(reader, request, generation)).hits
            except ServiceError as error:
                if error.reason == ErrorReason.ERROR_REASON_INVALID_REQUEST:
                    return []
                if time.monotonic() > deadline or generation.name not in (await self._stores.generations.now()).live:
                    raise
            await asyncio.sleep(_PAUSE_SECONDS)

    async def _cost(self, generation: Generation) -> EmbeddingCost:
        body = {"size": 0, "track_total_hits": True, "aggs": {"tokens": {"sum": {"field": "tokens"}}}}
        found = await self._stores.cluster.search(generation.alias, body)
        return EmbeddingCost(
            chunks=found["hits"]["total"]["value"], tokens=int(found["aggregations"]["tokens"]["value"])
        )


async def _in_both(
    old: Generation, new: Generation, ask: Callable[[Generation], Awaitable[_Found]], gist: Callable[[_Found], object]
) -> tuple[_Found, _Found]:
    """Where they differ, the old one is asked again, so that a write in between is not held against the new one."""
    before, after = await ask(old), await ask(new)
    return before if gist(before) == gist(after) else await ask(old), after
