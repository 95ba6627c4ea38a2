"""Each example, run as docs/clients.md says, against the live server."""

import json
import os
import re
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import grpc
import pytest
import toolchains
from pki import Secret
from programs import fetch_program
from service_config import RETRY_POLICY

from pressmark.channel import channel_options
from pressmark.v1.document_service_pb2 import BatchIngestRequest, DeleteRequest, IngestRequest

pytestmark = pytest.mark.platform

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/clients.md").read_text()
QUESTION = "When is a refund reviewed?"
BATCH_SENDERS = {
    "go": "go run ../../tests/clients/programs/batch.go",
    "java": "mvn -q compile exec:exec '-Dexec.args=-classpath %classpath ../../tests/clients/programs/Batch.java'",
    "typescript": "node --input-type=module < ../../tests/clients/programs/batch.mjs",
}
FOUND = "example-refunds, revision 1: A refund above 3000"


def shell(command, env, folder=ROOT):
    done = subprocess.run(["bash", "-ec", command], cwd=folder, env=env, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def caller(server, tenant):
    token = server.folder.token(tenant, ["support"], ["reader", "writer"], "example")
    return {"PRESSMARK_TARGET": server.target, "PRESSMARK_TOKEN": token, "PRESSMARK_CA": ""}


@pytest.fixture(scope="module", params=["go", "java", "typescript"])
def language(request):
    return request.param


@pytest.fixture(scope="module")
def example(language):
    """Runs the language's line of the manual, or another command in place of its last. It installs only once."""
    *install, start = re.search(rf"^\(cd clients/{language} && (.+)\)$", MANUAL, re.MULTILINE)[1].split(" && ")

    def run(env, command=start):
        printed = shell(" && ".join([*install, command]), toolchains.environment() | env, ROOT / "clients" / language)
        install.clear()
        return printed

    return run


class Relay(grpc.GenericRpcHandler):
    """Passes each call on to the server, but loses the first answers to each method: one for each retried status."""

    def __init__(self, channel):
        self._channel = channel
        self.requests = defaultdict(list)

    def service(self, details):
        def relay(request, context):
            token = [header for header in context.invocation_metadata() if header.key == "authorization"]
            answer = self._channel.unary_unary(details.method)(request, metadata=token)
            earlier = self.requests[details.method.rpartition("/")[2]]
            failures = RETRY_POLICY["retryableStatusCodes"][len(earlier) :]
            earlier.append(request)
            return context.abort(grpc.StatusCode[failures[0]], "the answer was lost") if failures else answer

        return grpc.unary_unary_rpc_method_handler(relay)


@pytest.fixture
def relay(server, tmp_path):
    """Serves by TLS with a private authority. `env` leads an example to it."""
    secret = Secret(tmp_path / "tls")
    credentials = grpc.ssl_server_credentials([(secret.key.read_bytes(), secret.cert.read_bytes())])
    with grpc.insecure_channel(server.target, channel_options(server.target)) as channel:
        relay = Relay(channel)
        listener = grpc.server(ThreadPoolExecutor(2), [relay])
        port = listener.add_secure_port("127.0.0.1:0", credentials)
        relay.env = {"PRESSMARK_TARGET": f"localhost:{port}", "PRESSMARK_CA": str(secret.ca)}
        listener.start()
        yield relay
        listener.stop(None).wait()


def test_the_example_ingests_waits_searches_and_deletes(example, caller, client):
    assert FOUND in example(caller)
    assert len(list(client.list_jobs())) == 2
    assert not client.search(QUESTION).hits


def test_lost_answers_are_retried_over_tls_and_each_write_counts_once(example, caller, relay, client):
    assert FOUND in example(caller | relay.env)
    assert len(relay.requests["Search"]) == RETRY_POLICY["maxAttempts"]
    for method, message in (("Ingest", IngestRequest), ("Delete", DeleteRequest)):
        ids = [message.FromString(request).request_id for request in relay.requests[method]]
        assert ids[0] and ids == ids[:1] * RETRY_POLICY["maxAttempts"]
    assert len(list(client.list_jobs())) == 2


def test_a_large_batch_is_retried_and_each_file_counts_once(language, example, caller, relay, client):
    """2 MB is more than gRPC keeps for a retry unless it is told to. The token is as read from a file."""
    example(caller | relay.env | {"PRESSMARK_TOKEN": caller["PRESSMARK_TOKEN"] + "\n"}, BATCH_SENDERS[language])
    batches = map(BatchIngestRequest.FromString, relay.requests["BatchIngest"])
    ids = [[request.request_id for request in batch.requests] for batch in batches]
    assert ids[0][0] and ids == [[ids[0][0], "my-own"]] * RETRY_POLICY["maxAttempts"]
    assert len(list(client.list_jobs())) == 2


@pytest.mark.parametrize("language", ["typescript"], indirect=True)
def test_typescript_streams(example, caller):
    """Only TypeScript has written code for these: gRPC's own serves Go and Java."""
    printed = example(caller, "node --input-type=module < ../../tests/clients/programs/streams.mjs")
    assert json.loads(printed) == {
        "watched": "READY",
        "downloaded": "One. Two.",
        "refusedUpload": "INVALID_ARGUMENT",
        "brokenSource": "the disk failed",
        "refusedDownload": "NOT_FOUND",
    }


def test_grpcurl_makes_the_same_calls_by_reflection(caller, client):
    commands = re.search(r"## grpcurl\n.*?```sh\n(.*?)```", MANUAL, re.DOTALL)[1]
    path = os.pathsep.join([str(fetch_program("grpcurl", "1.9.3").parent), os.environ["PATH"]])
    printed = shell(commands, {**os.environ, **caller, "PATH": path})
    assert "JOB_STATE_READY" in printed and '"text": "A refund above 3000 needs a review."' in printed
    assert not client.search(QUESTION).hits


@pytest.fixture(scope="module")
def frameworks(tmp_path_factory):
    """The Python of an environment that has the two frameworks and the client, but not the product."""
    uv, home = Path(sys.executable).with_name("uv"), tmp_path_factory.mktemp("frameworks")
    subprocess.run([uv, "venv", "--python", sys.executable, home], check=True)
    wanted = ["-r", "requirements.txt", "-c", "constraints.txt", "-e", ROOT / "clients/python"]
    subprocess.run([uv, "pip", "install", "--python", home, *wanted], cwd=ROOT / "examples/retrievers", check=True)
    return home / "bin/python"


@pytest.mark.parametrize("framework", ["langchain", "llamaindex"])
def test_a_retriever_finds_only_what_its_token_may_read(framework, frameworks, caller, client):
    client.wait(client.ingest("example-refunds", b"A refund above 3000 is reviewed.", filename="r.md", allow="support"))
    client.wait(client.ingest("secret", b"A refund is never reviewed.", filename="s.md", allow="managers"))
    command = f"'{frameworks}' examples/retrievers/{framework}_retriever.py '{QUESTION}'"
    assert shell(command, caller) == f"{FOUND} is reviewed.\n"
