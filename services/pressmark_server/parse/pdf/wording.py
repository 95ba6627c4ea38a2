"""What the words alone say about a piece of text, in Chinese and English."""

import re
from collections.abc import Collection, Iterable
from enum import IntEnum, auto

# Scripts that are written without spaces, with their punctuation.
_WIDE = re.compile(r"[\u2e80-\u9fff\uf900-\ufaff\uff00-\uff60\U00020000-\U0003ffff]")
_HAN_NUMBER = "[一二三四五六七八九十百千零〇两]+"
_BULLETS = "•●○◦▪▫■◆◇♦❖►▶▸➢➤‣⁃∙·✓✔❑★※\ufffd\ue000-\uf8ff"

BULLET = re.compile(rf"[{_BULLETS}]\s*|[-–—*o]\s+")
ITEM_NUMBER = re.compile(
    rf"(?:\d{{1,3}}|[a-zA-Z]|[ivx]{{2,4}}|[IVX]{{2,4}})[.)](?:\s+|$)|\d{{1,3}}(?:[、）．](?!\d)|[.)](?={_WIDE.pattern}))"
    rf"|[A-H][.．、](?={_WIDE.pattern})"
    rf"|[(（](?:\d{{1,2}}|[a-z]|[ivx]{{2,4}}|{_HAN_NUMBER})[)）]|\[\d{{1,3}}\]\s|[①-⒛]|{_HAN_NUMBER}、"
)
CLAUSE_NUMBER = re.compile(rf"第\s*(?:{_HAN_NUMBER}|\d+)\s*[条章节](?:\s|$)|\d{{1,2}}(?:\.\d{{1,2}})+\.?(?:\s|$)")


class Numbering(IntEnum):
    """The ways to number a heading, from the outermost inward."""

    PART = auto()
    CHAPTER = auto()
    SECTION = auto()
    ARTICLE = auto()
    HAN_OR_ROMAN = auto()
    BRACKETED_HAN = auto()
    PLAIN = auto()
    TWO_PARTS = auto()
    THREE_PARTS = auto()
    MORE_PARTS = auto()
    BRACKETED = auto()
    HALF_BRACKETED = auto()


_ORDINAL = rf"第\s*(?:{_HAN_NUMBER}|\d+)\s*"
_NUMBERINGS = {
    Numbering.PART: re.compile(rf"{_ORDINAL}(?:[编篇]|部分)|(?i:part)\s+(?:\d+|[IVX]+)\b"),
    Numbering.CHAPTER: re.compile(rf"{_ORDINAL}章|(?i:chapter|appendix|annex)\s+(?:\d+|[IVX]+|[A-Z])\b"),
    Numbering.SECTION: re.compile(rf"{_ORDINAL}节|(?i:section)\s+(?:\d+|[IVX]+)\b"),
    Numbering.ARTICLE: re.compile(rf"{_ORDINAL}条|(?i:article)\s+\d+\b"),
    Numbering.HAN_OR_ROMAN: re.compile(rf"{_HAN_NUMBER}\s*、|[IVX]{{1,4}}\.\s"),
    Numbering.BRACKETED_HAN: re.compile(rf"[(（]{_HAN_NUMBER}[)）]"),
    Numbering.PLAIN: re.compile(rf"\d{{1,2}}(?:\s*[、．](?!\d)|\.?\s+(?![年月日\d])|\.(?={_WIDE.pattern}))"),
    Numbering.TWO_PARTS: re.compile(r"(?:\d{1,2}|[A-Z])\.\d{1,2}\.?(?![\d.%])"),
    Numbering.THREE_PARTS: re.compile(r"(?:\d{1,2}|[A-Z])(?:\.\d{1,2}){2}\.?(?![\d.])"),
    Numbering.MORE_PARTS: re.compile(r"(?:\d{1,2}|[A-Z])(?:\.\d{1,2}){3,}"),
    Numbering.BRACKETED: re.compile(r"[(（]\d{1,2}[)）]"),
    Numbering.HALF_BRACKETED: re.compile(r"\d{1,2}[)）]"),
}
CONTINUED = re.compile(r"(?i)[(—–-]\s*cont(?:inued|'d|\.)\W*$|[(（]续(?:上?表|前?页)?[)）]|^续上?表")
_CAPTION_NUMBER = rf"\s*(?:[A-Z]{{0,3}}[-.]?\d|[IVX]+\b|[A-Z]\b|{_HAN_NUMBER}|[:：])"
TABLE_CAPTION = re.compile(rf"(?:(?i:table|tab\.|exhibit)|[附续]?表){_CAPTION_NUMBER}")
CAPTION = re.compile(
    rf"(?:(?i:table|tab\.|exhibit|figure|fig\.?|chart|diagram|graph|map)|[附续]?表|图表?){_CAPTION_NUMBER}"
)
SOURCE_NOTE = re.compile(r"\W?(?i:sources?|notes?)\s*[:.]|(?:资料|数据)?来源[:：]|注\s*\d*[:：]")
UNIT_NOTE = re.compile(r".{0,40}(?:单位|币种)\s*[:：].{1,30}$|(?i:units?\s*:|\((?:\w+ )?in \S.{1,60}\)$)")
SENTENCE_END = re.compile(r"[.!?。！？…][\"'”’)）」』\]]*[⁰¹²³⁴-⁹]*$")
CONTENTS_ENTRY = re.compile(r"(?:[.…·_]\s?){4,}\s*\w{1,5}$")
# A figure as a table cell holds it, or what stands for a missing one.
VALUE = re.compile(
    r"[-–−+±<>≤≥~(\[]*\s?[$€£¥￥#]?\s?[-–−(]?(?:\d{1,3}(?:[, ]\d{3})+|\d*)(?:[.,]?\d+)?(?<=\d)"
    r"\s?[%‰MKBx]?[)\]]?[*†‡⁰¹²³⁴-⁹]*"
    r"|[-–—−]{1,3}|[†‡#]|(?i:n/?a|n\.a\.)"
)
AMOUNT = re.compile(r"-?(?:\d{1,3}(?:,\d{3})+(?:\.\d{1,4})?|\d+\.\d{2})%?")
_BROKEN_RANGE = re.compile(r"\d[-–]\d")
_COMPOUND = re.compile(r"(?<![^\W\d_])[^\W\d_]+-[^\W\d_]+")
_BROKEN_WORD = re.compile(r"(?<!\S)(\S*[^\W\d_])[-‐]$")
# These keep their hyphen wherever the line breaks.
_HYPHENATED_PREFIXES = frozenset({"self", "non", "well", "cross", "long", "short", "high", "third", "full", "half"})


