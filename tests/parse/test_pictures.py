"""Pictures within documents: their text, and their bytes."""

import shutil
import zipfile
from base64 import b64encode
from email.message import EmailMessage
from io import BytesIO
from pathlib import Path

import docx
import openpyxl
import pptx
import pypdfium2
import pytest
from docx.oxml.ns import qn
from PIL import Image, ImageFilter

from pressmark.v1.content_pb2 import ImageKind, OcrStatus, QualityFlag
from pressmark_server.parse.libreoffice import convert
from pressmark_server.parse.pipeline import fetch_image

DATA = Path(__file__).parent.parent / "data"
MESSAGE = "Error 4012: the card was not accepted."
PROSE = "When a payment fails, the till shows this message, and the customer is asked for another card."


@pytest.fixture
def screenshot(printed, image_file):
    return image_file(printed(MESSAGE, size=(520, 140)))


def saved(document):
    document.save(content := BytesIO())
    return content.getvalue()


def word(*pictures, prose=PROSE):
    document = docx.Document()
    document.add_paragraph(prose)
    for picture in pictures:
        document.add_picture(BytesIO(picture))
    return saved(document)


def word_table(picture):
    document = docx.Document()
    first, second = document.add_table(1, 2).rows[0].cells
    first.text = PROSE
    second.paragraphs[0].add_run().add_picture(BytesIO(picture))
    return saved(document)


def slides(picture, crop_bottom=0):
    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[5])
    slide.shapes.title.text = PROSE
    slide.shapes.add_picture(BytesIO(picture), 0, 2_000_000).crop_bottom = crop_bottom
    return saved(deck)


def workbook(picture):
    book = openpyxl.Workbook()
    book.active["A1"] = PROSE
    book.active.add_image(openpyxl.drawing.image.Image(BytesIO(picture)), "A4")
    return saved(book)


def web_page(picture):
    return f'<p>{PROSE}</p><img src="data:image/png;base64,{b64encode(picture).decode()}">'.encode()


def mail(content, kind="application/octet-stream", **options):
    message = EmailMessage()
    message["From"], message["Subject"] = "li@example.com", "Payments"
    message.set_content(PROSE)
    add = message.add_related if "cid" in options else message.add_attachment
    add(content, *kind.split("/"), **options)
    return message.as_bytes()


def pdf(picture):
    document = pypdfium2.PdfDocument(DATA / "pdf-hyphenated-line-end.pdf")
    page, image = document[0], pypdfium2.PdfImage.new(document)
    image.set_bitmap(pypdfium2.PdfBitmap.from_pil(Image.open(BytesIO(picture))))
    image.set_matrix(pypdfium2.PdfMatrix().scale(260, 70).translate(100, 120))
    page.insert_obj(image)
    page.gen_content()
    return saved(document)


def pictures_of(document):
    return [block for block in document.blocks if block.HasField("image")]


@pytest.mark.parametrize(
    ("filename", "holding"),
    [
        ("a.docx", word),
        ("table.docx", word_table),
        ("a.pptx", slides),
        ("a.xlsx", workbook),
        ("a.html", web_page),
        ("pasted.eml", lambda picture: mail(picture, "image/png", cid="<1@example.com>")),
        ("attached.eml", lambda picture: mail(word(picture), filename="a.docx")),
    ],
)
def test_screenshot_is_read_and_can_be_fetched(published, screenshot, filename, holding):
    document = published(filename, content := holding(screenshot))
    [block] = pictures_of(document)
    assert (block.text, block.image.ocr_text, block.image.kind) == (MESSAGE, MESSAGE, ImageKind.IMAGE_KIND_SCREENSHOT)
    assert document.ocr_status == OcrStatus.OCR_STATUS_SUCCESS
    fetched = fetch_image(filename, content, block.image)
    assert (fetched.media_type, fetched.data) == ("image/png", screenshot)


