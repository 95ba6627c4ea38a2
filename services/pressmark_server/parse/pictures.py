"""The pictures that a reader comes upon. Blocks name them by id, and their bytes stay out of the parse result."""

import hashlib
import re
from base64 import b64decode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import NamedTuple

from pressmark.v1.content_pb2 import Block, BlockType, Image, Location, QualityFlag

# The shares that are cut off on the left, top, right and bottom.
Crop = tuple[float, float, float, float]
UNCROPPED = (0, 0, 0, 0)
# A picture that a document shows more often than this is a logo or a banner, whose words are worth finding once.
MAX_REPEATS = 2
# Programs fill in a picture's file name or path, which describes nothing and may name its author's folders.
_FILE_NAME = re.compile(
    r".*\.(?:png|jpe?g|gif|bmp|tiff?|[ew]mf|svg|webp)|[a-z]:\\.*|Picture ?\d*|IMG_\d+|[\da-f_-]{16,}", re.I
)
_DISCLAIMER = re.compile(
    r"Description automatically generated.*|AI-generated content may be incorrect\."
    r"|描述已自动生成|AI 生成的内容可能不正确。"
)


class Picture(NamedTuple):
    content: bytes
    # What is cut off is hidden from the document's readers, so it is neither read nor given out.
    crop: Crop


_kept: ContextVar[dict[str, Picture]] = ContextVar("pictures")


@contextmanager
def collected() -> Iterator[dict[str, Picture]]:
    """Yields, by id, all that is kept while it lasts."""
    token = _kept.set({})
    try:
        yield _kept.get()
    finally:
        _kept.reset(token)


def keep(content: bytes, crop: Crop = UNCROPPED) -> str:
    """Returns its id."""
    picture_id = id_of(content + repr(crop).encode() if any(crop) else content)
    _kept.get({})[picture_id] = Picture(content, crop)
    return picture_id


def keep_inline(address: str) -> str:
    """The id of the picture in a `data:` address. Any other address has none, and is never fetched."""
    header, _, data = address.partition(",")
    if header.startswith("data:image/") and header.endswith(";base64"):
        with suppress(ValueError):
            return keep(b64decode(data))
    return ""


def image_block(alt_text: str, location: Location, picture_id: str = "") -> Block:
    alt_text = " ".join(_DISCLAIMER.sub("", alt_text).split())
    alt_text = "" if _FILE_NAME.fullmatch(alt_text) else alt_text
    return Block(
        type=BlockType.BLOCK_TYPE_IMAGE,
        text=alt_text,
        image=Image(alt_text=alt_text, id=picture_id),
        location=location,
        quality_flags=[] if alt_text else [QualityFlag.QUALITY_FLAG_NO_ALT_TEXT],
    )


def id_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
