from pathlib import Path

import pytest
import yaml
from control_plane import Helm, control_plane
from dockerfile import build


@pytest.fixture(scope="session")
def helm(tmp_path_factory):
    return Helm(tmp_path_factory.mktemp("helm"))


@pytest.fixture(scope="session")
def kubernetes(helm, tmp_path_factory):
    with control_plane(tmp_path_factory.mktemp("kubernetes"), helm.kubeconfig) as api:
        yield api


@pytest.fixture(scope="session")
def image(tmp_path_factory):
    """A container has it read-only, so nothing that runs from it may write there."""
    image = build(tmp_path_factory.mktemp("image"))
    as_built = image.files()
    yield image
    assert image.files().items() ^ as_built.items() == set()


@pytest.fixture
def everything():
    return yaml.safe_load((Path(__file__).parent / "everything.yaml").read_text())


@pytest.fixture
def least():
    return {
        "image": {"repository": "images.example/pressmark"},
        "opensearch": {"url": "https://search.example:9200"},
        "s3": {"url": "s3://documents/pressmark"},
        "issuers": [{"issuer": "https://login.example"}],
        "tls": {"apiSecret": "api", "parseSecret": "parse", "parseClientSecret": "parse-client"},
    }
