"""The guards, asked about made-up places. Nothing here connects anywhere."""

import asyncio
import os
import socket
from ipaddress import ip_address

import pytest

from pressmark_server.connectors.folder import open_without_links
from pressmark_server.connectors.guards import Guard
from pressmark_server.connectors.web.sockets import REFUSED, Sockets, opensearch_addresses
from pressmark_server.errors import ServiceError
from pressmark_server.settings import Settings


def guard(tenant="acme", blob_url=None, **allowance):
    return Guard(Settings(blob_url=blob_url, sync_allowances=[allowance] if allowance else []), tenant)


def gives_socket(sockets, host, port=80):
    """The socket is closed unused."""
    try:
        sockets((socket.AF_INET, socket.SOCK_STREAM, 0, "", (host, port))).close()
    except OSError as error:
        assert error.errno == REFUSED
        return False
    return True


@pytest.mark.parametrize(
    "host",
    [
        *("127.0.0.1", "127.9.9.9", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "100.100.100.200"),
        *("169.254.169.254", "168.63.129.16", "192.0.0.192", "224.0.0.1", "255.255.255.255", "198.18.0.1"),
        *("::1", "::", "fe80::1%eth0", "fd00:ec2::254", "ff0e::1", "fec0::1", "::10.0.0.1", "::ffff:10.0.0.1"),
        *("64:ff9b::a00:1", "64:ff9b:1::1", "2002:a00:1::", "2001::1", "2130706433", "0x7f.1", "127.1", "a.name"),
    ],
)
def test_no_private_or_oddly_written_address_gets_a_socket_by_default(host):
    assert not gives_socket(Sockets(guard(), set()), host)


@pytest.mark.parametrize("host", ["93.184.216.34", "2606:2800:220:1::1", "64:ff9b::5db8:d822"])
def test_a_public_address_needs_no_allowance(host):
    assert gives_socket(Sockets(guard(), set()), host)


def test_each_answer_for_a_name_is_judged_anew():
    sockets = Sockets(guard(), set())
    assert [gives_socket(sockets, answer) for answer in ("93.184.216.34", "10.0.0.5")] == [True, False]


def test_a_network_is_allowed_for_its_tenants_and_ports_only():
    allowance = {"tenants": ["acme"], "networks": ["10.1.0.0/16"], "ports": [443]}
    ours, theirs = Sockets(guard(**allowance), set()), Sockets(guard("other", **allowance), set())
    assert gives_socket(ours, "10.1.2.3", 443) and gives_socket(ours, "::ffff:10.1.2.3", 443)
    assert not gives_socket(ours, "10.2.2.3", 443)
    assert not gives_socket(ours, "10.1.2.3", 80)
    assert not gives_socket(theirs, "10.1.2.3", 443)


def test_opensearch_is_out_of_reach_even_in_an_allowed_network():
    own = {(ip_address("10.0.0.7"), 9200), (ip_address("127.0.0.1"), 9201)}
    sockets = Sockets(guard(networks=["0.0.0.0/0"]), own)
    assert gives_socket(sockets, "10.0.0.7", 80) and gives_socket(sockets, "10.0.0.8", 9200)
    assert not gives_socket(sockets, "10.0.0.7", 9200)
    assert not gives_socket(sockets, "127.0.0.2", 9201) and not gives_socket(sockets, "0.0.0.0", 9201)


def test_each_node_of_opensearch_is_known_however_the_list_is_spaced():
    settings = Settings(opensearch_url="http://127.0.0.1:9201 , https://127.0.0.2")
    assert asyncio.run(opensearch_addresses(settings)) == {
        (ip_address("127.0.0.1"), 9201),
        (ip_address("127.0.0.2"), 443),
    }


def test_a_folder_must_really_be_within_an_allowed_one(tmp_path):
    (tmp_path / "kb/faq").mkdir(parents=True)
    (tmp_path / "kb/out").symlink_to(tmp_path)
    (tmp_path / "mount").symlink_to(tmp_path / "kb")
    allowed = guard(folders=[f"{tmp_path}/mount"], tenants=["acme"])
    assert allowed.folder(f"{tmp_path}/kb/./faq/") == allowed.folder(f"{tmp_path}/mount/faq") == tmp_path / "kb/faq"
    for path in ("", "/kb-old", "/kb/..", "/kb/faq/../../hr", "/kb/out", "/kb/out/hr", "/kb/missing/../../hr"):
        with pytest.raises(ServiceError, match="has not allowed"):
            allowed.folder(f"{tmp_path}{path}")
    for other in (guard(), guard("other", folders=[str(tmp_path)], tenants=["acme"])):
        with pytest.raises(ServiceError, match="has not allowed"):
            other.folder(f"{tmp_path}/kb")


@pytest.mark.parametrize("path", ["data", "data/opensearch/nodes", "blobs", "blobs/abc"])
def test_no_allowance_opens_a_data_folder_or_the_blob_store(tmp_path, path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/.pressmark").touch()
    with pytest.raises(ServiceError, match="own data"):
        guard(blob_url=(tmp_path / "blobs").as_uri(), folders=[str(tmp_path)]).folder(f"{tmp_path}/{path}")


def test_a_path_that_has_become_a_link_since_its_check_is_not_opened(tmp_path):
    (tmp_path / "hr").mkdir()
    (tmp_path / "hr/pay.md").write_text("secret")
    (tmp_path / "kb").symlink_to(tmp_path / "hr")
    (tmp_path / "pay.md").symlink_to(tmp_path / "hr/pay.md")
    os.close(open_without_links(tmp_path / "hr/pay.md"))
    for path in ("kb/pay.md", "pay.md"):
        with pytest.raises(OSError):
            open_without_links(tmp_path / path)


def test_a_prefix_must_be_within_an_allowed_one():
    allowed = guard(buckets=["s3://company/kb/"])
    assert allowed.bucket("s3://company/kb") == ("company", "kb/")
    assert allowed.bucket("s3://company/kb//政策/") == ("company", "kb/政策/")
    for url in (
        "s3://company",
        "s3://company/kb-old",
        "s3://company2/kb",
        "s3://company/kb/../hr",
        "s3://",
        "s3://a@b",
    ):
        with pytest.raises(ServiceError):
            allowed.bucket(url)
    with pytest.raises(ServiceError, match="has not allowed"):
        guard().bucket("s3://company/kb")


def test_no_allowance_opens_the_blob_prefix():
    allowed = guard(blob_url="s3://company/pressmark/blobs", buckets=["s3://company"])
    assert allowed.bucket("s3://company/pressmark/docs")
    for url in ("s3://company", "s3://company/pressmark/blobs", "s3://company/pressmark/blobs/abc"):
        with pytest.raises(ServiceError, match="own data"):
            allowed.bucket(url)
