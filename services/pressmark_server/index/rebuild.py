"""A generation's life: started, filled by the workers, promoted, kept on standby, dropped.

It needs no lease. Every move is either harmless to repeat or one conditional change of aliases.
"""

import asyncio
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
from pressmark_server.storage.cluster import NotThere, Refused

_log = structlog.get_logger()


class Rebuilds:
    def __init__(self, stores: Stores) -> None:
        self._stores, self._generations, self._catalog = stores, stores.generations, stores.catalog

    async def start(self, changes: pb.IndexProfile, *, standby: bool) -> pb.Generation:
        roster = await self._generations.now()
        profile = pb.IndexProfile()
        profile.CopyFrom(roster.serving.profile)
        if changes.HasField("chunk_profile"):
            profile.ClearField("chunk_profile")
        profile.MergeFrom(changes)
        for generation in roster.live.values():
            has_served = generation.serving or "drop_time" in generation.meta
            if not has_served and generation.next != standby and generation.profile == profile:
                return await self.describe(generation.name)
            if generation.next:
                raise wrong_state(f"generation {generation.name} is still filling; wait for it, or drop it")
        try:
            dimension = (await self._stores.embedders.get(profile.model)).dimension
        except ServiceError:
            raise invalid(f"the model {profile.model} could not be loaded; the server's log says why") from None
        try:
            name = await self._generations.create_spare(profile, dimension, serve_next=not standby)
        except Refused as refused:
            raise invalid(f"OpenSearch refused that profile ({refused.kind}); check the analyzer's name") from None
        _log.info("rebuild started", generation=name)
        return await self.describe(name)

    async def promote(self, name: str) -> pb.Generation:
        generation = await self._live(name)
        if not generation.serving and not await self._flip_if_complete(generation):
            raise wrong_state(f"generation {name} still lacks documents")
        return await self.describe(name)

    async def drop(self, name: str) -> None:
        if await self._forget_unfit(name):
            return
        generation = await self._live(name)
        if generation.serving:
            raise wrong_state(f"generation {name} is serving; promote another first")
        await self._generations.drop(generation)
        _log.info("generation dropped", generation=name)

    async def give_up(self, generation: Generation, problem: str) -> None:
        """Deletes a spare that keeps failing, so that it holds up neither uploads nor purges. The reason is kept."""
        roster = await self._generations.now()
        if (current := roster.live.get(generation.name)) and not current.serving:
            unfit = [*roster.serving.meta.get("unfit", [])[-9:], {**generation.meta, "problem": problem}]
            await self._generations.annotate(roster.serving, unfit=unfit)
            await self._generations.drop(current)
            _log.error("generation unfit", generation=generation.name, problem=problem)

    async def tend(self) -> None:
        """What workers do between documents: promote what is complete, and drop what has had its time."""
        roster = await self._generations.recent()
        for generation in roster.all:
            if generation.serving:
                continue
            if generation.live and generation.next:
                await self._flip_if_complete(generation)
            elif not generation.live or time.time() > generation.meta.get("drop_time", float("inf")):
                await self._generations.drop(generation)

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
        for generation in roster.live.values():
            lacking = await self._catalog.count(fields.lacking(generation.name))
            if generation.serving:
                state = GenerationState.GENERATION_STATE_SERVING
            elif lacking or generation.next:
                state = GenerationState.GENERATION_STATE_FILLING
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
                )
            )
        described += [
            pb.Generation(
                name=meta["name"],
                state=GenerationState.GENERATION_STATE_UNFIT,
                profile=meta["profile"],
                create_time=timestamp(meta["create_time"]),
                problem=meta["problem"],
            )
            for meta in {meta["name"]: meta for meta in roster.serving.meta.get("unfit", [])}.values()
            if meta["name"] not in roster.live
        ]
        return sorted(described, key=lambda generation: -generation.create_time.ToMicroseconds())

    async def _live(self, name: str) -> Generation:
        if generation := (await self._generations.now()).live.get(name):
            return generation
        raise not_found(f"Generation {name}")

    async def _forget_unfit(self, name: str) -> bool:
        roster = await self._generations.now()
        unfit = roster.serving.meta.get("unfit", [])
        others = [meta for meta in unfit if meta["name"] != name]
        if known := others != unfit and name not in roster.live:
            await self._generations.annotate(roster.serving, unfit=others)
        return known

    async def _flip_if_complete(self, generation: Generation) -> bool:
        if await self._lacks_documents(generation):
            return False
        await self._defeat_prepared_publishes()
        if await self._lacks_documents(generation):
            return False
        old = (await self._generations.now()).serving
        if old.name != generation.name:
            with suppress(NotThere):
                await self._generations.annotate(old, drop_time=time.time() + self._stores.settings.standby_seconds)
            await self._generations.flip(old, generation)
            _log.info("generation promoted", generation=generation.name, previous=old.name)
        return True

    async def _lacks_documents(self, generation: Generation) -> bool:
        await self._catalog.refresh(None)
        return await self._catalog.count(fields.lacking(generation.name)) > 0

    async def _defeat_prepared_publishes(self) -> None:
        """A worker may be about to publish without the new generation. Once its record is rewritten, it looks again."""

        def touch(record: Record) -> None:
            if record.HasField("lease"):
                record.lease.until += 0.001

        async for keys in self._catalog.keys(fields.flagged("leased")):
            await asyncio.gather(*(self._catalog.change(key, touch) for key in keys))
