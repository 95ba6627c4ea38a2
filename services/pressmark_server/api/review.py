"""ReviewService."""

import asyncio

from pressmark.v1 import review_service_pb2 as pb
from pressmark.v1.job_pb2 import JobState
from pressmark_server.access.identity import Identity
from pressmark_server.api.listing import Wanted, list_documents
from pressmark_server.catalog import review
from pressmark_server.catalog.record import public_document, public_revision
from pressmark_server.gate.differences import changes_between
from pressmark_server.index.decisions import Decisions
from pressmark_server.index.intake import Intake
from pressmark_server.index.stores import Stores
from pressmark_server.search.reader import Reader
from pressmark_server.sources.definitions import is_reviewer


class ReviewService:
    def __init__(self, stores: Stores, intake: Intake, reader: Reader) -> None:
        self._stores, self._reader, decisions = stores, reader, Decisions(stores, intake)
        self.Approve, self.Reject, self.CreateFaqEntry = decisions.approve, decisions.reject, decisions.create_faq_entry

    async def ListHeld(self, caller: Identity, request: pb.ListHeldRequest) -> pb.ListHeldResponse:
        sources = await self._stores.sources.of_tenant(caller.tenant)
        reviewed = [source.id for source in sources if is_reviewer(source, caller)]
        wanted = Wanted(caller.tenant, request.source_id, JobState.JOB_STATE_NEEDS_REVIEW, request.id_prefix)
        held, token, total = await list_documents(self._stores, wanted, request.page_size, request.page_token, reviewed)
        return pb.ListHeldResponse(documents=held, next_page_token=token, total_size=total)

    async def GetReview(self, caller: Identity, request: pb.GetReviewRequest) -> pb.ReviewItem:
        record, version, parsed, published = await self._reader.for_review(
            caller, request.document_id, request.revision
        )
        item = pb.ReviewItem(
            document=public_document(record, (await self._stores.generations.recent()).serving.name),
            revision=public_revision(version),
            parsed=parsed,
            findings=review.findings(version),
            suggested_action=review.suggested_action(version),
            changes=await asyncio.to_thread(changes_between, published, parsed) if published else None,
            corrections=version.corrections,
            source=await self._stores.sources.find(caller.tenant, version.revision.source_id),
        )
        if item.source.HasField("connector"):
            item.source.ClearField("connector")
        return item
