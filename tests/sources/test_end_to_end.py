"""One company's seven sources, then races and rebuilds. They need a Pressmark that the test can reach into."""

import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path

import docx
import openpyxl
import pytest
from lab import Lab

from pressmark import (
    Access,
    Authority,
    BlockCorrection,
    ChunkStatus,
    Connector,
    JobState,
    Preset,
    ReviewPolicy,
    SuggestedAction,
    SyncState,
    TicketFields,
    at_rest,
)
from pressmark.v1.connector_pb2 import WebSite
from pressmark_server.catalog.record import document_key
from pressmark_server.index import governor
from pressmark_server.settings.connectors import Allowance
from pressmark_server.sources import entries

WARRANTY = Path(__file__).parents[2] / "examples/handbook/warranty.pdf"
READY, HELD = JobState.JOB_STATE_READY, JobState.JOB_STATE_NEEDS_REVIEW
FAQ = "Q: Can I change my delivery address?\nA: Yes, in the app, until the parcel is packed.\n"
PAGE = "<title>Opening hours</title><main><h1>Opening hours</h1><p>The hotline is open from 8:00 to 22:00.</p></main>"
TICKET = {"name": "Maria Lopez", "asked": "Maria Lopez lost her gift card, call 13812345678.", "done": "Reissued it."}
REFUNDS = "# {}\n\nversion: {}\neffective: 1 March 2026\n\nA single refund above {} yuan needs a manual review.\n"


@pytest.fixture(scope="module")
def server(opensearch_url, tmp_path_factory):
    with closing(Lab(opensearch_url, tmp_path_factory.mktemp("lab"), crawl_delay_seconds=0)) as lab:
        yield lab


@pytest.fixture
def site(server, folder):
    pages = partial(SimpleHTTPRequestHandler, directory=folder({"hours.html": PAGE}))
    with ThreadingHTTPServer(("127.0.0.1", 0), pages) as site:
        threading.Thread(target=site.serve_forever, args=[0.01], daemon=True).start()
        server.settings.sync_allowances.append(Allowance(networks=["127.0.0.1"], ports={site.server_port}))
        yield f"http://127.0.0.1:{site.server_port}/hours.html"
        site.shutdown()


def saved(file):
    file.save(content := BytesIO())
    return content.getvalue()


def manual():
    file = docx.Document()
    file.add_heading("K2 电水壶使用手册", 0)
    file.add_paragraph("版本：V2.10"), file.add_paragraph("生效日期：2026年5月1日")
    file.add_heading("除垢", 1)
    file.add_paragraph("每月用柠檬酸溶液煮沸一次，静置二十分钟后冲洗，即可除去水垢。")
    return saved(file)


def prices(effective, north):
    file = openpyxl.Workbook()
    file.active.title = "Fees"
    rows = [
        ["Shipping fees"],
        [f"Effective date: {effective}"],
        ["Region", "Fee (yuan)"],
        ["East", 8],
        ["North", north],
    ]
    for row in rows:
        file.active.append(row)
    return saved(file)


