"""Which pairs of documents conflict. The cases are made up and model-labelled."""

import unicodedata

import pytest

from pressmark_server.gate.conflicts.comparison import Claims, compare
from pressmark_server.gate.conflicts.values import values_in

EN, ZH = ("# Refund policy\n\n", "# Agent handbook\n\n"), ("# 退款政策\n\n", "# 客服手册\n\n")


def sheet(title, *rows):
    header, *lines = (f"| {row.replace(';', ' | ')} |\n" for row in rows)
    return f"# {title}\n\n{header}{'|---' * (header.count('|') - 1)}|\n{''.join(lines)}"


@pytest.fixture
def differences(parse):
    def between(one, other):
        first, second = Claims(parse(one)), Claims(parse(other))
        found = [[each.difference for each in compare(*pair).conflicts] for pair in ((first, second), (second, first))]
        assert found[0] == found[1]
        return found[0]

    return between


@pytest.mark.parametrize(
    "spellings",
    [
        "3,000元;3000 元;三千元;叁仟元;￥3,000.00;RMB 3k;3千元;0.3万元;three thousand yuan;3 000 CNY;3.000,00 yuan",
        "1.5万;15000;一万五千;一万五;1万5千;15k;fifteen thousand",
        "7.5%;7.50 %;百分之七点五;百分之7.5;7.5 percent",
        "12000.75;12,000.75;12000,75;12 000,75;12 000.75;12.000,75;1.200075E+04",
        "八五折;85折;8.5折",
        "$1.5 million;USD 1,500,000;150万美元;$1.5m",
        "2026-03-01;2026/3/1;2026.03.01;2026年3月1日;二〇二六年三月一日;"
        "March 1, 2026;1 Mar 2026;1st of March 2026;01/03/2026",
        "14 days;two weeks;十四天;两周;fourteen (14) calendar days;14-day",
        "12 months;one year;一年;365 天;十二个月",
        "24 hours;1 day;24h;二十四小时",
        "半年;6 个月",
        "17:30;5:30 pm;5:30 P.M.",
        "1.5 kg;1500g;三斤;1.5千克",
        "one hundred and twenty-five;125",
    ],
)
def test_a_value_is_the_same_however_it_is_written(spellings):
    (first,), *others = (
        [value for *_, value in values_in(unicodedata.normalize("NFKC", one))] for one in spellings.split(";")
    )
    assert [len(values) == 1 and first.equals(values[0]) for values in others] == [True] * len(others)


