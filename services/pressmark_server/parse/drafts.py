"""Marks that say an office file is a draft."""

import re

_CHINESE = r"草稿|草案|初稿|(?:征求意见|徵求意見|讨论|討論|送审|送審|审议|待审|未定)稿"
_ENGLISH = r"(?:(?:working|first|rough|preliminary|confidential|discussion|final) )?draft(?: (?:copy|only|version))?"
_ALONE = rf"(?:{_CHINESE}|{_ENGLISH})(?: ?v?[\d.]+)?"
# The mark is a whole line, or is set off from the rest by brackets or a dash. "Draft beer" and "如何写草稿" are not.
_MARK = re.compile(
    rf"(?:^|[(（\[【|·—–]|\s-|(?:status|状态) ?[:：])[\s*-]*{_ALONE}[\s*]*(?:$|[)）\]】|·—–]|-\s|-$)"
    rf"|^(?:{_CHINESE})[\s，,]|^draft,? (?:for (?:review|comment|discussion|approval)|not for|do not)",
    re.I,
)
# A title or a stamp fits one line.
_LONGEST_MARKED_LINE = 100


def is_draft_mark(line: str) -> bool:
    """For a watermark, a page header, a title or a stamp. Running text may use the same words and mean no mark."""
    line = " ".join(line.split())
    spaced_out = re.fullmatch(r"\S(?: \S)+", line)
    return len(line) <= _LONGEST_MARKED_LINE and bool(_MARK.search(line.replace(" ", "") if spaced_out else line))
