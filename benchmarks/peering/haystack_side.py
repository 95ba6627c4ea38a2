"""The peer. It runs in its own environment, and answers each JSON line of its input with one of its own."""

import json
import sys
import uuid
from pathlib import Path

import torch
from haystack.components.joiners import DocumentJoiner
from haystack.components.preprocessors import DocumentSplitter
from haystack.document_stores.types import DuplicatePolicy
from haystack_integrations.components.converters.docling import DoclingConverter
from haystack_integrations.components.embedders.sentence_transformers import (
    SentenceTransformersDocumentEmbedder,
    SentenceTransformersTextEmbedder,
)
from haystack_integrations.components.retrievers.opensearch import OpenSearchBM25Retriever, OpenSearchEmbeddingRetriever
from haystack_integrations.document_stores.opensearch import OpenSearchDocumentStore
from timing import CLIENTS, hits, latencies, seconds, throughput

DTYPES, BATCH_SIZES = ("float32", "bfloat16"), (2, 4, 8, 16, 32)
ALLOWED = {"field": "meta.allow", "operator": "in", "value": ["support", "everyone"]}


class Peer:
    """Its components are called directly, which is quicker than through a Pipeline."""

    def __init__(self, url, model):
        self.url, (self.model, self.revision) = url, model.split("@")
        self.converter, self.splitter = DoclingConverter(), DocumentSplitter()
        self.joiner = DocumentJoiner(join_mode="reciprocal_rank_fusion")

    def readable(self, paths):
        return [path for path in paths if self._can_read(path)]

    def tune(self, paths, queries):
        """Keeps the quickest dtype and batch size for documents, and the quickest dtype for queries."""
        sample = self._chunks(paths)[:64]

        def document_seconds(dtype, size, chunks=sample):
            embedder = self._embedder(SentenceTransformersDocumentEmbedder, dtype, batch_size=size)
            embedder.run(chunks[:size])
            return seconds(embedder.run, chunks)

        def query_seconds(dtype):
            embedder = self._embedder(SentenceTransformersTextEmbedder, dtype)
            return min(seconds(lambda: [embedder.run(query) for query in queries[:20]]) for _ in range(2))

        dtype = min(DTYPES, key=lambda dtype: document_seconds(dtype, 4, sample[:16]))
        size = min(BATCH_SIZES, key=lambda size: document_seconds(dtype, size))
        query_dtype = min(DTYPES, key=query_seconds)
        self.documents = self._embedder(SentenceTransformersDocumentEmbedder, dtype, batch_size=size)
        self.queries = self._embedder(SentenceTransformersTextEmbedder, query_dtype)
        return f"{dtype} in batches of {size}; queries in {query_dtype}"

    def ingest(self, paths):
        """Into a new index. Returns the seconds."""
        self.store = store = OpenSearchDocumentStore(
            hosts=self.url,
            index=f"peer-{uuid.uuid4().hex}",
            embedding_dim=len(self.queries.run("size")["embedding"]),
            method={"name": "hnsw", "engine": "lucene", "space_type": "innerproduct"},
            timeout=120,
            pool_maxsize=CLIENTS,
        )
        self.by_keyword = OpenSearchBM25Retriever(document_store=store, filters=ALLOWED)
        self.by_vector = OpenSearchEmbeddingRetriever(document_store=store, filters=ALLOWED, efficient_filtering=True)
        store.count_documents()

        def ingest():
            store.write_documents(self.documents.run(self._chunks(paths))["documents"], DuplicatePolicy.OVERWRITE, True)

        return seconds(ingest)

    def hits(self, queries):
        return hits(self._search, queries)

    def latencies(self, queries):
        return latencies(self._search, queries)

    def throughput(self, queries):
        """With many clients, one thread for each query can be the better setting."""
        threads, usual = torch.get_num_threads(), throughput(self._search, queries)
        torch.set_num_threads(1)
        single = throughput(self._search, queries)
        torch.set_num_threads(threads)
        return max(usual, single)

    def drop(self):
        self.store._client.indices.delete(index=self.store._index)

    def _search(self, query, top_k):
        vector = self.queries.run(query)["embedding"]
        found = [self.by_keyword.run(query, top_k=top_k), self.by_vector.run(vector, top_k=top_k)]
        joined = self.joiner.run([each["documents"] for each in found], top_k)["documents"]
        return [{"document_id": hit.meta["document_id"], "text": hit.content} for hit in joined]

    def _chunks(self, paths):
        meta = [{"document_id": Path(path).stem, "allow": ["everyone"]} for path in paths]
        return self.splitter.run(self.converter.run(sources=paths, meta=meta)["documents"])["documents"]

    def _can_read(self, path):
        try:
            return bool(self._chunks([path]))
        except Exception:
            return False

    def _embedder(self, kind, dtype, **options):
        options |= {"model_kwargs": {"dtype": dtype}, "normalize_embeddings": True, "progress_bar": False}
        embedder = kind(model=self.model, revision=self.revision, **options)
        embedder.warm_up()
        return embedder


if __name__ == "__main__":
    answers, sys.stdout = sys.stdout, sys.stderr
    peer = Peer(*sys.argv[1:])
    for line in sys.stdin:
        method, *arguments = json.loads(line)
        print(json.dumps(getattr(peer, method)(*arguments)), file=answers, flush=True)
