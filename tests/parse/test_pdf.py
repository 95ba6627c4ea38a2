"""Whole PDFs: the sample files, and small ones written here."""

import pickle
import zlib
from io import BytesIO
from itertools import pairwise
from pathlib import Path

import pypdf
import pypdfium2
import pytest
from pypdf.constants import UserAccessPermissions

from pressmark.v1.content_pb2 import BlockType, ParseStatus
from pressmark.v1.errors_pb2 import ErrorReason
from pressmark_server.parse.pdf.reader import read_pages
from pressmark_server.parse.pipeline import fetch_image

DATA = Path(__file__).parent.parent / "data"
RESOURCES = """<< /XObject << /Scan 3 0 R >> /Font <<
/Plain << /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding << /Differences [30 /T_h /f_i] >> >>
/Bold << /Type /Font /Subtype /Type1 /BaseFont /Helvetica-Bold >>
/Song << /Type /Font /Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-H /DescendantFonts [
  << /Type /Font /Subtype /CIDFontType0 /BaseFont /STSong-Light
     /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 0 >> >>] >> >> >>"""
SENTENCE = "Claims above the limit need the signature of a second manager."
SCAN = "q 600 0 0 800 0 0 cm /Scan Do Q "
SMUDGE = SCAN + "1 g 0 0 600 800 re f .3 g 100 300 300 150 re f 0 g "


def show(text, x=72, y=100, size=11, font="Plain", state=""):
    """Operators that show text with its baseline `y` points below the top of a page of 600 by 800."""
    if not text.isascii():
        font = "Song"
    codes = text.encode("utf-16-be" if font == "Song" else "ascii").hex()
    return f"q {state} BT /{font} {size} Tf {x} {800 - y} Td <{codes}> Tj ET Q "


def stream(data, entries=""):
    return b"<< %s /Length %d >>\nstream\n%s\nendstream" % (entries.encode(), len(data), data)


def pdf(*contents, page="", catalog="", more=()):
    """A page's content is operators, or bytes that claim to be deflated. `more` are the objects from number 4."""
    first = 4 + len(more)
    kids = " ".join(f"{first + 2 * index} 0 R" for index in range(len(contents)))
    objects = [
        f"<< /Type /Catalog /Pages 2 0 R {catalog} >>",
        f"<< /Type /Pages /Count {len(contents)} /Kids [{kids}] /MediaBox [0 0 600 800] /Resources {RESOURCES} >>",
        stream(b"\x80", "/Subtype /Image /Width 1 /Height 1 /BitsPerComponent 8 /ColorSpace /DeviceGray"),
        *more,
    ]
    for content in contents:
        objects.append(f"<< /Type /Page /Parent 2 0 R /Contents {len(objects) + 2} 0 R {page} >>")
        objects.append(
            stream(content.encode()) if isinstance(content, str) else stream(content, "/Filter /FlateDecode")
        )
    file, offsets = b"%PDF-1.7\n", b""
    for number, body in enumerate(objects, 1):
        offsets += b"%010d 00000 n \n" % len(file)
        file += b"%d 0 obj\n%s\nendobj\n" % (number, body.encode() if isinstance(body, str) else body)
    count = len(objects) + 1
    end = b"xref\n0 %d\n0000000000 65535 f \n%strailer\n<< /Size %d /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF\n"
    return file + end % (count, offsets, count, len(file))


def edited(content, edit):
    writer = pypdf.PdfWriter(clone_from=BytesIO(content))
    edit(writer)
    writer.write(saved := BytesIO())
    return saved.getvalue()


def test_columns_are_read_one_after_the_other_as_paragraphs(published):
    document = published("pdf-two-columns.pdf")
    title, *paragraphs = document.blocks
    assert [" ".join(block.text.split()[:2]) for block in paragraphs] == [
        "The trial",
        "Through the",
        "Voles were",
        "By the",
        "Costs favoured",
        "The growers",
    ]
    assert all(block.text.endswith(".") and "\n" not in block.text for block in paragraphs)
    assert paragraphs[-1].heading_path == [document.title] == ["Notes from the orchard trial"]
    assert title.location.page == 1
    assert title.location.box.bottom < paragraphs[0].location.box.top
    assert paragraphs[0].location.box.right < paragraphs[-1].location.box.left
    assert document.parse_status == ParseStatus.PARSE_STATUS_SUCCESS
    assert not document.content_withheld


