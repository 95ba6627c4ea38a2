"""Pressmark as a LangChain retriever: langchain_retriever.py QUESTION"""

import os
import sys

from langchain_core.callbacks import CallbackManagerForRetrieverRun
from langchain_core.documents import Document
from langchain_core.retrievers import BaseRetriever

from pressmark import Client


class PressmarkRetriever(BaseRetriever):
    """Finds what the client's token may read, so give each user a client with that user's token."""

    client: Client
    top_k: int = 5

    def _get_relevant_documents(self, query: str, *, run_manager: CallbackManagerForRetrieverRun) -> list[Document]:
        return [
            Document(
                hit.chunk.text,
                id=hit.chunk.id,
                metadata={
                    "source": hit.url or hit.filename,
                    "document_id": hit.document_id,
                    "revision": hit.revision,
                    "headings": " > ".join(hit.chunk.heading_path),
                    "score": hit.score,
                },
            )
            for hit in self.client.search(query, self.top_k).hits
        ]


if __name__ == "__main__":
    with Client(os.environ.get("PRESSMARK_TARGET", "localhost:7373"), token=os.environ["PRESSMARK_TOKEN"]) as client:
        for found in PressmarkRetriever(client=client).invoke(sys.argv[1]):
            print(f"{found.metadata['document_id']}, revision {found.metadata['revision']}: {found.page_content}")
