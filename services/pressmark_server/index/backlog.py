"""What waits in the whole installation, for the metrics."""

import time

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
    figures = {"held_documents": found["held"]["doc_count"]}
    for name in groups:
        figures[f"{name}_documents"] = found[name]["doc_count"]
        figures[f"{name}_age_seconds"] = max(0, now - (found[name]["first"]["value"] or now))
    BACKLOG.report(figures)
