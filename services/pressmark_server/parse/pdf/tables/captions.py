"""The lines beside a table that name it and give its units."""

import re
from itertools import pairwise

from pressmark_server.parse.pdf import wording
from pressmark_server.parse.pdf.parts import PageLayout, Paragraph, Part, Role, Table

# In points, and in words. A longer caption is an explanation, which no chunk needs to repeat.
MAX_CAPTION_GAP = 40
MAX_CAPTION_WORDS = 45

_PERIOD = re.compile(r"\d{4}\s*年[\d\s月日度—–至-]*")


def attach_captions(pages: list[PageLayout]) -> None:
    for page in pages:
        kept: list[Part] = []
        for part in page.parts:
            while isinstance(part, Table) and kept and isinstance(above := kept[-1], Paragraph):
                if not _belongs_to(part, above):
                    break
                part.captions.insert(0, above)
                kept.pop()
            kept.append(part)
        page.parts = _with_captions_below(kept)


def _belongs_to(table: Table, above: Paragraph) -> bool:
    text, first = above.text, table.captions[0] if table.captions else None
    gap = (first or table).box.top - above.box.bottom
    if (first and first.role == Role.CAPTION) or not -5 < gap < MAX_CAPTION_GAP:
        return False
    if above.role == Role.HEADING:
        return bool(wording.CONTINUED.search(text))
    if above.role == Role.CAPTION:
        return _is_caption(above)
    # Chinese statements have their name, which ends in "table", and under it the unit.
    is_name = above.role == Role.BODY and text.endswith("表") and len(above.lines) == 1 and not above.ends_full
    return (
        bool(wording.UNIT_NOTE.match(text) or wording.CONTINUED.search(text))
        or is_name
        or bool(_PERIOD.fullmatch(text))
    )


def _with_captions_below(parts: list[Part]) -> list[Part]:
    kept = parts[:1]
    for above, part in pairwise(parts):
        is_close = 0 <= part.box.top - above.box.bottom < MAX_CAPTION_GAP
        if (
            isinstance(above, Table)
            and not above.captions
            and isinstance(part, Paragraph)
            and _is_caption(part)
            and is_close
        ):
            above.captions.append(part)
        else:
            kept.append(part)
    return kept


def _is_caption(paragraph: Paragraph) -> bool:
    is_short = wording.length(paragraph.text) <= MAX_CAPTION_WORDS
    return paragraph.role == Role.CAPTION and is_short and bool(wording.TABLE_CAPTION.match(paragraph.text))
