"""OpenDocument texts (ODT) and presentations (ODP), through Docling."""

from collections.abc import Iterator

from docling.backend.opendocument_backend import OdpDocumentBackend, OdtDocumentBackend
from docling.datamodel.base_models import InputFormat
from docling_core.types.doc import ContentLayer

from pressmark.v1.content_pb2 import Block, BlockType, Location, ParsedDocument
from pressmark_server.parse import limits
from pressmark_server.parse.captions import attach_captions
from pressmark_server.parse.docling_blocks import BlockWalker, open_backend
from pressmark_server.parse.drafts import is_draft_mark
from pressmark_server.parse.office_parts import Element, Package, opendocument_text
from pressmark_server.parse.omissions import Omissions, note_open_changes
from pressmark_server.parse.outline import number_paragraphs

_ODF = "urn:oasis:names:tc:opendocument:xmlns"
_HIDING = [
    f".//*[@{{{_ODF}:text:1.0}}display='none']",
    ".//{*}hidden-text",
    ".//{*}hidden-paragraph",
]


def read_text(content: bytes) -> ParsedDocument:
    package = Package(content)
    root = package.xml("content.xml")
    limits.check_pages(1 + len(root.findall(".//{*}soft-page-break")))
    source = open_backend(OdtDocumentBackend, InputFormat.ODT, content).convert()
    blocks = attach_captions(list(BlockWalker(source, Location()).blocks(source.body.children)))
    number_paragraphs(blocks)
    document = ParsedDocument(blocks=blocks)
    note_open_changes(document, len(root.findall(".//{*}changed-region")))
    margins = package.xml("styles.xml").findall("{*}master-styles//{*}p") if "styles.xml" in package else []
    lines = [line for margin in margins if (line := opendocument_text(margin).strip())]
    document.draft = any(map(is_draft_mark, lines))
    omissions = _omissions(root)
    omissions["header_or_footer"] = len(lines)
    omissions.record(document)
    return document


def read_slides(content: bytes) -> ParsedDocument:
    root = Package(content).xml("content.xml")
    pages = root.findall("{*}body/{*}presentation/{*}page")
    limits.check_pages(len(pages))
    source = open_backend(OdpDocumentBackend, InputFormat.ODP, content).convert()
    document, omissions = ParsedDocument(), _omissions(root)
    for number, (page, slide) in enumerate(zip(pages, source.body.children, strict=False), 1):
        group = slide.resolve(source)
        if group.content_layer == ContentLayer.INVISIBLE:
            omissions["hidden_slide"] += 1
            continue
        blocks = list(BlockWalker(source, Location(slide=number)).blocks([slide]))
        # Docling gives a slide that has no title its internal name, such as "page3", for one.
        if blocks and blocks[0].text in (page.get(f"{{{_ODF}:drawing:1.0}}name"), f"slide-{number}"):
            blocks = blocks[blocks[0].text not in opendocument_text(page) :]
        blocks.sort(key=lambda block: block.type != BlockType.BLOCK_TYPE_HEADING)
        document.blocks.extend([*blocks, *_speaker_notes(page, Location(slide=number))])
    omissions.record(document)
    return document


def _speaker_notes(page: Element, location: Location) -> Iterator[Block]:
    """Docling files them with the comments, and cannot tell the two apart."""
    for frame in page.iterfind(f"{{*}}notes/*[@{{{_ODF}:presentation:1.0}}class='notes']"):
        if text := "\n".join(map(opendocument_text, frame.iter("{*}p"))).strip():
            yield Block(type=BlockType.BLOCK_TYPE_PARAGRAPH, text=text, location=location)


def _omissions(root: Element) -> Omissions:
    return Omissions(
        comment=len(root.findall(".//{*}annotation")),
        tracked_deletion=len(root.findall(".//{*}deletion")),
        hidden_text=sum(len(root.findall(path)) for path in _HIDING),
    )
