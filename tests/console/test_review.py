import json
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

import pytest
import xlsxwriter
from PIL import Image

from pressmark import Authority, JobState, PermissionDeniedError
from pressmark.v1.content_pb2 import Block, Finding, Location
from pressmark.v1.parse_service_pb2 import ParseOptions
from pressmark_server.console.marks import PART_SIZE, parts_of

TICKET = {
    "ticket_id": "T-1",
    "customer": {"name": "王小明"},
    "messages": [
        {"role": "customer", "text": "净水器漏水怎么办？电话 138 0013 8000。"},
        {"role": "conclusion", "text": "保修期内免费更换密封圈。"},
    ],
}


def price_sheet(fee):
    book = xlsxwriter.Workbook(content := BytesIO())
    sheet = book.add_worksheet("Fees")
    for row, values in enumerate([("Service", "Fee"), ("Delivery", fee), ("Repair", 80), ("Advice", "Secret")], 1):
        sheet.write_row(row, 1, values)
    sheet.write_formula("C4", "=1/0", None, "#DIV/0!")
    sheet.set_row(4, options={"hidden": True})
    book.close()
    return content.getvalue()


def part(person, page, pane):
    """What the script loads into a pane's first placeholder."""
    return person.page(page.css_first(f"{pane} [data-load]").attributes["data-load"])


def test_a_sheet_shows_its_finding_its_change_and_its_readers_and_takes_a_corrected_cell(hold, staff, reviewer):
    hold("fees.xlsx", price_sheet(12))
    staff.wait(staff.approve("fees.xlsx", 1))
    job = hold("fees.xlsx", price_sheet(15), allow=["support"])
    page = reviewer.page(reviewer.page("/review").css_first("td a").attributes["href"])

    number = next(item for item in page.css(".finding") if "Fees · C4" in item.text()).attributes["data-findings"]
    sheet = part(reviewer, page, ".original")
    assert [cell.text() for cell in sheet.css(f"td[data-findings='{number}']")] == ["#DIV/0!"]
    assert [cell.text() for cell in sheet.css("th")] == ["", "B", "C", "2", "3", "4"]
    assert "Repair" in page.css_first(f".parsed tr[data-findings='{number}']").text()
    assert [mark.text() for mark in page.css(".change mark")] == ["12", "15"]
    after, today = ([name.text() for name in names.css(".badge")] for names in page.css(".badges"))
    assert (after, today) == (["support"], ["sales", "support"])

    block = page.css_first(".block.marked").attributes["data-block"]
    cell = {"block_id": block, "cell": {"row": "3", "column": "2", "text": "95"}}
    assert reviewer.submit(page.css_first("#decision"), corrections=json.dumps([cell])).status_code == 200
    assert staff.wait(job.id).state == JobState.JOB_STATE_READY
    assert "Repair | 95" in staff.search("repair fee").hits[0].chunk.text
    assert list(staff.get_document("fees.xlsx").active.review.corrected) == ["blocks"]


def test_a_reader_gets_no_preview_of_what_a_reviewer_corrected_or_parsing_redacted(hold, staff, connect):
    hold("fees.csv", b"Service,Fee\nDelivery,12\nRepair,80\n")
    [block] = staff.get_review("fees.csv").parsed.blocks
    correction = {"block_id": block.id, "cell": {"row": 2, "column": 2, "text": "15"}}
    staff.wait(staff.approve("fees.csv", 1, blocks=[correction]))
    reader = connect(["support"], ["reader"])
    with pytest.raises(PermissionDeniedError):
        reader.get_image("fees.csv", reader.get_parsed_document("fees.csv").previews[0].id)

    mapping = ParseOptions(ticket_fields={"customer": ["Asked"], "agent": ["Answered"]})
    hold("tickets.csv", b"Asked,Answered\nCall me on +44 20 7946 0958.,We will.\n", options=mapping)
    ticket = staff.get_review("tickets.csv").parsed
    assert ticket.content_withheld and not ticket.previews


def test_the_pages_of_a_text_pdf_are_pictures_of_the_size_that_boxes_are_measured_in(hold, reviewer):
    hold("two.pdf", (Path(__file__).parents[1] / "data" / "pdf-table-over-two-pages.pdf").read_bytes())
    pictures = [image.attributes for image in reviewer.page("/review/item", id="two.pdf").css(".page img")]
    assert [picture["alt"] for picture in pictures] == ["Page 1", "Page 2"]
    width, height = Image.open(BytesIO(reviewer.get(pictures[1]["src"]).content)).size
    assert width / height == pytest.approx(int(pictures[1]["width"]) / int(pictures[1]["height"]), rel=0.01)


