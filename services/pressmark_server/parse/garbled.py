"""Text that was damaged on its way into the file: lost characters, or bytes read in the wrong encoding."""

import re

# A block is garbled at one bad character in twenty: a sentence then has a word or two that cannot be read.
_GARBLED_BLOCK = 0.05
# Lost characters, control codes, private-use runs (one alone is a bullet), glyph numbers, and GBK's signs of loss.
_BAD = re.compile(
    r"[\ufffd\x00-\x08\x0e-\x1a\x7f-\x84\x86-\x9f]|[\ue000-\uf8ff]{2,}|\(cid:\d+\)|锟斤拷|(?:烫|屯){3,}|\?{6,}"
)
# UTF-8 or GBK that was read as Windows-1252: lead bytes, each with the bytes that follow one.
_CONTINUATION = r"[\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]"
_MISREAD_AS_WESTERN = re.compile(rf"[ÂÃÐÑ]{_CONTINUATION}|[â-é]{_CONTINUATION}{{2}}|(?:[\xb0-\xf7][\xa1-\xfe]){{4,}}")
# Those two patterns are slow, and find nothing in a text without one of these characters or strings.
_ODD_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x1a\x7f-\xf7\ue000-\uf8ff\ufffd锟烫屯]")
_ODD_STRINGS = ("(cid:", "??????")
_FOUR_HAN_IN_UTF8 = re.compile(rb"[\xe4-\xe9][\x80-\xbf]{2}" * 4)
_HAN_RUN = re.compile(r"[\u3400-\u9fff]{8,}")


def is_garbled(text: str) -> bool:
    bad = 0
    if _ODD_CHARACTER.search(text) or any(odd in text for odd in _ODD_STRINGS):
        bad += sum(len(found) for pattern in (_BAD, _MISREAD_AS_WESTERN) for found in pattern.findall(text))
    if not text.isascii() and _is_misread_as_chinese(text):
        bad += sum(len(run) for run in _HAN_RUN.findall(text) if _is_misread_as_chinese(run))
    return bad > 1 and bad >= _GARBLED_BLOCK * len(text)


def _is_misread_as_chinese(text: str) -> bool:
    """UTF-8 that was read as GBK gives its own bytes back: three of them for each Han character."""
    return _FOUR_HAN_IN_UTF8.search(text.encode("gb18030")) is not None