@pytest.mark.parametrize(
    ("one", "other", "difference"),
    [
        ("Refunds over $3,000 need a manual review.", "Refunds over $5,000 need a manual review.", "amount"),
        ("Refunds over $3,000 need a manual review.", "Any refund above 5000 USD must be reviewed by hand.", "amount"),
        ("Shipping is free.", "Shipping costs $5.", "amount"),
        ("Returns are accepted within 30 days.", "We accept returns for up to fourteen days.", "amount"),
        ("Refunds are processed in 3-5 business days.", "Refunds are usually issued in 3-7 business days.", "amount"),
        ("The restocking fee is 15%.", "A restocking fee of 10 percent applies.", "amount"),
        ("Staff get 15 days of annual leave.", "Employees are entitled to 20 days of annual leave.", "amount"),
        ("Passwords must have at least 12 characters.", "Passwords must contain at least 8 characters.", "amount"),
        ("Minimum order: 50 units", "Minimum order: 80 units", "amount"),
        ("The offer ends on March 31, 2026.", "The offer ends on 2026-04-30.", "date"),
        ("Support is open from 9am to 6pm.", "Support is open from 9am to 5pm.", "date"),
        ("The office is closed on Monday.", "The office is closed on Friday.", "date"),
        ("Opened items can be returned.", "Opened items can't be returned.", "negation"),
        ("Gift cards are refundable.", "Gift cards are non-refundable.", "negation"),
        ("Pets are allowed in the office.", "Pets are prohibited in the office.", "negation"),
        ("A receipt is required for a refund.", "No receipt is required for a refund.", "negation"),
        ("The price includes VAT.", "The price excludes VAT.", "negation"),
        ("Q: Can I return a sale item?\nA: Yes.", "Q: Can I return a sale item?\nA: No.", "negation"),
        ("Q: How long is the trial?\nA: 14 days.", "## How long is the trial?\n\n30 days.", "amount"),
        ("1. Keep the box.\n2. Claims close after 60 days.", "- Claims close after 90 days\n- Be polite", "amount"),
        (
            "A customer who has lost the receipt may still ask for a refund within\n30 days at any branch.",
            "A customer who has lost the receipt may still\u00a0ask for a refund within **45** days at any branch.",
            "amount",
        ),
        ("退款金额超过3000元需要人工审核。", "退款金额超过五千元的，须经人工审核。", "amount"),
        ("单笔退款超过 3,000 元需人工审核。", "单笔退款高于 1.5 万元时，必须由人工复核。", "amount"),
        ("订单满99元包邮。", "订单满199元包邮。", "amount"),
        ("运费为10元。", "运费 12 元", "amount"),
        ("自签收之日起七日内可无理由退货。", "顾客自收货之日起15天内可以无理由退货。", "amount"),
        ("会员享受九折优惠。", "会员可享 8.5 折优惠。", "amount"),
        ("试用期为三个月。", "试用期为6个月。", "amount"),
        ("本政策自2026年3月1日起施行。", "本政策自 2026-04-01 起生效。", "date"),
        ("每月15日发放工资。", "每月20号发放工资。", "date"),
        ("已拆封的商品可以退货。", "已拆封商品不得退货。", "negation"),
        ("退款需要主管审批。", "退款无需经理批准。", "negation"),
        ("定制商品支持七天无理由退货。", "定制商品不支持7天无理由退货。", "negation"),
        ("北京地区运费为10元。", "北京地区运费为15元。", "amount"),
    ],
)
def test_a_changed_rule_conflicts_under_another_title(differences, one, other, difference):
    titles = EN if one.isascii() else ZH
    assert differences(titles[0] + one, f"{titles[1]}{other}\n\n## 9\n\nOur founder likes tea.") == [difference]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Refunds over $3,000 need a review.", "Refunds over three thousand dollars need a review."),
        ("A refund takes at most 5 days.", "A refund takes no more than 5 days."),
        ("Pets are not allowed in the office.", "Pets are prohibited in the office."),
        ("Shipping to Canada costs $10 for each parcel.", "Shipping to Mexico costs $15 for each parcel."),
        ("Shipping to Springfield costs $10 for each parcel.", "Shipping to Shelbyville costs $15 for each parcel."),
        ("The kettle costs $30 online.", "The kettle costs $35 in stores."),
        ("The kettle costs $30.", "The kettle costs €28."),
        (
            "The kettle has a warranty of 12 months from delivery.",
            "The toaster has a warranty of 2 years from delivery.",
        ),
        (
            "The battery of the X100 lasts 10 hours on one charge.",
            "The battery of the X200 lasts 12 hours on one charge.",
        ),
        ("The Phone 15 sells for $799 with a contract.", "The Phone 16 sells for $899 with a contract."),
        ("Plan A costs $10 a month for each seat.", "Plan B costs $20 a month for each seat."),
        ("The 128 GB tablet costs $300.", "The 256 GB tablet costs $400."),
        ("Standard shipping takes 5 business days.", "Express shipping takes 2 business days."),
        ("Domestic orders ship in 3 days.", "International orders ship in 10 days."),
        (
            "Orders over $50 get 5% off. Orders over $90 get 9% off.",
            "Orders above $90 get 9% off. Orders over $50 get 5% off.",
        ),
        ("Q: How long does a refund take?\nA: 3 days.", "Q: How long does a repair take?\nA: 9 days."),
        ("1. Keep the original receipt.", "2. Keep the original receipt."),
        ("退款超过3000元需要人工审核。", "退款超过三千元需要人工审核。"),
        ("北京地区的标准运费为每单10元。", "上海地区的标准运费为每单12元。"),
        ("昆山门店的会员年费为100元。", "常熟门店的会员年费为120元。"),
        ("线上渠道电饭煲售价为299元。", "线下渠道电饭煲售价为329元。"),
        ("电饭煲的整机保修期为一年。", "电水壶的整机保修期为两年。"),
        ("小米14售价3999元。", "小米15售价4499元。"),
        ("金卡会员每次消费享受九折优惠。", "银卡会员每次消费享受九五折优惠。"),
        ("A型滤芯每6个月更换一次。", "B型滤芯每12个月更换一次。"),
        ("华东地区：\n\n- 标准运费为10元", "华北地区：\n\n- 标准运费为12元"),
        (
            "本价目表适用于华东地区。\n\n## 运费\n\n标准运费为10元。",
            "本价目表适用于华南地区。\n\n## 运费\n\n标准运费为12元。",
        ),
        ("## Europe\n\nShipping costs $10.", "## Asia\n\nShipping costs $12."),
        ("## Kettle\n\nPrice: $30", "## Toaster\n\nPrice: $45"),
    ],
)
def test_the_same_value_or_another_subject_is_no_conflict(differences, one, other):
    titles = EN if one.isascii() else ZH
    assert differences(titles[0] + one, titles[0] + other) == []


