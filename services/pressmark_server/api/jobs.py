"""JobService."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from pressmark.v1 import job_service_pb2 as pb
from pressmark.v1.job_pb2 import Job
from pressmark_server.access.identity import Identity
from pressmark_server.api.pages import page_size, page_token, place_of
from pressmark_server.catalog import jobs
from pressmark_server.catalog.record import document_key
from pressmark_server.index.intake import Intake
from pressmark_server.index.stores import Stores

# How soon a watcher sees what another process wrote. What this one writes wakes it at once.
_POLL_SECONDS = 0.2


class JobService:
    def __init__(self, stores: Stores, intake: Intake) -> None:
        self._catalog, self._log, self._intake = stores.catalog, stores.log, intake

    async def GetJob(self, caller: Identity, request: pb.GetJobRequest) -> Job:
        return await self._log.get(caller.tenant, request.job_id)

    async def BatchGetJobs(self, caller: Identity, request: pb.BatchGetJobsRequest) -> pb.BatchGetJobsResponse:
        found = await asyncio.gather(*(self._log.get(caller.tenant, job_id) for job_id in request.job_ids))
        return pb.BatchGetJobsResponse(jobs=found)

    async def WatchJob(self, caller: Identity, request: pb.WatchJobRequest) -> AsyncIterator[Job]:
        sent = None
        with self._catalog.watching(jobs.key_of(request.job_id)) as written:
            while True:
                written.clear()
                job = await self._log.get(caller.tenant, request.job_id)
                if job != sent:
                    yield (sent := job)
                if job.state not in jobs.WORKING:
                    return
                with suppress(TimeoutError):
                    async with asyncio.timeout(_POLL_SECONDS):
                        await written.wait()

    async def ListJobs(self, caller: Identity, request: pb.ListJobsRequest) -> pb.ListJobsResponse:
        listing = ("jobs", caller.tenant, request.document_id, request.state)
        key = document_key(caller.tenant, request.document_id) if request.document_id else None
        size, after = page_size(request.page_size), place_of(request.page_token, *listing)
        found, following = await self._log.page(caller.tenant, key, request.state, size, after)
        return pb.ListJobsResponse(jobs=found, next_page_token=page_token(following, *listing))

    async def CancelJob(self, caller: Identity, request: pb.CancelJobRequest) -> Job:
        return await self._intake.cancel(caller, request.job_id)
