import json

import openpyxl
import pytest

from pressmark.v1.evaluation_service_pb2 import Question
from pressmark_server.errors import ServiceError
from pressmark_server.evaluation.question_files import read_questions

EXPECTED = [
    Question(question="退款需要审核吗？", relevant={"refunds.md": 1, "1001": 1}, evidence=["超过 2000 元，需要审核"]),
    Question(question="Fees, taxes?", relevant={"Fees, 2026.pdf": 1}),
]
LINES = [
    {"question": "退款需要审核吗？", "relevant": {"refunds.md": 1, "1001": 1}, "evidence": ["超过 2000 元，需要审核"]},
    {"question": "Fees, taxes?", "relevant": ["Fees, 2026.pdf"], "evidence": "", "owner": "Li"},
]
CSV = (
    "question,document,evidence\n"
    '退款需要审核吗？,"refunds.md, 1001",超过 2000 元，需要审核\n"Fees, taxes?","Fees, 2026.pdf",\n'
)
TYPED = (
    "客服测试问题\r\n\r\n序号;问题（必填）;相关文档;原文;备注\r\n"
    "1;退款需要审核吗？;refunds.md;超过 2000 元，需要审核;\r\n"
    ";;1001;;\r\n;;;;\r\n2; Fees, taxes? ;Fees, 2026.pdf;;待定\r\n3;;;;\r\n"
)


@pytest.fixture
def read(tmp_path):
    def read(content, encoding="utf-8"):
        is_json = content.startswith(("{", "["))
        (path := tmp_path / ("questions.jsonl" if is_json else "q.csv")).write_bytes(content.encode(encoding))
        return read_questions(tmp_path if is_json else path)

    return read


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        ("\n\n".join(json.dumps(line, ensure_ascii=False) for line in LINES), "utf-8-sig"),
        (json.dumps(LINES, indent=2), "utf-8"),
        (CSV, "utf-8"),
        (CSV.replace("question,document", "Question ,Document IDs"), "utf-16"),
        (TYPED, "gb18030"),
        (TYPED.replace(";", "\t"), "utf-8"),
    ],
)
def test_every_form_gives_the_same_questions(read, content, encoding):
    assert read(content, encoding) == EXPECTED


def test_a_workbook_is_read_from_each_visible_sheet_that_has_a_header(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["How to fill this in"])
    for name, rows in {
        "Refunds": [["退款需要审核吗？", "refunds.md\n", "超过 2000 元，需要审核"], [None, 1001]],
        "Fees": [["Fees, taxes?", "Fees, 2026.pdf"]],
        "Old": [["Gone?", "old.md"]],
    }.items():
        sheet = book.create_sheet(name)
        for row in [["Support questions"], [], ["Query", "Expected document", "Quote"], *rows]:
            sheet.append(row)
    book["Old"].sheet_state = "hidden"
    book.save(tmp_path / "q.xlsx")
    assert read_questions(tmp_path / "q.xlsx") == EXPECTED


def test_grades_and_several_ids_in_a_cell(read):
    [question] = read('question,document,grade\nFees?,"a\nb；c",2.0\nFees?,d,\n')
    assert question.relevant == {"a": 2, "b": 2, "c": 2, "d": 1}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "empty"),
        ("question,document\n", "no questions"),
        ("question,answer\nFees?,None\n", "no row names the columns"),
        ("question,document\nFees?,a\nTaxes?,\n", "row 3 names no document"),
        ("question,document\n,a\n", "row 2 has no question"),
        ("question,document\nFees, taxes?,a\n", "row 2 has more cells"),
        ('question,document\n"Fees?,a\nTaxes?,b\n', "row 2 has a quoted value"),
        ("question,document,grade\nFees?,a,high\n", "row 2 has a grade"),
        ('{"question": "Fees?", "relevant": {"a": 1}}\n{"question": ', "line 2 is not valid JSON"),
        ('{"question": "Fees?", "relevant": {"a": 0}}', "question 1 names no document"),
        ('{"question": "Fees?", "relevant": {"a": "high"}}', "question 1 is not of the form"),
    ],
)
def test_a_file_that_cannot_be_read_says_where(read, content, words):
    with pytest.raises(ServiceError, match=words):
        read(content)
