import hashlib
import json
import ssl
import threading
import time
from base64 import b64encode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from joserfc import jwt
from joserfc.jwk import ECKey
from pki import Secret

from pressmark_server.settings.serving import Issuer

KEY, OTHER_KEY = (ECKey.generate_key(parameters={"kid": "1"}) for _ in range(2))


class Provider(BaseHTTPRequestHandler):
    """An issuer that signs everyone in, and checks the client's secret and PKCE verifier."""

    def do_GET(self):
        issuer, address = self.server, urlsplit(self.path)
        if address.path == "/authorize":
            issuer.asked = dict(parse_qsl(address.query))
            back = urlencode({"code": "the-code", "state": issuer.asked["state"]})
            self.answer(302, {}, Location=f"{issuer.asked['redirect_uri']}?{back}")
        elif address.path == "/jwks_uri":
            self.answer(200, {"keys": [KEY.as_dict(private=False)]})
        else:
            endpoints = {"authorization_endpoint": "authorize", "token_endpoint": "token", "jwks_uri": "jwks_uri"}
            facts = {"issuer": issuer.url, "id_token_signing_alg_values_supported": ["ES256"]}
            self.answer(200, facts | {name: f"{issuer.url}/{path}" for name, path in endpoints.items()})

    def do_POST(self):
        issuer, form = self.server, dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        challenge = urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest()).decode().rstrip("=")
        given = (form["code"], challenge, self.headers["Authorization"])
        if given != (
            "the-code",
            issuer.asked["code_challenge"],
            f"Basic {b64encode(b'pressmark-console:hush').decode()}",
        ):
            return self.answer(400, {"error": "invalid_grant"})
        now = int(time.time())
        claims = {"iss": issuer.url, "sub": "olga", "aud": "pressmark-console", "iat": now, "exp": now + 600}
        claims |= {"nonce": issuer.asked["nonce"], **issuer.lies}
        identity = jwt.encode({"alg": "ES256", "kid": "1"}, claims, issuer.key)
        return self.answer(200, {"token_type": "Bearer", "access_token": issuer.access_token, "id_token": identity})

    def answer(self, status, body, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def issuer(token):
    """Its access token is one that the run's server accepts."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Provider) as issuer:
        issuer.url, issuer.key, issuer.lies = f"http://127.0.0.1:{issuer.server_port}", KEY, {}
        issuer.access_token = token()
        threading.Thread(target=issuer.serve_forever, args=[0.01], daemon=True).start()
        yield issuer
        issuer.shutdown()


@pytest.fixture
def new_console(issuer, another_console, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    options = {"issuers": [Issuer(issuer=issuer.url)], "console_issuer": issuer.url, "console_client_secret": "hush"}
    return lambda: another_console(**options)


@pytest.fixture
def browser(new_console, visitor):
    return visitor(new_console())


def callback(browser, then="/"):
    """The address that the issuer sends the browser back to."""
    return browser.get(browser.get("/sign-in/start", params={"next": then}).headers["Location"]).headers["Location"]


def test_signing_in_at_the_issuer_leads_back_to_the_page_that_was_asked_for(browser, issuer):
    button = browser.page("/documents?id=refunds").css_first("a.primary").attributes["href"]
    arrived = browser.get(button, follow_redirects=True)
    assert (arrived.status_code, arrived.url.raw_path) == (200, b"/documents?id=refunds")
    assert (issuer.asked["code_challenge_method"], issuer.asked["response_type"]) == ("S256", "code")


def test_a_sign_in_can_end_in_another_process(browser, new_console):
    back = callback(browser).replace(str(browser.base_url).rstrip("/"), new_console())
    assert browser.get(back, follow_redirects=True).url.path == "/review"


@pytest.mark.parametrize("elsewhere", ["//example.com", "/\\example.com", "https://example.com", "/\t/example.com"])
def test_it_never_leads_to_another_site(browser, elsewhere):
    assert browser.get(callback(browser, elsewhere)).headers["Location"] == "/"


def test_an_answer_counts_only_in_the_browser_that_asked(browser, visitor):
    victim = visitor(str(browser.base_url))
    assert victim.get(callback(browser)).status_code == 401
    callback(victim)
    assert victim.get(callback(browser)).status_code == 401


@pytest.mark.parametrize(
    "lie", [{"nonce": "old"}, {"aud": "another-client"}, {"iss": "http://127.0.0.1:1"}, {"exp": 1}]
)
def test_an_id_token_for_another_sign_in_is_refused(browser, issuer, lie):
    issuer.lies = lie
    assert browser.get(callback(browser)).status_code == 401
    assert browser.get("/review").status_code == 302


def test_a_forged_id_token_a_wrong_code_and_an_opaque_access_token_are_refused(browser, issuer):
    assert browser.get(callback(browser).replace("the-code", "guess")).status_code == 401
    issuer.key = OTHER_KEY
    assert browser.get(callback(browser)).status_code == 401
    issuer.key, issuer.access_token = KEY, "opaque"
    assert browser.get(callback(browser)).status_code == 401


def test_an_issuer_is_trusted_by_the_private_authority_of_its_entry(another_console, visitor, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    secret, context = Secret(tmp_path / "secret"), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(secret.cert, secret.key)
    with ThreadingHTTPServer(("127.0.0.1", 0), Provider) as issuer:
        issuer.socket = context.wrap_socket(issuer.socket, server_side=True)
        issuer.url = f"https://127.0.0.1:{issuer.server_port}"
        threading.Thread(target=issuer.serve_forever, args=[0.01], daemon=True).start()
        consoles = [
            another_console(issuers=[Issuer(issuer=issuer.url, ca=ca)], console_issuer=issuer.url)
            for ca in (secret.ca, None)
        ]
        statuses = [visitor(console).get("/sign-in/start").status_code for console in consoles]
        issuer.shutdown()
    assert statuses == [302, 503]
