"""What format a file is in: by its content where that tells, else by its extension."""

import re
from io import BytesIO
from zipfile import BadZipFile, ZipFile

import chardet

from pressmark.v1.content_pb2 import SourceType
from pressmark_server.parse import rejection

_OFFICE_FOLDERS = {
    "word": SourceType.SOURCE_TYPE_DOCX,
    "xl": SourceType.SOURCE_TYPE_XLSX,
    "ppt": SourceType.SOURCE_TYPE_PPTX,
}
_OLE_SIGNATURE = bytes.fromhex("d0cf11e0a1b11ae1")
_OLE_FORMATS = {
    "__properties_version1.0": ("an Outlook message (.msg)", "PDF or HTML"),
    "PowerPoint Document": ("an old PowerPoint presentation (.ppt)", "PPTX"),
    "WordDocument": ("an old Word document (.doc)", "DOCX"),
    "Workbook": ("an old Excel workbook (.xls)", "XLSX"),
}
_TEXT_SUFFIXES = {
    **dict.fromkeys([".md", ".markdown", ".mdown", ".mdx"], SourceType.SOURCE_TYPE_MARKDOWN),
    **dict.fromkeys([".html", ".htm", ".xhtml", ".shtml"], SourceType.SOURCE_TYPE_HTML),
    **dict.fromkeys([".csv", ".tsv"], SourceType.SOURCE_TYPE_CSV),
    **dict.fromkeys([".txt", ".text", ".log", ".rst", ".adoc"], SourceType.SOURCE_TYPE_TEXT),
}
_BINARY_SUFFIXES = {".pdf", ".docx", ".xlsx", ".pptx"}
_MAIL_SUFFIXES = {".eml", ".mbox"}
# The end of "Policy v1.2" or "Memo to Mr. Li" is no extension.
_EXTENSION = re.compile(r"\.\d?[a-z][a-z0-9]{0,9}$", re.I)
_HTML_START = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)*+<(?:!doctype\s+html|html|head|body)[\s>]", re.I | re.S
)
# PDF viewers accept this many bytes of anything before the header.
_PDF_HEADER_WITHIN = 1024
# chardet's wrong guess for Chinese UTF-8 with one bad byte scores 0.0002 or less; its right one for 价格 in GBK, 0.036.
MIN_ENCODING_CONFIDENCE = 0.001


def split_name(filename: str) -> tuple[str, str]:
    """The last part of a POSIX or Windows path, as its stem and its extension. The extension of ".env" is all of it."""
    name = re.split(r"[/\\]", filename)[-1]
    extension = _EXTENSION.search(name)
    return (name[: extension.start()] or name, extension[0]) if extension else (name, "")


def identify(suffix: str, content: bytes) -> tuple[SourceType.ValueType, str | bytes]:
    """The format, and what its reader takes: the decoded text for a text format, else the bytes."""
    if not content:
        raise rejection.empty("The file is empty.")
    if content.startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in content[:_PDF_HEADER_WITHIN]):
        return SourceType.SOURCE_TYPE_PDF, content
    if content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _office_format(content), content
    if content.startswith(_OLE_SIGNATURE):
        raise _ole_rejection(content)
    text = _decode(suffix, content)
    return _text_format(suffix, text), text


def _decode(suffix: str, content: bytes) -> str:
    detected = chardet.detect(
        content,
        max_bytes=len(content),
        prefer_superset=True,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        # Written in ASCII alone, so that plain text with "~{" or "+A-" in it passes for them.
        exclude_encodings=["hz", "utf-7"],
    )
    if not detected["encoding"]:
        raise _binary_rejection(suffix, detected["mime_type"] or "")
    if detected["confidence"] < MIN_ENCODING_CONFIDENCE:
        raise rejection.unreadable("The text is damaged, or its encoding cannot be told.", "Save it as UTF-8.")
    return content.decode(detected["encoding"], errors="replace").removeprefix("\ufeff")


def _office_format(content: bytes) -> SourceType.ValueType:
    try:
        with ZipFile(BytesIO(content)) as archive:
            names = set(archive.namelist())
    except (BadZipFile, ValueError, NotImplementedError) as error:
        raise rejection.unreadable("The file is a damaged or incomplete Office file or ZIP archive.") from error
    if "xl/workbook.bin" in names:
        raise rejection.unsupported("a binary Excel workbook (.xlsb)", "Save it as XLSX.")
    if "[Content_Types].xml" in names:
        for folder, source_type in _OFFICE_FOLDERS.items():
            if any(name.startswith(f"{folder}/") for name in names):
                return source_type
    if {"mimetype", "content.xml"} <= names:
        raise rejection.unsupported("an OpenDocument file", "Save it as DOCX, XLSX or PPTX.")
    if "META-INF/container.xml" in names:
        raise rejection.unsupported("an EPUB book")
    raise rejection.unsupported("a ZIP archive", "Unpack it and send the files in it.")


def _ole_rejection(content: bytes) -> rejection.Rejection:
    """Old Office files, and new ones that are encrypted, are containers whose streams' names tell them apart."""

    def has_stream(name: str) -> bool:
        return f"{name}\0".encode("utf-16-le") in content

    if has_stream("EncryptedPackage"):
        return rejection.password_protected()
    for stream, (what, modern) in _OLE_FORMATS.items():
        if has_stream(stream):
            return rejection.unsupported(what, f"Save it as {modern}.")
    return rejection.unsupported("in an old Microsoft Office format")


def _binary_rejection(suffix: str, mime_type: str) -> rejection.Rejection:
    kind = mime_type.partition("/")[0]
    if kind == "image":
        return rejection.needs_ocr(f"an image ({mime_type})")
    if kind in ("audio", "video"):
        return rejection.unsupported(f"{kind} ({mime_type})", "Send a transcript.")
    if mime_type not in ("", "application/octet-stream"):
        return rejection.unsupported(f"of the type {mime_type}")
    if suffix in _BINARY_SUFFIXES or suffix in _TEXT_SUFFIXES:
        return _misnamed(suffix, "binary data of no known format")
    return rejection.unsupported("binary data of no known format")


def _text_format(suffix: str, text: str) -> SourceType.ValueType:
    if not text or text.isspace():
        raise rejection.empty("The file is empty but for white space.")
    if _HTML_START.match(text):
        return SourceType.SOURCE_TYPE_HTML
    if text.startswith("{\\rtf"):
        raise rejection.unsupported("in Rich Text Format (.rtf)", "Save it as DOCX.")
    if suffix in _TEXT_SUFFIXES:
        return _TEXT_SUFFIXES[suffix]
    if suffix in _BINARY_SUFFIXES:
        raise _misnamed(suffix, "plain text")
    if suffix in _MAIL_SUFFIXES:
        raise rejection.unsupported(f"e-mail ({suffix})", "Save the message as PDF, HTML or text.")
    if suffix:
        raise rejection.unsupported(f"a {suffix} file", "If it should be read as plain text, name it .txt.")
    return SourceType.SOURCE_TYPE_TEXT


def _misnamed(suffix: str, what: str) -> rejection.Rejection:
    return rejection.unreadable(f"The file is named {suffix} but holds {what}: it is damaged or misnamed.")
