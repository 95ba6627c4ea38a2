"""Blocks that are exact slices of a text file, for the Markdown and plain-text readers."""

import bisect
import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from pressmark.v1.content_pb2 import Block, BlockType, Finding, Location, ParsedDocument, Span, TableCell
from pressmark_server.parse.front_matter import read_front_matter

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
_ENDS_AN_ANSWER = (BlockType.BLOCK_TYPE_HEADING, BlockType.BLOCK_TYPE_TABLE)
# Exactly the line ends that markdown-it counts, unlike `str.splitlines`.
_LINE_END = re.compile(r"\r\n?|\n")
_MARKUP = re.compile(r"[*_`\[<&\\~\n]")
_INLINE = MarkdownIt("commonmark").enable("strikethrough")
_LABEL = r"[ \t\u3000]{{0,8}}[*_]{{0,2}}(?:{})[ ]?\d{{0,3}}[*_]{{0,2}}[ ]?[:：]"
_QUESTION = re.compile(r"(?<![^\r\n])" + _LABEL.format("Q|Question|问|问题|問|問題"), re.IGNORECASE)
_ANSWER = re.compile(r"(?<![^\s?？*])" + _LABEL.format("A|Answer|答|答案|回答"), re.IGNORECASE)
_TABLE_TITLE = re.compile(r"[*_]*(?:附?表\s*[\d一二三四五六七八九十:：]|Table\s*[\d:])", re.IGNORECASE)
_TABLE_NOTE = re.compile(
    r"[*_(（]*(?:(?:\w{0,4}单位|币种|Units?|Currency)\s*[:：]|(?:\w+ ){0,2}in (?:thousands|millions|billions))",
    re.IGNORECASE,
)


class SourceText:
    """A text file as `parser` divides it. The parser need only know block rules."""

    def __init__(self, text: str, parser: MarkdownIt) -> None:
        self.text = text
        self._line_starts = [0, *(line_end.end() for line_end in _LINE_END.finditer(text)), len(text)]
        self._metadata, self._body_start = read_front_matter(text)
        # Blank lines stand in for the front matter, so that the parser's line numbers are the file's.
        skipped = "\n" * len(_LINE_END.findall(text, 0, self._body_start))
        self._tokens = parser.parse(skipped + text[self._body_start :])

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
                    message="The front matter is not plain YAML with keys and values, so it was read as text.",
                    next_action="Correct it if its lines are meant as metadata.",
                    location=Location(line=1),
                )
            )
        for tokens in self.elements():
            if tokens[0].type != "hr":
                blocks += self._element(tokens, left_out)
        blocks = list(self._pair_questions(blocks))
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
                and (title := _plain(tokens[1].content))
            ):
                block.type = BlockType.BLOCK_TYPE_HEADING
                block.heading_level = int(opening.tag[1])
                block.heading_path.append(title)
        elif kind == BlockType.BLOCK_TYPE_TABLE:
            self._fill_table(block, tokens)
        elif kind == BlockType.BLOCK_TYPE_CODE:
            block.code_language = next(iter(opening.info.split()), "")
        elif opening.type == "paragraph_open" and block.text.startswith("!["):
            image, *others = _inline(tokens[1].content)
            if image.type == "image" and not others:
                block.type = BlockType.BLOCK_TYPE_IMAGE
                block.image.alt_text = _plain(image.content)
        return blocks

    def _block(self, kind: BlockType.ValueType, start: int, end: int) -> list[Block]:
        """The range as a block without the white space around it, or nothing if it is blank. Code keeps its indent."""
        text = self.text[start:end].rstrip()
        end = start + len(text)
        if kind != BlockType.BLOCK_TYPE_CODE:
            text = text.lstrip()
        return [Block(type=kind, text=text, location=self._location(end - len(text), end))] if text else []

    def _location(self, start: int, end: int) -> Location:
        return Location(line=bisect.bisect_right(self._line_starts, start), span=Span(start=start, end=end))

    def _adjoin(self, before: Block, after: Block) -> bool:
        return not self.text[before.location.span.end : after.location.span.start].strip()

    def _fill_table(self, block: Block, tokens: list[Token]) -> None:
        table = block.table
        table.header_row_count = 1
        for token in tokens:
            if token.type == "tr_open":
                start, end = self.range_of(token)
                line = self.text[start:end]
                row = table.rows.add(location=self._location(end - len(line.lstrip()), start + len(line.rstrip())))
            elif token.type == "inline":
                row.cells.append(TableCell(text=_plain(token.content)))

    def _name_table(self, block: Block, above: list[Block]) -> None:
        """Notes the title and unit lines just above a table. They also stay paragraphs, so that offsets stay exact."""
        table, top = block.table, block
        for paragraph in reversed(above):
            text = paragraph.text
            if paragraph.type != BlockType.BLOCK_TYPE_PARAGRAPH or len(text) > _LONGEST_CAPTION or table.title:
                break
            lines = _LINE_END.split(text)
            titled = _TABLE_TITLE.match(text) or (text.startswith("**") and lines[0].endswith("**"))
            if not self._adjoin(paragraph, top) or not (titled or _TABLE_NOTE.match(lines[-1])):
                break
            if titled or not _TABLE_NOTE.match(text):
                table.title = _plain(lines.pop(0))
            table.notes[:] = [*map(_plain, lines), *table.notes]
            top = paragraph
        if top is not block:
            table.title_location.CopyFrom(self._location(top.location.span.start, above[-1].location.span.end))

    def _pair_questions(self, blocks: list[Block]) -> Iterator[Block]:
        """A question and all that follows it, up to the next question, heading, rule or table, become one block."""
        run: list[Block] = []
        for block in chain.from_iterable(map(self._split_at_questions, blocks)):
            if run and (_asks(block) or block.type in _ENDS_AN_ANSWER or not self._adjoin(run[-1], block)):
                yield from self._pair(run)
                run = []
            if run or _asks(block):
                run.append(block)
            else:
                yield block
        yield from self._pair(run)

    def _split_at_questions(self, block: Block) -> list[Block]:
        if block.type != BlockType.BLOCK_TYPE_PARAGRAPH:
            return [block]
        span = block.location.span
        starts = [question.start() for question in _QUESTION.finditer(self.text, span.start + 1, span.end)]
        if not starts:
            return [block]
        return [part for cut in pairwise([span.start, *starts, span.end]) for part in self._block(block.type, *cut)]

    def _pair(self, run: list[Block]) -> list[Block]:
        if not any(_ANSWER.search(block.text) for block in run[:2]):
            return run
        return self._block(BlockType.BLOCK_TYPE_FAQ, run[0].location.span.start, run[-1].location.span.end)


def _asks(block: Block) -> bool:
    return block.type == BlockType.BLOCK_TYPE_PARAGRAPH and _QUESTION.match(block.text) is not None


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


def _plain(markdown: str) -> str:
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
