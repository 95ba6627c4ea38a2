"""PDFs through Docling's layout and table models, for a caller who asks for them. They are an optional extra."""

from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from docling.datamodel.settings import settings
from docling_core.types.doc import DocItem, DoclingDocument
from docling_core.types.io import DocumentStream

from pressmark.v1.content_pb2 import Block, Box, Location, ParsedDocument
from pressmark_server.parse import limits, rejection
from pressmark_server.parse.descriptions import locations_in
from pressmark_server.parse.docling_blocks import BlockWalker
from pressmark_server.parse.pdf import reader

if TYPE_CHECKING:
    from docling.document_converter import DocumentConverter

# Docling takes a second or more for each, and the time limit holds for each batch.
PAGES_A_BATCH = 10


def read(content: bytes) -> ParsedDocument:
    count = reader.count_pages(content)
    converter = _converter()
    blocks: list[Block] = []
    for first in range(1, count + 1, PAGES_A_BATCH):
        limits.renew_time()
        stream = DocumentStream(name="file.pdf", stream=BytesIO(content))
        result = converter.convert(stream, raises_on_error=False, page_range=(first, first + PAGES_A_BATCH - 1))
        blocks += blocks_of(result.document)
    return _checked(blocks, content, count)


@cache
def _converter() -> "DocumentConverter":
    folder: Path = settings.cache_dir / "models"
    if not find_spec("docling_ibm_models") or not folder.is_dir():
        raise rejection.unsupported(
            "a PDF for Docling's models on a parse service without them",
            "Leave the PDF pipeline unset, or install pressmark[docling] and download its layout and table models.",
        )
    from docling.datamodel.base_models import InputFormat
    from docling.datamodel.pipeline_options import PdfPipelineOptions
    from docling.document_converter import DocumentConverter, PdfFormatOption

    # Given a folder, Docling downloads nothing.
    options = PdfPipelineOptions(artifacts_path=folder, do_ocr=False)
    return DocumentConverter([InputFormat.PDF], {InputFormat.PDF: PdfFormatOption(pipeline_options=options)})


def blocks_of(source: DoclingDocument) -> Iterator[Block]:
    for child in source.body.children:
        items = (item for item, _ in source.iterate_items(child.resolve(source)) if isinstance(item, DocItem))
        if places := [place for item in items for place in item.prov]:
            page = places[0].page_no
            height = source.pages[page].size.height
            boxes = [place.bbox.to_top_left_origin(height) for place in places if place.page_no == page]
            lefts, tops, rights, bottoms = zip(*((box.l, box.t, box.r, box.b) for box in boxes), strict=True)
            box = Box(left=min(lefts), top=min(tops), right=max(rights), bottom=max(bottoms))
            for block in BlockWalker(source, Location(page=page, box=box)).blocks([child]):
                for place in places[1:]:
                    if place.page_no != page and 0 < place.charspan[0] < len(block.text):
                        block.continuations.add(offset=place.charspan[0], location=Location(page=place.page_no))
                yield block


def _checked(blocks: list[Block], content: bytes, count: int) -> ParsedDocument:
    """Docling reports success with pages missing or garbled, so the default reading judges every page.

    That reading also stands for each page that it recognised, and that Docling gave no text for.
    """
    results = list(reader.read_pages(content, range(count)))
    document = reader.assemble(content, results)
    if any(result.is_covered for result in results):
        # Docling reads under annotations, and may join that text to a block of another page.
        return document
    own = {result.number for result in results if result.reading or result.fault}
    taken = {at.page for block in blocks if block.text for at in locations_in(block)} - own
    kept = [block for block in document.blocks if block.location.page not in taken or block.HasField("image")]
    given = [block for block in blocks if block.location.page in taken and not block.HasField("image")]
    merged = sorted([*given, *kept], key=lambda block: block.location.page)
    del document.blocks[:]
    document.blocks.extend(merged)
    return document
