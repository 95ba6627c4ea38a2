"""How authors mark a section as deprecated or as internal, and how a mark differs from a mention.

A mark stands alone, in brackets, before or after a separator, or in a sentence whose subject is the section itself.
"""

import re
from typing import NamedTuple

_DECORATION = re.compile(r"<[^<>]{1,100}>|[*_`#]|^[>\s]+|\[!(?:NOTE|WARNING|CAUTION|IMPORTANT)\]|\[!|:\w{3,20}:", re.I)
_OPENING = r"[^\w(（\[【]*(?:(?:note|warning|caution|important|notice|attention|注意?|警告|提示|说明|备注|重要)\W+)?"
_STATUS = (
    r"(?:(?:文档)?(?:状态|密级|权限|可见性|使用范围|标记)|status|classification|visibility|access|audience) ?[:：] ?"
)
_THIS = (
    r"(?:(?:本|此|该|以下|下列|下面的?|这一?)(?:小?节|章节?|部分|段落?|文档?|文件|页面?|手册|资料|条款?|规则|政策|流程|版本|方案|表格?|内容)"
    r"(?:的?内容)?|以下)[均都]?(?:[为是]|属于)?"
    r"|(?:(?:this|the following) (?:section|chapter|document|page|part|policy|procedure|content|version|table|guide"
    r"|information|material|text|article|process|rules?)|the (?:rules?|content|section|text|information|steps) below)"
    r" (?:is|are|has been|have been|was) (?:now |intended |kept |marked (?:as )?|retained )?"
)
_SEPARATOR = r"(?: ?[:：|—–·，,；;。!！]+ ?| [-/] |(?<![a-z])-+|\. )"


class Wording(NamedTuple):
    """Patterns for one kind of mark, over text that `undecorated` has been through."""

    # Every mark holds one of these, in lower case. Looking for them is over ten times as quick as any of the patterns.
    stems: tuple[str, ...]
    # Any of the words, wherever it stands.
    mention: re.Pattern[str]
    # A name with the mark added to it, such as "Old fees (deprecated)".
    title: re.Pattern[str]
    # A line that says it of the section that it stands in.
    notice: re.Pattern[str]
    # A line that opens with the mark as a label, such as "Deprecated: use the form".
    label: re.Pattern[str]

    def is_mentioned(self, text: str) -> bool:
        return any(map(text.casefold().__contains__, self.stems)) and bool(self.mention.search(text))


def _wording(stems: str, words: str, in_brackets: str, whole_title: str, remark: str) -> Wording:
    """`words` mark wherever a mark can stand, and `in_brackets` and `whole_title` only there. `remark` may follow."""
    mark = rf"(?:{words})(?:{remark})?"
    bracketed = (
        rf"[(（\[【〔](?:[^()（）\[\]【】]{{0,20}}[,，;；] ?|[\dv. 年月日起自于-]{{0,16}})"
        rf"(?:{mark}|{in_brackets})(?:{_SEPARATOR}[^()（）\[\]【】]{{0,60}})?[)）\]】〕]"
    )
    title = (
        rf"\W*(?:{bracketed}.*|.*{bracketed}\W*|[\d.、 ]*(?:{mark}|{whole_title})(?: ?[(（].*)?\W*"
        rf"|(?:{words}|{whole_title}){_SEPARATOR}.*|(?-i:.*[a-z].* (?=[A-Z -]+$))(?:{words})"
        rf"|.*(?:{_SEPARATOR}| (?=[^ -~])){mark}\W*)"
    )
    notice = (
        rf"{_OPENING}(?:(?:{_STATUS})?(?:{mark}\W*|{bracketed}\W*|(?:{words})[,，;；。.!！—–] ?.{{0,80}})"
        rf"|{_STATUS}(?:{in_brackets})\W*"
        rf"|[(（\[【]?(?:{_THIS})(?:{mark}(?:\W.*)?|(?!confidential|机密)(?:{in_brackets})(?:[^\w ].*)?))"
    )
    label = rf"{_OPENING}(?:{mark}{_SEPARATOR}|{bracketed}).*"
    patterns = (f"{words}|{in_brackets}|{whole_title}", title, notice, label)
    return Wording(tuple(stems.split("|")), *(re.compile(pattern, re.I) for pattern in patterns))


DEPRECATED = _wording(
    stems="废|廢|弃用|失效|过时|过期|停用|停止|不再|历史|归档|旧版"
    "|deprecated|obsolete|superseded|outdated|no longer|historical|archived|retired|withdrawn",
    words=r"已经?(?:[于自]?[\d 年月日.-]{4,16}起?)?(?:[废廢][弃棄止除]|弃用|作废|失效|过时|停用|停止(?:执行|使用))"
    r"|不再(?:适用|有效)|历史(?:版本|规则|政策|存档|归档)|仅[供作]历史(?:参考|记录|存档)"
    r"|deprecated|obsolete|superseded|outdated|no longer (?:valid|used|in (?:use|effect|force)|applicable|applies)"
    r"|(?:for )?historical (?:reference|purposes|version|record)(?: only)?"
    r"|historical(?=: |\. (?:do not|kept|see|use|not)| and (?:kept|no longer))",
    in_brackets=r"废弃|弃用|作废|废止|已过期|已?归档|历史(?:内容|记录|资料)?|旧版本?"
    r"|historical|archived|retired|withdrawn",
    whole_title=r"已?(?:废弃|弃用|作废|废止)的?旧?(?:内容|规则|条款|政策|版本|章节|流程|方案|规定)"
    r"|(?:deprecated|obsolete|superseded|archived|historical)"
    r" (?:content|rules|polic(?:y|ies)|terms|sections?|versions?|pricing)",
    remark=r" (?:since|as of|in|on|from) v?(?:\w+ ){0,2}\d[\w. ,-]{0,16}| by [^()]{1,40}"
    r"| and (?:no longer|will|should|must|kept) .{1,60}",
)
INTERNAL = _wording(
    stems="内部|內部|外传|对外|机密|internal|confidential|staff|employee",
    words=r"[仅僅只][供限]?于?(?:公司|本公司)?[内內]部(?:员工|人员)?(?:使用|参考|传阅|查阅|阅读|可见|交流|培训)?"
    r"|内部(?:使用|专用|资料|文件|文档)|(?:禁止|请勿|不得|严禁)(?:外传|对外(?:公开|发布|分享))"
    r"|(?:confidential\W{1,3})?(?:for )?(?:internal(?:[ -]use)?|staff(?: use)?|employees?)[ -]only|for internal use",
    in_brackets=r"内部|不对外|机密|internal(?: use)?|confidential",
    whole_title=r"内部备注|internal notes?|confidential\W{1,3}internal|internal(?: and |\W{1,3})confidential",
    remark=r" ?(?:禁止|请勿|不得|严禁|注意)\w{2,8}| and (?:must|should|may|is) not .{1,60}",
)


def undecorated(line: str) -> str:
    """Without emphasis, tags, quotation marks of Markdown, and the names of its call-outs."""
    return " ".join(_DECORATION.sub("", line).split())
