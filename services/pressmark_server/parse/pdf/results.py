"""What reading one page gives. It is small and can be pickled, so a process can hand it to another."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pressmark_server.parse.ocr.concerns import Flaw, Stake
from pressmark_server.parse.pdf.geometry import Rect
from pressmark_server.parse.pdf.parts import PageLayout
from pressmark_server.parse.pdf.triage import Fault


class ReadLine(NamedTuple):
    text: str
    confidence: float
    box: Rect


class Spot(NamedTuple):
    """A place that someone should look at."""

    concern: Stake | Flaw
    box: Rect

    @property
    def is_grave(self) -> bool:
        """Whether the text there may be wrong. Blur or a stamp need not make it so."""
        return isinstance(self.concern, Stake) or self.concern == Flaw.ILLEGIBLE


class Reading(NamedTuple):
    """What OCR made of a picture. Its boxes are on the picture as it is shown."""

    whole: Rect
    lines: list[ReadLine]
    spots: list[Spot]


class PictureText(NamedTuple):
    """The reading of a picture within a document, and its text in order."""

    reading: Reading
    text: str
    # Whether it looks like print, of which nothing was recognised.
    is_lost: bool = False


class Figure(NamedTuple):
    """A picture on a page that has text."""

    # On the page as it is shown.
    box: Rect
    # None if it did not look like text, or could not be read.
    content: PictureText | None


@dataclass
class PageResult:
    number: int
    layout: PageLayout | None
    # Why text may be lost. A scan that OCR has read has no fault.
    fault: Fault | None
    # Whether it has comments or invisible text, which are not read.
    withholds: bool = False
    # Whether an annotation hides a part of it.
    is_covered: bool = False
    # Set if the page was read by OCR.
    reading: Reading | None = None
    figures: list[Figure] = field(default_factory=list)
