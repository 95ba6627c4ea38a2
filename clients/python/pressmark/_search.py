"""Finding passages."""

from collections.abc import Iterable

from pressmark._calls import Call, Calls, call
from pressmark.v1 import search_service_pb2 as searches
from pressmark.v1.document_pb2 import Authority
from pressmark.v1.search_service_pb2_grpc import SearchServiceStub


class SearchCalls(Calls):
    @call
    def search(
        self, query: str, top_k: int = 10, *, authorities: Iterable[Authority.ValueType] = ()
    ) -> Call[searches.SearchResponse]:
        """The passages that the caller may read, best first. Only official documents answer by default."""
        return Call(
            self._stub(SearchServiceStub).Search,
            searches.SearchRequest(query=query, top_k=top_k, authorities=authorities),
        )

    @call
    def get_chunk(self, chunk_id: str) -> Call[searches.GetChunkResponse]:
        """Whether a hit's chunk still stands, was replaced, or is withdrawn."""
        return Call(self._stub(SearchServiceStub).GetChunk, searches.GetChunkRequest(chunk_id=chunk_id))
