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
from pressmark_server.storage.cluster import Cluster, Json, whole
from pressmark_server.storage.indices import DELETES_OUT_OF_REACH, StoreIndex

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
        self._cluster, self._index = cluster, StoreIndex(cluster, f"{prefix}-fingerprints")
        self._arrive = Batcher(self._exchange, limit=_STATEMENTS_IN_A_BATCH, weight=lambda one: len(one.terms) + 1)
        # So that a long document keeps no short one waiting.
        self._arrive_alone = Batcher(self._exchange, limit=1)
        self.collect = Batcher(self._collect, limit=_BATCH)
        """Deletes the entries that a record no longer wants, and counts afresh."""

    async def create(self, shards: int) -> None:
        await self._index.create(
            _PROPERTIES, {"_source": {"enabled": False}}, number_of_shards=shards, refresh_interval="-1"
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
        errors = await self._index.write_many([(arrival.entry.ref, _source(arrival)) for arrival in arrivals])
        await self._index.refresh()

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
        return [error or _best_first(hits[number]) for number, error in enumerate(errors)]

    async def _search(self, searches: Iterator[tuple[int, int, Json]]) -> defaultdict[int, list[list[Entry]]]:
        hits: defaultdict[int, list[list[Entry]]] = defaultdict(list)
        while request := list(_up_to(searches, _TERMS_IN_A_REQUEST)):
            head = {"allow_partial_search_results": False}
            lines = (line for _, query in request for line in (head, query))
            answer = await self._cluster.call_lines(f"/{self._index.name}/_msearch", lines)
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
            await self._cluster.bulk(
                {"delete": {"_index": self._index.alias, "_id": Entry(*one, "").ref}} for one in before
            )
            left = await condemned()
        return [
            StoreReport(
                store="fingerprints",
                removed=sum(key == record.key for key, _ in set(before).difference(left)),
                remaining=sum(key == record.key for key, _ in left),
                out_of_reach=DELETES_OUT_OF_REACH,
            )
            for record in records
        ]

    async def _entries(self, query: Json) -> AsyncIterator[tuple[str, int]]:
        await self._index.refresh()
        async for ref, _ in self._cluster.term_counts(self._index.name, "ref", query):
            yield _parts(ref)


def _source(arrival: _Arrival) -> Json:
    entry, terms = arrival.entry, {term for row in arrival.terms for term in row}
    return {"key": entry.key, "ref": entry.ref, "blob": entry.blob, "terms": list(terms)}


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
