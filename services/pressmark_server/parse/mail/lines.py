"""A message as plain lines, for a reviewer to compare with what was read."""

from collections.abc import Iterator
from email.message import Message

from selectolax.lexbor import LexborHTMLParser

from pressmark_server.parse.mail import attachment_line
from pressmark_server.parse.mail.mime import (
    SHOWN_HEADERS,
    charset_of,
    filename_of,
    header_text,
    messages_in,
    parts_of,
    richest_first,
    text_of,
)


def as_lines(content: bytes) -> Iterator[str]:
    """Headers and text, with the blind copies, quotes and hidden text that the reader leaves out."""
    for message in messages_in(content):
        charset = charset_of(message)
        for name in ("Subject", *SHOWN_HEADERS, "Bcc", "Reply-To"):
            if value := header_text(message.get_all(name, []), charset):
                yield f"{name}: {value}"
        yield ""
        yield from _part_lines(message)
        yield ""


def _part_lines(part: Message) -> Iterator[str]:
    kind = part.get_content_type()
    if kind.startswith("multipart/") and part.is_multipart():
        inner = parts_of(part)
        if kind == "multipart/alternative":
            yield from next(filter(any, (list(_part_lines(one)) for one in richest_first(inner))), [])
        else:
            yield from (line for one in inner for line in _part_lines(one))
    elif part.get_content_disposition() == "attachment" or not kind.startswith(("text/", "multipart/")):
        yield attachment_line(filename_of(part) or kind)
    else:
        text = text_of(part)
        yield from _page_lines(text) if kind == "text/html" else text.splitlines()


def _page_lines(html: str) -> Iterator[str]:
    page = LexborHTMLParser(" ".join(html.split()))
    page.strip_tags(["head", "script", "style"])
    for cell in page.css("td + td, th + th, th + td"):
        cell.insert_before(" | ")
    for element in page.css("br, p, div, li, tr, blockquote, pre, h1, h2, h3, h4, h5, h6"):
        element.insert_before("\n")
        element.insert_after("\n")
    return filter(None, (line.strip() for line in page.text().splitlines()))