def test_a_conflict_is_marked_at_its_lines_and_quotes_the_other_document_only_to_its_readers(
    hold, staff, olga, reviewer
):
    rule = (
        "# 退货\r\n\r\n自签收之日起 {} 天内，商品未使用且包装完好的，\r\n可以申请无理由退货。\r\n\r\n运费由公司承担。"
    )
    hold("old.md", rule.format(7).encode())
    staff.wait(staff.approve("old.md", 1))
    hold("new.md", rule.format(15).encode("gb18030"))
    page = olga.page("/review/item", id="new.md")
    assert [row.css_first("th").text() for row in part(olga, page, ".original").css("tr[data-findings]")] == ["3", "4"]
    assert "15 天" in page.css_first(".block.marked").text()
    assert "7 天" in page.css_first(".finding .notice").text()
    shown = reviewer.page("/review/item", id="new.md").css_first(".finding .notice").text()
    assert "old.md" in shown and "7 天" not in shown


def test_only_the_labels_that_the_reviewer_changed_are_corrected(hold, staff, reviewer):
    noon = datetime(2020, 1, 1, 12, 30, tzinfo=UTC)
    job = hold("a.md", b"Delivery costs 12.", effective_time=noon)
    form = reviewer.page("/review/item", id="a.md").css_first("#decision")
    staff.update("a.md", allow=["support"])
    changes = {"expire": "2199-03-01", "authority": Authority.AUTHORITY_TRAINING, "version_label": "B"}
    assert reviewer.submit(form, **changes).status_code == 200
    staff.wait(job.id)
    active = staff.get_document("a.md").active
    assert (list(active.labels.access.allow), active.version_label) == (["support"], "B")
    assert active.labels.authority == Authority.AUTHORITY_TRAINING
    assert active.effective_time.ToDatetime(UTC) == noon
    assert active.expire_time.ToJsonString() == "2199-02-28T16:00:00Z"


def test_readers_can_be_narrowed_but_not_emptied_or_widened_past_the_source(hold, staff, reviewer):
    job = hold("a.md", b"Delivery costs 12.")
    form = reviewer.page("/review/item", id="a.md").css_first("#decision")
    assert [reviewer.submit(form, allow=names).status_code for names in ("", "everyone", " sales \r\n")] == [
        400,
        400,
        200,
    ]
    staff.wait(job.id)
    assert list(staff.get_document("a.md").active.labels.access.allow) == ["sales"]


def test_a_decision_on_a_revision_that_was_overtaken_fails(hold, staff, reviewer):
    hold("a.md", b"Delivery costs 12.")
    seen = reviewer.page("/review/item", id="a.md")
    hold("a.md", b"Delivery costs 1200.")
    refusal = reviewer.submit(seen.css_first("#decision"))
    assert refusal.status_code == 409 and "has changed since" in refusal.json()["message"]
    reviewer.submit(reviewer.page("/review/item", id="a.md").css_first("#reject form"), note="Too dear")
    assert staff.get_document("a.md").latest.review.note == "Too dear"
    assert staff.get_document("a.md").job.state == JobState.JOB_STATE_FAILED


def test_a_ticket_becomes_an_faq_entry(staff, reviewer):
    staff.wait(staff.ingest("t", json.dumps(TICKET).encode(), filename="t.json", allow=["support"]))
    form = reviewer.page("/review/item", id="t").css_first("#faq form")
    assert [field.text() for field in form.css("textarea")][:2] == [
        "净水器漏水怎么办？电话 [PHONE]。",
        "保修期内免费更换密封圈。",
    ]
    assert reviewer.submit(form, question="净水器漏水怎么办？").status_code == 200
    staff.wait(next(document.job for document in staff.list_documents() if document.id != "t"))
    assert "免费更换密封圈" in staff.search("漏水").hits[0].chunk.text


def test_a_long_table_comes_in_parts(hold, reviewer):
    hold("long.csv", "".join(["Item,Fee\n", *(f"Part {n},{n}\n" for n in range(PART_SIZE + 9))]).encode())
    page = reviewer.page("/review/item", id="long.csv")
    rest = part(reviewer, page, ".parsed")
    assert (len(page.css(".parsed tr")), len(rest.css("tr"))) == (PART_SIZE, 10)
    assert rest.css_first("[data-edit]").attributes["data-row"] == str(PART_SIZE + 1)


def test_a_finding_marks_only_the_block_that_it_stands_in():
    def box(top, bottom):
        return {"left": 0, "right": 100, "top": top, "bottom": bottom}

    places = [{"page": 1, "box": box(0, 22)}, {"page": 1, "box": box(20, 40)}, {"page": 2, "box": box(20, 40)}]
    blocks = [Block(id=str(index), location=Location(**place)) for index, place in enumerate(places)]
    spots = [{"page": 1, "box": box(21, 39)}, {"page": 2}, {}, {"page": 1, "attachment": "a.pdf"}]
    [pieces] = parts_of(blocks, [Finding(location=Location(**spot)) for spot in spots])
    assert [piece.findings for piece in pieces] == [[], [1], [2]]
