"""The roles apart, with mutual TLS everywhere, on an OpenSearch with its security plugin and only the listed role."""

import asyncio
import json
import os
import ssl
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, closing, suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
from cryptography.hazmat.primitives import serialization
from opensearchpy import AuthorizationException, OpenSearch, OpenSearchException
from pki import Secret
from soaking.roles import Deployment

from pressmark import Client, JobState
from pressmark.channel import channel_options
from pressmark.v1.index_service_pb2 import GENERATION_STATE_SERVING
from pressmark_server.console.vault import Vault
from pressmark_server.local.install import fetch_opensearch
from pressmark_server.local.node import OpenSearchNode, node_url
from pressmark_server.settings import Settings
from pressmark_server.storage.cluster import Cluster

pytestmark = pytest.mark.platform
ROLE = json.loads((Path(__file__).parents[2] / "deploy/opensearch-role.json").read_text())
PASSWORD = "Marzipan/quokka@7-made-up"
WAIT_SECONDS = 120


class HttpsNode(OpenSearchNode):
    """It wants a client certificate as well as a password."""

    def __init__(self, folder, secret):
        self._secret = secret
        (config := folder / "config").mkdir(parents=True)
        key = serialization.load_pem_private_key(secret.key.read_bytes(), None)
        as_pkcs8 = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        files = {"pemcert": secret.cert.read_bytes(), "pemtrustedcas": secret.ca.read_bytes()}
        options = {"ssl.http.enabled": True, "ssl.http.clientauth_mode": "REQUIRE"}
        for name, content in {**files, "pemkey": key.private_bytes(*as_pkcs8)}.items():
            (config / name).write_bytes(content)
            options[f"ssl.http.{name}_filepath"] = name
        options["restapi.roles_enabled"] = ["all_access"]
        options = {f"plugins.security.{name}": value for name, value in options.items()}
        super().__init__(fetch_opensearch(Settings(), secured=True), folder, options)

    @property
    def url(self):
        return node_url(self._folder).replace("http:", "https:")

    def client(self, login):
        context = ssl.create_default_context(cafile=self._secret.ca)
        context.load_cert_chain(self._secret.cert, self._secret.key)
        return closing(OpenSearch(self.url, http_auth=login, ssl_context=context, timeout=60, max_retries=0))

    def _is_ready(self):
        with suppress(OSError, OpenSearchException), self.client(self.login) as admin:
            return admin.cluster.health()["status"] != "red"


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    home = tmp_path_factory.mktemp("secured")
    ours, theirs = Secret(home / "roles"), Secret(home / "search")
    with HttpsNode(home / "opensearch", theirs) as node:
        node.wait()
        with node.client(node.login) as admin:
            for path, body in [
                ("roles/pressmark", ROLE),
                ("internalusers/service", {"password": PASSWORD}),
                ("rolesmapping/pressmark", {"users": ["service"]}),
            ]:
                admin.transport.perform_request("PUT", f"/_plugins/_security/api/{path}", body=body)
            admin.index(index="payroll", id="1", body={"salary": 1}, refresh=True)
        env = {
            **ours.mutual_env(),
            "PRESSMARK_OPENSEARCH_URL": node.url,
            "PRESSMARK_OPENSEARCH_USERNAME": "service",
            "PRESSMARK_OPENSEARCH_PASSWORD": PASSWORD,
            "PRESSMARK_OPENSEARCH_CA": str(theirs.ca),
            "PRESSMARK_OPENSEARCH_CLIENT_CERT": str(theirs.cert),
            "PRESSMARK_OPENSEARCH_CLIENT_KEY": str(theirs.key),
            "PRESSMARK_SHARDS": "2",
            "PRESSMARK_REPLICAS": "0",
        }
        with Deployment(home, env, apis=2) as deployment:
            env |= {
                "PRESSMARK_INDEX_PREFIX": deployment.index_prefix,
                "PRESSMARK_BLOB_URL": deployment.blob_folder.as_uri(),
                "PRESSMARK_ISSUERS": f"[{deployment.folder.issuer().model_dump_json()}]",
                "PRESSMARK_PARSE_TARGET": deployment.all("parse")[0].address,
            }
            yield SimpleNamespace(deployment=deployment, node=node, secret=ours, env=env)


@pytest.fixture
def client(cluster, tenant, monkeypatch):
    """It has every role, and spreads its calls over both APIs as if one name had both addresses."""
    name = ("grpc.default_authority", "localhost")
    monkeypatch.setattr("pressmark.client.channel_options", lambda target: [*channel_options(target), name])
    token = cluster.deployment.folder.token(tenant, roles=["reader", "writer", "reviewer", "admin", "operator"])
    target = f"ipv4:{','.join(api.address for api in cluster.deployment.all('api'))}"
    with Client(target, token=token, credentials=cluster.secret.credentials()) as client:
        yield client


def publish(client, name, text, **options):
    job = client.ingest(name, text.encode(), filename="a.md", allow=["everyone"], **options)
    job = client.wait(job, WAIT_SECONDS)
    assert job.state == JobState.JOB_STATE_READY
    return job


def eventually(look):
    deadline = time.monotonic() + WAIT_SECONDS
    while not look():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.2)


