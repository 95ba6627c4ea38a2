"""Questions from a file: JSON Lines, or a table as people type it. docs/evaluation.md has the forms."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from io import BytesIO, StringIO
from pathlib import Path

from google.protobuf.json_format import ParseDict, ParseError
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from pressmark.v1.evaluation_service_pb2 import Question
from pressmark_server.errors import invalid
from pressmark_server.evaluation.measures import flaw, letters
from pressmark_server.parse.delimited import SEPARATORS
from pressmark_server.parse.identify import identify
from pressmark_server.parse.rejection import Rejection

_IN_A_FOLDER = "questions.jsonl"
# A column's name is compared by its letters alone, and may carry a remark in brackets or a number.
_COLUMNS = {
    "question": re.compile(r"(test|user)?(questions?|query|queries)|(测试|測試|用户)?(问题|問題|提问|问句|查询)"),
    "document": re.compile(
        r"relevant|(relevant|expected|source)?(doc|document|file)s?(ids?|names?|paths?)?"
        r"|(相关|相關|期望|预期|来源|目标)?(文档|文檔|文件)(id|名|名称|编号|路径)?"
    ),
    "evidence": re.compile(r"(expected)?(evidence|quotes?|passages?)|证据|證據|依据|原文|引文"),
    "grade": re.compile(r"grade|relevance|相关度|相关性|相關度"),
}
_REMARK = re.compile(r"[(（].*[)）]|\d+\s*$")
# An id may hold a comma, but not right after a file's suffix.
_BETWEEN_IDS = re.compile(
    r"\s*[\r\n;；|]\s*|(?<=\.[A-Za-z]{2})[,，、]|(?<=\.[A-Za-z]{3})[,，、]|(?<=\.[A-Za-z]{4})[,，、]"
)

_Rows = Iterable[Sequence[str]]


def read_questions(path: Path) -> list[Question]:
    path = path / _IN_A_FOLDER if path.is_dir() else path
    try:
        content = path.read_bytes()
        _, source = identify(".csv", content)
        if isinstance(source, bytes):
            questions = _from_tables(_sheets(content))
        elif path.suffix.lower() in (".json", ".jsonl") or source.lstrip().startswith('{"'):
            questions = _from_json(source)
        else:
            questions = _from_tables(_readings(source))
    except OSError as error:
        raise invalid(f"{path} cannot be read: {error.strerror}") from None
    except Rejection as rejection:
        raise invalid(f"{rejection.finding.message} {rejection.finding.next_action}") from None
    except CalamineError:
        raise invalid("the file is neither JSON Lines, CSV nor a workbook") from None
    if not questions:
        raise invalid("the file has no questions")
    return questions


def _from_json(text: str) -> list[Question]:
    """One object after another, on one line each or not, or a list of them."""
    questions, position, decoder = list[Question](), 0, json.JSONDecoder()
    while following := re.compile(r"\S").search(text, position):
        try:
            value, position = decoder.raw_decode(text, following.start())
        except json.JSONDecodeError as error:
            raise invalid(f"line {error.lineno} is not valid JSON: {error.msg}") from None
        for each in value if isinstance(value, list) else [value]:
            questions.append(_from_object(each, f"question {len(questions) + 1}"))
    return questions


def _from_object(value: object, where: str) -> Question:
    fields = {key.strip().lower(): field for key, field in value.items()} if isinstance(value, dict) else {}
    if isinstance(relevant := fields.get("relevant"), str | list):
        fields["relevant"] = dict.fromkeys(map(str, [relevant] if isinstance(relevant, str) else relevant), 1)
    if isinstance(fields.get("evidence"), str):
        fields["evidence"] = [fields["evidence"]] if fields["evidence"] else []
    try:
        return _sound(ParseDict(fields, Question(), ignore_unknown_fields=True), where)
    except ParseError:
        form = '{"question": TEXT, "relevant": {ID: WHOLE NUMBER}, "evidence": [TEXT]}'
        raise invalid(f"{where} is not of the form {form}") from None


def _sheets(content: bytes) -> Iterator[_Rows]:
    book = CalamineWorkbook.from_filelike(BytesIO(content))
    for sheet in book.sheets_metadata:
        if sheet.visible == SheetVisibleEnum.Visible:
            rows = book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(skip_empty_area=False)
            # A workbook holds the id 1001 as 1001.0.
            yield [[str(cell).removesuffix(".0" if isinstance(cell, float) else "") for cell in row] for row in rows]


def _readings(text: str) -> Iterator[_Rows]:
    """The text split by each separator. Only the right one gives a header."""
    for separator in SEPARATORS:
        yield csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)


def _from_tables(tables: Iterable[_Rows]) -> list[Question]:
    found = [questions for rows in tables if (questions := _from_table(rows)) is not None]
    if not found:
        raise invalid('no row names the columns "question" and "document" (or 问题 and 文档)')
    return [question for questions in found for question in questions]


def _from_table(rows: _Rows) -> list[Question] | None:
    """None if it has no header. Rows with the same question, or with none under a merged cell, are one question."""
    header: list[str] = []
    questions: dict[str, tuple[int, Question]] = {}
    text, number = "", 0
    try:
        for number, row in enumerate(rows, 1):
            if {"question", "document"} <= set(kinds := [_kind(cell) for cell in row]):
                header = kinds
            elif header and any((cells := _cells(header, row, number)).values()):
                text = next(iter(cells["question"]), text)
                _add(questions.setdefault(text, (number, Question(question=text)))[1], cells, number)
    except csv.Error:
        if header:
            raise invalid(f"row {number + 1} has a quoted value that does not end where its cell does") from None
    return [_sound(question, f"row {first}") for first, question in questions.values()] if header else None


def _kind(name: str) -> str:
    bare = letters(_REMARK.sub("", name))
    return next((kind for kind, names in _COLUMNS.items() if names.fullmatch(bare)), "")


def _cells(header: list[str], row: Sequence[str], number: int) -> dict[str, list[str]]:
    if any(cell.strip() for cell in row[len(header) :]):
        raise invalid(f"row {number} has more cells than the header; put a value that holds the separator in quotes")
    filled = [(kind, cell.strip()) for kind, cell in zip(header, row, strict=False) if cell.strip()]
    return {wanted: [cell for kind, cell in filled if kind == wanted] for wanted in _COLUMNS}


def _add(question: Question, cells: dict[str, list[str]], number: int) -> None:
    grade = _grade(next(iter(cells["grade"]), "1"), number)
    for document in (document.strip() for cell in cells["document"] for document in _BETWEEN_IDS.split(cell)):
        if document:
            question.relevant[document] = grade
    question.evidence.extend(cells["evidence"])


def _grade(cell: str, number: int) -> int:
    with suppress(ValueError):
        if (grade := float(cell.replace(",", "."))).is_integer() and abs(grade) < 2**31:
            return int(grade)
    raise invalid(f"row {number} has a grade that is not a whole number")


def _sound(question: Question, where: str) -> Question:
    if problem := flaw(question):
        raise invalid(f"{where} {problem}")
    return question
