"""From a Word file to a document: its body as blocks, and what is noted of the rest."""

import re
from collections.abc import Iterator
from itertools import groupby

from pressmark.v1.content_pb2 import Block, BlockType, ParsedDocument
from pressmark_server.parse import limits
from pressmark_server.parse.captions import attach_captions, is_caption
from pressmark_server.parse.drafts import is_draft_mark
from pressmark_server.parse.office_parts import Element, Package
from pressmark_server.parse.omissions import Omissions, hold_as_partial, note_open_changes
from pressmark_server.parse.outline import heading, number_paragraphs
from pressmark_server.parse.word.body import BodyReader
from pressmark_server.parse.word.headings import find_headings
from pressmark_server.parse.word.paragraph import Item, Paragraph, Role
from pressmark_server.parse.word.styles import W

# A draft mark in the text stands on the cover: before the title, in it, or just under it.
COVER_PARAGRAPHS = 5
# Paragraphs with such numbers are clauses, which the chunker keeps whole with what continues them.
_CLAUSE_LABEL = re.compile(r"第|\d+\.\d|[A-Za-z]{5,} ")
_CONTENTS = re.compile(r"目\s*[录錄]|(?:table of )?contents", re.I)
_TO_A_PAGE = re.compile(r"(?:\t|[.·]{3}|…) ?\d{1,4}$")
_TRACKED = [f"{W}{name}" for name in ("ins", "del", "moveFrom", "moveTo")]


def read(content: bytes) -> ParsedDocument:
    package = Package(content)
    part = package.main_part()
    root = package.xml(part)
    limits.check_pages(_page_count(root))
    document, omissions = ParsedDocument(), Omissions()
    _note_changes(document, root)
    items = [item for body in root.iterfind(f"{W}body") for item in BodyReader(package, part, omissions).items(body)]
    items = list(_without_typed_contents(items, omissions))
    _mark_typed_captions(items)
    find_headings(items)
    captions = {_text(item) for item in items if isinstance(item, Paragraph) and item.role == Role.CAPTION}
    blocks = attach_captions(list(_blocks(items)), captions)
    number_paragraphs(blocks)
    document.blocks.extend(blocks)

    margins = [package.xml(margin) for kind in ("header", "footer") for margin in package.linked(part, kind)]
    margin_lines = [list(filter(str.strip, _margin_lines(margin))) for margin in margins]
    cover = [item.words if isinstance(item, Paragraph) else item.text for item in items[:COVER_PARAGRAPHS]]
    document.draft = any(is_draft_mark(line) for lines in [cover, *margin_lines] for line in lines)
    omissions["header_or_footer"] = sum(map(bool, margin_lines))
    omissions["comment"] = len(package.linked_xml(part, "comments"))
    omissions.record(document)
    return document


def _page_count(root: Element) -> int:
    """Only Word can lay pages out. It notes where they broke when it last did, and an author may force breaks."""
    noted = sum(1 for _ in root.iter(f"{W}lastRenderedPageBreak"))
    return 1 + max(noted, sum(one.get(f"{W}type") == "page" for one in root.iter(f"{W}br")))


def _note_changes(document: ParsedDocument, root: Element) -> None:
    note_open_changes(document, sum(1 for _ in root.iter(*_TRACKED)))
    if next(root.iter(f"{W}altChunk"), None) is not None:
        hold_as_partial(
            document,
            "unread_insert",
            "Part of the text is another file that Word has not yet merged in, and was not read.",
            "Open the document in Word and save it again.",
        )


def _margin_lines(margin: Element) -> Iterator[str]:
    """The text of a header or footer, cut at its tabs, and that of a watermark, which Word keeps in the header."""
    for paragraph in margin.iter(f"{W}p"):
        parts = (part.text or "" if part.tag == f"{W}t" else "\t" for part in paragraph.iter(f"{W}t", f"{W}tab"))
        yield from "".join(parts).split("\t")
    yield from (watermark.get("string", "") for watermark in margin.iter("{*}textpath"))


def _without_typed_contents(items: list[Item], omissions: Omissions) -> Iterator[Item]:
    """A line that says "Contents", and the lines under it that end in a page number."""
    lines = [item.words if isinstance(item, Paragraph) else "" for item in items]
    in_contents = False
    for item, line, following in zip(items, lines, [*lines[1:], ""], strict=False):
        starts = _CONTENTS.fullmatch(line) and _TO_A_PAGE.search(following)
        if in_contents := bool(starts or (in_contents and _TO_A_PAGE.search(line))):
            omissions["table_of_contents"] = 1
        else:
            yield item


def _mark_typed_captions(items: list[Item]) -> None:
    """A caption is often bold, and is no heading for that."""
    for item in items:
        if isinstance(item, Paragraph) and not item.outline_level and is_caption(item.line):
            item.role = Role.CAPTION


def _blocks(items: list[Item]) -> Iterator[Block]:
    for kind, run in groupby(items, key=_kind):
        members = list(run)
        paragraphs = [item for item in members if isinstance(item, Paragraph)]
        if kind == "title":
            yield from _heading(paragraphs)
        elif kind == "code":
            yield Block(type=BlockType.BLOCK_TYPE_CODE, text="\n".join(one.annotated for one in paragraphs))
        elif kind == "list":
            outermost = min(one.list_depth for one in paragraphs)
            lines = ("  " * (one.list_depth - outermost) + _text(one) for one in paragraphs)
            yield Block(type=BlockType.BLOCK_TYPE_LIST, text="\n".join(lines))
        else:
            for item in members:
                yield from _single(item) if isinstance(item, Paragraph) else [item]


def _kind(item: Item) -> str:
    """Neighbours of the first three kinds are one block."""
    if not isinstance(item, Paragraph) or item.ends_level:
        return "single"
    if item.heading_level:
        return "title" if item.role == Role.TITLE else "single"
    if item.role == Role.CODE:
        return "code"
    return "list" if item.label and item.role != Role.CAPTION and not _CLAUSE_LABEL.match(item.label) else "single"


def _single(paragraph: Paragraph) -> Iterator[Block]:
    if paragraph.heading_level:
        yield from _heading([paragraph])
        return
    if paragraph.ends_level:
        yield heading("", paragraph.ends_level)
    if text := _text(paragraph):
        yield Block(type=BlockType.BLOCK_TYPE_PARAGRAPH, text=text)


def _heading(lines: list[Paragraph]) -> Iterator[Block]:
    """Its footnotes follow it, so that they are not in the path of every chunk below."""
    yield heading(" ".join(one.line for one in lines), lines[0].heading_level)
    for one in lines:
        if one.annotated.strip() != one.words:
            yield Block(type=BlockType.BLOCK_TYPE_PARAGRAPH, text=_text(one))


def _text(paragraph: Paragraph) -> str:
    lines = (" ".join(line.split()) for line in f"{paragraph.label} {paragraph.annotated}".split("\n"))
    return "\n".join(filter(None, lines))
