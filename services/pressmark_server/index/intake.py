"""Callers' changes: each is checked, stored and written to the catalog before it is answered."""

import asyncio
import hashlib
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeAlias

import structlog

from pressmark.v1 import document_service_pb2 as pb
from pressmark.v1.document_pb2 import Revision
from pressmark.v1.errors_pb2 import ErrorReason
from pressmark.v1.job_pb2 import Job, JobKind, Outcome
from pressmark.v1.source_pb2 import Source
from pressmark_server.access.identity import Identity
from pressmark_server.catalog import changes, fields, garbage, jobs, notes, policy
from pressmark_server.catalog.guards import Call, earlier_answer
from pressmark_server.catalog.record import document_key, seconds
from pressmark_server.catalog.v1.record_pb2 import Record, Version
from pressmark_server.errors import ServiceError, invalid
from pressmark_server.index.given import check_mask, check_time, tidy_labels, with_dates
from pressmark_server.index.governor import Governor
from pressmark_server.index.room import Room, check_size
from pressmark_server.index.stores import Stores
from pressmark_server.parse.version import PARSER_VERSION
from pressmark_server.telemetry.traces import traceparent

_Change: TypeAlias = (
    pb.IngestRequest | pb.UpdateDocumentRequest | pb.DeleteRequest | pb.RollbackRequest | pb.ReprocessRequest
)
_Rule: TypeAlias = Callable[[Record, Call, float], Job]

# A fetcher's clock may be this far ahead. A time further off would make every true one after it stale.
_FETCH_SKEW_SECONDS = 300
_HASH_IN_THREAD_BYTES = 2**20
_log = structlog.get_logger()


