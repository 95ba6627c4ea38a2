"""ParseService, as callers see it: the parse service's answer, with the serving generation's chunks."""

from pressmark.v1.parse_service_pb2 import ParseRequest, ParseResponse
from pressmark_server.access.identity import Identity
from pressmark_server.index.stores import Stores
from pressmark_server.parse.service import Parser


class ParseService:
    def __init__(self, stores: Stores, parser: Parser) -> None:
        self._stores, self._parser = stores, parser

    async def Parse(self, caller: Identity, request: ParseRequest) -> ParseResponse:
        response = await self._parser.parse(request)
        serving = (await self._stores.generations.recent()).serving
        response.chunks.extend(await self._stores.cut(response.document, request.options, serving))
        return response
