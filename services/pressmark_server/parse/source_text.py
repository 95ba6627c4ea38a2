"""Blocks that are exact slices of a text file, for the Markdown and plain-text readers."""

import bisect
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from pressmark.v1.content_pb2 import (
    Block,
    BlockType,
    Finding,
    Location,
    ParsedDocument,
    Span,
    Table,
    TableCell,
    TableQuality,
    TableRow,
)
from pressmark_server.parse.captions import is_caption, is_term
from pressmark_server.parse.front_matter import read_front_matter
from pressmark_server.parse.removals import record_removal
from pressmark_server.parse.slices import LINE_END

Range = tuple[int, int]

# No heading is this long: it is a paragraph with a rule under it, and would be copied into every block below.
_LONGEST_HEADING = 1000
# A table's title or unit line is one short line.
_LONGEST_CAPTION = 200

_TYPES = {
    "heading_open": BlockType.BLOCK_TYPE_HEADING,
    "bullet_list_open": BlockType.BLOCK_TYPE_LIST,
    "ordered_list_open": BlockType.BLOCK_TYPE_LIST,
    "table_open": BlockType.BLOCK_TYPE_TABLE,
    "fence": BlockType.BLOCK_TYPE_CODE,
    "code_block": BlockType.BLOCK_TYPE_CODE,
}
# Dashes under a sentence, several lines or a page number are meant as a rule, though Markdown makes a heading.
_ABOVE_A_RULE = re.compile(r"[。；，]|\w \w+\.$|\n|^\d{1,3}$")
_HTML_TABLE = re.compile(
    r"(?:<html>\s*<body>\s*)?<table\b(?!.*<table\b).*</table>(?:\s*</body>\s*</html>)?", re.I | re.S
)
_HTML_ROW = re.compile(r"<tr\b", re.I)
_HTML_CELL = re.compile(r"<t[dh]\b[^<>]*>", re.I)
_ROW_SPAN = re.compile(r"rowspan\W{1,3}(\d{1,4})", re.I)
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_AMOUNT = re.compile(r"\W*(?!(?:19|20)\d\d\W*$)\d[\d.,]*\W*")
# Periods, currencies and units make up to this many rows of a header.
_MOST_HEADER_ROWS = 5
# A table of more characters than this is cut into chunks, which parts a merged cell from the rows that it covers.
_LONGEST_WHOLE_TABLE = 600
_MARKUP = re.compile(r"[*_`\[<&\\~\n]")
_INLINE = MarkdownIt("commonmark").enable("strikethrough")
# A line that leads in with a colon, or a name of a line or two that is no sentence.
_INTRODUCES = re.compile(r"[^\r\n]+[:：]|(?=\w)(?:[^\r\n。，；！？.,;!?]{4,50}+(?:\r\n?|\n|$)){1,3}")


