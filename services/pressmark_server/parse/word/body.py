"""The paragraphs, tables and pictures of a part, in reading order."""

import re
from collections.abc import Iterator

from pressmark.v1.content_pb2 import Block, BlockType, Location
from pressmark_server.parse.drawings import description, graphic_block, kept_picture
from pressmark_server.parse.office_parts import Element, Package, is_true, local_name
from pressmark_server.parse.omissions import Omissions
from pressmark_server.parse.pictures import image_block
from pressmark_server.parse.table_headers import headed_tables
from pressmark_server.parse.word.grid import Row, table_grid
from pressmark_server.parse.word.inline import NOTE_MARK, Inline, InlineReader, is_placeholder, with_notes
from pressmark_server.parse.word.numbering import Numbering
from pressmark_server.parse.word.paragraph import Item, Paragraph, Role, as_text
from pressmark_server.parse.word.styles import Style, Styles, W, outline_level, value

_ROLES = {
    Role.TITLE: re.compile(r"title|标题"),
    Role.CAPTION: re.compile(r"(?:table |image )?caption|题注"),
    Role.CODE: re.compile(r"(?:source )?code(?: ?block)?|html preformatted|preformatted text|代码块?"),
}
_PAGE_NUMBER = re.compile(r"[\divxIVX]\W*$")
_CONTENTS_STYLE = re.compile(r"toc (?:\d|heading)|contents (?:\d|heading)|table of figures|目录 ?\d|toc 标题")


