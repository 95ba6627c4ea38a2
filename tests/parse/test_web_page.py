import socket

import pytest

from pressmark.v1.content_pb2 import BlockType, Region


def test_page_blocks_have_type_path_and_place(published):
    page = """<nav>Home</nav><p>Before.</p><h1>Guide</h1><h2>Set up</h2><p>Run <code>make</code>, <b>once</b>.</p>
    <ol><li>Open<ul><li>slowly</li></ul></li><li>Close</li></ol><pre>a\n  b</pre><img src="a.png" alt="The valve">"""
    document = published("a.html", page)
    assert [(block.type, block.text) for block in document.blocks] == [
        (BlockType.BLOCK_TYPE_PARAGRAPH, "Before."),
        (BlockType.BLOCK_TYPE_HEADING, "Guide"),
        (BlockType.BLOCK_TYPE_HEADING, "Set up"),
        (BlockType.BLOCK_TYPE_PARAGRAPH, "Run make, once."),
        (BlockType.BLOCK_TYPE_LIST, "1. Open\n  - slowly\n2. Close"),
        (BlockType.BLOCK_TYPE_CODE, "a\n  b"),
        (BlockType.BLOCK_TYPE_IMAGE, "The valve"),
    ]
    assert document.blocks[-1].heading_path == ["Guide", "Set up"]
    assert document.blocks[-1].location.paragraph == 7
    assert not document.content_withheld


def test_table_keeps_its_caption_and_all_header_levels(published):
    page = """<table><caption>Rates</caption><tr><th rowspan=2>Zone</th><th colspan=2>Price</th></tr>
    <tr><th>Dry</th><th>Cold</th></tr><tr><th>North</th><td>3</td><td>9</td></tr></table>"""
    [block] = published("a.html", page).blocks
    assert block.table.title == "Rates"
    assert block.text == "| Zone | Price | Price |\n| Zone | Dry | Cold |\n| --- | --- | --- |\n| North | 3 | 9 |"


def test_table_that_lays_out_the_page_is_no_table(texts):
    page = "<table><tr><td>Side</td><td><h1>Guide</h1><p>Text.</p></td></tr></table>"
    assert texts("a.html", page) == ["Side", "Guide", "Text."]


@pytest.mark.parametrize("declared", ["gb2312", "utf-8"])
@pytest.mark.parametrize("encoding", ["gbk", "utf-8", "utf-16"])
def test_encoding_comes_from_the_bytes(texts, encoding, declared):
    text = "收货七日内可申请退货，已激活的授权不能退货。"
    assert texts("a.html", f'<html><meta charset="{declared}"><p>{text}</p>'.encode(encoding)) == [text]


@pytest.mark.parametrize(
    "hidden",
    ["<span hidden>secret</span>", '<b style="color:red; DISPLAY : none">secret</b>', "<!-- secret -->"],
)
def test_hidden_text_is_withheld_even_inside_a_cell(published, hidden):
    document = published("a.html", f"<table><tr><td>Fee</td><td>9{hidden}</td></tr></table>")
    assert [block.text for block in document.blocks] == ["| Fee | 9 |"]
    assert document.content_withheld


def test_nothing_that_a_page_names_is_opened(texts, tmp_path):
    (local := tmp_path / "local.html").write_text("<p>secret</p>")
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/a"
        page = (
            f'<link rel=stylesheet href="{url}"><p>Text.</p><img src="{url}"><iframe src="{local.as_uri()}"></iframe>'
        )
        assert texts("a.html", page) == ["Text.", ""]
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


