"""Which records a worker takes next: tenants in turn, the most urgent first, and no more than it can hold."""

import asyncio
import time
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from pressmark_server.catalog import fields
from pressmark_server.catalog.store import Catalog
from pressmark_server.storage.cluster import Json

# A tenant's share, in KB, is 1,024 short documents or 4 long ones: the model still has work while it is topped up.
_SHARE, _LEAST_COST, _MOST_COST = 1024, 1, 256
_SHARES = 4
_MAX_BYTES = 512 * 2**20
# After this many of its workers have died, a record is suspected of killing them.
_SUSPECT_DEATHS = 2
# A refresh costs as much as writing dozens of records, so a worker that has much to do looks for new work less often.
_REST_SECONDS_EACH, _LONGEST_REST_SECONDS = 0.02, 1.0
# Between refreshes it only tops up what it holds.
_LOOKS_EACH_REST = 4


@dataclass(frozen=True)
class Ticket:
    key: str
    tenant: str
    size: int
    suspect: bool

    @property
    def cost(self) -> int:
        return min(max(self.size // 1024, _LEAST_COST), _MOST_COST)


class Queue:
    def __init__(self, catalog: Catalog, lease_seconds: float) -> None:
        self._catalog = catalog
        self._patience = max(lease_seconds / 2, 2 * _LONGEST_REST_SECONDS)
        self._held: dict[str, Ticket] = {}
        self._load: Counter[str] = Counter()
        self._bytes = 0
        self._served: set[str] = set()
        self._refreshed = self._looked = float("-inf")
        self._released_since: set[str] = set()
        self._last_answer = self._steady_since = float("-inf")

    async def take(self, live: Collection[str]) -> list[Ticket]:
        """Records that were due a moment ago. Each has yet to be claimed, and must be given back by `release`."""
        await asyncio.sleep(self._looked + self._rest() / _LOOKS_EACH_REST - time.monotonic())
        self._looked = time.monotonic()
        if time.monotonic() - self._refreshed >= self._rest():
            self._refreshed, self._released_since = time.monotonic(), set()
            await self._catalog.refresh(None)
            self._note_answer()
        taken = await self._take_turn(live)
        if self._served and not taken:
            self._served.clear()
            taken = await self._take_turn(live)
        self._served.update(ticket.tenant for ticket in taken)
        return taken

    def release(self, ticket: Ticket) -> None:
        del self._held[ticket.key]
        self._released_since.add(ticket.key)
        self._load -= Counter({ticket.tenant: ticket.cost})
        self._bytes -= ticket.size

    async def _take_turn(self, live: Collection[str]) -> list[Ticket]:
        if self._is_full():
            return []
        body = {
            "query": self._due(live),
            "size": _SHARE // _LEAST_COST,
            "sort": ["priority", "due"],
            "docvalue_fields": ["tenant", "size", "deaths"],
        }
        hits = await self._catalog.search(body)
        taken = []
        for hit in (hit for hit in hits if hit["_id"] not in self._held):
            tenant, size, deaths = (hit["fields"][field][0] for field in ("tenant", "size", "deaths"))
            ticket = Ticket(hit["_id"], tenant, size, suspect=deaths >= _SUSPECT_DEATHS)
            if self._load[tenant] < _SHARE and not self._is_full() and not (ticket.suspect and self._holds_suspect()):
                self._held[ticket.key] = ticket
                self._load[tenant] += ticket.cost
                self._bytes += ticket.size
                taken.append(ticket)
        return taken

    def _due(self, live: Collection[str]) -> Json:
        now = time.time()
        # A tenant's share is topped up only once a quarter of it is free, so that its documents move in groups.
        resting = self._served.union(tenant for tenant, load in self._load.items() if load > _SHARE * 3 / 4)
        # Until the next refresh, a search would show a released record as it was before the work on it.
        known = [key for key, ticket in self._held.items() if ticket.tenant not in resting] + [*self._released_since]
        excluded: list[Json] = [{"ids": {"values": known}}, {"terms": {"tenant": list(resting)}}]
        if self._holds_suspect():
            # One at a time, so that a file which kills its worker takes no other suspect with it.
            excluded.append({"range": {"deaths": {"gte": _SUSPECT_DEATHS}}})
        if time.monotonic() < self._steady_since + self._patience:
            # A lease that ran out during an outage is no sign of death: its holder gets time to renew it.
            excluded.append(fields.flagged("leased"))
        return {
            "bool": {
                "filter": {"range": {"free": {"lte": now}}},
                "should": [{"range": {"due": {"lte": now}}}, *map(fields.lacking, live)],
                "minimum_should_match": 1,
                "must_not": excluded,
            }
        }

    def _rest(self) -> float:
        return min(len(self._held) * _REST_SECONDS_EACH, _LONGEST_REST_SECONDS)

    def _note_answer(self) -> None:
        now = time.monotonic()
        if now - self._last_answer > self._patience:
            self._steady_since = now
        self._last_answer = now

    def _is_full(self) -> bool:
        return self._load.total() >= _SHARE * _SHARES or self._bytes >= _MAX_BYTES

    def _holds_suspect(self) -> bool:
        return any(ticket.suspect for ticket in self._held.values())
