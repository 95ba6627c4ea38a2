"""The console's words in each language, which are in the folder `words`, and the reader's way of writing times."""

import tomllib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, tzinfo
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from aiohttp import web
from google.protobuf.message import Message
from google.protobuf.timestamp_pb2 import Timestamp

from pressmark.v1.content_pb2 import Location

LANGUAGES = ("en", "zh")
_PLACES = ("attachment", "sheet", "cell_range", "page", "slide", "record", "message", "line", "paragraph")


@cache
def catalogue(language: str) -> dict[str, str]:
    """By dotted keys."""

    def entries(table: dict[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
        for key, value in table.items():
            yield from entries(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]

    return dict(entries(tomllib.loads((Path(__file__).parent / "words" / f"{language}.toml").read_text("utf-8")), ""))


@dataclass(frozen=True)
class Words:
    language: str
    zone: tzinfo

    @classmethod
    def of(cls, request: web.Request) -> "Words":
        """The script sets both cookies."""
        language = request.cookies.get("pressmark-language") or request.headers.get("Accept-Language", "")[:2].lower()
        zone: tzinfo = UTC
        with suppress(ZoneInfoNotFoundError, ValueError, OSError):
            zone = ZoneInfo(unquote(request.cookies.get("pressmark-zone", "")))
        return cls(language if language in LANGUAGES else "en", zone)

    def __call__(self, key: str, **values: object) -> str:
        """An entry "one|several" is chosen from by the value `count`."""
        forms = catalogue(self.language)[key].split("|")
        return forms[0 if values.get("count") == 1 else -1].format(**values)

    def get(self, key: str, otherwise: str = "") -> str:
        """For keys made of a code, which a newer worker may have written."""
        return catalogue(self.language).get(key, otherwise)

    def enum(self, message: Message, field: str) -> str:
        return self(enum_name(message, field))

    def time(self, stamp: Timestamp) -> str:
        return _written(stamp, self.zone)

    def day(self, stamp: Timestamp, zone: str) -> str:
        return _written(stamp, ZoneInfo(zone))[:10]

    def finding(self, kind: str, part: str = "title") -> str:
        return self.get(f"finding.{kind}.{part}", kind if part == "title" else "")

    def place(self, location: Location) -> str:
        return " · ".join(self(f"place.{name}", at=at) for name in _PLACES if (at := getattr(location, name)))


def enum_name(message: Message, field: str) -> str:
    """Such as "JOB_STATE_READY", which is also its key in the catalogues."""
    enum = message.DESCRIPTOR.fields_by_name[field].enum_type
    assert enum is not None
    return str(enum.values_by_number[getattr(message, field)].name)


def _written(stamp: Timestamp, zone: tzinfo) -> str:
    """Empty if it is unset."""
    moment = stamp.ToDatetime(UTC)
    # The last moment of the year 9999, which some give for "never", has no date in a zone to the east.
    with suppress(OverflowError):
        moment = moment.astimezone(zone)
    return moment.isoformat(" ")[:16] if stamp.seconds else ""
