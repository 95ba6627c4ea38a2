"""Paragraphs and headings from the pieces of text on PDF pages, which come in the order in which they were drawn."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, groupby, pairwise
from statistics import median

from pressmark.v1.content_pb2 import Block, BlockType, Box, Location
from pressmark_server.parse.outline import heading

# Distances are in font sizes, and come from common typesetting rather than from any set of files.
# Word spaces stay below this even in justified text; a wider gap parts columns or table cells.
COLUMN_GAP = 1.5
# Lines of a paragraph are this far apart at most, which is double spacing.
MAX_LINE_PITCH = 2.4
# Space between paragraphs makes the pitch this many times the page's usual one.
PARAGRAPH_PITCH_RATIO = 1.25
# A line that stops this far short of its neighbour, at the end of a sentence, ends its paragraph.
SHORT_LINE = 2
# A line with room for more than this, and under half as long as it could be, was broken on purpose.
LONGEST_WORD = 8
# Sizes within this ratio are one size, since fonts of one size differ in height. 12 points over 10 is a heading.
SIZE_RATIO = 1.17
MAX_HEADING_CHARACTERS = 120
MAX_HEADING_LEVEL = 6
# Side by side, this many pairs of lines, each this share of the page wide, are columns of prose and not a table.
MIN_COLUMN_LINES = 3
MIN_COLUMN_SHARE_OF_PAGE = 0.25

_WIDE = re.compile(r"[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]")
_ITEM_START = re.compile(
    r"[•●○■□▪◆◇►➢✓·\uf000-\uf0ff]|[-–*]\s|\(?\d{1,2}[.)]\s|[（(]?[\d一二三四五六七八九十]{1,3}[、）]|第\S{1,5}[章节条]\s"
)
_SENTENCE_END = re.compile(r"[.!?:。！？：；][\"”’)）]?$")
_BROKEN_WORD = re.compile(r"[a-z]-$")


@dataclass
class Line:
    text: str
    location: Location
    size: float
    is_turned: bool = False
    has_cells: bool = False

    @property
    def box(self) -> Box:
        return self.location.box


Paragraph = list[Line]


def page_paragraphs(pieces: list[Line], page_width: float) -> list[Paragraph]:
    lines = _join_rows(_untangle_columns([piece for piece in pieces if not piece.is_turned], page_width))
    pitches = [pitch for above, below in pairwise(lines) if 0.8 < (pitch := _pitch(above, below)) <= MAX_LINE_PITCH]
    max_pitch = min(median(pitches or [1.2]) * PARAGRAPH_PITCH_RATIO, MAX_LINE_PITCH)
    paragraphs: list[Paragraph] = []
    for line in lines:
        if paragraphs and _continues(paragraphs[-1], line, max_pitch):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return paragraphs + [[piece] for piece in pieces if piece.is_turned]


def to_blocks(paragraphs: list[Paragraph]) -> list[Block]:
    """Short paragraphs in large type are headings, ranked by size."""
    characters: Counter[int] = Counter()
    for paragraph in paragraphs:
        characters[round(_size(paragraph))] += sum(len(line.text) for line in paragraph)
    body_size = median(characters.elements())
    texts = [_text(paragraph, margin) for paragraph, margin in zip(paragraphs, _margins(paragraphs), strict=True)]
    headings = {
        index: paragraph
        for index, paragraph in enumerate(paragraphs)
        if _size(paragraph) >= body_size * SIZE_RATIO and _reads_as_heading(paragraph, texts[index])
    }
    ranks = _heading_sizes(list(headings.values()))
    blocks = []
    for index, (paragraph, text) in enumerate(zip(paragraphs, texts, strict=True)):
        if index in headings:
            block = heading(text, 1 + sum(_size(paragraph) * SIZE_RATIO < size for size in ranks))
        else:
            block = Block(type=BlockType.BLOCK_TYPE_PARAGRAPH, text=text)
        block.location.CopyFrom(_around(paragraph))
        blocks.append(block)
    return blocks


def _untangle_columns(pieces: list[Line], page_width: float) -> list[Line]:
    """Most programs draw one column after the other. Where two were drawn row by row, puts the left one first."""
    starts = [
        right.box.left
        for left, right in pairwise(pieces)
        if _same_row(left, right)
        and right.box.left - left.box.right > COLUMN_GAP * left.size
        and min(piece.box.right - piece.box.left for piece in (left, right)) > MIN_COLUMN_SHARE_OF_PAGE * page_width
    ]
    if len(starts) < MIN_COLUMN_LINES:
        return pieces
    gutter = min(starts) - 1
    ordered: list[Line] = []
    right_column: list[Line] = []
    for piece in pieces:
        if piece.box.left < gutter < piece.box.right:
            ordered += [*right_column, piece]
            right_column = []
        else:
            (ordered if piece.box.left < gutter else right_column).append(piece)
    return ordered + right_column


def _same_row(left: Line, right: Line) -> bool:
    overlap = min(left.box.bottom, right.box.bottom) - max(left.box.top, right.box.top)
    return overlap > min(left.size, right.size) / 3 and right.box.left >= left.box.right - left.size


def _join_rows(pieces: list[Line]) -> list[Line]:
    lines: list[Line] = []
    for piece in pieces:
        if not lines or not _same_row(lines[-1], piece):
            lines.append(piece)
            continue
        line = lines[-1]
        gap = (piece.box.left - line.box.right) / max(line.size, piece.size)
        apart = gap > COLUMN_GAP and not _ITEM_START.fullmatch(line.text.strip() + " ") and len(line.text.strip()) > 1
        # The letters of a word all but touch; Chinese characters may be spaced out to fill a line.
        space = " " if gap > (0.5 if _WIDE.match(piece.text) or _WIDE.match(line.text[-1]) else 0.15) else ""
        size = max(line, piece, key=lambda part: len(part.text)).size
        lines[-1] = Line(
            line.text + space + piece.text, _around([line, piece]), size, has_cells=line.has_cells or apart
        )
    return lines


def _pitch(above: Line, below: Line) -> float:
    return (below.box.top + below.box.bottom - above.box.top - above.box.bottom) / 2 / max(above.size, below.size)


def _continues(paragraph: Paragraph, line: Line, max_pitch: float) -> bool:
    last = paragraph[-1]
    if line.box.left > last.box.right or line.box.right < last.box.left:
        return False
    if last.has_cells or line.has_cells:
        # The rows of a table stay together, however they are padded.
        return last.has_cells and line.has_cells and 0 < _pitch(last, line) <= 2 * MAX_LINE_PITCH
    if not 0 < _pitch(last, line) <= max_pitch or _ITEM_START.match(line.text.lstrip()):
        return False
    # A footnote mark makes its line taller, so a change of size counts for nothing in the middle of a sentence.
    if max(last.size, line.size) > SIZE_RATIO * min(last.size, line.size) and not line.text[0].islower():
        return False
    margin = max(line.box.right, paragraph[0].box.right)
    return not (_SENTENCE_END.search(last.text.rstrip()) and last.box.right < margin - SHORT_LINE * last.size)


def _text(paragraph: Paragraph, margin: float) -> str:
    """Lines that were broken only for want of room are joined. Table rows and short lines stay lines."""
    text = " ".join(paragraph[0].text.split())
    for above, line in pairwise(paragraph):
        words = " ".join(line.text.split())
        if _BROKEN_WORD.search(text[-2:]) and words[0].islower():
            text = text[:-1] + words
        elif above.has_cells or _stops_short(above, margin) or _are_labels(above, line):
            text += "\n" + words
        else:
            text += words if _WIDE.match(text[-1]) or _WIDE.match(words) or text.endswith("-") else " " + words
    return text


def _margins(paragraphs: list[Paragraph]) -> Iterator[float]:
    """How far each paragraph's lines could have run: as far as any line on the page that starts where they do."""
    for _, on_page in groupby(paragraphs, key=lambda paragraph: paragraph[0].location.page):
        page = list(on_page)
        ends: dict[int, float] = {}
        for line in chain.from_iterable(page):
            ends[round(line.box.left)] = max(line.box.right, ends.get(round(line.box.left), 0))
        yield from (max(ends[round(line.box.left)] for line in paragraph) for paragraph in page)


