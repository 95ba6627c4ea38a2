"""Amounts and dates as people write them, in Chinese and English."""

import math
import re
from contextlib import suppress
from typing import NamedTuple

import cn2an

MONEY, PERCENT, PERIOD, COUNT = "money", "percent", "period", "count"
DATE, WEEKDAY, CLOCK = "date", "weekday", "clock"
# Two prices for things of different sizes are two products' prices.
SIZES = ("weight", "volume", "storage", "power", "inches")
# A month is 30 or 31 days, and a year 52 weeks.
_CALENDAR_SLACK = 0.02


class Value(NamedTuple):
    kind: str
    # In the kind's smallest unit. A date's is 0.
    amount: float
    # A currency, or the length of a period's unit. Empty if none was written.
    unit: str = ""
    # Each (year, month, day) that a date may be, with 0 for a part that is not given. 03/04/2026 has two.
    days: tuple[tuple[int, int, int], ...] = ()

    def is_comparable(self, other: "Value") -> bool:
        if self.kind == other.kind == MONEY:
            return self.unit == other.unit or not (self.unit and other.unit)
        return self.kind == other.kind or {self.kind, other.kind} in ({COUNT, MONEY}, {COUNT, PERCENT})

    def equals(self, other: "Value") -> bool:
        if self.days:
            pairs = (zip(one, two, strict=True) for one in self.days for two in other.days)
            return any(all(a == b or not a * b for a, b in parts) for parts in pairs)
        slack = _CALENDAR_SLACK if self.kind == PERIOD and self.unit != other.unit else 1e-12
        return self.is_comparable(other) and math.isclose(self.amount, other.amount, rel_tol=slack)


_DAY = 86400
_UNITS = {
    name: (kind, factor)
    for kind, factor, names in [
        (PERCENT, 1, "%,percent,per cent,pct,个百分点"),
        (PERCENT, 10, "折,成"),
        (PERIOD, 1, "秒钟,秒,second,sec"),
        (PERIOD, 60, "分钟,minute,min"),
        (PERIOD, 3600, "个小时,小时,hour,hr,h"),
        (PERIOD, _DAY, "天,日,个工作日,工作日,个自然日,自然日,个日历日,day,business day,working day,calendar day"),
        (PERIOD, 7 * _DAY, "周,个星期,星期,week"),
        (PERIOD, 365 * _DAY / 12, "个月,month"),
        (PERIOD, 365 * _DAY, "年,周年,year,yr"),
        ("weight", 1, "克,g,gram"),
        ("weight", 500, "斤"),
        ("weight", 1000, "千克,公斤,kg,kilogram,kilo"),
        ("weight", 453.6, "磅,lb"),
        ("weight", 1e6, "吨,tonne,ton"),
        ("volume", 1, "毫升,ml"),
        ("volume", 1000, "升,l,litre,liter"),
        ("storage", 1, "mb"),
        ("storage", 1024, "gb"),
        ("storage", 1024**2, "tb"),
        ("power", 1, "瓦,w,watt"),
        ("power", 1000, "千瓦,kw"),
        ("inches", 1, "英寸,寸,inch,inches"),
        ("length", 1, "毫米,mm"),
        ("length", 10, "厘米,公分,cm"),
        ("length", 1000, "米,公尺,m,metre,meter"),
        ("length", 1e6, "千米,公里,km,kilometre,kilometer"),
        (COUNT, 1, "个,人,名,位,件,次,台,张,份,条,项,倍,岁,周岁,度,分,笔,套,家,种,座,辆,箱,瓶,页,积分,mah,v,x"),
    ]
    for name in names.split(",")
}
CURRENCIES = {
    name: code
    for code, names in {
        "CNY": "¥,元,块钱,块,圆,人民币,元人民币,rmb,cny,yuan",
        "USD": "$,us$,美元,美金,usd,dollar,us dollar",
        "EUR": "€,欧元,eur,euro",
        "GBP": "£,英镑,gbp,pound",
        "HKD": "hk$,港元,港币,hkd",
        "JPY": "日元,jpy,yen",
        "TWD": "nt$,新台币,台币,twd",
        "SGD": "s$,sgd",
        "AUD": "a$,澳元,aud",
        "CAD": "c$,加元,cad",
    }.items()
    for name in names.split(",")
}
_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_WORD_NUMBERS = {word: number for number, word in enumerate(f"{_SMALL} seventeen eighteen nineteen".split())} | {
    word: 10 * number
    for number, word in enumerate(["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"], 2)
}
_SCALES = {"hundred": 1e2, "thousand": 1e3, "k": 1e3, "million": 1e6, "billion": 1e9, "bn": 1e9}
_SCALES |= {"百": 1e2, "千": 1e3, "万": 1e4, "百万": 1e6, "千万": 1e7, "亿": 1e8, "万亿": 1e12}
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]


