"""The console in real Chromium."""

import json
import os
import re
import shutil
from io import BytesIO
from pathlib import Path

import docx
import pytest
from PIL import ImageFilter
from playwright.sync_api import expect, sync_playwright

from pressmark import JobState
from pressmark_server.cli.console import local_link
from pressmark_server.console.marks import PART_SIZE

pytestmark = pytest.mark.browser

# Without these, Chromium calls its maker's servers at each start.
OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE_MS = 120_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def chromium():
    program = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    assert program, "install Chromium, or name it in CHROMIUM"
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program, args=OFFLINE) as browser:
        yield browser


@pytest.fixture
def page(chromium, server, tenant, console_url):
    """Has signed in by a link. It fails a test that loads anything from elsewhere, or has a script fail or blocked."""
    troubles = []
    with chromium.new_context(base_url=console_url, viewport={"width": 1366, "height": 768}, locale="en") as context:
        page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on(
            "request", lambda request: request.url.startswith((console_url, "data:")) or troubles.append(request.url)
        )
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and troubles.append(line.text))
        page.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.accept()))
        page.goto(local_link(server.folder, tenant, ["support"]))
        page.wait_for_url("/review")
        yield page
    assert troubles == []


def follow(link, path):
    """A page can be clicked on before its scripts have run, but not once it has loaded."""
    link.click()
    link.page.wait_for_url(re.compile(rf"{path}($|\?)"))


def upload(page, name, content):
    follow(page.get_by_role("link", name="Upload"), "/upload")
    page.get_by_label("Drop files here").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})
    page.get_by_label("Groups that may read it").fill("support")
    page.get_by_role("button", name="Upload", exact=True).click()
    return page.locator("#uploads li")


def search(page, words):
    page.goto("/search")
    page.get_by_role("searchbox").fill(words)
    page.keyboard.press("Enter")
    expect(page.get_by_text("Search id")).to_be_visible()
    return page.locator(".hit")


def test_a_doubtful_scan_is_held_until_its_number_is_corrected_and_then_is_found(page, staff, printed, image_file):
    scan = printed(
        "Refunds above 3,000 euros are not paid until a second",
        "manager has signed the claim.",
        "Claims are kept in the archive of the head office.",
        "Each branch keeps a copy.",
    )
    amount = (205, 58, 275, 92)
    scan.paste(scan.crop(amount).filter(ImageFilter.GaussianBlur(3)), amount)
    row = upload(page, "notice.png", image_file(scan))
    expect(row).to_contain_text("Needs review")
    expect(row).to_contain_text("An amount may be misread")
    expect(search(page, "refunds second manager")).to_have_count(0)

    page.get_by_role("link", name="Review").click()
    follow(page.get_by_role("link", name="notice.png"), "/review/item")
    expect(page.locator(".page img")).to_have_js_property("naturalWidth", scan.width)
    picture, box = page.locator(".page img").bounding_box(), page.locator(".page rect").bounding_box()
    x, y = (
        scan.width / picture["width"] * (box[at] + box[size] / 2 - picture[at])
        for at, size in [("x", "width"), ("y", "height")]
    )
    assert amount[0] < x < amount[2] and amount[1] < y < amount[3]

    doubtful = page.locator(".block.current").get_by_role("textbox")
    read = doubtful.inner_text()
    doubtful.fill(f"Refunds above 8,000 {read[read.index('euros') :]}")
    page.get_by_role("button", name="Correct (1) and approve").click()
    expect(page.get_by_role("status")).to_contain_text("Approved")
    assert staff.wait(staff.get_document("notice.png").job).state == JobState.JOB_STATE_READY
    expect(search(page, "refunds second manager")).to_contain_text("Refunds above 8,000 euros")
    assert staff.download("notice.png") == image_file(scan)


def test_an_uploaded_page_never_runs_and_a_block_can_be_left_out_by_keyboard(page, staff):
    attack = "<script>alert(1)</script><img src=x onerror=alert(2)>"
    content = f"<h1>Fees</h1>{attack}<p>Delivery costs 12.</p><p>INTERNAL ONLY</p>".encode()
    follow(upload(page, "<b>fees.html", content).get_by_role("link", name="Review"), "/review/item")
    expect(page.locator(".lines")).to_contain_text(attack)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert Path(download.value.path()).read_bytes() == content

    page.get_by_label("Version").press("Enter")
    page.get_by_role("textbox").filter(has_text="Delivery").focus()
    for key in ("x", "Escape", "Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    page.get_by_role("button", name="Correct (1) and approve").press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Approved")
    staff.wait(staff.get_document("<b>fees.html").job)
    assert [chunk.text for chunk in staff.list_chunks("<b>fees.html")] == ["Delivery costs 12."]


