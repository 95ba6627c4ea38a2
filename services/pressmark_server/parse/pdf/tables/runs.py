"""The runs of rows that might be a table without a grid."""

from bisect import bisect
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from pressmark_server.parse.pdf import wording
from pressmark_server.parse.pdf.geometry import Rect, box_of
from pressmark_server.parse.pdf.tables.aligned import Row, column_gaps
from pressmark_server.parse.pdf.tables.judging import MIN_PROSE_WORDS

# Set on the ICDAR 2013 and DP-Bench pages. The first two are in points, and the last in font sizes.
MIN_RULE_WIDTH = 80
MAX_RULE_END_OFFSET = 12
MAX_ROW_GAP = 2.6


def rule_stacks(rules: list[Rect]) -> list[list[Rect]]:
    """The sets of level rules that start and end alike, the widest first."""
    stacks: list[list[Rect]] = []
    for rule in sorted((rule for rule in rules if rule.width >= MIN_RULE_WIDTH), key=lambda rule: -rule.width):
        for stack in stacks:
            if max(abs(stack[0].left - rule.left), abs(stack[0].right - rule.right)) <= MAX_RULE_END_OFFSET:
                stack.append(rule)
                break
        else:
            stacks.append([rule])
    return [sorted(stack, key=lambda rule: rule.top) for stack in stacks if len(stack) > 1]


def ruled_runs(rows: list[Row], stack: list[Rect]) -> Iterator[list[Row]]:
    """The runs of rows between the rules of a stack."""
    tops = [rule.top for rule in stack]
    bands: list[list[Row]] = [[] for _ in range(len(stack) + 1)]
    for row in rows:
        bands[bisect(tops, row[0].box.y)].append(row)
    run: list[Row] = []
    for band, (top, bottom) in zip(bands[1:-1], pairwise(tops), strict=True):
        if _could_be_rows(band, stack[0]._replace(top=top, bottom=bottom), follows=bool(run)):
            run += band
        elif run:
            yield run
            run = []
    if run:
        yield run


def grown(run: list[Row], rows: list[Row]) -> list[Row]:
    """With those rows above and below that keep to the same columns, as where only the header is ruled."""
    box, gaps = box_of(phrase for row in run for phrase in row), column_gaps(run)
    above = _fitting(run[0], [row for row in reversed(rows) if box_of(row).y < box.top], gaps)
    return above[::-1] + run + _fitting(run[-1], [row for row in rows if box_of(row).y > box.bottom], gaps)


def _fitting(edge: Row, rows: list[Row], gaps: list[float]) -> list[Row]:
    """The first rows, up to the last that fills most columns. A label or two may stand between those."""
    count = 0
    for index, (before, row) in enumerate(pairwise([edge, *rows])):
        crossing = sum(any(phrase.box.left + 2 < gap < phrase.box.right - 2 for gap in gaps) for phrase in row)
        if _are_far(before, row) or _is_caption(row) or crossing > len(row) // 3 or index - count > 2:
            break
        if len({bisect(gaps, phrase.box.x) for phrase in row}) > max(1, len(gaps) / 2):
            count = index + 1
    return rows[:count]


def _could_be_rows(band: list[Row], zone: Rect, follows: bool) -> bool:
    """Whether what lies between two rules belongs to a table, rather than between two."""
    if any(map(_is_caption, band)) or any(_are_far(a, b, 2) for a, b in pairwise(band)):
        return False
    wide = sum(len(row) == 1 and row[0].box.width > 0.7 * zone.width for row in band)
    full = sum(len(row) > 1 for row in band)
    if not full:
        if zone.height > (len(band) * 1.2 + MAX_ROW_GAP) * (band[0][0].style.size if band else 12):
            return False
        return not wide and len(band) <= 2 and (follows or (len(band) == 1 and band[0][0].box.left > zone.x / 2))
    prose = sum(all(wording.length(phrase.text) >= MIN_PROSE_WORDS for phrase in row) for row in band)
    return wide <= full / 4 and (prose < len(band) / 2 or len(band) < 3)


def aligned_runs(rows: list[Row]) -> Iterator[list[Row]]:
    """The runs of rows that have several phrases, with short lines between them, and with a header above."""
    run: list[Row] = []
    for row in [*rows, None]:
        if row and run and not _are_far(run[-1], row) and not _is_caption(row) and _keeps_to_columns(run, row):
            run.append(row)
            continue
        while run and len(run[-1]) == 1:
            run.pop()
        run = _without_strays(run)
        if len(run) > 1:
            above = rows[max(0, rows.index(run[0]) - 1)]
            yield [above, *run] if above is not run[0] and _is_crowded_header(above, run) else run
        run = [row] if row and len(row) > 1 and not _is_caption(row) else []


def _without_strays(run: list[Row]) -> list[Row]:
    """A page's header or footer has several phrases too, but fewer, and stands further off than rows do."""
    if len(run) > 3:
        gaps = [-box_of(one).y_overlap(box_of(other)) for one, other in pairwise(run)]
        limit, columns = median(gaps) + run[1][0].style.size, median(map(len, run))
        if gaps[-1] > limit and len(run[-1]) < columns:
            run = run[:-1]
        if gaps[0] > limit and len(run[0]) < columns:
            run = run[1:]
    return run


def _keeps_to_columns(run: list[Row], row: Row) -> bool:
    last = max(run[-4:][::-1], key=len)
    if len(last) == 1:
        return False
    crossing = sum(any(p.box.left < a.box.right and b.box.left < p.box.right for p in row) for a, b in pairwise(last))
    return crossing == 0 or (len(row) > 1 and crossing < len(last) / 2)


def _is_crowded_header(row: Row, run: list[Row]) -> bool:
    starts = [word.box.left for phrase in row for word in phrase.words]
    return (
        not _are_far(row, run[0])
        and all(any(abs(p.box.left - x) < 0.5 for x in starts) for p in run[0])
        and len(run[0]) > 2
    )


def _are_far(one: Row, other: Row, times: float = 1) -> bool:
    return -box_of(one).y_overlap(box_of(other)) > times * MAX_ROW_GAP * min(one[0].style.size, other[0].style.size)


def _is_caption(row: Row) -> bool:
    return bool(wording.CAPTION.match(row[0].text) or (wording.SOURCE_NOTE.match(row[0].text) and len(row) < 3))
