"""Deciding on held revisions."""

from pressmark import _requests
from pressmark._calls import Call, Calls, Pages, call, listing
from pressmark.v1 import review_service_pb2 as reviews
from pressmark.v1.document_pb2 import Document
from pressmark.v1.job_pb2 import Job
from pressmark.v1.review_service_pb2_grpc import ReviewServiceStub


class ReviewCalls(Calls):
    @listing
    def list_held(self) -> Pages[Document]:
        """The documents that need review. Each one's job has the findings."""
        return Pages(
            self._stub(ReviewServiceStub).ListHeld, reviews.ListHeldRequest(page_size=_requests.PAGE_SIZE), "documents"
        )

    @call
    def approve(self, document_id: str, revision: int, *, note: str = "") -> Call[Job]:
        """Lets a held revision be published. Raises ConflictError if a newer one has come."""
        request = reviews.ApproveRequest(document_id=document_id, revision=revision, note=note)
        return Call(self._stub(ReviewServiceStub).Approve, request)

    @call
    def reject(self, document_id: str, revision: int, *, note: str = "") -> Call[Job]:
        """Fails a held revision's job."""
        request = reviews.RejectRequest(document_id=document_id, revision=revision, note=note)
        return Call(self._stub(ReviewServiceStub).Reject, request)
