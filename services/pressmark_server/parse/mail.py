"""E-mail: one message (.eml), or a mailbox of them (.mbox)."""

import codecs
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import Header, decode_header
from email.message import Message
from email.utils import collapse_rfc2231_value, parsedate_to_datetime
from mimetypes import guess_extension

import chardet
from selectolax.lexbor import LexborHTMLParser

from pressmark.v1.content_pb2 import Block, BlockType, Location, ParsedDocument, ParseStatus, Verdict
from pressmark.v1.parse_service_pb2 import ParseResponse
from pressmark_server.parse import pictures, rejection
from pressmark_server.parse.captions import attach_captions
from pressmark_server.parse.drawings import image_block
from pressmark_server.parse.limits import check_nesting
from pressmark_server.parse.mail_headers import trimmed
from pressmark_server.parse.mail_pictures import PictureUse, is_held_photo
from pressmark_server.parse.mail_quotes import QUOTE_MARK, drop_repeated_quotes, plain_paragraphs
from pressmark_server.parse.outline import heading, number_paragraphs
from pressmark_server.parse.removals import record_removal, withhold
from pressmark_server.parse.web.blocks import BlockReader
from pressmark_server.parse.web.visibility import visible_body

ParseAttachment = Callable[[str, bytes], ParseResponse]

_MAILBOX_SEPARATOR = re.compile(rb"(?:\A|(?<=\n\n)|(?<=\n\r\n))From \S+ [^\r\n]*\d\d:\d\d[^\r\n]*\r?\n")
# Mail programs name the first, and write the second.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950", "iso8859-1": "cp1252", "shift_jis": "cp932"}
_SHOWN_HEADERS = ("From", "To", "Cc", "Date")
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")


def read(content: bytes, parse_attachment: ParseAttachment) -> ParsedDocument:
    document = ParsedDocument()
    for number, message in enumerate(_messages(content), 1):
        _MessageReader(document, number, parse_attachment).read(message)
    drop_repeated_quotes(document)
    return document


def as_lines(content: bytes) -> Iterator[str]:
    """For a reviewer: headers and text, with the blind copies, quotes and hidden text that `read` leaves out."""
    for message in _messages(content):
        charset = next(filter(None, message.get_charsets()), None)
        for name in ("Subject", *_SHOWN_HEADERS, "Bcc", "Reply-To"):
            if value := _header(message.get_all(name, []), charset):
                yield f"{name}: {value}"
        yield ""
        yield from _part_lines(message)
        yield ""


def attachment_line(name: str) -> str:
    return f"Attachment: {name}"


def _part_lines(part: Message) -> Iterator[str]:
    kind = part.get_content_type()
    if kind.startswith("multipart/") and part.is_multipart():
        inner = [one for one in part.get_payload() if isinstance(one, Message)]
        if kind == "multipart/alternative":
            yield from next(filter(any, (list(_part_lines(one)) for one in _richest_first(inner))), [])
        else:
            yield from (line for one in inner for line in _part_lines(one))
    elif part.get_content_disposition() == "attachment" or not kind.startswith(("text/", "multipart/")):
        yield attachment_line(_filename(part) or kind)
    else:
        text = _decode(_payload(part), part.get_content_charset())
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


def _messages(content: bytes) -> Iterator[Message]:
    content = trimmed(content)
    sources = _MAILBOX_SEPARATOR.split(content)[1:] if _MAILBOX_SEPARATOR.match(content) else [content]
    return map(message_from_bytes, sources)


def _richest_first(alternatives: list[Message]) -> list[Message]:
    """HTML has the tables, and is what the reader saw."""
    return sorted(alternatives, key=lambda part: part.get_content_type() == "text/plain")


