"""An API, two workers and a parse service as processes, whose way to each store can be cut."""

import asyncio
import json
import os
import select
import socket
import socketserver
import threading
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from types import SimpleNamespace
from urllib.parse import urlsplit

import platformdirs
import pytest
import rattler
from filelock import FileLock
from obstore.exceptions import BaseError
from obstore.store import S3Store
from opensearchpy import OpenSearch
from soaking.roles import Deployment, free_ports

from pressmark import Client
from pressmark_server.local.child import Child
from pressmark_server.settings import Settings

LEASE_SECONDS = 4
SEAWEED_VERSION = "4.18"
BUCKET, KEY_ID, SECRET = "pressmark-test", "made-up-id", "made-up-secret"


class Relay(socketserver.ThreadingTCPServer):
    """Passes loopback connections on to a server. While it is cut, it drops each one that carries anything."""

    daemon_threads = True

    def __init__(self, url):
        super().__init__(("127.0.0.1", 0), None)
        self._upstream, self._is_cut = urlsplit(url), False
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def finish_request(self, caller, _):
        with suppress(OSError), socket.create_connection((self._upstream.hostname, self._upstream.port)) as server:
            other = {caller: server, server: caller}
            for end in other:
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            while True:
                for end in select.select(other, [], [])[0]:
                    if not (data := end.recv(2**16)) or self._is_cut:
                        return
                    other[end].sendall(data)

    @contextmanager
    def cut(self):
        self._is_cut = True
        try:
            yield
        finally:
            self._is_cut = False

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


def fetch_seaweed():
    settings = Settings()
    cache = (settings.cache_dir or platformdirs.user_cache_path("pressmark")).expanduser()
    prefix = cache / f"seaweedfs-{SEAWEED_VERSION}"

    async def install():
        gateway = rattler.Gateway(prefix / "downloads" / "repodata")
        wanted, machine = [f"seaweedfs=={SEAWEED_VERSION}"], rattler.VirtualPackage.detect()
        records = await rattler.solve([settings.conda_channel], wanted, gateway, virtual_packages=machine)
        await rattler.install(records, prefix, cache_dir=prefix / "downloads" / "packages", show_progress=False)

    with FileLock(cache / "seaweedfs.lock"):
        if not (prefix / "complete").exists():
            asyncio.run(install())
            (prefix / "complete").touch()
    return prefix / "bin" / "weed"


@contextmanager
def seaweed(home):
    """Yields the URL of a real S3 on loopback, and a client of its one bucket."""
    identity = {"name": "test", "credentials": [{"accessKey": KEY_ID, "secretKey": SECRET}], "actions": ["Admin"]}
    (home / "s3.json").write_text(json.dumps({"identities": [identity]}))
    names = [f"{part}.{port}" for part in ("master", "volume", "filer", "s3") for port in ("port", "port.grpc")]
    ports = dict(zip(names, free_ports(len(names)), strict=True))
    options = {
        **ports,
        "ip": "127.0.0.1",
        "dir": home,
        "s3": "true",
        "s3.config": home / "s3.json",
        "s3.port.iceberg": 0,
        "master.telemetry": "false",
        "master.volumeSizeLimitMB": 16,
        "volume.max": 32,
        "volume.minFreeSpace": 0,
    }
    command = [fetch_seaweed(), "server", *(f"-{name}={value}" for name, value in options.items())]
    child = Child(command, env={"AWS_EC2_METADATA_DISABLED": "true"}, log_path=home / "weed.log", cwd=home)
    url = f"http://127.0.0.1:{ports['s3.port']}"
    bucket = S3Store(
        BUCKET,
        endpoint=url,
        access_key_id=KEY_ID,
        secret_access_key=SECRET,
        client_options={"allow_http": True},
        retry_config={"max_retries": 0},
    )
    try:
        deadline = time.monotonic() + 120
        while True:
            with suppress(BaseError, OSError):  # An administrator's first write creates the bucket.
                bucket.put("probe", b"x")
                break
            assert child.process.poll() is None and time.monotonic() < deadline, child.last_words()
            time.sleep(0.2)
        bucket.delete("probe")
        yield url, bucket
    finally:
        child.process.kill()
        child.stop()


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
