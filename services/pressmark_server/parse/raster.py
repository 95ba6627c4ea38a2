"""Between the bytes of an image and its pixels as a viewer shows them."""

from io import BytesIO

from PIL import Image, ImageOps

from pressmark.v1.content_pb2 import ImageContent
from pressmark_server.parse.pictures import UNCROPPED, Picture

# Pillow reads more, some of it by running other programs.
_FORMATS = ("PNG", "JPEG", "TIFF", "WEBP", "GIF", "BMP")
# A phone's largest photo has 108 million. Pillow holds four bytes for each, and twice over while it converts them.
MAX_PIXELS = 110_000_000
# What Pillow raises on a damaged image.
DAMAGE = (OSError, ValueError, SyntaxError, EOFError, TypeError)


class TooManyPixels(Exception):
    pass


def opened(content: bytes) -> Image.Image:
    """Only its header is read."""
    try:
        return Image.open(BytesIO(content), formats=_FORMATS)
    except Image.DecompressionBombError as error:
        raise TooManyPixels from error


def shown(image: Image.Image) -> Image.Image:
    """The current frame in RGB, on white, the way up that its camera noted, and with square pixels."""
    if image.width * image.height > MAX_PIXELS:
        raise TooManyPixels
    across, down = dots_per_inch(image)
    if across != down:
        # A fax has half as many lines as it has dots in each.
        image = image.resize((image.width, round(image.height * across / down)))
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith(("I", "F")):
        image = image.convert("F").point(lambda value: value / 257)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("RGB")


def dots_per_inch(image: Image.Image) -> tuple[int, int]:
    """Across and down, or zeros if the file does not give a resolution that a scanner could have."""
    across, down = map(float, image.info.get("dpi", (0, 0)))
    return (round(across), round(down)) if across > 96.5 and 0.4 < down / across < 2.5 else (0, 0)


def pixels_of(picture: Picture) -> Image.Image:
    image = shown(opened(picture.content))
    left, top, right, bottom = picture.crop
    width, height = image.size
    return image.crop((left * width, top * height, (1 - right) * width, (1 - bottom) * height))


def content_of(picture: Picture) -> ImageContent:
    """The file's own bytes, unless the document shows only a part of them."""
    if picture.crop != UNCROPPED:
        return as_png(pixels_of(picture))
    try:
        media_type = Image.MIME[opened(picture.content).format or ""]
    except (*DAMAGE, TooManyPixels):
        media_type = "application/octet-stream"
    return ImageContent(media_type=media_type, data=picture.content)


def as_png(image: Image.Image) -> ImageContent:
    image.save(saved := BytesIO(), "PNG", compress_level=3)
    return ImageContent(media_type="image/png", data=saved.getvalue())
