"""Scans and photos: how they are read, and when they are held."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from pressmark.v1.content_pb2 import BlockType, OcrStatus, ParseStatus, QualityFlag, SourceType, Verdict
from pressmark.v1.errors_pb2 import ErrorReason
from pressmark_server.parse import raster
from pressmark_server.parse.ocr.concerns import Stake
from pressmark_server.parse.ocr.doubts import doubts_in
from pressmark_server.parse.ocr.recognition import Character

TESTS = Path(__file__).parent.parent
LINES = ["Refunds above 3,000 euros are not paid until a second", "manager has signed the claim."]
RULE = " ".join(LINES)


@pytest.fixture
def notice(printed):
    return printed(*LINES)


def kinds(document):
    return {finding.kind for finding in document.findings}


def written(image, place, text, size=24):
    ImageDraw.Draw(image).text(place, text, "black", ImageFont.load_default(size))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "TIFF", "WEBP"])
def test_image_file_is_read_with_the_box_and_confidence_of_each_line(published, notice, image_file, kind):
    document = published("notice", image_file(notice, kind=kind))
    assert [block.text for block in document.blocks] == [RULE]
    assert (document.source_type, document.ocr_status) == (SourceType.SOURCE_TYPE_IMAGE, OcrStatus.OCR_STATUS_SUCCESS)
    assert not document.findings
    [page] = document.scanned_pages
    assert [line.text for line in page.ocr_lines] == LINES
    assert all(0.95 < line.confidence <= 1 for line in page.ocr_lines)
    assert [(line.box.left, line.box.top) for line in page.ocr_lines] == [
        pytest.approx((41, top), abs=5) for top in (62, 102)
    ]


@pytest.mark.parametrize("degrees", [90, 180, 270, 4, -20, 187])
def test_turned_picture_is_read_and_located_as_it_came(published, notice, image_file, degrees):
    turned = notice.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    [block] = published("a.png", image_file(turned)).blocks
    box = block.location.box
    ImageDraw.Draw(notice).rectangle((41, 64, 612, 126), "black")
    inked = notice.convert("L").point(lambda grey: grey < 128).rotate(degrees, expand=True).getbbox()
    assert block.text == RULE
    assert (box.left, box.top, box.right, box.bottom) == pytest.approx(inked, abs=14)


def test_pixels_are_taken_as_a_viewer_shows_them(texts, notice, image_file):
    (exif := Image.Exif())[0x0112] = 2
    ink = notice.convert("L").point(lambda grey: 255 - grey)
    files = [
        image_file(notice.transpose(Image.Transpose.FLIP_LEFT_RIGHT), kind="JPEG", exif=exif),
        image_file(Image.merge("LA", [Image.new("L", notice.size), ink])),
        image_file(Image.fromarray(np.asarray(notice.convert("L")).astype(np.uint16) * 257)),
        image_file(notice.convert("CMYK"), kind="JPEG"),
        image_file(notice.resize((1440, 320)).convert("1", dither=None), kind="TIFF", dpi=(204, 98)),
    ]
    assert [texts("a", file) for file in files] == [[RULE]] * len(files)


def test_light_text_on_a_dark_screen_is_no_flaw(published, notice, image_file):
    document = published("a.png", image_file(notice.point(lambda grey: 255 - grey * 7 // 8)))
    assert (document.blocks[0].text, kinds(document)) == (RULE, set())


def test_long_screenshot_is_read_to_its_end(texts, printed, image_file):
    image = printed(size=(500, 6000))
    for top in range(30, 5900, 585):
        written(image, (40, top), f"Order {top} was sent.")
    assert texts("a.png", image_file(image)) == [f"Order {top} was sent." for top in range(30, 5900, 585)]


def test_scanned_page_among_text_pages_is_the_only_one_recognised(published):
    document = published("pdf-one-scanned-page.pdf")
    assert [page.location.page for page in document.scanned_pages] == [2]
    assert {block.location.page for block in document.blocks} == {1, 2, 3}
    assert document.parse_status == ParseStatus.PARSE_STATUS_SUCCESS


def test_ruled_table_in_a_crooked_scan_keeps_its_cells(published, printed, image_file):
    rows = [["Parcel", "Days", "Fee"], ["Small box", "1", "12.50"], ["Large crate", "7", "140.00"]]
    image = printed(size=(760, 360))
    for row, cells in enumerate(rows):
        for column, text in enumerate(cells):
            left, top = 60 + 200 * column, 80 + 60 * row
            ImageDraw.Draw(image).rectangle((left, top, left + 200, top + 60), outline="black")
            written(image, (left + 8, top + 16), text)
    [block] = published("a.png", image_file(image.rotate(2, Image.Resampling.BICUBIC, fillcolor="white"))).blocks
    assert [[cell.text for cell in row.cells] for row in block.table.rows] == rows


def test_larger_print_is_a_heading(published, notice, image_file):
    written(notice, (40, 6), "Refund rules", 36)
    heading, paragraph = published("a.png", image_file(notice)).blocks
    assert (heading.type, paragraph.heading_path) == (BlockType.BLOCK_TYPE_HEADING, ["Refund rules"])


def test_smudged_amount_holds_a_page_that_is_otherwise_sure(held, printed, image_file):
    image = printed(*LINES, "Claims are kept in the archive of the head office.", "Each branch keeps a copy.")
    amount = (205, 58, 275, 92)
    image.paste(image.crop(amount).filter(ImageFilter.GaussianBlur(3)), amount)
    document = held("a.png", image_file(image))
    [finding] = document.findings
    assert (finding.kind, finding.location.page) == ("doubtful_amount", 1)
    assert 190 < finding.location.box.left < finding.location.box.right < 290
    assert document.scanned_pages[0].ocr_confidence > 0.95
    assert document.ocr_status == OcrStatus.OCR_STATUS_LOW_CONFIDENCE
    flagged = [QualityFlag.QUALITY_FLAG_LOW_OCR_CONFIDENCE in block.quality_flags for block in document.blocks]
    assert flagged[0]
    assert not any(flagged[1:])


def test_smudged_table_header_holds(held, printed, image_file):
    image = printed(size=(560, 360))
    for row, cells in enumerate([["Parcel", "Insurance"], ["Small box", "Included"], ["Large crate", "Extra"]]):
        for column, text in enumerate(cells):
            left, top = 60 + 200 * column, 80 + 60 * row
            ImageDraw.Draw(image).rectangle((left, top, left + 200, top + 60), outline="black")
            written(image, (left + 12, top + 16), text)
    header = (300, 90, 345, 130)
    image.paste(image.crop(header).filter(ImageFilter.GaussianBlur(3)), header)
    assert "doubtful_table_header" in kinds(held("a.png", image_file(image)))


@pytest.mark.parametrize(
    ("text", "unsure", "rival", "stakes"),
    [
        ("超过3000元的退款", "3", "8", [Stake.AMOUNT]),
        ("保修期为三十个月", "三", "二", [Stake.AMOUNT]),
        ("自2027年1月4日起", "4", "1", [Stake.DATE]),
        ("型号KX-4410停产", "X", "Y", [Stake.CODE]),
        ("客服不得自行处理", "不", "下", [Stake.NEGATION]),
        ("客服下得自行处理", "下", "不", [Stake.NEGATION]),
        ("客服得自行处理", "得", "不", [Stake.NEGATION]),
        ("It must nol be paid", "l", "t", [Stake.NEGATION]),
        ("A fee of 91.944 is due", ".", ",", [Stake.AMOUNT]),
        ("A fee of 91,944 is due", ",", ".", []),
        ("客服可以自行处理", "处", "外", []),
        ("(3) Keep the receipt", "3", "8", []),
    ],
)
def test_only_doubts_that_change_the_meaning_count(text, unsure, rival, stakes):
    line = [Character(c, 0, 0.6, rival, 0.35) if c == unsure else Character(c, 0, 1, "#", 0) for c in text]
    assert [stake for stake, _, _ in doubts_in(line)] == stakes


def test_blur_that_was_read_through_is_only_noted(published, printed, image_file):
    image = printed("Claims are kept in the archive", "of the head office.", points=28)
    assert kinds(published("a.png", image_file(image.filter(ImageFilter.GaussianBlur(1.9))))) == {"scan_blur"}


def test_page_too_blurred_to_read_holds_the_others(held, notice, image_file):
    document = held("a.tif", image_file(notice, notice.filter(ImageFilter.GaussianBlur(6)), kind="TIFF"))
    assert {finding.location.page for finding in document.findings if finding.holds} == {2}
    assert document.ocr_status == OcrStatus.OCR_STATUS_FAILED


def test_line_too_blurred_to_read_is_not_lost_silently(held, printed, image_file):
    image = printed(*LINES, "Staff must not approve their own claims.")
    image.paste(image.crop((0, 135, 720, 180)).filter(ImageFilter.GaussianBlur(4)), (0, 135))
    assert any(finding.location.box.top > 120 for finding in held("a.png", image_file(image)).findings)


@pytest.mark.parametrize("radius", [5, 7, 10])
def test_smudged_negation_holds(parse, image_file, radius):
    page = pypdfium2.PdfDocument(TESTS / "data/pdf-rotated-scan.pdf")[0].render(200 / 72, rotation=90).to_pil()
    page = page.crop((100, 150, 1200, 800))
    [line] = [n for n in parse("a.png", image_file(page)).document.scanned_pages[0].ocr_lines if "不会" in n.text]
    width = (line.box.right - line.box.left) / (len(line.text) - 0.6)
    left = round(line.box.left + width * line.text.index("不"))
    spot = (left, round(line.box.top), round(left + width), round(line.box.bottom))
    page.paste(page.crop(spot).filter(ImageFilter.GaussianBlur(radius)), spot)
    [finding, *_] = parse("a.png", image_file(page)).document.findings
    assert finding.holds
    assert finding.location.box.left < left + width / 2 < finding.location.box.right


def test_shadow_is_noted(published, notice, image_file):
    shaded = np.asarray(notice) * np.interp(np.arange(720), [300, 420], [1, 0.5])[None, :, None]
    document = published("a.png", image_file(Image.fromarray(shaded.astype(np.uint8))))
    assert (kinds(document), document.blocks[0].text) == ({"scan_shadow"}, RULE)


def test_seal_is_noted_and_the_text_under_it_is_read(published, printed, image_file):
    seal = printed(size=(720, 720))
    ImageDraw.Draw(seal).ellipse((170, 20, 330, 180), outline=(240, 40, 40), width=6)
    ImageDraw.Draw(seal).text((205, 70), "SEAL 88", (240, 40, 40), ImageFont.load_default(24))
    stamped = np.asarray(printed(*LINES, size=(720, 720))) / 255 * np.asarray(seal)
    document = published("a.png", image_file(Image.fromarray(stamped.astype(np.uint8))))
    [finding] = document.findings
    assert (finding.kind, [block.text for block in document.blocks]) == ("scan_stamp", [RULE])
    assert (finding.location.box.left, finding.location.box.bottom) == pytest.approx((170, 180), abs=5)


@pytest.mark.parametrize(
    ("numbers", "misplaced"), [([11, 12, 13], []), ([4, 5, 1], []), ([1, 2, 4], [3]), ([2, 1, 3], [2, 3])]
)
def test_page_numbers_out_of_order_hold(parse, printed, image_file, numbers, misplaced):
    pages = [printed(f"The {room} is shut on Sundays.", size=(480, 400)) for room in ("shop", "yard", "office")]
    for page, number in zip(pages, numbers, strict=True):
        written(page, (200, 360), f"Page {number}", 20)
    response = parse("a.tif", image_file(*pages, kind="TIFF"))
    assert [(f.kind, f.location.page) for f in response.document.findings] == [("page_order", n) for n in misplaced]
    assert response.verdict == (Verdict.VERDICT_REVIEW if misplaced else Verdict.VERDICT_PUBLISH)
    assert [block.location.page for block in response.document.blocks] == [1, 2, 3]


def test_blank_scanned_page_is_only_noted(published, notice, printed, image_file):
    assert kinds(published("a.pdf", image_file(notice, printed(), kind="PDF"))) == {"page_without_text"}


def test_tiff_that_is_cut_short_is_held(held, notice, image_file):
    content = image_file(notice, notice, notice, kind="TIFF")
    document = held("a.tif", content[: len(content) // 2])
    assert (kinds(document), document.blocks[0].text) == ({"damaged_page"}, RULE)


def test_image_past_the_limit_of_pixels_is_refused(parse, notice, image_file, monkeypatch):
    monkeypatch.setattr(raster, "MAX_PIXELS", 1000)
    [finding] = parse("a.png", image_file(notice)).document.findings
    assert finding.reason == ErrorReason.ERROR_REASON_FILE_TOO_LARGE


def test_lines_do_not_give_back_a_deprecated_section(published, printed, image_file):
    image = printed(size=(720, 480))
    for top, heading, text in (
        (60, "Fees", "A parcel costs 12 euros"),
        (240, "Old fees (deprecated)", "It cost 9 euros"),
    ):
        written(image, (40, top), heading, 38)
        written(image, (40, top + 60), f"{text} if it is sent within the country.")
    document = published("a.png", image_file(image))
    assert "12 euros" in str(document)
    assert "9 euros" not in str(document)


def test_chinese_photo_is_read_upside_down(published, image_file):
    page = pypdfium2.PdfDocument(TESTS / "data/pdf-rotated-scan.pdf")[0].render(1.5, rotation=270).to_pil()
    document = published("a.jpg", image_file(page, kind="JPEG"))
    assert (document.title, document.language) == ("电梯检修通知", "zh")


def test_recognition_reaches_no_host(tmp_path):
    shutil.copy(TESTS / "local/offline/sitecustomize.py", tmp_path)
    environment = {name: value for name, value in os.environ.items() if name != "CI"}
    program = (
        "import sys; from pressmark_server.parse.pipeline import parse_file;"
        "assert parse_file('a.pdf', sys.stdin.buffer.read()).document.scanned_pages;"
        "assert not any(sys.modules.get(name) for name in ('openvino_telemetry', 'onnxruntime', 'torch'))"
    )
    subprocess.run(
        [sys.executable, "-c", program],
        input=(TESTS / "data/pdf-rotated-scan.pdf").read_bytes(),
        env=environment | {"PYTHONPATH": str(tmp_path), "HOME": str(tmp_path)},
        check=True,
    )
    assert "host" not in (tmp_path / "tried").read_text()
