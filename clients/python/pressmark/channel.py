"""How both clients connect and say who they are."""

import re
from typing import TypedDict

from pressmark.errors import AuthenticationError
from pressmark.v1.errors_pb2 import ErrorReason

DEFAULT_TIMEOUT = 60.0

_LOOPBACK = re.compile(r"(localhost|127(\.\d+){3}|\[::1\])(:\d+)?", re.IGNORECASE)


class CallOptions(TypedDict):
    timeout: float
    metadata: tuple[tuple[str, str], ...]


def channel_options(target: str) -> list[tuple[str, int]]:
    return [
        ("grpc.max_receive_message_length", -1),
        # gRPC's own pause between connection attempts grows to two minutes, and calls fail until it ends.
        ("grpc.initial_reconnect_backoff_ms", 100),
        ("grpc.max_reconnect_backoff_ms", 1000),
        # gRPC would send even a loopback call, token and all, to the proxy named in the environment.
        ("grpc.enable_http_proxy", int(not _LOOPBACK.fullmatch(target))),
    ]


def call_options(token: object, timeout: float) -> CallOptions:
    # Checked here because gRPC's complaint about a bad header quotes it.
    if not isinstance(token, str) or not re.fullmatch(r"[!-~]+", token.strip()):
        raise AuthenticationError("the token is empty or is not a token", ErrorReason.ERROR_REASON_BAD_TOKEN)
    return {"timeout": timeout, "metadata": (("authorization", f"Bearer {token.strip()}"),)}
