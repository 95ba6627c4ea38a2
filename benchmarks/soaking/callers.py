"""The load: writers, readers and an operator, who record each call."""

import asyncio
import math
import random
from collections import Counter, defaultdict, deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from time import monotonic
from typing import NamedTuple, TypeVar

import grpc

from pressmark import AsyncClient, Job, JobState
from pressmark.errors import NotFoundError, PressmarkError
from pressmark.v1.content_pb2 import Chunk
from pressmark.v1.index_service_pb2 import GenerationState, IndexProfile
from pressmark.v1.search_service_pb2 import ChunkStatus
from soaking.history import History, LoggedJob, Read, Sight, Write, marker
from soaking.roles import Deployment

_Answer = TypeVar("_Answer")

GROUPS = ("red", "green", "blue")
# So few that one search has room for all of a tenant's chunks, which is how a missing one is noticed.
_DOCUMENTS_PER_TENANT, _TOP_K = 2, 10
_STOCK_PASSAGES = ("Refunds take five days.", "退款需要审核。", "Parcels ship on Monday.")
_QUERIES = ("refunds", "退款", "edition")
_WRITE_KINDS = {"ingest": 5, "update": 4, "delete": 1}
# Shorter than a process is stopped for, so that a write is retried, or given up, while its first try can still land.
_WRITE_SECONDS = 4
_READ_SECONDS = 30
# Writes come in a wave after this many searches. A steady trickle would cost a refresh for nearly each one.
_WAVE_SEARCHES = 300
_PAUSE_SECONDS = 0.25
_REBUILD_SECONDS = 600
_OUTAGE_CODES = (grpc.StatusCode.DEADLINE_EXCEEDED, grpc.StatusCode.CANCELLED)

_token: ContextVar[str] = ContextVar("token")


class Size(NamedTuple):
    tenants: int
    writes: int
    searches: int


