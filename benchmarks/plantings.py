"""Conflicts planted in Markdown documents. It shares no code with the check that it measures."""

import random
import re
from collections.abc import Iterator
from typing import NamedTuple

KINDS = ("amount", "date", "negation")
FORMS = ("copy", "retitled", "inserted", "reworded")

_SENTENCE = re.compile(r"^\|.*\|$|(?:[^。！？.!?|\n]|\.(?! [A-Z]|$))+[。！？.!?]", re.M)
_MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"
_UNITS = "元|万|亿|天|日|个|人|倍|米|公[里分尺]|%| (?:percent|million|billion|[a-z]{3,}s)\\b"
_PLACES = {
    "amount": re.compile(
        rf"(?<![\w,.:–-])\d{{1,3}}(?:,\d{{3}})+|(?<=[$£€])\d+|(?<![A-Za-z\d,.月第-])\d{{1,3}}(?={_UNITS})"
        r"|(?<![第十百零一二三四五六七八九])[二三四五六七八九](?=十?(?:日|年|个月|倍|万元|千元))"
        r"|(?<=\| )\d{1,3}(?= \|$)"
    ),
    "date": re.compile(
        rf"\b(?:19|20)\d\d\b(?![–/-])|(?<!\d)\d{{4}}(?=年)|(?<=月)\d\d?(?=日)|\b\d\d?(?= (?:{_MONTHS}))"
    ),
}
_DENIALS = [
    (r"不得", "可以"),
    (r"(?<!不)应当", "不应当"),
    (r"(?<!不)可以", "不可以"),
    (r"(?<![不于但也还就或])是(?!否)", "不是"),
    (r"\b(is|was|are|were|can|will|must|does|did) not\b", r"\1"),
    (r"\b(is|was|are|were|can|will|must)\b", r"\1 not"),
]
_REWORDINGS = [
    ("应当", "必须"),
    ("可以", "能够"),
    ("或者", "或"),
    ("位于", "地处"),
    ("成为", "变成"),
    ("包括", "含有"),
    ("以及", "和"),
    (r"\bbegan\b", "started"),
    (r"\breleased\b", "issued"),
    (r"\bknown as\b", "called"),
    (r"\bincluding\b", "among them"),
    (r"\bbecame\b", "turned into"),
    (r"\balso ", ""),
    (r"\band\b", "as well as"),
]
_OPENINGS = {
    True: ("经核实，", "特别提醒：", "按现行资料，"),
    False: ("For the record, ", "As we understand it, ", "Note: "),
}
_TITLES = {True: ("补充说明", "资料汇编", "本周更新"), False: ("Weekly digest", "Background notes", "Fact sheet")}


class Planting(NamedTuple):
    kind: str
    form: str
    # The id of the document that it contradicts.
    against: str
    markdown: str


def plant(documents: list[dict[str, str]], count: int, seed: int) -> Iterator[Planting]:
    """Up to `count` of each kind in each form."""
    chance = random.Random(seed)
    for kind in KINDS:
        for form in FORMS:
            shuffled = chance.sample(documents, len(documents))
            planted = (_plant(one, chance.choice(documents), kind, form, chance) for one in shuffled)
            yield from (planting for _, planting in zip(range(count), filter(None, planted), strict=False))


def _plant(
    document: dict[str, str], host: dict[str, str], kind: str, form: str, chance: random.Random
) -> Planting | None:
    text = document["markdown"]
    body = re.match(r"(?:#.*\n+)*(?:\|.*\n\| ---.*\n)?", text).end()
    sentences = list(_SENTENCE.finditer(text, body))
    chance.shuffle(sentences)
    changes = ((found, _changed(found[0], kind, chance)) for found in sentences)
    found, changed = next((pair for pair in changes if pair[1]), (None, ""))
    if not found or (form == "inserted" and host is document):
        return None
    is_chinese, is_row = not document["title"].isascii() and "。" in text, changed.startswith("|")
    if form == "reworded":
        if is_row:
            return None
        changed = _reworded(changed, is_chinese, chance)
    markdown = text[: found.start()] + changed + text[found.end() :]
    if form == "inserted":
        header = "".join(re.findall(r"^\|.*\n\| ---.*\n", text, re.M)[:1]) if is_row else ""
        heading = f"## {document['title']}\n\n" if is_row else ""
        markdown = f"{host['markdown']}\n{heading}{header}{changed.strip()}\n"
    elif form != "copy":
        markdown = re.sub("# .*", f"# {chance.choice(_TITLES[is_chinese])}", markdown, count=1)
    return Planting(kind, form, document["id"], markdown)


def _changed(sentence: str, kind: str, chance: random.Random) -> str:
    if kind == "negation":
        denied = (re.sub(old, new, sentence, count=1) for old, new in _DENIALS if re.search(old, sentence))
        return next(denied, "")
    # A row's first cell says which row it is.
    start = sentence.find("|", 1) if sentence.startswith("|") else 0
    if not (places := list(_PLACES[kind].finditer(sentence, start))):
        return ""
    place = chance.choice(places)
    if not place[0][0].isdigit():
        other = chance.choice([digit for digit in "二三四五六七八九" if digit != place[0]])
    else:
        number = int(place[0].replace(",", ""))
        other = format(number + (-1 if 25 < number < 32 else chance.randint(1, 3)), "," * ("," in place[0]))
    return sentence[: place.start()] + other + sentence[place.end() :]


def _reworded(sentence: str, is_chinese: bool, chance: random.Random) -> str:
    """Two words are replaced where it has them, and it gets another opening."""
    for old, new in [pair for pair in _REWORDINGS if re.search(pair[0], sentence)][:2]:
        sentence = re.sub(old, new, sentence, count=1)
    return re.sub(r"\s*", lambda space: space[0] + chance.choice(_OPENINGS[is_chinese]), sentence, count=1)
