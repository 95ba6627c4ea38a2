"""`pressmark up` as its users run it. A JVM takes ten seconds to start, so tests share one where they can."""

import json
import os
import pwd
import shutil
import signal
import socket
import ssl
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest
from opensearchpy import AuthenticationException, OpenSearch
from pki import Secret

from pressmark import AuthenticationError, Client, JobState
from pressmark_server.local import security
from pressmark_server.local.install import fetch_opensearch
from pressmark_server.local.node import node_url
from pressmark_server.local.process import LocalServer
from pressmark_server.models.pull import pull
from pressmark_server.settings import Settings

ROOT = Path(__file__).parents[2]
OWN_OPENSEARCH = {"PRESSMARK_OPENSEARCH_URL": "", "PRESSMARK_INDEX_PREFIX": ""}


def eventually(look):
    deadline = time.monotonic() + 120
    while not (found := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


def children(server):
    """What `up` started. The shell in its own process group is this test's watcher over it."""
    pid = server.process.pid
    return [child for child in psutil.Process(pid).children(recursive=True) if not is_watcher(child, pid)]


def is_watcher(child, pid):
    with suppress(psutil.NoSuchProcess, ProcessLookupError):
        return child.name() == "sh" and os.getpgid(child.pid) == pid
    return False


def jvm(server):
    for child in children(server):
        with suppress(psutil.NoSuchProcess):
            if child.name() == "java":
                return child
    return None


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def everyone(server):
    return Client(server.target, token=server.folder.token(roles=["reader", "writer"]))


def run_up(*arguments, **env):
    command = [sys.executable, "-m", "pressmark_server", "up", *map(str, arguments)]
    return subprocess.run(command, env={**os.environ, **env}, capture_output=True, text=True, timeout=120)


@pytest.fixture(scope="module")
def hosts_tried(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sockets")
    shutil.copy(Path(__file__).parent / "offline/sitecustomize.py", folder)
    return folder / "tried"


@pytest.fixture(scope="module")
def handbook(tmp_path_factory, hosts_tried):
    """`pressmark up examples/handbook`, with a warm cache, no CI variable, and its sockets stubbed."""
    fetch_opensearch(Settings(), secured=True)
    pull(Settings().model, Settings().cache_dir)
    home = tmp_path_factory.mktemp("handbook")
    env = {**OWN_OPENSEARCH, "PYTHONPATH": str(hosts_tried.parent)}
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("CI", raising=False)
        server = LocalServer(home / "我的 data", home / "up.log", env=env, arguments=[str(ROOT / "examples/handbook")])
    with server:
        eventually(lambda: "In another terminal" in server.log_path.read_text())
        yield server


@pytest.mark.platform
@pytest.mark.parametrize(
    ("question", "document", "words"),
    [
        ("3000 元退款需要人工审核吗？", "refunds.md", "超过 2000 元"),
        ("已激活的授权能退货吗", "returns.docx", "已激活的授权不能退货"),
        ("从西藏寄回的运费", "shipping-fees.xlsx", "新疆、西藏"),
        ("上海的维修网点", "service-centres.csv", "浦东服务中心"),
        ("发票抬头写错了怎么办", "invoices.txt", "90 天内"),
        ("How long are batteries covered?", "warranty.pdf", "6 months"),
        ("When is live chat open?", "support-hours.html", "08:00 to 22:00"),
        ("Deadline for a claim from the carrier", "damaged-parcels.pptx", "within five days"),
    ],
)
def test_the_handbook_answers(handbook, question, document, words):
    with everyone(handbook) as client:
        best = client.search(question).hits[0]
    assert best.document_id == document
    assert words in best.chunk.text


@pytest.mark.platform
def test_nothing_connects_or_listens_beyond_loopback(handbook, hosts_tried):
    with everyone(handbook) as client:
        assert client.search("退款").hits
    notes = set(hosts_tried.read_text().splitlines())
    assert {note for note in notes if note.startswith("host")} == {"host 127.0.0.1"}
    processes = [psutil.Process(handbook.process.pid), *children(handbook)]
    pythons = {f"process {process.pid}" for process in processes if process.name().startswith("python")}
    assert len(pythons) > 1
    assert pythons <= notes

    # gRPC and the JVM open their sockets below the stub, so they are judged by the sockets that they hold.
    sockets = [held for process in processes for held in process.net_connections()]
    ends = {end.ip.removeprefix("::ffff:") for held in sockets for end in (held.laddr, held.raddr) if end}
    assert ends == {"127.0.0.1"}


@pytest.mark.platform
def test_logs_have_the_trace_id_and_no_text_or_token(handbook):
    token = handbook.folder.token("logs", roles=["reader", "writer"])
    with Client(handbook.target, token=token) as client:
        ready = client.wait(client.ingest("a", b"The password is marzipan.", filename="a.md", allow=["everyone"]))
        failed = client.wait(client.ingest("b", b"%PDF-1.7 marzipan", filename="b.pdf", allow=["everyone"]))
        assert client.search("marzipan").hits
    with Client(handbook.target, token=token + "x") as client, pytest.raises(AuthenticationError):
        client.search("marzipan")
    assert (ready.state, failed.state) == (JobState.JOB_STATE_READY, JobState.JOB_STATE_FAILED)

    def traced():
        lines = handbook.log_path.read_text().splitlines()
        return {json.loads(line).get("trace_id") for line in lines if line.startswith("{")}

    eventually(lambda: {ready.id, failed.id} <= traced())
    logs = handbook.log_path.read_text() + (handbook.folder.path / "opensearch/logs/opensearch.log").read_text()
    for secret in ("marzipan", "人工审核", json.dumps("人工审核").strip('"'), "Batteries", token.split(".")[2]):
        assert secret not in logs


@pytest.mark.platform
def test_its_opensearch_lets_nobody_in_by_either_port(handbook, tmp_path):
    folder = handbook.folder.path / "opensearch"
    user, password = security.login(folder)
    url = node_url(folder)
    assert OpenSearch(url, http_auth=(user, password)).count(index=f"{handbook.index_prefix}-chunks")["count"]
    for login in (None, (user, "guess"), ("admin", "admin")):
        with pytest.raises(AuthenticationException):
            OpenSearch(url, http_auth=login).search()
    process = jvm(handbook)
    assert password not in "".join([*process.cmdline(), handbook.log_path.read_text()])
    assert (folder / "password").stat().st_mode & 0o077 == 0

    ports = {held.laddr.port for held in process.net_connections() if held.status == psutil.CONN_LISTEN}
    (transport,) = ports - {urlsplit(url).port}
    stranger = Secret(tmp_path / "stranger", common_name="pressmark-node")
    assert answers_ping(transport, (folder / "config/node.pem", folder / "config/node-key.pem"))
    assert not answers_ping(transport, (stranger.cert, stranger.key))
    assert not answers_ping(transport, ())
    assert not answers_ping(transport, None)


def answers_ping(port, certificate):
    """By TLS with these files of a certificate, if any; None is for no TLS."""
    ping = b"ES\xff\xff\xff\xff"
    with suppress(ssl.SSLError, ConnectionError), ExitStack() as opened:
        connection = opened.enter_context(socket.create_connection(("127.0.0.1", port), timeout=60))
        if certificate is not None:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
            if certificate:
                context.load_cert_chain(*certificate)
            connection = opened.enter_context(context.wrap_socket(connection))
        connection.sendall(ping)
        return connection.recv(len(ping)) == ping
    return False


@pytest.mark.platform
def test_doctor_finds_its_opensearch(handbook, run):
    result = run("doctor", "--data", handbook.folder.path, **dict.fromkeys(OWN_OPENSEARCH))
    assert (result.exit_code, "with the k-NN plugin" in result.output) == (0, True)


@pytest.mark.platform
@pytest.mark.skipif(os.geteuid() != 0, reason="only root drops to nobody")
def test_under_root_opensearch_is_nobody_yet_nobody_else_reaches_its_files(handbook):
    nobody = pwd.getpwnam("nobody")
    assert set(jvm(handbook).uids()) == {nobody.pw_uid}
    listing = subprocess.run(
        ["ls", handbook.folder.path / "opensearch"], user=nobody.pw_uid, group=nobody.pw_gid, capture_output=True
    )
    assert listing.returncode != 0
    assert not listing.stdout


@pytest.mark.platform
def test_a_second_server_in_the_same_folder_is_refused(handbook):
    second = run_up("--data", handbook.folder.path, "--listen", "127.0.0.1:0")
    assert second.returncode == 1
    assert f"already running in {handbook.folder.path} ({handbook.target})" in second.stderr
    assert handbook.folder.target() == handbook.target


@pytest.mark.platform
def test_beside_another_it_survives_kill_9_with_its_data_and_leaves_nothing_behind(handbook, tmp_path):
    with LocalServer(tmp_path / "data", tmp_path / "first.log", env=OWN_OPENSEARCH) as first, everyone(first) as client:
        client.wait(client.ingest("old", b"Published before.", filename="old.md", allow=["everyone"]))
        left = children(first)
        assert jvm(first) in left
        accepted = client.ingest("new", b"Accepted just before.", filename="new.md", allow=["everyone"])
        first.process.kill()
        eventually(lambda: all(map(gone, left)))
        assert first.folder.target() is None

    with LocalServer(tmp_path / "data", tmp_path / "again.log", env=OWN_OPENSEARCH) as again, everyone(again) as client:
        assert client.wait(accepted).state == JobState.JOB_STATE_READY
        assert {hit.document_id for hit in client.search("before").hits} == {"old", "new"}

        left = children(again)
        jvm(again).kill()
        assert again.process.wait(60) == 1
        assert "Error: OpenSearch was killed by signal 9" in again.log_path.read_text()
        eventually(lambda: all(map(gone, left)))


@pytest.mark.platform
def test_ctrl_c_stops_everything_cleanly(handbook):
    """The last test to use `handbook`."""
    left, java = children(handbook), jvm(handbook)
    handbook.process.send_signal(signal.SIGINT)
    assert handbook.process.wait(60) == 0
    assert gone(java)
    eventually(lambda: all(map(gone, left)))
    assert "Traceback" not in handbook.log_path.read_text()


@pytest.mark.platform
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stop_during_the_start_is_clean_too(tmp_path, stop):
    server = LocalServer(tmp_path / "data", tmp_path / "up.log", env=OWN_OPENSEARCH)
    try:
        java = eventually(lambda: jvm(server))
        server.process.send_signal(stop)
        assert server.process.wait(60) == 0
        assert gone(java)
        assert "Traceback" not in server.log_path.read_text()
    finally:
        server.stop()


def test_it_ends_when_its_worker_dies(new_server):
    with new_server() as server:
        left = children(server)
        [worker] = [child for child in psutil.Process(server.process.pid).children() if child in left]
        assert worker.nice() == min(psutil.Process(server.process.pid).nice() + 5, 19)
        worker.kill()
        assert server.process.wait(60) == 1
        assert "Error: The worker was killed by signal 9" in server.log_path.read_text()
        eventually(lambda: all(map(gone, left)))


def test_sigterm_in_the_middle_of_an_ingest_is_clean(new_server, tmp_path):
    for number in range(200):
        (tmp_path / f"{number}.md").write_text(f"Rule {number} applies to every order.\n\n" * 200)
    with new_server(arguments=[str(tmp_path)]) as server, everyone(server) as client:
        eventually(lambda: next(client.list_documents(), None))
        assert jvm(server) is None
        server.process.terminate()
        assert server.process.wait(60) == 0
    assert "Traceback" not in server.log_path.read_text()


def test_a_taken_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        address = f"127.0.0.1:{taken.getsockname()[1]}"
        result = run_up("--data", tmp_path, "--listen", address)
    assert result.returncode == 1
    assert f"cannot listen on {address}" in result.stderr


@pytest.mark.parametrize(
    ("env", "message"),
    [
        ({"PRESSMARK_LISTEN": "7373"}, "must be HOST:PORT"),
        ({"PRESSMARK_TLS_CERT": "/no/such.pem"}, "PRESSMARK_TLS_CERT: Path does not point to a file"),
        ({"PRESSMARK_MAX_FILE_MB": "lots"}, "PRESSMARK_MAX_FILE_MB: Input should be a valid integer"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, env, message):
    result = run_up("--data", tmp_path, **env)
    assert result.returncode == 1
    assert message in result.stderr
    assert "Traceback" not in result.stderr
