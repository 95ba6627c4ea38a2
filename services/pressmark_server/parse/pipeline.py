"""One file, from bytes to a verdict: identify it, read it, and run the shared passes."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any

from pressmark.v1.content_pb2 import Image, ImageContent, ParsedDocument, ParseStatus, SourceType
from pressmark.v1.parse_service_pb2 import ParseOptions, ParseResponse, TicketFields
from pressmark_server.parse import libreoffice, pictures, previews, raster, rejection
from pressmark_server.parse.drafts import is_draft_mark
from pressmark_server.parse.identify import ZIP_SIGNATURES, identify, paged_format, split_name
from pressmark_server.parse.limits import Limits, applied, in_force
from pressmark_server.parse.office_parts import Package
from pressmark_server.parse.passes import PASSES
from pressmark_server.parse.picture_text import photo_bytes, read_pictures
from pressmark_server.parse.verdict import judge
from pressmark_server.parse.version import PARSER_VERSION

# For each format, its reader and the library behind that. A reader takes text for a text format and bytes otherwise.
# It gives blocks with type, text and location, and gives a heading its level and `heading_path=[its title]`.
# Readers are imported on first use, because Docling takes seconds to import and most formats do not need it.
READERS = {
    SourceType.SOURCE_TYPE_PDF: ("pdf.reader.read", "pdfium"),
    SourceType.SOURCE_TYPE_IMAGE: ("photo.read", "rapidocr"),
    SourceType.SOURCE_TYPE_DOCX: ("word.reader.read", "lxml"),
    SourceType.SOURCE_TYPE_DOC: ("word.reader.read", "libreoffice"),
    SourceType.SOURCE_TYPE_ODT: ("opendocument.reader.read_text", "docling"),
    SourceType.SOURCE_TYPE_XLSX: ("workbook.xlsx.read", "lxml"),
    SourceType.SOURCE_TYPE_XLS: ("workbook.xls.read", "xlrd"),
    SourceType.SOURCE_TYPE_ODS: ("workbook.ods.read", "lxml"),
    SourceType.SOURCE_TYPE_PPTX: ("slides.read", "lxml"),
    SourceType.SOURCE_TYPE_PPT: ("slides.read", "libreoffice"),
    SourceType.SOURCE_TYPE_ODP: ("opendocument.reader.read_slides", "docling"),
    SourceType.SOURCE_TYPE_HTML: ("web.reader.read", "selectolax"),
    SourceType.SOURCE_TYPE_CSV: ("delimited.read", "pressmark"),
    SourceType.SOURCE_TYPE_MARKDOWN: ("markdown.read", "markdown-it-py"),
    SourceType.SOURCE_TYPE_TEXT: ("plain_text.read", "pressmark"),
    SourceType.SOURCE_TYPE_EMAIL: ("mail.reader.read", "pressmark"),
    SourceType.SOURCE_TYPE_TICKET: ("tickets.read", "pressmark"),
    SourceType.SOURCE_TYPE_RECORDS: ("records.read", "pressmark"),
}
_CONVERTED = {SourceType.SOURCE_TYPE_DOC: ("doc", "docx"), SourceType.SOURCE_TYPE_PPT: ("ppt", "pptx")}

Reader = Callable[[Any], ParsedDocument]


def parse_file(
    filename: str,
    content: bytes,
    options: ParseOptions | None = None,
    limits: Limits | None = None,
    time_limit: Callable[[], AbstractContextManager[None]] = nullcontext,
    pages: list[Any] | None = None,
) -> ParseResponse:
    """Parses in this process. `time_limit` surrounds the work that depends on the file, and not the imports.

    `pages` are all those of a PDF or an image file, if they have been read already.
    """
    limits = limits or in_force()
    stem, suffix = split_name(filename)
    source_type = SourceType.SOURCE_TYPE_UNSPECIFIED
    fields = options.ticket_fields if options and options.HasField("ticket_fields") else None
    try:
        with time_limit(), applied(limits), as_rejection(source_type):
            source_type, source = identify(suffix.lower(), content)
        if fields and isinstance(source, str):
            source_type = SourceType.SOURCE_TYPE_TICKET
        read = _reader(source_type, fields, partial(parse_file, limits=limits))
        if is_neural := source_type == SourceType.SOURCE_TYPE_PDF and bool(options and options.pdf_pipeline):
            read = import_module(f"{__package__}.pdf.neural").read
        elif pages is not None:
            read = partial(reader_module(source_type).assemble, results=pages)
        with time_limit(), applied(limits), as_rejection(source_type):
            response = _read(read, source, source_type, len(content))
    except rejection.Rejection as rejected:
        return rejected.response(content, source_type)
    document = response.document
    document.title = document.title or stem
    document.file_hash = hashlib.sha256(content).hexdigest()
    document.parser = "docling" if is_neural else READERS[source_type][1]
    document.parser_version = PARSER_VERSION
    document.parse_status = document.parse_status or ParseStatus.PARSE_STATUS_SUCCESS
    return response


def fetch_image(filename: str, content: bytes, image: Image) -> ImageContent | None:
    """A picture that the file's parse result names, or its likeness. Nothing is recognised."""
    attached: list[ImageContent | None] = []

    def search_attachment(name: str, attachment: bytes) -> ParseResponse:
        if image.location.attachment and not any(attached):
            attached.append(fetch_image(name, attachment, image))
        return ParseResponse()

    suffix = split_name(filename)[1].lower()
    with suppress(rejection.Rejection), as_rejection(SourceType.SOURCE_TYPE_UNSPECIFIED):
        if paged := paged_format(suffix, content):
            is_here = image.id.startswith(f"{pictures.id_of(content)}-")
            return raster.as_png(reader_module(paged).picture_at(content, image.location)) if is_here else None
        source_type, source = identify(suffix, content)
        if image.id == previews.LIKENESS_ID:
            # Imported here, like the readers, because most processes never need PDFium.
            from pressmark_server.parse import likeness

            return likeness.of(source_type, content)
        with pictures.collected() as kept:
            _reader(source_type, None, search_attachment)(_converted(source, source_type))
        return raster.content_of(kept[image.id]) if image.id in kept else next(filter(None, attached), None)
    return None


