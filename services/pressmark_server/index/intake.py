"""Callers' changes: each is checked, stored and written to the catalog before it is answered."""

import asyncio
import hashlib
import secrets
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeAlias

import structlog
from cachetools import TTLCache
from google.protobuf.struct_pb2 import Value

from pressmark.v1 import document_service_pb2 as pb
from pressmark.v1.document_pb2 import Labels, Review, Revision
from pressmark.v1.errors_pb2 import ErrorReason
from pressmark.v1.job_pb2 import Job, JobKind, Outcome
from pressmark.v1.review_service_pb2 import ApproveRequest, RejectRequest
from pressmark_server.access.identity import Identity, normalize
from pressmark_server.catalog import changes, fields, garbage, jobs, review
from pressmark_server.catalog.guards import Call, earlier_answer
from pressmark_server.catalog.record import document_key
from pressmark_server.catalog.v1.record_pb2 import Record, Version
from pressmark_server.errors import ServiceError, invalid
from pressmark_server.index.stores import Stores
from pressmark_server.parse.version import PARSER_VERSION
from pressmark_server.settings import Settings

_Change: TypeAlias = (
    pb.IngestRequest | pb.UpdateDocumentRequest | pb.DeleteRequest | pb.RollbackRequest | pb.ReprocessRequest
)
_Rule: TypeAlias = Callable[[Record, Call, float], Job]

_MAX_METADATA_BYTES = 64 * 1024
# Protobuf refuses to read back a record whose metadata is about twice as deep.
_MAX_METADATA_DEPTH = 16
_HASH_IN_THREAD_BYTES = 2**20
_QUEUE_COUNT_SECONDS = 1
_log = structlog.get_logger()


