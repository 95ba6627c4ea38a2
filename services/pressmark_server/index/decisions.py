"""What reviewers do: decide on a held revision, correct it, and make an FAQ entry of a ticket."""

import asyncio
import hashlib
import time

import structlog

from pressmark.v1.content_pb2 import SourceType
from pressmark.v1.document_pb2 import Authority, Guards, Labels, Review
from pressmark.v1.document_service_pb2 import IngestRequest
from pressmark.v1.job_pb2 import Job
from pressmark.v1.review_service_pb2 import ApproveRequest, Correction, CreateFaqEntryRequest, RejectRequest
from pressmark.v1.source_pb2 import Preset, Source
from pressmark_server.access.identity import Identity
from pressmark_server.catalog import bounds, review, versions
from pressmark_server.catalog.policy import source_of
from pressmark_server.catalog.record import document_key, latest
from pressmark_server.catalog.v1.record_pb2 import Record, Version
from pressmark_server.errors import invalid, not_found, wrong_state
from pressmark_server.gate.corrections import corrected
from pressmark_server.gate.faq import faq_file
from pressmark_server.index.given import check_mask, tidy_labels, with_dates
from pressmark_server.index.governor import Governor
from pressmark_server.index.intake import Intake
from pressmark_server.index.stores import Stores
from pressmark_server.sources.definitions import is_reviewer

_log = structlog.get_logger()


class Decisions:
    def __init__(self, stores: Stores, intake: Intake) -> None:
        self._stores, self._intake, self._governor = stores, intake, Governor(stores)

    async def approve(self, caller: Identity, request: ApproveRequest) -> Job:
        paths = list(request.update_mask.paths) or [field.name for field, _ in request.labels.ListFields()]
        if paths:
            check_mask(paths, request.labels)
        tidy_labels(request.labels)
        asked = Correction(
            blocks=request.blocks, fields=sorted(set(paths)), labels=request.labels, version_label=request.version_label
        )
        return await self._decide(caller, request, asked)

    async def reject(self, caller: Identity, request: RejectRequest) -> Job:
        return await self._decide(caller, request, Correction())

    async def create_faq_entry(self, caller: Identity, request: CreateFaqEntryRequest) -> Job:
        ticket = await self._ticket(caller, request)
        if ticket.revision.source_id and not request.source_id:
            raise invalid("source_id is required, because the ticket has a source: name the one for FAQ entries")
        target = await self._reviewed_source(caller, request.source_id, f"The source {request.source_id!r}")
        if target and target.authority != Authority.AUTHORITY_OFFICIAL:
            raise invalid(f"the source {target.id!r} is not official; name the one for FAQ entries")

        filename, content = faq_file(request.entry)
        labels = Labels(authority=Authority.AUTHORITY_OFFICIAL)
        labels.metadata.update({"ticket": request.document_id, "ticket_revision": request.revision})
        if request.HasField("access"):
            labels.access.CopyFrom(request.access)
        elif not (target and target.HasField("default_access")):
            labels.access.CopyFrom(ticket.revision.labels.access)
        entry_id = request.entry_id or f"faq/{hashlib.sha256(request.entry.question.encode()).hexdigest()[:12]}"
        # A reviewer is no writer, and so replaces no document. The same entry again is a retry.
        existing = latest(await self._stores.catalog.get(document_key(caller.tenant, entry_id)))
        if existing and existing.revision.file_hash != hashlib.sha256(content).hexdigest():
            raise wrong_state(f"there is already a document {entry_id}; give another entry_id")
        guards = Guards(if_revision=existing.revision.number if existing else 0)
        entry = IngestRequest(
            document_id=entry_id, filename=filename, labels=labels, source_id=request.source_id, guards=guards
        )
        return await self._intake.ingest(caller, entry, content, vouched=True)

    async def _ticket(self, caller: Identity, request: CreateFaqEntryRequest) -> Version:
        record = await self._stores.catalog.get(document_key(caller.tenant, request.document_id))
        await self._reviewed_source(caller, source_of(record), "The document")
        ticket = review.seen(record, request.revision)
        is_read_as_one = ticket.parsed.summary.source_type == SourceType.SOURCE_TYPE_TICKET
        if not (is_read_as_one or ticket.policy.preset == Preset.PRESET_TICKET):
            raise invalid("the document is not a ticket")
        if not (review.is_held(record, request.revision) or ticket.revision.review.approved):
            raise wrong_state(f"revision {request.revision} is neither held nor approved")
        return ticket

    async def _decide(self, caller: Identity, request: ApproveRequest | RejectRequest, given: Correction) -> Job:
        decision = Review(reviewer=caller.subject, approved=isinstance(request, ApproveRequest), note=request.note)
        source = None

        async def rule(record: Record) -> Job:
            nonlocal source
            source = await self._reviewed_source(caller, source_of(record), "The document")
            version, asked = review.seen(record, request.revision), Correction()
            asked.CopyFrom(given)
            asked.labels.CopyFrom(with_dates(given.labels, source))
            if source and "access" in asked.fields:
                bounds.confine_given(asked.labels.access, source)
            if asked.blocks and review.is_held(record, request.revision):
                document = await asyncio.to_thread(
                    corrected, await self._stores.parsed(record.key, version), asked.blocks
                )
                version.parsed.summary.CopyFrom(versions.summary_of(document))
            return review.decide(record, request.revision, decision, asked, time.time())

        job = await self._stores.catalog.change(document_key(caller.tenant, request.document_id), rule)
        if source:
            await self._governor.recheck(caller.tenant, request.document_id, source)
        _log.info("job reviewed", trace_id=job.id, tenant=caller.tenant, by=caller.subject, approved=decision.approved)
        return job

    async def _reviewed_source(self, caller: Identity, source_id: str, what: str) -> Source | None:
        """To a reviewer, what another source holds looks like what does not exist."""
        source = await self._stores.sources.find(caller.tenant, source_id)
        if source_id and not (source and is_reviewer(source, caller)):
            raise not_found(what)
        return source
