"""DocumentService."""

from collections import defaultdict
from collections.abc import AsyncIterator

from pressmark.v1 import document_service_pb2 as pb
from pressmark.v1.content_pb2 import ImageContent, ParsedDocument
from pressmark.v1.document_pb2 import Document
from pressmark.v1.job_pb2 import Job
from pressmark_server.access.identity import Identity
from pressmark_server.api.calls import validate
from pressmark_server.api.listing import Wanted, list_documents
from pressmark_server.api.pages import page_size, page_token, place_of
from pressmark_server.api.uploads import Uploads
from pressmark_server.catalog.record import document_key, public_document, public_revision
from pressmark_server.catalog.v1.record_pb2 import Record
from pressmark_server.errors import ServiceError, invalid, not_found, wrong_state
from pressmark_server.index.intake import Intake
from pressmark_server.index.stores import Stores
from pressmark_server.right_of_way import gather_paced
from pressmark_server.search.reader import Reader

_DOWNLOAD_BYTES = 2**20


class DocumentService:
    def __init__(self, stores: Stores, intake: Intake, reader: Reader) -> None:
        self._stores, self._intake, self._reader = stores, intake, reader
        self._uploads = Uploads(stores.settings, intake)
        self.UpdateDocument, self.Delete = intake.update, intake.delete
        self.Rollback, self.Reprocess = intake.rollback, intake.reprocess

    async def Ingest(self, caller: Identity, request: pb.IngestRequest) -> Job:
        return await self._intake.ingest(caller, request, request.content)

    async def BatchIngest(self, caller: Identity, batch: pb.BatchIngestRequest) -> pb.BatchIngestResponse:
        response = pb.BatchIngestResponse()
        by_document: defaultdict[str, list[tuple[pb.IngestRequest, pb.IngestResult]]] = defaultdict(list)
        for request in batch.requests:
            by_document[request.document_id].append((request, response.results.add()))

        async def in_order(items: list[tuple[pb.IngestRequest, pb.IngestResult]]) -> None:
            for request, result in items:
                try:
                    await self._validate(caller, request)
                    result.job.CopyFrom(await self.Ingest(caller, request))
                except ServiceError as error:
                    result.failure.CopyFrom(error.failure)

        await gather_paced(map(in_order, by_document.values()))
        return response

    async def Upload(self, caller: Identity, parts: AsyncIterator[pb.UploadRequest]) -> Job:
        async with self._uploads.received(caller, parts) as (header, content):
            return await self._intake.ingest(caller, header, content)

    async def GetDocument(self, caller: Identity, request: pb.GetDocumentRequest) -> Document:
        serving = (await self._stores.generations.recent()).serving
        return public_document(await self._present(caller, request.document_id), serving.name)

    async def ListRevisions(self, caller: Identity, request: pb.ListRevisionsRequest) -> pb.ListRevisionsResponse:
        record = await self._present(caller, request.document_id)
        return pb.ListRevisionsResponse(revisions=map(public_revision, reversed(record.versions)))

    async def ListDocuments(self, caller: Identity, request: pb.ListDocumentsRequest) -> pb.ListDocumentsResponse:
        wanted = Wanted(caller.tenant, request.source_id, request.state, request.id_prefix)
        found, token, total = await list_documents(self._stores, wanted, request.page_size, request.page_token)
        return pb.ListDocumentsResponse(documents=found, next_page_token=token, total_size=total)

    async def GetParsedDocument(self, caller: Identity, request: pb.GetParsedDocumentRequest) -> ParsedDocument:
        return await self._reader.parsed(caller, request.document_id, request.revision)

    async def ListChunks(self, caller: Identity, request: pb.ListChunksRequest) -> pb.ListChunksResponse:
        listing = ("chunks", caller.tenant, request.document_id)
        start, _, edition = (place_of(request.page_token, *listing) or "0").partition("/")
        if not start.isdecimal():
            raise invalid("page_token is not from the page before, in this same listing")
        page = await self._reader.chunks(caller, request.document_id, int(start), page_size(request.page_size))
        if edition and edition != page.edition:
            raise wrong_state("the document's chunks have changed since the page before; start again")
        end = int(start) + len(page.chunks)
        following = f"{end}/{page.edition}" if end < page.total else None
        return pb.ListChunksResponse(
            chunks=page.chunks, revision=page.revision, next_page_token=page_token(following, *listing)
        )

    async def Download(self, caller: Identity, request: pb.DownloadRequest) -> AsyncIterator[pb.DownloadResponse]:
        content = await self._reader.original(caller, request.document_id, request.revision)
        for start in range(0, len(content), _DOWNLOAD_BYTES):
            yield pb.DownloadResponse(data=content[start : start + _DOWNLOAD_BYTES])

    async def GetImage(self, caller: Identity, request: pb.GetImageRequest) -> ImageContent:
        return await self._reader.image(caller, request.document_id, request.revision, request.image_id)

    async def _validate(self, caller: Identity, request: pb.IngestRequest) -> None:
        try:
            validate(request)
        except ServiceError as error:
            await self._intake.note_refusal(caller, request, error)
            raise

    async def _present(self, caller: Identity, document_id: str) -> Record:
        record = await self._stores.catalog.get(document_key(caller.tenant, document_id))
        if not record.versions:
            raise not_found("The document")
        return record