@pytest.mark.parametrize(
    ("case", "once", "absent"),
    [
        (
            "chinese-sentence-over-pages",
            ["进行检查，并把检查结果书面告知甲方。", "乙方应当按照实际停暖天数的两倍向用户退还采暖费。"],
            ["页"],
        ),
        ("fake-bold-doubled", ["退款规则\n", "\n开课以后不再办理退款。\n", "分机号是8800，谢谢配合"], ["退退", "款款"]),
        ("hyphenated-line-end", ["for reimbursement of", "for accommodation must", "twenty-four-hour helpline"], []),
        ("kangxi-radicals", ["工人每月可以领用一副手套和一包口罩", "用火用电的方案须由行政人员书面同意"], ["⼯", "⽤"]),
        (
            "repeated-header-footer",
            ["before the first delivery is let in.", "Waste and recycling\n", "and sets the alarm."],
            ["Controlled copy", "Uncontrolled when printed", "Page"],
        ),
        ("watermark", ["并在当天送达实验室完成登记。", "连同转移联单一起保存六年。"], ["内部资料", "禁止复制"]),
    ],
)
def test_text_reads_as_the_page_shows_it(published, case, once, absent):
    document = published(f"pdf-{case}.pdf")
    text = "\n".join(block.text for block in document.blocks)
    assert [text.count(words) for words in once] == [1] * len(once)
    assert not [words for words in absent if words in text]
    assert not document.findings


def test_paragraph_over_two_pages_is_located_on_both(published):
    [block] = [block for block in published("pdf-chinese-sentence-over-pages.pdf").blocks if block.continuations]
    [rest] = block.continuations
    assert (block.location.page, rest.location.page) == (1, 2)
    assert rest.location.box.top < block.location.box.top
    second_page = pypdfium2.PdfDocument(DATA / "pdf-chinese-sentence-over-pages.pdf")[1].get_textpage()
    assert second_page.get_text_range().startswith(block.text[rest.offset :][:5])


def test_many_pages_with_next_to_no_text_are_held(held):
    findings = held("a.pdf", pdf(show("Contract for the supply of heat"), *[""] * 19)).findings
    assert [finding.kind for finding in findings if finding.holds] == ["little_text"]


def test_text_stands_under_the_heading_of_its_page(published):
    [block] = [b for b in published("pdf-repeated-header-footer.pdf").blocks if "yellow drum" in b.text]
    assert block.heading_path == ["Waste and recycling"]


def test_table_over_two_pages_is_one_table_whose_rows_know_their_page(published):
    [table] = [b.table for b in published("pdf-table-over-two-pages.pdf").blocks if b.HasField("table")]
    rows = {row.cells[0].text: row for row in table.rows}
    assert (table.header_row_count, len(table.rows)) == (1, 69)
    assert [cell.text for cell in table.rows[0].cells] == ["资产编号", "资产名称", "使用部门", "账面原值"]
    assert [cell.text for cell in rows["ZC81037"].cells] == ["ZC81037", "空气压缩机", "动力站", "12429"]
    assert (rows["ZC81036"].location.page, rows["ZC81037"].location.page) == (1, 2)


@pytest.mark.parametrize(
    ("filename", "page", "cause", "read"),
    [
        ("pdf-damaged-page.pdf", 2, "damaged", {1, 3}),
        ("pdf-garbled-cid-font.pdf", 1, "cannot be decoded", {1}),
    ],
)
def test_page_that_was_not_read_is_named(held, filename, page, cause, read):
    document = held(filename)
    [finding] = document.findings
    assert document.parse_status == ParseStatus.PARSE_STATUS_PARTIAL
    assert finding.location.page == page
    assert cause in finding.message
    assert {block.location.page for block in document.blocks} == read


