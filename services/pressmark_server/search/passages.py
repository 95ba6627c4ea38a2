"""Growing hits into passages, within one budget, from the very builds that the search verified."""

from itertools import count, pairwise, takewhile
from typing import NamedTuple, Self

from pressmark.v1.content_pb2 import Chunk
from pressmark.v1.search_service_pb2 import Expansion, Passage
from pressmark_server.index.chunks import BuildId
from pressmark_server.search.ranking import Candidate
from pressmark_server.search.shortlist import Shortlist

# Chunks in each direction in one request. Few sections need a second.
_READ_AHEAD = 8


class _Place(NamedTuple):
    build: BuildId
    ordinal: int

    @classmethod
    def of(cls, candidate: Candidate) -> Self:
        return cls(candidate.build, int(candidate.ref.rpartition("-")[2]))

    @property
    def ref(self) -> str:
        return self.build.ref(self.ordinal)

    def moved(self, steps: int) -> "_Place":
        return _Place(self.build, self.ordinal + steps)


class Passages:
    def __init__(self, shortlist: Shortlist, budget: int) -> None:
        self._shortlist, self._left = shortlist, budget
        self._taken: set[_Place] = set()

    def admit(self, hits: list[Candidate]) -> list[Candidate]:
        """The best hits, as far as they fit."""
        return list(takewhile(lambda hit: self._take(_Place.of(hit)), hits))

    async def grow(self, hits: list[Candidate], expansion: Expansion.ValueType) -> None:
        """The hits take turns, best first, each adding one chunk at each end."""
        ends = [(_Place.of(hit), step) for hit in hits for step in (1, -1)]
        if expansion == Expansion.EXPANSION_NEIGHBORS:
            await self._read_ahead(ends, 1)
            for end, step in ends:
                self._take(end.moved(step))
        elif expansion == Expansion.EXPANSION_SECTION:
            while ends:
                await self._read_ahead(ends, _READ_AHEAD)
                for _ in range(_READ_AHEAD):
                    ends = [(end.moved(step), step) for end, step in ends if self._take_in_section(end, step)]

    def merge(self, hits: list[Candidate]) -> list[tuple[Candidate, Passage]]:
        """Each run of consecutive chunks, with its best hit."""
        merged, left = [], set(self._taken)
        for hit in hits:
            if (place := _Place.of(hit)) in left:
                first = list(takewhile(left.__contains__, map(place.moved, count(0, -1))))[-1]
                run = list(takewhile(left.__contains__, map(first.moved, count())))
                left.difference_update(run)
                merged.append((hit, _join([self._shortlist.chunk(each.ref) for each in run])))
        return merged

    async def _read_ahead(self, ends: list[tuple[_Place, int]], distance: int) -> None:
        places = (end.moved(step * steps) for end, step in ends for steps in range(1, distance + 1))
        await self._shortlist.read(place.ref for place in places if self._is_free(place))

    def _take_in_section(self, end: _Place, step: int) -> bool:
        chunk, place = self._shortlist.chunk, end.moved(step)
        return (
            self._is_free(place) and chunk(place.ref).heading_path == chunk(end.ref).heading_path and self._take(place)
        )

    def _take(self, place: _Place) -> bool:
        if not self._is_free(place) or (cost := self._shortlist.chunk(place.ref).token_count) > self._left:
            return False
        self._left -= cost
        self._taken.add(place)
        return True

    def _is_free(self, place: _Place) -> bool:
        return place not in self._taken and 0 <= place.ordinal < self._shortlist.chunk_count(place.build)


def _join(chunks: list[Chunk]) -> Passage:
    """Consecutive chunks as one text."""
    locations = {location.SerializeToString(): location for chunk in chunks for location in chunk.locations}
    return Passage(
        text=chunks[0].text + "".join(_continuation(before, chunk) for before, chunk in pairwise(chunks)),
        heading_path=chunks[0].heading_path,
        chunk_ids=[chunk.id for chunk in chunks],
        locations=locations.values(),
        token_count=sum(chunk.token_count for chunk in chunks),
    )


def _continuation(before: Chunk, chunk: Chunk) -> str:
    if cut := chunk.repeated_length:
        rest, line = chunk.text[cut:], chunk.text[chunk.text.rfind("\n", 0, cut) + 1 :]
        # The parts of a wide table share only the first cell of their header, and need it to keep their columns.
        is_within_row = line.startswith("|") and not rest.lstrip("\r\n").startswith("|")
        return "\n" + line if is_within_row else rest
    if not set(before.block_ids).isdisjoint(chunk.block_ids):
        return "\n" + chunk.text
    shared = takewhile(lambda pair: pair[0] == pair[1], zip(before.heading_path, chunk.heading_path, strict=False))
    headings = chunk.heading_path[len(list(shared)) :]
    # A heading with nothing under it is a chunk itself.
    if headings and chunk.text.strip("#=-* \r\n") == headings[-1]:
        headings.pop()
    return "\n\n".join(["", *headings, chunk.text])
