import re
from pathlib import Path

import pytest

from pressmark import JobState
from pressmark_server.console import server as console

FOLDER = Path(console.__file__).parent
HOSTILE = "<img src=x onerror=alert(1)>\"'"
FORMS = sorted(
    {route.path for module in console._PAGES for route in module.routes if route.method == "POST"}
    - {"/links", "/sign-in"}
)


def test_every_form_needs_its_own_sessions_csrf_token(olga, visitor, token):
    strangers = visitor().sign_in(token()).csrf
    assert "/review/approve" in FORMS
    for path in FORMS:
        assert [olga.post(path, data={"id": "a"}, headers=given).status_code for given in ({}, strangers)] == [403, 403]


@pytest.mark.parametrize("origin", ["https://example.com", "http://127.0.0.1:1", "null"])
def test_a_post_from_another_origin_is_refused(olga, origin):
    for path in ("/sign-out", "/sign-in"):
        assert olga.post(path, data={"code": "a"}, headers={**olga.csrf, "Origin": origin}).status_code == 403


def test_another_name_for_this_machine_is_refused(olga):
    assert olga.get("/sign-in", headers={"Host": "rebound.example"}).status_code == 421
    assert olga.get("/sign-in", headers={"Host": "localhost:8000"}).status_code == 200


@pytest.mark.parametrize("path", ["/review", "/nowhere", "/", "/static/console.js"])
def test_every_answer_has_the_policy(olga, path):
    headers = olga.get(path).headers
    assert headers["X-Content-Type-Options"] == "nosniff"
    policy = dict(rule.split(" ", 1) for rule in headers["Content-Security-Policy"].split("; "))
    assert set(policy.values()) == {"'self'", "'none'"}
    assert policy["default-src"] == policy["frame-ancestors"] == "'none'"


def test_no_template_has_inline_code_or_unescaped_text_and_nothing_is_loaded_from_elsewhere():
    for template in (FOLDER / "templates").rglob("*.html"):
        assert not re.search(r"\bsafe\b|autoescape|<style|\s(style|on\w+)=|<script(?![^>]*src=)", template.read_text())
    for file in [*(FOLDER / "templates").rglob("*.html"), *(FOLDER / "static").glob("*.*s")]:
        assert not re.search(r"https?://|innerHTML", file.read_text())


@pytest.mark.parametrize(
    "role, menu",
    [
        ("reader", ["/search"]),
        ("writer", ["/upload", "/documents", "/batches"]),
        ("reviewer", ["/review"]),
        ("admin", ["/search", "/documents", "/batches", "/sources", "/quality"]),
        ("operator", []),
    ],
)
def test_each_role_gets_its_own_pages(visitor, token, role, menu):
    person = visitor().sign_in(token([role]))
    assert [link.attributes["href"] for link in person.page("/").css(".sidebar nav a")] == menu
    for path in ("/review", "/search", "/upload", "/documents", "/batches", "/sources", "/quality"):
        assert person.get(path, follow_redirects=True).status_code == (200 if path in menu else 403)


def test_the_api_refuses_here_what_it_refuses_over_grpc(visitor, token, staff):
    staff.wait(staff.ingest("pay", b"Managers earn 9000.", filename="pay.md", allow=["managers"]))
    staff.wait(
        staff.ingest("memo", b"# Memo\n\nINTERNAL ONLY\n\nDiscounts go to 40%.", filename="m.md", allow=["support"])
    )
    reader, writer = visitor().sign_in(token(["reader"])), visitor().sign_in(token(["writer"]))
    outsider = visitor().sign_in(token(tenant="another-company"))

    assert "9000" not in reader.text("/search", q="managers earn")
    assert reader.get("/original?id=pay").status_code == reader.get("/original?id=memo&revision=1").status_code == 404
    assert reader.post_form("/documents/delete", id="pay", revision=1).status_code == 403
    assert writer.get("/review/item?id=memo").status_code == writer.get("/original?id=pay").status_code == 403
    assert writer.post_form("/review/approve", id="memo", revision=1).status_code == 403
    assert "40%" not in writer.text("/documents/item", id="memo")
    assert outsider.get("/review/item?id=memo").status_code == outsider.get("/documents/item?id=pay").status_code == 404
    assert staff.get_document("memo").job.state == JobState.JOB_STATE_NEEDS_REVIEW


def test_names_and_text_are_shown_as_text(olga, staff):
    text = f"{HOSTILE} refunds\n\nINTERNAL ONLY\n\n</div></textarea>{HOSTILE}".encode()
    labels = {"allow": ["support", HOSTILE], "version_label": HOSTILE, "batch_id": HOSTILE}
    job = staff.wait(staff.ingest(HOSTILE, text, filename=f"{HOSTILE}.txt", **labels))
    paths = ("/review", "/review/item", "/original/lines", "/documents", "/documents/item", "/batches", "/batches/item")
    pages = [olga.page(path, id=HOSTILE, revision=1) for path in paths]
    staff.wait(staff.approve(HOSTILE, 1, note=HOSTILE))
    pages += [olga.page("/search", q=f"{HOSTILE} refunds"), olga.page("/documents/trace", id=job.id)]
    for page in pages:
        assert HOSTILE in page.body.text() and not page.css("[onerror]")


@pytest.mark.parametrize("filename", ["page.html", "drawing.svg"])
def test_an_uploaded_page_comes_back_only_as_an_inert_download(olga, staff, filename):
    content = (
        b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script><text>Refunds take a week.</text></svg>'
    )
    staff.wait(staff.ingest("a", content, filename=filename, allow=["support"]))
    answer = olga.get("/original", params={"id": "a", "revision": 1, "name": f'"\n{filename}'})
    assert (answer.content, answer.headers["Content-Type"]) == (content, "application/octet-stream")
    assert answer.headers["Content-Disposition"] == f"attachment; filename*=UTF-8''%22%0A{filename}"
    assert answer.headers["Content-Security-Policy"] == "default-src 'none'; sandbox"
    assert answer.headers["Cache-Control"] == "no-store"


def test_bad_input_gets_a_message_and_no_fault(olga):
    olga.cookies.update({"pressmark-language": "../x", "pressmark-zone": "../../etc"})
    for path in (
        "/documents?state=99",
        "/documents?state=-1",
        "/documents?page=%FF",
        "/review/item?id=a&revision=99999999999999999999",
        "/review/item",
        "/quality?interval=7",
        "/batches/item",
    ):
        assert olga.get(path).status_code == 400, path
    for fields in ({"corrections": "["}, {"corrections": '[{"x": 1}]'}, {"exact_expire": "soon"}):
        assert olga.post_form("/review/approve", id="a", revision=1, **fields).status_code == 400
    assert olga.post("/upload", files={"fields": (None, "filename=a")}, headers=olga.csrf).status_code == 400
