"""Whether a tenant may add a file: its size, the documents that are waiting, and the documents in all."""

import asyncio

from cachetools import TTLCache

from pressmark.v1.errors_pb2 import ErrorReason
from pressmark_server.access.limits import for_tenant
from pressmark_server.catalog import fields
from pressmark_server.catalog.store import Catalog
from pressmark_server.errors import ServiceError
from pressmark_server.settings import Settings

_COUNT_SECONDS = 1


def check_size(size: int, settings: Settings, tenant: str) -> None:
    if size > (limit := for_tenant(settings, tenant).max_file_mb) * 2**20:
        setting = "PRESSMARK_MAX_FILE_MB" if limit == settings.max_file_mb else "PRESSMARK_TENANT_LIMITS"
        message = f"the file is larger than the limit of {limit} MB ({setting})"
        raise ServiceError(ErrorReason.ERROR_REASON_FILE_TOO_LARGE, message)


class Room:
    """The counts are a few seconds old, so a tenant in a hurry passes a limit by what it can send in that time."""

    def __init__(self, catalog: Catalog, settings: Settings) -> None:
        self._catalog, self._settings = catalog, settings
        self._counts: TTLCache[tuple[str, str], asyncio.Task[int]] = TTLCache(10_000, _COUNT_SECONDS)

    async def check(self, tenant: str, *, is_new: bool) -> None:
        """A tenant that is full may still revise the documents that it has."""
        limits = for_tenant(self._settings, tenant)
        if is_new and limits.max_documents and await self._count("present", tenant) >= limits.max_documents:
            message = f"this tenant has reached its limit of {limits.max_documents} documents"
            raise ServiceError(ErrorReason.ERROR_REASON_TENANT_FULL, message)
        if await self._count("queued", tenant) >= limits.max_queued:
            message = f"{limits.max_queued} of this tenant's documents are already waiting; try again later"
            raise ServiceError(ErrorReason.ERROR_REASON_QUEUE_FULL, message)

    async def _count(self, flag: str, tenant: str) -> int:
        if not (count := self._counts.get((flag, tenant))):
            count = self._counts[flag, tenant] = asyncio.create_task(self._catalog.count(fields.flagged(flag, tenant)))
            # Its callers may all have hung up by the time it fails, which asyncio would log as a fault.
            count.add_done_callback(lambda task: task.cancelled() or task.exception())
        return await asyncio.shield(count)
