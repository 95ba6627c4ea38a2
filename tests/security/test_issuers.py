"""Tokens in the shapes that real providers give them, from an issuer on loopback behind a private authority."""

import asyncio
import time
from types import SimpleNamespace

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import rsa
from pydantic import ValidationError
from standin import standin

from pressmark_server.access import keys
from pressmark_server.access.identity import Identity
from pressmark_server.access.tokens import Verifier
from pressmark_server.errors import ServiceError
from pressmark_server.settings import Settings

pytestmark = pytest.mark.anyio
KEYS = {name: rsa.generate_private_key(65537, 2048) for name in ("old", "new")}
DIRECTORY, USER, GROUP = (f"{digit * 8}-{digit * 4}-4{digit * 3}-8{digit * 3}-{digit * 12}" for digit in "123")

KEYCLOAK = {
    "aud": ["pressmark", "account"],
    "sub": USER,
    "typ": "Bearer",
    "azp": "helpdesk",
    "realm_access": {"roles": ["offline_access", "admin", "default-roles-acme"]},
    "resource_access": {"pressmark": {"roles": ["reader", "operator"]}, "account": {"roles": ["view-profile"]}},
    "scope": "openid profile email",
    "groups": ["/support", "/support/上海"],
    "preferred_username": "li",
}
FOR_KEYCLOAK = {"tenant": "acme", "roles_claim": ["resource_access", "pressmark", "roles"]}
ENTRA = {
    "aud": "6e74172b-0000-4000-8000-e66a39bb12e3",
    "sub": "HKZpfaHyWadeOouYlitjrI-KffTm222X5rrV3xDqfKQ",
    "oid": USER,
    "tid": DIRECTORY,
    "groups": [GROUP],
    "roles": ["Pressmark.Read", "writer"],
    "scp": "access_as_user",
    "ver": "2.0",
}
FOR_ENTRA = {
    "audience": [ENTRA["aud"], "api://pressmark"],
    "subject_claim": "oid",
    "tenant_claim": "tid",
    "tenant_map": {DIRECTORY: "acme"},
    "role_map": {"Pressmark.Read": ["reader"], "Pressmark.Manage": ["writer", "admin"]},
}
ACCOUNT = "system:serviceaccount:shop:importer"
KUBERNETES = {
    "aud": ["pressmark"],
    "sub": ACCOUNT,
    "kubernetes.io": {
        "namespace": "shop",
        "pod": {"name": "importer-7d9f", "uid": USER},
        "serviceaccount": {"name": "importer", "uid": GROUP},
    },
}
FOR_KUBERNETES = {
    "tenant_claim": ["kubernetes.io", "namespace"],
    "roles_claim": "sub",
    "role_map": {ACCOUNT: ["writer"]},
}


def published(name):
    """Without `alg`, as Entra has them."""
    key = jwt.algorithms.RSAAlgorithm.to_jwk(KEYS[name].public_key(), as_dict=True)
    return {"kty": "RSA", "use": "sig", "kid": name, "n": key["n"], "e": key["e"]}


