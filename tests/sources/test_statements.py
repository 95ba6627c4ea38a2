"""Dates and versions as files and people give them. The cases are made up and model-labelled."""

import pytest

from pressmark_server.catalog.ordering import compare_labels
from pressmark_server.parse.pipeline import parse_file
from pressmark_server.sources.dates import UnclearDate, read_date
from pressmark_server.sources.statements import read_statements

MARCH_13 = "2027-03-12T16:00:00Z"
BODY = "\n\nA refund above 3000 needs a review.\n"


def stated(text, filename="r.md"):
    return read_statements(parse_file(filename, text.encode()).document, "Asia/Shanghai")


@pytest.mark.parametrize(
    "spelling",
    [
        "2027-03-13",
        "2027/3/13",
        "2027.03.13",
        "20270313",
        "2027年3月13日",
        "2027 年 03 月 13 日",
        "2027年3月13号",
        "二〇二七年三月十三日",
        "二○二七年三月十三日",
        "２０２７－０３－１３",
        "March 13, 2027",
        "13 March 2027",
        "13th of March 2027",
        "MAR. 13 2027",
        "13-Mar-2027",
        "13/03/2027",
        "3/13/2027",
        "13.03.2027",
        "2027-03-13 00:00:00",
        "2027-03-12T16:00:00Z",
        "2027年3月13日零时",
    ],
)
def test_a_date_is_the_same_however_it_is_written(spelling):
    assert read_date(spelling, "Asia/Shanghai").ToJsonString() == MARCH_13
    for text in (
        f"# Refunds\n\neffective date: {spelling}{BODY}",
        f"# Refunds\n\nAll staff（生效日期：{spelling}）{BODY}",
    ):
        assert stated(text).effective_time.ToJsonString() == MARCH_13


def test_a_time_of_day_counts_and_a_zone_keeps_its_summer_time():
    assert read_date("2027年3月13日8时30分", "Asia/Shanghai").ToJsonString() == "2027-03-13T00:30:00Z"
    assert read_date("2027-07-01", "America/New_York").ToJsonString() == "2027-07-01T04:00:00Z"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("03/04/2027", "day, month and year"),
        ("27-03-01", "day, month and year"),
        ("2027-03-01 08:00 CST", "China"),
        *(
            (text, "not a whole")
            for text in ("2027-13-01", "2027-02-30", "2027年3月", "March 1", "tomorrow", "12345678")
        ),
    ],
)
def test_an_unclear_date_gets_its_cause(text, cause):
    with pytest.raises(UnclearDate, match=cause):
        read_date(text, "UTC")
    found = stated(f"# Refunds\n\nEffective: {text}{BODY}")
    assert (cause in found.date_problem, found.HasField("effective_time")) == (True, False)


@pytest.mark.parametrize(
    ("text", "filename"),
    [
        (f"---\nversion: V2.1\neffective_date: 2027-03-13\n---\n# Refunds{BODY}", "r.md"),
        (f"# 退款规则\n\n版本号：V2.1\n生效日期：2027年3月13日起{BODY}", "r.md"),
        (f"# 退款规则\n\n客服部 版本：V2.1 实施日期：2027.3.13{BODY}", "r.md"),
        (f"# Refunds\n\n**Version V2.1** | Effective March 13, 2027{BODY}", "r.md"),
        (
            f"# Refunds\n\n| Field | Value |\n|---|---|\n| Revision | V2.1 |\n| Effective date | 13 Mar 2027 |{BODY}",
            "r.md",
        ),
        (f"# 退款办法\n\n| 版本号 | 生效日期 | 编制 |\n|-|-|-|\n| V2.1 | 2027.3.13 | 周 |{BODY}", "r.md"),
        (f"# Refunds\n\n| Doc. No. | Revision | Effective |\n|-|-|-|\n| CS-7 | V2.1 | 13 Mar 2027 |{BODY}", "r.md"),
        (f"# 退款办法\n\n版本：V2.1{BODY * 30}\n第九条 本办法自二〇二七年三月十三日起施行。", "r.md"),
        (f"Refunds (Version: V2.1){BODY}\nThis refund policy takes effect on 13 March 2027.", "r.txt"),
        ("运费价格表（版本：V2.1）\n生效日期：2027/3/13\n地区,首重\n华东,8\n华北,10\n", "r.csv"),
        ("运费价格表（版本：V2.1）;\n生效日期;2027/3/13\n;\n地区;首重\n华东;8\n华北;10\n", "r.csv"),
    ],
)
def test_a_file_gives_its_version_and_date(text, filename):
    found = stated(text, filename)
    assert (found.version_label, found.effective_time.ToJsonString()) == ("V2.1", MARCH_13)


@pytest.mark.parametrize(
    "text",
    [
        "# Refunds\n\nThe old rule, which was effective 2020-01-01, needed app version 3.2 or later.",
        "# 退款\n\n《电子商务法》自2019年1月1日起施行，请使用版本 3.2 以上的应用。",
        "# Prices\n\n| Item | Version | Effective date |\n|---|---|---|\n| Tea | 2 | 2027-03-13 |",
        f"# Refunds\n\ndate: 2027-03-13{BODY}",
    ],
)
def test_other_dates_and_versions_are_not_the_file_s_own(text):
    assert stated(text).ByteSize() == 0


def test_two_different_dates_are_not_chosen_between():
    found = stated(f"# Refunds\n\nFor staff (effective 2027-03-13){BODY}\nThis policy is effective from 2027-04-01.")
    assert ("more than once" in found.date_problem, found.date_location.line) == (True, 3)


@pytest.mark.parametrize(
    "labels",
    [
        "2.9 < 2.10 < 2.10.1 < 3 < 10",
        "V2 = v2 = 2 = 2.0 = Version 2 = Rev.2 = 第2版 = 第二版 = Ｖ２ = 2nd edition",
        "2027-A < 2027-b < 2027-D < 2028",
        "A < B",
        "1.9 < 2.0-draft < 2.0 alpha < 2.0-rc1 < 2.0-rc2 < 2.0 < 2.0a < 2.1",
        "2027-3-9 < 2027-03-10 = 2027年3月10日",
        "2027 Q1 < 2027 Q2",
        "第九版 < 第十版 < 第十一版",
    ],
)
def test_labels_are_in_the_order_that_people_expect(labels):
    ranked = [(rank, label) for rank, same in enumerate(labels.split(" < ")) for label in same.split(" = ")]
    for rank, label in ranked:
        assert [compare_labels(label, other) for _, other in ranked] == [(rank > n) - (rank < n) for n, _ in ranked]


@pytest.mark.parametrize(("one", "other"), [("2027 spring", "2027 autumn"), ("final", "2"), ("2", ""), ("A", "1")])
def test_some_labels_have_no_order(one, other):
    assert compare_labels(one, other) is compare_labels(other, one) is None
