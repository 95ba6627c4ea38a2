"""The rules that bring a record into line with its source: once its file is read, and when the source changes."""

from collections.abc import Mapping, Sequence

from pressmark.v1.content_pb2 import Finding
from pressmark.v1.document_pb2 import Guards
from pressmark.v1.job_pb2 import JobKind, JobState, Outcome
from pressmark.v1.source_pb2 import Source, VersionRule
from pressmark_server.catalog import bounds, changes, jobs, ordering, versions, work
from pressmark_server.catalog.guards import Call
from pressmark_server.catalog.record import active, digest, uncut_access, version_numbered
from pressmark_server.catalog.v1.record_pb2 import Record, Stated, Version

_UNORDERED = Finding(
    kind="unordered_version",
    message="Its version label cannot be put in order with that of the published revision.",
    next_action="Approve it if it is the newer of the two.",
    holds=True,
)


def unread_rivals(record: Record) -> list[Version]:
    """The displaced revisions whose files must be read before the latest can be judged."""
    rule = record.versions[-1].policy.version_rule
    return [rival for rival in versions.rivals(record) if not ordering.is_ranked(rival, rule)]


def judge(record: Record, stated: Mapping[int, Stated], inspection: Sequence[Finding], kept: int, now: float) -> bool:
    """Takes in what the files say, by revision number. Returns False if the latest is too old, which ends the lease."""
    for version in record.versions:
        if version.revision.number in stated:
            versions.take_stated(version, stated[version.revision.number])
    version, published = record.versions[-1], active(record)
    if newer := versions.newer_than(version, published, versions.rivals(record), now):
        _end_as_stale(record, newer, kept, now)
        return False
    version.ClearField("rivals")
    if not version.revision.review.approved:
        del version.inspection[:]
        version.inspection.extend(inspection)
        if published and _is_unordered(version, published):
            version.inspection.append(_UNORDERED)
    return True


def confine(record: Record, source: Source, now: float) -> None:
    """Cuts the document's access down to the source's widest."""
    in_use = versions.in_use(record)
    lists = [*record.access, *(version.revision.labels.access for version in in_use)]
    before, given = list(map(digest, lists)), list(map(uncut_access, in_use))
    for access in lists:
        bounds.confine(access, source)
    if before != list(map(digest, lists)):
        for version, uncut in zip(in_use, given, strict=True):
            version.cut.before, version.cut.after = uncut, digest(version.revision.labels.access)
        changes.interrupt(record)
        jobs.settle(record, now)


def release(record: Record, requester: str, now: float) -> None:
    """What is published stays, with no source. What is not must not come before other reviewers, or before none."""
    if jobs.is_unpublished(record):
        changes.cancel(record, record.job.id, requester, now)
    for version in record.versions:
        version.revision.ClearField("source_id")
        version.ClearField("policy")
    # Its chunks name the source, for searches to filter by, so they are built again.
    for build in record.builds.values():
        build.ClearField("labels")
    changes.interrupt(record)
    jobs.settle(record, now)


def _is_unordered(version: Version, published: Version) -> bool:
    if version.policy.version_rule != VersionRule.VERSION_RULE_LABEL or version.HasField("rolled_back_date"):
        return False
    labels = ordering.stated_label(version), ordering.stated_label(published)
    return all(labels) and ordering.compare_labels(*labels) is None


def _end_as_stale(record: Record, newer: Version, kept: int, now: float) -> None:
    """The revision that it displaced, if any, takes its place again."""
    job, rivals = record.job, list(record.versions[-1].rivals)
    record.versions[-1].ClearField("rivals")
    jobs.end(job, JobState.JOB_STATE_SUPERSEDED, now)
    work.put_to_rest(record, JobState.JOB_STATE_SUPERSEDED, "", now)
    job.outcome, job.error.message = Outcome.OUTCOME_STALE, versions.why_stale(newer)
    if rivals and (displaced := version_numbered(record, rivals.pop())):
        restored = Version()
        restored.CopyFrom(displaced)
        restored.rivals[:] = rivals
        call = Call(record.tenant, record.document_id, job.requester, 0, Guards(), kept, tuple(job.requester_roles))
        origin = restored.revision.trace_id
        changes.add_revision(record, call, JobKind.JOB_KIND_INGEST, restored, now)
        record.job.history.origin_job_id = origin
