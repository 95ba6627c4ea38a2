"""Opening a file with a Docling backend, and turning Docling's tree of items into blocks."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import TypeVar

from docling.backend.abstract_backend import AbstractDocumentBackend
from docling.datamodel.base_models import InputFormat
from docling.datamodel.document import InputDocument
from docling_core.types.doc import (
    CodeItem,
    CodeLanguageLabel,
    ContentLayer,
    DocItemLabel,
    DoclingDocument,
    FloatingItem,
    Formatting,
    InlineGroup,
    ListGroup,
    ListItem,
    NodeItem,
    PictureItem,
    RefItem,
    RichTableCell,
    Script,
    SectionHeaderItem,
    TableData,
    TableItem,
    TextItem,
    TitleItem,
)

from pressmark.v1.content_pb2 import Block, BlockType, Location
from pressmark_server.parse import pictures, rejection
from pressmark_server.parse.outline import heading
from pressmark_server.parse.pictures import image_block
from pressmark_server.parse.runs import Run, join_runs
from pressmark_server.parse.table_headers import headed_tables
from pressmark_server.parse.tables import Cell, Grid, running_text

Backend = TypeVar("Backend", bound=AbstractDocumentBackend)
_CHECKBOXES = {DocItemLabel.CHECKBOX_SELECTED: "[x] ", DocItemLabel.CHECKBOX_UNSELECTED: "[ ] "}


def open_backend(backend: type[Backend], input_format: InputFormat, content: bytes) -> Backend:
    """Docling's converter is passed over: it adds nothing for these formats, and imports every other format."""
    opened = InputDocument(BytesIO(content), input_format, backend, filename=f"file.{input_format.value}")
    if not opened.valid or not isinstance(opened._backend, backend):
        raise rejection.unreadable(f"The file could not be opened as {input_format.name}, and is probably damaged.")
    return opened._backend


def _grid(data: TableData) -> Grid:
    grid = Grid()
    for cell in data.table_cells:
        row, column = cell.start_row_offset_idx, cell.start_col_offset_idx
        grid.add(Cell(cell.text, row, column, cell.row_span, cell.col_span, cell.column_header))
    return grid


