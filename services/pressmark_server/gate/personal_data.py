"""Personal data that is still in a ticket's text: what redaction would replace, and what it cannot know for sure."""

import re
from collections.abc import Iterable, Iterator

from pressmark.v1.content_pb2 import Block, Finding, ParsedDocument
from pressmark_server.parse.descriptions import place_of
from pressmark_server.parse.redaction import personal_data_in
from pressmark_server.parse.ticket_fields import personal_kind

_SURNAME = (
    "[王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许韩冯邓"
    "曹彭曾肖田董潘袁蔡蒋余杜叶程魏苏吕丁沈姚卢姜崔钟谭陆汪范廖]"
)
_HAN = r"[\u3400-\u9fff]"
_IS = r" ?(?:is|was|[是为:：]) ?"
# Too unsure to replace, and enough to show to a reviewer.
_SIGNS = [
    (kind, re.compile(pattern))
    for kind, pattern in [
        ("name", r"(?i:\bmy (?:\w+'s )?name is|\b(?:regards|sincerely|cheers),\s{1,3}) ?[A-Z][a-z]+"),
        ("name", r"\b(?:I am|I['’]m|[Tt]his is|[Mm]y (?:wife|husband|son|daughter),?) [A-Z][a-z]+ [A-Z][a-z]+"),
        ("name", r"\b(?:Dear|Hi|Hello),? (?!Team|Support|Customer|Sir|Madam|There|All)[A-Z][a-z]+[,.!]"),
        ("name", rf"(?:我叫|姓名[是为:：]|(?:收件|收货|联系)人[是为:：]?) ?{_SURNAME}{_HAN}"),
        (
            "name",
            rf"{_SURNAME}{_HAN}?(?:先生|女士|小姐)",
        ),
        (
            "birth_date",
            rf"(?i:\bborn on |\b(?:date of birth|birthday|DOB){_IS}|(?:生日|出生日期)[是为:：]? ?)\w{{0,9}} ?\d",
        ),
        ("password", rf"(?i:\b(?:password|passcode|PIN)|密码|验证码){_IS}(?=[!-~]{{0,20}}\d)[!-~]{{4}}"),
        (
            "licence_plate",
            r"[京津沪渝冀豫云辽黑湘皖鲁新苏浙赣鄂桂甘晋蒙陕吉闽贵粤青藏川宁琼][A-Z][· ]?[A-Z\d]{2}\d[A-Z\d]{2}",
        ),
        ("phone_number", r"[〇零一二三四五六七八九幺]{8}"),
        ("email_address", r"(?i:\w at \w{1,30} dot (?:com|org|net|cn)\b)"),
        ("address", rf"(?:住在?|地址[是为:：]|[寄送]到) ?{_HAN}{{2,20}}(?:小区|公寓|花园|村|[路街巷]\d)"),
    ]
]
# A company's own hotline or shared mailbox, or a router's address, is nobody's personal data.
_PUBLIC_CONTACT = re.compile(
    r"(?<![\d-])(?:[48]00[ -]?\d{3}[ -]?\d{4}|(?:\+?1[ -])?\(?8(?:00|33|44|55|66|77|88)\)?[ -]?\d{3}[ -]?\d{4})"
    r"(?![ -]?\d)"
    r"|(?<![A-Za-z\d._%+-])(?:support|help|service|info|sales|billing|contact|returns|kefu)@|192\.168\.\d{1,3}\.\d{1,3}"
)


def kinds_in(text: str) -> list[str]:
    text = _PUBLIC_CONTACT.sub(" ", text)
    return sorted({*personal_data_in(text), *(kind for kind, sign in _SIGNS if sign.search(text))})


def named(kinds: Iterable[str]) -> str:
    return ", ".join(kind.replace("_", " ") for kind in kinds)


def find_personal_data(document: ParsedDocument) -> Iterator[Finding]:
    for block in document.blocks:
        for row, kinds in _kinds_by_row(block):
            if kinds:
                advice = "Take it out in a correction, or leave the block out."
                yield _finding(
                    "This", kinds, advice, Finding(block_id=block.id, row=row, location=place_of(block, row))
                )
    # Both come back with each hit. A title that is a heading has been looked at above.
    is_heading = any(block.text == document.title for block in document.blocks)
    labels = [value for key, value in document.metadata.items() if key != "ticket_id"]
    if kinds := kinds_in("\n".join([*labels, "" if is_heading else document.title])):
        yield _finding("The file's title or metadata", kinds, "Take it out of the file, or rename the file.", Finding())


def _kinds_by_row(block: Block) -> Iterator[tuple[int, list[str]]]:
    """Row 0 is the block itself or, of a table, its caption."""
    table = block.table
    texts = [table.title, *table.notes] if table.rows else [block.text, block.image.ocr_text]
    yield 0, kinds_in("\n".join(texts))
    header = table.rows[table.header_row_count - 1].cells if table.header_row_count else []
    columns = [personal_kind(cell.text) for cell in header]
    for number, row in enumerate(table.rows, 1):
        cells = zip(columns if number > table.header_row_count else [], row.cells, strict=False)
        by_column = {kind for kind, cell in cells if kind and cell.text and not cell.text.startswith("[")}
        yield number, sorted(by_column.union(kinds_in("\n".join(cell.text for cell in row.cells))))


def _finding(what: str, kinds: list[str], advice: str, finding: Finding) -> Finding:
    finding.kind, finding.holds, finding.next_action = "personal_data", True, advice
    finding.message = f"{what} seems to hold personal data: {named(kinds)}."
    return finding
