"""A parse result as Markdown."""

import re

from pressmark import Block, BlockType, ParseResponse


def to_markdown(response: ParseResponse) -> str:
    """The blocks in order. A refused file has none."""
    parts = [_marked_up(block) for block in response.document.blocks]
    return "\n".join(f"{part}\n" for part in parts if part)


def _marked_up(block: Block) -> str:
    # A block with offsets is a slice of a text file, and has that file's own markup.
    verbatim = block.location.HasField("span")
    match block.type:
        case BlockType.BLOCK_TYPE_HEADING:
            words = block.heading_path[-1] if verbatim else block.text
            return words and "#" * min(max(block.heading_level, 1), 6) + " " + " ".join(words.split())
        case BlockType.BLOCK_TYPE_CODE if not verbatim:
            fence = "`" * (max(map(len, re.findall("``+", block.text)), default=2) + 1)
            return f"{fence}{block.code_language}\n{block.text}\n{fence}"
        case BlockType.BLOCK_TYPE_TABLE if not verbatim:
            return "\n\n".join(filter(None, [block.table.title, *block.table.notes, _pipe_table(block)]))
    # A text that speaks of <table> must not open one.
    return block.text if verbatim else re.sub(r"<(?=/?[A-Za-z][A-Za-z\d]*[\s/>]|!--)", r"\\<", block.text)


def _pipe_table(block: Block) -> str:
    """Markdown's tables have exactly one header row, so the delimiter line moves up or down to follow the first."""
    table = block.table
    if table.header_row_count == 1 or not table.rows:
        return block.text
    lines = block.text.split("\n")
    if len(lines) > len(table.rows):
        del lines[table.header_row_count]
    lines.insert(1, "|" + " --- |" * len(table.rows[0].cells))
    return "\n".join(lines)
