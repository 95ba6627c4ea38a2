"""Which paragraphs are headings. That depends on the styles of the whole document."""

import re
from collections import Counter, defaultdict
from itertools import groupby, pairwise

from pressmark_server.parse.pdf import wording
from pressmark_server.parse.pdf.page import Style
from pressmark_server.parse.pdf.parts import PageLayout, Paragraph, Part, Role
from pressmark_server.parse.pdf.tags import Bookmark
from pressmark_server.parse.pdf.wording import Numbering

# Set on the DP-Bench pages and on Chinese reports. Sizes are in those of the body text, and lengths in words.
LARGER = 1.1
MUCH_LARGER = 1.35
SMALLER = 0.9
MAX_WORDS = 18
MAX_LARGE_WORDS = 30
MAX_PLAIN_WORDS = 12
MIN_TEXT_WORDS = 8
MARGIN_SHARE = 0.085
# In points: the size of Chinese official documents. Larger text is the body only if it runs on.
MAX_BODY_SIZE = 16
# In its own font size: how far above its text a heading stands that only its face or colour sets off.
MAX_GAP_BELOW = 3.5
# More lines than this in one style, with nothing between them, are a list.
MAX_IN_A_ROW = 2

_NOT_IN_HEADINGS = re.compile(r"[=∑∫∂@□☑]|https?:|www\.|[,，、]$|^[“\"].*[.!?][”\"]$|(?:,.*){4}")
_DATE = re.compile(r"(?:\d{1,2} )?(?:Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)\w*\.? (?:\d{1,2}, )?\d{4}")
# A line that is numbered in these ways is a list item unless its style says otherwise.
_ITEM_LIKE = (None, Numbering.PLAIN, Numbering.BRACKETED, Numbering.HALF_BRACKETED)


def body_style(pages: list[PageLayout]) -> Style:
    counts: Counter[Style] = Counter()
    for page in pages:
        for part in page.parts:
            if isinstance(part, Paragraph):
                style, weight = part.style, sum(map(len, part.lines)) * len(part.lines[:2])
                could_be_heading = wording.length(part.text) <= MAX_WORDS
                is_aside = part.role in (Role.CAPTION, Role.LABEL, Role.FOOTNOTE) or _in_margin(part, page, 0.11)
                # These decide only where there is little else.
                if is_aside or (could_be_heading and style.size > MAX_BODY_SIZE):
                    weight //= 10
                counts[style._replace(bold=style.bold and not could_be_heading)] += weight
    return max(counts, key=counts.__getitem__, default=Style(10))


def mark_headings(pages: list[PageLayout], body: Style, bookmarks: list[Bookmark]) -> None:
    marks: defaultdict[int, dict[str, int]] = defaultdict(dict)
    for mark in bookmarks:
        marks[mark.page][_letters(mark.title)] = mark.level
    for page in pages:
        for part, following in zip(page.parts, [*page.parts[1:], None], strict=False):
            if isinstance(part, Paragraph):
                if part.role == Role.CODE and body.is_typewriter:
                    part.role = Role.BODY
                part.level = _declared_level(part, marks[page.number])
                if part.level or _looks_like_heading(part, following, body, page):
                    part.role = Role.HEADING
        _unmark_lists(page.parts)
        _unmark_contents(page.parts)
        _mark_chapter_labels(page.parts)
    if not any(_is_heading(part) for page in pages for part in page.parts):
        for page in pages:
            _mark_plain_titles(page, body)


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text)).casefold()


def _declared_level(paragraph: Paragraph, marks: dict[str, int]) -> int:
    text = paragraph.text
    if wording.length(text) > MAX_LARGE_WORDS or paragraph.role == Role.CAPTION or not (letters := _letters(text)):
        return 0
    return marks.pop(letters, 0) or paragraph.style.tagged_level


def _looks_like_heading(paragraph: Paragraph, following: Part | None, body: Style, page: PageLayout) -> bool:
    text, size = paragraph.text, paragraph.style.size / body.size
    if paragraph.role not in (Role.BODY, Role.LIST_ITEM) or not _reads_like_heading(text):
        return False
    words = wording.length(text)
    is_sentence = text.endswith(("。", "；", ";")) or (text.endswith(".") and words > 5)
    if size >= MUCH_LARGER:
        return words <= (MAX_PLAIN_WORDS if is_sentence else MAX_LARGE_WORDS) and len(paragraph.lines) <= 4
    if words > MAX_WORDS or len(paragraph.lines) > 3 or is_sentence or text[0].islower():
        return False
    if _in_margin(paragraph, page) and not _stands_on_text(paragraph, following, 1.5):
        return False
    if _is_text(following) and isinstance(following, Paragraph) and following.style == paragraph.style != body:
        return False
    return size >= LARGER or (_leads(paragraph, following) and _is_set_off(paragraph, following, body))


