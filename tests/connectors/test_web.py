"""Crawling sites that these tests serve on loopback."""

import gzip
from itertools import pairwise
from pathlib import Path

import pytest

from pressmark import InvalidRequestError, SyncState, WebSite

COMPLETE, INCOMPLETE = SyncState.SYNC_STATE_COMPLETE, SyncState.SYNC_STATE_INCOMPLETE
DATA = Path(__file__).parents[1] / "data"


def page(title, *links, text="", head="", banner="Winter sale"):
    menu = "".join(f'<a href="{link}">more</a> ' for link in links)
    text = text or f"This page explains all that a customer needs to know about {title}, step by step."
    return (
        f"<!doctype html><html><head>{head}</head><body><header><nav>{banner} {menu}</nav></header>"
        f"<main><h1>{title}</h1><p>{text}</p></main></body></html>"
    )


def redirect(target, status=301):
    return status, {"Location": target}, ""


def sitemap(kind, *urls):
    entries = "".join(f"<{kind}><loc>{url}</loc></{kind}>" for url in urls)
    root = "urlset" if kind == "url" else "sitemapindex"
    return f'<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{root}>'


@pytest.fixture
def crawl(connected, site):
    return lambda start="/", **web: connected(web=WebSite(start_urls=[site.url + start], **web))


@pytest.fixture
def paths(site):
    """Of a source's documents."""
    return lambda source: {name.removeprefix(site.url) for name in source.revisions()}


def test_a_site_s_pages_and_files_become_documents(site, crawl, paths, admin):
    links = ["refunds#top", "old", "logo.png", "/shop", "feed", "missing", "fees", "get?id=1", "menu", "mailto:a@b.c"]
    site.pages = {
        "/help/": page("Help", *links),
        "/help/refunds": page("Refunds", "/help/?utm_source=x", text="Refunds above 3000 need a manual review."),
        "/help/old": redirect("/help/gbk"),
        "/help/gbk": (
            200,
            {"Content-Type": "text/html; charset=gbk"},
            page("价格", text="每月九十九元。").encode("gbk"),
        ),
        "/help/feed": (200, {"Content-Type": "application/json"}, "{}"),
        "/help/fees": (200, {"Content-Type": "application/pdf"}, (DATA / "pdf-watermark.pdf").read_bytes()),
        "/help/get?id=1": (
            200,
            {"Content-Type": "application/octet-stream", "Content-Disposition": 'attachment; filename="Terms.DOCX"'},
            (DATA / "docx-footnotes.docx").read_bytes(),
        ),
        "/help/menu": '<html><head><base href="/help/deep/"></head><frameset><frame src="a"></frameset></html>',
        "/help/deep/a": page("Deep"),
        "/shop": page("Shop"),
    }
    kb = crawl("/help/")
    assert kb.sync().state == COMPLETE and kb.counts == {"added": 6, "skipped": 3}
    assert paths(kb) == {f"/help/{name}" for name in ("", "refunds", "gbk", "fees", "get?id=1", "deep/a")}
    visited = [path for path, *_ in site.visits]
    assert len(visited) == len(set(visited)) and not {"/shop", "/help/logo.png"}.intersection(visited)
    assert kb.search("refund review")[0].url == f"{site.url}/help/refunds"
    assert kb.search("每月九十九元")[0].chunk.text == "每月九十九元。"
    revision = admin.get_document(f"kb/{site.url}/help/get?id=1").active
    assert revision.filename == "Terms.docx" and revision.HasField("fetch_time")

    site.visits.clear()
    kb.sync()
    assert kb.counts == {"unchanged": 6, "skipped": 3}
    assert sum(status == 304 for _, status, _ in site.visits) == 6


