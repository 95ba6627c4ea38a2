"""Times a first ingest against the embedder alone on the same chunks, in one run: ingest_speed.py SET_FOLDER"""

import asyncio
import sys
import time
from pathlib import Path
from statistics import median

from question_sets import connect, fresh_server, ingest, uploads

from pressmark import Client, IngestRequest
from pressmark_server.chunk.chunker import Chunker, embedded_text
from pressmark_server.models.embedder import Embedder
from pressmark_server.parse.pipeline import parse_file
from pressmark_server.settings import Settings
from pressmark_server.settings.models import DEFAULT_MODEL


def embedder_alone(requests: list[IngestRequest]) -> tuple[int, int, float]:
    """Chunks, tokens and seconds, with all the chunks in one call to a warm embedder."""
    embedder = Embedder(DEFAULT_MODEL, Settings().cache_dir)
    documents = [parse_file(request.filename, request.content).document for request in requests]
    chunks = [(each.title, chunk) for each in documents for chunk in Chunker(embedder.tokenizer).chunk(each)]
    texts = [embedded_text(*pair) for pair in chunks]
    asyncio.run(embedder.embed(texts[:20]))
    started = time.perf_counter()
    asyncio.run(embedder.embed(texts))
    seconds = time.perf_counter() - started
    embedder.close()
    return len(chunks), sum(chunk.token_count for _, chunk in chunks), seconds


def main(folder: Path) -> None:
    requests = uploads(folder)
    chunks, tokens, alone = embedder_alone(requests)
    print(f"{len(requests)} documents, {chunks} chunks, {tokens} tokens")
    print(f"embedder alone      {alone:6.2f} s  {tokens / alone:,.0f} tokens a second")
    with fresh_server() as server, connect(server, "one") as earlier, connect(server, "two") as client:

        def timed(requests: list[IngestRequest], client: Client = client) -> float:
            started = time.perf_counter()
            ingest(client, requests)
            return time.perf_counter() - started

        cold = timed(requests, earlier)
        print(f"first ingest, cold  {cold:6.2f} s  {alone / cold:.0%} of the embedder's speed")
        # Tenants share no parse result or vector, so this is all the same work, on a JVM that has compiled its code.
        first = timed(requests)
        print(f"first ingest, warm  {first:6.2f} s  {alone / first:.0%} of the embedder's speed")
        again = timed(requests)
        print(f"nothing changed     {again:6.2f} s  {first / again:.0f} times as fast")
        for number, request in enumerate(requests[:20]):
            request.document_id, request.content = f"short-{number}", f"Rule {number} applies.".encode()
        print(f"one short document  {median(timed([request]) for request in requests[:20]):6.2f} s  (median of 20)")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
