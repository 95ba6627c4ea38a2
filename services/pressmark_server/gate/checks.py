"""The checks that a parse result meets before it is published."""

from pressmark.v1.content_pb2 import Finding, ParsedDocument
from pressmark_server.catalog.store import Catalog
from pressmark_server.catalog.v1.record_pb2 import Record, Version
from pressmark_server.storage.blobs import Blobs
from pressmark_server.storage.cluster import Cluster


class Gate:
    def __init__(self, cluster: Cluster, catalog: Catalog, blobs: Blobs, prefix: str) -> None:
        self._cluster, self._catalog, self._blobs, self._prefix = cluster, catalog, blobs, prefix

    async def inspect(self, record: Record, version: Version, document: ParsedDocument) -> list[Finding]:
        """The findings to add to the parser's."""
        return []
