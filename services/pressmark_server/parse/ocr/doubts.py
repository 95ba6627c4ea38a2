"""Which uncertain characters matter: those that could change an amount, a date, a code or a negation."""

import re
import unicodedata
from collections.abc import Iterator

from pressmark_server.parse.ocr.concerns import Stake
from pressmark_server.parse.ocr.recognition import Character

# The chance of an error from which a character is in doubt. Set on the tuning pages of benchmarks/scans.py.
MAX_RISK = 0.2
# A rival this likely is tried in the character's place, and beside it.
MIN_RIVAL_CHANCE = 0.05
# The same for a reading that its context bears out, and the chance from which "91.944" may well be "91,944".
MAX_NATURAL_RISK, MIN_COMMA_CHANCE = 0.5, 0.02


_HAN_DIGITS = "〇零一二两三四五六七八九十百千万亿壹贰叁肆伍陆柒捌玖拾佰仟萬兩貳參陸億"
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
_PATTERNS = {
    Stake.DATE: rf"(?:[\d{_HAN_DIGITS}]{{1,4}} ?[年月日] ?){{2,3}}|\d{{1,4}}([-/.])\d{{1,2}}\1\d{{1,4}}"
    rf"|(?:\d{{1,2}} )?\b{_MONTH} (?:\d{{1,2}},? )?\d{{4}}",
    Stake.CODE: r"(?<![A-Za-z])[A-Z]{1,8}[-/]?\d{2}[A-Z\d-]*",
    # Letters that look like digits count where they touch one.
    Stake.AMOUNT: r"[$€£¥￥]?[OoIlSB]?\d(?:[.,]? ?\d|[OoIlSB](?![a-z]))*[%‰万亿]?|[$€£¥￥]\S+"
    rf"|(?:百分之)[{_HAN_DIGITS}点]+|[{_HAN_DIGITS}]+(?=[元圆角倍折天日周年]|个?(?:月|小时|工作日))",
    Stake.NEGATION: r"[不未无無非勿禁没沒否莫毋]"
    r"|(?i:\b(?:no|not|cannot|never|none|nobody|nothing|neither|nor|without|unless|except)\b|n['’]t\b|\bnon-)",
}
_STAKES = {stake: re.compile(pattern) for stake, pattern in _PATTERNS.items()}
# The number of an item, a note or a page states nothing.
_LABEL = re.compile(r"^\W{0,2}\d{1,2}[.、)）](?!\d)|[(（\[]\d{1,2}[)）\]]|[①-⒛]")
# Readings that make a well-formed number, each with the rivals that would not.
_NATURAL = {
    re.compile(r"(?<=\d),\d{3}(?!\d)"): ".",
    re.compile(r"(?<=\d)\.\d{1,2}(?!\d)"): ",，",
    re.compile(r"(?<!\w)\$\d"): "Ss",
}
_THOUSANDS_POINT = re.compile(r"(?<=\d)\.\d{3}(?!\d)")
# No other word is a letter away from these.
_LONG_NEGATION = re.compile(r"(?i)cannot|without|unless|neither|nobody")


def risk_of(character: Character) -> float:
    """The chance that it is wrong, or that a character beside it was missed. Width and case are no error."""
    if character.text.isspace():
        return character.rival_chance
    if _plain(character.rival) == _plain(character.text):
        return max(0, 1 - character.confidence - character.rival_chance)
    counts = character.rival.isalnum() or _plain(character.rival) in ".,-%‰$¥€£"
    return max(1 - character.confidence, character.rival_chance * counts)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().replace("。", ".").replace("、", ",")


def doubts_in(characters: list[Character]) -> Iterator[tuple[Stake, int, int]]:
    """What is in doubt in a line, and the characters `[start, end)` that it takes."""
    text = "".join(character.text[0] for character in characters)
    labels = [label.span() for label in _LABEL.finditer(text)]
    covered = 0
    for index, character in enumerate(characters):
        if index < covered or not _is_unsure(text, index, character) or any(a <= index < b for a, b in labels):
            continue
        if doubt := next(_stakes_at(text, index, character), None):
            covered = min(doubt[2], len(text))
            yield doubt[0], min(doubt[1], index), max(covered, index + 1)


def _is_unsure(text: str, index: int, character: Character) -> bool:
    """The way that numbers and words are written tells for some readings, and against one."""
    if _THOUSANDS_POINT.match(text, index) and _plain(character.rival) == ",":
        return character.rival_chance >= MIN_COMMA_CHANCE
    is_natural = any(form.match(text, index) and character.rival in rivals for form, rivals in _NATURAL.items())
    in_long_word = any(word.start() <= index < word.end() for word in _LONG_NEGATION.finditer(text))
    return risk_of(character) >= (MAX_NATURAL_RISK if is_natural or in_long_word else MAX_RISK)


def _stakes_at(text: str, index: int, character: Character) -> Iterator[tuple[Stake, int, int]]:
    """As the line was read, and as it would read with the rival."""
    readings = [(text, index)]
    if character.rival_chance >= MIN_RIVAL_CHANCE:
        before, after, rival = text[:index], text[index + 1 :], character.rival[0]
        readings += [(before + rival + after, index), (before + rival + text[index:], index)]
        readings += [(text[: index + 1] + rival + after, index + 1)]
    for reading, place in readings:
        for stake, pattern in _STAKES.items():
            yield from (
                (stake, *found.span()) for found in pattern.finditer(reading) if found.start() <= place < found.end()
            )
