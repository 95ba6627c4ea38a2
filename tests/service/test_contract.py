"""The public surface as a whole: roles, health, reflection and the generated stubs."""

import subprocess
from pathlib import Path

import grpc
import pytest
from google.protobuf.descriptor_pool import DescriptorPool
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import ProtoReflectionDescriptorDatabase

from pressmark import InvalidRequestError
from pressmark.errors import from_rpc_error
from pressmark.v1.document_service_pb2 import ListDocumentsRequest, UploadRequest
from pressmark.v1.document_service_pb2_grpc import DocumentServiceStub
from pressmark_server.api.permissions import ROLES

ROOT = Path(__file__).parents[2]
ALL_ROLES = set().union(*ROLES.values())


@pytest.fixture(scope="module")
def channel(server):
    with grpc.insecure_channel(server.target, [("grpc.enable_http_proxy", 0)]) as channel:
        yield channel


@pytest.fixture(scope="module")
def methods(channel):
    """Every RPC, as the server's reflection describes it."""
    database = ProtoReflectionDescriptorDatabase(channel)
    pool = DescriptorPool(database)
    services = [pool.FindServiceByName(name) for name in database.get_services() if name.startswith("pressmark.")]
    return {f"{service.name}.{method.name}": method for service in services for method in service.methods}


def bearer(server, tenant, roles):
    return [("authorization", f"Bearer {server.folder.token(tenant, roles=sorted(roles))}")]


def test_every_rpc_has_a_role(methods):
    declared = sum(path.read_text().count("\n  rpc ") for path in (ROOT / "protos/pressmark/v1").iterdir())
    assert set(methods) == set(ROLES)
    assert len(methods) == declared


def test_every_rpc_refuses_no_token_and_every_other_role(channel, methods, server, tenant):
    for name, method in methods.items():
        call = channel.stream_stream(f"/{method.containing_service.full_name}/{method.name}")
        for headers, code, words in [
            ([], grpc.StatusCode.UNAUTHENTICATED, "authorization: Bearer"),
            (bearer(server, tenant, ALL_ROLES - ROLES[name]), grpc.StatusCode.PERMISSION_DENIED, "needs the role"),
        ]:
            with pytest.raises(grpc.RpcError) as raised:
                list(call(iter([b""]), metadata=headers))
            assert (name, raised.value.code()) == (name, code)
            assert words in raised.value.details()


def test_no_role_widens_a_search(client, connect):
    client.wait(client.ingest("r.md", b"Review above 2000.", allow="support"))
    assert not connect(roles=sorted(ALL_ROLES)).search("review").hits


def test_health_needs_no_token(channel):
    for service in ("", "pressmark.v1.SearchService"):
        answer = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest(service=service))
        assert answer.status == health_pb2.HealthCheckResponse.SERVING


def test_a_page_token_works_only_for_its_own_listing(channel, client, server, tenant):
    for name in ("a.md", "b.md"):
        client.ingest(name, b"Text.", allow="support")
    list_documents = DocumentServiceStub(channel).ListDocuments
    token = list_documents(
        ListDocumentsRequest(page_size=1), metadata=bearer(server, tenant, ["writer"])
    ).next_page_token
    for owner, given in [("other", token), (tenant, "nonsense"), (tenant, "页")]:
        with pytest.raises(grpc.RpcError) as raised:
            list_documents(ListDocumentsRequest(page_token=given), metadata=bearer(server, owner, ["writer"]))
        assert isinstance(from_rpc_error(raised.value), InvalidRequestError)


@pytest.mark.parametrize("parts", [[], [UploadRequest(data=b"x")]])
def test_an_upload_starts_with_its_header(channel, server, tenant, parts):
    with pytest.raises(grpc.RpcError, match="one header, then data"):
        DocumentServiceStub(channel).Upload(iter(parts), metadata=bearer(server, tenant, ["writer"]))


def test_the_committed_stubs_match_the_protos(tmp_path):
    for folder in ("clients/python", "services"):
        (tmp_path / folder).mkdir(parents=True)
    command = ["make", "-o", ".venv/installed", "stubs", f"STUBS_ROOT={tmp_path}"]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)

    def stubs(root):
        paths = (path for folder in ("clients", "services") for path in (root / folder).rglob("*_pb2*.py*"))
        return {path.relative_to(root): path.read_text() for path in paths if path.suffix != ".pyc"}

    assert stubs(ROOT) == stubs(tmp_path), "run `make stubs`"
