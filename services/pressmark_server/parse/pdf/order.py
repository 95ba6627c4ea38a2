"""The order in which the parts of a page are read: down each column, band by band."""

from collections.abc import Callable, Sequence

from pressmark_server.parse.pdf.geometry import P, Rect, box_of

# In points. Boxes of lines overlap a little where they are set tightly.
MAX_OVERLAP = 2
MIN_GUTTER = 4
# Columns that all stop for this long are over, and what follows starts again at the left.
MIN_BREAK_ACROSS_COLUMNS = 30


def in_reading_order(items: Sequence[P]) -> list[P]:
    if len(items) < 2:
        return list(items)
    bands = _cut(items, lambda box: (box.top, box.bottom), -MAX_OVERLAP)
    sections = [bands[0]]
    for band in bands[1:]:
        if _shares_columns(sections[-1], band):
            sections[-1] = sections[-1] + band
        else:
            sections.append(band)
    _reclaim_column_tops(sections)
    pieces = [section for section in sections if section]
    if len(pieces) == 1:
        pieces = _columns(items)
    if len(pieces) == 1:
        return _untangled(items)
    return [item for piece in pieces for item in in_reading_order(piece)]


def _cut(items: Sequence[P], extent: Callable[[Rect], tuple[float, float]], gap: float) -> list[list[P]]:
    pieces: list[list[P]] = []
    reach = 0.0
    for item in sorted(items, key=lambda item: extent(item.box)):
        start, end = extent(item.box)
        if pieces and start - reach < gap:
            pieces[-1].append(item)
            reach = max(reach, end)
        else:
            pieces.append([item])
            reach = end
    return pieces


def _columns(items: Sequence[P]) -> list[list[P]]:
    return _cut(items, lambda box: (box.left, box.right), MIN_GUTTER)


def _shares_columns(section: list[P], band: list[P]) -> bool:
    """Whether the band goes on in the columns that the section has begun."""
    before, together = _columns(section), _columns(section + band)
    if len(before) < 2 or len(together) < 2:
        return False
    whole = box_of(section + band)
    # A date at the right margin or a number beside a formula makes no column.
    if sum(box_of(column).width > whole.width / 8 for column in together) < 2:
        return False
    return box_of(band).top - box_of(section).bottom < MIN_BREAK_ACROSS_COLUMNS


def _reclaim_column_tops(sections: list[list[P]]) -> None:
    """A later column may start higher than the first, as beside a picture. Its top is not a band of its own."""
    for index in range(len(sections) - 1, 0, -1):
        above, section = sections[index - 1], sections[index]
        columns = _columns(section)
        if len(columns) < 2 or len(_columns(above + section)) != len(columns):
            continue
        box, own = box_of(above), max(map(box_of, columns), key=box_of(above).x_overlap)
        if own.top - box.bottom < MIN_BREAK_ACROSS_COLUMNS / 2 and box.width > own.width / 2:
            sections[index - 1], sections[index] = above + section, []


def _untangled(items: Sequence[P]) -> list[P]:
    """No straight cut parts these. The highest goes first, unless another stands to its left."""
    waiting, ordered = sorted(items, key=lambda item: item.box.top), []
    while waiting:
        first = waiting[0]
        beside = (o for o in waiting if o.box.right <= first.box.left and o.box.y_overlap(first.box) > MAX_OVERLAP)
        ordered.append(chosen := next(beside, first))
        waiting = [item for item in waiting if item is not chosen]
    return ordered
