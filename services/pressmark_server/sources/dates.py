"""Dates as people write them, in English or Chinese."""

import re
import threading
import unicodedata
from datetime import datetime
from functools import lru_cache
from zoneinfo import ZoneInfo

from google.protobuf.timestamp_pb2 import Timestamp

from pressmark.v1.document_pb2 import Validity
from pressmark_server.catalog.record import seconds
from pressmark_server.errors import invalid

_CHINESE_HOUR = re.compile(r"\s*(\d{1,2})[时点](?:(\d{1,2})分?)?")
_YEAR_FIRST = re.compile(r"(\d{4})\D{0,3}?(\d{1,2})")
# A year outside these is a slip of the pen, or digits that are no date.
_YEARS = range(1900, 2200)
# dateparser keeps its settings and dictionaries in objects that all its parsers share and change.
_ONE_AT_A_TIME = threading.Lock()


class UnclearDate(ValueError):
    """Its message goes on from "the date ...", and does not quote it."""


def read_date(text: str, time_zone: str) -> Timestamp:
    """A date with no time is the start of that day. One with no offset is in `time_zone`."""
    with _ONE_AT_A_TIME:
        time, stamp = _read(text), Timestamp()
    stamp.FromDatetime(time if time.tzinfo else time.replace(tzinfo=ZoneInfo(time_zone)))
    return stamp


def resolve_dates(validity: Validity, time_zone: str) -> None:
    """Turns a caller's bare dates into times."""
    for end in ("effective", "expire"):
        if text := getattr(validity, f"{end}_date"):
            if validity.HasField("effective_time" if end == "effective" else "expire_time"):
                raise invalid(f"labels.validity has both {end}_date and {end}_time; give one")
            try:
                getattr(validity, f"{end}_time").CopyFrom(read_date(text, time_zone))
            except UnclearDate as problem:
                raise invalid(f"labels.validity.{end}_date {problem}") from None
            setattr(validity, f"{end}_date", "")
    both = validity.HasField("effective_time") and validity.HasField("expire_time")
    if both and seconds(validity.expire_time) <= seconds(validity.effective_time):
        raise invalid("labels.validity must expire after it takes effect")


@lru_cache(1024)
def _read(text: str) -> datetime:
    # Together they take half a second to import.
    from cn2an import transform
    from dateparser.date import DateDataParser

    text = transform(unicodedata.normalize("NFKC", text).strip().replace("○", "〇"), "cn2an").replace("号", "日")
    text = _CHINESE_HOUR.sub(lambda hour: f" {hour[1]}:{hour[2] or 0:0>2}", text)
    if re.search(r"\bCST\b", text, re.IGNORECASE):
        raise UnclearDate("names CST, which is a zone in China and one in America; write an offset such as +08:00")
    year_first = _YEAR_FIRST.match(text)
    settings = {"STRICT_PARSING": True, "PARSERS": ["absolute-time", "no-spaces-time"]}
    readings = {
        DateDataParser(["en", "zh"], settings={**settings, "DATE_ORDER": order}).get_date_data(text).date_obj
        for order in (["YMD"] if year_first else ["YMD", "DMY", "MDY"])
    }
    times: list[datetime] = [time for time in readings if time and time.year in _YEARS]
    # dateparser reads 2027-13-01 as the 13th of January.
    if not times or (year_first and text[4:5] in "-/.年" and times[0].month != int(year_first[2])):
        raise UnclearDate(f"is not a whole, real date before the year {_YEARS.stop}; write it like 2027-03-01")
    if len(times) > 1:
        raise UnclearDate(
            "is ambiguous, since its day, month and year can be read in two orders; write it like 2027-03-01"
        )
    return times[0]
