import zipfile
from io import BytesIO

import pytest

from pressmark.v1.content_pb2 import BlockType, QualityFlag, Verdict

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006"
NAMESPACES = {
    "w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "wp": "http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing",
    "pic": "http://schemas.openxmlformats.org/drawingml/2006/picture",
    "mc": "http://schemas.openxmlformats.org/markup-compatibility/2006",
    "m": f"{OFFICE}/math",
    "v": "urn:schemas-microsoft-com:vml",
    "dc": "http://purl.org/dc/elements/1.1/",
}
BODY = "The parcel is returned within seven days."
CHINESE_BODY = "收货后七日内可以申请退货。"


def word(*body, properties="", **parts):
    """A file from the XML of its body, and of other parts by their kind."""
    declared = " ".join(f'xmlns:{prefix}="{name}"' for prefix, name in NAMESPACES.items())

    def links(targets):
        listed = (f'<Relationship Id="{k}" Type="{OFFICE}/relationships/{k}" Target="{to}"/>' for k, to in targets)
        return f"<Relationships>{''.join(listed)}</Relationships>"

    with zipfile.ZipFile(saved := BytesIO(), "w") as archive:
        archive.writestr("[Content_Types].xml", "<Types/>")
        archive.writestr(
            "_rels/.rels", links([("officeDocument", "word/document.xml"), ("core-properties", "core.xml")])
        )
        archive.writestr("core.xml", f"<core {declared}>{properties}</core>")
        archive.writestr("word/_rels/document.xml.rels", links((kind, f"{kind}.xml") for kind in parts))
        for kind, xml in {"document": f"<w:body>{''.join(body)}</w:body>", **parts}.items():
            archive.writestr(f"word/{kind}.xml", f"<w:{kind} {declared}>{xml}</w:{kind}>")
    return saved.getvalue()


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def para(*parts, settings=""):
    return f"<w:p><w:pPr>{settings}</w:pPr>{''.join(p if p.startswith('<') else run(p) for p in parts)}</w:p>"


def bold(text, size=20, settings=""):
    return para(run(text, f'<w:b/><w:sz w:val="{size}"/>'), settings=settings)


def styled(text, style):
    return para(text, settings=f'<w:pStyle w:val="{style}"/>')


def item(text, level=0, number=1, mark=""):
    return para(text, settings=f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{number}"/></w:numPr>{mark}')


def numbering(*levels):
    defined = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{style}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for depth, (style, text) in enumerate(levels)
    )
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="5"/></w:lvlOverride>'
    uses = (f'<w:num w:numId="{n}"><w:abstractNumId w:val="0"/>{own}</w:num>' for n, own in [(1, ""), (2, restart)])
    return f'<w:abstractNum w:abstractNumId="0">{defined}</w:abstractNum>{"".join(uses)}'


def cell(*paragraphs, settings=""):
    content = "".join(p if p.startswith("<") else para(p) for p in paragraphs)
    return f"<w:tc><w:tcPr>{settings}</w:tcPr>{content}</w:tc>"


