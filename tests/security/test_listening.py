"""TLS, probes, balancing and draining, on real gRPC servers with a service that only answers."""

import asyncio
import signal
import ssl
from collections import Counter
from contextlib import asynccontextmanager, suppress
from types import SimpleNamespace

import grpc
import pytest
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub
from pki import Secret
from soaking.roles import free_ports

from pressmark import tls
from pressmark.channel import channel_options, is_loopback, protection
from pressmark.errors import from_rpc_error
from pressmark.v1.parse_service_pb2 import ParseRequest
from pressmark_server.cli.connection import find_server
from pressmark_server.errors import ServiceError
from pressmark_server.listening import https_context, listening, server_certificates
from pressmark_server.parse.remote import client_certificates, connect_parser
from pressmark_server.parse.v1.steps_pb2 import Step
from pressmark_server.settings import Settings

pytestmark = pytest.mark.anyio
UNAVAILABLE = grpc.StatusCode.UNAVAILABLE


@asynccontextmanager
async def serving(listen="127.0.0.1:0", **settings):
    """`Ask` answers with the server's address and the caller's. `Slow` and `Watch` wait for `release`."""
    server = SimpleNamespace(begun=asyncio.Event(), release=asyncio.Event())
    address = asyncio.Future()

    async def ask(_, context):
        return f"{address.result()} {context.peer()}".encode()

    async def slow(*_):
        server.begun.set()
        await server.release.wait()
        return b"done"

    async def watch(_, context):
        await context.write(b"first")
        await server.release.wait()

    async def parse(*_):
        yield Step(response={"document": {"title": "parsed"}}).SerializeToString()

    async def run():
        services = {
            "test": {
                "Ask": grpc.unary_unary_rpc_method_handler(ask),
                "Slow": grpc.unary_unary_rpc_method_handler(slow),
                "Watch": grpc.unary_stream_rpc_method_handler(watch),
            },
            "pressmark_server.parse.v1.Parser": {"Parse": grpc.unary_stream_rpc_method_handler(parse)},
        }
        async with listening(Settings(**settings), listen, services, []) as found:
            address.set_result(found)
            await asyncio.Future()

    server.task = asyncio.create_task(run())
    await asyncio.wait([address, server.task], return_when=asyncio.FIRST_COMPLETED)
    server.address = address.result() if address.done() else server.task.result()
    try:
        yield server
    finally:
        if not server.task.cancelling():
            server.task.cancel()
        with suppress(asyncio.CancelledError):
            await server.task


def connect(target, credentials=None):
    options = [*channel_options(target), ("grpc.use_local_subchannel_pool", 1)]
    if credentials:
        return grpc.aio.secure_channel(target, credentials, options)
    return grpc.aio.insecure_channel(target, options)


async def ask(channel):
    return (await channel.unary_unary("/test/Ask")(b"", timeout=30)).decode().split()


async def answers(target, credentials=None):
    async with connect(target, credentials) as channel:
        try:
            return bool(await ask(channel))
        except grpc.RpcError as error:
            assert error.code() == UNAVAILABLE
            return False


async def health(target):
    async with connect(target) as channel:
        return HealthCheckResponse.ServingStatus.Name((await HealthStub(channel).Check(HealthCheckRequest())).status)


def mutual(secret):
    return {"tls_cert": secret.cert, "tls_key": secret.key, "tls_client_ca": secret.ca}


async def test_tls_is_for_those_who_trust_the_authority(secret):
    async with serving(tls_cert=secret.cert, tls_key=secret.key) as server:
        assert await answers(server.address, tls(secret.ca))
        assert not await answers(server.address, tls())
        assert not await answers(server.address)


async def test_mutual_tls_needs_a_certificate_of_the_named_authority(secret, tmp_path):
    stranger = Secret(tmp_path / "stranger")
    async with serving(**mutual(secret)) as server:
        assert await answers(server.address, secret.credentials())
        assert not await answers(server.address, tls(secret.ca))
        assert not await answers(server.address, tls(secret.ca, stranger.cert, stranger.key))


async def test_a_rotation_takes_effect_and_breaks_no_connection(secret):
    before = secret.credentials()
    async with serving(**mutual(secret)) as server, connect(server.address, before) as open_already:
        await ask(open_already)
        secret.rotate()
        assert await answers(server.address, secret.credentials())
        assert not await answers(server.address, before)
        assert await ask(open_already)


async def test_half_a_rotation_leaves_the_last_good_certificate(secret, tmp_path):
    before, following = secret.credentials(), Secret(tmp_path / "next")
    async with serving(tls_cert=secret.cert, tls_key=secret.key) as server:
        secret.cert.write_bytes(following.cert.read_bytes())
        assert await answers(server.address, before)
        secret.key.unlink()
        assert await answers(server.address, before)
        secret.key.write_bytes(following.key.read_bytes())
        assert await answers(server.address, following.credentials())


async def test_the_parse_client_follows_a_rotation(secret):
    settings = Settings(parse_ca=secret.ca, parse_client_cert=secret.cert, parse_client_key=secret.key)
    async with serving(**mutual(secret)) as first, connect_parser(settings, first.address) as parser:
        assert (await parser.parse(ParseRequest())).document.title == "parsed"
        first.task.cancel()
        await asyncio.wait([first.task])
        secret.rotate()
        async with serving(first.address, **mutual(secret)):
            assert (await parser.parse(ParseRequest())).document.title == "parsed"


async def test_the_web_certificate_follows_a_rotation_and_asks_for_none(secret):
    context = https_context(Settings(**mutual(secret)), "127.0.0.1:0")
    async with await asyncio.start_server(lambda _, writer: writer.close(), "127.0.0.1", 0, ssl=context) as web:
        for _ in range(2):
            browser = ssl.create_default_context(cafile=secret.ca)
            reader, writer = await asyncio.open_connection(*web.sockets[0].getsockname(), ssl=browser)
            assert await reader.read() == b""
            writer.close()
            secret.rotate()


