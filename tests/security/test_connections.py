"""How OpenSearch and S3 are reached, and what the start says of a cluster that will not do. All keys are made up."""

import hashlib
import hmac
import re
import traceback
import uuid
from base64 import b64decode
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from urllib.parse import parse_qs, parse_qsl, quote, urlsplit

import pytest
from click import ClickException
from standin import standin

from pressmark_server.cli.options import load_settings
from pressmark_server.errors import ServiceError
from pressmark_server.settings import Settings
from pressmark_server.storage.blobs import open_blobs, try_blobs
from pressmark_server.storage.checks import check_cluster, check_writing
from pressmark_server.storage.cluster import INDEX_SETTINGS, Cluster

pytestmark = pytest.mark.anyio
PASSWORD = "marzipan/密码@1"
NODE = {"name": "n1", "version": "3.1.0", "plugins": [{"name": "opensearch-knn"}]}


@asynccontextmanager
async def connected(url, **settings):
    cluster = Cluster(Settings(opensearch_url=url, **settings))
    try:
        yield cluster
    finally:
        await cluster.close()


async def complaint(url, **settings):
    with pytest.raises(ServiceError) as raised:
        async with connected(url, **settings) as cluster:
            await check_cluster(cluster, "pressmark")
    assert "marzipan" not in "".join(traceback.format_exception(raised.value))
    return raised.value.message


def cluster_of(node=NODE, changed=(), indices=()):
    def answer(request):
        if request.path.startswith("/_nodes"):
            return 200, {"nodes": {"id": node}}
        return 200, {"persistent": dict(changed)} if request.path.startswith("/_cluster") else dict(indices)

    return answer


async def test_a_real_cluster_passes_and_is_left_as_it_was(opensearch_url):
    prefix = f"checks-{uuid.uuid4().hex[:8]}"
    async with connected(opensearch_url) as cluster:
        assert re.match(r"version (2\.19|3)\.", await check_cluster(cluster, prefix))
        await check_writing(cluster, prefix)
        assert await cluster.call("GET", f"/{prefix}-*") == {}


@pytest.mark.parametrize(
    ("replicas", "name", "value"), [(None, "auto_expand_replicas", "0-1"), (2, "number_of_replicas", "2")]
)
async def test_a_new_index_has_the_replicas_asked_for(opensearch_url, replicas, name, value):
    index = f"replicas-{uuid.uuid4().hex[:8]}"
    async with connected(opensearch_url, replicas=replicas) as cluster:
        with pytest.raises(ServiceError, match=r"will not create the index .*unknown setting \[index.nonsense\]"):
            await cluster.create(index, {"settings": {"nonsense": 1}})
        for _ in range(2):
            await cluster.create(index, {"settings": INDEX_SETTINGS})
        found = await cluster.call("GET", f"/{index}/_settings")
        await cluster.call("DELETE", f"/{index}")
    assert found[index]["settings"]["index"][name] == value


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (cluster_of({**NODE, "version": "2.18.0"}), "version 2.18.0; Pressmark needs OpenSearch 2.19 or 3.x"),
        (cluster_of({**NODE, "version": "8.15.0", "plugins": []}), "version 8.15.0.*\nthe node n1 lacks the k-NN"),
        (cluster_of(changed={"search.allow_expensive_queries": "false"}), "expensive_queries is false; set it to true"),
        (cluster_of({**NODE, "settings": {"search.max_buckets": "10"}}), "search.max_buckets is 10; raise it"),
        (cluster_of({**NODE, "settings": {"node.attr.remote_store.segment.repository": "s3"}}), "remote-backed"),
        (cluster_of(indices={"pressmark-log": {"settings": {"index.replication.type": "SEGMENT"}}}), "pressmark-log"),
        (lambda _: (404, ""), "Serverless"),
        (lambda _: (200, "<html>", {"content-type": "text/html"}), "not JSON"),
        (lambda _: (401, "Unauthorized"), r"credentials \(HTTP 401\): check PRESSMARK_OPENSEARCH_USERNAME"),
    ],
)
async def test_the_start_says_what_to_change(answer, message):
    with standin(answer) as web:
        assert re.search(message, await complaint(web.url, opensearch_username="u", opensearch_password=PASSWORD))


