import socket
from unittest.mock import AsyncMock
from urllib.parse import urlencode

import pytest

from pressmark import JobState, NotFoundError
from pressmark.v1.document_pb2 import Access
from pressmark.v1.report_service_pb2 import QualityReport
from pressmark.v1.source_pb2 import ReviewPolicy
from pressmark_server.console import api
from pressmark_server.console.api import PAGE_SIZE

HELD = b"# Memo\n\nINTERNAL ONLY\n\nDiscounts go to 40%."


@pytest.fixture
def put(staff):
    def send(name, content, **labels):
        return staff.wait(staff.ingest(name, content, filename=f"{name}.md", **{"allow": ["support"], **labels}))

    return send


def upload(person, content, **fields):
    return person.post("/upload", files={"fields": (None, urlencode(fields)), "file": content}, headers=person.csrf)


def test_an_upload_carries_its_labels_and_says_what_came_of_it(olga, staff):
    staff.create_source(
        "rules", default_access=Access(allow=["support"]), required_fields=["region"], time_zone="Asia/Shanghai"
    )
    fields = {
        "filename": "退款.md",
        "source_id": "rules",
        "effective": "2020-03-01",
        "field:region": "华东",
        "batch_id": "b",
    }
    upload(olga, "退款七天到账。".encode(), **fields).raise_for_status()
    staff.wait(staff.get_document("退款.md").job)
    [hit] = staff.search("退款").hits
    assert (hit.metadata["region"], hit.effective_time.ToJsonString()) == ("华东", "2020-02-29T16:00:00Z")
    status = olga.page(upload(olga, "退款七天到账。".encode(), **fields).json()["next"])
    assert "there already" in status.text() and not status.css("[data-live]")
    assert "who may read" in upload(olga, b"Text.", filename="a.md").json()["message"]


def test_a_file_past_the_limit_is_refused(visitor, token, another_console):
    person = visitor(another_console(max_file_mb=1)).sign_in(token())
    assert (
        upload(person, b"x" * (2**20 + 1), filename="a.txt", allow="support").json()["message"]
        == "The file is too large."
    )


def test_an_upload_that_breaks_off_leaves_no_document(olga, staff):
    files = {"fields": (None, "filename=a.txt&allow=support"), "file": b"Refunds take a week.\n" * 9000}
    request = olga.build_request("POST", "/upload", files=files, headers=olga.csrf)
    head = "".join(
        ["POST /upload HTTP/1.1\r\n", *(f"{name}: {value}\r\n" for name, value in request.headers.items()), "\r\n"]
    )
    with socket.create_connection((request.url.host, request.url.port)) as connection:
        connection.sendall(head.encode() + request.read()[:-9000])
        connection.shutdown(socket.SHUT_WR)
        connection.recv(1)
    cut = olga.post(
        "/upload",
        content=request.content[:-9000],
        headers={**olga.csrf, "Content-Type": request.headers["Content-Type"]},
    )
    assert cut.status_code == 400
    assert list(staff.list_documents()) == []


def test_a_documents_page_says_why_its_upload_has_not_taken_effect(visitor, token, put):
    put("memo", b"Discounts go to 10%.", version_label="May")
    put("memo", HELD)
    put("later", b"Fees rise.", effective_time="2199-01-01")
    put("broken", b"%PDF-1.7 and no more")
    writer = visitor().sign_in(token(["writer"]))
    held = writer.text("/documents/item", id="memo")
    assert all(
        words in held for words in ("waiting for a reviewer", "Marked for internal use", "Responsible: tester", "May")
    )
    assert "takes effect at 2199-01-01" in writer.text("/documents/item", id="later")
    assert "The PDF is damaged" in writer.text("/documents/item", id="broken")
    failed = writer.page("/documents", state=JobState.JOB_STATE_FAILED)
    assert [link.text() for link in failed.css("td a")] == ["broken"]


def test_an_older_version_that_was_turned_away_is_explained(olga, staff):
    staff.create_source("rules", default_access=Access(allow=["support"]), version_rule="VERSION_RULE_LABEL")
    fields = {"filename": "a.md", "source_id": "rules", "effective": "2020-03-01"}
    upload(olga, b"Refunds take a week.", version_label="2.10", **fields)
    staff.wait(staff.get_document("a.md").job)
    status = olga.page(upload(olga, b"Refunds take a month.", version_label="2.9", **fields).json()["next"])
    assert "A newer version is there" in status.text()
    banners = [heading.text() for heading in olga.page("/documents/item", id="a.md").css(".notice h2")]
    assert banners == ["It did not take effect: a newer version is there", "It is in effect"]


def test_a_writer_restores_narrows_cancels_and_deletes(olga, staff, put):
    def act(dialog, **changes):
        olga.submit(olga.page("/documents/item", id="a").css_first(f"#{dialog} form"), **changes).raise_for_status()

    def settled():
        return staff.wait(staff.get_document("a").job)

    put("a", b"Delivery costs 12.")
    outdated = olga.page("/documents/item", id="a").css_first("#delete form")
    put("a", b"Delivery costs 15.")
    assert olga.submit(outdated).status_code == 409
    act("rollback-1")
    settled()
    act("reprocess")
    assert settled().revision == 4
    assert staff.search("delivery").hits[0].chunk.text == "Delivery costs 12."
    put("a", HELD)
    act("cancel")
    assert settled().state == JobState.JOB_STATE_CANCELLED
    act("access", allow="managers")
    assert not staff.search("delivery").hits
    act("delete")
    with pytest.raises(NotFoundError):
        staff.get_document("a")
    assert "Deletion" in olga.text("/documents/item", id="a")