LONG = "".join(
    f"<p>Clause {n} says that a kettle is covered, whatever its colour, for thirty months.</p>" for n in range(20)
)
LINKS = "".join(f'<li><a href="/{n}">Furniture {n}</a></li>' for n in range(6))
FURNITURE = [
    f"<nav><ul>{LINKS}</ul></nav>",
    f"<div><ul>{LINKS}</ul></div>",
    '<header><a href="/">Furniture</a> Furniture hotline</header>',
    "<footer><p>© 2025 Furniture Ltd. We make furniture, and have done so for many years.</p></footer>",
    '<div class="footer">版权所有 Furniture 京ICP备1号</div>',
    '<div class="cookie-notice">Furniture uses cookies.</div>',
    '<div id="cookies"><p>Furniture uses cookies.</p><button>Accept</button></div>',
    '<div id="x">Furniture uses cookies. <button>OK</button></div>',
    '<div style="position: fixed">Furniture chat</div>',
    "<div>Copyright © 2025 Furniture</div>",
    '<h1><a href="/">Furniture</a></h1>',
    f'<div class="left"><h3>Furniture</h3><ul>{LINKS}</ul></div>',
    '<div class="ad-slot">Furniture sale!</div>',
    '<div class="promo-banner"><a href="/sale">Furniture sale!</a></div>',
    f"<aside><h3>Furniture</h3><ul>{LINKS}</ul></aside>",
    '<div id="comments"><h3>Furniture</h3><p>I like this furniture, and would like to say so at length.</p></div>',
    '<form><label>Furniture news <input type="email"></label></form>',
]
CONTENT = [
    "<p>Content.</p>",
    "<div>Content</div>",
    '<div><h2>Contact</h2><p><a href="tel:1">Content 400-100</a>, <a href="mailto:a@b.c">a@b.c</a></p></div>',
    '<div class="sidebar"><table><tr><th>Weight</th><td>Content</td></tr></table></div>',
    '<div class="specs"><div><span>Weight</span><span>Content</span></div></div>',
    "<details><summary>Can I return it?</summary>Content</details>",
    '<section id="social-insurance"><h2>Social insurance</h2><p>Content.</p></section>',
    '<section class="social-insurance"><h2>五险一金</h2><p>Content.</p></section>',
    '<section id="comment-policy"><h2>Writing on our site</h2><p>Content.</p></section>',
    '<aside class="note"><p>Content: descale it monthly.</p></aside>',
    '<div class="notice banner">Content: closed on 3 May.</div>',
    '<div><h2>Plans</h2><p>Content ¥399</p><a href="/buy">Buy this plan now</a></div>',
    '<table><tr><th>Model<th>Manual<tr><td><a href="/a">Content</a><td><a href="/b">PDF</a></table>',
    '<h2>Downloads</h2><ul><li><a href="a.pdf">Content</a><li><a href=b.zip>Driver</a><li><a href=c.doc>Use</a></ul>',
    "<p>Call us.</p><h2>Content 400-100</h2>",
]
LAYOUTS = ["<h1>Kettle</h1>{}", f"<h1>Kettle</h1>{LONG}{{}}", f"<div><h1>Kettle</h1><div>{LONG}</div>{{}}</div>"]


@pytest.mark.parametrize("layout", [*LAYOUTS, *(f"<main>{layout}</main>" for layout in LAYOUTS)], ids=range(6))
@pytest.mark.parametrize("content", CONTENT)
def test_short_and_structured_content_is_never_taken_for_furniture(texts, layout, content):
    kept = " ".join(texts("a.html", FURNITURE[0] + layout.format(content) + FURNITURE[3]))
    assert ("Content" in kept, "Furniture" in kept) == (True, False)


@pytest.mark.parametrize(
    "content", ["<h1>Kettle</h1><p>Thirty months.</p>", f"<div><h1>Kettle</h1>{LONG}</div>"], ids=range(2)
)
@pytest.mark.parametrize("furniture", FURNITURE)
def test_furniture_goes_from_short_and_long_pages(published, texts, content, furniture):
    document = published("a.html", furniture + content + furniture)
    assert [block.text for block in document.blocks] == texts("a.html", content)
    assert [removal.kind for removal in document.removals] == ["page_furniture"]
    assert not document.content_withheld


def test_title_and_notice_outside_the_main_element_stay(texts):
    page = "<div class=alert>Closed.</div><div><h1>Kettle</h1><p>Since May.</p></div><main>Text.</main><p>Site</p>"
    assert texts("a.html", page) == ["Closed.", "Kettle", "Since May.", "Text."]


@pytest.mark.parametrize("opening", ['<div class="related-products">', "<div><h2>猜你喜欢</h2>"])
def test_prices_of_other_products_go(texts, opening):
    other = '<div><a href="/b">Toaster</a><span class="price">¥99</span></div>'
    assert texts("a.html", f'<h1>Kettle</h1><p class="price">¥399</p>{opening}{other * 3}</div>') == ["Kettle", "¥399"]


