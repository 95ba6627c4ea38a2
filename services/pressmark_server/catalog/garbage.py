"""What may be deleted.

Builds and blobs are named by counters that only rise. Whatever a record has handed out and no longer names can never
become live again, so even a stale view of the record condemns nothing that is needed, provided that the view is from
a write that was acknowledged.
"""

import secrets
from collections.abc import Iterable

from pressmark_server.catalog.record import CLOCK_SKEW_SECONDS, SEARCH_SECONDS
from pressmark_server.catalog.v1.record_pb2 import Record, Retired, Step

_BUILDING = (Step.STEP_INGEST, Step.STEP_REPAIR)


def new_original_name(record: Record) -> str:
    return f"o{record.epoch}-{secrets.token_hex(8)}"


def may_be_named(record: Record, original: str) -> bool:
    """Whether a stored original is still safe from every collector."""
    return original.startswith(f"o{record.epoch}-")


def parsed_name(record: Record) -> str:
    """Where the holder of the lease stores its parse result."""
    return f"p{record.lease.number}"


def retire(record: Record, builds: Iterable[int], now: float) -> Retired:
    """Keeps builds for as long as a search may be reading them, and sees that garbage is collected then."""
    return record.retired.add(until=now + SEARCH_SECONDS + CLOCK_SKEW_SECONDS, builds=sorted(set(builds)))


def abandon_lease(record: Record) -> None:
    """Whatever the holder has written or is still writing becomes garbage, once it must have stopped."""
    if record.lease.step in _BUILDING:
        record.retired.add(until=record.lease.quiet_time, builds=[record.lease.number])
    record.ClearField("lease")


def names_build(record: Record, number: int, now: float) -> bool:
    return (
        any(build.number == number for build in record.builds.values())
        or number == record.lease.number
        or any(number in entry.builds for entry in record.retired if entry.until > now)
    )


def names_blob(record: Record, name: str) -> bool:
    in_versions = any(name in (version.original, version.parsed.blob) for version in record.versions)
    return in_versions or name == parsed_name(record)


def is_garbage_build(record: Record, number: int, now: float) -> bool:
    return number <= record.leases and not names_build(record, number, now)


def is_garbage_blob(record: Record, name: str) -> bool:
    number = int(name[1:].partition("-")[0])
    handed_out = number < record.epoch if name.startswith("o") else number <= record.leases
    return handed_out and not names_blob(record, name)


def report_strays(record: Record, until: float) -> None:
    """Has garbage collected that was written after its time, by a process that stalled or died."""
    if not any(entry.until >= until for entry in record.retired):
        record.retired.add(until=until)
