"""The searchable fields that are stored beside each record and each logged job. All are derived from it."""

from collections.abc import Sequence

from pressmark.v1.job_pb2 import JobState
from pressmark_server.catalog import job_fields, jobs, work
from pressmark_server.catalog.record import seconds
from pressmark_server.catalog.v1.record_pb2 import Record
from pressmark_server.storage.cluster import Json

_KEYWORD = {"type": "keyword"}
_TIME = {"type": "double"}
# Purges first, then what a caller waits for, then the rest.
PURGE, AWAITED, CHORE = range(3)

LOG_MAPPING: Json = {
    "key": _KEYWORD,
    "tenant": _KEYWORD,
    "job": {"type": "binary"},
    "jobs": {"properties": job_fields.MAPPING},
    "written": _TIME,
}
RECORD_MAPPING: Json = {
    "key": _KEYWORD,
    "tenant": _KEYWORD,
    # Nested, so that each of a record's jobs is matched and counted by itself.
    "jobs": {"type": "nested", "properties": job_fields.MAPPING},
    "record": {"type": "binary"},
    "document_id": _KEYWORD,
    **dict.fromkeys(("source_id", "file_hash", "state"), _KEYWORD),
    "accepted": _TIME,
    "waiting_since": _TIME,
    "purging_since": _TIME,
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


def over_jobs(scope: Json, filters: Sequence[Json], aggregations: Json) -> Json:
    """The search that aggregates those jobs of the records in `scope` that pass `job_fields` filters."""
    wanted = {"bool": {"filter": list(filters)}}
    return {
        "size": 0,
        "query": {"bool": {"filter": [scope, {"nested": {"path": "jobs", "query": wanted}}]}},
        "aggs": {"jobs": {"nested": {"path": "jobs"}, "aggs": {"wanted": {"filter": wanted, "aggs": aggregations}}}},
    }


def jobs_result(answer: Json) -> Json:
    """The aggregations in the answer to `over_jobs`."""
    result: Json = answer["aggregations"]["jobs"]["wanted"]
    return result


def flags(record: Record) -> list[str]:
    holding = {
        "present": record.versions,
        "published": record.active,
        "queued": record.job.state in jobs.WORKING,
        "held": record.job.state == JobState.JOB_STATE_NEEDS_REVIEW,
        "leased": record.HasField("lease"),
        "purging": jobs.purges(record),
    }
    return [flag for flag, holds in holding.items() if holds]


def _of_latest(record: Record) -> Json:
    if not record.versions:
        return {}
    revision = record.versions[-1].revision
    return {
        "source_id": revision.source_id,
        "file_hash": revision.file_hash,
        "state": JobState.Name(record.job.state),
        "accepted": seconds(record.job.create_time),
    }


def _waiting_since(record: Record) -> float | None:
    """The time that a revision spent with a reviewer, or before its effective time, is not a wait for a worker."""
    times = [seconds(update.create_time) for update in record.updates]
    if record.job.state in jobs.WORKING and record.versions:
        revision = record.versions[-1].revision
        resumed = [revision.review.create_time, *[revision.effective_time] * record.versions[-1].HasField("parsed")]
        times.append(max(map(seconds, [record.job.create_time, *resumed])))
    return min(times, default=None)


def of_record(record: Record) -> Json:
    raised = flags(record)
    free = work.free_time(record)
    purges = [seconds(purge.create_time) for purge in jobs.purges(record)]
    source = {
        "key": record.key,
        "tenant": record.tenant,
        "jobs": [job_fields.of_job(job, is_latest=job.id == record.job.id) for job in jobs.all_jobs(record)],
        **_of_latest(record),
        "document_id": record.document_id,
        "flags": raised,
        "generations": list(record.builds),
        "free": free,
        "waiting_since": _waiting_since(record),
        "purging_since": min(purges, default=None),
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
