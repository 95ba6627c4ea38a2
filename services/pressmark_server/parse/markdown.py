"""Markdown, with exact offsets, and without what a reader of the rendered page would not see."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from pressmark.v1.content_pb2 import Finding, ParsedDocument
from pressmark_server.parse.source_text import Range, SourceText

# Link definitions are read as paragraphs, so that their addresses stay in the text.
_PARSER = MarkdownIt("commonmark").enable("table").disable(["inline", "reference"])
_COMMENT_START, _COMMENT_END = "<!--", "-->"
# An escape or a code span, in which nothing is hidden; the start of a comment; or a picture's bytes in Base64.
_HIDDEN = re.compile(
    r"(?P<shown>\\.|(?<!`)(?P<ticks>`{1,8})(?!`)[^\r\n]{1,2000}?(?<!`)(?P=ticks)(?!`))"
    r"|(?P<comment><!--)"
    r"|(?<=;base64,)[A-Za-z0-9+/=]{200,}"
)


def read(text: str) -> ParsedDocument:
    """`text` is the decoded file without a byte order mark, its line ends untouched."""
    source = SourceText(text, _PARSER)
    hidden = list(_hidden(source)) if _COMMENT_START in text or ";base64," in text else []
    document = source.document(left_out=hidden)
    comments = [(start, end) for start, end in hidden if text.startswith(_COMMENT_START, start)]
    document.content_withheld = bool(comments)
    if comments and not text.endswith(_COMMENT_END, *comments[-1]):
        document.findings.append(
            Finding(
                message="An HTML comment is never closed, so the rest of the file was left out.",
                next_action=f"End the comment with {_COMMENT_END}.",
            )
        )
    return document


def _hidden(source: SourceText) -> Iterator[Range]:
    """Comments and embedded pictures outside code, in order."""
    text = source.text
    position = 0
    for token, (start, end) in _searchable(source):
        position = max(position, start)
        # A comment in running text must close in its own paragraph. One in HTML runs on until it closes.
        is_html = token.type == "html_block"
        last_close = text.rfind(_COMMENT_END, start, end)
        while found := _HIDDEN.search(text, position, end):
            position = found.end()
            if found["shown"] or (found["comment"] and not is_html and last_close < found.start() + 2):
                continue
            if found["comment"]:
                close = text.find(_COMMENT_END, found.start() + 2)
                position = len(text) if close < 0 else close + len(_COMMENT_END)
            yield found.start(), position


def _searchable(source: SourceText) -> Iterator[tuple[Token, Range]]:
    for tokens in source.elements():
        for token in tokens:
            if token.type in ("paragraph_open", "heading_open", "tr_open", "html_block"):
                yield token, source.range_of(token)