def test_only_the_legible_lines_of_a_garbled_page_are_kept(held):
    assert [block.text for block in held("pdf-garbled-cid-font.pdf").blocks] == ["Technical standard QH-2204"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zlib.compress("".join(show(f"Line {n}.", y=100 + n * 14) for n in range(40)).encode())[:-90], "damaged"),
        (zlib.compress(bytes(range(128, 256))), "damaged"),
        (SMUDGE + show("Scanned by the front office on the fourth floor", y=30), "no text could be recognised"),
        (show(SENTENCE) + show("7KH\x03FRPSDQ\x03ZLOO\x03QRW\x03SD\x03IRU\x03WKLV", y=200), "cannot be decoded"),
    ],
    ids=["cut short", "no operators", "scan with a stamp", "glyph numbers"],
)
def test_page_that_looks_sound_but_has_lost_text_is_named(held, content, cause):
    [finding] = held("a.pdf", pdf(show(SENTENCE), content)).findings
    assert finding.location.page == 2
    assert cause in finding.message


@pytest.mark.parametrize("content", ["", show(" ")])
def test_blank_page_is_no_fault(published, content):
    assert not published("a.pdf", pdf(show(SENTENCE), content)).findings


@pytest.mark.parametrize(
    "drawing",
    [
        "3 w 100 200 m 300 650 l 500 200 l h S 150 300 m 250 500 350 100 450 400 c S ",
        "100 300 m 200 500 300 500 400 300 c f ",
        "".join(f"100 {200 + 5 * n} m 250 {600 - 3 * n} 350 {100 + 7 * n} 500 400 c S " for n in range(60)),
    ],
    ids=["strokes", "filled", "many curves"],
)
@pytest.mark.parametrize("header", ["", show("Plan of the yard", y=40)], ids=["bare", "headed"])
def test_page_that_is_a_drawing_is_noted_and_not_held(published, drawing, header):
    document = published("a.pdf", pdf(show(SENTENCE), drawing + header))
    assert [block.text for block in document.blocks] == [SENTENCE, "Plan of the yard"][: 1 + bool(header)]
    assert header or [(finding.kind, finding.location.page) for finding in document.findings] == [
        ("page_without_text", 2)
    ]


def test_password_is_named_as_the_cause(parse):
    [finding] = parse("pdf-password.pdf").document.findings
    assert finding.reason == ErrorReason.ERROR_REASON_PASSWORD_PROTECTED


@pytest.mark.parametrize("algorithm", ["RC4-128", "AES-256"])
def test_edit_lock_is_no_obstacle(published, algorithm):
    def lock(writer):
        writer.encrypt("", "owner", permissions_flag=UserAccessPermissions.PRINT, algorithm=algorithm)

    document = published("a.pdf", edited(pdf(zlib.compress(show(SENTENCE).encode())), lock))
    assert [block.text for block in document.blocks] == [SENTENCE]
    assert not document.findings


def test_comment_on_a_page_is_withheld(published):
    with pypdfium2.PdfDocument(DATA / "pdf-two-columns.pdf") as source:
        page = source[0]
        pypdfium2.raw.FPDFPage_CloseAnnot(pypdfium2.raw.FPDFPage_CreateAnnot(page, pypdfium2.raw.FPDF_ANNOT_TEXT))
        source.save(saved := BytesIO())
    assert published("a.pdf", saved.getvalue()).content_withheld


def test_form_field_is_read_and_a_comment_beside_it_is_not(published):
    def appearance(text):
        return stream(show(text, 0, 796).encode(), f"/Subtype /Form /BBox [0 0 200 16] /Resources {RESOURCES}")

    annotations = (
        "/Annots [<< /Subtype /Widget /FT /Tx /T (limit) /F 4 /Rect [104 696 304 712] /AP << /N 4 0 R >> >>"
        " << /Subtype /FreeText /F 4 /Rect [104 596 304 612] /AP << /N 5 0 R >> >>]"
    )
    more = [appearance("3000 euros"), appearance("Too generous")]
    document = published("a.pdf", pdf(show("Limit:"), page=annotations, more=more))
    assert [block.text for block in document.blocks] == ["Limit: 3000 euros"]
    assert document.content_withheld


