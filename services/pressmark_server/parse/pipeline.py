"""One file, from bytes to a verdict: identify it, read it, and run the shared passes."""

import hashlib
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from importlib import import_module

from pressmark.v1.content_pb2 import ParsedDocument, ParseStatus, SourceType
from pressmark.v1.parse_service_pb2 import ParseOptions, ParseResponse
from pressmark_server.parse import rejection
from pressmark_server.parse.identify import identify, split_name
from pressmark_server.parse.limits import DEFAULT_LIMITS, Limits, applied
from pressmark_server.parse.passes import PASSES
from pressmark_server.parse.verdict import judge
from pressmark_server.parse.version import PARSER_VERSION

# Each module has `read(source) -> ParsedDocument`, whose source is text for a text format and bytes otherwise.
# A reader gives blocks with type, text and location, and gives a heading its level and `heading_path=[its title]`.
# Readers are imported on first use, because Docling takes seconds to import and Markdown does not need it.
READERS = {
    SourceType.SOURCE_TYPE_PDF: ("pdf", "docling"),
    SourceType.SOURCE_TYPE_DOCX: ("word", "docling"),
    SourceType.SOURCE_TYPE_XLSX: ("workbook", "docling"),
    SourceType.SOURCE_TYPE_PPTX: ("slides", "docling"),
    SourceType.SOURCE_TYPE_HTML: ("web_page", "docling"),
    SourceType.SOURCE_TYPE_CSV: ("delimited", "pressmark"),
    SourceType.SOURCE_TYPE_MARKDOWN: ("markdown", "markdown-it-py"),
    SourceType.SOURCE_TYPE_TEXT: ("plain_text", "pressmark"),
}


def parse_file(
    filename: str,
    content: bytes,
    options: ParseOptions | None = None,
    limits: Limits = DEFAULT_LIMITS,
    time_limit: Callable[[], AbstractContextManager[None]] = nullcontext,
) -> ParseResponse:
    """Parses in this process. `time_limit` surrounds the work that depends on the file, and not the imports."""
    stem, suffix = split_name(filename)
    source_type = SourceType.SOURCE_TYPE_UNSPECIFIED
    try:
        with time_limit(), applied(limits):
            source_type, source = identify(suffix.lower(), content)
        module, parser = READERS[source_type]
        read = import_module(f"{__package__}.{module}").read
        with time_limit(), applied(limits):
            document = _read(read, source, source_type)
    except rejection.Rejection as rejected:
        return rejected.response(content, source_type)
    document.title = document.title or stem
    document.file_hash = hashlib.sha256(content).hexdigest()
    document.parser = parser
    document.parser_version = PARSER_VERSION
    document.parse_status = document.parse_status or ParseStatus.PARSE_STATUS_SUCCESS
    return ParseResponse(verdict=judge(document, len(content)), document=document)


def _read(
    read: Callable[[str | bytes], ParsedDocument], source: str | bytes, source_type: SourceType.ValueType
) -> ParsedDocument:
    try:
        document = read(source)
        document.source_type = source_type
        for run_pass in PASSES:
            run_pass(document)
    except rejection.Rejection:
        raise
    except MemoryError as error:
        raise rejection.past_limit("the memory limit of the machine or container", "that limit") from error
    except RecursionError as error:
        raise rejection.unreadable("The file is nested too deeply to be read.", "Flatten its structure.") from error
    except Exception as error:
        # Libraries raise anything at all on a damaged file, and their messages may quote it.
        name = SourceType.Name(source_type).removeprefix("SOURCE_TYPE_")
        message = f"The file could not be read as {name} ({type(error).__name__}), and is probably damaged."
        raise rejection.unreadable(message) from error
    return document
