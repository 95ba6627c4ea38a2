"""A sentence, a cell or a title, reduced to what a rewording leaves alone."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

from pressmark_server.gate.conflicts import vocabulary
from pressmark_server.gate.conflicts.values import COUNT, MONEY, PERCENT, PERIOD, Value, values_in

_ATOM = re.compile(r"[\u3400-\u9fff✓✔√✅✗✘×❌]|[A-Z]+-\d[A-Za-z\d]*|[^\W_\u3400-\u9fff]+(?:\.\d+)*")
_RESPELLINGS = [
    (re.compile(pattern), spelling)
    for pattern, spelling in [
        (r"\]\([^()\s]*\)|https?://[!-~]+|</?[a-z][^<>]{0,200}>|\[\d{1,3}\]|[*`]", ""),
        (r"(?i)\b(?:can['’]t|won['’]t|shan['’]t)|n['’]t\b", " not"),
        (r"\bU\.?S\.?(?![A-Za-z$]| dollar)", "USA"),
        (r"\bNo\. ?(?=\d)|#(?=\d)", "Number "),
    ]
]
_ENDING = re.compile(r"(?<=\w{3})(?:ies|ied|ing|ed|es|(?<![su])s|ly|e|y)$")
_DOUBLED = re.compile(r"(?<=\w\w([lpt]))\1$")
_ORDINALS = {"first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"}
# What stands before and after a number that names something: Model 3, 第三条, 5号线, 小米14.
_NAMED_BY = re.compile(r"(?:\b(?P<word>[a-z]?[A-Z][A-Za-z]*)|\b(?:model|plan|tier|zone|level|type|part|sku|item)) $")
_NAMING = re.compile(r" ?(?:[号型代期级区楼]|系列|Pro|Max|Plus|的?(?:售价|价格|单价|定价))")
_INTRODUCERS = {"the", "for", "of"}


@dataclass(slots=True)
class Phrase:
    # Stems and Han characters, without fillers and with one spelling for each set of synonyms.
    words: list[str] = field(default_factory=list)
    values: list[Value] = field(default_factory=list)
    # For each negation, the word that follows it, or "".
    negated: list[str] = field(default_factory=list)
    # Those of the words that are codes, ordinals or proper nouns.
    names: tuple[str, ...] = ()
    # Those that stand where a sentence says what it is about.
    subjects: tuple[str, ...] = ()
    # The regions, channels and editions that it names, as (facet, name).
    scopes: tuple[tuple[str, str], ...] = ()
    is_rule: bool = False
    has_pointer: bool = False

    @property
    def claim(self) -> tuple[object, ...]:
        return *self.words, *self.values, *self.negated, len(self.negated)


def is_han(word: str) -> bool:
    return len(word) == 1 and "\u3400" <= word <= "\u9fff"


def size(words: Iterable[str]) -> float:
    """In words. Most Chinese ones have two characters."""
    return sum(0.5 if is_han(word) else 1 for word in words)


def features(words: list[str]) -> set[str]:
    """Words, and pairs of Han characters."""
    found = {word for word in words if not is_han(word)}
    found.update(one + two for one, two in pairwise(words) if is_han(one) and is_han(two))
    return found or set(words)


@lru_cache(maxsize=2**16)
def _stem(atom: str) -> str:
    word = atom.lower()
    if not word.isalpha():
        return word.replace("-", "")
    stem = _DOUBLED.sub("", _ENDING.sub("", _ENDING.sub("", word)))
    # "Noted" is no negation, and "cane" no modal.
    return word if stem in ("not", "non", "can") else stem


def _stems(entry: str) -> tuple[str, ...]:
    return tuple(map(_stem, _ATOM.findall(entry)))


def _lexicon() -> dict[str, list[tuple[tuple[str, ...], str, str]]]:
    """By its first stem, each entry's stems, role and meaning, the longest first."""
    entries: dict[tuple[str, ...], tuple[str, str]] = {}
    for role in ("FILLERS", "MODALS", "NEGATIONS", "POINTERS", "FREE"):
        entries |= {_stems(entry): (role, "") for entry in getattr(vocabulary, role).split()}
    for entry in vocabulary.NEGATED.split():
        word, opposite = entry.split("/")
        entries[_stems(word)] = "NEGATIONS", _stem(opposite)
    for line in (*vocabulary.SYNONYMS.strip().splitlines(), *vocabulary.PLAIN.split()):
        entries |= {_stems(entry): ("SYNONYMS", line.split()[0]) for entry in line.split()}
    for facet in ("REGIONS", "CHANNELS", "EDITIONS"):
        for spellings in getattr(vocabulary, facet).split():
            entries |= {_stems(entry): (facet, spellings.split("/")[0]) for entry in spellings.split("/")}
    lexicon: dict[str, list[tuple[tuple[str, ...], str, str]]] = {}
    for stems in sorted(entries, key=len, reverse=True):
        lexicon.setdefault(stems[0], []).append((stems, *entries[stems]))
    return lexicon


