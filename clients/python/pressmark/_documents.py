"""Changing and reading documents."""

from typing import Unpack

from pressmark import _requests
from pressmark._calls import Call, Calls, Pages, call, listing
from pressmark.v1 import document_service_pb2 as documents
from pressmark.v1.content_pb2 import Chunk, ImageContent, ParsedDocument
from pressmark.v1.document_pb2 import Document, Revision
from pressmark.v1.document_service_pb2_grpc import DocumentServiceStub
from pressmark.v1.job_pb2 import Job, JobState


class DocumentCalls(Calls):
    @call
    def update(self, document_id: str, **options: Unpack[_requests.UpdateOptions]) -> Call[Job]:
        """Changes the labels that are given. Giving any of the four access lists replaces all four."""
        return Call(self._stub(DocumentServiceStub).UpdateDocument, _requests.update_request(document_id, **options))

    @call
    def delete(self, document_id: str, *, batch_id: str = "", **guards: Unpack[_requests.GuardOptions]) -> Call[Job]:
        """Withdraws a document at once. The job erases its stored copies."""
        return Call(
            self._stub(DocumentServiceStub).Delete,
            documents.DeleteRequest(document_id=document_id, batch_id=batch_id, **_requests.guarded(guards)),
        )

    @call
    def rollback(
        self,
        document_id: str,
        revision: int,
        *,
        access: documents.RollbackAccess.ValueType = documents.ROLLBACK_ACCESS_UNSPECIFIED,
        **guards: Unpack[_requests.GuardOptions],
    ) -> Call[Job]:
        """Makes an earlier revision the next one. If its access differs from today's, `access` says which to keep."""
        request = documents.RollbackRequest(
            document_id=document_id, revision=revision, access=access, **_requests.guarded(guards)
        )
        return Call(self._stub(DocumentServiceStub).Rollback, request)

    @call
    def reprocess(self, document_id: str, **guards: Unpack[_requests.GuardOptions]) -> Call[Job]:
        """Parses the latest revision's original again, as the next revision."""
        return Call(
            self._stub(DocumentServiceStub).Reprocess,
            documents.ReprocessRequest(document_id=document_id, **_requests.guarded(guards)),
        )

    @call
    def get_document(self, document_id: str) -> Call[Document]:
        """A document's status, without its content."""
        return Call(self._stub(DocumentServiceStub).GetDocument, documents.GetDocumentRequest(document_id=document_id))

    @listing
    def list_documents(
        self, *, source_id: str = "", state: JobState.ValueType = JobState.JOB_STATE_UNSPECIFIED, id_prefix: str = ""
    ) -> Pages[Document]:
        """The status of each of the tenant's documents, in order of id. `state` is that of `Document.job`."""
        request = documents.ListDocumentsRequest(
            page_size=_requests.PAGE_SIZE, source_id=source_id, state=state, id_prefix=id_prefix
        )
        return Pages(self._stub(DocumentServiceStub).ListDocuments, request, "documents")

    @call
    def list_revisions(self, document_id: str) -> Call[list[Revision]]:
        """The revisions that are kept, newest first."""
        return Call(
            self._stub(DocumentServiceStub).ListRevisions, documents.ListRevisionsRequest(document_id=document_id)
        ).then(lambda response: list(response.revisions))

    @listing
    def list_chunks(self, document_id: str) -> Pages[Chunk]:
        """The chunks of the published revision, in order. It fails rather than mix two revisions."""
        request = documents.ListChunksRequest(document_id=document_id, page_size=_requests.PAGE_SIZE)
        return Pages(self._stub(DocumentServiceStub).ListChunks, request, "chunks")

    @call
    def get_parsed_document(self, document_id: str, *, revision: int = 0) -> Call[ParsedDocument]:
        """The published parse result. With a hit's `revision`, raises NotFoundError if that has been replaced."""
        request = documents.GetParsedDocumentRequest(document_id=document_id, revision=revision)
        return Call(self._stub(DocumentServiceStub).GetParsedDocument, request)

    @call
    def get_image(self, document_id: str, image_id: str, *, revision: int = 0) -> Call[ImageContent]:
        """A picture or scanned page of the published revision, by the `Image.id` in its parse result."""
        request = documents.GetImageRequest(document_id=document_id, image_id=image_id, revision=revision)
        return Call(self._stub(DocumentServiceStub).GetImage, request)
