"""Which indices a backup holds, by what follows the prefix, and how one is read whole."""

from collections.abc import AsyncGenerator
from contextlib import suppress

from pressmark_server.errors import ServiceError, unavailable
from pressmark_server.storage.cluster import Cluster, Json, NotThere, whole

CATALOG = "catalog"
# They are copied one after another while the service runs, so the order matters. A sync's notes must be no newer than
# the catalog, or a file would pass for ingested. The rest must be no older: a record names its source, counts on a
# purge having reached the questions, and forgets a job once the log has it.
COPIED = ("syncs", "sync-notes", CATALOG, "sources", "questions", "log", "searches")
MADE_ON_FIRST_USE = ("syncs", "sync-notes", "questions")
# Besides the generations. A restore drops these, and they are made again. The console's sessions are left alone.
DERIVED = ("fingerprints", "verdicts")

# A record can reach some hundreds of kilobytes, and a question set megabytes.
_PAGE, _PAGE_OF = 500, {"questions": 10}
_KEPT_OPEN = "10m"


async def describe(cluster: Cluster, index: str) -> Json | None:
    """Its aliases, mappings and settings, if it exists."""
    with suppress(NotThere):
        state: Json = (await cluster.call("GET", f"/{index}"))[index]
        return state
    return None


async def pages(cluster: Cluster, prefix: str, name: str) -> AsyncGenerator[list[Json]]:
    """All the entries as of one moment after this call began. Each has an `id` and a `source`."""
    await cluster.refresh(index := f"{prefix}-{name}")
    # A record's other fields are derived from it.
    body = {"size": _PAGE_OF.get(name, _PAGE), "sort": ["_doc"], "_source": ["record"] if name == CATALOG else True}
    answer = await cluster.call(
        "POST", f"/{index}/_search", body, scroll=_KEPT_OPEN, allow_partial_search_results="false"
    )
    left = answer["hits"]["total"]["value"]
    try:
        while hits := whole(answer)["hits"]["hits"]:
            left -= len(hits)
            yield [{"id": hit["_id"], "source": hit["_source"]} for hit in hits]
            answer = await cluster.call(
                "POST", "/_search/scroll", {"scroll": _KEPT_OPEN, "scroll_id": answer["_scroll_id"]}
            )
    finally:
        with suppress(ServiceError):
            await cluster.call("DELETE", "/_search/scroll", {"scroll_id": answer["_scroll_id"]})
    if left:
        raise unavailable("OpenSearch")
