"""Who reviews what, corrections, and FAQ entries made from tickets."""

import json
from datetime import datetime
from io import BytesIO

import openpyxl
import pytest

from pressmark import (
    Access,
    Authority,
    BlockCorrection,
    ChunkProfile,
    ConflictError,
    ErrorReason,
    InvalidRequestError,
    JobState,
    NotFoundError,
    Outcome,
    ParseOptions,
    PermissionDeniedError,
    Preset,
    Reviewers,
    ReviewPolicy,
    SuggestedAction,
    TicketFields,
)

ALWAYS = ReviewPolicy.REVIEW_POLICY_ALWAYS
READY, HELD = JobState.JOB_STATE_READY, JobState.JOB_STATE_NEEDS_REVIEW
TEXT = "# Limts\n\nReview above 30O0.\n\nOur margin is marzipan."
MARKED = f"{TEXT}\n\n仅供内部使用"


def mend(reviewer, document_id="r", **labels):
    item = reviewer.get_review(document_id)
    title, rule, *secrets = (block.id for block in item.parsed.blocks)
    blocks = [
        BlockCorrection(block_id=title, text="# Limits"),
        BlockCorrection(block_id=rule, text="Review above 3000."),
        *(BlockCorrection(block_id=secret, leave_out=True) for secret in secrets),
    ]
    return reviewer.wait(reviewer.approve(document_id, item.revision.number, blocks=blocks, **labels))


def test_a_reviewer_sees_and_decides_only_on_its_own_sources(register, put, connect, admin):
    register(review_policy=ALWAYS, reviewers=Reviewers(groups=["finance"], users=["zhou"]))
    job = put(TEXT)
    put("---\nstatus: draft\n---\nReview above 5000.", "plain", source_id="", allow="support")
    outsider = connect(["support"], ["reviewer"])
    assert [each.id for each in outsider.list_held()] == ["plain"]
    assert list(outsider.list_held(source_id="s")) == []
    for attempt in (
        lambda caller: caller.get_review("r"),
        lambda caller: caller.get_parsed_document("r", revision=1),
        lambda caller: caller.download("r", revision=1),
        lambda caller: caller.get_job(job.id),
        lambda caller: caller.wait(job.id),
    ):
        attempt(connect(["finance"], ["reviewer"])), attempt(connect([], ["reviewer"], subject="zhou"))
        with pytest.raises(NotFoundError):
            attempt(outsider)
    for decide in (outsider.approve, outsider.reject):
        with pytest.raises(NotFoundError):
            decide("r", 7)
    admin.update_source("s", reviewers=Reviewers(groups=["support"]))
    assert outsider.wait(outsider.approve("r", 1)).state == READY


def test_the_review_shows_what_changed_who_will_read_it_and_what_to_do(register, put, reviewer):
    register(review_policy=ALWAYS, widest_access=Access(allow=["everyone"]))
    put("# Limits\n\nReview above 2000.")
    first = reviewer.get_review("r")
    assert (first.suggested_action, first.HasField("changes")) == (SuggestedAction.SUGGESTED_ACTION_APPROVE, False)
    reviewer.wait(reviewer.approve("r", 1))
    with pytest.raises(NotFoundError):
        reviewer.get_review("r")

    put("---\nstatus: draft\n---\n# Limits\n\nReview above 3000.", allow="everyone")
    item = reviewer.get_review("r")
    [change] = item.changes.changes
    assert (change.before.text, change.after.text) == ("Review above 2000.", "Review above 3000.")
    assert (item.revision.labels.access.allow, item.document.active.labels.access.allow) == (["everyone"], ["support"])
    assert (item.suggested_action, item.source.id) == (SuggestedAction.SUGGESTED_ACTION_REJECT, "s")


def test_a_price_sheet_with_an_error_in_a_cell_is_not_suggested_for_approval(register, put, reviewer, holds):
    register(review_policy=ALWAYS)
    book = openpyxl.Workbook()
    for row in (["Region", "Fee"], ["East", 8], ["West", 9], ["North", "#DIV/0!"]):
        book.active.append(row)
    book.save(file := BytesIO())
    assert holds(put(file.getvalue(), filename="fees.xlsx")) == ["always_reviewed"]
    assert reviewer.get_review("r").suggested_action == SuggestedAction.SUGGESTED_ACTION_CORRECT


