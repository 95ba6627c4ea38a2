"""Markdown, with exact offsets, and without what a reader of the rendered page would not see."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from pressmark.v1.content_pb2 import Location, ParsedDocument
from pressmark_server.parse.mark_words import DEPRECATED, INTERNAL, undecorated
from pressmark_server.parse.marks import hold_as_internal
from pressmark_server.parse.removals import record_removal, withhold
from pressmark_server.parse.source_text import Range, SourceText

# Link definitions are read as paragraphs, so that their addresses stay in the text.
_PARSER = MarkdownIt("commonmark").enable("table").disable(["inline", "reference"])
# It looks behind only once it has found a #, which is many times quicker than at every character.
_TIGHT_HEADING = re.compile(r"(#(?<![^\r\n]#)#{0,5})(?=[\u3400-\u9fff【][^#\r\n]*+(?!#))")
_COMMENT_END = "-->"
_MAY_HIDE = re.compile(r"<[!a-z]|;base64,|\]: ?[#<]", re.I)
_HIDING_ATTRIBUTE = r"\shidden(?=[\s=>/])|display\s*:\s*none|visibility\s*:\s*hidden"
# Nothing is hidden in an escape or a code span. Each other group is named after the kind of removal.
_HIDDEN = re.compile(
    r"(?P<shown>\\.|(?<!`)(?P<ticks>`{1,8})(?!`)[^\r\n]{1,2000}?(?<!`)(?P=ticks)(?!`))"
    r"|(?P<comment><!--|(?<![^\r\n])\[(?://|comment|_?\^_\^)\]: ?(?:#|<>)[ \t][^\r\n]*)"
    rf"|(?P<hidden_element><(?P<tag>(?:script|style|template)\b|[a-z][a-z\d]*+(?=[^<>]{{0,500}}?(?:{_HIDING_ATTRIBUTE})))"
    r"[^<>]{0,1000}>)"
    r"|(?P<empty_anchor>(?<![^\r\n])<a (?:name|id)=[^<>]{1,200}>\s?</a>(?![^\r\n]))"
    r"|(?P<picture_bytes>(?<=;base64,)[A-Za-z0-9+/=]{200,})",
    re.I,
)
_WITHHELD = ("comment", "hidden_element")
_VOID_TAGS = ("img", "input", "br", "hr")


class _Hidden(NamedTuple):
    kind: str
    start: int
    end: int
    is_closed: bool = True


def read(text: str) -> ParsedDocument:
    """`text` is the decoded file without a byte order mark, its line ends untouched."""
    source = SourceText(text, _PARSER, _space_headings)
    hidden = list(_hidden(source)) if _MAY_HIDE.search(text) else []
    document = source.document(left_out=[(start, end) for _, start, end, _ in hidden])
    for kind, start, end, is_closed in hidden:
        location = source.location(start, end)
        (withhold if kind in _WITHHELD else record_removal)(document, kind, location=location)
        if not is_closed:
            document.findings.add(
                kind="unclosed_markup",
                holds=True,
                message="An HTML comment or hidden element is never closed, so the rest of the file was left out.",
                next_action="Close it.",
                location=location,
            )
        elif kind == "comment":
            _heed_mark(document, text[start:end], location)
    return document


def _space_headings(text: str) -> str:
    """Chinese authors type "##运费", which older programs show as a heading. With one # alone, it may be a tag."""
    return _TIGHT_HEADING.sub(r"\1 ", text) if any(len(marks) > 1 for marks in _TIGHT_HEADING.findall(text)) else text


def _heed_mark(document: ParsedDocument, comment: str, location: Location) -> None:
    """A comment does not say whether it means the section above it or the one below, so a reviewer decides."""
    words = undecorated(comment[:300].strip("<!->"))
    if INTERNAL.notice.fullmatch(words) or INTERNAL.label.fullmatch(words):
        hold_as_internal(document, location)
    elif DEPRECATED.notice.fullmatch(words):
        document.findings.add(
            kind="deprecated_comment",
            holds=True,
            message="A comment marks something as deprecated, and does not show how much.",
            next_action="Put the mark in the section's heading, or remove it.",
            location=location,
        )


def _hidden(source: SourceText) -> Iterator[_Hidden]:
    """In order, outside code."""
    text = source.text
    position = 0
    for token, (start, end) in _searchable(source):
        position = max(position, start)
        # What opens in running text must close in its own paragraph. What opens in HTML runs on until it closes.
        reach = len(text) if token.type == "html_block" else end
        never_closed: set[str] = set()
        while found := _HIDDEN.search(text, position, end):
            position = found.end()
            opening = (found["tag"] or found[0]).lower()
            if found["shown"] or opening in never_closed:
                continue
            kind = found.lastgroup or ""
            if (close := _end_of(found, reach)) is not None:
                yield _Hidden(kind, found.start(), position := close)
            elif token.type == "html_block":
                yield _Hidden(kind, found.start(), position := reach, is_closed=False)
            else:
                never_closed.add(opening)


def _end_of(opening: re.Match[str], reach: int) -> int | None:
    text, tag = opening.string, opening["tag"]
    if opening[0] == "<!--":
        close = text.find(_COMMENT_END, opening.start() + 2, reach)
        return None if close < 0 else close + len(_COMMENT_END)
    if not tag or tag.lower() in _VOID_TAGS or opening[0].endswith("/>"):
        return opening.end()
    depth = 1
    for found in re.compile(rf"<(/?){tag}\b[^<>]*>", re.I).finditer(text, opening.end(), reach):
        if not (depth := depth + (-1 if found[1] else 1)):
            return found.end()
    return None


def _searchable(source: SourceText) -> Iterator[tuple[Token, Range]]:
    for tokens in source.elements():
        for token in tokens:
            if token.type in ("paragraph_open", "heading_open", "tr_open", "html_block"):
                yield token, source.range_of(token)
