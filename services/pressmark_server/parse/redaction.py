"""Replacing personal data in a ticket by labels such as [PHONE]. It errs toward replacing too much."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

_LABELS = {
    "name": "[NAME]",
    "address": "[ADDRESS]",
    "email_address": "[EMAIL]",
    "phone_number": "[PHONE]",
    "id_number": "[ID]",
    "card_number": "[CARD]",
    "order_number": "[ORDER]",
    "identifier": "[NUMBER]",
}
# Chinese has no spaces, so \b would not see a number or a Western name that follows a Han character.
_START, _END = r"(?<![A-Za-zÀ-ɏ\d])", r"(?![A-Za-zÀ-ɏ\d])"
_HAN = r"[\u3400-\u9fff]"
_HONORIFIC = "先生|女士|小姐|太太|老师|师傅|经理|主管|同学|阿姨|医生|总|工|哥|姐"
_NOT_NAMES = {"mr", "mrs", "ms", "miss", "dr", "the", "and", "team", "support", "service", "customer", "agent"}
_INTRODUCED = r"(?:\s?(?:number|no\.?|id|ref(?:erence)?|is|was|[是为:：#＃])){0,4}\s{0,3}"
_COUNTED = r"\s?[元块年件个台]| units| items| pieces"
_CODE = rf"(?P<value>(?=[A-Za-z_-]{{0,12}}\d)[A-Za-z\d][A-Za-z\d_/-]{{2,40}}[A-Za-z\d])(?![A-Za-z\d]|\.\d|{_COUNTED})"
_STREET = "Street|St|Road|Rd|Avenue|Ave|Lane|Ln|Drive|Dr|Boulevard|Blvd|Court|Ct|Way|Close|Place|Terrace|Square"

# In order. Where a pattern has a group named `value`, only that is replaced.
_EMAIL = re.compile(
    r"(?<![A-Za-z\d._%+'-])[A-Za-z\d._%+'-]+ ?(?:[@＠]|%40|[(\[]at[)\]]) ?"
    r"[A-Za-z\d-]+(?:[.．][A-Za-z\d-]+)*[.．][A-Za-z]{2,}"
)
_PATTERNS = [
    (kind, re.compile(pattern))
    for kind, pattern in [
        ("id_number", _START + r"\d{6}[ -]?(?:19|20)\d\d ?[01]\d[0-3]\d[ -]?\d{3}[\dXxＸ]" + _END),
        ("id_number", _START + r"(?:\d{3}-\d\d-\d{4}|[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]|[A-Z]\d{6}\([\dA]\))" + _END),
        (
            "id_number",
            rf"(?i:身份证号?码?|护照号?码?|证件号码?|驾照号?|\bpassport|\bdriver'?s licen[cs]e){_INTRODUCED}{_CODE}",
        ),
        ("card_number", _START + r"[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){3,7}(?: ?[A-Z\d]{1,3})?" + _END),
        (
            "card_number",
            rf"(?i:尾号|后四位|\bending(?: in| with)?|\blast (?:four|4)(?: digits)?){_INTRODUCED}(?P<value>\d{{4}})",
        ),
        ("card_number", r"(?<![*\d])(?:\d{4,6}[ -]?)?(?:[*•xX]{4}[ -]?){2,3}\d{4}" + _END),
        ("card_number", rf"(?i:\bCV[VC]2?|安全码){_INTRODUCED}(?P<value>\d{{3,4}})"),
        (
            "identifier",
            rf"(?i:微信号?|\bwechat){_INTRODUCED}(?P<value>[A-Za-z](?=[A-Za-z]{{0,19}}[\d_])[A-Za-z\d_-]{{5,19}})",
        ),
        ("phone_number", _START + r"1\d\d[ -]?\*{4}[ -]?\d{4}" + _END),
        (
            "order_number",
            rf"(?i:订单|运单|快递单?|物流单?|单号|流水号|交易号|\b(?:order|invoice|tracking|booking))编?号?码?{_INTRODUCED}{_CODE}",
        ),
        ("order_number", _START + r"(?!0x)(?:1Z[A-Z\d]{16}|[A-Za-z]{1,6}[-_]?(?:\d{2,4}[-_]){0,3}\d{6,}[A-Za-z\d-]*)"),
        ("order_number", _START + r"(?:(?:ORD|INV|SO|PO)[-_]?\d[\d-]{2,}\d|\d{3}-\d{7}-\d{7})|[#＃]\d{5,}" + _END),
        ("address", rf"\b\d{{1,5}}[A-Z]? (?:[A-Z][a-z]+ ){{1,3}}(?:{_STREET})\b"),
        ("address", rf"{_HAN}{{2}}(?:路|大?街|大道|巷|胡同) ?\d+ ?[号弄](?: ?\d+ ?(?:号楼?|[栋幢楼层室]|单元))*"),
        ("address", r"(?<!\d)\d+ ?(?:号楼|[栋幢]|单元)(?: ?\d+ ?单元)? ?\d{3,4}室?"),
        ("name", r"\b(?:Mr|Mrs|Ms|Miss|Dr)\.? (?P<value>[A-Z][\w'-]+(?: [A-Z][a-z]+)?)"),
    ]
]
# A library of numbering plans would pass over every number that is mistyped or from an unexpected country.
_LONG_NUMBER = re.compile(r"(?<![\d+＋])[+＋]?[(（]?\d(?:[ \u00a0.\-－–]?[(（]?\d|[)）][ -]?\d){6,}")
_DATE = r"(?:(?:19|20)\d\d[-.][01]?\d[-.][0-3]?\d|[0-3]?\d[-.][0-3]?\d[-.](?:19|20)\d\d|20\d\d[01]\d[0-3]\d)"
_NOT_PERSONAL = re.compile(
    rf"[(（]?(?:{_DATE}(?:[-–]{_DATE})?(?:[ )）(（]+\d{{1,2}})?|\d{{1,9}}\.\d\d?|[1-9]\d{{1,4}}0[-–][1-9]\d{{1,4}}0"
    r"|(?:19|20)\d\d[-–](?:19|20)\d\d|\d{1,2}(?:\.\d{1,5}){2,3})"
)
_CURRENCY_BEFORE = re.compile(r"(?:[$€£¥￥]|USD|EUR|GBP|RMB|CNY) ?$")
_CURRENCY_AFTER = re.compile(r" ?(?:[美欧港日]?元|(?:yuan|dollars|euros|pounds|USD|EUR|GBP|RMB|CNY)\b)")


class Redactor:
    """Knows one ticket's own names, addresses and identifiers. `counts` gains each replacement, by kind."""

    def __init__(self, known: Iterable[tuple[str, str]], counts: Counter[str]) -> None:
        self._counts = counts
        values = {(kind, value.strip()) for kind, value in known if value.strip().lower() not in _NOT_NAMES}
        # The longest first, so that a street named after the customer goes as a part of the address.
        ordered = sorted(values, key=lambda pair: (pair[0] == "name", -len(pair[1]), pair))
        spellings = [(spelling, kind) for kind, value in ordered for spelling in _whole(value)]
        spellings += [(part, kind) for kind, value in ordered if kind in _PARTS for part in _PARTS[kind](value)]
        spellings.sort(key=lambda pair: pair[1] == "name")
        self._known = [(kind, re.compile(spelling)) for spelling, kind in dict.fromkeys(spellings)]

    def redact(self, text: str) -> str:
        text = self._replace(_EMAIL, "email_address", text)
        for kind, pattern in (*self._known, *_PATTERNS):
            text = self._replace(pattern, kind, text)
        return _LONG_NUMBER.sub(self._long_number, text)

    def _replace(self, pattern: re.Pattern[str], kind: str, text: str) -> str:
        def replacement(found: re.Match[str]) -> str:
            start, end = found.span("value" if "value" in pattern.groupindex else 0)
            return text[found.start() : start] + self._label(kind) + text[end : found.end()]

        return pattern.sub(replacement, text)

    def _long_number(self, found: re.Match[str]) -> str:
        """Any seven digits or more that are not a date, a range, a version or an amount."""
        number, text = found[0], found.string
        digits = sum(map(str.isdigit, number))
        before = text[max(0, found.start() - 4) : found.start()]
        is_money = digits < 11 and (_CURRENCY_BEFORE.search(before) or _CURRENCY_AFTER.match(text, found.end()))
        if is_money or _NOT_PERSONAL.fullmatch(number) or before.endswith("0x"):
            return number
        if digits <= 12 or number[0] in "+＋":
            return self._label("phone_number")
        return self._label("card_number" if 15 <= digits <= 19 else "identifier")

    def _label(self, kind: str) -> str:
        self._counts[kind] += 1
        return _LABELS[kind]


