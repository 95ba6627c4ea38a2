"""What a tenant's connectors may reach: what the operator allowed, and never Pressmark's own stores."""

import os
import re
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from pathlib import Path
from typing import TypeAlias
from urllib.parse import urlsplit
from urllib.request import url2pathname

from pressmark_server.connectors.walk import DATA_FOLDER_MARKER
from pressmark_server.errors import ServiceError, invalid
from pressmark_server.settings import Settings

Address: TypeAlias = IPv4Address | IPv6Address

_BUCKET = re.compile(r"[a-z0-9][a-z0-9._-]{1,254}")
_GLOBAL_UNICAST = ip_network("2000::/3")
# The last 32 bits of these are an IPv4 address: mapped, and behind NAT64.
_CARRY_IPV4 = [ip_network("::ffff:0:0/96"), ip_network("64:ff9b::/96")]
# Python calls some of these global: Azure's host agent, protocol assignments (Teredo among them), and 6to4.
_NOT_PUBLIC = [ip_network(each) for each in ("168.63.129.16/32", "192.0.0.0/24", "2001::/23", "2002::/16")]


class Guard:
    def __init__(self, settings: Settings, tenant: str) -> None:
        self._allowances = [each for each in settings.sync_allowances if each.tenants is None or tenant in each.tenants]
        blobs = urlsplit(settings.blob_url or "")
        self._blob_folder = _real(url2pathname(blobs.path)) if blobs.scheme == "file" else None
        self._blob_prefix = _parts(f"{blobs.netloc}/{blobs.path}") if blobs.scheme == "s3" else None

    def folder(self, path: str) -> Path:
        """Where the path really leads. The refusal does not tell whether anything is there."""
        real = _real(path)
        allowed = (_real(folder) for each in self._allowances for folder in each.folders)
        if not any(map(real.is_relative_to, allowed)):
            raise _not_allowed("that folder")
        if self.is_own(real):
            raise _own_store("folder")
        return real

    def is_own(self, real: Path) -> bool:
        """Whether it is in the blob store, or in the data folder of any installation."""
        if self._blob_folder and real.is_relative_to(self._blob_folder):
            return True
        return any(os.path.lexists(folder / DATA_FOLDER_MARKER) for folder in (real, *real.parents))

    def bucket(self, url: str) -> tuple[str, str]:
        """The bucket's name, and the prefix, which is empty or ends with a slash."""
        parts = _parts(url)
        if not parts or not _BUCKET.fullmatch(parts[0]) or {".", ".."}.intersection(parts):
            raise invalid('an S3 URL is s3://BUCKET or s3://BUCKET/PREFIX, with no "." or ".." in its path')
        if not any(_is_under(parts, _parts(allowed)) for each in self._allowances for allowed in each.buckets):
            raise _not_allowed("that bucket and prefix")
        if self._blob_prefix and (_is_under(parts, self._blob_prefix) or _is_under(self._blob_prefix, parts)):
            raise _own_store("prefix")
        return parts[0], "".join(f"{part}/" for part in parts[1:])

    def admits(self, address: Address, port: int) -> bool:
        return is_public(address) or any(
            address in network
            for each in self._allowances
            if each.ports is None or port in each.ports
            for network in each.networks
        )


def plain_address(host: str) -> Address | None:
    """The address that a connection to it ends at, or None if it is not written as an address."""
    try:
        address = ip_address(host.partition("%")[0])
    except ValueError:
        return None
    return IPv4Address(address.packed[-4:]) if any(address in network for network in _CARRY_IPV4) else address


def is_public(address: Address) -> bool:
    if address.is_multicast or (address.version == 6 and address not in _GLOBAL_UNICAST):
        return False
    return address.is_global and not any(address in network for network in _NOT_PUBLIC)


def private_address() -> ServiceError:
    return _not_allowed("that site's address, which is private")


def _not_allowed(what: str) -> ServiceError:
    return invalid(f"the operator has not allowed this tenant to sync from {what} (PRESSMARK_SYNC_ALLOWANCES)")


def _own_store(what: str) -> ServiceError:
    return invalid(f"that {what} holds Pressmark's own data, which no connector may read")


def _real(path: str) -> Path:
    return Path(os.path.realpath(path))


def _parts(s3_url: str) -> list[str]:
    return list(filter(None, s3_url.removeprefix("s3://").split("/")))


def _is_under(parts: list[str], folder: list[str]) -> bool:
    return parts[: len(folder)] == folder