class Callers:
    """Use it inside the event loop, and close it."""

    def __init__(self, deployment: Deployment, size: Size, seed: int) -> None:
        self.history, self.counts = History(), Counter[str]()
        self._size, self._random = size, random.Random(seed)
        self._sign, self._lasting_token = deployment.folder.token, cache(deployment.folder.token)
        self._hasty, self._patient = (
            [AsyncClient(api.address, token=_token.get, timeout=seconds) for api in deployment.all("api")]
            for seconds in (_WRITE_SECONDS, _READ_SECONDS)
        )
        self._tenants = {
            f"t{tenant}": tuple(f"t{tenant}/d{number}" for number in range(_DOCUMENTS_PER_TENANT))
            for tenant in range(size.tenants)
        }
        self._documents = [document for documents in self._tenants.values() for document in documents]
        self._just_written = deque(self._documents[:1], maxlen=8)
        self._citations: deque[Chunk] = deque(maxlen=1000)
        self._stopping = False

    async def aclose(self) -> None:
        for client in self._hasty + self._patient:
            await client.close()

    @property
    def progress(self) -> float:
        return min(self.counts["accepted writes"] / self._size.writes, self.counts["searches"] / self._size.searches)

    def stop(self) -> None:
        self._stopping = True

    async def run(self, writers: int, readers_per_api: int) -> None:
        """Until `stop`. A reader keeps to one API, so that a stopped one does not hold up them all."""
        await asyncio.gather(
            *(self._keep_writing() for _ in range(writers)),
            *(self._keep_reading(client) for client in self._patient * readers_per_api),
        )

    async def rebuild(self) -> None:
        """Fills a generation with more shards, flips to it, flips back, and drops it."""
        _token.set(self._lasting_token(roles=("operator",)))
        serving, profile = GenerationState.GENERATION_STATE_SERVING, IndexProfile(shards=4)

        async def others(client: AsyncClient) -> dict[str, int]:
            return {each.name: each.state for each in await client.list_generations() if each.name != first}

        async def flip(client: AsyncClient) -> bool:
            states = (await others(client)).values()
            coming = {GenerationState.GENERATION_STATE_FILLING, GenerationState.GENERATION_STATE_CHECKING}
            if serving not in states and coming.isdisjoint(states):
                await client.start_rebuild(profile)
            return serving in states

        async def flip_back(client: AsyncClient) -> bool:
            await client.promote(first)
            for name in await others(client):
                with suppress(NotFoundError):
                    await client.drop_generation(name)
            return not await others(client)

        async with asyncio.timeout(_REBUILD_SECONDS):
            first = (await self._insist(lambda client: client.list_generations()))[-1].name
            await self._insist(flip)
            await asyncio.sleep(self._random.uniform(3, 8))
            await self._insist(flip_back)
        self.counts["rebuilds flipped and flipped back"] += 1

    async def list_jobs(self) -> None:
        """Puts every job, as it now stands, into the history."""

        async def of_tenant(tenant: str) -> list[Job]:
            _token.set(self._lasting_token(tenant, roles=("writer",)))
            return [job async for job in self._patient[0].list_jobs()]

        jobs = [job for tenant in self._tenants for job in await of_tenant(tenant)]
        for job in jobs:
            self._note_state(self.history.writes[int(job.requester)], job)
        self.history.jobs = [
            LoggedJob(job.id, int(job.requester), job.revision, JobState.Name(job.state).removeprefix("JOB_STATE_"))
            for job in jobs
        ]

    async def read_everything(self) -> None:
        for tenant in self._tenants:
            await asyncio.gather(*(self._search(self._patient[0], tenant, group) for group in GROUPS))

    async def _keep_writing(self) -> None:
        while not self._stopping:
            wave_end = (self.counts["searches"] // _WAVE_SEARCHES + 1) * _WAVE_SEARCHES
            if self.counts["accepted writes"] / self._size.writes >= wave_end / self._size.searches:
                await asyncio.sleep(self._random.uniform(0, 2 * _PAUSE_SECONDS))
            else:
                await self._write(self._plan_write())

    def _plan_write(self) -> Write:
        chance = self._random
        (kind,) = chance.choices(list(_WRITE_KINDS), list(_WRITE_KINDS.values()))
        write = Write(len(self.history.writes), self._pick_document(), kind, monotonic())
        if kind != "delete":
            write.allow = frozenset(chance.sample(GROUPS, chance.choice((1, 2, 2, 3, 3))))
        if kind == "ingest":
            write.passages = (f"Edition {marker(write.id)}.", *chance.sample(_STOCK_PASSAGES, chance.randint(1, 2)))
        self.history.writes.append(write)
        self._just_written.append(write.document)
        return write

    def _pick_document(self) -> str:
        """Often one that is being changed, since that is where the races are."""
        return self._random.choice(self._just_written if self._random.random() < 0.25 else self._documents)

    async def _write(self, write: Write) -> None:
        _token.set(self._sign(_tenant_of(write.document), roles=["writer"], subject=str(write.id)))
        job, retried = None, False
        while job is None:
            with self._bearing_outages("failed tries to write"):
                try:
                    job = await _send(self._random.choice(self._hasty), write)
                except NotFoundError:  # An update of a deleted document. An earlier try may yet land after an upload.
                    write.end = math.inf if retried else monotonic()
                    return
            if job is None and self._random.random() < 0.25:
                self.counts["writes left unanswered"] += 1
                return
            retried = True
        write.end, write.job_id = monotonic(), job.id
        self.counts["accepted writes"] += 1
        if write.kind != "delete" and self._random.random() < 0.5:
            with suppress(PressmarkError):
                self._note_state(write, await self._random.choice(self._patient).wait(job, _READ_SECONDS))

    def _note_state(self, write: Write, job: Job) -> None:
        if job.state == JobState.JOB_STATE_READY:
            write.ready = min(write.ready, monotonic())

    async def _keep_reading(self, client: AsyncClient) -> None:
        while not self._stopping:
            document, group, dice = self._pick_document(), self._random.choice(GROUPS), self._random.random()
            with self._bearing_outages("failed reads"):
                if dice < 0.04:
                    await self._list_chunks(client, document, group)
                elif dice < 0.08 and self._citations:
                    await self._get_chunk(client, self._random.choice(self._citations), group)
                else:
                    await self._search(client, _tenant_of(document), group)

    async def _search(self, client: AsyncClient, tenant: str, group: str) -> None:
        start = self._begin_read(tenant, group)
        chunks = [hit.chunk for hit in (await client.search(self._random.choice(_QUERIES), _TOP_K)).hits]
        self.history.reads.append(Read(start, monotonic(), group, self._tenants[tenant], _sights(chunks)))
        self._citations.extend(chunks[:1])
        self.counts["searches"] += 1
        self.counts["searches with hits"] += bool(chunks)

    async def _list_chunks(self, client: AsyncClient, document: str, group: str) -> None:
        start, chunks = self._begin_read(_tenant_of(document), group), []
        with suppress(NotFoundError):
            chunks = [chunk async for chunk in client.list_chunks(document)]
        self.history.reads.append(Read(start, monotonic(), group, (document,), _sights(chunks)))
        self.counts["ListChunks"] += 1

    async def _get_chunk(self, client: AsyncClient, cited: Chunk, group: str) -> None:
        document, _ = origin(cited)
        start = self._begin_read(_tenant_of(document), group)
        answer = await client.get_chunk(cited.id)
        shown = _sights([answer.hit.chunk] if answer.HasField("hit") else [])
        if not shown and answer.status != ChunkStatus.CHUNK_STATUS_WITHDRAWN:
            shown = {document: Sight(frozenset([answer.revision]), ())}
        self.history.reads.append(Read(start, monotonic(), group, (document,), shown, cited.text))
        self.counts["GetChunk"] += 1

    def _begin_read(self, tenant: str, group: str) -> float:
        _token.set(self._lasting_token(tenant, (group,), ("reader",)))
        return monotonic()

    async def _insist(self, call: Callable[[AsyncClient], Awaitable[_Answer]]) -> _Answer:
        """Repeats an operator's call until its answer is true."""
        while True:
            with self._bearing_outages("failed calls of the operator"):
                if answer := await call(self._random.choice(self._hasty)):
                    return answer
            await asyncio.sleep(4 * _PAUSE_SECONDS)

    @contextmanager
    def _bearing_outages(self, count_as: str) -> Iterator[None]:
        try:
            yield
        except PressmarkError as error:
            self.counts[count_as] += 1
            if not (error.retryable or error.code in _OUTAGE_CODES):
                self.history.errors.append(f"among the {count_as}: {error.code.name}: {error}")


def origin(chunk: Chunk) -> tuple[str, int]:
    """The document and the revision that a chunk's id names."""
    document, revision, *_ = chunk.id.split(":")
    return document, int(revision)


def _tenant_of(document: str) -> str:
    return document.partition("/")[0]


def _sights(chunks: list[Chunk]) -> dict[str, Sight]:
    by_document = defaultdict(list)
    for chunk in chunks:
        by_document[origin(chunk)[0]].append(chunk)
    return {
        document: Sight(frozenset(origin(chunk)[1] for chunk in own), tuple(chunk.text for chunk in own))
        for document, own in by_document.items()
    }


def _send(client: AsyncClient, write: Write) -> Awaitable[Job]:
    request_id, word = str(write.id), marker(write.id)
    if write.kind == "delete":
        return client.delete(write.document, request_id=request_id)
    if write.kind == "update":
        return client.update(write.document, allow=sorted(write.allow), request_id=request_id)
    # A passage always has the same heading, since GetChunk takes it for another under another.
    text = "# Rules\n" + "".join(f"\n## {passage[:2]}\n\n{passage}\n" for passage in write.passages)
    labels = {"allow": sorted(write.allow), "metadata": {"edition": word}}
    return client.ingest(write.document, text.encode(), filename=f"{word}.md", request_id=request_id, **labels)
