"""The steps that make a revision searchable: parse, build, publish."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress

from pressmark.v1.content_pb2 import Finding, ParsedDocument, Verdict
from pressmark.v1.errors_pb2 import ErrorReason, Failure
from pressmark.v1.job_pb2 import JobState, Progress
from pressmark.v1.parse_service_pb2 import ParseRequest, ParseResponse
from pressmark_server.catalog import changes, garbage, governance, review, versions, work
from pressmark_server.catalog.record import (
    active,
    chunk_labels,
    current_generations,
    digest,
    document_key,
    takes_effect_later,
)
from pressmark_server.catalog.v1.record_pb2 import Build, Parsed, Record, Stated, Step, Version
from pressmark_server.errors import ServiceError
from pressmark_server.index.blame import blaming
from pressmark_server.index.chunks import BuildId, passage_hash
from pressmark_server.index.facets import chunk_terms
from pressmark_server.index.generations import Generation
from pressmark_server.index.lease import Lease
from pressmark_server.index.stores import Stores
from pressmark_server.index.writer import ChunkWriter, Draft
from pressmark_server.parse.service import Parser
from pressmark_server.sources.statements import read_statements
from pressmark_server.telemetry.traces import span

_HELD = "A reviewer must approve or reject it. Or mend what the findings name, and upload it again."


class _Rejected(Exception):
    """No retry would make this revision fit to publish."""

    def __init__(self, cause: Finding, findings: list[Finding]) -> None:
        super().__init__(cause.message)
        self.cause, self.findings = cause, findings


@contextmanager
def _lost_as_rejected() -> Iterator[None]:
    try:
        yield
    except ServiceError as error:
        if error.reason != ErrorReason.ERROR_REASON_BLOB_LOST:
            raise
        raise _Rejected(
            Finding(reason=error.reason, message=error.message, next_action="Upload the file again."), []
        ) from None


class Builder:
    def __init__(self, stores: Stores, parser: Parser) -> None:
        self._stores, self._parser = stores, parser
        self._writer = ChunkWriter(stores.cluster, stores.chunks, stores.embedders)

    async def ingest(self, lease: Lease) -> None:
        version = lease.record.versions[-1]
        try:
            document = await self._parse(lease, version)
            if not await self._judge(lease, version, document):
                return
            if review.needs_review(version):
                await lease.end(
                    lambda record, now: work.put_to_rest(record, JobState.JOB_STATE_NEEDS_REVIEW, _HELD, now)
                )
            elif takes_effect_later(version.revision, time.time()):
                await lease.end(lambda record, now: work.put_to_rest(record, JobState.JOB_STATE_SCHEDULED, "", now))
            else:
                await self._build_and_publish(lease, version, document)
        except _Rejected as rejected:
            cause, findings = rejected.cause, rejected.findings
            failure = Failure(reason=cause.reason, message=cause.message)
            await lease.end(lambda record, now: work.fail(record, failure, cause.next_action, findings, now))

    async def repair(self, lease: Lease) -> None:
        version = active(lease.record)
        assert version is not None
        await self._build_and_publish(lease, version, None)

    async def replace(self, lease: Lease) -> None:
        """Comes after the publish, so that a revision which fails or is superseded takes nothing away."""
        tenant, by = lease.record.tenant, lease.record.document_id

        async def expire(document_id: str, since: float) -> None:
            key = document_key(tenant, document_id)
            await self._stores.catalog.change(key, lambda record: changes.expire(record, by, since, time.time()))

        await asyncio.gather(*(expire(*replaced) for replaced in lease.record.replacing.items()))
        await lease.end(work.finish_replacing)

    async def _judge(self, lease: Lease, version: Version, document: ParsedDocument) -> bool:
        """Applies the source's policy and the gate to `version`. Returns False if it has ended as too old."""
        zone, kept = version.policy.time_zone, self._stores.settings.kept_revisions
        stated: dict[int, Stated] = {}
        if version.HasField("policy"):
            stated[version.revision.number] = await asyncio.to_thread(read_statements, document, zone)
            versions.take_stated(version, stated[version.revision.number])
            for rival in governance.unread_rivals(lease.record):
                stated[rival.revision.number] = await self._statements_of(lease, rival, zone)
        with span("gate"):
            inspection = await self._stores.gate.inspect(lease.record, version, document)
        if not (stated or inspection or version.inspection):
            return True

        def rule(record: Record, now: float) -> bool:
            is_newest = governance.judge(record, stated, inspection, kept, now)
            version.CopyFrom(record.versions[-1])
            return is_newest

        return await lease.end(rule)

    async def _statements_of(self, lease: Lease, rival: Version, zone: str) -> Stated:
        """A file that cannot be read says nothing."""
        with suppress(_Rejected), _lost_as_rejected():
            document = (await self._read(lease, rival, Progress())).document
            return await asyncio.to_thread(read_statements, document, zone)
        return Stated()

    async def _read(self, lease: Lease, version: Version, progress: Progress) -> ParseResponse:
        content = await self._stores.original(lease.key, version)
        request = ParseRequest(filename=version.revision.filename, content=content, options=version.options)
        with span("parse"):
            return await self._parser.parse(request, progress)

    async def _parse(self, lease: Lease, version: Version) -> ParsedDocument:
        with _lost_as_rejected():
            if version.HasField("parsed"):
                lease.parsed = version.parsed
                return await self._stores.parsed(lease.key, version)
            answer = await self._read(lease, version, lease.progress)
        document = answer.document
        if answer.verdict == Verdict.VERDICT_REJECT:
            raise _Rejected(next(finding for finding in document.findings if finding.reason), list(document.findings))
        blob = garbage.parsed_name(lease.record)
        await self._stores.blobs.put(lease.key, blob, document.SerializeToString())
        lease.parsed = parsed = Parsed(blob=blob, summary=versions.summary_of(document))
        version.parsed.CopyFrom(parsed)
        return document

    async def _build_and_publish(self, lease: Lease, version: Version, document: ParsedDocument | None) -> None:
        generations = self._stores.generations
        kept = current_generations(lease.record) if lease.record.lease.step == Step.STEP_REPAIR else set()
        builds: dict[str, Build] = {}

        async def publish(record: Record) -> bool:
            lease.check(record)
            # The record first, then the generations. A rebuild does the reverse, so one of the two sees the other.
            live = (await generations.now()).live
            if covered := kept.union(builds).issuperset(live):
                work.publish(record, builds, live, time.time())
            return covered

        while True:
            live = (await generations.recent()).live.values()
            # The serving one first: if it succeeds, a failure in another is no outage.
            for generation in sorted(live, key=lambda generation: not generation.serving):
                if generation.name not in kept.union(builds):
                    document = document or await self._stored_parse(lease, version, generation)
                    with blaming(generation), span("build"):
                        builds[generation.name] = await self._build(lease, version, document, generation)
            if await self._stores.catalog.change(lease.key, publish):
                return

    async def _stored_parse(self, lease: Lease, version: Version, generation: Generation) -> ParsedDocument:
        """A lost blob means that the generation can never be complete. An outage of the blob store does not."""
        try:
            return await self._stores.parsed(lease.key, version)
        except ServiceError as error:
            with nullcontext() if error.failure.retryable else blaming(generation):
                raise

    async def _build(self, lease: Lease, version: Version, document: ParsedDocument, generation: Generation) -> Build:
        record = lease.record
        chunks = await self._stores.cut(document, version.options, generation)
        if not chunks:
            cause = Finding(reason=ErrorReason.ERROR_REASON_EMPTY_FILE, message="The file has no text to index.")
            raise _Rejected(cause, list(document.findings))
        for ordinal, chunk in enumerate(chunks):
            chunk.id = f"{record.document_id}:{version.revision.number}:{ordinal}:{passage_hash(chunk)}"
        labels = chunk_labels(version)
        facets = chunk_terms(record.document_id, version)
        draft = Draft(BuildId(record.key, record.lease.number), record.tenant, document.title, labels, chunks, facets)
        lease.progress.total_chunks += len(chunks)
        await self._writer.write(generation, draft, lease.progress, resuming=record.HasField("trouble"))
        return Build(number=record.lease.number, chunk_count=len(chunks), labels=digest(labels))
