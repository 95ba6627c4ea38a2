"""On PYTHONPATH, this stubs the socket layer of every Python process, children included.

Each process notes itself and each host that it tries in the file `tried` beside this one, and reaches only loopback.
"""

import os
import sys


def note(word):
    with open(os.path.join(os.path.dirname(__file__), "tried"), "a") as notes:  # noqa: PTH118, PTH120, PTH123
        notes.write(f"{word}\n")


def guard(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.sendmsg") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
        host = arguments[0]
    else:
        return
    note(f"host {host}")
    if host not in ("127.0.0.1", "::1", "localhost"):
        raise OSError("only loopback can be reached in this test")


note(f"process {os.getpid()}")
sys.addaudithook(guard)