def reader_module(source_type: SourceType.ValueType) -> ModuleType:
    """That of a paged format also has `count_pages`, `read_pages`, `assemble` and `picture_at`."""
    return import_module(f"{__package__}.{READERS[source_type][0].rpartition('.')[0]}")


def _reader(
    source_type: SourceType.ValueType,
    fields: TicketFields | None,
    parse_attachment: Callable[[str, bytes], ParseResponse],
) -> Reader:
    if fields:
        if source_type != SourceType.SOURCE_TYPE_TICKET:
            # Read as its own format, it would be published with all the personal data in it.
            raise rejection.unsupported("an export of tickets that is not text", "Export it as CSV or JSON Lines.")
        return partial(reader_module(source_type).read_export, fields=fields)
    function = READERS[source_type][0].rpartition(".")[2]
    read: Callable[..., ParsedDocument] = getattr(reader_module(source_type), function)
    if source_type == SourceType.SOURCE_TYPE_EMAIL:
        return partial(read, parse_attachment=parse_attachment)
    return read


def _converted(source: str | bytes, source_type: SourceType.ValueType) -> str | bytes:
    if source_type in _CONVERTED and isinstance(source, bytes):
        return libreoffice.convert(source, *_CONVERTED[source_type])
    return source


def _read(read: Reader, source: str | bytes, source_type: SourceType.ValueType, size_bytes: int) -> ParseResponse:
    source = _converted(source, source_type)
    with pictures.collected() as kept:
        document = read(source)
    read_pictures(document, kept)
    size_bytes -= photo_bytes(document, kept)
    document.source_type = source_type
    for run_pass in PASSES:
        run_pass(document)
    if isinstance(source, bytes) and source.startswith(ZIP_SIGNATURES):
        package = Package(source)
        # After the passes, because what the text says of its author or status outranks what a program noted.
        for key, value in package.properties().items():
            document.metadata.setdefault(key, value)
        document.draft |= is_draft_mark(document.metadata.get("status", ""))
        # A file that is large for its fonts or its formatting has lost no text.
        size_bytes *= package.is_mostly_pictures()
    verdict = judge(document, size_bytes)
    return ParseResponse(verdict=verdict, document=document)


@contextmanager
def as_rejection(source_type: SourceType.ValueType) -> Iterator[None]:
    try:
        yield
    except rejection.Rejection:
        raise
    except MemoryError as error:
        raise rejection.past_limit("the memory limit of the machine or container", "that limit") from error
    except RecursionError as error:
        raise rejection.unreadable("The file is nested too deeply to be read.", "Flatten its structure.") from error
    except Exception as error:
        # Libraries raise anything at all on a damaged file, and their messages may quote it.
        name = SourceType.Name(source_type).removeprefix("SOURCE_TYPE_")
        failure = f"The file could not be {f'read as {name}' if source_type else 'identified'}"
        raise rejection.unreadable(f"{failure} ({type(error).__name__}), and is probably damaged.") from error
