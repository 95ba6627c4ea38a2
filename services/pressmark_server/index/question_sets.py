"""The question sets that tenants have stored. Their evidence quotes documents, so a purge reaches into them."""

import hashlib
import time
from collections.abc import AsyncIterator

from pressmark.v1.evaluation_service_pb2 import Question, QuestionSet, StoreQuestionSetRequest
from pressmark.v1.job_pb2 import StoreReport
from pressmark_server.catalog.fields import matching
from pressmark_server.catalog.record import document_key, timestamp
from pressmark_server.catalog.v1.record_pb2 import Record
from pressmark_server.errors import invalid, not_found
from pressmark_server.index.entries import Entries
from pressmark_server.index.stores import Stores
from pressmark_server.storage.batcher import Batcher
from pressmark_server.storage.cluster import Json
from pressmark_server.storage.indices import pack, unpack

# Every set lengthens the gate for all tenants.
_SETS_OF_A_TENANT = 16
_SUMMARY = ("id", "groups", "question_count", "update_time")


class QuestionSets:
    def __init__(self, stores: Stores) -> None:
        self._entries = Entries(stores.cluster, f"{stores.settings.index_prefix}-questions", ["tenant", "quoted"])
        self._forget = Batcher(self._forget_many, limit=1000)

    async def store(self, tenant: str, given: StoreQuestionSetRequest) -> QuestionSet:
        if len({each.id for each in await self.of_tenant(tenant)} | {given.id}) > _SETS_OF_A_TENANT:
            raise invalid(f"a tenant can have {_SETS_OF_A_TENANT} question sets; delete one first")
        source = _source(tenant, given, time.time())
        await self._entries.put(document_key(tenant, given.id), source, {})
        return _summary(source)

    async def of_tenant(self, tenant: str) -> list[QuestionSet]:
        found = [_summary(source) async for source in self._entries.find(matching(tenant=tenant), _SUMMARY)]
        return sorted(found, key=lambda each: each.id)

    async def everything(self) -> AsyncIterator[tuple[str, StoreQuestionSetRequest]]:
        """Each set of each tenant, one at a time."""
        async for found in self._entries.find(matching(), []):
            if source := (await self._entries.get(found["key"])).source:
                yield source["tenant"], _questions(source)

    async def stamp(self) -> str:
        """It changes whenever a set is stored or deleted."""
        versions = [
            (each["key"], each["update_time"]) async for each in self._entries.find(matching(), ["update_time"])
        ]
        return hashlib.sha256(repr(versions).encode()).hexdigest()

    async def delete(self, tenant: str, set_id: str) -> None:
        if not await self._entries.delete(document_key(tenant, set_id)):
            raise not_found(f"The question set {set_id}")

    async def erase_tenant(self, tenant: str) -> None:
        async for found in self._entries.find(matching(tenant=tenant), []):
            await self._entries.delete(found["key"])

    async def forget(self, record: Record) -> StoreReport:
        """Erases the evidence of each question that names a deleted document. It counts the questions."""
        return await self._forget(record.key)

    async def _forget_many(self, keys: list[str]) -> list[StoreReport]:
        reports = {
            key: StoreReport(store="questions", out_of_reach="the questions, and its id in them") for key in keys
        }
        async for found in self._entries.find({"terms": {"quoted": keys}}, []):
            source, condition = await self._entries.get(found["key"])
            if not source:
                continue
            stored, touched = _questions(source), list[str]()
            for question in stored.questions:
                if quoted := reports.keys() & _quoted(source["tenant"], question):
                    question.ClearField("evidence")
                    touched += quoted
            written = await self._entries.put(
                found["key"], _source(source["tenant"], stored, source["update_time"]), condition
            )
            for key in touched:
                reports[key].removed += written
                reports[key].remaining += not written
        return [reports[key] for key in keys]


def _quoted(tenant: str, question: Question) -> set[str]:
    return {document_key(tenant, document_id) for document_id in question.relevant if question.evidence}


def _source(tenant: str, stored: StoreQuestionSetRequest, update_time: float) -> Json:
    return {
        "tenant": tenant,
        "id": stored.id,
        "groups": list(stored.groups),
        "question_count": len(stored.questions),
        "update_time": update_time,
        "quoted": sorted({key for question in stored.questions for key in _quoted(tenant, question)}),
        "set": pack(stored),
    }


def _questions(source: Json) -> StoreQuestionSetRequest:
    return unpack(StoreQuestionSetRequest, source["set"])


def _summary(source: Json) -> QuestionSet:
    return QuestionSet(
        id=source["id"],
        groups=source.get("groups"),
        question_count=source["question_count"],
        update_time=timestamp(source["update_time"]),
    )