def _is_set_off(paragraph: Paragraph, following: Part | None, body: Style) -> bool:
    """For a line that is no larger than the body text."""
    style, text = paragraph.style, paragraph.text
    numbering = wording.numbering(text)
    if not paragraph.is_uniform and numbering in _ITEM_LIKE:
        return False
    if style.size < SMALLER * body.size:
        heads_small_print = style.bold and isinstance(following, Paragraph) and following.style.size <= style.size
        return (heads_small_print or text.isupper()) and _stands_on_text(paragraph, following, 1.5)
    if style.bold and not body.bold:
        return True
    if wording.length(text) > MAX_PLAIN_WORDS or text.endswith((":", "：", ".")):
        return False
    is_other_face = style.italic > body.italic or (style.italic == body.italic and style.font != body.font)
    differs = is_other_face or style.color != body.color
    if any(map(wording.is_wide, text)):
        has_clauses = re.search("[，：:]", text)
        return not has_clauses and (numbering not in _ITEM_LIKE or (differs and _stands_on_text(paragraph, following)))
    is_marked = differs or text.isupper() or (numbering not in _ITEM_LIKE and paragraph.role == Role.BODY)
    return is_marked and _stands_on_text(paragraph, following)


def _reads_like_heading(text: str) -> bool:
    return (
        sum(map(str.isalpha, text)) >= max(2, 0.4 * len(text.replace(" ", "")))
        and not any(pattern.match(text) for pattern in (wording.BULLET, wording.UNIT_NOTE))
        and not _DATE.fullmatch(text)
        and not _NOT_IN_HEADINGS.search(text)
    )


def _in_margin(paragraph: Paragraph, page: PageLayout, share: float = MARGIN_SHARE) -> bool:
    return paragraph.box.bottom < share * page.height or paragraph.box.top > (1 - share) * page.height


def _is_heading(part: Part) -> bool:
    return isinstance(part, Paragraph) and part.role == Role.HEADING


def _is_text(part: Part | None) -> bool:
    return isinstance(part, Paragraph) and part.role != Role.LABEL and wording.length(part.text) > MIN_TEXT_WORDS


def _stands_on_text(paragraph: Paragraph, following: Part | None, within: float = MAX_GAP_BELOW) -> bool:
    if not isinstance(following, Paragraph) or not (_is_text(following) or following.role == Role.LIST_ITEM):
        return False
    is_next_item = paragraph.role == following.role == Role.LIST_ITEM and paragraph.style == following.style
    return not is_next_item and 0 < following.box.top - paragraph.box.bottom + 2 < within * paragraph.style.size


def _leads(paragraph: Paragraph, following: Part | None) -> bool:
    """Whether something stands under it that it could be the heading of. A numbered one may end its column."""
    if following is None or following.box.top < paragraph.box.y:
        return wording.numbering(paragraph.text) is not None
    return not (isinstance(following, Paragraph) and following.role == Role.LABEL)


def _unmark_lists(parts: list[Part]) -> None:
    def look(part: Part) -> tuple[Style, Numbering | None] | None:
        is_guessed = isinstance(part, Paragraph) and part.role == Role.HEADING and not part.level
        return (part.style, wording.numbering(part.text)) if isinstance(part, Paragraph) and is_guessed else None

    for key, run in groupby(parts, key=look):
        lines = [part for part in run if isinstance(part, Paragraph)]
        if key and len(lines) > MAX_IN_A_ROW:
            for line in lines:
                line.role = Role.LIST_ITEM if wording.starts_item(line.text) else Role.BODY


def _unmark_contents(parts: list[Part]) -> None:
    """The names of a book's parts stand between the entries of its table of contents."""
    paragraphs = [part for part in parts if isinstance(part, Paragraph)]
    for before, part, after in zip(paragraphs, paragraphs[1:], paragraphs[2:], strict=False):
        if part.role == Role.HEADING and before.role == after.role == Role.CONTENTS_ENTRY:
            part.role = Role.CONTENTS_ENTRY


def _mark_chapter_labels(parts: list[Part]) -> None:
    """Books set "Chapter 7" small, on a line above the chapter's title."""
    for label, title in pairwise(parts):
        if isinstance(label, Paragraph) and label.role == Role.BODY and _is_heading(title):
            is_label = wording.numbering(label.text) in (Numbering.PART, Numbering.CHAPTER)
            if is_label and wording.length(label.text) <= 2:
                label.role = Role.HEADING


def _mark_plain_titles(page: PageLayout, body: Style) -> None:
    """Where no style marks any heading, a few capitalised words alone above a paragraph are one."""
    for part, following in pairwise(page.parts):
        if isinstance(part, Paragraph) and part.role == Role.BODY and part.style.size >= body.size:
            words = part.text.split()
            is_title = words[0][0].isupper() and all(word[0].isupper() or len(word) < 5 for word in words)
            is_bare = len(words) <= 6 and part.text[-1].isalpha() and _reads_like_heading(part.text)
            if is_title and is_bare and not _in_margin(part, page) and _stands_on_text(part, following, 2.5):
                part.role = Role.HEADING