class _MessageReader:
    """Adds one message to the document: its subject as a heading, who wrote it and when, its body, its attachments."""

    def __init__(self, document: ParsedDocument, number: int, parse_attachment: ParseAttachment) -> None:
        self._document = document
        self._number = number
        self._parse_attachment = parse_attachment
        self._attachments: list[Message] = []
        self._pasted: list[tuple[Message, Block]] = []
        self._use = PictureUse()

    def read(self, message: Message) -> None:
        if message.get_content_type() in _ENCRYPTED:
            raise rejection.unreadable("The message is encrypted.", "Decrypt it in your mail program and save a copy.")
        charset = next(filter(None, message.get_charsets()), None)
        names = ("Subject", *_SHOWN_HEADERS, "Message-ID")
        headers = {name: _header(message.get_all(name, []), charset) for name in names}
        if not headers["From"] and message.get_content_type() == "multipart/related":
            headers = dict.fromkeys(headers, "")
        with suppress(ValueError, OverflowError):
            headers["Date"] = parsedate_to_datetime(headers["Date"]).isoformat(" ")
        if self._number == 1:
            self._document.metadata.update({name.lower(): value for name, value in headers.items() if value})
        withhold(self._document, "blind_copy", len(message.get_all("Bcc", [])), Location(message=self._number))
        body = attach_captions(self._without_hidden_pictures(list(self._body(message, 1))))
        for block in body:
            block.heading_level += bool(block.heading_level)
        if headers["Subject"] or self._attachments or any(block.text for block in body):
            lines = "\n".join(f"{name}: {headers[name]}" for name in _SHOWN_HEADERS if headers[name])
            blocks = [heading(headers["Subject"], 1), Block(type=BlockType.BLOCK_TYPE_RECORD, text=lines), *body]
            for block in blocks:
                block.location.CopyFrom(Location(message=self._number))
            number_paragraphs(body)
            self._document.blocks.extend(blocks)
        for number, part in enumerate(self._attachments, 1):
            self._attach(part, number)

    def _body(self, part: Message, depth: int) -> Iterator[Block]:
        """The text that a mail program shows. What else there is joins the attachments."""
        check_nesting(depth)
        kind = part.get_content_type()
        if any(type(defect).__name__ == "CloseBoundaryNotFoundDefect" for defect in part.defects):
            self._note("truncated_message", "The message ends before its last part does.", "Save it again.")
        if kind.startswith("multipart/") and part.is_multipart():
            inner = [one for one in part.get_payload() if isinstance(one, Message)]
            if kind == "multipart/alternative":
                yield from self._richest(inner, depth + 1)
            else:
                yield from (block for one in inner for block in self._body(one, depth + 1))
        elif part.get_content_disposition() == "attachment" or (depth > 1 and part.get_filename() and "text/" in kind):
            self._attachments.append(part)
        elif kind == "text/html":
            page = LexborHTMLParser(_decode(_payload(part), part.get_content_charset()))
            self._use.note(page, visible := visible_body(page, self._document))
            yield from BlockReader(QUOTE_MARK).blocks(visible.children)
        elif kind == "text/plain" or kind.startswith("multipart/"):
            flowed, no_space = (str(part.get_param(name)).lower() for name in ("format", "delsp"))
            text = _decode(_payload(part), part.get_content_charset())
            yield from plain_paragraphs(text, flowed=flowed == "flowed", delete_space=no_space == "yes")
        elif kind.startswith("image/") and part["Content-ID"]:
            self._pasted.append((part, block := image_block("", Location())))
            yield block
        elif _is_decoration(part):
            record_removal(self._document, "inline_part", location=Location(message=self._number))
        else:
            self._attachments.append(part)

    def _without_hidden_pictures(self, body: list[Block]) -> list[Block]:
        """A picture may come before the HTML that shows it, so this waits for the whole body."""
        hidden = set()
        for part, block in self._pasted:
            if self._use.hides(part):
                hidden.add(id(block))
            else:
                block.image.id = pictures.keep(_payload(part))
        listed = [part for part in self._attachments if not self._use.hides(part)]
        count = len(hidden) + len(self._attachments) - len(listed)
        withhold(self._document, "hidden_picture", count, Location(message=self._number))
        self._attachments = listed
        return [block for block in body if id(block) not in hidden]

    def _richest(self, alternatives: list[Message], depth: int) -> list[Block]:
        for part in _richest_first(alternatives):
            blocks = list(self._body(part, depth))
            if any(block.text for block in blocks):
                return blocks
        return []

    def _attach(self, part: Message, number: int) -> None:
        name = _filename(part) or f"attachment-{number}{guess_extension(part.get_content_type()) or ''}"
        response = self._parse_attachment(name, content := _payload(part))
        attached = response.document
        # Kept in any case, because nothing is recognised or judged when a picture is fetched.
        picture_id = pictures.keep(content)
        if is_held_photo(response, content):
            attached = ParsedDocument(blocks=[image_block("", Location(), picture_id)])
        if response.verdict == Verdict.VERDICT_REJECT:
            why = attached.findings[0]
            self._note("attachment_skipped", f"An attachment was skipped. {why.message}", why.next_action, name)
            # What could not be read could not be checked either.
            withhold(self._document, "attachment", location=Location(message=self._number, attachment=name))
            return
        for block in attached.blocks:
            block.heading_level += 2 * bool(block.heading_level)
        blocks = [heading(name, 2), *attached.blocks]
        places = [block.location for block in blocks]
        places += [rest.location for block in blocks for rest in block.continuations]
        places += [page.location for page in attached.scanned_pages]
        places += [finding.location for finding in attached.findings]
        places += [removal.location for removal in attached.removals]
        for table in (block.table for block in blocks if block.table.rows):
            places += [table.title_location, *(row.location for row in table.rows)]
        for place in places:
            place.message, place.attachment = self._number, "/".join(filter(None, [name, place.attachment]))
        self._document.blocks.extend(blocks)
        self._document.scanned_pages.extend(attached.scanned_pages)
        self._document.ocr_status = max(self._document.ocr_status, attached.ocr_status)
        self._document.findings.extend(attached.findings)
        self._document.removals.extend(attached.removals)
        self._document.content_withheld |= attached.content_withheld

    def _note(self, kind: str, message: str, next_action: str, attachment: str = "") -> None:
        self._document.parse_status = ParseStatus.PARSE_STATUS_PARTIAL
        location = Location(message=self._number, attachment=attachment)
        self._document.findings.add(kind=kind, message=message, next_action=next_action, location=location)


def _is_decoration(part: Message) -> bool:
    """A picture or style sheet of a saved web page, or a digital signature."""
    is_shown = part["Content-Location"] and not _filename(part)
    return bool(is_shown) or part.get_content_type().endswith("-signature")


def _payload(part: Message) -> bytes:
    if part.is_multipart():
        return b"".join(inner.as_bytes() for inner in part.get_payload() if isinstance(inner, Message))
    if encoding := part["Content-Transfer-Encoding"]:
        # With a space after its name, the library would leave the text encoded.
        part.replace_header("Content-Transfer-Encoding", str(encoding).strip())
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def _filename(part: Message) -> str:
    # A name in raw bytes would be lost by the time that `get_filename` saw it.
    decoded = Message()
    for header in ("Content-Disposition", "Content-Type"):
        value = part.get(header, "")
        decoded[header] = value if isinstance(value, str) else _header([value])
    name = decoded.get_param("filename", header="Content-Disposition") or decoded.get_param("name") or ""
    return re.split(r"[/\\]", _header([collapse_rfc2231_value(name)]))[-1]


def _header(values: list[str] | list[Header], body_charset: str | None = None) -> str:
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
