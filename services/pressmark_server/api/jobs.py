"""JobService."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from pressmark.v1 import job_service_pb2 as pb
from pressmark.v1.errors_pb2 import Failure
from pressmark.v1.job_pb2 import Batch, Job, JobState
from pressmark_server.access.identity import Identity
from pressmark_server.api.pages import page_size, page_token, place_of
from pressmark_server.catalog import job_fields, jobs, notes
from pressmark_server.catalog.record import document_key
from pressmark_server.errors import not_found
from pressmark_server.index.intake import Intake
from pressmark_server.index.stores import Stores
from pressmark_server.reports.batches import Batches
from pressmark_server.reports.census import Census
from pressmark_server.right_of_way import gather_paced

# How soon a watcher sees what another process wrote. Under `pressmark up`, the worker wakes it at once.
_POLL_SECONDS = 0.2


class JobService:
    def __init__(self, stores: Stores, intake: Intake) -> None:
        self._catalog, self._log, self._intake = stores.catalog, stores.log, intake
        self._sources = stores.sources
        self._batches = Batches(Census(stores.cluster, stores.catalog, stores.log))

    async def GetJob(self, caller: Identity, request: pb.GetJobRequest) -> Job:
        return await self._visible(caller, request.job_id)

    async def BatchGetJobs(self, caller: Identity, request: pb.BatchGetJobsRequest) -> pb.BatchGetJobsResponse:
        found = await gather_paced(self._log.get(caller.tenant, job_id) for job_id in request.job_ids)
        return pb.BatchGetJobsResponse(jobs=found)

    async def WatchJob(self, caller: Identity, request: pb.WatchJobRequest) -> AsyncIterator[Job]:
        sent = None
        with self._catalog.watching(jobs.key_of(request.job_id)) as written:
            while True:
                written.clear()
                job = await self._visible(caller, request.job_id)
                if job != sent:
                    yield (sent := job)
                if job.state not in jobs.WORKING:
                    return
                with suppress(TimeoutError):
                    async with asyncio.timeout(_POLL_SECONDS):
                        await written.wait()

    async def ListJobs(self, caller: Identity, request: pb.ListJobsRequest) -> pb.ListJobsResponse:
        listing = ("jobs", caller.tenant, request.document_id, request.state, request.batch_id)
        key = document_key(caller.tenant, request.document_id) if request.document_id else None
        size, after = page_size(request.page_size), place_of(request.page_token, *listing)
        state = JobState.Name(request.state) if request.state else None
        filters = [job_fields.present("state"), *job_fields.having(state=state, batch=request.batch_id)]
        found, following = await self._log.page(caller.tenant, key, filters, size, after)
        found = [job for job in found if not state or job.state == request.state]
        return pb.ListJobsResponse(jobs=found, next_page_token=page_token(following, *listing))

    async def CancelJob(self, caller: Identity, request: pb.CancelJobRequest) -> Job:
        return await self._intake.cancel(caller, request.job_id)

    async def GetBatch(self, caller: Identity, request: pb.GetBatchRequest) -> Batch:
        return await self._batches.get(caller.tenant, request.batch_id)

    async def ListBatches(self, caller: Identity, request: pb.ListBatchesRequest) -> pb.ListBatchesResponse:
        listing = ("batches", caller.tenant, request.source_id)
        size, after = page_size(request.page_size), place_of(request.page_token, *listing)
        found, following = await self._batches.page(caller.tenant, request.source_id, size, after)
        return pb.ListBatchesResponse(batches=found, next_page_token=page_token(following, *listing))

    async def RecordSkips(self, caller: Identity, request: pb.RecordSkipsRequest) -> pb.RecordSkipsResponse:
        skipped = (
            notes.skipped(skip.document_id, Failure(reason=skip.reason, message=skip.message)) for skip in request.skips
        )
        await asyncio.gather(
            *(self._log.note(caller, note, batch_id=request.batch_id, source_id=request.source_id) for note in skipped)
        )
        return pb.RecordSkipsResponse()

    async def _visible(self, caller: Identity, job_id: str) -> Job:
        """One who is only a reviewer sees only the jobs of the sources that it reviews."""
        job = await self._log.get(caller.tenant, job_id)
        if caller.roles.isdisjoint({"writer", "admin"}) and not await self._sources.reviews(caller, job.source_id):
            raise not_found("The job")
        return job
