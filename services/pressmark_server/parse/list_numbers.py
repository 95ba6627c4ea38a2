"""The numbers of automatic lists, as Word and PowerPoint write them."""

from collections.abc import Callable

_ROMAN = {"M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50, "XL": 40, "X": 10, "IX": 9}
_ROMAN |= {"V": 5, "IV": 4, "I": 1}
# The last number that Word writes in Roman numerals. No list is longer, so the other styles end here too.
_LARGEST = 32767


def list_number(number: int, style: str) -> str:
    """`style` is one of Word's names. One that is not known, or that has no such number, gives digits."""
    if style == "none":
        return ""
    return _STYLES[style](number) if style in _STYLES and 0 < number <= _LARGEST else str(number)


def _roman(number: int) -> str:
    text = ""
    for letters, value in _ROMAN.items():
        times, number = divmod(number, value)
        text += letters * times
    return text


def _letter(number: int) -> str:
    """After Z come AA and BB."""
    return chr(ord("A") + (number - 1) % 26) * ((number + 25) // 26)


def _ordinal(number: int) -> str:
    return f"{number}{'th' if 11 <= number % 100 <= 13 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def _chinese(case: str) -> Callable[[int], str]:
    def write(number: int) -> str:
        # Takes a third of a second to import, and most files have no use for it.
        from cn2an import an2cn

        return str(an2cn(number, case))

    return write


def _one_of(names: str | list[str]) -> Callable[[int], str]:
    return lambda number: names[number - 1] if number <= len(names) else str(number)


def _twenty_from(first: str) -> Callable[[int], str]:
    return _one_of([chr(ord(first) + offset) for offset in range(20)])


_STYLES: dict[str, Callable[[int], str]] = {
    "decimalZero": "{:02}".format,
    "upperRoman": _roman,
    "lowerRoman": lambda number: _roman(number).lower(),
    "upperLetter": _letter,
    "lowerLetter": lambda number: _letter(number).lower(),
    "ordinal": _ordinal,
    "cardinalText": _one_of(["One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten"]),
    "ordinalText": _one_of(["First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth"]),
    **dict.fromkeys(["chineseCounting", "chineseCountingThousand", "japaneseCounting"], _chinese("low")),
    **dict.fromkeys(["taiwaneseCounting", "taiwaneseCountingThousand"], _chinese("low")),
    **dict.fromkeys(["chineseLegalSimplified", "ideographLegalTraditional"], _chinese("up")),
    "ideographDigital": lambda number: "".join("〇一二三四五六七八九"[int(digit)] for digit in str(number)),
    "ideographTraditional": _one_of("甲乙丙丁戊己庚辛壬癸"),
    "ideographZodiac": _one_of("子丑寅卯辰巳午未申酉戌亥"),
    "ideographEnclosedCircle": _one_of("㈠㈡㈢㈣㈤㈥㈦㈧㈨㈩"),
    **dict.fromkeys(["decimalEnclosedCircle", "decimalEnclosedCircleChinese"], _twenty_from("①")),
    "decimalEnclosedParen": _twenty_from("⑴"),
    "decimalEnclosedFullstop": _twenty_from("⒈"),
}