def test_corrections_are_published_and_recorded_and_the_old_text_is_out_of_reach(
    register, put, reviewer, client, admin
):
    register(review_policy=ALWAYS)
    put(TEXT)
    assert mend(reviewer).state == READY
    [hit] = client.search("review margin").hits
    assert (hit.title, hit.chunk.text, hit.chunk.locations[0].line) == ("Limits", "Review above 3000.", 3)
    seen = f"{hit}{client.get_parsed_document('r')}{list(client.list_chunks('r'))}"
    assert [word for word in ("marzipan", "30O0", "Limts") if word in seen] == []
    with pytest.raises(PermissionDeniedError, match="corrected text"):
        client.download("r")
    assert admin.download("r") == TEXT.encode()

    [made] = admin.get_review("r").corrections
    assert (made.reviewer, made.revision, made.create_time.seconds > 0, len(made.blocks)) == ("wang", 1, True, 3)
    status = client.get_document("r")
    assert (status.active.review.corrected, "above 3000" in f"{status}{list(client.list_jobs())}") == (
        ["blocks"],
        False,
    )


def test_a_corrected_scan_keeps_its_picture_and_its_ocr_text_from_readers(
    register, put, reviewer, client, printed, image_file
):
    register(preset=Preset.PRESET_SCAN)
    put(image_file(printed("Review above 2000 yuan.")), filename="scan.png")
    parsed = reviewer.get_review("r").parsed
    page = parsed.scanned_pages[0].id
    assert reviewer.get_image("r", page, revision=1).data
    correction = BlockCorrection(block_id=parsed.blocks[0].id, text="Review above 7000 yuan.")
    reviewer.wait(reviewer.approve("r", 1, blocks=[correction]))
    assert "2000 yuan" not in str(client.get_parsed_document("r"))
    with pytest.raises(PermissionDeniedError):
        client.get_image("r", page)


def test_corrections_survive_a_relabel_a_new_cut_and_a_rollback(put, reviewer, client, shown):
    plain = {"source_id": "", "allow": "support"}
    put(MARKED, **plain)
    mend(reviewer)
    assert put(MARKED, **plain).outcome == Outcome.OUTCOME_UNCHANGED
    client.wait(client.update("r", allow=["support", "sales"]))
    client.wait(client.update("r", allow="support"))
    assert shown() == ["Review above 3000."]
    assert put(MARKED, **plain, options=ParseOptions(chunk_profile=ChunkProfile(max_tokens=64))).state == READY
    assert shown() == ["Review above 3000."]

    put("Review above 9000.", **plain)
    reviewer.wait(reviewer.approve("r", 3))
    assert client.wait(client.rollback("r", 1)).state == READY
    assert shown() == ["Review above 3000."]


def test_text_that_a_reviewer_took_out_does_not_come_back_unreviewed(register, put, reviewer, admin, client, holds):
    register(review_policy=ALWAYS)
    put(TEXT)
    mend(reviewer)
    admin.update_source("s", review_policy=ReviewPolicy.REVIEW_POLICY_ON_FINDINGS)
    assert holds(client.wait(client.reprocess("r"))) == ["corrections_not_carried"]
    assert holds(put(TEXT, filename="renamed.md")) == holds(put(f"{TEXT}\n\nMore.")) == ["corrections_not_carried"]
    reviewer.wait(reviewer.approve("r", 4))
    assert put(f"{TEXT}\n\nStill more.").state == READY


def test_corrected_labels_hold_and_the_same_upload_does_not_undo_them(register, put, reviewer, client, connect, shown):
    register(preset=Preset.PRESET_POLICY, default_access=Access(allow=["sales", "support"]), time_zone="Asia/Shanghai")
    put("Review above 2000.")
    with pytest.raises(InvalidRequestError, match="widest_access"):
        reviewer.approve("r", 1, allow="everyone")
    training = Authority.AUTHORITY_TRAINING
    corrections = {"allow": "support", "authority": training, "effective_time": "2026-03-01", "version_label": "V1"}
    reviewer.approve("r", 1, **corrections)
    assert reviewer.wait(reviewer.approve("r", 1, **corrections)).state == READY
    with pytest.raises(ConflictError, match="not waiting"):
        reviewer.approve("r", 1, allow="sales")

    assert put("Review above 2000.").outcome == Outcome.OUTCOME_UNCHANGED
    assert put("Review above 2000.", metadata={"team": "tea"}).state == READY
    active = client.get_document("r").active
    assert (active.number, active.version_label, active.effective_time.ToJsonString()) == (
        2,
        "V1",
        "2026-02-28T16:00:00Z",
    )
    assert (shown(), shown(authorities=[training])) == ([], ["Review above 2000."])
    assert shown(connect(["sales"]), authorities=[training]) == []
    with pytest.raises(InvalidRequestError, match="only a reviewer"):
        client.update("r", authority=Authority.AUTHORITY_OFFICIAL)