def logs(cluster):
    return "".join(path.read_text() for path in cluster.deployment.log_folder.iterdir())


def test_the_role_is_enough_for_every_kind_of_work(cluster, client, tenant):
    client.create_source("handbook", owner="li")
    assert [source.id for source in client.list_sources()] == ["handbook"]
    publish(client, "refunds", "Review above 2000.", source_id="handbook", batch_id="first")
    job = publish(client, "refunds", "Review above 3000.", source_id="handbook", batch_id="first")
    found = client.search("review")
    assert [hit.chunk.text for hit in found.hits] == ["Review above 3000."]
    assert client.explain("refunds", "review")
    assert client.get_search(found.search_id)
    assert client.get_batch("first") and client.get_trace(job) and client.get_quality_report()
    assert len(list(client.list_documents())) == 1
    assert list(client.list_log())

    first = next(each.name for each in client.list_generations())
    second = client.start_rebuild().name
    eventually(
        lambda: [each.name for each in client.list_generations() if each.state == GENERATION_STATE_SERVING] == [second]
    )
    client.drop_generation(first)
    assert client.search("review").generation == second

    purge = client.wait(client.delete("refunds"), WAIT_SECONDS).purge_report
    assert purge and not any(store.remaining for store in purge)
    assert client.erase_tenant(tenant).chunks_left == 0
    assert "lacks" not in logs(cluster)
    assert "quokka" not in logs(cluster)


def test_the_role_is_enough_for_the_consoles_sessions(cluster, monkeypatch):
    for name, value in cluster.env.items():
        monkeypatch.setenv(name, value)

    async def sign_in_and_out():
        async with AsyncExitStack() as stack:
            stack.push_async_callback((store := Cluster(Settings())).close)
            vault = Vault(store, cluster.deployment.index_prefix)
            assert await vault.get("session", "before the index is made") is None
            await vault.put("link", "expired", 0)
            secret = await vault.put("session", "token", time.time() + WAIT_SECONDS)
            assert [await vault.take("session", secret) for _ in range(2)] == ["token", None]

    asyncio.run(sign_in_and_out())


def test_the_role_reaches_no_other_index(cluster):
    with cluster.node.client(("service", PASSWORD)) as service:
        for attempt in [
            lambda: service.search(index="payroll"),
            lambda: service.index(index="payroll", body={}),
            lambda: service.indices.put_alias(index="payroll", name="pressmark-borrowed"),
            lambda: service.cluster.state(),
        ]:
            with pytest.raises(AuthorizationException):
                attempt()


def run(cluster, *arguments, **changes):
    command = [sys.executable, "-m", "pressmark_server", *arguments, "--json"]
    done = subprocess.run(command, env={**os.environ, **cluster.env, **changes}, capture_output=True, text=True)
    assert "quokka" not in done.stdout + done.stderr
    return done


def doctor(cluster, **changes):
    done = run(cluster, "doctor", **changes)
    checks = json.loads(done.stdout)["checks"]
    assert done.returncode == (not all(check["ok"] for check in checks))
    return {check["check"]: check["message"] for check in checks if not check["ok"]}


def test_doctor_finds_nothing_wrong_and_then_each_mistake(cluster):
    assert doctor(cluster) == {}
    unsigned = {"PRESSMARK_PARSE_CLIENT_CERT": "", "PRESSMARK_PARSE_CLIENT_KEY": ""}
    problems = doctor(cluster, PRESSMARK_OPENSEARCH_PASSWORD=f"{PASSWORD}?", **unsigned)
    assert set(problems) == {"OpenSearch", "parse service"}
    assert "does not accept Pressmark's credentials" in problems["OpenSearch"]
    assert "PRESSMARK_PARSE_CLIENT_CERT" in problems["parse service"]
    assert "fit PRESSMARK_INDEX_PREFIX" in doctor(cluster, PRESSMARK_INDEX_PREFIX="payroll")["OpenSearch"]


def test_a_rolling_restart_under_load_fails_no_call(cluster, client):
    publish(client, "steady", "Parcels are insured.")
    done = threading.Event()

    def keep(call):
        rounds = 0
        while not done.wait(0.05):
            call(rounds := rounds + 1)
        return rounds

    def search(_):
        assert client.search("insured parcels").hits[0].document_id == "steady"

    def write(number):
        assert publish(client, "busy", f"Rule {number}.").revision == number

    with ThreadPoolExecutor() as threads:
        callers = [threads.submit(keep, call) for call in (search, search, write)]
        try:
            for role in [role for kind in ("api", "parse", "worker") for role in cluster.deployment.all(kind)]:
                role.process.terminate()
                assert role.process.wait(WAIT_SECONDS) == 0
                role.stop()
                role.launch()
                role.wait()
        finally:
            done.set()
        assert all(caller.result() > 1 for caller in callers)
    assert "Traceback" not in logs(cluster)


def test_the_role_is_enough_to_back_up_and_restore(cluster, client, tmp_path):
    """It comes last, because the processes that are running cannot write after it."""
    client.create_source("handbook", owner="li")
    publish(client, "kept", "Parcels are insured.", source_id="handbook")
    for arguments in (["backup", tmp_path], ["restore", tmp_path, "--replace"]):
        done = run(cluster, *arguments)
        assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["documents"] >= 1
