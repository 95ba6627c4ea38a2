"""When to try a call again. The clients do the calling and the sleeping.

gRPC's own retry policy cannot serve: it does not read RetryInfo, ask for a fresh token, replay an upload from its
file or reopen a stream that has begun.
"""

import math
import random
import time
from collections.abc import Iterable, Iterator

import grpc

from pressmark.errors import DeadlineError, PressmarkError, from_rpc_error
from pressmark.v1.job_pb2 import Job, JobState
from pressmark.v1.job_service_pb2 import BatchGetJobsRequest, BatchGetJobsResponse

# About three seconds in all: enough to get over a lost connection, yet a wrong address is soon reported.
_PAUSES = (0.1, 0.2, 0.4, 0.8, 1.6)
_BATCH_JOBS = 1000
_WORKING = {JobState.JOB_STATE_RECEIVED, JobState.JOB_STATE_PARSING, JobState.JOB_STATE_INDEXING}


def at_rest(job: Job) -> bool:
    """Whether no worker has anything left to do for the job, whatever came of it."""
    return job.state not in _WORKING


class Refresh:
    """Brings jobs up to date in few calls. Those at rest are not asked about, and each keeps its `outcome`."""

    def __init__(self, jobs: Iterable[Job]) -> None:
        self.jobs = list(jobs)

    def requests(self) -> Iterator[BatchGetJobsRequest]:
        ids = [job.id for job in self.jobs if not at_rest(job)]
        return (
            BatchGetJobsRequest(job_ids=ids[start : start + _BATCH_JOBS]) for start in range(0, len(ids), _BATCH_JOBS)
        )

    def take(self, response: BatchGetJobsResponse) -> None:
        found = {job.id: job for job in response.jobs}
        for place, job in enumerate(self.jobs):
            if job.id in found:
                self.jobs[place] = Job(outcome=job.outcome)
                self.jobs[place].MergeFrom(found[job.id])


def _jittered(seconds: float) -> float:
    return seconds * random.uniform(1, 1.25)


class Retries:
    """The attempts at one call, which share one deadline."""

    def __init__(self, timeout: float) -> None:
        self._deadline = time.monotonic() + timeout
        self._pauses = list(_PAUSES)
        self.allowed = True

    @property
    def remaining(self) -> float:
        return max(self._deadline - time.monotonic(), 0)

    def pause_after(self, failure: grpc.RpcError) -> float:
        """The seconds to sleep before the next attempt. Raises the failure if there is to be none."""
        error = from_rpc_error(failure)
        pause = self.next_pause(error.retry_after) if error.retryable else None
        if pause is None:
            raise error from None
        return pause

    def next_pause(self, asked: float | None = None) -> float | None:
        """A delay that the server asked for uses up no attempt, only time."""
        if not self.allowed or not (asked or self._pauses):
            return None
        pause = _jittered(asked or self._pauses.pop(0))
        return pause if pause < self.remaining else None


class Watch:
    """Follows one job across as many streams as it takes.

    Each stream lasts at most `patience` seconds, so that a dead connection is noticed and the token is renewed.
    The watch fails when the server has been out of reach for that long.
    """

    def __init__(self, job: Job | str, timeout: float | None, patience: float) -> None:
        self.job_id = job if isinstance(job, str) else job.id
        self._outcome = Job().outcome if isinstance(job, str) else job.outcome
        self._deadline = math.inf if timeout is None else time.monotonic() + timeout
        self._patience = patience
        self._last: Job | None = None
        self._silent_since: float | None = time.monotonic()

    @property
    def done(self) -> bool:
        return self._last is not None and at_rest(self._last)

    @property
    def stream_timeout(self) -> float:
        return max(min(self._deadline - time.monotonic(), self._patience), 0)

    def is_news(self, job: Job) -> bool:
        """Takes a message of the stream, and gives it the outcome that only the first answer carried."""
        job.outcome = job.outcome or self._outcome
        changed = job != self._last
        self._last, self._silent_since = job, None
        return changed

    def pause_after(self, failure: grpc.RpcError) -> float:
        """The seconds to sleep before the next stream. Raises if there is to be none."""
        error, now = from_rpc_error(failure), time.monotonic()
        if not _interrupted(error):
            raise error from None
        if now >= self._deadline:
            raise DeadlineError(f"job {self.job_id} did not come to rest in time; it goes on") from error
        if self._silent_since is None:
            self._silent_since = now
            return 0
        if now - self._silent_since >= self._patience:
            raise error from None
        return min(_jittered(error.retry_after or _PAUSES[1]), self._deadline - now)


def _interrupted(error: PressmarkError) -> bool:
    return error.retryable or error.code == grpc.StatusCode.DEADLINE_EXCEEDED