def test_a_correction_that_widened_access_does_not_undo_a_later_revocation(
    register, put, reviewer, client, connect, shown
):
    register(review_policy=ALWAYS, widest_access=Access(allow=["everyone"]))
    put("Review above 2000.")
    reviewer.wait(reviewer.approve("r", 1, allow="everyone"))
    assert (put("Review above 2000.").outcome, shown(connect())) == (Outcome.OUTCOME_UNCHANGED, ["Review above 2000."])
    client.update("r", allow="support")
    assert (put("Review above 2000.").outcome, shown(connect())) == (Outcome.OUTCOME_UNCHANGED, [])


def test_an_approval_covers_neither_an_earlier_file_nor_a_document_to_replace(register, put, reviewer, shown):
    register(review_policy=ALWAYS)
    for number, text in enumerate(("Review above 2000.", "Review above 3000."), 1):
        put(text)
        reviewer.wait(reviewer.approve("r", number))
    assert put("Review above 2000.").state == HELD
    assert put("Review above 3000.", metadata={"team": "tea"}).state == READY
    assert put("Review above 3000.", replaces="other").state == HELD
    assert shown() == ["Review above 3000."]


def test_a_rollback_does_not_bring_back_what_a_later_review_took_out(register, put, reviewer, client, holds):
    register(review_policy=ALWAYS)
    put(TEXT)
    reviewer.wait(reviewer.approve("r", 1))
    client.wait(client.reprocess("r"))
    mend(reviewer)
    assert "corrections_not_carried" in holds(client.wait(client.rollback("r", 1)))
    put("Review above 9000.")
    reviewer.wait(reviewer.approve("r", 4))
    assert "corrections_not_carried" in holds(client.wait(client.rollback("r", 1)))
    assert client.wait(client.rollback("r", 2)).state == READY


def test_leaving_out_the_cover_keeps_the_version_and_the_date(register, put, reviewer, client):
    register(preset=Preset.PRESET_POLICY)
    put("# Limits\n\n| Author | Zhou |\n|-|-|\n| Version | 2.1 |\n| Effective | 2100-03-01 |\n\nReview above 3000.")
    [cover] = (block.id for block in reviewer.get_review("r").parsed.blocks if block.table.rows)
    job = reviewer.wait(reviewer.approve("r", 1, blocks=[BlockCorrection(block_id=cover, leave_out=True)]))
    assert (job.state, client.get_document("r").latest.version_label) == (JobState.JOB_STATE_SCHEDULED, "2.1")


def test_an_update_makes_nothing_official_behind_the_gate_or_the_reviewer(register, put, client, holds):
    rule = "A single refund above {} yuan needs a manual review by the duty manager.".format
    register(), put(rule(2000))
    assert put(rule(5000), "case", authority=Authority.AUTHORITY_CASE).state == READY
    assert put(MARKED, "held", authority=Authority.AUTHORITY_TRAINING).state == HELD
    for document_id in ("case", "held"):
        with pytest.raises(InvalidRequestError, match="not checked as official"):
            client.update(document_id, authority=Authority.AUTHORITY_OFFICIAL)
    assert holds(put(rule(5000), "case")) == ["conflict"]


def test_the_command_line_replaces_a_document_and_tells_the_reviewer(register, local, folder):
    register(review_policy=ALWAYS)
    local("ingest", folder({"new.md": TEXT}), "--source", "s", "--replaces", "old.md", "--authority", "training")
    lines = local("review", "show", "new.md").stdout.splitlines()
    assert {"  replaces: old.md", "  authority: training", "  readers: support"} <= set(lines)


