"""A chunk, with all that its record says about where it came from."""

from pressmark.v1.content_pb2 import Chunk
from pressmark.v1.search_service_pb2 import Hit
from pressmark_server.catalog import jobs
from pressmark_server.catalog.record import active, authority, version_label
from pressmark_server.catalog.v1.record_pb2 import Record
from pressmark_server.search.ranking import Candidate


def make_hit(record: Record, chunk: Chunk) -> Hit:
    version = active(record)
    assert version is not None
    revision, summary = version.revision, version.parsed.summary
    hit = Hit(
        chunk=chunk,
        document_id=record.document_id,
        revision=revision.number,
        title=summary.title,
        filename=revision.filename,
        version_label=version_label(version),
        effective_time=revision.effective_time,
        authority=authority(version),
        quality_score=summary.quality_score,
        url=revision.url or summary.url,
        fetch_time=revision.fetch_time if revision.HasField("fetch_time") else None,
        source_id=revision.source_id,
        trace_id=revision.trace_id,
        newer_revision_waiting=jobs.is_unpublished(record),
    )
    hit.metadata.update(summary.metadata)
    hit.metadata.MergeFrom(revision.labels.metadata)
    return hit


def scored_hit(record: Record, chunk: Chunk, candidate: Candidate) -> Hit:
    hit = make_hit(record, chunk)
    hit.score, hit.relevance = candidate.score, candidate.relevance
    hit.keyword_score, hit.vector_score = candidate.keyword_score or 0, candidate.cosine or 0
    return hit