async def test_a_password_works_from_a_setting_or_the_url_and_reaches_no_error():
    with standin(lambda request: (200, {"login": request.headers["authorization"]})) as web:
        in_url = web.url.replace("//", f"//u:{quote(PASSWORD, safe='')}@")
        for url, settings in [(in_url, {}), (web.url, {"opensearch_username": "u", "opensearch_password": PASSWORD})]:
            assert "marzipan" not in repr(Settings(opensearch_url=url, **settings))
            async with connected(url, **settings) as cluster:
                assert b64decode((await cluster.call("GET", "/"))["login"][6:]).decode() == f"u:{PASSWORD}"
    assert "connection refused" in await complaint(in_url)
    assert "would not be encrypted" in await complaint("http://u:marzipan@search.invalid:9200")
    assert "together" in await complaint(web.url, opensearch_password=PASSWORD)


@pytest.mark.parametrize("url", ["https://u:marzipan/x@127.0.0.1", "https://u:1/marzipan@127.0.0.1", "127.0.0.1:9200"])
def test_a_malformed_url_is_not_quoted(monkeypatch, url):
    monkeypatch.setenv("PRESSMARK_OPENSEARCH_URL", url)
    with pytest.raises(ClickException, match="must be like https://HOST:PORT") as raised:
        load_settings(None)
    assert "marzipan" not in raised.value.message


async def test_a_private_authority_and_a_client_certificate_follow_a_rotation(secret):
    files = {"opensearch_ca": secret.ca, "opensearch_client_cert": secret.cert, "opensearch_client_key": secret.key}
    with standin(cluster_of(), secret.server_context(mutual=True)) as web:
        assert "certificate is not trusted" in await complaint(web.url)
        assert "cannot reach" in await complaint(web.url, opensearch_ca=secret.ca)
        async with connected(web.url, **files) as cluster:
            assert "3.1.0" in await check_cluster(cluster, "pressmark")
            secret.rotate()
            web.context = secret.server_context(mutual=True)
            assert "3.1.0" in await check_cluster(cluster, "pressmark")


def signer_of(request, service, *, encodes_twice):
    """The key id, if the request is signed as AWS's SigV4 reference says. Each id's secret is `secret-of-ID`."""
    key_id, scope, signed, signature = re.fullmatch(
        r"AWS4-HMAC-SHA256 Credential=([^/]+)/(\S+), SignedHeaders=(\S+), Signature=(\w+)",
        request.headers["authorization"],
    ).groups()
    url, names = urlsplit(request.path), signed.split(";")
    query = sorted(f"{quote(name, safe='')}={quote(value, safe='')}" for name, value in parse_qsl(url.query, True))
    headers = "".join(f"{name}:{request.headers[name]}\n" for name in names)
    path = quote(url.path) if encodes_twice else url.path
    canonical = [request.command, path, "&".join(query), headers, signed, hashlib.sha256(request.body).hexdigest()]
    digest = hashlib.sha256("\n".join(canonical).encode()).hexdigest()
    date, key = request.headers["x-amz-date"], f"AWS4secret-of-{key_id}".encode()
    for part in (date[:8], "eu-west-1", service, "aws4_request", f"AWS4-HMAC-SHA256\n{date}\n{scope}\n{digest}"):
        key = hmac.digest(key, part.encode(), "sha256")
    return key_id if key.hex() == signature and "host" in names else None