class SourceText:
    """A text file as `parser` divides it. The parser need only know block rules.

    `mark_up` may add Markdown to what the parser sees, within the lines as they are.
    """

    def __init__(self, text: str, parser: MarkdownIt, mark_up: Callable[[str], str] = str) -> None:
        self.text = text
        self._line_starts = [0, *(line_end.end() for line_end in LINE_END.finditer(text)), len(text)]
        self._metadata, self._body_start = read_front_matter(text)
        # Blank lines stand in for the front matter, so that the parser's line numbers are the file's.
        skipped = "\n" * len(LINE_END.findall(text, 0, self._body_start))
        self._tokens = parser.parse(skipped + mark_up(text[self._body_start :]))

    def elements(self) -> Iterator[list[Token]]:
        """The tokens of each top-level element."""
        starts = [index for index, token in enumerate(self._tokens) if token.level == 0 and token.nesting >= 0]
        return (self._tokens[start:stop] for start, stop in pairwise([*starts, len(self._tokens)]))

    def range_of(self, token: Token) -> Range:
        first, stop = token.map or (0, 0)
        return self._line_starts[first], self._line_starts[min(stop, len(self._line_starts) - 1)]

    def document(self, left_out: Sequence[Range] = ()) -> ParsedDocument:
        """The file without the sorted ranges in `left_out`. An element that holds one becomes several blocks."""
        document = ParsedDocument(metadata=self._metadata)
        blocks: list[Block] = []
        if self._metadata is None:
            blocks += self._block(BlockType.BLOCK_TYPE_PARAGRAPH, 0, self._body_start)
            document.findings.append(
                Finding(
                    kind="malformed_front_matter",
                    message="The front matter is not plain YAML or TOML with keys and values, so it was read as text.",
                    next_action="Correct it if its lines are meant as metadata.",
                    location=Location(line=1),
                )
            )
        elif self._body_start:
            record_removal(document, "front_matter", location=self.location(0, self._body_start))
        for tokens in self.elements():
            if tokens[0].type != "hr":
                blocks += self._element(tokens, left_out)
        for index, block in enumerate(blocks):
            if index and self._adjoin(blocks[index - 1], block):
                block.space_before = self.text[blocks[index - 1].location.span.end : block.location.span.start]
            if block.type == BlockType.BLOCK_TYPE_TABLE:
                self._name_table(block, blocks[max(0, index - 3) : index])
        document.blocks.extend(blocks)
        return document

    def _element(self, tokens: list[Token], left_out: Sequence[Range]) -> list[Block]:
        opening = tokens[0]
        whole = self.range_of(opening)
        parts = list(_without(whole, left_out))
        kind = _TYPES.get(opening.type, BlockType.BLOCK_TYPE_PARAGRAPH)
        is_heading = kind == BlockType.BLOCK_TYPE_HEADING
        if is_heading or (kind == BlockType.BLOCK_TYPE_TABLE and parts != [whole]):
            kind = BlockType.BLOCK_TYPE_PARAGRAPH
        blocks = [block for part in parts for block in self._block(kind, *part)]
        if not blocks:
            return []
        block = blocks[0]
        if is_heading:
            if not tokens[1].content:
                return []
            if (
                parts[0][0] == whole[0]
                and len(tokens[1].content) <= _LONGEST_HEADING
                and not (opening.markup == "-" and _ABOVE_A_RULE.search(tokens[1].content))
                and (title := plain_words(tokens[1].content))
            ):
                block.type = BlockType.BLOCK_TYPE_HEADING
                block.heading_level = int(opening.tag[1])
                block.heading_path.append(title)
        elif kind == BlockType.BLOCK_TYPE_TABLE:
            self._fill_table(block, tokens)
        elif opening.type == "html_block" and parts == [whole] and _HTML_TABLE.fullmatch(block.text):
            self._fill_html_table(block)
        elif kind == BlockType.BLOCK_TYPE_CODE:
            block.code_language = next(iter(opening.info.split()), "")
        elif opening.type == "paragraph_open" and block.text.startswith("!["):
            image, *others = _inline(tokens[1].content)
            if image.type == "image" and not others:
                block.type = BlockType.BLOCK_TYPE_IMAGE
                block.image.alt_text = plain_words(image.content)
        return blocks

    def _block(self, kind: BlockType.ValueType, start: int, end: int) -> list[Block]:
        """The range as a block without the white space around it, or nothing if it is blank. Code keeps its indent."""
        text = self.text[start:end].rstrip()
        end = start + len(text)
        if kind != BlockType.BLOCK_TYPE_CODE:
            text = text.lstrip()
        return [Block(type=kind, text=text, location=self.location(end - len(text), end))] if text else []

    def location(self, start: int, end: int) -> Location:
        return Location(line=bisect.bisect_right(self._line_starts, start), span=Span(start=start, end=end))

    def _adjoin(self, before: Block, after: Block) -> bool:
        return not self.text[before.location.span.end : after.location.span.start].strip()

    def _fill_table(self, block: Block, tokens: list[Token]) -> None:
        table, widths = block.table, set[int]()
        for token in tokens:
            if token.type == "tr_open":
                start, end = self.range_of(token)
                line = self.text[start:end]
                row = table.rows.add(location=self.location(end - len(line.lstrip()), start + len(line.rstrip())))
                widths.add(len(_CELL_BORDER.findall(line.strip().removeprefix("|").rstrip("| \t"))) + 1)
            elif token.type == "inline":
                row.cells.append(TableCell(text=plain_words(token.content)))
        table.header_row_count = _header_row_count(table)
        if max(widths) > len(table.rows[0].cells):
            # Values past the last column are in the text alone, and the others may be under the wrong names.
            table.quality = TableQuality.TABLE_QUALITY_HEADER_DOUBTFUL

    def _fill_html_table(self, block: Block) -> None:
        """Each row is the markup from its <tr> to the next one."""
        table, offset = block.table, block.location.span.start
        starts = [row.start() for row in _HTML_ROW.finditer(block.text)]
        rows = [block.text[start:end].rstrip() for start, end in pairwise([*starts, len(block.text)])]
        if not rows:
            return
        block.type = BlockType.BLOCK_TYPE_TABLE
        for start, markup in zip(starts, rows, strict=True):
            cells = [TableCell(text=plain_words(cell).strip()) for cell in _HTML_CELL.split(markup)[1:]]
            table.rows.add(cells=cells, location=self.location(offset + start, offset + start + len(markup)))
        marked = next((index for index, markup in enumerate(rows) if "<td" in markup.lower()), 0)
        table.header_row_count = min(max(1, marked, *map(int, _ROW_SPAN.findall(rows[0]))), len(rows) - 1)
        spans = (int(span) for markup in rows[table.header_row_count :] for span in _ROW_SPAN.findall(markup))
        if len(block.text) > _LONGEST_WHOLE_TABLE and max(spans, default=1) > 1:
            table.quality = TableQuality.TABLE_QUALITY_MERGES_UNRESOLVED

    def _name_table(self, block: Block, above: list[Block]) -> None:
        """Notes the title and unit lines just above a table. They also stay paragraphs, so that offsets stay exact."""
        table, top = block.table, block
        for paragraph in reversed(above):
            text = paragraph.text
            if paragraph.type != BlockType.BLOCK_TYPE_PARAGRAPH or len(text) > _LONGEST_CAPTION or table.title:
                break
            lines = [plain_words(line) for line in LINE_END.split(text)]
            is_bold = text.startswith("**") and LINE_END.split(text)[0].endswith("**")
            titled = not is_term(lines[0]) and (is_bold or is_caption(lines[0]) or _INTRODUCES.fullmatch(text))
            if not self._adjoin(paragraph, top) or not (titled or is_term(lines[-1])):
                break
            if not is_term(lines[0]):
                table.title = lines.pop(0)
            table.notes[:] = [*lines, *table.notes]
            top = paragraph
        if top is not block:
            table.title_location.CopyFrom(self.location(top.location.span.start, above[-1].location.span.end))


