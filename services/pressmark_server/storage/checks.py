"""Whether a cluster can keep Pressmark's promises, and what to change if it cannot."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress

from pressmark_server.errors import ServiceError, invalid
from pressmark_server.storage.cluster import (
    INDEX_SETTINGS,
    Cluster,
    Denied,
    Json,
    NotThere,
    Refused,
    Unreachable,
    failure,
    whole,
)

_OLDEST, _NEWEST_MAJOR = (2, 19), 3
_NODE_FIELDS = ",".join(f"nodes.*.{field}" for field in ("name", "version", "plugins.name", "modules.name", "settings"))
_CREDENTIALS = "check PRESSMARK_OPENSEARCH_USERNAME and _PASSWORD, _CLIENT_CERT or _AWS_REGION, and the user's role"
_SEGMENTS = "under segment replication a refresh does not reach the replicas"
# A setting, whether a value of it stands in the way, and what to do then.
_SETTINGS: list[tuple[str, Callable[[str], bool], str]] = [
    ("knn.plugin.enabled", lambda value: value == "false", "set it to true"),
    ("search.max_buckets", lambda value: int(value) < 1000, "raise it to 1000 or more"),
    ("search.allow_expensive_queries", lambda value: value == "false", "set it to true: listings page by range"),
    ("node.attr.remote_store.segment.repository", bool, f"use a cluster without remote-backed storage: {_SEGMENTS}"),
]


async def check_cluster(cluster: Cluster, prefix: str) -> str:
    """Describes the cluster, or raises an error with a line for each thing to change."""
    nodes = await _nodes(cluster)
    changed = await _changed_settings(cluster)
    problems = [problem for node in nodes for problem in _node_problems(node, changed)]
    problems += await _index_problems(cluster, prefix)
    if problems:
        raise invalid("\n".join(dict.fromkeys(problems)))
    if all(node["version"].startswith("2.") for node in nodes):
        cluster.bm25_factor = 2.2  # k1 + 1, which version 3 dropped.
    versions = " and ".join(sorted({node["version"] for node in nodes}))
    return f"version {versions} with the k-NN plugin, on {len(nodes)} node{'s' * (len(nodes) > 1)}"


async def check_writing(cluster: Cluster, prefix: str) -> None:
    """Takes a small index through its life, which finds a missing privilege, a block or a limit on shards."""
    index = f"{prefix}-doctor.{secrets.token_hex(4)}"
    vector = {"type": "knn_vector", "dimension": 2, "method": {"name": "hnsw", "engine": "lucene"}}
    await cluster.create(
        index, {"settings": {**INDEX_SETTINGS, "knn": True}, "mappings": {"properties": {"v": vector}}}
    )
    try:
        await cluster.call("POST", "/_aliases", {"actions": [{"add": {"index": index, "alias": f"{index}-write"}}]})
        (outcome,) = await cluster.bulk([{"index": {"_index": f"{index}-write", "_id": "1"}}, {"v": [0, 1]}])
        if "error" in outcome:
            raise failure(outcome)
        await cluster.refresh(index)
        await cluster.search(index, {"query": {"knn": {"v": {"vector": [0, 1], "k": 1}}}})
        whole(await cluster.call("POST", f"/{index}/_delete_by_query", {"query": {"match_all": {}}}))
    finally:
        await cluster.call("DELETE", f"/{index}")


async def _nodes(cluster: Cluster) -> list[Json]:
    try:
        found = await cluster.call(
            "GET", "/_nodes/_all/settings,plugins", filter_path=_NODE_FIELDS, flat_settings="true"
        )
    except Unreachable as error:
        raise ServiceError(error.reason, f"cannot reach PRESSMARK_OPENSEARCH_URL: {error.why}") from None
    except Denied as error:
        raise ServiceError(error.reason, f"{error}: {_CREDENTIALS}") from None
    except (NotThere, Refused):
        found = {}
    if not (isinstance(found, dict) and found.get("nodes")):
        raise invalid(
            "PRESSMARK_OPENSEARCH_URL does not lead to an OpenSearch that lists its nodes. "
            "Amazon's Serverless does not, and cannot be used: it has no refresh"
        )
    return list(found["nodes"].values())


async def _changed_settings(cluster: Cluster) -> Json:
    """Reading them takes a privilege that shows every index of the cluster, so a role may well lack it."""
    with suppress(Denied):
        found = await cluster.call("GET", "/_cluster/settings", flat_settings="true")
        return {**found.get("persistent", {}), **found.get("transient", {})}
    return {}


def _node_problems(node: Json, changed: Json) -> Iterator[str]:
    major, minor = map(int, node["version"].split(".")[:2])
    if (major, minor) < _OLDEST or major > _NEWEST_MAJOR:
        yield f"a node runs version {node['version']}; Pressmark needs OpenSearch 2.19 or 3.x"
    if {"name": "opensearch-knn"} not in node.get("plugins", []) + node.get("modules", []):
        yield f"the node {node['name']} lacks the k-NN plugin; run `opensearch-plugin install opensearch-knn` on it"
    settings = {**node.get("settings", {}), **changed}
    for name, is_wrong, remedy in _SETTINGS:
        if name in settings and is_wrong(settings[name]):
            yield f"OpenSearch's setting {name} is {settings[name]}; {remedy}"


async def _index_problems(cluster: Cluster, prefix: str) -> list[str]:
    found = await cluster.call("GET", f"/{prefix}-*/_settings/index.replication.type", flat_settings="true")
    return [
        f"the index {index} has index.replication.type SEGMENT; restore it with DOCUMENT: {_SEGMENTS}"
        for index, state in found.items()
        if state["settings"].get("index.replication.type") == "SEGMENT"
    ]
