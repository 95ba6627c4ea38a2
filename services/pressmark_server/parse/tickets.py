"""Support tickets, in the documented JSON form or as an export with a field mapping. They are always held."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import islice
from typing import NamedTuple

from pressmark.v1.content_pb2 import Block, BlockType, Location, ParsedDocument, QualityFlag, SourceType, SpeakerRole
from pressmark.v1.parse_service_pb2 import TicketFields
from pressmark_server.parse import delimited, rejection
from pressmark_server.parse.json_values import Value, as_text, entries, leaves, words_of
from pressmark_server.parse.outline import heading
from pressmark_server.parse.redaction import Redactor
from pressmark_server.parse.removals import withhold
from pressmark_server.parse.ticket_fields import MESSAGES, ROLES, TICKET_ID, personal_kind, usual_fields

_YES, _NO = {"true", "yes", "y", "1", "是"}, {"false", "no", "n", "0", "否"}
# Room for a title and a few lines about the export.
_HEADER_WITHIN_ROWS = 10
_PRIVATE = re.compile(r"(?:internal|private)(?: note| comment| only)?|note|仅?内部(?:备注|可见)?", re.I)
_PRIVATE_OPENING = re.compile(
    rf"[\[【(（](?:{_PRIVATE.pattern})(?<![(\[]note)[\]】)）]|(?:内部备注|internal note)[:：]", re.I
)
_INTERNAL = SpeakerRole.SPEAKER_ROLE_INTERNAL_NOTE


class _Row:
    """An object's fields by their names however spelled, those inside others too."""

    def __init__(self, source: dict[str, Value]) -> None:
        self.source = source
        self.fields = dict(self._within(source, ""))

    def _within(self, source: dict[str, Value], above: str) -> Iterator[tuple[str, tuple[str, Value]]]:
        for key, value in source.items():
            yield (name := words_of(f"{above} {key}")), (as_text(key), value)
            if isinstance(value, dict):
                yield from self._within(value, name)

    def field(self, name: str) -> tuple[str, Value]:
        """Its name as the file spells it, and its value."""
        return self.fields.get(words_of(name), ("", None)) if name else ("", None)

    def text(self, name: str) -> str:
        return as_text(self.field(name)[1])

    def rows(self, name: str) -> list["_Row"]:
        return _rows(self.field(name)[1])


class _Message(NamedTuple):
    role: SpeakerRole.ValueType
    label: str
    text: str


def are_tickets(value: Value) -> bool:
    """Whether JSON is in the documented form: one ticket, or a list of them."""
    return any(_is_ticket(row) for row in _ticket_rows([value], MESSAGES)[:1])


def _is_ticket(row: _Row) -> bool:
    fields = _usual(row)
    messages = row.rows(fields.messages)
    roles = {ROLES.get(words_of(message.text(fields.role))) for message in messages}
    known = not row.fields.keys().isdisjoint(TICKET_ID) or roles & {SpeakerRole.SPEAKER_ROLE_AGENT, _INTERNAL}
    says_customer = any(message.text(fields.role).lower() in ("customer", "客户") for message in messages)
    return bool(known or says_customer) and any(roles) and any(message.text(fields.text) for message in messages)


def read(text: str) -> ParsedDocument:
    rows = _ticket_rows([entry.value for entry in entries(text)], MESSAGES)
    return _document([([row], _usual(row)) for row in rows])


def read_export(text: str, fields: TicketFields) -> ParsedDocument:
    """`text` is JSON, JSON Lines or CSV."""
    if re.match(r"\s*(?:\{|\[\s*[{\]])", text):
        rows = _ticket_rows([entry.value for entry in entries(text)], [fields.messages])
    else:
        rows = _table_rows(text, fields)
    _check_mapping(rows, fields)
    tickets: dict[str | int, list[_Row]] = {}
    for number, row in enumerate(rows):
        tickets.setdefault(row.text(fields.id) or number, []).append(row)
    return _document([(ticket, fields) for ticket in tickets.values()])


def _rows(value: Value) -> list[_Row]:
    return [_Row(item) for item in (value if isinstance(value, list) else [value]) if isinstance(item, dict)]


