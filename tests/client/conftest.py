"""Every test here runs once with Client and once with AsyncClient, against the real server.

The network's faults cannot be had on demand, so a relay in front of the server stands in for them.
"""

import asyncio
import inspect
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import timedelta

import grpc
import pytest
from google.protobuf.any_pb2 import Any
from google.rpc.error_details_pb2 import ErrorInfo, RetryInfo
from google.rpc.status_pb2 import Status
from grpc_status import rpc_status

from pressmark import AsyncClient, Client


class Blocking:
    """An AsyncClient that is called like a Client."""

    def __init__(self, target, **options):
        async def connect():
            return AsyncClient(target, **options)

        self._runner = asyncio.Runner()
        self._client = self._runner.run(connect())

    def __getattr__(self, name):
        def call(*args, **kwargs):
            result = getattr(self._client, name)(*args, **kwargs)
            return self._iterate(result) if inspect.isasyncgen(result) else self._runner.run(result)

        return call

    def _iterate(self, items):
        async def step():
            return await anext(items, None)

        while (item := self._runner.run(step())) is not None:
            yield item

    def close(self):
        self._runner.run(self._client.close())
        self._runner.close()


class Relay(grpc.GenericRpcHandler):
    """Passes calls on and records them. A fault takes the real answers and the context, and yields what to answer."""

    def __init__(self, channel):
        self._channel = channel
        self.calls = defaultdict(list)
        self.faults = defaultdict(list)

    def service(self, details):
        name = details.method.rpartition("/")[2]

        def relay(requests, context):
            requests = list(requests)
            self.calls[name].append(requests)

            def answers():
                metadata = [pair for pair in details.invocation_metadata if pair[0] == "authorization"]
                try:
                    yield from self._channel.stream_stream(details.method)(iter(requests), metadata=metadata)
                except grpc.RpcError as error:
                    context.set_trailing_metadata(error.trailing_metadata())
                    context.abort(error.code(), error.details())

            yield from self.faults[name].pop(0)(answers(), context) if self.faults[name] else answers()

        return grpc.stream_stream_rpc_method_handler(relay)

    def fail(self, method, *, times=1, code=grpc.StatusCode.UNAVAILABLE, reason=None, retry_ms=None):
        """The next calls fail before they reach the server."""
        details = [ErrorInfo(domain="pressmark", reason=reason)] if reason else []
        if retry_ms:
            details.append(RetryInfo(retry_delay=timedelta(milliseconds=retry_ms)))
        packed = [Any() for _ in details]
        for wrapper, detail in zip(packed, details, strict=True):
            wrapper.Pack(detail)
        status = rpc_status.to_status(Status(code=code.value[0], message="injected", details=packed))
        self.faults[method] += [lambda _, context: context.abort_with_status(status)] * times

    def cut(self, method, *, after=0):
        """The server answers the next call, but only `after` messages get back."""

        def fault(answers, context):
            for _ in range(after):
                yield next(answers)
            next(answers, None)
            context.abort(grpc.StatusCode.UNAVAILABLE, "connection lost")

        self.faults[method].append(fault)


@pytest.fixture
def relay(server):
    with (
        grpc.insecure_channel(server.target, [("grpc.max_receive_message_length", -1)]) as channel,
        ThreadPoolExecutor(8) as threads,
    ):
        relay = Relay(channel)
        front = grpc.server(threads, handlers=[relay])
        relay.target = f"127.0.0.1:{front.add_insecure_port('127.0.0.1:0')}"
        front.start()
        yield relay
        front.stop(None).wait()


@pytest.fixture(params=[Client, Blocking], ids=["sync", "async"])
def open_client(request, server, tenant):
    def open_client(target=server.target, **options):
        options.setdefault("token", server.folder.token(tenant, ["support"], ["reader", "writer"]))
        client = request.param(target, **options)
        cleanup.callback(client.close)
        return client

    with ExitStack() as cleanup:
        yield open_client


@pytest.fixture
def client(open_client):
    return open_client()


@pytest.fixture
def relayed(relay, open_client):
    return open_client(relay.target)
