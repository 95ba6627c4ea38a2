"""What format a file is in: by its content where that tells, else by its extension."""

import re
from contextlib import suppress
from io import BytesIO
from mimetypes import types_map

from olefile import OleFileIO

from pressmark.v1.content_pb2 import SourceType
from pressmark_server.parse import rejection
from pressmark_server.parse.mail.headers import is_mail
from pressmark_server.parse.office_parts import Package

ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
_OFFICE_FOLDERS = {
    "word": SourceType.SOURCE_TYPE_DOCX,
    "xl": SourceType.SOURCE_TYPE_XLSX,
    "ppt": SourceType.SOURCE_TYPE_PPTX,
}
_IMAGE_SIGNATURE = re.compile(rb"\x89PNG\r\n|\xff\xd8\xff|II[*+]\0|MM\0[*+]|RIFF....WEBP", re.S)
_OLE_SIGNATURE = bytes.fromhex("d0cf11e0a1b11ae1")
_OLE_FORMATS = {
    "WordDocument": SourceType.SOURCE_TYPE_DOC,
    "PowerPoint Document": SourceType.SOURCE_TYPE_PPT,
    "Workbook": SourceType.SOURCE_TYPE_XLS,
    "Book": SourceType.SOURCE_TYPE_XLS,
}
_OPENDOCUMENT_KINDS = {
    b"text": SourceType.SOURCE_TYPE_ODT,
    b"spreadsheet": SourceType.SOURCE_TYPE_ODS,
    b"presentation": SourceType.SOURCE_TYPE_ODP,
}
_TEXT_SUFFIXES = {
    **dict.fromkeys([".md", ".markdown", ".mdown", ".mdx"], SourceType.SOURCE_TYPE_MARKDOWN),
    **dict.fromkeys([".html", ".htm", ".xhtml", ".shtml"], SourceType.SOURCE_TYPE_HTML),
    **dict.fromkeys([".csv", ".tsv"], SourceType.SOURCE_TYPE_CSV),
    **dict.fromkeys([".txt", ".text", ".log", ".rst", ".adoc"], SourceType.SOURCE_TYPE_TEXT),
}
_BINARY_SUFFIXES = {".pdf", ".docx", ".xlsx", ".pptx", ".doc", ".xls", ".ppt", ".odt", ".ods", ".odp"}
_BINARY_SUFFIXES |= {".png", ".jpg", ".jpeg", ".tif", ".tiff", ".webp"}
_MAIL_SUFFIXES = {".eml", ".mbox"}
_JSON_SUFFIXES = {".json", ".jsonl", ".ndjson"}
# Templates and files with macros are told by their content, like the formats that they vary.
_OFFICE_VARIANTS = {".docm", ".dotx", ".xlsm", ".xltx", ".pptm", ".ppsx", ".potx", ".pps", ".ott", ".ots", ".otp"}
KNOWN_SUFFIXES = {*_TEXT_SUFFIXES, *_BINARY_SUFFIXES, *_MAIL_SUFFIXES, *_JSON_SUFFIXES, *_OFFICE_VARIANTS}
# The end of "Policy v1.2" or "Memo to Mr. Li" is no extension.
_EXTENSION = re.compile(r"\.\d?[a-z][a-z0-9]{0,9}$", re.I)
_HTML_START = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)*+<(?:!doctype\s+html|html|head|body)[\s>]", re.I | re.S
)
# PDF viewers accept this many bytes of anything before the header.
_PDF_HEADER_WITHIN = 1024
# Binary data, UTF-16 and ISO-2022 can be valid UTF-8, but not without some of these.
_CONTROL_BYTES = bytes([*range(0x09), *range(0x0E, 0x20)])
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
    if paged := paged_format(suffix, content):
        return paged, content
    if content.startswith(ZIP_SIGNATURES):
        return _zip_format(content), content
    if content.startswith(_OLE_SIGNATURE):
        return _ole_format(content), content
    if is_mail(content):
        return SourceType.SOURCE_TYPE_EMAIL, content
    text = _decode(suffix, content)
    return _text_format(suffix, text), text


def paged_format(suffix: str, content: bytes) -> SourceType.ValueType | None:
    """The format, if it is one whose pages can be read apart."""
    if content.startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in content[:_PDF_HEADER_WITHIN]):
        return SourceType.SOURCE_TYPE_PDF
    return SourceType.SOURCE_TYPE_IMAGE if _IMAGE_SIGNATURE.match(content) else None


def _decode(suffix: str, content: bytes) -> str:
    # The usual case. chardet would say the same, in as much time as all the rest takes for a short file.
    if suffix in _TEXT_SUFFIXES and content.translate(None, _CONTROL_BYTES) == content:
        with suppress(UnicodeDecodeError):
            return content.decode("utf-8-sig").removeprefix("\ufeff")
    import chardet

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


