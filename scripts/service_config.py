"""The gRPC service config that every client shares: which calls are retried, how, and how they are balanced."""

import json
import pkgutil
from collections.abc import Iterator
from importlib import import_module

from google.protobuf.descriptor import MethodDescriptor

import pressmark.v1

RETRY_POLICY = {
    # gRPC allows no more. With these pauses that is three seconds, as in the Python client.
    "maxAttempts": 5,
    "initialBackoff": "0.2s",
    "maxBackoff": "2s",
    "backoffMultiplier": 2,
    # CANCELLED is the answer of a server that stops just as the call arrives. With RESOURCE_EXHAUSTED, the server says
    # in the trailer `grpc-retry-pushback-ms` how long to wait, or that waiting will not help.
    "retryableStatusCodes": ["UNAVAILABLE", "CANCELLED", "ABORTED", "RESOURCE_EXHAUSTED"],
}


def methods() -> Iterator[MethodDescriptor]:
    for module in pkgutil.iter_modules(pressmark.v1.__path__, "pressmark.v1."):
        if module.name.endswith("_service_pb2"):
            for service in import_module(module.name).DESCRIPTOR.services_by_name.values():
                yield from service.methods


def is_safe_to_repeat(method: MethodDescriptor) -> bool:
    """It says so itself, or its request, or each request in its batch, has a `request_id`."""
    fields = method.input_type.fields_by_name
    if "requests" in fields:
        fields = fields["requests"].message_type.fields_by_name
    return bool(method.GetOptions().idempotency_level) or "request_id" in fields


def service_config() -> str:
    names = [
        {"service": method.containing_service.full_name, "method": method.name}
        for method in methods()
        if is_safe_to_repeat(method)
    ]
    config = {
        "loadBalancingConfig": [{"round_robin": {}}],
        "methodConfig": [{"retryPolicy": RETRY_POLICY, "name": names}],
    }
    return json.dumps(config, indent=2) + "\n"