def personal_data_in(text: str) -> list[str]:
    """The kinds that can be known by their form alone."""
    counts: Counter[str] = Counter()
    Redactor((), counts).redact(text)
    return sorted(counts)


def _whole(value: str) -> Iterator[str]:
    """The value in any letter case, and with any spaces or punctuation between its words, numbers and characters."""
    parts = re.findall(rf"{_HAN}|\d|(?:(?!{_HAN})[^\W\d_])+", value)
    if len("".join(parts)) > (3 if value.isdigit() else 1):
        start, end = (edge if part.isascii() else "" for edge, part in ((_START, parts[0]), (_END, parts[-1])))
        yield start + "(?i:" + r"[\W_]{0,3}".join(map(re.escape, parts)) + ")" + end


def _name(name: str) -> Iterator[str]:
    """What its bearer is called for short."""
    for word in re.findall(rf"{_HAN}{{2,4}}|(?:[A-Za-z]['’])?(?:(?!{_HAN})[^\W\d_]){{2,}}", name):
        if re.match(_HAN, word):
            surname, given = (word[:2], word[2:]) if len(word) == 4 else (word[0], word[1:])
            yield word
            yield f"{surname}(?={_HONORIFIC})|(?<=[小老]){surname}" + (f"|{given}" if len(given) > 1 else "")
        elif word.lower() not in _NOT_NAMES:
            # Only as a name is written: Will and May are also words. Nothing that is in brackets is a label already.
            unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))
            forms = (form for one in (word, unaccented) for form in (one.capitalize(), one.upper(), one))
            yield rf"{_START}(?<!\[)(?:{'|'.join(dict.fromkeys(forms))}){_END}".replace("'", "['’]")


def _address(address: str) -> Iterator[str]:
    """Those of its parts that tell one house from another."""
    local = re.sub(r"^(?:\D*[省市县])?(?:\D*?(?<![小社园])区)?", "", address)
    for part in (local, *re.split(r"[,，\n]|(?<=[号弄])(?!楼)", local)):
        if len(part.strip()) > 4 and re.search(r"\d", part):
            yield from _whole(part)
    for place in re.findall(
        rf"{_HAN}{{2,8}}(?:大厦|小区|花园|公寓|广场|中心|[苑村])|\b\d{{5,6}}$", re.sub("[号弄路街]", " ", local)
    ):
        yield from _whole(place)


_PARTS = {"name": _name, "address": _address}
