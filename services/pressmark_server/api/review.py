"""ReviewService."""

from pressmark.v1 import review_service_pb2 as pb
from pressmark.v1.job_pb2 import Job
from pressmark_server.access.identity import Identity
from pressmark_server.api.listing import list_documents
from pressmark_server.index.intake import Intake
from pressmark_server.index.stores import Stores


class ReviewService:
    def __init__(self, stores: Stores, intake: Intake) -> None:
        self._stores, self._intake = stores, intake

    async def ListHeld(self, caller: Identity, request: pb.ListHeldRequest) -> pb.ListHeldResponse:
        held, token = await list_documents(self._stores, caller.tenant, "held", request.page_size, request.page_token)
        return pb.ListHeldResponse(documents=held, next_page_token=token)

    async def Approve(self, caller: Identity, request: pb.ApproveRequest) -> Job:
        return await self._intake.decide(caller, request)

    async def Reject(self, caller: Identity, request: pb.RejectRequest) -> Job:
        return await self._intake.decide(caller, request)
