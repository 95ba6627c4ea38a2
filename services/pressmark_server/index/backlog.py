"""What waits in the whole installation, for the metrics."""

import time
from contextlib import suppress

from prometheus_client import REGISTRY

from pressmark_server.catalog import fields
from pressmark_server.index.stores import Stores
from pressmark_server.storage.cluster import Json
from pressmark_server.telemetry.metrics import BACKLOG

# As often as the catalog refreshes by itself.
BACKLOG_SECONDS = 5


def _waiting(field: str) -> Json:
    return {"filter": {"exists": {"field": field}}, "aggs": {"first": {"min": {"field": field}}}}


async def measure_backlog(stores: Stores) -> None:
    groups = {"backlog": _waiting("waiting_since"), "purge_backlog": _waiting("purging_since")}
    held = fields.flagged("held")
    query = {"bool": {"should": [held, *(group["filter"] for group in groups.values())]}}
    body = {"size": 0, "query": query, "aggs": {**groups, "held": {"filter": held}}}
    found, now = (await stores.cluster.search(stores.catalog.index, body))["aggregations"], time.time()
    for name in groups:
        BACKLOG[f"{name}_documents"].set(found[name]["doc_count"])
        BACKLOG[f"{name}_age_seconds"].set(max(0, now - (found[name]["first"]["value"] or now)))
    BACKLOG["held_documents"].set(found["held"]["doc_count"])
    BACKLOG["backlog_read_timestamp_seconds"].set(now)
    for gauge in BACKLOG.values():
        with suppress(ValueError):  # It is registered already.
            REGISTRY.register(gauge)
