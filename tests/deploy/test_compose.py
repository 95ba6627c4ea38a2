import json
import subprocess
from contextlib import closing

import pytest
from control_plane import CHART, eventually
from kubelet import NO_WAY_OUT
from opensearchpy import OpenSearch
from programs import fetch_program
from soaking.roles import free_ports

from pressmark_server.local.child import Child
from pressmark_server.local.folder import DataFolder

pytestmark = pytest.mark.platform


def read(home, **env):
    command = [fetch_program("docker-compose", "5.5.1"), "-f", CHART.parent / "compose.yaml", "config", "--format=json"]
    return subprocess.run(command, env={"HOME": str(home), **env}, capture_output=True, text=True)


@pytest.fixture
def services(tmp_path):
    return json.loads(read(tmp_path, OPENSEARCH_PASSWORD="made-up").stdout)["services"]


def test_it_has_no_default_password(tmp_path):
    refusal = read(tmp_path)
    assert refusal.returncode and "long random password" in refusal.stderr


def test_only_pressmark_is_published_and_only_on_loopback(services):
    assert {port["host_ip"] for port in services["pressmark"]["ports"]} == {"127.0.0.1"}
    assert "ports" not in services["opensearch"]


def test_the_image_is_not_root_and_only_its_system_packages_were_left_out(image):
    assert image.user == "10001:10001"
    (step,) = image.system_steps
    assert "useradd --uid 10001" in step


def test_its_service_ingests_and_finds_with_the_commands_inside_it(services, image, opensearch_url, folder, tmp_path):
    service, data, (port, console_port) = services["pressmark"], DataFolder(tmp_path / "data"), free_ports(2)
    here = {
        "0.0.0.0:7373": f"127.0.0.1:{port}",
        "0.0.0.0:7380": f"127.0.0.1:{console_port}",
        "http://localhost:7380": f"http://localhost:{console_port}",
        "http://opensearch:9200": opensearch_url,
        service["volumes"][0]["target"]: str(data.path),
    }
    env = {name: here.get(value, value) for name, value in service["environment"].items()}
    env = image.env | NO_WAY_OUT | {"HOME": str(tmp_path)} | env
    command = [*image.entrypoint, *(here.get(word, word) for word in service["command"])]
    server = Child(command, env=env, log_path=tmp_path / "log")

    def inside(*arguments):
        return subprocess.check_output([*image.entrypoint, *arguments], env=env, text=True)

    try:
        eventually(lambda: data.target() or server.process.poll() is not None)
        assert data.target(), server.last_words()
        inside("ingest", folder({"refunds.md": "Refunds above 2000 need a review."}), "--allow", "everyone")
        assert "above 2000" in inside("search", "refunds")
        assert inside("console").startswith(f"http://localhost:{console_port}/")
    finally:
        server.stop()
        with closing(OpenSearch(opensearch_url, timeout=60)) as opensearch:
            opensearch.indices.delete(index=f"{data.index_prefix()}*")
