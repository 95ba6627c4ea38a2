"""Rectangles in points from the top left corner of a page, and ways to group what has one."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol, TypeVar


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def x(self) -> float:
        """The middle, across."""
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        """The middle, down."""
        return (self.top + self.bottom) / 2

    def x_overlap(self, other: "Rect") -> float:
        """The width that both cover. Where they are apart it is negative, by the gap."""
        return min(self.right, other.right) - max(self.left, other.left)

    def y_overlap(self, other: "Rect") -> float:
        return min(self.bottom, other.bottom) - max(self.top, other.top)

    def touches(self, other: "Rect", within: float = 0) -> bool:
        return (
            self.top - within <= other.bottom
            and other.top - within <= self.bottom
            and self.left - within <= other.right
            and other.left - within <= self.right
        )

    def holds(self, other: "Rect") -> bool:
        """Whether the middle of the other is inside."""
        return self.top <= other.y <= self.bottom and self.left <= other.x <= self.right

    def level_with(self, other: "Rect") -> bool:
        """Whether the two stand on one line of text."""
        return self.y_overlap(other) > 0.5 * min(self.height, other.height)

    def grown(self, margin: float) -> "Rect":
        return Rect(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def turned(self, quarters: int, width: float, height: float) -> "Rect":
        """Where it lies once a page of this size is turned clockwise."""
        if quarters % 4 == 0:
            return self
        once = Rect(height - self.bottom, self.left, height - self.top, self.right)
        return once.turned(quarters - 1, height, width)


class Placed(Protocol):
    @property
    def box(self) -> Rect: ...


P = TypeVar("P", bound=Placed)


def around(boxes: Iterable[Rect]) -> Rect:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Rect(min(lefts), min(tops), max(rights), max(bottoms))


def box_of(items: Iterable[Placed]) -> Rect:
    return around(item.box for item in items)


def rows_of(items: Iterable[P]) -> list[list[P]]:
    """What stands on each line, from the top and from the left."""
    rows: list[list[P]] = []
    widest = None
    for item in sorted(items, key=lambda item: item.box.y):
        box = item.box
        if widest and box.level_with(widest) and box.y - widest.y < 0.45 * max(box.height, widest.height):
            rows[-1].append(item)
            widest = box if box.width > widest.width else widest
        else:
            rows.append([item])
            widest = box
    return [sorted(row, key=lambda item: item.box.left) for row in rows]


def runs_of(values: Iterable[float], within: float) -> list[float]:
    """The middle of each run of values that lie close together, in order."""
    runs: list[list[float]] = []
    for value in sorted(values):
        if runs and value - runs[-1][-1] <= within:
            runs[-1].append(value)
        else:
            runs.append([value])
    return [(run[0] + run[-1]) / 2 for run in runs]


class Groups:
    """Numbers from 0, in groups that can be joined."""

    def __init__(self, count: int) -> None:
        self._parents = list(range(count))

    def root(self, member: int) -> int:
        while (parent := self._parents[member]) != member:
            self._parents[member] = member = self._parents[parent]
        return member

    def join(self, one: int, other: int) -> None:
        self._parents[self.root(one)] = self.root(other)

    def members(self) -> list[list[int]]:
        groups: dict[int, list[int]] = {}
        for member in range(len(self._parents)):
            groups.setdefault(self.root(member), []).append(member)
        return list(groups.values())


def clusters_of(boxes: Sequence[Rect], within: float) -> list[list[Rect]]:
    """The sets of boxes that touch, directly or through others."""
    boxes = sorted(boxes, key=lambda box: box.top)
    groups = Groups(len(boxes))
    reaching: list[int] = []
    for index, box in enumerate(boxes):
        reaching = [other for other in reaching if boxes[other].bottom + within >= box.top]
        for other in reaching:
            if boxes[other].left - within <= box.right and box.left - within <= boxes[other].right:
                groups.join(index, other)
        reaching.append(index)
    return [[boxes[index] for index in group] for group in groups.members()]
