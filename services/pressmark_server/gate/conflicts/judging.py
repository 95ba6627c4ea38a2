"""Whether two statements agree, conflict, or are about different things."""

from collections import Counter
from typing import NamedTuple

from pressmark_server.gate.conflicts.contexts import Relation, Scopes, are_apart, narrowed, relation
from pressmark_server.gate.conflicts.phrases import Phrase, features, size
from pressmark_server.gate.conflicts.statements import REMARKS, Row, Sentence, Statement
from pressmark_server.gate.conflicts.values import CLOCK, DATE, MONEY, SIZES, WEEKDAY, Value

AGREE, AMOUNT, DAY, NEGATION = "agree", "amount", "date", "negation"

# All thresholds were chosen on the documents of benchmarks/conflicts.py, and on the cases in the tests.
# The share of their words that two sentences must have in common: if one only adds words, and if some are replaced.
_ALIKE, _ALIKE_WITH_REPLACEMENTS = 0.66, 0.72
# Laws pair a provision with its opposite case in much the same words. So a negation counts only between sentences
# that are this alike, or that differ by this few words.
_ALIKE_FOR_A_NEGATION, _FEW_WORDS = 0.84, 2
# The words and values in common that make a statement stand by itself, by how the titles above the two are related.
_FEWEST_IN_A_SENTENCE = {Relation.SAME: 0.5, Relation.TOPICS: 1, Relation.UNRELATED: 3.5, Relation.SIBLINGS: 9}
_FEWEST_IN_A_ROW = {Relation.SAME: 0.5, Relation.TOPICS: 4, Relation.UNRELATED: 4, Relation.SIBLINGS: 9}
# Under unrelated titles, fewer do for a rule (it has a price, a period or a word such as "must") and within a copy.
_FEWEST_IN_A_RULE = 2
# Under titles that may name different things, so many more are needed if it has "it" or "this product", and again
# if words were replaced.
_DOUBT = 2
# What has more values than this is a list of figures, and slow to compare.
_MOST_VALUES = 40


class _Difference(NamedTuple):
    verdict: str | None
    # How many values differ, and how many that are not zero are the same.
    changed: int = 0
    equal: int = 0


def judge(one: Statement, other: Statement, is_copy: bool) -> str | None:
    """AGREE, what differs, or None. `is_copy` says that most of the statements around them agree."""
    if isinstance(one, Sentence) and isinstance(other, Sentence):
        return _of_sentences(one, other, is_copy)
    if isinstance(one, Row) and isinstance(other, Row):
        return _of_rows(one, other, is_copy)
    return None


def scopes_of(statement: Statement) -> Scopes:
    phrases = statement.cells.values() if isinstance(statement, Row) else [statement.phrase]
    return narrowed(statement.context.scopes, tuple(scope for phrase in phrases for scope in phrase.scopes))


def _of_sentences(one: Sentence, other: Sentence, is_copy: bool) -> str | None:
    first, second = one.phrase, other.phrase
    if not _are_alike(first, second, one.context.subject ^ other.context.subject):
        return None
    if are_apart(scopes_of(one), scopes_of(other)):
        return None
    if one.opening and other.opening and _overlap(one.opening, other.opening)[1] < _ALIKE:
        return None
    verdict, changed, equal = _difference([(first, second)])
    shared, likeness = _overlap(first, second)
    own_words = size(first.words + second.words) - 2 * shared
    if verdict == NEGATION and likeness < _ALIKE_FOR_A_NEGATION and own_words > _FEW_WORDS:
        return None
    if one.context.is_other_article_than(other.context) and own_words:
        return None

    related, is_rule = _relation_of_sentences(one, other), first.is_rule or second.is_rule
    is_refilled = changed > 1 or len(first.values) != len(second.values)
    if is_refilled and (own_words > _FEW_WORDS or not (related == Relation.SAME or is_rule)):
        # One form of words, filled in for another thing.
        return None
    if related == Relation.TOPICS and first.words == ["price"]:
        # A bare price is that of whatever the title names.
        return None
    evidence = size(set(first.words) & set(second.words)) + equal / 2
    if related in (Relation.UNRELATED, Relation.SIBLINGS) and not is_rule:
        evidence -= _DOUBT * sum([first.has_pointer and second.has_pointer, _replaces_words(first, second)])
    is_lenient = related == Relation.UNRELATED and (is_rule or is_copy)
    return verdict if evidence >= (_FEWEST_IN_A_RULE if is_lenient else _FEWEST_IN_A_SENTENCE[related]) else None


def _relation_of_sentences(one: Sentence, other: Sentence) -> Relation:
    related = relation(one.context, other.context)
    said = features(one.phrase.words) & features(other.phrase.words)
    names = one.context.subject - other.context.subject, other.context.subject - one.context.subject
    if any(name and 2 * len(name & said) >= len(name) for name in names):
        # They name what one of the titles does, so they say themselves what they are about.
        return Relation.TOPICS if related == Relation.SIBLINGS else Relation.SAME
    is_policy = one.phrase.is_rule or other.phrase.is_rule or (one.context.is_topical and other.context.is_topical)
    return Relation.UNRELATED if related == Relation.TOPICS and not is_policy else related


