from base64 import b64encode
from email.message import EmailMessage
from pathlib import Path

import pytest

from pressmark.v1.content_pb2 import ParseStatus, SourceType, Verdict

HEADERS = "From: Ada <ada@example.com>\nDate: Tue, 04 Mar 2025 09:12:00 +0800\nMIME-Version: 1.0\n"
ASKED = "Can the sample be here this week, as we agreed in February?"


def message(body="See the file.", subject="Rates"):
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = "供应部 <supply@example.com>", "lab@example.org", subject
    mail.set_content(body)
    return mail


def encoded_word(content, charset):
    return f"=?{charset}?B?{b64encode(content).decode()}?="


def test_headers_are_a_heading_a_block_and_metadata(published):
    mail = message("周四送达。", subject="样机交付")
    mail["Bcc"] = "secret@example.com"
    document = published("no extension", bytes(mail))
    assert (document.source_type, document.title) == (SourceType.SOURCE_TYPE_EMAIL, "样机交付")
    assert [block.text for block in document.blocks] == [
        "样机交付",
        "From: 供应部 <supply@example.com>\nTo: lab@example.org",
        "周四送达。",
    ]
    assert document.metadata["to"] == "lab@example.org"
    assert ("secret" in str(document), document.content_withheld) == (False, True)


@pytest.mark.parametrize(
    "subject",
    [
        encoded_word("堃园停水通知".encode("gbk"), "gb2312").encode(),
        "\n ".join(
            encoded_word("堃园停水通知".encode()[part], "utf-8") for part in (slice(4), slice(4, None))
        ).encode(),
        "堃园停水通知".encode(),
        "堃园停水通知".encode("gbk"),
    ],
)
@pytest.mark.parametrize("label", ["gb2312", "utf-8", "no-such-charset"])
def test_text_is_decoded_however_it_is_labelled(published, subject, label):
    body = "堃园小区将于周六八点至十五点停水，请提前储水。"
    head = f"{HEADERS}Content-Type: text/plain; charset={label}\nSubject: ".encode()
    document = published("a.eml", head + subject + b"\n\n" + body.encode("gbk"))
    assert (document.title, document.blocks[-1].text) == ("堃园停水通知", body)


@pytest.mark.parametrize("line_end", [b"\r\n", b"\r", b" \n"])
def test_line_ends_do_not_matter(texts, line_end):
    mail = f"{HEADERS}Content-Transfer-Encoding: base64\n".encode().replace(b"\n", line_end) + line_end.strip(b" ")
    assert texts("a.eml", mail + b64encode(b"On Thursday."))[-1] == "On Thursday."


def test_html_is_read_in_place_of_its_plain_twin(texts):
    mail = message("Zone Fee North 3")
    table = "<p hidden>secret</p><table><tr><th>Zone<th>Fee<tr><td>North<td>3</table>"
    mail.add_alternative(table, subtype="html")
    assert texts("a.eml", bytes(mail))[2:] == ["| Zone | Fee |\n| --- | --- |\n| North | 3 |"]


def test_soft_line_breaks_are_joined(texts):
    mail = f"{HEADERS}Content-Type: text/plain; format=flowed\n\nOne \nline.\n-- \nAda"
    assert texts("a.eml", mail)[-1] == "One line.\n--\nAda"


def test_quotation_is_kept_once(published):
    wrapped = ASKED.replace(" as ", "\n>> as ")
    document = published("a.eml", bytes(message(f"> {ASKED}\n\nYes.\n\nBo wrote:\n> Yes.\n>\n>> {wrapped}")))
    assert [block.text for block in document.blocks[2:]] == [f"> {ASKED}", "Yes.", "Bo wrote:", "> Yes."]
    assert [(removal.kind, removal.count) for removal in document.removals] == [("repeated_quotation", 1)]


