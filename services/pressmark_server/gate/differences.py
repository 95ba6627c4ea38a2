"""What differs between two parse results, block by block and row by row."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rapidfuzz.distance import Indel, Levenshtein

from pressmark.v1.content_pb2 import Block, Location, ParsedDocument
from pressmark.v1.correction_pb2 import Change, Changes, Excerpt
from pressmark_server.parse.descriptions import place_of

# More than anyone reads, and far within the size of a gRPC message at the length below.
_MOST_CHANGES = 1000
_MOST_CHARACTERS_IN_ALL = 500_000
# A text that keeps half of its characters was edited; one that keeps fewer was replaced. A judgement.
_ALIKE = 0.5
# How many new blocks or rows may come before the edited one, and how much of each is compared. They bound the time.
_LOOK_AHEAD, _COMPARED_CHARACTERS = 20, 2000


class _Part(NamedTuple):
    text: str
    block: Block
    row: int
    location: Location

    @property
    def placed_text(self) -> tuple[str, ...]:
        return *self.block.heading_path, self.text

    @property
    def row_name(self) -> tuple[str, ...]:
        return (*self.block.heading_path, self.text.partition(" | ")[0]) if self.row else ()


def changes_between(published: ParsedDocument, held: ParsedDocument) -> Changes:
    """A block or row that only moved within its section is no change."""
    changes, room = Changes(), _MOST_CHARACTERS_IN_ALL
    for before, after in _changed(list(_parts(published)), list(_parts(held))):
        changes.added_count += not before
        changes.removed_count += not after
        changes.changed_count += bool(before and after)
        size = sum(len(part.text) for part in (before, after) if part)
        if len(changes.changes) < _MOST_CHANGES and size <= room:
            room -= size
            changes.changes.append(Change(before=_excerpt(before), after=_excerpt(after)))
    return changes


def _changed(published: list[_Part], held: list[_Part]) -> Iterator[tuple[_Part | None, _Part | None]]:
    """Rows are paired by their first cell where that names one row on each side, and all else by order and likeness."""
    gaps = list(_gaps(published, held))
    gone, come = (Counter(part.placed_text for gap in gaps for part in gap[side]) for side in (0, 1))
    moved_from, moved_to = gone & come, gone & come
    gaps = [(_without(old, moved_from), _without(new, moved_to)) for old, new in gaps]
    gone, come = (Counter(part.row_name for gap in gaps for part in gap[side] if part.row) for side in (0, 1))
    named = {part.row_name: part for old, _ in gaps for part in old if gone[part.row_name] == come[part.row_name] == 1}
    for old, new in gaps:
        yield from ((named[part.row_name], part) for part in new if part.row_name in named)
        yield from _pairs(*([part for part in side if part.row_name not in named] for side in (old, new)))


def _parts(document: ParsedDocument) -> Iterator[_Part]:
    for block in document.blocks:
        table = block.table
        if not table.rows and block.text.strip():
            yield _Part(block.text, block, 0, block.location)
        caption = "\n".join(filter(None, ["" if table.title_made_up else table.title, *table.notes]))
        if caption and not block.location.HasField("span"):
            yield _Part(caption, block, 0, table.title_location)
        for number, row in enumerate(table.rows, 1):
            yield _Part(" | ".join(cell.text for cell in row.cells), block, number, place_of(block, number))


def _gaps(old: list[_Part], new: list[_Part]) -> Iterator[tuple[list[_Part], list[_Part]]]:
    """What each side has between the runs that they share."""
    numbers: dict[str, int] = {}
    first, second = ([numbers.setdefault(" ".join(p.text.split()), len(numbers)) for p in side] for side in (old, new))
    # With a hint, the time follows the number of edits and not the square of the length.
    steps = Levenshtein.opcodes(first, second, score_hint=_LOOK_AHEAD)
    for is_shared, run in groupby(steps, key=lambda step: step.tag == "equal"):
        if not is_shared:
            edits = list(run)
            yield old[edits[0].src_start : edits[-1].src_end], new[edits[0].dest_start : edits[-1].dest_end]


def _without(parts: list[_Part], moved: Counter[tuple[str, ...]]) -> list[_Part]:
    """Uses up `moved`."""
    kept = []
    for part in parts:
        if moved[part.placed_text]:
            moved[part.placed_text] -= 1
        else:
            kept.append(part)
    return kept


def _pairs(old: Sequence[_Part], new: Sequence[_Part]) -> Iterator[tuple[_Part | None, _Part | None]]:
    done = 0
    for index, before in enumerate(old):
        likeness = [_likeness(before, after) for after in new[done : done + _LOOK_AHEAD]]
        best = max(likeness, default=0)
        at = done + likeness.index(best) if best >= _ALIKE else None
        if at is None or any(_likeness(later, new[at]) > best for later in old[index + 1 : index + _LOOK_AHEAD]):
            yield before, None
        else:
            yield from ((None, added) for added in new[done:at])
            yield before, new[at]
            done = at + 1
    yield from ((None, added) for added in new[done:])


def _likeness(before: _Part, after: _Part) -> float:
    if bool(before.row) != bool(after.row):
        return 0
    return Indel.normalized_similarity(before.text[:_COMPARED_CHARACTERS], after.text[:_COMPARED_CHARACTERS])


def _excerpt(part: _Part | None) -> Excerpt | None:
    if not part:
        return None
    block = part.block
    return Excerpt(
        block_id=block.id, row=part.row, text=part.text, heading_path=block.heading_path, location=part.location
    )
