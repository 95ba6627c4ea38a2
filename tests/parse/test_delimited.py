import pytest

TABLE = "| 物料名称 | 单价 |\n| --- | --- |\n| 防静电手套 | 1,5 |\n| 不锈钢托盘 | 20 |"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize(
    "text",
    [
        '物料名称,单价\n防静电手套,"1,5"\n不锈钢托盘,20\n',
        '物料名称, 单价\r防静电手套, "1,5"\r不锈钢托盘, 20',
        "物料名称;单价\r\n防静电手套;1,5\r\n不锈钢托盘;20\r\n",
        "物料名称\t单价\n防静电手套\t1,5\n不锈钢托盘\t20\n",
        "sep=;\n物料名称;单价\n防静电手套;1,5\n不锈钢托盘;20\n",
        "\n;物料名称;单价;\n;;;\n;防静电手套;1,5;\n\n;不锈钢托盘;20;\n",
        "Prices, 2027: all zones\n\n物料名称;单价\n防静电手套;1,5\n不锈钢托盘;20\n",
    ],
)
def test_csv_reads_the_same_however_it_was_saved(texts, text, encoding):
    assert texts("a.csv", text.encode(encoding)) == [TABLE]


def test_rows_keep_their_numbers_past_a_title_and_blank_lines(published):
    [block] = published("a.csv", 'Fees\nIn yuan\n\nItem,Fee\n"Big\nbox",5\n\nBag,1\n').blocks
    assert (block.table.title, block.table.notes) == ("Fees", ["In yuan"])
    assert [row.location.cell_range for row in block.table.rows] == ["A4:B4", "A5:B5", "A7:B7"]
    assert block.text.splitlines()[2] == "| Big box | 5 |"


def test_header_with_a_blank_corner_is_no_title(texts):
    assert texts("a.csv", ",Fee\nBox,5\nBag,1\n") == ["|  | Fee |\n| --- | --- |\n| Box | 5 |\n| Bag | 1 |"]


def test_one_column_is_not_split_at_a_stray_semicolon(texts):
    assert texts("a.csv", "Rule\nAsk\nWait; then call\nPay\n") == [
        "| Rule |\n| --- |\n| Ask |\n| Wait; then call |\n| Pay |"
    ]


def test_zeros_are_kept_though_the_export_pads_its_values(texts):
    assert texts("a.csv", 'Order ,Sum\n="00123"\t,5\n')[0].endswith("| 00123 | 5 |")
