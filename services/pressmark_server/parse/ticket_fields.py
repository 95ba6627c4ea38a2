"""What the fields of a ticket are usually called, in English and Chinese."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

from pressmark.v1.content_pb2 import ParsedDocument, SpeakerRole
from pressmark.v1.parse_service_pb2 import TicketFields
from pressmark_server.parse.json_values import words_of

TICKET_ID = ("ticket id", "ticket no", "ticket number", "工单号", "工单编号", "工单id")
MESSAGES = ("messages", "comments", "conversation", "消息", "对话")
# The first name of each is the one in the documented form.
_OF_A_TICKET = {
    "id": (*TICKET_ID, "id"),
    "title": ("title", "subject", "标题", "主题"),
    "type": ("type", "ticket type", "issue type", "category", "类型", "问题类型"),
    "outcome": ("outcome", "result", "status", "处理结果", "状态"),
    "confirmed": ("confirmed", "是否确认"),
    "faq_candidate": ("faq candidate", "可转faq"),
    "messages": MESSAGES,
}
_OF_A_MESSAGE = {
    "role": ("role", "speaker", "author role", "角色"),
    "text": ("text", "content", "body", "message", "内容"),
    "author": ("author", "name", "sender", "from", "姓名"),
    "public": ("public",),
}
_TEXTS = {
    "customer": ("description", "问题描述"),
    "internal_note": ("internal note", "internal notes", "内部备注"),
    "action": ("action", "actions", "处理动作"),
    "conclusion": ("conclusion", "resolution", "结论", "最终结论"),
}
ROLES = {
    word: role
    for role, words in {
        SpeakerRole.SPEAKER_ROLE_CUSTOMER: "customer,user,end user,client,requester,客户,用户,顾客,买家",
        SpeakerRole.SPEAKER_ROLE_AGENT: "agent,support,staff,客服,坐席,工程师,技术支持",
        SpeakerRole.SPEAKER_ROLE_INTERNAL_NOTE: "internal note,internal,note,private note,内部备注,内部,备注",
        SpeakerRole.SPEAKER_ROLE_ACTION: "action,处理动作,操作,处理",
        SpeakerRole.SPEAKER_ROLE_CONCLUSION: "conclusion,resolution,结论,最终结论,处理结果",
    }.items()
    for word in words.split(",")
}
_PERSON = "customer|requester|agent|assignee|contact|user|author|recipient|client|buyer|submitter|reporter|sender"
_PERSONAL = [
    (kind, re.compile(pattern))
    for kind, pattern in [
        ("email_address", r"\be ?mail(?: address)?$|邮箱$"),
        ("phone_number", r"\b(?:phone|mobile|tel|telephone)(?: number| no)?$|(?:电话|手机)号?码?$"),
        ("address", r"\b(?:address(?: line)? ?\d?|street|postcode|zip)$|[地住]址$"),
        ("order_number", r"\border (?:id|no|number)$|(?:订单|运单)编?号$"),
        ("identifier", rf"\b(?:{_PERSON}|account|card) (?:id|no|number)$|(?:身份证|账|卡|会员|微信)号码?$"),
        ("name", rf"^name$|\b(?:first|last|full|nick|user) ?name$|(?:{_PERSON})s?(?: name)?$"),
        ("name", r"姓名$|昵称$|(?:客户|用户|客服)(?:名称?)?$|(?:联系|收件|收货|处理|提交)人$"),
    ]
]


def usual_fields(of_ticket: Iterable[str], of_messages: Iterable[str]) -> TicketFields:
    """The mapping for a ticket whose fields, and whose messages' fields, have these names."""
    fields = TicketFields()
    for usual, present in ((_OF_A_TICKET, set(of_ticket)), (_OF_A_MESSAGE, set(of_messages))):
        for field, names in usual.items():
            setattr(fields, field, next((name for name in names if name in present), names[0]))
    for field, names in _TEXTS.items():
        getattr(fields, field).extend(names)
    return fields


@lru_cache(maxsize=4096)
def personal_kind(name: str) -> str | None:
    """The kind of personal data that a field of this name holds, if any."""
    return next((kind for kind, pattern in _PERSONAL if pattern.search(words_of(name))), None)


def hold_if_tickets(document: ParsedDocument, names: Collection[str]) -> None:
    """For records or rows with fields of these names, which were read as any others are."""
    words = [words_of(name) for name in names]
    are_tickets = any(name.endswith(TICKET_ID) or re.match(r"(?:messages|conversation|对话) ", name) for name in words)
    if are_tickets and any(map(personal_kind, names)):
        document.findings.add(
            kind="unmapped_tickets",
            holds=True,
            message="These look like support tickets with personal data, and were read with no redaction.",
            next_action="Send them as CSV or JSON Lines with a ticket field mapping, or approve them as they are.",
        )


def hold_tables_of_tickets(document: ParsedDocument) -> None:
    for block in document.blocks:
        if header := block.table.rows[: block.table.header_row_count]:
            hold_if_tickets(document, [cell.text for cell in header[-1].cells])