async def test_the_probe_port_has_health_and_nothing_else(secret):
    probe = f"127.0.0.1:{free_ports(1)[0]}"
    async with serving(**mutual(secret), health_listen=probe), connect(probe) as channel:
        assert await health(probe) == "SERVING"
        with pytest.raises(grpc.RpcError) as raised:
            await ask(channel)
        assert raised.value.code() == grpc.StatusCode.UNIMPLEMENTED


@pytest.mark.parametrize("decide", [server_certificates, client_certificates, https_context])
def test_plaintext_beyond_loopback_must_be_asked_for(decide):
    with pytest.raises(ServiceError, match="PRESSMARK_ALLOW_PLAINTEXT"):
        decide(Settings(), "0.0.0.0:7373")
    assert decide(Settings(allow_plaintext=True), "0.0.0.0:7373") is None
    assert decide(Settings(), "127.0.0.1:7373") is None


@pytest.mark.parametrize(
    ("target", "is_own"),
    [
        *((own, True) for own in ("LocalHost:1", "127.1.2.3:1", "[::1]:1", "dns:///localhost:1", "unix:/run/p")),
        ("ipv4:127.0.0.1:1,127.0.0.1:2", True),
        *((far, False) for far in ("api:1", "[::]:1", "127.0.0.1.example:1", "localhost.example", "dns:1", ":1")),
        ("ipv4:127.0.0.1:1,192.0.2.1:2", False),
        ("dns://127.0.0.1/api:1", False),
    ],
)
def test_a_client_speaks_tls_beyond_loopback(target, is_own):
    assert is_loopback(target) == is_own
    assert (protection(target, None, plaintext=False) is None) == is_own
    assert protection(target, None, plaintext=True) is None


def test_the_command_line_does_without_tls_only_when_asked(monkeypatch):
    monkeypatch.setenv("PRESSMARK_TARGET", "api.invalid:7373")
    monkeypatch.setenv("PRESSMARK_TOKEN", "made-up")
    assert find_server(None, None, "reader").credentials
    monkeypatch.setenv("PRESSMARK_ALLOW_PLAINTEXT", "true")
    assert find_server(None, None, "reader").credentials is None


def test_unusable_files_are_named(secret, tmp_path):
    other = Secret(tmp_path / "other")
    for settings, message in [
        ({"tls_cert": secret.cert, "tls_key": other.key}, "must be a PEM certificate and its unencrypted key"),
        ({**mutual(secret), "tls_client_ca": secret.key}, "holds no PEM certificate"),
        ({"tls_client_ca": secret.ca}, "need PRESSMARK_TLS_CERT"),
    ]:
        with pytest.raises(ServiceError, match=message):
            server_certificates(Settings(**settings), "127.0.0.1:0")


async def test_calls_are_balanced_one_by_one():
    async with serving() as one, serving() as other, connect(f"ipv4:{one.address},{other.address}") as channel:
        seen = set()
        while len(seen) < 2:
            seen.add((await ask(channel))[0])
        assert Counter([(await ask(channel))[0] for _ in range(10)]) == {one.address: 5, other.address: 5}


async def test_an_old_connection_is_replaced_while_its_call_goes_on():
    async with serving(connection_seconds=0.1) as server, connect(server.address) as channel, asyncio.timeout(60):
        slow = channel.unary_unary("/test/Slow")(b"")
        _, first = await ask(channel)
        while (await ask(channel))[1] == first:
            await asyncio.sleep(0.02)
        server.release.set()
        assert await slow == b"done"


async def test_sigterm_says_not_serving_ends_watches_and_lets_calls_finish():
    probe = f"127.0.0.1:{free_ports(1)[0]}"
    async with serving(health_listen=probe, stop_delay_seconds=5) as server, connect(server.address) as channel:
        slow, watch = channel.unary_unary("/test/Slow")(b""), channel.unary_stream("/test/Watch")(b"")
        await server.begun.wait()
        await watch.read()
        server.task.cancel(signal.SIGTERM)
        assert await asyncio.gather(health(probe), answers(server.address)) == ["NOT_SERVING", True]
        assert await watch.code() == UNAVAILABLE
        assert not server.task.done()
        server.release.set()
        assert await slow == b"done"


@pytest.mark.parametrize("signals", [[signal.SIGINT], [signal.SIGTERM, signal.SIGINT]])
async def test_ctrl_c_waits_for_no_drain(signals):
    async with serving(stop_delay_seconds=3600) as server:
        for each in signals:
            server.task.cancel(each)
            await asyncio.sleep(0.01)
        assert (await asyncio.wait([server.task], timeout=60))[0]


async def test_whatever_a_stop_does_to_a_call_can_be_retried():
    addresses, failures, answered = [f"127.0.0.1:{port}" for port in free_ports(2)], [], Counter()

    async def load(channel):
        while True:
            try:
                answered[(await ask(channel))[0]] += 1
            except grpc.RpcError as error:
                failures.append(from_rpc_error(error))
                await asyncio.sleep(0.01)

    async with serving(addresses[0]), connect(f"ipv4:{','.join(addresses)}") as channel, asyncio.timeout(120):
        callers = [asyncio.create_task(load(channel)) for _ in range(32)]
        for _ in range(5):
            answered.clear()
            async with serving(addresses[1]) as server:
                while answered[server.address] < 50:
                    await asyncio.sleep(0.01)
                server.task.cancel(signal.SIGTERM)
        for caller in callers:
            caller.cancel()
        await asyncio.wait(callers)
    assert [(error.code, error.message) for error in failures if not error.retryable] == []
