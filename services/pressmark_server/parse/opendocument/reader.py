"""ODT and ODP files as blocks, through Docling."""

from collections.abc import Iterable, Iterator

from docling.backend.opendocument_backend import OdpDocumentBackend, OdtDocumentBackend
from docling.datamodel.base_models import InputFormat
from docling_core.types.doc import ContentLayer
from lxml import etree

from pressmark.v1.content_pb2 import Block, BlockType, Location, ParsedDocument
from pressmark_server.parse import limits
from pressmark_server.parse.captions import attach_captions
from pressmark_server.parse.docling_blocks import BlockWalker, open_backend
from pressmark_server.parse.drafts import is_draft_mark
from pressmark_server.parse.office_parts import ODF, Element, Package, opendocument_text
from pressmark_server.parse.omissions import Omissions, note_open_changes
from pressmark_server.parse.opendocument.crops import STAND_IN_ID, crop_pictures
from pressmark_server.parse.opendocument.outline import write_outline
from pressmark_server.parse.outline import number_paragraphs
from pressmark_server.parse.pictures import image_block

_CONTENT = "content.xml"


def read_text(content: bytes) -> ParsedDocument:
    package = Package(content)
    root = package.xml(_CONTENT)
    limits.check_pages(1 + len(root.findall(".//{*}soft-page-break")))
    omissions = _take_out_unseen(root)
    crop_pictures(package, root)
    styles = package.xml("styles.xml") if "styles.xml" in package else etree.Element("none")
    _inline_footnotes(root)
    write_outline(root, styles)
    source = open_backend(OdtDocumentBackend, InputFormat.ODT, package.with_part(_CONTENT, root)).convert()
    blocks = attach_captions(_with_alt_texts(root, BlockWalker(source, Location()).blocks(source.body.children)))
    number_paragraphs(blocks)
    document = ParsedDocument(blocks=blocks)
    note_open_changes(document, len(root.findall(".//{*}changed-region")))
    margins = styles.findall("{*}master-styles//{*}p")
    lines = [line for margin in margins if (line := opendocument_text(margin).strip())]
    document.draft = any(map(is_draft_mark, lines))
    omissions["header_or_footer"] = len(lines)
    omissions.record(document)
    return document


def read_slides(content: bytes) -> ParsedDocument:
    package = Package(content)
    root = package.xml(_CONTENT)
    pages = root.findall("{*}body/{*}presentation/{*}page")
    limits.check_pages(len(pages))
    omissions = _take_out_unseen(root)
    crop_pictures(package, root)
    source = open_backend(OdpDocumentBackend, InputFormat.ODP, package.with_part(_CONTENT, root)).convert()
    document = ParsedDocument()
    for number, (page, slide) in enumerate(zip(pages, source.body.children, strict=False), 1):
        group = slide.resolve(source)
        if group.content_layer == ContentLayer.INVISIBLE:
            omissions["hidden_slide"] += 1
            continue
        blocks = _with_alt_texts(page, BlockWalker(source, Location(slide=number)).blocks([slide]))
        # Docling gives a slide that has no title its internal name, such as "page3", for one.
        if blocks and blocks[0].text in (page.get(f"{{{ODF}:drawing:1.0}}name"), f"slide-{number}"):
            blocks = blocks[blocks[0].text not in opendocument_text(page) :]
        blocks.sort(key=lambda block: block.type != BlockType.BLOCK_TYPE_HEADING)
        document.blocks.extend([*blocks, *_speaker_notes(page, Location(slide=number))])
    omissions.record(document)
    return document


def _speaker_notes(page: Element, location: Location) -> Iterator[Block]:
    for frame in page.iterfind(f"{{*}}notes/*[@{{{ODF}:presentation:1.0}}class='notes']"):
        if text := "\n".join(map(opendocument_text, frame.iter("{*}p"))).strip():
            yield Block(type=BlockType.BLOCK_TYPE_PARAGRAPH, text=text, location=location)


def _take_out_unseen(root: Element) -> Omissions:
    """Docling reads a slide's comments as its text. It leaves out deletions and hidden text itself."""
    omissions = Omissions(
        comment=len(root.findall(".//{*}annotation")),
        tracked_deletion=len(root.findall(".//{*}deletion")),
        hidden_text=len(root.findall(f".//*[@{{{ODF}:text:1.0}}display='none']") + root.findall(".//{*}hidden-text")),
    )
    etree.strip_elements(root, "{*}annotation", "{*}hidden-text", with_tail=False)
    return omissions


def _inline_footnotes(root: Element) -> None:
    """Each at the end of its paragraph. Docling would put them all under the last heading."""
    for note in root.findall(".//{*}note"):
        if (parent := note.getparent()) is not None:
            place = etree.SubElement(parent, f"{{{ODF}:text:1.0}}span")
            place.text = " ["
            for paragraph in note.findall("{*}note-body//{*}p"):
                paragraph.tag, paragraph.tail = place.tag, " "
                place.append(paragraph)
            for last in place[-1:]:
                last.tail = "]"
    etree.strip_elements(root, "{*}note", with_tail=False)


def _with_alt_texts(root: Element, blocks: Iterable[Block]) -> list[Block]:
    """Docling gives a picture's description as a paragraph after it. A stand-in is no picture to read or give out."""
    descriptions = {(text.text or "").strip() for text in root.iter("{*}desc", "{*}title")} - {""}
    kept: list[Block] = []
    for block in blocks:
        if block.image.id == STAND_IN_ID:
            block.image.id = ""
        if kept and kept[-1].type == BlockType.BLOCK_TYPE_IMAGE and not kept[-1].text and block.text in descriptions:
            kept[-1] = image_block(block.text, kept[-1].location, kept[-1].image.id)
        else:
            kept.append(block)
    return kept
