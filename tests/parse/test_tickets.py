import json
import re
from collections import Counter
from pathlib import Path

import protovalidate
import pytest
from google.protobuf import json_format

from pressmark.v1.content_pb2 import QualityFlag, SourceType, SpeakerRole, Verdict
from pressmark.v1.parse_service_pb2 import ParseOptions, TicketFields
from pressmark_server.parse.pipeline import parse_file
from pressmark_server.parse.redaction import Redactor

TICKET = {
    "ticket_id": "T-1042",
    "title": "王小明的净水器漏水",
    "type": "退货",
    "outcome": "已退款",
    "confirmed": True,
    "faq_candidate": False,
    "customer": {"name": "王小明", "address": "浙江省杭州市西湖区望溪花园3幢502室"},
    "product": {"name": "净水器"},
    "messages": [
        {"role": "customer", "text": "我是王小明，住望溪花园3幢502室，电话 138 0013 8000。"},
        {"role": "internal_note", "author": "李芳", "text": "最多赔五百。"},
        {"role": "agent", "author": "李芳", "text": "王先生您好，我是李芳。"},
        {"role": "action", "text": "已退款 399 元。"},
        {"role": "conclusion", "text": "密封圈老化。"},
    ],
}
KNOWN = [
    ("name", "Will O'Brien"),
    ("name", "欧阳明月"),
    ("address", "Flat 4b, 12 Tarn Mews, Leeds LS1 4AB"),
    ("address", "北京市朝阳区望溪西里8号楼2单元301"),
]


def held(filename, text, /, **fields):
    response = parse_file(filename, text.encode(), ParseOptions(ticket_fields=fields) if fields else None)
    assert response.verdict == Verdict.VERDICT_REVIEW, response.document.findings
    assert response.document.source_type == SourceType.SOURCE_TYPE_TICKET
    assert response.document.content_withheld
    return response.document


def said(document):
    return [(block.location.record, block.speaker_role, block.text) for block in document.blocks if block.speaker_role]


def test_ticket_is_redacted_and_its_speakers_told_apart():
    document = held("a.json", json.dumps(TICKET))
    assert document.title == "[NAME]的净水器漏水"
    assert [(block.speaker_role, block.location.message, block.text) for block in document.blocks[1:]] == [
        (SpeakerRole.SPEAKER_ROLE_CUSTOMER, 1, "customer: 我是[NAME]，住[ADDRESS]，电话 [PHONE]。"),
        (SpeakerRole.SPEAKER_ROLE_AGENT, 3, "agent: [NAME]先生您好，我是[NAME]。"),
        (SpeakerRole.SPEAKER_ROLE_ACTION, 4, "action: 已退款 399 元。"),
        (SpeakerRole.SPEAKER_ROLE_CONCLUSION, 5, "conclusion: 密封圈老化。"),
    ]
    assert dict(document.metadata) == {
        "ticket_id": "T-1042",
        "type": "退货",
        "outcome": "已退款",
        "confirmed": "true",
        "faq_candidate": "false",
    }
    removed = {removal.kind: removal.count for removal in document.removals}
    assert removed == {"name": 4, "address": 1, "phone_number": 1, "internal_note": 1}
    assert document.blocks[1].quality_flags == [QualityFlag.QUALITY_FLAG_REDACTED]


def test_each_of_several_tickets_has_its_own_facts():
    document = held("a.jsonl", "\n".join(map(json.dumps, [TICKET, TICKET | {"ticket_id": "T-2", "outcome": "已换货"}])))
    assert (document.title, "outcome" in document.metadata, document.metadata["type"]) == ("a", False, "退货")
    assert [block.location.record for block in document.blocks if "outcome: 已换货" in block.text] == [2]


