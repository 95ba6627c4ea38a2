"""XLS, DOC, PPT and OpenDocument. LibreOffice saved the files in data/office. All that they hide says "secret"."""

import shutil
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from io import BytesIO

import docx
import pptx
import pytest
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn
from PIL import Image

from pressmark.v1.content_pb2 import SourceType, Verdict
from pressmark_server.parse.libreoffice import convert

needs_libreoffice = pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")


def removed(document):
    assert "secret" not in str(document)
    assert document.content_withheld
    return {removal.kind for removal in document.removals}


@pytest.mark.parametrize("filename", ["office/fees.xls", "office/fees.ods"])
def test_workbook_reads_as_displayed(published, filename):
    document = published(filename)
    _, block = document.blocks
    assert (block.table.title, block.table.notes) == ("运费表", ["单位：元"])
    assert block.text.splitlines()[2:] == [
        "| 华东 | 箱 | ¥399 | 7.5% | 2027-03-09 | 000427 |",
        "| 华东 | 袋 | ¥798 | 13.0% | 2027-04-01 | 000058 |",
    ]
    assert removed(document) == {"comment", "hidden_column", "hidden_row", "hidden_sheet"}


@pytest.mark.parametrize(
    ("filename", "sentence"),
    [
        ("office/refunds.odt", "Review above 3000. [By a manager.]"),
        pytest.param("office/refunds.doc", "Review above 3000.", marks=needs_libreoffice),
    ],
)
def test_text_document(published, filename, sentence):
    document = published(filename)
    _, paragraph, table, _ = document.blocks
    assert (paragraph.text, paragraph.heading_path) == (sentence, ["Refunds"])
    assert (table.table.title, table.text) == ("Table 1: Fees", "| Item | Fee |\n| --- | --- |\n| Box | 5 |")
    assert removed(document) == {"comment", "header_or_footer", "hidden_text", "tracked_deletion"}
    assert document.draft


def test_opendocument_picture_has_its_description(published):
    assert published("office/refunds.odt").blocks[-1].image.alt_text == "A dented box"


def test_opendocument_slides(published):
    document = published("office/talk.odp")
    assert [(block.text, block.location.slide) for block in document.blocks] == [
        ("Refunds", 1),
        ("- Seven days", 1),
        ("Not for sale goods.", 1),
        ("- No title here", 3),
    ]
    assert removed(document) == {"comment", "hidden_slide"}


@needs_libreoffice
def test_old_presentation(parse):
    deck = pptx.Presentation()
    deck.slides.add_slide(deck.slide_layouts[5]).shapes.title.text = "Refunds"
    deck.save(saved := BytesIO())
    document = parse("a.pptx", convert(saved.getvalue(), "pptx", "ppt")).document
    assert (document.source_type, document.title) == (SourceType.SOURCE_TYPE_PPT, "Refunds")


def test_without_libreoffice_the_error_says_so(parse, monkeypatch):
    monkeypatch.setenv("PATH", "")
    response = parse("office/refunds.doc")
    assert response.verdict == Verdict.VERDICT_REJECT
    assert "LibreOffice is not installed" in response.document.findings[0].message


@needs_libreoffice
def test_libreoffice_does_not_fetch_a_linked_picture(published):
    asked = []

    class Recorder(BaseHTTPRequestHandler):
        def handle(self):
            asked.append(self.rfile.readline())

    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        word = docx.Document()
        word.add_paragraph("Text.")
        Image.new("RGB", (4, 4)).save(picture := BytesIO(), "PNG")
        [blip] = word.add_picture(picture)._inline.iter(qn("a:blip"))
        blip.attrib.clear()
        url = f"http://127.0.0.1:{server.server_port}/a.png"
        blip.set(qn("r:link"), word.part.relate_to(url, RELATIONSHIP_TYPE.IMAGE, is_external=True))
        word.save(saved := BytesIO())
        old = convert(saved.getvalue(), "docx", "doc")
        assert published("a.doc", old).blocks[0].text == "Text."
        server.shutdown()
    assert url.encode("utf-16-le") in old or url.encode() in old
    assert not asked


def test_opendocument_text_has_typed_headings_and_its_numbers_as_displayed(published):
    document = published("office/clauses.odt")
    assert [(block.text, block.heading_path[1:]) for block in document.blocks if not block.heading_level] == [
        ("第一条 七日内可以退货。", ["第一章 总则"]),
        ("第二条 下列商品除外：", ["第一章 总则"]),
        ("（一） 食品；", ["第一章 总则"]),
        ("（二） 内衣。", ["第一章 总则"]),
        ("第三条 运费由买方承担。", ["第二章 运费"]),
        ("请致电客服。", ["第二章 运费", "联系我们"]),
        ("1. 拨号\n2. 等待", ["第二章 运费", "联系我们"]),
    ]
    assert document.title == "退货办法"
