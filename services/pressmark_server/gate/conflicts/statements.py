"""A document as the things that it says: its sentences and its tables' rows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from pressmark.v1.content_pb2 import Block, BlockType, ParsedDocument
from pressmark_server.chunk.prose import NUMBERED
from pressmark_server.gate.conflicts import contexts, vocabulary
from pressmark_server.gate.conflicts.contexts import Context, Scopes, narrowed
from pressmark_server.gate.conflicts.phrases import Phrase, read, size
from pressmark_server.gate.conflicts.values import CURRENCIES
from pressmark_server.parse.questions import label_of, sides

# An answer of fewer words says nothing without its question.
_SHORTEST_ANSWER = 3
# No sentence or cell is this long. A longer sentence is read in pieces, and a longer cell only so far.
_LONGEST = 2000
# A line of 60 bytes or more that goes on with no marker was wrapped to fit.
_WRAPPED_BYTES = 60
_NEW_LINE = re.compile(r"\s*(?:[-*+•>|]|[^:：\n]{1,20}[:：]|[A-Z]|$)")
_SENTENCE_END = re.compile(
    r"(?<=[。！？；])|(?<=[!?;])\s|(?<=\.)(?<!\b[A-Z]\.)(?<!\b(?:Mr|Ms|Dr|St|No|vs)\.)"
    r"[\"”')*]*\s+(?=[\"“(*]*[A-Z\u3400-\u9fff])"
)
_BULLET = re.compile(r"[\s>*+•-]*")
_APPLIES = re.compile(
    r"(?:本|以[下上]|this |these |the following ).{0,30}?(?:适用|appl(?:y|ies)|valid)"
    r"|[适仅]|(?:地区|区域|渠道|region|channel|market) ?[:：]",
    re.I,
)
_UNIT = re.compile(r"[万千亿]元|thousands?|millions?|" + "|".join(map(re.escape, sorted(CURRENCIES, key=len)[::-1])))
_UNIT_IN_TEXT = re.compile(rf"(?<![a-z])(?:{_UNIT.pattern})(?=s?(?![a-z]))", re.I)
_NAMING = re.compile(rf"(?<![a-z])(?:{'|'.join(vocabulary.NAMING_COLUMNS.split())})(?![a-z])", re.I)
# The name of a column of remarks, whatever its header.
REMARKS = "(remarks)"


@dataclass(slots=True, eq=False)
class Sentence:
    block: Block
    context: Context
    phrase: Phrase
    # For what follows a semicolon: the first clause.
    opening: Phrase | None
    row = 0


@dataclass(slots=True, eq=False)
class Row:
    block: Block
    context: Context
    # By the words of their headers, from the left.
    cells: dict[str, Phrase]
    # The currency or scale that the header gives for a column.
    units: dict[str, str]
    row: int


Statement = Sentence | Row


def statements(document: ParsedDocument, scopes: Scopes) -> Iterator[Statement]:
    """`scopes` are those of its metadata."""
    top = contexts.of_document(document.title, scopes)
    path: list[str] | None = None
    for block in document.blocks:
        if block.heading_path != path:
            path, context, question = list(block.heading_path), top, ""
            for heading in path:
                context = context.under(heading)
            lead = context
        if block.type == BlockType.BLOCK_TYPE_HEADING:
            question = block.text if block.text.endswith(("?", "？")) else ""
        elif block.table.rows:
            yield from _rows(block, lead)
        elif block.type != BlockType.BLOCK_TYPE_CODE:
            text = block.text
            if block.type == BlockType.BLOCK_TYPE_FAQ:
                question, text = (side.removeprefix(label_of(side)) for side in sides(text))
            elif block.type == BlockType.BLOCK_TYPE_RECORD:
                lead = context.under(text.partition("\n")[0])
            opening = None
            for sentence in _sentences(text):
                phrase = read(sentence)
                if question and size(phrase.words) < _SHORTEST_ANSWER:
                    phrase = read(f"{question[:_LONGEST]} {sentence}")
                if sentence.rstrip("*").endswith((":", "：")) and not phrase.values:
                    lead = context.under(sentence) if phrase.scopes or phrase.names else context
                elif phrase.scopes and _APPLIES.match(sentence):
                    # "These prices apply to the north." holds for the rest of the document.
                    top, context, lead = (_within(one, phrase) for one in (top, context, lead))
                if phrase.words or phrase.values:
                    yield Sentence(block, lead.under(question) if question and phrase.values else lead, phrase, opening)
                opening = (opening or phrase) if sentence.endswith((";", "；")) else None
                question = ""


def _within(context: Context, phrase: Phrase) -> Context:
    return context._replace(scopes=narrowed(context.scopes, phrase.scopes))


def _sentences(text: str) -> Iterator[str]:
    lines: list[list[str]] = []
    for line in text.splitlines():
        is_wrapped = lines and len(lines[-1][-1].encode()) >= _WRAPPED_BYTES
        if is_wrapped and not _NEW_LINE.match(line) and not NUMBERED.match(line):
            lines[-1].append(line)
        else:
            lines.append([line])
    for parts in lines:
        line = "".join(part.strip() + " " * part[-1:].isascii() for part in parts)
        for marker in (_BULLET, NUMBERED):
            line = line[found.end() :] if (found := marker.match(line)) else line
        for sentence in map(str.strip, _SENTENCE_END.split(line)):
            yield from (sentence[start : start + _LONGEST] for start in range(0, len(sentence), _LONGEST))


def _rows(block: Block, context: Context) -> Iterator[Row]:
    table = block.table
    context = context.under(table.title)
    for note in table.notes:
        context = _within(context, read(note))
    header = [[cell.text for cell in row.cells] for row in table.rows[: table.header_row_count]]
    columns: dict[int, str] = {}
    units: dict[str, str] = {}
    naming: set[int] = set()
    for index in range(max(len(row.cells) for row in table.rows)):
        title = " ".join(dict.fromkeys(row[index] for row in header if index < len(row)))
        if title.lower() in vocabulary.SERIAL_COLUMNS.split():
            continue
        name = " ".join(read(_UNIT_IN_TEXT.sub("", title), numbers_are_names=True).words)
        name = REMARKS if title.lower() in vocabulary.REMARK_COLUMNS.split() else name
        name = name if name and name not in units else f"{name}/{index}"
        if not columns or (_NAMING.search(title) and "price" not in name):
            naming.add(index)
        columns[index], units[name] = name, _unit(title) or _unit(" ".join([table.title, *table.notes]))
    cell_phrase = cache(lambda text, is_name: read(text[:_LONGEST], numbers_are_names=is_name))
    for number, row in enumerate(table.rows[table.header_row_count :], table.header_row_count + 1):
        texts = ((index, cell.text) for index, cell in enumerate(row.cells) if index in columns)
        cells = {columns[index]: cell_phrase(text, index in naming) for index, text in texts if text}
        if len(cells) > 1:
            yield Row(block, context, cells, units, number)


def _unit(text: str) -> str:
    return " ".join(sorted({CURRENCIES.get(unit, unit) for unit in _UNIT_IN_TEXT.findall(text.lower())}))