def table(*rows):
    lines = ("".join(c if c.startswith(("<w:tc", "<w:trPr")) else cell(c) for c in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{line}</w:tr>' for line in lines)}</w:tbl>"


def field(code, result):
    begin, separate, end = (f'<w:r><w:fldChar w:fldCharType="{m}"/></w:r>' for m in ("begin", "separate", "end"))
    return f"{begin}<w:r><w:instrText>{code}</w:instrText></w:r>{separate}{result}{end}"


@pytest.fixture
def outline(published):
    def headings(*lines, **parts):
        document = published("a.docx", word(*(line if line.startswith("<") else para(line) for line in lines), **parts))
        return [f"{'#' * block.heading_level} {block.text}" for block in document.blocks if block.heading_level]

    return headings


def test_blocks_have_type_path_and_place(published):
    content = word(
        styled("Handbook", "T"),
        styled("Refunds", "Heading1"),
        para("Review above 3", run("000", "<w:b/>"), " or 10", run("4", '<w:vertAlign w:val="superscript"/>')),
        item("Ask"),
        item("Wait"),
        table(["Item", "Fee"], ["a|b", para(run("9", "<w:strike/>"), " 5")]),
        styles='<w:style w:styleId="T"><w:name w:val="Title"/></w:style>',
        numbering=numbering(("decimal", "%1.")),
    )
    document = published("a.docx", content)
    assert [(block.type, block.text) for block in document.blocks[2:]] == [
        (BlockType.BLOCK_TYPE_PARAGRAPH, "Review above 3000 or 10^4"),
        (BlockType.BLOCK_TYPE_LIST, "1. Ask\n2. Wait"),
        (BlockType.BLOCK_TYPE_TABLE, "| Item | Fee |\n| --- | --- |\n| a\\|b | ~~9~~ 5 |"),
    ]
    assert document.blocks[-1].heading_path == ["Handbook", "Refunds"]
    assert [block.location.paragraph for block in document.blocks] == [1, 2, 3, 4, 5]
    assert not document.content_withheld


def test_headings_come_from_inherited_styles_and_outline_levels(outline):
    styles = (
        '<w:style w:styleId="1"><w:name w:val="heading 1"/></w:style>'
        '<w:style w:styleId="a3"><w:name w:val="公司章标题"/><w:basedOn w:val="1"/></w:style>'
    )
    level_two = '<w:outlineLvl w:val="1"/>'
    lines = [styled("总则", "a3"), para("范围", settings=level_two), para(CHINESE_BODY * 5, settings=level_two)]
    assert outline(*lines, bold("例外"), CHINESE_BODY, styles=styles) == ["# 总则", "## 范围", "### 例外"]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (
            ["1 Scope", BODY, "1.1 Goods", BODY, "1.2 Services", BODY, "2 Fees", BODY],
            ["# 1 Scope", "## 1.1 Goods", "## 1.2 Services", "# 2 Fees"],
        ),
        (
            ["1. Scope", "1.1 Goods", BODY, "1.1.1 Used goods", BODY],
            ["# 1. Scope", "## 1.1 Goods", "### 1.1.1 Used goods"],
        ),
        (["Chapter 1 Scope", BODY, "Appendix A Forms", BODY], ["# Chapter 1 Scope", "# Appendix A Forms"]),
        (
            ["第一章 总则", "第一条 目的", CHINESE_BODY, "第二条 范围", CHINESE_BODY],
            ["# 第一章 总则", "## 第一条 目的", "## 第二条 范围"],
        ),
        (["第三章 退货", "第九条 " + CHINESE_BODY, "第十条 " + CHINESE_BODY], ["# 第三章 退货"]),
        (["一、材料", "需要提交：", "（一）借用单", "（二）证明", "（三）照片", CHINESE_BODY], ["# 一、材料"]),
        (["一、时间：", CHINESE_BODY, "二、地点：", CHINESE_BODY], ["# 一、时间：", "# 二、地点："]),
        ([BODY, "1. Open the lid", "2. Press start", BODY], []),
        ([BODY, "2.5 kg of flour", BODY, "3.5% interest", BODY, "2026.3.1", BODY], []),
        (["第三章规定的情形除外", CHINESE_BODY], []),
        (
            [
                "第一章 总则",
                "第二章 退货",
                "第三章 附则",
                "第一章 总则",
                CHINESE_BODY,
                "第二章 退货",
                CHINESE_BODY,
                "第三章 附则",
                CHINESE_BODY,
            ],
            ["# 第一章 总则", "# 第二章 退货", "# 第三章 附则"],
        ),
    ],
)
def test_typed_numbers_make_headings_of_outlines_and_not_of_lists(outline, lines, expected):
    assert outline(*lines) == expected


def test_bold_lines_are_headings_unless_they_are_sentences_values_or_signatures(outline):
    centred = '<w:jc w:val="center"/>'
    lines = [bold("Acme Ltd", 36, centred), bold("Returns", 36, centred), bold("Goods", 28), BODY, bold("Used"), BODY]
    lines += [bold("Never open the box."), bold("Fee: $5"), BODY, bold("Fees", 28), BODY, bold("The Board")]
    assert outline(*lines) == ["# Acme Ltd Returns", "## Goods", "### Used", "## Fees"]


def test_numbered_sentence_is_not_under_the_heading_before_it(published):
    lines = ["一、范围", CHINESE_BODY, "二、费用", CHINESE_BODY, "三、本办法自发布之日起施行。"]
    assert published("a.docx", word(*map(para, lines))).blocks[-1].heading_path == []


