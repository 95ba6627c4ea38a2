"""Whether a scanned page has lost some of its picture. PDFium draws what it gets, and leaves the rest blank."""

import zlib

import pypdfium2
import pypdfium2.raw as pdfium

from pressmark_server.parse.pdf.streams import inflates_to_its_end

# The markers that start the pixels of a JPEG or a JPEG 2000, and the one that ends both. No pixels look like them.
_STARTS, _END = {"DCTDecode": b"\xff\xda", "JPXDecode": b"\xff\x90"}, b"\xff\xd9"


def has_broken_picture(page: pypdfium2.PdfPage) -> bool:
    """Whether one cannot be decoded at all."""
    for picture in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]):
        if not (bitmap := pdfium.FPDFImageObj_GetBitmap(picture)):
            return True
        pdfium.FPDFBitmap_Destroy(bitmap)
    return False


def has_cut_picture(page: pypdfium2.PdfPage) -> bool:
    return any(map(_is_cut, page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE])))


def _is_cut(picture: pypdfium2.PdfImage) -> bool:
    match picture.get_filters():
        case [*_, codec] if codec in _STARTS:
            data = bytes(picture.get_data(decode_simple=True))
            return data.rfind(_END) <= data.rfind(_STARTS[codec])
        case ["FlateDecode"]:
            try:
                return not inflates_to_its_end(bytes(picture.get_data()))
            except zlib.error:
                return True
    return False
