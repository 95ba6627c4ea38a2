"""The public gRPC server."""

from contextlib import AbstractAsyncContextManager
from typing import TypeAlias

from pressmark.v1 import (
    document_service_pb2,
    evaluation_service_pb2,
    index_service_pb2,
    job_service_pb2,
    parse_service_pb2,
    report_service_pb2,
    review_service_pb2,
    search_service_pb2,
    source_service_pb2,
)
from pressmark_server.access.limits import Rates
from pressmark_server.access.tokens import Verifier
from pressmark_server.api.calls import handlers
from pressmark_server.api.documents import DocumentService
from pressmark_server.api.evaluation import EvaluationService
from pressmark_server.api.index import IndexService
from pressmark_server.api.jobs import JobService
from pressmark_server.api.parse import ParseService
from pressmark_server.api.reports import ReportService
from pressmark_server.api.review import ReviewService
from pressmark_server.api.search import SearchService
from pressmark_server.api.sources import SourceService
from pressmark_server.errors import invalid
from pressmark_server.index.intake import Intake
from pressmark_server.index.stores import Stores
from pressmark_server.listening import Handler, listening
from pressmark_server.parse.service import Parser
from pressmark_server.search.reader import Reader
from pressmark_server.settings import Settings

Services: TypeAlias = dict[str, dict[str, Handler]]

# 3,000 groups with names of 100 bytes make a token of 400 KB.
_HEADER_BYTES = 2**20
_OPTIONS = [
    ("grpc.max_receive_message_length", 16 * 2**20 + 2**16),
    ("grpc.max_metadata_size", _HEADER_BYTES),
    ("grpc.absolute_max_metadata_size", _HEADER_BYTES),
]


def api_services(stores: Stores, parser: Parser) -> Services:
    if not stores.settings.issuers:
        raise invalid("set PRESSMARK_ISSUERS: with no issuer, no token can be accepted")
    verifier, intake, reader = Verifier(stores.settings), Intake(stores), Reader(stores, parser)
    rates = Rates(stores.settings)
    servicers = {
        document_service_pb2: DocumentService(stores, intake, reader),
        search_service_pb2: SearchService(stores, reader),
        job_service_pb2: JobService(stores, intake),
        parse_service_pb2: ParseService(stores, parser),
        review_service_pb2: ReviewService(stores, intake, reader),
        source_service_pb2: SourceService(stores),
        index_service_pb2: IndexService(stores, intake),
        report_service_pb2: ReportService(stores),
        evaluation_service_pb2: EvaluationService(stores),
    }
    return {
        service.full_name: handlers(service, servicer, verifier, rates)
        for module, servicer in servicers.items()
        for service in module.DESCRIPTOR.services_by_name.values()
    }


def serve_api(settings: Settings, listen: str, services: Services) -> AbstractAsyncContextManager[str]:
    """Yields the address that it listens on."""
    return listening(settings, listen, services, _OPTIONS)