def test_automatic_numbers_count_restart_and_skip_what_is_deleted(texts):
    deleted = item(f"<w:del>{run('secret')}</w:del>", mark="<w:rPr><w:del/></w:rPr>")
    items = [
        item("a."),
        item("b.", 1),
        item("c.", 2),
        item("d.", 1),
        deleted,
        item("e."),
        item("f.", 1),
        item("g.", 0, 2),
    ]
    levels = numbering(("upperRoman", "%1)"), ("lowerLetter", "(%2)"), ("decimalEnclosedCircle", "%3"))
    assert texts("a.docx", word(*items, numbering=levels)) == [
        "I) a.\n  (a) b.\n    ① c.\n  (b) d.\nII) e.\n  (a) f.\nV) g."
    ]


def test_chinese_article_numbers_past_ten(texts):
    articles = texts(
        "a.docx",
        word(*(item(f"退货{n}。") for n in range(101)), numbering=numbering(("chineseCountingThousand", "第%1条"))),
    )
    assert [articles[n].split()[0] for n in (9, 11, 19, 100)] == ["第十条", "第十二条", "第二十条", "第一百零一条"]


def test_empty_cell_shows_its_automatic_number(texts):
    content = word(table(["序号", "名称"], [item(""), "箱"], [item(""), "袋"]), numbering=numbering(("decimal", "%1")))
    assert texts("a.docx", content) == ["| 序号 | 名称 |\n| --- | --- |\n| 1 | 箱 |\n| 2 | 袋 |"]


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("Claim 3.5 pence", " a mile. Keep receipts.", "Claim 3.5 pence a mile. [Not vans.] Keep receipts."),
        ("Claim 38 pence.", " Keep receipts.", "Claim 38 pence. [Not vans.] Keep receipts."),
        ("里程", "可以报销。保留票据。", "里程可以报销。 [Not vans.]保留票据。"),
    ],
)
def test_footnote_follows_its_sentence(texts, before, after, expected):
    notes = f'<w:footnote w:id="2">{para("Not vans.")}</w:footnote><w:footnote w:id="3">{para("secret")}</w:footnote>'
    mark = '<w:r><w:footnoteReference w:id="{}"/></w:r>'.format
    assert texts("a.docx", word(para(before, mark(2), after, f"<w:del>{mark(3)}</w:del>"), footnotes=notes)) == [
        expected
    ]


def test_fields_and_controls_show_their_values_and_the_contents_stay_out(published):
    nested = field(f"IF </w:instrText></w:r>{field('MERGEFIELD a', run('secret'))}<w:r><w:instrText> = 1", run("Ms Li"))
    ticked = "<w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData>"
    box = f'<w:r><w:fldChar w:fldCharType="begin">{ticked}</w:fldChar></w:r>'
    prompt = f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{run('Click here')}</w:sdtContent></w:sdt>"
    half = "<m:oMath><m:f><m:num><m:r><m:t>1</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f></m:oMath>"
    content = word(
        para(field("TOC \\o", run("Refunds 3") + "</w:p><w:p>" + run("Fees 4"))),
        para("Dear ", nested, prompt),
        para(box, '<w:r><w:fldChar w:fldCharType="end"/></w:r>', " Pay ", half),
    )
    document = published("a.docx", content)
    assert [block.text for block in document.blocks] == ["Dear Ms Li", "☒ Pay $\\frac{1}{2}$"]
    assert {removal.kind for removal in document.removals} == {"table_of_contents", "placeholder_text"}
    assert not document.content_withheld


HIDDEN_BOX = f'<wp:docPr hidden="1"/><w:txbxContent>{para("secret")}</w:txbxContent>'
HIDING_STYLE = '<w:style w:styleId="Hint"><w:name w:val="Hint"/><w:rPr><w:vanish/></w:rPr></w:style>'