_LEXICON = _lexicon()


def read(text: str, *, numbers_are_names: bool = False) -> Phrase:
    text = unicodedata.normalize("NFKC", text)
    for pattern, spelling in _RESPELLINGS:
        text = pattern.sub(spelling, text)
    phrase, done = Phrase(), 0
    for start, end, value in values_in(text):
        _add_words(phrase, text[done:start])
        if numbers_are_names or _is_name(text, start, end, value):
            _add_word(phrase, f"#{value.days or value.amount}")
            phrase.names += (phrase.words[-1],)
        else:
            phrase.values.append(value)
            phrase.is_rule |= value.kind in (MONEY, PERIOD, PERCENT)
        done = end
    _add_words(phrase, text[done:])
    phrase.subjects += tuple(phrase.words[:1])
    return phrase


def _is_name(text: str, start: int, end: int, value: Value) -> bool:
    if text[max(0, start - 2) : start].rstrip().endswith("第"):
        return True
    if (
        value.kind != COUNT
        or not text[start:end].isalnum()
        or (text[start:end].isascii() and not text[start].isdigit())
    ):
        return False
    if _NAMING.match(text, end):
        return True
    before = _NAMED_BY.search(text, max(0, start - 20), start)
    is_year = 1500 <= value.amount < 2100
    return bool(before and text[start:end].isdigit() and not is_year and _stem(before["word"] or "") not in _LEXICON)


def _add_word(phrase: Phrase, word: str) -> None:
    if phrase.negated and not phrase.negated[-1]:
        phrase.negated[-1] = word
    phrase.words.append(word)


def _add_words(phrase: Phrase, text: str) -> None:
    before = ""
    for atom, role, word in _entries(text):
        if role == "NEGATIONS":
            phrase.negated.append("")
        elif role == "FREE":
            phrase.values.append(Value(MONEY, 0))
        elif role in ("REGIONS", "CHANNELS", "EDITIONS"):
            phrase.scopes += ((role, word),)
        phrase.is_rule |= role in ("MODALS", "FREE")
        phrase.has_pointer |= role == "POINTERS"
        if atom == "的":
            phrase.subjects += tuple(phrase.words[-1:])
        elif word:
            is_proper = not role and bool(phrase.words or before) and not atom.islower() and atom.isascii()
            if is_proper or not (role or atom.isalpha()) or word in _ORDINALS:
                phrase.names += (word,)
            if before in _INTRODUCERS:
                phrase.subjects += (word,)
            _add_word(phrase, word)
        before = atom.lower()


def _entries(text: str) -> Iterator[tuple[str, str, str]]:
    """Each word or known expression: how it starts, its role in the vocabulary if any, and its meaning."""
    atoms = _ATOM.findall(text)
    stems = tuple(map(_stem, atoms))
    at = 0
    while at < len(atoms):
        for entry, role, meaning in _LEXICON.get(stems[at], ()):
            if stems[at : at + len(entry)] == entry and not (len(atoms[at]) == 1 and _is_letter_name(atoms, at)):
                yield atoms[at], role, meaning
                at += len(entry)
                break
        else:
            yield atoms[at], "", stems[at]
            at += 1


def _is_letter_name(atoms: list[str], at: int) -> bool:
    """The A of "Plan A" and "A型" is no article."""
    return atoms[at] == "A" and (at > 0 or len(atoms) == 1 or is_han(atoms[1]))
