"""Judges a history against the promises. It does no I/O, and shares no code with the server.

The job log says which writes took effect, unanswered ones included, and in which order. That order is checked against
the callers' clock, and each read against the writes that must, and those that may, have come before it.
"""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import accumulate
from typing import NamedTuple

from soaking.history import History, LoggedJob, Read, Remains, Sight, Write


class Kind(StrEnum):
    MIXED = "mixed revisions"
    PARTIAL = "partial revision"
    MISSING = "missing revision"
    OUTDATED = "outdated revision"
    REVOKED = "read after revocation"
    LOST = "accepted call lost"
    DISORDERED = "call applied twice or out of order"
    RESTLESS = "job not at rest"
    FAILED = "job failed"
    CHUNK_LEFT = "chunk left over"
    BLOB_LEFT = "blob left over"
    MARKER_LEFT = "marker left over"
    ERROR = "unexpected error"


class Violation(NamedTuple):
    kind: Kind
    detail: str


def check(history: History) -> list[Violation]:
    timelines = _timelines(history)
    return [
        *_check_jobs(history),
        *(violation for timeline in timelines.values() for violation in timeline.check_order()),
        *(violation for read in history.reads for violation in _check_read(read, timelines)),
        *_check_remains(history.remains, timelines),
        *(Violation(Kind.ERROR, error) for error in history.errors),
    ]


class _Timeline:
    """The writes that took effect on one document, in order. A place is an index into them; -1 is before them all."""

    def __init__(self, applied: Iterable[tuple[LoggedJob, Write]] = (), reads: Iterable[tuple[float, Sight]] = ()):
        ordered = sorted(applied, key=lambda pair: pair[0].number)
        self.jobs, self.writes = [job for job, _ in ordered], [write for _, write in ordered]
        self._uploads = {job.revision: place for place, (job, write) in enumerate(ordered) if write.kind == "ingest"}
        ready = [write.ready for write in self.writes]
        for end, sight in reads:
            for place in (self._uploads[revision] for revision in sight.revisions if revision in self._uploads):
                ready[place] = min(ready[place], end)
        self._begun = list(accumulate((write.start for write in self.writes), max))
        self._applied = _by_then(min(write.end, time) for write, time in zip(self.writes, ready, strict=True))
        self._published, self._relabelled = (
            _by_then(time if write.kind == kind else math.inf for write, time in zip(self.writes, ready, strict=True))
            for kind in ("ingest", "update")
        )
        self.last_delete = max((place for place, write in enumerate(self.writes) if write.kind == "delete"), default=-1)
        self.last_upload = max((place for place in self._uploads.values() if place > self.last_delete), default=None)

    def check_order(self) -> Iterator[Violation]:
        for job, begun, applied in zip(self.jobs, self._begun, self._applied, strict=True):
            if applied < begun:
                yield Violation(Kind.DISORDERED, f"{job} took effect before a call that the log puts ahead of it")
        if self.last_upload is not None and self.jobs[self.last_upload].state in ("SUPERSEDED", "CANCELLED"):
            yield Violation(Kind.LOST, f"nothing took the place of {self.jobs[self.last_upload]}")

    def judge(self, read: Read, sight: Sight | None) -> Kind | None:
        """What is wrong with what a read showed of this document."""
        surely, published = _last_before(self._applied, read.start), _last_before(self._published, read.start)
        possibly = _last_before(self._begun, read.end)
        if sight is None:
            # Whoever gains access is promised the document only once that job is ready.
            settled = max(published, _last_before(self._relabelled, read.start))
            owed = published >= 0 and self._lives(published, possibly)
            owed = owed and all(read.group in write.allow for write in self.writes[settled : possibly + 1])
            return Kind.MISSING if owed else None
        place = self._uploads.get(min(sight.revisions))
        if len(sight.revisions) > 1 or place is None or place > possibly:
            return Kind.MIXED
        expected = [passage for passage in self.writes[place].passages if read.cited in (None, passage)]
        if sorted(sight.passages) != sorted(expected):
            return Kind.PARTIAL if Counter(sight.passages) < Counter(expected) else Kind.MIXED
        moments = range(max(place, surely), possibly + 1)
        if not any(self._lives(place, moment) and self._admits(place, moment, read.group) for moment in moments):
            return Kind.REVOKED
        return Kind.OUTDATED if place < published else None

    def _lives(self, upload: int, moment: int) -> bool:
        return all(write.kind != "delete" for write in self.writes[upload : moment + 1])

    def _admits(self, upload: int, moment: int, group: str) -> bool:
        """A reader must pass every list given since the upload, back to the last update, which replaced them all."""
        for write in reversed(self.writes[upload : moment + 1]):
            if group not in write.allow:
                return False
            if write.kind == "update":
                break
        return True


