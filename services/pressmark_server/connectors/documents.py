"""A sync's writes to single documents. None of them undoes what a person or a later sync has done."""

import time
from collections.abc import Awaitable, Callable

from pressmark.v1.document_pb2 import Authority, Guards, Labels
from pressmark.v1.document_service_pb2 import DeleteRequest, IngestRequest, UpdateDocumentRequest
from pressmark.v1.errors_pb2 import ErrorReason
from pressmark.v1.job_pb2 import Job
from pressmark.v1.source_pb2 import Source
from pressmark_server.access.identity import Identity
from pressmark_server.catalog.record import document_key, latest, timestamp, uncut_access
from pressmark_server.catalog.store import Catalog
from pressmark_server.catalog.v1.record_pb2 import Record
from pressmark_server.connectors import schedule
from pressmark_server.connectors.v1.state_pb2 import Defaults, SyncRecord
from pressmark_server.errors import ServiceError, wrong_state
from pressmark_server.index.intake import Intake

# The requester of a sync's jobs.
_SUBJECT = "pressmark-sync"


class Documents:
    """`given` is always what the source gave a document before. A label that has come to differ was set by a person."""

    def __init__(
        self,
        catalog: Catalog,
        intake: Intake,
        sync: SyncRecord,
        source: Source,
        check_lease: Callable[[], Awaitable[None]],
    ) -> None:
        self.caller = Identity(_SUBJECT, sync.tenant, frozenset(), frozenset(["writer"]))
        self._catalog, self._intake, self._source, self._check_lease = catalog, intake, source, check_lease
        self._sequence, self._batch_id = sync.sequence, sync.sync.batch_id

    def is_synced(self, record: Record) -> bool:
        version = latest(record)
        return version is not None and version.revision.synced and version.revision.source_id == self._source.id

    async def ingest(self, document_id: str, filename: str, url: str, content: bytes, given: Defaults) -> Job:
        seen = await self._record(document_id)
        if seen.versions and not self.is_synced(seen):
            raise wrong_state("a document with this id was uploaded by other means; delete it to let the sync bring it")
        request = IngestRequest(
            document_id=document_id,
            filename=filename,
            url=url,
            fetch_time=timestamp(time.time()),
            labels=_set_by_people(seen, given),
            source_id=self._source.id,
            batch_id=self._batch_id,
            # A file that has changed again takes the place of its earlier self, even one that waits for its date.
            guards=Guards(sequence=self._sequence, replace_scheduled=True),
        )

        def is_as_seen(record: Record) -> None:
            if (record.revisions, _labels(record)) != (seen.revisions, _labels(seen)):
                raise ServiceError(ErrorReason.ERROR_REASON_CONTENDED, "the document has just been changed")

        await self._check_lease()
        return await self._intake.ingest(self.caller, request, content, synced=True, precondition=is_as_seen)

    async def relabel(self, document_id: str, given: Defaults) -> None:
        """Gives it the source's present defaults. A new revision would undo a rollback, or its being replaced."""
        record, now = await self._record(document_id), schedule.defaults(self._source)
        if not self.is_synced(record):
            return
        follows = {
            "access": uncut_access(record.versions[-1]) == given.access_digest != now.access_digest,
            "authority": _labels(record).authority == given.authority != now.authority,
        }
        if paths := [path for path, differs in follows.items() if differs]:
            request = UpdateDocumentRequest(
                document_id=document_id,
                labels=Labels(access=self._source.default_access, authority=self._source.authority),
                guards=Guards(sequence=self._sequence, if_revision=record.revisions),
            )
            request.update_mask.paths[:] = paths
            await self._check_lease()
            await self._intake.update(self.caller, request)

    async def delete(self, seen: Record) -> Job:
        guards = Guards(sequence=self._sequence, if_revision=seen.revisions)
        await self._check_lease()
        return await self._intake.delete(
            self.caller, DeleteRequest(document_id=seen.document_id, guards=guards, batch_id=self._batch_id)
        )

    async def _record(self, document_id: str) -> Record:
        return await self._catalog.get(document_key(self.caller.tenant, document_id))


def _labels(record: Record) -> Labels:
    return record.versions[-1].revision.labels if record.versions else Labels()


def _set_by_people(record: Record, given: Defaults) -> Labels:
    """What a new revision takes over, so that a changed file does not undo a narrowed access."""
    labels = _labels(record)
    kept = Labels(metadata=labels.metadata or None)
    if record.versions and uncut_access(record.versions[-1]) != given.access_digest:
        kept.access.CopyFrom(labels.access)
    # A reviewer who made one file official has not vouched for the next.
    if labels.authority not in (given.authority, Authority.AUTHORITY_OFFICIAL):
        kept.authority = labels.authority
    return kept
