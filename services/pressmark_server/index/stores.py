"""Everything that an installation keeps, opened together."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from typing import TypeVar

import stamina

from pressmark.v1.content_pb2 import Chunk, ParsedDocument
from pressmark.v1.errors_pb2 import ErrorReason
from pressmark.v1.index_service_pb2 import IndexProfile
from pressmark.v1.parse_service_pb2 import ParseOptions
from pressmark_server.catalog.log import JobLog
from pressmark_server.catalog.revocation_store import Revocations
from pressmark_server.catalog.store import Catalog
from pressmark_server.catalog.v1.record_pb2 import Version
from pressmark_server.chunk.chunker import Chunker
from pressmark_server.errors import ServiceError, invalid
from pressmark_server.gate.checks import Gate
from pressmark_server.gate.corrections import corrected
from pressmark_server.index.analysis import DEFAULT_ANALYZER
from pressmark_server.index.chunks import ChunkStore
from pressmark_server.index.generations import Generation, Generations
from pressmark_server.index.search_log import SearchLog
from pressmark_server.models.shelf import Embedders
from pressmark_server.settings import Settings
from pressmark_server.sources.registry import Registry
from pressmark_server.storage.blobs import Blobs, open_blobs
from pressmark_server.storage.checks import check_cluster
from pressmark_server.storage.cluster import Cluster

# A smaller document is cut in about a millisecond, which is no more than handing it to a thread costs.
_CUT_IN_THREAD_BYTES = 8192

_Answer = TypeVar("_Answer")

# Longer than OpenSearch's own wait of 30 s for a cluster manager, or for a new index's shards.
_START_SECONDS = 60


@dataclass(frozen=True)
class Stores:
    settings: Settings
    cluster: Cluster
    catalog: Catalog
    log: JobLog
    searches: SearchLog
    generations: Generations
    chunks: ChunkStore
    blobs: Blobs
    embedders: Embedders
    sources: Registry
    gate: Gate

    async def original(self, key: str, version: Version) -> bytes:
        content = await self.blobs.get(key, version.original)
        if content is None or len(content) != version.revision.size_bytes:
            raise _lost("original")
        return content

    async def parsed(self, key: str, version: Version) -> ParsedDocument:
        """With the corrections that reviewers made: every reader and every build goes through here."""
        content = await self.blobs.get(key, version.parsed.blob)
        if not content:
            raise _lost("parse result")
        blocks = (block for made in version.corrections for block in made.blocks)
        return corrected(ParsedDocument.FromString(content), blocks)

    async def cut(self, document: ParsedDocument, options: ParseOptions, generation: Generation) -> list[Chunk]:
        """A document's chunks in a generation. The caller's chunk profile comes before the generation's."""
        chunker = Chunker((await self.embedders.get(generation.profile.model)).tokenizer)
        profile = options.chunk_profile if options.chunk_profile.ByteSize() else generation.profile.chunk_profile
        if document.ByteSize() < _CUT_IN_THREAD_BYTES:
            return chunker.chunk(document, profile)
        return await asyncio.to_thread(chunker.chunk, document, profile)


def _lost(what: str) -> ServiceError:
    return ServiceError(ErrorReason.ERROR_REASON_BLOB_LOST, f"the stored {what} is missing from the blob store")


@asynccontextmanager
async def open_stores(settings: Settings) -> AsyncIterator[Stores]:
    """Creates the indices that are missing, and loads the serving model."""
    if not (settings.opensearch_url and settings.blob_url):
        raise invalid("set PRESSMARK_OPENSEARCH_URL and PRESSMARK_BLOB_URL")
    async with AsyncExitStack() as opened:
        cluster = Cluster(settings)
        opened.push_async_callback(cluster.close)
        embedders = Embedders(settings)
        opened.push_async_callback(embedders.close)
        await check_cluster(cluster, settings.index_prefix)

        catalog = Catalog(cluster, settings.index_prefix)
        log = JobLog(cluster, catalog, settings.index_prefix)
        generations = Generations(cluster, settings.index_prefix)
        existing = (await _patiently(generations.now)).live.values()
        embedders.keep([generation.profile.model for generation in existing] or [settings.model])
        # Under the catalog's id, so that a new, empty catalog never sweeps away the blobs of a lost one.
        catalog_id = await _patiently(lambda: catalog.create(settings.shards))
        records = await _patiently(lambda: catalog.count({"match_all": {}}))
        blobs = open_blobs(settings.blob_url, catalog_id, is_new=not records)
        catalog.revocations = Revocations(settings.blob_url, catalog_id, is_new=not records)
        await _patiently(generations.bring_up_to_date)
        await _patiently(log.create)
        searches = SearchLog(cluster, settings.index_prefix, settings.search_log_days)
        await _patiently(searches.create)
        opened.push_async_callback(searches.close)
        opened.push_async_callback(log.close)
        sources = Registry(cluster, settings.index_prefix, catalog.revocations)
        await _patiently(sources.create)
        gate = Gate(cluster, catalog, blobs, settings.index_prefix)
        await _patiently(lambda: gate.fingerprints.create(settings.shards))
        if not existing:
            model, dimension = await embedders.pin(settings.model)
            profile = IndexProfile(model=model, analyzer=DEFAULT_ANALYZER, shards=settings.shards)
            await _patiently(lambda: generations.create_first(profile, dimension))
        await embedders.get((await _patiently(generations.now)).serving.profile.model)
        yield Stores(
            settings, cluster, catalog, log, searches, generations, ChunkStore(cluster), blobs, embedders, sources, gate
        )


@stamina.retry(
    on=lambda error: isinstance(error, ServiceError) and error.failure.retryable, attempts=None, timeout=_START_SECONDS
)
async def _patiently(request: Callable[[], Awaitable[_Answer]]) -> _Answer:
    """Creating an index can take longer than one request may, above all while other processes create it too."""
    return await request()
