"""What is made from the protos for other languages, and the check that a change does not break a release."""

import asyncio
import filecmp
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import grpc
import pytest
from service_config import RETRY_POLICY, service_config

from pressmark._retries import _PAUSES
from pressmark.channel import channel_options
from pressmark.errors import PressmarkError
from pressmark.v1.errors_pb2 import ErrorReason
from pressmark_server.api import calls
from pressmark_server.errors import ServiceError

ROOT = Path(__file__).parents[2]
GENERATED = ["clients/go/v1", "clients/java/src/generated", "clients/typescript/src/generated"]


def test_the_api_page_is_current():
    made = subprocess.check_output([sys.executable, ROOT / "scripts/api_page.py"])
    assert made == (ROOT / "docs/api.md").read_bytes(), "run `make docs`"


@pytest.mark.platform
def test_the_generated_packages_match_the_protos(tmp_path):
    env = {**os.environ, "PYTHONPATH": str(ROOT / "tests/support")}
    subprocess.run([sys.executable, ROOT / "scripts/clients.py", tmp_path], env=env, check=True)

    def files(root, folders):
        return {path.relative_to(root) for folder in folders for path in (root / folder).rglob("*") if path.is_file()}

    made = files(tmp_path, ["."])
    _, changed, missing = filecmp.cmpfiles(ROOT, tmp_path, made, shallow=False)
    assert [*changed, *missing, *files(ROOT, GENERATED) - made] == [], "run `make clients`"


def test_a_renumbered_field_breaks_the_released_contract(tmp_path):
    for part in ("protos", "services/pressmark_server/catalog/v1"):
        shutil.copytree(ROOT / part, tmp_path / part)
    shutil.copy(ROOT / "buf.yaml", tmp_path)
    proto = tmp_path / "protos/pressmark/v1/job.proto"
    proto.write_text(proto.read_text().replace("string document_id = 3;", "string document_id = 300;"))
    buf, released = Path(sys.executable).with_name("buf"), ROOT / ".ci/released/protos.binpb.gz"
    checked = subprocess.run([buf, "breaking", "protos", "--against", released], cwd=tmp_path, capture_output=True)
    assert checked.returncode and b'"document_id" on message "Job" was deleted' in checked.stdout


def test_a_write_is_retried_only_if_it_has_a_request_id():
    assert (ROOT / "clients/service-config.json").read_text() == service_config(), "run `make clients`"
    retried = {name["method"] for name in json.loads(service_config())["methodConfig"][0]["name"]}
    assert retried >= {"Search", "GetJob", "Ingest", "BatchIngest", "Delete"}
    assert not retried & {"Upload", "Approve", "StartRebuild", "CreateSource"}


def test_the_python_client_has_the_same_policy():
    retried = {code for code in grpc.StatusCode if PressmarkError("", code=code).retryable}
    retried |= {code for reason, code in calls._CODES.items() if PressmarkError("", reason, code).retryable}
    assert {code.name for code in retried} == set(RETRY_POLICY["retryableStatusCodes"])

    first, factor = float(RETRY_POLICY["initialBackoff"].removesuffix("s")), RETRY_POLICY["backoffMultiplier"]
    patience = sum(first * factor**retry for retry in range(RETRY_POLICY["maxAttempts"] - 1))
    assert sum(_PAUSES) == pytest.approx(patience, rel=0.1)

    (balancing,) = json.loads(service_config())["loadBalancingConfig"]
    assert dict(channel_options("pressmark:7373"))["grpc.lb_policy_name"] in balancing


@pytest.mark.parametrize(
    ("reason", "attempts", "pause"), [("QUEUE_FULL", 2, 2), ("CONTENDED", 2, 0), ("TENANT_FULL", 1, 0)]
)
def test_the_server_tells_grpc_whether_and_when_to_retry(reason, attempts, pause):
    arrivals = []

    async def search(request, context):
        arrivals.append(time.monotonic())
        if len(arrivals) == 1:
            await calls._abort(context, ServiceError(ErrorReason.Value(f"ERROR_REASON_{reason}"), "no"))
        return b""

    async def call():
        handlers = {"Search": grpc.unary_unary_rpc_method_handler(search)}
        server = grpc.aio.server(
            handlers=[grpc.method_handlers_generic_handler("pressmark.v1.SearchService", handlers)]
        )
        target = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
        await server.start()
        options = [*channel_options(target), ("grpc.service_config", service_config())]
        async with grpc.aio.insecure_channel(target, options) as channel:
            await channel.unary_unary("/pressmark.v1.SearchService/Search")(b"", timeout=60).code()
        await server.stop(None)

    asyncio.run(call())
    assert len(arrivals) == attempts
    assert arrivals[-1] - arrivals[0] >= 0.9 * pause
