"""Text cut into runs, each plain or emphasised, so that a template can mark parts of it and still escape it all."""

import re
from collections.abc import Iterable, Iterator

from rapidfuzz.distance import Indel

from pressmark.v1.content_pb2 import Span

Runs = list[tuple[str, bool]]

# A number or a Western word changes as a whole.
_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[A-Za-z]+|.", re.DOTALL)


def highlighted(text: str, spans: Iterable[Span]) -> Iterator[tuple[str, bool]]:
    done = 0
    for span in spans:
        yield text[done : span.start], False
        yield text[max(done, span.start) : span.end], True
        done = max(done, span.end)
    yield text[done:], False


def differing(before: str, after: str) -> tuple[Runs, Runs]:
    old, new = _TOKEN.findall(before), _TOKEN.findall(after)
    steps = list(Indel.opcodes(old, new))
    return (
        [("".join(old[step.src_start : step.src_end]), step.tag != "equal") for step in steps],
        [("".join(new[step.dest_start : step.dest_end]), step.tag != "equal") for step in steps],
    )
