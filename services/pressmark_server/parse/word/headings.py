"""Which paragraphs are headings, and at what level: by style or outline level, else by numbering and type."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from pressmark_server.parse.word.numbering import BULLET
from pressmark_server.parse.word.paragraph import Item, Paragraph, Role

# One line of a page, counting a Chinese character as two.
LONGEST_UNMARKED_HEADING = 90
# Three lines. Authors give whole clauses a heading style for the sake of its numbering.
LONGEST_MARKED_HEADING = 270
# One and a half points, the step between Chinese type sizes.
LARGER_BY_HALF_POINTS = 3
# So many lines in a row that look alike are a cover, an address or a list.
RUN_OF_LINES = 3

_COUNT = r"[〇零一二三四五六七八九十百千]+"
_ANY_COUNT = rf" ?(?:{_COUNT}|\d+) ?"
_WESTERN_COUNT = r" (?:\d+|[IVXL]+|[A-Z]|(?i:one|two|three|four|five|six|seven|eight|nine|ten))\b"
# From the outermost inward. The named ones make a heading even with nothing under it.
_NAMED = (
    rf"第{_ANY_COUNT}(?:[编編篇卷]|部分)|(?:Part|PART){_WESTERN_COUNT}",
    rf"第{_ANY_COUNT}分[编編]",
    rf"第{_ANY_COUNT}章|附[录錄] ?(?:[A-Z]|{_ANY_COUNT})|附件{_ANY_COUNT}$"
    rf"|(?i:chapter|appendix|annex|schedule){_WESTERN_COUNT}",
    rf"第{_ANY_COUNT}[节節]",
)
_COUNTED = (
    rf"第{_ANY_COUNT}[条條]|(?i:article|section|clause){_WESTERN_COUNT}(?!\.\d)",
    rf"{_COUNT}[、．.]|(?:[IVX]{{2,4}}|I|V)\.\s",
    rf"[（(]{_COUNT}[）)]",
    r"[A-Z]\.\s",
    r"\d{1,2}(?:[.．、](?!\d)|\s(?=\D))",
    *(rf"(?i:section )?\d{{1,2}}(?:[.．]\d{{1,2}}){{{dots}}}(?![.．]?[\d%]|\s*[a-z]+\b)" for dots in range(1, 5)),
    r"[（(]\d{1,2}[）)]",
)
_NUMBERINGS = [re.compile(pattern) for pattern in _NAMED + _COUNTED]
_ARTICLE, _LETTER, _SINGLE_DIGIT, _BRACKETED_DIGIT = len(_NAMED), len(_NAMED) + 3, len(_NAMED) + 4, len(_NUMBERINGS) - 1
_SENTENCE = re.compile(r"[。；！]|[;,，、!]$|(?<!\b[A-Z])(?<!\b(?:Inc|Ltd|etc))(?<!\bCo)\.[”\"')]?$")
# A line of a typed table of contents, a date, or a sentence that mentions a chapter.
_OTHER_LINE = re.compile(r"(?:\t|\.{3,}|…+)\s*\d+$|^\W*\d{4}\W?[年./-]|^第.{1,5}[章节条](?:[的中所至和]|规定)")
_LABELLED_VALUE = re.compile(r"[^:：]{1,16}：.|[\w .]{1,16}:\s*(?:[^\w\s]|\d)")


class _Look(NamedTuple):
    """Headings that look alike are at one level."""

    numbering: int | None
    half_points: float = 0
    bold: bool = False
    centred: bool = False


class _Open(NamedTuple):
    look: _Look
    paragraph: Paragraph


def find_headings(items: Sequence[Item]) -> None:
    paragraphs = {index: item for index, item in enumerate(items) if isinstance(item, Paragraph)}
    numberings = {index: _numbering(one.line) for index, one in paragraphs.items() if one.role == Role.TEXT}
    prominent = _prominent(paragraphs)
    series = list(_series(numberings, paragraphs))
    marked = {index for index, one in paragraphs.items() if _is_marked(one)}
    found = {index for index in prominent if _may_head(paragraphs[index], numberings.get(index))}
    for members in series:
        found.update(_numbered_headings(members, paragraphs, numberings, len(items)))
    looks = {index: _look(paragraphs[index], numberings.get(index)) for index in sorted(found | marked)}
    for index in list(_false_headings(looks, paragraphs, len(items))):
        if index not in marked:
            looks.pop(index, None)
    _mark_title(looks, paragraphs)
    _set_levels(
        looks, paragraphs, numberings, {index for members in series if looks.keys() & members for index in members}
    )


def _width(text: str) -> int:
    return len(text) + sum(
        unicodedata.east_asian_width(character) in "WF" for character in text[:LONGEST_MARKED_HEADING]
    )


def _numbering(line: str) -> int | None:
    return next((rank for rank, pattern in enumerate(_NUMBERINGS) if pattern.match(line)), None)


def _is_marked(paragraph: Paragraph) -> bool:
    if paragraph.role != Role.TITLE and not (paragraph.outline_level and paragraph.role == Role.TEXT):
        return False
    is_sentence = _SENTENCE.search(paragraph.words)
    return _width(paragraph.words) <= (LONGEST_UNMARKED_HEADING / 2 if is_sentence else LONGEST_MARKED_HEADING)


def _prominent(paragraphs: dict[int, Paragraph]) -> list[int]:
    """Those that are larger than most of the text, or bold where most of it is not."""
    looks: Counter[tuple[float, bool]] = Counter()
    for one in paragraphs.values():
        # A form or a price list has little running text beside its headings, so sentences count for more.
        looks[one.half_points, one.bold] += len(one.words) * (10 if _SENTENCE.search(one.words) else 1) * (2 - one.bold)
    size, bold = max(looks, key=looks.__getitem__, default=(0, False))
    bold &= any(one.bold and _SENTENCE.search(one.words) for one in paragraphs.values())
    return [
        index
        for index, one in paragraphs.items()
        if one.half_points >= size + LARGER_BY_HALF_POINTS or (one.bold and not bold and one.half_points >= size)
    ]


def _may_head(paragraph: Paragraph, numbering: int | None) -> bool:
    words = paragraph.words.strip()
    if paragraph.role != Role.TEXT or paragraph.label == BULLET or _width(words) > LONGEST_UNMARKED_HEADING:
        return False
    if _SENTENCE.search(words) or _OTHER_LINE.search(words) or not any(map(str.isalpha, words)):
        return False
    if numbering is None:
        return not _LABELLED_VALUE.match(words) and not words.endswith((":", "："))
    return numbering < _ARTICLE or paragraph.bold or not _LABELLED_VALUE.match(words)


def _series(numberings: dict[int, int | None], paragraphs: dict[int, Paragraph]) -> Iterator[list[int]]:
    """Paragraphs that are numbered in one way, up to one that is numbered in an outer way or marked as a heading."""
    running: dict[int, list[int]] = {}
    for index, rank in numberings.items():
        if rank is not None or paragraphs[index].outline_level:
            for inner in [inner for inner in running if rank is None or inner > rank]:
                yield running.pop(inner)
        if rank is not None:
            running.setdefault(rank, []).append(index)
    yield from running.values()


def _numbered_headings(
    members: list[int], paragraphs: dict[int, Paragraph], numberings: dict[int, int | None], end: int
) -> list[int]:
    """Short numbered lines are a list, unless most of their series have something under them."""
    rank = numberings[members[0]]
    assert rank is not None
    short = [index for index in members if _may_head(paragraphs[index], rank)]
    if rank < _ARTICLE:
        return short

    def heads_something(index: int) -> bool:
        if (following := paragraphs.get(index + 1)) and following.outline_level:
            return False
        inner = numberings.get(index + 1)
        # The last item of a list is followed by something else too.
        ends_list = inner is None and numberings.get(index - 1) == rank
        return index + 1 < end and (inner is None or inner > rank) and not ends_list

    heading = list(filter(heads_something, short))
    if rank in (_LETTER, _SINGLE_DIGIT, _BRACKETED_DIGIT):
        # These mostly number steps and items, which may have a picture or a remark under them too.
        over_decimals = rank == _SINGLE_DIGIT and any(numberings.get(index + 1) == rank + 1 for index in heading)
        is_outline = len(heading) == len(members) > 1 and all(index + 1 in paragraphs for index in heading)
        return heading if over_decimals or (is_outline and not paragraphs[members[0]].label) else []
    if rank == _ARTICLE:
        short = heading = [index for index in heading if not paragraphs[index].words.endswith((":", "："))]
    return short if 2 * len(heading) >= len(members) and heading else []


def _look(paragraph: Paragraph, numbering: int | None) -> _Look:
    if numbering is not None:
        return _Look(numbering)
    return _Look(None, paragraph.half_points, paragraph.bold, paragraph.centred)


def _false_headings(looks: dict[int, _Look], paragraphs: dict[int, Paragraph], end: int) -> Iterator[int]:
    last_places = {"".join(paragraphs[index].line.split()): index for index in looks}
    for _, pairs in groupby(enumerate(looks), key=lambda pair: pair[1] - pair[0]):
        run = [index for _, index in pairs]
        # A signature, with nothing under it.
        yield from run if run[-1] == end - 1 and run[0] > 0 else ()
        # A typed table of contents.
        recurring = [index for index in run if last_places["".join(paragraphs[index].line.split())] > index]
        if len(recurring) >= RUN_OF_LINES and len({looks[index] for index in recurring}) < len(recurring):
            yield from recurring
        for look, alike in groupby(run, key=looks.__getitem__):
            lines = list(alike)
            if len(lines) >= RUN_OF_LINES and look.numbering not in range(_ARTICLE) and lines[0] > min(paragraphs):
                yield from lines


def _mark_title(looks: dict[int, _Look], paragraphs: dict[int, Paragraph]) -> None:
    """The first heading is the title if no other looks like it or is larger. It may be typed as several lines."""
    if not looks or any(one.role == Role.TITLE for one in paragraphs.values()):
        return
    first, look = next(iter(looks.items()))
    lines = [first]
    while looks.get(lines[-1] + 1) == look and not paragraphs[lines[-1] + 1].outline_level:
        lines.append(lines[-1] + 1)
    others = [index for index in looks if index not in lines]
    if look.numbering is not None or paragraphs[first].outline_level or any(looks[index] == look for index in others):
        return
    if look.centred or all(paragraphs[index].half_points <= look.half_points for index in others):
        for index in lines:
            paragraphs[index].role = Role.TITLE


def _set_levels(
    looks: dict[int, _Look], paragraphs: dict[int, Paragraph], numberings: dict[int, int | None], peers: set[int]
) -> None:
    path: list[_Open] = []
    for index, paragraph in paragraphs.items():
        if index in looks:
            del path[_depth(path, looks[index], paragraph) :]
            above = path[-1].paragraph.heading_level if path else 0
            titles = bool(path) and path[0].paragraph.role == Role.TITLE
            paragraph.heading_level = max(above + 1, paragraph.outline_level + titles)
            path.append(_Open(looks[index], paragraph))
        elif index in peers:
            # "三、" and a whole sentence is no heading, but it is not part of "二、" either.
            for depth, (look, heading) in enumerate(path):
                if look.numbering == numberings[index] and not heading.outline_level:
                    paragraph.ends_level = heading.heading_level
                    del path[depth:]
                    break


def _depth(path: list[_Open], look: _Look, paragraph: Paragraph) -> int:
    """How many of the open headings stay open above a new one."""
    if paragraph.role == Role.TITLE:
        return 0
    for depth, (other, heading) in enumerate(path):
        if heading.role == Role.TITLE:
            continue
        if paragraph.outline_level and heading.outline_level:
            ends = paragraph.outline_level <= heading.outline_level
        elif look.numbering is not None and other.numbering is not None:
            ends = look.numbering <= other.numbering
        elif paragraph.outline_level:
            ends = True
        else:
            ends = look == other or (not heading.outline_level and _outranks(paragraph, heading, other))
        if ends:
            return depth
    return len(path)


def _outranks(one: Paragraph, other: Paragraph, look: _Look) -> bool:
    """By type. Bold alone does not lift a line over a numbered heading, but 附则 in the type of 第五章 is its peer."""
    own, its = (one.half_points, one.centred, one.bold), (other.half_points, other.centred, other.bold)
    return own >= its if look.numbering is None else own == its or own[:2] > its[:2]
