import random
import zipfile
from io import BytesIO
from pathlib import Path

import docx
import openpyxl
import pptx
import pytest
from PIL import Image

from pressmark.v1.content_pb2 import ParseStatus, SourceType, Verdict
from pressmark.v1.errors_pb2 import ErrorReason
from pressmark.v1.parse_service_pb2 import ParseOptions
from pressmark_server.parse.limits import default_limits
from pressmark_server.parse.pipeline import parse_file

OFFICE = Path(__file__).parent.parent / "data" / "office"


def archive(**members):
    with zipfile.ZipFile(saved := BytesIO(), "w") as zipped:
        for name, text in members.items():
            zipped.writestr(name, text)
    return saved.getvalue()


def ole(stream):
    """A container from LibreOffice, with its main stream renamed."""

    def entry(name):
        return name.encode("utf-16-le").ljust(64, b"\0") + (2 * len(name) + 2).to_bytes(2, "little")

    return (OFFICE / "fees.xls").read_bytes().replace(entry("Workbook"), entry(stream))


def rewritten(source, name, change):
    source.save(saved := BytesIO())
    with zipfile.ZipFile(saved) as zipped:
        members = {member: zipped.read(member) for member in zipped.namelist()}
    return archive(**members | {name: change(members.get(name, b""))})


def png():
    Image.new("RGB", (40, 40)).save(saved := BytesIO(), "PNG")
    return saved.getvalue()


BROKEN_WORD = archive(**{"[Content_Types].xml": "<secret", "word/document.xml": "<secret"})
CASES = [
    ("a.pdf", b"", "EMPTY_FILE", "empty"),
    ("a.md", b"\xef\xbb\xbf \r\n", "EMPTY_FILE", "white space"),
    ("a.md", "---\nowner: secret\n---\n", "EMPTY_FILE", "no text"),
    ("a.csv", ",,\n,,\n", "EMPTY_FILE", "no text"),
    ("a.html", "<html><body><p hidden>secret</p></body></html>", "EMPTY_FILE", "not hidden"),
    ("a.docx", docx.Document(), "EMPTY_FILE", "no text"),
    ("a.xlsx", openpyxl.Workbook(), "EMPTY_FILE", "no text"),
    ("a.pdf", png(), "EMPTY_FILE", "no text"),
    ("a.png", png()[:20], "UNREADABLE_FILE", "damaged"),
    ("a.gif", b"GIF89a" + bytes(40), "UNSUPPORTED_FORMAT", "image/gif"),
    ("a.doc", ole("__properties_version1.0"), "UNSUPPORTED_FORMAT", "Outlook"),
    ("a.docx", b"\0\0\0\x18ftypmp42\0\0\0\0mp42isom" + random.Random(1).randbytes(500), "UNSUPPORTED_FORMAT", "video"),
    ("a.txt", b"RIFF\x24\x08\0\0WAVEfmt \x10\0\0\0" + random.Random(1).randbytes(500), "UNSUPPORTED_FORMAT", "audio"),
    ("a.xls", ole("Workbook")[:600], "UNREADABLE_FILE", "damaged"),
    ("a.eml", "secret", "UNREADABLE_FILE", "headers"),
    ("a.mp3", b"ID3\x03\0\0\0" + random.Random(1).randbytes(500), "UNSUPPORTED_FORMAT", "audio"),
    ("a.docx", archive(note="secret"), "UNSUPPORTED_FORMAT", "ZIP"),
    ("a.doc", r"{\rtf1 secret}", "UNSUPPORTED_FORMAT", "Rich Text"),
    ("key.pem", "secret", "UNSUPPORTED_FORMAT", ".pem"),
    (".env", "KEY=secret", "UNSUPPORTED_FORMAT", ".env"),
    ("a.docx", BROKEN_WORD[:80], "UNREADABLE_FILE", "incomplete"),
    ("a.docx", BROKEN_WORD, "UNREADABLE_FILE", "damaged"),
    ("a.pdf", b"%PDF-1.7\nsecret", "UNREADABLE_FILE", "damaged"),
    ("a.pdf", "secret", "UNREADABLE_FILE", "plain text"),
    ("a.txt", random.Random(1).randbytes(3000), "UNREADABLE_FILE", "binary"),
    ("a.txt", "收货七日内可申请退货。".encode() * 50 + b"\xff", "UNREADABLE_FILE", "encoding"),
    ("a.csv", 'a,b\n1,"secret\n2,3\n', "UNREADABLE_FILE", "Row 2"),
    ("pdf-password.pdf", None, "PASSWORD_PROTECTED", "password"),
    ("a.docx", ole("EncryptedPackage"), "PASSWORD_PROTECTED", "password"),
]