class Intake:
    def __init__(self, stores: Stores) -> None:
        self._stores, self._governor = stores, Governor(stores)
        self._room = Room(stores.catalog, stores.settings)

    async def ingest(
        self,
        caller: Identity,
        request: pb.IngestRequest,
        content: bytes,
        *,
        synced: bool = False,
        vouched: bool = False,
        precondition: Callable[[Record], None] = lambda _: None,
    ) -> Job:
        """`content` stands in for the request's own. A connector's file is `synced`; a reviewer's own, `vouched`.

        `precondition` may refuse the record that the upload is about to be written over.
        """
        request.ClearField("content")
        source = None
        try:
            source = await self._source_for(caller.tenant, request)
            check_size(len(content), self._stores.settings, caller.tenant)
            upload = await self._describe(request, content, source)
            upload.revision.synced = synced
            if vouched and source:
                policy.vouch(upload)
            call = replace(self._call(caller, request, upload.revision.file_hash), source=source)
            job = await self._store(call, upload, content, precondition)
        except ServiceError as error:
            await self.note_refusal(caller, request, error, source)
            raise
        if job.outcome != Outcome.OUTCOME_ACCEPTED:
            await self._note(caller, request, notes.of_answer(job), source)
        return job

    async def note_refusal(
        self, caller: Identity, request: pb.IngestRequest, error: ServiceError, source: Source | None = None
    ) -> None:
        """Logs an upload that started no job, so that its batch still adds up."""
        await self._note(caller, request, notes.skipped(request.document_id, error.failure), source)

    async def _note(self, caller: Identity, request: pb.IngestRequest, note: Job, source: Source | None) -> None:
        owner = source.owner if source else ""
        await self._stores.log.note(caller, note, batch_id=request.batch_id, source_id=request.source_id, owner=owner)

    async def _source_for(self, tenant: str, request: pb.IngestRequest) -> Source | None:
        if request.source_id:
            return await self._stores.sources.get(tenant, request.source_id)
        if (await self._stores.sources.policy(tenant)).require_source:
            raise invalid("source_id is required: this tenant takes documents from registered sources only")
        return None

    async def _store(self, call: Call, upload: Version, content: bytes, precondition: Callable[[Record], None]) -> Job:
        key, blobs = document_key(call.tenant, call.document_id), self._stores.blobs
        needed, is_new = "", False
        unused: set[str] = set()

        def rule(record: Record, call: Call, now: float) -> Job:
            nonlocal needed, is_new
            needed, is_new = garbage.new_original_name(record), not record.versions
            precondition(record)
            job = changes.ingest(record, call, upload, now)
            # From here the write may land, whatever we hear of it.
            unused.difference_update(version.original for version in record.versions)
            return job

        try:
            while True:
                with suppress(changes.OriginalNeeded):
                    return await self._apply(call, rule)
                await self._room.check(call.tenant, is_new=is_new)
                if upload.original:  # Garbage has been collected since it was stored, so no record can name it now.
                    unused.add(upload.original)
                upload.original = needed
                unused.add(needed)
                await blobs.put(key, needed, content)
        finally:
            for name in unused:
                with suppress(ServiceError):  # The sweep finds what is left.
                    await blobs.delete(key, name)

    async def update(self, caller: Identity, request: pb.UpdateDocumentRequest) -> Job:
        check_mask(paths := list(request.update_mask.paths), request.labels)
        tidy_labels(request.labels)

        def rule(record: Record, call: Call, now: float) -> Job:
            return changes.update(record, call, with_dates(request.labels, call.source), paths, request.revision, now)

        return await self._apply_in_source(self._call(caller, request), rule)

    async def delete(self, caller: Identity, request: pb.DeleteRequest) -> Job:
        job = await self._apply(self._call(caller, request), changes.delete)
        if job.outcome == Outcome.OUTCOME_STALE:
            await self._stores.log.note(caller, notes.of_answer(job), batch_id=request.batch_id)
        return job

    async def rollback(self, caller: Identity, request: pb.RollbackRequest) -> Job:
        return await self._apply_in_source(
            self._call(caller, request),
            lambda record, call, now: changes.rollback(record, call, request.revision, request.access, now),
        )

    async def reprocess(self, caller: Identity, request: pb.ReprocessRequest) -> Job:
        return await self._apply_in_source(
            self._call(caller, request),
            lambda record, call, now: changes.reprocess(record, call, PARSER_VERSION, now),
        )

    async def cancel(self, caller: Identity, job_id: str) -> Job:
        await self._stores.log.get(caller.tenant, job_id)

        def rule(record: Record) -> Job:
            return changes.cancel(record, job_id, caller.subject, time.time())

        job = await self._stores.catalog.change(jobs.key_of(job_id), rule)
        _log.info("job cancelled", trace_id=job.id, tenant=caller.tenant)
        return job

    async def erase_tenant(self, operator: Identity, tenant: str) -> int:
        """Removes the tenant's sources, then deletes each of its documents, and returns how many those were."""
        await self._stores.sources.erase_tenant(tenant)
        caller = Identity(operator.subject, tenant, frozenset(), frozenset())
        deleted = 0
        async for keys in self._stores.catalog.keys(fields.flagged("present", tenant)):
            records = await self._stores.catalog.get_many(keys)
            await asyncio.gather(*(self.delete(caller, pb.DeleteRequest(document_id=r.document_id)) for r in records))
            deleted += len(records)
        return deleted

    async def _apply_in_source(self, call: Call, rule: _Rule) -> Job:
        """For a call that names no source, and is bound by the one that the document has."""

        async def once(record: Record) -> Job | str:
            nonlocal call
            source_id = policy.source_of(record)
            call = replace(call, source=await self._stores.sources.get(call.tenant, source_id) if source_id else None)
            return earlier_answer(record, call) or rule(record, call, time.time())

        answer = await self._stores.catalog.change(document_key(call.tenant, call.document_id), once)
        return await self._answer(call, answer)

    async def _apply(self, call: Call, rule: _Rule) -> Job:
        def once(record: Record) -> Job | str:
            return earlier_answer(record, call) or rule(record, call, time.time())

        answer = await self._stores.catalog.change(document_key(call.tenant, call.document_id), once)
        return await self._answer(call, answer)

    async def _answer(self, call: Call, answer: Job | str) -> Job:
        """`answer` is only a job's id if this very call had started it before."""
        if call.source and (isinstance(answer, str) or answer.outcome == Outcome.OUTCOME_ACCEPTED):
            await self._governor.recheck(call.tenant, call.document_id, call.source)
        if isinstance(answer, str):
            job = await self._stores.log.get(call.tenant, answer)
            job.outcome = job.outcome or Outcome.OUTCOME_ACCEPTED
            return job
        if answer.outcome == Outcome.OUTCOME_ACCEPTED:
            _log.info("job accepted", trace_id=answer.id, kind=JobKind.Name(answer.kind), tenant=call.tenant)
        return answer

    def _call(self, caller: Identity, request: _Change, file_hash: str = "") -> Call:
        # Even a call with no id needs one, to know its own write if OpenSearch reports it as a conflict.
        request.request_id = request.request_id or secrets.token_hex(16)
        whole = request.DESCRIPTOR.name.encode() + file_hash.encode() + request.SerializeToString(deterministic=True)
        return Call(
            tenant=caller.tenant,
            document_id=request.document_id,
            requester=caller.subject,
            request=int.from_bytes(hashlib.sha256(whole).digest()[:8]),
            guards=request.guards,
            traceparent=traceparent(),
            kept_revisions=self._stores.settings.kept_revisions,
            roles=tuple(sorted(caller.roles)),
            batch_id=request.batch_id if isinstance(request, pb.IngestRequest | pb.DeleteRequest) else "",
        )

    async def _describe(self, request: pb.IngestRequest, content: bytes, source: Source | None) -> Version:
        if not content:
            raise ServiceError(ErrorReason.ERROR_REASON_EMPTY_FILE, "the file is empty")
        if request.document_id in request.replaces:
            raise invalid("a document cannot replace itself")
        tidy_labels(request.labels)
        check_time(request.fetch_time, "fetch_time")
        if seconds(request.fetch_time) > time.time() + _FETCH_SKEW_SECONDS:
            raise invalid("fetch_time is in the future")
        large = len(content) > _HASH_IN_THREAD_BYTES
        digest = await asyncio.to_thread(hashlib.sha256, content) if large else hashlib.sha256(content)
        revision = Revision(
            filename=request.filename,
            file_hash=digest.hexdigest(),
            size_bytes=len(content),
            labels=with_dates(request.labels, source),
            url=request.url,
            fetch_time=request.fetch_time if request.HasField("fetch_time") else None,
            replaces=sorted(set(request.replaces)),
        )
        upload = Version(
            revision=revision, given_label=request.version_label, parser_version=PARSER_VERSION, options=request.options
        )
        if source:
            policy.govern_upload(upload, source)
        return upload