@pytest.mark.parametrize("above", ["<h2>Topics</h2>", "<p>See these:</p>"])
def test_list_of_links_that_the_author_introduces_stays(texts, above):
    assert "- Furniture 5" in texts("a.html", f"<h1>Help</h1><p>Welcome.</p>{above}<div><ul>{LINKS}</ul></div>")[-1]


def test_form_around_the_whole_page_is_no_search_box(texts):
    page = f'{FURNITURE[0]}<form><input name="search"><h1>Hours</h1><p>9 to 5</p></form>'
    assert texts("a.html", page) == ["Hours", "9 to 5"]


def test_caption_and_unit_above_a_table_belong_to_it(published):
    page = "<p>表 1 运费</p><p>单位：元</p><table><tr><td>地区<td>运费<tr><td>华东<td>8</table>"
    [table] = (block.table for block in published("a.html", page).blocks)
    assert (table.title, table.notes, table.header_row_count) == ("表 1 运费", ["单位：元"], 1)


def test_page_of_nothing_but_links_keeps_them(texts):
    assert texts("a.html", f"<ul>{LINKS}</ul>") == ["\n".join(f"- Furniture {n}" for n in range(6))]


@pytest.mark.parametrize(
    "page",
    [
        "<style>.old, #gone { display: none }</style><p class='a old'>secret</p><p id=gone>secret</p>",
        "<style>.page .old { display: none }</style><div class=page><p class=old>secret</p></div>",
        '<p class="d-none">secret</p><p style="font-size:0">secret</p><p aria-hidden="true">secret</p>',
        "<b hidden><p>secret</p></b>",
        '<a href="#old">See</a><div id="old" hidden>secret</div>',
        "<dialog>secret</dialog>",
        '<div class="question">Free?</div><div hidden>secret</div><div>No.</div>',
    ],
)
def test_every_way_of_hiding_is_withheld(published, page):
    document = published("a.html", f"<p>Shown.</p>{page}")
    assert ("secret" in str(document), document.content_withheld) == (False, True)


@pytest.mark.parametrize(
    "page",
    [
        "<style>@media print { .a { display: none } }</style><p class=a>Shown</p>",
        "<style>.a { display: none } .a.open { display: block }</style><p class='a open'>Shown</p>",
        '<p class="hidden md:block">Shown</p>',
        '<a href="#two" data-toggle="tab">Two</a><div id="two" hidden>Shown</div>',
        '<div role="tabpanel" style="display:none">Shown</div>',
        '<div><h3>Is it free?</h3><div style="display:none">Shown</div></div>',
    ],
)
def test_what_a_click_or_a_wide_screen_shows_is_kept(texts, page):
    assert "Shown" in texts("a.html", f"<p>Text.</p>{page}")


@pytest.mark.parametrize(
    "pair",
    [
        "<details><summary>{}</summary><p>{}</p></details>",
        "<dl><dt>{}</dt><dd>{}</dd></dl>",
        '<div class="faq-item"><div class="faq-question">{}</div><div class="faq-answer" hidden>{}</div></div>',
        '<div><button aria-expanded="false"><span>{}</span></button><div>{}</div></div>',
        '<div itemtype="https://schema.org/Question"><p itemprop="name">{}</p><div>{}</div></div>',
        "<p><strong>{}</strong></p><p>{}</p>",
    ],
)
def test_question_and_answer_are_one_marked_block(published, pair):
    blocks = published("a.html", pair.format("能退吗？", "七日内。") + pair.format("Is it free?", "No.")).blocks
    assert [block.text for block in blocks] == ["能退吗？\n七日内。", "Is it free?\nNo."]
    assert {(block.type, block.region) for block in blocks} == {(BlockType.BLOCK_TYPE_FAQ, Region.REGION_FAQ)}