def _any_of(names: list[str]) -> str:
    """An English name may be plural, and ends where its word does."""
    ordered = sorted(names, key=len, reverse=True)
    words = "|".join(name for name in ordered if name[-1].isascii() and name[-1].isalpha())
    signs = "|".join(re.escape(name) for name in ordered if not (name[-1].isascii() and name[-1].isalpha()))
    return f"(?:(?:{words})s?(?![a-z])" + (f"|{signs})" if signs else ")")


_HAN_DIGIT = "[〇零一二两三四五六七八九十壹贰叁肆伍陆柒捌玖拾]"
_HAN_SMALL = rf"(?:\d\d?|{_HAN_DIGIT}{{1,3}})"
_HAN_NUMBER = rf"{_HAN_DIGIT}(?:{_HAN_DIGIT}|[百佰仟万亿]|千(?![克米瓦])|点(?={_HAN_DIGIT}(?!十))){{0,20}}"
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|(?-i:May|MAY)|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])\.?"
)
_NTH = r"(?:st|nd|rd|th)?(?![a-z\d])"
_ONE_WORD = f"(?:{'|'.join(_WORD_NUMBERS)})(?![a-z])"
_DATES = [
    r"(?P<y0>\d{4})(?P<mark>[-/.])(?P<m0>[01]?\d)(?P=mark)(?P<d0>[0-3]?\d)(?!\d)",
    r"(?P<m1>[0-3]?\d)[-/.](?P<d1>[0-3]?\d)[-/.](?P<y1>\d{4})(?!\d)",
    rf"(?:(?P<y2>\d{{4}}|{_HAN_DIGIT}{{4}}) ?年 ?)?(?P<m2>{_HAN_SMALL}) ?月份?(?: ?(?P<d2>{_HAN_SMALL}) ?[日号])?",
    r"(?P<y3>1[5-9]\d\d|20\d\d|[一二][〇零九][〇零一二三四五六七八九]{2}) ?年",
    rf"(?P<d4>[0-3]?\d){_NTH}(?: of |[ -])(?P<m4>{_MONTH})(?:,?[ -](?P<y4>\d{{4}})(?!\d))?",
    rf"(?P<m5>{_MONTH}) (?P<d5>[0-3]?\d){_NTH}(?:,? ?(?P<y5>\d{{4}})(?!\d))?",
    rf"(?P<m6>{_MONTH}),? (?P<y6>\d{{4}})(?!\d)",
    r"(?P<m7>(?-i:January|February|March|April|June|July|August|September|October|November|December))(?![a-z])",
    rf"(?<=每月)(?P<d8>{_HAN_SMALL}) ?[日号]",
    rf"(?:(?<=on the )|(?<=by the ))(?P<d9>[0-3]?\d){_NTH}(?= of (?:each|every|the)| day|[.,]|$)",
]
_WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday", *"一二三四五六日"]
_WEEKDAY = rf"(?P<weekday>{'|'.join(_WEEKDAYS[:7])}|(?:周|星期)[一二三四五六日](?![次天个]))s?"
_TIME = r"(?P<hour>[0-2]?\d)(?::(?P<minute>[0-5]\d)(?![\d.:]\d)|(?= ?[ap]\.?m\b))(?: ?(?P<half>[ap])\.?m\b\.?)?"
_DIGITS = (
    r"(?:\d{1,3}(?:[. ]\d{3})+|\d+),\d\d?(?![\d,])"
    r"|\d{1,3}(?:(?:,\d{3})+|(?: \d{3})+(?=\.\d)|(?: 000)+)(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?(?:e[+-]\d\d(?!\d))?"
)
_AMOUNT = (
    rf"(?P<before>百分之|人民币|[¥$€£]|(?:us|hk|nt|[sac])\$|rmb|cny|usd|eur|gbp|hkd|jpy|twd|sgd|aud|cad)? ?"
    rf"(?:(?P<digits>{_DIGITS})(?: ?(?P<scale>{_any_of(list(_SCALES))})(?![克米瓦])(?P<rest>\d千)?)?"
    rf"|(?P<han>{_HAN_NUMBER}|半(?=年|个?[月小]|天))"
    rf"|(?P<words>{_ONE_WORD}(?:[ -](?:{_ONE_WORD}|hundred(?: and(?= {_ONE_WORD}))?|thousand|million|billion)){{0,8}}))"
    rf"(?: ?\(\d+\))?[多余]?(?:[ -]?(?P<unit>{_any_of([*_UNITS, *CURRENCIES])}))?"
)
_OPENING = r"(?=[\d¥$€£百人半〇零一二两三四五六七八九十壹贰叁肆伍陆柒捌玖拾周星acdefghjmnorstuwz])"
# Digits that follow a letter are part of a code, as in X200. Other values may stand right after any Han character.
_VALUE = re.compile(
    rf"{_OPENING}(?:(?<![a-z\d])|(?![a-z\d]))(?<!(?-i:[A-Z])-)(?:(?P<date>{'|'.join(_DATES)})|{_WEEKDAY}|{_TIME}|{_AMOUNT})",
    re.I,
)
_PART_OF_A_CODE = re.compile(r"[A-Za-z]|\.\d")
_RANGE = re.compile(r" ?(?:[-–~至到]|to|and|or) ?")


