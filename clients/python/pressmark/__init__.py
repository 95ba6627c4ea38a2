"""The Pressmark client. Its methods return the protobuf messages of `pressmark.v1`."""

from pressmark._requests import ingest_request
from pressmark._retries import at_rest
from pressmark.async_client import AsyncClient
from pressmark.channel import tls
from pressmark.client import Client
from pressmark.errors import (
    AuthenticationError,
    ConflictError,
    DeadlineError,
    InvalidRequestError,
    NotFoundError,
    PermissionDeniedError,
    PressmarkError,
    ResourceExhaustedError,
    UnavailableError,
)
from pressmark.filters import Field, Meta
from pressmark.v1.connector_pb2 import Connector, Sync, SyncState, WebSite
from pressmark.v1.content_pb2 import (
    Block,
    BlockType,
    Chunk,
    Finding,
    ImageContent,
    ImageKind,
    Location,
    OcrStatus,
    ParsedDocument,
    ParseStatus,
    SourceType,
    Verdict,
)
from pressmark.v1.correction_pb2 import BlockCorrection, CellCorrection
from pressmark.v1.document_pb2 import Access, Authority, Document, Labels, Revision
from pressmark.v1.document_service_pb2 import IngestRequest, IngestResult, RollbackAccess
from pressmark.v1.errors_pb2 import ErrorReason, Failure
from pressmark.v1.evaluation_service_pb2 import Question, QuestionSet
from pressmark.v1.index_service_pb2 import GateReport, Generation, GenerationState, IndexProfile
from pressmark.v1.job_pb2 import Batch, Job, JobKind, JobState, Outcome, Standing, TraceStep
from pressmark.v1.parse_service_pb2 import ChunkProfile, ParseOptions, ParseResponse, PdfPipeline, TicketFields
from pressmark.v1.report_service_pb2 import Dimension, Interval, LogEntry, Measure, QualityReport, Trace
from pressmark.v1.review_service_pb2 import ReviewItem, SuggestedAction
from pressmark.v1.search_service_pb2 import (
    ChunkStatus,
    ExplainResponse,
    Fate,
    Hit,
    LoggedSearch,
    Passage,
    SearchMode,
    SearchResponse,
)
from pressmark.v1.source_pb2 import Preset, Reviewers, ReviewPolicy, Source, TenantPolicy, VersionRule

__all__ = [
    "Access",
    "AsyncClient",
    "AuthenticationError",
    "Authority",
    "Batch",
    "Block",
    "BlockCorrection",
    "BlockType",
    "CellCorrection",
    "Chunk",
    "ChunkProfile",
    "ChunkStatus",
    "Client",
    "ConflictError",
    "Connector",
    "DeadlineError",
    "Dimension",
    "Document",
    "ErrorReason",
    "ExplainResponse",
    "Failure",
    "Fate",
    "Field",
    "Finding",
    "GateReport",
    "Generation",
    "GenerationState",
    "Hit",
    "ImageContent",
    "ImageKind",
    "IndexProfile",
    "IngestRequest",
    "IngestResult",
    "Interval",
    "InvalidRequestError",
    "Job",
    "JobKind",
    "JobState",
    "Labels",
    "Location",
    "LogEntry",
    "LoggedSearch",
    "Measure",
    "Meta",
    "NotFoundError",
    "OcrStatus",
    "Outcome",
    "ParseOptions",
    "ParseResponse",
    "ParseStatus",
    "ParsedDocument",
    "Passage",
    "PdfPipeline",
    "PermissionDeniedError",
    "Preset",
    "PressmarkError",
    "QualityReport",
    "Question",
    "QuestionSet",
    "ResourceExhaustedError",
    "ReviewItem",
    "ReviewPolicy",
    "Reviewers",
    "Revision",
    "RollbackAccess",
    "SearchMode",
    "SearchResponse",
    "Source",
    "SourceType",
    "Standing",
    "SuggestedAction",
    "Sync",
    "SyncState",
    "TenantPolicy",
    "TicketFields",
    "Trace",
    "TraceStep",
    "UnavailableError",
    "Verdict",
    "VersionRule",
    "WebSite",
    "at_rest",
    "ingest_request",
    "tls",
]
