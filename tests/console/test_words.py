import re
from pathlib import Path
from string import Formatter

import pytest

import pressmark_server
from pressmark.v1 import (
    connector_pb2,
    content_pb2,
    document_pb2,
    document_service_pb2,
    errors_pb2,
    job_pb2,
    report_service_pb2,
    review_service_pb2,
    search_service_pb2,
    source_pb2,
)
from pressmark_server.console.wording import catalogue
from pressmark_server.parse.ocr.concerns import Flaw, Stake
from pressmark_server.parse.pdf.triage import Fault

SERVER = Path(pressmark_server.__file__).parent
ENGLISH, CHINESE = catalogue("en"), catalogue("zh")
HAN = re.compile(r"[\u4e00-\u9fff]")
ENUMS = [
    job_pb2.JobState,
    job_pb2.JobKind,
    job_pb2.Standing,
    job_pb2.TraceStep,
    errors_pb2.ErrorReason,
    document_pb2.Authority,
    document_service_pb2.RollbackAccess,
    content_pb2.SpeakerRole,
    connector_pb2.SyncState,
    source_pb2.Preset,
    source_pb2.ReviewPolicy,
    source_pb2.VersionRule,
    report_service_pb2.Interval,
    report_service_pb2.Dimension,
    review_service_pb2.SuggestedAction,
    search_service_pb2.Fate,
]


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name} - {"count"}


def test_both_languages_have_the_same_keys_and_placeholders():
    assert {key: placeholders(text) for key, text in ENGLISH.items()} == {
        key: placeholders(text) for key, text in CHINESE.items()
    }


def test_every_key_that_the_code_spells_out_is_there():
    sections = "|".join({key.partition(".")[0] for key in ENGLISH if "." in key})
    code = "".join(file.read_text() for file in (SERVER / "console").rglob("*") if file.suffix in (".py", ".html"))
    keys = set(re.findall(rf"""["']((?:{sections})\.\w+)["']""", code))
    assert len(keys) > 200
    assert {key for key in keys if not key.endswith(".html")} <= ENGLISH.keys()


@pytest.mark.parametrize("enum", ENUMS, ids=lambda enum: enum.DESCRIPTOR.name)
def test_every_state_has_chinese_words(enum):
    keys = [name for name, number in enum.items() if number]
    if enum is job_pb2.Standing:
        keys += [f"why.{name}{part}" for name in keys for part in ("", "_hint")]
    if enum in (search_service_pb2.Fate, review_service_pb2.SuggestedAction):
        keys += [f"{name}_hint" for name in keys]
    assert [key for key in keys if not HAN.search(CHINESE.get(key, ""))] == []


def test_every_kind_of_finding_has_chinese_words():
    """A kind is written as `kind=` or `KIND =`, or stands just before its message, or comes from one of three enums."""
    code = "".join(
        file.read_text() for part in ("parse", "gate", "catalog", "index") for file in (SERVER / part).rglob("*.py")
    )
    kinds = {
        *re.findall(r'(?:\bkind=|\bKIND = )"([a-z_]+)"', code),
        *re.findall(r'\(\s*(?:document,\s*)?"([a-z]+_[a-z_]+)",\s*(?:message\b|f?"[A-Z{][^"]* [^"]*")', code),
        *(f"doubtful_{stake.name.lower()}" for stake in Stake),
        *(f"scan_{flaw.name.lower()}" for flaw in Flaw),
        *(f"{fault.name.lower()}_page" for fault in Fault),
        "doubtful_table",
        "failed_table",
    }
    assert {"conflict", "garbled_text", "missing_date", "uncomputed_formula"} <= kinds
    keys = [f"finding.{kind}.{part}" for kind in sorted(kinds) for part in ("title", "advice")]
    assert [key for key in keys if not HAN.search(CHINESE.get(key, ""))] == []


def test_the_browsers_language_is_used_until_one_is_chosen(olga):
    olga.headers["Accept-Language"] = "zh-TW,zh;q=0.9,en;q=0.8"
    assert "没有待审核的文档" in olga.text("/review")
    olga.cookies.set("pressmark-language", "en")
    assert "Nothing is waiting for you" in olga.text("/review")
