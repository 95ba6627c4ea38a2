"""The blocks of a section as one string, and the way back from a part of that string to the original file."""

import bisect
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from pressmark.v1.content_pb2 import Block, BlockType, Box, Location, QualityFlag, Span

_LINE_END = re.compile(r"\r\n?|\n")
_BLANK = re.compile(r"\s*")
_LINE = re.compile(r"[^\r\n]+")


class Extent(NamedTuple):
    """The characters `[start, end)` of a flow."""

    start: int
    end: int


class Placed(NamedTuple):
    """Where a block stands in the flow."""

    block: Block
    extent: Extent
    # The rest are a table's: its title and notes, all of it that is above its data, its header rows and its other rows.
    caption: Extent | None = None
    head: Extent | None = None
    header: Sequence[Extent] = ()
    rows: Sequence[Extent] = ()


class Flow:
    """Neighbours in a Markdown or text file keep the white space between them; other blocks get a line feed."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self.placed: list[Placed] = []
        parts: list[str] = []
        length = 0
        for block in blocks:
            if self.placed:
                parts.append(_separator(self.placed[-1].block, block))
                length += len(parts[-1])
            caption = None
            if written := _caption_text(block):
                caption = Extent(length, length + len(written))
                parts.append(written + "\n")
                length = caption.end + 1
            parts.append(block.text)
            extent = Extent(length, length + len(parts[-1]))
            length = extent.end
            self.placed.append(self._place_table(block, extent, caption) if block.table.rows else Placed(block, extent))
        self.text = "".join(parts)
        # Whether each block is an exact slice of a Markdown or text file.
        self.is_sliced = blocks[0].location.HasField("span")
        self._ends = [placed.extent.end for placed in self.placed]

    def quote(self, extents: Sequence[Extent]) -> str:
        """A line for each extent. But cells of one row stay on one line, unless each has to be a slice of the file."""
        parts = [self.text[start:end] for start, end in extents]
        for index, (before, after) in enumerate(pairwise(extents)):
            is_one_row = parts[index].endswith("|") and self.text.find("\n", before.end, after.start) < 0
            parts[index] += "\n" if self.is_sliced or not is_one_row else " " * (self.text[after.start] != " ")
        return "".join(parts)

    def is_blank(self, start: int, end: int) -> bool:
        return _BLANK.fullmatch(self.text, start, end) is not None

    def blocks(self, extents: Sequence[Extent]) -> list[Block]:
        return [placed.block for extent in extents for placed in self._within(extent)]

    def locations(self, extents: Sequence[Extent]) -> list[Location]:
        if self.is_sliced:
            return [location for extent in extents for location in self._spans(extent)]
        places = (place for extent in extents for placed in self._within(extent) for place in _places(placed, extent))
        return [place for place, _ in groupby(places)]

    def _place_table(self, block: Block, extent: Extent, caption: Extent | None) -> Placed:
        table = block.table
        if table.title_location.HasField("span") and self.placed and _adjoins(self.placed[-1].block, block):
            # In Markdown the title and notes are the paragraphs just above, so they are in the flow already.
            top = table.title_location.span.start
            if paragraphs := list(takewhile(lambda one: one.block.location.span.end > top, reversed(self.placed))):
                inset = max(0, top - paragraphs[-1].block.location.span.start)
                caption = Extent(paragraphs[-1].extent.start + inset, paragraphs[0].extent.end)
        count = table.header_row_count
        if block.location.HasField("span") and not _is_corrected(block):
            shift = extent.start - block.location.span.start
            rows = [Extent(row.location.span.start + shift, row.location.span.end + shift) for row in table.rows]
        else:
            rows = [
                Extent(extent.start + line.start(), extent.start + line.end()) for line in _LINE.finditer(block.text)
            ]
            # The delimiter line is no row.
            del rows[count : count + len(rows) - len(table.rows)]
        above = block.text[: rows[count].start - extent.start] if count < len(rows) else block.text
        head = Extent(extent.start, extent.start + len(above.rstrip())) if above.strip() else None
        return Placed(block, extent, caption, head, rows[:count], rows[count:])

    def _within(self, extent: Extent) -> Iterator[Placed]:
        for index in range(bisect.bisect_right(self._ends, extent.start), len(self.placed)):
            placed = self.placed[index]
            if (
                placed.caption if _caption_text(placed.block) and placed.caption else placed.extent
            ).start >= extent.end:
                return
            yield placed

    def _spans(self, extent: Extent) -> list[Location]:
        found: list[Location] = []
        previous = None
        for placed in self._within(extent):
            if _is_corrected(placed.block):
                found += _places(placed, extent)
                previous = None
                continue
            origin = placed.block.location
            shift = origin.span.start - placed.extent.start
            start, end = max(extent.start, placed.extent.start), min(extent.end, placed.extent.end)
            if previous and _adjoins(previous, placed.block):
                found[-1].span.end = end + shift
            else:
                line = origin.line + self._line_number(start) - self._line_number(placed.extent.start)
                span = Span(start=start + shift, end=end + shift)
                found.append(Location(line=line, span=span, message=origin.message, attachment=origin.attachment))
            previous = placed.block
        return found

    def _line_number(self, offset: int) -> int:
        return bisect.bisect_right(self._line_starts, offset)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [line_end.end() for line_end in _LINE_END.finditer(self.text)]


def _is_corrected(block: Block) -> bool:
    """Its text is then no slice of the original, so a part of it has the place of the whole block or row."""
    return QualityFlag.QUALITY_FLAG_CORRECTED in block.quality_flags


def _adjoins(before: Block, block: Block) -> bool:
    """Whether nothing but `space_before` lies between the two in the original."""
    gap = block.location.span.start - before.location.span.end
    return block.location.HasField("span") and gap == len(block.space_before)


def _separator(before: Block, block: Block) -> str:
    """A blank line tells where one record's fields end."""
    if _adjoins(before, block):
        return block.space_before
    return "\n\n" if before.type == BlockType.BLOCK_TYPE_RECORD else "\n"