def test_seven_sources_give_cited_answers_through_a_price_change_a_conflict_and_a_withdrawal(
    server, register, put, client, reviewer, admin, connect, holds, site, printed, image_file
):
    def answer(question, **options):
        return client.search(question, top_k=1, **options).hits[0]

    def approve(job, **corrections):
        return reviewer.wait(reviewer.approve(job.document_id, job.revision, **corrections))

    here = partial(register, time_zone="Asia/Shanghai", owner="knowledge-team")
    here("policies", preset=Preset.PRESET_POLICY), here("manuals", preset=Preset.PRESET_PRODUCT_MANUAL)
    here("prices", preset=Preset.PRESET_PRICE_SHEET), here("faq", preset=Preset.PRESET_FAQ)
    here("site", preset=Preset.PRESET_WEB_SITE, connector=Connector(web=WebSite(start_urls=[site])))
    here("scans", preset=Preset.PRESET_SCAN)
    fields = TicketFields(names=["name"], customer=["asked"], conclusion=["done"])
    here("tickets", preset=Preset.PRESET_TICKET, ticket_fields=fields)

    def upload(source_id, filename, content, **options):
        return put(content, filename, source_id=source_id, filename=filename, batch_id="launch", **options)

    warranty = upload("policies", "warranty.pdf", WARRANTY.read_bytes())
    upload("policies", "refunds.md", REFUNDS.format("Refund policy", 1, 2000))
    upload("manuals", "kettle.docx", manual()), upload("faq", "delivery.md", FAQ)
    upload("prices", "fees.xlsx", prices("2026-01-01", 10))
    scan = upload("scans", "notice.png", image_file(printed("Parking at the depot costs 15 yuan a day.")))
    ticket = upload("tickets", "ticket.jsonl", json.dumps(TICKET))
    admin.sync_source("site")
    server.eventually(lambda: admin.get_sync("site").state == SyncState.SYNC_STATE_COMPLETE)
    server.eventually(lambda: all(at_rest(each.job) for each in client.list_documents()))

    # What is always reviewed waits, with an owner, and no search finds it.
    waiting = {each.id: each.job for each in reviewer.list_held()}
    assert waiting.keys() >= {"warranty.pdf", "refunds.md", "fees.xlsx", "notice.png", "ticket.jsonl"}
    assert {job.owner for job in waiting.values()} == {"knowledge-team"}
    assert waiting.keys().isdisjoint(hit.document_id for hit in client.search("fee refund parking", top_k=20).hits)
    assert holds(warranty) == ["always_reviewed", "missing_date", "missing_version"]
    approve(waiting.pop("warranty.pdf"), version_label="2026-A", effective_time="2026年1月1日")
    misread = reviewer.get_review("notice.png").parsed.blocks[0]
    correction = BlockCorrection(block_id=misread.id, text="Parking at the depot costs 18 yuan a day.")
    approve(waiting.pop(scan.document_id), blocks=[correction])
    assert {approve(job).state for job in waiting.values()} == {READY}
    entry = {"question": "What if I lose my gift card?", "answer": "We reissue it against the receipt."}
    reviewer.wait(reviewer.create_faq_entry("ticket.jsonl", ticket.revision, source_id="faq", **entry))
    assert admin.get_batch("launch").counts.published == 7

    # Each source answers, and says which version and which place.
    hit = answer("How long is the warranty?")
    assert (hit.source_id, hit.version_label, hit.chunk.locations[0].page) == ("policies", "2026-A", 1)
    hit = answer("水壶怎么除水垢？")
    assert (hit.version_label, hit.effective_time.ToJsonString()) == ("V2.10", "2026-04-30T16:00:00Z")
    assert (hit.source_id, hit.chunk.heading_path[-1]) == ("manuals", "除垢")
    fee = answer("shipping fee for the North")
    assert ("North | 10" in fee.chunk.text, fee.version_label, fee.chunk.locations[0].sheet) == (
        True,
        "2026-01-01",
        "Fees",
    )
    assert "until the parcel is packed" in answer("change the delivery address").chunk.text
    assert (answer("When is the hotline open?").url, answer("When is the hotline open?").source_id) == (site, "site")
    assert "18 yuan" in answer("parking at the depot").chunk.text
    assert "against the receipt" in answer("lost gift card").chunk.text
    case = client.search("lost gift card", authorities=[Authority.AUTHORITY_CASE]).hits
    assert ({hit.source_id for hit in case}, "Lopez" in str(case), "13812345678" in str(case)) == (
        {"tickets"},
        False,
        False,
    )
    assert not connect(["sales"]).search("shipping fee for the North").hits

    # Next month's price is approved today, and waits. Brought forward, it takes over.
    change = upload("prices", "fees.xlsx", prices(f"{datetime.now(UTC) + timedelta(30):%Y/%m/%d}", 12))
    assert "North | 12" in [each.after.text for each in reviewer.get_review("fees.xlsx").changes.changes]
    assert approve(change).state == JobState.JOB_STATE_SCHEDULED
    assert (answer("shipping fee for the North").revision, answer("shipping fee").newer_revision_waiting) == (1, True)
    client.update("fees.xlsx", revision=2, effective_time=datetime.now(UTC) + timedelta(seconds=1))
    server.eventually(lambda: client.get_job(change.id).state == READY)
    assert "North | 12" in answer("shipping fee for the North").chunk.text
    assert client.get_chunk(fee.chunk.id).status == ChunkStatus.CHUNK_STATUS_REPLACED

    # A notice that contradicts the policy is caught, unless it says that it replaces it.
    notice = REFUNDS.format("Notice to agents", 2, 5000)
    conflict = upload("policies", "notice.md", notice)
    item = reviewer.get_review("notice.md")
    assert [found.other.document_id for found in item.findings if found.kind == "conflict"] == ["refunds.md"]
    assert item.suggested_action == SuggestedAction.SUGGESTED_ACTION_REJECT
    reviewer.reject("notice.md", conflict.revision, note="Which limit holds?")
    assert "2000 yuan" in answer("Which refunds need a manual review?").chunk.text
    successor = upload("policies", "notice.md", notice, replaces="refunds.md")
    assert (holds(successor), approve(successor).state) == (["always_reviewed"], READY)
    refunds = [hit.chunk.text for hit in client.search("Which refunds need a manual review?", top_k=20).hits]
    assert ["5000" in text for text in refunds if "single refund" in text] == [True]

    # The kettle is withdrawn, and with it every citation of its manual.
    cited = answer("水壶怎么除水垢？").chunk.id
    assert admin.delete_source("manuals", delete_documents=True).deleted == 1
    assert client.get_chunk(cited).status == ChunkStatus.CHUNK_STATUS_WITHDRAWN
    assert "kettle.docx" not in {hit.document_id for hit in client.search("水壶怎么除水垢？", top_k=20).hits}


