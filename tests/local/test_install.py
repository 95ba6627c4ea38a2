"""The mirrors here are local folders and closed loopback ports; the real download is what every other test runs on."""

import socket

import pytest

from pressmark_server.errors import ServiceError
from pressmark_server.local.install import fetch_opensearch
from pressmark_server.settings import Settings


def test_a_half_finished_install_is_never_used(tmp_path):
    whole = fetch_opensearch(Settings())
    java = tmp_path / "cache" / whole.prefix.name / whole.java.relative_to(whole.prefix)
    java.parent.mkdir(parents=True)
    java.touch()
    settings = Settings(cache_dir=tmp_path / "cache", conda_channel=(tmp_path / "empty-mirror").as_uri())
    with pytest.raises(ServiceError, match=r"(?s)could not be fetched.*PRESSMARK_CONDA_CHANNEL"):
        fetch_opensearch(settings)
    assert not java.exists()


def test_a_finished_install_needs_no_mirror():
    whole = fetch_opensearch(Settings())
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        nowhere = f"http://127.0.0.1:{closed.getsockname()[1]}"
        assert fetch_opensearch(Settings(conda_channel=nowhere, maven_url=nowhere)) == whole
