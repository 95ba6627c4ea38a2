"""The rules for workers: which step is due, who may take it, and how it ends. Each edits a record in memory."""

import math
from collections.abc import Collection, Mapping, Sequence

from google.protobuf.internal.containers import RepeatedCompositeFieldContainer

from pressmark.v1.content_pb2 import Finding
from pressmark.v1.errors_pb2 import ErrorReason, Failure
from pressmark.v1.job_pb2 import JobState, Progress, StoreReport, TraceStep
from pressmark_server.catalog import garbage, history, jobs, review
from pressmark_server.catalog.record import has_stale_labels, seconds, timestamp
from pressmark_server.catalog.v1.record_pb2 import Build, Parsed, Record, Step

MAX_ATTEMPTS = 5
_FIRST_PAUSE_SECONDS = 0.5
_LONGEST_PAUSE_SECONDS = 30
# A document that is never idle is still tidied once this much has piled up in its record.
_MAX_UNTIDY = 32
# After its jobs have been failed, a repair is still tried now and then.
_GIVEN_UP_SECONDS = 3600
_TOO_MANY_ATTEMPTS = Failure(
    reason=ErrorReason.ERROR_REASON_TOO_MANY_ATTEMPTS,
    message=f"{MAX_ATTEMPTS} workers in turn died or failed on this file",
)


class LeaseLost(Exception):
    """The record has changed or gone to another worker, so this worker's work is void."""


def free_time(record: Record) -> float:
    """When the record can next be claimed."""
    return max(record.lease.until, record.trouble.resume_time)


def agenda(record: Record) -> list[tuple[Step.ValueType, float]]:
    """The steps that the record calls for, the most urgent first, each with the time that it falls due."""
    tidy_time = min((entry.until for entry in record.retired), default=0 if record.outbox else math.inf)
    purge_time = min((entry.until for entry in record.retired if entry.HasField("purge")), default=math.inf)
    untidy = len(record.retired) + len(record.outbox) > _MAX_UNTIDY
    steps = [
        (Step.STEP_TIDY, tidy_time if untidy else purge_time),
        (Step.STEP_REPLACE, 0 if record.replacing else math.inf),
        (Step.STEP_INGEST, _ingest_time(record)),
        (Step.STEP_REPAIR, 0 if has_stale_labels(record) else math.inf),
        # Last, because a build reuses the vectors that an abandoned one left.
        (Step.STEP_TIDY, tidy_time),
    ]
    return [(step, time) for step, time in steps if time < math.inf]


def _ingest_time(record: Record) -> float:
    if jobs.is_unpublished(record) and record.job.state in jobs.WORKING:
        return 0
    if record.job.state == JobState.JOB_STATE_SCHEDULED:
        return seconds(record.versions[-1].revision.effective_time)
    return math.inf


def claim(record: Record, holder: str, live: Collection[str], lease_seconds: float, now: float) -> bool:
    """Takes the lease, if a step is due. Attempts are counted here, so a file that kills its worker runs out."""
    if record.lease.holder == holder:
        renew(record, holder, lease_seconds, now)
        return True
    if free_time(record) > now:
        return False
    if record.HasField("lease"):
        record.trouble.deaths += 1
        was_relabelling = record.lease.step == Step.STEP_REPAIR and has_stale_labels(record)
        garbage.abandon_lease(record)
        if was_relabelling and record.trouble.deaths >= MAX_ATTEMPTS:
            _give_up_relabelling(record, _TOO_MANY_ATTEMPTS, now)
            return False
    if _ingest_time(record) <= now and record.job.attempts >= MAX_ATTEMPTS:
        _fail(record, _TOO_MANY_ATTEMPTS, "Look for this job's id in the workers' logs, then call Reprocess.", now)
    due = [step for step, time in agenda(record) if time <= now]
    if record.active and not set(record.builds).issuperset(live):
        due.append(Step.STEP_REPAIR)
    if not due:
        return False
    record.leases += 1
    record.lease.number, record.lease.holder, record.lease.step = record.leases, holder, due[0]
    renew(record, holder, lease_seconds, now)
    if due[0] == Step.STEP_TIDY:
        record.epoch += 1
        for job in record.outbox:
            job.history.log_time.CopyFrom(timestamp(now))
    elif due[0] == Step.STEP_INGEST:
        record.job.attempts += 1
        history.mark(record.job, TraceStep.TRACE_STEP_STARTED, now)
        parsed = record.versions[-1].HasField("parsed")
        record.job.state = JobState.JOB_STATE_INDEXING if parsed else JobState.JOB_STATE_PARSING
    return True


def renew(record: Record, holder: str, lease_seconds: float, now: float) -> None:
    check_lease(record, holder)
    record.lease.until = now + lease_seconds
    # A worker gives each write as long as a lease.
    record.lease.quiet_time = now + 2 * lease_seconds


def check_lease(record: Record, holder: str) -> None:
    if record.lease.holder != holder:
        raise LeaseLost


def note_progress(record: Record, parsed: Parsed | None, progress: Progress) -> None:
    """Saves what the lease's holder has done so far, for callers to watch and for a successor to go on from."""
    if record.lease.step == Step.STEP_REPAIR:
        for update in record.updates:
            update.state = JobState.JOB_STATE_INDEXING
            update.progress.CopyFrom(progress)
    elif record.lease.step == Step.STEP_INGEST and parsed:
        record.versions[-1].parsed.CopyFrom(parsed)
        record.job.state = JobState.JOB_STATE_INDEXING
        record.job.progress.CopyFrom(progress)
        _set_findings(record, review.findings(record.versions[-1]))
    elif record.lease.step == Step.STEP_INGEST and progress.total_pages:
        record.job.progress.CopyFrom(progress)