def _caption_text(block: Block) -> str:
    """A table's title and notes, unless they are blocks of their own."""
    if not block.table.rows or block.location.HasField("span"):
        return ""
    return "\n".join(filter(None, ["" if block.table.title_made_up else block.table.title, *block.table.notes]))


def _places(placed: Placed, extent: Extent) -> Iterator[Location]:
    """Where the pieces of a block within `extent` stand: for a table, its caption, header rows and other rows."""
    block, table = placed.block, placed.block.table
    if not table.rows:
        starts = [placed.extent.start + offset for offset in (0, *(rest.offset for rest in block.continuations))]
        pieces = [Extent(*ends) for ends in pairwise([*starts, placed.extent.end])]
        places = [block.location, *(rest.location for rest in block.continuations)]
        yield from [places[index] for index in _touched(pieces, extent)] or places[:1]
        return
    if placed.caption and _touched([placed.caption], extent):
        yield table.title_location if table.title_location.ByteSize() else block.location
    first_row = table.header_row_count
    for lines, first in ((placed.header, 0), (placed.rows, first_row)):
        rows = (table.rows[first + index].location for index in _touched(lines, extent))
        known = (location if location.ByteSize() else block.location for location in rows)
        for _, together in groupby(known, key=lambda at: (at.page, at.sheet, at.slide, at.paragraph)):
            yield _covering(list(together))


def _touched(lines: Sequence[Extent], extent: Extent) -> range:
    return range(
        bisect.bisect_right(lines, extent.start, key=lambda line: line.end),
        bisect.bisect_left(lines, extent.end, key=lambda line: line.start),
    )


def _covering(rows: list[Location]) -> Location:
    """One location for consecutive rows of one page or sheet."""
    merged = Location()
    merged.CopyFrom(rows[0])
    if merged.cell_range and len(rows) > 1:
        merged.cell_range = f"{rows[0].cell_range.split(':')[0]}:{rows[-1].cell_range.split(':')[-1]}"
    if merged.HasField("span"):
        merged.span.end = rows[-1].span.end
    if boxes := [row.box for row in rows if row.HasField("box")]:
        merged.box.CopyFrom(
            Box(
                left=min(box.left for box in boxes),
                top=min(box.top for box in boxes),
                right=max(box.right for box in boxes),
                bottom=max(box.bottom for box in boxes),
            )
        )
    return merged
