"""Passes that take out what says nothing: uneven white space, and a copyright line on every page."""

import re
from collections import Counter
from collections.abc import Iterator

from pressmark.v1.content_pb2 import Block, BlockType, ParsedDocument
from pressmark_server.parse.removals import record_removal
from pressmark_server.parse.slices import LINE, LINE_END, parts, replace_blocks

_INVISIBLE = re.compile(r"[\u00ad\u200b\u2060\ufeff]")
_UNEVEN = re.compile(r"[^\S \n]|  | \n|\n\n\n|\A\s|\s\Z|\n |[\u00ad\u200b\u2060\ufeff]")
_SAYS_COPYRIGHT = ("©", "ⓒ", "copyright", "(c)", "all rights reserved", "版权所有", "版權所有")
_NOTICE = re.compile(
    r"\W*(?:[©ⓒ]|copyright\W*(?:[©ⓒ]|\(c\)|\d{4})|\(c\) ?(?:19|20)\d\d,? (?-i:[A-Z])|版[权權]所有(?![者人权]))"
    r"|.*(?:all rights reserved|版[权權]所有(?:\W*(?:侵权|翻版|违者|翻印)必究)?|保留(?:所有|一切)权利)\W*$"
    r"|.{0,40}[©ⓒ] ?(?:19|20)\d\d",
    re.I,
)
# A notice is a year and an owner. A longer line is a term of a licence.
_LONGEST_NOTICE = 120


def even_white_space(document: ParsedDocument) -> None:
    """Not in code, nor in a slice of a text file, whose offsets must hold. A list keeps its indents."""
    for block in document.blocks:
        if block.location.HasField("span") or block.type == BlockType.BLOCK_TYPE_CODE or block.table.rows:
            continue
        if _UNEVEN.search(block.text):
            keeps_indent = block.type in (
                BlockType.BLOCK_TYPE_LIST,
                BlockType.BLOCK_TYPE_FAQ,
                BlockType.BLOCK_TYPE_RECORD,
            )
            lines = (_evened(line, keeps_indent) for line in LINE_END.split(_INVISIBLE.sub("", block.text)))
            block.text = re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n")
    if any(map(_is_blank, document.blocks)):
        replace_blocks(document, (block for block in document.blocks if not _is_blank(block)))


def _evened(line: str, keeps_indent: bool) -> str:
    indent = len(line) - len(line.lstrip(" ")) if keeps_indent and line.strip() else 0
    return " " * indent + " ".join(line.split())


def _is_blank(block: Block) -> bool:
    """A picture is a block with or without words, and a heading without any still ends the section above."""
    return not block.text and block.type not in (BlockType.BLOCK_TYPE_IMAGE, BlockType.BLOCK_TYPE_HEADING)


def drop_repeated_copyright_lines(document: ParsedDocument) -> None:
    """A notice that is given once stays. One that is repeated moves to the metadata."""
    counts = Counter(_key(line[0]) for block in document.blocks for line in _notices(block))
    if max(counts.values(), default=0) < 2:
        return
    kept: list[Block] = []
    for block in document.blocks:
        repeated = [line for line in _notices(block) if counts[_key(line[0])] > 1]
        if repeated:
            document.metadata.setdefault("copyright", repeated[0][0].strip(" *_>"))
            record_removal(document, "copyright_line", len(repeated), block.location)
            edges = [0, *(edge for line in repeated for edge in line.span()), len(block.text)]
            kept += parts(block, zip(edges[::2], edges[1::2], strict=True))
        else:
            kept.append(block)
    replace_blocks(document, kept)


def _notices(block: Block) -> Iterator[re.Match[str]]:
    if any(map(block.text.casefold().__contains__, _SAYS_COPYRIGHT)) and block.type == BlockType.BLOCK_TYPE_PARAGRAPH:
        lines = LINE.finditer(block.text)
        yield from (line for line in lines if len(line[0]) <= _LONGEST_NOTICE and _NOTICE.match(line[0]))


def _key(line: str) -> str:
    """The same on every page, whatever its number."""
    return re.sub(r"[\W\d_]+", "", line).casefold()