@pytest.mark.parametrize(
    "private", [{"role": "supervisor"}, {}, {"role": "agent", "public": False}, {"role": "agent", "internal": True}]
)
def test_message_that_may_be_internal_stays_out(private):
    document = held("a.json", json.dumps(TICKET | {"messages": [TICKET["messages"][0], private | {"text": "secret"}]}))
    assert "secret" not in str(document)


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("above", ["", "Export of March\n\n"])
def test_export_with_a_column_for_each_speaker(separator, above):
    rows = ["No,Who,Asked,Reply,Memo,Other", '7,Ada Byrne,"It leaks.\nAda",Sorry Ms Byrne.,secret,secret']
    fields = {"id": "no", "names": ["who"], "customer": ["Asked"], "agent": ["Reply"], "internal_note": ["Memo"]}
    document = held("a.csv", above + "\r\n".join(rows).replace(",", separator), **fields)
    assert said(document) == [
        (1, SpeakerRole.SPEAKER_ROLE_CUSTOMER, "Asked: It leaks.\n[NAME]"),
        (1, SpeakerRole.SPEAKER_ROLE_AGENT, "Reply: Sorry Ms [NAME]."),
    ]
    assert "secret" not in str(document)


def test_export_with_a_row_for_each_message():
    text = "id,from,who,body\n1,in,Ada,It leaks.\n2,in,Bo,Hello.\n1,out,Cy,Sorry Ada.\n1,note,Cy,secret"
    roles = {"in": SpeakerRole.SPEAKER_ROLE_CUSTOMER, "out": SpeakerRole.SPEAKER_ROLE_AGENT}
    assert said(held("a.csv", text, id="id", role="from", author="who", text="body", roles=roles)) == [
        (1, SpeakerRole.SPEAKER_ROLE_CUSTOMER, "in: It leaks."),
        (1, SpeakerRole.SPEAKER_ROLE_AGENT, "out: Sorry [NAME]."),
        (2, SpeakerRole.SPEAKER_ROLE_CUSTOMER, "in: Hello."),
    ]


def test_export_with_nested_fields():
    comments = [
        {"by": {"kind": "end-user"}, "body": "Ada here.", "open": True},
        {"by": {"kind": "agent"}, "body": "x", "open": False},
    ]
    text = json.dumps({"tickets": [{"requester": {"name": "Ada"}, "thread": comments}], "count": 1})
    document = held("a.json", text, messages="thread", role="by.kind", text="body", public="open")
    assert said(document) == [(1, SpeakerRole.SPEAKER_ROLE_CUSTOMER, "end-user: [NAME] here.")]


@pytest.mark.parametrize(
    ("text", "why"), [("Asked,Name\nHi,Ada", "does not have: Who"), ("Asked,Who\nHi, there,Ada", "more cells")]
)
def test_export_that_does_not_fit_its_mapping_is_refused(text, why):
    response = parse_file("a.csv", text.encode(), ParseOptions(ticket_fields={"customer": ["Asked"], "names": ["Who"]}))
    assert response.verdict == Verdict.VERDICT_REJECT
    assert why in response.document.findings[0].message


