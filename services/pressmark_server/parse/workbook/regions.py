"""The parts of a sheet whose tables stand side by side. Within each part, they stand one below the other."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from pressmark_server.parse.sheet_layout import Area
from pressmark_server.parse.table_headers import (
    SAMPLE_ROWS,
    Row,
    contrasts,
    header_row_count,
    is_lone,
    is_number,
    reads_as_names,
)
from pressmark_server.parse.tables import Grid


def regions_of(grid: Grid, declared: Sequence[Area]) -> Iterator[Grid]:
    """The sheet, cut between tables that stand side by side: from top to bottom, or within a band of rows."""
    numbers = sorted(grid.rows)
    if len(parts := _side_by_side(grid, numbers, declared)) > 1:
        for part in parts:
            yield from regions_of(part, declared)
        return
    starts = [0, *(index for index in range(1, len(numbers)) if numbers[index] > numbers[index - 1] + 1), len(numbers)]
    plain = 0
    for start, stop in pairwise(starts if len(starts) > 2 else []):
        if len(parts := _side_by_side(grid, numbers[start:stop], declared)) > 1:
            yield Grid({number: grid.rows[number] for number in numbers[plain:start]})
            yield from parts
            plain = stop
    yield Grid({number: grid.rows[number] for number in numbers[plain:]})


def _side_by_side(grid: Grid, numbers: list[int], declared: Sequence[Area]) -> list[Grid]:
    wide = [number for number in numbers if not is_lone(grid.rows[number])]
    columns = grid.columns(wide)
    cuts = [0]
    for before, after in pairwise(columns):
        if after > before + 1 and _are_two_tables(grid, wide, cuts[-1], after, declared):
            cuts.append(after)
    if len(cuts) == 1:
        return []
    parts = [Grid() for _ in cuts]
    for number in numbers:
        for column, cell in grid.rows[number].items():
            # A title that is merged over several tables is the title of each.
            parts[sum(column >= cut for cut in cuts) - 1].rows.setdefault(number, {})[column] = cell
    return parts


def _are_two_tables(grid: Grid, numbers: list[int], start: int, cut: int, declared: Sequence[Area]) -> bool:
    """An empty column may as well be a spacer inside one table, whose rows then have cells on both sides of it."""
    if any(cut == area.left or start <= area.right < cut for area in declared if area.top in numbers):
        return True
    sample = [grid.rows[number] for number in numbers[: 4 * SAMPLE_ROWS]]
    left = [part for row in sample if len(part := {c: cell for c, cell in row.items() if start <= c < cut}) > 1]
    right = [part for row in sample if len(part := {c: cell for c, cell in row.items() if c >= cut}) > 1]
    if min(len(left), len(right)) < 2 or not (reads_as_names(right[0]) and cut in right[0]):
        return False
    top_left, top_right = left[0][min(left[0])], right[0][cut]
    if top_left.row != top_right.row:
        return contrasts(right[0], right[1:]) and top_right.row not in _header_numbers(left)
    labelled = cut in right[-1] and not is_number(right[-1][cut].text)
    ends_in_values = is_number(left[-1][max(left[-1])].text) and any(is_number(c.text) for c in right[-1].values())
    last_left, last_right = (max(cell.row for cell in side[-1].values()) for side in (left, right))
    repeats = top_left.text == top_right.text
    return reads_as_names(left[0]) and (repeats or (labelled and (ends_in_values or abs(last_left - last_right) > 1)))


def _header_numbers(rows: list[Row]) -> set[int]:
    return {cell.row for row in rows[: header_row_count(rows)] for cell in row.values()}