@pytest.mark.parametrize(
    ("kind", "body", "parts"),
    [
        ("hidden_text", para(run("secret", "<w:vanish/>")), {}),
        ("hidden_text", para(run("secret", '<w:rStyle w:val="Hint"/>')), {"styles": HIDING_STYLE}),
        ("hidden_text", styled("secret", "Hint"), {"styles": HIDING_STYLE}),
        ("tracked_deletion", para(f"<w:moveFrom>{run('secret')}</w:moveFrom>"), {}),
        ("tracked_deletion", table(["<w:trPr><w:del/></w:trPr>", "secret", "secret"]), {}),
        ("comment", "", {"comments": f"<w:comment>{para('secret')}</w:comment>"}),
        ("hidden_shape", para(f"<w:r><w:drawing>{HIDDEN_BOX}</w:drawing></w:r>"), {}),
    ],
)
def test_what_the_page_does_not_show_is_withheld(published, kind, body, parts):
    document = published("a.docx", word(para(run("Shown.", '<w:vanish w:val="0"/>')), body, **parts))
    assert [block.text for block in document.blocks] == ["Shown."]
    assert [removal.kind for removal in document.removals] == [kind]
    assert document.content_withheld
    assert [finding.kind for finding in document.findings] == ["open_tracked_changes"] * (kind == "tracked_deletion")


def test_text_box_is_read_once_and_heads_nothing(published):
    box = f"<w:txbxContent>{bold('Hot surface', 40)}</w:txbxContent>"
    both = f"<mc:Choice><w:drawing>{box}</w:drawing></mc:Choice><mc:Fallback><w:pict>{box}</w:pict></mc:Fallback>"
    document = published(
        "a.docx", word(para("Before.", f"<w:r><mc:AlternateContent>{both}</mc:AlternateContent></w:r>"), para(BODY))
    )
    assert [(block.text, block.heading_path) for block in document.blocks] == [
        ("Before.", []),
        ("Hot surface", []),
        (BODY, []),
    ]


def test_pictures_have_their_description_or_a_flag(published):
    picture = '<w:r><w:drawing><wp:inline><wp:docPr descr="{}"/><pic:pic/></wp:inline></w:drawing></w:r>'.format
    _, described, bare = published(
        "a.docx", word(para(BODY, picture("A dented box"), picture(r"C:\Users\li\1.png")))
    ).blocks
    assert (described.type, described.image.alt_text) == (BlockType.BLOCK_TYPE_IMAGE, "A dented box")
    assert (bare.text, bare.quality_flags) == (
        "",
        [QualityFlag.QUALITY_FLAG_NO_ALT_TEXT, QualityFlag.QUALITY_FLAG_PICTURE_NOT_READ],
    )


FEES = table(["Item", "Fee"], ["Box", "5"])
ACROSS = '<w:gridSpan w:val="2"/>'


@pytest.mark.parametrize(
    "body",
    [
        [bold("表1 运费"), para("单位：元"), FEES],
        [para("单位：元"), FEES, para("表1 运费")],
        [
            table(
                [cell("表1 运费", settings=ACROSS)], [cell("单位：元", settings=ACROSS)], ["Item", "Fee"], ["Box", "5"]
            )
        ],
    ],
)
def test_caption_and_unit_line_belong_to_their_table(published, body):
    _, block = published("a.docx", word(para("Table 1 shows the fees."), *body)).blocks
    assert (block.table.title, block.table.notes) == ("表1 运费", ["单位：元"])
    assert block.text == "| Item | Fee |\n| --- | --- |\n| Box | 5 |"


def test_merged_cells_and_a_header_of_two_levels(texts):
    start, rest = '<w:vMerge w:val="restart"/>', cell("", settings="<w:vMerge/>")
    rows = [cell("Zone", settings=start), cell("Fee", settings=ACROSS)], [rest, "Box", "Bag"]
    rows += [cell("North", settings=start), "5", "1"], [rest, "6", "2"]
    assert texts("a.docx", word(table(*rows))) == [
        "| Zone | Fee | Fee |\n| Zone | Box | Bag |\n| --- | --- | --- |\n| North | 5 | 1 |\n| North | 6 | 2 |"
    ]


def test_lines_stacked_in_one_row_are_rows(texts):
    content = word(table(["Item", "Fee"], [cell("Box", "Bag", "Crate"), cell("5", "", "9")]))
    assert texts("a.docx", content) == ["| Item | Fee |\n| --- | --- |\n| Box | 5 |\n| Bag |  |\n| Crate | 9 |"]


