"""An installed release, whose pods run as processes from the Dockerfile's steps. Every connection is TLS."""

import base64
import re
import ssl
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from types import SimpleNamespace

import httpx2
import jwt
import pytest
import trustme
from control_plane import CHART, PATIENCE, Namespace, eventually
from cryptography.hazmat.primitives.asymmetric import rsa
from dockerfile import REPOSITORY
from kubelet import DNS_LAG_SECONDS, Node
from opensearchpy import OpenSearch
from pki import Secret
from relay import Relay
from seaweed import BUCKET, KEY_ID, SECRET, seaweed
from standin import standin

from pressmark import Client, JobState, tls

pytestmark = pytest.mark.platform
ROLES = {"api": 2, "worker": 1, "parse": 2}
API, PARSE = "pressmark-api-headless.search.svc", "pressmark-parse.search.svc"
LOGIN = {"username": "pressmark", "password": "made-up"}


@contextmanager
def openid_issuer(context):
    """Yields its URL, and a function that makes a token."""
    key = rsa.generate_private_key(65537, 2048)
    published = jwt.algorithms.RSAAlgorithm.to_jwk(key.public_key(), as_dict=True) | {"kid": "only"}

    def answer(request):
        discovery = {"issuer": web.url, "jwks_uri": f"{web.url}/keys"}
        return 200, {"keys": [published]} if request.path == "/keys" else discovery

    def token(**claims):
        claims |= {"iss": web.url, "aud": "pressmark", "sub": "tester", "exp": int(time.time()) + 3600}
        return jwt.encode(claims, jwt.Key.load(key, "RS256"), "RS256", headers={"kid": "only"})

    with standin(answer, context) as web:
        yield web.url, token


def issued(authority, name):
    """What cert-manager would put in a Secret."""
    leaf = authority.issue_cert(name)
    pems = {"ca.crt": authority.cert_pem, "tls.crt": leaf.cert_chain_pems[0], "tls.key": leaf.private_key_pem}
    return {key: pem.bytes().decode() for key, pem in pems.items()}


def wait_for_rollout(node):
    def is_complete(deployment):
        status, wanted = deployment["status"], deployment["spec"]["replicas"]
        counts = {status.get(name) for name in ("replicas", "updatedReplicas", "availableReplicas")}
        return status.get("observedGeneration") == deployment["metadata"]["generation"] and counts == {wanted}

    def is_done():
        node.check()
        is_stopping = any("deletionTimestamp" in pod["metadata"] for pod in node.namespace.list("pods"))
        return all(map(is_complete, node.namespace.list("apps/v1:deployments"))) and not is_stopping

    eventually(is_done)


@pytest.fixture(scope="module")
def release(kubernetes, helm, image, opensearch_url, tmp_path_factory):
    home, namespace = tmp_path_factory.mktemp("release"), Namespace(kubernetes, "search")
    prefix = f"pressmark-{uuid.uuid4().hex[:12]}"
    of_search, of_company, of_roles = Secret(home / "search"), Secret(home / "company"), trustme.CA()
    with ExitStack() as running:
        running.enter_context(pytest.MonkeyPatch.context()).setenv("no_grpc_proxy", "svc")
        opensearch = running.enter_context(closing(OpenSearch(opensearch_url, timeout=60)))
        lose_indices = running.callback(partial(opensearch.indices.delete, index=f"{prefix}*"))
        search = running.enter_context(Relay(opensearch_url, of_search.server_context(mutual=True)))
        s3_url, bucket = running.enter_context(seaweed(tmp_path_factory.mktemp("seaweed")))
        s3 = running.enter_context(Relay(s3_url, of_company.server_context()))
        issuer, token = running.enter_context(openid_issuer(of_company.server_context()))

        for name, content in {
            "api": issued(of_company.authority, API),
            "parse": issued(of_roles, PARSE),
            "parse-client": issued(of_roles, "parse-client"),
            "search": issued(of_search.authority, "pressmark") | LOGIN,
            "s3": {"AWS_ACCESS_KEY_ID": KEY_ID, "AWS_SECRET_ACCESS_KEY": SECRET},
        }.items():
            namespace.add_secret(name, content)
        authorities = {"metadata": {"name": "authorities"}, "data": {"ca.crt": of_company.ca.read_text()}}
        namespace.call("POST", "configmaps", authorities)
        values = {
            "image": {"repository": "images.example/pressmark"},
            "opensearch": {
                "url": search.url,
                **dict.fromkeys(["credentialsSecret", "caSecret", "clientCertSecret"], "search"),
            },
            "s3": {"url": f"s3://{BUCKET}/blobs", "endpoint": s3.url, "credentialsSecret": "s3"},
            "issuers": [{"issuer": issuer}],
            "tls": {"apiSecret": "api", "parseSecret": "parse", "parseClientSecret": "parse-client"},
            "trustedCaConfigMap": "authorities",
            "console": {"url": f"https://{API}:7380"},
            "settings": {"index_prefix": prefix},
            "backup": {"schedule": "0 3 * * *", "url": f"s3://{BUCKET}/backups"},
            **{role: {"replicas": count} for role, count in ROLES.items()},
        }
        helm("install", "pressmark", CHART, "--namespace", namespace.name, values=values)
        for role in ("api", "parse"):
            # The chart waits out a real cluster's DNS cache. Ours is shorter. Kubernetes counts in whole seconds.
            wait = {"spec": {"minReadySeconds": DNS_LAG_SECONDS + 2}}
            namespace.call("PATCH", f"apps/v1:deployments/pressmark-{role}", wait)
        node = running.enter_context(Node(namespace, image, tmp_path_factory.mktemp("node")))
        wait_for_rollout(node)
        yield SimpleNamespace(
            node=node, token=token, ca=of_company.ca, bucket=bucket, search=search, lose_indices=lose_indices
        )


