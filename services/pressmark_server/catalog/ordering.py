"""Which of two revisions is the newer, by their source's version rule."""

import re
import unicodedata
from itertools import zip_longest

from google.protobuf.timestamp_pb2 import Timestamp

from pressmark.v1.source_pb2 import VersionRule
from pressmark_server.catalog.record import seconds
from pressmark_server.catalog.v1.record_pb2 import Version

# As long as a caller's label may be.
LABEL_CHARACTERS = 256
_PART = re.compile(r"\d+|[a-z]+|[^\W\da-z_]+")
_CHINESE_NUMERAL = re.compile("[一二三四五六七八九十]")
# Words that say no more than "this is a version" or "this is a date".
_FILLER = re.compile(
    r"\b(?:version|ver|v|revision|rev|release|edition)(?![a-z])|(?<=\d)(?:st|nd|rd|th)\b|版本?|[第年月日]"
)
# Stages before a release, the earliest first.
_STAGES = {"draft": -4, "草案": -4, "草稿": -4, "alpha": -3, "beta": -2, "rc": -1}


def stated_label(version: Version) -> str:
    """The caller's version label, else the file's."""
    return version.given_label or version.stated.version_label or version.parsed.summary.metadata.get("version", "")


def stated_time(version: Version) -> Timestamp | None:
    """The caller's effective time, else the file's. After a Rollback, that of the revision which it brought back."""
    validity = version.revision.labels.validity
    if validity.HasField("effective_time"):
        return validity.effective_time
    stamp = version.rolled_back_date if version.HasField("rolled_back_date") else version.stated.effective_time
    return stamp if stamp.ByteSize() else None


def fetch_time(version: Version) -> Timestamp:
    revision = version.revision
    return revision.fetch_time if revision.HasField("fetch_time") else revision.create_time


def needs_the_file(version: Version) -> bool:
    """Whether its rule orders revisions by something that may be known only after parsing."""
    return version.policy.version_rule in (VersionRule.VERSION_RULE_LABEL, VersionRule.VERSION_RULE_EFFECTIVE_DATE)


def is_ranked(version: Version, rule: VersionRule.ValueType) -> bool:
    """Whether its place is known, or its file has nothing more to say."""
    given = version.given_label if rule == VersionRule.VERSION_RULE_LABEL else stated_time(version)
    return bool(given) or version.HasField("stated")


def is_older(version: Version, other: Version) -> bool:
    """False if that is not known. A Rollback is asked for by name, so it is never too old."""
    rule = version.policy.version_rule
    if not rule or version.HasField("rolled_back_date"):
        return False
    if rule == VersionRule.VERSION_RULE_FETCH_TIME:
        return version.revision.HasField("fetch_time") and seconds(fetch_time(version)) < seconds(fetch_time(other))
    if rule == VersionRule.VERSION_RULE_EFFECTIVE_DATE:
        own, others = stated_time(version), stated_time(other)
        if own is None or others is None:
            return False
        if own != others:
            return seconds(own) < seconds(others)
    return compare_labels(stated_label(version), stated_label(other)) == -1


def compare_labels(one: str, other: str) -> int | None:
    """-1, 0 or 1, as people order labels: 2.9 < 2.10 = V2.10.0, and 2027-A < 2027-B. None if they have no order."""
    ours, theirs = _parts(one), _parts(other)
    if not (ours and theirs):
        return 0 if one == other else None
    for left, right in zip_longest(ours, theirs):
        if left != right and (left or right):
            return _compare_parts(left, right)
    return 0


def _compare_parts(left: int | str | None, right: int | str | None) -> int | None:
    """A stage comes before all else. Single letters count among themselves, but "spring" and "autumn" do not."""
    numbers = [part if isinstance(part, int) else 0 for part in (left, right)]
    words = [part if isinstance(part, str) else "" for part in (left, right)]
    if not any(words) or min(numbers) < 0:
        return -1 if numbers[0] < numbers[1] else 1
    if any(numbers) or not all(re.fullmatch("[a-z]?", word) for word in words):
        return None
    return -1 if words[0] < words[1] else 1


def _parts(label: str) -> list[int | str]:
    label = unicodedata.normalize("NFKC", label[:LABEL_CHARACTERS]).casefold()
    if _CHINESE_NUMERAL.search(label):
        from cn2an import transform  # It takes a quarter of a second to import.

        label = transform(label, "cn2an")
    words = _PART.findall(_FILLER.sub(" ", label))
    return [int(word) if word.isdecimal() else _STAGES.get(word, word) for word in words]
