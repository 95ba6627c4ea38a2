"""A parse result as Markdown."""

import re

from pressmark import Block, BlockType, ParseResponse, SourceType


def to_markdown(response: ParseResponse) -> str:
    """The blocks in order. A refused file has none."""
    document = response.document
    # The blocks of a Markdown file keep their own markup.
    is_markdown = document.source_type == SourceType.SOURCE_TYPE_MARKDOWN
    parts = [block.text if is_markdown else _marked_up(block) for block in document.blocks]
    return "\n".join(f"{part}\n" for part in parts if part)


def _marked_up(block: Block) -> str:
    match block.type:
        case BlockType.BLOCK_TYPE_HEADING:
            return "#" * min(max(block.heading_level, 1), 6) + " " + " ".join(block.text.split())
        case BlockType.BLOCK_TYPE_CODE:
            fence = "`" * (max(map(len, re.findall("``+", block.text)), default=2) + 1)
            return f"{fence}{block.code_language}\n{block.text}\n{fence}"
        case BlockType.BLOCK_TYPE_TABLE:
            return "\n\n".join(filter(None, [block.table.title, *block.table.notes, _pipe_table(block)]))
    return block.text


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