def _replaces_words(first: Phrase, second: Phrase) -> bool:
    return bool(set(first.words) - set(second.words) and set(second.words) - set(first.words))


def _overlap(first: Phrase, second: Phrase) -> tuple[float, float]:
    """How many words they have in common, and what share of their words that is."""
    if first.words == second.words:
        return size(first.words), 1
    shared = size((Counter(first.words) & Counter(second.words)).elements())
    return shared, 2 * shared / size(first.words + second.words)


def _are_alike(first: Phrase, second: Phrase, telling: frozenset[str] = frozenset()) -> bool:
    """They are not if each has a name or a subject of its own, or one of the `telling` words."""
    likeness = _overlap(first, second)[1]
    if likeness == 1 or likeness < _ALIKE:
        return likeness == 1
    if not _replaces_words(first, second):
        return True
    return likeness >= _ALIKE_WITH_REPLACEMENTS and not all(
        {*one.names, *one.subjects} - set(other.words) or (features(one.words) - features(other.words)) & telling
        for one, other in ((first, second), (second, first))
    )


def _of_rows(one: Row, other: Row, is_copy: bool) -> str | None:
    columns = {name: (cell, other.cells[name]) for name, cell in one.cells.items() if name in other.cells}
    # The columns that name the rows may have other headers: "Item" and "Product name".
    firsts = next(iter(one.cells)), next(iter(other.cells))
    if firsts[0] not in other.cells and firsts[1] not in one.cells:
        columns[firsts[0]] = one.cells[firsts[0]], other.cells[firsts[1]]
    pairs = []
    for name, (first, second) in columns.items():
        if first.words == second.words or (first.values and second.values and _are_alike(first, second)):
            pairs += [(first, second)] * _same_unit(one.units[name], other.units.get(name, ""))
        elif name != REMARKS and not (first.values and second.values):
            return None
    if are_apart(scopes_of(one), scopes_of(other)):
        return None
    verdict, changed, equal = _difference(pairs)
    related = relation(one.context, other.context)
    has_price = any("price" in name for name in columns) or any(v.kind == MONEY for p, _ in pairs for v in p.values)
    if related != Relation.SIBLINGS and (is_copy or has_price):
        related = Relation.SAME
    if related != Relation.SAME and (changed > 1 or len(pairs) < max(len(one.cells), len(other.cells))):
        return None
    evidence = size({word for first, _ in pairs for word in first.words}) + equal
    return verdict if evidence >= _FEWEST_IN_A_ROW[related] else None


def _same_unit(one: str, other: str) -> bool:
    """A table that names no currency may be in any, but not in thousands."""
    return one == other or (not (one and other) and (one + other).isupper())


def _difference(pairs: list[tuple[Phrase, Phrase]]) -> _Difference:
    kinds: list[str] = []
    equal: set[Value] = set()
    for first, second in pairs:
        if max(len(first.values), len(second.values)) > _MOST_VALUES:
            return _Difference(None)
        own, others = _lacking(first.values, second.values), _lacking(second.values, first.values)
        changed = [one.kind for one in own if any(map(one.is_comparable, others))]
        if own and others and not changed:
            return _Difference(None)
        if not own and not others and first.words == second.words:
            # The same values may each stand in another's place.
            places = zip(first.values, second.values, strict=True)
            changed = [one.kind for one, other in places if one.kind == other.kind and not one.equals(other)]
        kinds += changed
        equal.update(value for value in first.values if value not in own and (value.amount or value.days))
    if set(kinds).intersection([*SIZES, WEEKDAY]) and len(set(kinds)) > 1:
        # The price of another size, or the hours of another day.
        return _Difference(None)
    if kinds:
        return _Difference(DAY if set(kinds) <= {DATE, WEEKDAY, CLOCK} else AMOUNT, len(kinds), len(equal))
    is_denied = any(_denies(*pair) or _denies(*pair[::-1]) for pair in pairs)
    return _Difference(NEGATION if is_denied else AGREE, 0, len(equal))


def _lacking(values: list[Value], others: list[Value]) -> list[Value]:
    left, lacking = list(others), []
    for value in values:
        if equal := next((other for other in left if value.equals(other)), None):
            left.remove(equal)
        else:
            lacking.append(value)
    return lacking


def _denies(one: Phrase, other: Phrase) -> bool:
    """It has a negation more, and of something that the other says: "not above 5" does not deny "at most 5"."""
    denied = Counter(one.negated) - Counter(other.negated)
    return len(one.negated) > len(other.negated) and any(not word or word in other.words for word in denied)
