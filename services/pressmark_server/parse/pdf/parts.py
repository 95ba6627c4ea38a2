"""What the layout of one page consists of. It is small and can be pickled, so a process can hand it to another."""

from dataclasses import dataclass, field
from enum import Enum, auto

from pressmark_server.parse.pdf.geometry import Rect
from pressmark_server.parse.pdf.page import Style
from pressmark_server.parse.tables import Cell


class Role(Enum):
    BODY = auto()
    LIST_ITEM = auto()
    CAPTION = auto()
    # Text inside a chart or picture.
    LABEL = auto()
    FOOTNOTE = auto()
    CODE = auto()
    HEADING = auto()


@dataclass
class Paragraph:
    lines: list[str]
    box: Rect
    style: Style
    role: Role = Role.BODY
    # Where its first line starts.
    left: float = 0
    # Whether all of it is in one weight, slant and colour.
    is_uniform: bool = True
    # Whether its last line reaches the right edge of its column, and its first line is indented.
    ends_full: bool = False
    is_indented: bool = False
    heading_level: int = 0


@dataclass
class Table:
    cells: list[Cell]
    # The edges of the columns, from the left.
    columns: list[float]
    # The page and box of each row.
    rows: list[tuple[int, Rect]]
    box: Rect
    # Its caption, then the lines that give its units.
    captions: list[Paragraph] = field(default_factory=list)


Part = Paragraph | Table


@dataclass
class PageLayout:
    number: int
    width: float
    height: float
    turns_to_shown: int
    # In reading order.
    parts: list[Part]