@pytest.mark.parametrize(
    ("first_line", "parts", "draft"),
    [
        ("Refunds", {"header": '<w:p><w:r><w:pict><v:textpath string="DRAFT"/></w:pict></w:r></w:p>'}, True),
        ("Refunds", {"header": '<w:p><w:r><w:pict><v:textpath string="草 稿"/></w:pict></w:r></w:p>'}, True),
        ("Refunds", {"footer": para("Draft – not for release")}, True),
        ("Refunds", {"properties": "<contentStatus>Draft</contentStatus>"}, True),
        ("退货办法（送审稿）", {}, True),
        ("Draft beer prices", {"header": para("如何保存草稿")}, False),
    ],
)
def test_draft_mark(published, first_line, parts, draft):
    assert published("a.docx", word(para(first_line), para(BODY), **parts)).draft == draft


def test_author_and_date_are_metadata_but_the_text_outranks_them(published):
    properties = "<dc:creator>Admin</dc:creator><modified>2026-03-01T08:00:00Z</modified>"
    assert dict(published("a.docx", word(para(BODY), properties=properties)).metadata) == {
        "author": "Admin",
        "modified": "2026-03-01T08:00:00Z",
    }
    assert (
        published("a.docx", word(para("Author: Li Na"), para(BODY), properties=properties)).metadata["author"]
        == "Li Na"
    )


def test_inserted_file_that_cannot_be_read_holds_the_document(parse):
    response = parse("a.docx", word(para(BODY), "<w:altChunk/>"))
    assert response.verdict == Verdict.VERDICT_REVIEW
    assert [finding.kind for finding in response.document.findings] == ["unread_insert"]


def test_entity_that_names_a_local_file_is_not_opened(parse, tmp_path):
    (named := tmp_path / "named.txt").write_text("secret")
    with (
        zipfile.ZipFile(BytesIO(word(para(BODY), para("&e;")))) as source,
        zipfile.ZipFile(saved := BytesIO(), "w") as out,
    ):
        for name in source.namelist():
            declaration = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{named.as_uri()}">]>' * (name == "word/document.xml")
            out.writestr(name, declaration.encode() + source.read(name))
    assert [block.text for block in parse("a.docx", saved.getvalue()).document.blocks] == [BODY]


def test_roman_numbers_head_letters_and_do_not_name_the_document(published):
    lines = ["I. Scope", BODY, "II. Payment", "A. Invoices", BODY, "B. Late fees", BODY, "III. Ending", BODY]
    document = published("terms.docx", word(*map(para, lines)))
    assert [block.heading_path for block in document.blocks if block.text == BODY] == [
        ["I. Scope"],
        ["II. Payment", "A. Invoices"],
        ["II. Payment", "B. Late fees"],
        ["III. Ending"],
    ]
    assert document.title == "terms"


def test_an_attachment_is_not_part_of_the_last_chapter(published):
    lines = ["第一章 总则", CHINESE_BODY, "附件1：申请单", "附件1", CHINESE_BODY]
    blocks = published("a.docx", word(*map(para, lines))).blocks
    assert [block.heading_path[-1] for block in blocks[2:]] == ["第一章 总则", "附件1", "附件1"]


def test_typed_contents_are_left_out_but_a_menu_with_dots_is_not(texts):
    lines = ["目 录", "一、安装……………1", "Care.......12", BODY, "Tea.......5"]
    assert texts("a.docx", word(*map(para, lines))) == [BODY, "Tea.......5"]


@pytest.mark.parametrize(("rows", "notes"), [(12, ["注：价格含税。"]), (2, [])])
def test_a_remark_goes_with_each_chunk_of_a_long_table(published, rows, notes):
    lines = [("Zone", "Fee"), *((f"Z{number}", "5") for number in range(rows))]
    xml = "".join(f"<w:tr><w:tc>{para(zone)}</w:tc><w:tc>{para(fee)}</w:tc></w:tr>" for zone, fee in lines)
    block, *rest = published("a.docx", word(f"<w:tbl>{xml}</w:tbl>", para("注：价格含税。"), para(BODY))).blocks
    assert (block.table.notes, len(rest)) == (notes, 2 - len(notes))
