import json

import pytest

from pressmark.v1.content_pb2 import BlockType, SourceType, Verdict

ROWS = [
    '{"sku": "007", "price": 1.10, "tags": ["a", "b"], "size": {"cm": 3}, "note": null}',
    '{"名称": "滤芯", "ok": true}',
]


@pytest.mark.parametrize(
    ("filename", "text"),
    [("a.json", f"[{', '.join(ROWS)}]"), ("a.jsonl", "\r\n\r\n".join(ROWS)), ("export", "\n".join(ROWS) + "\n")],
)
def test_each_record_is_a_block_with_its_field_names(published, filename, text):
    document = published(filename, text)
    assert document.source_type == SourceType.SOURCE_TYPE_RECORDS
    assert [(block.type, block.location.record, block.text) for block in document.blocks] == [
        (BlockType.BLOCK_TYPE_RECORD, 1, "sku: 007\nprice: 1.10\ntags: a, b\nsize.cm: 3"),
        (BlockType.BLOCK_TYPE_RECORD, 2, "名称: 滤芯\nok: true"),
    ]


def test_terms_beside_a_list_head_its_records(published):
    document = published("rates.json", '{"currency": "EUR", "rates": [{"zone": "N", "fee": 3}, {"zone": "S"}]}')
    assert [(block.heading_path, block.text) for block in document.blocks[1:]] == [
        (["currency: EUR"], "rates.zone: N\nrates.fee: 3"),
        (["currency: EUR"], "rates.zone: S"),
    ]
    assert document.title == "rates"


def test_one_row_with_an_object_in_it_is_one_record(texts):
    assert texts("a.json", '{"sku": "A", "price": {"amount": 3}}') == ["sku: A\nprice.amount: 3"]


def test_secrets_in_settings_are_withheld(published):
    settings = {"db": {"host": "db1", "adminPassword": "hunter2"}, "login": {"require_password": True, "max_tokens": 5}}
    document = published("a.json", json.dumps(settings))
    assert [block.text for block in document.blocks] == [
        "db.host: db1\ndb.adminPassword: [SECRET]",
        "login.require_password: true\nlogin.max_tokens: 5",
    ]
    assert document.content_withheld


def test_secret_beside_a_list_is_withheld_too(published):
    document = published("a.json", '{"api_key": "hunter2", "hosts": [{"name": "db1"}]}')
    assert ("hunter2" in str(document), document.content_withheld) == (False, True)


def test_padding_and_colour_codes_are_not_text(texts):
    assert texts("a.json", json.dumps({"a": "\x1b[32mJose\u0301\x1b[0m\0\0"})) == ["a: José"]


def test_repeated_name_and_half_a_character_lose_nothing_else(texts):
    assert texts("a.json", r'{"a": 1, "a": 2, "b\ud800": {"c": "x\ud800"}}') == ["a: 1, 2\nb?.c: x?"]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ('{"a": 1}\n{"a": 2}\n{"a": }', "Line 3"),
        ("[]", "no text"),
        ("[" * 300 + "]" * 300, "limit"),
        ("[" * 99_999, "limit"),
    ],
    ids=range(4),
)
def test_bad_json_is_refused_with_the_cause(parse, text, why):
    response = parse("a.jsonl", text)
    assert response.verdict == Verdict.VERDICT_REJECT
    assert why in response.document.findings[0].message


@pytest.mark.parametrize("text", ["[1] A footnote.", "[1]\n[2]\nTwo footnotes.", "{name} is a placeholder."])
def test_prose_that_opens_like_json_is_text(published, text):
    assert published("a.txt", text).source_type == SourceType.SOURCE_TYPE_TEXT


@pytest.mark.parametrize(
    ("filename", "text"),
    [
        ("a.jsonl", '{"Ticket ID": 7, "requester": "Ada", "said": "It leaks."}'),
        ("a.json", '{"customerName": "Ada", "messages": [{"who": 1, "said": "It leaks."}]}'),
        ("a.csv", "工单号,客户姓名,问题\n7,王小明,漏水\n8,李芳,异响"),
    ],
)
def test_tickets_without_a_mapping_are_held(parse, filename, text):
    findings = parse(filename, text).document.findings
    assert [(found.kind, found.holds) for found in findings] == [("unmapped_tickets", True)]


def test_records_inside_an_answer_are_each_a_block(texts):
    answer = '{"code": 0, "msg": "ok", "data": {"currency": "CNY", "list": [{"sku": "A"}, {"sku": "B"}]}}'
    assert texts("a.json", answer) == ["code: 0; msg: ok; data.currency: CNY", "data.list.sku: A", "data.list.sku: B"]


def test_rows_get_the_names_of_their_columns(texts):
    answer = '{"columns": ["sku", "price"], "rows": [["A", 1], ["B", 2]]}'
    assert texts("a.json", answer) == ["rows.sku: A\nrows.price: 1", "rows.sku: B\nrows.price: 2"]


def test_password_in_a_url_is_withheld(published):
    document = published("a.json", '{"database": "postgres://app:hunter2@db.example/shop"}')
    assert document.blocks[0].text == "database: postgres://app:[SECRET]@db.example/shop"
    assert document.content_withheld
