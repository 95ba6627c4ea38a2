"""What a reply holds: which kind of file, in which encoding, and whether it may be indexed."""

import hashlib
import re
from contextlib import suppress
from mimetypes import MimeTypes

import webencodings
from aiohttp import ClientResponse
from yarl import URL

from pressmark.v1.content_pb2 import ParsedDocument
from pressmark_server.connectors.web.fetcher import AGENT
from pressmark_server.parse.identify import split_name

PAGE = ".html"
_OFFICE, _OPEN = "application/vnd.openxmlformats-officedocument", "application/vnd.oasis.opendocument"
# A site's pictures, data feeds and mail are not its documents, though the parser could read them.
_SUFFIXES = {
    "text/html": PAGE,
    "application/xhtml+xml": PAGE,
    "text/plain": ".txt",
    "text/markdown": ".md",
    "text/csv": ".csv",
    "application/pdf": ".pdf",
    "application/msword": ".doc",
    "application/vnd.ms-excel": ".xls",
    "application/vnd.ms-powerpoint": ".ppt",
    f"{_OFFICE}.wordprocessingml.document": ".docx",
    f"{_OFFICE}.spreadsheetml.sheet": ".xlsx",
    f"{_OFFICE}.presentationml.presentation": ".pptx",
    f"{_OPEN}.text": ".odt",
    f"{_OPEN}.spreadsheet": ".ods",
    f"{_OPEN}.presentation": ".odp",
}
_TEXT = (PAGE, ".txt", ".md", ".csv")
_NO_DOCUMENT = re.compile(r"image/|audio/|video/|font/|text/css|.*javascript|.*zip|.*x-tar")
# Python's own table, which is the same on every machine.
_TYPES = MimeTypes().types_map[True]
# "otherbot: noindex" is not meant for us. "max-snippet: 20" and the like name no crawler.
_ADDRESSED = re.compile(r"\s*(?!max-|unavailable_after)([\w-]+)\s*:")


def is_worth_fetching(url: URL) -> bool:
    return not _NO_DOCUMENT.match(_TYPES.get(split_name(url.name)[1].lower(), ""))


def filename(head: ClientResponse) -> str | None:
    """A name whose extension says what it is, or None if it is no document."""
    given = head.content_disposition and head.content_disposition.filename
    name = given or head.url.name or head.url.parent.name or "index"
    stem, suffix = split_name(name.encode(errors="replace").decode())
    declared = _SUFFIXES.get(head.content_type)
    # Servers call much text plain, and many downloads by no useful type.
    if declared in (None, ".txt") and suffix.lower() in _SUFFIXES.values():
        return stem + suffix.lower()
    return declared and stem + declared


def as_declared(content: bytes, name: str, charset: str | None) -> bytes:
    """Text in the HTTP header's charset, which the parser never sees, as UTF-8 with a mark that outranks its <meta>."""
    if name.endswith(_TEXT) and charset:
        # Many servers declare Latin-1 for everything, and no other text is well-formed UTF-8 by chance.
        with suppress(UnicodeError):
            content.decode()
            return content
        with suppress(UnicodeError, LookupError):
            text: str = webencodings.decode(content, charset, errors="strict")[0]
            return text.encode("utf-8-sig")
    return content


def directives(head: ClientResponse, in_page: str = "") -> set[str]:
    """What the site asks of this crawler, such as "noindex"."""
    headers = [
        line
        for line in head.headers.getall("X-Robots-Tag", [])
        if not (addressed := _ADDRESSED.match(line)) or addressed[1].lower() == AGENT.lower()
    ]
    # The value of "max-image-preview: none" is not the directive "none".
    words = set(re.findall(r"[\w-]+", re.sub(r"max-[\w-]+\s*:\s*\w+", "", ",".join([*headers, in_page]).lower())))
    return words | {"noindex", "nofollow"} if "none" in words else words


def text_digest(document: ParsedDocument) -> bytes:
    """Of what a reader gets. Menus, banners, anchors and the page's own timestamps are no part of it."""
    blocks = [(block.type, block.heading_level, block.text) for block in document.blocks]
    return hashlib.sha256(repr((document.title, document.draft, blocks)).encode()).digest()
