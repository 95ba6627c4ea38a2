"""Protobuf's enum values as plain words: JOB_STATE_NEEDS_REVIEW is "needs_review"."""

from functools import cache
from typing import Any, Protocol, TypeVar

_Value = TypeVar("_Value", bound=int)


class _Enum(Protocol[_Value]):
    def __hash__(self) -> int: ...

    def Name(self, number: _Value) -> str: ...

    def items(self) -> list[tuple[str, _Value]]: ...


def word(enum: _Enum[_Value], value: _Value, space: str = "_") -> str:
    """`space` stands between its parts."""
    return enum.Name(value).removeprefix(_prefix(enum)).lower().replace("_", space)


def by_word(enum: _Enum[_Value], space: str = "_") -> dict[str, _Value]:
    """All of its values but the unspecified one."""
    return {word(enum, value, space): value for _, value in enum.items() if value}


@cache
def _prefix(enum: _Enum[Any]) -> str:
    """`buf lint` sees to it that the first value is PREFIX_UNSPECIFIED."""
    return enum.items()[0][0].removesuffix("UNSPECIFIED")
