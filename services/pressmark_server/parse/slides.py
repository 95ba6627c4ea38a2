"""Presentations (PPTX)."""

from docling.backend.mspowerpoint_backend import MsPowerpointDocumentBackend
from docling.datamodel.base_models import InputFormat
from docling_core.types.doc import ContentLayer, DocItem

from pressmark.v1.content_pb2 import BlockType, Location, ParsedDocument
from pressmark_server.parse.docling_blocks import BlockWalker, open_backend, to_box, withholds_text
from pressmark_server.parse.office_parts import parts_match

EMU_PER_POINT = 12700


def read(content: bytes) -> ParsedDocument:
    source = open_backend(MsPowerpointDocumentBackend, InputFormat.PPTX, content).convert()
    for item in source.texts:
        # Speaker notes share a layer with comments, but only they belong to a slide's own text.
        if item.content_layer == ContentLayer.NOTES and item.prov:
            item.content_layer = ContentLayer.BODY
    withheld = (
        withholds_text(source)
        or parts_match(content, r"ppt/comments/.*\.xml", rb"<(?:\w+:)?cm ")
        or parts_match(content, r"ppt/slides/[^/]*\.xml", rb' show="(?:0|false)"')
    )
    document = ParsedDocument(content_withheld=withheld)
    walker = BlockWalker(source, _locate)
    for slide in source.body.children:
        blocks = list(walker.blocks([slide]))
        titles = [block for block in blocks if block.type == BlockType.BLOCK_TYPE_HEADING]
        # A slide's title heads all of that slide, wherever it is placed on it.
        document.blocks.extend(titles[:1] + [block for block in blocks if block not in titles[:1]])
    return document


def _locate(item: DocItem) -> Location:
    if not item.prov:
        return Location()
    place = item.prov[0]
    return Location(slide=place.page_no, box=to_box(place.bbox, EMU_PER_POINT) if place.bbox.area() else None)
