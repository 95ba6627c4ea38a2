"""Jobs that have left their record. The log holds ids, states and reasons, and nothing of any document."""

import asyncio
from base64 import b64decode, b64encode

from pressmark.v1.job_pb2 import Job, JobState
from pressmark_server.catalog import fields, jobs
from pressmark_server.catalog.store import Catalog
from pressmark_server.catalog.v1.record_pb2 import Record
from pressmark_server.errors import not_found
from pressmark_server.storage.batcher import Batcher
from pressmark_server.storage.cluster import INDEX_SETTINGS, Cluster, Json, failure

_BATCH = 1000


class JobLog:
    def __init__(self, cluster: Cluster, catalog: Catalog, prefix: str) -> None:
        self._cluster, self._catalog = cluster, catalog
        self._index = f"{prefix}-log"
        self._alias = f"{self._index}-write"
        self._read = Batcher(self._read_many, limit=_BATCH, lanes=2)
        self._write = Batcher(self._write_many, limit=_BATCH)

    async def create(self) -> None:
        mappings = {"dynamic": "strict", "properties": {**fields.JOB_MAPPING, "job": {"type": "binary"}}}
        await self._cluster.create(
            self._index, {"settings": INDEX_SETTINGS, "mappings": mappings, "aliases": {self._alias: {}}}
        )

    async def copy_outbox(self, record: Record) -> None:
        """A job in the outbox has ended, so copying it twice, or late, changes nothing."""
        await asyncio.gather(*(self._write((record, job)) for job in record.outbox))

    async def get(self, tenant: str, job_id: str) -> Job:
        """A job as of now. The record is read first, because a job leaves it only once it is in the log."""
        if key := jobs.key_of(job_id):
            record = await self._catalog.get(key)
            if record.tenant == tenant and (job := jobs.find_job(record, job_id) or await self._read(job_id)):
                return job
        raise not_found("The job")

    async def page(
        self, tenant: str, key: str | None, state: JobState.ValueType, size: int, after: str | None
    ) -> tuple[list[Job], str | None]:
        """Jobs from the records and the log alike, newest first, and where the next page starts."""
        # The catalog first: a job that has left its record by then is in the log.
        await self._catalog.refresh(None)
        await self._cluster.refresh(self._index)
        source = {"terms": {"field": f"jobs.{JobState.Name(state)}", "order": "desc"}}
        composite: Json = {"size": size, "sources": [{"job": source}], **({"after": {"job": after}} if after else {})}
        body = {
            "size": 0,
            "query": fields.matching(tenant=tenant, key=key),
            "aggs": {"jobs": {"composite": composite}},
        }
        answer = await self._cluster.search(f"{self._catalog.index},{self._index}", body)
        places = [bucket["key"]["job"] for bucket in answer["aggregations"]["jobs"]["buckets"]]
        found = await asyncio.gather(*(self.get(tenant, place.partition("/")[2]) for place in places))
        return [job for job in found if not state or job.state == state], places[-1] if len(places) == size else None

    async def _read_many(self, ids: list[str]) -> list[Job | Exception | None]:
        answer = await self._cluster.call("POST", f"/{self._index}/_mget", {"ids": ids}, _source_includes="job")
        return [failure(found) if "error" in found else _job(found) for found in answer["docs"]]

    async def _write_many(self, entries: list[tuple[Record, Job]]) -> list[Exception | None]:
        lines: list[Json] = []
        for record, job in entries:
            source = {**fields.of_jobs(record, [job]), "job": b64encode(job.SerializeToString()).decode()}
            lines += [{"index": {"_index": self._alias, "_id": job.id}}, source]
        outcomes = await self._cluster.bulk(lines, require_alias="true")
        return [failure(item) if "error" in item else None for item in outcomes]


def _job(found: Json) -> Job | None:
    return Job.FromString(b64decode(found["_source"]["job"])) if found["found"] else None
