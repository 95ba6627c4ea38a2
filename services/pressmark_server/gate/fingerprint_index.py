"""The fingerprints of each source's revisions. They only lead to candidates: the catalog has the truth."""

import asyncio
import math
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from itertools import zip_longest
from typing import NamedTuple

from pressmark.v1.job_pb2 import StoreReport
from pressmark_server.catalog.v1.record_pb2 import Record, Version
from pressmark_server.gate.conflicts.comparison import Claims
from pressmark_server.gate.conflicts.fingerprints import SHARED_BY_CANDIDATES, digest
from pressmark_server.storage.batcher import Batcher
from pressmark_server.storage.cluster import INDEX_SETTINGS, Cluster, Json, failure, whole

_PROPERTIES = {
    "key": {"type": "keyword"},
    "ref": {"type": "keyword"},
    "blob": {"type": "keyword", "index": False},
    "terms": {"type": "keyword", "doc_values": False},
}
# Each statement has a query of its own. Those of a long document share them, within OpenSearch's 1,024 clauses.
_QUERIES, _MOST_IN_A_QUERY = 200, 64
# Room for the published statement among other revisions and held copies of it.
_HITS = 12
# Requests of about a megabyte.
_STATEMENTS_IN_A_BATCH, _TERMS_IN_A_REQUEST = 5000, 20_000
# The most revisions that one is compared with: the best hit of each query, then the second best, and so on.
_MOST_CANDIDATES = 200
_BATCH = 200
_OUT_OF_REACH = "snapshots, and deleted entries in segment and translog files until OpenSearch rewrites them"


class Entry(NamedTuple):
    key: str
    revision: int
    # Its parse result's name, which its record has only once its worker has written that.
    blob: str

    @property
    def ref(self) -> str:
        return f"{self.key}-{self.revision}"


class _Arrival(NamedTuple):
    entry: Entry
    accepted: int
    # The terms of each statement.
    terms: list[list[str]]
    asks: bool


def is_wanted(record: Record, revision: int) -> bool:
    """Only the published and the latest revision are compared with, and no other can become one of them."""
    return bool(record.versions) and revision in (record.active, record.versions[-1].revision.number)


