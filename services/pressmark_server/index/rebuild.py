"""A generation's life: started, filled by the workers, checked by the gate, promoted, kept on standby, dropped.

It needs no lease. Every move is either harmless to repeat or one conditional change of aliases.
"""

import asyncio
import math
import time
from contextlib import suppress

import structlog

from pressmark.v1 import index_service_pb2 as pb
from pressmark.v1.index_service_pb2 import GenerationState
from pressmark_server.catalog import fields
from pressmark_server.catalog.record import timestamp
from pressmark_server.catalog.v1.record_pb2 import Record
from pressmark_server.errors import ServiceError, invalid, not_found, wrong_state
from pressmark_server.index.generations import Generation
from pressmark_server.index.stores import Stores
from pressmark_server.index.verdicts import Verdicts
from pressmark_server.storage.cluster import NotThere

_log = structlog.get_logger()


class Rebuilds:
    def __init__(self, stores: Stores) -> None:
        self._stores, self._generations, self._catalog = stores, stores.generations, stores.catalog
        self._verdicts = Verdicts(stores)

    async def start(self, changes: pb.IndexProfile, *, standby: bool) -> pb.Generation:
        roster = await self._generations.now()
        profile = pb.IndexProfile()
        profile.CopyFrom(roster.serving.profile)
        if changes.HasField("chunk_profile"):
            profile.ClearField("chunk_profile")
        profile.MergeFrom(changes)
        profile.model, dimension = await self._stores.embedders.pin(profile.model)
        # Read again, because a download can take minutes.
        roster = await self._generations.now()
        for generation in sorted(roster.kept.values(), key=lambda generation: not generation.next):
            if not generation.has_served and generation.profile == profile and not (generation.next and standby):
                return await self._take_up(generation, roster.serving, standby=standby)
            if generation.next:
                raise wrong_state(f"generation {generation.name} is still filling; wait for it, or drop it")
        try:
            name = await self._generations.create_spare(profile, dimension, serve_next=not standby)
        except ServiceError as error:
            if error.failure.retryable:
                raise
            raise invalid(f"{error.message}; check the analyzer's name and the number of shards") from None
        _log.info("rebuild started", generation=name)
        return await self.describe(name)

    async def promote(self, name: str, *, force: bool) -> pb.Generation:
        generation, old = await self._find(name), (await self._generations.now()).serving
        if old.name == name:
            return await self.describe(name)
        if generation.unfit:
            raise wrong_state(f"generation {name} is unfit; start a rebuild with its profile to go on filling it")
        if force:
            if not await self._is_sealed(generation):
                await self._generations.annotate(generation, incomplete=True)
        elif not await self._is_sealed(generation):
            raise wrong_state(f"generation {name} still lacks documents; wait for it, or force it")
        else:
            report = await self._verdicts.standing(generation, old)
            if report and not report.passed:
                raise wrong_state(f"the gate refused generation {name}, so it needs force: {report.problem}")
            if not report and not generation.has_served:
                raise wrong_state(f"the gate is still checking generation {name}; wait for it, or force it")
        await self._flip(old, generation)
        return await self.describe(name)

    async def drop(self, name: str) -> None:
        generation = await self._find(name)
        if generation.serving:
            raise wrong_state(f"generation {name} is serving; promote another first")
        await self._remove(generation)
        _log.info("generation dropped", generation=name)

    async def give_up(self, generation: Generation, problem: str) -> None:
        """Stops writing to a spare that keeps failing, so that it holds up no upload. Its vectors are kept for a time.

        One that was unfit already has failed a deletion. It is dropped, so that it holds up no purge either.
        """
        current = (await self._generations.now()).kept.get(generation.name)
        if not current or current.serving or current.unfit != generation.unfit:
            return
        if current.unfit:
            await self._remove(current)
        else:
            await self._generations.annotate(current, problem=problem, served=False, drop_time=self._drop_time())
            await self._generations.set_aside(current)
            await self._verdicts.forget(current)
        _log.error("generation unfit", generation=generation.name, problem=problem, dropped=current.unfit)

    async def tend(self) -> None:
        """What workers do between documents: act on the gate's verdicts, and drop what has had its time."""
        roster = await self._generations.recent()
        is_filling = roster.serving.meta.get("incomplete")
        for generation in roster.all:
            has_expired = time.time() > (generation.meta.get("drop_time") or math.inf)
            if generation.serving:
                if is_filling and await self._is_sealed(generation):
                    await self._generations.annotate(generation, incomplete=False)
            elif generation.live and generation.next:
                await self._settle(generation, roster.serving)
            elif generation.half_dropped or (has_expired and not is_filling):
                await self._remove(generation)

    async def lacks_documents(self, generation: Generation) -> bool:
        await self._catalog.refresh(None)
        return await self._catalog.count(fields.lacking(generation.name)) > 0

    async def describe(self, name: str) -> pb.Generation:
        for generation in await self.describe_all():
            if generation.name == name:
                return generation
        raise not_found(f"Generation {name}")

    async def describe_all(self) -> list[pb.Generation]:
        roster = await self._generations.now()
        await self._catalog.refresh(None)
        total = await self._catalog.count(fields.flagged("published"))
        described = []
        for generation in roster.kept.values():
            lacking = await self._catalog.count(fields.lacking(generation.name))
            standing = await self._verdicts.standing(generation, roster.serving)
            (report, setback), problem = await self._verdicts.latest(generation), ""
            if generation.serving:
                state = GenerationState.GENERATION_STATE_SERVING
            elif generation.unfit:
                state, problem = GenerationState.GENERATION_STATE_UNFIT, generation.meta["problem"]
            elif lacking:
                state = GenerationState.GENERATION_STATE_FILLING
            elif generation.next or not (standing or generation.has_served):
                state, report, problem = GenerationState.GENERATION_STATE_CHECKING, None, setback
            elif standing and not standing.passed:
                state, report, problem = GenerationState.GENERATION_STATE_REFUSED, standing, standing.problem
            else:
                state = GenerationState.GENERATION_STATE_STANDBY
            drop_time = None if generation.serving else generation.meta.get("drop_time")
            described.append(
                pb.Generation(
                    name=generation.name,
                    state=state,
                    profile=generation.profile,
                    create_time=timestamp(generation.meta["create_time"]),
                    indexed_documents=max(0, total - lacking),
                    total_documents=total,
                    drop_time=timestamp(drop_time) if drop_time else None,
                    problem=problem,
                    report=report,
                )
            )
        return described

    async def _find(self, name: str) -> Generation:
        if generation := (await self._generations.now()).kept.get(name):
            return generation
        raise not_found(f"Generation {name}")

    async def _remove(self, generation: Generation) -> None:
        await self._generations.drop(generation)
        await self._verdicts.forget(generation)

    async def _take_up(self, generation: Generation, serving: Generation, *, standby: bool) -> pb.Generation:
        """Its vectors are paid for. It is checked again, as a refusal may come from an outage or a wrong question."""
        if not generation.next:
            report = await self._verdicts.standing(generation, serving)
            if not standby or (report and not report.passed):
                await self._verdicts.forget(generation)
            await self._generations.annotate(generation, drop_time=None)
            if generation.unfit:
                await self._generations.take_back(generation)
            if not standby:
                await self._generations.set_next(generation, True)
        return await self.describe(generation.name)

    async def _settle(self, generation: Generation, serving: Generation) -> None:
        if not (report := await self._verdicts.standing(generation, serving)):
            return
        if not report.passed:
            await self._generations.annotate(generation, drop_time=self._drop_time())
            await self._generations.set_next(generation, False)
        elif await self._is_sealed(generation):
            await self._flip(serving, generation)

    async def _flip(self, old: Generation, new: Generation) -> None:
        """It fails if a third generation has come to serve, because the verdict was not about that one."""
        if (await self._generations.now()).serving.name != new.name:
            with suppress(NotThere):
                await self._generations.annotate(old, served=True, drop_time=self._drop_time())
            await self._generations.flip(old, new)
            _log.info("generation promoted", generation=new.name, previous=old.name)

    def _drop_time(self) -> float:
        return time.time() + self._stores.settings.standby_seconds

    async def _is_sealed(self, generation: Generation) -> bool:
        """Whether it has every published document, and no publish can leave it out any more."""
        if await self.lacks_documents(generation):
            return False
        await self._defeat_prepared_publishes()
        return not await self.lacks_documents(generation)

    async def _defeat_prepared_publishes(self) -> None:
        """A worker may be about to publish without the new generation. Once its record is rewritten, it looks again."""

        def touch(record: Record) -> None:
            if record.HasField("lease"):
                record.lease.until += 0.001

        async for keys in self._catalog.keys(fields.flagged("leased")):
            await asyncio.gather(*(self._catalog.change(key, touch) for key in keys))