def note_parsed(record: Record, time: float) -> None:
    if record.lease.step == Step.STEP_INGEST:
        history.mark(record.job, TraceStep.TRACE_STEP_PARSED, time)
        history.observe(record, time)


def publish(record: Record, builds: Mapping[str, Build], live: Collection[str], now: float) -> None:
    """Switches readers to `builds` in the one write that ends the lease. Every live generation must be covered."""
    is_new_revision = record.lease.step == Step.STEP_INGEST
    replaced = [name for name in record.builds if is_new_revision or name in builds or name not in live]
    if replaced:
        garbage.retire(record, [record.builds.pop(name).number for name in replaced], now)
    for name in set(live).intersection(builds):
        record.builds[name].CopyFrom(builds[name])
    record.publish_time = now
    if is_new_revision:
        revision = record.versions[-1].revision
        record.active = revision.number
        revision.publish_time.CopyFrom(timestamp(now))
        del record.access[:]
        record.access.append(revision.labels.access)
        record.job.access_narrowed = False
        if not record.versions[-1].has_replaced:
            record.replacing.update(dict.fromkeys(revision.replaces, now))
            record.versions[-1].has_replaced = True
    _finish(record, now)


def put_to_rest(record: Record, state: JobState.ValueType, next_action: str, now: float) -> None:
    """Leaves a parsed revision unpublished, until its time comes or a person decides."""
    record.job.state, record.job.next_action = state, next_action
    record.job.attempts = 0
    record.job.ClearField("error")
    _finish(record, now)


def fail(record: Record, failure: Failure, next_action: str, findings: Sequence[Finding], now: float) -> None:
    """Ends the job for a reason that no retry would change. The published revision goes on serving."""
    _set_findings(record, findings)
    _fail(record, failure, next_action, now)
    garbage.retire(record, [], now)
    _finish(record, now)


def set_back(record: Record, failure: Failure, now: float, *, in_spare: bool = False) -> None:
    """Gives up the lease after a failure, for a later try. An outage uses up no attempt."""
    if record.lease.step == Step.STEP_INGEST:
        record.job.state = JobState.JOB_STATE_RECEIVED
        record.job.attempts -= failure.retryable or in_spare
        history.mark(record.job, TraceStep.TRACE_STEP_RETRIED, now).time.CopyFrom(timestamp(now))
    waiting = {
        Step.STEP_INGEST: [record.job],
        Step.STEP_REPLACE: [record.job],
        Step.STEP_REPAIR: list(record.updates),
        Step.STEP_TIDY: [entry.purge for entry in record.retired],
    }
    for job in filter(jobs.is_open, waiting[record.lease.step]):
        job.error.CopyFrom(failure)
    trouble = record.trouble
    trouble.resume_time = now + min(_FIRST_PAUSE_SECONDS * 2 ** min(trouble.setbacks, 10), _LONGEST_PAUSE_SECONDS)
    trouble.setbacks += 1
    trouble.spare_failures += in_spare
    if (
        record.lease.step == Step.STEP_REPAIR
        and trouble.setbacks >= MAX_ATTEMPTS
        and not (failure.retryable or in_spare)
    ):
        _give_up_relabelling(record, failure, now)
    garbage.abandon_lease(record)


def finish_replacing(record: Record, now: float) -> None:
    record.ClearField("replacing")
    _finish(record, now)


def finish_tidying(record: Record, claimed: Record, claim_time: float, reports: list[StoreReport], now: float) -> None:
    """Forgets what was tidied as the record stood when claimed. That holds even if the lease has since been lost."""
    logged = {job.id for job in claimed.outbox}
    outbox = [job for job in record.outbox if job.id not in logged]
    del record.outbox[:]
    record.outbox.extend(outbox)

    is_clean = not any(report.remaining for report in reports)

    def is_collected(until: float) -> bool:
        return is_clean and until <= claim_time and any(entry.until == until for entry in claimed.retired)

    for place, entry in reversed(list(enumerate(record.retired))):
        if entry.HasField("purge"):
            _add_reports(entry.purge.purge_report, reports)
        if is_collected(entry.until):
            if entry.HasField("purge"):
                jobs.end(entry.purge, JobState.JOB_STATE_READY, now)
                jobs.archive(record, entry.purge, now)
            del record.retired[place]
    if is_clean and record.lease.holder == claimed.lease.holder:
        _finish(record, now)


def _add_reports(totals: RepeatedCompositeFieldContainer[StoreReport], reports: list[StoreReport]) -> None:
    for report in reports:
        total = next((total for total in totals if total.store == report.store), None) or totals.add()
        removed = total.removed + report.removed
        total.CopyFrom(report)
        total.removed = removed


def _set_findings(record: Record, findings: Sequence[Finding]) -> None:
    del record.job.findings[:]
    record.job.findings.extend(findings)


def _fail(record: Record, failure: Failure, next_action: str, now: float) -> None:
    record.job.error.CopyFrom(failure)
    record.job.next_action = next_action or "Mend the file, and upload it again."
    jobs.end(record.job, JobState.JOB_STATE_FAILED, now)
    record.ClearField("trouble")
    jobs.settle(record, now)


def _give_up_relabelling(record: Record, failure: Failure, now: float) -> None:
    for update in record.updates:
        update.error.CopyFrom(failure)
        update.next_action = "The new labels hold, but people newly allowed cannot find the document. Call Reprocess."
        jobs.end(update, JobState.JOB_STATE_FAILED, now)
        jobs.archive(record, update, now)
    record.ClearField("updates")
    record.trouble.resume_time = now + _GIVEN_UP_SECONDS


def _finish(record: Record, now: float) -> None:
    record.ClearField("lease")
    record.ClearField("trouble")
    jobs.settle(record, now)
