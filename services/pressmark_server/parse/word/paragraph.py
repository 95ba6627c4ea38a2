"""A paragraph between being read and becoming a block, when it is not yet known whether it is a heading."""

from dataclasses import dataclass
from enum import Enum, auto

from pressmark.v1.content_pb2 import Block
from pressmark_server.parse.tables import running_text


class Role(Enum):
    """What the paragraph's style or place says that it is."""

    TEXT = auto()
    TITLE = auto()
    CAPTION = auto()
    CODE = auto()
    # In a text box, where large or bold type is a warning or a label and heads nothing after the box.
    ASIDE = auto()


@dataclass
class Paragraph:
    # Without its automatic number and its footnotes.
    words: str
    # With its footnotes.
    annotated: str
    label: str
    list_depth: int
    role: Role
    # From 1 if the author marked it as a heading, else 0.
    outline_level: int
    half_points: float
    bold: bool
    centred: bool
    # Set by `find_headings`: its level if it is a heading, or that of the heading which it ends.
    heading_level: int = 0
    ends_level: int = 0

    @property
    def line(self) -> str:
        return f"{self.label} {self.words}".strip()


Item = Paragraph | Block


def as_text(item: Item) -> str:
    """As it can stand inside a table's cell or a footnote."""
    return f"{item.label} {item.annotated}".strip(" ") if isinstance(item, Paragraph) else running_text(item)
