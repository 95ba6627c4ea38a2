"""A spreadsheet's or a chart's value, as its number format displays it."""

import re
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache

from xlfmt import format_value
from xlrd.formatting import std_format_strings

GENERAL = "General"
# A file gives these by number alone. Those that follow the reader's region are unambiguous here, and from 27 on they
# are the ones of Chinese Excel (ECMA-376 part 1, 18.8.30).
BUILT_IN_FORMATS: dict[int, str] = {
    **std_format_strings,
    14: "yyyy-mm-dd",
    22: "yyyy-mm-dd h:mm",
    **dict.fromkeys([27, 36, 50, 52, 57], "yyyy年m月"),
    **dict.fromkeys([28, 29, 51, 53, 54, 58], "m月d日"),
    30: "m-d-yy",
    31: "yyyy年m月d日",
    32: "h时mm分",
    33: "h时mm分ss秒",
    **dict.fromkeys([34, 55], "上午/下午h时mm分"),
    **dict.fromkeys([35, 56], "上午/下午h时mm分ss秒"),
}
_LANGUAGE_TAG = re.compile(r"\[\$-[^\]]*\]")
# What is not a code: text in quotation marks, an escaped or padding character, a colour or a currency.
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|General', re.I)
_WEEKDAY_OR_DOT = re.compile(rf"{_LITERAL.pattern}|(?P<weekday>a{{3,4}})|(?P<dot>\.(?!0))", re.I)
_AMOUNT = re.compile(r"[^\w#?.,%/@]*(?P<groups>#,##)?0(?:\.(?P<places>0{1,9}))?(?P<percent>%)?[^\w#?.,%/@]*")
# Excel keeps fifteen digits.
_LARGEST_EXACT = 1e13
_HALF_DAY = "上午/下午"
DAYS_FROM_1900_TO_1904 = 1462


@lru_cache(maxsize=2**16, typed=True)
def displayed(value: float | str, code: str, date_1904: bool = False) -> str:
    if code in (GENERAL, "@") and (isinstance(value, str) or value.is_integer()):
        # Excel shortens an order number of twelve digits to 1.23457E+11, which nobody could search for.
        return value if isinstance(value, str) else str(int(value)) if abs(value) < 1e20 else f"{value:.15g}"
    if not isinstance(value, str) and 0 < value < _LARGEST_EXACT and (amount := _amount_writer(code)):
        return amount(value)
    return _formatted(value, code, date_1904)


def _formatted(value: float | str, code: str, date_1904: bool = False) -> str:
    # xlfmt takes a tag that names only a language for a dollar sign.
    code = _LANGUAGE_TAG.sub("", code).replace("G/通用格式", GENERAL)
    try:
        if not isinstance(value, str) and (codes := _date_codes(code)):
            return _moment(value + DAYS_FROM_1900_TO_1904 * (date_1904 and bool(codes & set("yda"))), code, codes)
        return str(format_value(value, code))
    except (ValueError, ArithmeticError):
        # Such as a negative date, for which Excel shows "####".
        return value if isinstance(value, str) else f"{value:.15g}"


@lru_cache
def _amount_writer(code: str) -> Callable[[float], str] | None:
    """xlfmt parses the code anew for each value, which was half of a large sheet's time. For positive amounts and
    percentages, it is asked once what stands around the digits."""
    if re.search(r"\[[<>=]", code) or not (form := _AMOUNT.fullmatch(_LITERAL.sub("", code).partition(";")[0])):
        return None
    step, scale = Decimal(10) ** -len(form["places"] or ""), 100 if form["percent"] else 1
    style = ",f" if form["groups"] else "f"

    def digits(value: float) -> str:
        return format((Decimal(f"{value:.15g}") * scale).quantize(step, ROUND_HALF_UP), style)

    before, found, after = _formatted(1234.5, code).partition(digits(1234.5))
    return (lambda value: before + digits(value) + after) if found else None


@lru_cache
def _date_codes(code: str) -> set[str]:
    return set(_LITERAL.sub("", code).lower().replace("am/pm", "")) & set("ymdhsa")


def _moment(days: float, code: str, codes: set[str]) -> str:
    """xlfmt knows no Chinese codes, drops the dots of "dd.mm.yyyy", and rounds 23:59:45 up to the next day."""

    def spelled(part: re.Match[str]) -> str:
        if part["weekday"]:
            return f'"{"星期" * (len(part[0]) - 3)}{"六日一二三四五"[int(days) % 7]}"'
        return r"\." if part["dot"] else part[0]

    if "s" not in codes:
        days = round(days * 86400) // 60 / 1440
    text = str(format_value(days, _WEEKDAY_OR_DOT.sub(spelled, code).replace(_HALF_DAY, "AM/PM")))
    return text.replace("AM", "上午").replace("PM", "下午") if _HALF_DAY in code else text
