"""Pressmark as a LlamaIndex retriever: llamaindex_retriever.py QUESTION"""

import asyncio
import os
import sys

from llama_index.core.retrievers import BaseRetriever
from llama_index.core.schema import NodeWithScore, QueryBundle, TextNode

from pressmark import Client


class PressmarkRetriever(BaseRetriever):
    """Finds what the client's token may read, so give each user a client with that user's token."""

    def __init__(self, client: Client, top_k: int = 5) -> None:
        super().__init__()
        self._client, self._top_k = client, top_k

    def _retrieve(self, query_bundle: QueryBundle) -> list[NodeWithScore]:
        return [
            NodeWithScore(
                node=TextNode(
                    id_=hit.chunk.id,
                    text=hit.chunk.text,
                    metadata={
                        "source": hit.url or hit.filename,
                        "document_id": hit.document_id,
                        "revision": hit.revision,
                        "headings": " > ".join(hit.chunk.heading_path),
                    },
                ),
                score=hit.score,
            )
            for hit in self._client.search(query_bundle.query_str, self._top_k).hits
        ]

    async def _aretrieve(self, query_bundle: QueryBundle) -> list[NodeWithScore]:
        # The inherited one would block the event loop.
        return await asyncio.to_thread(self._retrieve, query_bundle)


if __name__ == "__main__":
    with Client(os.environ.get("PRESSMARK_TARGET", "localhost:7373"), token=os.environ["PRESSMARK_TOKEN"]) as client:
        for found in PressmarkRetriever(client).retrieve(sys.argv[1]):
            print(f"{found.metadata['document_id']}, revision {found.metadata['revision']}: {found.text}")
