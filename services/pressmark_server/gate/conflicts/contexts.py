"""What a statement is about, as far as the titles above it and its document's metadata tell."""

import re
from collections.abc import Mapping
from enum import Enum, auto
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, TypeAlias

from pressmark_server.gate.conflicts import vocabulary
from pressmark_server.gate.conflicts.phrases import features, is_han, read, size
from pressmark_server.gate.conflicts.values import SIZES

# As (facet, name): a region, a channel, an edition, a model, or a field of the metadata with its value.
Scopes: TypeAlias = frozenset[tuple[str, str]]

# A line or two. What is longer is no title, and would be copied into the context of each statement.
_LONGEST_TITLE = 200
_TOPICS = {tuple(read(entry).words) for entry in vocabulary.TOPICS.split()}
_GENERIC = (_TOPICS | {tuple(read(entry).words) for entry in vocabulary.GENERIC.split()}) - {()}
_LONGEST_GENERIC = max(map(len, _GENERIC))
_FRAMES = {feature for entry in vocabulary.FRAMES.split() for feature in features(read(entry).words)}
_QUALIFIERS = {
    entry.replace("-", ""): line.split()[0]
    for line in vocabulary.QUALIFIERS.strip().splitlines()
    for entry in line.split()
}
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
# The codes in a name such as "doc-a1" are serial numbers.
_FILE_NAME = re.compile(r"[a-z\d]+(?:[-_][a-z\d]+)+")
_ARTICLE = re.compile(r"第\w{1,12}?条(?:之.)?|(?:Article|§) ?\d+")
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
    # The last character of a Chinese name, which says what kind of thing it is: 机, 站, 鱼.
    kind: str = ""
    # Those that the title names, such as returns.
    topics: frozenset[tuple[str, ...]] = frozenset()
    # The title names a sort of document or a topic, and so is more than the name of a thing.
    is_topical: bool = False
    # The numbered article that it stands in, such as 第十条.
    article: str = ""

    @property
    def subject(self) -> frozenset[str]:
        return self.title | self.section

    def is_other_article_than(self, other: "Context") -> bool:
        """The articles of a law or a rulebook say different things in much the same words."""
        is_one_book = self.title and self.title == other.title
        return bool(is_one_book and self.article and other.article and self.article != other.article)

    def under(self, heading: str) -> "Context":
        own = _of_title(heading[:_LONGEST_TITLE])
        return self._replace(
            section=self.section | (own.title - self.title),
            scopes=narrowed(self.scopes, own.scopes),
            article=own.article or self.article,
        )


class Relation(Enum):
    SAME = auto()
    # Other topics, which may well state the same rule: "Parking policy" and "Onboarding pack".
    TOPICS = auto()
    # Nothing shows whether they are about the same thing: "Travel" and "Meals", or "Kettle" and "Toaster".
    UNRELATED = auto()
    # One form of words with another name in it: "Kettle warranty" and "Toaster warranty".
    SIBLINGS = auto()


def of_document(title: str, stated: Scopes) -> Context:
    context = _of_title(title[:_LONGEST_TITLE])
    return context._replace(scopes=narrowed(context.scopes, stated))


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
    first, second = one.subject, other.subject
    sides = (one, first, second), (other, second, first)
    differing = [(own, others) for own, others in levels if own - second and others - first]
    is_one_kind = one.kind and one.kind == other.kind and levels[0] in differing
    is_one_topic = one.topics and one.topics == other.topics and levels[0] in differing
    if is_one_topic or is_one_kind or any(own & others for own, others in differing):
        return Relation.SIBLINGS
    has_longer_name = one.title & other.title and (one.title - second or other.title - first)
    has_one_name = any(own and not (others or at.is_topical) for at, own, others in sides)
    has_other_year = one.years and other.years and one.years != other.years
    if not ((first - second and second - first) or has_longer_name or has_one_name or has_other_year):
        return Relation.SAME
    is_topical = any(at.is_topical or not own for at, own, _ in sides) and (one.section, other.section) not in differing
    return Relation.TOPICS if is_topical else Relation.UNRELATED


@lru_cache(maxsize=1024)
def _of_title(title: str) -> Context:
    phrase = read(title)
    words, generic = _without_generic(phrase.words)
    scopes = set(phrase.scopes)
    for at, word in enumerate(words):
        code = _CODE.fullmatch(word)
        if word.startswith("#") and at and words[at - 1] not in ("", "第"):
            scopes.add((words[at - 1], word))
        elif code and code[1] and not _FILE_NAME.fullmatch(title) and tuple(read(code[1]).words) not in _GENERIC:
            scopes.add(("model", word))
        elif code or word.startswith("#") or word in "第条章节" or (len(word) == 1 and not is_han(word)):
            words[at] = ""
    scopes.update(("letter", "".join(letters)) for letters in _LETTERED.findall(title))
    scopes.update((value.kind, str(value.amount)) for value in phrase.values if value.kind in (*SIZES, "length"))
    runs = (list(run) for is_kept, run in groupby(words, key=bool) if is_kept)
    subject = frozenset(feature for run in runs for feature in features(run))
    return Context(
        title=subject,
        scopes=frozenset(scopes),
        years=frozenset(map(int, _YEAR.findall(title))),
        article=article[0] if (article := _ARTICLE.match(title)) else "",
        kind=words[-1] if words and is_han(words[-1]) else "",
        topics=frozenset(generic & _TOPICS),
        # One character, such as 新, is often part of a name.
        is_topical=bool(_FRAMES & subject) or any(size(entry) >= 1 for entry in generic),
    )


def _without_generic(given: list[str]) -> tuple[list[str], set[tuple[str, ...]]]:
    """The words with "" in place of the generic ones, and those."""
    words: list[str] = []
    found = set()
    while (at := len(words)) < len(given):
        starts = (tuple(given[at : at + length]) for length in range(_LONGEST_GENERIC, 0, -1))
        if entry := next((start for start in starts if start in _GENERIC), ()):
            found.add(entry)
        words += [""] * len(entry) or [given[at]]
    return words, found
