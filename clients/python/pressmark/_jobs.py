"""Jobs and batches."""

from collections.abc import Mapping

from pressmark import _requests
from pressmark._calls import Call, Calls, Pages, call, listing
from pressmark.v1 import job_service_pb2 as jobs
from pressmark.v1.job_pb2 import Batch, Job, JobState
from pressmark.v1.job_service_pb2_grpc import JobServiceStub


class JobCalls(Calls):
    @call
    def get_job(self, job_id: str) -> Call[Job]:
        """A job as of now."""
        return Call(self._stub(JobServiceStub).GetJob, jobs.GetJobRequest(job_id=job_id))

    @listing
    def list_jobs(
        self, *, document_id: str = "", batch_id: str = "", state: JobState.ValueType = JobState.JOB_STATE_UNSPECIFIED
    ) -> Pages[Job]:
        """The tenant's jobs, or one document's or batch's, newest first."""
        request = jobs.ListJobsRequest(
            document_id=document_id, batch_id=batch_id, state=state, page_size=_requests.PAGE_SIZE
        )
        return Pages(self._stub(JobServiceStub).ListJobs, request, "jobs")

    @call
    def cancel(self, job: Job | str) -> Call[Job]:
        """Stops a revision that is not yet published. Raises ConflictError if it is too late."""
        return Call(
            self._stub(JobServiceStub).CancelJob, jobs.CancelJobRequest(job_id=job if isinstance(job, str) else job.id)
        )

    @call
    def get_batch(self, batch_id: str) -> Call[Batch]:
        """What has come of the calls that named a batch, as of now."""
        return Call(self._stub(JobServiceStub).GetBatch, jobs.GetBatchRequest(batch_id=batch_id))

    @listing
    def list_batches(self, *, source_id: str = "") -> Pages[Batch]:
        """The tenant's batches, or those with a file of one source, the one with the latest call first."""
        return Pages(self._stub(JobServiceStub).ListBatches, jobs.ListBatchesRequest(source_id=source_id), "batches")

    @call
    def record_skips(self, batch_id: str, reasons: Mapping[str, str], *, source_id: str = "") -> Call[None]:
        """Counts and logs up to 10,000 files that you did not send. `reasons` says why, by document id."""
        skips = [jobs.Skip(document_id=document_id, message=message) for document_id, message in reasons.items()]
        request = jobs.RecordSkipsRequest(batch_id=batch_id, source_id=source_id, skips=skips)
        return Call(self._stub(JobServiceStub).RecordSkips, request).then(lambda _: None)