@pytest.mark.parametrize(("filename", "source", "reason", "names"), CASES, ids=[f"{c[0]}-{c[3]}" for c in CASES])
def test_bad_file_is_rejected_with_its_true_reason(parse, filename, source, reason, names):
    response = parse(filename, source)
    assert response.verdict == Verdict.VERDICT_REJECT
    assert response.document.parse_status == ParseStatus.PARSE_STATUS_FAILED
    [finding] = response.document.findings
    assert ErrorReason.Name(finding.reason) == f"ERROR_REASON_{reason}"
    assert names in finding.message
    assert finding.next_action
    assert "secret" not in str(response)


def test_content_outranks_the_extension(published):
    word = docx.Document()
    word.add_paragraph("Text.")
    assert published("a.pdf", word).source_type == SourceType.SOURCE_TYPE_DOCX
    assert published("a.xls", "<!DOCTYPE html><p>Text.").source_type == SourceType.SOURCE_TYPE_HTML
    assert published("a.md", "A PDF starts with %PDF-1.7.").source_type == SourceType.SOURCE_TYPE_MARKDOWN
    assert published("a.xls", "Item\tFee\nBox\t5\n").source_type == SourceType.SOURCE_TYPE_CSV
    assert published("a.docx", (OFFICE / "fees.xls").read_bytes()).source_type == SourceType.SOURCE_TYPE_XLS
    assert published("a.zip", (OFFICE / "fees.ods").read_bytes()).source_type == SourceType.SOURCE_TYPE_ODS


def three_pages():
    word = docx.Document()
    word.add_paragraph("Text.")
    word.add_page_break()
    word.add_page_break()
    return word


def three_slides():
    deck = pptx.Presentation()
    for _ in range(3):
        deck.slides.add_slide(deck.slide_layouts[5]).shapes.title.text = "Text"
    return deck


def cells(*names):
    book = openpyxl.Workbook()
    for name in names:
        book.active[name] = "Text"
    return book


def nested(depth):
    opening, closing = b"<w:smartTag>" * depth, b"</w:smartTag>" * depth
    return rewritten(
        three_pages(), "word/document.xml", lambda xml: xml.replace(b"<w:p>", b"<w:p>" + opening + closing)
    )


@pytest.mark.parametrize(
    ("filename", "source", "setting", "needs"),
    [
        ("a.docx", rewritten(three_pages(), "padding", lambda _: bytes(2**20)), "max_unpacked_mb", 2),
        ("a.docx", three_pages(), "max_pages", 3),
        ("a.pptx", three_slides(), "max_pages", 3),
        ("a.odp", (OFFICE / "talk.odp").read_bytes(), "max_pages", 3),
        ("a.xlsx", cells("A1", "B1", "A2", "B2"), "max_cells", 4),
        ("a.xlsx", cells("A1", "B1", "C1", "A2", "B2", "B3", "C3"), "max_cells", 9),
        ("a.csv", b"a,b\n1,2\n", "max_cells", 4),
        ("a.docx", nested(50), "max_nesting", 53),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_file_at_a_limit_is_read_and_one_past_it_is_refused(filename, source, setting, needs):
    if not isinstance(source, bytes):
        source.save(saved := BytesIO())
        source = saved.getvalue()
    at, past = (
        parse_file(filename, source, limits=default_limits()._replace(**{setting: n})) for n in (needs, needs - 1)
    )
    assert at.verdict != Verdict.VERDICT_REJECT
    [finding] = past.document.findings
    assert finding.reason == ErrorReason.ERROR_REASON_FILE_TOO_LARGE
    assert f"PRESSMARK_{setting.upper()}" in finding.next_action


@pytest.mark.parametrize("depth", [300, 5000])
def test_default_limit_of_nesting(parse, depth):
    assert "limit of 200 levels" in parse("a.docx", nested(depth)).document.findings[0].message


def test_workbook_given_as_an_export_of_tickets_is_refused():
    options = ParseOptions(ticket_fields={"customer": ["question"]})
    assert parse_file("a.xls", (OFFICE / "fees.xls").read_bytes(), options).verdict == Verdict.VERDICT_REJECT