@pytest.mark.parametrize(
    ("one", "other", "conflicts"),
    [
        ("Warranty policy", "Customer FAQ", True),
        ("Terms 2025", "Terms 2026", True),
        ("Policy A", "Policy B", True),
        ("Notice 17", "Notice 18", True),
        ("Warranty terms v1", "Warranty terms v2 (Q3 update)", True),
        ("Buying from us", "Things worth knowing", True),
        ("doc-a1", "doc-b2", True),
        ("Acme warranty policy", "Acme onboarding pack", True),
        ("Kettle FAQ", "Toaster FAQ", False),
        ("电饭煲售后政策", "电水壶售后政策", False),
        ("Warranty (UK)", "Warranty (US)", False),
        ("Online terms", "Wholesale terms", False),
        ("Kettle manual", "Toaster manual", False),
        ("Springfield price list", "Shelbyville price list", False),
        ("X100", "X200", False),
        ("Phone 15", "Phone 16", False),
        ("Plan A", "Plan B", False),
        ("电饭煲说明书", "电水壶说明书", False),
        ("华东价格表", "华北价格表", False),
    ],
)
def test_titles_tell_products_and_regions_apart(differences, one, other, conflicts):
    rule = "# {}\n\nThe limited warranty lasts {} months."
    assert bool(differences(rule.format(one, 12), rule.format(other, 24))) == conflicts


PRICES = ("Item;Region;Price", "Kettle;North;30", "Kettle;South;32", "Toaster;North;45")


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        (sheet("Spring catalogue", "Item;Region;Price", "Kettle;South;35"), ["amount"]),
        (sheet("Sales kit", "No.;Product name;Unit price (USD);Region;Stock", "1;Toaster;$49.00;North;7"), ["amount"]),
        (sheet("Prices", "Region;Item;Price", "North;Kettle;32", "South;Kettle;30"), ["amount", "amount"]),
        (sheet("Prices", "Item;Region;Price;Notes", "Kettle;North;31;new"), ["amount"]),
        (sheet("Prices", "Item;Region;Price", "Toaster;North;45.00", "Kettle;South;32"), []),
        (sheet("Prices", "Item;Region;Price", "Kettle;East;35", "Mixer;North;60"), []),
        (sheet("Prices", "Item;Region;Wholesale price", "Kettle;North;20"), []),
        (sheet("Prices in the west", "Item;Price", "Kettle;35"), []),
    ],
)
def test_rows_are_matched_by_what_names_them(differences, other, expected):
    assert differences(sheet("Prices", *PRICES), other) == expected


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        (("型号;单价（元）", "A-100;1,200"), ("型号;价格", "A-100;1300元"), ["amount"]),
        (("型号;单价（元）", "A-100;30000"), ("型号;单价（万元）", "A-100;3"), []),
        (("SKU;Price", "1001;5"), ("SKU;Price", "1002;6"), []),
        (("SKU;Price", "1001;5"), ("SKU;Price", "1001;6"), ["amount"]),
        (("Item;Size;Price", "Milk;500 ml;2"), ("Item;Size;Price", "Milk;1 L;3"), []),
        (("Item;Price (USD)", "Milk;2"), ("Item;Price (EUR)", "Milk;3"), []),
        (("商品;七天退货", "耳机;支持"), ("商品;七天退货", "耳机;不支持"), ["negation"]),
        (("Item;Returnable", "Earphones;Yes"), ("Item;Returnable", "Earphones;No"), ["negation"]),
        (("Offer;Ends", "Spring sale;2026-03-31"), ("Offer;Ends", "Spring sale;April 30, 2026"), ["date"]),
    ],
)
def test_cells(differences, one, other, expected):
    assert differences(sheet("Prices", *one), sheet("价格表", *other)) == expected


@pytest.mark.parametrize("title", ["黑褐新箭雀鲷", "新加坡鹦嘴鱼", "CHANGE"])
def test_a_short_fact_is_about_what_its_title_names_even_with_a_generic_word_in_that(differences, title):
    assert differences(f"# {title}\n\n体长可达10公分。", "# 银纹笛鲷\n\n体长可达120公分。") == []


def test_two_articles_of_one_law_conflict_only_in_the_very_same_words(differences):
    article = "# 民法典\n\n## 第{}条\n\n{}的撤销权，自知道撤销事由之日起{}内行使。"
    first = article.format("六百六十三", "赠与人", "一年")
    assert differences(first, article.format("六百六十四", "赠与人的继承人", "六个月")) == []
    assert differences(first, article.format("六百六十四", "赠与人", "六个月")) == ["amount"]


def test_one_change_is_found_among_thousands_that_look_alike(differences):
    def manual(odd):
        sections = (f"## Part {n} (K{n})\n\nThe price is ${7 if n == odd else n}.\n\n" for n in range(100, 700))
        rows = (f"Bolt;Depot K{n};{7 if n == odd else n}" for n in range(100, 2000))
        return sheet("Parts", "Item;Depot;Price", *rows) + "\n" + "".join(sections)

    assert differences(manual(odd=650), manual(odd=0)) == ["amount", "amount"]
