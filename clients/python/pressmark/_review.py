"""Deciding on held revisions."""

from collections.abc import Iterable
from typing import Unpack

from pressmark import _requests
from pressmark._calls import Call, Calls, Pages, call, listing
from pressmark.v1 import review_service_pb2 as reviews
from pressmark.v1.correction_pb2 import BlockCorrection, FaqEntry
from pressmark.v1.document_pb2 import Access, Document
from pressmark.v1.job_pb2 import Job
from pressmark.v1.review_service_pb2_grpc import ReviewServiceStub


class ReviewCalls(Calls):
    @listing
    def list_held(self, *, source_id: str = "", id_prefix: str = "") -> Pages[Document]:
        """The documents that need this caller's review. Each one's job has the findings."""
        request = reviews.ListHeldRequest(page_size=_requests.PAGE_SIZE, source_id=source_id, id_prefix=id_prefix)
        return Pages(self._stub(ReviewServiceStub).ListHeld, request, "documents")

    @call
    def get_review(self, document_id: str, *, revision: int = 0) -> Call[reviews.ReviewItem]:
        """A held revision with its parse result, findings, suggested action and changes."""
        request = reviews.GetReviewRequest(document_id=document_id, revision=revision)
        return Call(self._stub(ReviewServiceStub).GetReview, request)

    @call
    def approve(
        self,
        document_id: str,
        revision: int,
        *,
        note: str = "",
        blocks: Iterable[BlockCorrection] = (),
        version_label: str = "",
        **labels: Unpack[_requests.LabelOptions],
    ) -> Call[Job]:
        """Lets a held revision be published, with any corrections. Raises ConflictError if a newer one has come."""
        corrected, mask = _requests.corrected_labels(labels)
        request = reviews.ApproveRequest(
            document_id=document_id,
            revision=revision,
            note=note,
            blocks=blocks,
            labels=corrected,
            update_mask=mask,
            version_label=version_label,
        )
        return Call(self._stub(ReviewServiceStub).Approve, request)

    @call
    def reject(self, document_id: str, revision: int, *, note: str = "") -> Call[Job]:
        """Fails a held revision's job."""
        request = reviews.RejectRequest(document_id=document_id, revision=revision, note=note)
        return Call(self._stub(ReviewServiceStub).Reject, request)

    @call
    def create_faq_entry(
        self,
        document_id: str,
        revision: int,
        *,
        question: str,
        answer: str,
        source_id: str = "",
        entry_id: str = "",
        access: Access | None = None,
    ) -> Call[Job]:
        """Makes an official document of what the reviewer wrote from a ticket. The job has the new document's id."""
        request = reviews.CreateFaqEntryRequest(
            document_id=document_id,
            revision=revision,
            entry=FaqEntry(question=question, answer=answer),
            source_id=source_id,
            entry_id=entry_id,
            access=access,
        )
        return Call(self._stub(ReviewServiceStub).CreateFaqEntry, request)
