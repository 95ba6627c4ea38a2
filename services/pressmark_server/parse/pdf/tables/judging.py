"""Whether rows of phrases are a table, and not columns of prose, a list, a formula or a table of contents."""

from bisect import bisect
from collections.abc import Callable

from pressmark_server.parse.pdf import wording
from pressmark_server.parse.pdf.geometry import box_of
from pressmark_server.parse.pdf.page import Line
from pressmark_server.parse.pdf.tables.aligned import Row, column_gaps

# Set on the ICDAR 2013 and DP-Bench pages. Rules above and below are evidence, so less is asked of such a table.
MIN_PROSE_WORDS = 5
MIN_RULED_ROWS, MIN_BARE_ROWS = 2, 3
MIN_RULED_FILLED_SHARE, MIN_BARE_FILLED_SHARE = 0.4, 0.55
MAX_CROSSING_SHARE = 0.25
MOST = 0.6


def is_table(rows: list[Row], is_ruled: bool) -> bool:
    full = [row for row in rows if len(row) > 1]
    is_empty_form = is_ruled and len(rows) > 3 and full == rows[:1] and all(phrase.style.bold for phrase in rows[0])
    has_rows = is_empty_form or len(full) >= (MIN_RULED_ROWS if is_ruled else MIN_BARE_ROWS)
    if not has_rows or not (gaps := column_gaps(rows)):
        return False
    columns: list[list[Line]] = [[] for _ in range(len(gaps) + 1)]
    for phrase in (phrase for row in full for phrase in row):
        columns[bisect(gaps, phrase.box.x)].append(phrase)
    crossing = sum(any(phrase.box.left < gap < phrase.box.right for gap in gaps) for row in full for phrase in row)
    filled = sum(len({bisect(gaps, phrase.box.x) for phrase in row}) for row in full)
    least = (MIN_RULED_FILLED_SHARE if is_ruled else MIN_BARE_FILLED_SHARE) * len(full) * len(columns)
    if filled < least or crossing > MAX_CROSSING_SHARE * filled or _is_list(columns):
        return False
    prose = sum(map(_is_prose, columns))
    if is_ruled:
        return prose < len(columns)
    if _is_contents(rows, columns) or any(map(_is_formula, columns)):
        return False
    is_dense = len(full) > MOST * len(rows)
    if any(_is_mostly(column, wording.VALUE.fullmatch) for column in columns[1:]):
        # Long labels can look like prose, but few of them start in mid-sentence.
        runs_on = _is_prose(columns[0]) and _is_mostly(columns[0], lambda text: text[0].islower())
        return not runs_on and not _is_prose(columns[-1]) and (is_dense or not prose)
    return is_dense and not prose and (len(columns) > 2 or len(full) > MIN_BARE_ROWS)


def _is_mostly(column: list[Line], test: Callable[[str], object]) -> bool:
    return sum(bool(test(phrase.text)) for phrase in column) >= MOST * len(column)


def _is_list(columns: list[list[Line]]) -> bool:
    if len(columns) == 2 and _is_mostly(columns[0], wording.is_marker):
        return True
    return _is_mostly(columns[0], wording.BULLET.match) and not _is_mostly(columns[-1], wording.VALUE.fullmatch)


def _is_prose(column: list[Line]) -> bool:
    """Lines of prose fill their column, and are long or start in mid-sentence."""
    width = box_of(column).width if column else 0
    lines = [(p.text, wording.length(p.text)) for p in column if p.box.width > 0.75 * width]
    lines = [(text, words) for text, words in lines if words >= (3 if text[0].islower() else MIN_PROSE_WORDS - 1)]
    running = sum(text[0].islower() or "，" in text or "。" in text or words >= 8 for text, words in lines)
    return len(lines) >= len(column) / 2 and running >= len(column) / 4


def _is_formula(column: list[Line]) -> bool:
    return sum(any(sign in phrase.text for sign in "=∑∫∂√") for phrase in column) > 0.25 * len(column)


def _is_contents(rows: list[Row], columns: list[list[Line]]) -> bool:
    """A table of contents has titles, and page numbers that never fall."""
    pages = [int(phrase.text) for phrase in columns[-1] if phrase.text.isdecimal() and len(phrase.text) < 5]
    is_headed = not rows[0][-1].text.isdecimal() and not set(rows[0][-1].text) <= set("ivx")
    return len(columns) <= 3 and not is_headed and len(pages) >= MOST * len(columns[-1]) and pages == sorted(pages)