@pytest.fixture
def pod_token(no_aws, secret, tmp_path, monkeypatch):
    """The file of a pod's web identity. STS trades its text for short-lived keys whose id is that text."""

    def trade(request):
        form = parse_qs(urlsplit(request.path).query or request.body.decode())
        (token,) = form["WebIdentityToken"]
        if "marzipan" in token or form["RoleArn"] != [role]:
            return 403, "<ErrorResponse><Error><Code>InvalidIdentityToken</Code></Error></ErrorResponse>"
        return 200, (
            "<AssumeRoleWithWebIdentityResponse><AssumeRoleWithWebIdentityResult><Credentials>"
            f"<AccessKeyId>{token}</AccessKeyId><SecretAccessKey>secret-of-{token}</SecretAccessKey>"
            f"<SessionToken>session-of-{token}</SessionToken>"
            f"<Expiration>{datetime.now(UTC) + timedelta(seconds=60):%Y-%m-%dT%H:%M:%SZ}</Expiration>"
            "</Credentials></AssumeRoleWithWebIdentityResult></AssumeRoleWithWebIdentityResponse>"
        )

    role, token_file = "arn:aws:iam::000000000000:role/made-up", tmp_path / "token"
    token_file.write_text("first")
    with standin(trade, secret.server_context()) as sts:
        for name, value in {
            "AWS_ROLE_ARN": role,
            "AWS_WEB_IDENTITY_TOKEN_FILE": token_file,
            "AWS_ENDPOINT_URL_STS": sts.url,
            "AWS_CA_BUNDLE": secret.ca,
            "SSL_CERT_FILE": secret.ca,
        }.items():
            monkeypatch.setenv(name, str(value))
        yield token_file


def amazon_opensearch(request):
    signer = signer_of(request, "es", encodes_twice=True)
    return (200, {"by": signer, "session": request.headers["x-amz-security-token"]}) if signer else (403, {})


async def test_sigv4_signs_each_kind_of_request(no_aws, monkeypatch):
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", "made-up")
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "secret-of-made-up")
    with standin(amazon_opensearch) as web:
        async with connected(web.url, opensearch_aws_region="eu-west-1") as cluster:
            for answer in [
                await cluster.call("GET", "/p-chunks.*,p-log", filter_path="*.aliases,*._meta", a="b"),
                await cluster.call("POST", "/p-log/_search", {"query": {"match": {"text": "退款"}}}),
                await cluster.call("POST", "/p-log/_refresh"),
                await cluster.call_lines("/_bulk", [{"index": {}}, {"a": 1}], require_alias="true"),
            ]:
                assert answer["by"] == "made-up"
        assert "HTTP 403" in await complaint(web.url, opensearch_aws_region="us-east-1")
        monkeypatch.delenv("AWS_ACCESS_KEY_ID")
        assert "no AWS credentials" in await complaint(web.url, opensearch_aws_region="eu-west-1")


async def test_sigv4_renews_a_pods_credentials(pod_token):
    with standin(amazon_opensearch) as web:
        async with connected(web.url, opensearch_aws_region="eu-west-1") as cluster:
            for token in ("first", "second"):
                pod_token.write_text(token)
                assert await cluster.call("GET", "/") == {"by": token, "session": f"session-of-{token}"}
        pod_token.write_text("marzipan")
        assert "no AWS credentials" in await complaint(web.url, opensearch_aws_region="eu-west-1")


async def test_s3_is_reached_by_web_identity(pod_token, secret, monkeypatch):
    writes = []

    def s3(request):
        signer = signer_of(request, "s3", encodes_twice=False)
        writes.append((request.path, request.body, signer, request.headers["x-amz-security-token"]))
        return 200, "", {"etag": '"1"'}

    with standin(s3, secret.server_context()) as web:
        monkeypatch.setenv("AWS_ENDPOINT_URL", web.url)
        await open_blobs("s3://bucket/blobs", "catalog", is_new=False).put("key", "name", b"content")
        assert writes == [("/bucket/blobs/catalog/key/name", b"content", "first", "session-of-first")]

        pod_token.write_text("marzipan")
        with pytest.raises(ServiceError, match=r"cannot write .*InvalidIdentityToken") as raised:
            await try_blobs("s3://bucket/blobs")
        assert "marzipan" not in "".join(traceback.format_exception(raised.value))
