"""Cutting and joining blocks so that their locations stay true."""

import re
from collections.abc import Iterable, Iterator, Sequence

from pressmark.v1.content_pb2 import Block, BlockType, ParsedDocument

# Exactly the line ends that markdown-it counts, unlike `str.splitlines`.
LINE_END = re.compile(r"\r\n?|\n")
LINE = re.compile(r"[^\r\n]+")


def adjoin(before: Block, after: Block) -> bool:
    """Whether nothing lies between two neighbours, such as a rule, a page break or something that was left out."""
    first, second = before.location, after.location
    if second.HasField("span"):
        return second.span.start - first.span.end == len(after.space_before) and first.attachment == second.attachment
    return all(getattr(first, name) == getattr(second, name) for name in ("page", "slide", "sheet", "attachment"))


def joined(blocks: Sequence[Block], kind: BlockType.ValueType) -> Block:
    """Blocks that adjoin, as one."""
    first, *rest = blocks
    is_slice = first.location.HasField("span")
    text = first.text + "".join((block.space_before if is_slice else "\n") + block.text for block in rest)
    whole = Block(type=kind, text=text, location=first.location, space_before=first.space_before, region=first.region)
    if is_slice:
        whole.location.span.end = blocks[-1].location.span.end
    elif first.location.page:
        offset = 0
        for block in blocks:
            if offset:
                whole.continuations.add(offset=offset, location=block.location)
            for piece in block.continuations:
                whole.continuations.add(offset=offset + piece.offset, location=piece.location)
            offset += len(block.text) + 1
        whole.quality_flags.extend(sorted({flag for block in blocks for flag in block.quality_flags}))
    return whole


def parts(block: Block, ranges: Iterable[tuple[int, int]]) -> Iterator[Block]:
    """A block for each range of its text that is not blank. The ranges are in order."""
    text, line, reached = block.text, block.location.line, 0
    for start, end in ranges:
        if not (kept := text[start:end].strip()):
            continue
        start = text.index(kept, start)
        part = Block(type=block.type, text=kept, location=block.location, region=block.region)
        if block.location.HasField("span"):
            gap = text[reached:start]
            part.space_before = block.space_before if start == 0 else gap if gap.isspace() else ""
            part.location.line = line = line + len(LINE_END.findall(gap))
            part.location.span.start += start
            part.location.span.end = part.location.span.start + len(kept)
            line += len(LINE_END.findall(kept))
        reached = start + len(kept)
        for piece in block.continuations:
            if piece.offset <= start:
                part.location.CopyFrom(piece.location)
            elif piece.offset < reached:
                part.continuations.add(offset=piece.offset - start, location=piece.location)
        yield part


def replace_blocks(document: ParsedDocument, blocks: Iterable[Block]) -> None:
    """Gives the document these blocks. One whose neighbour is gone has no space before it any more."""
    kept = list(blocks)
    for index, block in enumerate(kept):
        if block.space_before and not (index and adjoin(kept[index - 1], block)):
            block.space_before = ""
    del document.blocks[:]
    document.blocks.extend(kept)