def _stops_short(line: Line, margin: float) -> bool:
    return margin - line.box.right > max(LONGEST_WORD * line.size, line.box.right - line.box.left)


def _are_labels(*lines: Line) -> bool:
    return all(re.match(r"\s*\w[\w ]{0,20}(?::\s|：)", line.text) for line in lines)


def _size(paragraph: Paragraph) -> float:
    return median(line.size for line in paragraph)


def _reads_as_heading(paragraph: Paragraph, text: str) -> bool:
    letters = sum(character.isalpha() for character in text)
    return (
        len(text) <= MAX_HEADING_CHARACTERS
        and letters >= max(2, len(text) / 2)
        and not text[0].islower()
        and not text.endswith((".", ",", ";", "。", "，", "；"))
        and not (paragraph[0].has_cells or paragraph[0].is_turned)
    )


def _heading_sizes(headings: list[Paragraph]) -> list[float]:
    """One size for each level, largest first. Nothing outranks the first page's largest heading, which is the title."""
    if not headings:
        return []
    sizes = [max(_size(found) for found in headings if found[0].location.page == headings[0][0].location.page)]
    for size in sorted(map(_size, headings), reverse=True):
        if size * SIZE_RATIO < sizes[-1]:
            sizes.append(size)
    return sizes[: MAX_HEADING_LEVEL - 1]


def _around(lines: list[Line]) -> Location:
    box = Box(
        left=min(line.box.left for line in lines),
        top=min(line.box.top for line in lines),
        right=max(line.box.right for line in lines),
        bottom=max(line.box.bottom for line in lines),
    )
    return Location(page=lines[0].location.page, box=box)
