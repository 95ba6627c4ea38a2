"""How both clients connect and say who they are."""

import ipaddress
import re
from os import PathLike
from pathlib import Path
from typing import TypeAlias, TypedDict

import grpc

from pressmark.errors import AuthenticationError
from pressmark.v1.errors_pb2 import ErrorReason

DEFAULT_TIMEOUT = 60.0

_File: TypeAlias = str | PathLike[str] | None


class CallOptions(TypedDict):
    timeout: float
    metadata: tuple[tuple[str, str], ...]


def tls(ca: _File = None, cert: _File = None, key: _File = None) -> grpc.ChannelCredentials:
    """Credentials from PEM files: the authority to trust instead of the public ones, and a certificate to show."""
    authority, private_key, chain = (Path(file).read_bytes() if file else None for file in (ca, key or cert, cert))
    if private_key and not chain:
        raise ValueError("a key needs its certificate")
    return grpc.ssl_channel_credentials(authority, private_key, chain)


def is_loopback(target: str) -> bool:
    """Whether a HOST:PORT, or a target in one of gRPC's other forms, names only this machine."""
    if target.startswith(("unix:", "unix-abstract:")):
        return True
    addresses = re.sub(r"^(dns|ipv4|ipv6):(///)?(?!\d+$)", "", target).split(",")
    return all(_is_own_host(re.sub(r":\d+$", "", address).strip("[]")) for address in addresses)


def _is_own_host(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def protection(
    target: str, credentials: grpc.ChannelCredentials | None, plaintext: bool
) -> grpc.ChannelCredentials | None:
    """None means plaintext, which beyond this machine has to be asked for: anyone on the way could take the token."""
    return credentials or (None if plaintext or is_loopback(target) else tls())


def channel_options(target: str) -> list[tuple[str, int | str]]:
    return [
        ("grpc.max_receive_message_length", -1),
        # gRPC's own pause between connection attempts grows to two minutes, and calls fail until it ends.
        ("grpc.initial_reconnect_backoff_ms", 100),
        ("grpc.max_reconnect_backoff_ms", 1000),
        # gRPC would send even a loopback call, token and all, to the proxy named in the environment.
        ("grpc.enable_http_proxy", int(not is_loopback(target))),
        # Each call goes to the next of the name's addresses. The two of `localhost` are one server.
        ("grpc.lb_policy_name", "pick_first" if target.lower().startswith("localhost:") else "round_robin"),
        # The name is looked up again when a connection ends. gRPC's own 30 s would outlast a rolling restart.
        ("grpc.dns_min_time_between_resolutions_ms", 1000),
    ]


def call_options(token: object, timeout: float) -> CallOptions:
    # Checked here because gRPC's complaint about a bad header quotes it.
    if not isinstance(token, str) or not re.fullmatch(r"[!-~]+", token.strip()):
        raise AuthenticationError("the token is empty or is not a token", ErrorReason.ERROR_REASON_BAD_TOKEN)
    return {"timeout": timeout, "metadata": (("authorization", f"Bearer {token.strip()}"),)}
