"""What an OpenDocument file crops away from its pictures, which Docling would give whole."""

import re
from base64 import b64decode, b64encode
from contextlib import suppress

from docling_core.types.doc import ImageRef
from lxml import etree
from PIL import Image

from pressmark_server.parse import raster
from pressmark_server.parse.office_parts import ODF, Element, Package
from pressmark_server.parse.pictures import Picture, id_of

_HREF = "{http://www.w3.org/1999/xlink}href"
_PER_INCH = {"in": 1, "cm": 2.54, "mm": 25.4, "pt": 72, "pc": 6, "px": 96}
_SIDE = re.compile(r"auto|(-?[\d.]+)([a-z]*)")
# What LibreOffice takes for a picture that gives no resolution.
_USUAL_DOTS_PER_INCH = 96
# Docling drops a picture that it cannot load. This pixel keeps the place of one, and comes out with the same bytes.
_STAND_IN = str(ImageRef.from_pil(Image.new("RGB", (1, 1), (1, 2, 3)), dpi=72).uri)
STAND_IN_ID = id_of(b64decode(_STAND_IN.partition(",")[2]))


def crop_pictures(package: Package, root: Element) -> None:
    """Puts the part that is shown in the place of each cropped picture. One that cannot be cut gets a stand-in."""
    clips = {
        style.get(f"{{{ODF}:style:1.0}}name"): properties.get(f"{{{ODF}:xsl-fo-compatible:1.0}}clip", "")
        for style in root.iterfind("{*}automatic-styles/{*}style")
        for properties in style.iterfind("{*}graphic-properties")
    }
    for frame in root.findall(".//{*}frame"):
        style = frame.get(f"{{{ODF}:drawing:1.0}}style-name") or frame.get(f"{{{ODF}:presentation:1.0}}style-name")
        sides = _SIDE.findall(clips.get(style, "").removeprefix("rect"))
        inches = [max(0, float(number or 0)) / _PER_INCH.get(unit, 1) for number, unit in sides]
        if any(inches) and (images := frame.findall("{*}image")):
            shown = _first_cut(package, images, inches)
            for other in images[1:]:
                frame.remove(other)
            etree.strip_elements(images[0], "{*}binary-data")
            images[0].set(_HREF, shown)
            images[0].set(f"{{{ODF}:drawing:1.0}}mime-type", "image/png")


def _first_cut(package: Package, images: list[Element], inches: list[float]) -> str:
    """A frame's images are one picture in several formats."""
    for image in images:
        with suppress(*raster.DAMAGE, raster.TooManyPixels, KeyError):
            shown = _cut(package.read(image.get(_HREF, "").removeprefix("./")), inches)
            return f"data:image/png;base64,{b64encode(shown).decode()}"
    return _STAND_IN


def _cut(content: bytes, inches: list[float]) -> bytes:
    """The lengths are those of the picture at its own resolution, whatever the size at which it is shown."""
    top, right, bottom, left = inches
    image = raster.opened(content)
    width, height = (
        side / (float(dots) if dots > 1 else _USUAL_DOTS_PER_INCH)
        for side, dots in zip(image.size, image.info.get("dpi", (0, 0)), strict=True)
    )
    return raster.content_of(Picture(content, (left / width, top / height, right / width, bottom / height))).data