def is_wide(character: str) -> bool:
    return character >= "\u2e80" and bool(_WIDE.match(character))


def length(text: str) -> float:
    """In words. A Chinese word has about two characters."""
    rest, wide = _WIDE.subn(" ", text)
    return len(rest.split()) + wide / 2


def starts_item(text: str) -> bool:
    return bool(BULLET.match(text) or ITEM_NUMBER.match(text))


def is_bullet(text: str) -> bool:
    return bool(BULLET.fullmatch(text))


def is_marker(text: str) -> bool:
    """Whether this is a bullet or the number of an item or section, with nothing after it."""
    return any(pattern.fullmatch(text + end) for pattern in (BULLET, ITEM_NUMBER, CLAUSE_NUMBER) for end in ("", " "))


def numbering(text: str) -> Numbering | None:
    return next((kind for kind, pattern in _NUMBERINGS.items() if pattern.match(text)), None)


def compounds(lines: Iterable[str]) -> set[str]:
    return {found.lower() for line in lines if "-" in line for found in _COMPOUND.findall(line)}


def unwrapped(lines: Iterable[str], known_compounds: Collection[str] = ()) -> str:
    """Wrapped lines as one. A hyphen at a line's end goes, unless the word is known to have one."""
    parts: list[str] = []
    for line in lines:
        if parts:
            last = parts[-1]
            if broken := last[-1] in "-‐" and _BROKEN_WORD.search(last):
                if _is_one_word(broken[1], line, known_compounds):
                    parts[-1] = last[:-1]
            elif not (is_wide(last[-1]) or is_wide(line[0]) or _BROKEN_RANGE.fullmatch(last[-2:] + line[0])):
                parts.append(" ")
        parts.append(line)
    return "".join(parts)


def _is_one_word(start: str, line: str, known_compounds: Collection[str]) -> bool:
    end = re.match(r"[^\W\d_]*", line)
    compound = f"{start.lstrip('(“‘')}-{end[0] if end else ''}".lower()
    has_own_hyphen = "-" in start or "/" in start or start.lower() in _HYPHENATED_PREFIXES
    return line[0].islower() and not has_own_hyphen and compound not in known_compounds