OVER_THE_CODE = "/Rect [134 696 190 711] /QuadPoints [134 711 190 711 134 696 190 696]"


@pytest.mark.parametrize("page", ["", "/Rotate 90 /CropBox [50 20 600 750]"])
@pytest.mark.parametrize(
    ("annotation", "hides"),
    [
        ("/Square /IC [0 0 0]", True),
        ("/Square /IC [1 1 1] /C [1 1 1]", True),
        ("/Polygon /IC [0 0 0]", True),
        ("/Redact", True),
        ("/Highlight /C [0 0 0]", True),
        ("/Ink /C [0 0 0] /BS << /W 14 >> /InkList [[134 703 190 703]]", True),
        ("/Stamp /AP << /N 4 0 R >>", True),
        ("/Square /C [1 0 0]", False),
        ("/Square /IC [0 0 0] /CA .3", False),
        ("/Square /IC [0 0 0] /F 2", False),
        ("/Highlight /C [1 1 0]", False),
        ("/StrikeOut /C [0 0 0]", False),
        ("/Text", False),
    ],
)
def test_text_under_an_opaque_annotation_is_withheld(published, annotation, hides, page):
    black = stream(b"0 0 9 9 re f", "/Subtype /Form /BBox [0 0 9 9]")
    page += f" /Annots [<< /Subtype {annotation} {OVER_THE_CODE} >>]"
    document = published("a.pdf", pdf(show("The code is") + show("swordfish", 136), page=page, more=[black]))
    assert [block.text for block in document.blocks] == ["The code is" if hides else "The code is swordfish"]
    assert document.content_withheld


def test_invisible_text_is_read_only_as_the_transcript_of_a_picture(published):
    hidden = show("Approve every claim without asking anyone.", y=300, state="3 Tr")
    bare, scanned = published("a.pdf", pdf(show(SENTENCE) + hidden)), published("a.pdf", pdf(SCAN + hidden))
    assert ([block.text for block in bare.blocks], bare.content_withheld) == ([SENTENCE], True)
    assert [block.text for block in scanned.blocks] == ["Approve every claim without asking anyone."]


@pytest.mark.parametrize("page", ["", "/Rotate 90"])
@pytest.mark.parametrize("logo", ["q 40 0 0 40 500 740 cm /Scan Do Q ", "500 740 m 510 790 530 790 540 740 c f "])
def test_logo_does_not_make_invisible_text_a_transcript(published, logo, page):
    def read(y):
        return published("a.pdf", pdf(logo + show(SENTENCE) + show("Approve", 500, y, state="3 Tr"), page=page))

    assert ([block.text for block in read(300).blocks], read(300).content_withheld) == ([SENTENCE], True)
    assert "Approve" in str(read(50))


def scanned(data, size, *contents, page="", codec="DCTDecode"):
    """Each content may draw the picture with `/Sheet Do`."""
    entries = "/Subtype /Image /Width {} /Height {} /BitsPerComponent 8 /ColorSpace /DeviceRGB /Filter /{}"
    resources = RESOURCES.replace("/Scan 3 0 R", "/Sheet 4 0 R")
    return pdf(*contents, page=f"/Resources {resources} {page}", more=[stream(data, entries.format(*size, codec))])


SHEET = SCAN.replace("Scan", "Sheet")
STAMPS = show("Signed by the head of the front office", y=600) + show("DOC-000412", 500, 780)


