"""A model's name: one string that says where the model is and fixes its vectors. docs/models.md has the forms."""

import re
from pathlib import PurePath
from typing import Literal, Self
from urllib.parse import parse_qsl, urlencode

from pydantic import BaseModel, Field, ValidationError

from pressmark_server.errors import invalid

Pooling = Literal["cls", "mean", "max", "last"]

_ON_HUB = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*@[0-9a-f]{40}")
_AT_ENDPOINT = re.compile(r"endpoint:([^/]+)/.+")


class ModelName(BaseModel, frozen=True, extra="forbid"):
    """`PLACE?option=value&...`. An option that is left out is read from the model's own files."""

    place: str
    pooling: Pooling | None = None
    query_prefix: str | None = None
    document_prefix: str | None = None
    window: int | None = Field(default=None, ge=64)
    file: str | None = Field(default=None, pattern=r"\.(onnx|xml)$")
    tokenizer: str | None = None
    exact: bool | None = None
    dimension: int | None = Field(default=None, gt=0)
    digest: str | None = None

    @classmethod
    def parse(cls, name: str) -> Self:
        place, _, options = name.strip().partition("?")
        if not (_ON_HUB.fullmatch(place) or _AT_ENDPOINT.fullmatch(place) or PurePath(place).is_absolute()):
            raise invalid(
                "a model is named repository@commit (all 40 digits, so that its vectors never change), "
                "by the absolute path of a folder, or endpoint:NAME/MODEL"
            )
        try:
            return cls.model_validate(dict(parse_qsl(options, keep_blank_values=True)) | {"place": place})
        except ValidationError as error:
            first = error.errors()[0]
            raise invalid(f"the model's option {first['loc'][0]} is wrong: {first['msg']}") from None

    def __str__(self) -> str:
        options = urlencode(self.model_dump(exclude={"place"}, exclude_none=True), safe=":/@")
        return f"{self.place}?{options}" if options else self.place

    @property
    def is_folder(self) -> bool:
        return PurePath(self.place).is_absolute()

    @property
    def endpoint(self) -> str:
        """The name that its endpoint has in the settings, if it is at one."""
        return found[1] if (found := _AT_ENDPOINT.fullmatch(self.place)) else ""

    @property
    def remote(self) -> str:
        """The name that it has at its endpoint."""
        return self.place.partition("/")[2]
