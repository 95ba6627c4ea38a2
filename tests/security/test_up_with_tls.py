"""One `pressmark up` with mutual TLS, and with tenants that have limits of their own."""

import json
import time
from datetime import UTC, datetime, timedelta

import grpc
import pytest
from lab import Lab
from pki import Secret
from soaking.roles import free_ports

from pressmark import Client, InvalidRequestError, ResourceExhaustedError
from pressmark.v1.errors_pb2 import ErrorReason

LIMITS = {
    "chatty": {"calls_per_second": 0.01},
    "patient": {"calls_per_second": 0.4},
    "heavy": {"upload_mb_per_second": 0.001},
    "streaming": {"upload_mb_per_second": 0.01},
    "small": {"max_file_mb": 1, "max_documents": 1},
}


@pytest.fixture(scope="module")
def served(new_server, tmp_path_factory):
    home = tmp_path_factory.mktemp("tls")
    secret, address = Secret(home / "secret"), f"127.0.0.1:{free_ports(1)[0]}"
    (home / "hours.md").write_text("We open at nine.")
    env = {**secret.mutual_env(), "PRESSMARK_TENANT_LIMITS": json.dumps(LIMITS)}
    with new_server(env, ["--listen", address, str(home / "hours.md")]) as server:
        server.secret, server.address = secret, address
        yield server


@pytest.fixture
def as_tenant(served):
    def connect(tenant):
        token = served.folder.token(tenant, roles=["reader", "writer"])
        return Client(served.address, token=token, credentials=served.secret.credentials(), timeout=20)

    return connect


def ingest(client, name, size=10):
    return client.ingest(name, b"x" * size, filename="a.bin", allow="everyone")


def test_local_commands_need_no_certificate(served, run):
    assert Lab.eventually(lambda: "at nine" in run("search", "when do you open", "--data", served.folder.path).output)


def test_the_command_line_reaches_a_private_authority_with_a_client_certificate(served, run):
    env = {"PRESSMARK_TARGET": served.address, "PRESSMARK_TOKEN": served.folder.token(roles=["writer"])}
    env["PRESSMARK_CA"] = str(served.secret.ca)
    assert json.loads(run("status", "--json", **env).stdout)["health"] == "UNREACHABLE"
    env |= {"PRESSMARK_CLIENT_CERT": str(served.secret.cert), "PRESSMARK_CLIENT_KEY": str(served.secret.key)}
    assert json.loads(run("status", "--json", **env).stdout)["health"] == "SERVING"
    assert "cannot read /no/such.pem" in run("status", **env | {"PRESSMARK_CA": "/no/such.pem"}).output


def test_doctor_examines_the_local_server(served, run, opensearch_url, tmp_path):
    now = datetime.now(UTC)
    old = Secret(tmp_path / "old", not_before=now - timedelta(days=88), not_after=now + timedelta(days=2))
    env = {"PRESSMARK_OPENSEARCH_URL": opensearch_url, "PRESSMARK_INDEX_PREFIX": None}
    result = run("doctor", "--data", served.folder.path, **env)
    assert (result.exit_code, "FIX" in result.output) == (0, False)

    (tmp_path / "file").touch()
    env |= {
        "PRESSMARK_TLS_CERT": str(old.cert),
        "PRESSMARK_TLS_KEY": str(served.secret.key),
        "PRESSMARK_BLOB_URL": (tmp_path / "file").as_uri(),
        "PRESSMARK_ISSUERS": json.dumps([{"issuer": f"http://127.0.0.1:{free_ports(1)[0]}"}]),
        "no_proxy": "127.0.0.1",
    }
    result = run("doctor", "--data", served.folder.path, **env)
    problems = "\n".join(line for line in result.output.splitlines() if line.startswith("FIX"))
    assert result.exit_code == 1
    for words in ("Not a directory", "its unencrypted key", "connection refused", "TLS_CERT: it expires"):
        assert words in problems


def test_a_tenant_past_its_rate_holds_up_neither_another_nor_its_own_deletes(as_tenant, tenant):
    with as_tenant("chatty") as chatty, as_tenant(tenant) as other:
        chatty.search("a")
        with pytest.raises(ResourceExhaustedError, match=r"limit of 0\.01 calls a second") as raised:
            chatty.search("a")
        assert (raised.value.reason, raised.value.retryable) == (ErrorReason.ERROR_REASON_RATE_LIMITED, True)
        assert 50 < raised.value.retry_after <= 98
        assert other.search("a").search_id
        assert chatty.delete("a").id


def test_the_client_waits_as_long_as_it_is_told(as_tenant, monkeypatch):
    pauses, sleep = [], time.sleep
    monkeypatch.setattr(time, "sleep", lambda seconds: (pauses.append(seconds), sleep(seconds)))
    with as_tenant("patient") as client:
        while not pauses:
            assert not list(client.list_documents())
    assert len(pauses) == 1


@pytest.mark.parametrize(("name", "size"), [("heavy", 2**20), ("streaming", 4 * 2**20)])
def test_one_file_may_overdraw_the_bytes_a_second_and_the_next_waits(as_tenant, name, size):
    with as_tenant(name) as client:
        assert ingest(client, "large", size).id
        with pytest.raises(ResourceExhaustedError, match="MB a second"):
            ingest(client, "next")
        assert client.delete("large").id


@pytest.mark.parametrize("size", [2**20 + 1, 4 * 2**20])
def test_a_tenant_has_its_own_limit_of_file_size(as_tenant, size):
    with as_tenant("small") as client, pytest.raises(InvalidRequestError, match=r"1 MB \(PRESSMARK_TENANT_LIMITS\)"):
        ingest(client, "large", size)


def test_a_full_tenant_may_only_revise(as_tenant):
    with as_tenant("small") as client:
        with pytest.raises(ResourceExhaustedError, match="limit of 1 documents") as raised:
            for number in range(100):
                ingest(client, f"{number}")
                time.sleep(0.5)
        assert (raised.value.code, raised.value.retryable) == (grpc.StatusCode.RESOURCE_EXHAUSTED, False)
        assert ingest(client, "0", size=11).revision == 2