class BodyReader:
    def __init__(self, package: Package, part: str, omissions: Omissions) -> None:
        self._package = package
        self._part = part
        self._omissions = omissions
        self._styles = Styles(package.linked_xml(part, "styles"))
        self._numbering = Numbering(package.linked_xml(part, "numbering"), self._styles)
        self._inline = InlineReader(self._styles, omissions)
        self._notes = {
            (kind, note.get(f"{W}id", "")): note
            for kind in ("footnote", "endnote")
            for note in package.linked_xml(part, f"{kind}s")
        }
        self._note_texts: dict[tuple[str, str], str] = {}

    def items(self, container: Element) -> Iterator[Item]:
        return filter(_says_something, self._with_blanks(container))

    def _with_blanks(self, container: Element) -> Iterator[Item]:
        """In a table, an empty paragraph lines a value up with its label, or shows the automatic number of a row."""
        inline, style = Inline(), None
        for element in self._children(container, "p", "tbl"):
            if local_name(element) == "p":
                style = self._styles.of_paragraph(element)
                self._inline.read(element, style, inline)
                self._inline.end_paragraph()
                if self._runs_on(element, style):
                    continue
            if style and (inline.runs or inline.drawings or local_name(element) == "p"):
                yield from self._paragraph(inline, style)
            inline = Inline()
            if local_name(element) == "tbl":
                yield from self._table(element)
        if style and (inline.runs or inline.drawings):
            yield from self._paragraph(inline, style)

    def _children(self, parent: Element, *names: str) -> Iterator[Element]:
        """Also those inside content controls and tracked insertions."""
        for child in parent:
            name = local_name(child)
            if name in names:
                yield child
            elif name in ("del", "moveFrom"):
                self._omissions["tracked_deletion"] += 1
            elif name == "sdt" and "p" in names and is_placeholder(child) and child.find(f".//{W}tbl") is None:
                self._omissions["placeholder_text"] += 1
            elif not name.endswith("Pr"):
                yield from self._children(child, *names)

    def _runs_on(self, paragraph: Element, style: Style) -> bool:
        """A paragraph whose end is deleted or hidden joins the next, and takes no number. So does a drop capital."""
        mark = self._styles.of_run(paragraph.find(f"{W}pPr/{W}rPr"), style)
        if "del" in mark or "moveFrom" in mark or paragraph.find(f"{W}pPr/{W}framePr[@{W}dropCap='drop']") is not None:
            return True
        return is_true(mark.get("vanish")) and "specVanish" not in mark and not outline_level(style)

    def _paragraph(self, inline: Inline, style: Style) -> Iterator[Item]:
        label, depth = self._numbering.next_label(style)
        text = inline.text()
        words = text.replace(NOTE_MARK, "")
        if (inline.in_contents and _PAGE_NUMBER.search(words)) or any(map(_CONTENTS_STYLE.fullmatch, style.names[:1])):
            self._omissions["table_of_contents"] = 1
        else:
            roles = (role for role, names in _ROLES.items() if any(map(names.fullmatch, style.names[:1])))
            yield Paragraph(
                words=words.strip(),
                annotated=with_notes(text, list(map(self._note, inline.notes))) if inline.notes else text,
                label=label,
                list_depth=depth,
                role=next(roles, Role.TEXT),
                outline_level=outline_level(style),
                half_points=min(map(_half_points, inline.sizes), default=0),
                bold=bool(inline.sizes) and not inline.plain,
                centred=style.format.get("jc") == "center",
            )
        for drawing in inline.drawings:
            yield from self._drawing(drawing)

    def _note(self, key: tuple[str, str]) -> str:
        if (note := self._notes.pop(key, None)) is not None:
            self._note_texts[key] = " ".join(" ".join(map(as_text, self.items(note))).split())
        return self._note_texts.get(key, "")

    def _drawing(self, drawing: Element) -> Iterator[Item]:
        names = drawing.find(".//{*}docPr")
        styles = (shape.get("style", "") for shape in drawing.iterfind("{*}*"))
        if (names is not None and is_true(names.get("hidden"))) or any("visibility:hidden" in s for s in styles):
            self._omissions["hidden_shape"] += 1
            return
        self._omissions["embedded_object"] += local_name(drawing) == "object"
        for shape in _outermost(drawing, ("txbxContent", "pic", "imagedata", "textpath", "chart", "relIds")):
            name = local_name(shape)
            if name == "txbxContent":
                for item in self.items(shape):
                    if isinstance(item, Paragraph) and item.role == Role.TEXT and not item.outline_level:
                        item.role = Role.ASIDE
                    yield item
            elif name == "textpath" and (words := shape.get("string")):
                yield Block(type=BlockType.BLOCK_TYPE_PARAGRAPH, text=words)
            elif name in ("pic", "imagedata"):
                old_style = next(shape.iterancestors()).get("alt", "")
                is_grouped = next(shape.iterancestors("{*}wgp", "{*}wpc"), None) is not None
                alt_text = old_style or description(shape if is_grouped else drawing)
                yield image_block(alt_text, Location(), kept_picture(self._package, self._part, shape))
            elif block := graphic_block(self._package, self._part, next(shape.iterancestors()), Location()):
                yield block

    def _table(self, table: Element) -> Iterator[Item]:
        rows: list[Row] = []
        for row in self._children(table, "tr"):
            if value(row, "trPr/del") or is_true(value(row, "trPr/hidden")):
                self._omissions["tracked_deletion" if value(row, "trPr/del") else "hidden_row"] += 1
            else:
                rows.append(Row(row, [(cell, list(self._with_blanks(cell))) for cell in self._children(row, "tc")]))
        contents = [list(filter(_says_something, items)) for row in rows for _, items in row.cells]
        # One cell is a frame around text, and a table with headings in it lays out a page.
        if len(contents) == 1 or any(map(_starts_section, contents)):
            yield from (item for items in contents for item in items)
            return
        yield from headed_tables(table_grid(rows), lambda *_: Location())
        for item in (item for items in contents for item in items):
            if isinstance(item, Block) and item.type == BlockType.BLOCK_TYPE_IMAGE and (item.image.id or not item.text):
                # The table has its description already.
                item.text = ""
                yield item


def _says_something(item: Item) -> bool:
    return not isinstance(item, Paragraph) or bool(item.annotated.strip() or (item.label and item.outline_level))


def _starts_section(items: list[Item]) -> bool:
    return len(items) > 1 and isinstance(items[0], Paragraph) and bool(items[0].outline_level)


def _outermost(parent: Element, names: tuple[str, ...]) -> Iterator[Element]:
    for child in parent:
        yield from [child] if local_name(child) in names else _outermost(child, names)


def _half_points(size: str) -> float:
    return 2 * float(size[:-2]) if size.endswith("pt") else float(size)
