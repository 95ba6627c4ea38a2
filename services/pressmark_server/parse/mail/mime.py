"""The messages of a file, and the parts, names and text of each, as mail programs really write them."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import Header, decode_header
from email.message import Message
from email.utils import collapse_rfc2231_value

import chardet

from pressmark_server.parse.mail.headers import trimmed

_MAILBOX_SEPARATOR = re.compile(rb"(?:\A|(?<=\n\n)|(?<=\n\r\n))From \S+ [^\r\n]*\d\d:\d\d[^\r\n]*\r?\n")
# Mail programs name the first, and write the second.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950", "iso8859-1": "cp1252", "shift_jis": "cp932"}
SHOWN_HEADERS = ("From", "To", "Cc", "Date")


def messages_in(content: bytes) -> Iterator[Message]:
    content = trimmed(content)
    sources = _MAILBOX_SEPARATOR.split(content)[1:] if _MAILBOX_SEPARATOR.match(content) else [content]
    return map(message_from_bytes, sources)


def richest_first(alternatives: list[Message]) -> list[Message]:
    """HTML has the tables, and is what the reader saw."""
    return sorted(alternatives, key=lambda part: part.get_content_type() == "text/plain")


def parts_of(part: Message) -> list[Message]:
    return [inner for inner in part.get_payload() if isinstance(inner, Message)]


def charset_of(message: Message) -> str | None:
    return next(filter(None, message.get_charsets()), None)


def text_of(part: Message) -> str:
    return _decode(payload_of(part), part.get_content_charset())


def payload_of(part: Message) -> bytes:
    if part.is_multipart():
        return b"".join(inner.as_bytes() for inner in parts_of(part))
    if encoding := part["Content-Transfer-Encoding"]:
        # With a space after its name, the library would leave the text encoded.
        part.replace_header("Content-Transfer-Encoding", str(encoding).strip())
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def filename_of(part: Message) -> str:
    # A name in raw bytes would be lost by the time that `get_filename` saw it.
    decoded = Message()
    for header in ("Content-Disposition", "Content-Type"):
        value = part.get(header, "")
        decoded[header] = value if isinstance(value, str) else header_text([value])
    name = decoded.get_param("filename", header="Content-Disposition") or decoded.get_param("name") or ""
    return re.split(r"[/\\]", header_text([collapse_rfc2231_value(name)]))[-1]


def header_text(values: list[str] | list[Header], body_charset: str | None = None) -> str:
    """Encoded words of one character set are decoded together, because programs cut them inside a character.

    Raw bytes are too few to guess their character set from: they are UTF-8, or else in that of the body.
    """
    texts = []
    for value in values:
        try:
            words = decode_header(value) if not isinstance(value, str) or value.isascii() else [(value, None)]
        except HeaderParseError:
            words = [(str(value), None)]
        decoded = (
            word if isinstance(word, str) else _decode(word, charset, "utf-8", body_charset) for word, charset in words
        )
        texts.append("".join(decoded))
    return " ".join(", ".join(texts).split())


def _decode(content: bytes, *charsets: str | None) -> str:
    """By the first label that the bytes do not prove wrong. No label means UTF-8."""
    for charset in charsets:
        with suppress(LookupError, ValueError):
            name = codecs.lookup(charset or "utf-8").name
            return content.decode(_SUPERSETS.get(name, name)).removeprefix("\ufeff")
    return content.decode(chardet.detect(content, prefer_superset=True)["encoding"] or "utf-8", errors="replace")