def test_screenshot_in_a_pdf_is_read_where_it_stands(published, parse, screenshot, image_file):
    document = published("a.pdf", content := pdf(screenshot))
    [block] = pictures_of(document)
    assert (block, block.text, block.location.box.left) == (document.blocks[-1], MESSAGE, 100)
    assert parse("a.png", fetch_image("a.pdf", content, block.image).data).document.blocks[0].text == MESSAGE


def test_photograph_in_a_pdf_is_flagged_and_not_read(published, image_file):
    document = published("a.pdf", pdf(image_file(Image.linear_gradient("L").convert("RGB"))))
    [block] = pictures_of(document)
    assert QualityFlag.QUALITY_FLAG_PICTURE_NOT_READ in block.quality_flags
    assert (block.image.kind, document.ocr_status) == (ImageKind.IMAGE_KIND_FIGURE, OcrStatus.OCR_STATUS_NOT_NEEDED)


@pytest.mark.parametrize(
    ("html", "disposition", "is_shown"),
    [
        ('<img src="cid:till@example.com">', "inline", True),
        ('<img src="CID:till%40example.com">', "inline", True),
        ('<table background="cid:till@example.com"></table>', "inline", True),
        ("", "attachment", True),
        ("", "inline", False),
        ('<div style="display:none"><img src="cid:till@example.com"></div>', "inline", False),
        ('<img hidden src="cid:till@example.com">', "attachment", False),
        ('<img width="0" height="0" src="cid:till@example.com">', "inline", False),
        ('<img style="height: 1px" src="cid:till@example.com">', "inline", False),
    ],
)
def test_picture_in_html_mail_is_read_only_if_it_is_shown(published, screenshot, html, disposition, is_shown):
    message = EmailMessage()
    message["From"], message["Subject"] = "li@example.com", "Payments"
    message.set_content(f"<p>{PROSE}</p>{html}", "html")
    message.add_related(screenshot, "image", "png", cid="<till@example.com>", disposition=disposition)
    document = published("a.eml", message.as_bytes())
    assert (MESSAGE in str(document), document.content_withheld) == (is_shown, not is_shown)


def test_attached_scan_keeps_its_page(published, screenshot):
    document = published("a.eml", content := mail(screenshot, "image/png", filename="till.png"))
    [page] = document.scanned_pages
    assert (page.location.attachment, page.related_block_id) == ("till.png", document.blocks[-1].id)
    assert Image.open(BytesIO(fetch_image("a.eml", content, page).data)).size == (520, 140)


def test_what_is_cropped_away_is_neither_read_nor_given_out(published, printed, image_file):
    content = slides(image_file(printed(MESSAGE, "The password is swordfish.", size=(520, 192))), crop_bottom=0.5)
    document = published("a.pptx", content)
    [block] = pictures_of(document)
    assert block.text == MESSAGE
    assert "swordfish" not in str(document)
    assert Image.open(BytesIO(fetch_image("a.pptx", content, block.image).data)).size == (520, 96)


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
@pytest.mark.parametrize(
    ("kind", "options"), [("odp", {}), ("odp", {"kind": "JPEG", "dpi": (72, 72)}), ("odt", {"dpi": (300, 300)})]
)
def test_opendocument_crop_is_kept_to(published, printed, image_file, kind, options):
    picture = image_file(printed(MESSAGE, "The password is swordfish.", size=(520, 192)), **options)
    if kind == "odp":
        content = convert(slides(picture, crop_bottom=0.5), "pptx", kind)
    else:
        source = docx.Document(BytesIO(word(picture)))
        [blip] = source.element.xpath("//a:blip")
        blip.addnext(blip.makeelement(qn("a:srcRect"), b="50000"))
        content = convert(saved(source), "docx", kind)
    document = published(f"a.{kind}", content)
    assert [block.text for block in document.blocks] == [PROSE, MESSAGE]
    shown = Image.open(BytesIO(fetch_image(f"a.{kind}", content, document.blocks[-1].image).data))
    assert shown.size == pytest.approx((520, 96), abs=2)


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_opendocument_picture_that_cannot_be_cut_is_flagged(published, screenshot):
    source = zipfile.ZipFile(BytesIO(convert(slides(screenshot, crop_bottom=0.5), "pptx", "odp")))
    with zipfile.ZipFile(damaged := BytesIO(), "w") as copy:
        for name in source.namelist():
            copy.writestr(name, source.read(name)[: 200 if name.startswith("Pictures/") else None])
    [block] = pictures_of(published("a.odp", damaged.getvalue()))
    assert QualityFlag.QUALITY_FLAG_PICTURE_NOT_READ in block.quality_flags
    assert not block.image.id