@pytest.mark.parametrize("quotation", [f"> {ASKED}", f"-----原始邮件-----\n发件人: Ada\n\n{ASKED}"])
def test_mailbox_keeps_each_text_in_the_message_that_first_said_it(published, quotation):
    mails = [message(f"On Thursday.\n\n{quotation}", "Re: Sample"), message(ASKED, "Sample")]
    mailbox = b"\n".join(b"From ada@example.com Tue Mar  4 09:12:00 2025\n" + bytes(mail) for mail in mails)
    [block] = [block for block in published("a.mbox", mailbox).blocks if ASKED in block.text]
    assert (block.location.message, block.heading_path) == (2, ["Sample"])


def test_attachment_is_read_under_its_name_or_listed_as_skipped(published):
    mail = message()
    mail.add_attachment("# Fees\n\nNine yuan.<!-- secret -->", filename="运费.md")
    mail.add_attachment(b"ID3\x03" + bytes(200), maintype="audio", subtype="mpeg", filename="call.mp3")
    mail.add_attachment(message("Forwarded words.", "Earlier"))
    document = published("a.eml", bytes(mail))
    fee, forwarded = (block for block in document.blocks if block.text in ("Nine yuan.", "Forwarded words."))
    assert (fee.heading_path, fee.location.attachment, fee.location.line) == (
        ["Rates", "运费.md", "Fees"],
        "运费.md",
        3,
    )
    assert forwarded.heading_path == ["Rates", "attachment-3.eml", "Earlier"]
    assert [(found.kind, found.location.attachment) for found in document.findings] == [
        ("attachment_skipped", "call.mp3")
    ]
    assert (document.parse_status, document.content_withheld) == (ParseStatus.PARSE_STATUS_PARTIAL, True)


def test_attached_slides_stay_under_the_subject_and_their_file_name(published):
    mail = message()
    slides = (Path(__file__).parents[1] / "data/pptx-speaker-notes.pptx").read_bytes()
    for name in ("a.pptx", "b.pptx"):
        mail.add_attachment(slides, maintype="application", subtype="octet-stream", filename=name)
    blocks = [block for block in published("a.eml", bytes(mail)).blocks if block.location.slide]
    assert {(*block.heading_path[:2], block.location.attachment) for block in blocks} == {
        ("Rates", "a.pptx", "a.pptx"),
        ("Rates", "b.pptx", "b.pptx"),
    }


def test_attachment_that_would_be_held_holds_its_message(parse):
    mail = message()
    mail.add_attachment("# Fees\n\nNine.\n\n## Limits (internal only)\n\nFifty.", filename="fees.md")
    response = parse("a.eml", bytes(mail))
    assert response.verdict == Verdict.VERDICT_REVIEW
    assert [(found.kind, found.location.attachment) for found in response.document.findings] == [
        ("internal_only", "fees.md")
    ]


@pytest.mark.parametrize(
    ("rest", "why"), [("Content-Type: application/pkcs7-mime\n\nMIAG", "encrypted"), ("\n", "no text")]
)
def test_message_with_nothing_to_read_is_refused(parse, rest, why):
    assert why in parse("a.eml", HEADERS + rest).document.findings[0].message


def test_memo_is_not_mail(published):
    memo = "From: Facilities\nTo: All staff\nSubject: Parking\n\nThe car park is closed."
    assert published("a.txt", memo).source_type == SourceType.SOURCE_TYPE_TEXT


def test_raw_header_is_in_the_character_set_of_the_body(published):
    message = "From: 张喆 <z@example.cn>\nSubject: 通知\nContent-Type: text/plain; charset=gb2312\n\n你好。\n"
    assert published("a.eml", message.encode("gbk")).metadata["from"] == "张喆 <z@example.cn>"


def test_page_saved_as_one_file_is_read_whatever_its_name(published):
    document = published(
        "fees.doc",
        'MIME-Version: 1.0\nSubject: Exported From Confluence\nContent-Type: multipart/related; boundary="b"\n\n'
        "--b\nContent-Type: text/html\nContent-Location: file:///C:/a.html\n\n<h1>Fees</h1><p>Five dollars.</p>\n"
        "--b\nContent-Type: application/octet-stream\nContent-Location: file:///C:/picture\n\nbytes\n--b--\n",
    )
    assert (document.title, document.blocks[-1].text) == ("Fees", "Five dollars.")
