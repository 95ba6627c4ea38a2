"""The chunk indices, and the aliases that say what each is for.

Each has an alias of its own until it is dropped, and one of three more. Exactly one has the serving alias. Those with
the spare alias are *live* like that one, and get every write. Those with the unfit alias get only deletions. Every move
begins by removing one of the three, which must exist, so a flip and a drop cannot both happen to one generation.
"""

import secrets
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from google.protobuf.json_format import MessageToDict, ParseDict

from pressmark.v1.errors_pb2 import ErrorReason
from pressmark.v1.index_service_pb2 import IndexProfile
from pressmark_server.errors import unavailable, wrong_state
from pressmark_server.index import mapping
from pressmark_server.storage.batcher import Batcher
from pressmark_server.storage.cluster import Cluster, Json, NotThere
from pressmark_server.storage.formats import check_format

# A stale view is harmless: searches and writes go through a live alias, which a dropped generation no longer has.
_RECENT_SECONDS = 1.0


@dataclass(frozen=True, eq=False)
class Generation:
    name: str
    index: str
    alias: str
    profile: IndexProfile
    meta: Json
    half_dropped: bool
    """It has lost its aliases, and only its index is left."""
    unfit: bool
    serving: bool
    next: bool
    """It is to serve as soon as it is complete and has passed the gate."""
    lender: str = ""
    """The alias of the serving generation, if that is another with the same model, and so with the same vectors."""

    @property
    def live(self) -> bool:
        return not (self.half_dropped or self.unfit)

    @property
    def has_served(self) -> bool:
        return self.serving or bool(self.meta.get("served"))


@dataclass(frozen=True)
class Roster:
    """All the generations at one moment."""

    all: list[Generation]

    @property
    def kept(self) -> dict[str, Generation]:
        """The live and the unfit."""
        return {generation.name: generation for generation in self.all if not generation.half_dropped}

    @property
    def live(self) -> dict[str, Generation]:
        return {generation.name: generation for generation in self.all if generation.live}

    @property
    def serving(self) -> Generation:
        for generation in self.all:
            if generation.serving:
                return generation
        raise unavailable("The index")


