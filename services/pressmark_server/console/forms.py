"""Reading what a person typed into a form, or what a link's query holds."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from aiohttp import web

from pressmark.v1.document_pb2 import Access

ACCESS_LISTS = ("allow", "deny", "allow_users", "deny_users")


class BadField(Exception):
    """Names a message in the catalogues."""

    def __init__(self, key: str, **values: object) -> None:
        super().__init__(key)
        self.key, self.values = key, values


class Form:
    def __init__(self, fields: Mapping[str, object]) -> None:
        self.fields = fields

    @classmethod
    async def posted(cls, request: web.Request) -> "Form":
        if request.content_type != "application/x-www-form-urlencoded":
            raise web.HTTPUnsupportedMediaType
        try:
            return cls(await request.post())
        except (ValueError, LookupError):
            raise BadField("error.unreadable_form") from None

    def exact(self, name: str) -> str:
        """For an id, whose spaces count."""
        return str(self.fields.get(name, "")).encode(errors="replace").decode()

    def text(self, name: str) -> str:
        return self.exact(name).replace("\r\n", "\n").strip()

    def names(self, name: str) -> list[str]:
        """One a line, because the name of a group may hold commas."""
        return [line.strip() for line in self.text(name).split("\n") if line.strip()]

    def number(self, name: str) -> int:
        """0 if it was left empty."""
        text = unicodedata.normalize("NFKC", self.text(name))
        if not re.fullmatch(r"[0-9]{0,9}", text):
            raise BadField("error.not_a_number")
        return int(text or 0)

    def choice(self, name: str) -> Any:
        """The number of an enum's value. The API checks it."""
        return self.number(name)

    def changed(self, *names: str) -> bool:
        """Whether any differs from what the page showed, which is in its hidden twin."""
        return any(self.text(name) != self.text(f"was_{name}") for name in names)

    def access(self, prefix: str = "") -> Access | None:
        lists = {name: names for name in ACCESS_LISTS if (names := self.names(prefix + name))}
        return Access(**lists) if lists else None
