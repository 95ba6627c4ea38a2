"""How a chunk is stored."""

from pressmark.v1.index_service_pb2 import IndexProfile
from pressmark_server.index.analysis import analysis_settings, text_properties
from pressmark_server.storage.cluster import INDEX_SETTINGS, Json

_KEYWORD = {"type": "keyword"}
_FILTER = {"type": "keyword", "doc_values": False}


def index_settings(profile: IndexProfile) -> Json:
    return {
        **INDEX_SETTINGS,
        "number_of_shards": profile.shards,
        # Workers refresh before they publish, and nothing else needs one.
        "refresh_interval": "-1",
        # A refresh would wait for the merge of small segments that it starts, and a publish for the refresh.
        "merge_on_flush.max_full_flush_merge_wait_time": "1ms",
        "knn": True,
        # Vectors are read back from `_source` for reuse, and the derived kind can be wrong (k-NN issue 3191).
        "knn.derived_source.enabled": False,
        "analysis": analysis_settings(),
        # Highlighting analyses a whole answer at once: up to 200 chunks, and their passages.
        "analyze.max_token_count": 1_000_000,
    }


def chunk_properties(profile: IndexProfile, dimension: int) -> Json:
    return {
        # `key-build-ordinal`, the same as `_id`, which cannot be read without opening the stored chunk.
        "ref": {"type": "keyword", "index": False},
        "key": _FILTER,
        "build": _KEYWORD,
        "ordinal": {"type": "integer"},
        "tokens": {"type": "integer", "index": False},
        "passage": _FILTER,
        "embedding_key": _KEYWORD,
        "tenant": _FILTER,
        "allow": _FILTER,
        "deny": _FILTER,
        "authority": _FILTER,
        "expire_time": {"type": "double"},
        "facets": _FILTER,
        **text_properties(profile.analyzer),
        # The plugin's zip has no native libraries, so the engine is Lucene. Vectors have unit length.
        "vector": {
            "type": "knn_vector",
            "dimension": dimension,
            "space_type": "innerproduct",
            "method": {"name": "hnsw", "engine": "lucene"},
        },
        "chunk": {"type": "binary"},
    }