class BlockWalker:
    """Reads the items that a reader of the document would see, in reading order."""

    def __init__(self, source: DoclingDocument, location: Location) -> None:
        self._source = source
        self._location = location
        floating: list[FloatingItem] = [*source.tables, *source.pictures]
        self._captions = {caption.cref for item in floating for caption in item.captions}
        # Docling counts section levels from 1 under a title.
        self._title_levels = int(any(isinstance(item, TitleItem) and _is_shown(item) for item in source.texts))

    def blocks(self, references: Iterable[RefItem]) -> Iterator[Block]:
        for item in self._resolved(references):
            if isinstance(item, ListGroup):
                yield from self._list(item)
            elif not _is_shown(item):
                # Body text hangs under the heading before it, even if that is hidden.
                if isinstance(item, TitleItem | SectionHeaderItem):
                    yield from self.blocks(item.children)
            elif isinstance(item, TableItem):
                yield from self._table(item, item.data)
            elif isinstance(item, PictureItem):
                yield from self._picture(item)
            elif isinstance(item, TextItem | InlineGroup):
                yield from self._text_block(item)
                yield from self._blocks_within(item)
            else:
                yield from self.blocks(item.children)

    def _resolved(self, references: Iterable[RefItem]) -> Iterator[NodeItem]:
        return (child.resolve(self._source) for child in references if child.cref not in self._captions)

    def _blocks_within(self, item: TextItem | InlineGroup) -> Iterator[Block]:
        """What hangs under an item, apart from the runs that make up its own text."""
        runs = {run.self_ref for run in self._runs(item)}
        rest = [child for child in item.children if child.cref not in runs]
        yield from self.blocks(rest)

    def _runs(self, item: TextItem | InlineGroup) -> list[TextItem | InlineGroup]:
        """Text of mixed formatting is an inline group of runs, which may be the first child of an item with no text."""
        if isinstance(item, InlineGroup):
            return [child for child in self._resolved(item.children) if isinstance(child, TextItem | InlineGroup)]
        first = None if item.text else next(self._resolved(item.children), None)
        return [first] if isinstance(first, InlineGroup) else []

    def _text(self, item: TextItem | InlineGroup) -> str:
        if isinstance(item, TextItem) and item.text:
            return _marked_text(item)
        return "".join(self._text(run) for run in self._runs(item) if _is_shown(run))

    def _text_block(self, item: TextItem | InlineGroup) -> Iterator[Block]:
        text = self._text(item)
        if not text.strip():
            return
        if isinstance(item, TitleItem):
            block = heading(text, 1)
        elif isinstance(item, SectionHeaderItem):
            block = heading(text, item.level + self._title_levels)
        elif isinstance(item, CodeItem):
            language = "" if item.code_language == CodeLanguageLabel.UNKNOWN else item.code_language.value.lower()
            block = Block(type=BlockType.BLOCK_TYPE_CODE, text=text, code_language=language)
        else:
            block = Block(type=BlockType.BLOCK_TYPE_PARAGRAPH, text=text.strip())
        block.location.CopyFrom(self._location)
        yield block

    def _list(self, group: ListGroup) -> Iterator[Block]:
        """One block for the whole list, unless a table, picture, heading or code inside it cuts it in two."""
        lines: list[str] = []
        for part in [*self._list_parts(group), None]:
            if isinstance(part, str):
                lines.append(part)
                continue
            if lines:
                yield Block(type=BlockType.BLOCK_TYPE_LIST, text="\n".join(lines), location=self._location)
                lines = []
            if part:
                yield part

    def _list_parts(self, group: ListGroup) -> Iterator[str | Block]:
        number = 0
        for item in self._resolved(group.children):
            if not isinstance(item, ListItem):
                yield from self.blocks([item.get_ref()])
            elif _is_shown(item):
                number += 1
                if text := self._text(item).strip():
                    marker = item.marker or (f"{number}." if item.enumerated else "-")
                    yield f"{marker} {text}"
                for block in self._blocks_within(item):
                    if block.type in (BlockType.BLOCK_TYPE_LIST, BlockType.BLOCK_TYPE_PARAGRAPH):
                        yield from (f"  {line}" for line in block.text.split("\n"))
                    else:
                        yield block

    def _caption(self, item: FloatingItem) -> str:
        captions = (caption.resolve(self._source) for caption in item.captions)
        return " ".join(" ".join(self._text(caption) for caption in captions if _is_shown(caption)).split())

    def _table(self, item: FloatingItem, data: TableData) -> Iterator[Block]:
        for cell in data.table_cells:
            # A cell's own text leaves out any table inside it, and the numbers of its list items.
            if isinstance(cell, RichTableCell):
                cell.text = " ".join(map(running_text, self.blocks([cell.ref]))) or cell.text
        yield from headed_tables(_grid(data), lambda *_: self._location, self._caption(item))

    def _picture(self, item: PictureItem) -> Iterator[Block]:
        if item.meta and item.meta.tabular_chart:
            yield from self._table(item, item.meta.tabular_chart.chart_data)
        else:
            picture_id = pictures.keep_inline(str(item.image.uri)) if item.image else ""
            yield image_block(self._caption(item), self._location, picture_id)
        yield from self.blocks(item.children)


def _is_shown(item: NodeItem) -> bool:
    return item.content_layer == ContentLayer.BODY


def _marked_text(item: TextItem) -> str:
    look = item.formatting or Formatting()
    return join_runs(
        [Run(_CHECKBOXES.get(item.label, "") + item.text, look.strikethrough, look.script == Script.SUPER)]
    )
