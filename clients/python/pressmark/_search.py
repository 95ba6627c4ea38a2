"""Finding passages."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypedDict, TypeVar, Unpack

from pressmark._calls import Call, Calls, call
from pressmark._requests import Names, _invalid, _names
from pressmark.filters import Where, as_filter
from pressmark.v1 import search_service_pb2 as searches
from pressmark.v1.document_pb2 import Authority
from pressmark.v1.search_service_pb2 import Expansion, SearchMode
from pressmark.v1.search_service_pb2_grpc import SearchServiceStub

_Value = TypeVar("_Value")

MODES = {
    "hybrid": SearchMode.SEARCH_MODE_HYBRID,
    "keyword": SearchMode.SEARCH_MODE_KEYWORD,
    "vector": SearchMode.SEARCH_MODE_VECTOR,
}
EXPANSIONS = {
    "merge": Expansion.EXPANSION_MERGE,
    "neighbors": Expansion.EXPANSION_NEIGHBORS,
    "section": Expansion.EXPANSION_SECTION,
}


class SearchOptions(TypedDict, total=False):
    """The fields of SearchRequest, where `where` is its filter and `expand` its expansion."""

    where: "Where | None"
    authorities: Iterable[Authority.ValueType]
    mode: Literal["hybrid", "keyword", "vector"] | None
    rerank: bool
    max_per_document: int | None
    min_relevance: float | None
    highlight: bool
    expand: Literal["merge", "neighbors", "section"] | None
    token_budget: int | None


class SearchCalls(Calls):
    @call
    def search(self, query: str, top_k: int = 10, **options: Unpack[SearchOptions]) -> Call[searches.SearchResponse]:
        """The passages that the caller may read, best first. Only official documents answer by default."""
        return Call(self._stub(SearchServiceStub).Search, _request(query, top_k, options))

    @call
    def get_chunk(self, chunk_id: str) -> Call[searches.GetChunkResponse]:
        """Whether a hit's chunk still stands, was replaced, or is withdrawn."""
        return Call(self._stub(SearchServiceStub).GetChunk, searches.GetChunkRequest(chunk_id=chunk_id))

    @call
    def explain(
        self,
        document_id: str,
        query: str,
        top_k: int = 10,
        *,
        groups: Names = (),
        user: str = "",
        containing: str = "",
        **options: Unpack[SearchOptions],
    ) -> Call[searches.ExplainResponse]:
        """Why that search, by someone in these groups, does or does not return the document. For admins."""
        request = searches.ExplainRequest(
            search=_request(query, top_k, options),
            document_id=document_id,
            groups=_names(groups),
            user=user,
            containing=containing,
        )
        return Call(self._stub(SearchServiceStub).Explain, request)

    @call
    def get_search(self, search_id: str) -> Call[searches.LoggedSearch]:
        """Who made a search, and which chunks it returned. For admins."""
        return Call(self._stub(SearchServiceStub).GetSearch, searches.GetSearchRequest(search_id=search_id))


def _request(query: str, top_k: int, options: SearchOptions) -> searches.SearchRequest:
    # A misspelled `where` must not become a search with no filter.
    if unknown := options.keys() - SearchOptions.__optional_keys__:
        raise TypeError(f"a search has no option {', '.join(sorted(unknown))}")
    return searches.SearchRequest(
        query=query,
        top_k=top_k,
        filter=as_filter(options.get("where")),
        authorities=options.get("authorities"),
        mode=_choice("mode", options.get("mode"), MODES) or SearchMode.SEARCH_MODE_UNSPECIFIED,
        rerank=options.get("rerank", False),
        max_per_document=options.get("max_per_document") or 0,
        min_relevance=options.get("min_relevance") or 0,
        highlight=options.get("highlight", False),
        expansion=_choice("expand", options.get("expand"), EXPANSIONS) or Expansion.EXPANSION_UNSPECIFIED,
        token_budget=options.get("token_budget") or 0,
    )


def _choice(option: str, name: str | None, choices: Mapping[str, _Value]) -> _Value | None:
    if name is not None and name not in choices:
        raise _invalid(f"{option} must be one of {', '.join(choices)}")
    return None if name is None else choices[name]