@pytest.mark.parametrize(
    ("text", "redacted"),
    [
        ("WILL  O’BRIEN, or Will, or O'Brien's wife, will call", "[NAME], or [NAME], or [NAME]'s wife, will call"),
        ("欧阳女士，明月，欧阳 明月", "[NAME]女士，[NAME]，[NAME]"),
        ("to flat 4B 12 Tarn Mews Leeds LS1 4AB or 12 tarn mews", "to [ADDRESS] or [ADDRESS]"),
        ("寄到望溪西里8号楼2单元301", "寄到[ADDRESS]"),
        ("at 221 Baker Street, ask for Mr. Hudson", "at [ADDRESS], ask for Mr. [NAME]"),
        ("改寄文三路478号2幢", "改寄[ADDRESS]"),
        ("邮箱ada.b+x@mail.example.cn。", "邮箱[EMAIL]。"),
        ("手机13800138000或１３９００１３９０００", "手机[PHONE]或[PHONE]"),
        ("+86 138-0013-8000，0571-88886666，(010) 6234 5678", "[PHONE]，[PHONE]，[PHONE]"),
        ("(415) 555-0132, +44 7700 900123, 415.555.0132, 555-0132.", "[PHONE], [PHONE], [PHONE], [PHONE]."),
        ("01 23 45 67 89, 06.12.34.56.78, 138****8000", "[PHONE], [PHONE], [PHONE]"),
        ("身份证11010519491231002X，110105 19491231 0021", "身份证[ID]，[ID]"),
        ("SSN 078-05-1120, NI QQ 12 34 56 C, passport no. E12345678", "SSN [ID], NI [ID], passport no. [ID]"),
        ("卡号6222 0212 3456 7890 123，尾号4242", "卡号[CARD]，尾号[CARD]"),
        ("4111-1111-1111-1111, 3782 822463 10005, ending in 4242", "[CARD], [CARD], ending in [CARD]"),
        ("GB82 WEST 1234 5698 7654 32", "[CARD]"),
        ("订单号：20250304，运单SF1234567890，另有DD20250304001", "订单号：[ORDER]，运单[ORDER]，另有[ORDER]"),
        ("Order #A-1234, ORD-2025-0042, 112-1234567-1234567", "Order #[ORDER], [ORDER], [ORDER]"),
    ],
)
def test_personal_data_is_replaced(text, redacted):
    assert Redactor(KNOWN, Counter()).redact(text) == redacted


@pytest.mark.parametrize(
    "text",
    [
        "2025-03-04 10:30 退款 1,299.00 元，2025年3月4日到账",
        "S-42 and KX-2000 on version 10.0.19045 give 0x80070005",
        "between 2000-3000 yuan in 2023-2024, or ¥1200000, or 12345.67",
        "订单满 3000 元，订单3000元以上需审核",
        "Please order 1000 units by 04.03.2025.",
    ],
)
def test_dates_amounts_and_model_numbers_stay(text):
    assert Redactor(KNOWN, Counter()).redact(text) == text


def test_examples_in_the_docs_work():
    docs = (Path(__file__).parents[2] / "docs/formats.md").read_text("utf-8")
    ticket, *mappings = re.findall(r"```json\n(.*?)```", docs, re.S)
    assert [text for _, _, text in said(held("a.json", ticket))][:2] == [
        "customer: [NAME] here. Order [ORDER] leaks.",
        "agent: Sorry, Ms [NAME]. We will refund it.",
    ]
    assert [protovalidate.collect_violations(json_format.Parse(one, TicketFields())) for one in mappings] == [[], []]


@pytest.mark.parametrize(
    "note",
    [
        {"text": "secret", "visibility": "Internal"},
        {"text": "secret", "type": "private_note"},
        {"text": "【内部备注】secret"},
        {"text": "[Internal note] secret"},
    ],
)
def test_an_agent_s_message_that_is_labelled_internal_stays_out(held, note):
    messages = [{"role": "agent", "text": "(Note) We will refund it."}, {"role": "agent", **note}]
    document = held("a.json", json.dumps({"ticket_id": "T-1", "messages": messages}))
    assert [block.text for block in document.blocks[1:]] == ["agent: (Note) We will refund it."]


@pytest.mark.parametrize(
    ("text", "redacted"),
    [
        ("送到华星大厦", "送到[ADDRESS]"),
        ("在7栋1201室", "在[ADDRESS]"),
        ("zip 62704", "zip [ADDRESS]"),
        ("Jose here", "[NAME] here"),
        ("ada (at) example.com, ?to=ada%40example.com", "[EMAIL], ?to=[EMAIL]"),
        ("CVV 123", "CVV [CARD]"),
        ("微信 nana_88，用微信 payment", "微信 [NUMBER]，用微信 payment"),
    ],
)
def test_other_spellings_of_personal_data(text, redacted):
    known = [("name", "José Núñez"), ("address", "杭州市文三路478号华星大厦3栋"), ("address", "7 Elm St, IL 62704")]
    assert Redactor(known, Counter()).redact(text) == redacted
