"""The checks that a parse result meets before it is published. docs/gate.md lists their findings."""

import asyncio
from collections.abc import Iterable
from itertools import islice

from pressmark.v1.content_pb2 import Finding, ParsedDocument, SourceType
from pressmark.v1.source_pb2 import Preset
from pressmark_server.catalog.store import Catalog
from pressmark_server.catalog.v1.record_pb2 import Record, Version
from pressmark_server.gate.contradictions import Contradictions
from pressmark_server.gate.duplicates import Duplicates
from pressmark_server.gate.fingerprint_index import FingerprintIndex
from pressmark_server.gate.personal_data import find_personal_data
from pressmark_server.parse.verdict import MOST_OF_A_KIND
from pressmark_server.storage.blobs import Blobs
from pressmark_server.storage.cluster import Cluster


class Gate:
    def __init__(self, cluster: Cluster, catalog: Catalog, blobs: Blobs, prefix: str) -> None:
        self.fingerprints = FingerprintIndex(cluster, prefix)
        self._duplicates = Duplicates(catalog)
        self._contradictions = Contradictions(self.fingerprints, catalog, blobs)

    async def inspect(self, record: Record, version: Version, document: ParsedDocument) -> list[Finding]:
        """The findings to add to the parser's. A source's revision is also noted, for later comparisons."""
        findings = await self._duplicates.find(record, version)
        if document.source_type == SourceType.SOURCE_TYPE_TICKET or version.policy.preset == Preset.PRESET_TICKET:
            findings += await asyncio.to_thread(_screenful, find_personal_data(document))
        if version.revision.source_id:
            findings += _screenful(await self._contradictions.find(record, version, document))
        return findings


def _screenful(findings: Iterable[Finding]) -> list[Finding]:
    first = list(islice(findings, MOST_OF_A_KIND + 1))
    if first[MOST_OF_A_KIND:]:
        first[-1].message += " There may be more findings of this kind, which are not listed."
    return first