def values_in(text: str) -> list[tuple[int, int, Value]]:
    """Each with where it starts and ends. `text` is in NFKC."""
    found: list[tuple[int, int, Value]] = []
    for match in _VALUE.finditer(text):
        start, end = match.span()
        if (text[end - 1].isdigit() and _PART_OF_A_CODE.match(text, end)) or not (value := _value(match)):
            continue
        if found and found[-1][2].kind == COUNT and match["unit"] and _RANGE.fullmatch(text, found[-1][1], start):
            # In "3 to 5 days", both are days.
            since, until, _ = found[-1]
            found[-1] = since, until, _value(_VALUE.match(f"{text[since:until]} {match['unit']}")) or found[-1][2]
        found.append((start, end, value))
    return found


def _value(match: re.Match[str] | None) -> Value | None:
    if match:
        with suppress(ValueError, KeyError):
            if match["date"]:
                return _date(match)
            if match["weekday"]:
                return Value(WEEKDAY, _WEEKDAYS.index(match["weekday"].lower().lstrip("周星期")) % 7)
            return _clock(match) if match["hour"] else _amount(match)
    return None


def _date(match: re.Match[str]) -> Value:
    parts = {name[0]: written for name, written in match.groupdict().items() if written and name[1:].isdigit()}
    year, month, day = (_date_part(parts.get(part, "0")) for part in "ymd")
    readings = [(year, month, day), (year, day, month)] if match["m1"] else [(year, month, day)]
    return Value(DATE, 0, days=tuple(sorted(one for one in readings if one[1] <= 12) or readings))


def _date_part(written: str) -> int:
    if written.isdecimal():
        return int(written)
    return _MONTHS.index(written[:3].lower()) + 1 if written.isascii() else int(_han_number(written))


def _clock(match: re.Match[str]) -> Value:
    hour = int(match["hour"])
    if match["half"]:
        hour = hour % 12 + 12 * (match["half"].lower() == "p")
    return Value(CLOCK, 60 * hour + int(match["minute"] or 0))


def _amount(match: re.Match[str]) -> Value | None:
    before, unit = ((match[part] or "").lower() for part in ("before", "unit"))
    if unit not in _UNITS:
        unit = unit.removesuffix("s")
    if match["han"] and not (before or unit) and not re.search("[十百千万亿]", match["han"]):
        # Alone, 一 or 三 is mostly part of a word.
        return None
    number = _number(match)
    if before == "百分之":
        return Value(PERCENT, number)
    if currency := CURRENCIES.get(before) or CURRENCIES.get(unit):
        return Value(MONEY, number * (1e6 if unit == "m" else 1), currency)
    kind, factor = _UNITS.get(unit, (COUNT, 1))
    if unit == "折" and number > 10:
        # 85折 and 八五折 are 8.5折.
        factor = 1
    return Value(kind, number * factor, str(factor) if kind == PERIOD else "")


def _number(match: re.Match[str]) -> float:
    if match["han"]:
        return _han_number(match["han"])
    if match["words"]:
        return _word_number(re.findall("[a-z]+", match["words"].lower()))
    digits = match["digits"]
    if re.search(r",\d\d?$", digits):
        digits = digits.replace(".", "").replace(",", ".")
    scale = _SCALES[match["scale"].lower().removesuffix("s")] if match["scale"] else 1
    return float(re.sub("[, ]", "", digits)) * scale + (1000 * int(match["rest"][0]) if match["rest"] else 0)


def _han_number(written: str) -> float:
    return 0.5 if written == "半" else float(cn2an.cn2an(written.replace("〇", "零"), "smart"))


def _word_number(words: list[str]) -> float:
    total = group = 0.0
    for word in words:
        if word == "hundred":
            group *= 100
        elif word in _SCALES:
            total, group = total + group * _SCALES[word], 0
        else:
            group += _WORD_NUMBERS.get(word, 0)
    return total + group
