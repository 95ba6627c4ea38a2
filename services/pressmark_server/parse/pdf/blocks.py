"""The laid-out pages of a document as blocks."""

from collections.abc import Collection, Iterator
from itertools import groupby

from pressmark.v1.content_pb2 import Block, BlockType, Box, Continuation, Location, TableQuality
from pressmark_server.parse.outline import heading
from pressmark_server.parse.pdf import wording
from pressmark_server.parse.pdf.furniture import drop_furniture
from pressmark_server.parse.pdf.geometry import Rect, around, box_of
from pressmark_server.parse.pdf.headings import body_style, mark_headings
from pressmark_server.parse.pdf.joins import join_broken_parts
from pressmark_server.parse.pdf.levels import set_levels
from pressmark_server.parse.pdf.parts import PageLayout, Paragraph, Role, Table
from pressmark_server.parse.pdf.tables.captions import attach_captions
from pressmark_server.parse.pdf.tables.cells import has_header, with_header_marked, without_slivers
from pressmark_server.parse.pdf.tables.sections import sections_of
from pressmark_server.parse.pdf.tags import Bookmark
from pressmark_server.parse.tables import Grid, table_block

# In points. Right-aligned item numbers start a digit apart; a nested list is indented by more.
MAX_MARKER_SHIFT = 7
_GATHERED = (Role.LIST_ITEM, Role.CONTENTS_ENTRY, Role.CODE, Role.LABEL)


def to_blocks(pages: list[PageLayout], bookmarks: list[Bookmark]) -> Iterator[Block]:
    """The steps that need the whole document, in order. They change `pages`."""
    body = body_style(pages)
    drop_furniture(pages, body.size)
    mark_headings(pages, body, bookmarks)
    set_levels(pages)
    attach_captions(pages)
    join_broken_parts(pages)
    lines = (line for page in pages for part in page.parts if isinstance(part, Paragraph) for line in part.lines)
    compounds = wording.compounds(lines)
    by_number = {page.number: page for page in pages}
    for page in pages:
        for role, parts in groupby(page.parts, key=lambda part: isinstance(part, Paragraph) and part.role):
            paragraphs = []
            for part in parts:
                if isinstance(part, Paragraph):
                    paragraphs.append(part)
                else:
                    yield from filter(None, (_table(section, by_number) for section in sections_of(part)))
            for group in [paragraphs] if role in _GATHERED else [[paragraph] for paragraph in paragraphs]:
                block = _text_block(group, compounds)
                block.location.CopyFrom(_location(page, box_of(group)))
                block.continuations.extend(_continuations(block.text, group, by_number, compounds))
                yield block


def _continuations(
    text: str, paragraphs: list[Paragraph], pages: dict[int, PageLayout], compounds: Collection[str]
) -> Iterator[Continuation]:
    for paragraph in paragraphs:
        for line, page, box in paragraph.rests:
            offset = text.rfind(wording.unwrapped(paragraph.lines[line:], compounds))
            yield Continuation(offset=max(offset, 0), location=_location(pages[page], box))


def _location(page: PageLayout, box: Rect) -> Location:
    left, top, right, bottom = page.to_shown.of(box)
    return Location(page=page.number, box=Box(left=left, top=top, right=right, bottom=bottom))


def _text_block(paragraphs: list[Paragraph], compounds: Collection[str]) -> Block:
    texts = [wording.unwrapped(paragraph.lines, compounds) for paragraph in paragraphs]
    match paragraphs[0].role:
        case Role.HEADING:
            return heading(texts[0], paragraphs[0].level)
        case Role.CODE:
            return Block(type=BlockType.BLOCK_TYPE_CODE, text="\n".join(line for p in paragraphs for line in p.lines))
        case Role.LIST_ITEM | Role.CONTENTS_ENTRY:
            return Block(type=BlockType.BLOCK_TYPE_LIST, text="\n".join(_list_lines(paragraphs, texts)))
    return Block(type=BlockType.BLOCK_TYPE_PARAGRAPH, text="\n".join(texts))


def _list_lines(items: list[Paragraph], texts: list[str]) -> Iterator[str]:
    indents: list[float] = []
    for item, text in zip(items, texts, strict=True):
        if indents and item.left > indents[-1] + 6 * MAX_MARKER_SHIFT:
            indents = []
        indents = [left for left in indents if left < item.left - MAX_MARKER_SHIFT] + [item.left]
        bullet = wording.BULLET.match(text)
        is_plain = bullet and bullet[0][0] not in "✓✔"
        yield "  " * (len(indents) - 1) + (f"- {text[bullet.end() :]}" if bullet and is_plain else text)


def _table(table: Table, pages: dict[int, PageLayout]) -> Block | None:
    def locate(first_row: int, _first_column: int, last_row: int, _last_column: int) -> Location:
        number = table.rows[first_row][0]
        boxes = (box for page, box in table.rows[first_row : last_row + 1] if page == number)
        return _location(pages[number], around(boxes))

    grid = Grid()
    for cell in with_header_marked(without_slivers(table)):
        grid.add(cell)
    captions = [caption.text for caption in table.captions]
    block = table_block(grid, locate, title="\n".join(captions), first_row_is_header=has_header(table.cells))
    if block and block.table.rows:
        block.table.quality = TableQuality.TABLE_QUALITY_COMPLETE
    if block and captions and block.type == BlockType.BLOCK_TYPE_TABLE:
        block.table.title, block.table.notes[:] = captions[0], [*captions[1:], *block.table.notes]
        block.table.title_location.CopyFrom(
            _location(pages[table.caption_page or table.rows[0][0]], box_of(table.captions))
        )
    return block