def test_a_changed_banner_makes_no_revision_and_a_changed_text_does(site, crawl):
    site.pages = {"/": page("Home", "a"), "/a": page("Fees", text="The fee is 30.")}
    kb = crawl()
    kb.sync()
    dated = '<meta property="article:modified_time" content="2027-02-01">'
    site.pages["/"] = page("Home", "a", "b", banner="Spring sale", head=dated)
    site.pages |= {"/a": page("Fees", text="The fee is 50."), "/b": page("New")}
    kb.sync()
    assert kb.revisions() == {f"{site.url}/": 1, f"{site.url}/a": 2, f"{site.url}/b": 1}
    site.visits.clear()
    kb.sync()
    assert kb.counts == {"unchanged": 3} and ("/", 304) in [visit[:2] for visit in site.visits]


def test_robots_and_noindex_are_obeyed(site, crawl, paths):
    site.pages = {
        "/robots.txt": "\ufeffUser-agent: *\nDisallow: /\nUser-agent: pressmark\nDisallow: /private\nCrawl-delay: 0.1",
        "/": page("Home", "private/a", "tagged", "header", "other", "sneak", "last"),
        "/tagged": page("Tagged", "behind", head='<meta name="ROBOTS" content="NOINDEX">'),
        "/header": (200, {"X-Robots-Tag": "none"}, page("Header", "never")),
        "/other": (200, {"X-Robots-Tag": "otherbot: noindex"}, page("Other")),
        "/behind": page("Behind", head='<meta name="robots" content="max-image-preview:none">'),
        "/sneak": redirect("/private/b"),
        "/last": page("Last", "never", head='<meta name="robots" content="nofollow">'),
    }
    kb = crawl()
    assert kb.sync().state == COMPLETE and paths(kb) == {"/", "/other", "/behind", "/last"}
    assert not [path for path, *_ in site.visits if "private" in path or "never" in path]
    assert min(later[2] - earlier[2] for earlier, later in pairwise(site.visits)) >= 0.1

    site.pages["/robots.txt"] = (503, {}, "")
    site.visits.clear()
    assert kb.sync().state == INCOMPLETE and "robots.txt" in kb.last.problem and len(paths(kb)) == 4
    assert {path for path, *_ in site.visits} == {"/robots.txt"}