class Generations:
    def __init__(self, cluster: Cluster, prefix: str) -> None:
        self._cluster, self._prefix = cluster, prefix
        self._serving, self._spare, self._unfit, self._next = (
            f"{prefix}-{alias}" for alias in ("chunks", "spare", "unfit", "next")
        )
        self._read = Batcher(self._read_once, limit=10_000, urgent=True)
        self._recent: tuple[float, Roster] | None = None

    async def now(self) -> Roster:
        """As they stand after this call began."""
        return await self._read(None)

    async def recent(self) -> Roster:
        if self._recent and time.monotonic() < self._recent[0] + _RECENT_SECONDS:
            return self._recent[1]
        return await self.now()

    async def create_first(self, profile: IndexProfile, dimension: int) -> None:
        """Its index has a fixed name, so that processes which start together create only one."""
        await self._create("first", _new_name(), profile, dimension, [self._serving])

    async def create_spare(self, profile: IndexProfile, dimension: int, *, serve_next: bool) -> str:
        name = _new_name()
        await self._create(name, name, profile, dimension, [self._spare, *[self._next] * serve_next])
        return name

    async def bring_up_to_date(self) -> None:
        """Adds the fields that this release writes to the generations that an earlier one made."""
        for generation in (await self.now()).kept.values():
            with suppress(NotThere):  # Each has its vector field, so the dimension is of no account.
                await self._cluster.up_to_date(generation.index, mapping.chunk_properties(generation.profile, 0))

    async def annotate(self, generation: Generation, **meta: object) -> None:
        """`_meta` is replaced whole, so it is read again first."""
        current = (await self.now()).kept.get(generation.name, generation)
        await self._cluster.call("PUT", f"/{generation.index}/_mapping", {"_meta": {**current.meta, **meta}})
        self._recent = None

    async def set_next(self, generation: Generation, is_next: bool) -> None:
        alias = [(generation, self._next)]
        await self._move_aliases(remove=[] if is_next else alias, add=alias if is_next else [])

    async def set_aside(self, generation: Generation) -> None:
        await self._move_aliases(
            remove=[(generation, self._spare), *[(generation, self._next)] * generation.next],
            add=[(generation, self._unfit)],
        )

    async def take_back(self, generation: Generation) -> None:
        """To the workers this is the same as a new generation, which some records already have."""
        await self._move_aliases(remove=[(generation, self._unfit)], add=[(generation, self._spare)])

    async def flip(self, old: Generation, new: Generation) -> None:
        await self._move_aliases(
            remove=[(old, self._serving), (new, self._spare), *[(new, self._next)] * new.next],
            add=[(new, self._serving), (old, self._spare)],
        )

    async def drop(self, generation: Generation) -> None:
        if not generation.half_dropped:
            role = self._unfit if generation.unfit else self._spare
            await self._move_aliases(remove=[(generation, role), (generation, generation.alias)], add=[])
        with suppress(NotThere):
            await self._cluster.call("DELETE", f"/{generation.index}")

    async def _move_aliases(self, remove: list[tuple[Generation, str]], add: list[tuple[Generation, str]]) -> None:
        actions = [{"remove": {"index": of.index, "alias": alias, "must_exist": True}} for of, alias in remove]
        actions += [{"add": {"index": of.index, "alias": alias}} for of, alias in add]
        try:
            answer = await self._cluster.call("POST", "/_aliases", {"actions": actions})
        except NotThere:
            raise wrong_state("the generations changed meanwhile; list them, and try again") from None
        finally:
            self._recent = None
        if not answer["acknowledged"]:
            raise unavailable("OpenSearch")

    async def _create(self, suffix: str, name: str, profile: IndexProfile, dimension: int, aliases: list[str]) -> None:
        meta = {
            "name": name,
            "profile": MessageToDict(profile, preserving_proto_field_name=True),
            "create_time": time.time(),
        }
        body = {
            "settings": mapping.index_settings(profile),
            "mappings": {
                "dynamic": "strict",
                "_meta": meta,
                "properties": mapping.chunk_properties(profile, dimension),
            },
            "aliases": {alias: {} for alias in (self._live_alias(name), *aliases)},
        }
        await self._cluster.create(f"{self._prefix}-chunks.{suffix}", body)
        self._recent = None

    def _live_alias(self, name: str) -> str:
        return f"{self._prefix}-live.{name}"

    async def _read_once(self, asked: list[None]) -> list[Roster]:
        started = time.monotonic()
        # No prefix has a dot, so the pattern matches no other installation's indices.
        found = await self._cluster.call(
            "GET", f"/{self._prefix}-chunks.*", filter_path="*.aliases,*.mappings._meta", expand_wildcards="open,closed"
        )
        generations = [self._generation(index, state) for index, state in found.items()]
        lenders = {each.profile.model: each.alias for each in generations if each.serving}
        generations = [
            each if each.serving else replace(each, lender=lenders.get(each.profile.model, "")) for each in generations
        ]
        roster = Roster(sorted(generations, key=lambda generation: -generation.meta["create_time"]))
        self._recent = (started, roster)
        return [roster] * len(asked)

    def _generation(self, index: str, state: Json) -> Generation:
        meta, aliases = state["mappings"]["_meta"], state.get("aliases", {})
        check_format(meta.get("format", 0), f"generation {meta['name']}", ErrorReason.ERROR_REASON_UNAVAILABLE)
        alias = self._live_alias(meta["name"])
        return Generation(
            name=meta["name"],
            index=index,
            alias=alias,
            profile=profile_in(meta),
            meta=meta,
            half_dropped=alias not in aliases,
            unfit=self._unfit in aliases,
            serving=self._serving in aliases,
            next=self._next in aliases,
        )


def profile_in(meta: Json) -> IndexProfile:
    """A newer release of the same format may have added fields."""
    return ParseDict(meta["profile"], IndexProfile(), ignore_unknown_fields=True)


def _new_name() -> str:
    """Never used twice, because records go on naming a generation that was dropped."""
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(3)}"
