"""Blocks from a tree of elements, in reading order."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from pressmark.v1.content_pb2 import Block, BlockType, Image, Location, Region
from pressmark_server.parse import pictures
from pressmark_server.parse.limits import check_cells
from pressmark_server.parse.outline import heading
from pressmark_server.parse.slices import joined
from pressmark_server.parse.table_headers import headed_tables
from pressmark_server.parse.tables import Cell, Grid, running_text, table_block
from pressmark_server.parse.web.questions import is_question
from pressmark_server.parse.web.regions import Regions
from pressmark_server.parse.web.tables import cells_of, holds_data, icon_of, is_drawn_row, rows_of, spans_of
from pressmark_server.parse.web.tree import BLOCK_TAGS, HEADINGS, Element, number_in

_PARAGRAPH, _LIST = BlockType.BLOCK_TYPE_PARAGRAPH, BlockType.BLOCK_TYPE_LIST
_STRUCK = ("del", "s", "strike")
_SPACE = re.compile(r"[ \t\r\n\f]+")
_PERMALINK = re.compile(r"[\s#¶§🔗\u200b]*|\[?(?:edit|编辑)\]?")
# Pictures that are no larger than this many pixels are icons, spacers and counters.
_LARGEST_ICON = 32
# So many of the things beside a picture show whether it stands in a line of text.
_NEIGHBOURS = 8
# The name or the value of a property fits on a line.
_LONGEST_PROPERTY = 200

# Text that runs on with its neighbours, or a block.
_Part = str | Block


class BlockReader:
    """`quote_mark` goes before each paragraph of a quotation."""

    def __init__(self, quote_mark: str = "") -> None:
        self._quote_mark = quote_mark
        self._anchor = ""
        self._regions = Regions()
        self._cells = 0

    def blocks(self, children: Sequence[Element | str]) -> list[Block]:
        blocks: list[Block] = []
        line: list[str] = []
        anchor = self._anchor
        for part in self._parts_of(children):
            if isinstance(part, str):
                anchor = anchor if line else self._anchor
                line += [part] if line or part.strip() else []
            else:
                blocks += [*self._paragraphs(line, anchor), part]
                line = []
        return [block for block in blocks + self._paragraphs(line, anchor) if block.type]

    def _paragraphs(self, parts: list[str], anchor: str) -> list[Block]:
        """Two line breaks in a row end a paragraph."""
        text = "\n".join(" ".join(line.split()) for line in "".join(parts).split("\n"))
        return [
            self._placed(Block(type=_PARAGRAPH, text=part), anchor) for part in re.split("\n\n+", text.strip()) if part
        ]

    def _placed(self, block: Block, anchor: str) -> Block:
        block.location.anchor, block.region = anchor, self._regions.current
        return block

    def _parts_of(self, children: Sequence[Element | str]) -> Iterator[_Part]:
        questions = [index for index, child in enumerate(children) if self._opens_a_pair(child)]
        for child in children[: questions[0]] if questions else children:
            if isinstance(child, str):
                yield _SPACE.sub(" ", child)
            else:
                yield from self._element(child)
        for start, stop in zip(questions, [*questions[1:], len(children)], strict=False):
            yield from self._pair(children[start], children[start + 1 : stop])

    def _opens_a_pair(self, child: Element | str) -> bool:
        """A question that is a heading stays one, and its answer stands under it."""
        if isinstance(child, str):
            return False
        asks = is_question(child) or (self._regions.current == Region.REGION_FAQ and child.tag in ("summary", "dt"))
        is_inline = child.tag not in BLOCK_TAGS and child.tag != "button"
        return asks and not (is_inline and not child.names) and not any(inner.tag in HEADINGS for inner in child.walk())

    def _pair(self, question: Element | str, rest: Sequence[Element | str]) -> Iterator[_Part]:
        assert isinstance(question, Element)
        self._note_anchor(question)
        asked = self._placed(Block(type=_PARAGRAPH, text=question.text()), self._anchor)
        blocks = self.blocks(rest)
        ends = (index for index, block in enumerate(blocks) if block.table.rows or block.heading_level)
        end = next(ends, len(blocks))
        if end:
            asked = joined([asked, *blocks[:end]], BlockType.BLOCK_TYPE_FAQ)
            asked.region = Region.REGION_FAQ
        yield from (asked, *blocks[end:])

    def _note_anchor(self, element: Element) -> None:
        self._anchor = element.get("id") or (element.get("name") if element.tag == "a" else "") or self._anchor

    def _element(self, element: Element) -> Iterator[_Part]:
        self._note_anchor(element)
        if element.tag in BLOCK_TAGS:
            with self._regions.inside(element):
                # A block with no type is only a break.
                yield from (Block(), *self._block_element(element))
        else:
            yield from self._inline(element)

    def _inline(self, element: Element) -> Iterator[_Part]:
        match element.tag:
            case "br":
                yield "\n"
            case "img":
                yield from self._image(element)
            case "input" if element.get("type") == "checkbox" and "disabled" in element.attributes:
                yield "[x] " if "checked" in element.attributes else "[ ] "
            case "sup" if re.match(r"[-−]?\d", element.text()):
                # 10^2 is not 102.
                yield f"^{element.text()}"
            case "a" if (
                element.get("href").startswith("#") and element.size < 9 and _PERMALINK.fullmatch(element.text())
            ):
                yield ""
            case tag if element.size and (tag in _STRUCK or "line-through" in element.get("style")):
                yield f"~~{element.text()}~~"
            case _:
                yield from self._parts_of(element.children)

    def _image(self, element: Element) -> Iterator[_Part]:
        alt = " ".join(element.get("alt").split())
        beside = element.parent.children[:_NEIGHBOURS] if element.parent else []
        in_a_line = any(isinstance(child, str) and child.strip() for child in beside)
        is_icon = any(0 < number_in(element.get(side), 0) <= _LARGEST_ICON for side in ("width", "height"))
        if alt and (is_icon or in_a_line):
            yield f" {alt} "
        elif alt or not (is_icon or in_a_line or "alt" in element.attributes):
            image = Image(alt_text=alt, id=pictures.keep_inline(element.get("src")))
            yield self._placed(Block(type=BlockType.BLOCK_TYPE_IMAGE, text=alt, image=image), self._anchor)

    def _block_element(self, element: Element) -> list[Block]:
        anchor = self._anchor
        match element.tag:
            case tag if tag in HEADINGS:
                blocks = self.blocks(element.children)
                title = " ".join(block.text for block in blocks if element.size == 0 or not block.HasField("image"))
                self._regions.pass_heading(title, int(tag[1]))
                return [self._placed(heading(title, int(tag[1])), self._anchor)] if title.strip() else []
            case "pre":
                code = Block(type=BlockType.BLOCK_TYPE_CODE, text=_verbatim(element).strip("\n").rstrip())
                names = " ".join(inner.get("class") for inner in (element, *element.elements()[:1]))
                code.code_language = "".join(re.findall(r"\blang(?:uage)?-([\w+#-]+)", names)[:1])
                return [self._placed(code, anchor)] if code.text else []
            case "ul" | "ol" | "menu":
                return self._gathered(self._items(element), anchor)
            case "dl" if not any(map(self._opens_a_pair, element.walk())):
                return self._gathered(self._terms(element), anchor)
            case "table" if holds_data(element):
                return self._table(element)
            case "tr":
                return self._layout_row(cells_of(element))
            case _ if is_drawn_row(element):
                return self._layout_row(element.elements())
        if self._regions.current == Region.REGION_SPECIFICATION and (line := _property(element)):
            return [self._placed(Block(type=_PARAGRAPH, text=line), anchor)]
        blocks = self.blocks(element.children)
        for block in blocks if element.tag == "blockquote" else ():
            if block.type == _PARAGRAPH:
                block.text = self._quote_mark + block.text
        return blocks

    def _layout_row(self, row: list[Element]) -> list[Block]:
        """Short cells side by side belong together, even in a table that is not one of data."""
        cells = [blocks for cell in row if (blocks := self.blocks([cell]))]
        blocks = [block for cell in cells for block in cell]
        if 1 < len(cells) == len(blocks) and all(
            b.type == _PARAGRAPH and len(b.text) <= _LONGEST_PROPERTY for b in blocks
        ):
            blocks[0].text = " | ".join(block.text for block in blocks)
            return blocks[:1]
        return blocks

    def _gathered(self, parts: Iterable[_Part], anchor: str) -> list[Block]:
        """Lines become one list, unless a table, picture, heading or code among them cuts it in two."""
        blocks: list[Block] = []
        for are_lines, run in groupby(parts, key=lambda part: isinstance(part, str)):
            if are_lines:
                blocks.append(self._placed(Block(type=_LIST, text="\n".join(map(str, run))), anchor))
            else:
                blocks += (part for part in run if isinstance(part, Block))
        return blocks

    def _items(self, element: Element) -> Iterator[_Part]:
        step = -1 if "reversed" in element.attributes else 1
        number = number_in(element.get("start"), len(element.elements()) if step < 0 else 1) - step
        for child in element.children:
            marker = "  "
            if isinstance(child, Element) and child.tag == "li":
                number = number_in(child.get("value"), number + step)
                marker = f"{_ordinal(number, element.get('type'))}. " if element.tag == "ol" else "- "
            for block in self.blocks([child]):
                if block.type not in (_PARAGRAPH, _LIST):
                    yield block
                    continue
                for line in block.text.split("\n"):
                    yield marker + line
                    marker = "  "

    def _terms(self, element: Element) -> Iterator[_Part]:
        """A `term: description` line for each description."""
        term = ""
        for child in element.children:
            if isinstance(child, Element) and child.tag == "div":
                yield from self._terms(child)
                continue
            is_term = isinstance(child, Element) and child.tag == "dt"
            for block in self.blocks([child]):
                if block.type not in (_PARAGRAPH, _LIST):
                    yield from filter(None, [term])
                    yield block
                    term = ""
                elif is_term:
                    term = f"{term}, {block.text}" if term else block.text
                else:
                    yield _labelled(term, block.text) if term else f"  {block.text}"
                    term = ""
        yield from filter(None, [term])

    def _table(self, table: Element) -> list[Block]:
        anchor, grid = self._anchor, Grid()
        rows = rows_of(table)
        self._cells += sum(
            math.prod(spans_of(cell, len(rows) - top)) for top, row in enumerate(rows) for cell in cells_of(row)
        )
        check_cells(self._cells)
        covered_until: dict[int, int] = {}
        for top, row in enumerate(rows):
            left = 0
            in_head = row.parent is not None and row.parent.tag == "thead"
            for cell in cells_of(row):
                while covered_until.get(left, 0) > top:
                    left += 1
                down, across = spans_of(cell, len(rows) - top)
                text = " ".join(map(running_text, self.blocks(cell.children))) or icon_of(cell)
                bold = sum(inner.size for inner in cell.walk() if inner.tag in ("b", "strong")) >= cell.size
                grid.add(Cell(text, top, left, down, across, in_head or cell.tag == "th", bold))
                covered_until.update(dict.fromkeys(range(left, left + across), top + down))
                left += across
        caption = " ".join(child.text() for child in table.elements() if child.tag == "caption")
        if all([cell.tag for cell in cells_of(row)] == ["th", "td"] for row in rows):
            # Each row is a name and its value.
            blocks = list(filter(None, [table_block(grid, lambda *_: Location(), title=caption, header_rows=0)]))
        else:
            blocks = headed_tables(grid, lambda *_: Location(), caption) if grid.rows else []
        return [self._placed(block, anchor) for block in blocks] or self._paragraphs([caption], anchor)


def _property(element: Element) -> str:
    """A row that is laid out as a name beside a value."""
    parts = element.filled()
    if len(parts) != 2 or not (isinstance(name := parts[0], Element) and isinstance(value := parts[1], Element)):
        return ""
    is_plain = all(
        part.size <= _LONGEST_PROPERTY and part.tag not in HEADINGS and sum(c.size > 0 for c in part.elements()) < 2
        for part in (name, value)
    )
    are_two_lines = name.tag == value.tag == "p" or re.search(r"[:：]\s*\S", name.text())
    return _labelled(name.text(), value.text()) if is_plain and not are_two_lines else ""


def _labelled(name: str, value: str) -> str:
    return f"{name} {value}" if name.endswith((":", "：")) else f"{name}: {value}"


def _verbatim(element: Element) -> str:
    text = "".join(child if isinstance(child, str) else _verbatim(child) for child in element.children)
    ends_a_line = element.tag == "br" or (element.tag in BLOCK_TAGS and text and not text.endswith("\n"))
    return text + "\n" if ends_a_line else text


def _ordinal(number: int, style: str) -> str:
    return chr(ord(style) + number - 1) if style in ("a", "A") and 0 < number <= 26 else str(number)
