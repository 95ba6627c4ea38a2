"""Running the index."""

from pressmark._calls import Call, Calls, call
from pressmark.v1 import index_service_pb2 as index
from pressmark.v1.index_service_pb2_grpc import IndexServiceStub


class IndexCalls(Calls):
    @call
    def start_rebuild(
        self, profile: index.IndexProfile | None = None, *, standby: bool = False
    ) -> Call[index.Generation]:
        """Starts filling a fresh index, which serves once it is complete, unless `standby`."""
        return Call(
            self._stub(IndexServiceStub).StartRebuild, index.StartRebuildRequest(profile=profile, standby=standby)
        )

    @call
    def list_generations(self) -> Call[list[index.Generation]]:
        """Every generation with its progress, newest first."""
        return Call(self._stub(IndexServiceStub).ListGenerations, index.ListGenerationsRequest()).then(
            lambda response: list(response.generations)
        )

    @call
    def promote(self, generation: str) -> Call[index.Generation]:
        """Makes a complete generation serve. Promoting the previous one undoes a rebuild."""
        return Call(self._stub(IndexServiceStub).Promote, index.PromoteRequest(generation=generation))

    @call
    def drop_generation(self, generation: str) -> Call[None]:
        """Deletes a generation that is not serving."""
        return Call(
            self._stub(IndexServiceStub).DropGeneration, index.DropGenerationRequest(generation=generation)
        ).then(lambda _: None)

    @call
    def erase_tenant(self, tenant: str) -> Call[index.EraseTenantResponse]:
        """Deletes every document of a tenant. Call it again until `purging` is 0."""
        return Call(self._stub(IndexServiceStub).EraseTenant, index.EraseTenantRequest(tenant=tenant))
