"""Jobs and batches."""

from pressmark import _requests
from pressmark._calls import Call, Calls, Pages, call, listing
from pressmark.v1 import job_service_pb2 as jobs
from pressmark.v1.job_pb2 import Job, JobState
from pressmark.v1.job_service_pb2_grpc import JobServiceStub


class JobCalls(Calls):
    @call
    def get_job(self, job_id: str) -> Call[Job]:
        """A job as of now."""
        return Call(self._stub(JobServiceStub).GetJob, jobs.GetJobRequest(job_id=job_id))

    @listing
    def list_jobs(
        self, *, document_id: str = "", state: JobState.ValueType = JobState.JOB_STATE_UNSPECIFIED
    ) -> Pages[Job]:
        """The tenant's jobs, or one document's, newest first."""
        request = jobs.ListJobsRequest(document_id=document_id, state=state, page_size=_requests.PAGE_SIZE)
        return Pages(self._stub(JobServiceStub).ListJobs, request, "jobs")

    @call
    def cancel(self, job: Job | str) -> Call[Job]:
        """Stops a revision that is not yet published. Raises ConflictError if it is too late."""
        return Call(
            self._stub(JobServiceStub).CancelJob, jobs.CancelJobRequest(job_id=job if isinstance(job, str) else job.id)
        )
