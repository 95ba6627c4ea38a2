"""The step that deletes garbage, which is also the purge after a Delete, and the sweep that finds what came late."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import TypeAlias
from weakref import WeakValueDictionary

from pressmark.v1.job_pb2 import StoreReport
from pressmark_server.catalog import garbage, jobs, work
from pressmark_server.catalog.v1.record_pb2 import Record
from pressmark_server.errors import unavailable
from pressmark_server.gate import fingerprint_index
from pressmark_server.index.blame import blaming
from pressmark_server.index.chunks import BuildId
from pressmark_server.index.generations import Generation
from pressmark_server.index.lease import Lease
from pressmark_server.index.question_sets import QuestionSets
from pressmark_server.index.stores import Stores
from pressmark_server.storage.batcher import Batcher
from pressmark_server.storage.indices import DELETES_OUT_OF_REACH

_LOG_OUT_OF_REACH = "the document's id, and its jobs' people, states, times and kinds of finding, until they expire"
_BATCH = 200

_IsNamed: TypeAlias = Callable[[Record], bool]


class Tidier:
    def __init__(self, stores: Stores) -> None:
        self._stores = stores
        self._question_sets = QuestionSets(stores)
        self._collectors: WeakValueDictionary[str, Batcher[Lease, StoreReport]] = WeakValueDictionary()

    async def tidy(self, lease: Lease) -> None:
        claimed, reports = lease.record, []
        if any(entry.until <= lease.claim_time for entry in claimed.retired):
            reports = [
                await self._collect_chunks(lease),
                await self._collect_blobs(claimed),
                await self._stores.gate.fingerprints.collect(claimed),
                StoreReport(store="log", out_of_reach=_LOG_OUT_OF_REACH),
            ]
            if jobs.purges(claimed):
                reports.append(await self._question_sets.forget(claimed))
        await self._stores.log.copy_outbox(claimed)
        await self._stores.catalog.change(
            lease.key, lambda record: work.finish_tidying(record, claimed, lease.claim_time, reports, time.time())
        )
        if any(report.remaining for report in reports):
            raise unavailable("A store that still has garbage")

    async def _collect_chunks(self, lease: Lease) -> StoreReport:
        report = StoreReport(store="chunks", out_of_reach=DELETES_OUT_OF_REACH)
        roster = await self._stores.generations.now()
        for generation in sorted(roster.all, key=lambda generation: not generation.serving):
            if generation.half_dropped:
                await self._stores.generations.drop(generation)
                continue
            collect = self._collectors.setdefault(
                generation.name, Batcher(partial(self._collect_builds, generation), limit=_BATCH)
            )
            with blaming(generation):
                counted = await collect(lease)
            report.removed += counted.removed
            report.remaining += counted.remaining
        return report

    async def _collect_builds(self, generation: Generation, leases: list[Lease]) -> list[StoreReport]:
        keys = {lease.key for lease in leases}
        of_key: defaultdict[str, list[BuildId]] = defaultdict(list)
        before = after = await self._stores.chunks.count_builds(generation, keys)
        for build in before:
            of_key[build.key].append(build)
        condemned = [
            [
                each
                for each in of_key[lease.key]
                if garbage.is_garbage_build(lease.record, each.number, lease.claim_time)
            ]
            for lease in leases
        ]
        if any(condemned):
            await self._stores.chunks.delete(generation, [build for builds in condemned for build in builds])
            after = await self._stores.chunks.count_builds(generation, keys)
        return [
            StoreReport(
                removed=sum(max(0, before[b] - after[b]) for b in builds), remaining=sum(after[b] for b in builds)
            )
            for builds in condemned
        ]

    async def _collect_blobs(self, record: Record) -> StoreReport:
        blobs = self._stores.blobs

        async def condemned() -> list[str]:
            return [name for name in await blobs.names(record.key) if garbage.is_garbage_blob(record, name)]

        names = await condemned()
        await asyncio.gather(*(blobs.delete(record.key, name) for name in names))
        left = await condemned() if names else []
        return StoreReport(
            store="blobs",
            removed=len(set(names).difference(left)),
            remaining=len(left),
            out_of_reach=blobs.out_of_reach,
        )

    async def trim_log(self) -> None:
        await self._stores.log.forget(
            before=time.time() - timedelta(days=self._stores.settings.log_days).total_seconds()
        )

    async def sweep(self) -> None:
        """Deletes nothing itself. It has each record tidied that does not name all of its chunks and blobs."""
        checks: defaultdict[str, list[_IsNamed]] = defaultdict(list)

        async def check(key: str, is_named: _IsNamed) -> None:
            checks[key].append(is_named)
            if len(checks) >= _BATCH:
                await self._report_strays(checks)

        for generation in (await self._stores.generations.now()).live.values():
            async for build, _ in self._stores.chunks.builds(generation, None):
                await check(build.key, partial(garbage.names_build, number=build.number, now=0))
        async for key, name in self._stores.blobs.everything():
            await check(key, partial(garbage.names_blob, name=name))
        async for key, revision in self._stores.gate.fingerprints.everything():
            await check(key, partial(fingerprint_index.is_wanted, revision=revision))
        await self._report_strays(checks)

    async def _report_strays(self, checks: dict[str, list[_IsNamed]]) -> None:
        def report(record: Record) -> None:
            if not all(is_named(record) for is_named in checks[record.key]):
                garbage.report_strays(record, time.time())

        await asyncio.gather(*(self._stores.catalog.change(key, report) for key in checks))
        checks.clear()