@pytest.fixture
def connect(release, tenant):
    def open_client(group):
        token = release.token(tenant=tenant, groups=[group], roles=["reader", "writer"])
        target = f"{release.node.resolver}{API}:7373"
        return clients.enter_context(Client(target, token=token, credentials=tls(release.ca)))

    with ExitStack() as clients:
        yield open_client


def found(client, query):
    return {hit.document_id for hit in client.search(query, top_k=3).hits}


def test_the_main_job(release, connect, printed, image_file):
    support, sales = connect("support"), connect("sales")
    files = {path.name: path.read_bytes() for path in (REPOSITORY / "examples/handbook").iterdir()}
    files["scan.png"] = image_file(printed("Lost parcels are replaced within nine days.", "Ask the depot for a form."))
    jobs = [support.ingest(name, content, filename=name, allow=["support"]) for name, content in files.items()]
    assert {support.wait(job, PATIENCE).state for job in jobs} == {JobState.JOB_STATE_READY}

    question = "3000 元退款需要人工审核吗？"
    assert "refunds.md" in found(support, question)
    assert "scan.png" in found(support, "When are lost parcels replaced?")
    assert found(sales, question) == set()
    assert support.download("refunds.md") == files["refunds.md"]

    support.wait(support.update("refunds.md", allow=["sales"]), PATIENCE)
    assert "refunds.md" not in found(support, question)
    assert found(sales, question) == {"refunds.md"}
    support.delete("refunds.md")
    assert found(sales, question) == set()

    assert len(release.bucket.list("blobs").collect()) >= len(files)
    login = base64.b64encode(":".join(LOGIN.values()).encode())
    assert all(login in request for request in release.search.first_bytes if request)


def test_helm_test_passes(release, helm):
    try:
        helm("test", "pressmark", "--namespace", "search")
    finally:
        release.node.check()
    assert f"{PARSE}:7374 read a file" in release.node.pods["pressmark-doctor"].child.last_words()


def test_the_console_is_served_with_the_apis_certificate(release):
    pod = release.node.ready("api")[0]
    with httpx2.Client(verify=ssl.create_default_context(cafile=release.ca), trust_env=False, timeout=60) as browser:
        url = f"https://{pod.address}:{pod.port('console')}/sign-in"
        page = browser.get(url, headers={"host": f"{API}:7380"}, extensions={"sni_hostname": API})
    assert "Pressmark" in page.text


def test_each_pod_has_metrics_and_one_clients_calls_reach_every_api(release, connect):
    def metrics(pod):
        return httpx2.get(f"http://{pod.address}:{pod.port('metrics')}/metrics", trust_env=False, timeout=60).text

    # A pod gets calls once the client has connected to it. After a minute, a client that kept to one would move too.
    client, deadline = connect("support"), time.monotonic() + 30
    while ["ListDocuments" in metrics(pod) for pod in release.node.ready("api")] != [True, True]:
        assert time.monotonic() < deadline
        assert not list(client.list_documents())
    assert all("process_cpu_seconds_total" in metrics(pod) for pod in release.node.ready("parse"))
    eventually(lambda: "\npressmark_backlog_documents" in metrics(release.node.ready("worker")[0]))


def test_a_rolling_restart_under_load_fails_no_call(release, connect):
    node, client, done = release.node, connect("support"), threading.Event()
    old = [pod for role in ROLES for pod in node.ready(role)]

    def ingest(name):
        return client.ingest(name, f"Parcel {name} is on its way.".encode(), filename="p.md", allow=["support"])

    def write(number):
        assert client.wait(ingest(f"kept-{number}"), PATIENCE).state == JobState.JOB_STATE_READY
        ingest(f"deleted-{number}")
        client.delete(f"deleted-{number}")

    def search(_):
        assert found(client, "parcel")

    def parse(number):
        assert client.parse(f"Line {number}".encode(), filename="line.txt").document.blocks[0].text == f"Line {number}"

    def repeat(work):
        rounds = 0
        while not done.wait(0.05):
            work(rounds := rounds + 1)
        return rounds

    write(0)
    with ThreadPoolExecutor() as threads:
        loads = [threads.submit(repeat, work) for work in (write, search, search, parse)]
        try:
            for role in ROLES:  # As `kubectl rollout restart` does.
                change = {"spec": {"template": {"metadata": {"annotations": {"restarted": "now"}}}}}
                node.namespace.call("PATCH", f"apps/v1:deployments/pressmark-{role}", change)
            wait_for_rollout(node)
        finally:
            done.set()
    rounds = [load.result() for load in loads]

    assert [pod.child.process.returncode for pod in old] == [0] * sum(ROLES.values())
    assert min(rounds) > 1
    listed = {(each.id, each.active.number) for each in client.list_documents()}
    assert listed == {(f"kept-{number}", 1) for number in range(rounds[0] + 1)}


def test_the_manuals_commands_back_up_and_restore(release, helm, connect):
    manual = (REPOSITORY / "docs/kubernetes.md").read_text().replace("s3://backups/pressmark", f"s3://{BUCKET}/backups")
    backup, restore = re.findall(r"```sh\n([^`]*--from=cronjob[^`]*)```", manual)
    client = connect("support")
    client.wait(client.ingest("refunds", b"Review above 2000.", filename="r.md", allow=["support"]), PATIENCE)

    helm.shell(backup)
    eventually(
        lambda: release.node.check() or release.node.namespace.list("batch/v1:jobs")[0]["status"].get("succeeded")
    )
    release.lose_indices()
    helm.shell(restore)
    wait_for_rollout(release.node)
    client = connect("support")
    assert eventually(lambda: found(client, "review")) == {"refunds"}
