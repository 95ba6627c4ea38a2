"""The quality report. Its past is written straight into the log, since no call can be dated back."""

import math
import random
import time
from collections import Counter
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo

import pytest
from opensearchpy import OpenSearch, helpers

from pressmark import Dimension, ErrorReason, Interval, InvalidRequestError, Job, JobKind, JobState, Measure, TraceStep
from pressmark_server.catalog import history, log
from pressmark_server.catalog.record import document_key
from pressmark_server.reports import alerts

MARCH = datetime(2026, 3, 1, tzinfo=UTC)


@pytest.fixture
def past(server, opensearch_url, tenant):
    """Logs uploads at a time: so many of each fate, which is "ok", "failed" or a step that holds."""
    numbers = count()

    def entry(when, source, fate):
        name = str(next(numbers))
        job = Job(id=f"{document_key(tenant, name)}-1", kind=JobKind.JOB_KIND_INGEST, document_id=name)
        job.source_id, job.state = source, JobState.JOB_STATE_READY
        job.create_time.FromDatetime(when)
        if fate == "failed":
            job.state, job.error.reason = JobState.JOB_STATE_FAILED, ErrorReason.ERROR_REASON_UNREADABLE_FILE
        else:
            for step in ["parsed"] if fate == "ok" else ["parsed", fate]:
                history.mark(job, TraceStep.Value(f"TRACE_STEP_{step.upper()}"), when.timestamp())
        return {"_index": f"{server.index_prefix}-log", "_id": job.id, "_source": log.stored(tenant, job, time.time())}

    with closing(OpenSearch(opensearch_url, timeout=60)) as opensearch:
        yield lambda when, source="", **fates: helpers.bulk(
            opensearch, [entry(when, source, fate) for fate in Counter(fates).elements()]
        )


def test_real_files_are_grouped_with_their_denominators(admin, put):
    put("zh", "# 退款\n\n## 毛利（仅内部使用）\n\n退款三天到账，超过三千元需要人工审核。")
    put("en", "Refunds take three days.")
    put("broken", "%PDF-1.7 and nothing more", filename="Broken.PDF")
    report = admin.get_quality_report()
    groups = {(group.dimension, group.value): group.counts for group in report.groups}
    version = next(group.value for group in report.groups if group.dimension == Dimension.DIMENSION_PARSER_VERSION)
    assert {key: (each.files, each.failed, each.held) for key, each in groups.items()} == {
        (Dimension.DIMENSION_FORMAT, "markdown"): (2, 0, 1),
        (Dimension.DIMENSION_FORMAT, "pdf"): (1, 1, 0),
        (Dimension.DIMENSION_SOURCE, ""): (3, 1, 1),
        (Dimension.DIMENSION_LANGUAGE, "zh"): (1, 0, 1),
        (Dimension.DIMENSION_LANGUAGE, "en"): (1, 0, 0),
        (Dimension.DIMENSION_LANGUAGE, ""): (1, 1, 0),
        (Dimension.DIMENSION_PARSER_VERSION, version): (3, 1, 1),
    }
    whole = report.overall
    assert (whole.counts.failures, whole.counts.findings["internal_only"]) == ({"unreadable_file": 1}, 1)
    assert version and len(whole.periods) == 30 and not report.alerts


@pytest.mark.parametrize(
    ("zone", "interval", "expected"),
    [
        ("UTC", Interval.INTERVAL_DAY, {"03-08 00:00": 1, "03-09 00:00": 2}),
        (" asia/shanghai", Interval.INTERVAL_DAY, {"03-09 00:00": 3}),
        # Clocks there go forward on the 8th, so that day ends at 04:00 UTC.
        ("America/New_York", Interval.INTERVAL_DAY, {"03-08 00:00": 2, "03-09 00:00": 1}),
        ("America/New_York", Interval.INTERVAL_WEEK, {"03-02 00:00": 2, "03-09 00:00": 1}),
        ("America/New_York", Interval.INTERVAL_MONTH, {"03-01 00:00": 3}),
        ("Asia/Kathmandu", Interval.INTERVAL_HOUR, {"03-08 22:00": 1, "03-09 09:00": 1, "03-09 10:00": 1}),
    ],
)
def test_periods_follow_the_callers_calendar(admin, past, zone, interval, expected):
    for day, hour, minute in [(8, 17, 0), (9, 3, 59), (9, 4, 15)]:
        past(MARCH.replace(day=day, hour=hour, minute=minute), ok=1)
    stretch = {"start_time": MARCH.replace(day=7), "end_time": MARCH.replace(day=11)}
    report = admin.get_quality_report(time_zone=zone, interval=interval, **stretch)
    local = ZoneInfo(report.time_zone)
    found = {f"{each.start_time.ToDatetime(local):%m-%d %H:%M}": each.counts.files for each in report.overall.periods}
    assert {start: files for start, files in found.items() if files} == expected


def test_a_jump_alerts_but_a_change_of_review_policy_or_a_small_sample_does_not(admin, past):
    today = MARCH + timedelta(days=20)
    for source in ("scans", "prices", "faq"):
        past(MARCH, source, ok=97, failed=3)
    past(today, "scans", ok=18, failed=12)
    past(today, "prices", held_by_policy=30)
    past(today, "faq", failed=4)
    report = admin.get_quality_report(
        start_time=today, end_time=today + timedelta(days=1), dimensions=[Dimension.DIMENSION_SOURCE]
    )
    assert (report.overall.counts.files, len(report.overall.periods)) == (64, 1)
    assert {
        (alert.value, alert.measure, alert.start_time.ToDatetime(UTC), alert.message) for alert in report.alerts
    } == {
        ("", Measure.MEASURE_FAILED, today, "16 of 64 files failed (25%), against 9 of 300 before (3%)."),
        (
            "scans",
            Measure.MEASURE_FAILED,
            today,
            "12 of 30 files with source scans failed (40%), against 3 of 100 before (3%).",
        ),
    }


def test_the_p_value_is_fishers():
    [(number, alert)] = alerts.jumps(
        {-3: Counter({"files": 100, "findings:garbled": 3}), 0: Counter({"files": 30, "findings:garbled": 12})}
    )
    exact = sum(math.comb(30, here) * math.comb(100, 15 - here) for here in range(12, 16)) / math.comb(130, 15)
    assert (number, alert.finding_kind, alert.p_value) == (0, "garbled", pytest.approx(exact))


def test_a_steady_rate_a_slight_drift_and_a_forgotten_past_raise_no_alert():
    draw = random.Random(0)
    for rate in (0.01, 0.1, 0.5):
        year = {day: Counter(files=40, failed=sum(draw.random() < rate for _ in range(40))) for day in range(365)}
        assert not list(alerts.jumps(year))
    assert not list(alerts.jumps({0: Counter(files=50_000, held=5_000), 1: Counter(files=50_000, held=6_000)}))
    clean, bad = Counter(files=100), Counter(files=20, failed=20)
    assert [[number for number, _ in alerts.jumps({0: clean, gap: bad})] for gap in (30, 31)] == [[30], []]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"time_zone": "Beijing"}, "IANA"),
        ({"start_time": MARCH, "end_time": MARCH}, "before end_time"),
        ({"start_time": MARCH, "end_time": MARCH.replace(month=4), "interval": Interval.INTERVAL_HOUR}, "400 periods"),
        ({"start_time": datetime.min.replace(tzinfo=UTC)}, "calendar"),
    ],
)
def test_a_report_that_cannot_be_made_says_why(admin, options, message):
    with pytest.raises(InvalidRequestError, match=message):
        admin.get_quality_report(**options)
