"""Personal data that is still in a ticket's text."""

from collections.abc import Iterable

from pressmark_server.parse.redaction import personal_data_in


def kinds_in(text: str) -> list[str]:
    return personal_data_in(text)


def named(kinds: Iterable[str]) -> str:
    return ", ".join(kind.replace("_", " ") for kind in kinds)
