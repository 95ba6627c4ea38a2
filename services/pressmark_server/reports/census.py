"""Counting a tenant's jobs, each once, while they move from their records to the log.

A job is copied to the log before it leaves its record. So a snapshot of the catalog, and then one of the log, miss
no job. A job that is in both was either handed over in the catalog's snapshot, or written to the log after that was
taken. Those few are looked up, and left out of the catalog's side.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from pressmark_server.catalog import fields, job_fields
from pressmark_server.catalog.log import JobLog
from pressmark_server.catalog.record import CLOCK_SKEW_SECONDS
from pressmark_server.catalog.store import Catalog
from pressmark_server.errors import ServiceError
from pressmark_server.storage.cluster import Cluster, Json, whole

# How long a snapshot outlives its last use, if its process dies.
_KEEP_ALIVE = "30s"
_PAGE = 10_000
# A node keeps at most 300 shards' snapshots open, for all callers together.
_AT_ONCE = 4


@dataclass
class _Side:
    """A tenant's jobs in one snapshot, less those at the places in `left_out`."""

    cluster: Cluster
    snapshot: str
    scope: Json
    is_catalog: bool
    left_out: list[str] = field(default_factory=list)

    async def aggregate(self, filters: Sequence[Json], aggregations: Json) -> Json:
        if self.left_out:
            filters = [*filters, {"bool": {"must_not": job_fields.having(place=self.left_out)}}]
        if self.is_catalog:
            return fields.jobs_result(await self._search(fields.over_jobs(self.scope, filters, aggregations)))
        body = {"size": 0, "query": {"bool": {"filter": [self.scope, *filters]}}, "aggs": aggregations}
        result: Json = (await self._search(body))["aggregations"]
        return result

    async def combinations(self, filters: Sequence[Json], sources: Json) -> list[Json]:
        composite: Json = {"size": _PAGE, "sources": [{name: source} for name, source in sources.items()]}
        found: list[Json] = []
        while True:
            buckets = (await self.aggregate(filters, {"page": {"composite": composite}}))["page"]["buckets"]
            found += buckets
            if len(buckets) < _PAGE:
                return found
            composite["after"] = buckets[-1]["key"]

    async def places(self, filters: Sequence[Json]) -> list[str]:
        buckets = await self.combinations(filters, {"place": {"terms": {"field": "jobs.place"}}})
        return [bucket["key"]["place"] for bucket in buckets]

    async def _search(self, body: Json) -> Json:
        body = {**body, "track_total_hits": False, "pit": {"id": self.snapshot, "keep_alive": _KEEP_ALIVE}}
        return whole(await self.cluster.call("POST", "/_search", body, allow_partial_search_results="false"))


@dataclass(frozen=True)
class Jobs:
    """A tenant's jobs at one moment. Each answer comes in parts, which have no job in common."""

    _sides: tuple[_Side, _Side]

    async def aggregate(self, filters: Sequence[Json], aggregations: Json) -> list[Json]:
        return await asyncio.gather(*(side.aggregate(filters, aggregations) for side in self._sides))

    async def combinations(self, filters: Sequence[Json], sources: Json) -> list[Json]:
        """Every bucket of a composite aggregation. A key can come twice."""
        parts = await asyncio.gather(*(side.combinations(filters, sources) for side in self._sides))
        return [bucket for part in parts for bucket in part]


class Census:
    def __init__(self, cluster: Cluster, catalog: Catalog, log: JobLog) -> None:
        self._cluster, self._catalog, self._log = cluster, catalog, log
        self._turns = asyncio.Semaphore(_AT_ONCE)

    @asynccontextmanager
    async def of(self, tenant: str) -> AsyncIterator[Jobs]:
        scope, start = fields.matching(tenant=tenant), time.time()
        await self._catalog.refresh(None)
        async with self._turns, self._snapshot(self._catalog.index) as of_catalog:
            await self._log.refresh()
            async with self._snapshot(self._log.index) as of_log:
                kept = _Side(self._cluster, of_catalog, scope, is_catalog=True)
                logged = _Side(self._cluster, of_log, scope, is_catalog=False)
                handed_over = await kept.places(job_fields.having(marks="handed_over"))
                recent = {"range": {"written": {"gte": start - CLOCK_SKEW_SECONDS}}}
                doubtful = {"bool": {"should": [recent, *job_fields.having(place=handed_over)]}}
                kept.left_out = await logged.places([job_fields.present("state"), doubtful])
                yield Jobs((kept, logged))

    @asynccontextmanager
    async def _snapshot(self, index: str) -> AsyncIterator[str]:
        path = "/_search/point_in_time"
        answer = await self._cluster.call(
            "POST", f"/{index}{path}", keep_alive=_KEEP_ALIVE, allow_partial_pit_creation="false"
        )
        try:
            yield answer["pit_id"]
        finally:
            with suppress(ServiceError):
                await self._cluster.call("DELETE", path, {"pit_id": [answer["pit_id"]]})
