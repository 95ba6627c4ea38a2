"""What the layout of one page consists of. It is small and can be pickled, so a process can hand it to another."""

from dataclasses import dataclass, field
from enum import Enum, auto

from pressmark_server.parse.pdf import wording
from pressmark_server.parse.pdf.geometry import Affine, Rect
from pressmark_server.parse.pdf.page import Style
from pressmark_server.parse.tables import Cell


class Role(Enum):
    BODY = auto()
    LIST_ITEM = auto()
    CONTENTS_ENTRY = auto()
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
    # Of a heading: first as the file declares it, if it does, and in the end as it is.
    level: int = 0
    # The first line, page and box of each further piece, if it goes on in another column or on another page.
    rests: list[tuple[int, int, Rect]] = field(default_factory=list)

    @property
    def text(self) -> str:
        return wording.unwrapped(self.lines)


@dataclass
class Table:
    # Row by row, from the left.
    cells: list[Cell]
    # The edges of the columns, from the left.
    columns: list[float]
    # The page and box of each row.
    rows: list[tuple[int, Rect]]
    box: Rect
    # The columns where the text of the last row runs to the edge of its cell, and may go on overleaf.
    open_columns: set[int] = field(default_factory=set)
    # The rows that are one ruled cell from side to side.
    bands: set[int] = field(default_factory=set)
    # Its caption, then the lines that give its units.
    captions: list[Paragraph] = field(default_factory=list)
    # Set if they may be on another page than its first row.
    caption_page: int = 0


Part = Paragraph | Table


@dataclass
class PageLayout:
    number: int
    width: float
    height: float
    to_shown: Affine
    # In reading order.
    parts: list[Part]