def _header_row_count(table: Table) -> int:
    """Markdown allows one. Converters put the rest under it, with no label in the first column and no amounts."""
    first, *rows = table.rows[: _MOST_HEADER_ROWS + 1]
    count = 1
    names = sum(bool(cell.text) for cell in first.cells)
    may_go_on = names < len(first.cells) or any(map(_has_amount, rows))
    for row in rows[:-1] if may_go_on else ():
        # Under a first row that is blank or only a title, the names of the columns do have a first cell.
        is_full = len(row.cells) > 2 and all(cell.text for cell in row.cells)
        has_the_names = count == 1 and (not names or (names == 1 and is_full))
        if _has_amount(row) or (row.cells[0].text and not has_the_names):
            break
        count += 1
    return count


def _has_amount(row: TableRow) -> bool:
    return any(_AMOUNT.fullmatch(cell.text) for cell in row.cells)


def _without(whole: Range, holes: Sequence[Range]) -> Iterator[Range]:
    start, end = whole
    index = bisect.bisect_right(holes, start, key=lambda hole: hole[1])
    while index < len(holes) and holes[index][0] < end:
        if holes[index][0] > start:
            yield start, holes[index][0]
        start = holes[index][1]
        index += 1
    if start < end:
        yield start, end


def _inline(markdown: str) -> list[Token]:
    return _INLINE.parseInline(markdown)[0].children or []


def plain_words(markdown: str) -> str:
    """The words of a line of Markdown, without emphasis, link targets, tags and comments."""
    if not _MARKUP.search(markdown):
        return markdown
    words = []
    for token in _inline(markdown):
        if token.type.endswith("break") or token.content.startswith("<br"):
            words.append(" ")
        elif token.type != "html_inline":
            words.append(token.content)
    return " ".join("".join(words).split())