class Intake:
    def __init__(self, stores: Stores) -> None:
        self._stores = stores
        self._queued: TTLCache[str, asyncio.Task[int]] = TTLCache(10_000, _QUEUE_COUNT_SECONDS)

    async def ingest(self, caller: Identity, request: pb.IngestRequest, content: bytes) -> Job:
        """`content` stands in for the request's own."""
        request.ClearField("content")
        upload = await self._describe(request, content)
        call = self._call(caller, request, upload.revision.file_hash)
        key, blobs = document_key(caller.tenant, request.document_id), self._stores.blobs
        needed = ""
        unused: set[str] = set()

        def rule(record: Record, call: Call, now: float) -> Job:
            nonlocal needed
            needed = garbage.new_original_name(record)
            job = changes.ingest(record, call, upload, now)
            # From here the write may land, whatever we hear of it.
            unused.difference_update(version.original for version in record.versions)
            return job

        try:
            while True:
                with suppress(changes.OriginalNeeded):
                    return await self._apply(call, rule)
                await self._check_room(caller.tenant)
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
        paths, known = list(request.update_mask.paths), list(Labels.DESCRIPTOR.fields_by_name)
        if not paths or not set(paths).issubset(known):
            raise invalid(f"update_mask must name one or more of: {', '.join(known)}")
        if "access" in paths and not request.labels.HasField("access"):
            raise invalid("labels.access is required: say who may read the document")
        _tidy_labels(request.labels)
        return await self._apply(
            self._call(caller, request),
            lambda record, call, now: changes.update(record, call, request.labels, paths, request.revision, now),
        )

    async def delete(self, caller: Identity, request: pb.DeleteRequest) -> Job:
        return await self._apply(self._call(caller, request), changes.delete)

    async def rollback(self, caller: Identity, request: pb.RollbackRequest) -> Job:
        return await self._apply(
            self._call(caller, request),
            lambda record, call, now: changes.rollback(record, call, request.revision, request.access, now),
        )

    async def reprocess(self, caller: Identity, request: pb.ReprocessRequest) -> Job:
        return await self._apply(
            self._call(caller, request),
            lambda record, call, now: changes.reprocess(record, call, PARSER_VERSION, now),
        )

    async def cancel(self, caller: Identity, job_id: str) -> Job:
        await self._stores.log.get(caller.tenant, job_id)

        def rule(record: Record) -> Job:
            return changes.cancel(record, job_id, time.time())

        job = await self._stores.catalog.change(jobs.key_of(job_id), rule)
        _log.info("job cancelled", trace_id=job.id, tenant=caller.tenant)
        return job

    async def decide(self, caller: Identity, request: ApproveRequest | RejectRequest) -> Job:
        approved = isinstance(request, ApproveRequest)
        decision = Review(reviewer=caller.subject, approved=approved, note=request.note)

        def rule(record: Record) -> Job:
            return review.decide(record, request.revision, decision, time.time())

        job = await self._stores.catalog.change(document_key(caller.tenant, request.document_id), rule)
        _log.info("job reviewed", trace_id=job.id, tenant=caller.tenant, by=caller.subject, approved=approved)
        return job

    async def erase_tenant(self, operator: Identity, tenant: str) -> int:
        """Deletes each of the tenant's documents, and returns how many there were."""
        caller = Identity(operator.subject, tenant, frozenset(), frozenset())
        deleted = 0
        async for keys in self._stores.catalog.keys(fields.flagged("present", tenant)):
            records = await self._stores.catalog.get_many(keys)
            await asyncio.gather(*(self.delete(caller, pb.DeleteRequest(document_id=r.document_id)) for r in records))
            deleted += len(records)
        return deleted

    async def _apply(self, call: Call, rule: _Rule) -> Job:
        def once(record: Record) -> Job | str:
            return earlier_answer(record, call) or rule(record, call, time.time())

        answer = await self._stores.catalog.change(document_key(call.tenant, call.document_id), once)
        if isinstance(answer, str):
            job = await self._stores.log.get(call.tenant, answer)
            job.outcome = Outcome.OUTCOME_ACCEPTED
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
            kept_revisions=self._stores.settings.kept_revisions,
        )

    async def _describe(self, request: pb.IngestRequest, content: bytes) -> Version:
        if not content:
            raise ServiceError(ErrorReason.ERROR_REASON_EMPTY_FILE, "the file is empty")
        check_size(len(content), self._stores.settings)
        if request.document_id in request.replaces:
            raise invalid("a document cannot replace itself")
        _tidy_labels(request.labels)
        large = len(content) > _HASH_IN_THREAD_BYTES
        digest = await asyncio.to_thread(hashlib.sha256, content) if large else hashlib.sha256(content)
        revision = Revision(
            filename=request.filename,
            file_hash=digest.hexdigest(),
            size_bytes=len(content),
            labels=request.labels,
            replaces=sorted(set(request.replaces)),
        )
        return Version(
            revision=revision, given_label=request.version_label, parser_version=PARSER_VERSION, options=request.options
        )

    async def _check_room(self, tenant: str) -> None:
        if not (count := self._queued.get(tenant)):
            count = self._queued[tenant] = asyncio.create_task(
                self._stores.catalog.count(fields.flagged("queued", tenant))
            )
            # Its callers may all have hung up by the time it fails, which asyncio would log as a fault.
            count.add_done_callback(lambda task: task.cancelled() or task.exception())
        limit = self._stores.settings.max_queued
        if await asyncio.shield(count) >= limit:
            message = f"{limit} of this tenant's documents are already waiting; try again later"
            raise ServiceError(ErrorReason.ERROR_REASON_QUEUE_FULL, message)


def check_size(size: int, settings: Settings) -> None:
    if size > settings.max_file_mb * 2**20:
        message = f"the file is larger than the limit of {settings.max_file_mb} MB (PRESSMARK_MAX_FILE_MB)"
        raise ServiceError(ErrorReason.ERROR_REASON_FILE_TOO_LARGE, message)


def _tidy_labels(labels: Labels) -> None:
    if labels.metadata.ByteSize() > _MAX_METADATA_BYTES:
        raise invalid(f"labels.metadata is larger than {_MAX_METADATA_BYTES // 1024} KB")
    if _depth(labels.metadata.fields.values()) > _MAX_METADATA_DEPTH:
        raise invalid(f"labels.metadata is nested more than {_MAX_METADATA_DEPTH} deep")
    if labels.HasField("access"):
        normalize(labels.access)
    for stamp in (labels.validity.effective_time, labels.validity.expire_time):
        try:
            stamp.ToDatetime()
        except (ValueError, OverflowError):
            raise invalid("labels.validity has a time outside the years 1 to 9999") from None


def _depth(values: Iterable[Value]) -> int:
    inner = (_depth([*value.struct_value.fields.values(), *value.list_value.values]) + 1 for value in values)
    return max(inner, default=0)