@pytest.mark.parametrize("change", ["narrowed", "removed"])
def test_an_upload_that_read_its_source_before_a_change_is_bound_by_it(server, register, admin, client, pause, change):
    register(widest_access=Access(allow=["sales", "support"]))
    with ThreadPoolExecutor() as pool, pause(server.stores.blobs, "put") as stall:
        sent = pool.submit(client.ingest, "r.md", b"Review above 2000.", source_id="s", allow=["sales", "support"])
        stall.reached()
        if change == "narrowed":
            admin.update_source("s", widest_access=Access(allow=["support"]))
        else:
            admin.delete_source("s", delete_documents=True)
        stall.is_released.set()
        assert sent.result().revision == 1
    left = [list(each.latest.labels.access.allow) for each in client.list_documents()]
    assert left == ([["support"]] if change == "narrowed" else [])


def test_a_worker_finishes_a_removal_whose_call_died(server, register, put, client, tenant):
    register()
    put("Review above 2000.")
    begun = time.time() - governor.TAKE_OVER_SECONDS
    server.run(server.stores.sources.change(tenant, "s", lambda entry: entries.remove(entry, True, "li", begun)))
    server.run(governor.Governor(server.stores).settle_sources())
    assert (list(client.list_documents()), register().id) == ([], "s")


def test_corrections_survive_a_rebuild_and_not_a_purge(server, register, put, client, reviewer, connect, shown, tenant):
    register(review_policy=ReviewPolicy.REVIEW_POLICY_ALWAYS)
    put("Review above 30O0.\n\nOur margin is secret.")
    rule, margin = (block.id for block in reviewer.get_review("r").parsed.blocks)
    blocks = [BlockCorrection(block_id=rule, text="Review marzipan."), BlockCorrection(block_id=margin, leave_out=True)]
    reviewer.wait(reviewer.approve("r", 1, blocks=blocks))
    operator = connect(roles=["operator"])
    fresh = operator.start_rebuild().name
    server.eventually(lambda: client.search("review").generation == fresh)
    assert shown() == ["Review marzipan."]

    def record():
        return server.run(server.stores.catalog.get(document_key(tenant, "r"))).SerializeToString()

    assert b"marzipan" in record()
    client.delete("r")
    assert b"marzipan" not in record()
