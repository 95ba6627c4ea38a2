"""Office files and e-mail beside their parse result."""

import json
import shutil
import threading
from base64 import b64decode
from email.message import EmailMessage
from http.server import BaseHTTPRequestHandler, HTTPServer
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import docx
import pptx
import pytest
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn
from PIL import Image

from pressmark import NotFoundError, PermissionDeniedError
from pressmark.v1.content_pb2 import Block, Finding, ImageContent, SourceType
from pressmark_server.console.marks import lines_of
from pressmark_server.console.pages import originals
from pressmark_server.parse import likeness

needs_libreoffice = pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
OFFICE = Path(__file__).parents[1] / "data" / "office"
RULE = "自签收之日起 {} 天内，商品未使用且包装完好的，可以申请无理由退货。"


def saved(file):
    file.save(content := BytesIO())
    return content.getvalue()


def word_file(days):
    word = docx.Document()
    word.add_heading("退货办法", 1)
    word.add_page_break()
    word.add_paragraph("运费由公司承担。")
    word.add_paragraph(RULE.format(days))
    return saved(word)


def original(person, name):
    return person.page(person.page("/review/item", id=name).css_first(".original [data-load]").attributes["data-load"])


def picture_of(encoded):
    return Image.open(BytesIO(b64decode(encoded.rpartition(",")[2]))).convert("RGB")


def printed(source_type, content):
    return json.loads(likeness.of(source_type, content).data)


@pytest.fixture
def published_rule(hold, staff):
    hold("old.md", f"# 退货办法\n\n{RULE.format(7)}".encode())
    staff.wait(staff.approve("old.md", 1))


@needs_libreoffice
def test_a_word_file_is_shown_as_pages_with_a_box_around_the_conflict(published_rule, hold, reviewer):
    hold("new.docx", word_file(15))
    first, second = original(reviewer, "new.docx").css(".page")
    assert not first.css("rect")
    [box] = second.css("rect")
    x, y, width, height = (float(box.attributes[name]) for name in ("x", "y", "width", "height"))
    image = second.css_first("img").attributes
    picture = picture_of(image["src"]).convert("L")
    scale = picture.width / int(image["width"])
    ink = picture.point(lambda shade: 255 * (shade < 128))
    # It is the page's last line, and the box holds no other.
    assert ink.getbbox()[2:] == pytest.approx(((x + width) * scale, (y + height) * scale), abs=5 * scale)
    assert height < 20


@needs_libreoffice
def test_a_finding_is_marked_at_its_shape_on_the_slide_after_a_hidden_one(published_rule, hold, reviewer):
    deck = pptx.Presentation()
    for title, text in [("草案", "不对外"), ("退货办法", RULE.format(15))]:
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text, slide.placeholders[1].text = title, text
    deck.slides[0].element.set("show", "0")
    hold("new.pptx", saved(deck))
    _, second = original(reviewer, "new.pptx").css(".page")
    assert second.css_first("img").attributes["alt"] == "Slide 2"
    tops = [float(box.attributes["y"]) for box in second.css("rect")]
    assert tops == [pytest.approx(slide.placeholders[1].top.pt, abs=5)]


def test_an_email_is_shown_as_its_headers_and_text_with_its_findings(published_rule, hold, reviewer):
    mail = EmailMessage()
    mail["Subject"], mail["From"], mail["Bcc"] = "退货办法", "a@example.com", "b@example.com"
    mail.set_content("See the other part.")
    html = f"<style>p {{}}</style><p>{RULE.format('<b>15</b>')}</p>&lt;script&gt;<table><tr><td>箱<td>5</table>"
    mail.add_alternative(html, subtype="html", charset="gb18030", cte="base64")
    mail.add_attachment(b"%PDF-1.4 cut", "application", "pdf", filename="价目.pdf")
    hold("new.eml", mail.as_bytes())
    shown = original(reviewer, "new.eml")
    assert [cell.text() for cell in shown.css("td") if cell.text()] == [
        "Subject: 退货办法",
        "From: a@example.com",
        "Bcc: b@example.com",
        RULE.format(15),
        "<script>",
        "箱 | 5",
        "Attachment: 价目.pdf",
    ]
    assert [cell.text() for cell in shown.css("[data-findings] td")] == [RULE.format(15), "Attachment: 价目.pdf"]


def test_a_reader_is_refused_the_likeness_and_so_is_the_reviewer_after_deciding(hold, staff, connect):
    reader, reviewer = connect(["support"], ["reader"]), connect(["support"], ["reviewer"])
    for name, header, refusal in [("a.eml", "To", NotFoundError), ("b.eml", "Bcc", PermissionDeniedError)]:
        hold(name, f"From: a@example.com\n{header}: b@example.com\nSubject: Fees\n\nDelivery costs 12.".encode())
        assert b"b@example.com" in reviewer.get_image(name, "likeness", revision=1).data
        staff.wait(staff.approve(name, 1))
        with pytest.raises(refusal):
            reader.get_image(name, "likeness")
        with pytest.raises(NotFoundError):
            reviewer.get_image(name, "likeness", revision=1)


