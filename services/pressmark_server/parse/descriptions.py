"""The passes that fill in what follows from a document's finished blocks."""

from pressmark.v1.content_pb2 import Block, BlockType, Location, OcrStatus, ParsedDocument
from pressmark_server.parse.captions import is_caption


def locations_in(block: Block) -> list[Location]:
    """Every place that it stands on."""
    return [block.location, *(rest.location for rest in block.continuations), *(r.location for r in block.table.rows)]


def place_of(block: Block, row: int) -> Location:
    """That of a table's row, counted from 1, if it has one of its own. Else the block's."""
    return (
        block.table.rows[row - 1].location if row and block.table.rows[row - 1].location.ByteSize() else block.location
    )


def describe_structures(document: ParsedDocument) -> None:
    tables = 0
    for block in document.blocks:
        if rows := block.table.rows:
            table, tables = block.table, tables + 1
            table.id, table.sheet = f"t{tables}", block.location.sheet
            table.row_count = len(rows) - table.header_row_count
            counts = {"row": table.row_count, "column": len(rows[0].cells), "header row": table.header_row_count}
        elif block.type in (BlockType.BLOCK_TYPE_LIST, BlockType.BLOCK_TYPE_CODE):
            counts = {"line": len(block.text.splitlines())}
        else:
            continue
        block.structure_summary = ", ".join(f"{count} {name}{'s' * (count != 1)}" for name, count in counts.items())


def relate_images(document: ParsedDocument) -> None:
    blocks = list(document.blocks)
    before = ""
    for block, following in zip(blocks, [*blocks[1:], Block()], strict=False):
        if block.type == BlockType.BLOCK_TYPE_IMAGE:
            block.image.related_block_id = following.id if is_caption(following.text) else before or following.id
            block.image.location.CopyFrom(block.location)
        else:
            before = block.id
    if document.scanned_pages:
        firsts = {page_of(at): block.id for block in reversed(blocks) for at in locations_in(block)}
        # The lines of a page would give back the section that was left out.
        hides = any(removal.kind == "deprecated_section" for removal in document.removals)
        for page in document.scanned_pages:
            page.related_block_id = firsts.get(page_of(page.location), "")
            if hides:
                page.ocr_text = ""
                for line in page.ocr_lines:
                    line.text = ""


def page_of(location: Location) -> tuple[int, str, int]:
    return location.message, location.attachment, location.page


def default_ocr_status(document: ParsedDocument) -> None:
    document.ocr_status = document.ocr_status or OcrStatus.OCR_STATUS_NOT_NEEDED