@pytest.mark.parametrize(("filename", "holding"), [("a.docx", word), ("a.pdf", pdf)])
def test_picture_that_ocr_fails_on_is_flagged(published, screenshot, monkeypatch, filename, holding):
    monkeypatch.setattr("pressmark_server.parse.pdf.scans.read_sheet", lambda _: 1 / 0)
    [block] = pictures_of(published(filename, holding(screenshot)))
    assert QualityFlag.QUALITY_FLAG_PICTURE_NOT_READ in block.quality_flags


def test_banner_on_every_page_is_text_once(published, screenshot):
    assert [block.text for block in pictures_of(published("a.docx", word(*[screenshot] * 3)))] == [MESSAGE, "", ""]


def test_doubtful_text_stays_out_and_holds_only_a_document_that_is_little_else(published, held, printed, image_file):
    image = printed("Refunds above 3,000 euros are not paid.", size=(560, 140))
    image.paste(image.crop((205, 58, 275, 92)).filter(ImageFilter.GaussianBlur(3)), (205, 58))
    document = published("a.docx", word(image_file(image)))
    [block] = pictures_of(document)
    assert (block.text, [finding.kind for finding in document.findings]) == ("", ["doubtful_picture"])
    assert QualityFlag.QUALITY_FLAG_LOW_OCR_CONFIDENCE in block.quality_flags
    assert published("a.docx", word(image_file(image), prose="The rule on refunds is shown below.")).findings
    assert held("a.docx", word(image_file(image), prose="Refunds")).findings[0].kind == "doubtful_picture"


def test_mail_is_held_for_a_doubtful_scan_but_not_for_a_photo(published, held, printed, image_file):
    sign = printed("Refunds above 3,000 euros are not paid.", size=(560, 140))
    sign.paste(sign.crop((205, 58, 275, 92)).filter(ImageFilter.GaussianBlur(3)), (205, 58))
    photo = Image.linear_gradient("L").resize((800, 600)).convert("RGB")
    photo.paste(sign, (120, 300))
    held("a.png", image_file(photo))
    held("a.eml", mail(image_file(sign), "image/png", filename="scan.png"))
    document = published("a.eml", content := mail(image_file(photo), "image/png", filename="shop.png"))
    [block] = pictures_of(document)
    assert (block.text, block.location.attachment) == ("", "shop.png")
    assert "Refunds above" in block.image.ocr_text
    assert fetch_image("a.eml", content, block.image).data == image_file(photo)


def test_short_note_is_not_held_for_its_photo_but_is_for_an_unreadable_scan(published, held, printed, image_file):
    grain = Image.effect_noise((720, 480), 20).convert("RGB")
    scan = printed(*[MESSAGE] * 6, size=grain.size).filter(ImageFilter.GaussianBlur(6))
    assert not published("a.docx", word(image_file(grain))).findings
    document = held("a.docx", word(image_file(Image.blend(scan, grain, 0.1))))
    assert [finding.kind for finding in document.findings] == ["little_text"]
    assert QualityFlag.QUALITY_FLAG_PICTURE_NOT_READ in document.blocks[-1].quality_flags


def test_damaged_picture_is_flagged_and_the_document_is_read(published, screenshot):
    [block] = pictures_of(published("a.html", web_page(screenshot[:200])))
    assert QualityFlag.QUALITY_FLAG_PICTURE_NOT_READ in block.quality_flags
