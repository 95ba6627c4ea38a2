"""A reviewer's corrections, applied to a parse result so that the old text is nowhere in it."""

import re
from collections.abc import Iterable, Sequence

from rapidfuzz.distance import Prefix

from pressmark.v1.content_pb2 import Block, BlockType, Box, Image, OcrLine, ParsedDocument, QualityFlag, Table
from pressmark.v1.correction_pb2 import BlockCorrection, CellCorrection
from pressmark_server.errors import invalid
from pressmark_server.parse.descriptions import describe_structures, locations_in, page_of, relate_images
from pressmark_server.parse.outline import set_heading_paths, set_title
from pressmark_server.parse.questions import label_of, sides
from pressmark_server.parse.removals import record_removal
from pressmark_server.parse.source_text import plain_words
from pressmark_server.parse.tables import pipe_text

_HEADING_MARKS = re.compile(r"^#{1,6}[ \t]*|\s#+$|[\r\n]\s*(?:=+|-+)$")
# The doubts that end when a person has typed the whole text.
_MISREAD = (QualityFlag.QUALITY_FLAG_GARBLED, QualityFlag.QUALITY_FLAG_LOW_OCR_CONFIDENCE)


def corrected(document: ParsedDocument, corrections: Iterable[BlockCorrection]) -> ParsedDocument:
    """A copy with the corrections made in order, or the document itself if there are none."""
    by_block: dict[str, list[BlockCorrection]] = {}
    for correction in corrections:
        by_block.setdefault(correction.block_id, []).append(correction)
    if not by_block:
        return document
    if unknown := by_block.keys() - {block.id for block in document.blocks}:
        raise invalid(f"the parse result has no block {min(unknown)}")

    result = ParsedDocument()
    result.CopyFrom(document)
    # What a reviewer took out may be private, and the original still has it.
    result.content_withheld = True
    blocks = list(result.blocks)
    renamed: dict[str, str] = {}
    left_out: list[int] = []
    for index, block in enumerate(blocks):
        if own := by_block.get(block.id):
            name = _name(block)
            if any(correction.leave_out for correction in own):
                left_out.append(index)
                record_removal(result, "left_out_by_reviewer", location=block.location)
                block.text = ""
            else:
                _correct(block, own)
            renamed[name] = _name(block)
            _rewrite_scanned_lines(result.scanned_pages, block)
    _recaption_tables(blocks, by_block)
    for index in reversed(left_out):
        del result.blocks[index]
    if not any(block.text.strip() for block in result.blocks):
        raise invalid("the corrections leave no text; reject the revision instead")
    _follow_names(result, renamed)
    describe_structures(result)
    relate_images(result)
    return result


def _name(block: Block) -> str:
    """The words by which a block may have become a title."""
    is_heading = block.type == BlockType.BLOCK_TYPE_HEADING and block.text and block.heading_path
    return block.heading_path[-1] if is_heading else block.text


def _correct(block: Block, corrections: list[BlockCorrection]) -> None:
    if block.table.rows:
        _correct_table(block, corrections)
    else:
        for correction in corrections:
            _set_text(block, _new_text(block, correction))
    if QualityFlag.QUALITY_FLAG_CORRECTED not in block.quality_flags:
        block.quality_flags.append(QualityFlag.QUALITY_FLAG_CORRECTED)


def _new_text(block: Block, correction: BlockCorrection) -> str:
    change = correction.WhichOneof("change")
    if change not in ("text", "question", "answer"):
        raise invalid(f"block {block.id} is not a table")
    text: str = getattr(correction, change).strip("\r\n").rstrip()
    if not text:
        raise invalid(f"the new {change} of block {block.id} is empty; leave the block out instead")
    if change == "text":
        return text
    if block.type != BlockType.BLOCK_TYPE_FAQ:
        raise invalid(f"block {block.id} is not an FAQ pair")
    pair = dict(zip(("question", "answer"), sides(block.text), strict=True))
    pair[change] = text if label_of(text) else label_of(pair[change]) + text
    return "\n".join(pair.values())


def _set_text(block: Block, text: str) -> None:
    unchanged, growth = Prefix.similarity(block.text, text), len(text) - len(block.text)
    for rest in block.continuations:
        if rest.offset > unchanged:
            rest.offset = max(unchanged, rest.offset + growth)
    block.text = text
    block.quality_flags[:] = [flag for flag in block.quality_flags if flag not in _MISREAD]
    if block.type == BlockType.BLOCK_TYPE_HEADING:
        words = plain_words(_HEADING_MARKS.sub("", text)) if block.location.HasField("span") else text
        block.heading_path[:] = [" ".join(words.split())]
    elif block.type == BlockType.BLOCK_TYPE_IMAGE:
        image = block.image
        image.alt_text = image.alt_text if image.alt_text in text else ""
        if image.ocr_text:
            image.ocr_text, image.ocr_confidence = text, 1
        del image.ocr_lines[:]


