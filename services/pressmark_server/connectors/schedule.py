"""The rules for a source's sync record. Each edits one in memory, and is safe to apply twice."""

from pressmark.v1.connector_pb2 import Sync, SyncSourceRequest, SyncState
from pressmark.v1.source_pb2 import Source
from pressmark_server.catalog.record import digest, seconds, timestamp
from pressmark_server.connectors.v1.state_pb2 import Defaults, SyncLease, SyncRecord

# A sync that has cost this many workers their lives is not tried on another.
MOST_DEATHS = 3


class LeaseLost(Exception):
    """Another worker has the sync, or its source was changed or removed."""


def follow(record: SyncRecord, source: Source | None) -> None:
    """Brings the record in line with the source as it is now. One that is left with no `life` is to be removed."""
    life = source.create_time.ToMicroseconds() if source and source.HasField("connector") else 0
    if record.life != life:
        record.CopyFrom(SyncRecord(key=record.key, tenant=record.tenant, sequence=record.sequence, life=life))
    if not (source and life):
        return
    record.sync.source_id = source.id
    record.interval = source.connector.interval.ToSeconds()
    if (setup := _setup(source)) != record.setup:
        record.setup = setup
        if record.HasField("lease") or record.HasField("asked") or record.interval:
            ask(record, record.lease.request)
            record.ClearField("lease")
            # That the old place was meant to be empty says nothing of the new one.
            record.asked.allow_empty = False


def defaults(source: Source) -> Defaults:
    return Defaults(access_digest=digest(source.default_access), authority=source.authority)


def ask(record: SyncRecord, request: SyncSourceRequest) -> None:
    """All who ask before it starts share one sync."""
    record.asked.MergeFrom(request)
    record.asked.SetInParent()


def due_time(record: SyncRecord) -> float | None:
    """When a worker may claim it."""
    if record.HasField("lease"):
        return record.lease.until
    if record.HasField("asked"):
        return 0
    return seconds(record.sync.end_time) + record.interval if record.interval else None


def claim(record: SyncRecord, holder: str, now: float, lease_seconds: float) -> bool:
    if record.lease.holder == holder:
        return True
    if (due := due_time(record)) is None or due > now:
        return False
    if record.HasField("lease"):
        record.deaths += 1
        ask(record, record.lease.request)
    record.lease.CopyFrom(SyncLease(holder=holder, until=now + lease_seconds, request=record.asked))
    record.lease.is_routine = not record.HasField("asked")
    record.ClearField("asked")
    record.sequence = max(record.sequence + 1, int(now * 1e6))
    source_id, start = record.sync.source_id, timestamp(now)
    batch_id = f"sync-{source_id}-{start.ToDatetime():%Y%m%d-%H%M%S}-{holder[:4]}"
    record.sync.CopyFrom(
        Sync(source_id=source_id, state=SyncState.SYNC_STATE_RUNNING, start_time=start, batch_id=batch_id)
    )
    return True


def check_holder(record: SyncRecord, holder: str) -> None:
    if record.lease.holder != holder:
        raise LeaseLost


def renew(record: SyncRecord, holder: str, progress: Sync, until: float) -> None:
    check_holder(record, holder)
    record.sync.CopyFrom(progress)
    # The work may have finished while the record was being read. Only `end` says so.
    record.sync.state = SyncState.SYNC_STATE_RUNNING
    record.lease.until = until


def end(record: SyncRecord, holder: str, result: Sync, now: float) -> None:
    if record.lease.holder == holder:
        record.sync.CopyFrom(result)
        record.sync.end_time.CopyFrom(timestamp(now))
        record.deaths = 0
        record.ClearField("lease")


def hand_back(record: SyncRecord, holder: str) -> None:
    """A worker that is told to stop lets another start at once."""
    if record.lease.holder == holder:
        ask(record, record.lease.request)
        record.ClearField("lease")


def public_sync(record: SyncRecord, now: float) -> Sync:
    sync = Sync()
    sync.CopyFrom(record.sync)
    if record.HasField("lease"):
        if record.HasField("asked"):
            sync.next_run_time.CopyFrom(timestamp(now))
    elif (due := due_time(record)) is not None:
        sync.next_run_time.CopyFrom(timestamp(max(due, now)))
        if due <= now:
            sync.state = SyncState.SYNC_STATE_QUEUED
    return sync


def _setup(source: Source) -> bytes:
    place = Source(connector=source.connector).connector
    place.ClearField("interval")
    return digest(place) + digest(defaults(source))