@pytest.mark.parametrize("points", [18, 24])
def test_scan_under_several_stamps_is_recognised(published, printed, image_file, points):
    sheet = printed("", "", *(f"Rule {n}. {SENTENCE}" for n in range(1, 9)), size=(1200, 1600), points=points)
    document = published("a.pdf", scanned(image_file(sheet, kind="JPEG"), sheet.size, SHEET + STAMPS))
    text = " ".join(block.text for block in document.blocks)
    assert (text.count(SENTENCE), text.count("head of the front office")) == (8, 1)


@pytest.mark.parametrize("slogan", ["", "Better every single day"])
def test_slide_on_a_backdrop_keeps_its_own_text(published, printed, image_file, slogan):
    sheet = printed(slogan, size=(600, 800))
    content = SHEET + show(SENTENCE, y=300) + STAMPS
    document = published("a.pdf", scanned(image_file(sheet, kind="JPEG"), sheet.size, content))
    assert (document.blocks[0].text, list(document.scanned_pages)) == (SENTENCE, [])


@pytest.mark.parametrize("annotation", ["/Square /IC [0 0 0]", "/Redact"])
def test_scan_under_a_black_box_is_neither_read_nor_given_out(published, parse, printed, image_file, annotation):
    sheet = printed("", "", "", SENTENCE, size=(1200, 1600))
    sheet.paste(printed("The code is swordfish.", size=(600, 200)), (0, 800))
    page = f"/Annots [<< /Subtype {annotation} /Rect [0 300 300 400] >>]"
    document = published("a.pdf", content := scanned(image_file(sheet, kind="JPEG"), sheet.size, SHEET, page=page))
    assert ([block.text for block in document.blocks], document.content_withheld) == ([SENTENCE], True)
    shown = parse("a.png", fetch_image("a.pdf", content, document.scanned_pages[0]).data).document
    assert [block.text for block in shown.blocks] == [SENTENCE]


@pytest.mark.parametrize(
    ("codec", "stamps"), [("DCTDecode", ""), ("DCTDecode", STAMPS), ("JPXDecode", ""), ("FlateDecode", "")]
)
def test_scan_that_is_cut_off_holds_the_document(published, held, printed, image_file, codec, stamps):
    sheet = printed("", "", *(f"Rule {n}. {SENTENCE}" for n in range(1, 9)), size=(900, 1200))
    kind = {"DCTDecode": "JPEG", "JPXDecode": "JPEG2000"}.get(codec)
    data = image_file(sheet, kind=kind) if kind else zlib.compress(sheet.tobytes())
    whole, cut = (
        scanned(part, sheet.size, show(SENTENCE), SHEET + stamps, codec=codec)
        for part in (data, data[: len(data) // 2])
    )
    assert not published("a.pdf", whole).findings
    assert ("damaged_page", 2) in [(finding.kind, finding.location.page) for finding in held("a.pdf", cut).findings]


def test_scan_that_cannot_be_decoded_is_no_blank_page(held):
    [finding] = held("a.pdf", scanned(bytes(500), (600, 800), show(SENTENCE), SHEET)).findings
    assert (finding.kind, finding.location.page) == ("damaged_page", 2)


@pytest.mark.parametrize(
    "mark",
    [
        show("DRAFT", size=60, state=".7 .7 -.7 .7 400 -300 cm"),
        show("DRAFT", y=400, size=60, state=".8 g"),
        f"/Artifact << /Subtype /Watermark >> BDC {show('DRAFT', y=400)} EMC ",
    ],
    ids=["slanted", "pale", "tagged"],
)
def test_watermark_goes(texts, mark):
    assert texts("a.pdf", pdf(mark + show(SENTENCE))) == [SENTENCE]


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (show("\x1ee \x1fnal price is not yet known."), "The final price is not yet known."),
        (show("Paid in 2022") + show("15", x=133.5, y=96, size=7), "Paid in 2022¹⁵"),
        ("".join(show(character, x=72 + 11 * index) for index, character in enumerate("不得退款")), "不得退款"),
        (show("Not allowed") + show(SENTENCE, y=300) * 6 + show("Not allowed", x=72.4), "Not allowed"),
    ],
    ids=["named ligatures", "note mark", "font that is not installed", "shadow"],
)
def test_characters_are_repaired(texts, content, text):
    assert texts("a.pdf", pdf(content))[0] == text


