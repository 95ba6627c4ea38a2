"""An older revision never replaces a newer, whether the caller or only the file says which it is."""

from datetime import UTC, date, datetime, timedelta

import pytest

from pressmark import ConflictError, JobState, Outcome, ReviewPolicy, VersionRule, ingest_request

BY_LABEL, BY_DATE = VersionRule.VERSION_RULE_LABEL, VersionRule.VERSION_RULE_EFFECTIVE_DATE
READY, HELD = JobState.JOB_STATE_READY, JobState.JOB_STATE_NEEDS_REVIEW
STALE = (JobState.JOB_STATE_SUPERSEDED, Outcome.OUTCOME_STALE)


def manual(version, effective="2026-01-01"):
    return f"# Manual\n\nversion: {version}\neffective: {effective}\n\nReview by {version}."


def test_the_caller_s_label_is_judged_at_once(register, put, shown):
    register(version_rule=BY_LABEL)
    put("Review by 2.10.", version_label="2.10", effective_time=date(2026, 1, 1))
    late = put("Review by 2.9.", version_label="V2.9", effective_time=date(2026, 2, 1))
    assert ((late.state, late.outcome), late.id, "older than revision 1" in late.error.message) == (STALE, "", True)
    assert put("Review again.", version_label="v2.10", effective_time=date(2026, 1, 1)).state == READY
    assert shown() == ["Review again."]


def test_the_file_s_label_is_judged_after_parsing_and_only_a_rollback_goes_back(register, put, shown, client, admin):
    register(version_rule=BY_LABEL)
    put(manual("2.8")), put(manual("2.10"))
    late = put(manual("2.9"), batch_id="late")
    assert ((late.state, late.outcome), shown()) == (STALE, ["Review by 2.10."])
    assert (admin.get_batch("late").counts.stale, list(late.findings)) == (1, [])
    again = put(manual("2.9"))
    assert (again.outcome, again.id) == (Outcome.OUTCOME_STALE, "")

    assert client.wait(client.rollback("r", 1)).state == READY
    assert (shown(), client.get_document("r").active.version_label) == (["Review by 2.8."], "2.8")
    assert put(manual("2.9")).state == READY


def test_an_older_file_does_not_displace_a_newer_one_that_is_held(register, put, reviewer, client, shown):
    register(version_rule=BY_LABEL, review_policy=ReviewPolicy.REVIEW_POLICY_ALWAYS)
    put(manual("3"), batch_id="spring")
    assert put(manual("2")).outcome == Outcome.OUTCOME_STALE
    job = reviewer.wait(reviewer.get_job(put(manual("3")).id))
    assert reviewer.wait(reviewer.approve("r", job.revision)).state == READY
    assert shown() == ["Review by 3."]
    assert client.get_trace(client.search("review").hits[0].trace_id).supplying_batch_id == "spring"


@pytest.mark.parametrize("order", ["2 4 1 3", "4 3 2 1", "1 2 3 4"])
def test_the_newest_wins_among_files_that_come_faster_than_they_are_read(register, client, shown, order):
    register(version_rule=BY_LABEL)
    client.ingest_many(ingest_request("r.md", manual(version).encode(), source_id="s") for version in order.split())
    job = client.get_document("r.md").job
    while (rested := client.wait(job)).id != (job := client.get_document("r.md").job).id:
        assert rested.outcome == Outcome.OUTCOME_STALE
    assert shown() == ["Review by 4."]


def test_labels_with_no_order_go_to_a_reviewer(register, put, holds):
    register(version_rule=BY_LABEL)
    put(manual("2026 autumn"))
    assert holds(put(manual("2026 spring"))) == ["unordered_version"]


def test_dates_order_revisions_and_labels_break_a_tie(register, put, client):
    register(version_rule=BY_DATE, time_zone="Asia/Shanghai")
    put("生效日期：2026年3月1日\n\nReview from March.")
    assert client.get_document("r").active.version_label == "2026-03-01"
    assert put(manual("9", "28 Feb 2026")).outcome == Outcome.OUTCOME_STALE
    assert put(manual("2", "2026/3/1")).state == READY
    assert put(manual("1", "2026/3/1")).outcome == Outcome.OUTCOME_STALE


def test_a_future_date_in_the_file_schedules_it_and_a_stale_file_does_not_drop_it(register, put, client, shown):
    register(version_rule=BY_DATE)
    put(manual("1"))
    later = (datetime.now(UTC) + timedelta(30)).date()
    assert (put(manual("2", later)).state, shown()) == (JobState.JOB_STATE_SCHEDULED, ["Review by 1."])
    with pytest.raises(ConflictError, match="waits to take effect"):
        put(manual("1.1"))
    assert put(manual("0", "2025-01-01"), replace_scheduled=True).outcome == Outcome.OUTCOME_STALE
    document = client.get_document("r")
    assert (client.wait(document.job).state, document.latest.version_label) == (JobState.JOB_STATE_SCHEDULED, "2")
    assert put(manual("1.1"), replace_scheduled=True).state == READY
