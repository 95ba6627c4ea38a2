"""What a file says of its own version and effective date: in its metadata, at its head, or in its closing clause."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from pressmark.v1.content_pb2 import Block, BlockType, Location, ParsedDocument, Table
from pressmark_server.catalog.ordering import LABEL_CHARACTERS
from pressmark_server.catalog.policy import field_name
from pressmark_server.catalog.v1.record_pb2 import Stated
from pressmark_server.sources.dates import UnclearDate, read_date

# A cover page, with its table of document control, has about this many blocks. So have the closing clauses.
_END_BLOCKS = 12
# A longer table is data, whose dates and versions are those of its rows.
_CONTROL_TABLE_ROWS = 8
_LINE_CHARACTERS = 1000

_DIGIT = r"[\d〇○零一二三四五六七八九十]"
_DATE = (
    rf"(?P<date>(?:{_DIGIT}{{4}} ?年 ?{_DIGIT}{{1,2}} ?月 ?{_DIGIT}{{1,3}} ?[日号]?"
    r"|\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d{8}"
    r"|\d{1,2}(?:st|nd|rd|th)?(?: of)?[ -][a-z]{3,9}[.,]?[ -]\d{2,4}|[a-z]{3,9}\.? \d{1,2}(?:st|nd|rd|th)?,? \d{4})"
    rf"(?:[ T]?\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?(?: ?(?:Z|UTC|GMT|CST)\b)?(?: ?[+-]\d\d:?\d\d)?"
    rf"| ?{_DIGIT}{{1,3}}[时点](?:{_DIGIT}{{1,3}}分)?)?)"
)
_DATE_NAME = (
    r"(?:effective(?: (?:date|time|from|on|at|as of))?|date effective|valid from|(?:生效|实施|施行|执行)(?:日期|时间)?)"
)
# A field's name starts a line, a cell or a bracket, or follows another field.
_FIELD_START = r"(?:^|[(|;,·]|(?<=[\d日版]) |(?<=[\u3400-\u9fff]) )\s*"
_DATE_STATEMENTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_FIELD_START}{_DATE_NAME}\s*[:|]?[\s|]*自? ?{_DATE}",
        rf"(?:^|\(|本\w{{1,8}}?)[自于] ?{_DATE} ?起?(?:正式|开始)?(?:施行|实施|执行|生效)",
        rf"(?:^|\(){_DATE} ?起?(?:施行|实施|执行|生效)(?:$|\))",
        rf"\bth(?:is|ese)(?: \w+){{1,3}} (?:(?:is|are|becomes?) effective|takes? effect)"
        rf"(?: (?:on|from|as of))? {_DATE}",
    )
]
_VERSION_STATEMENT = re.compile(
    rf"{_FIELD_START}(?:(?:doc(?:ument)? )?(?:version|revision)|(?:文档|文件)?版本号?|版次)"
    r"\s*(?:[:|][\s|]*|\s(?=v?\d[\d.]*\s*(?:$|[)|;,·])))(?P<label>[a-z]{0,3}\.?\d[a-z\d.\-]{0,30}|[a-z]\b|第\w{1,3}版)",
    re.IGNORECASE,
)
_OF_THE_DOCUMENT = re.compile(r"doc(?:ument)?\.? (?:no|number|id|name|title)\b|文[件档](?:编号|名称)", re.IGNORECASE)


def read_statements(document: ParsedDocument, time_zone: str) -> Stated:
    head, tail = list(_lines(document.blocks[:_END_BLOCKS])), list(_lines(document.blocks[_END_BLOCKS:][-_END_BLOCKS:]))
    labels = (found["label"].rstrip(".-") for line, _ in head if (found := _VERSION_STATEMENT.search(line)))
    stated = Stated(version_label=document.metadata.get("version", "").strip()[:LABEL_CHARACTERS] or next(labels, ""))
    dates = _dates_in_metadata(document) or _dates_in(head + tail)
    try:
        if dates:
            first = read_date(dates[0][0], time_zone)
            if any(read_date(text, time_zone) != first for text, _ in dates[1:]):
                raise UnclearDate("is given more than once, and not alike")
            stated.effective_time.CopyFrom(first)
    except UnclearDate as problem:
        stated.date_problem = str(problem)
        if place := dates[0][1]:
            stated.date_location.CopyFrom(place)
    return stated


def _dates_in_metadata(document: ParsedDocument) -> list[tuple[str, Location | None]]:
    values = (_plain(value) for name, value in document.metadata.items() if re.fullmatch(_DATE_NAME, field_name(name)))
    return [
        (found["date"] if (found := re.search(_DATE, value, re.IGNORECASE)) else value, None)
        for value in values
        if value
    ]


def _dates_in(lines: list[tuple[str, Location]]) -> list[tuple[str, Location | None]]:
    return [
        (found["date"], place)
        for line, place in lines
        for pattern in _DATE_STATEMENTS
        for found in pattern.finditer(line)
    ]


def _lines(blocks: Sequence[Block]) -> Iterator[tuple[str, Location]]:
    """What people said in a ticket, and what an answer says, is about something else."""
    for block in blocks:
        table = block.table
        if block.type in (BlockType.BLOCK_TYPE_HEADING, BlockType.BLOCK_TYPE_PARAGRAPH, BlockType.BLOCK_TYPE_LIST):
            yield from ((_plain(line), block.location) for line in block.text.splitlines())
        yield from ((_plain(line), table.title_location) for line in (table.title, *table.notes) if line)
        if len(table.rows) <= _CONTROL_TABLE_ROWS:
            yield from ((_plain(" | ".join(cell.text for cell in row.cells)), row.location) for row in table.rows)
            yield from ((field, table.rows[-1].location) for field in _fields_by_column(table))


def _fields_by_column(table: Table) -> list[str]:
    """A row of names over one row of values. The first name tells whether it is about the document or some item."""
    if len(table.rows) != 2:
        return []
    names, values = (row.cells for row in table.rows)
    fields = [_plain(f"{name.text}: {value.text}") for name, value in zip(names, values, strict=False)]
    return fields if fields and (_VERSION_STATEMENT.match(fields[0]) or _OF_THE_DOCUMENT.match(fields[0])) else []


def _plain(line: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", line[:_LINE_CHARACTERS]).replace("*", "").lstrip("#->").split())
