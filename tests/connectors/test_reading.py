"""URLs, patterns, sitemaps and options, as people and sites write them."""

import gzip

import click
import pytest
from click.testing import CliRunner
from yarl import URL

from pressmark import WebSite
from pressmark_server.cli.connector_options import connector_options
from pressmark_server.connectors.exclusions import Exclusions
from pressmark_server.connectors.web import sitemaps
from pressmark_server.connectors.web.content import as_declared
from pressmark_server.connectors.web.fetcher import Unreachable
from pressmark_server.connectors.web.urls import Scope, resolve
from pressmark_server.errors import ServiceError

BASE = URL("https://example.com/help/a")
SITEMAP = """<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:image="urn:image">
<url><loc>
  https://example.com/a?x=1&amp;y=2 </loc><image:image><image:loc>https://example.com/a.png</image:loc></image:image></url>
<url><lastmod>2027-01-01</lastmod><loc><![CDATA[https://example.com/帮助]]></loc></url></urlset>"""


@pytest.mark.parametrize(
    ("link", "url"),
    [
        (" b#part ", "https://example.com/help/b"),
        ("HTTPS://Example.COM:443", "https://example.com/"),
        ("x/%2e%2e/../c?utm_source=mail&id=2", "https://example.com/c?id=2"),
        ("退款", "https://example.com/help/%E9%80%80%E6%AC%BE"),
        ("%e9%80%80%e6%ac%be", "https://example.com/help/%E9%80%80%E6%AC%BE"),
        ("?q=%B0%EF", "https://example.com/help/a?q=%B0%EF"),
        *((link, "None") for link in ("mailto:a@b.c", "javascript:go()", "file:///a", "//u:p@example.com", "http://[")),
        ("http://example.com:99999/", "None"),
        ("x" * 3000, "None"),
    ],
)
def test_a_url_has_one_spelling(link, url):
    assert str(resolve(link, BASE)) == url


@pytest.mark.parametrize("start", ["/help", "/help/", "/help/index.html", "/help/?lang=zh"])
def test_the_scope_is_what_lies_under_the_start(start):
    scope = Scope(
        WebSite(start_urls=[f"https://example.com{start}"]), Exclusions(["*/旧版/*", "*?print=*", "/help/login"])
    )
    for link in ("/help", "/help/a/b.pdf", "/help?page=2", "/help/sprint=1"):
        assert scope.admits(resolve(link, BASE)), link
    outside = ["/", "/helpdesk", "/help/../hr", "/help/..%2fhr", "/help/..;/hr", "/help/..%5chr"]
    elsewhere = ["http://example.com/help", "https://example.com:8443/help", "https://example.com.test/help"]
    for link in [*outside, *elsewhere, "/help/旧版/a", "a?print=1", "login"]:
        assert not scope.admits(resolve(link, BASE)), link


@pytest.mark.parametrize(
    "site",
    [WebSite(start_urls=["example.com"]), WebSite(start_urls=["https://a.test/x"], scope=["https://a.test/y"])],
)
def test_a_site_that_is_described_wrongly_is_refused(site):
    with pytest.raises(ServiceError, match="URLs must"):
        Scope(site, Exclusions([]))


@pytest.mark.parametrize("pattern", ["old [2026]", "Old [2026]/", "/old [2026]/*", "old [2026]\\*", "old*"])
def test_a_pattern_for_a_folder_covers_its_files(pattern):
    assert Exclusions([pattern]).cover("old [2026]/a/b.md")
    assert not Exclusions([pattern]).cover("new/old [2026].md")


@pytest.mark.parametrize(
    "save",
    [str.encode, lambda text: gzip.compress(text.encode()), lambda text: f"\r\n{text}".encode("utf-8-sig")],
)
def test_a_sitemap_gives_its_pages(save):
    assert sitemaps.read_sitemap(save(SITEMAP)) == ([], ["https://example.com/a?x=1&y=2", "https://example.com/帮助"])


@pytest.mark.parametrize(
    "content",
    [
        b"",
        SITEMAP.encode()[:-20],
        gzip.compress(SITEMAP.encode())[:-20],
        gzip.compress(b"<urlset>" + b" " * 5000 + b"</urlset>"),
        b'<!DOCTYPE u [<!ENTITY a "b">]><urlset><url><loc>&a;</loc></url></urlset>',
        b"<a>" * 100 + b"</a>" * 100,
    ],
)
def test_a_damaged_or_swollen_sitemap_is_not_taken_for_a_short_one(content, monkeypatch):
    monkeypatch.setattr(sitemaps, "_MOST_BYTES", 1000)
    with pytest.raises(Unreachable):
        sitemaps.read_sitemap(content)


def test_the_header_s_charset_is_followed_unless_it_cannot_be_right():
    assert as_declared("镕 價格".encode("gbk"), "a.html", "GB2312") == "镕 價格".encode("utf-8-sig")
    assert as_declared("5 €".encode("cp1252"), "a.txt", "iso-8859-1") == "5 €".encode("utf-8-sig")
    for content, name, charset in [
        ("价格".encode(), "a.html", "iso-8859-1"),
        ("价格".encode("gbk"), "a.html", "utf-8"),
        ("价格".encode("gbk"), "a.html", "no-such"),
        (b"%PDF-\xe9", "a.pdf", "iso-8859-1"),
    ]:
        assert as_declared(content, name, charset) == content


def test_the_options_make_a_connector():
    made = []
    command = click.command()(connector_options(lambda connector: made.append(connector)))

    def status(*arguments):
        return CliRunner().invoke(command, arguments).exit_code

    assert status() == status("--web", "https://a.test", "--max-pages", "9", "--every", "6 Hours") == 0
    assert made[0] is None and (made[1].web.max_pages, made[1].interval.seconds) == (9, 6 * 3600)
    assert status("--every", "1d") == status("--folder", "a", "--s3", "b") == status("--s3", "b", "--scope", "c") == 2
    assert status("--folder", "a", "--every", "soon") == 2
