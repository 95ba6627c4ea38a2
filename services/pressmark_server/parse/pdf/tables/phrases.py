"""The runs of words that could each be a line of a table cell."""

import re

from pressmark_server.parse.pdf import wording
from pressmark_server.parse.pdf.geometry import Rect, rows_of
from pressmark_server.parse.pdf.page import Line, Word

# In font sizes. Figures are parted by less than words are, but by more than the space between thousands.
MIN_GAP_BETWEEN_CELLS = 0.75
MIN_GAP_BETWEEN_VALUES = 0.42
# More than a first-line indent and a word that did not fit.
MIN_SPARE_ROOM = 4.5

_LEADER = re.compile(r"[.…·_]{3,}$")


def phrases_of(row: list[Word], walls: list[Rect]) -> list[Line]:
    """The words of one row, from the left, cut at wide gaps and at upright rules."""
    phrases: list[list[Word]] = []
    for word in _without_leaders(row):
        if phrases and not _are_parted(phrases[-1], word, walls):
            phrases[-1].append(word)
        else:
            phrases.append([word])
    return [Line(words) for words in phrases]


def cell_text(words: list[Word]) -> str:
    """Chinese is wrapped without spaces, so a line that stops short gets one: the next is another entry."""
    lines = [Line(row) for row in rows_of(words)]
    widest = max(line.box.width for line in lines)
    is_cut_by_width = lines[0].box.width > widest - lines[0].style.size / 2 or lines[0].text == "-"
    if is_cut_by_width and wording.AMOUNT.fullmatch(amount := "".join(line.text for line in lines)):
        # A narrow cell wraps a long amount anywhere.
        return amount
    entries: list[list[str]] = [[]]
    for line in lines:
        entries[-1].append(line.text)
        if wording.is_wide(line.text[-1]) and line.box.width < widest - MIN_SPARE_ROOM * line.style.size:
            entries.append([])
    return " ".join(wording.unwrapped(entry) for entry in entries if entry)


def _without_leaders(row: list[Word]) -> list[Word]:
    kept = []
    is_dotted = sum(word.text == "." for word in row) > 3
    for word in row:
        if leader := len(word.text) > 3 and _LEADER.search(word.text):
            # A dot is about half as wide as a letter.
            right = word.box.left + word.box.width * 2 * leader.start() / (len(word.text) + leader.start())
            word = word._replace(text=word.text[: leader.start()], box=word.box._replace(right=right))
        if word.text and not (is_dotted and word.text == "."):
            kept.append(word)
    return kept


def _are_parted(phrase: list[Word], word: Word, walls: list[Rect]) -> bool:
    last = phrase[-1]
    if any(last.box.x < wall.left < word.box.x and wall.top < word.box.y < wall.bottom for wall in walls):
        return True
    gap = (word.box.left - last.box.right) / max(last.style.size, word.style.size)
    if gap < MIN_GAP_BETWEEN_VALUES:
        return False
    if len(phrase) == 1 and (last.text in "$€£¥￥" or (gap < 2.5 and wording.is_bullet(last.text))):
        return False
    are_values = all(wording.VALUE.fullmatch(text) and text[-1] not in "-–" for text in (last.text, word.text))
    return gap > MIN_GAP_BETWEEN_CELLS or are_values
