"""The lines that a reader sees, from the many small strokes and patches that a file draws them with."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from pressmark_server.parse.pdf.drawing import WHITE, Drawing
from pressmark_server.parse.pdf.geometry import Rect

# Pieces of one rule stray sideways by up to the first, and leave gaps of up to the second, as dashes do.
MAX_DRIFT = 1.2
MAX_BREAK = 3.0
# Anything shorter is a dot, a corner piece or a tick on an axis.
MIN_RULE_LENGTH = 5
# Shading is painted on a grid of points, so that the patches of one cell run together. A plan gets a coarser grid.
MAX_CANVAS_SIDE = 1200


def visible_rules(drawing: Drawing, width: float, height: float) -> list[Rect]:
    pieces = drawing.rules
    if drawing.pictures or any(color != WHITE for _, color in drawing.shades):
        pieces = pieces + drawing.white_rules + _shade_edges(drawing.shades, width, height)
    level = _joined((piece.top, piece.left, piece.right) for piece in pieces if not piece.height)
    upright = _joined((piece.left, piece.top, piece.bottom) for piece in pieces if piece.height)
    return [Rect(start, y, end, y) for y, start, end in level] + [Rect(x, start, x, end) for x, start, end in upright]


def _shade_edges(shades: list[tuple[Rect, int]], width: float, height: float) -> list[Rect]:
    """Where one colour meets another, once all the patches are painted over each other."""
    if not shades:
        return []
    step = max(1, width / MAX_CANVAS_SIDE, height / MAX_CANVAS_SIDE)
    canvas = np.full((round(height / step) + 1, round(width / step) + 1), WHITE, np.int32)
    for box, color in shades:
        left, top, right, bottom = (max(0, round(side / step)) for side in box)
        canvas[top:bottom, left:right] = color
    canvas = canvas[:-1, :-1]
    level = [Rect(a * step, y * step, b * step, y * step) for y, a, b in _changes(canvas)]
    return level + [Rect(x * step, a * step, x * step, b * step) for x, a, b in _changes(canvas.T)]


def _changes(canvas: NDArray[np.int32]) -> Iterator[tuple[int, int, int]]:
    """Each run of places that differ from those in the row before: its row, start and end."""
    differs = canvas[1:] != canvas[:-1]
    for row in np.flatnonzero(differs.any(axis=1)).tolist():
        ends = np.flatnonzero(np.diff(differs[row], prepend=False, append=False)).tolist()
        yield from ((row + 1, start, end) for start, end in zip(ends[::2], ends[1::2], strict=True))


def _joined(pieces: Iterable[tuple[float, float, float]]) -> Iterator[tuple[float, float, float]]:
    tracks: list[list[tuple[float, float, float]]] = []
    for piece in sorted(pieces):
        if tracks and piece[0] - tracks[-1][0][0] <= MAX_DRIFT:
            tracks[-1].append(piece)
        else:
            tracks.append([piece])
    for track in tracks:
        rules: list[tuple[float, float, float]] = []
        for place, start, end in sorted(track, key=lambda piece: piece[1]):
            if rules and start - rules[-1][2] <= MAX_BREAK:
                rules[-1] = (*rules[-1][:2], max(end, rules[-1][2]))
            else:
                rules.append((place, start, end))
        yield from (rule for rule in rules if rule[2] - rule[1] >= MIN_RULE_LENGTH)
