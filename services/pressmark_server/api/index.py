"""IndexService."""

import structlog

from pressmark.v1 import index_service_pb2 as pb
from pressmark_server.access.identity import Identity
from pressmark_server.catalog import fields
from pressmark_server.connectors.syncs import Syncs
from pressmark_server.index.intake import Intake
from pressmark_server.index.question_sets import QuestionSets
from pressmark_server.index.rebuild import Rebuilds
from pressmark_server.index.stores import Stores

_log = structlog.get_logger()


class IndexService:
    def __init__(self, stores: Stores, intake: Intake) -> None:
        self._stores, self._intake, self._rebuilds = stores, intake, Rebuilds(stores)

    async def StartRebuild(self, caller: Identity, request: pb.StartRebuildRequest) -> pb.Generation:
        return await self._rebuilds.start(request.profile, standby=request.standby)

    async def ListGenerations(self, caller: Identity, _: pb.ListGenerationsRequest) -> pb.ListGenerationsResponse:
        return pb.ListGenerationsResponse(generations=await self._rebuilds.describe_all())

    async def Promote(self, caller: Identity, request: pb.PromoteRequest) -> pb.Generation:
        if request.force:
            _log.warning("promotion forced", generation=request.generation, operator=caller.subject)
        return await self._rebuilds.promote(request.generation, force=request.force)

    async def DropGeneration(self, caller: Identity, request: pb.DropGenerationRequest) -> pb.DropGenerationResponse:
        await self._rebuilds.drop(request.generation)
        return pb.DropGenerationResponse()

    async def EraseTenant(self, caller: Identity, request: pb.EraseTenantRequest) -> pb.EraseTenantResponse:
        stores, tenant = self._stores, request.tenant
        deleted = await self._intake.erase_tenant(caller, tenant)
        await stores.searches.erase_tenant(tenant)
        await Syncs(stores).erase_tenant(tenant)
        await QuestionSets(stores).erase_tenant(tenant)
        await stores.catalog.refresh(None)
        purging = await stores.catalog.count(fields.flagged("purging", tenant))
        if not purging:
            await stores.log.erase(tenant)
        kept = (await stores.generations.now()).kept.values()
        chunks_left = sum([await stores.chunks.count_tenant(generation, tenant) for generation in kept])
        return pb.EraseTenantResponse(deleted=deleted, purging=purging, chunks_left=chunks_left)
