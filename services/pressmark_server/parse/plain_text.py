"""Plain text, with exact offsets."""

import re
from collections import Counter

from markdown_it import MarkdownIt

from pressmark.v1.content_pb2 import ParsedDocument
from pressmark_server.parse.slices import LINE_END
from pressmark_server.parse.source_text import SourceText

# The parts of Markdown that people also type in plain text. An indent is not code here, and nothing is hidden.
_PARSER = MarkdownIt("commonmark").enable("table").disable(["inline", "code", "html_block", "reference"])
_DIGITS = r"[\d〇零一二三四五六七八九十百]+"
_NUMBER = re.compile(
    rf"第{_DIGITS}(?:[编篇章节]|部分)|[一二三四五六七八九十]+、|[（(][一二三四五六七八九十]+[)）]|【[^】]+】$"
    r"|(?:Part|Chapter|Section) \d+[.:]?\s|\d{1,2}(?:\.\d{1,2})+\.?\s|\d{1,2}(?:\.\s|、)",
    re.I,
)
_UNDERLINE = re.compile(r"\s*(?:=+|-+)\s*")
_SENTENCE_OR_MARKUP = re.compile(r"[。，；！？]|[.,;:!?：]$|[:：].*\d|^[-#>|*]|^\w+[:：]")
# In UTF-8 bytes: twenty Han characters, or about ten words.
_LONGEST_TITLE = 60


def read(text: str) -> ParsedDocument:
    """`text` is the decoded file without a byte order mark, its line ends untouched."""
    return SourceText(text, _PARSER, _mark_headings).document()


def _mark_headings(text: str) -> str:
    """Makes Markdown headings of short numbered lines that have text under them, and of a title above them all."""
    lines = LINE_END.split(text)
    filled = [index for index, line in enumerate(lines) if line.strip()]
    styles = ["", *(_style(lines[index].strip()) for index in filled), "end"]
    if "```" in text or not any(styles[1:-1]):
        return text
    # Neighbours of one style are a list. So are lines that only look like headings because their items are short.
    heads = {
        index: style
        for index, before, style, after in zip(filled, styles, styles[1:], styles[2:], strict=False)
        if style and style not in (before, after) and after != "end" and not _UNDERLINE.fullmatch(lines[index + 1])
    }
    all_counts = Counter(_numbering(lines[index].strip()) for index in filled)
    counts = Counter(heads.values())
    sound = [style for style in counts if counts[style] > 1 and 3 * counts[style] >= 2 * all_counts[style]]
    for index, style in heads.items():
        if style in sound:
            lines[index] = f"{'#' * min(6, 2 + sound.index(style))} {lines[index].strip()}"
    top = filled[0]
    if sound and _is_title(lines[top].strip()) and not _UNDERLINE.fullmatch(lines[top + 1]):
        lines[top] = f"# {lines[top].strip()}"
    return "\n".join(lines)


def _numbering(line: str) -> str:
    """The same for 第三章 and 第十二章, and for 1.2 and 4.1."""
    found = _NUMBER.match(line)
    return re.sub(rf"{_DIGITS}|(?<=【)[^】]+", "0", found[0].strip().lower()) if found else ""


def _style(line: str) -> str:
    """How a line is numbered, if the rest of it could be a heading."""
    found = _NUMBER.match(line)
    return _numbering(line) if found and _is_title(line[found.end() :] or line) else ""


def _is_title(words: str) -> bool:
    outside_brackets = re.sub(r"[(（][^()（）]*[)）]", "", words[: 2 * _LONGEST_TITLE])
    return len(outside_brackets.encode()) <= _LONGEST_TITLE and not _SENTENCE_OR_MARKUP.search(outside_brackets)
