"""The styles of recognised lines. Layout tells headings and paragraphs by them, so one font has to give just one."""

from functools import partial
from typing import NamedTuple

from pressmark_server.parse.ocr.detection import weighted_median
from pressmark_server.parse.ocr.sheet import TextLine
from pressmark_server.parse.pdf import wording
from pressmark_server.parse.pdf.page import Style

# Set on photos and scans of books and forms. The measured sizes of one font spread this far from their middle.
SIZE_SPREAD = 1.14
# They spread further for a line of a few letters, and from one line of a photo to the next.
WIDE_SIZE_SPREAD, MAX_SHORT_LETTERS = 1.3, 3
# Strokes this much thicker than the usual ones are bold.
MIN_BOLD_STROKE = 1.25
# In font sizes: how long a line of running text is at least, and how far below it the next one lies at most.
MIN_RUNNING_LENGTH, MAX_LINE_PITCH = 12, 2.4
# So many lines are searched for the one above, which is enough for four columns.
NEIGHBOURS = 8


class _Run(NamedTuple):
    """Lines that a sentence runs through, and their usual measures."""

    size: float
    stroke: float
    letters: int

    @classmethod
    def of(cls, lines: list[TextLine]) -> "_Run":
        letters = [sum(map(str.isalnum, line.text)) for line in lines]
        weights = [count + 0.1 for count in letters]
        size = weighted_median([line.lettering.size for line in lines], weights)
        return cls(size, weighted_median([line.lettering.stroke for line in lines], weights), sum(letters))

    def could_be_of(self, size: float) -> bool:
        return _ratio(size, self.size) <= (WIDE_SIZE_SPREAD if self.letters <= MAX_SHORT_LETTERS else SIZE_SPREAD)


def styles_of(lines: list[TextLine], scale: float) -> list[Style]:
    """`scale` is in points for each pixel."""
    groups = _groups(lines)
    runs = [_Run.of([lines[index] for index in group]) for group in groups]
    sizes: list[float] = []
    while rest := [run for run in runs if not any(map(run.could_be_of, sizes))]:
        sizes.append(weighted_median([run.size for run in rest], [run.letters + 0.1 for run in rest]))
    stroke = weighted_median([run.stroke for run in runs], [run.letters + 0.1 for run in runs])
    styles: dict[int, Style] = {}
    for group, run in zip(groups, runs, strict=True):
        size = sizes[0] if run.could_be_of(sizes[0]) else min(sizes, key=partial(_ratio, run.size))
        styles |= dict.fromkeys(
            group, Style(max(1, round(2 * size * scale) / 2), bold=run.stroke > MIN_BOLD_STROKE * stroke)
        )
    return [styles[index] for index in range(len(lines))]


def _groups(lines: list[TextLine]) -> list[list[int]]:
    order = sorted(range(len(lines)), key=lambda index: _level(lines[index]))
    by_last: dict[int, list[int]] = {}
    for place, index in enumerate(order):
        above = (other for other in order[max(0, place - NEIGHBOURS) : place][::-1] if other in by_last)
        before = next((other for other in above if _runs_on(lines[other], lines[index])), None)
        by_last[index] = [] if before is None else by_last.pop(before)
        by_last[index].append(index)
    return list(by_last.values())


def _runs_on(upper: TextLine, lower: TextLine) -> bool:
    one, other = upper.lettering, lower.lettering
    return (
        one.end - one.start > MIN_RUNNING_LENGTH * one.size
        and other.start < one.start + 3 * one.size
        and one.start < other.end < one.end + 2 * one.size
        and one.size / 2 < _level(lower) - _level(upper) < MAX_LINE_PITCH * one.size
        and _ratio(one.size, other.size) <= WIDE_SIZE_SPREAD
        and not wording.SENTENCE_END.search(upper.text)
    )


def _level(line: TextLine) -> float:
    return line.strip.middle_at(line.strip.start)


def _ratio(one: float, other: float) -> float:
    return max(one / other, other / one)