def test_retry_after_is_waited_for_or_ends_the_visit(site, crawl, paths):
    answers = [(429, {"Retry-After": "1"}, ""), page("Home", "a", "b")]
    site.pages = {"/": lambda: answers.pop(0), "/a": (503, {"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}, "")}
    kb = crawl()
    assert kb.sync().state == INCOMPLETE and "pause" in kb.last.problem and paths(kb) == {"/"}
    assert [path for path, *_ in site.visits] == ["/robots.txt", "/", "/", "/a"]
    assert site.visits[2][2] - site.visits[1][2] >= 1


def test_sitemaps_add_pages_and_their_loss_deletes_none(site, crawl, paths):
    site.pages = {
        "/robots.txt": f"Sitemap: {site.url}/index.xml",
        "/index.xml": sitemap("sitemap", f"{site.url}/part.gz", f"{site.url}/index.xml"),
        "/part.gz": gzip.compress(sitemap("url", f"{site.url}/help/a", f"{site.url}/shop").encode()),
        "/help": page("Help"),
        "/help/a": page("Unlinked"),
        "/shop": page("Shop"),
    }
    kb = crawl("/help")
    assert kb.sync().state == COMPLETE and paths(kb) == {"/help", "/help/a"}
    for lost in ("/part.gz", "/index.xml"):
        del site.pages[lost]
        assert kb.sync().state == INCOMPLETE and len(paths(kb)) == 2
    assert kb.sync(allow_empty=True).state == COMPLETE and paths(kb) == {"/help"}


def test_a_page_at_several_addresses_is_one_document(site, crawl, paths):
    def canonical(url):
        return f'<link rel="canonical" href="{url}">'

    site.pages = {
        "/": page("Home", "index.html", "a?print=1", "wrong", "dead", "loop"),
        "/index.html": page("Home", banner="Another"),
        "/a?print=1": page("Fees", text="The fee is 30. Printed today.", head=canonical("/a")),
        "/a": page("Fees", text="The fee is 30.", head=canonical("/a")),
        "/wrong": page("Returns", head=canonical("/")),
        "/dead": page("Warranty", head=canonical("/nowhere")),
        "/loop": redirect("/loop2"),
        "/loop2": redirect("/loop"),
    }
    kb = crawl()
    for _ in range(2):
        assert kb.sync().state == COMPLETE and paths(kb) == {"/", "/a", "/wrong", "/dead"}
    assert "canonical" in kb.skipped()[f"{site.url}/a?print=1"]


def test_what_is_gone_is_deleted_but_not_what_a_failure_hides(site, crawl, paths):
    site.pages = {"/": page("Home", "hub", "gone", "moved", "dropped"), "/hub": page("Hub", "child", "child2")}
    site.pages |= {f"/{name}": page(name) for name in ("child", "child2", "gone", "moved", "dropped")}
    kb = crawl()
    kb.sync()
    healthy = site.pages["/hub"]
    site.pages |= {"/": page("Home", "hub", "gone", "moved"), "/gone": (410, {}, ""), "/child2": (404, {}, "")}
    site.pages |= {"/moved": redirect("/new"), "/new": page("moved")}
    for failure in [(500, {}, ""), (403, {}, ""), redirect("/", 302), "<html></html>", page("Hub", text="x" * 2**20)]:
        site.pages["/hub"] = failure
        assert kb.sync().state == INCOMPLETE and "/hub" in kb.last.problem
        assert paths(kb) == {"/", "/hub", "/child", "/new", "/dropped"}
    site.pages["/hub"] = healthy
    assert kb.sync().state == COMPLETE and paths(kb) == {"/", "/hub", "/child", "/new"}


def test_a_list_of_links_that_refuses_for_a_while_loses_no_page(site, crawl, paths):
    links = page("List", "a", "b", head='<meta name="robots" content="noindex">')
    site.pages = {"/": page("Home", "list", "c"), "/list": links, **{f"/{name}": page(name) for name in "abc"}}
    kb = crawl()
    kb.sync()
    site.pages |= {"/list": (403, {}, ""), "/b": (404, {}, "")}
    kb.sync()
    assert paths(kb) == {"/", "/a", "/c"}


def test_a_site_that_is_down_or_under_maintenance_loses_nothing(site, crawl, paths):
    site.pages = {"/": page("Home", "a", "b"), "/a": page("Fees"), "/b": page("Returns")}
    kb = crawl()
    kb.sync()
    for pages in ({}, {"/": page("Back soon")}):
        site.pages = pages
        assert kb.sync().state == INCOMPLETE and paths(kb) == {"/", "/a", "/b"}
    site.__exit__()
    assert kb.sync().state == INCOMPLETE and "connection failed" in kb.last.problem and len(paths(kb)) == 3


def test_the_page_limit_deletes_nothing_beyond_it(site, crawl, paths):
    site.pages = {"/": page("Home", "a", "b"), **{f"/{name}": page(f"Topic {name}") for name in "abc"}}
    kb = crawl(max_pages=3)
    assert kb.sync().state == COMPLETE
    site.pages["/"] = page("Home", "c", "a", "b")
    assert kb.sync().state == INCOMPLETE and "max_pages" in kb.last.next_action
    assert kb.counts == {"added": 1, "unchanged": 2, "kept": 1}


def test_a_redirect_leads_to_no_address_that_is_not_allowed(site, new_site, crawl, connected):
    inner = new_site()
    with pytest.raises(InvalidRequestError, match="private"):
        connected(web=WebSite(start_urls=[inner.url]))
    site.pages = {
        "/": page("Home", "in"),
        "/in": redirect(f"{inner.url}/secret"),
        "/sitemap.xml": redirect(f"{inner.url}/sitemap.xml"),
    }
    kb = crawl(scope=[site.url, inner.url])
    assert kb.sync().state == INCOMPLETE and "has not allowed" in kb.last.problem
    assert inner.visits == []


def test_a_start_that_redirects_out_of_scope_says_where_to(site, crawl):
    site.pages = {"/help": redirect("/docs/")}
    assert f"{site.url}/docs/" in crawl("/help").sync().problem
