"""Reads what is left in the indices, the blob folder and the logs, past the API."""

import json
from base64 import b64decode
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from opensearchpy import OpenSearch
from opensearchpy.helpers import scan

from pressmark.v1.content_pb2 import Chunk
from pressmark_server.catalog.v1.record_pb2 import Record
from soaking.callers import origin
from soaking.history import MARKER, Remains
from soaking.roles import Deployment


def audit(deployment: Deployment, urls: list[str], logs: Iterable[Path]) -> Remains:
    remains = Remains()
    with closing(OpenSearch(urls, timeout=60)) as cluster:
        cluster.indices.refresh()
        for index, state in cluster.indices.get(index=f"{deployment.index_prefix}*").items():
            binary = [name for name, field in state["mappings"]["properties"].items() if field.get("type") == "binary"]
            sources = [hit["_source"] for hit in scan(cluster, index=index)]
            remains.stored_markers[index] = _markers(_all_bytes(source, binary) for source in sources)
            if index.endswith("-catalog"):
                _note_records(remains, sources)
            elif "-chunks." in index:
                passages = remains.chunks[index] = {}
                for chunk in (Chunk.FromString(b64decode(source["chunk"])) for source in sources):
                    passages.setdefault(origin(chunk)[0], []).append(chunk.text)
    blobs = [path for path in deployment.blob_folder.rglob("*") if path.is_file()]
    remains.blobs = {path.name for path in blobs if not path.parents[1].name.endswith("-revocations")}
    remains.stored_markers["the blob store"] = _markers(map(_unless_gone, blobs))
    remains.logged_markers = {str(path): _markers([path.read_bytes()]) for path in logs}
    return remains


def logged_faults(deployment: Deployment) -> list[str]:
    """The log lines that tell of a fault in Pressmark itself, rather than of an outage."""
    return [
        f"{path.name}: {line}"
        for path in sorted(deployment.log_folder.iterdir())
        for line in path.read_text().splitlines()
        if '"level": "error"' in line or '"fault":' in line or line.startswith("Traceback")
    ]


def _note_records(remains: Remains, sources: list[dict]) -> None:
    for source in sources:
        record = Record.FromString(b64decode(source["record"]))
        names = (name for version in record.versions for name in (version.original, version.parsed.blob))
        remains.named_blobs.update(f"{record.key}.{name}" for name in names if name)
        if "due" in source:
            remains.busy.add(record.document_id)


def _all_bytes(source: dict, binary: list[str]) -> bytes:
    return b" ".join([json.dumps(source).encode(), *(b64decode(source.get(field, "")) for field in binary)])


def _markers(contents: Iterable[bytes]) -> set[int]:
    return {int(number) for content in contents for number in MARKER.findall(content)}


def _unless_gone(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return b""
