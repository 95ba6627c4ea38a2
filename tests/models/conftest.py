import asyncio
import json
import threading
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from pressmark_server.models.embedder import Embedder
from pressmark_server.settings import Settings
from pressmark_server.settings.models import DEFAULT_MODEL


@pytest.fixture(scope="session")
def embedder():
    with closing(Embedder(DEFAULT_MODEL, Settings().cache_dir)) as embedder:
        yield embedder


class EmbeddingServer(ThreadingHTTPServer):
    """OpenAI's embeddings API on loopback: the default model's first dimensions, in reverse order and not of length 1.

    `interfere` sees each request's texts, and may give a status, headers and a body to answer with instead.
    """

    def __init__(self, embedder):
        super().__init__(("127.0.0.1", 0), EmbeddingHandler)
        self.embedder, self.url = embedder, f"http://127.0.0.1:{self.server_port}/v1"
        self.dimension, self.interfere = 256, lambda texts: None
        self.requests, self.embedded = [], []

    def handle_error(self, *_):
        """A client that has given up is no error."""

    def answer(self, texts):
        vectors = asyncio.run(self.embedder.embed(texts))[:, : self.dimension] * 3
        self.embedded += texts
        data = [{"index": index, "embedding": vector.tolist()} for index, vector in enumerate(vectors)]
        return 200, {}, {"data": data[::-1]}


class EmbeddingHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append({"path": self.path, "key": self.headers["Authorization"], **body})
        status, headers, answer = self.server.interfere(body["input"]) or self.server.answer(body["input"])
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def embedding_server(embedder):
    @contextmanager
    def serving():
        with EmbeddingServer(embedder) as server:
            threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
            try:
                yield server
            finally:
                server.shutdown()

    return serving
