"""Running the index, and the question sets that gate its rebuilds."""

from collections.abc import Iterable

from pressmark._calls import Call, Calls, call
from pressmark._requests import Names, _names
from pressmark.v1 import evaluation_service_pb2 as evaluation
from pressmark.v1 import index_service_pb2 as index
from pressmark.v1.evaluation_service_pb2_grpc import EvaluationServiceStub
from pressmark.v1.index_service_pb2_grpc import IndexServiceStub


class IndexCalls(Calls):
    @call
    def start_rebuild(
        self, profile: index.IndexProfile | None = None, *, standby: bool = False
    ) -> Call[index.Generation]:
        """Starts filling a fresh index, which serves once it is complete and has passed the gate, unless `standby`."""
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
    def promote(self, generation: str, *, force: bool = False) -> Call[index.Generation]:
        """Makes a generation serve: the previous one, one that has passed the gate or, with `force`, any."""
        return Call(self._stub(IndexServiceStub).Promote, index.PromoteRequest(generation=generation, force=force))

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

    @call
    def store_question_set(
        self, set_id: str, questions: Iterable[evaluation.Question], *, groups: Names = ()
    ) -> Call[evaluation.StoreQuestionSetResponse]:
        """Has every rebuild checked with these questions, asked by a reader in these groups."""
        request = evaluation.StoreQuestionSetRequest(id=set_id, groups=_names(groups), questions=questions)
        return Call(self._stub(EvaluationServiceStub).StoreQuestionSet, request)

    @call
    def list_question_sets(self) -> Call[list[evaluation.QuestionSet]]:
        """The tenant's stored sets, without their questions."""
        return Call(self._stub(EvaluationServiceStub).ListQuestionSets, evaluation.ListQuestionSetsRequest()).then(
            lambda response: list(response.question_sets)
        )

    @call
    def delete_question_set(self, set_id: str) -> Call[None]:
        """Deletes a stored set."""
        request = evaluation.DeleteQuestionSetRequest(id=set_id)
        return Call(self._stub(EvaluationServiceStub).DeleteQuestionSet, request).then(lambda _: None)
