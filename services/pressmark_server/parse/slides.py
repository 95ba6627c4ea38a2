"""Presentations (PPTX), read from their XML. docs/office-files.md says why Docling does not read them."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple

from pressmark.v1.content_pb2 import Block, BlockType, Box, Location, ParsedDocument
from pressmark_server.parse import limits
from pressmark_server.parse.captions import attach_captions
from pressmark_server.parse.drafts import is_draft_mark
from pressmark_server.parse.drawings import A, description, graphic_block, kept_picture, paragraph_text, shape_text
from pressmark_server.parse.list_numbers import list_number
from pressmark_server.parse.office_parts import RELATIONSHIP, Element, Package, attribute, is_true, local_name
from pressmark_server.parse.omissions import Omissions
from pressmark_server.parse.outline import heading
from pressmark_server.parse.pictures import image_block
from pressmark_server.parse.reading_order import Rectangle, grids, reading_order
from pressmark_server.parse.table_headers import headed_tables
from pressmark_server.parse.tables import Cell, Grid

EMU_PER_POINT = 12700
# A text box stands in for a missing title if it is a line or two, in the largest type, in the slide's top quarter.
TITLE_ZONE = 0.25
LONGEST_TITLE = 120
# A name, a price or a few words.
LONGEST_CELL = 40

_SHAPES = ("sp", "pic", "graphicFrame", "grpSp")
_TITLES = ("title", "ctrTitle")
_FURNITURE = ("dt", "ftr", "hdr", "sldNum", "sldImg")
_NUMBER_SCHEME = re.compile(r"(.*?)(ParenBoth|ParenR|Period|Plain|Minus|)")
_NUMBER_STYLES = {"alphaLc": "lowerLetter", "alphaUc": "upperLetter", "romanLc": "lowerRoman", "romanUc": "upperRoman"}
_NUMBER_STYLES |= dict.fromkeys(["ea1Chs", "ea1Cht", "ea1JpnChsDb"], "chineseCounting")
_NUMBER_STYLES |= dict.fromkeys(["circleNumDb", "circleNumWdWhite", "circleNumWdBlack"], "decimalEnclosedCircle")
_NUMBER_FORMS = {"ParenBoth": "({})", "ParenR": "{})", "Period": "{}."}


class _Shape(NamedTuple):
    element: Element
    # Where it stands on the slide, in points.
    box: Rectangle


def read(content: bytes) -> ParsedDocument:
    package = Package(content)
    deck = package.xml(package.main_part())
    links = package.links(package.main_part())
    parts = [links[entry.get(f"{RELATIONSHIP}id", "")].part for entry in deck.iterfind("{*}sldIdLst/{*}sldId")]
    limits.check_pages(len(parts))
    width, height = (float(attribute(deck, "{*}sldSz", side, "inf")) / EMU_PER_POINT for side in ("cx", "cy"))
    template = cache(package.xml)
    document = ParsedDocument()
    for number, part in enumerate(parts, 1):
        root, omissions = package.xml(part), Omissions()
        if is_true(root.get("show", "1")):
            layouts = package.linked(part, "slideLayout")
            masters = [master for layout in layouts for master in package.linked(layout, "slideMaster")]
            templates = list(map(template, layouts + masters))
            slide = _Slide(package, part, number, templates, Rectangle(0, 0, width, height), omissions)
            document.blocks.extend(slide.blocks(root))
            stamped = templates + [root] * (number == 1)
            document.draft |= any(is_draft_mark(shape_text(shape)) for one in stamped for shape in one.iter("{*}sp"))
            omissions["comment"] += len(package.linked_xml(part, "comments"))
        else:
            omissions["hidden_slide"] += 1
        omissions.record(document, Location(slide=number))
    return document


class _Slide(NamedTuple):
    package: Package
    part: str
    number: int
    # Its layout and master, from which placeholders take their place and their bullets.
    templates: list[Element]
    area: Rectangle
    omissions: Omissions

    def blocks(self, root: Element) -> Iterator[Block]:
        """The title heads all of the slide, wherever it is placed on it. Speaker notes come last."""
        shapes = [shape for tree in root.iterfind("{*}cSld/{*}spTree") for shape in self._shapes(tree, None)]
        if title := self._title(shapes):
            shapes.remove(title)
            block = heading(shape_text(title.element), 1)
            block.location.CopyFrom(self._location(title.box))
            yield block
        yield from attach_captions(list(self._body(shapes)))
        for note in self.package.linked_xml(self.part, "notesSlide").iter("{*}sp"):
            if _placeholder(note) not in _FURNITURE and (text := shape_text(note)):
                yield Block(type=BlockType.BLOCK_TYPE_PARAGRAPH, text=text, location=Location(slide=self.number))

    def _body(self, shapes: list[_Shape]) -> Iterator[Block]:
        """Short text boxes that stand in rows and columns are a line for each row, so that each keeps its column."""
        texts = [shape_text(shape.element) if local_name(shape.element) == "sp" else "" for shape in shapes]
        boxes = [
            shape.box if text and len(text) <= LONGEST_CELL and "\n" not in text else None
            for shape, text in zip(shapes, texts, strict=True)
        ]
        for rows in grids(boxes):
            if len(rows) == 1:
                yield from (block for index in rows[0] for block in self._shape_blocks(shapes[index]))
            else:
                text = "\n".join(" | ".join(texts[index] for index in row) for row in rows)
                box = Rectangle(*shapes[rows[0][0]].box[:2], *shapes[rows[-1][-1]].box[2:])
                yield Block(type=BlockType.BLOCK_TYPE_PARAGRAPH, text=text, location=self._location(box))

    def _shapes(self, group: Element, frame: Rectangle | None) -> Iterator[_Shape]:
        """In reading order, and the members of a group together. `frame` is where the group stands on the slide."""
        shapes = []
        for element in group:
            if local_name(element) not in _SHAPES or (local_name(element) == "sp" and not shape_text(element)):
                continue
            box = _placed(self._own_box(element), _rectangle(group, "chOff", "chExt"), frame)
            beside = box.right < 0 or box.bottom < 0 or box.left > self.area.right or box.top > self.area.bottom
            if is_true(attribute(element, "*/{*}cNvPr", "hidden")) or (beside and _placeholder(element) not in _TITLES):
                self.omissions["hidden_shape"] += 1
            elif _placeholder(element) in _FURNITURE:
                self.omissions["header_or_footer"] += 1
            else:
                shapes.append(_Shape(element, box))
        # A picture behind the text would join everything that it underlies into one band.
        pictures = [shape for shape in shapes if local_name(shape.element) == "pic"]
        shapes = [shape for shape in shapes if local_name(shape.element) != "pic"]
        for shape in [*(shapes[index] for index in reading_order([shape.box for shape in shapes])), *pictures]:
            yield from self._shapes(*shape) if local_name(shape.element) == "grpSp" else [shape]

    def _own_box(self, shape: Element) -> Rectangle:
        boxes = (_rectangle(one, "off", "ext") for one in (shape, *self._inherited(shape)))
        return next(filter(None, boxes), Rectangle(0, 0, 0, 0))

    def _inherited(self, shape: Element) -> Iterator[Element]:
        """The placeholder that the shape fills: in the layout by its number, and in the master by its type."""
        if kind := _placeholder(shape):
            index = attribute(shape, "*/*/{*}ph", "idx")
            for template in self.templates:
                for other in filter(_placeholder, template.iter("{*}sp")):
                    if local_name(template) == "sldLayout" and index:
                        if attribute(other, "*/*/{*}ph", "idx") == index:
                            yield other
                    elif _family(_placeholder(other)) == _family(kind):
                        yield other

    def _title(self, shapes: list[_Shape]) -> _Shape | None:
        if marked := [shape for shape in shapes if _placeholder(shape.element) in _TITLES]:
            return marked[0]
        texts = [shape for shape in shapes if local_name(shape.element) == "sp"]
        high = [shape for shape in texts if shape.box.top < self.area.bottom * TITLE_ZONE]
        if not high or len(shapes) == 1:
            return None
        first = max(high, key=lambda shape: _type_size(shape.element))
        text = shape_text(first.element)
        sizes = [_type_size(shape.element) for shape in texts if shape is not first]
        stands_out = _type_size(first.element) + (len(high) == 1) > max(sizes, default=0)
        is_short = len(text) <= LONGEST_TITLE and text.count("\n") < 2 and not text.endswith((".", "。"))
        return first if stands_out and is_short and any(map(str.isalpha, text)) else None

    def _location(self, box: Rectangle) -> Location:
        return Location(slide=self.number, box=Box(**box._asdict()) if any(box) else None)

    def _shape_blocks(self, shape: _Shape) -> Iterator[Block]:
        element, location = shape.element, self._location(shape.box)
        if local_name(element) == "sp":
            for is_item, lines in groupby(self._lines(element), key=lambda line: bool(line[0])):
                kind = BlockType.BLOCK_TYPE_LIST if is_item else BlockType.BLOCK_TYPE_PARAGRAPH
                yield Block(type=kind, text="\n".join(map("".join, lines)), location=location)
        elif (table := element.find(f".//{A}tbl")) is not None:
            yield from headed_tables(_grid(table), lambda *_: location)
        elif block := graphic_block(self.package, self.part, element, location):
            yield block
        else:
            self.omissions["embedded_object"] += element.find(".//{*}oleObj") is not None
            yield image_block(description(element), location, kept_picture(self.package, self.part, element))

    def _lines(self, shape: Element) -> Iterator[tuple[str, str]]:
        """Each paragraph's indent and bullet or number, and its text."""
        styles = [style for one in (shape, *self._inherited(shape)) for style in one.iterfind(f"*/{A}lstStyle")]
        if _family(_placeholder(shape)) == "body":
            styles += [style for template in self.templates for style in template.iterfind("*/{*}bodyStyle")]
        counts: dict[int, int] = {}
        for paragraph in shape.iter(f"{A}p"):
            if not (text := paragraph_text(paragraph)):
                continue
            depth = min(int(attribute(paragraph, f"{A}pPr", "lvl", "0")), 8)
            settings = [
                *paragraph.iterfind(f"{A}pPr"),
                *(s for style in styles for s in style.iterfind(f"{A}lvl{depth + 1}pPr")),
            ]
            bullets = (one for setting in settings for one in setting.iter(*_BULLETS))
            bullet = next(bullets, None)
            is_numbered = bullet is not None and local_name(bullet) == "buAutoNum"
            counts = {level: count for level, count in counts.items() if level < depth + is_numbered}
            if bullet is None or local_name(bullet) == "buNone":
                yield "", text
            elif is_numbered:
                counts[depth] = counts.get(depth, 0) + 1
                yield f"{'  ' * depth}{_number(bullet, counts[depth])} ", text
            else:
                yield f"{'  ' * depth}- ", text


