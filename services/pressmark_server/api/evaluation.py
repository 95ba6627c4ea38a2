"""EvaluationService."""

import time
from itertools import islice

from pressmark.v1 import evaluation_service_pb2 as pb
from pressmark.v1.document_pb2 import Authority
from pressmark_server.access.identity import Identity
from pressmark_server.catalog.record import authority, document_key, readable
from pressmark_server.catalog.v1.record_pb2 import Record
from pressmark_server.errors import invalid
from pressmark_server.evaluation.measures import flaw
from pressmark_server.index.question_sets import QuestionSets
from pressmark_server.index.stores import Stores

_SHOWN_UNREACHABLE = 100
_RECORDS_AT_ONCE = 500


class EvaluationService:
    def __init__(self, stores: Stores) -> None:
        self._catalog, self._sets = stores.catalog, QuestionSets(stores)

    async def StoreQuestionSet(
        self, caller: Identity, request: pb.StoreQuestionSetRequest
    ) -> pb.StoreQuestionSetResponse:
        for number, question in enumerate(request.questions, 1):
            if problem := flaw(question):
                raise invalid(f"question {number} {problem}")
        unreachable = await self._unreachable(caller.tenant, request)
        stored = await self._sets.store(caller.tenant, request)
        return pb.StoreQuestionSetResponse(question_set=stored, unreachable_documents=unreachable)

    async def ListQuestionSets(self, caller: Identity, _: pb.ListQuestionSetsRequest) -> pb.ListQuestionSetsResponse:
        return pb.ListQuestionSetsResponse(question_sets=await self._sets.of_tenant(caller.tenant))

    async def DeleteQuestionSet(
        self, caller: Identity, request: pb.DeleteQuestionSetRequest
    ) -> pb.DeleteQuestionSetResponse:
        await self._sets.delete(caller.tenant, request.id)
        return pb.DeleteQuestionSetResponse()

    async def _unreachable(self, tenant: str, given: pb.StoreQuestionSetRequest) -> list[str]:
        """A set with wrong ids or groups scores 0 in every generation, and so would pass them all."""
        reader, found = Identity("", tenant, frozenset(given.groups), frozenset()), list[str]()
        named = iter(sorted({document for question in given.questions for document in question.relevant}))
        while len(found) < _SHOWN_UNREACHABLE and (ids := list(islice(named, _RECORDS_AT_ONCE))):
            records = await self._catalog.get_many([document_key(tenant, each) for each in ids])
            found += [each for each, record in zip(ids, records, strict=True) if not _answers(record, reader)]
        return found[:_SHOWN_UNREACHABLE]


def _answers(record: Record, reader: Identity) -> bool:
    """A set's questions are asked like any search, of official documents."""
    version = readable(record, reader, time.time())
    return version is not None and authority(version) == Authority.AUTHORITY_OFFICIAL