def _by_then(times: Iterable[float]) -> list[float]:
    """For each place, the earliest of the times at or after it."""
    return list(accumulate(reversed(list(times)), min))[::-1]


def _last_before(times: list[float], time: float) -> int:
    return bisect_left(times, time) - 1


def _timelines(history: History) -> defaultdict[str, _Timeline]:
    writes = {write.id: write for write in history.writes}
    applied, reads = defaultdict(list), defaultdict(list)
    for job in history.jobs:
        applied[writes[job.write_id].document].append((job, writes[job.write_id]))
    for read in history.reads:
        for document, sight in read.shown.items():
            reads[document].append((read.end, sight))
    return defaultdict(_Timeline, {document: _Timeline(applied[document], reads[document]) for document in applied})


def _check_jobs(history: History) -> Iterator[Violation]:
    logged = defaultdict(list)
    for job in history.jobs:
        logged[job.write_id].append(job.id)
        if job.state == "FAILED":
            yield Violation(Kind.FAILED, str(job))
        elif job.state not in ("READY", "SUPERSEDED", "CANCELLED"):
            yield Violation(Kind.RESTLESS, str(job))
    for write in history.writes:
        if write.job_id and write.job_id not in logged[write.id]:
            yield Violation(Kind.LOST, f"no job is left of {write}")
        if len(logged[write.id]) > (write.job_id is not None or write.end == math.inf):
            yield Violation(Kind.DISORDERED, f"{write} has the jobs {logged[write.id]}")


def _check_read(read: Read, timelines: defaultdict[str, _Timeline]) -> Iterator[Violation]:
    for document in read.documents:
        if kind := timelines[document].judge(read, read.shown.get(document)):
            yield Violation(kind, f"{document} in {read}")
    for document in set(read.shown).difference(read.documents):
        yield Violation(Kind.REVOKED, f"{document}, of another tenant, in {read}")


def _check_remains(remains: Remains, timelines: defaultdict[str, _Timeline]) -> Iterator[Violation]:
    for index, stored in remains.chunks.items():
        for document in {*stored, *timelines}:
            timeline, found = timelines[document], Counter(stored.get(document, ()))
            wanted = Counter(() if timeline.last_upload is None else timeline.writes[timeline.last_upload].passages)
            if found - wanted:
                yield Violation(Kind.CHUNK_LEFT, f"{index} has {list(found - wanted)} of {document}")
            if wanted - found:
                yield Violation(Kind.MISSING, f"{index} lacks {list(wanted - found)} of {document}")
    yield from (Violation(Kind.BLOB_LEFT, blob) for blob in remains.blobs - remains.named_blobs)
    yield from (Violation(Kind.LOST, f"the blob {blob} is gone") for blob in remains.named_blobs - remains.blobs)
    yield from (Violation(Kind.RESTLESS, f"{document} still has work due") for document in remains.busy)
    undeleted = {write.id for timeline in timelines.values() for write in timeline.writes[timeline.last_delete + 1 :]}
    # A log may quote no document at all, deleted or not.
    for places, allowed in ((remains.stored_markers, undeleted), (remains.logged_markers, set())):
        for place, markers in places.items():
            if markers - allowed:
                yield Violation(Kind.MARKER_LEFT, f"{place} quotes the writes {sorted(markers - allowed)}")
