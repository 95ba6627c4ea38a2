"""Where a query's words stand in a text. The index's own analyzer says what a word is, and which are the same."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from pressmark.v1.content_pb2 import Span
from pressmark_server.index.generations import Generation
from pressmark_server.storage.cluster import Cluster, Json

_ANSWER = "tokens.token,tokens.start_offset,tokens.end_offset"
_BETWEEN = "\n"


async def highlights(cluster: Cluster, generation: Generation, query: str, texts: list[str]) -> list[list[Span]]:
    """For each text, in code points, in order. Words that overlap or touch make one span."""
    parts = [query, *texts]
    joined = _BETWEEN.join(parts)
    body = {"field": "text", "text": joined}
    answer = await cluster.call("POST", f"/{generation.alias}/_analyze", body, filter_path=_ANSWER)
    starts = [0, *accumulate(len(part) + len(_BETWEEN) for part in parts)]
    tokens = list(_in_code_points(answer.get("tokens", []), joined))
    words = {word for word, start, _ in tokens if start < len(query)}

    found: list[list[Span]] = [[] for _ in parts]
    for start, end in sorted(place for token in tokens for place in _matches(*token, words)):
        part = bisect_right(starts, start) - 1
        spans, start, end = found[part], start - starts[part], min(end - starts[part], len(parts[part]))
        if spans and start <= spans[-1].end:
            spans[-1].end = max(end, spans[-1].end)
        else:
            spans.append(Span(start=start, end=end))
    return found[1:]


def _in_code_points(tokens: list[Json], text: str) -> Iterator[tuple[str, int, int]]:
    """Java counts a character beyond the basic plane as two."""
    wide = (place for place, character in enumerate(text) if character > "\uffff")
    ends = [place + earlier + 2 for earlier, place in enumerate(wide)]
    for token in tokens:
        start, end = token["start_offset"], token["end_offset"]
        yield token["token"], start - bisect_right(ends, start), end - bisect_right(ends, end)


def _matches(word: str, start: int, end: int, words: set[str]) -> Iterator[tuple[int, int]]:
    if word in words:
        yield start, end
    elif len(word) == end - start == 2 and not word.isascii():
        # Chinese is read in pairs, so a character that stands alone in the query is only half of a word in the text.
        yield from ((place, place + 1) for place, half in enumerate(word, start) if half in words and half >= "\u2e80")
