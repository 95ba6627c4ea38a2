"""Questions that need no labels: sentences of chunks picked at random, each of which should find itself whole."""

import random
import time
from typing import NamedTuple

from pressmark_server.access.identity import Identity
from pressmark_server.catalog.record import readable
from pressmark_server.catalog.v1.record_pb2 import Record
from pressmark_server.evaluation.measures import sentences
from pressmark_server.index.chunks import BuildId
from pressmark_server.index.generations import Generation
from pressmark_server.index.stores import Stores

# Enough to tell a fall of 0.15 from noise, in 800 searches.
_CHUNKS = 200
# A shorter sentence is found everywhere. A longer one, of over 60 tokens or so, may be cut by a sound chunker.
_SHORTEST_BYTES, _LONGEST_BYTES = 24, 240


class Probe(NamedTuple):
    reader: Identity
    sentence: str


async def sample(stores: Stores, generation: Generation) -> list[Probe]:
    body = {
        "query": {"function_score": {"random_score": {}}},
        "size": _CHUNKS,
        "_source": False,
        "docvalue_fields": ["ref"],
    }
    refs = [hit["fields"]["ref"][0] for hit in (await stores.cluster.search(generation.alias, body))["hits"]["hits"]]
    builds = [BuildId.parse(ref) for ref in refs]
    records = await stores.catalog.get_many([build.key for build in builds])
    probes = []
    for build, record, chunk in zip(builds, records, await stores.chunks.get(generation, refs), strict=True):
        is_current = generation.name in record.builds and record.builds[generation.name].number == build.number
        if chunk and is_current and (reader := _reader(record)) and (sentence := _sentence(chunk.text)):
            probes.append(Probe(reader, sentence))
    return probes


def _reader(record: Record) -> Identity | None:
    """Someone who may read the document, since no search sees past its caller's access."""
    groups = frozenset(access.allow[0] for access in record.access if access.allow)
    user = next((user for access in record.access for user in access.allow_users), "")
    reader = Identity(user, record.tenant, groups, frozenset())
    return reader if readable(record, reader, time.time()) else None


def _sentence(text: str) -> str:
    every = sentences(text)
    fitting = [sentence for sentence in every if _SHORTEST_BYTES <= len(sentence.encode()) <= _LONGEST_BYTES]
    if fitting:
        return random.choice(fitting)
    return max(every, key=len, default="").encode()[: _LONGEST_BYTES // 4].decode(errors="ignore")