def test_the_command_line_says_when_an_approved_revision_takes_effect(register, put, reviewer, local):
    register(review_policy=ALWAYS)
    start = datetime(2100, 3, 1).astimezone()
    put(TEXT, effective_time=start)
    assert "in force from 2100-03-01 00:00:00" in local("review", "show", "r").stdout
    reviewer.wait(reviewer.approve("r", 1))
    assert "its effective time, 2100-03-01 00:00:00." in local("log", "r").stdout
    assert "approve it" not in local("status", "r").stdout


def test_a_bad_or_late_correction_changes_nothing(register, put, reviewer):
    register(review_policy=ALWAYS)
    put(TEXT)
    before = reviewer.get_review("r")
    first = before.parsed.blocks[1].id
    for blocks, cause in (
        ([BlockCorrection(block_id="b99", leave_out=True)], "no block b99"),
        ([BlockCorrection(block_id=first, text="x" * 99_000)] * 3, "256 KB"),
    ):
        with pytest.raises(InvalidRequestError, match=cause):
            reviewer.approve("r", 1, blocks=blocks)
    assert reviewer.get_review("r") == before
    put(f"{TEXT}\n\nMore.")
    with pytest.raises(ConflictError) as raised:
        reviewer.approve("r", 1, blocks=[BlockCorrection(block_id=first, text="Review above 3000.")])
    assert raised.value.reason == ErrorReason.ERROR_REASON_REVISION_MISMATCH


def test_a_reviewer_turns_a_ticket_into_an_official_faq_entry(register, put, reviewer, client):
    register(preset=Preset.PRESET_TICKET, ticket_fields=TicketFields(customer=["asked"], conclusion=["done"]))
    register("faq", preset=Preset.PRESET_FAQ, sample_percent=100)
    register("legal", reviewers=Reviewers(groups=["legal"]))
    put(json.dumps({"asked": "Can I review my gift card?", "done": "Extended it once."}), filename="t.jsonl")
    entry = {"question": "Can a gift card be extended?", "answer": "Yes, once, by 90 days."}
    for source_id, cause in (("", "source_id is required"), ("s", "not official")):
        with pytest.raises(InvalidRequestError, match=cause):
            reviewer.create_faq_entry("r", 1, source_id=source_id, **entry)
    with pytest.raises(NotFoundError):
        reviewer.create_faq_entry("r", 1, source_id="legal", **entry)

    job = reviewer.wait(reviewer.create_faq_entry("r", 1, source_id="faq", **entry))
    assert (job.state, reviewer.create_faq_entry("r", 1, source_id="faq", **entry).id) == (READY, job.id)
    [hit] = client.search("gift card").hits
    assert (hit.document_id, hit.authority, hit.metadata["ticket"]) == (
        job.document_id,
        Authority.AUTHORITY_OFFICIAL,
        "r",
    )
    assert ("by 90 days" in hit.chunk.text, client.get_document("r").job.state) == (True, HELD)
    with pytest.raises(ConflictError, match="already a document"):
        reviewer.create_faq_entry("r", 1, source_id="faq", entry_id=job.document_id, question="Why?", answer="No.")
    with pytest.raises(InvalidRequestError, match="not a ticket"):
        reviewer.create_faq_entry(job.document_id, 1, source_id="faq", **entry)


def test_the_command_line_corrects_text_and_labels_and_makes_an_faq_entry(register, put, local, client, shown):
    register(preset=Preset.PRESET_TICKET), register("faq")
    put(TEXT, metadata={"team": "tea"}, expire_time="2100-01-01")
    _, rule, secret = (
        block["id"] for block in json.loads(local("review", "show", "r", "--json").stdout)["parsed"]["blocks"]
    )
    corrections = ("--text", rule, "Review above 3000.", "--leave-out", secret, "--metadata", "city=Suzhou")
    assert local("review", "approve", "r", 1, *corrections, "--effective", "1 May 2026").exit_code == 0
    labels = client.get_document("r").active.labels
    assert dict(labels.metadata) == {"team": "tea", "city": "Suzhou"}
    assert [stamp.ToJsonString()[:10] for _, stamp in labels.validity.ListFields()] == ["2026-05-01", "2100-01-01"]
    assert shown(authorities=[Authority.AUTHORITY_CASE]) == ["Review above 3000."]
    entry = ("--question", "Who does a review?", "--answer", "The duty manager.", "--entry-id", "who")
    assert local("review", "faq", "r", 1, "--source", "faq", *entry).stdout == "who, revision 1: ready\n"
