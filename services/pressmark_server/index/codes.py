"""Product codes, clause numbers and amounts, each in one spelling. A near match is a wrong answer for these."""

import math
import re
import unicodedata
from decimal import Decimal

_DIGITS = "零〇一二两兩三四五六七八九"
_NUMERAL = f"[{_DIGITS}十百千万萬亿億]"
_SIMPLIFIED = str.maketrans("條項節編號兩萬億〇‐‑‒–−", "条项节编号两万亿零-----")
_SCALES = {"百": 100, "千": 1000, "万": 10**4, "亿": 10**8}
_CODE = re.compile(
    rf"""第\ ?(?P<ordinal>\d{{1,5}}|{_NUMERAL}{{1,12}})\ ?(?P<part>[条章款项节编号])
    | (?P<spelled>[{_DIGITS}十]{_NUMERAL}{{0,15}})(?=[元块天日年倍岁]|个月|个工作日|小时|美元)
    | (?<![a-z0-9])(?:
        # A year alone is no code: it is shared by too many passages that have nothing else in common.
        \d{{4}}\ ?年
        | (?P<number>(?:\d{{1,3}}(?:,\d{{3}}){{1,6}}|\d{{1,20}})(?:\.\d{{1,20}})?)
            (?:(?![a-z0-9]|[-._][a-z0-9])|(?=-[a-z]{{3}}))
            # Not the 千 of 千克 or 千米, which is part of the unit.
            \ ?(?P<scale>[百千]?(?:万亿|[万亿])|[百千](?=[元块]|美元))?
        | (?P<code>(?=[-._a-z]{{0,24}}+\d)[a-z0-9]{{1,40}}(?:[-._][a-z0-9]{{1,40}}){{0,8}})
    )""",
    re.VERBOSE | re.ASCII,
)
_ANY_NUMERAL = re.compile(rf"\d|{_NUMERAL}")
# S-42 and S42 are one code. 1-23 and 12-3 are two.
_LOOSE_SEPARATOR = re.compile(r"(?<=[a-z])[-._]|[-._](?=[a-z])")
_LINE_OPENING = re.compile(r"[\W_]*(?:(?:article|clause|section) )?")


def codes(text: str, *, leading: bool = False) -> list[str]:
    """In order. With `leading`, only the one that the text starts with."""
    text = unicodedata.normalize("NFKC", text)
    if not _ANY_NUMERAL.search(text):
        return []
    text = text.lower().translate(_SIMPLIFIED)
    if leading:
        opening = _LINE_OPENING.match(text)
        first = _CODE.match(text, opening.end() if opening else 0)
        return [_spelling(first)] if first and first.lastgroup else []
    return [_spelling(found) for found in _CODE.finditer(text) if found.lastgroup]


def _spelling(found: re.Match[str]) -> str:
    if found["ordinal"]:
        return f"{_value(found['ordinal'])}{found['part']}"
    if found["spelled"]:
        return _value(found["spelled"])
    if found["code"]:
        return _LOOSE_SEPARATOR.sub("", found["code"])
    number = found["number"].replace(",", "")
    if found["scale"]:
        return f"{(Decimal(number) * math.prod(map(_SCALES.__getitem__, found['scale']))).normalize():f}"
    # 3000.00 is 3000, but clause 3.10 is not clause 3.1.
    return number.removesuffix(".00")


def _value(numeral: str) -> str:
    if numeral.isascii():
        return numeral
    from cn2an import cn2an  # It takes a quarter of a second to import.

    try:
        return str(int(cn2an(numeral, "normal")))
    except (ValueError, KeyError):  # The second for some that are spoken short, such as 一亿二.
        return numeral
