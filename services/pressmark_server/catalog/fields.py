"""The searchable fields that are stored beside each record and each logged job. All are derived from it."""

from collections.abc import Iterable

from pressmark.v1.job_pb2 import Job, JobState
from pressmark_server.catalog import jobs, work
from pressmark_server.catalog.v1.record_pb2 import Record
from pressmark_server.storage.cluster import Json

_KEYWORD = {"type": "keyword"}
_TIME = {"type": "double"}
# Purges first, then what a caller waits for, then the rest.
PURGE, AWAITED, CHORE = range(3)

JOB_MAPPING: Json = {
    "key": _KEYWORD,
    "tenant": _KEYWORD,
    # Under its state, and under UNSPECIFIED, each job has a term that sorts by its time and ends with its id.
    "jobs": {"properties": dict.fromkeys(JobState.keys(), _KEYWORD)},
}
RECORD_MAPPING: Json = {
    **JOB_MAPPING,
    "record": {"type": "binary"},
    "document_id": _KEYWORD,
    "flags": _KEYWORD,
    "generations": _KEYWORD,
    "due": _TIME,
    "free": _TIME,
    "priority": {"type": "byte"},
    "size": {"type": "long"},
    "deaths": {"type": "integer"},
}


def matching(**terms: str | None) -> Json:
    """The query for the entries whose fields have these values. None stands for any value."""
    return {"bool": {"filter": [{"term": {field: value}} for field, value in terms.items() if value is not None]}}


def flagged(flag: str, tenant: str | None = None) -> Json:
    """The query for the records that have a flag."""
    return matching(flags=flag, tenant=tenant)


def lacking(generation: str) -> Json:
    """The query for the published documents that a generation does not have."""
    return {"bool": {"filter": flagged("published"), "must_not": {"term": {"generations": generation}}}}


def of_jobs(record: Record, held: Iterable[Job]) -> Json:
    by_state: dict[str, list[str]] = {}
    for job in held:
        for state in (JobState.JOB_STATE_UNSPECIFIED, job.state):
            by_state.setdefault(JobState.Name(state), []).append(f"{job.create_time.ToMicroseconds():017}/{job.id}")
    return {"key": record.key, "tenant": record.tenant, "jobs": by_state}


def flags(record: Record) -> list[str]:
    holding = {
        "present": record.versions,
        "published": record.active,
        "queued": record.job.state in jobs.WORKING,
        "held": record.job.state == JobState.JOB_STATE_NEEDS_REVIEW,
        "leased": record.HasField("lease"),
        "purging": any(entry.HasField("purge") for entry in record.retired),
    }
    return [flag for flag, holds in holding.items() if holds]


def of_record(record: Record) -> Json:
    raised = flags(record)
    free = work.free_time(record)
    source = {
        **of_jobs(record, jobs.all_jobs(record)),
        "document_id": record.document_id,
        "flags": raised,
        "generations": list(record.builds),
        "free": free,
        "priority": PURGE if "purging" in raised else AWAITED if "queued" in raised or record.updates else CHORE,
        "size": record.versions[-1].revision.size_bytes if record.versions else 0,
        # A lease that anyone else can claim has run out.
        "deaths": record.trouble.deaths + record.HasField("lease"),
    }
    # A lease that runs out is due too: what its holder left has to be collected.
    times = [time for _, time in work.agenda(record)] + [free] * record.HasField("lease")
    if times:
        source["due"] = max(free, min(times))
    return source
