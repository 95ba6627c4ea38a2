import socket

import pytest

from pressmark.v1.content_pb2 import BlockType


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
        assert texts("a.html", page) == ["Text."]
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