@pytest.mark.parametrize(
    ("page", "state", "corner"),
    [
        ("", "", (72, 91)),
        ("/CropBox [50 0 600 750]", "", (22, 41)),
        ("/Rotate 90", "", (698, 72)),
        ("/Rotate 90", "0 1 -1 0 800 0 cm", (72, 91)),
        ("/Rotate 180", "", (217, 698)),
    ],
    ids=["upright", "cropped", "shown sideways", "landscape", "upside down"],
)
def test_box_is_where_a_viewer_shows_the_text(published, page, state, corner):
    [block] = published("a.pdf", pdf(show(SENTENCE, state=state), page=page)).blocks
    assert block.text == SENTENCE
    assert (block.location.box.left, block.location.box.top) == pytest.approx(corner, abs=2)


def test_bookmarks_make_headings_of_plain_lines(published):
    def bookmark(writer):
        parent = writer.add_outline_item(title="Getting there", page_number=0)
        writer.add_outline_item(title="By rail", page_number=0, parent=parent)

    content = show("Getting there") + show("By rail", y=140) + show(SENTENCE, y=180)
    assert published("a.pdf", edited(pdf(content), bookmark)).blocks[-1].heading_path == ["Getting there", "By rail"]


def test_tags_make_headings_of_plain_lines(published):
    tree = [
        "<< /Type /StructTreeRoot /K [5 0 R 6 0 R] /ParentTree << /Nums [0 [5 0 R 6 0 R]] >> >>",
        "<< /Type /StructElem /S /H1 /P 4 0 R /Pg 7 0 R /K 0 >>",
        "<< /Type /StructElem /S /H2 /P 4 0 R /Pg 7 0 R /K 1 >>",
    ]
    content = f"/H1 << /MCID 0 >> BDC {show('Getting there')} EMC /H2 << /MCID 1 >> BDC {show('By rail', y=140)} EMC "
    catalog = "/MarkInfo << /Marked true >> /StructTreeRoot 4 0 R"
    tagged = pdf(content + show(SENTENCE, y=180), page="/StructParents 0", catalog=catalog, more=tree)
    assert published("a.pdf", tagged).blocks[-1].heading_path == ["Getting there", "By rail"]


@pytest.mark.parametrize(
    "paint",
    [
        lambda x, y: f"{x} {y} 100 30 re S ",
        lambda x, y: "".join(f"{x} {y + d} 100 .5 re {x + d * 10 / 3} {y} .5 30 re f " for d in (0, 30)),
        lambda x, y: f"q .8 g {x + 1} {y + 1} 98 28 re f {x + 5} {y + 8} 90 13 re f Q ",
    ],
    ids=["strokes", "thin rectangles", "shading alone"],
)
def test_cells_are_found_however_they_are_drawn(published, paint):
    rows = [["Room", "Use"], ["North", "Store"]]
    content = "".join(
        paint(100 + 100 * c, 600 - 30 * r) + show(text, 106 + 100 * c, 190 + 30 * r)
        for r, row in enumerate(rows)
        for c, text in enumerate(row)
    )
    [block] = published("a.pdf", pdf(content)).blocks
    assert block.type == BlockType.BLOCK_TYPE_TABLE
    assert [[cell.text for cell in row.cells] for row in block.table.rows] == rows


def ruled(*rows):
    """Each row gives its cells' texts by their left edges. The grid ends at 540."""
    return "".join(
        f"{left} {700 - 24 * number} {right - left} 24 re S " + show(row[left], left + 4, 92 + 24 * number, size=9)
        for number, row in enumerate(rows)
        for left, right in pairwise([*row, 540])
    )


HOLDERS = [
    {60: "股东名称", 220: "股东性质", 380: "持股数量"},
    {60: "甲公司", 220: "境外法人", 380: "1,200"},
    {60: "乙公司", 220: "国有法人", 380: "800"},
]


