import random
import zipfile
from io import BytesIO

import docx
import openpyxl
import pytest
from PIL import Image

from pressmark.v1.content_pb2 import ParseStatus, SourceType, Verdict
from pressmark.v1.errors_pb2 import ErrorReason


def archive(**members):
    with zipfile.ZipFile(saved := BytesIO(), "w") as zipped:
        for name, text in members.items():
            zipped.writestr(name, text)
    return saved.getvalue()


def ole(stream):
    """Not a whole container, which nothing here can write: its signature and the name of one stream."""
    return bytes.fromhex("d0cf11e0a1b11ae1") + bytes(504) + stream.encode("utf-16-le") + bytes(64)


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
    ("a.pdf", png(), "UNSUPPORTED_FORMAT", "image/png"),
    ("pdf-rotated-scan.pdf", None, "UNSUPPORTED_FORMAT", "scanned"),
    ("a.xlsx", ole("Workbook"), "UNSUPPORTED_FORMAT", ".xls"),
    ("a.doc", ole("WordDocument"), "UNSUPPORTED_FORMAT", ".doc"),
    ("a.eml", "From: a@example.com\nSubject: secret\n\nHello", "UNSUPPORTED_FORMAT", "e-mail"),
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
    ("pdf-garbled-cid-font.pdf", None, "UNREADABLE_FILE", "font"),
    ("pdf-garbled-text-layer.pdf", None, "UNREADABLE_FILE", "font"),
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
