import os

import pytest
from pki import Secret

from pressmark_server import tls


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def secret(tmp_path, monkeypatch):
    """A change to it is seen at once, and not within a second."""
    monkeypatch.setattr(tls, "_LOOK_SECONDS", 0)
    return Secret(tmp_path / "secret")


@pytest.fixture
def no_aws(monkeypatch, tmp_path):
    """Keeps every AWS client away from this machine's own keys, and from any address beyond loopback."""
    for name in [name for name in os.environ if name.startswith("AWS_") or name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    nowhere = "http://127.0.0.1:1"
    for name, value in {
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_METADATA_ENDPOINT": nowhere,
        "AWS_ENDPOINT_URL": nowhere,
        "AWS_CONFIG_FILE": tmp_path / "absent",
        "AWS_SHARED_CREDENTIALS_FILE": tmp_path / "absent",
        "BOTO_CONFIG": tmp_path / "absent",
        "AWS_REGION": "eu-west-1",
        "AWS_DEFAULT_REGION": "eu-west-1",
        "HTTPS_PROXY": nowhere,
        "NO_PROXY": "127.0.0.1",
    }.items():
        monkeypatch.setenv(name, str(value))