def _zip_format(content: bytes) -> SourceType.ValueType:
    package = Package(content)
    if "xl/workbook.bin" in package:
        raise rejection.unsupported("a binary Excel workbook (.xlsb)", "Save it as XLSX.")
    if "mimetype" in package and "content.xml" in package:
        return _opendocument_format(package)
    if "[Content_Types].xml" in package:
        if not (main := package.main_part()):
            raise rejection.unreadable("The file is a damaged or incomplete Office file: its main part is missing.")
        if (folder := main.partition("/")[0]) in _OFFICE_FOLDERS:
            return _OFFICE_FOLDERS[folder]
        raise rejection.unsupported("an Office file of another kind, such as a Visio drawing", "Save it as PDF.")
    if "META-INF/container.xml" in package:
        raise rejection.unsupported("an EPUB book")
    raise rejection.unsupported("a ZIP archive", "Unpack it and send the files in it.")


def _opendocument_format(package: Package) -> SourceType.ValueType:
    manifest = "META-INF/manifest.xml"
    if manifest in package and package.xml(manifest).find(".//{*}encryption-data") is not None:
        raise rejection.password_protected()
    with package.open("mimetype") as stream:
        kind = stream.read(100).strip().rpartition(b".")[2].removesuffix(b"-template")
    if kind not in _OPENDOCUMENT_KINDS:
        raise rejection.unsupported("an OpenDocument drawing, formula or database", "Save it as PDF.")
    return _OPENDOCUMENT_KINDS[kind]


def _ole_format(content: bytes) -> SourceType.ValueType:
    """Old Office files, and new ones that are encrypted, are containers whose streams' names tell them apart."""
    try:
        container = OleFileIO(BytesIO(content))
    except (OSError, ValueError) as error:
        raise rejection.unreadable("The file is a damaged or incomplete old Office file.") from error
    if container.exists("EncryptedPackage") or container.exists("EncryptedSummary"):
        raise rejection.password_protected()
    # The flag fEncrypted of the File Information Block ([MS-DOC] 2.5.2).
    if container.exists("WordDocument") and container.openstream("WordDocument").read(12)[11] & 1:
        raise rejection.password_protected()
    for stream, source_type in _OLE_FORMATS.items():
        if container.exists(stream):
            return source_type
    if container.exists("__properties_version1.0"):
        raise rejection.unsupported("an Outlook message (.msg)", "Save it as an .eml file, PDF or HTML.")
    raise rejection.unsupported("in an old Microsoft Office format other than Word, Excel and PowerPoint")


def _binary_rejection(suffix: str, mime_type: str) -> rejection.Rejection:
    if mime_type in ("", "application/octet-stream") and re.match("audio/|video/", types_map.get(suffix, "")):
        mime_type = types_map[suffix]
    kind = mime_type.partition("/")[0]
    if kind == "image":
        return rejection.unsupported(f"an image ({mime_type})", "Save it as PNG, JPEG or TIFF.")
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
    if _HTML_START.match(text) or (suffix in (".xls", ".doc") and re.match(r"\s*<(?:table|meta|style)\b", text, re.I)):
        return SourceType.SOURCE_TYPE_HTML
    if text.startswith("{\\rtf"):
        raise rejection.unsupported("in Rich Text Format (.rtf)", "Save it as DOCX.")
    # A note or a log may only start with JSON.
    if re.match(r"\s*[\[{]", text) and (suffix not in _TEXT_SUFFIXES or text.rstrip()[-1] in "]}"):
        from pressmark_server.parse import records

        if json_type := records.json_type(text):
            return json_type
    if suffix in _JSON_SUFFIXES:
        # Its reader says where it is broken.
        return SourceType.SOURCE_TYPE_RECORDS
    if suffix in _TEXT_SUFFIXES:
        return _TEXT_SUFFIXES[suffix]
    # Many programs give the name .xls to text with tabs or commas, which Excel opens all the same.
    if suffix in (".xls", ".xlsx") and not text.startswith("<") and re.search(r"[\t,;].*[\r\n].*[\t,;]", text[:10_000]):
        return SourceType.SOURCE_TYPE_CSV
    if suffix in _BINARY_SUFFIXES:
        raise _misnamed(suffix, "plain text")
    if suffix in _MAIL_SUFFIXES:
        raise _misnamed(suffix, "text without the headers of a message")
    if suffix:
        raise rejection.unsupported(f"a {suffix} file", "If it should be read as plain text, name it .txt.")
    return SourceType.SOURCE_TYPE_TEXT


def _misnamed(suffix: str, what: str) -> rejection.Rejection:
    return rejection.unreadable(f"The file is named {suffix} but holds {what}: it is damaged or misnamed.")