@pytest.fixture
def provider(secret, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(keys, "_PAUSE_SECONDS", 0.01)
    state = SimpleNamespace(keys=["old"], is_down=False, wants=None, discovery={}, asked=0)

    def answer(request):
        if state.is_down:
            return 503, {}
        if state.wants and request.headers["authorization"] != f"Bearer {state.wants}":
            return 403, {}
        if request.path == "/realms/acme/.well-known/openid-configuration":
            return 200, {"issuer": state.issuer, "jwks_uri": f"{web.url}/keys", **state.discovery}
        if request.path == "/moved":
            return 302, "", {"location": "/keys"}
        state.asked += 1
        for_encryption = {**published("new"), "kid": "enc", "use": "enc", "alg": "RSA-OAEP"}  # As Keycloak lists one.
        return 200, {"keys": [for_encryption, *map(published, state.keys)]}

    def trusting(**entry):
        verifier = Verifier(Settings(issuers=[{"issuer": state.issuer, "ca": secret.ca, **entry}]))

        def verify(claims=KEYCLOAK, key="old"):
            claims = {"iss": state.issuer, "exp": time.time() + 60, **claims}
            return verifier.verify(jwt.encode(claims, jwt.Key.load(KEYS[key], "RS256"), "RS256", {"kid": key}))

        return verify

    with standin(answer, secret.server_context()) as web:
        state.url, state.issuer, state.trusting = web.url, f"{web.url}/realms/acme", trusting
        yield state


@pytest.fixture
def clock(monkeypatch):
    """Adding to `ahead` makes the fetched keys older."""
    clock = SimpleNamespace(ahead=0, monotonic=lambda: time.monotonic() + clock.ahead)
    monkeypatch.setattr(keys, "time", clock)
    return clock


@pytest.mark.parametrize(
    ("entry", "claims", "expected"),
    [
        (FOR_KEYCLOAK, KEYCLOAK, (USER, "acme", KEYCLOAK["groups"], ["reader"])),
        (FOR_KEYCLOAK, {**KEYCLOAK, "tenant": "other", "resource_access": {}, "groups": []}, (USER, "acme", [], [])),
        ({**FOR_KEYCLOAK, "roles": ["operator"]}, KEYCLOAK, (USER, "acme", KEYCLOAK["groups"], ["operator"])),
        (FOR_ENTRA, ENTRA, (USER, "acme", [GROUP], ["reader"])),
        (
            FOR_ENTRA,
            {**ENTRA, "aud": "api://pressmark", "roles": ["Pressmark.Manage"]},
            (USER, "acme", [GROUP], ["writer", "admin"]),
        ),
        (FOR_KUBERNETES, KUBERNETES, (ACCOUNT, "shop", [], ["writer"])),
        (FOR_KUBERNETES, {**KUBERNETES, "sub": f"{ACCOUNT}2", "roles": ["admin"]}, (f"{ACCOUNT}2", "shop", [], [])),
    ],
)
async def test_claims_are_read_where_the_entry_says(provider, entry, claims, expected):
    subject, tenant, groups, roles = expected
    assert await provider.trusting(**entry)(claims) == Identity(subject, tenant, frozenset(groups), frozenset(roles))


@pytest.mark.parametrize(
    ("entry", "claims", "message"),
    [
        (FOR_ENTRA, {**ENTRA, "tid": USER}, "may not speak for its tenant"),
        (FOR_ENTRA, {**ENTRA, "_claim_names": {"groups": "src1"}, "_claim_sources": {}}, "groups were left out"),
        ({**FOR_ENTRA, "groups_claim": "teams"}, {**ENTRA, "_claim_names": {"teams": "a"}}, "groups were left out"),
        (FOR_KUBERNETES, {**KUBERNETES, "aud": ["https://kubernetes.default.svc"]}, "another audience"),
        (FOR_KUBERNETES, {**KUBERNETES, "kubernetes.io": {}}, "no `kubernetes.io > namespace` claim"),
        ({**FOR_KUBERNETES, "tenants": ["bank"]}, KUBERNETES, "may not speak for its tenant"),
        ({**FOR_KEYCLOAK, "groups_claim": ["groups", "names"]}, KEYCLOAK, "is not where its issuer's entry says"),
    ],
)
async def test_a_token_that_does_not_fit_is_told_why(provider, entry, claims, message):
    with pytest.raises(ServiceError, match=message) as raised:
        await provider.trusting(**entry)(claims)
    assert not raised.value.failure.retryable


async def test_a_new_key_works_at_once_and_a_withdrawn_one_soon_stops(provider, clock):
    verify = provider.trusting(**FOR_KEYCLOAK)
    assert await verify(key="old")
    provider.keys = ["old", "new"]
    assert await verify(key="new")
    provider.keys = ["new"]
    assert await verify(key="old")
    assert provider.asked == 2
    clock.ahead += 301
    with pytest.raises(ServiceError, match="key that its issuer does not publish"):
        await verify(key="old")


async def test_tokens_with_an_unknown_key_share_their_fetches(provider):
    verify = provider.trusting(**FOR_KEYCLOAK)
    refusals = await asyncio.gather(*(verify(key="new") for _ in range(30)), return_exceptions=True)
    assert {str(refusal) for refusal in refusals} == {"the token is signed with a key that its issuer does not publish"}
    assert provider.asked <= 2


async def test_known_keys_outlast_an_outage_for_an_hour(provider, clock):
    verify = provider.trusting(**FOR_KEYCLOAK)
    await verify()
    provider.is_down = True
    clock.ahead += 3000
    assert await verify()
    with pytest.raises(ServiceError, match="issuer is unavailable"):
        await verify(key="new")
    clock.ahead += 601
    with pytest.raises(ServiceError, match="issuer is unavailable"):
        await verify()
    provider.is_down = False
    assert await verify()


async def test_kubernetes_is_asked_with_the_pods_current_token(provider, clock, tmp_path):
    (token := tmp_path / "token").touch()
    verify = provider.trusting(**FOR_KUBERNETES, token_file=token)
    for provider.wants in ("first", "second"):
        token.write_text(f"{provider.wants}\n")
        clock.ahead += 4000
        assert (await verify(KUBERNETES)).tenant == "shop"


def test_the_operator_is_told_why_keys_cannot_be_had(provider, secret):
    def problem(**entry):
        settings = Settings(issuers=[{"issuer": provider.issuer, "ca": secret.ca, **entry}])
        with pytest.raises(ServiceError) as raised:
            keys.PublishedKeys(settings.issuers[0], settings).fetch()
        return str(raised.value)

    assert "certificate is not trusted" in problem(ca=None)
    assert "`issuer` must be just that" in problem(issuer=f"{provider.issuer}/")
    assert "answered HTTP 302" in problem(jwks_url=f"{provider.url}/moved")
    provider.keys = []
    assert "lists no signing key" in problem()
    # Refused before any connection is made.
    assert "would not be encrypted" in problem(issuer="http://login.invalid")
    provider.discovery = {"jwks_uri": "http://login.invalid/keys"}
    assert "would not be encrypted" in problem()


@pytest.mark.parametrize(
    ("issuers", "message"),
    [
        ([{"issuer": "helpdesk"}], "needs `public_key` or `jwks_url`"),
        ([{"issuer": "helpdesk", "public_key": "-----BEGIN PUBLIC KEY-----"}], "must be a PEM public key"),
        ([{"issuer": "https://a", "tenant": "acme", "tenant_claim": "tid"}], "takes no `tenant_claim`"),
        ([{"issuer": "https://a", "role_map": {"x": ["Reader"]}}], "should be 'reader'"),
        ([{"issuer": "https://a"}] * 2, "listed twice"),
    ],
)
def test_a_doubtful_entry_is_refused(issuers, message):
    with pytest.raises(ValidationError, match=message):
        Settings(issuers=issuers)