def test_without_libreoffice_the_page_says_what_to_install(hold, another_console, visitor, token, monkeypatch):
    content = word_file(7)
    hold("a.docx", content)

    async def from_a_parser_without_it(*_) -> ImageContent:
        return likeness.of(SourceType.SOURCE_TYPE_DOCX, content)

    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(originals, "_image", from_a_parser_without_it)
    reviewer = visitor(another_console()).sign_in(token(["reviewer"]))
    assert "install LibreOffice Writer and Impress" in original(reviewer, "a.docx").text()
    download = reviewer.page("/review/item", id="a.docx").css_first(".original [download]").attributes["href"]
    assert reviewer.get(download).content == content


def test_the_page_names_the_documents_that_approval_will_make_expire(published_rule, hold, reviewer):
    assert not reviewer.page("/review/item", id=hold("a.md", b"Delivery costs 12.").document_id).css(".replaces")
    hold("new.md", RULE.format(15).encode(), replaces=["old.md"])
    assert [item.text() for item in reviewer.page("/review/item", id="new.md").css(".replaces li")] == ["old.md"]


def test_the_review_pages_policy_differs_only_in_allowing_inline_pictures(hold, reviewer):
    hold("a.md", b"Delivery costs 12.")
    usual, own = (reviewer.get(path).headers["Content-Security-Policy"] for path in ("/review", "/review/item?id=a.md"))
    assert set(own.split("; ")) ^ set(usual.split("; ")) == {"img-src 'self'", "img-src 'self' data:"}


def test_words_are_marked_across_lines_unless_they_stand_in_several_places():
    blocks = [Block(id=str(n), text=text) for n, text in enumerate(["- Fees are fixed.", "Free", "Later", "Later"])]
    findings = [Finding(block_id=block.id) for block in blocks]
    lines = ["Free", "", "• Fees are", "ﬁxed.", "Free", "Later"]
    assert lines_of(lines, blocks, findings) == {1: range(2, 4)}


@needs_libreoffice
def test_opendocument_slides_keep_their_numbers_and_stop_at_the_limit(monkeypatch):
    content = (OFFICE / "talk.odp").read_bytes()
    assert "No title here" in str(printed(SourceType.SOURCE_TYPE_ODP, content)["pages"][2]["lines"])
    monkeypatch.setattr(likeness, "MOST_PAGES", 2)
    cut = printed(SourceType.SOURCE_TYPE_ODP, content)
    assert (len(cut["pages"]), cut["more"]) == (2, True)


@needs_libreoffice
@pytest.mark.parametrize("source_type", [SourceType.SOURCE_TYPE_DOCX, SourceType.SOURCE_TYPE_ODT], ids=["docx", "odt"])
def test_nothing_that_a_file_links_to_is_fetched_or_drawn(source_type, tmp_path):
    asked = []

    class Recorder(BaseHTTPRequestHandler):
        def handle(self):
            asked.append(self.rfile.readline())

    Image.new("RGB", (99, 99), "red").save(red := tmp_path / "red.png")
    (text := tmp_path / "linked.txt").write_text("Linked words")
    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        pictures = [f"http://127.0.0.1:{server.server_port}/a.png", red.as_uri()]
        is_word = source_type == SourceType.SOURCE_TYPE_DOCX
        shown = printed(source_type, linking_docx(pictures) if is_word else linking_odt(pictures, text.as_uri()))
        server.shutdown()
    [page] = shown["pages"]
    assert not asked
    assert "Own words" in str(page["lines"]) and "Linked words" not in str(page["lines"])
    colours = picture_of(page["picture"]).getcolors(2**24)
    assert sum(count for count, (r, g, _) in colours if r > 200 and g < 50) < 1000


def linking_docx(pictures):
    word = docx.Document()
    word.add_paragraph("Own words")
    Image.new("RGB", (99, 99)).save(picture := BytesIO(), "PNG")
    for url in pictures:
        [blip] = word.add_picture(picture)._inline.iter(qn("a:blip"))
        blip.attrib.clear()
        blip.set(qn("r:link"), word.part.relate_to(url, RELATIONSHIP_TYPE.IMAGE, is_external=True))
    return saved(word)


def linking_odt(pictures, text):
    frames = "".join(
        '<draw:frame text:anchor-type="as-char" svg:width="3cm" svg:height="3cm">'
        f'<draw:image xlink:href="{url}"/></draw:frame>'
        for url in pictures
    )
    body = (
        f'<text:p>Own words{frames}</text:p><text:section text:name="a">'
        f'<text:section-source xlink:href="{text}" text:filter-name="Text"/><text:p/></text:section></office:text>'
    )
    with ZipFile(OFFICE / "clauses.odt") as source, ZipFile(content := BytesIO(), "w") as linking:
        for name in source.namelist():
            linking.writestr(name, source.read(name).replace(b"</office:text>", body.encode()))
    return content.getvalue()
