"""What the gate has found about each generation, and which worker is checking one."""

import secrets
import time
from dataclasses import dataclass

from pressmark.v1.index_service_pb2 import GateReport
from pressmark_server.catalog.work import LeaseLost
from pressmark_server.index.entries import Entries
from pressmark_server.index.generations import Generation
from pressmark_server.index.question_sets import QuestionSets
from pressmark_server.index.stores import Stores
from pressmark_server.storage.cluster import Json
from pressmark_server.storage.indices import pack, unpack


@dataclass(frozen=True)
class Claim:
    """One worker's try at checking a generation."""

    generation: str
    holder: str
    attempt: int
    problem: str
    """Why the try before it failed, unless its worker died."""


class Verdicts:
    def __init__(self, stores: Stores) -> None:
        self._entries = Entries(stores.cluster, f"{stores.settings.index_prefix}-verdicts")
        self._question_sets, self._settings = QuestionSets(stores), stores.settings

    async def standing(self, generation: Generation, serving: Generation) -> GateReport | None:
        """The verdict, unless it is out of date."""
        return await self._standing((await self._entries.get(generation.name)).source, generation, serving)

    async def latest(self, generation: Generation) -> tuple[GateReport | None, str]:
        """The verdict however old it is, or else what went wrong with the last try."""
        source = (await self._entries.get(generation.name)).source
        return _report(source), source.get("problem", "")

    async def claim(self, generation: Generation, serving: Generation) -> Claim | None:
        """None if there is a verdict, or if another worker has the check."""
        source, condition = await self._entries.get(generation.name)
        if source.get("until", 0) > time.time() or await self._standing(source, generation, serving):
            return None
        claim = Claim(generation.name, secrets.token_hex(8), source.get("attempt", 0) + 1, source.get("problem", ""))
        claimed = {
            "holder": claim.holder,
            "attempt": claim.attempt,
            "problem": claim.problem,
            "until": time.time() + self._settings.lease_seconds,
            "sets": await self._question_sets.stamp(),
        }
        return claim if await self._entries.put(generation.name, claimed, condition) else None

    async def renew(self, claim: Claim) -> None:
        await self._change(claim, until=time.time() + self._settings.lease_seconds)

    async def set_back(self, claim: Claim, problem: str) -> None:
        """The next try comes when the lease has run out."""
        await self._change(claim, problem=problem)

    async def finish(self, claim: Claim, report: GateReport) -> None:
        await self._change(claim, report=pack(report), holder="", attempt=0, problem="", until=0)

    async def forget(self, generation: Generation) -> None:
        await self._entries.delete(generation.name)

    async def _standing(self, source: Json, generation: Generation, serving: Generation) -> GateReport | None:
        report = _report(source)
        if not report or report.baseline != serving.name:
            return None
        # A rebuild goes by the sets that its check began with, or a tenant who kept storing them could hold it up.
        if generation.next or generation.has_served or source["sets"] == await self._question_sets.stamp():
            return report
        return None

    async def _change(self, claim: Claim, **changes: object) -> None:
        """A conflict can be with a renewal of our own that timed out, so it is the holder that counts."""
        while True:
            source, condition = await self._entries.get(claim.generation)
            if source.get("holder") != claim.holder:
                raise LeaseLost
            if await self._entries.put(claim.generation, source | changes, condition):
                return


def _report(source: Json) -> GateReport | None:
    return unpack(GateReport, source["report"]) if "report" in source else None
