"""A caller's filter as a query over facets. The index and the records are tested by the same query."""

import math

from google.protobuf.struct_pb2 import Value

from pressmark.v1.search_service_pb2 import Condition, Filter, Range
from pressmark_server.catalog.v1.record_pb2 import Version
from pressmark_server.errors import ServiceError, invalid
from pressmark_server.index import facets
from pressmark_server.index.facets import FIELDS, FORMATS, METADATA, UNLISTED, Facet, Kind
from pressmark_server.storage.cluster import Json

_MAX_DEPTH = 8
# Each makes at most two of the 1,024 clauses that a query may have. The query's words need the rest.
_MAX_PARTS = 64
_MAX_VALUES = 10_000
_TAKES = {Kind.TEXT: "text", Kind.NUMBER: "numbers", Kind.TIME: "a range of times"}


class DocumentFilter:
    def __init__(self, given: Filter) -> None:
        self._parts = self._values = 0
        self.fields: set[str] = set()
        self.query = self._compile(given, depth=1, negated=False)

    def passes(self, document_id: str, version: Version) -> bool:
        return _matches(self.query, facets.record_terms(document_id, version, self.fields))

    def _compile(self, part: Filter, depth: int, *, negated: bool) -> Json:
        self._count_part()
        if depth > _MAX_DEPTH:
            raise _bad(f"it is more than {_MAX_DEPTH} deep")
        kind = part.WhichOneof("kind")
        if kind == "condition":
            return self._condition(part.condition, negated=negated)
        if not kind or not getattr(part, kind).filters:
            raise _bad("each part needs a condition, or at least one filter in all_of, any_of or none_of")
        negated ^= kind == "none_of"
        inner = [self._compile(each, depth + 1, negated=negated) for each in getattr(part, kind).filters]
        return {"bool": {{"all_of": "filter", "any_of": "should", "none_of": "must_not"}[kind]: inner}}

    def _condition(self, condition: Condition, *, negated: bool) -> Json:
        field, test = condition.field, condition.WhichOneof("test")
        is_metadata = field.startswith(METADATA) and field != METADATA
        if not is_metadata and field not in FIELDS:
            raise _bad(f"{field[:80]!r} is not a field; use {METADATA}KEY or one of {', '.join(FIELDS)}")
        if test == "exists" and not condition.exists:
            self._count_part()
            return {"bool": {"must_not": [self._condition(Condition(field=field, exists=True), negated=not negated)]}}
        self.fields.add(field)
        if test == "exists":
            query = {"range": {"facets": {"gte": facets.prefix(field), "lte": facets.prefix(field) + "~"}}}
        elif test == "range":
            query = _range(field, condition.range)
        elif test:
            query = self._one_of(field, [condition.equals] if test == "equals" else list(condition.one_of.values))
        else:
            raise _bad(f"the condition on {field[:80]} needs equals, one_of, range or exists")
        if is_metadata and not negated:
            # The index lets through what it cannot judge, and the record decides. Under a negation, a miss does that.
            return {"bool": {"should": [query, {"terms": {"facets": [UNLISTED]}}]}}
        return query

    def _one_of(self, field: str, values: list[Value]) -> Json:
        self._values += len(values)
        if self._values > _MAX_VALUES:
            raise _bad(f"it has more than {_MAX_VALUES:,} values")
        return {"terms": {"facets": [facets.term(field, _facet(field, value)) for value in values]}}

    def _count_part(self) -> None:
        self._parts += 1
        if self._parts > _MAX_PARTS:
            raise _bad(f"it has more than {_MAX_PARTS} parts; one_of takes many values in one condition")


def _facet(field: str, value: Value) -> Facet:
    kind = value.WhichOneof("kind")
    if kind not in ("string_value", "number_value", "bool_value") or math.isnan(value.number_value):
        raise _bad(f"{field[:80]} can be compared only with text, a number or a boolean")
    given = value.string_value.lower() if field == "format" else getattr(value, kind)
    if field == "format" and given not in FORMATS.values():
        raise _bad(f"the formats are {', '.join(FORMATS.values())}")
    facet = facets.scalar(given)
    _check_kind(field, facet.kind)
    return facet


def _range(field: str, bounds: Range) -> Json:
    lowest, highest, kinds = 0, 2**64 - 1, set()
    for bound, value in bounds.ListFields():
        kind, codes = _bound(field, value)
        kinds.add(kind)
        if bound.name in ("gt", "gte"):
            lowest = max(lowest, codes.stop if bound.name == "gt" else codes.start)
        else:
            highest = min(highest, (codes.start if bound.name == "lt" else codes.stop) - 1)
    if len(kinds) != 1:
        raise _bad(f"the range of {field[:80]} needs at least one bound, and all of one type")
    _check_kind(field, kind)
    first, last = (facets.term(field, Facet(kind, code)) for code in (lowest, highest))
    return {"range": {"facets": {"gte": first, "lte": last}}}


def _bound(field: str, value: Value) -> tuple[Kind, range]:
    if value.HasField("number_value") and not math.isnan(value.number_value):
        code = facets.scalar(value.number_value).code
        return Kind.NUMBER, range(code, code + 1)
    if time := facets.period(value.string_value):
        return Kind.TIME, time
    raise _bad(f"a bound of {field[:80]} must be a number, or a time such as 2026-03-01 or 2026-03-01T09:00:00+08:00")


def _check_kind(field: str, kind: Kind) -> None:
    if FIELDS.get(field, kind) != kind:
        raise _bad(f"{field} takes {_TAKES[FIELDS[field]]}")


def _matches(query: Json, terms: set[str]) -> bool:
    match query:
        case {"terms": {"facets": wanted}}:
            return not terms.isdisjoint(wanted)
        case {"range": {"facets": bounds}}:
            return any(bounds["gte"] <= term <= bounds["lte"] for term in terms)
        case {"bool": {"filter": parts}}:
            return all(_matches(part, terms) for part in parts)
        case {"bool": {"should": parts}}:
            return any(_matches(part, terms) for part in parts)
    return not any(_matches(part, terms) for part in query["bool"]["must_not"])


def _bad(why: str) -> ServiceError:
    return invalid(f"filter: {why}")
