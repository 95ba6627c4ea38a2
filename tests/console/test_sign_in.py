import asyncio
import re
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from lab import Lab
from opensearchpy import OpenSearch
from pki import Secret
from soaking.roles import free_ports

from pressmark_server.cli.main import main
from pressmark_server.console import sign_in, vault
from pressmark_server.errors import ServiceError
from pressmark_server.settings import Settings
from pressmark_server.storage.cluster import Cluster


def code_for(browser, token):
    return browser.post("/links", data={"token": token}).json()["link"].partition("#")[2]


def is_signed_in(browser):
    return browser.get("/search").status_code == 200


def test_pages_lead_a_stranger_to_sign_in(visitor):
    stranger = visitor()
    for path in ("/", "/review", "/original?id=a", "/original/page?id=a", "/upload/status?job=a", "/quality"):
        assert stranger.get(path).headers["Location"].startswith("/sign-in?next=")
    assert stranger.post("/documents/delete", data={"id": "a"}).status_code == 401
    assert "pressmark console" in stranger.text("/")


def test_a_link_works_once_even_when_many_try_at_once(visitor, token):
    browsers = [visitor() for _ in range(8)]
    code = code_for(browsers[0], token())
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda browser: browser.post("/sign-in", data={"code": code}).status_code, browsers))
    assert sorted(answers) == [200] + [400] * 7
    assert sum(map(is_signed_in, browsers)) == 1


def test_a_link_expires(visitor, token, another_console, monkeypatch):
    monkeypatch.setattr(sign_in, "SIGN_IN_SECONDS", 0)
    browser = visitor(another_console())
    assert "expired" in browser.post("/sign-in", data={"code": code_for(browser, token())}).json()["message"]


def test_only_a_good_token_gets_a_link(visitor, token):
    assert visitor().post("/links", data={"token": token()[:-4]}).status_code == 401


def test_a_link_is_no_cookie_and_a_cookie_is_no_link(visitor, token, olga):
    [(name, secret)] = olga.cookies.items()
    other = visitor()
    assert other.post("/sign-in", data={"code": secret}).status_code == 400
    other.cookies.set(name, code_for(other, token()))
    assert not is_signed_in(other)


def test_up_and_the_command_print_links_that_work(server, visitor, tenant):
    assert Lab.eventually(lambda: re.search(r"http://127\.0\.0\.1:\d+/sign-in#\S{43}\n", server.log_path.read_text()))
    arguments = ["console", "--data", str(server.folder.path), "--tenant", tenant, "--role", "reader"]
    url, _, code = CliRunner().invoke(main, arguments).stdout.strip().partition("/sign-in#")
    browser = visitor(url)
    browser.post("/sign-in", data={"code": code})
    assert tenant in browser.page("/").css_first(".sidebar").text()
    assert code not in server.log_path.read_text()


def test_a_huge_token_works_in_every_process_until_sign_out(visitor, token, another_console):
    first = visitor().sign_in(token(groups=[f"{number:0100}" for number in range(3000)]))
    second = visitor(another_console())
    second.cookies.update(dict(first.cookies))
    assert "Nothing was found" in second.text("/search", q="refund")
    first.post_form("/sign-out")
    assert not is_signed_in(second)


def test_a_session_ends_with_its_token(visitor, token, another_console, monkeypatch):
    browser = visitor(another_console()).sign_in(token(lifetime=timedelta(minutes=5)))
    assert is_signed_in(browser)
    monkeypatch.setattr(vault, "time", SimpleNamespace(time=lambda: time.time() + 301))
    assert not is_signed_in(browser)


def test_the_store_holds_neither_token_nor_cookie(visitor, token, server, opensearch_url):
    [secret] = visitor().sign_in(given := token()).cookies.values()
    opensearch, index = OpenSearch(opensearch_url), f"{server.index_prefix}-sessions"
    opensearch.indices.refresh(index=index)
    stored = opensearch.search(index=index, size=1000)["hits"]["hits"]
    assert stored and secret not in str(stored) and given.rpartition(".")[2] not in str(stored)