@pytest.mark.parametrize(
    ("region", "lines"),
    [
        (
            "<h2>规格参数</h2><dl><dt>重量</dt><dd>2 kg</dd><dt>功率：</dt><dd>9 W</dd></dl>",
            ["重量: 2 kg", "功率： 9 W"],
        ),
        ('<ul class="product-specs"><li><span>Weight</span><span>2 kg</span></li></ul>', ["- Weight: 2 kg"]),
        ("<h2>Specifications</h2><div><div><div>Weight</div><div>2 kg</div></div></div>", ["Weight: 2 kg"]),
        (
            "<h2>Specs</h2><table><tr><th>Weight<td>2 kg<tr><th>Power<td>9 W</table>",
            ["| Weight | 2 kg |", "| Power | 9 W |"],
        ),
    ],
)
def test_specification_keeps_each_name_with_its_value(published, region, lines):
    *_, block, _, after = published("a.html", f"{region}<h2>Care</h2><p>Descale it.</p>").blocks
    assert block.text.split("\n") == lines
    assert (block.region, after.region) == (Region.REGION_SPECIFICATION, Region.REGION_UNSPECIFIED)


def test_page_has_a_title_an_address_a_site_path_and_anchors(published):
    page = """<title>Returns | Acme</title><link rel="canonical" href="https://acme.example/help/returns?v=2">
    <nav aria-label="Breadcrumb"><a href="/">Home</a> › <a href="/help">Help</a> › Returns</nav>
    <h2>Returns</h2><p>Seven days.</p><h3 id="fees">Fees<a href="#fees">¶</a></h3><p>None.</p>"""
    document = published("a.html", page)
    assert (document.title, document.url) == ("Returns", "https://acme.example/help/returns?v=2")
    assert document.metadata["site_path"] == "Home > Help > Returns"
    assert [(block.text, block.location.anchor) for block in document.blocks[1:]] == [
        ("Seven days.", ""),
        ("Fees", "fees"),
        ("None.", "fees"),
    ]


def test_cell_with_only_an_icon_says_what_the_icon_does(texts):
    icons = [
        '<i class="fa fa-check" aria-hidden="true"></i>',
        "<svg><title>No</title></svg>",
        '<b aria-hidden="true">✓</b>',
    ]
    [table] = texts("a.html", "<table><tr><th>Plan<th>A<th>B<th>C<tr><td>SSO<td>" + "<td>".join(icons))
    assert table.endswith("| SSO | ✓ | No | ✓ |")


def test_marks_that_change_the_meaning_are_kept(texts):
    assert texts("a.html", "<p><del>¥9</del> ¥7 a m<sup>2</sup></p><ol start=3><li>Third</ol>") == [
        "~~¥9~~ ¥7 a m^2",
        "3. Third",
    ]


@pytest.mark.parametrize(
    "page", ["<div>" * 300 + "x", "<table>" + "<tr><th colspan=1000 rowspan=0>x" * 3000], ids=range(2)
)
def test_page_past_a_limit_is_refused(parse, page):
    assert "limit" in parse("a.html", page).document.findings[0].message


def test_folded_answers_stay_whatever_their_parts_are_called(texts):
    item = '<div class="faq-item"><div class="t">{}</div><div style="display:none">{}</div></div>'
    page = (
        "<p>Need help?</p><div hidden>secret</div>" + item.format("换芯？", "半年。") + item.format("安装？", "免费。")
    )
    assert texts("a.html", page) == ["Need help?", "换芯？\n半年。", "安装？\n免费。"]


def test_header_in_a_table_of_its_own_heads_the_rows_after_it(texts):
    head = "<div><table><thead><tr><th>Plan<th>SSO</table></div>"
    rows = (
        '<div><table><tr><td>Basic<td><svg aria-label="No"></svg><tr><td>Pro<td><i class="fa-check"></i></table></div>'
    )
    assert texts("a.html", head + rows) == ["| Plan | SSO |\n| --- | --- |\n| Basic | No |\n| Pro | ✓ |"]


def test_row_of_boxes_stays_on_one_line(texts):
    row = '<div><div role="cell">{}</div><div role="cell">{}</div><div role="cell">{}</div></div>'
    assert texts("a.html", row.format("Plan", "Fee", "Users") + row.format("Pro", 9, 5)) == [
        "Plan | Fee | Users",
        "Pro | 9 | 5",
    ]