def test_a_long_list_has_further_pages(olga, staff):
    for number in range(PAGE_SIZE + 1):
        staff.ingest(f"doc-{number:02}", b"Text.", filename="a.txt", allow=["support"])
    rest = olga.page(olga.page("/documents", id="doc").css_first("[rel=next]").attributes["href"])
    assert [link.text() for link in rest.css("td a")] == [f"doc-{PAGE_SIZE}"]


def test_a_search_id_leads_to_the_batch_whose_counts_add_up(olga, put):
    put("hours", b"We open at 9.")
    for name, content in [("fees", b"Delivery costs 12."), ("hours", b"We open at 9."), ("memo", HELD)]:
        job = put(name, content, batch_id="May / June")
    found = olga.page("/search", q="delivery")
    assert found.css_first(".hit mark").text() == "Delivery"
    earlier = olga.page("/search/earlier", id=found.css_first("main code").text())
    batch = olga.page(earlier.css_first("a[href^='/batches/item']").attributes["href"])
    tiles = [tile.text(separator=" ").split()[:3] for tile in batch.css(".tile")]
    assert [tiles[0][:2], tiles[1], tiles[2][:2], tiles[3][:2]] == [
        ["Files", "3"],
        ["Needs", "review", "1"],
        ["Published", "1"],
        ["Unchanged", "1"],
    ]
    assert len(olga.page(batch.css_first(".tile a").attributes["href"]).css("tbody tr")) == 1
    assert "Trace: memo" in olga.text("/search/earlier", id=job.id)
    assert "Nothing has this id" in olga.text("/search/earlier", id="no-such-search")


def test_explain_says_where_a_document_is_lost(olga, put):
    put("pay", b"Managers earn 9000.", allow=["managers"])
    assert "may not read it" in olga.text("/search/explain", q="pay", document="pay", groups="support")
    assert "The search finds it" in olga.text("/search/explain", q="pay", document="pay", groups="support\nmanagers")


def test_a_source_is_made_from_a_preset_changed_and_removed(olga, staff, put, tmp_path):
    preset = next(link for link in olga.page("/sources").css(".presets a") if "Price sheets" in link.text())
    form = olga.page(preset.attributes["href"]).css_first("main form")
    made = olga.submit(form, id="prices", display_name="价格", default_allow="support\r\nCN=Sales,OU=Groups")
    before = staff.get_source("prices")
    assert (before.review_policy, before.owner) == (ReviewPolicy.REVIEW_POLICY_ALWAYS, "olga")
    assert set(before.default_access.allow) == {"support", "CN=Sales,OU=Groups"}

    page = olga.page(made.json()["next"])
    olga.submit(page.css_first("main form"), owner="ivan").raise_for_status()
    after = staff.get_source("prices")
    before.MergeFrom(type(before)(owner="ivan", etag=after.etag))
    before.update_time.CopyFrom(after.update_time)
    assert after == before
    assert olga.submit(page.css_first("main form"), owner="petra").status_code == 409
    fresh = olga.page(made.json()["next"]).css_first("main form")
    assert "allow" in olga.submit(fresh, place="folder", folder=str(tmp_path)).json()["detail"]

    put("a", b"Delivery costs 12.", source_id="prices")
    olga.submit(page.css_first("#remove form"), documents="on").raise_for_status()
    assert list(staff.list_sources()) == list(staff.list_documents()) == []


def test_a_source_that_was_sampled_can_be_given_another_review_policy(olga, staff):
    staff.create_source("faq", review_policy=ReviewPolicy.REVIEW_POLICY_SAMPLED)
    form = olga.page("/sources/item", id="faq").css_first("main form")
    olga.submit(form, review_policy=ReviewPolicy.REVIEW_POLICY_ALWAYS).raise_for_status()
    assert staff.get_source("faq").review_policy == ReviewPolicy.REVIEW_POLICY_ALWAYS


def test_the_quality_report_shows_each_rate_with_its_denominator(olga, put):
    for number, content in enumerate([b"Delivery costs 12.", b"Repairs cost 80.", HELD, b"%PDF-1.7 and no more"]):
        put(f"doc-{number}", content)
    olga.cookies.set("pressmark-zone", "Asia%2FShanghai")
    page = olga.page("/quality")
    assert page.css(".tile")[1].text(separator=" ").split() == ["Failed", "25%", "1", "of", "4"]
    today = page.css_first(".chart").css("g")[-1]
    assert "1 failed and 1 held, of 4" in today.text()
    assert [float(bar.attributes["height"]) for bar in today.css("rect")] == [34, 34, 68]
    english = next(link for link in page.css("td a") if link.text() == "English")
    assert "33.3% 1 of 3" in olga.text(english.attributes["href"])


def test_an_alert_gives_both_rates_and_leads_to_its_group(visitor, token, another_console, monkeypatch):
    """A jump needs a month of history, so the report is made up."""
    day = {"start_time": {"seconds": 1_800_000_000}}
    counted = {"counts": {"files": 20}, "periods": [{**day, "counts": {"files": 20}}]}
    rates = {"count": 9, "files": 20, "earlier_count": 2, "earlier_files": 400}
    alert = {"dimension": "DIMENSION_FORMAT", "value": "pdf", "finding_kind": "garbled_text", **day, **rates}
    reports = AsyncMock(**{"GetQualityReport.return_value": QualityReport(overall=counted, alerts=[alert] * 5)})
    monkeypatch.setattr(api, "ReportServiceStub", lambda _: reports)
    shown = visitor(another_console()).sign_in(token()).page("/quality").css_first(".notice")
    assert "Text is garbled: 45% (9 of 20), up from 0.5% (2 of 400)" in shown.text()
    assert shown.css_first("a").attributes["href"] == "/quality?dimension=1&value=pdf"
    assert len(shown.css("details p")) == 2
