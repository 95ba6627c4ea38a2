"""The pass that reads the text in a document's pictures."""

from collections import Counter
from collections.abc import Mapping
from itertools import islice

from pressmark.v1.content_pb2 import BlockType, ImageKind, ParsedDocument, QualityFlag
from pressmark_server.parse import limits
from pressmark_server.parse.pictures import Picture

# A picture that a document shows more often than this is a logo or a banner, whose words are worth finding once.
MAX_REPEATS = 2


def read_pictures(document: ParsedDocument, pictures: Mapping[str, Picture]) -> None:
    """For the pictures whose reader has not done it, as that of PDFs and attachments has."""
    blocks = [b for b in document.blocks if b.type == BlockType.BLOCK_TYPE_IMAGE and not b.image.kind]
    counts = Counter(block.image.id for block in blocks if block.image.id in pictures)
    readings = {}
    if counts:
        # OpenCV and OpenVINO take a third of a second to import.
        from pressmark_server.parse.pdf import figures

        readings = {key: figures.read_picture(pictures[key]) for key in islice(counts, limits.in_force().max_pages)}
    seen: set[str] = set()
    for block in blocks:
        block.image.kind = ImageKind.IMAGE_KIND_FIGURE
        if reading := readings.get(block.image.id):
            if block.image.id not in seen or counts[block.image.id] <= MAX_REPEATS:
                figures.describe(block, reading, document)
            seen.add(block.image.id)
        else:
            block.quality_flags.append(QualityFlag.QUALITY_FLAG_PICTURE_NOT_READ)
