"""The characters that a PDF's fonts give, which are not always those that the page shows."""

import re
import unicodedata
from itertools import pairwise

# Sound pages have a few private-use bullets and Greek letters; a font without a Unicode map gives little else.
MAX_GARBLED_SHARE = 0.3
MIN_CIPHER_WORDS = 3

_UNMAPPED = re.compile(r"[\ue000-\uf8ff\ufffd]")
# Glyph numbers taken for code points fall all over the small alphabets in this range.
_SMALL_ALPHABETS = re.compile(r"[\u0250-\u1dff]{2,}")
# Fonts give ligatures, and radicals in place of the Han characters that look the same. NFKC lacks the second list.
_LOOKALIKES = (
    {code: unicodedata.normalize("NFKC", chr(code)) for code in [*range(0xFB00, 0xFB07), *range(0x2F00, 0x2FD6)]}
    | {
        ord(radical): character
        for radical, character in zip(
            "⺠⻁⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳⼾",
            "民虎西见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟户",
            strict=True,
        )
    }
    | dict.fromkeys([*range(0x20), *range(0x7F, 0xA0), 0xFFFE, 0xFFFF], "\ufffd")
    | {0xAD: "-", 0x200B: "", 0xFEFF: ""}
)
# Picture fonts give a code of their own, often moved up to U+F000. A ticked box must not read as an empty one.
_PICTURE_FONTS = {
    "wingdings2": dict(zip(b"OPQRST\xa3", "✗✓☒☑☒☒□", strict=True)),
    "wingdings": dict(zip(b"opq\xa8\xe0\xe8\xfb\xfc\xfd\xfe", "□□□□→→✗✓☒☑", strict=True)),
}
_SYMBOL_FONT = dict(
    zip(b"\xb7\xa3\xb3\xb1\xb4\xb8\xb9\xbb\xb0\xae-abdgmpsDSW", "•≤≥±×÷≠≈°→−αβδγμπσΔΣΩ", strict=True)
) | {code: chr(code) for code in b"0123456789+=<>()[]%.,/"}
_ACCENTS = dict(zip("´¨ˆ˜ˇ¸˚", "\u0301\u0308\u0302\u0303\u030c\u0327\u030a", strict=True))
_LOOSE_ACCENT = re.compile(f"([{''.join(_ACCENTS)}])([A-Za-z])")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def repaired(text: str, font: str) -> str:
    """A word as it shows."""
    name = font.lower().replace(" ", "").replace("-", "")
    for family, symbols in _PICTURE_FONTS.items():
        if name.startswith(family):
            return "".join(symbols.get(ord(c) & 0xFF, "•") if ord(c) >> 8 in (0, 0xF0) else c for c in text)
    if text.isascii() and text.isprintable():
        return text
    if "symbol" in name:
        text = "".join(_SYMBOL_FONT.get(ord(c) - 0xF000, c) for c in text)
    # TeX draws an accent first, and then the letter under it.
    text = _LOOSE_ACCENT.sub(lambda found: unicodedata.normalize("NFC", found[2] + _ACCENTS[found[1]]), text)
    text = text.strip("ˇˆ˜¸")
    # PDFium gives a character beyond U+FFFF as two halves.
    return text.translate(_LOOKALIKES).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def raised(text: str) -> str:
    return text.translate(_RAISED)


def is_garbled(text: str) -> bool:
    unmapped = len(_UNMAPPED.findall(text))
    jumps = sum(_script(a) != _script(b) for run in _SMALL_ALPHABETS.findall(text) for a, b in pairwise(run))
    # Glyph numbers taken for letters look like a cipher, with an unmapped glyph wherever a space should be.
    if " " not in text and len(re.findall("[!-~]{2}\ufffd(?=[!-~])", text)) >= MIN_CIPHER_WORDS:
        return True
    return unmapped + jumps > MAX_GARBLED_SHARE * len(text)


def _script(character: str) -> str:
    return unicodedata.name(character, "").partition(" ")[0]
