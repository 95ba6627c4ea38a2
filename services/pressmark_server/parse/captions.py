"""Captions and unit lines, which a document has as paragraphs beside the table that they belong to."""

import re
from collections.abc import Container

from pressmark.v1.content_pb2 import Block, BlockType
from pressmark_server.parse.table_headers import SHORT_TABLE_ROWS

# Each chunk of the table repeats it, so it has to be about a line.
LONGEST_CAPTION = 120

_NUMBER = r"\s*(?:[A-Z]?[\d.\-–]*\d|[一二三四五六七八九十]+|[IVX]+|[A-Z])"
# "Table 2 shows the fees" and "表2列出了费用。" are sentences.
_CAPTION = rf"{_NUMBER}(?:$|[:：.、]|\s+(?![a-z\s])|(?=[\u4e00-\u9fff]))[^。]*"
_TABLE_CAPTION = re.compile(rf"(?:附?表格?|Table|TABLE)(?:{_CAPTION}|[:：][^。]+)")
_FIGURE_CAPTION = re.compile(rf"(?:附?[图圖]表?|Figure|FIGURE|Fig\.?){_CAPTION}")
TERM_NAME = (
    r"\w{0,4}(?:单位|單位|币种|幣種|币别|货币|地区|区域|范围|有效期[至限]?|日期|期间|税率)"
    r"|(?:\w+ )?(?:units?|currency|region|country|market|validity|period|date)"
    r"|(?:valid|effective|applies|expires)(?: \w+)?|as (?:of|at)"
)
REMARK = r"[(（]?(?:[备附]?注\d?|说明|(?:数据|资料)?来源|notes?|source|remarks?)\s*[:：]"
_TERM = re.compile(
    rf"[(（]?(?:{TERM_NAME})\s*[:：]"
    r"|[(（]?(?:\w+ ){0,3}in (?:(?-i:[A-Z]{3})\b|thousands|millions|billions|[$€£¥]|(?:US )?dollars|euros?|pounds|yuan)"
    r"|(?:\w+ ){0,3}(?:valid|effective) (?:from|until|to|through|in|for)\b"
    r"|.{0,40}(?:(?:in|ex)clu\w+|(?:inc|exc)l?\.) (?:of )?(?:VAT|tax)"
    r"|.{0,20}(?:有效期|适用于|[不均已]含税|起(?:生效|执行|施行))",
    re.I,
)


def is_term(line: str) -> bool:
    """Whether the line gives the unit, currency, region or validity of a table's values."""
    return bool(_TERM.match(line))


def is_caption(line: str) -> bool:
    return len(line) <= LONGEST_CAPTION and bool(_TABLE_CAPTION.fullmatch(line) or _FIGURE_CAPTION.fullmatch(line))


def attach_captions(blocks: list[Block], styled: Container[str] = ()) -> list[Block]:
    """Moves into a table its caption (from above, else from below), the terms above it and the remarks under it.

    `styled` are the lines that have a caption's style, which need not start with "Table 1".
    """
    kept: list[Block] = []
    # The parts of the table that the last block belongs to.
    parts: list[Block] = []
    for block, following in zip(blocks, [*blocks[1:], Block()], strict=False):
        if not block.table.rows:
            is_below = parts and not parts[0].table.title and _is_line(block) and _TABLE_CAPTION.fullmatch(block.text)
            if is_below and not following.table.rows and not is_term(following.text):
                for part in parts:
                    part.table.title = block.text
            elif _is_remark_on(parts, block):
                for part in parts:
                    part.table.notes.append(block.text)
                continue
            else:
                kept.append(block)
            parts = []
            continue
        if not (parts and _same_header(parts[0], block)):
            parts, title, terms = [], "", list[str]()
            while kept and _is_line(kept[-1]) and is_term(kept[-1].text) and len(terms) < 3:
                terms.insert(0, kept.pop().text)
            if kept and not block.table.title and _is_line(kept[-1]) and _titles_table(kept[-1].text, styled):
                title = kept.pop().text
        block.table.title = block.table.title or title
        block.table.notes[:0] = terms
        parts.append(block)
        kept.append(block)
    return kept


def _is_remark_on(parts: list[Block], block: Block) -> bool:
    """A line such as "Note: prices exclude VAT" under a table that is long enough to be cut away from it."""
    is_long = sum(len(part.table.rows) for part in parts) > SHORT_TABLE_ROWS
    return is_long and _is_line(block) and bool(re.match(REMARK, block.text, re.I))


def _titles_table(line: str, styled: Container[str]) -> bool:
    is_styled = line in styled and not _FIGURE_CAPTION.fullmatch(line)
    return is_styled or bool(_TABLE_CAPTION.fullmatch(line) or re.fullmatch(r"[^，。：]{2,30}(?:[^下如]表|清单)", line))


def _is_line(block: Block) -> bool:
    return (
        block.type == BlockType.BLOCK_TYPE_PARAGRAPH and len(block.text) <= LONGEST_CAPTION and "\n" not in block.text
    )


def _same_header(one: Block, other: Block) -> bool:
    return one.table.rows[0].cells == other.table.rows[0].cells