def _ticket_rows(values: list[Value], messages: Iterable[str]) -> list[_Row]:
    """An API's answer wraps the tickets in an object, as {"tickets": [...], "count": 2}."""
    rows = [row for value in values for row in _rows(value)]
    if len(rows) == 1 and not any(rows[0].rows(name) for name in messages):
        wrapped = (rows[0].rows(name) for name in ("tickets", "ticket", "data", "results", "items", "records", "工单"))
        return next(filter(None, wrapped), rows)
    return rows


def _table_rows(text: str, fields: TicketFields) -> list[_Row]:
    """The header is the row, and the separator the one, that gives the most of the mapping's names."""
    wanted = set(map(words_of, _named(fields)))

    def lines(separator: str) -> Iterator[list[str]]:
        rows = csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        return (values for values in rows if any(map(str.strip, values)))

    headers = (
        (len(wanted.intersection(map(words_of, values))), -top, separator)
        for separator in delimited.SEPARATORS
        for top, values in enumerate(islice(lines(separator), _HEADER_WITHIN_ROWS))
    )
    _, top, separator = max(headers, default=(0, 0, ","))
    header, *rows = list(islice(lines(separator), -top, None)) or [[]]
    if any(any(map(str.strip, values[len(header) :])) for values in rows):
        raise rejection.unreadable(
            "A row has more cells than the header, so its text could be taken for another speaker's.",
            "Put quotation marks around each value that holds the separator.",
        )
    return [_Row(dict(zip(header, values, strict=False))) for values in rows]


def _named(fields: TicketFields) -> list[str]:
    values = (value for field, value in fields.ListFields() if field.name != "roles")
    return [name for value in values for name in ([value] if isinstance(value, str) else value)]


def _check_mapping(rows: list[_Row], fields: TicketFields) -> None:
    """A misspelt name would leave personal data or internal notes in the text."""
    present = {name for row in rows for part in (row, *row.rows(fields.messages)) for name in part.fields}
    if rows and (missing := [name for name in _named(fields) if words_of(name) not in present]):
        raise rejection.unreadable(
            f"The ticket field mapping names fields that the file does not have: {', '.join(missing)}.",
            "Correct the mapping.",
        )


def _usual(row: _Row) -> TicketFields:
    messages = (message for name in MESSAGES for message in row.rows(name))
    return usual_fields(row.fields, (name for message in messages for name in message.fields))


def _document(tickets: list[tuple[list[_Row], TicketFields]]) -> ParsedDocument:
    document = ParsedDocument(source_type=SourceType.SOURCE_TYPE_TICKET)
    removed: Counter[str] = Counter()
    shared: dict[str, str] = {}
    for number, (rows, fields) in enumerate(tickets, 1):
        redactor = Redactor(_personal_values(rows, fields), removed)
        facts = _facts(rows, fields, redactor)
        shared = facts if number == 1 else dict(shared.items() & facts.items())
        title = redactor.redact(_first(rows, fields.title)) or facts.get("ticket_id", "")
        blocks = [heading(title, 1)]
        if len(tickets) == 1:
            document.title = blocks[0].text
        elif facts:
            lines = "\n".join(f"{name}: {value}" for name, value in facts.items())
            blocks.append(Block(type=BlockType.BLOCK_TYPE_RECORD, text=lines))
        if said := list(_message_blocks(_messages(rows, fields), redactor, removed)):
            for block in blocks + said:
                block.location.record = number
            document.blocks.extend(blocks + said)
    document.metadata.update(shared)
    for kind, count in sorted(removed.items()):
        withhold(document, kind, count)
    # Even where nothing recurred in the text, the original has the customer's own fields.
    document.content_withheld = True
    document.findings.add(
        kind="ticket",
        holds=True,
        message="A ticket is always held, because redaction can miss personal data.",
        next_action="Read the redacted text, and approve it if it names no person and gives no private detail.",
    )
    if unknown := removed["message_of_unknown_role"]:
        document.findings.add(
            kind="unknown_role",
            message=f"Messages whose role is not known were left out, as they may be internal notes: {unknown}.",
            next_action="Use the documented roles, or give the others in the field mapping's `roles`.",
        )
    return document


