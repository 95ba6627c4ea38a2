"""A web server on loopback that stands in for an issuer, for AWS or for a cluster."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def standin(answer, context=None):
    """Yields the server, which has `url` and `context`.

    `answer(request)` gives a status, a body (text, or anything for JSON) and perhaps headers. A request has `command`,
    `path`, `headers` and `body`.
    """

    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            self.body = self.rfile.read(int(self.headers.get("content-length", 0)))
            status, body, *headers = answer(self)
            content = (body if isinstance(body, str) else json.dumps(body)).encode()
            self.send_response(status)
            for header in {
                "content-type": "application/json",
                "content-length": len(content),
                **dict(*headers),
            }.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(content)

        do_GET = do_POST = do_PUT = do_DELETE = respond

        def log_message(self, *_):
            pass

    class Server(ThreadingHTTPServer):
        def get_request(self):
            connection, address = super().get_request()
            return (self.context.wrap_socket(connection, server_side=True) if self.context else connection), address

    with Server(("127.0.0.1", 0), Handler) as server:
        server.context, server.url = context, f"{'https' if context else 'http'}://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