def _correct_table(block: Block, corrections: list[BlockCorrection]) -> None:
    table = block.table
    merged = _merged_places(table)
    for correction in corrections:
        if correction.HasField("cell"):
            _set_cell(block, correction.cell, merged)
        elif not correction.HasField("caption"):
            raise invalid(f"block {block.id} is a table; correct its cells or its caption")
        elif block.location.HasField("span"):
            raise invalid(f"the caption of block {block.id} is in the blocks above it; correct those")
        else:
            _set_caption(table, correction.caption.splitlines())
    if not any(cell.text for row in table.rows for cell in row.cells):
        raise invalid(f"the corrections leave block {block.id} empty; leave it out instead")
    block.text = pipe_text(table)


_Place = tuple[int, int]


def _merged_places(table: Table) -> dict[_Place, list[_Place]]:
    """For each place in a merged cell, all the places of that cell."""
    merged: dict[_Place, list[_Place]] = {}
    for top, row in enumerate(table.rows):
        for left, cell in enumerate(row.cells):
            if cell.row_span:
                columns = range(left, left + cell.column_span)
                places = [(down, across) for down in range(top, top + cell.row_span) for across in columns]
                merged.update(dict.fromkeys(places, places))
    return merged


def _set_cell(block: Block, cell: CellCorrection, merged: dict[_Place, list[_Place]]) -> None:
    rows, place = block.table.rows, (cell.row - 1, cell.column - 1)
    if not (0 < cell.row <= len(rows) and 0 < cell.column <= len(rows[cell.row - 1].cells)):
        raise invalid(f"block {block.id} has no cell at row {cell.row}, column {cell.column}")
    for row, column in merged.get(place, [place]):
        rows[row].cells[column].text = " ".join(cell.text.split())


def _set_caption(table: Table, lines: Sequence[str]) -> None:
    title, *notes = [line.strip() for line in lines] or [""]
    table.title, table.title_made_up = title, False
    table.notes[:] = filter(None, notes)


def _recaption_tables(blocks: list[Block], changed: Iterable[str]) -> None:
    """In Markdown and plain text, a table's title and notes are copies of the paragraphs just above it."""
    for index, block in enumerate(blocks):
        if block.table.title_location.HasField("span"):
            top = index
            while top and blocks[top - 1].location.span.end > block.table.title_location.span.start:
                top -= 1
            if any(paragraph.id in changed for paragraph in blocks[top:index]):
                lines = [plain_words(line) for paragraph in blocks[top:index] for line in paragraph.text.splitlines()]
                _set_caption(block.table, lines if block.table.title else ["", *lines])


def _rewrite_scanned_lines(pages: Iterable[Image], block: Block) -> None:
    """The lines that OCR read in the block's places give way to one line with its new text."""
    places = [*locations_in(block), block.table.title_location]
    for page in pages:
        if boxes := [at.box for at in places if page_of(at) == page_of(page.location)]:
            lines = [line for line in page.ocr_lines if not any(_is_within(line.box, box) for box in boxes)]
            if block.text and page_of(block.location) == page_of(page.location):
                text = "\n".join(filter(None, [block.table.title, *block.table.notes, block.text]))
                lines.append(OcrLine(text=text, confidence=1, box=block.location.box))
            del page.ocr_lines[:]
            page.ocr_lines.extend(sorted(lines, key=lambda line: line.box.top))
            page.ocr_text = "\n".join(line.text for line in page.ocr_lines)


def _is_within(line: Box, box: Box) -> bool:
    """By its middle height. A row of a table may stand on one line with another block, so any overlap counts across."""
    return box.top <= (line.top + line.bottom) / 2 <= box.bottom and line.left < box.right and box.left < line.right


def _follow_names(document: ParsedDocument, renamed: dict[str, str]) -> None:
    """Titles and heading paths are copies of what blocks said."""
    renamed.pop("", None)
    document.title = renamed.get(document.title, document.title)
    for key, value in list(document.metadata.items()):
        if key in ("title", "subject") and value in renamed:
            document.metadata[key] = renamed[value]
    for block in document.blocks:
        if block.table.title_made_up:
            block.table.title = renamed.get(block.table.title, block.table.title)
        if not block.text:
            # A heading without words has only the path of those above it, which is not its own name.
            del block.heading_path[:]
    set_title(document)
    set_heading_paths(document)