class FingerprintIndex:
    def __init__(self, cluster: Cluster, prefix: str) -> None:
        self._cluster = cluster
        self._index = f"{prefix}-fingerprints"
        self._alias = f"{self._index}-write"
        self._arrive = Batcher(self._exchange, limit=_STATEMENTS_IN_A_BATCH, weight=lambda one: len(one.terms) + 1)
        # So that a long document keeps no short one waiting.
        self._arrive_alone = Batcher(self._exchange, limit=1)
        self.collect = Batcher(self._collect, limit=_BATCH)
        """Deletes the entries that a record no longer wants, and counts afresh."""

    async def create(self, shards: int) -> None:
        settings = {**INDEX_SETTINGS, "number_of_shards": shards, "refresh_interval": "-1"}
        mappings = {"dynamic": "strict", "_source": {"enabled": False}, "properties": _PROPERTIES}
        await self._cluster.create(
            self._index, {"settings": settings, "mappings": mappings, "aliases": {self._alias: {}}}
        )

    async def add(self, record: Record, version: Version, claims: Claims, *, asks: bool) -> list[Entry]:
        """Stores a revision's fingerprints. If it `asks`, returns those of its source that share some, best first."""
        revision = version.revision
        # So that no term is shared with another tenant or source.
        salt = digest([record.tenant, revision.source_id])
        terms = await asyncio.to_thread(lambda: [[f"{one ^ salt:x}" for one in row] for row in claims.fingerprints])
        entry = Entry(record.key, revision.number, version.parsed.blob)
        arrive = self._arrive if len(terms) < _STATEMENTS_IN_A_BATCH else self._arrive_alone
        return await arrive(_Arrival(entry, revision.create_time.ToMicroseconds(), terms, asks))

    async def everything(self) -> AsyncIterator[tuple[str, int]]:
        """Each entry's key and revision."""
        async for found in self._entries({"match_all": {}}):
            yield found

    async def _exchange(self, arrivals: list[_Arrival]) -> list[list[Entry] | Exception]:
        """Write, refresh, then read: of two revisions that arrive together, on any workers, one sees the other.

        Within a batch, only the one that was accepted later does, so that not both are held.
        """
        lines: list[Json] = []
        for entry, _, terms, _ in arrivals:
            source = {"key": entry.key, "ref": entry.ref, "blob": entry.blob}
            lines += [{"index": {"_index": self._alias, "_id": entry.ref}}]
            lines += [{**source, "terms": list({term for row in terms for term in row})}]
        outcomes = await self._cluster.bulk(lines, require_alias="true")
        await self._cluster.refresh(self._index)

        def is_later(one: _Arrival, than: _Arrival) -> bool:
            return one.asks and (one.accepted, one.entry) > (than.accepted, than.entry)

        searches = (
            (number, size, query)
            for number, arrival in enumerate(arrivals)
            if arrival.asks
            for unseen in [[one.entry.key for one in arrivals if one is arrival or is_later(one, arrival)]]
            for size, query in _queries(arrival.terms, unseen)
        )
        hits = await self._search(searches)
        return [
            failure(outcome) if "error" in outcome else _best_first(hits[number])
            for number, outcome in enumerate(outcomes)
        ]

    async def _search(self, searches: Iterator[tuple[int, int, Json]]) -> defaultdict[int, list[list[Entry]]]:
        hits: defaultdict[int, list[list[Entry]]] = defaultdict(list)
        while request := list(_up_to(searches, _TERMS_IN_A_REQUEST)):
            head = {"allow_partial_search_results": False}
            lines = (line for _, query in request for line in (head, query))
            answer = await self._cluster.call_lines(f"/{self._index}/_msearch", lines)
            for (number, _), response in zip(request, answer["responses"], strict=True):
                fields = (hit["fields"] for hit in whole(response)["hits"]["hits"])
                hits[number].append([Entry(*_parts(one["ref"][0]), one["blob"][0]) for one in fields])
        return hits

    async def _collect(self, records: list[Record]) -> list[StoreReport]:
        by_key = {record.key: record for record in records}

        async def condemned() -> list[tuple[str, int]]:
            return [
                (key, revision)
                async for key, revision in self._entries({"terms": {"key": list(by_key)}})
                if revision <= by_key[key].revisions and not is_wanted(by_key[key], revision)
            ]

        before = left = await condemned()
        if before:
            await self._cluster.bulk({"delete": {"_index": self._alias, "_id": Entry(*one, "").ref}} for one in before)
            left = await condemned()
        return [
            StoreReport(
                store="fingerprints",
                removed=sum(key == record.key for key, _ in set(before).difference(left)),
                remaining=sum(key == record.key for key, _ in left),
                out_of_reach=_OUT_OF_REACH,
            )
            for record in records
        ]

    async def _entries(self, query: Json) -> AsyncIterator[tuple[str, int]]:
        await self._cluster.refresh(self._index)
        async for ref, _ in self._cluster.term_counts(self._index, "ref", query):
            yield _parts(ref)


def _parts(ref: str) -> tuple[str, int]:
    key, revision = ref.split("-")
    return key, int(revision)


def _queries(terms: list[list[str]], unseen: list[str]) -> Iterator[tuple[int, Json]]:
    """Each with its number of terms. Rare terms score most, so a statement finds its like among boilerplate."""
    distinct = list(dict.fromkeys(map(tuple, terms)))
    step = min(_MOST_IN_A_QUERY, math.ceil(len(distinct) / _QUERIES)) or 1
    for start in range(0, len(distinct), step):
        group = distinct[start : start + step]
        each = [
            {
                "bool": {
                    "should": [{"term": {"terms": term}} for term in row],
                    "minimum_should_match": SHARED_BY_CANDIDATES,
                }
            }
            for row in group
        ]
        query = {"bool": {"must": {"dis_max": {"queries": each}}, "must_not": {"terms": {"key": unseen}}}}
        fields = {"stored_fields": "_none_", "docvalue_fields": ["ref", "blob"]}
        yield sum(map(len, group)), {"query": query, "size": _HITS, "track_total_hits": False, **fields}


def _up_to(searches: Iterator[tuple[int, int, Json]], terms: int) -> Iterator[tuple[int, Json]]:
    for number, size, query in searches:
        yield number, query
        if (terms := terms - size) <= 0:
            return


def _best_first(hits: list[list[Entry]]) -> list[Entry]:
    ranked = dict.fromkeys(entry for rank in zip_longest(*hits) for entry in rank if entry)
    return list(ranked)[:_MOST_CANDIDATES]
