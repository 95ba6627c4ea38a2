"""Puts together what the end of a column or page has parted, and gives tables their captions."""

import re
from itertools import zip_longest

from pressmark_server.parse.pdf import wording
from pressmark_server.parse.pdf.parts import PageLayout, Paragraph, Part, Role, Table
from pressmark_server.parse.tables import Cell

# In points. The columns of a table without rules are as wide as their text, which differs from page to page.
MAX_COLUMN_SHIFT = 20
MAX_CAPTION_GAP = 40
MAX_CAPTION_WORDS = 45
# Text flows around this many figures, captions and notes at most.
MAX_PARTS_BETWEEN = 40

_CONTINUED = re.compile(r"(?i)\bcont(?:inued|'d|\.)\W*$|[(（]续(?:上?表|前?页)?[)）]|^续上?表")
_FLOWING = (Role.BODY, Role.LIST_ITEM)
_FLOATING = (Role.FOOTNOTE, Role.LABEL, Role.CAPTION)


def attach_captions(pages: list[PageLayout]) -> None:
    for page in pages:
        kept: list[Part] = []
        for part in page.parts:
            while isinstance(part, Table) and kept and isinstance(above := kept[-1], Paragraph):
                text = wording.unwrapped(above.lines)
                is_caption = above.role == Role.CAPTION and wording.TABLE_CAPTION.match(text)
                gap = (part.captions[0] if part.captions else part).box.top - above.box.bottom
                if not (is_caption or wording.UNIT_NOTE.match(text) or _CONTINUED.search(text)):
                    break
                if not -5 < gap < MAX_CAPTION_GAP or wording.length(text) > MAX_CAPTION_WORDS:
                    break
                part.captions.insert(0, above)
                kept.pop()
                if is_caption:
                    break
            kept.append(part)
        page.parts = kept


def join_broken_parts(pages: list[PageLayout]) -> None:
    """The rest of a paragraph or table moves to the part where it began."""
    recent: list[Part] = []
    last_page = 0
    for page in pages:
        if page.number != last_page + 1:
            recent = []
        kept: list[Part] = []
        is_first = True
        for part in page.parts:
            floats = isinstance(part, Paragraph) and part.role in _FLOATING
            if floats or not recent or not _joined(recent[-1], part, is_first):
                kept.append(part)
                if not floats:
                    recent = [part]
            is_first = is_first and floats
        page.parts, last_page = kept, page.number


def _joined(start: Part, rest: Part, is_new_page: bool) -> bool:
    if isinstance(start, Paragraph) and isinstance(rest, Paragraph):
        is_new_column = rest.box.left > start.box.right and rest.box.top < start.box.bottom
        if _goes_on(start, rest, is_new_page or is_new_column):
            if not is_new_page and not is_new_column:
                start.box = start.box._replace(bottom=max(start.box.bottom, rest.box.bottom))
            start.lines += rest.lines
            start.ends_full = rest.ends_full
            return True
    elif isinstance(start, Table) and isinstance(rest, Table) and is_new_page and _is_same_table(start, rest):
        _append_rows(start, rest)
        return True
    return False


def _goes_on(start: Paragraph, rest: Paragraph, is_parted: bool) -> bool:
    if start.role not in _FLOWING or rest.role != Role.BODY or abs(start.style.size - rest.style.size) > 0.6:
        return False
    last, first = start.lines[-1], rest.lines[0]
    if not is_parted or wording.SENTENCE_END.search(last) or wording.CONTENTS_ENTRY.search(last):
        return False
    if first[0].islower():
        return start.ends_full or len(start.lines) > 1
    is_new = rest.is_indented and start.role == Role.BODY or wording.CLAUSE_NUMBER.match(first)
    return start.ends_full and not is_new and not last.endswith((":", "：")) and not wording.UNIT_NOTE.match(last)


def _row_texts(table: Table) -> list[list[str]]:
    rows: dict[int, list[str]] = {}
    for cell in sorted(table.cells, key=lambda cell: (cell.row, cell.column)):
        rows.setdefault(cell.row, []).append(cell.text)
    return list(rows.values())


def _is_same_table(start: Table, rest: Table) -> bool:
    if rest.captions and not any(_CONTINUED.search(" ".join(caption.lines)) for caption in rest.captions):
        return False
    return _column_map(start, rest) is not None


def _column_map(start: Table, rest: Table) -> list[int] | None:
    """For each column edge of the rest, that of the start. Where cells are merged, either page may lack some edges."""
    shift = start.columns[0] - rest.columns[0]
    edges = [min(range(len(start.columns)), key=lambda i: abs(start.columns[i] - x - shift)) for x in rest.columns]
    worst = max(abs(start.columns[edge] - x - shift) for edge, x in zip(edges, rest.columns, strict=True))
    if len(set(edges)) < len(edges) or edges[-1] != len(start.columns) - 1:
        return None
    return edges if worst <= (MAX_COLUMN_SHIFT if len(edges) == len(start.columns) else 2) else None


def _append_rows(start: Table, rest: Table) -> None:
    edges = _column_map(start, rest) or []
    header = _row_texts(start)[:4]
    repeated = next((i for i, (a, b) in enumerate(zip_longest(header, _row_texts(rest))) if a != b), len(header))
    skipped = sorted({cell.row for cell in rest.cells})[:repeated]
    for cell in rest.cells:
        if cell.row not in skipped:
            left, right = edges[cell.column], edges[cell.column + cell.column_span]
            start.cells.append(Cell(cell.text, cell.row + len(start.rows), left, cell.row_span, right - left))
    start.rows += rest.rows