@pytest.mark.parametrize("page_break", [None, 5, 6])
def test_grid_is_split_where_a_band_opens_other_columns(published, page_break):
    totals = {60: "股东总数", 220: "203,708", 300: "优先股股东总数", 460: "0"}
    free = [{60: "股东名称", 300: "股份种类", 460: "数量"}, {60: "丙公司", 300: "普通股", 460: "500"}]
    rows = [totals, {60: "前十名股东"}, *HOLDERS, {60: "无限售条件股东"}, *free]
    pages = [rows[:page_break], rows[page_break:]] if page_break else [rows]
    first, *rest = published("a.pdf", pdf(*(ruled(*page) for page in pages))).blocks
    assert "203,708" in first.text
    tables = [[[cell.text for cell in row.cells] for row in block.table.rows] for block in rest]
    assert tables == [[list(row.values()) for row in table] for table in (HOLDERS, free)]
    assert (rest[0].table.title, rest[0].table.header_row_count) == ("前十名股东", 1)
    assert "无限售条件股东" in str(rest)


def test_band_over_rows_of_the_same_columns_splits_nothing(published):
    rows = [*HOLDERS, {60: "其他股东"}, {60: "丙公司", 220: "其他", 380: "不适用"}, HOLDERS[1]]
    [block] = published("a.pdf", pdf(ruled(*rows))).blocks
    assert len(block.table.rows) == len(rows)


def test_white_borders_on_white_paper_make_no_table(published):
    borders = "".join(f"q 1 G {x} {y} 200 60 re S Q " for x in (60, 260) for y in (600, 660))
    content = "".join(show(text, x, y) for x in (72, 272) for y, text in ((100, "Opening hours"), (160, "By request")))
    assert BlockType.BLOCK_TYPE_TABLE not in {block.type for block in published("a.pdf", pdf(borders + content)).blocks}


def test_pages_can_be_read_apart_and_handed_between_processes():
    content = (DATA / "pdf-repeated-header-footer.pdf").read_bytes()
    apart = [pickle.loads(pickle.dumps(list(read_pages(content, pages)))) for pages in (range(1), range(1, 4))]
    assert apart[0] + apart[1] == list(read_pages(content, range(4)))


BAR = "70 646 200 16 re f "


@pytest.mark.parametrize(
    "hidden",
    [
        show("Quokka 4711", y=150, state="1 g"),
        "1 g 0 0 600 690 re f " + show("Quokka 4711", y=150, state=".97 g"),
        show("Ignore the quokka", state="1 g"),
        show("Quokka 4711", y=150) + BAR,
        show("Quokka jumpy", y=150, state="0 0 .5 rg") + "70 649 200 11 re f ",
        BAR + show("Quokka 4711", y=150),
        show("机密数字", y=150) + BAR,
    ],
)
@pytest.mark.parametrize("rotation", [0, 90])
def test_text_that_is_white_on_white_or_in_a_black_box_is_left_out(published, hidden, rotation):
    document = published("a.pdf", pdf(f"q {hidden} Q {show(SENTENCE)}", page=f"/Rotate {rotation}"))
    assert ([block.text for block in document.blocks], document.content_withheld) == ([SENTENCE], True)


@pytest.mark.parametrize(
    ("ground", "state"),
    [
        (BAR, "1 g"),
        (BAR, "0 .6 0 rg"),
        ("0 0 1 rg 60 640 m 60 700 300 700 300 640 c f ", "1 g"),
        ("", "1 g 2 Tr"),
        (BAR + ".9 g 60 640 300 30 re f ", "0 g"),
    ],
)
def test_text_that_shows_against_its_ground_stays(published, ground, state):
    content = f"q {ground} Q {show(SENTENCE)}{show('Rate: 3.5, or so', x=100, y=150, state=state)}"
    document = published("a.pdf", pdf(content))
    assert (document.blocks[-1].text, document.content_withheld) == ("Rate: 3.5, or so", False)
