"""The characters that a PDF's fonts give, which are not always those that the page shows."""

import re
import unicodedata
from itertools import pairwise

# Sound pages have a few private-use bullets and Greek letters; a font without a Unicode map gives little else.
MAX_GARBLED_SHARE = 0.3
# Characters closer than this, in font sizes, lie on top of each other: half the width of a Han and of a Latin letter.
OVERPRINT_ADVANCE_HAN = 0.6
OVERPRINT_ADVANCE_LATIN = 0.35

_UNMAPPED = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd-\uffff]|GLYPH<[^>]*>")
# Glyph numbers taken for code points fall all over the small alphabets in this range.
_SMALL_ALPHABETS = re.compile(r"[\u0250-\u1dff]{2,}")
_DOUBLED = re.compile(r"(?:(\S)\1|\s)+")
# Fonts give ligatures, and radicals in place of the Han characters that look the same. NFKC lacks the second list.
_LOOKALIKES = {
    code: unicodedata.normalize("NFKC", chr(code)) for code in [*range(0xFB00, 0xFB07), *range(0x2F00, 0x2FD6)]
} | {
    ord(radical): character
    for radical, character in zip(
        "⺠⻁⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳",
        "民虎西见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟",
        strict=True,
    )
}


def repaired(text: str, width_in_font_sizes: float) -> str:
    """A line's text as it shows: with no lookalikes, and once even if it was drawn twice to look bold."""
    text = text.translate(_LOOKALIKES)
    overprint = OVERPRINT_ADVANCE_LATIN if text.isascii() else OVERPRINT_ADVANCE_HAN
    if width_in_font_sizes < overprint * len(text) and _DOUBLED.fullmatch(text) and any(map(str.isalpha, text)):
        return re.sub(r"(\S)\1", r"\1", text)
    return text


def is_garbled(text: str) -> bool:
    unmapped = sum(map(len, _UNMAPPED.findall(text)))
    jumps = sum(_script(a) != _script(b) for run in _SMALL_ALPHABETS.findall(text) for a, b in pairwise(run))
    return unmapped + jumps > MAX_GARBLED_SHARE * len(text)


def _script(character: str) -> str:
    return unicodedata.name(character, "").partition(" ")[0]
