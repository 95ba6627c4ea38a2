"""A way to a server on loopback that a test can watch and cut."""

import selectors
import socket
import socketserver
import threading
from contextlib import ExitStack, contextmanager, suppress
from urllib.parse import urlsplit


class Relay(socketserver.ThreadingTCPServer):
    """Has its own `url`, and the `first_bytes` of each connection. With a `context` it takes TLS off."""

    daemon_threads = True
    # A connection that finds the queue full waits a second or more, and a pool opens dozens at once.
    request_queue_size = socket.SOMAXCONN

    def __init__(self, url, context=None):
        super().__init__(("127.0.0.1", 0), None)
        self._upstream, self._context, self._is_cut = urlsplit(url), context, False
        self.url = f"{'https' if context else 'http'}://127.0.0.1:{self.server_address[1]}"
        self.first_bytes = []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def finish_request(self, caller, _):
        with suppress(OSError), ExitStack() as opened:
            if self._context:
                caller = opened.enter_context(self._context.wrap_socket(caller, server_side=True))
            server = opened.enter_context(socket.create_connection((self._upstream.hostname, self._upstream.port)))
            # Not `select`, which fails once the process has over 1,024 files open.
            ends = opened.enter_context(selectors.DefaultSelector())
            for end, other in ((caller, server), (server, caller)):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                ends.register(end, selectors.EVENT_READ, other)
            ready, data = ends.get_key(caller), caller.recv(2**16)
            self.first_bytes.append(data)
            while data and not self._is_cut:
                ready.data.sendall(data)
                ready = ends.select()[0][0]
                data = ready.fileobj.recv(2**16)

    @contextmanager
    def cut(self):
        """Meanwhile it drops each connection that carries anything."""
        self._is_cut = True
        try:
            yield
        finally:
            self._is_cut = False

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
