"""A spreadsheet's or a chart's value, as its number format displays it."""

import re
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
# xlfmt takes a tag that names only a language for a dollar sign, and knows no Chinese codes.
_LANGUAGE_TAG = re.compile(r"\[\$-[^\]]*\]")
_WEEKDAY = re.compile(r'"[^"]*"|\\.|(a{3,4})', re.I)
_HALF_DAY = "上午/下午"


@lru_cache(maxsize=2**16, typed=True)
def displayed(value: float | str, code: str, date_1904: bool = False) -> str:
    if code in (GENERAL, "@") and (isinstance(value, str) or value.is_integer()):
        # Excel shortens an order number of twelve digits to 1.23457E+11, which nobody could search for.
        return value if isinstance(value, str) else f"{value + 0:.15g}"
    code = _LANGUAGE_TAG.sub("", code).replace("G/通用格式", GENERAL)
    try:
        if isinstance(value, float) and "aaa" in code.lower():
            weekday = "六日一二三四五"[(int(value) + 1462 * date_1904) % 7]
            code = _WEEKDAY.sub(lambda part: f'"{"星期" * (len(part[1]) - 3)}{weekday}"' if part[1] else part[0], code)
        text = str(format_value(value, code.replace(_HALF_DAY, "AM/PM"), date_1904))
    except (ValueError, ArithmeticError):
        # Such as a negative date, for which Excel shows "####".
        return value if isinstance(value, str) else f"{value:.15g}"
    return text.replace("AM", "上午").replace("PM", "下午") if _HALF_DAY in code else text
