"""Batches. Nothing is stored for one: it is whatever jobs and log entries bear its name."""

from collections import Counter, defaultdict

from pressmark.v1.job_pb2 import Batch, BatchCounts
from pressmark_server.catalog import job_fields
from pressmark_server.errors import invalid, not_found
from pressmark_server.reports.census import Census, Jobs
from pressmark_server.storage.cluster import Json

# Each list of names in a Batch, and the field that it comes from.
_NAMES = {"requesters": "requester", "requester_roles": "roles", "source_ids": "source", "owners": "waits_for"}
_MAX_NAMES = 10
# More than there are standings, or marks.
_MAX_CODES = 200
# Under OpenSearch's limit of 65,535 buckets in an answer.
_MAX_LISTED = 60_000
_SUMMARY: Json = {
    "standings": {"terms": {"field": "jobs.standing", "size": _MAX_CODES}},
    "marks": {"terms": {"field": "jobs.marks", "size": _MAX_CODES}},
    "start": {"min": {"field": "jobs.created"}},
    "end": {"max": {"field": "jobs.ended"}},
    **{name: {"terms": {"field": f"jobs.{field}", "size": _MAX_NAMES}} for name, field in _NAMES.items()},
}


class Batches:
    def __init__(self, census: Census) -> None:
        self._census = census

    async def get(self, tenant: str, batch_id: str) -> Batch:
        async with self._census.of(tenant) as jobs:
            found = await _summarize(jobs, [batch_id])
        if not found:
            raise not_found("The batch")
        return found[0]

    async def page(self, tenant: str, source_id: str, size: int, after: str | None) -> tuple[list[Batch], str | None]:
        """The batches with the latest calls first, and where the next page starts."""
        async with self._census.of(tenant) as jobs:
            wanted = size + 1
            while True:
                places = await _latest(jobs, source_id, wanted)
                following = [place for place in places if not after or place > after]
                if len(following) > size or len(places) < wanted or wanted == _MAX_LISTED:
                    break
                wanted = min(wanted * 4, _MAX_LISTED)
            if len(places) == _MAX_LISTED and not following:
                raise invalid(f"only the latest {_MAX_LISTED:,} batches can be listed; get an older one by its id")
            found = await _summarize(jobs, [job_fields.id_at(place) for place in following[:size]])
        return found, following[size - 1] if len(following) > size else None


async def _latest(jobs: Jobs, source_id: str, size: int) -> list[str]:
    """Each batch as a place that sorts by the age of its latest call, and ends with its id."""
    terms = {"field": "jobs.batch", "size": size, "order": [{"last": "desc"}, {"_key": "asc"}]}
    aggregation = {"terms": terms, "aggs": {"last": {"max": {"field": "jobs.created"}}}}
    filters = [job_fields.present("batch"), *job_fields.having(source=source_id)]
    last: defaultdict[str, int] = defaultdict(int)
    for part in await jobs.aggregate(filters, {"batches": aggregation}):
        for bucket in part["batches"]["buckets"]:
            last[bucket["key"]] = max(last[bucket["key"]], int(bucket["last"]["value"]))
    return sorted(f"{2**63 - time}/{batch_id}" for batch_id, time in last.items())[:size]


async def _summarize(jobs: Jobs, ids: list[str]) -> list[Batch]:
    if not ids:
        return []
    aggregation = {"terms": {"field": "jobs.batch", "size": len(ids)}, "aggs": _SUMMARY}
    parts: defaultdict[str, list[Json]] = defaultdict(list)
    for part in await jobs.aggregate(job_fields.having(batch=ids), {"batches": aggregation}):
        for bucket in part["batches"]["buckets"]:
            parts[bucket["key"]].append(bucket)
    return [_batch(batch_id, parts[batch_id]) for batch_id in ids if batch_id in parts]


def _batch(batch_id: str, parts: list[Json]) -> Batch:
    def tally(name: str) -> Counter[str]:
        return sum(
            (Counter({each["key"]: each["doc_count"] for each in part[name]["buckets"]}) for part in parts), Counter()
        )

    standings, marks = tally("standings"), tally("marks")
    by_standing = {name.removeprefix("STANDING_").lower(): count for name, count in standings.items()}
    counts = BatchCounts(total=standings.total(), parsed=marks["parsed"], unresolved=marks["unresolved"], **by_standing)
    batch = Batch(id=batch_id, counts=counts, next_action=_next_action(counts))
    for name in _NAMES:
        getattr(batch, name).extend(value for value, _ in tally(name).most_common(_MAX_NAMES))
    for mark, count in marks.most_common():
        if mark.startswith("reason:"):
            _, standing, reason = mark.split(":")
            batch.reasons.add(standing=standing, reason=reason, count=count)
    batch.start_time.FromMilliseconds(int(min(part["start"]["value"] for part in parts)))
    if not (counts.working or counts.needs_review or counts.scheduled):
        batch.end_time.FromMilliseconds(int(max(part["end"]["value"] or 0 for part in parts)))
    return batch


def _next_action(counts: BatchCounts) -> str:
    actions = {
        f"Approve or reject what is held ({counts.needs_review:,}).": counts.needs_review,
        f"Mend what failed ({counts.unresolved:,}), and upload it again.": counts.unresolved,
        f"Check that what was skipped ({counts.skipped:,}) is not needed.": counts.skipped,
    }
    return " ".join(action for action, needed in actions.items() if needed)
