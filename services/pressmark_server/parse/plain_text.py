"""Plain text, with exact offsets."""

from markdown_it import MarkdownIt

from pressmark.v1.content_pb2 import ParsedDocument
from pressmark_server.parse.source_text import SourceText

# The parts of Markdown that people also type in plain text. An indent is not code here, and nothing is hidden.
_PARSER = MarkdownIt("commonmark").enable("table").disable(["inline", "code", "html_block", "reference"])


def read(text: str) -> ParsedDocument:
    """`text` is the decoded file without a byte order mark, its line ends untouched."""
    return SourceText(text, _PARSER).document()
