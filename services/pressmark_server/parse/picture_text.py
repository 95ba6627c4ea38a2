"""The pass that reads the text in a document's pictures."""

from collections import Counter
from collections.abc import Mapping
from itertools import islice

from pressmark.v1.content_pb2 import BlockType, ImageKind, ParsedDocument, QualityFlag
from pressmark_server.parse import limits
from pressmark_server.parse.pictures import MAX_REPEATS, Picture


def read_pictures(document: ParsedDocument, pictures: Mapping[str, Picture]) -> None:
    """Those of a PDF or an attachment have been read already, and have a kind."""
    blocks = [block for block in document.blocks if block.type == BlockType.BLOCK_TYPE_IMAGE and not block.image.kind]
    if not blocks:
        return
    from pressmark_server.parse.pdf import figures

    counts = Counter(block.image.id for block in blocks if block.image.id in pictures)
    readings = {key: figures.read_picture(pictures[key]) for key in islice(counts, limits.in_force().max_pages)}
    seen: set[str] = set()
    for block in blocks:
        if readings.get(block.image.id) and block.image.id in seen and counts[block.image.id] > MAX_REPEATS:
            block.image.kind = ImageKind.IMAGE_KIND_FIGURE
        else:
            figures.describe(block, readings.get(block.image.id), document)
        seen.add(block.image.id)


def photo_bytes(document: ParsedDocument, pictures: Mapping[str, Picture]) -> int:
    """The size of the pictures that were read and have no print on them, and so are no sign of lost text."""
    photos = {
        block.image.id
        for block in document.blocks
        if not block.image.ocr_lines and QualityFlag.QUALITY_FLAG_PICTURE_NOT_READ not in block.quality_flags
    }
    return sum(map(len, {picture.content for key, picture in pictures.items() if key in photos}))
