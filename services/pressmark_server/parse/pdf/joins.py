"""Puts together the paragraphs and tables that the end of a column or page has parted."""

from pressmark_server.parse.pdf import stacks, wording
from pressmark_server.parse.pdf.parts import PageLayout, Paragraph, Part, Role, Table
from pressmark_server.parse.pdf.tables.continuation import append_rows, is_same_table

# In font sizes. Word's double spacing on a line grid leaves about 2.
MAX_WIDE_LINE_GAP = 2.5

_FLOWING = (Role.BODY, Role.LIST_ITEM)
_FLOATING = (Role.FOOTNOTE, Role.LABEL, Role.CAPTION)


def join_broken_parts(pages: list[PageLayout]) -> None:
    """The rest of a paragraph or table moves to the part where it began, past any notes and figures between."""
    last: Part | None = None
    last_page = 0
    for page in pages:
        if page.number != last_page + 1 or not page.parts:
            last = None
        kept: list[Part] = []
        is_first = True
        for part in page.parts:
            if isinstance(part, Paragraph) and part.role in _FLOATING:
                kept.append(part)
                if isinstance(last, Table) and part.role == Role.CAPTION:
                    last = None
                continue
            if isinstance(last, Paragraph) and isinstance(part, Paragraph) and _goes_on(last, part, is_first):
                if any(last is other for other in kept[-1:]) and part.box.x_overlap(last.box) > 0:
                    last.box = last.box._replace(bottom=max(last.box.bottom, part.box.bottom))
                else:
                    last.rests.append((len(last.lines), page.number, part.box))
                last.lines += part.lines
                last.ends_full = part.ends_full
            elif isinstance(last, Table) and isinstance(part, Table) and is_first and is_same_table(last, part):
                append_rows(last, part)
            else:
                kept.append(last := part)
            is_first = False
        page.parts, last_page = kept, page.number


def _goes_on(start: Paragraph, rest: Paragraph, is_new_page: bool) -> bool:
    if start.role not in _FLOWING or rest.role != Role.BODY or abs(start.style.size - rest.style.size) > 0.6:
        return False
    last, first = start.lines[-1], rest.lines[0]
    if wording.SENTENCE_END.search(last) or wording.UNIT_NOTE.match(last):
        return False
    is_parted = is_new_page or (rest.box.left > start.box.right and rest.box.top < start.box.bottom)
    if first[0].islower():
        return start.ends_full or (is_parted and len(start.lines) > 1)
    is_new = (rest.is_indented and start.role == Role.BODY) or wording.CLAUSE_NUMBER.match(first) or first[0] in "□☑√"
    # Lines that are spaced very widely come as a paragraph each.
    gap = (rest.box.top - start.box.bottom) / start.style.size
    is_next_line = len(rest.lines) == 1 and stacks.MAX_LINE_GAP < gap < MAX_WIDE_LINE_GAP
    is_next_line &= (
        start.style.bold == rest.style.bold and rest.left <= start.left + 1 and any(map(wording.is_wide, last))
    )
    return (is_parted or is_next_line) and start.ends_full and not is_new and not last.endswith((":", "："))
