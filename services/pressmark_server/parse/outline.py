"""What a document's headings say about the rest of it."""

import re
from collections.abc import Iterable

from pressmark.v1.content_pb2 import Block, BlockType, ParsedDocument

# The first chapter does not name the book.
_FIRST_OF_SEVERAL = re.compile(r"第[一1](?:[编篇章节]|部分)|一、|(?:Part|Chapter|Section) 1\b|[1I](?:\.\s|、)", re.I)


def heading(title: str, level: int) -> Block:
    """A heading block, as a reader hands it to the passes."""
    title = " ".join(title.split())
    return Block(type=BlockType.BLOCK_TYPE_HEADING, text=title, heading_level=level, heading_path=[title])


def number_paragraphs(blocks: Iterable[Block]) -> None:
    """Locates the blocks of a format without pages by their number in reading order."""
    for number, block in enumerate(blocks, 1):
        block.location.paragraph = number
        for row in block.table.rows:
            row.location.CopyFrom(block.location)
        if block.table.title:
            block.table.title_location.CopyFrom(block.location)


def title_index(document: ParsedDocument) -> int | None:
    """Which block is the first heading of the outermost level. A sheet, a record or an attachment names only itself."""
    headings = [
        (block.heading_level, index)
        for index, block in enumerate(document.blocks)
        if block.type == BlockType.BLOCK_TYPE_HEADING
        and any(block.heading_path)
        and not (block.location.sheet or block.location.record or block.location.attachment)
    ]
    return min(headings)[1] if headings else None


def set_title(document: ParsedDocument) -> None:
    """A title in the front matter gives way only to a heading of the first level. A later slide names only itself."""
    title = document.metadata.get("title", "")
    if (index := title_index(document)) is not None:
        block = document.blocks[index]
        is_later = block.location.slide > document.blocks[0].location.slide
        if not (is_later or (title and block.heading_level > 1) or _FIRST_OF_SEVERAL.match(block.heading_path[-1])):
            title = block.heading_path[-1]
    document.title = document.title or title


def set_heading_paths(document: ParsedDocument) -> None:
    open_headings: dict[int, str] = {}
    above_slides: dict[int, str] = {}
    slide = 0
    for block in document.blocks:
        if block.location.slide not in (0, slide):
            # A slide without a title is not part of the slide before it.
            slide, open_headings = block.location.slide, dict(above_slides)
        if block.type == BlockType.BLOCK_TYPE_HEADING:
            open_headings = {level: title for level, title in open_headings.items() if level < block.heading_level}
            if any(block.heading_path):
                open_headings[block.heading_level] = block.heading_path[-1]
            if block.location.attachment and not block.location.slide:
                slide, above_slides = 0, dict(open_headings)
        block.heading_path[:] = open_headings.values()
