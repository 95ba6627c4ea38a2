"""A revision's conflicts with the other documents of its source."""

import asyncio
import time
from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import NamedTuple

from cachetools import TTLCache
from google.protobuf.json_format import MessageToDict

from pressmark.v1.content_pb2 import Counterpart, Finding, ParsedDocument
from pressmark.v1.document_pb2 import Authority
from pressmark.v1.job_pb2 import JobState
from pressmark_server.catalog import jobs
from pressmark_server.catalog.record import authority, expiry, seconds, version_numbered
from pressmark_server.catalog.store import Catalog
from pressmark_server.catalog.v1.record_pb2 import Record, Version
from pressmark_server.gate.conflicts.comparison import Claims, Conflict, compare
from pressmark_server.gate.conflicts.contexts import Scopes, of_metadata
from pressmark_server.gate.conflicts.judging import AMOUNT, DAY, NEGATION
from pressmark_server.gate.conflicts.statements import Statement
from pressmark_server.gate.corrections import corrected
from pressmark_server.gate.fingerprint_index import Entry, FingerprintIndex
from pressmark_server.parse.descriptions import place_of
from pressmark_server.parse.verdict import MOST_OF_A_KIND
from pressmark_server.storage.blobs import Blobs

KIND = "conflict"
_ON_ITS_WAY = {*jobs.WORKING, JobState.JOB_STATE_NEEDS_REVIEW, JobState.JOB_STATE_SCHEDULED}
_DIFFERENCES = {AMOUNT: "with another amount", DAY: "with another date or time", NEGATION: "with the opposite sense"}
# The documents of one batch have many candidates in common. A statement takes about 3 kB.
_KEPT_STATEMENTS, _KEPT_SECONDS = 30_000, 60


class _Rival(NamedTuple):
    record: Record
    version: Version
    blob: str

    @property
    def is_published(self) -> bool:
        return self.version.revision.number == self.record.active


_Reading = tuple[str, str, int, int, Scopes]


class Contradictions:
    def __init__(self, index: FingerprintIndex, catalog: Catalog, blobs: Blobs) -> None:
        self._index, self._catalog, self._blobs = index, catalog, blobs
        self._loading: dict[_Reading, asyncio.Task[Claims | None]] = {}
        # Even the longest document fits, so that it is not read again for each short one that is like it.
        self._loaded: TTLCache[_Reading, Claims] = TTLCache(
            _KEPT_STATEMENTS, _KEPT_SECONDS, getsizeof=lambda one: min(len(one.statements) + 1, _KEPT_STATEMENTS // 2)
        )

    async def find(self, record: Record, version: Version, document: ParsedDocument) -> Iterator[Finding]:
        """The first with each other document, then the second, and so on. It also stores the fingerprints."""
        claims = await asyncio.to_thread(Claims, document, _scopes(version, document.metadata))
        asks = not version.revision.review.approved and authority(version) != Authority.AUTHORITY_CASE
        entries = await self._index.add(record, version, claims, asks=asks)
        records = await asyncio.gather(*(self._catalog.get(entry.key) for entry in entries))
        rivals = [rival for pair in zip(records, entries, strict=True) if (rival := _rival(record, version, *pair))]
        rivals.sort(key=lambda rival: not rival.is_published)

        # What a published document says too is not held for the sake of one that is still on its way.
        established: set[Statement] = set()
        found = []
        # One at a time, because each may be a sheet of 100,000 rows.
        for rival in rivals:
            if other := await self._claims_of(rival):
                conflicts, agreed = await asyncio.to_thread(compare, claims, other)
                if rival.is_published:
                    established |= agreed
                else:
                    conflicts = [conflict for conflict in conflicts if conflict.own not in established]
                found.append([_finding(conflict, rival) for conflict in conflicts[: MOST_OF_A_KIND + 1]])
        return (finding for rank in zip_longest(*found) for finding in rank if finding)

    async def remember(self, record: Record, version: Version) -> None:
        """Stores a parsed revision's fingerprints again, for a restore."""
        if claims := await self._claims_of(_Rival(record, version, version.parsed.blob)):
            await self._index.add(record, version, claims, asks=False)

    async def _claims_of(self, rival: _Rival) -> Claims | None:
        version = rival.version
        reading = rival.record.key, rival.blob, version.revision.number, len(version.corrections), _scopes(version, {})
        if claims := self._loaded.get(reading):
            return claims
        if reading not in self._loading:
            self._loading[reading] = asyncio.create_task(self._load(rival, reading))
        return await asyncio.shield(self._loading[reading])

    async def _load(self, rival: _Rival, reading: _Reading) -> Claims | None:
        """None if the other document has just been purged, or its blob is lost: that must not fail this one."""

        def read(content: bytes) -> Claims:
            blocks = (block for made in rival.version.corrections for block in made.blocks)
            document = corrected(ParsedDocument.FromString(content), blocks)
            return Claims(document, _scopes(rival.version, document.metadata))

        try:
            if not (content := await self._blobs.get(rival.record.key, rival.blob)):
                return None
            claims = self._loaded[reading] = await asyncio.to_thread(read, content)
            asyncio.get_running_loop().call_later(_KEPT_SECONDS + 1, self._loaded.expire)
            return claims
        finally:
            del self._loading[reading]


def _scopes(version: Version, stated: Mapping[str, str]) -> Scopes:
    """The caller's metadata overrides what the file states."""
    return of_metadata({**stated, **MessageToDict(version.revision.labels.metadata)})


def _rival(record: Record, version: Version, other: Record, entry: Entry) -> _Rival | None:
    """The candidate, if readers could get it and this revision at the same time."""
    candidate, own = version_numbered(other, entry.revision), version.revision
    if not candidate or (other.tenant, candidate.revision.source_id) != (record.tenant, own.source_id):
        return None
    theirs = candidate.revision
    if authority(candidate) != Authority.AUTHORITY_OFFICIAL or other.document_id in own.replaces:
        return None
    if min(expiry(own), expiry(theirs)) <= max(
        time.time(), seconds(own.effective_time), seconds(theirs.effective_time)
    ):
        return None
    if theirs.number != other.active:
        is_coming = other.job.revision == theirs.number and other.job.state in _ON_ITS_WAY
        is_held_for_this = not theirs.review.approved and any(
            finding.kind == KIND and finding.other.document_id == record.document_id for finding in candidate.inspection
        )
        if not is_coming or is_held_for_this or record.document_id in theirs.replaces:
            return None
    return _Rival(other, candidate, candidate.parsed.blob or entry.blob)


def _finding(conflict: Conflict, rival: _Rival) -> Finding:
    own, other, difference = conflict
    which = "A published document of this source" if rival.is_published else "A document that waits to be published"
    return Finding(
        kind=KIND,
        holds=True,
        message=f"{which} has nearly the same passage, {_DIFFERENCES[difference]}.",
        next_action="Mend the one that is wrong. If this document supersedes the other, name that in `replaces`.",
        location=place_of(own.block, own.row),
        block_id=own.block.id,
        row=own.row,
        other=Counterpart(
            document_id=rival.record.document_id,
            revision=rival.version.revision.number,
            location=place_of(other.block, other.row),
            block_id=other.block.id,
            row=other.row,
        ),
    )
