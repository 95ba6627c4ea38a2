"""A real S3 on loopback."""

import json
import time
from contextlib import contextmanager, suppress

from obstore.exceptions import BaseError
from obstore.store import S3Store
from programs import fetch_program
from soaking.roles import free_ports

from pressmark_server.local.child import Child

SEAWEED_VERSION = "4.18"
BUCKET, KEY_ID, SECRET = "pressmark-test", "made-up-id", "made-up-secret"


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
        "master.peers": "none",
        "master.volumeSizeLimitMB": 16,
        "volume.max": 32,
        "volume.minFreeSpace": 0,
    }
    weed = fetch_program("seaweedfs", SEAWEED_VERSION, "weed")
    command = [weed, "server", *(f"-{name}={value}" for name, value in options.items())]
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
