"""OpenDocument texts (ODT) and presentations (ODP), through Docling."""

from docling.backend.opendocument_backend import OdpDocumentBackend, OdtDocumentBackend
from docling.datamodel.base_models import InputFormat
from docling_core.types.doc import ContentLayer, DocItemLabel, DoclingDocument, RefItem

from pressmark.v1.content_pb2 import BlockType, Location, ParsedDocument
from pressmark_server.parse import limits
from pressmark_server.parse.captions import attach_captions
from pressmark_server.parse.docling_blocks import BlockWalker, open_backend
from pressmark_server.parse.drafts import is_draft_mark
from pressmark_server.parse.office_parts import Element, Package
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
    lines = [line for margin in margins if (line := "".join(map(str, margin.itertext())).strip())]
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
        _show_speaker_notes(source, group.children)
        blocks = list(BlockWalker(source, Location(slide=number)).blocks([slide]))
        # Docling gives a slide that has no title its internal name, such as "page3", for one.
        if blocks and blocks[0].text in (page.get(f"{{{_ODF}:drawing:1.0}}name"), f"slide-{number}"):
            blocks = blocks[blocks[0].text not in "".join(map(str, page.itertext())) :]
        blocks.sort(key=lambda block: block.type != BlockType.BLOCK_TYPE_HEADING)
        document.blocks.extend(blocks)
    omissions.record(document)
    return document


def _show_speaker_notes(source: DoclingDocument, children: list[RefItem]) -> None:
    """They share a layer with comments, which Docling keeps in groups."""
    for item in (child.resolve(source) for child in children):
        if item.content_layer == ContentLayer.NOTES and item.label == DocItemLabel.TEXT:
            item.content_layer = ContentLayer.BODY


def _omissions(root: Element) -> Omissions:
    return Omissions(
        comment=len(root.findall(".//{*}annotation")),
        tracked_deletion=len(root.findall(".//{*}deletion")),
        hidden_text=sum(len(root.findall(path)) for path in _HIDING),
    )
