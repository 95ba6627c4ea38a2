"""What a statement is about, as far as the titles above it and its document's metadata tell."""

import re
from collections.abc import Mapping
from enum import Enum, auto
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, TypeAlias

from pressmark_server.gate.conflicts import vocabulary
from pressmark_server.gate.conflicts.phrases import features, is_han, read
from pressmark_server.gate.conflicts.values import SIZES

# As (facet, name): a region, a channel, an edition, a model, or a field of the metadata with its value.
Scopes: TypeAlias = frozenset[tuple[str, str]]

_GENERIC = {tuple(read(entry).words) for entry in vocabulary.GENERIC.split()} - {()}
_LONGEST_GENERIC = max(map(len, _GENERIC))
_QUALIFIERS = {
    entry.replace("-", ""): line.split()[0]
    for line in vocabulary.QUALIFIERS.strip().splitlines()
    for entry in line.split()
}
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_CODE = re.compile(r"([a-z]*)\d[a-z\d.]*")
_LETTERED = re.compile(
    r"(?i:model|plan|type|tier|zone|region|store|product|型号|套餐|产品) ?([A-Z])\b|\b([A-Z])(?=[型款区])"
)


class Context(NamedTuple):
    # The words that say which thing is meant: those of the title, and those of the headings and caption.
    title: frozenset[str] = frozenset()
    section: frozenset[str] = frozenset()
    scopes: Scopes = frozenset()
    # Those in the title. Last year's price list is about the same things as this year's; last year's results are not.
    years: frozenset[int] = frozenset()

    def under(self, heading: str) -> "Context":
        words, scopes = _subject(heading)
        return self._replace(section=self.section | (words - self.title), scopes=narrowed(self.scopes, scopes))


class Relation(Enum):
    SAME = auto()
    # Nothing shows whether they are about the same thing: "Travel" and "Meals", or "Kettle" and "Toaster".
    UNRELATED = auto()
    # One form of words with another name in it: "Kettle warranty" and "Toaster warranty".
    SIBLINGS = auto()


def of_document(title: str, stated: Scopes) -> Context:
    words, scopes = _subject(title)
    return Context(words, frozenset(), narrowed(scopes, stated), frozenset(map(int, _YEAR.findall(title))))


def of_metadata(metadata: Mapping[str, object]) -> Scopes:
    scopes: set[tuple[str, str]] = set()
    for key, given in metadata.items():
        name = re.sub(r"[\W_]", "", key.lower())
        if given is not None and (facet := _QUALIFIERS.get(name) or _QUALIFIERS.get(name.removesuffix("s"))):
            for value in given if isinstance(given, list) else re.split("[,，、;；]", str(given)):
                if (phrase := read(str(value), numbers_are_names=True)).words:
                    scopes.update([(facet, " ".join(phrase.words)), *phrase.scopes])
    return frozenset(scopes)


def narrowed(outer: Scopes, inner: Scopes | tuple[tuple[str, str], ...]) -> Scopes:
    """For each facet, the nearest mention counts."""
    if not inner:
        return outer
    facets = {facet for facet, _ in inner}
    return frozenset(inner).union(scope for scope in outer if scope[0] not in facets)


def are_apart(one: Scopes, other: Scopes) -> bool:
    """Both name a region, say, and none in common. What names none holds everywhere."""
    both = {facet for facet, _ in one} & {facet for facet, _ in other}
    return bool(both - {facet for facet, _ in one & other})


def relation(one: Context, other: Context) -> Relation:
    levels = [(one.title, other.title), (one.section, other.section)]
    first, second = one.title | one.section, other.title | other.section
    differing = [(own, others) for own, others in levels if own - second and others - first]
    if any(own & others for own, others in differing):
        return Relation.SIBLINGS
    has_longer_name = one.title and other.title and (one.title - second or other.title - first)
    has_other_year = one.years and other.years and one.years != other.years
    is_unrelated = (first - second and second - first) or has_longer_name or has_other_year
    return Relation.UNRELATED if is_unrelated else Relation.SAME


@lru_cache(maxsize=1024)
def _subject(title: str) -> tuple[frozenset[str], Scopes]:
    phrase = read(title)
    words, scopes = list(phrase.words), set(phrase.scopes)
    at = 0
    while at < len(words):
        length = next((n for n in range(_LONGEST_GENERIC, 0, -1) if tuple(words[at : at + n]) in _GENERIC), 0)
        words[at : at + length] = [""] * len(words[at : at + length])
        at += length or 1
    for at, word in enumerate(words):
        code = _CODE.fullmatch(word)
        if word.startswith("#") and at and words[at - 1] and words[at - 1] != "第":
            scopes.add((words[at - 1], word))
        elif code and code[1] and tuple(read(code[1]).words) not in _GENERIC:
            scopes.add(("model", word))
        elif code or word.startswith("#") or word in "第条章节" or (len(word) == 1 and not is_han(word)):
            words[at] = ""
    scopes.update(("letter", "".join(letters)) for letters in _LETTERED.findall(title))
    scopes.update((value.kind, str(value.amount)) for value in phrase.values if value.kind in (*SIZES, "length"))
    runs = (list(run) for is_kept, run in groupby(words, key=bool) if is_kept)
    return frozenset(feature for run in runs for feature in features(run)), frozenset(scopes)