@pytest.mark.anyio
async def test_only_the_first_sign_ins_create_the_index_and_later_ones_clear_out_the_expired(
    server, opensearch_url, monkeypatch
):
    cluster, prefix = Cluster(Settings(opensearch_url=opensearch_url, lease_seconds=60)), f"{server.index_prefix}-new"
    store, later = vault.Vault(cluster, prefix), time.time() + 600
    try:
        secrets = await asyncio.gather(*(store.put("link", token, later) for token in "abcd"))
        monkeypatch.delattr(Cluster, "create")
        await store.put("link", "expired", 1)
        await cluster.refresh(f"{prefix}-sessions")
        await store.put("link", "e", later)
        await cluster.refresh(f"{prefix}-sessions")
        assert await cluster.count(f"{prefix}-sessions", {"match_all": {}}) == 5
        assert [await store.get("link", secret) for secret in secrets] == list("abcd")
    finally:
        await cluster.close()


@pytest.fixture
def listen():
    return f"127.0.0.1:{free_ports(1)[0]}"


def test_a_link_is_no_way_around_mutual_tls(another_console, token, listen, tmp_path):
    secret, url = Secret(tmp_path / "secret"), f"https://{listen}"
    files = {"tls_cert": secret.cert, "tls_key": secret.key, "tls_client_ca": secret.ca}
    another_console(console_listen=listen, console_url=url, **files)
    env = {"PRESSMARK_CONSOLE_URL": url, "PRESSMARK_TOKEN": token(), "PRESSMARK_CA": str(secret.ca)}
    assert "a token alone is not enough" in CliRunner().invoke(main, ["console"], env=env).output


def test_the_cookie_is_hidden_from_scripts_and_secure_behind_https(visitor, token, another_console, listen):
    assert another_console(console_listen=listen, console_url="https://kb.example/") == "https://kb.example"
    proxy = visitor(f"http://{listen}")
    proxy.headers.update({"Host": "kb.example", "Origin": "https://kb.example"})
    cookie = proxy.post("/sign-in", data={"code": code_for(proxy, token())}).headers["Set-Cookie"]
    assert cookie.startswith("__Host-") and {"HttpOnly", "Secure", "SameSite=Lax"} <= set(cookie.split("; "))


def test_with_tls_the_command_sends_its_token_only_to_a_console_that_it_trusts(another_console, token, tmp_path):
    secret = Secret(tmp_path / "secret")
    url = another_console(tls_cert=secret.cert, tls_key=secret.key, tls_client_ca=secret.ca)

    def link(**env):
        return (
            CliRunner()
            .invoke(main, ["console"], env={"PRESSMARK_CONSOLE_URL": url, "PRESSMARK_TOKEN": token(), **env})
            .output
        )

    assert url.startswith("https://") and "CERTIFICATE_VERIFY_FAILED" in link()
    assert link(PRESSMARK_CA=str(secret.ca)).startswith(f"{url}/sign-in#")
    assert link(PRESSMARK_TLS_CERT=str(secret.cert)).startswith(f"{url}/sign-in#")


@pytest.mark.parametrize(
    "settings, remedy",
    [
        ({"console_listen": "0.0.0.0:0", "console_url": "http://kb.example"}, "PRESSMARK_ALLOW_PLAINTEXT"),
        ({"console_listen": "0.0.0.0:0", "allow_plaintext": True}, "PRESSMARK_CONSOLE_URL"),
        ({"console_listen": "127.0.0.1:99999"}, "PRESSMARK_CONSOLE_LISTEN"),
        ({"console_issuer": "http://127.0.0.1:1"}, "PRESSMARK_ISSUERS"),
    ],
)
def test_unsafe_or_unusable_settings_are_refused(another_console, settings, remedy):
    with pytest.raises(ServiceError, match=remedy):
        another_console(**settings)


def test_consoles_with_no_address_set_do_not_clash(another_console):
    assert another_console(console_listen=None) != another_console(console_listen=None)
