"""Scans and photos in image files. Each page is read as a scanned page of a PDF is."""

from collections.abc import Iterator

from PIL.Image import Image

from pressmark.v1.content_pb2 import Location, ParsedDocument
from pressmark_server.parse import limits, pictures, raster, rejection
from pressmark_server.parse.pdf.assembly import document_of
from pressmark_server.parse.pdf.results import PageResult
from pressmark_server.parse.pdf.scans import read_scan
from pressmark_server.parse.pdf.triage import Fault

POINTS_PER_INCH = 72


def read(content: bytes) -> ParsedDocument:
    return assemble(content, list(read_pages(content, range(count_pages(content)))))


def count_pages(content: bytes) -> int:
    """Further frames in other formats than TIFF are previews or an animation."""
    image = _open(content)
    count = 1
    while image.format == "TIFF":
        limits.check_pages(count)
        try:
            image.seek(count)
        except EOFError:
            break
        except raster.DAMAGE:
            # The file is cut short. This page stands for all that are lost.
            return count + 1
        count += 1
    return count


def read_pages(content: bytes, indexes: range) -> Iterator[PageResult]:
    image = _open(content)
    for index in indexes:
        try:
            page = _page(image, index)
        except raster.DAMAGE:
            yield PageResult(index + 1, None, Fault.DAMAGED)
            continue
        dots = raster.dots_per_inch(image)[0]
        yield read_scan(page, index + 1, 1, POINTS_PER_INCH / dots if dots else None)


def assemble(content: bytes, results: list[PageResult]) -> ParsedDocument:
    return document_of(results, [], pictures.id_of(content))


def picture_at(content: bytes, location: Location) -> Image:
    return _page(_open(content), location.page - 1)


def _open(content: bytes) -> Image:
    try:
        return raster.opened(content)
    except raster.TooManyPixels:
        raise rejection.too_many_pixels(raster.MAX_PIXELS) from None
    except raster.DAMAGE as error:
        raise rejection.unreadable("The image is damaged or incomplete.") from error


def _page(image: Image, index: int) -> Image:
    image.seek(index)
    try:
        return raster.shown(image)
    except raster.TooManyPixels:
        raise rejection.too_many_pixels(raster.MAX_PIXELS) from None
