"""What is on a page, before anything is known of its layout. A text layer or OCR can give it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from pressmark_server.parse.pdf.geometry import Affine, Rect, box_of

_TYPEWRITER = re.compile(r"(?i)courier|mono(?!type)|consol|menlo|cmtt|typewriter")


class Style(NamedTuple):
    size: float
    font: str = ""
    bold: bool = False
    italic: bool = False
    color: int = 0
    # What the file's tags call this text: a heading of this level, or 0.
    tagged_level: int = 0

    @property
    def is_typewriter(self) -> bool:
        return bool(_TYPEWRITER.search(self.font))


class Word(NamedTuple):
    """Characters with no gap between them. OCR may give a whole line as one."""

    text: str
    box: Rect
    style: Style
    after_space: bool = True


class Line:
    """Words that follow each other closely on one baseline. It never reaches into another column."""

    __slots__ = ("box", "style", "text", "words")

    def __init__(self, words: list[Word]) -> None:
        self.words = words
        self.text = words[0].text + "".join(" " * word.after_space + word.text for word in words[1:])
        self.style = usual_style(words)
        # A drop capital or a raised note mark does not make the line higher.
        level = box_of(word for word in words if word.style == self.style)
        self.box = box_of(words)._replace(top=level.top, bottom=level.bottom)


@dataclass
class Page:
    """All boxes are on the page as it is held for reading, `width` by `height`."""

    number: int
    width: float
    height: float
    lines: list[Line] = field(default_factory=list)
    # Text that runs in another direction than the rest: axis titles, narrow table headers, margin notes.
    turned_lines: list[Line] = field(default_factory=list)
    # Level and upright strokes, and the edges of shaded areas. Each has no height or no width.
    rules: list[Rect] = field(default_factory=list)
    # Curves and slanted strokes, which charts have and tables do not.
    curves: list[Rect] = field(default_factory=list)
    pictures: list[Rect] = field(default_factory=list)
    # From there to the page as a viewer shows it.
    to_shown: Affine = field(default_factory=Affine)
    # Whether text was left out because it is drawn invisibly, or an annotation covers it.
    has_hidden_text: bool = False
    # The fonts that the file only names. A viewer draws their text with whatever it has.
    absent_fonts: set[str] = field(default_factory=set)


def usual_style(words: Iterable[Word]) -> Style:
    """The style that takes most room."""
    counts: dict[Style, float] = {}
    for word in words:
        counts[word.style] = counts.get(word.style, 0) + word.box.width
    return max(counts, key=counts.__getitem__)