def test_work_survives_signing_in_again_in_another_tab(page, staff, server, tenant):
    staff.wait(staff.ingest("memo", b"INTERNAL ONLY\n\nDelivery costs 12.", filename="memo.txt", allow=["support"]))
    page.goto("/review/item?id=memo")
    page.get_by_role("textbox").filter(has_text="Delivery").fill("Delivery costs 15.")
    other = page.context.new_page()
    other.goto(local_link(server.folder, tenant, ["support"]))
    other.get_by_role("button", name="Use the link").click()
    other.wait_for_url("/review")
    page.get_by_role("button", name="Correct (1) and approve").click()
    expect(page.get_by_role("status")).to_contain_text("Approved")
    staff.wait(staff.get_document("memo").job)
    assert staff.get_parsed_document("memo").blocks[-1].text == "Delivery costs 15."


def test_making_an_faq_entry_keeps_the_corrections_to_its_ticket(page, staff):
    said = [("customer", "Does the filter leak?"), ("agent", "My uncle says so."), ("conclusion", "Replace the seal.")]
    ticket = {"ticket_id": "T-1", "messages": [{"role": role, "text": text} for role, text in said]}
    job = staff.wait(staff.ingest("t", json.dumps(ticket).encode(), filename="t.json", allow=["support"]))
    page.goto("/review/item?id=t")
    page.locator(".parsed").get_by_role("textbox").filter(has_text="uncle").clear()
    page.get_by_role("button", name="Make an FAQ entry of it").click()
    page.get_by_role("button", name="Make the entry").click()
    expect(page.get_by_role("status")).to_contain_text("The FAQ entry was made")
    page.get_by_role("button", name="Correct (1) and approve").click()
    page.wait_for_url("/review*")
    assert staff.wait(job.id).state == JobState.JOB_STATE_READY
    text = " ".join(block.text for block in staff.get_parsed_document("t").blocks)
    assert "seal" in text and "uncle" not in text


def test_a_part_that_failed_to_load_is_loaded_again_and_is_left_out_with_its_table(page, staff):
    rows = "".join(f"| Part {number} | {number} |\n" for number in range(PART_SIZE + 9))
    text = f"INTERNAL ONLY\n\n| Item | Fee |\n|---|---|\n{rows}"
    staff.wait(staff.ingest("fees", text.encode(), filename="fees.md", allow=["support"]))
    page.route(lambda url: "/review/part" in url, lambda route: route.fulfill(status=503), times=1)
    page.goto("/review/item?id=fees")
    page.locator(".leave-out").last.press("Enter")
    page.locator(".parsed [data-load]").scroll_into_view_if_needed()
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".left-out tr")).to_have_count(PART_SIZE + 10)


def test_the_code_leaves_no_trace_and_the_language_and_sign_out_work(page):
    visited = page.context.new_cdp_session(page).send("Page.getNavigationHistory")["entries"]
    assert "#" not in json.dumps([entry["url"] for entry in visited])
    with page.expect_event("load"):
        page.get_by_role("button", name="中文").click()
    page.get_by_role("button", name="退出登录").click()
    expect(page.get_by_role("status")).to_have_text("您已退出登录。")
    page.goto("/review")
    expect(page.get_by_role("heading")).to_have_text("登录")


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_a_word_file_is_drawn_and_its_conflict_is_brought_into_view(page, hold, staff):
    rule = "Goods that are unused and in their packaging may be returned within {} days of delivery."
    hold("old.md", f"# Returns\n\n{rule.format(7)}".encode())
    staff.wait(staff.approve("old.md", 1))
    word = docx.Document()
    word.add_heading("Returns", 1)
    word.add_page_break()
    word.add_paragraph("We pay for the postage.")
    word.add_paragraph(rule.format(15))
    word.save(content := BytesIO())
    hold("new.docx", content.getvalue(), replaces=["postage.md"])
    page.goto("/review/item?id=new.docx")
    expect(page.locator(".original .current")).to_be_in_viewport()
    expect(page.get_by_alt_text("Page 2")).to_have_js_property("naturalHeight", 1400)