_BULLETS = [f"{A}{name}" for name in ("buNone", "buAutoNum", "buChar", "buBlip")]


def _number(bullet: Element, count: int) -> str:
    scheme = _NUMBER_SCHEME.fullmatch(bullet.get("type", ""))
    style, form = scheme.groups() if scheme else ("", "")
    number = list_number(int(bullet.get("startAt", "1")) + count - 1, _NUMBER_STYLES.get(style, "decimal"))
    return _NUMBER_FORMS.get(form, "{}").format(number)


def _placeholder(shape: Element) -> str:
    """The type of the placeholder that the shape is, if it is one."""
    found = shape.find("*/*/{*}ph")
    return "" if found is None or local_name(shape) == "grpSp" else found.get("type", "obj")


def _family(kind: str) -> str:
    return "title" if kind in _TITLES else kind if kind in ("", *_FURNITURE) else "body"


def _type_size(shape: Element) -> int:
    """In hundredths of a point. A text box that names none has 18 points."""
    return max((int(look.get("sz", "1800")) for look in shape.iter(f"{A}rPr")), default=1800)


def _rectangle(shape: Element, corner: str, extent: str) -> Rectangle | None:
    frame = next(
        iter(
            shape.findall("{*}xfrm")
            or shape.findall(f"{{*}}{'grpSpPr' if local_name(shape) == 'grpSp' else 'spPr'}/{A}xfrm")
        ),
        None,
    )
    if frame is None or frame.find(A + corner) is None:
        return None
    left, top = (float(attribute(frame, A + corner, axis, "0")) / EMU_PER_POINT for axis in ("x", "y"))
    width, height = (float(attribute(frame, A + extent, axis, "0")) / EMU_PER_POINT for axis in ("cx", "cy"))
    return Rectangle(left, top, left + width, top + height)


def _placed(box: Rectangle, inner: Rectangle | None, frame: Rectangle | None) -> Rectangle:
    """A group's members are placed in a space of its own, `inner`, which is stretched over its frame."""
    if not inner or not frame:
        return box

    def stretch(side: int) -> float:
        start, end = side % 2, side % 2 + 2
        scale = (frame[end] - frame[start]) / (inner[end] - inner[start]) if inner[end] > inner[start] else 1
        return frame[start] + (box[side] - inner[start]) * scale

    return Rectangle(*map(stretch, range(4)))


def _grid(table: Element) -> Grid:
    grid, rows = Grid(), table.findall(f"{A}tr")
    has_header = is_true(attribute(table, f"{A}tblPr", "firstRow"))
    for number, row in enumerate(rows):
        cells = row.findall(f"{A}tc")
        for column, cell in enumerate(cells):
            if not is_true(cell.get("hMerge")) and not is_true(cell.get("vMerge")):
                height = min(int(cell.get("rowSpan", "1")), len(rows) - number)
                width = min(int(cell.get("gridSpan", "1")), len(cells) - column)
                grid.add(Cell(shape_text(cell), number, column, height, width, has_header and not number))
    return grid
