import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from pressmark import at_rest, ingest_request
from pressmark_server.index.codes import codes


def publish(client, documents):
    requests = [
        ingest_request(name, text.encode(), filename="f.md", allow="support") for name, text in documents.items()
    ]
    for result in reversed(client.ingest_many(requests)):
        assert at_rest(client.wait(result.job))


def first(client, query, **options):
    return client.search(query, **options).hits[0]


@pytest.mark.parametrize(
    ("spellings", "code"),
    [
        (["S-42", "s42", "Ｓ－４２", "S‑42", "型号S-42的", "S_42."], "s42"),
        (["第十二条", "第12条", "第十二條", "第 12 条", "第１２条"], "12条"),
        (["3000", "3,000", "$3,000.00", "三千元", "0.3万", "3千元", "3000/month"], "3000"),
        (["5000000", "500万", "5百万", "0.5千万", "五百万元"], "5000000"),
        (["3千克", "3 kg"], "3"),
        (["30 days", "30-day", "三十天"], "30"),
        (["clause 3.10", "3.10."], "3.10"),
    ],
)
def test_a_code_has_one_spelling(spellings, code):
    assert [codes(spelling) for spelling in spellings] == [[code]] * len(spellings)


@given(st.text("零〇一二两三九十百千万亿", min_size=1, max_size=9))
@example("亿二")
def test_any_run_of_numerals_is_read(numerals):
    assert len(codes(f"第{numerals}条，一{numerals}元")) == 2


def test_near_codes_stay_apart_and_words_are_no_codes():
    near = [
        "S-42",
        "S-42B",
        "XS-42",
        "S-420",
        "AB-1-23",
        "AB-12-3",
        "3.1",
        "3.10",
        "第十二条",
        "第二十二条",
        "第十二章",
    ]
    assert len({code for each in near for code in codes(each)}) == len(near)
    assert codes("well-known e-mail 2015年 一般 万一") == []


def test_an_exact_product_code_beats_a_near_one_with_better_words(client):
    models = {
        f"S-{n}": f"# Kettle S-{n}\n\nThe warranty period of the kettle is {n % 5 + 1} years." for n in range(130)
    }
    publish(client, models | {"S-42": "# Kettle S-42\n\nWe repair it free of charge for eighteen months."})
    for query in ("What is the warranty period of the kettle S-42?", "s42 warranty", "Ｓ－４２ 保修多久", "S-42"):
        assert first(client, query).document_id == "S-42", query
    assert first(client, "What is the warranty period of the kettle S-43?").document_id == "S-43"


def test_a_clause_beats_its_neighbours_and_those_that_cite_it(client):
    clauses = {
        "第二条": "本办法适用于全体员工。",
        "第十二条": "差旅费凭发票报销。",
        "第十三条": "违反本办法第十二条规定的，给予警告。",
        "第二十二条": "本办法的内容由财务部规定和解释。",
        "第一百一十二条": "本办法自发布之日起施行。",
    }
    publish(client, {"r": "# 报销办法\n\n" + "".join(f"## {name}\n\n{text}\n\n" for name, text in clauses.items())})
    for query in ("报销办法第十二条规定了什么内容？", "第12条", "報銷辦法第十二條"):
        assert first(client, query).chunk.text == clauses["第十二条"], query


def test_an_amount_is_found_however_it_is_written(client):
    amounts = {"300": "300", "3000": "3,000", "30000": "3万", "5000": "五千"}
    publish(client, {name: f"# 退款\n\n金额为{amount}元的退款需要人工审核。" for name, amount in amounts.items()})
    for name in amounts:
        assert first(client, f"{name} 元退款需要人工审核吗？").document_id == name
    assert first(client, "三千元的退款").document_id == "3000"


@pytest.mark.parametrize(
    ("written", "asked"),
    [("發票與報銷", "发票"), ("发票与报销", "報銷"), ("ＶＰＮ access", "vpn"), ("Café hours", "cafe")],
)
def test_keywords_match_across_scripts_widths_and_accents(client, written, asked):
    publish(client, {"wanted": written, "other": "Parking 停车"})
    hits = client.search(asked, mode="keyword").hits
    assert [hit.document_id for hit in hits] == ["wanted"]


def test_a_chance_keyword_does_not_outrank_the_answer_in_another_language(client):
    publish(
        client,
        {
            "leave": "# Annual leave\n\nEach employee gets fifteen days of paid holiday a year.",
            "printer": "# Printers\n\nThe HR printer on the third floor needs a badge.",
        },
    )
    assert first(client, "请问 HR，员工每年可以休多少天带薪年假？").document_id == "leave"


def test_one_minimum_relevance_tells_answers_from_their_absence(client):
    publish(
        client,
        {
            "refunds": "# Refunds\n\nA refund is paid to the original card within five working days of the return.",
            "leave": "# 年假\n\n员工入职满一年后，每年享有十五天带薪年假。",
        },
    )
    answers = {"How long does a refund take?": "refunds", "员工每年有几天年假？": "leave", "退款几天到账？": "refunds"}
    for query, wanted in answers.items():
        assert [hit.document_id for hit in client.search(query, min_relevance=0.3).hits] == [wanted], query
    for query in ("What is the capital of France?", "明天北京的天气怎么样？", "how to reset the router password"):
        assert not client.search(query, min_relevance=0.3).hits, query