def _first(rows: list[_Row], name: str) -> str:
    return next(filter(None, (row.text(name) for row in rows)), "")


def _facts(rows: list[_Row], fields: TicketFields, redactor: Redactor) -> dict[str, str]:
    """Where each row is a message, the last one that gives a value is the latest."""
    facts = {"ticket_id": _first(rows, fields.id)}
    for name in ("type", "outcome", "confirmed", "faq_candidate"):
        value = _first(rows[::-1], getattr(fields, name))
        facts[name] = "true" if value.lower() in _YES else "false" if value.lower() in _NO else redactor.redact(value)
    return {name: value for name, value in facts.items() if value}


def _message_rows(row: _Row, fields: TicketFields) -> list[_Row]:
    return row.rows(fields.messages) if fields.messages else [row] if fields.text else []


def _personal_values(rows: list[_Row], fields: TicketFields) -> Iterator[tuple[str, str]]:
    """Those that the mapping names, and those whose field's name gives them away."""
    spoken = {words_of(name) for name in (*fields.customer, *fields.agent, fields.text, fields.role, fields.title)}
    mapped = {"name": [*fields.names, fields.author], "address": fields.addresses, "identifier": fields.identifiers}
    for row in rows:
        for kind, names in mapped.items():
            for part in (row, *row.rows(fields.messages)):
                values = (value for name in names for _, value in leaves(part.field(name)[1]))
                yield from ((kind, value) for value in values if words_of(value) not in ROLES)
        for name, value in leaves(row.source):
            if (found := personal_kind(name)) and words_of(name) not in spoken and words_of(value) not in ROLES:
                yield found, value


def _messages(rows: list[_Row], fields: TicketFields) -> list[_Message]:
    """In the order of a ticket's life. What every row of a ticket repeats is given once."""
    roles = ROLES | {words_of(word): role for word, role in fields.roles.items()}
    listed = []
    for message in (message for row in rows for message in _message_rows(row, fields)):
        label = message.text(fields.role)
        role = roles.get(words_of(label), SpeakerRole.SPEAKER_ROLE_UNSPECIFIED)
        listed.append(_Message(_INTERNAL if _is_private(message, fields) else role, label, message.text(fields.text)))
    opening, closing = (
        dict.fromkeys(
            _Message(SpeakerRole.Value(f"SPEAKER_ROLE_{role.upper()}"), row.field(name)[0], row.text(name))
            for row in rows
            for role in part
            for name in getattr(fields, role)
        )
        for part in (("customer", "agent"), ("internal_note", "action", "conclusion"))
    )
    texts = {message.text for message in listed}
    before, after = ([message for message in part if message.text not in texts] for part in (opening, closing))
    return [message for message in (*before, *listed, *after) if message.text]


def _is_private(message: _Row, fields: TicketFields) -> bool:
    flagged = any(message.text(name).lower() in _YES for name in ("internal", "private", "is internal", "is private"))
    kinds = (words_of(message.text(name)) for name in ("visibility", "type", "kind", "channel", "类型", "可见性"))
    labelled = any(map(_PRIVATE.fullmatch, kinds)) or _PRIVATE_OPENING.match(message.text(fields.text))
    return flagged or bool(labelled) or message.text(fields.public or "public").lower() in _NO


def _message_blocks(messages: list[_Message], redactor: Redactor, removed: Counter[str]) -> Iterator[Block]:
    for number, (role, label, text) in enumerate(messages, 1):
        if role in (_INTERNAL, SpeakerRole.SPEAKER_ROLE_UNSPECIFIED):
            removed["internal_note" if role else "message_of_unknown_role"] += 1
            continue
        redacted = redactor.redact(text)
        yield Block(
            type=BlockType.BLOCK_TYPE_MESSAGE,
            text=f"{label}: {redacted}",
            speaker_role=role,
            location=Location(message=number),
            quality_flags=[QualityFlag.QUALITY_FLAG_REDACTED] if redacted != text else [],
        )
