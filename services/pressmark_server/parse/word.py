"""Word documents (DOCX)."""

from docling.backend.msword_backend import MsWordDocumentBackend
from docling.datamodel.base_models import InputFormat

from pressmark.v1.content_pb2 import ParsedDocument
from pressmark_server.parse.docling_blocks import numbered_blocks, open_backend, withholds_text
from pressmark_server.parse.office_parts import parts_match

# Docling drops these without a trace: tracked deletions, and hidden runs in a paragraph that is shown.
_LEFT_OUT = rb'<(?:\w+:)?(?:delText|moveFrom|comment)[ >]|<(?:\w+:)?vanish(?! [^>]*val="(?:0|false|off)")[ />]'
_TEXT_PARTS = r"word/(?:document|comments|footnotes|endnotes|header|footer)\d*\.xml"


def read(content: bytes) -> ParsedDocument:
    source = open_backend(MsWordDocumentBackend, InputFormat.DOCX, content).convert()
    withheld = withholds_text(source) or parts_match(content, _TEXT_PARTS, _LEFT_OUT)
    return ParsedDocument(blocks=numbered_blocks(source), content_withheld=withheld)
