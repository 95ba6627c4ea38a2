"""Messages as blocks, each with its attachments."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from email.message import Message
from email.utils import parsedate_to_datetime
from mimetypes import guess_extension

from selectolax.lexbor import LexborHTMLParser

from pressmark.v1.content_pb2 import Block, BlockType, Location, ParsedDocument, ParseStatus, Verdict
from pressmark.v1.parse_service_pb2 import ParseResponse
from pressmark_server.parse import pictures, rejection
from pressmark_server.parse.captions import attach_captions
from pressmark_server.parse.limits import check_nesting
from pressmark_server.parse.mail.mime import (
    SHOWN_HEADERS,
    charset_of,
    filename_of,
    header_text,
    messages_in,
    parts_of,
    payload_of,
    richest_first,
    text_of,
)
from pressmark_server.parse.mail.pictures import PictureUse, is_held_photo
from pressmark_server.parse.mail.quotes import QUOTE_MARK, drop_repeated_quotes, plain_paragraphs
from pressmark_server.parse.outline import heading, number_paragraphs
from pressmark_server.parse.pictures import image_block
from pressmark_server.parse.removals import record_removal, withhold
from pressmark_server.parse.web.blocks import BlockReader
from pressmark_server.parse.web.visibility import visible_body

ParseAttachment = Callable[[str, bytes], ParseResponse]

_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")


def read(content: bytes, parse_attachment: ParseAttachment) -> ParsedDocument:
    document = ParsedDocument()
    for number, message in enumerate(messages_in(content), 1):
        _MessageReader(document, number, parse_attachment).read(message)
    drop_repeated_quotes(document)
    return document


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
        charset = charset_of(message)
        names = ("Subject", *SHOWN_HEADERS, "Message-ID")
        headers = {name: header_text(message.get_all(name, []), charset) for name in names}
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
            lines = "\n".join(f"{name}: {headers[name]}" for name in SHOWN_HEADERS if headers[name])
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
            inner = parts_of(part)
            if kind == "multipart/alternative":
                yield from self._richest(inner, depth + 1)
            else:
                yield from (block for one in inner for block in self._body(one, depth + 1))
        elif part.get_content_disposition() == "attachment" or (depth > 1 and part.get_filename() and "text/" in kind):
            self._attachments.append(part)
        elif kind == "text/html":
            page = LexborHTMLParser(text_of(part))
            self._use.note(page, visible := visible_body(page, self._document))
            yield from BlockReader(QUOTE_MARK).blocks(visible.children)
        elif kind == "text/plain" or kind.startswith("multipart/"):
            flowed, no_space = (str(part.get_param(name)).lower() for name in ("format", "delsp"))
            text = text_of(part)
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
                block.image.id = pictures.keep(payload_of(part))
        listed = [part for part in self._attachments if not self._use.hides(part)]
        count = len(hidden) + len(self._attachments) - len(listed)
        withhold(self._document, "hidden_picture", count, Location(message=self._number))
        self._attachments = listed
        return [block for block in body if id(block) not in hidden]

    def _richest(self, alternatives: list[Message], depth: int) -> list[Block]:
        for part in richest_first(alternatives):
            blocks = list(self._body(part, depth))
            if any(block.text for block in blocks):
                return blocks
        return []

    def _attach(self, part: Message, number: int) -> None:
        name = filename_of(part) or f"attachment-{number}{guess_extension(part.get_content_type()) or ''}"
        response = self._parse_attachment(name, content := payload_of(part))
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
    is_shown = part["Content-Location"] and not filename_of(part)
    return bool(is_shown) or part.get_content_type().endswith("-signature")
