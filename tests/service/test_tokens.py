"""Whose tokens a server accepts. The identity provider is a stand-in on loopback that publishes a real key."""

import json
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from pressmark import AuthenticationError, Client, PermissionDeniedError, UnavailableError

PROVIDER_KEY, BACKEND_KEY = rsa.generate_private_key(65537, 2048), ec.generate_private_key(ec.SECP256R1())
BACKEND_PEM = BACKEND_KEY.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo).decode()


@pytest.fixture(scope="module")
def provider(tmp_path_factory):
    site = tmp_path_factory.mktemp("provider")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site)) as web:
        url = f"http://127.0.0.1:{web.server_port}"
        key = {**jwt.algorithms.RSAAlgorithm.to_jwk(PROVIDER_KEY.public_key(), as_dict=True), "kid": "one"}
        (site / "keys").write_text(json.dumps({"keys": [key]}))
        (site / ".well-known").mkdir()
        (site / ".well-known/openid-configuration").write_text(json.dumps({"issuer": url, "jwks_uri": f"{url}/keys"}))
        threading.Thread(target=web.serve_forever, daemon=True).start()
        yield url
        web.shutdown()


@pytest.fixture(scope="module")
def target(new_server, provider):
    issuers = [
        {"issuer": provider},
        {"issuer": "by-url", "jwks_url": f"{provider}/keys"},
        {"issuer": f"{provider}/gone"},
        {"issuer": "backend", "public_key": BACKEND_PEM, "tenants": ["acme"], "roles": ["reader"]},
        {"issuer": "one-tenant", "public_key": BACKEND_PEM, "tenants": ["acme"]},
    ]
    with new_server(env={"PRESSMARK_ISSUERS": json.dumps(issuers), "no_proxy": "127.0.0.1"}) as server:
        yield server.target


@pytest.fixture
def caller(target, provider):
    def connect(key=PROVIDER_KEY, algorithm="RS256", **changes):
        claims = {"iss": provider, "aud": "pressmark", "sub": "li", "tenant": "acme", "roles": ["reader"]}
        claims = {name: value for name, value in {**claims, "exp": time.time() + 600, **changes}.items() if value}
        signer = key and jwt.Key.load(key, algorithm)
        return Client(target, token=jwt.encode(claims, signer, algorithm, headers={"kid": "one"}))

    return connect


def test_keys_come_by_discovery_by_url_or_from_the_settings(caller):
    writer = caller(roles="writer")
    writer.wait(writer.ingest("r.md", b"Review above 2000.", allow_users="li"))
    assert len(caller(iss="by-url").search("review").hits) == 1
    assert len(caller(BACKEND_KEY, "ES256", iss="backend").search("review").hits) == 1
    assert not caller(sub="wang", groups=["li"]).search("review").hits


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"exp": 1}, "has expired"),
        ({"exp": None}, "no `exp` claim"),
        ({"nbf": 2**33}, "not valid yet"),
        ({"aud": "other"}, "another audience"),
        ({"aud": None}, "no `aud` claim"),
        ({"iss": "stranger"}, "issuer is not one that this server trusts"),
        ({"tenant": None}, "no `tenant` claim"),
        ({"tenant": 7}, "must be a string"),
        ({"groups": [7]}, "list of strings"),
        ({"hasgroups": True}, "groups were left out"),
        ({"_claim_names": {"groups": "src1"}}, "groups were left out"),
        ({"key": BACKEND_KEY, "algorithm": "ES256"}, "not a JWT that a trusted issuer signed"),
        ({"iss": "backend"}, "not a JWT that a trusted issuer signed"),
        ({"key": None, "algorithm": "none"}, "not a JWT that a trusted issuer signed"),
        ({"key": "s" * 32, "algorithm": "HS256", "iss": "backend"}, "not a JWT that a trusted issuer signed"),
        ({"key": BACKEND_KEY, "algorithm": "ES256", "iss": "backend", "tenant": "b"}, "may not speak for its tenant"),
    ],
)
def test_a_bad_token_is_told_why(caller, changes, message):
    with pytest.raises(AuthenticationError, match=message):
        caller(**changes).search("review")


def test_a_limited_issuer_grants_only_its_roles(caller):
    with pytest.raises(PermissionDeniedError, match="Delete needs the role writer"):
        caller(BACKEND_KEY, "ES256", iss="backend", roles=["reader", "writer"]).delete("r.md")
    with pytest.raises(PermissionDeniedError):
        caller(BACKEND_KEY, "ES256", iss="one-tenant", roles=["operator"]).erase_tenant("other")


def test_a_token_that_has_worked_still_expires(caller):
    client = caller(exp=(expiry := int(time.time()) + 2))
    assert client.search("review").search_id
    time.sleep(max(0, expiry + 5.1 - time.time()))
    with pytest.raises(AuthenticationError, match="has expired"):
        client.search("review")


def test_an_issuer_that_does_not_answer_is_an_outage(caller, provider):
    with pytest.raises(UnavailableError, match="issuer is unavailable"):
        caller(iss=f"{provider}/gone").search("review")
