"""SearchService."""

import asyncio

import structlog

from pressmark.v1 import search_service_pb2 as pb
from pressmark_server.access.identity import Identity
from pressmark_server.index.stores import Stores
from pressmark_server.right_of_way import searching
from pressmark_server.search.explain import Explainer
from pressmark_server.search.reader import Reader
from pressmark_server.search.searcher import Searcher

_log = structlog.get_logger()


class SearchService:
    def __init__(self, stores: Stores, reader: Reader) -> None:
        self._searches, self._searcher, self._reader = stores.searches, Searcher(stores), reader
        self._explainer = Explainer(stores, self._searcher)

    async def Search(self, caller: Identity, request: pb.SearchRequest) -> pb.SearchResponse:
        with searching():
            response = await self._searcher.search(caller, request)
        # Once the answer is on its way, and before any later call is read.
        asyncio.get_running_loop().call_soon(self._note, caller, response)
        return response

    async def GetChunk(self, caller: Identity, request: pb.GetChunkRequest) -> pb.GetChunkResponse:
        return await self._reader.resolve(caller, request.chunk_id)

    async def Explain(self, caller: Identity, request: pb.ExplainRequest) -> pb.ExplainResponse:
        return await self._explainer.explain(caller, request)

    async def GetSearch(self, caller: Identity, request: pb.GetSearchRequest) -> pb.LoggedSearch:
        return await self._searches.get(caller.tenant, request.search_id)

    def _note(self, caller: Identity, response: pb.SearchResponse) -> None:
        self._searches.add(caller, response)
        _log.info("searched", search_id=response.search_id, tenant=caller.tenant, hits=len(response.hits))
