"""Writing filters: `{"category": "refund"}`, or `(Meta("price") >= 100) & ~Field("format").one_of(["csv"])`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, TypeAlias

from google.protobuf.struct_pb2 import ListValue, Value

from pressmark._requests import _invalid
from pressmark.v1.search_service_pb2 import Condition, Filter, Filters, Range

Scalar: TypeAlias = str | float | bool | date
Where: TypeAlias = "Check | Filter | Mapping[str, Any]"
"""A mapping asks for all of its metadata keys. A list stands for any of its items, and None for an absent key."""


@dataclass(frozen=True)
class Check:
    """Combine tests, with each other or with mappings, by `&`, `|` and `~`."""

    filter: Filter

    def __and__(self, other: Where) -> "Check":
        return Check(_group("all_of", [self, other]))

    def __or__(self, other: Where) -> "Check":
        return Check(_group("any_of", [self, other]))

    def __invert__(self) -> "Check":
        return Check(Filter(none_of=Filters(filters=[self.filter])))

    def __bool__(self) -> bool:
        raise TypeError("write & for and, | for or and ~ for not, with each comparison in parentheses")

    __rand__, __ror__ = __and__, __or__


class Field:
    """Something that every document can have, such as "document_id", "format" or "effective_time"."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __eq__(self, value: Scalar) -> Check:  # type: ignore[override]
        return self.between(value, value) if isinstance(value, date) else self._test(equals=_value(value))

    def __ne__(self, value: Scalar) -> Check:  # type: ignore[override]
        return ~(self == value)

    def __gt__(self, bound: Scalar) -> Check:
        return self._test(range=Range(gt=_value(bound)))

    def __ge__(self, bound: Scalar) -> Check:
        return self._test(range=Range(gte=_value(bound)))

    def __lt__(self, bound: Scalar) -> Check:
        return self._test(range=Range(lt=_value(bound)))

    def __le__(self, bound: Scalar) -> Check:
        return self._test(range=Range(lte=_value(bound)))

    def between(self, lowest: Scalar, highest: Scalar) -> Check:
        """Both ends count."""
        return self._test(range=Range(gte=_value(lowest), lte=_value(highest)))

    def one_of(self, values: Iterable[Scalar]) -> Check:
        listed = [values] if isinstance(values, str) else list(values)
        if any(isinstance(value, date) for value in listed):
            return Check(_group("any_of", [self == value for value in listed]))
        return self._test(one_of=ListValue(values=map(_value, listed)))

    def exists(self) -> Check:
        return self._test(exists=True)

    def _test(self, **test: Any) -> Check:
        return Check(Filter(condition=Condition(field=self._name, **test)))


class Meta(Field):
    """A metadata key. Dots lead to nested keys."""

    def __init__(self, key: str) -> None:
        super().__init__(f"metadata.{key}")


def as_filter(where: "Where | None") -> Filter | None:
    """None if it asks for nothing."""
    if where is None or isinstance(where, Filter):
        return where
    if isinstance(where, Check):
        return where.filter
    if not isinstance(where, Mapping):
        raise _invalid(f"a filter is a mapping or a test of Meta or Field, not {type(where).__name__}")
    return _group("all_of", [_entry(key, value) for key, value in where.items()]) if where else None


def _entry(key: str, value: Any) -> Where:
    if value is None:
        return ~Meta(key).exists()
    if isinstance(value, Mapping):
        if not value or any(str(inner).startswith("$") for inner in value):
            raise _invalid(f'the filter on {key} needs a value; write a comparison as Meta("{key}") >= 3')
        return {f"{key}.{inner}": each for inner, each in value.items()}
    return Meta(key).one_of(value) if isinstance(value, list | tuple | set | frozenset) else Meta(key) == value


def _group(kind: str, parts: Iterable[Where]) -> Filter:
    """Flat, so that a long chain of `&` is not a deep filter."""
    filters: list[Filter] = []
    for part in map(as_filter, parts):
        if part is not None:
            filters += getattr(part, kind).filters or [part]
        elif kind == "any_of":
            raise _invalid("an empty mapping cannot be one side of |")
    group = Filter()
    getattr(group, kind).filters.extend(filters)
    return group


def _value(value: Scalar) -> Value:
    if isinstance(value, datetime) and value.tzinfo is None:
        raise _invalid("a time in a filter needs a time zone")
    if isinstance(value, bool):
        return Value(bool_value=value)
    if isinstance(value, int | float):
        return Value(number_value=value)
    if isinstance(value, str | date):
        return Value(string_value=value if isinstance(value, str) else value.isoformat())
    raise _invalid(f"a filter compares with text, a number, a boolean or a date, not {type(value).__name__}")
