"""SearchService."""

import structlog

from pressmark.v1 import search_service_pb2 as pb
from pressmark_server.access.identity import Identity
from pressmark_server.errors import invalid
from pressmark_server.search.reader import Reader
from pressmark_server.search.searcher import Searcher

_log = structlog.get_logger()


class SearchService:
    def __init__(self, searcher: Searcher, reader: Reader) -> None:
        self._searcher, self._reader = searcher, reader

    async def Search(self, caller: Identity, request: pb.SearchRequest) -> pb.SearchResponse:
        if request.query.isspace():  # The rule in the .proto file knows only ASCII's white space.
            raise invalid("query: the query is empty")
        response = await self._searcher.search(caller, request)
        _log.info("searched", search_id=response.search_id, tenant=caller.tenant, hits=len(response.hits))
        return response

    async def GetChunk(self, caller: Identity, request: pb.GetChunkRequest) -> pb.GetChunkResponse:
        return await self._reader.resolve(caller, request.chunk_id)
