"""The crawler's one way onto the network.

The address is judged as the socket for it is made. So neither a redirect, nor a name that resolves differently the
second time, nor an odd spelling of an address can lead anywhere that was not judged.
"""

import asyncio
import errno
import socket
from contextlib import suppress
from urllib.parse import urlsplit

from aiohttp import AddrInfoType

from pressmark_server.connectors.guards import Address, Guard, plain_address
from pressmark_server.settings import Settings

# No real connection fails with it. aiohttp keeps the number, though not the class, when several addresses fail alike.
REFUSED = errno.EDOM


class Sockets:
    def __init__(self, guard: Guard, own: set[tuple[Address, int]]) -> None:
        self._guard, self._own = guard, own

    def __call__(self, target: AddrInfoType) -> socket.socket:
        family, kind, protocol, _, (host, port, *_) = target
        address = plain_address(str(host))
        if address is None or not self._guard.admits(address, int(port)) or self._is_own(address, int(port)):
            raise OSError(REFUSED, "the address is not allowed")
        return socket.socket(family, kind, protocol)

    def _is_own(self, address: Address, port: int) -> bool:
        return any(port == at and (address == own or (_is_here(address) and _is_here(own))) for own, at in self._own)


async def opensearch_addresses(settings: Settings) -> set[tuple[Address, int]]:
    """It holds every tenant's text, and may well be inside a network that the operator has allowed."""
    found = set()
    for node in (urlsplit(url.strip()) for url in (settings.opensearch_url or "").split(",")):
        port = node.port or (443 if node.scheme == "https" else 9200)
        with suppress(OSError):
            for *_, (host, *_) in await asyncio.get_running_loop().getaddrinfo(node.hostname, port):
                if address := plain_address(str(host)):
                    found.add((address, port))
    return found


def _is_here(address: Address) -> bool:
    return address.is_loopback or address.is_unspecified
