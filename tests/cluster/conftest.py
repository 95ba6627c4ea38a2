"""An API, two workers and a parse service as processes, whose way to each store can be cut."""

import os
from contextlib import ExitStack, closing, contextmanager
from types import SimpleNamespace

import pytest
from opensearchpy import OpenSearch
from relay import Relay
from seaweed import BUCKET, KEY_ID, SECRET, seaweed
from soaking.roles import Deployment

from pressmark import Client

# The tests count attempts, so a busy machine must not make a live worker lose its lease.
LEASE_SECONDS = 10


@contextmanager
def moved_away(folder):
    """As when its volume is not mounted."""
    away = folder.rename(folder.with_suffix(".away"))
    try:
        yield
    finally:
        away.rename(folder)


@pytest.fixture(scope="module", params=["folder", "s3"])
def cluster(request, opensearch_url, tmp_path_factory):
    with ExitStack() as running:
        patch = running.enter_context(pytest.MonkeyPatch.context())
        for name in [name for name in os.environ if name.startswith("AWS_")]:
            patch.delenv(name)
        patch.setenv("AWS_EC2_METADATA_DISABLED", "true")
        to_opensearch = running.enter_context(Relay(opensearch_url))
        env = {"PRESSMARK_OPENSEARCH_URL": to_opensearch.url, "PRESSMARK_LEASE_SECONDS": str(LEASE_SECONDS)}
        if request.param == "s3":
            url, bucket = running.enter_context(seaweed(tmp_path_factory.mktemp("seaweed")))
            to_s3 = running.enter_context(Relay(url))
            env |= {
                "PRESSMARK_BLOB_URL": f"s3://{BUCKET}/blobs",
                "AWS_ENDPOINT_URL": to_s3.url,
                "AWS_ALLOW_HTTP": "true",
                "AWS_ACCESS_KEY_ID": KEY_ID,
                "AWS_SECRET_ACCESS_KEY": SECRET,
            }
        deployment = Deployment(tmp_path_factory.mktemp("cluster"), env, workers=2)
        opensearch = running.enter_context(closing(OpenSearch(opensearch_url, timeout=60)))
        running.callback(opensearch.indices.delete, index=f"{deployment.index_prefix}*")
        running.enter_context(deployment)

        def stored_bytes():
            if request.param == "s3":
                return b"".join(bytes(bucket.get(found["path"]).bytes()) for found in bucket.list().collect())
            return b"".join(path.read_bytes() for path in deployment.blob_folder.rglob("*") if path.is_file())

        yield SimpleNamespace(
            deployment=deployment,
            lease_seconds=LEASE_SECONDS,
            stored_bytes=stored_bytes,
            without_opensearch=to_opensearch.cut,
            without_blobs=to_s3.cut if request.param == "s3" else lambda: moved_away(deployment.blob_folder),
        )


@pytest.fixture
def client(cluster, tenant):
    token = cluster.deployment.folder.token(tenant, ["support"], ["reader", "writer"])
    with Client(cluster.deployment.all("api")[0].address, token=token) as client:
        yield client
