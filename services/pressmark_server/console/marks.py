"""Where each finding stands, in the original and in the parse result. Findings are numbered from 1."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce
from itertools import accumulate
from typing import NamedTuple

from pressmark.v1.content_pb2 import Block, Box, Finding, Location
from pressmark_server.evaluation.measures import letters
from pressmark_server.parse.descriptions import locations_in
from pressmark_server.parse.mail import attachment_line

# How many blocks and rows of tables are sent to the browser at a time: some ten screens.
PART_SIZE = 200
_COUNTED = ("page", "slide", "line", "paragraph", "message", "record")


class Area(NamedTuple):
    """Rows and columns of a sheet, counted from 0."""

    rows: range
    columns: range


@dataclass
class Piece:
    """A block, or some rows of a long table, with the findings that stand in it."""

    block: Block
    rows: range
    findings: list[int] = field(default_factory=list)
    row_findings: dict[int, list[int]] = field(default_factory=dict)


def area_of(cell_range: str) -> Area:
    corners = re.findall(r"([A-Z]+)(\d+)", cell_range)
    rows = [int(digits) for _, digits in corners]
    columns = [reduce(lambda sum_, letter: 26 * sum_ + ord(letter) - 64, name, 0) for name, _ in corners]
    return Area(*(range(min(numbers, default=1) - 1, max(numbers, default=0)) for numbers in (rows, columns)))


def parts_of(blocks: Sequence[Block], findings: Sequence[Finding]) -> list[list[Piece]]:
    pieces = {
        (block.id, start): Piece(block, range(start, min(start + PART_SIZE, len(block.table.rows))))
        for block in blocks
        for start in range(0, len(block.table.rows) or 1, PART_SIZE)
    }
    for number, finding in enumerate(findings, 1):
        if place := next(_places(blocks, finding), None):
            block_id, row = place
            piece = pieces[block_id, (row or 0) // PART_SIZE * PART_SIZE]
            piece.findings.append(number)
            if row is not None:
                piece.row_findings.setdefault(row, []).append(number)
    parts: list[list[Piece]] = [[]]
    size = 0
    for piece in pieces.values():
        if size >= PART_SIZE:
            parts.append([])
            size = 0
        parts[-1].append(piece)
        size += len(piece.rows) or 1
    return parts


def boxes_on(number: int, size: Box, findings: Sequence[Finding]) -> list[tuple[int, Box]]:
    """The findings that name this page or slide. One with no box takes all of it."""
    places = enumerate((finding.location for finding in findings), 1)
    here = ((finding, at) for finding, at in places if number in (at.page, at.slide) and not at.attachment)
    return [(finding, at.box if at.HasField("box") else size) for finding, at in here]


def lines_of(lines: Sequence[str], blocks: Sequence[Block], findings: Sequence[Finding]) -> dict[int, range]:
    """For an original that has no fixed places: the lines, from 0, that have the words of each finding's block or row.

    Words that stand in several places are not marked, since the mark might be on the wrong one.
    """
    # Spaces, bullets, hyphens and forms of a character differ between an original and its parse result.
    bare = [letters(line) for line in lines]
    shown, ends = "".join(bare), list(accumulate(map(len, bare)))
    # The lines may stop short of the place that is meant.
    read = letters("".join(block.text for block in blocks))
    found = {}
    for number, finding in enumerate(findings, 1):
        passage = letters(_passage(blocks, finding))
        if passage and shown.count(passage) == 1 and read.count(passage) <= 1:
            start = shown.index(passage)
            found[number] = range(bisect_right(ends, start), bisect_right(ends, start + len(passage) - 1) + 1)
    return found


def _passage(blocks: Sequence[Block], finding: Finding) -> str:
    if attachment := finding.location.attachment:
        return attachment_line(attachment.partition("/")[0])
    for block_id, row in _places(blocks, finding):
        block = next(block for block in blocks if block.id == block_id)
        return block.text if row is None else "".join(cell.text for cell in block.table.rows[row].cells)
    return ""


def _places(blocks: Sequence[Block], finding: Finding) -> Iterator[tuple[str, int | None]]:
    """The blocks that it stands in, each with the row if it is about one."""
    at = finding.location
    if finding.block_id:
        for block in blocks:
            if block.id == finding.block_id:
                yield block.id, finding.row - 1 if 0 < finding.row <= len(block.table.rows) else None
    elif at.ByteSize():
        yield from ((block.id, None) for block in blocks if block.location == at)
        for block in blocks:
            yield from ((block.id, index) for index, row in enumerate(block.table.rows) if _is_in(at, row.location))
            if any(_is_in(at, place) for place in (*locations_in(block), block.table.title_location)):
                yield block.id, None


def _is_in(spot: Location, place: Location) -> bool:
    if (spot.attachment, spot.sheet) != (place.attachment, place.sheet):
        return False
    if spot.HasField("span"):
        return spot.span.start < place.span.end and place.span.start < spot.span.end
    if spot.cell_range:
        pairs = zip(area_of(spot.cell_range), area_of(place.cell_range), strict=True)
        return all(one.start < other.stop and other.start < one.stop for one, other in pairs)
    if any(getattr(spot, name) not in (0, getattr(place, name)) for name in _COUNTED):
        return False
    # By its middle, because the boxes of neighbouring lines overlap.
    x, y, box = (spot.box.left + spot.box.right) / 2, (spot.box.top + spot.box.bottom) / 2, place.box
    return not spot.HasField("box") or (box.left <= x <= box.right and box.top <= y <= box.bottom)
